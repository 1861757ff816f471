"""Reading orders."""

import math
import re

from hardturn.core import dice, grid
from hardturn.core.errors import Malformed
from hardturn.core.geometry import Point, heading_to
from hardturn.core.words import Words
from hardturn.systems.flarefall import actions, attacks, compass, seats
from hardturn.systems.flarefall.orders import (
    END,
    FLEE,
    PARK,
    PILOT,
    RELEASE,
    Attack,
    Board,
    Drive,
    Improvise,
    Leave,
    Order,
    Ram,
    Walk,
)
from hardturn.systems.flarefall.state import State, Vehicle

LONGEST_MOVE_M = 10_000
LONGEST_DEED = 300
_BARE: dict[str, Order] = {"park": PARK, "pilot": PILOT, "release": RELEASE, "flee": FLEE, "end": END}
_VERBS = ("drive", "ram", "walk", "board", "leave", "attack", "fire", "called-shot", "do", *_BARE)
_HEADINGS = {name: i * 45 for names in (compass.POINTS, grid.FACINGS) for i, name in enumerate(names)}
_DEGREES = re.compile(r"(\d{1,3}(?:\.\d{1,9})?)(?:deg|degrees|°)?", re.ASCII | re.IGNORECASE)


def parse(state: State, words: Words) -> Order:
    order = _order(state, words, words.one_of(_VERBS, "order"))
    words.finish()
    return order


def _order(state: State, words: Words, verb: str) -> Order:
    match verb:
        case "drive":
            distance_m, heading = _line(state, words)
            return Drive(distance_m, heading) if distance_m else PARK
        case "walk":
            return Walk(*_line(state, words))
        case "ram":
            return Ram(state.body(state.find(_target(state, words))).name)
        case "board":
            return Board(words.one_of(state.vehicles, "vehicle"))
        case "leave":
            return Leave(_heading(words) if words else _open_side(state))
        case "attack" | "called-shot":
            words.accept("at")
            return _attack(state, words, called=verb == "called-shot")
        case "fire":
            weapon = _weapon(state, words)
            words.accept("at")
            return Attack(_target(state, words), weapon)
        case "do":
            return _improvise(state, words)
    return _BARE[verb]


def line_to(start: Point, end: Point) -> tuple[float, float]:
    """A distance and a heading, as finely as an order spells them."""
    return round(math.dist(start, end), 2), round(heading_to(start, end), 2) % 360


def _line(state: State, words: Words) -> tuple[float, float]:
    """`20 east`, `east 20`, `20 135deg`, `to 12, -4`, or `20` for straight on."""
    body = state.body(state.actor)
    if words.accept("to"):
        place = words.number("the place's x", "m"), words.number("the place's y", "m")
        distance_m, heading = line_to(state.place(body), place)
    elif point := words.accept(_HEADINGS):
        distance_m, heading = _distance(words), _HEADINGS[point]
    else:
        distance_m = _distance(words)
        heading = round(body.heading, 2) % 360 if isinstance(body, Vehicle) and not words else _heading(words)
    if not 0 <= distance_m <= LONGEST_MOVE_M:
        raise Malformed(f"Give a distance from 0 to {LONGEST_MOVE_M:,} m, not {distance_m:g}.")
    return distance_m, heading


def _distance(words: Words) -> float:
    distance_m = words.number("a distance", "m")
    words.accept(("metres", "meters", "metre", "meter"))
    return round(distance_m, 2)


def _heading(words: Words) -> float:
    if point := words.accept(_HEADINGS):
        return _HEADINGS[point]
    word = words.word("a direction, such as east or 135deg")
    degrees = _DEGREES.fullmatch(word)
    if degrees is None or float(degrees[1]) > 360:
        raise Malformed(
            f'"{word[:40]}" is not a direction. Give a compass point such as north-east or NE, '
            "or from 0 to 360 degrees clockwise from north, such as 135deg."
        )
    words.accept(("deg", "degrees"))
    return round(float(degrees[1]), 2) % 360


def _open_side(state: State) -> float:
    vehicle = state.vehicles.get(state.actor.aboard)
    return seats.open_side(state, state.actor, vehicle) % 360 if vehicle else 0


def _target(state: State, words: Words) -> str:
    return words.one_of([*state.vehicles, *state.characters], "target")


def _weapon(state: State, words: Words) -> str:
    return words.one_of([weapon.name for weapon in state.weapons(state.actor)], "weapon")


def _attack(state: State, words: Words, called: bool) -> Attack:
    """With no weapon named, the hardest-hitting one that can be used."""
    actor, target = state.actor, _target(state, words)
    if words.accept("with") or words:
        return Attack(target, _weapon(state, words), called)
    if not state.weapons(actor):
        raise Malformed(f"{actor.name} has no weapon. Ram, or improvise with `do`.")
    gap_m, left = state.gap_m(actor, state.find(target)), actions.left(state, actor)
    best = max(
        state.weapons(actor),
        key=lambda weapon: (
            attacks.reaches(weapon, gap_m),
            attacks.has_hands_for(state, actor, weapon) and actions.price(actor, weapon.cost) <= left,
            dice.parse(weapon.damage).mean,
        ),
    )
    return Attack(target, best.name, called)


def _improvise(state: State, words: Words) -> Improvise:
    """With no cost named, it is a Use an Object."""
    if words.at_number():
        cost = words.integer("the cost", 0, 100, "ap")
    else:
        cost = 0 if words.accept("free") else actions.price(state.actor, state.rules.use_object_cost)
    deed = words.rest()
    if not 0 < len(deed) <= LONGEST_DEED:
        raise Malformed(f"Say what is done, in up to {LONGEST_DEED} characters: do 3 cut the tow rope")
    return Improvise(cost, deed)
