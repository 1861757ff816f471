"""Going round a wall that lies between a body and where it wants to be."""

import math
from collections.abc import Iterator

from hardturn.core.geometry import Point, heading_to, towards
from hardturn.systems.flarefall.ground import Segment
from hardturn.systems.flarefall.state import State, Unit

LOOKING_M = 6
MOST_SEGMENTS = 8
ELBOW_ROOM_M = 0.5


def way_round(state: State, body: Unit, place: Point, within_m: float) -> Point | None:
    """If a wall within this distance hides a place, the first corner on the shortest way round it."""
    walls, start, radius = state.landscape.walls, state.place(body), body.sheet.size / 2
    blocked = walls.first(start, place, 0)
    if blocked is None or blocked[0] > within_m + radius:
        return None
    met = towards(start, heading_to(start, place), blocked[0])
    corners = [
        corner for wall in walls.near(met, LOOKING_M)[:MOST_SEGMENTS] for corner in _corners(wall, radius)
    ]
    corners.sort(key=lambda corner: math.dist(start, corner) + math.dist(corner, place))
    reached = []
    for corner in corners:
        if math.dist(start, corner) > ELBOW_ROOM_M and not walls.first(start, corner, radius):
            if not walls.first(corner, place, 0):
                return corner
            reached.append(corner)
    lookouts = [corner for corner in corners if not walls.first(corner, place, 0)]
    two_legs = (first for last in lookouts for first in reached if not walls.first(first, last, radius))
    return next(two_legs, None)


def _corners(wall: Segment, radius: float) -> Iterator[Point]:
    """Off each end of a wall, on both sides."""
    clear_m = (wall.radius + radius + ELBOW_ROOM_M) * math.sqrt(2)
    along = heading_to(wall.start, wall.end)
    for turn in (45, -45):
        yield towards(wall.end, along + turn, clear_m)
        yield towards(wall.start, along + 180 + turn, clear_m)
