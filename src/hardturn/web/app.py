"""The server's routes, put together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from hardturn.core.errors import Malformed, Refused, RuleFault
from hardturn.drawing import svg
from hardturn.web import api, downloads, editor, lobby, panels, simulator
from hardturn.web.gate import GUARD_HEADERS, Gate
from hardturn.web.hall import Hall
from hardturn.web.pages import Section, environment, refused
from hardturn.web.refusals import Missing

SECTIONS: list[Section] = [editor.SECTION, simulator.SECTION]


def create_app(hall: Hall) -> Starlette:
    # Windows takes these from its registry, where they are often wrong, and a browser then runs no module.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        yield
        await hall.close()

    app = Starlette(
        routes=_routes(),
        middleware=[Middleware(Gate, hall=hall)],
        exception_handlers=dict.fromkeys((Refused, HTTPException, ClientDisconnect, Exception), _failed),
        lifespan=lifespan,
    )
    app.state.hall = hall
    app.state.templates = environment(SECTIONS)
    return app


def _routes() -> list[BaseRoute]:
    routes: list[BaseRoute] = [*lobby.ROUTES, *panels.ROUTES, *api.ROUTES, *downloads.ROUTES]
    for section in SECTIONS:
        files = StaticFiles(packages=[(f"hardturn.web.{section.name}", "static")])
        routes += [*section.routes, Mount(f"/static/{section.name}", files)]
    files = StaticFiles(packages=[("hardturn.web", "static")])
    return [*routes, Route("/static/board.css", _board_style), Mount("/static", files)]


async def _board_style(request: Request) -> Response:
    return Response(svg.STYLESHEET, media_type="text/css")


async def _failed(request: Request, error: Exception) -> Response:
    match error:
        case Refused():
            return refused(request, error)
        case HTTPException(status_code=404):
            return refused(request, Missing("There is nothing at this address."))
        case HTTPException() | ClientDisconnect():
            return refused(request, Malformed(f"This address does not take that {request.method} request."))
    fault = f"Hard Turn hit a fault of its own ({type(error).__name__}: {error}). The battle is safe."
    response = refused(request, RuleFault(f"{fault} Please report it, with what the terminal shows."))
    # Starlette answers an unexpected error from outside all middleware, the gate included.
    response.headers.update(GUARD_HEADERS)
    return response
