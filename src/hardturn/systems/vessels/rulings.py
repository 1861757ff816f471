"""What the GM's overrides need: reinforcements, any check, and making sense of an edit."""

from collections.abc import Mapping

from hardturn.core import names, victory
from hardturn.core.errors import Illegal
from hardturn.core.rolls import Roll
from hardturn.core.system import Rulings
from hardturn.core.table import Table
from hardturn.systems.vessels import checks, damage, hulls, turns
from hardturn.systems.vessels.control import is_unattended
from hardturn.systems.vessels.ratings import in_control, is_vehicle, pilot_of
from hardturn.systems.vessels.setup import embark, launch
from hardturn.systems.vessels.sheets import (
    DECK,
    HELM,
    PILOTS_KEYS,
    SADDLE,
    CrewSheet,
    Newcomer,
    VesselSheet,
    station_named,
)
from hardturn.systems.vessels.state import Character, Fall, Sky, Unit, Vessel
from hardturn.systems.vessels.tables import Save

SAVES: tuple[Save, ...] = ("fortitude", "reflex", "will")
STATS = ("attack", "damage", "ac", "speed", "initiative", "str", *SAVES, *checks.SKILLS)
_COUNTERS = ("flown_ft", "last_round_ft", "carried_ft", "bends", "steers", "approach_rounds", "rollout_ft")
_MOST_COUNTED = 200_000
_GM = "the GM's ruling"
_SET_INSTEAD = {
    "health": "hp",
    "fighting": "hp",
    "colours": "side",
    "starting_speed": "last_round_ft",
    "initiative": "initiative_count",
    "fixed_count": "initiative_count",
}
_CREW_ADVICE = 'Use "add NAME kind=crew aboard=VESSEL", "remove NAME" or "set NAME.aboard VESSEL".'


def add(table: Table, state: Sky, sheet: VesselSheet | Newcomer) -> None:
    if isinstance(sheet, VesselSheet):
        _add_vessel(table, state, sheet)
        return
    vessel = state.vessels[names.match(sheet.aboard, state.vessels, "vessel")]
    member = CrewSheet(**{key: getattr(sheet, key) for key in CrewSheet.__struct_fields__})
    person = embark(state, vessel, member, station_named(sheet.station) or DECK)
    turns.roll_initiative(table, state, person)


def _add_vessel(table: Table, state: Sky, sheet: VesselSheet) -> None:
    vessel = launch(state, sheet)
    _fill_initiative(table, state)
    _excuse_missed_turn(state, vessel)


def _excuse_missed_turn(state: Sky, vessel: Vessel) -> None:
    """If play has passed its pilot's new count, it must not drift or plummet for a turn that it never had."""
    pilot = pilot_of(state, vessel)
    if pilot is not None and is_unattended(vessel) and state.initiative.has_come_up(pilot.name):
        vessel.pilot, vessel.steers = pilot.name, 1
        vessel.flown_ft = max(vessel.last_round_ft, vessel.sheet.min_speed_ft)


def why_not_set(state: Sky, name: str, key: str) -> str:
    """Why the value just given to a unit's key could have no effect, or ""."""
    unit = state.find(name)
    if isinstance(unit, Vessel) and (reason := _why_not_on_vessel(state, unit, key)):
        return reason
    return f"That would change nothing now. Set {name}.{_SET_INSTEAD[key]}." if key in _SET_INSTEAD else ""


def _why_not_on_vessel(state: Sky, vessel: Vessel, key: str) -> str:
    name = vessel.name
    if key in ("crew", "passengers", "derelict"):
        return f"{name}'s crew are changed one at a time. {_CREW_ADVICE}"
    if key == "holding":
        return f"A hold is set on the vessel that is held: set its held_by to {name}."
    if is_vehicle(vessel) and (key in PILOTS_KEYS or key == "spell"):
        return f"{name} is a vehicle, and has no {key} of its own. Set it on {vessel.pilot or 'its pilot'}."
    if is_vehicle(vessel) and key == "fortitude":
        return f"A vehicle's Fortitude is its Engineering modifier. Set {name}.engineering."
    if key == "plummeting" and vessel.plummeting and (vessel.altitude == "ground" or not state.rules.gravity):
        return f"{name} has nowhere to fall."
    if key == "plummeting" and not vessel.plummeting and vessel.fall and vessel.hp < 0:
        return f"Below 0 hit points, {name} cannot stay up. Set {name}.hp first."
    if key == "out_of_control" and vessel.plummeting and not vessel.out_of_control:
        return f"{name} is out of control for as long as it plummets. Set {name}.plummeting false."
    if key == "out_of_control" and vessel.out_of_control and not is_vehicle(vessel) and vessel.hp >= 0:
        return f"A conscious creature is in control unless it plummets. Set {name}.plummeting true."
    if key == "rollout_ft" and vessel.rollout_ft and vessel.altitude != "ground":
        return f"{name} is in the air, so it has no roll-out."
    return ""


def settle(table: Table, state: Sky) -> None:
    for name, unit in (*state.vessels.items(), *state.crew.items()):
        if unit.name != name:
            raise Illegal(f"{name} cannot be renamed during a battle.")
    for person in state.crew.values():
        _settle_character(state, person)
    for vessel in state.vessels.values():
        _settle_vessel(state, vessel)
    _settle_holds(state)
    _fill_initiative(table, state)
    state.boarders = ()
    for name in (*state.crew, *state.vessels):
        damage.reckon(table, state, state.find(name), _GM)
    for vessel in state.vessels.values():
        state.muster(vessel)
    acting = state.initiative.acting
    if not (acting and state.can_act(state.actor())):
        victory.judge(table, state)
        if acting:
            turns.end_turn(table, state, state.actor())
        elif state.result is None:
            turns.next_turn(table, state)


