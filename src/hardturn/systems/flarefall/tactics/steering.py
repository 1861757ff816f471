"""Finding a move that touches nothing."""

import math

from hardturn.core import victory
from hardturn.core.geometry import Point, heading_to
from hardturn.systems.flarefall import paths, reach
from hardturn.systems.flarefall.orders import Drive, Walk
from hardturn.systems.flarefall.state import Foothold, State, Unit

SWERVES = (0, 15, -15, 35, -35, 60, -60, 90, -90, 125, -125)
SHORTEST_M = 0.5
FAR_M = 1000


def clear_move(state: State, body: Unit, heading: float, distance_m: float) -> Drive | Walk | None:
    """The move of this length nearest to the heading that meets nothing, or failing that a shorter one."""
    if distance_m < SHORTEST_M:
        return None
    near = paths.obstacles(state, body, distance_m)
    for length_m in (distance_m, distance_m / 3):
        for swerve in SWERVES:
            move = reach.move_of(body, length_m, heading + swerve)
            if not paths.contacts(state, body, move.heading, move.distance_m, near):
                return move
    return None


def approach(state: State, body: Unit, place: Point, short_m: float, longest_m: float) -> Drive | Walk | None:
    """Head for a place, to stop with the mover's middle `short_m` from it."""
    start = state.place(body)
    return clear_move(
        state, body, heading_to(start, place), min(longest_m, math.dist(start, place) - short_m)
    )


def waypoint(state: State, body: Unit) -> Point | None:
    if not state.goals:
        return None
    return victory.waypoint(state, Foothold(body.name, state.actor.side, state.place(body)), FAR_M)
