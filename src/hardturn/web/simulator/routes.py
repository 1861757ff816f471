"""The simulator's page, and the requests that it makes."""

from itertools import islice
from json import dumps
from typing import Annotated

from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hardturn.api.simulating import USUAL_BATTLES, before_replay
from hardturn.core import names
from hardturn.drawing import report_page
from hardturn.engine.seats import DEFAULT_BOT
from hardturn.files import catalog
from hardturn.files.text import LARGEST_TOML
from hardturn.simulation.runs import MOST_BATTLES
from hardturn.web.hall import hall_of
from hardturn.web.limits import read_json
from hardturn.web.pages import download, json, page
from hardturn.web.refusals import Missing
from hardturn.web.simulator.inquiries import Inquiries, Inquiry
from hardturn.web.simulator.questions import MOST_HINTS, Question, Subject, hints

NEWS_EVERY_S = 0.2


class Chosen(Struct, forbid_unknown_fields=True):
    """One battle of a run. Its seed comes as text, since JavaScript would round so long a number."""

    seed: Annotated[str, Meta(pattern=r"^[0-9]{1,19}$")]
    variant: Annotated[int, Meta(ge=0)] = 0


def _inquiries(request: Request) -> Inquiries:
    if not hasattr(request.app.state, "inquiries"):
        request.app.state.inquiries = Inquiries()
    inquiries: Inquiries = request.app.state.inquiries
    return inquiries


def _inquiry(request: Request) -> Inquiry:
    return _inquiries(request)[request.path_params["run"]]


def _page(request: Request) -> Response:
    limits = {"usual_battles": USUAL_BATTLES, "most_battles": MOST_BATTLES}
    return page(request, "simulator/page.html", examples=catalog.examples(), **limits)


async def _style(request: Request) -> Response:
    return Response(report_page.STYLE, media_type="text/css")


async def _subject(request: Request) -> Response:
    """What the form needs to know about a battle."""
    start = await (await read_json(request, Subject, 2 * LARGEST_TOML)).start(hall_of(request))
    variant = await run_in_threadpool(start.variant)
    about = {"title": variant.title, "round": variant.from_round, "sides": variant.sides, "bot": DEFAULT_BOT}
    return json(about | {"hints": await run_in_threadpool(lambda: dict(islice(hints(start), MOST_HINTS)))})


async def _begin(request: Request) -> Response:
    question = await read_json(request, Question, 2 * LARGEST_TOML)
    start = await question.subject.start(hall_of(request))
    return json({"url": f"/simulate/runs/{_inquiries(request).begin(question, start)}"}, 201)


def _news(request: Request) -> Response:
    """It waits here rather than on a timer in the page, which a tab in the background would slow."""
    inquiry = _inquiry(request)
    if not inquiry.finishes_within(NEWS_EVERY_S):
        return json({"progress": inquiry.progress})
    return json({"verdict": inquiry.result().verdict, "findings": inquiry.findings})


async def _stop(request: Request) -> Response:
    _inquiry(request).stop.set()
    return json({})


def _file(request: Request) -> Response:
    result = _inquiry(request).result()
    forms = {
        "html": (result.html, "text/html"),
        "csv": (result.csv, "text/csv"),
        "json": (lambda: dumps(result.summary()), "application/json"),
    }
    suffix = names.match(request.path_params["suffix"], forms, "kind of file")
    content, media_type = forms[suffix]
    return download(content(), f"{result.played[0].title}.{suffix}", media_type)


async def _open(request: Request) -> Response:
    inquiry, chosen = _inquiry(request), await read_json(request, Chosen)
    variants = inquiry.result().played
    if chosen.variant >= len(variants):
        raise Missing("That run has no such variant.")

    def admitted() -> str:
        battle = before_replay(inquiry.start, variants[chosen.variant], int(chosen.seed))
        battle.proceed()
        return hall_of(request).admit(battle)

    return json({"url": f"/table/{await run_in_threadpool(admitted)}"}, 201)


ROUTES = [
    Route("/simulate", _page),
    Route("/simulate/findings.css", _style),
    Route("/simulate/subject", _subject, methods=["POST"]),
    Route("/simulate/runs", _begin, methods=["POST"]),
    Route("/simulate/runs/{run}", _news),
    Route("/simulate/runs/{run}/stop", _stop, methods=["POST"]),
    Route("/simulate/runs/{run}/report.{suffix}", _file),
    Route("/simulate/runs/{run}/tables", _open, methods=["POST"]),
]