def _settle_character(state: Sky, person: Character) -> None:
    if person.aboard and person.aboard not in state.vessels:
        if (found := names.find(person.aboard, state.vessels)) is None:
            raise Illegal(names.unknown(person.aboard, list(state.vessels), "vessel"))
        person.aboard = found
    person.station = station_named(person.station)
    if not person.station:
        raise Illegal(f'{person.name} needs a station, such as "deck".')
    if person.station == HELM and person.aboard and state.vessels[person.aboard].sheet.creature:
        person.station = SADDLE


def _settle_vessel(state: Sky, vessel: Vessel) -> None:
    for counter in _COUNTERS:
        if not 0 <= getattr(vessel, counter) <= _MOST_COUNTED:
            raise Illegal(f"{vessel.name}'s {counter} must be from 0 to {_MOST_COUNTED:,}.")
    vessel.passengers = tuple(person.name for person in state.crew.values() if person.aboard == vessel.name)
    for person in state.aboard(vessel):
        if person.side == vessel.colours:
            person.side = vessel.side
    vessel.colours = vessel.side
    if vessel.pilot not in (vessel.name, *vessel.passengers):
        vessel.pilot = ""
    vessel.aids = tuple(name for name in vessel.aids if name in vessel.passengers)
    vessel.met = {
        name: side for name, side in vessel.met.items() if name in state.vessels and name != vessel.name
    }
    hulls.draw_clear(state, vessel)
    aloft = vessel.altitude != "ground"
    if aloft:
        vessel.rollout_ft = 0
    if not (aloft and state.rules.gravity):
        vessel.plummeting, vessel.fall = False, None
    elif vessel.hp < 0 and vessel.health == "helpless":
        vessel.plummeting = True
    if vessel.plummeting:
        vessel.fall = vessel.fall or Fall(vessel.altitude, state.initiative.round)
    vessel.out_of_control = vessel.plummeting or (
        vessel.out_of_control and (is_vehicle(vessel) or vessel.hp < 0)
    )


def _settle_holds(state: Sky) -> None:
    """A hold is edited from the end that is held."""
    held = {vessel.held_by: vessel for vessel in state.vessels.values() if vessel.held_by}
    for vessel in state.vessels.values():
        if vessel.held_by and (vessel.held_by not in state.vessels or vessel.held_by == vessel.name):
            raise Illegal(f"{vessel.name} can be held only by another vessel, spelled as it is named.")
        if vessel.held_by and held[vessel.held_by] is not vessel:
            raise Illegal(f"{vessel.held_by} can hold only one vessel.")
        vessel.holding = held[vessel.name].name if vessel.name in held else ""


def _fill_initiative(table: Table, state: Sky) -> None:
    """Give a place to newcomers and to anyone whose fixed count has been changed."""
    initiative = state.initiative
    placed = {place.name for place in initiative.order}
    waiting = {place.name for place in initiative.order[initiative.done :]}
    for figure in list(state.figures()):
        unit = state.find(figure.name)
        refixed = unit.sheet.initiative_count not in (None, unit.fixed_count)
        if figure.name in placed and (refixed or not figure.takes_turns):
            initiative.leave(figure.name)
        if figure.takes_turns and (refixed or figure.name not in placed):
            turns.roll_initiative(table, state, unit)
        vessel = state.vessels.get(unit.aboard)
        if refixed and figure.name in waiting and vessel and pilot_of(state, vessel) is unit:
            _excuse_missed_turn(state, vessel)


def check(table: Table, state: Sky, name: str, stat: str, dc: int, modifier: int) -> bool:
    unit, extra = state.find(name), [(modifier, "GM")]
    stat = {"fort": "fortitude", "ref": "reflex", "strength": "str", "dexterity": "dex"}.get(
        stat.lower(), stat.lower()
    )
    for save in SAVES:
        if save == stat:
            return checks.saves(table, state, unit, save, dc, extra)
    if stat == "piloting" and unit.aboard:
        return _piloting(table, state, unit, dc, modifier)
    if stat in ("str", "dex"):
        ability = unit.sheet.strength if stat == "str" else unit.sheet.dex
        modifiers = [(ability, stat.capitalize()), *state.bonuses(stat, name)]
    else:
        modifiers = checks.skill_modifiers(state, unit, stat)
    return table.check(
        Roll("" if is_vehicle(unit) else name, stat.capitalize(), "checks", modifiers + extra, dc)
    )


def _piloting(table: Table, state: Sky, unit: Unit, dc: int, modifier: int) -> bool:
    vessel = state.vessels[unit.aboard]
    pilot = in_control(state, vessel) if unit is vessel else unit
    if pilot is None:
        table.tell("out-of-control", f"Nobody is in control of {vessel.name}, so it fails.")
        return False
    return table.check(
        checks.piloting_roll(state, vessel, pilot, "Piloting", "checks", dc, extra=[(modifier, "GM")])
    )


def _hurt(table: Table, state: Sky, roll: Roll, halved: Mapping[str, bool], energy: str) -> None:
    damage.hurt(table, state, roll, halved, energy, energy or _GM)


RULINGS = Rulings[Sky](
    stats=STATS,
    joiners={"vessel": VesselSheet, "crew": Newcomer},
    add=add,
    settle=settle,
    check=check,
    hurt=_hurt,
    heal=damage.heal,
    why_not_set=why_not_set,
)
