"""What the GM can do to a manuscript. Each change gives the new one, and may pick the block to show."""

import itertools
import math
from typing import Annotated, Any

from msgspec import Meta, Struct, inspect

from hardturn.core import names, schema
from hardturn.core.errors import Malformed
from hardturn.core.fields import OffGrid
from hardturn.core.geometry import Point
from hardturn.core.library import Raw, value_in
from hardturn.web.editor import shapes
from hardturn.web.editor.manuscript import Manuscript, kind_of

Path = Annotated[tuple[str | Annotated[int, Meta(ge=0)], ...], Meta(max_length=12)]
Aim = Annotated[tuple[str | Annotated[int, Meta(ge=0)], ...], Meta(min_length=1, max_length=12)]
Outcome = tuple[Manuscript, schema.Path | None]

COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
FINEST_TURN = 15
_LINEAR = ("wall", "road")
_PATCH = {"radius": 1, "width": 6}
_GOALS: dict[str, Raw] = {
    "course": {"marks": [[0, 10], [10, 10], [10, 0]]},
    "escape": {"toward": "north", "line": 30},
    "gap": {"distance": 30},
    "survive": {"rounds": 5},
}


class Type(Struct, tag="type"):
    """What is now in a form's box."""

    path: Aim
    typed: str

    def apply(self, to: Manuscript) -> Outcome:
        return to.changed(self.path, shapes.from_typing(self.typed, to.shape_at(self.path))), None


class Remove(Struct, tag="remove"):
    path: Aim

    def apply(self, to: Manuscript) -> Outcome:
        return to.changed(self.path, None), None


class Add(Struct, tag="add"):
    """A new block in a list: like a library entry, of a kind, or as an import gave it."""

    path: Aim
    like: str = ""
    kind: str = ""
    block: Raw = {}
    remarks: dict[str, str] = {}
    side: str = ""
    at: OffGrid | None = None
    heading: float = 0

    def apply(self, to: Manuscript) -> Outcome:
        path = (*self.path, len(to.blocks(self.path)))
        keys = shapes.keys_of(to.shape_at(path))
        if "like" in keys:
            block = self._named(to, path, keys)
        elif self.path == ("goal",):
            side = {} if self.kind == "course" or not to.sides() else {"side": to.sides()[0]}
            block = {"kind": self.kind} | side | _GOALS.get(self.kind, {})
        else:
            block = ({"kind": self.kind} if self.kind else {}) | _footing(keys, self.kind, self.at)
        return _named_apart(to.changed(path, block, self.remarks), path), path

    def _named(self, to: Manuscript, path: schema.Path, keys: dict[str, inspect.Field]) -> Raw:
        kind = kind_of(path)
        given = value_in(self.block, "name") or to.entry(kind, self.like).get("name") or kind.capitalize()
        # "{owner} pilot" would be the same name for two in one crew.
        name = str(given).replace("{owner}", "").strip() or kind
        name = name[:1].upper() + name[1:]
        block: Raw = {"name": name} | ({"like": self.like} if self.like else {})
        if self.at is not None:
            block |= {"side": self.side, "at": [round(n) for n in self.at]}
            block |= {"facing": _facing(keys["facing"].type, self.heading)} if "facing" in keys else {}
        return block | {key: value for key, value in self.block.items() if key not in block}


class Copy(Struct, tag="copy"):
    path: Aim

    def apply(self, to: Manuscript) -> Outcome:
        if not isinstance(block := to.at(self.path), dict):
            raise Malformed("That block is no longer there.")
        path = (*self.path[:-1], len(to.blocks(self.path[:-1])))
        to = _named_apart(to.changed(path, block), path)
        return Move(path, (to.system.spacing, 0)).apply(to)[0], path


class Move(Struct, tag="move"):
    """Shift a whole block, or one of its points."""

    path: Aim
    by: OffGrid

    def apply(self, to: Manuscript) -> Outcome:
        shape = to.shape_at(self.path)
        if keys := shapes.keys_of(shape):
            for key in place_keys(keys):
                to = Move((*self.path, key), self.by).apply(to)[0]
        elif value := to.at(self.path):
            to = to.changed(self.path, self._shifted(schema.read_as(value, shape, self.path)))
        return to, None

    def _shifted(self, places: Any) -> Any:
        if places and isinstance(places[0], tuple):
            return [self._shifted(place) for place in places]
        return [round(n + step, 3) for n, step in zip(places, self.by, strict=True)] if places else None


