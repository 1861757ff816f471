"""The geometry of a move: what each leg costs and where it leads, relative to the square it starts in."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from hardturn.core.grid import STEP, Diagonals, Facing, Square, hull, turned
from hardturn.systems.vessels.orders import Legs
from hardturn.systems.vessels.state import Sky, Vessel
from hardturn.systems.vessels.tables import SQUARE_FT


class Helm(NamedTuple):
    """All that a move's shape depends on besides its legs."""

    facing: Facing
    odd_diagonal: bool = False
    bends: int = 0
    carried_ft: int = 0
    diagonals: Diagonals = "alternating"


class Step(Struct, frozen=True, gc=False):
    """Where a move stands after one square or one 45-degree turn."""

    dx: int
    dy: int
    facing: Facing
    travel: Facing
    """The way it last went, which a slide makes different from its facing."""
    feet: int
    odd_diagonal: bool
    bends: int
    carried_ft: int


class Course(Struct, frozen=True, gc=False):
    end: Step
    corners: tuple[Step, ...]
    """Its start, each change of direction, and its end."""
    sharpest: int
    """The most that it asks of Max Turn."""
    turns: int
    """What it asks of Total Turn."""
    straight: bool
    whole_squares: bool
    """Whether it has no leg in feet, and so may be paid for partly with feet carried from before."""
    box: tuple[int, int, int, int]
    """West, south, east and north."""


Setting = tuple[Facing, bool, int, int, Diagonals]
"""A `Helm`, or a plain tuple that equals one and is much quicker to make."""


def setting_of(state: Sky, vessel: Vessel) -> Setting:
    return vessel.facing, vessel.odd_diagonal, vessel.bends, vessel.carried_ft, state.rules.diagonals


def helm_of(state: Sky, vessel: Vessel) -> Helm:
    return Helm(*setting_of(state, vessel))


def course_of(state: Sky, vessel: Vessel, legs: Legs) -> Course:
    return plot(setting_of(state, vessel), legs)


def steps(helm: Setting, legs: Legs) -> Iterator[Step]:
    facing, odd, bends, carried, diagonals = helm
    x = y = feet = 0
    for kind, amount in legs:
        side = 1 if amount > 0 else -1
        if kind in ("turn", "hard-turn"):
            for _ in range(abs(amount)):
                facing = turned(facing, side)
                bends += kind == "turn"
                yield Step(x, y, facing, facing, feet, odd, bends, carried)
        elif kind not in ("complex", "shake-loose"):
            ahead = kind in ("forward", "feet")
            travel = facing if ahead else turned(facing, side)
            dx, dy = STEP[travel]
            alternates = bool(dx and dy) and diagonals == "alternating"
            left = abs(amount)
            while left:
                price = 2 * SQUARE_FT if alternates and odd else SQUARE_FT
                if kind != "feet":
                    feet, left = feet + price, left - 1
                elif carried + left >= price:
                    paid = max(price - carried, 0)
                    feet, left, carried = feet + paid, left - paid, carried + paid - price
                else:
                    yield Step(
                        x, y, facing, travel, feet := feet + left, odd, bends, carried := carried + left
                    )
                    break
                x, y, odd = x + dx, y + dy, odd ^ alternates
                bends = 0 if ahead else bends + (kind == "slide")
                yield Step(x, y, facing, travel, feet, odd, bends, carried)


@lru_cache(maxsize=16384)
def plot(helm: Setting, legs: Legs) -> Course:
    facing, odd, bends, carried, _ = helm
    last = Step(0, 0, facing, facing, 0, odd, bends, carried)
    corners = [last]
    sharpest = 0
    for step in steps(helm, legs):
        if (step.facing, step.travel) != (last.facing, last.travel) and last is not corners[-1]:
            corners.append(last)
        if step.bends > last.bends:
            sharpest = max(sharpest, step.bends)
        last = step
    corners.append(last)
    xs, ys = [corner.dx for corner in corners], [corner.dy for corner in corners]
    return Course(
        end=last,
        corners=tuple(corners),
        sharpest=sharpest,
        turns=sum(abs(amount) for kind, amount in legs if kind in ("turn", "slide")),
        straight=not any(kind in ("turn", "slide", "hard-turn", "hard-slide") for kind, _ in legs),
        whole_squares=all(kind != "feet" for kind, _ in legs),
        box=(min(xs), min(ys), max(xs), max(ys)),
    )


@lru_cache(maxsize=4096)
def swept(helm: Setting, legs: Legs, footprint: tuple[int, int]) -> frozenset[Square]:
    """Every square that a hull lies on after any step."""
    return frozenset(
        square for step in steps(helm, legs) for square in hull((step.dx, step.dy), step.facing, footprint)
    )


def feet_charged(course: Course, left_ft: int) -> int:
    """What a course takes from Speed. Feet carried from earlier moves can make up what is lacking."""
    feet = course.end.feet
    return left_ft if course.whole_squares and left_ft < feet <= left_ft + course.end.carried_ft else feet
