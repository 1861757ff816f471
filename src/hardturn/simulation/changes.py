"""`--set`: writing a value into a scenario by its path, as if its file had said so."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import inspect

from hardturn.core import names, schema
from hardturn.core.errors import Malformed
from hardturn.core.library import OWNER, Raw, copies, filled, key_in, value_in
from hardturn.core.scenario import Combatant
from hardturn.core.state import State
from hardturn.core.system import AnySystem
from hardturn.engine.edits import edited
from hardturn.engine.encounter import Encounter
from hardturn.files import catalog
from hardturn.files.scenarios import checked

Keys = Sequence[str | int]
_LISTS = (inspect.ListType, inspect.VarTupleType, inspect.TupleType)


@dataclass(frozen=True)
class Change:
    path: str
    text: str

    def __post_init__(self) -> None:
        if not (self.text and all(self.keys)) or len(self.keys) > 12:
            raise Malformed(f'Write a change as PATH=VALUE, such as Gull.hp=80, not "{str(self)[:80]}".')

    @property
    def keys(self) -> list[str]:
        return [key.strip() for key in self.path.replace('"', "").split(".")]

    def readings(self) -> Iterator[tuple[str, list[str]]]:
        """Each way to read the path as a name and keys. A name may hold dots, so the longest is first."""
        for cut in range(len(self.keys) - 1, 0, -1):
            yield ".".join(self.keys[:cut]), self.keys[cut:]

    def value(self, sides: Sequence[str]) -> Any:
        value = schema.typed_value(self.text)
        return names.find(str(value), sides) or value if names.fold(self.keys[-1]) == "side" else value

    def __str__(self) -> str:
        return f"{self.path}={self.text}"


def changes_in(values: Mapping[str, object]) -> tuple[Change, ...]:
    return tuple(Change(path.strip(), as_typed(value)) for path, value in values.items())


def as_typed(value: object) -> str:
    """A Python value as it would be typed on the command line."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_literal(key)} = {_literal(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_literal, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value).strip()


def _literal(value: object) -> str:
    return msgspec.json.encode(value).decode() if isinstance(value, str) else as_typed(value)


def changed(system: AnySystem, raw: Raw, sides: Sequence[str], changes: Sequence[Change]) -> Encounter:
    """The scenario with the changes made at the earliest stage of loading at which their names exist."""
    likes = [change for change in changes if names.fold(change.keys[-1]) == "like"]
    raw, unplaced = _with(system, raw, sides, likes)
    if unplaced:
        raise Malformed("`like` can be changed only for a block that the scenario itself names.")
    library = catalog.library(system)
    raw = {key: filled(value, key, library, (key,)) for key, value in raw.items()}
    raw, unplaced = _with(system, raw, sides, [change for change in changes if change not in likes])
    if unplaced:
        raw, unplaced = _with(system, _numbered(system, raw), sides, unplaced)
    encounter = checked(raw)
    for change in unplaced:
        # What is left can only be a figure that the rules supply, such as a default pilot.
        units, keys = figures_meant(encounter.state, change)
        for record in map(encounter.state.find, units):
            edited(record, schema.shape_of(type(record)), keys, change.value(sides))
    return encounter


def figures_meant(state: State, change: Change) -> tuple[list[str], list[str]]:
    """One figure, every numbered copy of one, or a side's units on the map; and the keys that follow."""
    figures = list(state.figures())
    for name, keys in change.readings():
        for found in (
            [f.name for f in figures if names.find(name, [f.name])],
            [f.name for f in figures if names.find(name, [re.sub(r" \d+\b", "", f.name)])],
            [f.name for f in figures if names.find(name, [f.side]) and not f.aboard],
        ):
            if found:
                return found, keys
    if len(change.keys) == 1:
        raise Malformed(f"Say whose value it is, as NAME.{change.path} or rules.{change.path}.")
    known = [*(figure.name for figure in figures), *state.sides, "rules"]
    raise Malformed(names.unknown(change.keys[0], known, "name"))


def _with(
    system: AnySystem, raw: Raw, sides: Sequence[str], changes: Sequence[Change]
) -> tuple[Raw, list[Change]]:
    shape, unplaced = schema.shape_of(system.scenario_type), []
    for change in changes:
        places = _places(raw, shape, change)
        for keys in places:
            raw = _written(raw, shape, keys, change.value(sides))
        if not places:
            unplaced.append(change)
    return raw, unplaced


