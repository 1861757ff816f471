"""What the page shows of a manuscript: the map, what can be picked up on it, the library and the problems."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import Struct

from hardturn.core import names, schema
from hardturn.core.errors import Refused
from hardturn.core.fields import OffGrid
from hardturn.core.geometry import Point
from hardturn.core.library import value_in
from hardturn.core.scene import Token
from hardturn.core.schema import Path
from hardturn.drawing import svg
from hardturn.drawing.shapes import filled, through
from hardturn.files import personal, scenarios
from hardturn.files.documents import value_at
from hardturn.files.statements import folded
from hardturn.web.editor import shapes
from hardturn.web.editor.changes import place_keys
from hardturn.web.editor.forms import title_of
from hardturn.web.editor.manuscript import Manuscript
from hardturn.web.editor.survey import Problem, Survey

MOST_HANDLES = 200


class Shown(Struct):
    """The picture that the browser holds."""

    href: str
    width: int
    height: int


class Stock(Struct):
    """Something in the library that can go on the map, or aboard what is there."""

    kind: str
    name: str
    title: str
    about: str
    is_own: bool
    token: Token | None

    @property
    def icon(self) -> str:
        return svg.silhouette(self.token.silhouette) if self.token else ""


def board(
    manuscript: Manuscript, survey: Survey, chosen: Path, picture: Shown | None
) -> dict[str, Any] | None:
    if survey.scene is None or survey.encounter is None:
        return None
    scene, lie, underlay = survey.scene, survey.encounter.scenario.map, None
    if picture and lie:
        across, down = picture.width / lie.pixels_per_square, picture.height / lie.pixels_per_square
        underlay = svg.Underlay(picture.href, lie.top_left, across, down)
    return {
        "layers": svg.layers(scene, backdrop=underlay),
        "bounds": svg.bounds(scene),
        "unit": svg.UNIT,
        "scale": f"A square is {scene.scale:g} {scene.unit}" if scene.grid and scene.scale != 1 else "",
        "spacing": manuscript.system.spacing,
        "underlay": underlay,
        "tokens": [_piece(manuscript, path, token) for path, token in survey.tokens],
        "terrain": [
            {"path": path, "area": filled(shape), "line": through(shape.line) if shape.line else ""}
            for path, shape in survey.terrain
        ],
        "handles": list(_handles(manuscript, chosen))[:MOST_HANDLES],
    }


def _piece(manuscript: Manuscript, path: Path, token: Token) -> dict[str, Any]:
    facing = shapes.keys_of(manuscript.shape_at(path)).get("facing")
    return {
        "path": path,
        "id": svg.token_id(token.name),
        "side": token.side,
        "at": token.at,
        "heading": token.heading,
        "length": token.length,
        "turn": 360 / (len(shapes.keywords(facing.type)) or 8) if facing else 0,
    }


def _handles(manuscript: Manuscript, chosen: Path) -> Iterator[tuple[Path, Point]]:
    keys = shapes.keys_of(manuscript.shape_at(chosen))
    for key in place_keys(keys):
        points = manuscript.at((*chosen, key))
        for index, point in enumerate(
            points if isinstance(points, list) and key not in ("at", "top_left") else ()
        ):
            with suppress(Refused):
                yield (*chosen, key, index), schema.read(point, OffGrid)


def nearest_block(manuscript: Manuscript, path: Path) -> Path:
    """The innermost block on a path that is really there. The house rules always are."""
    for depth in range(len(path), 0, -1):
        outer = path[:depth]
        is_block = shapes.keys_of(shapes.shape_at(manuscript.shape, outer))
        if is_block and (isinstance(manuscript.at(outer), dict) or outer[0] == "rules" or outer == ("map",)):
            return outer
    return ()


def placed(manuscript: Manuscript, problem: Problem) -> str:
    """Where a problem is, in the GM's words."""
    block = nearest_block(manuscript, problem.path)
    titles = [title_of(manuscript, block[:n]) for n in range(2, len(block) + 1, 2)]
    titles = titles or [title_of(manuscript, block)] if block else []
    keys = shapes.keys_of(manuscript.shape_at(block))
    named = [names.find(key, keys) or key for key in problem.path[len(block) :][:1] if isinstance(key, str)]
    return ", ".join([*titles, *(key.replace("_", " ") for key in named)])


def stock(manuscript: Manuscript) -> dict[str, list[Stock]]:
    """By kind, with what stands on the map first, and the GM's own first within each."""
    own, shelves = personal.own_entries(manuscript.system), {}
    for kind in dict.fromkeys([*manuscript.kinds, *manuscript.library]):
        entries = [
            Stock(
                kind,
                name,
                str(entry.get("name", name)).replace("{owner}", "").strip(),
                str(value_in(entry, "about", "")),
                value_at(own, folded((kind, name))) is not None,
                _model(manuscript, kind, name) if kind in manuscript.kinds else None,
            )
            for name in value_in(manuscript.library, kind, {})
            if (entry := manuscript.entry(kind, name))
        ]
        shelves[kind] = sorted(entries, key=lambda entry: not entry.is_own)
    return shelves


def _model(manuscript: Manuscript, kind: str, name: str) -> Token | None:
    block = {"like": name, "name": "Model", "side": "Models", "at": [0, 0]}
    with suppress(Refused):
        encounter = scenarios.Source({"system": manuscript.system.name, kind: [block]}).encounter()
        return next(iter(manuscript.system.scene(encounter.state).tokens), None)
    return None


def terrain_kinds(manuscript: Manuscript) -> list[str]:
    keys = shapes.keys_of(shapes.shape_at(manuscript.shape, ("terrain", 0)))
    return shapes.keywords(keys["kind"].type) if "kind" in keys else []
