"""The `tactical` bot: what each character does with their next action."""

from operator import itemgetter
from random import Random

from msgspec import structs

from hardturn.systems.vessels import ratings
from hardturn.systems.vessels.flight import UNSTEERED
from hardturn.systems.vessels.orders import END, STUNT_LEGS, Leg
from hardturn.systems.vessels.state import Character, Sky, Unit, Vessel
from hardturn.systems.vessels.tactics import duties, emergencies
from hardturn.systems.vessels.tactics.appraisal import Fighter, appraise
from hardturn.systems.vessels.tactics.emergencies import first_legal
from hardturn.systems.vessels.tactics.gunnery import (
    Advice,
    Enemy,
    best_shot,
    enemies_near,
    shots,
    usable_guns,
)
from hardturn.systems.vessels.tactics.piloting import Plan, Sortie

DONE: Advice = (END, "There is nothing more worth doing this turn.")
GOOD_SHOT = 0.9
"""A shot this near to the best that a pilot could have is taken without looking for a better."""


def tactical(state: Sky, rng: Random) -> Advice:
    turn, unit = state.turn, state.actor()
    if not turn.actions and not (turn.attacks and turn.may_full_attack):
        return DONE
    vessel = state.vessels[unit.aboard]
    fighter = appraise(state, vessel)
    if fighter.pilot == unit.name and vessel.hp >= 0:
        return _fly(state, unit, vessel, fighter) or DONE
    assert isinstance(unit, Character)
    if (unit.prone or vessel.hp < 0 or vessel.plummeting or not fighter.pilot) and (
        rescue := first_legal(state, emergencies.rescues(state, unit, vessel))
    ):
        return rescue
    return _serve(state, unit, vessel, fighter) or DONE


def _serve(state: Sky, person: Character, vessel: Vessel, fighter: Fighter) -> Advice | None:
    turn, guns = state.turn, usable_guns(state, person, vessel, fighter)
    if not (guns or turn.standard):
        return None
    enemies = enemies_near(state, person.side, vessel)
    found = best_shot(state, person, shots(state, person, vessel, fighter, guns, enemies), turn.actions > 1)
    if not turn.standard:
        return found[1] if found else None
    worth = found[0][0] if found else 0
    options = [(worth, found[1])] if found else []
    options += duties.mending(state, person, vessel, fighter)
    if vessel.met and person.side == vessel.side:
        options += duties.boarding(state, person, vessel, guns, enemies)
    if (
        can_steer(state, vessel, fighter.pilot)
        and not (vessel.steers or state.goals)
        and person.side == vessel.side
    ):
        options += duties.diving(state, vessel, fighter, guns, enemies, worth)
    if options:
        return max(options, key=itemgetter(0))[1]
    return first_legal(state, duties.waiting(state, person, vessel, fighter, guns, enemies))


def can_steer(state: Sky, vessel: Vessel, pilot: str) -> bool:
    """Whether a vessel is free to be flown by this pilot."""
    if not pilot or vessel.hp < 0 or vessel.altitude == "ground" or ratings.is_held(vessel):
        return False
    return not vessel.steers or (vessel.steers < ratings.STEERS_A_ROUND and vessel.pilot == pilot)


def must_steer(state: Sky, vessel: Vessel) -> bool:
    """Whether ending the turn now would leave it drifting or too slow."""
    if vessel.plummeting or not (vessel.steers or vessel.sheet.creature):
        return True
    return bool(ratings.feet_short(state, vessel) and ratings.feet_left(state, vessel))


def _fly(state: Sky, pilot: Unit, vessel: Vessel, fighter: Fighter) -> Advice | None:
    turn = state.turn
    steering = turn.actions > 0 and can_steer(state, vessel, pilot.name)
    if not steering and turn.actions and (way_out := _way_out(state, pilot, vessel)):
        return way_out
    enemies = enemies_near(state, pilot.side, vessel)
    bound = steering and must_steer(state, vessel)
    racing = steering and bool(state.goals) and vessel.sheet.creature and _has_goal(state, pilot)
    guns = (
        []
        if racing or (bound and (turn.actions < 2 or vessel.plummeting))
        else usable_guns(state, pilot, vessel, fighter)
    )
    found = (
        best_shot(state, pilot, shots(state, pilot, vessel, fighter, guns, enemies), False) if guns else None
    )
    last_action = turn.actions < 2
    if (last_action or not steering) and not bound:
        if turn.standard and pilot.sheet.spells:
            cure = max(duties.mending(state, pilot, vessel, fighter), key=itemgetter(0), default=None)
            if cure and cure[0] > (found[0][0] if found else 0):
                return cure[1]
        if found:
            return found[1]
    if not steering:
        return None
    sortie = Sortie(state, pilot, vessel, fighter, enemies)
    if found and _is_good_shot(sortie, found[0][0]):
        return found[1]
    armed = bool(guns) and not last_action
    plan = _dive_awaited(state, sortie, enemies, armed) or sortie.best(armed)
    if found and plan.order.finish != "dive" and _firing_first(sortie, found[0][0]) >= plan.score:
        return found[1]
    if not bound and plan.order == UNSTEERED:
        return None
    return _shaking(state, pilot, vessel, plan) if state.boarders else (plan.order, plan.reason)


def _has_goal(state: Sky, pilot: Unit) -> bool:
    return any(goal.kind != "last standing" and goal.is_for(pilot.side) for goal in state.goals)


def _way_out(state: Sky, pilot: Unit, vessel: Vessel) -> Advice | None:
    if vessel.altitude == "ground" or ratings.is_held(vessel):
        return first_legal(state, emergencies.escapes(state, pilot, vessel))
    if vessel.plummeting and isinstance(pilot, Character):
        return first_legal(state, emergencies.rescues(state, pilot, vessel))
    return None


def _as_score(sortie: Sortie, worth: float) -> float:
    enemy, tables, _ = sortie.rivals[0]
    return worth / (enemy.price * tables.peak)


def _is_good_shot(sortie: Sortie, worth: float) -> bool:
    return not sortie.rivals or _as_score(sortie, worth) >= GOOD_SHOT * sortie.rivals[0][1].strike


def _firing_first(sortie: Sortie, worth: float) -> float:
    """The score of taking a shot now, and then the best move that needs no shot at its end."""
    return _as_score(sortie, worth) + float(sortie.scores(False).max())


def _dive_awaited(state: Sky, sortie: Sortie, enemies: list[Enemy], armed: bool) -> Plan | None:
    """The dive that the crew are holding their fire for, if it can still be made."""
    vessel, fighter = sortie.vessel, sortie.fighter
    for name in vessel.passengers if state.readied else ():
        shot = state.readied.get(name)
        for enemy in enemies if shot and shot.for_dive else ():
            if shot and enemy.vessel.name == shot.target:
                plan = Sortie(state, sortie.pilot, vessel, fighter, [enemy]).charge(armed, readied=1)
                if plan and plan.order.finish == "dive":
                    return plan
    return None


def _shaking(state: Sky, pilot: Unit, vessel: Vessel, plan: Plan) -> Advice:
    """The plan, with Shake Loose in place of a Complex Stunt if that could be rid of a boarder."""
    order = plan.order
    legs = tuple(leg for leg in order.legs if leg.kind != "complex")
    if (
        order.finish
        or any(leg.kind in STUNT_LEGS for leg in legs)
        or not emergencies.can_shake_off(state, pilot, vessel)
    ):
        return order, plan.reason
    return structs.replace(
        order, legs=(*legs, Leg("shake-loose"))
    ), "Shake Loose may throw the boarders overboard."
