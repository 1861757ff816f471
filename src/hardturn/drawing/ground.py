"""What lies under the tokens: sky, space, land or sea, a picture, the grid, terrain and goals."""

import base64
import math
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from html import escape
from itertools import count
from typing import Protocol

import msgspec
from msgspec import Struct

from hardturn.core.geometry import Point, nearest_on_segment
from hardturn.core.scenario import Backdrop
from hardturn.core.scene import Feature, Scene, Shape
from hardturn.drawing.framing import Box, around, inked, round_length
from hardturn.drawing.plates import clipped, text_width
from hardturn.drawing.shapes import UNIT, billowing, craggy, filled, landmarks, rounded, short, spot, through
from hardturn.drawing.silhouettes import DATA

HORIZON = 4000 * UNIT
"""How far the ground runs past the action. Much further, and browsers lose their precision."""
LAYERING = ("water", "rough", "road", "forest", "wreckage", "rock", "building", "wall", "cloud", "goal")
EDGES = {
    "rock": craggy,
    "wreckage": craggy,
    "cloud": billowing,
    "forest": billowing,
    "water": rounded,
    "rough": rounded,
}


class Underlay(Struct, frozen=True):
    """A picture under the map, in map coordinates."""

    href: str
    top_left: Point
    width: float
    height: float


class Picture(Protocol):
    @property
    def data(self) -> bytes: ...
    @property
    def media_type(self) -> str: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...


class Texture(Struct, frozen=True):
    size: int
    tile: str


def underlay(backdrop: tuple[Backdrop, Picture] | None, href: str = "") -> Underlay | None:
    """From `Battle.backdrop`. Without an `href`, the picture itself goes into the drawing."""
    if backdrop is None:
        return None
    lie, picture = backdrop
    href = href or f"data:{picture.media_type};base64,{base64.b64encode(picture.data).decode()}"
    return Underlay(
        href, lie.top_left, picture.width / lie.pixels_per_square, picture.height / lie.pixels_per_square
    )


def patterns(scene: Scene, ink: float) -> str:
    used = dict.fromkeys([scene.backdrop, *(feature.kind for feature in scene.features)])
    tiles = [_pattern(_texture_id(name, ink), name, _grain(ink)) for name in used]
    tiles += [_pattern(f"reach-{risk}", risk, ink) for risk in ("stunt", "bad")]
    return "".join(tiles) + _grid(scene, ink)


def ground(scene: Scene, view: Box, ink: float, picture: Underlay | None) -> str:
    x, y, width, height = view.grown(HORIZON, HORIZON)
    everywhere = f'x="{x}" y="{y}" width="{width}" height="{height}"'
    image = ""
    if picture is not None:
        left, top = spot(picture.top_left)
        image = (
            f'<image href="{escape(picture.href)}" x="{short(left)}" y="{short(top)}"'
            ' preserveAspectRatio="none"'
            f' width="{short(picture.width * UNIT)}" height="{short(picture.height * UNIT)}"/>'
        )
    return (
        f'<rect class="expanse" {everywhere}/>'
        f'<rect {everywhere} fill="url(#{_texture_id(scene.backdrop, ink)})"/>'
        f'{image}<rect {everywhere} fill="url(#{_grid_id(scene, ink)})"/>'
    )


def features(scene: Scene, view: Box, ink: float) -> list[str]:
    ordered = sorted(scene.features, key=lambda feature: LAYERING.index(feature.kind))
    return [*(_feature(feature, ink) for feature in ordered), *_captions(scene, view, ink)]


@lru_cache(maxsize=8192)
def _feature(feature: Feature, ink: float) -> str:
    shape, texture = feature.shape, f"url(#{_texture_id(feature.kind, ink)})"
    parts = [f"<title>{escape(': '.join(filter(None, (feature.name, feature.note))))}</title>"]
    if area := filled(shape, EDGES[feature.kind]) if feature.kind in EDGES else filled(shape):
        parts.append(f'<path class="area" d="{area}" fill="{texture}"/>')
    if shape.line:
        line, width = (
            through(shape.line),
            max(shape.thickness * UNIT, (8 if feature.kind == "goal" else 3) * ink),
        )
        parts.append(f'<path class="verge" d="{line}" stroke-width="{short(width + 2.5 * ink)}"/>')
        parts.append(f'<path class="strip" d="{line}" stroke-width="{short(width)}" stroke="{texture}"/>')
        if feature.kind == "road":
            parts.append(f'<path class="centre-line" d="{line}"/>')
    return f'<g class="feature {feature.kind}">{"".join(parts)}</g>'


