"""A compass rose that sorts the squares around a vessel into cells, by bearing and range.

Arcs and ranges look the same from every pose, so one small table of cells scores them all.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hardturn.core import grid
from hardturn.core.grid import Arc, Diagonals, Facing, Square

Scores = NDArray[np.floating[Any]]
Indices = NDArray[np.signedinteger[Any]]

RINGS = (*range(33), *(round(32 * 1.09**n) for n in range(1, 32)))
"""Ranges in squares: exact where fights happen, and coarser far away."""
FARTHEST = RINGS[-1]
RING_AT: tuple[int, ...] = tuple(np.searchsorted(RINGS, np.arange(FARTHEST + 1)).tolist())
LONGEST_MOVE = 160
"""In squares. A longer move is scored as if it ended here, which bounds the rose."""

_QUARTER = ((0, 1), (1, 2), (1, 1), (2, 1))
_HALF = (*_QUARTER, *((y, -x) for x, y in _QUARTER))
BEARINGS = (*_HALF, *((-x, -y) for x, y in _HALF))
"""Clockwise from the bow: the eight lines on which arcs meet, and a square in each wedge between them."""

CELL_RING = np.tile(np.arange(len(RINGS)), len(BEARINGS))
CELL_RANGE = np.array(RINGS)[CELL_RING]
CELL_BEARING = np.repeat(np.arange(len(BEARINGS)), len(RINGS))


@lru_cache(maxsize=8)
def covered(arc: Arc | None) -> NDArray[np.bool_]:
    """The cells that an arc bears on. A hand weapon or a spell has none, and covers them all."""
    bears = np.array([arc is None or grid.in_arc((0, 0), "N", arc, square) for square in BEARINGS])
    cells: NDArray[np.bool_] = bears[CELL_BEARING] | (CELL_RING == 0)
    return cells


@lru_cache(maxsize=2)
def landmarks(diagonals: Diagonals) -> Scores:
    """A typical place in each cell, as x and y from a vessel that faces north."""
    units = [np.array((x, y)) * 2 / grid.distance((0, 0), (2 * x, 2 * y), diagonals) for x, y in BEARINGS]
    places: Scores = np.array(units)[CELL_BEARING] * CELL_RANGE[:, None]
    return places


class Rose:
    """The cell of every square within a radius, for each facing, as one flat array."""

    def __init__(self, radius: int, diagonals: Diagonals) -> None:
        self.radius, self.width = radius, 2 * radius + 1
        self.area = self.width**2
        side = range(radius + 1)
        quarter = np.array([[grid.distance((0, 0), (x, y), diagonals) for y in side] for x in side])
        x, y = np.ogrid[-radius : radius + 1, -radius : radius + 1]
        ring = np.array(RING_AT, np.int16)[np.minimum(quarter, FARTHEST)][abs(x), abs(y)]
        eighths = np.round(np.arctan2(x, y) / (np.pi / 4), 9)
        bearing = (np.floor(eighths) + np.ceil(eighths)).astype(np.int16)
        cells = np.ravel([(bearing - 2 * turns) % len(BEARINGS) * len(RINGS) + ring for turns in range(8)])
        # Native integers index fastest, but would make the roses for very fast vessels large.
        self.cells: Indices = cells.astype(np.intp) if radius <= 128 else cells

    def cell(self, facing: Facing, offset: Square) -> int:
        x, y = drawn_in(offset, self.radius)
        return self.cells.item(
            grid.INDEX[facing] * self.area + (x + self.radius) * self.width + y + self.radius
        )


def drawn_in(offset: Square, limit: int) -> Square:
    """An offset brought within a limit, on the same bearing."""
    x, y = offset
    if -limit <= x <= limit and -limit <= y <= limit:
        return offset
    scale = limit / max(abs(x), abs(y))
    return round(x * scale), round(y * scale)


def rose_for(move_squares: int, diagonals: Diagonals) -> Rose:
    """One wide enough to see well beyond a move of this length."""
    return _rose(max(64, 1 << (3 * move_squares).bit_length()), diagonals)


_rose = lru_cache(maxsize=8)(Rose)
