"""What a move might run into, and what that risk costs against a score of 1 for a round of fire."""

from hardturn.core import grid
from hardturn.core.grid import Square
from hardturn.systems.vessels import hulls
from hardturn.systems.vessels.damage import collision_dice
from hardturn.systems.vessels.state import Sky, Vessel
from hardturn.systems.vessels.tables import SQUARE_FT, Altitude
from hardturn.systems.vessels.tactics.appraisal import Fighter, appraise
from hardturn.systems.vessels.tactics.chances import mean
from hardturn.systems.vessels.tactics.repertoire import Wake

WHOLE_VESSEL = 8.0
"""What losing it would cost."""
OPPORTUNITY = 0.3
"""The attack that an enemy's guns may get at whoever enters its space."""
NEAR_MISS = 0.02


def loss(vessel: Vessel, damage: float) -> float:
    return WHOLE_VESSEL * min(damage / max(vessel.hp, 1), 1)


def blunder(vessel: Vessel, fighter: Fighter, other: Fighter) -> float:
    """The chance that a vessel fails to avoid another that is coming at it."""
    return 1 if vessel.out_of_control or vessel.hp < 0 else fighter.blunders[other.size]


class Airspace:
    """Whatever is near enough to be met by a move that starts at one altitude and ends at another."""

    def __init__(
        self, state: Sky, vessel: Vessel, fighter: Fighter, squares: int, altitude: Altitude
    ) -> None:
        self.state, self.vessel, self.fighter, self.altitude = state, vessel, fighter, altitude
        (x, y), start = vessel.at, vessel.altitude
        self.neighbours: list[tuple[Vessel, tuple[Square, ...]]] = []
        squares += max(vessel.sheet.footprint) // 2
        for other in state.vessels.values():
            if (other.altitude == start or other.altitude == altitude) and other is not vessel:
                dx, dy, footprint = other.at[0] - x, other.at[1] - y, other.sheet.footprint
                near = squares + (footprint[0] + footprint[1]) // 2
                if -near <= dx <= near and -near <= dy <= near and not other.fled:
                    self.neighbours.append((other, grid.hull((dx, dy), other.facing, footprint)))
        obstacles = state.landscape.obstacles
        self.obstructed = bool(obstacles[start] or obstacles[altitude])
        self.is_empty = not (self.neighbours or self.obstructed)

    def risk(self, wake: Wake, quarry: Vessel | None = None) -> float:
        """Of everything but the `quarry`, whose square is entered on purpose."""
        start, risk = self.vessel.altitude, 0.0
        for other, hull in self.neighbours:
            ends_there = other.altitude == self.altitude and _touch(wake.berth, hull)
            touches = ends_there or (other.altitude == start and _touch(wake.entered, hull))
            if touches and other is not quarry:
                risk += self._brush(other)
        return risk + self._terrain(wake) if self.obstructed else risk

    def _brush(self, other: Vessel) -> float:
        ours, theirs = self.fighter, appraise(self.state, other)
        collides = ours.blunders[theirs.size] * blunder(other, theirs, ours)
        risk = NEAR_MISS + collides * loss(self.vessel, theirs.bulk)
        if other.side == self.vessel.side:
            return risk + collides * loss(other, ours.bulk)
        return risk + OPPORTUNITY * (other.fighting and not other.sheet.creature)

    def _terrain(self, wake: Wake) -> float:
        obstacles, (x, y) = self.state.landscape.obstacles, self.vessel.at
        on_the_way, at_the_end = obstacles[self.vessel.altitude], obstacles[self.altitude]
        met = [on_the_way[square] for dx, dy in wake.entered if (square := (x + dx, y + dy)) in on_the_way]
        if not at_the_end:
            return self._strike(met) if met else 0
        met += [at_the_end[square] for dx, dy in wake.berth if (square := (x + dx, y + dy)) in at_the_end]
        risk = self._strike(met) if met else 0
        # What lies dead ahead must be steered round next turn, by a vessel that cannot stop short of it.
        x, y, (dx, dy) = x + wake.end[0], y + wake.end[1], grid.STEP[wake.facing]
        for squares in range(1, min(-(-self.fighter.build.min_speed_ft // SQUARE_FT), 8) + 1):
            if (square := (x + dx * squares, y + dy * squares)) in at_the_end:
                return risk + self._strike([at_the_end[square]]) / (squares + 1)
        return risk

    def _strike(self, met: list[list[int]]) -> float:
        state, risk = self.state, 0.0
        damage = 2 * mean(collision_dice(state, "colossal").text)
        for index in sorted({index for found in met for index in found}):
            if not hulls.is_broken(state, index):
                chance = self.fighter.blunders[state.landscape.terrain[index].size]
                risk += NEAR_MISS + 2 * chance * loss(self.vessel, damage)
        return risk


def _touch(squares: frozenset[Square] | tuple[Square, ...], hull: tuple[Square, ...]) -> bool:
    return hull[0] in squares if len(hull) == 1 else hulls.overlap(squares, hull)
