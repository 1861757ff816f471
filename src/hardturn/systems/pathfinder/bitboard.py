"""Sets of squares as the bits of one integer, so that a whole frontier takes a step at once."""

import re
from collections.abc import Iterable

from hardturn.core.grid import Square
from hardturn.systems.pathfinder.space import Box, overlap


class Board:
    """Shifts wrap round the edges, so leave a margin as wide as the longest shift."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self.width = box[2] - box[0] + 1

    def index(self, square: Square) -> int:
        return (square[1] - self.box[1]) * self.width + square[0] - self.box[0]

    def holds(self, bits: int, square: Square) -> bool:
        return overlap(self.box, square + square) and bool(bits >> self.index(square) & 1)

    def of(self, squares: Iterable[Square]) -> int:
        rows: dict[int, int] = {}
        for x, y in squares:
            rows[y] = rows.get(y, 0) | 1 << x - self.box[0]
        return sum(row << (y - self.box[1]) * self.width for y, row in rows.items())

    def filled(self, box: Box) -> int:
        if not overlap(self.box, box):
            return 0
        west, south = max(box[0], self.box[0]), max(box[1], self.box[1])
        east, north = min(box[2], self.box[2]), min(box[3], self.box[3])
        return self.touching(1 << self.index((east, north)), (0, 0, east - west, north - south))

    def shifted(self, bits: int, by: Square) -> int:
        places = by[1] * self.width + by[0]
        return bits << places if places >= 0 else bits >> -places

    def touching(self, bits: int, shape: Box) -> int:
        """Every square at which something of this shape would cover one of `bits`."""
        across = spread = 0
        for dx in range(shape[0], shape[2] + 1) if bits else ():
            across |= self.shifted(bits, (-dx, 0))
        for dy in range(shape[1], shape[3] + 1) if bits else ():
            spread |= self.shifted(across, (0, -dy))
        return spread

    def squares(self, bits: int) -> tuple[Square, ...]:
        places = (divmod(one.start(), self.width) for one in re.finditer("1", bin(bits)[:1:-1]))
        return tuple([(self.box[0] + x, self.box[1] + y) for y, x in places])
