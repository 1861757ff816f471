"""Driving, coasting on count 0, and walking."""

import math
from collections.abc import Sequence

from hardturn.core import hiding, victory
from hardturn.core.facts import Moved, TurnBegan
from hardturn.core.geometry import Point, distance_to_segment, heading_to, towards
from hardturn.core.table import Table
from hardturn.systems.flarefall import compass, crashes, paths
from hardturn.systems.flarefall.state import Character, Foothold, State, Unit, Vehicle


def has_moved(state: State, vehicle: Vehicle) -> bool:
    return vehicle.moved_in_round == state.initiative.round


def will_coast(state: State, vehicle: Vehicle) -> bool:
    """Whether it repeats its last piloted move when count 0 comes."""
    return vehicle.moving > 0 and not (has_moved(state, vehicle) or vehicle.fled)


def ramming_line(state: State, vehicle: Vehicle, target: Unit) -> tuple[float, float]:
    """The distance and heading that go through a target's middle, and clear of it if speed allows."""
    at = state.place(target)
    beyond_m = math.dist(vehicle.at, at) + (vehicle.sheet.size + target.sheet.size) / 2
    return min(round(beyond_m, 2), state.top_speed_m(vehicle)), round(heading_to(vehicle.at, at), 2) % 360


def drive(table: Table, state: State, vehicle: Vehicle, distance_m: float, heading: float) -> None:
    state.actor.drove_in_round = vehicle.moved_in_round = state.initiative.round
    vehicle.moving = distance_m
    if not distance_m:
        table.tell("drive", f"{state.actor.name} brings {vehicle.name} to a halt.")
        return
    vehicle.facing = compass.facing(heading)
    if table.listening:
        table.tell("drive", f"{state.actor.name} drives {vehicle.name} {_way(distance_m, heading)}.")
    _travel(table, state, vehicle, later=())


def count_zero(table: Table, state: State) -> None:
    """Each vehicle that has not moved this round repeats its last piloted move. It is all one turn."""
    state.coasted_in_round = state.initiative.round
    coasting = [vehicle for vehicle in state.vehicles.values() if will_coast(state, vehicle)]
    if coasting:
        table.record(TurnBegan(""))
    for i, vehicle in enumerate(coasting):
        if vehicle.hp and state.result is None:
            vehicle.moved_in_round = state.initiative.round
            if table.listening:
                how = "coasts" if vehicle.pilot else "runs on without a pilot,"
                way = _way(vehicle.moving, vehicle.heading)
                table.tell("coast", f"Count 0: {vehicle.name} {how} {way}.")
            _travel(table, state, vehicle, later=coasting[i + 1 :])
    state.dents.clear()


def _travel(table: Table, state: State, vehicle: Vehicle, later: Sequence[Vehicle]) -> None:
    """Each obstacle on the path is met once, so one that avoids the crash or is pushed is safe from it."""
    start, heading, distance_m = vehicle.at, vehicle.heading, vehicle.moving
    for contact in paths.contacts(state, vehicle, heading, distance_m):
        if contact.unit:
            hiding.reveal(table, state, vehicle.name)
            hiding.reveal(table, state, contact.name)
        if crashes.avoids(table, state, vehicle, contact):
            continue
        _roll_to(table, state, vehicle, compass.step(start, heading, contact.after_m))
        crashes.crash(table, state, vehicle, contact, _may_be_met_again(state, vehicle, contact, later))
        if crashes.hurts_crasher(vehicle, contact.unit):
            return
    _roll_to(table, state, vehicle, compass.step(start, heading, distance_m))


def _may_be_met_again(
    state: State, crasher: Vehicle, contact: paths.Contact, later: Sequence[Vehicle]
) -> bool:
    """Whether a vehicle that has yet to coast could run into anything that this crash scatters."""
    scatter_m = crasher.sheet.size / 2 + (contact.unit.sheet.size if contact.unit else 0)
    scatter_m += state.rules.push_m * (len(later) + 1)
    return any(
        distance_to_segment(crasher.at, other.at, towards(other.at, other.heading, other.moving))
        < scatter_m + other.sheet.size / 2
        for other in later
    )


def _roll_to(table: Table, state: State, vehicle: Vehicle, end: Point) -> None:
    path = ((*vehicle.at, vehicle.heading), (*end, vehicle.heading))
    vehicle.at = end
    if state.goals and any(rider.hp and rider.side == vehicle.side for rider in state.riders(vehicle)):
        victory.travel(table, state, vehicle, path)
    else:
        # An empty runaway wins no race.
        table.record(Moved(vehicle.name, path))


def walk(table: Table, state: State, walker: Character, distance_m: float, heading: float) -> None:
    """The way is known to be clear, or the Plot Twister allowed it. Only a hidden vehicle can stop it."""
    start = state.place(walker)
    for contact in paths.contacts(state, walker, heading, distance_m) if state.hidden else ():
        if contact.name in state.hidden:
            hiding.reveal(table, state, contact.name)
            distance_m = contact.after_m
            break
    walker.at, walker.facing = compass.step(start, heading, distance_m), heading
    if table.listening:
        table.tell("on-foot", f"{walker.name} runs {_way(distance_m, heading)}.")
    path = ((*start, heading), (*walker.at, heading))
    victory.travel(table, state, Foothold(walker.name, walker.side, walker.at), path)


def _way(distance_m: float, heading: float) -> str:
    return f"{compass.metres(distance_m)} {compass.spoken(heading)}"
