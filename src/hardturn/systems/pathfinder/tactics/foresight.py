"""What a plotted path is worth to a driver, in squares: where it ends, what it meets and what comes next."""

from hardturn.core.grid import STEP, Square
from hardturn.core.rolls import Roll
from hardturn.systems.pathfinder import paths
from hardturn.systems.pathfinder.driving import driving_roll, handling, turn_penalty
from hardturn.systems.pathfinder.paths import Path
from hardturn.systems.pathfinder.propulsion import braking_ft, is_pulled, performance
from hardturn.systems.pathfinder.space import Heading, overlap, placed
from hardturn.systems.pathfinder.state import State, Unit, Vehicle
from hardturn.systems.pathfinder.tables import SQUARE_FT
from hardturn.systems.pathfinder.tactics.aims import Fight, aim_of

CRASH = 150
SCRAPE = 25
PULLING_UP = 3
CORNERED = 70
"""For a team that pulls up at a wall, and must back away before it can turn."""
TURN = 8
UNDER_WAY = 15
"""For keeping the 7 points of AC that a halt would cost."""
IDLE = 12
"""Against spending a round of a race or a chase standing still."""
COAST_SQUARES = 4


def odds_of(roll: Roll, harder: int = 0) -> float:
    needed = (roll.dc or 0) + harder - roll.bonus()
    return min(max(21 - needed, 0), 20) / 20 if roll.dice.count else float(needed <= 10)


class Foresight:
    """With `shrewd`, it also values staying under way and nimble, and running enemies down."""

    def __init__(self, state: State, vehicle: Vehicle, shrewd: bool) -> None:
        self.state, self.vehicle, self.shrewd = state, vehicle, shrewd
        self.rating = rating = performance(state, vehicle)
        self.aim = aim_of(state, vehicle, shrewd)
        self.fighting = isinstance(self.aim, Fight)
        self.pulled = is_pulled(vehicle)
        fastest = (vehicle.speed_ft + rating.step_ft) // SQUARE_FT + COAST_SQUARES
        self.others = paths.neighbours(state, vehicle, vehicle.altitude_ft, fastest)
        self.hunting = shrewd and self.fighting and any(self._meeting(other) > 0 for other in self.others)
        """Whether meeting something could be a gain."""
        self.walls = state.ground.walls(vehicle.altitude_ft)
        hand = handling(state.actor.sheet, rating)
        self._roll = None if hand.unrolled else driving_roll(state, vehicle, state.actor, hand, "keep")
        self._odds: dict[int, float] = {}

    def odds(self, turning_at_ft: int = 0) -> float:
        if turning_at_ft not in self._odds:
            harder = turn_penalty(turning_at_ft, self.rating.acceleration_ft)
            self._odds[turning_at_ft] = odds_of(self._roll, harder) if self._roll else 1
        return self._odds[turning_at_ft]

    def ceiling(self) -> float:
        """No path is worth more."""
        return (
            self.aim.ceiling
            + self.shrewd * (UNDER_WAY + self.aim.nimbleness * self.odds())
            + self.hunting * 2 * SCRAPE
        )

    def hope(self, path: Path, speed_ft: int) -> float:
        """The worth of a path if nothing is in its way."""
        if path.facing != self.vehicle.facing:
            speed_ft = min(speed_ft, performance(self.state, self.vehicle, path.facing).top_ft)
        wasted = speed_ft / SQUARE_FT / max(self.odds(speed_ft), 0.1)
        worth = self.aim.score(path, TURN + self.vehicle.sheet.outline.length + wasted)
        if not self.fighting:
            return worth + self.aim.haste * speed_ft / SQUARE_FT - IDLE * (path.at == self.vehicle.at)
        return (
            worth + UNDER_WAY * (speed_ft > 0) + self.aim.nimbleness * self.odds(speed_ft)
            if self.shrewd
            else worth
        )

    def worth(self, path: Path, speed_ft: int, hope: float) -> float:
        met: list[Unit] = []
        meetings = 0.0
        for contact in paths.contacts(self.state, self.vehicle, path, self.others):
            fresh = [unit for unit in contact.units if not any(unit is other for other in met)]
            if contact.walls or (self.pulled and any(map(self._rams, fresh))):
                gone_ft = contact.steps_before * SQUARE_FT
                pulls_up = self.pulled and speed_ft - gone_ft <= braking_ft(self.rating)
                cost = PULLING_UP * (1 + (speed_ft - gone_ft) / 50) if pulls_up else CRASH
                speed_ft = min(gone_ft, speed_ft) if pulls_up else 0
                path = paths.stopped(path, contact, entered=False)
                hope = min(self.hope(path, speed_ft), hope) - cost
                break
            met += fresh
            meetings += sum(map(self._meeting, fresh))
        level = path.altitude_ft == self.vehicle.altitude_ft
        peril = self._peril(path.at, path.facing, speed_ft) if level and speed_ft and self.walls.rows else 0
        return hope + meetings - peril

    def _rams(self, unit: Unit) -> bool:
        return unit.rank >= self.vehicle.rank and not overlap(self.vehicle.box, unit.box)

    def _meeting(self, unit: Unit) -> float:
        vehicle = self.vehicle
        if unit.side == vehicle.side:
            return -3 * SCRAPE if unit.rank < vehicle.rank or self._rams(unit) else 0
        if unit.rank < vehicle.rank:
            return 2 * SCRAPE if self.shrewd and self.fighting and unit.hp > 0 else -SCRAPE
        if not self._rams(unit):
            return 0
        if self.pulled or not (self.shrewd and self.fighting and unit.hp > 0):
            return -SCRAPE
        return SCRAPE if vehicle.sheet.ram else SCRAPE / 3 if vehicle.hp > unit.hp else -SCRAPE

    def _peril(self, at: Square, facing: Heading, speed_ft: int) -> float:
        """The cost of leaving too little room for the next rounds."""
        squares, step = speed_ft // SQUARE_FT, self.rating.step_ft // SQUARE_FT
        needed = squares if self.pulled else squares + squares**2 // (2 * step) + COAST_SQUARES
        if not self._walled(at, facing, needed + self.vehicle.sheet.outline.width):
            return 0
        fails = 1 - self.odds(speed_ft)
        if self.pulled and (squares <= 2 * step or not self._walled(at, facing, squares - 2 * step)):
            return CORNERED * fails
        imminent = self.pulled or self._walled(at, facing, squares)
        return CRASH * ((0.1 + 0.9 * fails) if imminent else 0.03 + 0.3 * fails)

    def _walled(self, at: Square, facing: Heading, squares: int) -> bool:
        west, south, east, north = placed(self.vehicle.sheet.boxes[facing], at)
        dx, dy = STEP[facing][0] * squares, STEP[facing][1] * squares
        return self.walls.touches(
            (west + min(dx, 0), south + min(dy, 0), east + max(dx, 0), north + max(dy, 0))
        )
