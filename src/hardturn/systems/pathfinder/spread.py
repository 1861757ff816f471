"""Every place that a vehicle can be after each square of movement, and the way back to a path."""

import itertools

from hardturn.core.grid import Square
from hardturn.systems.pathfinder import paths
from hardturn.systems.pathfinder.bitboard import Board
from hardturn.systems.pathfinder.orders import Leg, Way
from hardturn.systems.pathfinder.paths import SIDES, STEPS, step_cost
from hardturn.systems.pathfinder.space import TURNED, Heading
from hardturn.systems.pathfinder.state import State, Vehicle

_STEP_WAYS: tuple[Way, ...] = ("f", "fl", "fr")
Layers = list[list[int]]
"""By squares spent, and then by whether the next diagonal costs double."""


class Spread:
    """With `careful`, only along paths that meet nothing."""

    def __init__(
        self,
        state: State,
        vehicle: Vehicle,
        board: Board,
        most: int,
        rise_ft: int,
        backward: bool,
        careful: bool,
    ) -> None:
        self.state, self.vehicle, self.board, self.most, self.backward = state, vehicle, board, most, backward
        altitude_ft = vehicle.altitude_ft + rise_ft
        self.inclines = board.of(state.ground.inclines(altitude_ft).within(board.box))
        self.obstacles = board.of(state.ground.walls(altitude_ft).within(board.box)) if careful else 0
        for other in paths.neighbours(state, vehicle, altitude_ft, most) if careful else ():
            self.obstacles |= board.filled(other.box)
        self._layers: dict[Way, Layers] = {}

    def heading(self, pivot: Way) -> Heading:
        """After the pivot `l` or `r`, or `f` for none."""
        return self.vehicle.facing if pivot == "f" else TURNED[self.vehicle.facing, SIDES[pivot]]

    def _steep(self, pivot: Way) -> int:
        return self.board.touching(self.inclines, self.vehicle.sheet.boxes[self.heading(pivot)])

    def _alternates(self, way: Way) -> bool:
        return way != "f" and self.state.rules.diagonals == "alternating"

    def _jump(self, pivot: Way) -> Square:
        return self.vehicle.sheet.outline.pivot(
            self.vehicle.facing, SIDES[pivot], self.state.rules.wide_turns
        )

    def layers(self, pivot: Way) -> Layers:
        if pivot not in self._layers:
            self._layers[pivot] = self._flood(pivot)
        return self._layers[pivot]

    def _seeds(self, pivot: Way, clear: int) -> Layers:
        board, vehicle = self.board, self.vehicle
        if pivot == "f":
            return [[board.of([vehicle.at]), 0], *([0, 0] for _ in range(self.most))]
        sweep = vehicle.sheet.outline.sweep(vehicle.facing, SIDES[pivot])
        unswept = ~board.touching(self.obstacles, sweep) if self.state.rules.wide_turns else -1
        jump = self._jump(pivot)
        return [[board.shifted(bits & unswept, jump) & clear for bits in layer] for layer in self.layers("f")]

    def _flood(self, pivot: Way) -> Layers:
        facing, steep = self.heading(pivot), self._steep(pivot)
        clear = ~self.board.touching(self.obstacles, self.vehicle.sheet.boxes[facing])
        layers = self._seeds(pivot, clear)
        grounds = [(False, clear & ~steep), *([(True, clear & steep)] if steep else [])]
        for spent, odd, way in itertools.product(range(self.most), (False, True), _STEP_WAYS):
            entered = self.board.shifted(layers[spent][odd], STEPS[facing, way, self.backward])
            for uphill, ground in grounds if entered else ():
                if (after := spent + step_cost(self._alternates(way), odd, uphill)) <= self.most:
                    layers[after][odd != self._alternates(way)] |= entered & ground
        return layers

    def ends(self, pivot: Way, squares: int) -> list[tuple[int, bool, int]]:
        """Where a move stops, by squares spent and parity. An incline can leave one square over."""
        layers = self.layers(pivot)
        ends = [(squares, odd, layers[squares][odd]) for odd in (False, True)]
        if self.inclines and squares:
            dx, dy = STEPS[self.heading(pivot), "f", self.backward]
            stuck = self.board.shifted(self._steep(pivot), (-dx, -dy))
            ends += [(squares - 1, odd, layers[squares - 1][odd] & stuck) for odd in (False, True)]
        return ends

    def legs_to(self, at: Square, pivot: Way, squares: int) -> tuple[Leg, ...] | None:
        found = [(spent, odd) for spent, odd, bits in self.ends(pivot, squares) if self.board.holds(bits, at)]
        if not found:
            return None
        (spent, odd), ways = found[0], []
        while spent or pivot != "f":
            if back := self._step_back(at, pivot, spent, odd):
                way, at, spent, odd = back
            else:
                dx, dy = self._jump(pivot)
                way, at, pivot = pivot, (at[0] - dx, at[1] - dy), "f"
            ways.append(way)
        legs = [(way, len(list(run))) for way, run in itertools.groupby(reversed(ways))]
        return tuple(legs[:-1] if legs and legs[-1][0] == "f" else legs)

    def _step_back(
        self, at: Square, pivot: Way, spent: int, odd: bool
    ) -> tuple[Way, Square, int, bool] | None:
        uphill = bool(self.inclines) and self.board.holds(self._steep(pivot), at)
        for way in _STEP_WAYS:
            dx, dy = STEPS[self.heading(pivot), way, self.backward]
            before, was_odd = (at[0] - dx, at[1] - dy), odd != self._alternates(way)
            earlier = spent - step_cost(self._alternates(way), was_odd, uphill)
            if earlier >= 0 and self.board.holds(self.layers(pivot)[earlier][was_odd], before):
                return way, before, earlier, was_odd
        return None
