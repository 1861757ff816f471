"""What is legal in a scenario but probably not meant."""

from collections.abc import Iterator

from hardturn.core import dice
from hardturn.core.geometry import distance_to_segment
from hardturn.core.schema import Mistake, Path
from hardturn.systems.flarefall import actions, paths, setup
from hardturn.systems.flarefall.ground import GRAZE_M
from hardturn.systems.flarefall.sheets import Scenario
from hardturn.systems.flarefall.state import Character, State, Unit, Vehicle


def traps(scenario: Scenario) -> Iterator[Mistake]:
    state = setup.set_up(scenario)
    for i, sheet in enumerate(scenario.vehicles):
        vehicle = state.vehicles[sheet.name]
        yield from _in_a_place(state, vehicle, ("vehicle", i, "at"))
        yield from _in_a_vehicle(state, vehicle, ("vehicle", i))
        for j, rider in enumerate(state.riders(vehicle)):
            yield from _in_weapons(state, rider, ("vehicle", i, "crew", j))
    for i, person in enumerate(scenario.people):
        yield from _in_a_place(state, state.characters[person.name], ("person", i, "at"))
        yield from _in_weapons(state, state.characters[person.name], ("person", i))


def _in_a_place(state: State, body: Unit, path: Path) -> Iterator[Mistake]:
    at, radius = state.place(body), body.sheet.size / 2 - GRAZE_M
    for other in paths.obstacles(state, body, -GRAZE_M):
        if isinstance(other, Vehicle) and (isinstance(body, Character) or other.name < body.name):
            yield Mistake(path, f"{body.name} starts on top of {other.name}. Move them apart.")
            break
    for wall in state.landscape.walls.near(at, radius):
        if distance_to_segment(at, wall.start, wall.end) < radius + wall.radius:
            yield Mistake(path, f"{body.name} starts inside {wall.name}. Move it clear.")
            break


def _in_a_vehicle(state: State, vehicle: Vehicle, path: Path) -> Iterator[Mistake]:
    pilot = state.characters.get(vehicle.pilot)
    if pilot and pilot.sheet.speed < 0:
        cause = f"{pilot.name} acts after count 0, so cannot steer {vehicle.name} once it is moving."
        yield Mistake((*path, "crew"), f"{cause} Give the pilot a Speed of 0 or more.")
    if vehicle.riders and not pilot and vehicle.moving:
        yield Mistake(
            (*path, "crew"), f"{vehicle.name} starts moving with no pilot. Mark one `pilot = true`."
        )
    if vehicle.sheet.weapons and not vehicle.riders:
        yield Mistake((*path, "weapon"), f"Nobody is aboard {vehicle.name} to use its weapons. Add crew.")


def _in_weapons(state: State, character: Character, path: Path) -> Iterator[Mistake]:
    most = actions.allowance(state, character) + actions.MOST_CARRIED
    for weapon in character.sheet.weapons:
        if character.sheet.player and weapon.cost > most:
            cause = f"{weapon.name} costs {weapon.cost}, and {character.name} never has over {most} points."
            yield Mistake((*path, "weapon"), f"{cause} Lower its cost.")
        if dice.parse(weapon.damage).mean <= 0:
            yield Mistake((*path, "weapon"), f"{weapon.name} deals no damage on average. Check its dice.")
    no_hand_free = all(weapon.two_handed for weapon in state.weapons(character))
    if state.piloted_by(character) and character.sheet.weapons and no_hand_free:
        cause = f"{character.name} has only two-handed weapons, which are no use after driving."
        yield Mistake((*path, "weapon"), f"{cause} Add a one-handed one, or let another pilot.")
