"""Every place that one steer action can end, found for all squares at once.

A set of squares is one big integer with a bit for each, so flying a whole frontier forward is one shift.
The ways that a helm can stand, and the legs between them, come from `course.plot`, as in real play.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from hardturn.core.grid import Diagonals, Facing, Square
from hardturn.systems.vessels.course import plot
from hardturn.systems.vessels.orders import Leg
from hardturn.systems.vessels.tables import SQUARE_FT

_NORMAL = (Leg("forward", 1), Leg("turn", 1), Leg("turn", -1), Leg("slide", 1), Leg("slide", -1))
_HARD_TURNS = tuple(Leg("hard-turn", turns) for turns in (1, -1, 2, -2, 3, -3, 4))


class Limits(NamedTuple):
    max_turn: int
    total_turn: int
    diagonals: Diagonals
    hard_slide: int | None
    """The longest to consider, or None for no Hard Turn at all."""


class Stance(NamedTuple):
    """How the helm stands during an action. A leg that costs no distance leads to one that sorts later."""

    hard: int
    """The size of the Hard Turn made so far."""
    turns: int
    facing: Facing
    odd_diagonal: bool
    bends: int


class Edge(NamedTuple):
    before: int
    after: int
    leg: Leg
    offset: Square
    squares: int


@lru_cache(maxsize=64)
def _chart(start: Stance, limits: Limits) -> tuple[list[Stance], list[Edge]]:
    """Every stance within the limits, in order, and the legs between them."""
    found, links = {start}, []
    waiting = [start]
    while waiting:
        stance = waiting.pop()
        for leg, after, offset, squares in _legs_from(stance, limits):
            links.append((stance, after, leg, offset, squares))
            if after not in found:
                found.add(after)
                waiting.append(after)
    stances = sorted(found)
    number = {stance: index for index, stance in enumerate(stances)}
    return stances, [Edge(number[before], number[after], *rest) for before, after, *rest in links]  # type: ignore[arg-type]


def _legs_from(stance: Stance, limits: Limits) -> Iterator[tuple[Leg, Stance, Square, int]]:
    legs = _NORMAL
    if limits.hard_slide is not None and not stance.hard:
        slides = (Leg("hard-slide", n * side) for n in range(1, limits.hard_slide + 1) for side in (1, -1))
        legs = (*_NORMAL, *_HARD_TURNS, *slides)  # type: ignore[assignment]
    for leg in legs:
        course = plot((stance.facing, stance.odd_diagonal, stance.bends, 0, limits.diagonals), (leg,))
        end, turns = course.end, stance.turns + course.turns
        if course.sharpest <= limits.max_turn and turns <= limits.total_turn:
            hard = min(abs(leg.amount), 5) if leg.kind.startswith("hard") else stance.hard
            bends = end.bends if turns < limits.total_turn else 0
            after = Stance(hard, turns, end.facing, end.odd_diagonal, bends)
            yield leg, after, (end.dx, end.dy), end.feet // SQUARE_FT


class Flood:
    """For each distance in squares and each stance, the squares reached, relative to the start."""

    def __init__(
        self, start: Stance, limits: Limits, budget: int, shut: Mapping[Facing, Iterable[Square]]
    ) -> None:
        self.budget = budget
        self.stances, self._edges = _chart(start, limits)
        self._width = 2 * budget + 1
        closed = {facing: self.bits(squares) for facing, squares in shut.items()}
        onward: list[list[tuple[int, int, int, int]]] = [[] for _ in self.stances]
        for before, after, _, (dx, dy), squares in self._edges:
            mask = closed.get(self.stances[after].facing, 0)
            onward[before].append((after, dy * self._width + dx, squares, ~mask if mask else 0))
        self.layers = [[0] * len(self.stances) for _ in range(budget + 1)]
        self.layers[0][self.stances.index(start)] = self.bits([(0, 0)])
        for cost, layer in enumerate(self.layers):
            ahead, left = self.layers[cost:], budget - cost
            for index, bits in enumerate(layer):
                for after, shift, squares, allowed in onward[index] if bits else ():
                    if squares <= left:
                        moved = bits << shift if shift > 0 else bits >> -shift if shift else bits
                        ahead[squares][after] |= moved & allowed if allowed else moved

    def _bit(self, square: Square) -> int | None:
        x, y = square[0] + self.budget, square[1] + self.budget
        return y * self._width + x if 0 <= x < self._width and 0 <= y < self._width else None

    def bits(self, squares: Iterable[Square]) -> int:
        bits = 0
        for bit in map(self._bit, squares):
            if bit is not None:
                bits |= 1 << bit
        return bits

    def reached(self, least: int = 0) -> set[Square]:
        """By a move of at least so many squares."""
        everywhere = 0
        for layer in self.layers[least:]:
            for bits in filter(None, layer):
                everywhere |= bits
        width, middle = self._width, self.budget
        digits = enumerate(reversed(f"{everywhere:b}"))
        return {(bit % width - middle, bit // width - middle) for bit, digit in digits if digit == "1"}

    def arrivals(self, square: Square) -> Iterator[tuple[int, int]]:
        """Each stance, by number, in which a move can end in a square, and the distance that it takes."""
        if (bit := self._bit(square)) is not None:
            mask = 1 << bit
            for cost in range(max(map(abs, square)), self.budget + 1):
                yield from ((index, cost) for index, bits in enumerate(self.layers[cost]) if bits & mask)

    def legs_to(self, square: Square, stance: int, cost: int) -> list[Leg]:
        """Work back from an arrival, going straight wherever that will do."""
        inward = defaultdict(list)
        for edge in sorted(
            self._edges, key=lambda edge: (edge.leg.kind != "forward", edge.leg.kind != "turn")
        ):
            inward[edge.after].append(edge)
        legs = []
        while cost or self.stances[stance][:2] != (0, 0):
            for edge in inward[stance]:
                before = (square[0] - edge.offset[0], square[1] - edge.offset[1])
                if edge.squares <= cost and self.layers[cost - edge.squares][edge.before] & self.bits(
                    [before]
                ):
                    legs.append(edge.leg)
                    square, stance, cost = before, edge.before, cost - edge.squares
                    break
        return legs[::-1]
