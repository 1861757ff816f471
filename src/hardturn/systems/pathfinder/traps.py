"""What is legal in a scenario but probably not meant."""

from collections.abc import Iterator

from hardturn.core import names
from hardturn.core.odds import chance
from hardturn.core.schema import Mistake, Path
from hardturn.systems.pathfinder import attacks, paths
from hardturn.systems.pathfinder.driving import complement, driving_roll, handling, undrivable
from hardturn.systems.pathfinder.propulsion import performance, shortfall
from hardturn.systems.pathfinder.setup import set_up
from hardturn.systems.pathfinder.sheets import Scenario, VehicleSheet
from hardturn.systems.pathfinder.space import overlap
from hardturn.systems.pathfinder.state import State, Vehicle


def traps(scenario: Scenario) -> Iterator[Mistake]:
    state = set_up(scenario)
    for i, sheet in enumerate(scenario.vehicles):
        vehicle, path = state.vehicles[sheet.name], ("vehicle", i)
        for key, problem in design_faults(sheet):
            yield Mistake((*path, key), f"{sheet.name} {problem}.")
        yield from _placement(state, vehicle, path)
        yield from _crew(state, vehicle, path)


def design_faults(sheet: VehicleSheet) -> Iterator[tuple[str, str]]:
    """The key at fault, and what is wrong, as the end of a sentence about the vehicle."""
    for method in sheet.methods:
        if lack := shortfall(sheet, method, list(sheet.animals.values())):
            yield "team" if method.kind == "pulled" else "propulsion", lack
    if sheet.weapons and sheet.mounts is not None:
        large, huge = sheet.mounts
        count = sum(weapon.count for weapon in sheet.weapons)
        bigger = sum(
            weapon.count for weapon in sheet.weapons if weapon.size in ("huge", "gargantuan", "colossal")
        )
        if (
            count > max(large, huge)
            or bigger * max(large, 1) + (count - bigger) * huge > max(large, 1) * huge
        ):
            yield "weapon", f"has mounts for only {large} Large or {huge} Huge siege engines"
    yield from departures(sheet)


def departures(sheet: VehicleSheet) -> Iterator[tuple[str, str]]:
    """Where a listed figure is not what the formulas give. The listed one wins."""
    figures = (
        ("hp", sheet.max_hp, sheet.built_hp),
        ("ac", sheet.base_ac, sheet.row.ac),
        ("cmb", sheet.base_cmb, sheet.row.cmb),
        ("hardness", sheet.hull_hardness, sheet.built_hardness),
    )
    for key, listed, built in figures:
        if listed != built:
            yield key, f"keeps its listed {key} of {listed}, though its size and material give {built}"
    for method in sheet.methods:
        if method.kind == "pulled" and 0 < method.squares < sheet.load:
            yield (
                "team",
                f"keeps its listed team of {method.squares} squares, though it has {sheet.load} to pull",
            )


def _placement(state: State, vehicle: Vehicle, path: Path) -> Iterator[Mistake]:
    name = vehicle.name
    if state.ground.walls(vehicle.altitude_ft).touches(vehicle.box):
        yield Mistake((*path, "at"), f"{name} starts inside something solid. Its team counts as part of it.")
    for other in paths.neighbours(state, vehicle, vehicle.altitude_ft, 0):
        if overlap(vehicle.box, other.box) and (other.name < name or other.name in state.people):
            yield Mistake((*path, "at"), f"{name} starts on top of {other.name}. Move them apart.")
    rating = performance(state, vehicle)
    if not rating.top_ft and not any(
        shortfall(vehicle.sheet, m, list(vehicle.sheet.animals.values())) for m in vehicle.sheet.methods
    ):
        yield Mistake(
            (*path, "facing"), f"Nothing propels {name}: {'; '.join(rating.working) or 'all is stowed'}."
        )


def _crew(state: State, vehicle: Vehicle, path: Path) -> Iterator[Mistake]:
    name, people = vehicle.name, state.occupants(vehicle)
    if why := undrivable(vehicle):
        yield Mistake(path, f"{name} cannot be driven: {why}.")
    elif vehicle.hands < complement(vehicle):
        yield Mistake(
            (*path, "hands"), f"{name} is short of its crew of {complement(vehicle)}: driving DCs rise by 10."
        )
    if vehicle.driver:
        driver = state.people[vehicle.driver]
        hand = handling(driver.sheet, performance(state, vehicle))
        roll = driving_roll(state, vehicle, driver, hand, "accelerate")
        if not hand.unrolled and not chance(roll):
            yield Mistake(
                (*path, "crew"), f'{driver.name} can never drive {name}: {roll.needs()}. Raise "driving".'
            )
        if hand.risks_engine:
            yield Mistake((*path, "crew"), f"{driver.name} is untrained, so a natural 1 breaks the engine.")
    else:
        yield Mistake((*path, "crew"), f'Nobody drives {name}. Give someone station = "driver".')
    if vehicle.sheet.weapons and all(person.name == vehicle.driver for person in people):
        guns = names.listed(vehicle.sheet.engines)
        yield Mistake(
            (*path, "weapon"), f"Only the driver is there to work {guns}. Add a gunner to the crew."
        )
    if vehicle.sheet.weapons and (oars := attacks.silenced_by(vehicle)):
        yield Mistake((*path, "weapon"), f"{name} cannot use its siege engines until it stows its {oars}.")
