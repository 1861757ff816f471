"""How far a vehicle still has to go round a walled course, from any square and facing."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from hardturn.core.geometry import Point
from hardturn.core.grid import Square
from hardturn.systems.pathfinder.bitboard import Board
from hardturn.systems.pathfinder.ground import Ground
from hardturn.systems.pathfinder.paths import STEPS
from hardturn.systems.pathfinder.space import (
    HEADINGS,
    LEFT,
    RIGHT,
    TURNED,
    Box,
    Heading,
    Outline,
    overlap,
    squares_of,
)

TURN_COST = 10
"""In squares: a turn takes no movement, but it takes the round's one action."""
REVERSE_COST = 7
MOST_SQUARES = 60_000
MARGIN = 8


class Track:
    """The squares at which one shape of vehicle fits."""

    def __init__(self, ground: Ground, outline: Outline, wide: bool, altitude_ft: int, region: Box) -> None:
        edge = 3 * max(outline.length, outline.width)
        self.region = region
        self.board = board = Board((region[0] - edge, region[1] - edge, region[2] + edge, region[3] + edge))
        walls = board.of(ground.walls(altitude_ft).within(board.box))
        self.moves: dict[Heading, list[tuple[int, Heading, Square, int]]] = {}
        """From each facing: the cost, the facing after, the step, and where it may be taken."""
        self.clear = {f: board.filled(region) & ~board.touching(walls, outline.box(f)) for f in HEADINGS}
        for facing in HEADINGS:
            self.moves[facing] = [
                (1 + (way != "f"), facing, STEPS[facing, way, False], -1) for way in ("f", "fl", "fr")
            ]
            self.moves[facing].append((REVERSE_COST, facing, STEPS[facing, "f", True], -1))
            for side in (LEFT, RIGHT):
                unswept = ~board.touching(walls, outline.sweep(facing, side)) if wide else -1
                self.moves[facing].append(
                    (TURN_COST, TURNED[facing, side], outline.pivot(facing, side, wide), unswept)
                )


@lru_cache(maxsize=32)
def track_for(
    ground: Ground, outline: Outline, wide: bool, altitude_ft: int, marks: tuple[Point, ...]
) -> Track | None:
    """None for a course with no walls, or too big to chart."""
    walls = ground.walls(altitude_ft)
    if not walls.rows:
        return None
    xs, ys = [*walls.columns, *(round(x) for x, _ in marks)], [*walls.rows, *(round(y) for _, y in marks)]
    margin = MARGIN + 2 * outline.length
    region = min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin
    if (region[2] - region[0]) * (region[3] - region[1]) > MOST_SQUARES:
        return None
    return Track(ground, outline, wide, altitude_ft, region)


class Chart:
    """`within[facing][n]` holds the squares from which the marks can be passed at a cost of n or less."""

    def __init__(self, track: Track, within: dict[Heading, list[int]]) -> None:
        self.track, self.within = track, within
        self.to_go = lru_cache(maxsize=8192)(self._to_go)

    def _to_go(self, at: Square, facing: Heading) -> float:
        levels = self.within[facing]
        if not overlap(self.track.region, at + at):
            return math.inf
        bit = 1 << self.track.board.index(at)
        cost = bisect_left(levels, 1, key=bit.__and__)
        return cost if cost < len(levels) else math.inf


@lru_cache(maxsize=48)
def chart_for(track: Track, marks: tuple[Point, ...], radius: float) -> Chart:
    """A flood backwards from the first mark, which starts where the chart of the later ones reaches it."""
    board, (x, y), span = track.board, marks[0], min(math.ceil(radius), 300) + 1
    near = squares_of((round(x) - span, round(y) - span, round(x) + span, round(y) + span))
    disc = board.of(
        s for s in near if math.dist(s, marks[0]) <= max(radius, 0.5) and overlap(track.region, s + s)
    )
    onward = (
        chart_for(track, marks[1:], radius).within if marks[1:] else {facing: [-1] for facing in HEADINGS}
    )
    within: dict[Heading, list[int]] = {facing: [] for facing in HEADINGS}
    cost = quiet = 0
    while quiet <= TURN_COST or cost < len(onward["N"]):
        quiet += 1
        for facing in HEADINGS:
            before = _level(within[facing], cost - 1)
            reached = before | disc & _level(onward[facing], cost)
            for price, after, (dx, dy), allowed in track.moves[facing]:
                reached |= board.shifted(_level(within[after], cost - price), (-dx, -dy)) & allowed
            within[facing].append(reached & track.clear[facing])
            quiet *= within[facing][-1] == before
        cost += 1
    return Chart(track, within)


def _level(levels: Sequence[int], cost: int) -> int:
    return levels[min(cost, len(levels) - 1)] if cost >= 0 else 0
