"""A scene as SVG, for the browser table, notebooks, pictures and replays."""

import math
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from hardturn.core.facts import Pose
from hardturn.core.geometry import heading_to
from hardturn.core.offers import Area
from hardturn.core.scene import Scene
from hardturn.drawing import ground, tokens
from hardturn.drawing.framing import Box, bounds, ink_for, inked
from hardturn.drawing.ground import Underlay, underlay
from hardturn.drawing.instruments import instruments
from hardturn.drawing.shapes import UNIT, filled, pair, short, spot, through
from hardturn.drawing.silhouettes import DATA, model_id, painted, side_class, silhouette
from hardturn.drawing.tokens import Stance, token_id
from hardturn.engine.records import Trail

__all__ = [
    "STYLESHEET", "UNIT", "Underlay", "board", "bounds", "course", "layers", "reach",
    "side_class", "silhouette", "token_id", "underlay",
]  # fmt: skip

STYLESHEET = (DATA / "board.css").read_text("utf-8")
SHORTEST_NAMED_LINK_PX = 110


def board(scene: Scene, trails: Iterable[Trail] = (), backdrop: Underlay | None = None) -> str:
    """A complete picture, fitted to the action."""
    view = bounds(scene)
    ink = ink_for(view)
    names = ", ".join(token.name for token in scene.tokens)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="board" viewBox="{" ".join(map(short, view))}"'
        f' width="{view.width / ink:.0f}" height="{view.height / ink:.0f}" role="img"'
        f' aria-label="{escape(f"Battle map: {names}")}">'
        f"<style>{STYLESHEET}</style>{layers(scene, trails, backdrop)}"
        f'<g class="instruments {scene.backdrop}">{instruments(scene, view, ink)}</g></svg>'
    )


def layers(scene: Scene, trails: Iterable[Trail] = (), backdrop: Underlay | None = None) -> str:
    """The content for an `<svg class="board">` on a page that has the `STYLESHEET`.

    A page that zooms adds the class `zooming`, and keeps the CSS variable `--ink` at the number of SVG units
    to a pixel. Labels then stay one size.
    """
    groups = []
    for name, parts in layer_parts(scene, trails, backdrop, bounds(scene)).items():
        tag = "defs" if name == "defs" else "g"
        groups.append(f'<{tag} id="{name}" class="{scene.backdrop}">{"".join(parts)}</{tag}>')
    return "".join(groups)


def layer_parts(
    scene: Scene, trails: Iterable[Trail], backdrop: Underlay | None, view: Box
) -> dict[str, list[str]]:
    """Each layer from the bottom up, in the pieces that tend to change separately."""
    ink = ink_for(view)
    standing = tokens.stances(scene, ink)
    used = sorted({token.silhouette for token in scene.tokens})
    return {
        "defs": [
            ground.patterns(scene, ink),
            *(f'<g id="{model_id(name)}">{painted(name)}</g>' for name in used),
        ],
        "ground": [ground.ground(scene, view, ink, backdrop)],
        "features": ground.features(scene, view, ink),
        "trails": list(_trails(scene, trails, ink)),
        "links": list(_links(scene, standing, ink)),
        "overlay": [],
        "tokens": tokens.drawn(scene, standing, view, ink),
    }


def reach(areas: Iterable[Area]) -> str:
    """Where a move can end, for the overlay: plain if free, striped for a stunt, cross-hatched if bad."""
    paths = []
    for area in areas:
        paint = "currentColor" if area.risk == "free" else f"url(#reach-{area.risk})"
        if path := filled(area.shape):
            paths.append(f'<path class="area {area.risk}" fill="{paint}" d="{path}"/>')
        if area.shape.line:
            stroke = f'stroke="{paint}" stroke-width="{short(area.shape.thickness * UNIT)}"'
            paths.append(f'<path class="strip {area.risk}" {stroke} d="{through(area.shape.line)}"/>')
    return f'<g class="reach">{"".join(paths)}</g>' if paths else ""


def course(poses: Sequence[Pose]) -> str:
    """A planned path, for the overlay. It ends in a ring whose arrowhead points the way it will face."""
    if not poses:
        return ""
    path = through(poses)
    end = (
        '<circle class="end" r="13"/>'
        f'<path class="arrow" transform="rotate({short(poses[-1][2])})" d="M0-11L7 7L0 3L-7 7Z"/>'
    )
    return (
        f'<g class="course"><path class="casing" d="{path}"/>'
        f'<path class="way" d="{path}"/>{inked(spot(poses[-1]), 1, end)}</g>'
    )


def _trails(scene: Scene, trails: Iterable[Trail], ink: float) -> Iterator[str]:
    sides = {token.name: token.side for token in scene.tokens}
    for trail in trails:
        if trail.unit in sides and len(trail.path) > 1:
            start = inked(spot(trail.path[0]), ink, '<circle r="2.5"/>')
            yield (
                f'<g class="trail {side_class(scene, sides[trail.unit])}">'
                f'<path d="{through(trail.path)}"/>{start}</g>'
            )


def _links(scene: Scene, standing: Sequence[Stance], ink: float) -> Iterator[str]:
    by_name = {stance.token.name: stance for stance in standing}
    for link in scene.links:
        if link.source not in by_name or link.target not in by_name:
            continue
        source, target = by_name[link.source], by_name[link.target]
        (x, y), (to_x, to_y) = source.middle, target.middle
        path = f"M{pair((x, y))}L{pair((to_x, to_y))}"
        pull = short(heading_to((to_x, -to_y), (x, -y)))
        mark = f'<path class="pull" transform="rotate({pull})" d="M-5 3L0-3L5 3"/>'
        if math.dist(source.middle, target.middle) > SHORTEST_NAMED_LINK_PX * ink:
            mark += f'<text y="-9">{escape(link.kind)}</text>'
        yield (
            f'<g class="link {side_class(scene, source.token.side)}"><path class="beam" d="{path}"/>'
            '<path class="cord"'
            f' d="{path}"/>{inked(((x + to_x) / 2, (y + to_y) / 2), ink, mark, "caption")}</g>'
        )
