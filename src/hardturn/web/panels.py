"""A table's page, and the pieces that it fetches to keep itself up to date."""

from collections.abc import Sequence
from typing import Annotated, Any

import segno
from msgspec import Meta
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hardturn.api.battle import Battle
from hardturn.core import names
from hardturn.core.errors import BadFile
from hardturn.core.library import value_in
from hardturn.drawing import svg
from hardturn.drawing.framing import ink_for
from hardturn.engine import seats
from hardturn.engine.outlook import Outlook
from hardturn.engine.records import Trail
from hardturn.files import catalog
from hardturn.web import api
from hardturn.web.drafts import aims, drafted
from hardturn.web.gate import gm_at, seated, token_of
from hardturn.web.hall import hall_of
from hardturn.web.hosted import HostedTable
from hardturn.web.invitations import invitations
from hardturn.web.limits import read_query
from hardturn.web.pages import json, page, percent, render
from hardturn.web.seating import seating_rows
from hardturn.web.sight import Sight, sight
from hardturn.web.values import values_of

TRAILS_A_UNIT = 2
LINES_ANNOUNCED = 4
_PANELS = ("status", "turn", "prompt", "actions", "foot", "log", "winds", "banner")


class Framing(api.When):
    """`since` is the step that the page shows now. What has happened after it is animated and announced."""

    whole_log: bool = False


class Drafting(api.Draft):
    x: api.Coordinate | None = None
    y: api.Coordinate | None = None
    move: bool = False


class Unit(api.Named):
    step: Annotated[int, Meta(ge=1)] | None = None


async def _page(request: Request) -> Response:
    table, seat = await seated(request)
    about = await table.ask(lambda battle: value_in(battle.scenario, "about", "")) if seat == seats.GM else ""
    return page(
        request,
        "table/page.html",
        table=table,
        seat=seat,
        about=about,
        notes=catalog.rule_notes(table.system),
        orders=catalog.order_help(table.system),
        gm_orders=catalog.order_help(None) if seat == seats.GM else [],
    )


async def _frame(request: Request) -> Response:
    table, seat = await seated(request)
    framing = read_query(request, Framing)
    edition = table.edition

    def gathered(battle: Battle) -> tuple[Sight, svg.Underlay | None, dict[str, Any]]:
        outlook = battle.view(seat, framing.step)
        seen = sight(battle, outlook, 0 if framing.whole_log else None)
        is_next = framing.since is not None and 0 <= outlook.step - framing.since <= 50
        fresh = outlook.log(framing.since or 0) if is_next else []
        moves = outlook.trails(framing.since or 0) if is_next else []
        news = [entry.text for entry in fresh[-LINES_ANNOUNCED:]]
        underlay = svg.underlay(battle.backdrop, _picture_link(request))
        return seen, underlay, {"edition": edition, "moves": moves, "news": news}

    seen, underlay, changes = await table.ask(gathered)
    return json(changes | await run_in_threadpool(_drawn, request, table, seen, underlay, framing))


def _drawn(
    request: Request, table: HostedTable, seen: Sight, underlay: svg.Underlay | None, framing: Framing
) -> dict[str, Any]:
    scene = seen.scene
    slot = next((slot for slot in seen.initiative if slot.name == seen.acting), None)
    bot_is_playing = bool(slot and seats.is_bot(slot.seat)) and table.pace != "paused"
    acts = seen.may_act and not bot_is_playing
    yours = _is_awaited(seen, acts)
    context = {"seen": seen, "table": table, "slot": slot, "acts": acts, "yours": yours, "framing": framing}
    bounds, measures = svg.bounds(scene), {"grid": scene.grid, "unit": scene.unit, "scale": scene.scale}
    return {
        "revision": seen.revision,
        "step": seen.step,
        "steps": seen.steps,
        "turn": f"{seen.round} {seen.acting}",
        "acts": acts,
        "asked": seen.question is not None,
        "yours": yours,
        "warned": bool(seen.warnings),
        "acting": scene.acting,
        "map": measures | {"pixels": svg.UNIT, "ink": ink_for(bounds)},
        "bounds": bounds,
        "poses": [[token.name, *token.at, token.heading] for token in scene.tokens],
        "board": svg.layers(scene, _latest(seen.trails), underlay),
        "panels": {name: render(request, f"table/{name}.html", **context) for name in _PANELS},
    }


def _is_awaited(seen: Sight, acts: bool) -> bool:
    """Whether play waits for this very seat. The GM may also act for the others."""
    played_by = {slot.name: slot.seat for slot in seen.initiative}
    if seen.question is not None:
        return seen.seat != seats.GM or not played_by.get(seen.question.who, "").startswith("player:")
    return acts and played_by.get(seen.acting) == seen.seat


