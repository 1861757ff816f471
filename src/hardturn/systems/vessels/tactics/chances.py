"""The odds of the rules' own rolls, as plain numbers."""

from copy import copy
from functools import lru_cache

from hardturn.core import dice
from hardturn.core.odds import chance
from hardturn.core.rolls import Modifier, Roll
from hardturn.systems.vessels import checks, ratings, spells
from hardturn.systems.vessels.sheets import Spell
from hardturn.systems.vessels.state import Sky, Unit, Vessel


@lru_cache(maxsize=4096)
def roll_chance(thrown: dice.Dice, bonus: int, dc: int | None, naturals: bool) -> float:
    return float(chance(Roll("", "", "", [(bonus, "")], dc, thrown, naturals=naturals)))


def passes(roll: Roll) -> float:
    return roll_chance(roll.dice, roll.bonus(), roll.dc, roll.naturals)


def skill_chance(modifiers: list[Modifier], dc: int) -> float:
    return passes(Roll("", "", "", modifiers, dc))


@lru_cache(maxsize=512)
def mean(text: str) -> float:
    return float(dice.parse(text).mean)


def concentration_chance(state: Sky, vessel: Vessel, caster: Unit, spell: Spell) -> float:
    dc = spells.concentration_dc(vessel, spell)
    return 1 if dc is None else skill_chance(checks.skill_modifiers(state, caster, "concentration"), dc)


def piloting_chance(
    state: Sky, vessel: Vessel, dc: int, ten: checks.Ten = "creatures", turning: bool = False
) -> float:
    pilot = ratings.pilot_of(state, vessel)
    # Making the roll uses up any aid, so it is made for a copy.
    return passes(checks.piloting_roll(state, copy(vessel), pilot, "", "", dc, ten, turning)) if pilot else 0


def obedience(state: Sky, mount: Vessel) -> float:
    """The chance that a stunt is attempted at all."""
    rider = ratings.rider_of(state, mount)
    return skill_chance(checks.skill_modifiers(state, rider, "ride"), state.rules.ride_dc) if rider else 1
