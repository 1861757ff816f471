"""Reading orders."""

import re
from typing import cast, get_args

from msgspec.structs import replace

from hardturn.core import names
from hardturn.core.errors import Malformed
from hardturn.core.fields import FASTEST_FT
from hardturn.core.words import Words
from hardturn.systems.pathfinder import attacks
from hardturn.systems.pathfinder.legality import most_change_ft
from hardturn.systems.pathfinder.orders import (
    CONVEYANCE,
    HANDS,
    HULL,
    PIVOTS,
    Act,
    Action,
    Cost,
    Drive,
    Fire,
    Improvise,
    Leg,
    Order,
    Ready,
    Repair,
    Verb,
    Walk,
    Way,
)
from hardturn.systems.pathfinder.propulsion import performance
from hardturn.systems.pathfinder.state import State, Vehicle
from hardturn.systems.pathfinder.tables import SQUARE_FT

MOST_LEGS = 400
_SYNONYMS = {
    "keep it going": "keep", "keep going": "keep", "uncontrolled": "drift", "attack": "fire",
    "jump off": "jump", "stand up": "stand", "take control": "take-over",
}  # fmt: skip
_VERBS = (*get_args(Action), "fire", "ready", "walk", "repair", "do", *get_args(Verb), *_SYNONYMS)
_LEG = re.compile(r"(fl|fr|f)(\d{1,5})?|(l|r|left|right)", re.IGNORECASE | re.ASCII)
_OPTIONS = ("climb", "descend", "dive", "rush", "force", "take10", "by", "else")


def parse(state: State, words: Words) -> Order:
    if words.accept(("drive", "steer")) and not names.find(words.peek(), get_args(Action)):
        raise Malformed(
            f"Name the driving action, as in `keep f3 fl1`. {names.choices(list(get_args(Action)))}"
        )
    verb = words.one_of(_VERBS, "order")
    order = _order(state, words, _SYNONYMS.get(verb, verb))
    words.finish()
    return order


def _order(state: State, words: Words, verb: str) -> Order:
    if verb in get_args(Action):
        return _drive(state, words, cast(Action, verb))
    match verb:
        case "fire":
            return _shot(state, words)
        case "ready":
            words.accept(("fire", "attack"))
            return Ready(_shot(state, words))
        case "walk":
            words.accept("to")
            return Walk((words.integer("x", -(10**8), 10**8), words.integer("y", -(10**8), 10**8)))
        case "repair":
            parts = [part.name for part in _aboard(state).sheet.parts.values() if part.role != "animal"]
            return Repair(words.one_of([HULL, *parts], "part") if words else HULL)
        case "do":
            cost = cast(Cost, words.one_of(get_args(Cost), "kind of action"))
            if not words:
                raise Malformed(f"Say what is done: `do {cost} swing on a rope`.")
            return Improvise(cost, words.rest())
    return Act(cast(Verb, verb), _object_of(state, words, verb))


def _aboard(state: State) -> Vehicle:
    if not state.actor.aboard:
        raise Malformed(f"{state.actor.name} is on foot. That order is for someone aboard a vehicle.")
    return state.vehicles[state.actor.aboard]


def _object_of(state: State, words: Words, verb: str) -> str:
    match verb:
        case "load" | "aim":
            return words.one_of(_aboard(state).sheet.engines, "siege engine")
        case "use" | "stow":
            return words.one_of(stowable(_aboard(state)), "propulsion")
        case "board" | "right":
            return words.one_of(state.vehicles, "vehicle")
        case "grapple" | "hand-over" | "delay":
            if not names.find(words.peek(), state.people):
                words.accept(("to", "after"))
            return words.one_of(state.people, "character")
    return ""


def stowable(vehicle: Vehicle) -> list[str]:
    """Sails, oars and engines. A team, a gas bag and the water itself stay as they are."""
    return [m.title for m in vehicle.sheet.methods if m.kind not in ("pulled", "water") and not m.dirigible]


def _shot(state: State, words: Words) -> Fire:
    weapon = words.one_of(attacks.arms(state, state.actor), "weapon")
    words.accept("at")
    target = words.one_of([*state.vehicles, *state.people], "target")
    if not words or target in state.people:
        return Fire(weapon, target)
    vehicle = state.vehicles[target]
    parts = {part: part for part in (HULL, *vehicle.sheet.parts, CONVEYANCE, HANDS)}
    aliases = {attacks.conveyance_of(vehicle): CONVEYANCE, "structure": HULL, "crew": HANDS}
    aliases["device"] = vehicle.sheet.driving_device
    if team := vehicle.team():
        aliases["team"] = team[0]
    parts = aliases | parts
    return Fire(weapon, target, parts[words.one_of(parts, "part")])


def _feet(words: Words, what: str) -> int:
    feet = words.integer(what, SQUARE_FT, FASTEST_FT, "ft")
    if feet % SQUARE_FT:
        raise Malformed(f"Give {what} in steps of 5 ft, not {feet} ft.")
    return feet


def _legs(words: Words) -> tuple[Leg, ...]:
    legs: list[Leg] = []
    while leg := _LEG.fullmatch(words.peek().lower()):
        words.word("a leg")
        legs.append((cast(Way, leg[1] or leg[3][0]), int(leg[2] or 1)))
        if not legs[-1][1] or len(legs) > MOST_LEGS:
            raise Malformed(f"A path has at most {MOST_LEGS} legs, each of one square or more.")
    return tuple(legs)


def _drive(state: State, words: Words, action: Action) -> Drive:
    if action == "drift":
        return Drive(action)
    change_ft = 0
    if action not in ("keep", "turn"):
        if words.at_number():
            change_ft = _feet(words, "the change")
        elif vehicle := state.driven():
            change_ft = most_change_ft(vehicle, performance(state, vehicle), action)
    order = Drive(action, change_ft, _legs(words))
    while words:
        if (option := words.accept(_OPTIONS)) is None:
            raise Malformed(
                f'Cannot read "{words.peek()}". The legs are f3 (ahead), fl2 and fr2 (diagonals) and, in a '
                f"turn, l or r. After it may come {names.listed(_OPTIONS, 'or')}."
            )
        order = _with_option(state, words, order, option)
    pivots = sum(way in PIVOTS for way, _ in order.legs)
    if action == "turn" and pivots != 1:
        raise Malformed("A turn has exactly one l or r in its path: `turn f3 l` or `turn right`.")
    if (action != "turn" and pivots) or any(way in PIVOTS for way, _ in order.fallback or ()):
        raise Malformed("Only a successful `turn` changes facing. To swerve, use the diagonals fl and fr.")
    return order


def _with_option(state: State, words: Words, order: Drive, option: str) -> Drive:
    match option:
        case "climb":
            return replace(order, rise_ft=_feet(words, "the height to climb"), dive=False)
        case "descend" | "dive":
            return replace(order, rise_ft=-_feet(words, "the height to lose"), dive=option == "dive")
        case "by":
            return replace(
                order, method=words.one_of([m.title for m in _aboard(state).sheet.methods], "propulsion")
            )
        case "else" if order.action not in ("turn", "decelerate"):
            raise Malformed("Only a failed `turn` or `decelerate` may still swerve. Leave out `else`.")
        case "else":
            words.accept("straight")
            return replace(order, fallback=_legs(words))
    return replace(order, **{option: True})
