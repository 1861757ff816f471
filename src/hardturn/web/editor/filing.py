"""Where a manuscript comes from and goes to: examples, survivors, dropped files, the GM's shelf and paper."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import PureWindowsPath
from typing import Annotated, Any, TypeVar
from urllib.parse import parse_qs

from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from hardturn.api import keepsakes
from hardturn.api.battle import Battle, new_battle
from hardturn.api.importing import import_file
from hardturn.api.sequels import sequel
from hardturn.core import names, schema
from hardturn.core.errors import Malformed, Refused
from hardturn.core.library import Raw, filled
from hardturn.files import catalog, personal, scenarios
from hardturn.files.documents import replaced, value_at
from hardturn.files.importers.writing import keys_text
from hardturn.files.pictures import Picture, picture_beside, picture_in
from hardturn.files.text import LARGEST_TOML, decoded, parsed_toml, read_text
from hardturn.web.editor.changes import Aim
from hardturn.web.editor.manuscript import Manuscript, kind_of
from hardturn.web.hall import hall_of
from hardturn.web.limits import LARGEST_UPLOAD, read_body, read_json
from hardturn.web.pages import json, render

T = TypeVar("T")
FileName = Annotated[str, Meta(max_length=255)]
_PAPER_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; script-src 'self'"
_ANYWHERE = {"side": "Any", "at": [0, 0]}


class Opening(Struct, forbid_unknown_fields=True):
    system: str = ""
    scenario: str = ""
    table: str = ""
    saved: FileName = ""


class Opened(Struct):
    text: str
    picture: Picture | None = None
    saved: str = ""


class Dropped(Struct, forbid_unknown_fields=True):
    name: FileName
    file: bytes
    text: str = ""


class Saving(Struct, forbid_unknown_fields=True):
    name: FileName
    text: str
    picture: bytes | None = None
    was: str | None = None
    replace: bool = False


class Keeping(Struct, forbid_unknown_fields=True):
    """A block of the manuscript, or one from an import."""

    name: FileName
    text: str
    path: Aim
    block: Raw | None = None
    replace: bool = False


async def _open(request: Request) -> Response:
    opening = await read_json(request, Opening)
    if opening.table:
        table = await hall_of(request).table(opening.table)
        return json(await table.ask(_survivors))
    return json(await run_in_threadpool(_opened, opening))


def _survivors(battle: Battle) -> Opened:
    backdrop = battle.backdrop
    return Opened(sequel(battle), backdrop[1] if backdrop else None)


def _opened(opening: Opening) -> Opened:
    if opening.scenario:
        return Opened(catalog.example_named(opening.scenario).text)
    if not opening.saved:
        return _blank(opening.system)
    path = personal.scenario_file(opening.saved)
    text = read_text(path)
    picture = None
    # The page says what is wrong with the text, or that the picture is missing.
    with suppress(Refused):
        if isinstance(beside := value_at(parsed_toml(text, path.name), ("map", "picture")), str):
            picture = picture_beside(path.parent, beside)
    return Opened(text, picture, path.stem)


def _blank(system: str) -> Opened:
    return Opened(keys_text({"title": "New encounter", "system": catalog.system_named(system).name}))


async def _saved(request: Request) -> Response:
    return json([file.stem for file in await run_in_threadpool(personal.scenario_files)])


def _imported(request: Request, dropped: Dropped) -> dict[str, Any]:
    name = PureWindowsPath(dropped.name)
    if name.suffix.lower() == ".toml":
        return {"opened": Opened(decoded(dropped.file, name.name))}
    manuscript = Manuscript(dropped.text) if dropped.text else None
    if name.suffix.lower() in personal.PICTURE_SUFFIXES:
        picture = picture_in(dropped.file, name.name)
        manuscript = manuscript or Manuscript(_blank(catalog.system_names()[0]).text)
        return {"mapped": Opened(manuscript.changed(("map", "picture"), name.name).text, picture)}
    found = import_file(dropped.file, name.name, manuscript.system.name if manuscript else None)
    manuscript = manuscript or Manuscript(_blank(found.system).text)
    report = render(request, "editor/imported.html", found=found, file=name.name)
    if found.map is None:
        return {"report": report, "text": manuscript.text}
    kept = manuscript.changed(("map",), None) if found.map.backdrop else manuscript
    picture_found = picture_in(found.map.picture, name.name) if found.map.picture else None
    return {
        "report": report,
        "mapped": Opened(Manuscript(f"{kept.text}\n{found.map.toml}").text, picture_found),
    }


def _save(request: Request, saving: Saving) -> dict[str, str]:
    path = personal.save_scenario(saving.name, saving.text, saving.picture, saving.was, saving.replace)
    return {"name": path.stem, "path": str(path)}


def _keep(request: Request, keeping: Keeping) -> dict[str, str]:
    manuscript, kind = Manuscript(keeping.text), kind_of(keeping.path)
    block = keeping.block or manuscript.at(keeping.path)
    if not isinstance(block, dict):
        raise Malformed("That block is no longer there.")
    # The library is read with every scenario, so only what loads goes into it.
    whole = filled(block, kind, manuscript.library)
    placed = {key: value for key, value in _ANYWHERE.items() if not names.find(key, whole)}
    schema.read_as(
        whole | placed if kind in manuscript.kinds else whole, manuscript.shape_at(keeping.path), ()
    )
    block = replaced(block, ("count",), None) if kind in manuscript.kinds else block
    return {"name": personal.keep_entry(manuscript.system, kind, keeping.name, block, keeping.replace)}


def _posted(
    kind: type[T], answer: Callable[[Request, T], object]
) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        body = await read_json(request, kind, LARGEST_UPLOAD)
        try:
            return json(await run_in_threadpool(answer, request, body))
        except personal.Taken as taken:
            return json({"error": str(taken), "kind": "taken"}, 409)

    return endpoint


async def _cards(request: Request) -> Response:
    """A form's post, so that the cards open in a tab of their own with their own styles."""
    fields = parse_qs(decoded(await read_body(request, 3 * LARGEST_TOML), "The request"))

    def paper() -> str:
        raw = replaced(scenarios.from_text(fields.get("text", [""])[0]).raw, ("map",), None)
        with new_battle(scenarios.Source(raw)) as battle:
            return keepsakes.cards(battle) + '<script src="/static/editor/print.js"></script>'

    return HTMLResponse(await run_in_threadpool(paper), headers={"content-security-policy": _PAPER_POLICY})


ROUTES = [
    Route("/editor/open", _open, methods=["POST"]),
    Route("/editor/saved", _saved),
    Route("/editor/import", _posted(Dropped, _imported), methods=["POST"]),
    Route("/editor/save", _posted(Saving, _save), methods=["POST"]),
    Route("/editor/keep", _posted(Keeping, _keep), methods=["POST"]),
    Route("/editor/cards", _cards, methods=["POST"]),
]
