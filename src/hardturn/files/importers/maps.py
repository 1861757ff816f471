"""Battle maps: a Universal VTT file with its walls, or a bare picture."""

import base64
import itertools
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from hardturn.core.errors import BadFile
from hardturn.core.geometry import Point
from hardturn.core.library import Raw
from hardturn.core.names import counted
from hardturn.core.statblock import LEFT_OUT, Importer
from hardturn.files.importers.figures import dig, members, number, truth
from hardturn.files.pictures import Picture, picture_in

TITLE = "Universal VTT map"
USUAL_PIXELS_PER_SQUARE = 70
MOST_POINTS = 100_000
_SUFFIXES = {"image/png": ".png", "image/webp": ".webp"}


class Plan(Struct, kw_only=True):
    """A map in its own squares, measured east and south from the picture's top left corner."""

    picture: Picture | None
    pixels_per_square: float
    walls: list[list[Point]] = []
    doors: list[list[Point]] = []
    guessed: dict[str, str] = {}


def recognises(raw: Any) -> bool:
    return dig(raw, "resolution.pixels_per_grid", "line_of_sight") is not None


def is_picture(data: bytes) -> bool:
    return data.startswith((b"\x89PNG", b"\xff\xd8\xff")) or (data[:4], data[8:12]) == (b"RIFF", b"WEBP")


def bare_picture(data: bytes, source: str) -> Plan:
    why = "a picture has no grid of its own: divide its width in pixels by its width in squares"
    return Plan(
        picture=picture_in(data, source),
        pixels_per_square=USUAL_PIXELS_PER_SQUARE,
        guessed={"pixels_per_square": why},
    )


def read(raw: Any, source: str) -> Plan:
    pixels = number(dig(raw, "resolution.pixels_per_grid"))
    if not pixels or pixels < 1:
        raise BadFile(f'{source}: "pixels_per_grid" must be a number from 1 up.')
    plan = Plan(picture=_picture(dig(raw, "image"), source), pixels_per_square=pixels)
    across, down = (number(dig(raw, f"resolution.map_size.{axis}")) for axis in "xy")
    if plan.picture and across and abs(plan.picture.width - across * pixels) > 1:
        plan.pixels_per_square = plan.picture.width / across
        plan.guessed["pixels_per_square"] = f"the file says {pixels:g}, but its picture has been resized"
    portals = members(dig(raw, "portals"))
    shut = [dig(portal, "bounds") for portal in portals if truth(dig(portal, "closed"))]
    walls = members(dig(raw, "line_of_sight")) + members(dig(raw, "objects_line_of_sight"))
    if sum(len(members(line)) + 1 for line in walls + shut) > MOST_POINTS:
        raise BadFile(f"{source} has more than the limit of {MOST_POINTS:,} points in its walls.")
    # A cropped export keeps the whole drawing's coordinates, and the walls beyond its edges too.
    origin = _point(dig(raw, "resolution.map_origin") or {"x": 0, "y": 0}, (0, 0), source)
    for lines, kept in ((walls, plan.walls), (shut, plan.doors)):
        for line in lines:
            points = [_point(point, origin, source) for point in members(line)]
            if points and _touches(points, across, down):
                kept.append(points)
    omitted = {
        "open door": len(portals) - len(shut),
        "light": len(members(dig(raw, "lights"))),
        "off-map wall": len(walls + shut) - len(plan.walls + plan.doors),
    }
    if any(omitted.values()):
        plan.guessed[LEFT_OUT] = ", ".join(counted(many, what) for what, many in omitted.items() if many)
    return plan


def _picture(encoded: Any, source: str) -> Picture | None:
    if not isinstance(encoded, str):
        return None
    try:
        data = base64.b64decode(encoded.rpartition(",")[2])
    except ValueError:
        raise BadFile(f"{source}: its picture is damaged. Export the map again.") from None
    return picture_in(data, f"The picture in {source}")


def _point(raw: Any, origin: Point, source: str) -> Point:
    x, y = number(dig(raw, "x")), number(dig(raw, "y"))
    if x is None or y is None:
        raise BadFile(f'{source}: each point of a wall, and "map_origin", needs numbers for "x" and "y".')
    return x - origin[0], y - origin[1]


def _touches(points: list[Point], across: float | None, down: float | None) -> bool:
    spans = zip(zip(*points, strict=True), (across, down), strict=True)
    return all(not extent or (max(along) >= 0 and min(along) <= extent) for along, extent in spans)


def suffix_of(picture: Picture) -> str:
    return _SUFFIXES.get(picture.media_type, ".jpg")


def backdrop(plan: Plan, importer: Importer, stem: str) -> Raw | None:
    if plan.picture is None:
        return None
    return {
        "picture": stem + suffix_of(plan.picture),
        "pixels_per_square": round(plan.pixels_per_square / importer.map_square, 4),
        "top_left": list(_on_map((0, 0), importer)),
    }


def terrain(plan: Plan, importer: Importer) -> Iterator[Raw]:
    for lines, label in ((plan.walls, {}), (plan.doors, {"name": "the door"})):
        for line in lines:
            points = [point for point, _ in itertools.groupby(_on_map(point, importer) for point in line)]
            yield importer.wall(points) | label


def _on_map(point: Point, importer: Importer) -> Point:
    """The picture's top left square is centred on [0, 0], and north is up."""
    return round((point[0] - 0.5) * importer.map_square, 2), round((0.5 - point[1]) * importer.map_square, 2)
