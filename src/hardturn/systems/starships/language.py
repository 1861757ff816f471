"""Reading an order."""

import re
from collections.abc import Callable
from typing import cast

from hardturn.core.errors import Malformed
from hardturn.core.words import Words
from hardturn.systems.starships.orders import (
    Declare,
    Dodge,
    End,
    Escape,
    Fire,
    Flee,
    Fly,
    Improvise,
    Legs,
    Order,
    Release,
    Station,
    joined,
    squares_in,
    turns_in,
)
from hardturn.systems.starships.sheets import LONGEST_MOVE, SPEEDS, Speed
from hardturn.systems.starships.state import Battle

_LEG = re.compile(r"(f|l|r|forward|left|right)(\d{0,6})", re.ASCII | re.IGNORECASE)


def parse(state: Battle, words: Words) -> Order:
    order = _READERS[words.one_of(_READERS, "order")](state, words)
    words.finish()
    return order


def _declare(state: Battle, words: Words) -> Declare:
    speed = words.one_of(SPEEDS, "speed")
    words.accept("speed")
    return Declare(cast(Speed, speed))


def _fly(state: Battle, words: Words) -> Fly:
    words.accept("at")
    speed = words.accept(SPEEDS)
    words.accept("speed")
    legs = _leg(words, ())
    while words:
        legs = _leg(words, legs)
    if max(squares_in(legs), turns_in(legs)) > LONGEST_MOVE:
        raise Malformed(f"No move can have more than {LONGEST_MOVE} squares or turns. Shorten it.")
    return Fly(legs, cast(Speed | None, speed))


def _leg(words: Words, legs: Legs) -> Legs:
    word = words.word("a course, such as f2 r f1")
    leg = _LEG.fullmatch(word)
    if leg is None:
        raise Malformed(
            f'"{word[:40]}" is not part of a course. Use f3 for 3 squares forward, and l, r or r2 for turns '
            "of 45 degrees. A speed comes first: fly attack f3 r f2."
        )
    apart = not leg[2] and words.at_number()
    count = words.integer("how many", 0, LONGEST_MOVE) if apart else int(leg[2] or 1)
    return joined(legs, word[0].lower(), count)


def _fire(state: Battle, words: Words) -> Fire:
    weapon = words.one_of([weapon.name for weapon in state.ship.sheet.weapons], "weapon")
    words.accept("at")
    return Fire(weapon, words.one_of(state.ships, "ship"))


def _release(state: Battle, words: Words) -> Release:
    beams = [weapon.name for weapon in state.ship.sheet.weapons if weapon.tractor]
    return Release(beams[0] if len(beams) == 1 and not words else words.one_of(beams, "tractor beam"))


def _improvise(state: Battle, words: Words) -> Improvise:
    cost = words.accept(("action", "move", "free")) or "action"
    if not words:
        raise Malformed("Say what is done: do action reroute power to the shields.")
    return Improvise(cost, words.rest())


_READERS: dict[str, Callable[[Battle, Words], Order]] = {
    "speed": _declare,
    "fly": _fly,
    "steer": _fly,
    "fire": _fire,
    "release": _release,
    "station": lambda state, words: Station(words.one_of(state.ship.stations(), "station")),
    "do": _improvise,
    "escape": lambda state, words: Escape(),
    "resist": lambda state, words: Escape(),
    "dodge": lambda state, words: Dodge(),
    "flee": lambda state, words: Flee(),
    "end": lambda state, words: End(),
}
