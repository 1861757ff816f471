"""Choosing a driving action: a few likely orders, each plotted with the real rules and scored."""

from collections.abc import Iterator
from operator import itemgetter

from hardturn.core.grid import STEP, Square
from hardturn.core.rolls import Roll
from hardturn.systems.pathfinder import paths
from hardturn.systems.pathfinder.driving import driving_roll, handling, turn_penalty
from hardturn.systems.pathfinder.legality import most_change_ft
from hardturn.systems.pathfinder.orders import DRIFT, Drive, Leg, Way
from hardturn.systems.pathfinder.paths import Path
from hardturn.systems.pathfinder.propulsion import is_pulled, performance
from hardturn.systems.pathfinder.space import LEFT, RIGHT, Heading, overlap, placed
from hardturn.systems.pathfinder.state import State, Unit, Vehicle
from hardturn.systems.pathfinder.tables import SQUARE_FT, on_grid
from hardturn.systems.pathfinder.tactics.aims import Aim, Fight, aim_of

CRASH = 150
SCRAPE = 25
SHOT = 25
"""What it is worth to have a standard action left over to attack with."""
UNDER_WAY = 15
"""What it is worth to keep the 7 points of AC that a halt would cost."""
IDLE = 12
"""What it costs to spend a round of a race or a chase standing still."""
COAST_SQUARES = 4
_PIVOTS: tuple[tuple[Way, int], ...] = (("l", LEFT), ("r", RIGHT))
_DIAGONALS: tuple[Way, ...] = ("fl", "fr")


def odds_of(roll: Roll, harder: int) -> float:
    needed = (roll.dc or 0) + harder - roll.bonus()
    return min(max(21 - needed, 0), 20) / 20 if roll.dice.count else float(needed <= 10)


