"""Files that a table hands out: its map's picture, its save and its keepsakes."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hardturn.api import keepsakes
from hardturn.core import names
from hardturn.web.gate import gm_at, seated
from hardturn.web.hall import hall_of
from hardturn.web.pages import download
from hardturn.web.refusals import Missing

_KEEPSAKES: dict[str, tuple[Callable[[Path], str], str, str]] = {
    "cards": (keepsakes.cards, ".html", "text/html"),
    "recap": (keepsakes.recap, ".md", "text/markdown"),
    "replay": (keepsakes.replay, ".html", "text/html"),
}


async def _picture(request: Request) -> Response:
    table, _ = await seated(request)
    backdrop = await table.ask(lambda battle: battle.backdrop)
    if backdrop is None:
        raise Missing("This battle's map has no picture.")
    _, picture = backdrop
    return Response(picture.data, headers={"cache-control": "private"}, media_type=picture.media_type)


async def _save(request: Request) -> Response:
    table = await gm_at(request)
    save = Path(table.links.save)
    # Read in turn with orders, so that no step is half written.
    return download(await table.ask(lambda _: save.read_bytes()), save.name, "application/octet-stream")


async def _keepsake(request: Request) -> Response:
    table = await gm_at(request)
    kind, save = request.path_params["kind"], Path(table.links.save)
    if kind not in _KEEPSAKES:
        raise Missing(f"There is no such keepsake. {names.choices(list(_KEEPSAKES))}")
    make, suffix, media_type = _KEEPSAKES[kind]
    with tempfile.TemporaryDirectory() as folder:
        # From a copy, so that play goes on, and an undo cannot take steps from under it.
        copy = Path(folder) / save.name
        await table.ask(lambda battle: battle.journal.copy_to(copy).close())
        made = await hall_of(request).workers.run(make, copy)
    return download(made, f"{save.stem}-{kind}{suffix}", media_type)


ROUTES = [
    Route("/table/{table}/keepsakes/{kind}", _keepsake),
    Route("/table/{table}/picture", _picture),
    Route("/table/{table}/save", _save),
]
