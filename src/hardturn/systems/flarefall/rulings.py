"""The Plot Twister's overrides."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from hardturn.core import names
from hardturn.core.errors import Illegal
from hardturn.core.rolls import Harm, Roll, in_full
from hardturn.core.system import Rulings
from hardturn.core.table import Table
from hardturn.systems.flarefall import checks, damage, setup, turns
from hardturn.systems.flarefall.sheets import ATTRIBUTES, Person, VehicleSheet
from hardturn.systems.flarefall.state import Character, State, Unit, Vehicle, full_hp


def add(table: Table, state: State, block: VehicleSheet | Person) -> None:
    if isinstance(block, Person):
        arrivals = [setup.add_person(state, block, ())]
    else:
        arrivals = setup.add_vehicle(state, block, ())
    for character in arrivals:
        turns.join(state, character)


def settle(table: Table, state: State) -> None:
    for character in state.characters.values():
        _settle_hp(character)
        _settle_place(state, character)
        _settle_seat(state, character)
    for vehicle in state.vehicles.values():
        _settle_hp(vehicle)
        _settle_pilot(state, vehicle)
        damage.check_controls(table, state, vehicle)
    for name, dented in state.dents.items():
        state.dents[name] = min(dented, state.threshold(state.find(name)) - 1)
    if state.result is None and not (state.initiative.acting and turns.can_act(state, state.actor)):
        turns.end_turn(table, state)


def _settle_hp(unit: Unit) -> None:
    if unit.max_hp not in (None, unit.sheet.hp):
        unit.sheet = structs.replace(unit.sheet, hp=unit.max_hp)
        unit.hp = min(unit.hp, full_hp(unit.sheet))
    if unit.hp_lost is not None:
        unit.hp = max(0, full_hp(unit.sheet) - unit.hp_lost)
    unit.hp_lost, unit.max_hp = None, unit.sheet.hp


def _settle_place(state: State, character: Character) -> None:
    """`set NAME.aboard` puts someone on a vehicle, and `set NAME.at` puts them on foot."""
    riding = next((v for v in state.vehicles.values() if character.name in v.riders), None)
    was_aboard, wanted = riding.name if riding else "", character.aboard
    if wanted == was_aboard and bool(wanted) != bool(character.at):
        return
    character.aboard = was_aboard
    state.unseat(character)
    if wanted != was_aboard and names.fold(wanted) not in ("", "none"):
        vehicle = state.vehicles[names.match(wanted, state.vehicles, "vehicle")]
        character.at, character.aboard = None, vehicle.name
        vehicle.riders.append(character.name)
    elif character.at is None:
        raise Illegal(f"{character.name} must be somewhere. Set `at` to put them on foot, or set `aboard`.")


def _settle_seat(state: State, character: Character) -> None:
    """`set NAME.pilot true` or `false`. The vehicle holds the fact, so the sheet's key is cleared again."""
    wanted = character.sheet.pilot
    if wanted is None:
        return
    character.sheet = structs.replace(character.sheet, pilot=None)
    if wanted and not character.aboard:
        raise Illegal(f"{character.name} is on foot. Set `aboard` first.")
    if wanted or state.piloted_by(character):
        state.vehicles[character.aboard].pilot = character.name if wanted else ""


def _settle_pilot(state: State, vehicle: Vehicle) -> None:
    aboard = [name for name in vehicle.riders if name in state.characters]
    strays = [name for name in aboard if state.characters[name].aboard != vehicle.name]
    if strays or vehicle.sheet.crew or len({*aboard}) != len(vehicle.riders):
        raise Illegal(f"To change who rides {vehicle.name}, set a character's `aboard` or `at`.")
    if vehicle.pilot and vehicle.pilot not in aboard:
        nobody = names.fold(vehicle.pilot) == "none"
        vehicle.pilot = "" if nobody else names.match(vehicle.pilot, aboard, f"rider of {vehicle.name}")


def check(table: Table, state: State, name: str, attribute: str, dc: int, modifier: int) -> bool:
    """A vehicle's roll is made by its pilot."""
    unit = state.find(name)
    roller = state.characters.get(unit.pilot) if isinstance(unit, Vehicle) else unit
    if roller is None:
        raise Illegal(f"{name} has no pilot to roll for it. Name a character.")
    attribute = names.match(attribute, ATTRIBUTES, "attribute")
    modifiers = [*checks.modifiers(state, roller, attribute), (modifier, "Plot Twister")]
    thrown = checks.d12(checks.advantage(state, roller, attribute, checks.EVERY_ROLL))
    return table.check(Roll(roller.name, f"{attribute.capitalize()} roll", "roll", modifiers, dc, thrown))


def _halved(total: int) -> int:
    return in_full(total) // 2


def hurt(table: Table, state: State, roll: Roll, victims: Mapping[str, bool], kind: str) -> None:
    units = [state.find(name) for name in victims]
    harms = [damage.harm(state, unit, _halved if victims[unit.name] else in_full) for unit in units]
    for unit, amount in zip(units, table.damage(roll, *harms), strict=True):
        damage.suffer(table, state, unit, amount, kind or "the Plot Twister")


def heal(table: Table, state: State, roll: Roll, patients: Sequence[str], kind: str) -> None:
    """The roll is in hit points: thresholds apply only to damage."""
    amounts = table.damage(roll, *(Harm(name, (1,)) for name in patients))
    for name, amount in zip(patients, amounts, strict=True):
        unit = state.find(name)
        full = max(unit.hp, full_hp(unit.sheet))
        regained = min(amount, full - unit.hp)
        unit.hp += regained
        text = f"{name} regains {names.counted(regained, 'hit point')}."
        table.tell("hit-points", text, f"{unit.hp} of {full} hp")


RULINGS: Rulings[State] = Rulings(
    stats=(*ATTRIBUTES, checks.EVERY_ROLL, checks.AVOID, checks.CALLED_SHOT, "damage", "threshold"),
    has_advantage=True,
    joiners={"vehicle": VehicleSheet, "person": Person},
    add=add,
    settle=settle,
    check=check,
    hurt=hurt,
    heal=heal,
)