class Helm:
    """With `shrewd`, it weighs the odds of each check, what follows a failure, and ramming."""

    def __init__(self, state: State, vehicle: Vehicle, shrewd: bool) -> None:
        self.state, self.vehicle, self.shrewd = state, vehicle, shrewd
        self.rating = rating = performance(state, vehicle)
        self.aim: Aim = aim_of(state, vehicle, shrewd)
        self.pulled = is_pulled(vehicle)
        fastest = (vehicle.speed_ft + rating.step_ft) // SQUARE_FT + COAST_SQUARES
        self.others = paths.neighbours(state, vehicle, vehicle.altitude_ft, fastest)
        self.walls = state.ground.walls(vehicle.altitude_ft)
        hand = handling(state.actor.sheet, rating)
        self.unrolled = hand.unrolled
        self.roll = driving_roll(state, vehicle, state.actor, hand, "keep")
        self.crowded = False

    def odds(self, turning_at_ft: int = 0) -> float:
        if self.unrolled:
            return 1
        return odds_of(self.roll, turn_penalty(turning_at_ft, self.rating.acceleration_ft))

    def ranked(self) -> list[tuple[float, Drive]]:
        vehicle, rating = self.vehicle, self.rating
        if not rating.top_ft:
            return [(0, DRIFT)]
        failed = self.worth(paths.plot(self.state, vehicle, (), vehicle.speed_ft), vehicle.speed_ft)
        armed = self.shrewd and isinstance(self.aim, Fight) and bool(self.state.actor.sheet.weapons)
        spare = SHOT if armed else 0.1
        ranked = [(failed + spare, Drive("keep") if vehicle.speed_ft else DRIFT)]
        usual, turning = self.odds(), self.odds(vehicle.speed_ft)
        for order in self.candidates():
            speed_ft = paths.speed_after(vehicle, rating, order)
            feet = paths.distance_ft(order, speed_ft)
            coasts = order.action == "decelerate" and not speed_ft
            path = paths.plot(
                self.state,
                vehicle,
                order.legs,
                COAST_SQUARES * SQUARE_FT if coasts else feet,
                order.rise_ft,
                order.action == "reverse",
            )
            odds = turning if order.action == "turn" else usual
            if odds and not path.cut_short:
                gain = (self.worth(path, speed_ft) - failed) * (odds if self.shrewd else 1)
                ranked.append((failed + gain + spare * (order.action == "keep"), order))
        ranked.sort(key=itemgetter(0), reverse=True)
        return ranked

    def candidates(self) -> Iterator[Drive]:
        """More are tried once one of them has met something."""
        vehicle, rating, speed_ft = self.vehicle, self.rating, self.vehicle.speed_ft
        gain_ft, squares = most_change_ft(vehicle, rating, "accelerate"), speed_ft // SQUARE_FT
        if gain_ft:
            yield Drive("accelerate", gain_ft)
        if gain_ft > 2 * SQUARE_FT and (self.crowded or isinstance(self.aim, Fight)):
            yield Drive("accelerate", on_grid(gain_ft // 2))
        if gain_ft > 2 * SQUARE_FT and not speed_ft:
            yield Drive("accelerate", 2 * SQUARE_FT)
        for way, side in () if rating.carried else _PIVOTS:
            for before in self.aim.pivots(side, squares) or ((0,) if self.crowded else ()):
                legs: tuple[Leg, ...] = (("f", before), (way, 1)) if before else ((way, 1),)
                yield Drive("turn", legs=legs, fallback=() if speed_ft else None)
        for legs in self._swerves():
            if speed_ft:
                yield Drive("keep", legs=legs)
            if gain_ft:
                yield Drive("accelerate", gain_ft, legs)
        if not rating.carried:
            yield from self._slowings()
        if self.crowded and vehicle.sheet.type == "air" and speed_ft >= 2 * SQUARE_FT:
            yield Drive("keep", rise_ft=on_grid(speed_ft // 2))

    def _swerves(self) -> Iterator[tuple[Leg, ...]]:
        if self.crowded:
            width = self.vehicle.sheet.outline.width
            for way in _DIAGONALS:
                yield ((way, width),)
                yield ((way, 2 * width + 1),)
        elif sidestep := self.aim.sidestep():
            most = max(self.vehicle.speed_ft // SQUARE_FT * 2 // 3, 2)
            yield (("fr" if sidestep > 0 else "fl", min(abs(sidestep), most)),)

    def _slowings(self) -> Iterator[Drive]:
        vehicle = self.vehicle
        if not vehicle.speed_ft:
            if back_ft := most_change_ft(vehicle, self.rating, "reverse"):
                yield Drive("reverse", back_ft)
        elif self.crowded or isinstance(self.aim, Fight) or vehicle.speed_ft >= 2 * self.rating.step_ft:
            loss_ft = most_change_ft(vehicle, self.rating, "decelerate")
            yield Drive("decelerate", loss_ft)
            if loss_ft > 2 * SQUARE_FT and self.crowded:
                yield Drive("decelerate", on_grid(loss_ft // 2))

    def worth(self, path: Path, speed_ft: int) -> float:
        at, facing, strides, worth = path.at, path.facing, path.strides, 0.0
        met: list[Unit] = []
        for contact in paths.contacts(self.state, self.vehicle, path, self.others):
            fresh = [unit for unit in contact.units if not any(unit is other for other in met)]
            met += fresh
            stops = bool(contact.walls) or (self.pulled and any(self._rams(unit) for unit in fresh))
            if not stops:
                worth += sum(map(self._meeting, fresh))
                self.crowded |= worth < 0
                continue
            self.crowded = True
            at, facing = contact.stride.after(contact.step - 1), contact.stride.was_facing
            strides = strides[: strides.index(contact.stride) + 1]
            gone_ft = contact.steps_before * SQUARE_FT
            pulls_up = self.pulled and speed_ft - gone_ft <= 2 * self.rating.step_ft
            worth -= 3 if pulls_up else CRASH
            speed_ft = min(gone_ft, speed_ft) if pulls_up else 0
            break
        if facing != self.vehicle.facing:
            speed_ft = min(speed_ft, performance(self.state, self.vehicle, facing).top_ft)
        worth += self.aim.score(strides, at, facing) + self.aim.haste * speed_ft / SQUARE_FT
        if not isinstance(self.aim, Fight):
            worth -= IDLE * (at == self.vehicle.at)
        elif self.shrewd:
            worth += UNDER_WAY * (speed_ft > 0) + 10 * self.odds(speed_ft)
        if speed_ft and path.altitude_ft == self.vehicle.altitude_ft and self.walls.rows:
            worth -= self._peril(at, facing, speed_ft)
        return worth

    def _rams(self, unit: Unit) -> bool:
        return unit.rank >= self.vehicle.rank and not overlap(self.vehicle.box, unit.box)

    def _meeting(self, unit: Unit) -> float:
        if unit.rank >= self.vehicle.rank and not self._rams(unit):
            return 0
        if not self.shrewd or unit.side == self.vehicle.side or not isinstance(self.aim, Fight):
            return -SCRAPE * (1 + 2 * (unit.side == self.vehicle.side))
        if unit.rank < self.vehicle.rank:
            return 2 * SCRAPE
        return SCRAPE if self.vehicle.sheet.ram else SCRAPE / 3 if self.vehicle.hp > unit.hp else -SCRAPE

    def _peril(self, at: Square, facing: Heading, speed_ft: int) -> float:
        """The cost of leaving too little room for the next rounds."""
        squares, step = speed_ft // SQUARE_FT, self.rating.step_ft // SQUARE_FT
        if self.pulled:
            needed = squares - 2 * step
        else:
            needed = squares + squares * squares // (2 * step) + COAST_SQUARES
        if needed <= 0 or not self._walled(at, facing, needed):
            return 0
        self.crowded = True
        fails = 1 - self.odds(speed_ft)
        imminent = self.pulled or self._walled(at, facing, squares)
        return CRASH * ((0.1 + 0.9 * fails) if imminent else 0.03 + 0.3 * fails)

    def _walled(self, at: Square, facing: Heading, squares: int) -> bool:
        west, south, east, north = placed(self.vehicle.sheet.boxes[facing], at)
        dx, dy = STEP[facing][0] * squares, STEP[facing][1] * squares
        return self.walls.touches(
            (west + min(dx, 0), south + min(dy, 0), east + max(dx, 0), north + max(dy, 0))
        )
