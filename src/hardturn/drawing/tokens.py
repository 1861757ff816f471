"""Vehicles, creatures and people on the board."""

import math
from collections.abc import Iterator, Sequence
from hashlib import blake2s
from html import escape
from typing import NamedTuple

from hardturn.core.geometry import Point
from hardturn.core.scene import Scene, Token
from hardturn.drawing.framing import Box, inked
from hardturn.drawing.plates import Crowd, notices, plate
from hardturn.drawing.shapes import UNIT, outline, pair, rotated, sector, short, spot
from hardturn.drawing.silhouettes import MODEL_SIZE, model_id, models, side_number

SMALLEST_PX = 36
"""A model is never drawn smaller than this, however wide the view. board.css has the same figure."""
SIZE_CLASSES = (1, 1.5, 2, 3, 4, 6, 8, 12)
SHADOW_PX = (1.5, 4, 7, 10)


class Stance(NamedTuple):
    """How a token's model is drawn, in SVG units."""

    token: Token
    offset: Point
    """From the token's place to the middle of its model."""
    length: float
    width: float
    enlarged: float

    @property
    def middle(self) -> Point:
        x, y = spot(self.token.at)
        return x + self.offset[0], y + self.offset[1]

    def edge(self, direction: Point) -> Point:
        """From the middle to the point of the hull, at its true size, that lies furthest in a direction."""
        across, along = rotated(direction, -self.token.heading)
        x, y = across * self.width / 2, along * self.length / 2
        reach = 2 * math.hypot(x, y) or 1
        return rotated((x * self.width / reach, y * self.length / reach), self.token.heading)


def token_id(name: str) -> str:
    return "token-" + blake2s(name.encode(), digest_size=6).hexdigest()


def stances(scene: Scene, ink: float) -> list[Stance]:
    """From the bottom up: wrecks, then large hulls, so that they hide nothing, then by altitude."""
    sharing: dict[Point, list[Token]] = {}
    for token in scene.tokens:
        sharing.setdefault(token.centre or token.at, []).append(token)
    found = [stance for group in sharing.values() for stance in _fanned(group, ink)]
    return sorted(found, key=lambda s: (not s.token.out, -s.length, s.token.level))


def drawn(scene: Scene, standing: Sequence[Stance], view: Box, ink: float) -> list[str]:
    crowd = Crowd(Box(*(measure / ink for measure in view)))
    for stance in standing:
        for box in _covered(stance, ink):
            crowd.add(box)
    sides = {side: side_number(scene, side) for side in {token.side for token in scene.tokens}}
    # Those on top choose first where their plates go.
    return [_token(s, sides[s.token.side], s.token.name == scene.acting, crowd, ink) for s in standing[::-1]][
        ::-1
    ]


def _fanned(group: list[Token], ink: float) -> Iterator[Stance]:
    small = [token.name for token in group if token.length < 2 * min(one.length for one in group)]
    for token in group:
        length, width = _size(token)
        enlarged = max(1, SMALLEST_PX * ink / _bulk(token, length, width))
        (x, y), (cx, cy) = spot(token.at), spot(token.centre or token.at)
        dx = dy = 0.0
        if len(small) > 1 and token.name in small:
            spread = max(width * enlarged * 0.3, SMALLEST_PX * ink * 0.4) * max(1, len(small) / 3) ** 0.7
            dx, dy = rotated((-spread, 0), 30 + 360 * small.index(token.name) / len(small))
            shrunk = 0.72 if length <= UNIT else 1
            length, width = length * shrunk, width * shrunk
            enlarged = max(1, SMALLEST_PX * ink / _bulk(token, length, width))
        yield Stance(token, (cx - x + dx, cy - y + dy), length, width, enlarged)


def _bulk(token: Token, length: float, width: float) -> float:
    """People count as larger than they are, so that on a wide map they stay smaller than vehicles."""
    return max(length, width) * (1.5 if token.silhouette == "person" else 1)


def _size(token: Token) -> Point:
    """A long hull on a diagonal covers its squares corner to corner."""
    length = token.length
    if length > token.width and len(token.squares) > 1:
        ahead = rotated((0, -1), token.heading)
        along = [x * ahead[0] - y * ahead[1] for x, y in token.squares]
        length = max(length, max(along) - min(along) + 0.5)
    return length * UNIT, token.width * UNIT


def _covered(stance: Stance, ink: float) -> Iterator[Box]:
    """A chain of squares along the hull, in pixels."""
    (x, y), scale = stance.middle, stance.enlarged / ink
    side = max(stance.width, stance.length / 8) * scale
    count = max(1, round(stance.length * scale / side))
    for link in range(count):
        dx, dy = rotated((0, (link - (count - 1) / 2) * side), stance.token.heading)
        yield Box(x / ink + dx - side / 2, y / ink + dy - side / 2, side, side)


