"""Getting on and off, the pilot's seat, and leaving the battle."""

from hardturn.core import hiding
from hardturn.core.table import Table
from hardturn.systems.flarefall import actions, compass, paths
from hardturn.systems.flarefall.state import Character, State, Vehicle

BOARDING_GAP_M = 1


def free_seats(state: State, vehicle: Vehicle) -> int:
    """The downed can be shoved aside."""
    return vehicle.sheet.seats - sum(1 for rider in state.riders(vehicle) if rider.hp)


def take_controls(table: Table, character: Character, vehicle: Vehicle) -> None:
    verb = "takes" if vehicle.side == character.side else "seizes"
    vehicle.pilot, vehicle.side = character.name, character.side
    table.tell("pilot", f"{character.name} {verb} the controls of {vehicle.name}.")


def release_controls(table: Table, character: Character, vehicle: Vehicle) -> None:
    vehicle.pilot = ""
    table.tell("pilot", f"{character.name} lets go of the controls of {vehicle.name}.")


def board(table: Table, state: State, character: Character, vehicle: Vehicle) -> None:
    for name in (character.name, character.aboard, vehicle.name):
        hiding.reveal(table, state, name)
    how = "leaps across to" if character.aboard else "climbs onto"
    state.unseat(character)
    character.at, character.aboard = None, vehicle.name
    vehicle.riders.append(character.name)
    table.tell("boarding", f"{character.name} {how} {vehicle.name}.")


def step_down_m(character: Character, vehicle: Vehicle) -> float:
    """From the vehicle's middle to where someone stands beside it."""
    return (vehicle.sheet.size + character.sheet.size) / 2


def can_step_down(state: State, character: Character, vehicle: Vehicle, heading: float) -> bool:
    distance_m = step_down_m(character, vehicle)
    return paths.room_m(state, vehicle.at, heading, distance_m, character.sheet.size) == distance_m


def open_side(state: State, character: Character, vehicle: Vehicle) -> float:
    """Its right, left, rear or front: the first with no wall against it."""
    sides = [(vehicle.heading + turn) % 360 for turn in (90, 270, 180, 0)]
    return round(
        next((side for side in sides if can_step_down(state, character, vehicle, side)), sides[0]), 2
    )


def leave(table: Table, state: State, character: Character, vehicle: Vehicle, heading: float) -> None:
    hiding.reveal(table, state, vehicle.name)
    piloting = vehicle.pilot == character.name
    state.unseat(character)
    character.at = compass.step(vehicle.at, heading, step_down_m(character, vehicle))
    character.facing = heading
    table.tell("boarding", f"{character.name} jumps off {vehicle.name}.")
    if piloting:
        table.tell("pilot", f"{vehicle.name} has no pilot.")


def threat_m(state: State, enemy: Character) -> float:
    """How far off someone could strike in one turn: a whole move, and their longest weapon."""
    vehicle = state.vehicles.get(enemy.aboard)
    move_m = actions.longest_walk_m(enemy, actions.allowance(state, enemy))
    if vehicle and vehicle.hp:
        move_m = max(move_m, state.top_speed_m(vehicle))
    return move_m + max((weapon.range_m for weapon in state.weapons(enemy)), default=0)


def flee(table: Table, state: State, character: Character) -> None:
    body = state.body(character)
    for unit in (body, *state.riders(body)):
        unit.fled = True
    table.tell("flee", f"{body.name} leaves the battle behind.")
