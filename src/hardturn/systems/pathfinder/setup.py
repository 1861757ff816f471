"""From a scenario to the state before initiative."""

from collections.abc import Iterable

from msgspec.structs import replace

from hardturn.core import names
from hardturn.core.schema import Mistake, Path
from hardturn.core.terrain import check_extent
from hardturn.systems.pathfinder.driving import unfit_to_drive
from hardturn.systems.pathfinder.fittings import Character
from hardturn.systems.pathfinder.ground import Ground
from hardturn.systems.pathfinder.orders import CONVEYANCE, HANDS, HULL
from hardturn.systems.pathfinder.propulsion import performance
from hardturn.systems.pathfinder.sheets import Scenario, VehicleSheet
from hardturn.systems.pathfinder.state import Person, State, Vehicle

USUAL_DRIVING = 12
"""A stand-in: the bonus of the driver supplied to a vehicle that names no crew."""
HELM_STATIONS = ("driver", "helm", "pilot")


def set_up(scenario: Scenario) -> State:
    check_extent(scenario.terrain)
    at_sea = any(sheet.type == "water" for sheet in scenario.vehicles)
    state = State(rules=scenario.rules, ground=Ground(scenario.terrain), at_sea=at_sea)
    for i, sheet in enumerate(scenario.vehicles):
        add_vehicle(state, sheet, ("vehicle", i))
    for i, character in enumerate(scenario.creatures):
        add_creature(state, character, ("creature", i))
    return state


def add_creature(state: State, sheet: Character, path: Path) -> list[Person]:
    if sheet.at is None or not sheet.side:
        raise Mistake(path, 'A creature on foot needs a "side" and an "at".')
    _require_distinct((*path, "weapon"), (weapon.name for weapon in sheet.weapons))
    person = Person(sheet=sheet, name=sheet.name, side=sheet.side, hp=sheet.hp, at=sheet.at, on_foot=True)
    return [_enrol(state, person, path)]


def add_vehicle(state: State, sheet: VehicleSheet, path: Path) -> list[Person]:
    """Returns its crew."""
    check_sheet(sheet, path)
    vehicle = state.vehicles[sheet.name] = Vehicle(
        sheet=replace(sheet, crew=()),
        name=sheet.name,
        side=sheet.side,
        at=sheet.at,
        facing=sheet.facing,
        hp=sheet.max_hp,
        speed_ft=sheet.speed_ft,
        altitude_ft=sheet.altitude_ft,
        hands=max(sheet.complement, sheet.rowed_complement) if sheet.hands is None else sheet.hands,
        part_damage=_part_damage(sheet, path),
        moved_round=max(state.initiative.round - 1, 0),
    )
    take_up_openings(vehicle)
    top_ft = performance(state, vehicle).max_speed_ft
    if top_ft and sheet.speed_ft > top_ft:
        raise Mistake(
            (*path, "speed"),
            f'This is its speed at the start, at most {top_ft} ft. For the top speed, give "max_speed".',
        )
    crew = sheet.crew or (Character(name=f"{sheet.name[:53]} driver", driving=USUAL_DRIVING),)
    people = [_embark(state, vehicle, member, (*path, "crew", i)) for i, member in enumerate(crew)]
    _seat_driver(vehicle, people, path)
    return people


def take_up_openings(vehicle: Vehicle) -> None:
    """Apply what a sheet says of how things start, and clear it there so that the GM can `set` it again."""
    sheet = vehicle.sheet
    if sheet.damage is not None:
        vehicle.hp, vehicle.sheet = sheet.max_hp - sheet.damage, replace(sheet, damage=None)
    for engine in sheet.weapons:
        if engine.loaded is not None:
            vehicle.to_load[engine.name] = 0 if engine.loaded else engine.load
            vehicle.to_aim[engine.name] = 0 if engine.loaded else engine.aim
            vehicle.sheet = replace(
                vehicle.sheet, weapons=tuple(replace(w, loaded=None) for w in sheet.weapons)
            )
    listed = tuple(method.title for method in sheet.methods if method.stowed)
    if listed != vehicle.listed_as_stowed:
        vehicle.stowed = vehicle.listed_as_stowed = listed


def take_up_wounds(person: Person) -> None:
    if person.sheet.damage is not None:
        person.hp = person.sheet.hp - person.sheet.damage
        person.sheet = replace(person.sheet, damage=None)


def _part_damage(sheet: VehicleSheet, path: Path) -> dict[str, int]:
    lost = {}
    for typed, amount in sheet.part_damage:
        if (part := names.find(typed, sheet.parts)) is None:
            raise Mistake((*path, "part_damage"), names.unknown(typed, list(sheet.parts), "part"))
        lost[part] = min(amount, sheet.parts[part].hp)
    return lost


def check_sheet(sheet: VehicleSheet, path: Path) -> None:
    if sheet.altitude_ft and sheet.type != "air":
        raise Mistake((*path, "altitude"), 'Only a vehicle with type = "air" has an altitude.')
    if sheet.ram and sheet.team:
        raise Mistake((*path, "ram"), "A pulled vehicle cannot have a ram. Remove one or the other.")
    _require_distinct((*path, "weapon"), (weapon.name for weapon in sheet.weapons))
    parts = [method.title for method in sheet.methods] + list(sheet.animals)
    _require_distinct((*path, "propulsion"), [*parts, HULL, CONVEYANCE, HANDS])


def _require_distinct(path: Path, titles: Iterable[str]) -> None:
    seen: list[str] = []
    for title in titles:
        if names.find(title, seen):
            raise Mistake(path, f'Two things here are called "{title}". Give one another "name".')
        seen.append(title)


def _embark(state: State, vehicle: Vehicle, sheet: Character, path: Path) -> Person:
    if sheet.at is not None or sheet.hidden or sheet.count != 1:
        raise Mistake(
            path, 'Crew have no "at", "hidden" or "count". Give each a block, or count them as "hands".'
        )
    _require_distinct((*path, "weapon"), (w.name for w in (*sheet.weapons, *vehicle.sheet.weapons)))
    side = names.find(sheet.side, [vehicle.side, *state.sides]) or sheet.side or vehicle.side
    person = Person(sheet=sheet, name=sheet.name, side=side, hp=sheet.hp, aboard=vehicle.name)
    return _enrol(state, person, path)


def _enrol(state: State, person: Person, path: Path) -> Person:
    if person.name in state.people or person.name in state.vehicles:
        raise Mistake((*path, "name"), f'"{person.name}" is taken. Give each character a name of their own.')
    state.people[person.name] = person
    take_up_wounds(person)
    return person


def _seat_driver(vehicle: Vehicle, people: list[Person], path: Path) -> None:
    """The first at the driver's station drives; failing that, the first with no station."""
    at_helm = [person for person in people if names.find(person.sheet.station, HELM_STATIONS)]
    if len(at_helm) > vehicle.sheet.driving_space:
        raise Mistake(
            (*path, "crew"), f"The driving space holds {vehicle.sheet.driving_space}. Move someone."
        )
    at_helm = at_helm or [person for person in people if not person.sheet.station][:1]
    for person in at_helm:
        person.at_helm, person.sheet = True, replace(person.sheet, station="")
    if at_helm:
        driver = at_helm[0]
        if why := unfit_to_drive(driver, vehicle):
            raise Mistake((*path, "crew", people.index(driver)), why)
        vehicle.driver, driver.drove = driver.name if driver.able else "", vehicle.name
