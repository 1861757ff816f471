"""The JSON API of one table, which docs/http-api.md describes."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated, TypeVar

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from hardturn.api.battle import Battle
from hardturn.core.errors import Forbidden, Refused
from hardturn.core.words import LONGEST_ORDER
from hardturn.engine import seats
from hardturn.engine.outlook import Outlook
from hardturn.engine.records import Entry
from hardturn.files import catalog
from hardturn.web.gate import gm_at, seated, token_of
from hardturn.web.hall import hall_of
from hardturn.web.hosted import HostedTable, Pace, Ticket
from hardturn.web.invitations import invitations
from hardturn.web.limits import read_json, read_query
from hardturn.web.pages import json
from hardturn.web.sight import sight

Q = TypeVar("Q")
K = TypeVar("K", bound=Ticket)
Endpoint = Callable[[Request], Awaitable[Response]]
Text = Annotated[str, Meta(max_length=LONGEST_ORDER)]
Coordinate = Annotated[float, Meta(ge=-1e9, le=1e9)]

HEARTBEAT_S = 4
LINK_ENDED = 4401
"""The code with which a socket closes when its token stops working."""


class When(Struct):
    step: int | None = None
    since: Annotated[int, Meta(ge=0, le=1 << 31)] | None = None


class Reach(Struct):
    stunts: bool = False


class Place(Struct):
    x: Coordinate
    y: Coordinate


class Draft(Struct):
    order: Text = ""


class Named(Struct):
    name: Text


class Order(Ticket):
    order: Text


class Answer(Ticket):
    answer: Text


class OwnDice(Struct, forbid_unknown_fields=True):
    real: bool


class Control(Struct, forbid_unknown_fields=True):
    control: dict[Text, Text]


class BotPace(Struct, forbid_unknown_fields=True):
    pace: Pace


class Renewal(Struct, forbid_unknown_fields=True):
    seat: Annotated[str, Meta(min_length=1, max_length=100)]


def _looking(kind: type[Q], look: Callable[[Outlook, Q], object]) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        table, seat = await seated(request)
        query = read_query(request, kind)
        return json(await table.ponder(seat, lambda outlook: look(outlook, query)))

    return endpoint


def _changing(kind: type[K], deed: Callable[[Battle, str, K], list[Entry] | str]) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        table, seat = await _playing(request)
        ticket = await read_json(request, kind)
        what = request.scope["path"]
        return json(await table.change(seat, ticket, what, lambda battle: deed(battle, seat, ticket)))

    return endpoint


async def _playing(request: Request) -> tuple[HostedTable, str]:
    table, seat = await seated(request)
    if seat == seats.SPECTATOR:
        raise Forbidden("A spectator only watches. Ask the GM for a seat.")
    return table, seat


async def _state(request: Request) -> Response:
    table, seat = await seated(request)
    when = read_query(request, When)
    return json(await table.ask(lambda battle: sight(battle, battle.view(seat, when.step), when.since)))


def _suggestion(outlook: Outlook, _: Struct) -> dict[str, str]:
    order, reason = outlook.suggest()
    return {"order": order, "reason": reason}


async def _rules(request: Request) -> Response:
    table, _ = await seated(request)
    return json({"rules": catalog.rule_notes(table.system), "orders": catalog.order_help(table.system)})


async def _dice(request: Request) -> Response:
    table, seat = await _playing(request)
    dice = await read_json(request, OwnDice)
    await table.ask(lambda battle: battle.use_real_dice(dice.real, seat))
    return json({"revision": table.revision})


async def _control(request: Request) -> Response:
    table = await gm_at(request)
    wanted = await read_json(request, Control)
    await table.ask(lambda battle: battle.start(control=wanted.control))
    return json({"revision": table.revision})


async def _pace(request: Request) -> Response:
    table = await gm_at(request)
    table.pace, table.trouble = (await read_json(request, BotPace)).pace, ""
    table.announce()
    return json({"pace": table.pace})


async def _links(request: Request) -> Response:
    table = await gm_at(request)
    if request.method != "POST":
        return json(await invitations(request, table))
    renewed = await invitations(request, table, (await read_json(request, Renewal)).seat)
    table.announce()
    return json(renewed)


async def _socket(socket: WebSocket) -> None:
    """Says when to look again, and nothing else, so it has nothing to leak."""
    try:
        table, seat = await seated(socket)
        with table.present(seat):
            await socket.accept()
            telling = asyncio.create_task(_tell(socket, table))
            try:
                while (await socket.receive())["type"] != "websocket.disconnect":
                    pass
            finally:
                telling.cancel()
    except Refused:
        await socket.close(1008)


async def _tell(socket: WebSocket, table: HostedTable) -> None:
    with table.listening() as news, suppress(WebSocketDisconnect):
        while hall_of(socket).seat_for(token_of(socket), table.id):
            news.clear()
            await socket.send_json({"revision": table.revision, "edition": table.edition})
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_S):
                    await news.wait()
        await socket.close(LINK_ENDED)


_READS: dict[str, Endpoint] = {
    "": _state,
    "/reach": _looking(Reach, lambda outlook, query: outlook.reach(query.stunts)),
    "/routes": _looking(Place, lambda outlook, query: outlook.routes((query.x, query.y))),
    "/legs": _looking(Draft, lambda outlook, query: outlook.legs(query.order)),
    "/preview": _looking(Draft, lambda outlook, query: outlook.preview(query.order)),
    "/card": _looking(Named, lambda outlook, query: outlook.card(query.name)),
    "/suggestion": _looking(Reach, _suggestion),
    "/rules": _rules,
    "/links": _links,
}
_WRITES: dict[str, Endpoint] = {
    "/order": _changing(Order, lambda battle, seat, ticket: battle.give(ticket.order, seat)),
    "/answer": _changing(Answer, lambda battle, seat, ticket: battle.answer(ticket.answer, seat)),
    "/undo": _changing(Ticket, lambda battle, seat, _: f"Took back {battle.undo(seat)}."),
    "/redo": _changing(Ticket, lambda battle, seat, _: f"Put back {battle.redo(seat)}."),
    "/bot-turn": _changing(Ticket, lambda battle, seat, _: battle.let_bot_play(seat=seat)),
    "/dice": _dice,
    "/control": _control,
    "/pace": _pace,
    "/links": _links,
}
_BASE = "/api/tables/{table}"
ROUTES = [
    *(Route(_BASE + path, endpoint) for path, endpoint in _READS.items()),
    *(Route(_BASE + path, endpoint, methods=["POST"]) for path, endpoint in _WRITES.items()),
    WebSocketRoute(f"{_BASE}/socket", _socket),
]
