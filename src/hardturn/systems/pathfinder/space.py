"""Rectangles of squares, four facings, and how a vehicle's rectangle lies and pivots."""

from typing import Literal

from msgspec import Struct

from hardturn.core.grid import STEP, Arc, Diagonals, Square, distance
from hardturn.systems.pathfinder.tables import SQUARE_FT

Heading = Literal["N", "E", "S", "W"]
Box = tuple[int, int, int, int]
"""West, south, east and north, all inclusive."""

HEADINGS: tuple[Heading, ...] = ("N", "E", "S", "W")
LEFT, RIGHT = -1, 1
TURNED: dict[tuple[Heading, int], Heading] = {
    (facing, side): HEADINGS[(i + side) % 4] for i, facing in enumerate(HEADINGS) for side in (LEFT, RIGHT)
}
COMPASS = {
    "N": "north", "NE": "north-east", "E": "east", "SE": "south-east",
    "S": "south", "SW": "south-west", "W": "west", "NW": "north-west",
}  # fmt: skip


def offset(facing: Heading, forward: int, right: int) -> Square:
    dx, dy = STEP[facing]
    return dx * forward + dy * right, dy * forward - dx * right


def placed(box: Box, at: Square) -> Box:
    x, y = at
    return box[0] + x, box[1] + y, box[2] + x, box[3] + y


def overlap(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def squares_of(box: Box) -> tuple[Square, ...]:
    return tuple((x, y) for y in range(box[1], box[3] + 1) for x in range(box[0], box[2] + 1))


def gap_ft(a: Box, b: Box, diagonals: Diagonals, height_ft: int = 0) -> int:
    """Between the nearest squares: 5 ft for neighbours."""
    across = a[0] - b[2] if a[0] > b[2] else b[0] - a[2] if b[0] > a[2] else 0
    along = a[1] - b[3] if a[1] > b[3] else b[1] - a[3] if b[1] > a[3] else 0
    squares = distance((0, 0), (across, along), diagonals)
    if height_ft:
        squares = distance((0, 0), (squares, height_ft // SQUARE_FT), diagonals)
    return squares * SQUARE_FT


_OUTWARD: dict[Arc, int] = {"front": 0, "starboard": 1, "rear": 2, "port": 3}
SIDE: dict[tuple[Heading, Arc], int] = {
    (facing, arc): (i + turns) % 4 for i, facing in enumerate(HEADINGS) for arc, turns in _OUTWARD.items()
}
"""Which of north, east, south and west an arc looks to."""


def bearings(hull: Box, target: Box) -> tuple[bool, bool, bool, bool]:
    """Whether any of the target lies off each side of the hull, in a wedge that widens at 45 degrees."""
    (west, south, east, north), (left, bottom, right, top) = hull, target
    wide = west - right if west > right else left - east if left > east else 0
    clear = south - top if south > top else bottom - north if bottom > north else 0
    if not (wide or clear):
        return True, True, True, True
    return top - north >= wide, right - east >= clear, south - bottom >= wide, west - left >= clear


def bears(hull: Box, facing: Heading, arc: Arc, target: Box) -> bool:
    return bearings(hull, target)[SIDE[facing, arc]]


class Outline(Struct, frozen=True, gc=False):
    """How many squares a vehicle and its team reach on each side of the square that it is `at`."""

    front: int
    back: int
    left: int
    right: int

    @property
    def length(self) -> int:
        return self.front + self.back + 1

    @property
    def width(self) -> int:
        return self.left + self.right + 1

    def box(self, facing: Heading) -> Box:
        return _spanning(offset(facing, self.front, self.right), offset(facing, -self.back, -self.left))

    def pivot(self, facing: Heading, side: int, wide: bool) -> Square:
        """How far a turn moves it: the rear of its inner flank comes to lie along its old front."""
        inner, outer = (self.right, self.left) if side == RIGHT else (self.left, self.right)
        forward = self.front + 1 + inner + (max(self.length - self.width, 0) if wide else 0)
        return offset(facing, forward, side * (self.back - outer))

    def sweep(self, facing: Heading, side: int) -> Box:
        """The square that a wide turn crosses, measured from where the turn starts."""
        outer = self.left if side == RIGHT else self.right
        near = offset(facing, self.front + 1, -side * outer)
        far = offset(facing, self.front + max(self.length, self.width), side * (self.length - 1 - outer))
        return _spanning(near, far)


def _spanning(a: Square, b: Square) -> Box:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1])
