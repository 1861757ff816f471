"""Terrain as a scenario gives it, and as the rules look it up."""

import itertools
import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from hardturn.core.errors import Malformed
from hardturn.core.fields import Count, Feet, HitPoints, Name, OffGrid, OnGrid
from hardturn.core.geometry import Point
from hardturn.core.grid import Square
from hardturn.systems.pathfinder.space import Box, squares_of

MOST_SQUARES = 200_000
SOLIDS = ("wall", "rock", "building")


class Terrain(Struct, frozen=True, kw_only=True):
    name: Annotated[Name | None, Meta(description="What the log calls it.")] = None
    kind: Annotated[
        Literal["wall", "rock", "building", "incline", "rough", "forest", "road", "water"],
        Meta(
            description="Walls, rocks and buildings are solid. An incline costs double. The rest are scenery."
        ),
    ] = "wall"
    squares: Annotated[tuple[OnGrid, ...], Meta(description="Single squares.")] = ()
    line: Annotated[tuple[OffGrid, ...], Meta(description="Points joined by a line one square thick.")] = ()
    area: Annotated[tuple[OnGrid, OnGrid] | None, Meta(description="Opposite corners of a rectangle.")] = None
    height_ft: Annotated[Feet, Meta(description="Aircraft at this altitude pass over.")] = field(
        default=20, name="height"
    )
    hardness: Annotated[Count, Meta(description="Of a solid.")] = 8
    hp: Annotated[HitPoints, Meta(description="Of each square of a solid.")] = 90

    def __post_init__(self) -> None:
        if not (self.squares or self.line or self.area):
            raise Malformed('Terrain needs "squares", a "line" or an "area".')

    @property
    def title(self) -> str:
        return self.name or f"the {self.kind}"

    def extent(self) -> int:
        """At least as many squares as it covers, without listing them."""
        lines = sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) + 1 for a, b in itertools.pairwise(self.line))
        west, south, east, north = self._box() or (0, 0, 0, 0)
        return len(self.squares) + int(lines) + (east - west + 1) * (north - south + 1)

    def covered(self) -> Iterator[Square]:
        yield from self.squares
        for start, end in itertools.pairwise(self.line[:1] + self.line):
            yield from line_of_squares(start, end)
        if box := self._box():
            yield from squares_of(box)

    def _box(self) -> Box | None:
        if self.area is None:
            return None
        (ax, ay), (bx, by) = self.area
        return min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)


def line_of_squares(start: Point, end: Point) -> Iterator[Square]:
    """The squares from one point to another. Each shares a side with the last, so nothing slips between."""
    (x, y), (last_x, last_y) = ((math.floor(a + 0.5), math.floor(b + 0.5)) for a, b in (start, end))
    across, up = abs(last_x - x), abs(last_y - y)
    gone_across = gone_up = 0
    yield x, y
    while (x, y) != (last_x, last_y):
        if (2 * gone_across + 1) * up < (2 * gone_up + 1) * across:
            x, gone_across = x + (1 if last_x > x else -1), gone_across + 1
        else:
            y, gone_up = y + (1 if last_y > y else -1), gone_up + 1
        yield x, y


class Patch:
    """Squares sorted into rows and columns, so that a rectangle is searched along its shorter side."""

    def __init__(self, squares: Iterable[Square]) -> None:
        self.rows: dict[int, list[int]] = {}
        self.columns: dict[int, list[int]] = {}
        for x, y in sorted(squares):
            self.rows.setdefault(y, []).append(x)
            self.columns.setdefault(x, []).append(y)

    def touches(self, box: Box) -> bool:
        if not self.rows:
            return False
        west, south, east, north = box
        if east - west < north - south:
            lanes, first, last, low, high = self.columns, west, east, south, north
        else:
            lanes, first, last, low, high = self.rows, south, north, west, east
        for key in range(first, last + 1):
            lane = lanes.get(key)
            if lane and lane[-1] >= low and lane[bisect_left(lane, low)] <= high:
                return True
        return False

    def within(self, box: Box) -> Iterator[Square]:
        for y in range(box[1], box[3] + 1):
            row = self.rows.get(y, [])
            for x in row[bisect_left(row, box[0]) : bisect_left(row, box[2] + 1)]:
                yield x, y


_NOWHERE = Patch(())


class Ground(Struct, frozen=True, dict=True, cache_hash=True):
    terrain: tuple[Terrain, ...] = ()
    breached: tuple[Square, ...] = ()

    @cached_property
    def solids(self) -> dict[Square, Terrain]:
        by_height = sorted((t for t in self.terrain if t.kind in SOLIDS), key=lambda t: t.height_ft)
        solids = {square: terrain for terrain in by_height for square in terrain.covered()}
        for square in self.breached:
            solids.pop(square, None)
        return solids

    def walls(self, altitude_ft: int) -> Patch:
        """The solid squares that stand in the way at an altitude."""
        for height_ft, patch in self._by_height:
            if altitude_ft < height_ft:
                return patch
        return _NOWHERE

    def inclines(self, altitude_ft: int) -> Patch:
        return _NOWHERE if altitude_ft else self._inclines

    @cached_property
    def _by_height(self) -> list[tuple[int, Patch]]:
        heights = sorted({terrain.height_ft for terrain in self.terrain if terrain.kind in SOLIDS})
        return [(h, Patch(s for s, t in self.solids.items() if t.height_ft >= h)) for h in heights]

    @cached_property
    def _inclines(self) -> Patch:
        return Patch({square for t in self.terrain if t.kind == "incline" for square in t.covered()})
