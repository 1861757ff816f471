"""Choosing a driving action.

A few likely orders are plotted with the real rules and ranked as if nothing were in the way. Only the
leaders are then checked for what they meet, and evasive orders are added once one of them is in trouble.
"""

import heapq
import itertools
from collections.abc import Iterable, Iterator
from operator import itemgetter

from msgspec.structs import replace

from hardturn.systems.pathfinder import paths
from hardturn.systems.pathfinder.legality import most_change_ft
from hardturn.systems.pathfinder.maneuvers import can_step_aside
from hardturn.systems.pathfinder.orders import DRIFT, Drive, Leg, Way
from hardturn.systems.pathfinder.paths import Path
from hardturn.systems.pathfinder.space import LEFT, RIGHT
from hardturn.systems.pathfinder.state import State, Vehicle
from hardturn.systems.pathfinder.tables import SQUARE_FT, on_grid
from hardturn.systems.pathfinder.tactics.foresight import COAST_SQUARES, Foresight

SHOT = 25
"""What it is worth to have a standard action left over to attack with."""
CREEP_FT = 10
_KEEP = Drive("keep")
_PIVOTS: tuple[tuple[Way, int], ...] = (("l", LEFT), ("r", RIGHT))
_DIAGONALS: tuple[Way, ...] = ("fl", "fr")


