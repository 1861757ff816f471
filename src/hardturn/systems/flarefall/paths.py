"""What lies along a straight path."""

import math

from msgspec import Struct

from hardturn.core.geometry import Point, towards
from hardturn.systems.flarefall.ground import GRAZE_M, to_circle
from hardturn.systems.flarefall.state import Character, State, Unit, Vehicle


class Contact(Struct, frozen=True, gc=False):
    after_m: float
    name: str
    unit: Unit | None = None
    """None for a wall."""


def obstacles(state: State, mover: Unit, within_m: float) -> list[Unit]:
    """The bodies that could be in a mover's way. The downed lie flat, and walkers slip past each other."""
    start, near_m = state.place(mover), within_m + mover.sheet.size / 2
    found: list[Unit] = [
        other
        for other in state.vehicles.values()
        if math.dist(start, other.at) < near_m + other.sheet.size / 2
        and other is not mover
        and not other.fled
    ]
    if isinstance(mover, Vehicle):
        found += [
            other
            for other in state.characters.values()
            if other.at and other.hp and math.dist(start, other.at) < near_m + other.sheet.size / 2
            if not other.fled
        ]
    return found


def contacts(
    state: State, mover: Unit, heading: float, distance_m: float, among: list[Unit] | None = None
) -> list[Contact]:
    """All that a move would run into, nearest first, as far as the first wall."""
    if not distance_m:
        return []
    x, y = start = state.place(mover)
    ux, uy = towards((0, 0), heading, 1)
    radius = mover.sheet.size / 2
    found = []
    if wall := state.landscape.walls.first(start, (x + ux * distance_m, y + uy * distance_m), radius):
        distance_m = wall[0]
        found.append(Contact(*wall))
    for other in obstacles(state, mover, distance_m) if among is None else among:
        ox, oy = state.place(other)
        touching_m = radius + other.sheet.size / 2
        if to_circle(ox - x, oy - y, ux, uy, touching_m - GRAZE_M) < distance_m:
            found.append(Contact(to_circle(ox - x, oy - y, ux, uy, touching_m), other.name, other))
    if len(found) > 1:
        found.sort(key=lambda contact: contact.after_m)
    return found


def room_m(state: State, start: Point, heading: float, distance_m: float, size: float) -> float:
    """How much of a distance can be covered before a wall is in the way."""
    wall = state.landscape.walls.first(start, towards(start, heading, distance_m), size / 2)
    return wall[0] if wall else distance_m


def wall_between(state: State, one: Character, other: Unit) -> str:
    """The name of what blocks the line between two units' middles, if anything does."""
    wall = state.landscape.walls.first(state.place(one), state.place(other), 0)
    return wall[1] if wall else ""
