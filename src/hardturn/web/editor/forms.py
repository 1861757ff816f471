"""The form for one block of a scenario, made from the record that loads it."""

from collections.abc import Sequence

from msgspec import NODEFAULT, Struct, inspect

from hardturn.core import names
from hardturn.core.library import value_in
from hardturn.core.schema import Path
from hardturn.engine.seats import BOTS
from hardturn.files.documents import value_at
from hardturn.files.json_schema import description
from hardturn.files.statements import folded
from hardturn.web.editor import shapes
from hardturn.web.editor.manuscript import Manuscript, kind_of
from hardturn.web.editor.survey import Problem

LEADING = ("title", "name", "kind", "side", "like", "at", "facing", "altitude", "count", "station", "arc")
SHORT_FORM = 8
MOST_LISTED = 60
SEATS = ("gm", "player Ana", "bot", *(f"bot {bot}" for bot in BOTS))
_ELSEWHERE = ("system", "rules", "control", "map")
_LABELS = {
    "like": "Based on", "at": "Place (x, y)", "hp": "Hit points", "max_hp": "Full hit points", "ac": "AC",
    "bab": "Base attack", "dc": "DC", "cmb": "CMB", "cmd": "CMD", "weapon": "Weapons", "spell": "Spells",
}  # fmt: skip
_PLURALS = {"person": "People on foot", "crew": "Crew", "terrain": "Terrain", "team": "Team"}


class Box(Struct):
    key: str
    path: Path
    label: str
    about: str
    value: str
    placeholder: str
    choices: dict[str, str]
    """What it must be one of, each with its wording."""
    hints: list[str]
    is_wide: bool
    takes_points: bool
    problems: list[Problem]


class Link(Struct):
    path: Path
    title: str
    detail: str
    side: str
    level: str


class Listing(Struct):
    key: str
    path: Path
    label: str
    links: list[Link]
    more: int
    is_inherited: bool
    adds: dict[str, str]
    """What can be added from a menu, each with the key of the change that takes it."""
    problems: list[Problem]


