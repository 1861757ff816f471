"""What every request passes first. A path is the GM's alone unless this module opens it to others."""

import ipaddress
import re
import socket
from urllib.parse import urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from hardturn.core.errors import Forbidden, Refused
from hardturn.engine.seats import GM
from hardturn.web.hall import Hall, hall_of
from hardturn.web.hosted import HostedTable
from hardturn.web.limits import Allowances
from hardturn.web.pages import refused
from hardturn.web.refusals import Unseated

_FOR_ANYONE = "/static/"
_FOR_SEATS = re.compile(r"/(?:table|api/tables)/([^/]+)(?:/.*)?")
_HOST = re.compile(r"(?P<name>[a-z0-9.-]+|\[[0-9a-f:]+\])(?::(?P<port>\d{1,5}))?", re.ASCII)
_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_COOKIE_LIFE_S = 30 * 24 * 3600
GUARD_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}


class Gate:
    def __init__(self, app: ASGIApp, hall: Hall) -> None:
        self._app = app
        self._hall = hall
        self._allowances = Allowances()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                caching = "no-cache" if scope["path"].startswith(_FOR_ANYONE) else "no-store"
                for name, value in (GUARD_HEADERS | {"cache-control": caching}).items():
                    headers.setdefault(name, value)
            await send(message)

        request = HTTPConnection(scope)
        request.state.seat = None
        try:
            self._check_place(request)
            self._seat(request)
            app: ASGIApp = _signed_in(request) or self._app
        except Refused as refusal:
            app = refused(request, refusal) if scope["type"] == "http" else WebSocketClose(1008)
        return await app(scope, receive, send_guarded)

    def _check_place(self, request: HTTPConnection) -> None:
        """Another site must not reach us through the GM's browser, by a form, a script or its own DNS."""
        host = request.headers.get("host", "").lower()
        parts = _HOST.fullmatch(host)
        if parts is None or not self._answers_to(parts["name"]):
            raise Forbidden("This table does not answer to that name. Use the link that Hard Turn gave you.")
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            raise Forbidden("This table takes no requests from other sites.")

    def _answers_to(self, name: str) -> bool:
        if name in _LOOPBACK or self._hall.lan_addresses is None:
            return name in _LOOPBACK
        try:
            # No other site can be served from one of our own numeric addresses.
            return bool(ipaddress.ip_address(name.strip("[]")))
        except ValueError:
            return name.removesuffix(".local") == socket.gethostname().lower().removesuffix(".local")

    def _seat(self, request: HTTPConnection) -> None:
        path = request.scope["path"]
        if path.startswith(_FOR_ANYONE):
            return
        table_id = table[1] if (table := _FOR_SEATS.fullmatch(path)) else ""
        seat = self._hall.seat_for(token_of(request), table_id)
        self._allowances.spend((seat and table_id, seat, request.client and request.client.host))
        if seat is None:
            raise Unseated(
                "This link opens no seat here. Players: ask the GM for your link. "
                "GM: use the link that `hardturn` printed when it started."
            )
        request.state.seat = seat


def token_of(request: HTTPConnection) -> str:
    """A token in the request outranks the GM's cookie, so the GM's browser can also show another seat."""
    if "authorization" in request.headers:
        return request.headers["authorization"].rpartition(" ")[2]
    return request.query_params.get("token", request.cookies.get(_cookie_name(request), ""))


async def seated(request: HTTPConnection) -> tuple[HostedTable, str]:
    """The table in the path, and the seat that the request has at it."""
    return await hall_of(request).table(request.path_params["table"]), request.state.seat


async def gm_at(request: HTTPConnection) -> HostedTable:
    if request.state.seat != GM:
        raise Forbidden("Only the GM can do that.")
    return (await seated(request))[0]


def _signed_in(request: HTTPConnection) -> Response | None:
    """Trade the GM's link for a cookie, so that the token is not left on a screen that others can see."""
    is_page = request.scope.get("method") == "GET" and "text/html" in request.headers.get("accept", "")
    if not (is_page and request.state.seat == GM and "token" in request.query_params):
        return None
    query = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != "token"])
    response = RedirectResponse(request.url.replace(query=query), 303)
    response.set_cookie(_cookie_name(request), token_of(request), _COOKIE_LIFE_S, httponly=True)
    return response


def _cookie_name(request: HTTPConnection) -> str:
    # Browsers share cookies between the ports of a host.
    return f"hardturn-{request.scope['server'][1]}"
