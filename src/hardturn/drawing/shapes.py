"""Places and shapes on the map, as SVG coordinates and path data."""

import math
from collections.abc import Iterable, Iterator, Sequence

from hardturn.core.geometry import Point
from hardturn.core.grid import Square
from hardturn.core.scene import Shape

UNIT = 48
"""A map point (x, y) is at SVG (x * UNIT, -y * UNIT)."""


def short(number: float) -> str:
    return f"{round(number, 2) + 0.0:.12g}"


def spot(place: Sequence[float]) -> Point:
    return place[0] * UNIT, -place[1] * UNIT


def pair(point: Point) -> str:
    return f"{short(point[0])} {short(point[1])}"


def rotated(point: Point, degrees: float) -> Point:
    """Clockwise on the screen, as SVG's `rotate` does."""
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


def through(places: Iterable[Sequence[float]]) -> str:
    return "M" + "L".join(pair(spot(place)) for place in places)


def circle(centre: Point, radius: float) -> str:
    half = f"a{short(radius)} {short(radius)} 0 0 1"
    top = pair((centre[0], centre[1] - radius))
    return f"M{top}{half} 0 {short(2 * radius)}{half} 0 {short(-2 * radius)}Z"


def sector(bearing: float, width: float, radius: float) -> str:
    if width >= 360:
        return circle((0, 0), radius)
    left, right = (rotated((0, -radius), bearing + turn) for turn in (-width / 2, width / 2))
    return f"M0 0L{pair(left)}A{short(radius)} {short(radius)} 0 {int(width > 180)} 1 {pair(right)}Z"


def filled(shape: Shape) -> str:
    """Every part of a shape but its line. All parts run clockwise, so that overlaps stay filled."""
    path = outline(shape.squares)
    if corners := shape.polygon:
        turning = sum(
            a[0] * b[1] - a[1] * b[0] for a, b in zip(corners, corners[1:] + corners[:1], strict=True)
        )
        path += through(corners if turning < 0 else corners[::-1]) + "Z"
    if shape.centre is not None:
        path += circle(spot(shape.centre), shape.radius * UNIT)
    return path


def outline(squares: Iterable[Square], origin: Point = (0, 0)) -> str:
    """The border of some squares and of any holes among them, with no lines between neighbours."""

    def corner(point: Square) -> str:
        return pair(spot((point[0] - 0.5 - origin[0], point[1] - 0.5 - origin[1])))

    return "".join("M" + "L".join(map(corner, loop)) + "Z" for loop in _loops(set(squares)))


def landmarks(shape: Shape) -> list[Point]:
    """Points that span a shape."""
    points: list[Point] = [*shape.squares, *shape.polygon, *shape.line]
    if shape.centre is not None:
        x, y = shape.centre
        points += [(x - shape.radius, y - shape.radius), (x + shape.radius, y + shape.radius)]
    return points


def _loops(squares: set[Square]) -> Iterator[list[Square]]:
    """A corner is named for the square to its north-east."""
    onward: dict[Square, list[Square]] = {}
    for x, y in sorted(squares):
        for neighbour, start, end in (
            ((x - 1, y), (x, y), (x, y + 1)),
            ((x, y + 1), (x, y + 1), (x + 1, y + 1)),
            ((x + 1, y), (x + 1, y + 1), (x + 1, y)),
            ((x, y - 1), (x + 1, y), (x, y)),
        ):
            if neighbour not in squares:
                onward.setdefault(start, []).append(end)
    for corner in onward:
        loop = []
        while onward[corner]:
            loop.append(corner)
            corner = onward[corner].pop()
        if loop:
            yield _bends(loop)


def _bends(loop: list[Square]) -> list[Square]:
    triples = zip(loop[-1:] + loop[:-1], loop, loop[1:] + loop[:1], strict=True)
    return [here for before, here, after in triples if before[0] != after[0] and before[1] != after[1]]