class Plot(Struct, tag="plot"):
    """One more point in a list of them."""

    path: Aim
    at: OffGrid

    def apply(self, to: Manuscript) -> Outcome:
        points = to.at(self.path)
        points, point = points if isinstance(points, list) else [], [round(n) for n in self.at]
        return to.changed(self.path, [*points, point]), None


class Turn(Struct, tag="turn"):
    path: Aim
    heading: float

    def apply(self, to: Manuscript) -> Outcome:
        path = (*self.path, "facing")
        return to.changed(path, _facing(to.shape_at(path), self.heading)), None


class RenameSide(Struct, tag="rename side"):
    old: str
    new: Annotated[str, Meta(min_length=1)]

    def apply(self, to: Manuscript) -> Outcome:
        blocks = [*to.combatants(), *to.blocks(("goal",))]
        blocks += [member for path in to.combatants() for member in to.blocks((*path, "crew"))]
        for path in blocks:
            if names.find(str(to.at((*path, "side"))), [self.old]):
                to = to.changed((*path, "side"), self.new)
        if seat := to.at(("control", self.old)):
            to = to.changed(("control", self.old), None).changed(("control", self.new), seat)
        return to, None


Change = Type | Remove | Add | Copy | Move | Plot | Turn | RenameSide


def place_keys(keys: dict[str, inspect.Field]) -> list[str]:
    """A block's `spacing` is written like a place, but is a step."""
    placed = (
        key for key, field in keys.items() if shapes.is_place(field.type) or shapes.holds_places(field.type)
    )
    return [key for key in placed if key != "spacing"]


def _facing(shape: inspect.Type, heading: float) -> str | int:
    """The nearest that the rules allow."""
    degrees = round(heading / FINEST_TURN) * FINEST_TURN % 360
    if degrees % 45 and len(shapes.options(shape)) > 1:
        return degrees
    points = [point for point in COMPASS if point in shapes.keywords(shape)] or COMPASS
    return max(points, key=lambda point: math.cos(math.radians(45 * COMPASS.index(point) - heading)))


def _named_apart(to: Manuscript, path: schema.Path) -> Manuscript:
    """Number a new block, and those aboard it, where a name is already in use."""
    for named in (path, *to.blocks((*path, "crew"))):
        name = to.at((*named, "name"))
        if isinstance(name, str) and "{owner}" not in name and (free := _unused(to, named, name)) != name:
            to = to.changed((*named, "name"), free)
    return to


def _unused(to: Manuscript, path: schema.Path, name: str) -> str:
    figures = [one for block in to.combatants() for one in (block, *to.blocks((*block, "crew")))]
    others = {*to.blocks(path[:-1]), *(figures if len(path) == 2 or kind_of(path) == "crew" else ())} - {path}
    taken = set()
    for other in others:
        theirs, count = to.at((*other, "name")), to.at((*other, "count"))
        copies = range(1, min(count, 1000) + 1) if isinstance(count, int) and count > 1 else ()
        taken |= {names.fold(f"{theirs}{number}") for number in ("", *copies)}
    numbered = (f"{name.rstrip('0123456789 ')[:55]} {number}" for number in itertools.count(2))
    return next(one for one in itertools.chain([name], numbered) if names.fold(one) not in taken)


def _footing(keys: dict[str, inspect.Field], kind: str, at: Point | None) -> Raw:
    """A first shape for terrain, in whichever keys this system has for one."""
    if at is None:
        return {}
    x, y = (round(n) for n in at)
    corners = [key for key in place_keys(keys) if key != "at" and not shapes.item_of(keys[key].type)]
    if "line" in keys and (kind in _LINEAR or not (corners or "at" in keys)):
        return {"line": [[x - 3, y], [x + 3, y]]}
    if corners:
        return {corners[0]: [[x - 1, y - 1], [x + 1, y + 1]]}
    return {"at": [x, y]} | {key: size for key, size in _PATCH.items() if key in keys}
