"""The squares that a piece of terrain fills. What it does there is each game's own rule."""

import itertools
import math
from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta, Struct

from hardturn.core.errors import Malformed
from hardturn.core.fields import Name, OffGrid, OnGrid
from hardturn.core.geometry import Point
from hardturn.core.grid import Square
from hardturn.core.schema import Mistake

MOST_SQUARES = 200_000


class Tract(Struct, frozen=True, kw_only=True):
    """A `[[terrain]]` block on a grid, which a system extends. It fills all the places that it is given."""

    name: Annotated[Name | None, Meta(description="What the log and the map call it.")] = None
    squares: Annotated[tuple[OnGrid, ...], Meta(description="Single squares.")] = ()
    corners: Annotated[tuple[OnGrid, OnGrid] | None, Meta(description="Opposite corners of a rectangle.")] = (
        None
    )
    line: Annotated[tuple[OffGrid, ...], Meta(description="Points joined by a line one square thick.")] = ()
    at: Annotated[OnGrid | None, Meta(description="The middle of a round patch.")] = None
    radius: Annotated[int, Meta(ge=0, le=200, description="Squares that it spreads around `at`.")] = 0

    def __post_init__(self) -> None:
        if not (self.squares or self.corners or self.line or self.at):
            raise Malformed('Terrain needs a place: give "squares", "corners", "line" or "at".')

    def filled(self) -> Iterator[Square]:
        """Its squares, one at a time and perhaps with repeats."""
        if self.at:
            across = range(-self.radius, self.radius + 1)
            for dx, dy in itertools.product(across, across):
                if dx * dx + dy * dy <= self.radius * (self.radius + 1):
                    yield self.at[0] + dx, self.at[1] + dy
        yield from self.squares
        if self.corners:
            (west, east), (south, north) = map(sorted, zip(*self.corners, strict=True))
            yield from ((x, y) for x in range(west, east + 1) for y in range(south, north + 1))
        for start, end in itertools.pairwise(self.line[:1] + self.line):
            yield from squares_along(start, end)


def check_extent(terrain: Iterable[Tract]) -> None:
    """Refuse more terrain than the limit, without counting far past it."""
    room = MOST_SQUARES
    for index, tract in enumerate(terrain):
        room -= sum(1 for _ in itertools.islice(tract.filled(), room + 1))
        if room < 0:
            raise Mistake(
                ("terrain", index), f"The terrain may fill at most {MOST_SQUARES:,} squares in all."
            )


def squares_along(start: Point, end: Point) -> Iterator[Square]:
    """Joined edge to edge, so that nothing slips diagonally through a wall."""
    (x, y), (last_x, last_y) = ((math.floor(a + 0.5), math.floor(b + 0.5)) for a, b in (start, end))
    dx, dy = last_x - x, last_y - y
    across = along = 0
    yield x, y
    while across < abs(dx) or along < abs(dy):
        if (2 * across + 1) * abs(dy) < (2 * along + 1) * abs(dx):
            across += 1
        else:
            along += 1
        yield x + (across if dx > 0 else -across), y + (along if dy > 0 else -along)
