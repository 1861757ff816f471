"""A bounded choice of moves, worked out once for each facing and speed."""

import itertools
from functools import lru_cache
from random import Random
from typing import NamedTuple

from hardturn.core import grid
from hardturn.core.grid import Facing, Square
from hardturn.systems.starships.flight import course_of
from hardturn.systems.starships.orders import Fly, Legs, Order, joined
from hardturn.systems.starships.sheets import Speed
from hardturn.systems.starships.speed import open_speeds, span
from hardturn.systems.starships.state import Battle, Ship

MOST_TURNS = 4


class Course(NamedTuple):
    """A move, and where it ends from where it starts."""

    dx: int
    dy: int
    facing: Facing
    legs: Legs


def _spread(low: int, high: int, most: int) -> list[int]:
    """Every number in the range, or `most` of them at even intervals."""
    return sorted({low + round((high - low) * i / (most - 1)) for i in range(most)})


def _turn(legs: Legs, turns: int) -> Legs:
    return joined(legs, "r" if turns > 0 else "l", abs(turns))


@lru_cache(maxsize=512)
def courses(facing: Facing, fewest: int, most: int, turns: int) -> tuple[Course, ...]:
    """One move to each end that turning at the start, once on the way and at the finish can reach."""
    swings = range(-min(turns, MOST_TURNS), min(turns, MOST_TURNS) + 1)
    plans = [plan for plan in itertools.product(swings, repeat=3) if sum(map(abs, plan)) <= swings[-1]]
    found: dict[tuple[int, int, Facing], Course] = {}
    for first, middle, last in sorted(plans, key=lambda plan: sum(map(abs, plan))):
        out, back = grid.turned(facing, first), grid.turned(facing, first + middle)
        for squares in _spread(fewest, most, 4):
            for bend in _spread(0, squares, 5) if middle else (squares,):
                end = (
                    *grid.ahead(grid.ahead((0, 0), out, bend), back, squares - bend),
                    grid.turned(back, last),
                )
                if end not in found:
                    legs = _turn(joined(_turn((), first), "f", bend), middle)
                    found[end] = Course(*end, _turn(joined(legs, "f", squares - bend), last))
    return tuple(found.values())


@lru_cache(maxsize=8192)
def swept(facing: Facing, legs: Legs, outline: tuple[int, int]) -> tuple[Square, ...]:
    """Every new square that a hull passes over, from where it starts."""
    start = set(grid.hull((0, 0), facing, outline))
    hulls = (grid.hull(*place, outline) for place in course_of((0, 0), facing, legs))
    return tuple(dict.fromkeys(square for hull in hulls for square in hull if square not in start))


def limits(state: Battle, ship: Ship, speed: Speed) -> tuple[int, int, int]:
    """The fewest squares, most squares and most turns in a move."""
    return *span(state, ship, speed), state.rules.band(speed).turns


def flying(ship: Ship, speed: Speed, course: Course) -> Fly:
    return Fly(course.legs, None if speed == ship.speed else speed)


def wander(state: Battle, rng: Random) -> Order | None:
    if not state.turn.at_helm or state.turn.moved:
        return None
    ship, speed = state.ship, rng.choice(open_speeds(state))
    return flying(ship, speed, rng.choice(courses(ship.facing, *limits(state, ship, speed))))
