"""The lobby, where the GM starts a scenario, opens a file or resumes a battle."""

import tempfile
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hardturn.api.battle import Battle, new_battle, open_battle
from hardturn.core.errors import BadFile, Malformed, Refused
from hardturn.drawing import svg
from hardturn.engine.seats import DEFAULT_BOT
from hardturn.files import catalog, scenarios
from hardturn.files.home import SAVE_SUFFIX, battles_folder
from hardturn.files.text import decoded
from hardturn.web.hall import Hall, hall_of
from hardturn.web.limits import LARGEST_UPLOAD, read_json
from hardturn.web.pages import json, page
from hardturn.web.seating import seating_rows

SAVES_SHOWN = 4
PICTURE_PX = (320, 200)
_PICTURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"


class Opening(Struct, forbid_unknown_fields=True):
    """What to make a table from. Nothing here is ever taken as a path."""

    scenario: str | None = None
    text: str | None = None
    file: bytes | None = None
    name: Annotated[str, Meta(max_length=255)] = "The scenario"
    picture: bytes | None = None
    seed: int | None = None
    control: dict[str, str] = {}
    real_dice: list[str] = []

    def source(self) -> scenarios.Source:
        match self.scenario, self.text, self.file:
            case str(name), None, None:
                example = catalog.example_named(name)
                return scenarios.from_text(example.text, example.name)
            case None, str(text), None:
                return scenarios.from_text(text, self.name)
            case None, None, bytes(file):
                return scenarios.from_text(decoded(file, self.name), self.name)
        raise Malformed('Give exactly one of "scenario", "text" and "file".')


class Shelved(Struct, frozen=True):
    """A saved battle, as the lobby lists it."""

    id: str
    file: str
    saved: datetime
    title: str = ""
    system: str = ""
    round: int = 0
    result: str | None = None
    trouble: str = ""


async def _lobby(request: Request) -> Response:
    def gathered() -> Response:
        everything = "all" in request.query_params
        saves, count = _shelf(hall_of(request), None if everything else SAVES_SHOWN)
        examples = catalog.examples()
        titles = {example.system: catalog.system_named(example.system).title for example in examples}
        context = {"examples": examples, "system_titles": titles, "folder": battles_folder()}
        return page(request, "lobby.html", saves=saves, save_count=count, **context)

    return await run_in_threadpool(gathered)


def _shelf(hall: Hall, most: int | None) -> tuple[list[Shelved], int]:
    """The latest saves, and how many there are in all."""
    saves = [(save.stat().st_mtime, table_id, save) for table_id, save in hall.saves().items()]
    shelf = []
    for changed, table_id, save in sorted(saves, reverse=True)[:most]:
        known = (table_id, save.name, datetime.fromtimestamp(changed).astimezone())
        try:
            with open_battle(save) as battle:
                shelf.append(Shelved(*known, battle.title, battle.system.title, battle.round, battle.result))
        except Refused as refusal:
            shelf.append(Shelved(*known, trouble=str(refusal)))
    return shelf, len(saves)


async def _picture(request: Request) -> Response:
    picture = await run_in_threadpool(_pictured, request.path_params["name"])
    return Response(picture, headers={"content-security-policy": _PICTURE_POLICY}, media_type="image/svg+xml")


@lru_cache(maxsize=32)
def _pictured(scenario: str) -> str:
    with new_battle(Opening(scenario).source()) as battle:
        scene = battle.view().scene()
    view, (across_px, down_px) = svg.bounds(scene), PICTURE_PX
    ink = max(view.width / across_px, view.height / down_px)
    box = view.grown((across_px * ink - view.width) / 2, (down_px * ink - view.height) / 2)
    # Too small for lettering, so it shows the models alone, and larger.
    style = f"{svg.STYLESHEET} .board {{ --ink: {ink}; }} .board :is(.label, .caption) {{ display: none; }}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="board zooming" viewBox="{" ".join(map(str, box))}">'
        f"<style>{style}</style>{svg.layers(scene)}</svg>"
    )


async def _set_up(request: Request) -> Response:
    """The form that asks who plays whom."""
    opening = await read_json(request, Opening, LARGEST_UPLOAD)

    def form() -> Response:
        source = opening.source()
        encounter = source.encounter()
        with new_battle(source, picture=opening.picture) as battle:
            # Someone trying it alone should have an opponent.
            control = battle.head.control or dict.fromkeys(battle.state.sides[1:], f"bot:{DEFAULT_BOT}")
        return page(
            request,
            "set-up.html",
            scenario=encounter.scenario,
            system=encounter.system,
            traps=list(dict.fromkeys(source.describe(trap) for trap in encounter.traps())),
            sides=encounter.state.sides,
            rows=seating_rows(encounter.state, control),
        )

    return await run_in_threadpool(form)


async def _tables(request: Request) -> Response:
    hall = hall_of(request)
    if request.method != "POST":
        return json((await run_in_threadpool(_shelf, hall, None))[0])
    opening = await read_json(request, Opening, LARGEST_UPLOAD)

    def admitted() -> str:
        if opening.file is not None and opening.name.lower().endswith(SAVE_SUFFIX):
            battle = _uploaded(opening.file, opening.name)
        else:
            battle = new_battle(opening.source(), opening.seed, opening.picture)
        return hall.admit(battle, opening.control, opening.real_dice)

    table_id = await run_in_threadpool(admitted)
    return json({"id": table_id, "url": f"/table/{table_id}"}, 201)


def _uploaded(save: bytes, name: str) -> Battle:
    """A copy among the user's own saves, made only once the upload has proved to be a battle."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"upload{SAVE_SUFFIX}"
        path.write_bytes(save)
        try:
            with open_battle(path) as battle:
                svg.layers(battle.view().scene(), battle.view().trails())
                return open_battle(battle.save())
        except BadFile as error:
            raise BadFile(str(error).replace(str(path), name)) from None


ROUTES = [
    Route("/", _lobby),
    Route("/lobby/pictures/{name}.svg", _picture),
    Route("/lobby/set-up", _set_up, methods=["POST"]),
    Route("/api/tables", _tables, methods=["GET", "POST"]),
]
