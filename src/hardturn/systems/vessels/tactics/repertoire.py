"""The moves that a pilot considers, relative to the square that they start in.

`course.plot` says where each part of a move leads and what it asks of the turning limits.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from hardturn.core import grid
from hardturn.core.grid import Facing, Square
from hardturn.systems.vessels.course import Setting, feet_charged, plot, steps
from hardturn.systems.vessels.orders import Leg, Legs
from hardturn.systems.vessels.tables import SQUARE_FT
from hardturn.systems.vessels.tactics.rose import LONGEST_MOVE, Indices, Scores, drawn_in, rose_for

HARD_TURN_COST = 0.06
"""Against a score of 1 for a round of fire, for each step: it uses up the stunt, and may fail."""
SLOW_FT = 60
SHORT_MOVE_COST = 0.001
"""Only breaks ties, in favour of pressing on."""


class Agility(NamedTuple):
    max_turn: int
    total_turn: int
    sure_hard_turn: int
    """The most steps of Hard Turn that cannot fail. Only these are flown before the end of a move."""
    fair_hard_turn: int
    """The most that are worth a roll."""


class _Part(Struct, frozen=True, gc=False):
    """A move so far."""

    legs: Legs
    x: int
    y: int
    helm: Setting
    feet: int = 0
    turns: int = 0
    hard: int = 0

    def then(self, legs: Legs, hard: int = 0) -> "_Part":
        course = plot(self.helm, legs)
        end = course.end
        helm = (end.facing, end.odd_diagonal, end.bends, end.carried_ft, self.helm[4])
        x, y, feet = self.x + end.dx, self.y + end.dy, self.feet + end.feet
        return _Part(self.legs + legs, x, y, helm, feet, self.turns + course.turns, self.hard + hard)


@lru_cache(maxsize=1024)
def _swings(bends: int, max_turn: int, turns_left: int, hard_turn: int) -> list[tuple[Legs, int]]:
    """Ways to come round, each with its steps of Hard Turn: within the rating, or on the spot by a stunt."""
    swings: list[tuple[Legs, int]] = [((), 0)]
    at_once = max(min(max_turn - bends, turns_left), 0)
    for side in (1, -1):
        for size in range(1, 5):
            if size <= turns_left and max_turn:
                legs = [Leg("turn", min(size, at_once) * side)] * bool(at_once)
                for left in range(size - at_once, 0, -max_turn):
                    legs += [Leg("forward", 1), Leg("turn", min(left, max_turn) * side)]
                swings.append((tuple(legs), 0))
            if 0 < (hard := size - at_once) <= hard_turn:
                free = (Leg("turn", at_once * side),) * bool(at_once)
                swings.append(((*free, Leg("hard-turn", hard * side)), hard))
        if at_once:
            swings.append(((Leg("slide", side),), 0))
    return sorted(swings, key=lambda swing: (swing[1], len(swing[0])))


def _swung(part: _Part, agility: Agility, hard_turn: int) -> list[_Part]:
    swings = _swings(
        part.helm[2], agility.max_turn, agility.total_turn - part.turns, 0 if part.hard else hard_turn
    )
    return [part.then(legs, hard) for legs, hard in swings]


def _runs(part: _Part, left_ft: int, in_feet: bool) -> Iterator[_Part]:
    """Straight ahead by every short distance, and by a spread of longer ones."""
    most = (left_ft - part.feet) // SQUARE_FT
    for squares in sorted({*range(min(most, 3) + 1), *(most * sixth // 6 for sixth in range(1, 7))}):
        yield part.then((Leg("forward", squares),)) if squares else part
    if in_feet and left_ft > part.feet:
        yield part.then((Leg("feet", left_ft - part.feet),))


def _moves(helm: Setting, agility: Agility, left_ft: int, in_feet: bool) -> Iterator[_Part]:
    """Come round, fly straight, and come round again."""
    for opening in _swung(_Part((), 0, 0, helm), agility, agility.sure_hard_turn):
        for run in _runs(opening, left_ft, in_feet) if opening.feet <= left_ft else ():
            if run.feet <= left_ft:
                yield from _swung(run, agility, agility.fair_hard_turn)


@lru_cache(maxsize=512)
def _patterns(helm: Setting, agility: Agility, left_ft: int, owed_ft: int) -> tuple[list[Legs], Indices]:
    """The plainest way to each pose, and rows of their x, y, facing, Hard Turn and feet."""
    # Whole squares may not fit between Minimum Speed and Speed, and the slow cannot waste part of one.
    in_feet = left_ft - owed_ft < 2 * SQUARE_FT or left_ft <= SLOW_FT
    poses: dict[tuple[int, int, Facing], _Part] = {}
    for move in _moves(helm, agility, left_ft, in_feet):
        if owed_ft <= move.feet <= left_ft:
            known = poses.get(pose := (move.x, move.y, move.helm[0]))
            if known is None or (move.hard, -move.helm[3]) < (known.hard, -known.helm[3]):
                poses[pose] = move
    moves = list(poses.values()) or [_Part((), 0, 0, helm).then((Leg("feet", left_ft),))]
    rows = [(move.x, move.y, grid.INDEX[move.helm[0]], move.hard, move.feet) for move in moves]
    return [move.legs for move in moves], np.array(rows).T


class Repertoire:
    """Every move in one list, with arrays that look up all of their end poses on the rose at once."""

    def __init__(self, helm: Setting, agility: Agility, left_ft: int, owed_ft: int) -> None:
        quarters, diagonal = divmod(grid.INDEX[helm[0]], 2)
        self.legs, rows = _patterns((grid.FACINGS[diagonal], *helm[1:]), agility, left_ft, owed_ft)
        x, y, facing, hard, feet = rows
        for _ in range(quarters):
            x, y, facing = y, -x, (facing + 2) % 8
        self.x: Indices = x
        self.y: Indices = y
        self.facing: Indices = facing
        self.hard: Indices = hard
        self.cost: Scores = (HARD_TURN_COST * hard + SHORT_MOVE_COST * (1 - feet / max(left_ft, 1))).astype(
            np.float32
        )
        self.squares = int(max(abs(x).max(), abs(y).max()))

        reach = min(self.squares, LONGEST_MOVE)
        self.rose = rose = rose_for(reach, helm[4])
        self.horizon = rose.radius - reach
        x, y = x.clip(-reach, reach), y.clip(-reach, reach)
        self._outward: Indices = facing * rose.area + (reach - x) * rose.width + reach - y
        self._inward: Indices = (reach + x) * rose.width + reach + y

    def sightings(self, offset: Square) -> Indices:
        """The cell that a square lies in from the end of each move."""
        (x, y), rose = drawn_in(offset, self.horizon), self.rose
        return rose.cells[(self.horizon + x) * rose.width + self.horizon + y :][self._outward]

    def seen_from(self, offset: Square, facing: Facing) -> Indices:
        """The cell that each move ends in, to a vessel in that square."""
        (x, y), rose = drawn_in(offset, self.horizon), self.rose
        start = grid.INDEX[facing] * rose.area + (self.horizon - x) * rose.width + self.horizon - y
        return rose.cells[start:][self._inward]

    def sighting(self, index: int, offset: Square) -> int:
        """One of the `sightings`."""
        x, y = offset[0] - self.x.item(index), offset[1] - self.y.item(index)
        return self.rose.cell(grid.FACINGS[self.facing.item(index)], (x, y))

    def sightings_of_all(self, offsets: Indices) -> Indices:
        """A row of `sightings` for each of many squares within the horizon."""
        starts: Indices = (self.horizon + offsets) @ (self.rose.width, 1)
        return self.rose.cells[np.add.outer(starts, self._outward)]


repertoire = lru_cache(maxsize=1024)(Repertoire)


@lru_cache(maxsize=512)
def _openings(helm: Setting, agility: Agility, owed_ft: int) -> list[_Part]:
    """At once, or after flying on a little so as to double back."""
    start = _Part((), 0, 0, helm)
    onward = sorted({1, 2, max(owed_ft // (2 * SQUARE_FT), 1)})
    starts = [start, *(start.then((Leg("forward", squares),)) for squares in onward)]
    openings = [part for first in starts for part in _swung(first, agility, agility.sure_hard_turn)]
    return sorted(openings, key=lambda part: part.hard)


def _doglegs(part: _Part, agility: Agility, offset: Square) -> Iterator[Legs]:
    """On to a square by flying straight, with one turn or slide on the way if need be."""
    x, y = offset[0] - part.x, offset[1] - part.y
    ax, ay = grid.STEP[part.helm[0]]
    for side in (1, -1):
        bx, by = grid.STEP[grid.turned(part.helm[0], side)]
        before, after = (y * bx - x * by) * side, (x * ay - y * ax) * side
        if before >= 0 and after >= 0 and before + after:
            legs = part.legs + (Leg("forward", before),) * bool(before)
            if not after:
                yield legs
                return
            yield (*legs, Leg("turn", side), Leg("forward", after))
            if not part.hard and agility.sure_hard_turn:
                yield (*legs, Leg("hard-turn", side), Leg("forward", after))


@lru_cache(maxsize=16384)
def interception(helm: Setting, agility: Agility, left_ft: int, owed_ft: int, offset: Square) -> Legs | None:
    """A move that flies nose first into a square, and ends there."""
    for opening in _openings(helm, agility, owed_ft):
        for legs in _doglegs(opening, agility, offset) if opening.feet <= left_ft else ():
            course = plot(helm, legs)
            if 0 < (short_ft := owed_ft - course.end.feet) < SQUARE_FT:
                legs += (Leg("feet", short_ft),)
                course = plot(helm, legs)
            within = course.sharpest <= agility.max_turn and course.turns <= agility.total_turn
            arrives = (course.end.dx, course.end.dy) == offset
            if within and arrives and owed_ft <= feet_charged(course, left_ft) <= left_ft:
                return legs
    return None


class Wake(Struct, frozen=True, gc=False):
    entered: frozenset[Square]
    berth: tuple[Square, ...]
    """The squares under the hull at the end."""
    end: Square
    facing: Facing


@lru_cache(maxsize=4096)
def wake(helm: Setting, legs: Legs, footprint: tuple[int, int]) -> Wake:
    end, facing = (0, 0), helm[0]
    hull = grid.hull(end, facing, footprint)
    entered: set[Square] = set()
    for step in steps(helm, legs):
        end, facing = (step.dx, step.dy), step.facing
        before, hull = hull, grid.hull(end, facing, footprint)
        entered.update([square for square in hull if square not in before])
    return Wake(frozenset(entered), hull, end, facing)
