"""Places and shapes on the map, as SVG coordinates and path data."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from hardturn.core.geometry import Point
from hardturn.core.grid import Square
from hardturn.core.scene import Shape

UNIT = 48
"""A map point (x, y) is at SVG (x * UNIT, -y * UNIT)."""
Edge = Callable[[list[Point]], str]
"""A way to draw a border through the corners of squares."""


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


def _straight(loop: list[Point]) -> str:
    return through(here for before, here, after in _neighbours(loop) if _is_bend(before, after))


def rounded(loop: list[Point]) -> str:
    bends = [triple for triple in _neighbours(loop) if _is_bend(triple[0], triple[2])]
    curves = (
        f"{pair(spot(_toward(here, before, 0.4)))}Q{pair(spot(here))} {pair(spot(_toward(here, after, 0.4)))}"
        for before, here, after in bends
    )
    return "M" + "L".join(curves)


def billowing(loop: list[Point]) -> str:
    points = [spot(point) for point in _roughened(loop, 0.06)]
    arcs = (
        f"A{short(radius)} {short(radius)} 0 0 1 {pair(end)}"
        for start, end in pairwise([*points, points[0]])
        for radius in [math.dist(start, end) * 0.6]
    )
    return f"M{pair(points[0])}{''.join(arcs)}"


def craggy(loop: list[Point]) -> str:
    return through(_roughened(loop, 0.1))


def filled(shape: Shape, edge: Edge = _straight) -> str:
    """Every part of a shape but its line. All parts run clockwise, so that overlaps stay filled."""
    path = outline(shape.squares, edge=edge)
    if corners := shape.polygon:
        turning = sum(
            a[0] * b[1] - a[1] * b[0] for a, b in zip(corners, corners[1:] + corners[:1], strict=True)
        )
        path += through(corners if turning < 0 else corners[::-1]) + "Z"
    if shape.centre is not None:
        path += circle(spot(shape.centre), shape.radius * UNIT)
    return path


def outline(squares: Iterable[Square], origin: Point = (0, 0), edge: Edge = _straight) -> str:
    """The border of some squares and of any holes among them, with no lines between neighbours."""
    left, bottom = origin[0] + 0.5, origin[1] + 0.5
    return "".join(edge([(x - left, y - bottom) for x, y in loop]) + "Z" for loop in _loops(set(squares)))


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
            yield loop


def _neighbours(loop: list[Point]) -> Iterator[tuple[Point, Point, Point]]:
    return zip(loop[-1:] + loop[:-1], loop, loop[1:] + loop[:1], strict=True)


def _is_bend(before: Point, after: Point) -> bool:
    return before[0] != after[0] and before[1] != after[1]


def _toward(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _roughened(loop: list[Point], amount: float) -> Iterator[Point]:
    """Two points on each side of a square, nudged by an amount that depends only on where they are."""
    for _, here, after in _neighbours(loop):
        for x, y in (_toward(here, after, 0.25), _toward(here, after, 0.75)):
            yield x + amount * math.sin(x * 37 + y * 91), y + amount * math.sin(x * 71 - y * 53)
