"""What the `ace` bot needs: orders worth trying, dice without luck, and a measure of how things stand."""

import math
from collections.abc import Callable, Iterator, Sequence
from random import Random

from hardturn.core import victory
from hardturn.core.rolls import Harm, Roll
from hardturn.core.table import QuickTable, Reading
from hardturn.systems.starships.speed import change_dc, open_speeds
from hardturn.systems.starships.state import Battle, Ship
from hardturn.systems.starships.tactics import tactical
from hardturn.systems.starships.tactics.piloting import Plan, Survey
from hardturn.systems.starships.tactics.simple import DONE, Advice, pressing
from hardturn.systems.starships.tactics.strength import full_strength, hit_chance, mean_damage, strength

CAUTIONS = (0.1, 2.0)
COURSES_SHORTLISTED = 36
SHOTS_SHORTLISTED = 3
NEAR_SQUARES = 20


def shortlist(state: Battle, rng: Random) -> list[Advice]:
    first, ship = tactical.tactical(state, rng), state.ship
    if first is DONE or pressing(state, ship):
        return [first]
    enemies = tactical.nearest(state, ship)
    shots = [order for _, order in tactical.shots_open(state, ship, enemies)[:SHOTS_SHORTLISTED]]
    others = [tactical.shooting(order) for order in shots]
    if tactical.has_to_fly(state, ship):
        plans = list(_other_plans(state, enemies[: tactical.ENEMIES_WATCHED]))
        others += [tactical.shooting_first(ship, plan, order) for plan in plans for order in shots[:1]]
        others += [tactical.taking(state, ship, plan) for plan in plans]
    elif tactical.should_dodge(state, ship, enemies):
        others.append(tactical.DODGE)
    return [first, *((order, why) for order, why in dict(others).items() if order != first[0])]


def _other_plans(state: Battle, enemies: list[Ship]) -> Iterator[Plan]:
    """The best against each enemy, the best for a rash pilot and a timid one, and a spread of others."""
    for enemy in enemies:
        yield Survey(state, [enemy]).best()
    speeds = [speed for speed in open_speeds(state) if change_dc(state, state.ship, speed) is None]
    for caution in CAUTIONS:
        yield from map(Survey(state, enemies, caution=caution).best, speeds)
    yield from Survey(state, enemies).spread(COURSES_SHORTLISTED)


class Forecast(QuickTable):
    """Every shot does its mean damage, so that one playout tells a good position from a lucky one."""

    share = 1.0

    def read(self, roll: Roll, reading: Callable[[int, int], Reading]) -> Reading:
        if roll.rule != "attack" or roll.dc is None:
            return super().read(roll, reading)
        self.share = hit_chance(roll.dice, roll.bonus(), roll.dc)
        return reading(19, roll.dc)

    def damage(self, roll: Roll, *harms: Harm) -> Sequence[int]:
        mean, share, self.share = round(mean_damage(roll.dice.text, 0)) + roll.bonus(), self.share, 1
        return [round(harm.share(mean) * share) for harm in harms]


def worth(state: Battle, side: str) -> float:
    """The side's lead in strength, as a share of all that was brought. With a goal, half is progress."""
    contenders = [ship for ship in state.contenders() if ship.side not in state.surrendered]
    lead = sum([strength(ship) if ship.side == side else -strength(ship) for ship in contenders])
    might = (1 + lead / sum([full_strength(ship.sheet) for ship in state.ships.values()])) / 2
    goal = victory.goal_of(state, side)
    if goal is None or goal.kind == "survive":
        return might
    return (might + max((_progress(state, ship) for ship in contenders if ship.side == side), default=0)) / 2


def _progress(state: Battle, ship: Ship) -> float:
    """From 0 to 1, rising with each mark passed and as the next draws near."""
    waypoint = victory.waypoint(state, ship, 0) or ship.at
    done = state.marks_passed.get(ship.name, 0) + 1 / (1 + math.dist(ship.at, waypoint) / NEAR_SQUARES)
    return done / (1 + done)
