"""What part of the endless map to show, and how large to write on it."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hardturn.core.geometry import Point, nearest_on_segment
from hardturn.core.scene import Scene
from hardturn.drawing.shapes import UNIT, landmarks, pair, rotated, short, spot

PAGE_PX = (960, 720)
"""A fitted board is no larger than this."""
MARGIN_PX = 70
SMALLEST_VIEW = (11, 7)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def middle(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def grown(self, across: float, down: float) -> "Box":
        return Box(self.x - across, self.y - down, self.width + 2 * across, self.height + 2 * down)

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.x <= self.width and 0 <= point[1] - self.y <= self.height


def around(points: Sequence[Point]) -> Box:
    xs, ys = zip(*points or [(0, 0)], strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def bounds(scene: Scene) -> Box:
    """In SVG units: every token and course mark, the terrain near them, and room for labels."""
    points = [*_hull_corners(scene), *_marks(scene)]
    action = around(points)
    slack = max(action.width / 2, action.height / 2, 8 * UNIT)
    near = action.grown(slack, slack)
    box = around(points + [point for point in _terrain(scene, action.middle) if near.holds(point)])
    height = max(box.height, SMALLEST_VIEW[1] * UNIT, box.width / 2.2)
    width = max(box.width, SMALLEST_VIEW[0] * UNIT, height * 1.25)
    margin = MARGIN_PX * max(width / (PAGE_PX[0] - 2 * MARGIN_PX), height / (PAGE_PX[1] - 2 * MARGIN_PX))
    return Box(*map(round, box.grown((width - box.width) / 2 + margin, (height - box.height) / 2 + margin)))


def ink_for(view: Box) -> float:
    """SVG units to a screen pixel. Labels are scaled by it, so that they read the same on any map."""
    return round(max(view.width / PAGE_PX[0], view.height / PAGE_PX[1]), 2)


def inked(at: Point, ink: float, content: str, classes: str = "") -> str:
    """Something measured in pixels, pinned to a place. A page that zooms overrides the scale."""
    named = f' class="{classes}"' if classes else ""
    return (
        f'<g{named} transform="translate({pair(at)})">'
        f'<g class="ink" transform="scale({short(ink)})">{content}</g></g>'
    )


def round_length(most: float) -> float:
    """The largest of 1, 2, 5, 10, 20 and so on that is no more than `most`."""
    power = 10.0 ** math.floor(math.log10(most))
    return next((step * power for step in (5, 2) if step * power <= most), power)


def _hull_corners(scene: Scene) -> Iterator[Point]:
    for token in scene.tokens:
        x, y = spot(token.centre or token.at)
        for across, along in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            dx, dy = rotated(
                (across * token.width * UNIT / 2, along * token.length * UNIT / 2), token.heading
            )
            yield x + dx, y + dy
        yield from map(spot, token.squares)


def _marks(scene: Scene) -> Iterator[Point]:
    for feature in scene.features:
        if feature.kind == "goal" and not feature.shape.line:
            yield from map(spot, landmarks(feature.shape))


def _terrain(scene: Scene, middle: Point) -> Iterator[Point]:
    for feature in scene.features:
        if feature.kind == "goal" and (line := feature.shape.line):
            yield nearest_on_segment(middle, spot(line[0]), spot(line[-1]))
        else:
            yield from map(spot, landmarks(feature.shape))
