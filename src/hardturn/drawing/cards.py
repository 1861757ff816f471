"""Sheets, cards and a rule reference, laid out for paper."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

import msgspec
from msgspec import inspect

from hardturn.core.hiding import secrets, view
from hardturn.core.scene import Card, Person, Token
from hardturn.core.schema import bare, shape_of
from hardturn.drawing.pages import page
from hardturn.drawing.shapes import pair, rotated, sector
from hardturn.drawing.silhouettes import EMBLEMS, painted, side_number, silhouette
from hardturn.engine.outlook import Outlook

LETTERS_A_PAGE_AT_8_PT = 8800
REFERENCE_PT = (5.5, 10)
MOST_BOXES = 120
"""With more hit points than this, a sheet has blanks to write in and no boxes to cross off."""


class Note(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def stand_in(self) -> bool: ...


class HouseRule(NamedTuple):
    key: str
    value: str
    usual: str
    about: str


class Handout(NamedTuple):
    card: Card
    body: Token | Person | None
    """Whose hit points it tracks."""
    icon: str
    arcs: str
    weapons_by_arc: list[str]
    secret: bool


class Force(NamedTuple):
    name: str
    number: int
    emblem: str
    sheets: list[Handout]
    cards: list[Handout]


def cards(
    title: str, system_title: str, outlook: Outlook, notes: Sequence[Note], sides: Sequence[str]
) -> str:
    house = house_rules(outlook.state.rules)
    # The reference is for the whole table, so it has no goal of a side that is still hidden.
    goals = [str(goal) for goal in view(outlook.state, ()).goals]
    lines = [*goals, *("".join(rule) for rule in house), *(note.title + note.text for note in notes)]
    letters = sum(len(line) + 40 for line in lines)
    size_pt = min(
        max(8 * math.sqrt(LETTERS_A_PAGE_AT_8_PT / (letters + 400)), REFERENCE_PT[0]), REFERENCE_PT[1]
    )
    return page(
        "cards.html",
        title=title,
        system_title=system_title,
        forces=list(_forces(outlook, sides)),
        notes=notes,
        house=house,
        goals=goals,
        reference_pt=round(size_pt, 1),
        most_boxes=MOST_BOXES,
    )


def house_rules(rules: msgspec.Struct) -> list[HouseRule]:
    """Each setting that differs from its default, by its key in a scenario."""
    ours, usual = (msgspec.json.decode(msgspec.json.encode(one)) for one in (rules, type(rules)()))
    return list(_differences(ours, usual, shape_of(type(rules)), "", ""))


def _differences(ours: Any, usual: Any, shape: inspect.Type, key: str, about: str) -> Iterator[HouseRule]:
    if ours == usual:
        return
    if isinstance(shape, inspect.Metadata):
        about = (shape.extra_json_schema or {}).get("description", about)
    record = bare(shape)
    if not isinstance(record, inspect.StructType):
        yield HouseRule(key, _shown(ours), _shown(usual), about)
        return
    for field in record.fields:
        name = field.encode_name
        yield from _differences(
            ours.get(name), usual.get(name), field.type, f"{key}.{name}".lstrip("."), about
        )


def _shown(value: object) -> str:
    match value:
        case bool():
            return "on" if value else "off"
        case dict() if value:
            return ", ".join(f"{key} {_shown(entry)}" for key, entry in value.items())
        case list() if value:
            return f"({', '.join(map(_shown, value))})"
        case int() | float():
            return f"{value:.10g}"
    return str(value or "none")


def _forces(outlook: Outlook, sides: Sequence[str]) -> Iterator[Force]:
    scene, figures, hidden = outlook.scene(), list(outlook.state.figures()), secrets(outlook.state)
    tokens = {token.name: token for token in scene.tokens}
    people = {person.name: person for token in scene.tokens for person in token.crew}
    for side in sides:
        number = side_number(scene, side)
        force = Force(side, number, EMBLEMS[number], [], [])
        for figure in (figure for figure in figures if figure.side == side):
            token = tokens.get(figure.name)
            ride = token or tokens.get(figure.aboard)
            icon = silhouette(ride.silhouette if ride else "person")
            arcs, weapons = _arcs(token) if token else ("", [])
            body = token or people.get(figure.name)
            handout = Handout(outlook.card(figure.name), body, icon, arcs, weapons, figure.name in hidden)
            is_vessel = token is not None and token.silhouette != "person"
            (force.sheets if is_vessel else force.cards).append(handout)
        # Cards go two abreast, so less paper is wasted when those of a length are together.
        force.cards.sort(key=lambda handout: -sum(len(section.rows) for section in handout.card.sections))
        yield force


def _arcs(token: Token) -> tuple[str, list[str]]:
    """A diagram with a number in each firing arc, and the weapons that go with each number."""
    weapons: dict[tuple[float, float], list[str]] = {}
    for arc in sorted(token.arcs, key=lambda arc: -arc.width):
        weapons.setdefault((0 if arc.width >= 360 else arc.bearing, arc.width), []).append(arc.weapon)
    parts = []
    for number, (bearing, width) in enumerate(weapons, 1):
        radius = 98 if width < 360 else 78
        at = rotated((0, 11 - radius), bearing if width < 360 else 135)
        parts.append(f'<path class="arc" d="{sector(bearing, width, radius)}"/>')
        parts.append(f'<text transform="translate({pair(at)})" y="6">{number}</text>')
    scale = 1.15 if weapons else 1.7
    diagram = (
        f'<svg viewBox="-100 -100 200 200">{"".join(parts)}'
        f'<g transform="scale({scale})">{painted(token.silhouette)}</g></svg>'
    )
    return diagram, [", ".join(dict.fromkeys(names)) for names in weapons.values()]