def _places(raw: Raw, shape: inspect.Type, change: Change) -> list[Keys]:
    """Where a change lands: in the outermost blocks of that name, a side's blocks, or a top-level key."""
    blocks = list(_blocks(raw, shape))
    for name, keys in change.readings():
        found = [place for place, called, _ in blocks if names.find(name, [called])] or [
            place for place, _, side in blocks if names.find(name, [side])
        ]
        if found:
            outermost = min(map(len, found))
            return [(*place, *keys) for place in found if len(place) == outermost]
    return [change.keys] if _field(shape, change.keys[0]) else []


def _blocks(
    block: Raw, shape: inspect.Type, place: Keys = (), owner: str = ""
) -> Iterator[tuple[Keys, str, str]]:
    """Every block in a list of blocks: its place, its name and its side."""
    for key, value in block.items():
        field = _field(shape, key)
        items = _present(field.type) if field else None
        if isinstance(items, inspect.ListType | inspect.VarTupleType):
            for index, item in enumerate(_as_list(value)):
                if isinstance(item, dict):
                    name = _name(item, owner)
                    yield (*place, key, index), name, str(value_in(item, "side", ""))
                    yield from _blocks(item, items.item_type, (*place, key, index), name)


def _written(raw: Any, shape: inspect.Type, keys: Keys, value: Any, owner: str = "") -> Any:
    """A copy of `raw` with `value` at `keys`. Loading the scenario then checks the value."""
    if not keys:
        return value
    key, rest, shape = keys[0], keys[1:], _present(shape)
    if isinstance(shape, _LISTS):
        items = list(_as_list(raw))
        index = key if isinstance(key, int) else _index(items, key, owner)
        item = shape.item_types[index] if isinstance(shape, inspect.TupleType) else shape.item_type
        items[index] = _written(items[index], item, rest, value, owner)
        return items
    table = raw if isinstance(raw, dict) else {}
    if isinstance(shape, inspect.DictType):
        key = key_in(table, str(key))
        return table | {key: _written(table.get(key), shape.value_type, rest, value)}
    if not isinstance(shape, inspect.StructType):
        raise Malformed(f'There is nothing called "{key}" inside that value. Set it as a whole.')
    field = _field(shape, str(key))
    if field is None:
        raise Malformed(names.unknown(str(key), [field.encode_name for field in shape.fields], "key"))
    key = key_in(table, field.encode_name)
    present = table[key] if key in table else _default(field)
    return table | {key: _written(present, field.type, rest, value, _name(table, owner))}


def _index(items: Sequence[Any], key: str, owner: str) -> int:
    """An entry by its name, or by its number from 1."""
    if key.isdecimal() and 1 <= int(key[:9]) <= len(items):
        return int(key) - 1
    called = [_name(item, owner) if isinstance(item, dict) else "" for item in items]
    labels = [name or str(number) for number, name in enumerate(called, 1)]
    return labels.index(names.match(key, labels, "entry"))


def _numbered(system: AnySystem, raw: Raw) -> Raw:
    """The scenario with a block for each copy, so that `Wyvern 2` can differ from `Wyvern 1`."""
    rows = {}
    for kind, joiner in system.rulings.joiners.items():
        if issubclass(joiner, Combatant) and (key := key_in(raw, kind)) in raw:
            blocks = (block for block in _as_list(raw[key]) if isinstance(block, dict))
            rows[key] = [copy for block in blocks for copy in copies(block, (key,), system.spacing)]
    return raw | rows


def _field(shape: inspect.Type, key: str) -> inspect.Field | None:
    """A record's field by its key, which may be typed in the plural: `weapons`."""
    record = _present(shape)
    fields = {f.encode_name: f for f in record.fields} if isinstance(record, inspect.StructType) else {}
    return fields.get(names.find(key, fields) or names.find(key.lower().removesuffix("s"), fields) or "")


def _default(field: inspect.Field) -> Any:
    if field.default_factory is not msgspec.NODEFAULT:
        return msgspec.to_builtins(field.default_factory())
    return None if field.required else msgspec.to_builtins(field.default)


def _present(shape: inspect.Type) -> inspect.Type:
    shape = schema.bare(shape)
    return schema.bare(shape.types[0]) if isinstance(shape, inspect.UnionType) else shape


def _as_list(value: Any) -> Sequence[Any]:
    return value if isinstance(value, list | tuple) else [] if value is None else [value]


def _name(block: Raw, owner: str) -> str:
    return str(value_in(block, "name", "")).replace(OWNER, owner)
