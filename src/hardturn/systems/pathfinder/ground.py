"""Terrain as a scenario gives it, and as the rules look it up."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from hardturn.core.fields import Count, Feet, HitPoints
from hardturn.core.grid import Square
from hardturn.core.terrain import Tract
from hardturn.systems.pathfinder.space import Box

SOLIDS = ("wall", "rock", "building")


class Terrain(Tract, frozen=True, kw_only=True):
    kind: Annotated[
        Literal["wall", "rock", "building", "incline", "rough", "forest", "road", "water"],
        Meta(
            description="Walls, rocks and buildings are solid. An incline costs double. The rest are scenery."
        ),
    ] = "wall"
    height_ft: Annotated[Feet, Meta(description="Aircraft at this altitude pass over.")] = field(
        default=20, name="height"
    )
    hardness: Annotated[Count, Meta(description="Of a solid.")] = 8
    hp: Annotated[HitPoints, Meta(description="Of each square of a solid.")] = 90

    @property
    def title(self) -> str:
        return self.name or f"the {self.kind}"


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
        solids = {square: terrain for terrain in by_height for square in terrain.filled()}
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
        return Patch({square for t in self.terrain if t.kind == "incline" for square in t.filled()})
