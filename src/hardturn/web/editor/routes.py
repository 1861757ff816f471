"""The editor's page, and the one request that changes a manuscript and draws it again."""

from typing import Any

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hardturn.core import names
from hardturn.core.errors import Refused
from hardturn.files import catalog, personal
from hardturn.files.text import LARGEST_TOML
from hardturn.web.editor import filing, shapes, views
from hardturn.web.editor.changes import Change, Path
from hardturn.web.editor.forms import SEATS, Form
from hardturn.web.editor.manuscript import Manuscript
from hardturn.web.editor.survey import Problem, Survey
from hardturn.web.limits import read_json
from hardturn.web.pages import json, page, render

FIRST_SIDES = ("Heroes", "Foes")


class Revision(Struct, forbid_unknown_fields=True):
    text: str
    changes: list[Change] = []
    chosen: Path = ()
    first: list[str] | None = None
    picture: views.Shown | None = None
    stocked: str = ""
    """The system whose library the page already lists."""


async def _page(request: Request) -> Response:
    def gathered() -> Response:
        systems = [catalog.system_named(name) for name in catalog.system_names()]
        context = {"examples": catalog.examples(), "folder": personal.scenarios_folder()}
        return page(request, "editor/page.html", systems=systems, **context)

    return await run_in_threadpool(gathered)


async def _revise(request: Request) -> Response:
    revision = await read_json(request, Revision, 2 * LARGEST_TOML)
    return json(await run_in_threadpool(_revised, request, revision))


def _revised(request: Request, revision: Revision) -> dict[str, Any]:
    try:
        manuscript = Manuscript(revision.text)
    except Refused as refusal:
        if revision.changes:
            raise
        return {"text": revision.text, "unreadable": str(refusal)}
    chosen = revision.chosen
    for change in revision.changes:
        manuscript, made = change.apply(manuscript)
        chosen = made or chosen
    chosen = views.nearest_block(manuscript, chosen)
    survey = Survey(manuscript)
    problems = [*survey.problems, *_missing_picture(manuscript, revision.picture)]
    sides = list(survey.scene.sides) if survey.scene and survey.tokens else manuscript.sides()
    title = shapes.as_typed(manuscript.at(("title",)))
    context = {
        "form": Form(manuscript, chosen, problems, revision.first if chosen == revision.chosen else None),
        "problems": [(problem, views.placed(manuscript, problem)) for problem in problems],
        "sides": sides,
        "control": _control(manuscript, sides),
        "seats": SEATS,
        "figures": [figure.name for figure in survey.encounter.state.figures()]
        if survey.tokens and survey.encounter
        else [],
        "has_map": manuscript.at(("map",)) is not None,
        "has_picture": revision.picture is not None,
        "squares": "squares" if survey.scene is None or survey.scene.grid else survey.scene.unit,
    }
    return {
        "text": manuscript.text,
        "system": manuscript.system.name,
        "rules": manuscript.system.title,
        "title": title,
        "slug": personal.slug(title) or "encounter",
        "picture": manuscript.at(("map", "picture")),
        "chosen": chosen,
        "sides": _offered(sides),
        "playable": bool(survey.tokens) and all(problem.level == "warn" for problem in problems),
        "form": render(request, "editor/form.html", **context),
        "problems": render(request, "editor/problems.html", **context),
        "board": views.board(manuscript, survey, chosen, revision.picture),
        "library": None if revision.stocked == manuscript.system.name else _library(request, manuscript),
    }


def _offered(sides: list[str]) -> list[str]:
    """At least two sides to place for."""
    return (
        list(FIRST_SIDES) if set(sides) <= set(FIRST_SIDES) else [*sides, *FIRST_SIDES[1:] * (len(sides) < 2)]
    )


def _missing_picture(manuscript: Manuscript, picture: views.Shown | None) -> list[Problem]:
    if picture or manuscript.at(("map",)) is None:
        return []
    return [Problem("bad", ("map", "picture"), "Drop this picture on the editor, or remove it from the map.")]


def _control(manuscript: Manuscript, sides: list[str]) -> dict[str, str]:
    """A line for each side, and for whoever else has one in the file."""
    given = table if isinstance(table := manuscript.at(("control",)), dict) else {}
    return dict.fromkeys(sides, "") | {names.find(name, sides) or name: str(given[name]) for name in given}


def _library(request: Request, manuscript: Manuscript) -> str:
    context = {"shelves": views.stock(manuscript), "terrain": views.terrain_kinds(manuscript)}
    return render(request, "editor/library.html", placeable=manuscript.kinds, **context)


ROUTES = [Route("/editor", _page), Route("/editor/revise", _revise, methods=["POST"]), *filing.ROUTES]
