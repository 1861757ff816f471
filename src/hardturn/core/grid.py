"""Squares, eight facings and long hulls. x grows to the east and y to the north, without end."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Literal

Square = tuple[int, int]
Facing = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
Arc = Literal["front", "starboard", "rear", "port"]
Diagonals = Literal["alternating", "flat"]

FACINGS: tuple[Facing, ...] = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
INDEX: dict[Facing, int] = {facing: index for index, facing in enumerate(FACINGS)}
STEP: dict[Facing, Square] = dict(
    zip(FACINGS, ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)), strict=True)
)
ARC_TURNS: dict[Arc, int] = {"front": 0, "starboard": 2, "rear": 4, "port": 6}


def turned(facing: Facing, turns: int) -> Facing:
    """After so many 45-degree turns to the right."""
    return FACINGS[(INDEX[facing] + turns) % 8]


def turns_between(facing: Facing, other: Facing) -> int:
    """The shorter way round, from -3 (left) to 4 (right)."""
    return (INDEX[other] - INDEX[facing] + 3) % 8 - 3


def degrees(facing: Facing) -> int:
    return INDEX[facing] * 45


def facing_of(heading: float) -> Facing:
    return FACINGS[round(heading / 45) % 8]


def ahead(square: Square, facing: Facing, squares: int = 1) -> Square:
    dx, dy = STEP[facing]
    return square[0] + dx * squares, square[1] + dy * squares


def distance(a: Square, b: Square, diagonals: Diagonals = "flat") -> int:
    """In squares. Alternating diagonals count 1, 2, 1, 2."""
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    longer, shorter = (dx, dy) if dx > dy else (dy, dx)
    return longer if diagonals == "flat" else longer + shorter // 2


def gap(hull: Iterable[Square], other: Collection[Square], diagonals: Diagonals = "flat") -> int:
    """The distance between the nearest squares of two hulls."""
    return min(distance(a, b, diagonals) for a in hull for b in other)


def in_arc(at: Square, facing: Facing, arc: Arc, target: Square) -> bool:
    """Arcs are 90 degrees wide. A square on the line between two is in both, and `at` itself is in all."""
    ax, ay = STEP[turned(facing, ARC_TURNS[arc])]
    dx, dy = target[0] - at[0], target[1] - at[1]
    return dx * ax + dy * ay >= abs(dx * ay - dy * ax)


def hull(at: Square, facing: Facing, footprint: tuple[int, int]) -> tuple[Square, ...]:
    """The squares under a hull of (length, width) that is anchored on its middle."""
    if footprint == (1, 1):
        return (at,)
    x, y = at
    return tuple([(x + dx, y + dy) for dx, dy in _offsets(facing, footprint)])


@lru_cache(maxsize=1024)
def _offsets(facing: Facing, footprint: tuple[int, int]) -> tuple[Square, ...]:
    length, width = footprint
    squares = [(x - (width - 1) // 2, y - (length - 1) // 2) for y in range(length) for x in range(width)]
    for _ in range(INDEX[facing]):
        squares = [_swung(square) for square in squares]
    return tuple(squares)


def _swung(square: Square) -> Square:
    """45 degrees clockwise along its ring around the origin, so that a hull keeps its number of squares."""
    x, y = square
    ring = max(abs(x), abs(y))
    for _ in range(ring):
        if y == ring and x < ring:
            x += 1
        elif x == ring and y > -ring:
            y -= 1
        elif y == -ring and x > -ring:
            x -= 1
        else:
            y += 1
    return x, y
