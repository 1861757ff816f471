"""Directions and distances as people say them."""

import math

from hardturn.core import grid
from hardturn.core.geometry import Point, towards
from hardturn.systems.flarefall.sheets import Direction

POINTS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
"""In the order of a d8's faces."""


def degrees(direction: Direction) -> float:
    return grid.degrees(direction) if isinstance(direction, str) else direction


def facing(heading: float) -> Direction:
    return heading if heading % 45 else grid.facing_of(heading)


def nearest_point(heading: float) -> str:
    return POINTS[round(heading / 45) % 8]


def spoken(heading: float) -> str:
    """For the log: "east", or "east (heading 97)"."""
    return nearest_point(heading) + (f" (heading {heading:.0f})" if heading % 45 else "")


def metres(distance_m: float) -> str:
    return f"{round(distance_m, 1):g} m"


def step(start: Point, heading: float, distance_m: float) -> Point:
    """To the millimetre, so that 20 m east of the origin is exactly (20, 0)."""
    x, y = towards(start, heading, distance_m)
    return math.floor(x * 1000 + 0.5) / 1000, math.floor(y * 1000 + 0.5) / 1000
