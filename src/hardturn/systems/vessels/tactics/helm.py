"""A pilot's turn: when to fire and when to fly, with always an action kept for staying up."""

from operator import itemgetter

from msgspec import structs

from hardturn.core import victory
from hardturn.systems.vessels import ratings
from hardturn.systems.vessels.flight import UNSTEERED
from hardturn.systems.vessels.orders import Leg
from hardturn.systems.vessels.state import Character, Sky, Unit, Vessel
from hardturn.systems.vessels.tactics import duties, emergencies
from hardturn.systems.vessels.tactics.appraisal import Fighter
from hardturn.systems.vessels.tactics.armament import Guns
from hardturn.systems.vessels.tactics.emergencies import first_legal
from hardturn.systems.vessels.tactics.gunnery import (
    Advice,
    Enemy,
    Option,
    best_shot,
    enemies_near,
    usable_guns,
)
from hardturn.systems.vessels.tactics.piloting import best_plan, dive
from hardturn.systems.vessels.tactics.sortie import Plan, Sortie

GOOD_SHOT = 0.9
"""A shot this near to the best that a pilot could have is taken without looking for a better."""


def can_steer(vessel: Vessel, pilot: str) -> bool:
    """Whether a vessel is free to be flown by this pilot."""
    if vessel.hp < 0 or vessel.altitude == "ground" or ratings.is_held(vessel):
        return False
    return not vessel.steers or (vessel.steers < ratings.STEERS_A_ROUND and vessel.pilot == pilot)


def must_steer(state: Sky, vessel: Vessel) -> bool:
    """Whether ending the turn now would leave it drifting or too slow."""
    if vessel.plummeting or not (vessel.steers or vessel.sheet.creature):
        return True
    return bool(ratings.feet_short(state, vessel) and ratings.feet_left(state, vessel))


def _needs_both_actions(state: Sky, vessel: Vessel) -> bool:
    """To recover, or for a creature that one move does not carry its Minimum Speed."""
    if vessel.plummeting:
        return True
    return vessel.sheet.creature and ratings.feet_short(state, vessel) > ratings.feet_left(state, vessel)


def command(state: Sky, pilot: Unit, vessel: Vessel, fighter: Fighter) -> Advice | None:
    actions = state.turn.actions
    steering = actions > 0 and can_steer(vessel, pilot.name)
    if actions and not steering and (way_out := _way_out(state, pilot, vessel)):
        return way_out
    bound = steering and must_steer(state, vessel)
    hands_full = bound and (actions < 2 or _needs_both_actions(state, vessel))
    # A creature goes twice as far if it does not stop to fight.
    racing = steering and state.goals and vessel.sheet.creature and victory.goal_of(state, pilot.side)
    guns = () if hands_full or racing else usable_guns(state, pilot, vessel, fighter)
    if not (guns or steering or (actions and pilot.sheet.spells)):
        return None
    enemies = enemies_near(state, pilot.side, vessel)
    deed = None if hands_full else _deed(state, pilot, vessel, fighter, guns, enemies)
    if not steering or (deed and actions < 2):
        return deed[1] if deed else None
    sortie = Sortie(state, pilot, vessel, fighter, enemies)
    return _fire_or_fly(sortie, deed, armed=bool(guns) and actions > 1, bound=bound)


def _way_out(state: Sky, pilot: Unit, vessel: Vessel) -> Advice | None:
    if vessel.altitude == "ground" or ratings.is_held(vessel):
        return first_legal(state, emergencies.escapes(state, pilot, vessel))
    if vessel.plummeting and isinstance(pilot, Character):
        return first_legal(state, emergencies.rescues(state, pilot, vessel))
    return None


def _deed(
    state: Sky, pilot: Unit, vessel: Vessel, fighter: Fighter, guns: Guns, enemies: list[Enemy]
) -> Option | None:
    """The best use of the standard action from here."""
    shot = best_shot(state, pilot, vessel, fighter, guns, enemies) if guns else None
    if not (pilot.sheet.spells and state.turn.standard and state.turn.actions):
        return shot
    options = [*duties.healing(state, pilot, vessel, fighter), *filter(None, [shot])]
    return max(options, key=itemgetter(0), default=None)


def _fire_or_fly(sortie: Sortie, deed: Option | None, armed: bool, bound: bool) -> Advice | None:
    """Fire first and then move away, or move first for a better shot."""
    state, now = sortie.state, 0.0
    if state.readied and (awaited := _dive_awaited(sortie, armed)):
        return awaited.order, f"{awaited.reason} The crew are holding their fire for it."
    if deed:
        if not sortie.rivals:
            return deed[1]
        enemy, tables, _ = sortie.rivals[0]
        now = deed[0] / (enemy.price * tables.peak)
        if now >= GOOD_SHOT * tables.strike:
            return deed[1]
    plan = best_plan(sortie, armed)
    if deed and now + sortie.top_score(armed=False) >= plan.score:
        return deed[1]
    if state.boarders and (shaking := _shaking(sortie, plan)):
        return shaking
    if plan.order == UNSTEERED and not bound:
        return deed[1] if deed else first_legal(state, _locks(sortie))
    return plan.order, plan.reason


def _locks(sortie: Sortie) -> list[Advice]:
    guns = sortie.fighter.guns[sortie.pilot.name]
    return list(duties.locks(guns, sortie.rivals[0][0].vessel)) if sortie.rivals else []


def _dive_awaited(sortie: Sortie, armed: bool) -> Plan | None:
    """The dive that the crew have readied attacks for, if it can still be made."""
    state, vessel = sortie.state, sortie.vessel
    waiting = [state.readied[name] for name in vessel.passengers if name in state.readied]
    targets = [shot.target for shot in waiting if shot.for_dive]
    for enemy, _, _ in sortie.rivals:
        if enemy.vessel.name in targets:
            return dive(Sortie(state, sortie.pilot, vessel, sortie.fighter, [enemy]), armed, readied=1)
    return None


def _shaking(sortie: Sortie, plan: Plan) -> Advice | None:
    """The plan with Shake Loose for its stunt, if that could be rid of a boarder."""
    order = plan.order
    if order.stunts() not in ([], ["complex"]) or order.run:
        return None
    if not emergencies.can_shake_off(sortie.state, sortie.pilot, sortie.vessel):
        return None
    legs = (*(leg for leg in order.legs if leg.kind != "complex"), Leg("shake-loose"))
    return structs.replace(order, legs=legs), "Shake Loose may throw a boarder overboard, and no friend."