def _captions(scene: Scene, view: Box, ink: float) -> Iterator[str]:
    """Each name once, so that a wall in forty pieces is not forty words, and only where it can be read."""
    named = set()
    for feature in scene.features:
        if feature.name in named or feature.name.casefold() in ("", feature.kind):
            continue
        name, is_goal = clipped(feature.name), feature.kind == "goal"
        at, room = _caption_place(feature.shape, view)
        width = text_width(name, 11) * ink
        if not is_goal:
            clearing = Box(*at, 0, 0).grown(width / 2 + 35 * ink, 40 * ink)
            if room < 0.6 * width or any(clearing.holds(spot(token.at)) for token in scene.tokens):
                continue
        named.add(feature.name)
        baseline = -10 if is_goal and feature.shape.line else 4
        yield inked(at, ink, f'<text y="{baseline}">{escape(name)}</text>', f"caption {feature.kind}")


def _caption_place(shape: Shape, view: Box) -> tuple[Point, float]:
    """A point on a shape, and about how wide the shape is there."""
    box = around([spot(point) for point in landmarks(shape)])
    if len(shape.line) > 1:
        half = len(shape.line) // 2
        aim = box.middle if view.holds(box.middle) else view.middle
        return nearest_on_segment(
            aim, spot(shape.line[half - 1]), spot(shape.line[half])
        ), box.width + shape.thickness * UNIT
    if shape.squares:
        x, y = min(shape.squares, key=lambda square: math.dist(spot(square), box.middle))
        row = {across for across, up in shape.squares if up == y}
        left = next(edge for edge in count(x, -1) if edge - 1 not in row)
        right = next(edge for edge in count(x) if edge + 1 not in row)
        return spot(((left + right) / 2, y)), (right - left + 1) * UNIT
    return box.middle, box.width


def _grain(ink: float) -> float:
    """Textures are coarser on a wide map, in steps, so that they do not shift with every move."""
    return round_length(max(1, ink * 1.4))


def _texture_id(name: str, ink: float) -> str:
    # Boards in one notebook share their ids, so an id says all that its pattern depends on.
    return f"texture-{name}-{_grain(ink):.0f}"


def _pattern(pattern_id: str, name: str, scale: float) -> str:
    texture = _textures()[name]
    return (
        f'<pattern id="{pattern_id}" class="{name}" width="{texture.size}" height="{texture.size}"'
        f' patternUnits="userSpaceOnUse" patternTransform="scale({short(scale)})">{texture.tile}</pattern>'
    )


def _grid_id(scene: Scene, ink: float) -> str:
    return f"{'squares' if scene.grid else 'crosses'}-{scene.backdrop}-{_grain(ink):.0f}"


def _grid(scene: Scene, ink: float) -> str:
    """Squares with a heavier line at every fifth or, off the grid, survey crosses a round distance apart."""
    grain = _grain(ink)
    if scene.grid:
        size = 5.0 * UNIT
        start = -UNIT
        lines = [f"M{at} 0V{size}M0 {at}H{size}" for at in range(UNIT // 2, 5 * UNIT, UNIT)]
        tile = (
            f'<path class="rule" d="{"".join(lines[1:])}" stroke-width="{short(grain * 0.7)}"/>'
            f'<path class="rule major" d="{lines[0]}" stroke-width="{short(grain)}"/>'
        )
    else:
        size = round_length(grain * 120 / UNIT) * UNIT
        start, middle, arm = round(-size / 2), round(size / 2), round(4 * grain)
        cross = f"M{middle - arm} {middle}h{2 * arm}M{middle} {middle - arm}v{2 * arm}"
        tile = f'<path class="rule major" d="{cross}" stroke-width="{short(grain)}"/>'
    return (
        f'<pattern id="{_grid_id(scene, ink)}" class="{scene.backdrop}" x="{start}" y="{start}"'
        f' width="{short(size)}"'
        f' height="{short(size)}" patternUnits="userSpaceOnUse">{tile}</pattern>'
    )


@cache
def _textures() -> dict[str, Texture]:
    return msgspec.convert(tomllib.loads((DATA / "textures.toml").read_text("utf-8")), dict[str, Texture])