def _latest(trails: Sequence[Trail]) -> list[Trail]:
    by_unit: dict[str, list[Trail]] = {}
    for trail in trails:
        by_unit.setdefault(trail.unit, []).append(trail)
    return [trail for own in by_unit.values() for trail in own[-TRAILS_A_UNIT:]]


def _picture_link(request: Request) -> str:
    link = f"/table/{request.path_params['table']}/picture"
    return link if request.state.seat == seats.GM else f"{link}?token={token_of(request)}"


async def _reach(request: Request) -> Response:
    table, seat = await seated(request)
    stunts = read_query(request, api.Reach).stunts

    def drawn(outlook: Outlook) -> dict[str, Any]:
        areas = outlook.reach(stunts)
        return {"svg": svg.reach(areas), "risks": [area.risk for area in areas]}

    return json(await table.ponder(seat, drawn))


async def _draft(request: Request) -> Response:
    """An order, or the safest one that ends at a place."""
    table, seat = await seated(request)
    asked = read_query(request, Drafting)

    def drawn(outlook: Outlook) -> dict[str, Any]:
        routes = [] if asked.x is None or asked.y is None else outlook.routes((asked.x, asked.y))
        draft = drafted(outlook, routes[0].order if routes else asked.order, asked.move or bool(routes))
        course = draft.preview.course if draft.preview else ()
        return {
            "order": draft.order,
            "legal": not draft.refusal,
            "move": draft.is_move,
            "routes": routes,
            "course": course,
            "svg": svg.course(course) if course else "",
            "panels": {
                name: render(request, f"table/{name}.html", draft=draft)
                for name in ("draft", "confirm", "legs")
            },
        }

    return json(await table.ponder(seat, drawn))


async def _targets(request: Request) -> Response:
    """The actions again, now with each attack's odds."""
    table, seat = await seated(request)

    def drawn(outlook: Outlook) -> dict[str, Any]:
        offers = outlook.offers()
        found = aims(outlook, offers)
        best: dict[str, Any] = {}
        for offer in offers:
            if offer.order in found and (chance := found[offer.order].chance) is not None:
                best[offer.target] = max(chance, best.get(offer.target, 0))
        actions = render(request, "table/actions.html", seen={"offers": offers}, acts=True, aims=found)
        return {"actions": actions, "badges": [[name, percent(chance)] for name, chance in best.items()]}

    return json(await table.ponder(seat, drawn))


async def _unit(request: Request) -> Response:
    table, seat = await seated(request)
    asked = read_query(request, Unit)

    def gathered(battle: Battle) -> dict[str, Any]:
        outlook = battle.view(seat, asked.step)
        figures = {figure.name: figure for figure in outlook.state.figures()}
        scene = outlook.scene()
        figure = figures.get(names.find(asked.name, figures) or "")
        context: dict[str, Any] = {"figure": figure, "scene": scene, "card": None, "values": []}
        if figure is not None:
            if figure.side in outlook.sides:
                context["card"] = outlook.card(figure.name)
            if seat == seats.GM and asked.step is None:
                context["values"] = list(values_of(outlook.state.find(figure.name)))
        return context

    return page(request, "table/unit.html", **await table.ask(gathered))


def _joining(battle: Battle) -> dict[str, list[str]]:
    """The entries that `add` can name. If the personal library has a mistake, `add` itself says where."""
    try:
        library = battle.library()
    except BadFile:
        library = {}
    return {kind: list(library.get(kind, {})) for kind in battle.system.rulings.joiners}


async def _tools(request: Request) -> Response:
    table = await gm_at(request)

    def gathered(battle: Battle) -> dict[str, Any]:
        state = battle.state
        return {
            "state": state,
            "figures": [figure.name for figure in state.figures()],
            "library": _joining(battle),
            "values": list(values_of(state.rules)),
        }

    return page(request, "table/tools.html", table=table, **await table.ask(gathered))


async def _seats(request: Request) -> Response:
    table = await gm_at(request)
    rows = await table.ask(lambda battle: seating_rows(battle.state, battle.head.control))
    return page(request, "table/seats.html", rows=rows, sides=[row.name for row in rows])


async def _invitations(request: Request) -> Response:
    guests = await invitations(request, await gm_at(request))
    codes = {
        guest.seat: segno.make(guest.urls[0], error="m").svg_data_uri(scale=4, border=3, light="#fff")
        for guest in guests
    }
    addresses = hall_of(request).lan_addresses
    return page(request, "table/invitations.html", guests=guests, codes=codes, addresses=addresses)


_PIECES = {
    "": _page,
    "/frame": _frame,
    "/reach": _reach,
    "/draft": _draft,
    "/targets": _targets,
    "/unit": _unit,
    "/tools": _tools,
    "/seats": _seats,
    "/invitations": _invitations,
}
ROUTES = [Route("/table/{table}" + path, endpoint) for path, endpoint in _PIECES.items()]
