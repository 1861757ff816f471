"""Who and what goes on to the next battle."""

import itertools

from msgspec.structs import replace

from hardturn.core.system import Survivors
from hardturn.systems.pathfinder.driving import unfit_to_drive
from hardturn.systems.pathfinder.fittings import Character
from hardturn.systems.pathfinder.propulsion import performance
from hardturn.systems.pathfinder.setup import HELM_STATIONS
from hardturn.systems.pathfinder.sheets import VehicleSheet
from hardturn.systems.pathfinder.state import DEAD_AT_HP, Person, State, Vehicle


def survivors(state: State) -> Survivors:
    found, aboard = Survivors(), set[str]()
    for vehicle in state.vehicles.values():
        crew = [person for person in state.occupants(vehicle) if _fit(person)]
        if vehicle.hp <= 0 or vehicle.fate in ("destroyed", "sunk"):
            found.notes.append(f"{(vehicle.fate or 'wrecked').capitalize()}: {vehicle.name}.")
        elif not crew:
            found.notes.append(f"Left behind with nobody fit aboard: {vehicle.name}.")
        else:
            found.sheets.append(_vehicle(state, vehicle, crew))
            dead = [name for name in vehicle.sheet.animals if name not in vehicle.team()]
            found.notes += [f"Dead in harness: {vehicle.name}'s {name}." for name in dead]
            aboard.add(vehicle.name)
    for person in state.people.values():
        afloat = person.aboard in state.vehicles and state.vehicles[person.aboard].sheet.type == "water"
        if not _fit(person):
            fate = "Dead" if person.hp <= DEAD_AT_HP else "Out of action" if person.hp <= 0 else "Overboard"
            found.notes.append(f"{fate}: {person.name}.")
        elif person.aboard not in aboard and afloat:
            found.notes.append(f"Alive, but with no ship: {person.name}.")
        elif person.aboard not in aboard:
            at = state.place_of(person) if person.aboard else person.sheet.at or person.at
            found.sheets.append(replace(_wounded(person), side=person.side, at=at, station=""))
    return found


def _fit(person: Person) -> bool:
    return person.hp > 0 and person.fate != "overboard"


def _wounded(person: Person) -> Character:
    return replace(person.sheet, damage=max(person.sheet.hp - person.hp, 0))


def _vehicle(state: State, vehicle: Vehicle, crew: list[Person]) -> VehicleSheet:
    """With only boarders aboard it is their prize, and someone takes an empty driving space."""
    side = vehicle.side if any(person.side == vehicle.side for person in crew) else crew[0].side
    able = [person for person in crew if person.side == side and not unfit_to_drive(person, vehicle)]
    driver = min(able, key=lambda person: person.name != vehicle.driver, default=None)
    sheets = []
    for person in crew:
        post = "deck" if person.sheet.station.lower() in ("", *HELM_STATIONS) else person.sheet.station
        own = {"side": "" if person.side == side else person.side, "at": None, "hidden": False, "count": 1}
        sheets.append(replace(_wounded(person), station="driver" if person is driver else post, **own))
    sheet = replace(
        _without_dead_animals(vehicle),
        side=side,
        damage=max(vehicle.sheet.max_hp - vehicle.hp, 0),
        hands=vehicle.hands,
        crew=tuple(sheets),
    )
    # Damage may have brought its top speed below the one that it started at.
    slowed = sheet.speed_ft > performance(state, replace(vehicle, stowed=_stowed(sheet)), sheet.facing).top_ft
    return replace(sheet, speed_ft=0) if slowed else sheet


def _stowed(sheet: VehicleSheet) -> tuple[str, ...]:
    return tuple(method.title for method in sheet.methods if method.stowed)


def _without_dead_animals(vehicle: Vehicle) -> VehicleSheet:
    """The rest of the team is numbered afresh, and each keeps its own wounds."""
    old, living = vehicle.sheet, vehicle.team()
    ranks = itertools.groupby(old.animals[name] for name in living)
    team = tuple(replace(animal, count=len(list(alike))) for animal, alike in ranks)
    sheet = replace(old, team=team, propulsion=old.methods if old.team and not team else old.propulsion)
    renamed = dict(zip(living, sheet.animals, strict=True))
    wounds = tuple(
        (renamed.get(part, part), min(lost, old.parts[part].hp))
        for part, lost in vehicle.part_damage.items()
        if lost and part in old.parts and (part in renamed or part not in old.animals)
    )
    return replace(sheet, part_damage=wounds)
