"""Reading typed orders."""

import re
from typing import Any, cast, get_args

from hardturn.core import names
from hardturn.core.errors import Malformed
from hardturn.core.fields import FASTEST_FT
from hardturn.core.words import Words
from hardturn.systems.vessels import orders
from hardturn.systems.vessels.aiming import weapons_at_hand, weapons_within_reach
from hardturn.systems.vessels.orders import CLIMBS, Action, Leg, LegKind, Order, Steer
from hardturn.systems.vessels.ratings import RUN_MULTIPLIER, stations
from hardturn.systems.vessels.state import Sky
from hardturn.systems.vessels.tables import SQUARE_FT

LONGEST_MOVE_FT = FASTEST_FT * RUN_MULTIPLIER
MOST_TURNS = 64
MOST_DODGE = 5
_PLAIN = {kind.word: kind for kind in orders.Plain.__subclasses__()}
_VERBS = (
    "steer",
    "fire",
    "attack",
    "ready",
    "cast",
    "lock",
    "move",
    "board",
    "grapple",
    "delay",
    "do",
    *_PLAIN,
)
_LEG = re.compile(r"(f|l|r|sl|sr)(\d{1,9})?", re.ASCII | re.IGNORECASE)
_LEG_KINDS: dict[str, tuple[LegKind, int]] = {
    "f": ("forward", 1), "l": ("turn", -1), "r": ("turn", 1), "sl": ("slide", -1), "sr": ("slide", 1),
}  # fmt: skip
_CLIMBS = {word: bands for bands, word in CLIMBS.items()} | {"up1": 1, "down1": -1}
_FINISHES = ("hard-climb", "dive", "land", "take-off")
_FLAGS = ("recover", "stop", "run", "take10")
_STEER_WORDS = ("hard-turn", "complex", "shake-loose", "ram", *_FINISHES, *_FLAGS, *_CLIMBS, "up2")
_LEG_HELP = (
    "A move is made of f2 (forward), 80ft, l or r (45 degrees), l2 or r2 (90), and sl1 or sr1 (slide)."
)


def parse(state: Sky, words: Words) -> Order:
    order = _order(state, words, words.one_of(_VERBS, "order"))
    words.finish()
    return order


def _order(state: Sky, words: Words, verb: str) -> Order:
    match verb:
        case "steer":
            return _steer(state, words)
        case "fire":
            return orders.Attack(*_weapon_at_target(state, words))
        case "attack":
            target = _unit(state, words)
            return orders.Attack(_weapon(state, words, named=bool(words.accept("with"))), target)
        case "ready":
            return orders.Ready(*_weapon_at_target(state, words), bool(words.accept(("for dive", "dive"))))
        case "cast":
            spell = words.one_of((spell.name for spell in state.actor().sheet.spells), "spell")
            words.accept(("at", "on"))
            return orders.Cast(spell, _unit(state, words))
        case "lock":
            words.accept("on")
            return orders.Lock(_unit(state, words))
        case "move":
            words.accept("to")
            return orders.Move(words.one_of(stations(state, state.vessels[state.actor().aboard]), "station"))
        case "board":
            return orders.Board(words.one_of(state.vessels, "vessel"))
        case "grapple":
            return orders.Grapple(words.one_of(state.vessels, "vessel"))
        case "delay":
            words.accept(("after", "until after", "until"))
            return orders.Delay(words.one_of((place.name for place in state.initiative.order), "character"))
        case "do":
            action = cast(Action, words.one_of(get_args(Action), "kind of action"))
            if not words:
                raise Malformed(f'Say what is done, as in "do {action} swing on a rope".')
            return orders.Improvise(action, words.rest())
    return _PLAIN[verb]()


def _unit(state: Sky, words: Words) -> str:
    return words.one_of((*state.vessels, *state.crew), "target")


