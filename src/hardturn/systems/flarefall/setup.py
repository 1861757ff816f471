"""From a scenario to the state before the first turn."""

from msgspec import structs

from hardturn.core import names
from hardturn.core.schema import Mistake, Path
from hardturn.systems.flarefall.ground import Landscape
from hardturn.systems.flarefall.sheets import Crew, Person, Scenario, VehicleSheet, Weapon
from hardturn.systems.flarefall.state import Character, State, Vehicle, full_hp

LONGEST_NAME = 60


def set_up(scenario: Scenario) -> State:
    state = State(rules=scenario.rules, landscape=Landscape(scenario.terrain))
    for i, sheet in enumerate(scenario.vehicles):
        add_vehicle(state, sheet, ("vehicle", i))
    for i, person in enumerate(scenario.people):
        add_person(state, person, ("person", i))
    return state


def crew_of(sheet: VehicleSheet) -> tuple[Crew, ...]:
    if sheet.crew is not None:
        return sheet.crew
    return (Crew(name=f"{sheet.name[: LONGEST_NAME - len(' pilot')]} pilot", speed=2),)


def pilot_of(sheet: VehicleSheet) -> Crew | None:
    crew = crew_of(sheet)
    willing = [member for member in crew if member.pilot] or [m for m in crew[:1] if m.pilot is None]
    return willing[0] if willing else None


def add_vehicle(state: State, sheet: VehicleSheet, path: Path) -> list[Character]:
    _check_vehicle(sheet, path)
    _claim(state, sheet.name, path)
    vehicle = state.vehicles[sheet.name] = Vehicle(
        sheet=structs.replace(sheet, crew=()),
        name=sheet.name,
        side=sheet.side,
        hp=_starting_hp(sheet, path),
        max_hp=sheet.hp,
        at=sheet.at,
        facing=sheet.facing,
        moving=sheet.moving,
    )
    for i, member in enumerate(crew_of(sheet)):
        _check_weapons(member.weapons + sheet.weapons, (*path, "crew", i))
        _enlist(state, member, member.side or sheet.side, (*path, "crew", i)).aboard = sheet.name
        vehicle.riders.append(member.name)
    if pilot := pilot_of(sheet):
        vehicle.pilot = pilot.name
    return state.riders(vehicle)


def add_person(state: State, person: Person, path: Path) -> Character:
    _check_weapons(person.weapons, path)
    sheet = Crew(
        **{key: value for key, value in structs.asdict(person).items() if key in Crew.__struct_fields__}
    )
    character = _enlist(state, sheet, person.side, path)
    character.at = person.at
    return character


def _enlist(state: State, sheet: Crew, side: str, path: Path) -> Character:
    _claim(state, sheet.name, path)
    character = Character(
        sheet=structs.replace(sheet, pilot=None),
        name=sheet.name,
        side=side,
        hp=_starting_hp(sheet, path),
        max_hp=sheet.hp,
    )
    state.characters[sheet.name] = character
    return character


def _claim(state: State, name: str, path: Path) -> None:
    if name in state.vehicles or name in state.characters:
        raise Mistake((*path, "name"), f'Two are named "{name}". Give each a name of its own.')


def _starting_hp(sheet: Crew | VehicleSheet, path: Path) -> int:
    full = full_hp(sheet)
    if sheet.hp_lost >= full:
        raise Mistake((*path, "hp_lost"), f"{sheet.name} has {full} hit points. Give {full - 1} or less.")
    return full - sheet.hp_lost


def _check_vehicle(sheet: VehicleSheet, path: Path) -> None:
    crew = crew_of(sheet)
    if len(crew) > sheet.seats:
        seats = names.counted(sheet.seats, "seat")
        raise Mistake((*path, "crew"), f"{sheet.name} has {seats} for a crew of {len(crew)}. Raise `seats`.")
    pilots = [i for i, member in enumerate(crew) if member.pilot]
    if len(pilots) > 1:
        cause = f"{crew[pilots[0]].name} already pilots {sheet.name}. Give `pilot = true` to only one."
        raise Mistake((*path, "crew", pilots[1], "pilot"), cause)
    if sheet.moving > sheet.speed_m:
        raise Mistake(
            (*path, "moving"), f"{sheet.name} cannot move so far. Give {sheet.speed_m:g} m or less."
        )


def _check_weapons(weapons: tuple[Weapon, ...], path: Path) -> None:
    seen: dict[str, Weapon] = {}
    for weapon in weapons:
        if seen.setdefault(names.fold(weapon.name), weapon) != weapon:
            raise Mistake((*path, "weapon"), f'Two different weapons are named "{weapon.name}". Rename one.')