class Form:
    def __init__(
        self, manuscript: Manuscript, path: Path, problems: Sequence[Problem], first: Sequence[str] | None
    ) -> None:
        """`first` holds the keys above the fold, so that a box stays where it is while it is typed in."""
        self._manuscript, self.path = manuscript, path
        self._problems = [p for p in problems if p.path[: len(path)] == folded(path)]
        self.keys = shapes.keys_of(manuscript.shape_at(path))
        self._own = block if isinstance(block := manuscript.at(path), dict) else {}
        self._inherited = manuscript.inherited(path)
        self.kind = kind_of(path)
        self.trail = [self.link(path[:n]) for n in range(1, len(path) + 1) if self._is_block(path[:n])]
        keys = [key for key in self.keys if path or key not in _ELSEWHERE]
        keys.sort(key=lambda key: LEADING.index(key) if key in LEADING else len(LEADING) + (key == "about"))
        lists = [key for key in keys if shapes.keys_of(shapes.item_of(self.keys[key].type))]
        tables = [key for key in keys if shapes.keys_of(self.keys[key].type)]
        boxes = [self._box(key) for key in keys if key not in (*lists, *tables)]
        self.first = [box for box in boxes if (self._matters(box.key) if first is None else box.key in first)]
        self.rest = [box for box in boxes if box not in self.first]
        # A vessel's crew and weapons are wanted sooner than its figures.
        self.figures = [box for box in self.first if box.key not in LEADING and lists and len(path) == 2]
        self.first = [box for box in self.first if box not in self.figures]
        self.tables = [self.link((*path, key)) for key in tables]
        lists.sort(key=lambda key: (key in ("goal", "spell"), key != "crew"))
        self.listings = [self._listing(key) for key in lists]
        self.problems = [p for p in self._problems if len(p.path) == len(path) and path]
        self.strays = [
            (p, (*path, stray))
            for p in self._problems
            for stray in self._own
            if p.path[len(path) :] == folded((stray,)) and not names.find(stray, self.keys)
        ]

    def _is_block(self, path: Path) -> bool:
        return bool(shapes.keys_of(self._manuscript.shape_at(path)))

    def _matters(self, key: str) -> bool:
        if self.kind == "rules" or (len(self.keys) <= SHORT_FORM and self.kind != "goal") or not self.path:
            return True
        if value_in(self._own, key) is not None or self.keys[key].required:
            return True
        is_aboard = len(self.path) > 2 and key in ("side", "at", "count") and self.kind == "crew"
        is_given = value_in(self._inherited, key) is not None and key != "about"
        return is_given or (key in LEADING and not is_aboard)

    def problems_under(self, path: Path) -> list[Problem]:
        return [problem for problem in self._problems if problem.path[: len(path)] == folded(path)]

    def _box(self, key: str) -> Box:
        field, path = self.keys[key], (*self.path, key)
        usual = value_in(self._inherited, key, None if field.default is NODEFAULT else field.default)
        value, choices = shapes.as_typed(value_in(self._own, key)), self._choices(key)
        value = names.find(value, choices) or value
        unit, kind = shapes.units(field.type), shapes.plain(field.type)
        return Box(
            key=key,
            path=path,
            label=_label(key) + (f" ({unit})" if unit and unit != "hp" else ""),
            about=description(field.type),
            value=value,
            placeholder=choices.get(shapes.as_typed(usual), shapes.as_typed(usual)),
            choices=choices | {value: value} if choices and value and value not in choices else choices,
            hints=self._hints(key),
            is_wide=key in ("title", "about", "picture")
            or shapes.holds_places(field.type)
            or isinstance(kind, inspect.VarTupleType | inspect.DictType),
            takes_points=shapes.holds_places(field.type) and shapes.item_of(field.type) is not None,
            problems=self.problems_under(path),
        )

    def _choices(self, key: str) -> dict[str, str]:
        shape = self.keys[key].type
        if key == "like":
            return {name: name for name in value_in(self._manuscript.library, self.kind, {})}
        match shapes.options(shape):
            case [inspect.BoolType()]:
                return {"true": "yes", "false": "no"}
            case [inspect.LiteralType()]:
                return {word: word for word in shapes.keywords(shape)}
        return {}

    def _hints(self, key: str) -> list[str]:
        manuscript = self._manuscript
        if key == "side":
            return manuscript.sides()
        if key != "station":
            return shapes.keywords(self.keys[key].type)
        aboard = [one for kind in ("crew", "weapon") for one in manuscript.blocks((*self.path[:2], kind))]
        posts = [manuscript.at((*one, "station")) for one in aboard]
        guns = [manuscript.at((*one, "name")) for one in aboard if kind_of(one) == "weapon"]
        quoted = description(self.keys[key].type).split('"')[1::2]
        return list(
            dict.fromkeys(word for word in (*quoted, *posts, *guns) if isinstance(word, str) and word)
        )

    def _listing(self, key: str) -> Listing:
        manuscript, path = self._manuscript, (*self.path, key)
        blocks, keys = manuscript.blocks(path), shapes.keys_of(manuscript.shape_at((*path, 0)))
        adds = dict.fromkeys(shapes.keywords(keys["kind"].type) if "kind" in keys else (), "kind")
        adds = dict.fromkeys(value_in(manuscript.library, key, {}), "like") if "like" in keys else adds
        return Listing(
            key=key,
            path=path,
            label=_PLURALS.get(key) or (_label(key) if self.path else f"{key.capitalize()}s"),
            links=[self.link(block) for block in blocks[:MOST_LISTED]],
            more=max(0, len(blocks) - MOST_LISTED),
            is_inherited=bool(blocks) and value_at(manuscript.raw, path) is None,
            adds=adds if self.path or key == "goal" else {},
            problems=[problem for problem in self._problems if problem.path == folded(path)],
        )

    def link(self, path: Path) -> Link:
        def said(key: str) -> str:
            return shapes.as_typed(self._manuscript.at((*path, key)))

        count = said("count")
        details = (said("station"), said("arc"), said("damage") if len(path) > 2 else said("side"))
        levels = {problem.level for problem in self.problems_under(path)}
        return Link(
            path=path,
            title=title_of(self._manuscript, path),
            detail=" · ".join(filter(None, (f"{count} of them" if count not in ("", "1") else "", *details))),
            side=said("side"),
            level=min(levels, default=""),
        )


def title_of(manuscript: Manuscript, path: Path) -> str:
    if isinstance(path[-1], str):
        return "House rules" if path[-1] == "rules" else _label(path[-1])
    name, kind = (shapes.as_typed(manuscript.at((*path, key))) for key in ("name", "kind"))
    owner = shapes.as_typed(manuscript.at((*path[:2], "name")))
    return name.replace("{owner}", owner) or (kind or kind_of(path)).capitalize()


def _label(key: str) -> str:
    words = [word.upper() if word in ("dc", "ac") else word for word in key.split("_")]
    return _LABELS.get(key) or " ".join([words[0].capitalize(), *words[1:]])