def _weapon(state: Sky, words: Words, named: bool) -> str:
    """A weapon may go unnamed by someone who has only one."""
    actor = state.actor()
    if not named and len(at_hand := weapons_at_hand(state, actor)) == 1:
        return at_hand[0].name
    return words.one_of((weapon.name for weapon in weapons_within_reach(state, actor)), "weapon")


def _weapon_at_target(state: Sky, words: Words) -> tuple[str, str]:
    weapon = _weapon(state, words, named=words.peek().casefold() != "at")
    words.accept("at")
    return weapon, _unit(state, words)


def _steer(state: Sky, words: Words) -> Steer:
    legs: list[Leg] = []
    parts: dict[str, Any] = {}
    while words:
        word = words.accept(_STEER_WORDS)
        if word not in (None, "hard-turn", "complex", "shake-loose"):
            _add_part(state, words, str(word), parts)
        elif "climb" in parts or "finish" in parts:
            last = parts.get("finish") or CLIMBS[parts["climb"]]
            raise Malformed(f'"{last}" happens at the end of the action, so put it after the whole move.')
        else:
            legs.append(_leg(words, word))
    feet = sum(abs(n) * (1 if kind == "feet" else SQUARE_FT) for kind, n in legs)
    if feet > LONGEST_MOVE_FT:
        raise Malformed(f"No move can be longer than {LONGEST_MOVE_FT:,} ft.")
    return Steer(tuple(legs), **parts)


def _add_part(state: Sky, words: Words, word: str, parts: dict[str, Any]) -> None:
    if word == "up2":
        raise Malformed('Climbing two altitudes in one action is a stunt: use "hard-climb".')
    if word in _FLAGS:
        parts[word] = True
    elif word == "ram":
        parts["ram"] = (
            words.accept(state.vessels) or parts.get("target") or words.one_of(state.vessels, "vessel")
        )
    elif "climb" in parts or "finish" in parts:
        raise Malformed("An action ends in only one of up, down, down2, hard-climb, dive, land and take-off.")
    elif word in _CLIMBS:
        parts["climb"] = _CLIMBS[word]
    else:
        parts["finish"] = word
        if word == "dive":
            parts["target"] = words.accept(state.vessels) or _after_at(state, words)


def _after_at(state: Sky, words: Words) -> str:
    words.accept(("at", "on"))
    return words.one_of(state.vessels, "vessel")


def _leg(words: Words, stunt: str | None) -> Leg:
    if stunt == "shake-loose":
        return Leg("shake-loose")
    if stunt == "complex":
        return Leg("complex", words.integer("the dodge bonus", 1, MOST_DODGE))
    if stunt is None:
        return _plain_leg(words)
    leg = _plain_leg(words) if _LEG.fullmatch(words.peek()) else None
    if leg is None or leg.kind == "forward":
        raise Malformed('Follow "hard-turn" with the turn or slide to try, as in "hard-turn r2".')
    return Leg("hard-turn" if leg.kind == "turn" else "hard-slide", leg.amount)


def _plain_leg(words: Words) -> Leg:
    if words.at_number():
        if words.peek().isdigit():
            feet = words.integer("a distance", 0, LONGEST_MOVE_FT)
            if not words.accept(("ft", "ft.", "feet")) and feet:
                raise Malformed(f'"{feet}" could be squares or feet: write f{feet} or {feet}ft.')
            return Leg("feet", feet)
        return Leg("feet", words.integer("a distance", 0, LONGEST_MOVE_FT, "ft"))
    word = words.word("a move")
    leg = _LEG.fullmatch(word)
    if leg is None:
        raise Malformed(f"{names.unknown(word, list(_STEER_WORDS), 'move')} {_LEG_HELP}")
    kind, sign = _LEG_KINDS[leg[1].lower()]
    amount = int(leg[2] or 1)
    if kind != "forward" and not amount:
        raise Malformed(f'"{word}" does nothing. {_LEG_HELP}')
    if kind == "turn" and amount > MOST_TURNS:
        raise Malformed(f'"{word}" counts 45-degree turns, not degrees: r2 is 90 degrees to the right.')
    return Leg(kind, sign * amount)
