"""Every place that one steer action can end, found for all squares at once.

A set of squares is one big integer with a bit for each, so flying a whole frontier forward is one shift.
The ways that a helm can stand, and the legs between them, come from `course.plot`, as in real play.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache, reduce
from math import inf
from operator import or_
from typing import NamedTuple

from hardturn.core.grid import Diagonals, Facing, Square
from hardturn.systems.vessels.course import plot
from hardturn.systems.vessels.orders import Leg
from hardturn.systems.vessels.tables import SQUARE_FT

_NORMAL = (Leg("forward", 1), Leg("turn", 1), Leg("turn", -1), Leg("slide", 1), Leg("slide", -1))
_HARD_TURNS = tuple(Leg("hard-turn", turns) for turns in (1, -1, 2, -2, 3, -3, 4))


class Limits(NamedTuple):
    max_turn: int
    total_turn: int | None
    """None for no limit. A stance then counts only the turns since its last square forward."""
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
    return stances, [Edge(number[a], number[b], leg, offset, squares) for a, b, leg, offset, squares in links]


def _legs_from(stance: Stance, limits: Limits) -> Iterator[tuple[Leg, Stance, Square, int]]:
    legs = list(_NORMAL)
    if limits.hard_slide is not None and not stance.hard:
        legs += _HARD_TURNS
        legs += [Leg("hard-slide", n * side) for n in range(1, limits.hard_slide + 1) for side in (1, -1)]
    for leg in legs:
        course = plot((stance.facing, stance.odd_diagonal, stance.bends, 0, limits.diagonals), (leg,))
        end, turns = course.end, stance.turns + course.turns
        spare = inf if limits.total_turn is None else limits.total_turn - turns
        if course.sharpest <= limits.max_turn and spare >= 0:
            hard = min(abs(leg.amount), 5) if leg.kind.startswith("hard") else stance.hard
            # Max Turn can be forgotten once Total Turn would run out first.
            bends = end.bends if spare > max(limits.max_turn - end.bends, 0) else 0
            after = Stance(hard, bends if spare == inf else turns, end.facing, end.odd_diagonal, bends)
            yield leg, after, (end.dx, end.dy), end.feet // SQUARE_FT


class Flood:
    """For each distance in squares and each stance, the squares reached, relative to the start.

    Each layer counts its bits from the south-west corner of what that distance could reach, so the near
    layers are small numbers and every leg is a shift to the left.
    """

    def __init__(
        self, start: Stance, limits: Limits, budget: int, shut: Mapping[Facing, Iterable[Square]]
    ) -> None:
        self._budget, self._width = budget, 2 * budget + 1
        self.stances, self._edges = _chart(start, limits)
        closed = {facing: self._bits(squares, budget) for facing, squares in shut.items()}
        onward: list[list[tuple[int, int, int]]] = [[] for _ in self.stances]
        for before, after, _, (dx, dy), squares in self._edges:
            onward[before].append((after, (dy + squares) * self._width + dx + squares, squares))
        self._layers = [[0] * len(self.stances) for _ in range(budget + 1)]
        self._layers[0][self.stances.index(start)] = 1
        for cost, layer in enumerate(self._layers):
            ahead, left = self._layers[cost:], budget - cost
            clear = {facing: ~(bits >> left * (self._width + 1)) for facing, bits in closed.items()}
            for index, bits in enumerate(layer):
                if bits and clear and (cost or self.stances[index] != start):
                    bits = layer[index] = bits & clear[self.stances[index].facing]
                for after, shift, squares in onward[index] if bits else ():
                    if squares <= left:
                        moved, there = bits << shift if shift else bits, ahead[squares]
                        there[after] = there[after] | moved if there[after] else moved

    def _bits(self, squares: Iterable[Square], cost: int) -> int:
        bits = 0
        for x, y in squares:
            if abs(x) <= cost and abs(y) <= cost:
                bits |= 1 << ((y + cost) * self._width + x + cost)
        return bits

    def reached(self, least: int = 0) -> frozenset[Square]:
        """By a move of at least so many squares."""
        width, middle = self._width, self._budget
        everywhere = 0
        for layer in self._layers[least:]:
            everywhere = reduce(or_, filter(None, layer), everywhere << width + 1)
        digits = enumerate(reversed(f"{everywhere:b}"))
        return frozenset(
            [(bit % width - middle, bit // width - middle) for bit, digit in digits if digit == "1"]
        )

    def arrivals(self, square: Square) -> Iterator[tuple[int, int]]:
        """Each stance, by number, in which a move can end in a square, and the distance that it takes."""
        for cost, layer in enumerate(self._layers):
            if bit := self._bits([square], cost):
                yield from ((index, cost) for index, bits in enumerate(layer) if bits & bit)

    @cached_property
    def _inward(self) -> Mapping[int, list[Edge]]:
        inward = defaultdict(list)
        for edge in sorted(
            self._edges, key=lambda edge: (edge.leg.kind != "forward", edge.leg.kind != "turn")
        ):
            inward[edge.after].append(edge)
        return inward

    def legs_to(self, square: Square, stance: int, cost: int) -> list[Leg]:
        """Work back from an arrival, going straight wherever that will do."""
        legs = []
        while cost or self.stances[stance][:2] != (0, 0):
            for edge in self._inward[stance]:
                before, earlier = (
                    (square[0] - edge.offset[0], square[1] - edge.offset[1]),
                    cost - edge.squares,
                )
                if earlier >= 0 and self._layers[earlier][edge.before] & self._bits([before], earlier):
                    legs.append(edge.leg)
                    square, stance, cost = before, edge.before, earlier
                    break
        return legs[::-1]
