"""Piloting checks, other skills and saving throws."""

from collections.abc import Sequence
from typing import Literal

from msgspec import structs

from hardturn.core import dice
from hardturn.core.rolls import Modifier, Roll
from hardturn.core.table import Table
from hardturn.systems.vessels.ratings import in_control, is_vehicle, pilot_of, turn_modifier
from hardturn.systems.vessels.state import Character, Sky, Unit, Vessel
from hardturn.systems.vessels.tables import SIZE_MODIFIER, Save, Size

Ten = Literal["ordered", "creatures", "never"]
"""Who takes 10 on a Piloting check: this pilot, only a creature that passes by it, or nobody."""

TEN = dice.parse("10")
CREATURE_BONUS = 8
AID_BONUS = 2
AID_DC = 10
LANDING_DC = TAKE_OFF_DC = 15
HARD_CLIMB_DC = RECOVERY_DC = COLLISION_SAVE_DC = 20
EARLY_STOP_DC = 25
DC_PER_STEP = 5
SKILLS = ("piloting", "engineering", "ride", "balance", "climb", "jump", "concentration")


def collision_dc(size: Size) -> int:
    return 10 - SIZE_MODIFIER[size]


def hard_turn_dc(steps: int) -> int:
    return DC_PER_STEP * abs(steps)


def complex_stunt_dc(dodge: int) -> int:
    return 5 + DC_PER_STEP * dodge


def piloting_modifiers(state: Sky, vessel: Vessel, pilot: Unit, turning: bool = False) -> list[Modifier]:
    """`turning` is for the stunts that use the Turn Modifier."""
    modifiers = [(pilot.sheet.piloting, "Piloting"), (vessel.sheet.handling, "Handling")]
    if vessel.sheet.creature:
        modifiers.append((CREATURE_BONUS, "born to fly"))
    if turning:
        modifiers.append((turn_modifier(state, vessel), "Turn"))
    for helper in vessel.aids:
        modifiers.append((AID_BONUS, f"{helper}'s aid"))
    if state.effects:
        modifiers += state.bonuses("piloting", pilot.name, vessel.name)
    return modifiers


def piloting_roll(
    state: Sky,
    vessel: Vessel,
    pilot: Unit,
    name: str,
    rule: str,
    dc: int | None,
    ten: Ten = "creatures",
    turning: bool = False,
    extra: Sequence[Modifier] = (),
) -> Roll:
    """The roll for a Piloting check that is about to be made. It uses up any aid."""
    modifiers = piloting_modifiers(state, vessel, pilot, turning)
    modifiers += extra
    vessel.aids = ()
    roll = Roll(pilot.name, name, rule, modifiers, dc)
    enough = ten == "creatures" and vessel.sheet.creature and dc is not None and 10 + roll.bonus() >= dc
    if enough or ten == "ordered":
        return Roll(pilot.name, f"{name}, taking 10", rule, modifiers, dc, TEN)
    return roll


def risking_a_one(vessel: Vessel, roll: Roll) -> Roll:
    """A Hard Turn's roll, marked so that its chance counts a natural 1 as a failure. A 20 is only a 20."""
    return structs.replace(roll, naturals=not vessel.sheet.creature and roll.passes(20, 20 + roll.bonus()))


def skill_modifiers(state: Sky, unit: Unit, skill: str) -> list[Modifier]:
    """A skill that the sheet does not list is +0."""
    ranks = getattr(unit.sheet, skill, 0) if skill in SKILLS else 0
    return [(ranks, skill.capitalize()), *state.bonuses(skill, unit.name)]


def repair_modifiers(state: Sky, vessel: Vessel, engineer: Unit) -> list[Modifier]:
    build = [(vessel.sheet.engineering, vessel.name), *state.bonuses("engineering", vessel.name)]
    return skill_modifiers(state, engineer, "engineering") + build


def save_roll(state: Sky, unit: Unit, save: Save, dc: int, extra: Sequence[Modifier] = ()) -> Roll | None:
    """None if the save fails without a roll. A vehicle's Will is its pilot's."""
    saver: Unit | None = unit
    if isinstance(unit, Vessel):
        saver = in_control(state, unit) if save == "reflex" else pilot_of(state, unit)
        if save == "fortitude":
            saver = saver or unit
    if saver is None or (save == "reflex" and saver.hp < 0):
        return None
    if save == "fortitude" and isinstance(unit, Vessel) and is_vehicle(unit):
        modifiers = [(unit.sheet.engineering, "Engineering"), *state.bonuses(save, unit.name)]
    else:
        modifiers = [
            (getattr(saver.sheet, save), save.capitalize()),
            *state.bonuses(save, unit.name, saver.name),
        ]
    if save == "reflex" and isinstance(unit, Character):
        modifiers.append((unit.sheet.dex, "Dex"))
    elif save == "reflex" and isinstance(unit, Vessel) and is_vehicle(unit):
        modifiers.append((unit.sheet.handling, "Handling"))
    who = "" if is_vehicle(saver) else saver.name
    name = f"{save.capitalize()} save" + ("" if who == unit.name else f" for {unit.name}")
    return Roll(who, name, "saves", [*modifiers, *extra], dc, naturals=True)


def saves(table: Table, state: Sky, unit: Unit, save: Save, dc: int, extra: Sequence[Modifier] = ()) -> bool:
    roll = save_roll(state, unit, save, dc, extra)
    if roll is None:
        table.tell("saves", f"{unit.name} cannot make a {save.capitalize()} save.")
    return roll is not None and table.check(roll)
