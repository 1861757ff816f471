"""The `tactical` bot: what the acting character does with their next action."""

from operator import itemgetter
from random import Random

from hardturn.systems.vessels.aiming import attacks_in_full
from hardturn.systems.vessels.orders import END
from hardturn.systems.vessels.ratings import full_hp
from hardturn.systems.vessels.sheets import HELM
from hardturn.systems.vessels.state import Character, Sky, Vessel
from hardturn.systems.vessels.tactics import duties, emergencies, helm
from hardturn.systems.vessels.tactics.appraisal import Fighter, appraise
from hardturn.systems.vessels.tactics.emergencies import first_legal
from hardturn.systems.vessels.tactics.gunnery import Advice, best_shot, enemies_near, usable_guns

DONE: Advice = (END, "There is nothing more worth doing this turn.")


def tactical(state: Sky, rng: Random) -> Advice:
    turn = state.turn
    if not turn.actions and not (turn.attacks and turn.may_full_attack):
        return DONE
    unit = state.actor()
    vessel = state.vessels[unit.aboard]
    if turn.attacks and unit.station != HELM and turn.attacks >= attacks_in_full(unit.sheet.bab):
        return DONE
    fighter = appraise(state, vessel)
    if fighter.pilot == unit.name and vessel.hp >= 0:
        return helm.command(state, unit, vessel, fighter) or DONE
    assert isinstance(unit, Character)
    in_trouble = unit.prone or vessel.hp < 0 or vessel.plummeting or not fighter.pilot
    if in_trouble and (rescue := first_legal(state, emergencies.rescues(state, unit, vessel))):
        return rescue
    return _serve(state, unit, vessel, fighter) or DONE


def _serve(state: Sky, person: Character, vessel: Vessel, fighter: Fighter) -> Advice | None:
    """A passenger's turn: the best of shooting, mending, boarding and waiting for the right moment."""
    guns = usable_guns(state, person, vessel, fighter)
    if not (guns or state.turn.standard):
        return None
    enemies = enemies_near(state, person.side, vessel)
    shot = best_shot(state, person, vessel, fighter, guns, enemies)
    if not state.turn.standard or person.side != vessel.side:
        return shot[1] if shot else None
    options = [shot] if shot else []
    if vessel.hp < full_hp(vessel):
        options += duties.repairing(state, person, vessel, fighter)
    if person.sheet.spells:
        options += duties.healing(state, person, vessel, fighter)
    if vessel.met:
        options += duties.boarding(state, person, vessel, guns, enemies)
    if fighter.pilot and not vessel.steers and helm.can_steer(vessel, fighter.pilot):
        options += duties.diving(state, vessel, fighter, guns, enemies, shot[0] if shot else 0)
    if options:
        return max(options, key=itemgetter(0))[1]
    return first_legal(state, duties.waiting(state, person, vessel, fighter, guns, enemies))
