"""What the `ace` bot needs: orders worth trying, dice without luck, and a measure of how things stand."""

import math
from collections.abc import Callable, Iterator, Sequence
from random import Random

from hardturn.core import victory
from hardturn.core.goals import gap_between
from hardturn.core.rolls import Harm, Roll
from hardturn.core.table import QuickTable, Reading
from hardturn.systems.vessels.ratings import full_hp
from hardturn.systems.vessels.state import Sky, Unit, Vessel
from hardturn.systems.vessels.tactics import duties
from hardturn.systems.vessels.tactics.appraisal import Fighter, appraise
from hardturn.systems.vessels.tactics.chances import mean, passes
from hardturn.systems.vessels.tactics.gunnery import Advice, enemies_near, order_for, shots, usable_guns
from hardturn.systems.vessels.tactics.helm import can_steer, must_steer
from hardturn.systems.vessels.tactics.piloting import best_plan, charges
from hardturn.systems.vessels.tactics.sortie import PATIENCE, Sortie
from hardturn.systems.vessels.tactics.tactical import DONE, tactical

SHOTS_TRIED = 3
MOVES_TRIED = 16
SPREAD = 0.15
"""How much a move is marked down for ending near one that is already on the list."""
STILL_FLYING = 0.35
"""The share of a vessel's strength that it keeps down to its last hit point."""
LEAST_CARE = 0.2
"""A side minds its own losses less as the rounds pass, or it would keep out of any fight that is even."""
NEAR_SQUARES = 20


def shortlist(state: Sky, rng: Random) -> list[Advice]:
    first, unit = tactical(state, rng), state.actor()
    vessel = state.vessels[unit.aboard]
    if first is DONE or vessel.hp < 0 or vessel.plummeting or vessel.altitude == "ground":
        return [first]
    others = dict(_alternatives(state, unit, vessel, appraise(state, vessel)))
    return [first, *((order, reason) for order, reason in others.items() if order != first[0])]


def _alternatives(state: Sky, unit: Unit, vessel: Vessel, fighter: Fighter) -> Iterator[Advice]:
    turn, enemies = state.turn, enemies_near(state, unit.side, vessel)
    flying = fighter.pilot == unit.name and turn.actions > 0 and can_steer(vessel, unit.name)
    guns = usable_guns(state, unit, vessel, fighter)
    if not (flying and turn.actions < 2 and must_steer(state, vessel)):
        options = (
            order_for(state, unit, shot, False) for shot in shots(state, unit, vessel, fighter, guns, enemies)
        )
        yield from list(filter(None, options))[:SHOTS_TRIED]
        if turn.standard and turn.actions:
            yield from (advice for _, advice in duties.healing(state, unit, vessel, fighter))
    if not flying:
        yield from (advice for _, advice in duties.repairing(state, unit, vessel, fighter))
    if flying and enemies:
        armed = bool(guns) and turn.actions > 1
        sorties = [Sortie(state, unit, vessel, fighter, [enemy]) for enemy in enemies]
        plans = [best_plan(sortie, armed) for sortie in sorties]
        plans += [plan for sortie in sorties for plan in charges(sortie, armed)]
        plans += Sortie(state, unit, vessel, fighter, enemies).spread(armed, MOVES_TRIED, SPREAD)
        yield from ((plan.order, plan.reason) for plan in plans)


class Forecast(QuickTable):
    """Every die shows its mean and every attack does its mean damage, so one playout judges an order."""

    share = 1.0

    def throw(self, roll: Roll) -> int:
        return int(mean(roll.dice.text))

    def read(self, roll: Roll, reading: Callable[[int, int], Reading]) -> Reading:
        if roll.rule != "attack" or roll.dc is None:
            return super().read(roll, reading)
        self.share = passes(roll)
        return reading(2, roll.dc)

    def damage(self, roll: Roll, *harms: Harm) -> Sequence[int]:
        total, share, self.share = round(mean(roll.dice.text)) + roll.bonus(), self.share, 1
        return [round(harm.share(total) * share) for harm in harms]


def worth(state: Sky, side: str) -> float:
    """The side's lead in strength, as a share of all that was brought. With a goal, half is progress."""
    lead = brought = 0.0
    care = max(1 - (state.initiative.round - 1) / PATIENCE, LEAST_CARE)
    for vessel in state.vessels.values():
        brought += full_hp(vessel)
        if vessel.fighting and vessel.hp >= 0:
            lead += _strength(state, vessel) * (care if vessel.side == side else -1)
    might = (1 + math.tanh(lead / brought)) / 2
    goal = victory.goal_of(state, side)
    if goal is None or goal.kind == "survive":
        return might
    ours = [vessel for vessel in state.vessels.values() if vessel.fighting and vessel.side == side]
    return (might + max((_progress(state, vessel) for vessel in ours), default=0)) / 2


def _strength(state: Sky, vessel: Vessel) -> float:
    """Hit points and firepower multiply, since each makes the other last."""
    fighter, full = appraise(state, vessel), full_hp(vessel)
    health = vessel.hp / full
    for name, _, menace in fighter.exposed:
        person = state.crew[name]
        health *= 1 - menace / fighter.menace * (1 - person.hp / full_hp(person)) / 2
    return (
        math.sqrt(full * fighter.menace)
        * (STILL_FLYING + (1 - STILL_FLYING) * health)
        / (1 + vessel.plummeting)
    )


def _progress(state: Sky, vessel: Vessel) -> float:
    """From 0 to 1, rising with each mark passed and as the next draws near."""
    goal = victory.goal_of(state, vessel.side)
    if goal and goal.kind == "gap":
        enemies = [piece.at for piece in state.contenders() if piece.side != vessel.side]
        return min(gap_between([vessel.at], enemies) / goal.distance, 1)
    squares = math.dist(vessel.at, victory.waypoint(state, vessel, 0) or vessel.at)
    done = state.marks_passed.get(vessel.name, 0) + 1 / (1 + squares / NEAR_SQUARES)
    return done / (1 + done)