def _token(stance: Stance, side: int, acting: bool, crowd: Crowd, ink: float) -> str:
    token = stance.token
    states = [
        name for name, holds in (("acting", acting), ("out", token.out), ("unseen", token.hidden)) if holds
    ]
    footprint = f'<path class="footprint" d="{outline(token.squares, token.at)}"/>' if token.squares else ""
    return (
        f'<g class="{" ".join(["token", f"side-{side}", *states])}" id="{token_id(token.name)}"'
        f' data-name="{escape(token.name)}" transform="translate({pair(spot(token.at))})">'
        f"<title>{escape(_described(token))}</title>{footprint}"
        f'<g class="hull" transform="rotate({short(token.heading)})">{_hull(stance, ink)}</g>'
        f"{_label(stance, side, crowd, ink)}</g>"
    )


def _hull(stance: Stance, ink: float) -> str:
    token = stance.token
    sectors = dict.fromkeys(sector(arc.bearing, arc.width, arc.reach * UNIT) for arc in token.arcs)
    arcs = f'<path d="{"".join(sectors)}"/>' if sectors else ""
    size = min(SIZE_CLASSES, key=lambda step: abs(step - _bulk(token, stance.length, stance.width) / UNIT))
    return (
        f'<g class="arcs">{arcs}</g><g transform="translate({pair(rotated(stance.offset, -token.heading))})">'
        f'<g class="model size-{size * 10:.0f}" transform="scale({short(stance.enlarged)})">'
        f"{_model(stance, ink / stance.enlarged)}</g></g>"
    )


def _model(stance: Stance, pixel: float) -> str:
    token, length = stance.token, stance.length
    across = length
    if length != stance.width:
        # The body is fitted to the hull's width, but never squeezed or swollen out of recognition.
        across = min(max(stance.width / models()[token.silhouette].beam, length * 0.45), length * 1.2)
    stretch = f"scale({across / MODEL_SIZE:.3f} {length / MODEL_SIZE:.3f})"
    use = f'href="#{model_id(token.silhouette)}"'
    drop = SHADOW_PX[0 if token.out else min(token.level, 3)] * pixel
    shadow = pair(rotated((drop * 0.75, drop), -token.heading))
    rx, ry = stance.width / 2 + length * 0.04, length * 0.54
    if token.out:
        arm = short(min(across, length) * 0.22)
        mark = f'<path class="strike" d="M-{arm}-{arm}L{arm} {arm}M{arm}-{arm}L-{arm} {arm}"/>'
    else:
        bow = min(length * 0.15, 7 * pixel)
        mark = f'<path class="bow" d="M0 {short(-ry - bow)}l{pair((bow, bow * 1.3))}h{short(-2 * bow)}Z"/>'
    return (
        f'<rect class="halo" x="{short(-rx)}" y="{short(-ry)}" width="{short(2 * rx)}"'
        f' height="{short(2 * ry)}" rx="{short(min(rx, ry))}"/>'
        f'<use class="shadow" {use} transform="translate({shadow}) {stretch}"/>'
        f'<use class="body" {use} transform="{stretch}"/>{mark}'
    )


def _label(stance: Stance, side: int, crowd: Crowd, ink: float) -> str:
    card = plate(stance.token, side)
    (x, y), scale = stance.middle, stance.enlarged / ink

    def edge_px(direction: Point) -> Point:
        dx, dy = stance.edge(direction)
        return x / ink + dx * scale, y / ink + dy * scale

    direction, corner, leader, buried = crowd.berth(edge_px, card, stance.token.heading)
    # The plate hangs from the true hull, so it stays beside the model at any zoom.
    dx, dy = stance.edge(direction)
    swell = pair((dx * (scale - 1 / ink), dy * (scale - 1 / ink)))
    content = (
        f'<g transform="translate({swell})"><path class="leader" d="{leader}"/>'
        f'<g transform="translate({pair(corner)})">{card.markup}</g></g>'
    )
    return inked(
        (stance.offset[0] + dx, stance.offset[1] + dy), ink, content, "label buried" if buried else "label"
    )


def _described(token: Token) -> str:
    health = (
        f"{token.hp} of {token.max_hp} hp" if token.hp is not None else f"up to {token.health:.0%} of its hp"
    )
    facts = (health, f"heading {token.heading % 360:.0f}°", token.altitude, token.speed, *notices(token))
    return f"{token.name} ({token.side}): " + ", ".join(fact for fact in facts if fact)