class Helm:
    """With `shrewd`, each order is weighed by the odds of its check."""

    def __init__(self, state: State, vehicle: Vehicle, shrewd: bool) -> None:
        self.state, self.vehicle, self.shrewd = state, vehicle, shrewd
        self.sight = sight = Foresight(state, vehicle, shrewd)
        self.gain_ft = most_change_ft(vehicle, sight.rating, "accelerate")
        if shrewd and sight.aim.winding:
            self.gain_ft = self._eased(self.gain_ft)
        self.spare = SHOT if shrewd and sight.aim.has_a_shot() else 0.1
        straight = paths.plot(state, vehicle, (), vehicle.speed_ft)
        hope = sight.hope(straight, vehicle.speed_ft)
        self.straight = sight.worth(straight, vehicle.speed_ft, hope)
        self.obstructed = self.straight < hope
        self._queue: list[tuple[float, int, Drive, tuple[Path, int, float] | None]] = []
        self._order = itertools.count(1)

    def ranked(self) -> Iterator[Drive]:
        """Legal orders, the best first."""
        sight, queue = self.sight, self._queue
        hold = _KEEP if self.vehicle.speed_ft else DRIFT
        if not self.obstructed and sight.ceiling() - self.straight <= self.spare:
            yield self._sparing_friends(hold)
        else:
            queue.append((-self.spare, 0, hold, None))
        self._consider(self._likely())
        # A hunter's orders are checked as they are added, so it never finds out later that it must evade.
        evading = self.obstructed and (sight.hunting or not self.shrewd)
        self._consider(self._evasive() if evading else ())
        while queue:
            if self.obstructed and not evading and queue[0][2] is hold:
                evading = True
                self._consider(self._evasive())
            _, _, order, unchecked = heapq.heappop(queue)
            if unchecked is None:
                yield self._sparing_friends(self._with_fallback(order))
                continue
            worth = sight.worth(*unchecked)
            self._enqueue(order, worth, None)
            if worth < unchecked[2] and not evading:
                evading = True
                self._consider(self._evasive())

    def _eased(self, gain_ft: int) -> int:
        """Stop a little short of a speed at which turning gets harder."""
        odds, full_ft = self.sight.odds, self.vehicle.speed_ft + gain_ft
        for less_ft in range(SQUARE_FT, min(gain_ft, CREEP_FT) + 1, SQUARE_FT):
            if odds(full_ft - less_ft) > odds(full_ft):
                return gain_ft - less_ft
        return gain_ft

    def _sparing_friends(self, order: Drive) -> Drive:
        """A bull rush shoves aside, unharmed, a friend who could not dodge an overrun."""
        state, vehicle = self.state, self.vehicle
        smaller = [other for other in self.sight.others if other.rank < vehicle.rank]
        if not (smaller and self.shrewd and state.actions.swift) or order is DRIFT:
            return order
        path = paths.intended(state, vehicle, self.sight.rating, order)
        met = [unit for contact in paths.contacts(state, vehicle, path, smaller) for unit in contact.units]
        if all(unit.side == vehicle.side for unit in met) and not all(
            can_step_aside(state, vehicle, unit) for unit in met
        ):
            return replace(order, rush=True)
        return order

    def _consider(self, orders: Iterable[Drive]) -> None:
        sight, vehicle = self.sight, self.vehicle
        for order in orders:
            speed_ft = paths.speed_after(vehicle, sight.rating, order)
            coasts = order.action == "decelerate" and not speed_ft
            feet = COAST_SQUARES * SQUARE_FT if coasts else paths.distance_ft(order, speed_ft)
            path = paths.plot(self.state, vehicle, order.legs, feet, order.rise_ft, order.action == "reverse")
            if path.cut_short:
                continue
            hope = sight.hope(path, speed_ft)
            if sight.hunting:
                self._enqueue(order, sight.worth(path, speed_ft, hope), None)
            else:
                self._enqueue(order, hope, (path, speed_ft, hope))

    def _enqueue(self, order: Drive, worth: float, unchecked: tuple[Path, int, float] | None) -> None:
        if odds := self.sight.odds(self.vehicle.speed_ft if order.action == "turn" else 0):
            gain = (worth - self.straight) * (odds if self.shrewd else 1) + self.spare * (
                order.action == "keep"
            )
            heapq.heappush(self._queue, (-gain, -next(self._order), order, unchecked))

    def _likely(self) -> Iterator[Drive]:
        sight, speed_ft, gain_ft = self.sight, self.vehicle.speed_ft, self.gain_ft
        if gain_ft:
            yield Drive("accelerate", gain_ft)
        if gain_ft > CREEP_FT and (sight.fighting or not speed_ft):
            yield Drive("accelerate", CREEP_FT)
        if sidestep := sight.aim.sidestep():
            most = max(speed_ft // SQUARE_FT * 2 // 3, 2)
            yield from self._swerving((("fr" if sidestep > 0 else "fl", min(abs(sidestep), most)),))
        if sight.rating.carried:
            return
        for way, side in _PIVOTS if sight.odds(speed_ft) else ():
            for before in sight.aim.pivots(side, speed_ft // SQUARE_FT):
                yield self._turn(way, before)
        if speed_ft and (sight.fighting or speed_ft >= 2 * sight.rating.step_ft):
            yield Drive("decelerate", most_change_ft(self.vehicle, sight.rating, "decelerate"))
        if not speed_ft and (back_ft := most_change_ft(self.vehicle, sight.rating, "reverse")):
            yield Drive("reverse", back_ft)

    def _evasive(self) -> Iterator[Drive]:
        vehicle, rating, speed_ft = self.vehicle, self.sight.rating, self.vehicle.speed_ft
        if self.gain_ft > 2 * CREEP_FT:
            yield Drive("accelerate", on_grid(self.gain_ft // 2))
        width = vehicle.sheet.outline.width
        for way, squares in itertools.product(_DIAGONALS, (width, 2 * width + 1)):
            yield from self._swerving(((way, squares),))
        if vehicle.sheet.type == "air" and speed_ft >= 2 * SQUARE_FT:
            yield Drive("keep", rise_ft=on_grid(speed_ft // 2))
        if rating.carried:
            return
        yield from (self._turn(way, 0) for way, _ in _PIVOTS if self.sight.odds(speed_ft))
        loss_ft = most_change_ft(vehicle, rating, "decelerate")
        yield from (Drive("decelerate", feet) for feet in (loss_ft, on_grid(loss_ft // 2)) if feet)

    def _swerving(self, legs: tuple[Leg, ...]) -> Iterator[Drive]:
        if self.vehicle.speed_ft:
            yield Drive("keep", legs=legs)
        if self.gain_ft:
            yield Drive("accelerate", self.gain_ft, legs)

    def _turn(self, way: Way, before: int) -> Drive:
        legs: tuple[Leg, ...] = (("f", before), (way, 1)) if before else ((way, 1),)
        return Drive("turn", legs=legs)

    def _with_fallback(self, order: Drive) -> Drive:
        """How to veer if a turn fails, which also eats up speed. Only a chosen turn is worth the search."""
        if order.action != "turn" or not self.vehicle.speed_ft:
            return order
        sight, speed_ft = self.sight, self.vehicle.speed_ft
        options: list[tuple[float, tuple[Leg, ...]]] = [(0, ())]
        if self.shrewd and self.obstructed and speed_ft >= 2 * CREEP_FT:
            third = speed_ft // SQUARE_FT // 3
            for first, second in itertools.product(_DIAGONALS, repeat=2):
                legs = ((first, third), (second, third))
                path = paths.plot(self.state, self.vehicle, legs, speed_ft)
                options.append(
                    (sight.worth(path, speed_ft, sight.hope(path, speed_ft)) - self.straight, legs)
                )
        return replace(order, fallback=max(options, key=itemgetter(0))[1])
