"""A scenario's text, which may be wrong, with what it says and what it inherits."""

from functools import cached_property
from typing import Any

from msgspec import inspect

from hardturn.core import names
from hardturn.core.errors import BadFile, Malformed
from hardturn.core.library import DEEPEST, Library, Raw, value_in
from hardturn.core.scenario import Combatant
from hardturn.core.schema import Path, shape_of
from hardturn.files import catalog
from hardturn.files.documents import edited, replaced, value_at
from hardturn.files.text import parsed_toml
from hardturn.web.editor.shapes import item_of, keys_of, shape_at


class Manuscript:
    def __init__(self, text: str) -> None:
        self.text = text.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}")
        self.raw = parsed_toml(self.text, "The text")
        if (system := value_in(self.raw, "system")) is None:
            raise BadFile(
                f'Name the rules at the top, as system = "...". {names.choices(catalog.system_names())}'
            )
        self.system = catalog.system_named(str(system))
        self.shape = shape_of(self.system.scenario_type)

    @cached_property
    def library(self) -> Library:
        return catalog.library(self.system)

    @cached_property
    def kinds(self) -> list[str]:
        """The keys whose blocks are placed on the map for a side."""
        joiners = self.system.rulings.joiners
        return [kind for kind in joiners if issubclass(joiners[kind], Combatant)]

    def shape_at(self, path: Path) -> inspect.Type:
        if (shape := shape_at(self.shape, path)) is None:
            raise Malformed(f"A {self.system.name} scenario has no {'.'.join(map(str, path))[:80]}.")
        return shape

    def entry(self, kind: str, like: Any, depth: int = 0) -> Raw:
        """A library entry, with the keys that it takes from others but its own lists as they are written."""
        entries = value_in(self.library, kind, {})
        name = names.find(str(like), entries) if like else None
        if name is None or depth > DEEPEST:
            return {}
        own: Raw = {"name": name.replace("-", " ").capitalize()} | entries[name]
        return self.entry(kind, value_in(own, "like"), depth + 1) | own

    def inherited(self, path: Path) -> Raw:
        return self.entry(kind_of(path), value_at(self.at(path), ("like",))) if path else {}

    def at(self, path: Path) -> Any:
        """What holds at a path, given or inherited, with the short ways of writing blocks spelled out."""
        if not path:
            return self.raw
        value = value_at(self.at(path[:-1]), path[-1:])
        if value is None and isinstance(path[-1], str):
            value = value_in(self.inherited(path[:-1]), path[-1])
        shape = shape_at(self.shape, path)
        if value is None or shape is None:
            return value
        if keys_of(item_of(shape)) and not isinstance(value, list):
            return [] if str(value).casefold() == "none" else [value]
        return {"like": value} if isinstance(value, str) and "like" in keys_of(shape) else value

    def blocks(self, path: Path) -> list[Path]:
        listed = self.at(path)
        return [(*path, index) for index in range(len(listed))] if isinstance(listed, list) else []

    def combatants(self) -> list[Path]:
        return [path for kind in self.kinds for path in self.blocks((kind,))]

    def sides(self) -> list[str]:
        sides: dict[str, str] = {}
        for path in self.combatants():
            if isinstance(side := self.at((*path, "side")), str):
                sides.setdefault(names.fold(side), side)
        return list(sides.values())

    def changed(self, path: Path, value: Any, remarks: dict[str, str] | None = None) -> "Manuscript":
        """An inherited or abbreviated list is written out in full before a part of it changes."""
        for depth in range(1, len(path)):
            outer = path[:depth]
            if self.at(outer) != value_at(self.raw, outer):
                whole = _spelled(self, outer, path, value)
                if depth > 1 or not isinstance(whole, list):
                    return Manuscript(edited(self.text, outer, whole))
                text = edited(self.text, outer, None)
                for index, block in enumerate(whole):
                    text = edited(text, (*outer, index), block)
                return Manuscript(text)
        after = Manuscript(edited(self.text, path, value, remarks))
        if value is None and isinstance(path[-1], int) and len(self.at(path[:-1]) or ()) == 1:
            # Without its last block, a list would go back to the library's.
            return after.changed(path[:-1], []) if after.at(path[:-1]) else after
        return after


def _spelled(manuscript: Manuscript, outer: Path, path: Path, value: Any) -> Any:
    if outer == path:
        return value
    key = path[len(outer)]
    return replaced(manuscript.at(outer), (key,), _spelled(manuscript, (*outer, key), path, value))


def kind_of(path: Path) -> str:
    return next((key for key in reversed(path) if isinstance(key, str)), "")
