"""A pilot's best steer action: a manoeuvre from the tables, a charge into the target's square, or a run."""

from collections.abc import Iterator

from hardturn.core import grid
from hardturn.core.grid import Square
from hardturn.systems.vessels import checks, ratings
from hardturn.systems.vessels.airworthiness import steer_objections
from hardturn.systems.vessels.course import plot
from hardturn.systems.vessels.orders import Leg, Legs, Steer
from hardturn.systems.vessels.state import Vessel
from hardturn.systems.vessels.stunts import needs_hard_climb
from hardturn.systems.vessels.tables import BAND, SQUARE_FT
from hardturn.systems.vessels.tactics.chances import obedience, piloting_chance
from hardturn.systems.vessels.tactics.hazards import OPPORTUNITY, blunder, loss
from hardturn.systems.vessels.tactics.matchup import CREW_FIRE
from hardturn.systems.vessels.tactics.repertoire import interception, wake
from hardturn.systems.vessels.tactics.sortie import Plan, Sortie

DIVE_GAIN = 0.2
"""Roughly what +2 adds to an attack."""
SURE_DODGE = 0.8
"""A target that dodges this often is not worth ramming."""
AFTER_SAVES = 0.85
"""The struck vessel may save for half, and the rammer may not."""


def best_plan(sortie: Sortie, armed: bool) -> Plan:
    plan = sortie.manoeuvre(sortie.scores(armed), armed)
    if sortie.rivals and sortie.goal is None:
        for charge in charges(sortie, armed):
            if charge.score > plan.score:
                plan = charge
    if sortie.vessel.sheet.creature and sortie.state.turn.actions > 1:
        return _run(sortie, plan) or plan
    return plan


def charges(sortie: Sortie, armed: bool, readied: float = 0) -> Iterator[Plan]:
    """Into the target's square: for melee, to ram, or in a dive that attacks worth `readied` wait for."""
    enemy, tables, offset = sortie.rivals[0]
    vessel, ours, other, theirs = sortie.vessel, sortie.fighter, enemy.vessel, enemy.fighter
    dodges = 1 - blunder(other, theirs, ours)
    if not (tables.closes or readied or dodges < SURE_DODGE):
        return
    climb = max(BAND[other.altitude], BAND["low"]) - BAND[vessel.altitude]
    if climb > (0 if needs_hard_climb(sortie.state, vessel) else 1):
        return
    aloft = other.altitude != "ground"
    crash = aloft * (1 - dodges) * loss(vessel, theirs.bulk)
    ram = aloft * (other.hp >= 0) * (1 - dodges) * AFTER_SAVES * loss(other, ours.bulk)
    ram = ram * min(theirs.menace / ours.menace, 2) - crash
    if not (tables.closes or readied or ram > OPPORTUNITY):
        return
    legs = _way_in(sortie, other, offset)
    if legs is None:
        return
    score, name, recover = _alongside(sortie, armed, legs, climb), other.name, vessel.plummeting
    stunt_free = all(leg.kind != "hard-turn" for leg in legs)
    yield Plan(
        score - ours.blunders[theirs.size] * crash,
        Steer(legs + sortie.dodge() * stunt_free, climb, recover=recover),
        f"This closes to {name}'s square, to fight it hand to hand.",
    )
    order = Steer(legs, climb, ram=name, recover=recover)
    if ram > 0 and not any(steer_objections(sortie.state, sortie.pilot, order)):
        yield Plan(
            score + ram,
            order,
            f"{name} fails to dodge {1 - dodges:.0%} of the time, and would come off worse.",
        )
    if stunt_free and climb == -1 and aloft:
        clean = piloting_chance(sortie.state, vessel, checks.collision_dc(theirs.size), "never", turning=True)
        gain = obedience(sortie.state, vessel) * (readied + clean * DIVE_GAIN * tables.strike * armed)
        order = Steer(legs, finish="dive", target=name, recover=recover)
        yield Plan(
            score + gain - (1 - clean) * crash,
            order,
            f"A dive on {name} earns +2 to hit, {clean:.0%} of the time.",
        )


def _way_in(sortie: Sortie, other: Vessel, offset: Square) -> Legs | None:
    """To the middle of a long hull if that is within reach, and otherwise to any part of it."""
    agility, squares = sortie.fighter.build.agility, sortie.moves.squares
    for x, y in (offset, *grid.hull(offset, other.facing, other.sheet.footprint)):
        if max(abs(x), abs(y)) <= squares and (
            legs := interception(sortie.helm, agility, sortie.left_ft, sortie.owed_ft, (x, y))
        ):
            return legs
    return None


def _alongside(sortie: Sortie, armed: bool, legs: Legs, climb: int) -> float:
    """The score for being in the target's square, however it is entered."""
    enemy, tables, _ = sortie.rivals[0]
    gain = tables.strike * armed + CREW_FIRE * tables.crew_strike + tables.position.item(0)
    risk = sortie.airspace(climb).risk(wake(sortie.helm, legs, sortie.vessel.sheet.footprint), enemy.vessel)
    return gain - risk - sortie.caution * tables.threat.item(0) - (0 if tables.closes else OPPORTUNITY)


def dive(sortie: Sortie, armed: bool, readied: float) -> Plan | None:
    return next((plan for plan in charges(sortie, armed, readied) if plan.order.finish == "dive"), None)


def _run(sortie: Sortie, plan: Plan) -> Plan | None:
    """For a creature whose goal or prey lies ahead, and further than two moves would take it."""
    state, vessel = sortie.state, sortie.vessel
    if sortie.goal is not None:
        x, y = sortie.goal[0] - vessel.at[0], sortie.goal[1] - vessel.at[1]
    elif sortie.rivals and sortie.rivals[0][1].closes:
        x, y = sortie.rivals[0][2]
    else:
        return None
    ax, ay = grid.STEP[vessel.facing]
    along, across = (x * ax + y * ay) / (ax * ax + ay * ay), abs(x * ay - y * ax) / (ax * ax + ay * ay)
    if along < 3 * sortie.moves.squares or along < 2 * across or vessel.plummeting:
        return None
    run_ft = ratings.feet_left(state, vessel, run=True)
    feet = min(run_ft, int(along - across) * SQUARE_FT)
    legs = (Leg("feet", feet),)
    if feet <= 2 * sortie.left_ft or feet < sortie.owed_ft:
        return None
    end = plot(sortie.helm, legs).end
    airspace = sortie.airspace(0, max(abs(end.dx), abs(end.dy)))
    if airspace.risk(wake(sortie.helm, legs, vessel.sheet.footprint)):
        return None
    return Plan(plan.score, Steer(legs, run=True), "The way ahead is long and clear, so it runs.")
