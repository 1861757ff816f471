"""The terrain, and how far a round body can go in a straight line before it runs into something."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec import Struct

from hardturn.core.geometry import Point
from hardturn.systems.flarefall.sheets import SOLID, Terrain

GRAZE_M = 0.01
"""A touch shallower than this is no contact, so that a body may stop against a wall or slide along it."""
FEW_SEGMENTS = 32
SMALLEST_CELL_M = 8
MOST_CELLS = 20_000
_PARALLEL = 1e-9


def to_circle(dx: float, dy: float, ux: float, uy: float, radius: float) -> float:
    """How far along the unit vector (ux, uy) a circle at (dx, dy) begins. Moving away never meets it."""
    ahead = dx * ux + dy * uy
    aside = dx * uy - dy * ux
    if ahead <= _PARALLEL or not -radius < aside < radius:
        return math.inf
    return max(0.0, ahead - math.sqrt(radius * radius - aside * aside))


class Segment(NamedTuple):
    """One straight piece of solid terrain, with round ends."""

    start: Point
    end: Point
    radius: float
    name: str

    def distance_along(self, origin: Point, ux: float, uy: float, margin: float) -> float:
        """How far from `origin` along the unit vector it begins, when grown by `margin`."""
        radius = self.radius + margin
        ax, ay = self.start[0] - origin[0], self.start[1] - origin[1]
        bx, by = self.end[0] - origin[0], self.end[1] - origin[1]
        a_aside, b_aside = ax * uy - ay * ux, bx * uy - by * ux
        if (a_aside >= radius and b_aside >= radius) or (a_aside <= -radius and b_aside <= -radius):
            return math.inf
        length = math.hypot(bx - ax, by - ay)
        if not length:
            return to_circle(ax, ay, ux, uy, radius)
        tx, ty = (bx - ax) / length, (by - ay) / length
        apart = ax * ty - ay * tx
        closing = (ux * ty - uy * tx) * (1 if apart > 0 else -1)
        if closing > _PARALLEL:
            distance = max(0.0, (abs(apart) - radius) / closing)
            if 0 <= (ux * distance - ax) * tx + (uy * distance - ay) * ty <= length:
                return distance
        return min(to_circle(ax, ay, ux, uy, radius), to_circle(bx, by, ux, uy, radius))


Box = tuple[float, float, float, float]
"""West, south, east and north."""
Boxed = tuple[float, float, float, float, Segment]


def _box(start: Point, end: Point, margin: float) -> Box:
    (ax, ay), (bx, by) = start, end
    west, east = (ax, bx) if ax < bx else (bx, ax)
    south, north = (ay, by) if ay < by else (by, ay)
    return west - margin, south - margin, east + margin, north + margin


class Walls:
    """Solid terrain, filed by cell so that a map with thousands of walls stays quick."""

    def __init__(self, terrain: Iterable[Terrain]) -> None:
        segments = [
            Segment(start, end, feature.width_m / 2, feature.title)
            for feature in terrain
            if feature.kind in SOLID
            for start, end in zip(feature.points, feature.points[1:] or feature.points, strict=False)
        ]
        self._all: list[Boxed] = [(*_box(s.start, s.end, s.radius), s) for s in segments]
        self._cells: defaultdict[tuple[int, int], list[Boxed]] = defaultdict(list)
        length_m = sum(math.dist(s.start, s.end) for s in segments)
        self._cell_m = max(SMALLEST_CELL_M, length_m / MOST_CELLS, *(s.radius for s in segments))
        if len(segments) > FEW_SEGMENTS:
            for boxed, segment in zip(self._all, segments, strict=True):
                boxes = self._stretches(segment.start, segment.end, segment.radius)
                for cell in dict.fromkeys(cell for _, box in boxes for cell in self._cells_under(box)):
                    self._cells[cell].append(boxed)

    def near(self, at: Point, margin: float) -> list[Segment]:
        """Every segment within `margin` of a place, and perhaps a few more."""
        return self._touching(_box(at, at, margin))

    def first(self, start: Point, end: Point, radius: float) -> tuple[float, str] | None:
        """How far a body gets before it runs into a wall, and which. None if its way is clear."""
        if not self._all:
            return None
        if not self._cells or math.dist(start, end) > len(self._all) * self._cell_m:
            segments = self._touching(_box(start, end, radius))
            return _first_of(segments, start, end, radius) if segments else None
        nearest = None
        for covered_m, box in self._stretches(start, end, radius):
            hit = _first_of(self._touching(box), start, end, radius)
            nearest = min(hit, nearest) if hit and nearest else hit or nearest
            if nearest and nearest[0] <= covered_m:
                break
        return nearest

    def _touching(self, box: Box) -> list[Segment]:
        west, south, east, north = box
        filed: Iterable[Boxed] = self._all
        if self._cells and (east - west) * (north - south) < len(self._all) * self._cell_m**2:
            filed = dict.fromkeys(b for cell in self._cells_under(box) for b in self._cells.get(cell, ()))
        return [wall for w, s, e, n, wall in filed if w < east and e > west and s < north and n > south]

    def _cells_under(self, box: Box) -> Iterator[tuple[int, int]]:
        west, south, east, north = (int(edge // self._cell_m) for edge in box)
        return itertools.product(range(west, east + 1), range(south, north + 1))

    def _stretches(self, start: Point, end: Point, margin: float) -> Iterator[tuple[float, Box]]:
        """A line in pieces: how much of it has been covered, and the box round the latest piece."""
        length_m = math.dist(start, end)
        pieces = int(length_m // max(2 * self._cell_m, margin)) + 1
        dx, dy = (end[0] - start[0]) / pieces, (end[1] - start[1]) / pieces
        for piece in range(pieces):
            x, y = start[0] + dx * piece, start[1] + dy * piece
            yield length_m * (piece + 1) / pieces, _box((x, y), (x + dx, y + dy), margin)


def _first_of(segments: list[Segment], start: Point, end: Point, radius: float) -> tuple[float, str] | None:
    length_m = math.dist(start, end)
    if not length_m:
        return None
    ux, uy = (end[0] - start[0]) / length_m, (end[1] - start[1]) / length_m
    nearest = None
    for segment in segments:
        if segment.distance_along(start, ux, uy, radius - GRAZE_M) < length_m:
            hit = segment.distance_along(start, ux, uy, radius), segment.name
            nearest = min(nearest or hit, hit)
    return nearest


_walls_of = lru_cache(maxsize=8)(Walls)


class Landscape(Struct, frozen=True, dict=True):
    terrain: tuple[Terrain, ...] = ()

    @cached_property
    def walls(self) -> Walls:
        return _walls_of(self.terrain)
