"""A record's values as the GM's editor lists them: one box for each thing that `set` can change."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct, inspect

from hardturn.core import schema
from hardturn.engine.edits import editable


class Value(Struct, frozen=True):
    keys: tuple[str, ...]
    text: str
    choices: tuple[str, ...]
    about: str

    @property
    def path(self) -> str:
        return ".".join(key if key.isidentifier() else f'"{key}"' for key in self.keys)


def values_of(record: Struct, keys: tuple[str, ...] = ()) -> Iterator[Value]:
    shapes = _shapes(getattr(record, "sheet", None)) | _shapes(record)
    for key, value in editable(record).items():
        # Each of the crew is a figure with values of its own.
        if key not in ("crew", "about"):
            yield from _flattened(value, shapes.get(key, inspect.AnyType()), (*keys, key))


def _flattened(value: object, shape: inspect.Type, keys: tuple[str, ...]) -> Iterator[Value]:
    if isinstance(value, Struct):
        yield from values_of(value, keys)
    elif isinstance(value, dict):
        for key, entry in value.items():
            yield from _flattened(entry, inspect.AnyType(), (*keys, str(key)))
    elif isinstance(value, list | tuple) and any(isinstance(item, Struct) for item in value):
        for number, item in enumerate(value, 1):
            name = getattr(item, "name", "") or getattr(getattr(item, "sheet", None), "name", number)
            yield from values_of(item, (*keys, str(name)))
    else:
        about = (getattr(shape, "extra_json_schema", None) or {}).get("description", "")
        yield Value(keys, _typed(value), _choices(schema.bare(shape)), about)


def _shapes(record: object) -> dict[str, inspect.Type]:
    kind: type = type(record)
    shape = schema.bare(schema.shape_of(kind))
    return {f.encode_name: f.type for f in shape.fields} if isinstance(shape, inspect.StructType) else {}


def _choices(shape: inspect.Type) -> tuple[str, ...]:
    if isinstance(shape, inspect.BoolType):
        return ("true", "false")
    return tuple(map(str, shape.values)) if isinstance(shape, inspect.LiteralType) else ()


def _typed(value: object) -> str:
    """As someone would type it after `set`."""
    if value is None:
        return "none"
    if isinstance(value, str):
        return value
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
