"""Points, headings and segments off the grid. A heading is in degrees clockwise from north."""

import math

Point = tuple[float, float]


def heading_to(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1])) % 360


def towards(start: Point, heading: float, distance: float) -> Point:
    angle = math.radians(heading)
    return start[0] + math.sin(angle) * distance, start[1] + math.cos(angle) * distance


def nearest_on_segment(point: Point, start: Point, end: Point) -> Point:
    dx, dy = end[0] - start[0], end[1] - start[1]
    if not (dx or dy):
        return start
    along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy)
    along = min(1.0, max(0.0, along))
    return start[0] + along * dx, start[1] + along * dy


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    return math.dist(point, nearest_on_segment(point, start, end))
