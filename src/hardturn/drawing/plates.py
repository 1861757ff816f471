"""The name plate beside a token, and finding it a clear place. Everything here is in pixels."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from html import escape
from typing import NamedTuple

from hardturn.core.geometry import Point
from hardturn.core.scene import Token
from hardturn.drawing.framing import Box
from hardturn.drawing.shapes import short
from hardturn.drawing.silhouettes import EMBLEMS

LONGEST_NAME = 22
MOST_CONDITIONS = 3
PADDING = 5
SHORTEST_BAR = 24
GAPS = (4, 18, 38, 64)
DIRECTIONS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
CELL = 64
THRONG = 24
"""With more than this in one cell, there is no point in looking for a clear place."""
MOST_COVERED = 0.4
UNNOTICED = 30
"""Square pixels of overlap: about a corner."""


class Plate(NamedTuple):
    width: int
    height: int
    markup: str


@lru_cache(maxsize=4096)
def text_width(text: str, size: float) -> int:
    """Near enough for bold Helvetica. `lettering` then holds any font to it."""

    def ems(letter: str) -> float:
        if unicodedata.combining(letter):
            return 0
        if unicodedata.east_asian_width(letter) in "WF" or letter in "MWm…":
            return 0.95
        return (
            0.29
            if letter in " iljI.,:;'/!"
            else 0.37
            if letter in "frt()-"
            else 0.71
            if letter.isupper() or letter == "w"
            else 0.58
        )

    return round(size * sum(map(ems, text)))


def clipped(text: str) -> str:
    """The end is kept, because that is where copies are numbered."""
    return text if len(text) <= LONGEST_NAME else f"{text[: LONGEST_NAME - 5]}…{text[-4:]}"


def lettering(text: str, x: float, y: float, size: float, kind: str) -> str:
    return (
        f'<text class="{kind}" x="{short(x)}" y="{y}" font-size="{size}"'
        f' textLength="{text_width(text, size)}"'
        f' lengthAdjust="spacingAndGlyphs">{escape(text)}</text>'
    )


def notices(token: Token) -> tuple[str, ...]:
    return (
        ("hidden", *token.conditions)
        if token.hidden and "hidden" not in token.conditions
        else token.conditions
    )


def plate(token: Token, side: int) -> Plate:
    """Emblem and name; then health and altitude; then a line for each condition."""
    name = clipped(token.name)
    flags = [clipped(notice) for notice in notices(token)]
    if len(flags) > MOST_CONDITIONS:
        flags[MOST_CONDITIONS - 1 :] = [f"and {len(flags) - MOST_CONDITIONS + 1} more"]
    figures = "" if token.hp is None or token.out else str(token.hp)
    altitude = token.altitude if token.level and not token.out else ""
    figures_width = text_width(figures, 9) + 3 if figures else 0
    altitude_width = text_width(altitude, 9) + 13 if altitude else 0
    inner = max(
        13 + text_width(name, 11),
        SHORTEST_BAR + figures_width + altitude_width,
        *(text_width(flag, 9) + 6 for flag in flags),
    )
    parts = [
        f'<path class="emblem" transform="translate({PADDING + 5} 9)" d="{EMBLEMS[side]}"/>',
        lettering(name, PADDING + 13, 13, 11, "name"),
    ]
    height = 18
    if not token.out:
        bar = inner - figures_width - altitude_width
        parts.append(_health(token.health, bar))
        if figures:
            parts.append(lettering(figures, PADDING + bar + 3, 24, 9, "figures"))
        if altitude:
            parts.append(_altitude(altitude, token.level, PADDING + inner - altitude_width))
        height = 28
    for flag in flags:
        parts.append(
            f'<rect class="flag" x="{PADDING - 2}" y="{height - 1}" width="{inner + 4}" height="11"'
            ' rx="2.5"/>'
        )
        parts.append(
            lettering(flag, PADDING + (inner - text_width(flag, 9)) / 2, height + 7.5, 9, "condition")
        )
        height += 13
    width = inner + 2 * PADDING
    return Plate(
        width, height, f'<rect class="card" width="{width}" height="{height}" rx="5"/>{"".join(parts)}'
    )


def _health(health: float, width: int) -> str:
    grade = "sound" if health > 0.5 else "hurt" if health > 0.25 else "dire"
    bar = f'x="{PADDING}" y="18.5" height="5" rx="2"'
    return (
        f'<rect class="track" {bar} width="{width}"/>'
        f'<rect class="health {grade}" {bar} width="{short(width * health)}"/>'
    )


def _altitude(altitude: str, level: int, x: int) -> str:
    chevrons = "".join(f"M{x + 4} {short(21 + 1.5 * level - 3 * step)}l3-2.5l3 2.5" for step in range(level))
    return f'<path class="chevrons" d="{chevrons}"/>' + lettering(altitude, x + 13, 24, 9, "altitude")


class Berth(NamedTuple):
    """Where a plate goes, measured from the edge of the hull that lies in `direction`."""

    direction: Point
    corner: Point
    leader: str
    buried: bool
    """It would hide too much, so it is shown only on demand or from close up."""


class Crowd:
    """What is already on the board, filed by neighbourhood so that a fleet is quick to label."""

    def __init__(self, view: Box) -> None:
        self._view = view
        self._cells: dict[tuple[int, int], list[Box]] = {}

    def add(self, box: Box) -> None:
        for cell in _cells(box):
            self._cells.setdefault(cell, []).append(box)

    def berth(self, edge: Callable[[Point], Point], size: Plate, heading: float) -> Berth:
        """The nearest clear place around a hull, astern if possible, or else the least crowded."""
        middle = edge((0, 0))
        if len(self._cells.get((int(middle[0] // CELL), int(middle[1] // CELL)), ())) > THRONG:
            return _berth(GAPS[0], DIRECTIONS[0], size, buried=True)
        edges: dict[Point, Point] = {}
        best, tolerated = None, MOST_COVERED * size.width * size.height
        for gap, direction in _places(bow_is_south=90 < heading % 360 < 270):
            x, y = edges.get(direction) or edges.setdefault(direction, edge(direction))
            dx, dy = _corner(gap, direction, size)
            box = Box(x + dx, y + dy, size.width, size.height)
            covered = self._covered(box, tolerated)
            if covered < tolerated:
                best, tolerated = (gap, direction, box), covered
            if covered < UNNOTICED:
                break
        if best is None:
            return _berth(GAPS[0], DIRECTIONS[0], size, buried=True)
        gap, direction, box = best
        self.add(box.grown(1, 1))
        return _berth(gap, direction, size, buried=False)

    def _covered(self, box: Box, enough: float) -> float:
        """The area that a box would hide, counted no further than is `enough` to rule it out."""
        left, top, right, bottom = box.x, box.y, box.x + box.width, box.y + box.height
        area = (
            0.0
            if self._view.holds((left, top)) and self._view.holds((right, bottom))
            else box.width * box.height / 4
        )
        counted = set()
        for cell in _cells(box):
            for other in self._cells.get(cell, ()):
                x, y, width, height = other
                if (
                    x < right
                    and left < x + width
                    and y < bottom
                    and top < y + height
                    and other not in counted
                ):
                    counted.add(other)
                    area += (min(right, x + width) - max(left, x)) * (min(bottom, y + height) - max(top, y))
                    if area >= enough:
                        return area
        return area


def _corner(gap: int, direction: Point, size: Plate) -> Point:
    dx, dy = direction
    return dx * gap + (dx - 1) * size.width / 2, dy * gap + (dy - 1) * size.height / 2


def _berth(gap: int, direction: Point, size: Plate, buried: bool) -> Berth:
    dx, dy = direction
    leader = f"M{-3 * dx} {-3 * dy}L{dx * (gap + 2)} {dy * (gap + 2)}"
    return Berth(direction, _corner(gap, direction, size), leader, buried)


def _places(bow_is_south: bool) -> Iterator[tuple[int, tuple[int, int]]]:
    return ((gap, (dx, -dy if bow_is_south else dy)) for gap in GAPS for dx, dy in DIRECTIONS)


def _cells(box: Box) -> list[tuple[int, int]]:
    columns = range(int(box.x // CELL), int((box.x + box.width) // CELL) + 1)
    rows = range(int(box.y // CELL), int((box.y + box.height) // CELL) + 1)
    return [(column, row) for column in columns for row in rows]
