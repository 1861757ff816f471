"""What the editor can tell about a key from its type alone."""

from typing import Any

from msgspec import inspect

from hardturn.core import names
from hardturn.core.fields import FARTHEST
from hardturn.core.schema import Path, bare, typed_value
from hardturn.files.importers.writing import keys_text


def options(shape: inspect.Type) -> list[inspect.Type]:
    """The types that a value may have, other than none."""
    shape = bare(shape)
    each = shape.types if isinstance(shape, inspect.UnionType) else (shape,)
    return [bare(option) for option in each if not isinstance(option, inspect.NoneType)]


def plain(shape: inspect.Type) -> inspect.Type:
    return options(shape)[0]


def keys_of(shape: inspect.Type | None) -> dict[str, inspect.Field]:
    record = shape and plain(shape)
    return {f.encode_name: f for f in record.fields} if isinstance(record, inspect.StructType) else {}


def item_of(shape: inspect.Type) -> inspect.Type | None:
    listed = plain(shape)
    return listed.item_type if isinstance(listed, inspect.VarTupleType | inspect.ListType) else None


def shape_at(root: inspect.Type, path: Path) -> inspect.Type | None:
    shape: inspect.Type | None = root
    for key in path:
        if shape is None:
            break
        if isinstance(table := plain(shape), inspect.DictType):
            shape = table.value_type
        elif isinstance(key, int):
            shape = table.item_types[0] if isinstance(table, inspect.TupleType) else item_of(shape)
        else:
            keys = keys_of(shape)
            shape = keys[found].type if (found := names.find(key, keys)) else None
    return shape


def keywords(shape: inspect.Type) -> list[str]:
    return [
        str(v) for option in options(shape) if isinstance(option, inspect.LiteralType) for v in option.values
    ]


def is_place(shape: inspect.Type) -> bool:
    pair = plain(shape)
    return isinstance(pair, inspect.TupleType) and getattr(plain(pair.item_types[0]), "ge", 0) == -FARTHEST


def holds_places(shape: inspect.Type) -> bool:
    """A list of places, or the two corners of a rectangle."""
    inner = shape_at(shape, (0,))
    return inner is not None and is_place(inner)


def units(shape: inspect.Type) -> str:
    inner = bare(shape)
    each = (shape, *(inner.types if isinstance(inner, inspect.UnionType) else ()))
    return str(
        next(
            (extra["units"][0] for one in each if "units" in (extra := getattr(one, "extra", None) or {})), ""
        )
    )


def from_typing(typed: str, shape: inspect.Type) -> Any:
    """What to write in the file. Whatever is not understood goes in as text, for the loader to judge."""
    if not (typed := typed.strip()):
        return None
    kind = plain(shape)
    if isinstance(kind, inspect.StrType):
        return typed
    if isinstance(kind, inspect.DictType):
        pairs = (pair.partition("=") for pair in typed.split(",") if pair.strip())
        return {key.strip(' "'): typed_value(value) for key, _, value in pairs}
    if isinstance(kind, inspect.TupleType | inspect.VarTupleType | inspect.ListType):
        whole, listed = typed_value(typed), typed_value(f"[{typed}]")
        if isinstance(listed, list):
            return whole if isinstance(whole, list) and not (holds_places(shape) and _flat(whole)) else listed
        return [word.strip() for word in typed.split(",") if word.strip()] if item_of(shape) else typed
    value = typed_value(typed)
    return value if isinstance(value, str | int | float) else typed


def _flat(items: list[Any]) -> bool:
    return bool(items) and not isinstance(items[0], list)


def as_typed(value: Any) -> str:
    """The reverse of `from_typing`."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, dict):
        return ", ".join(f"{key} = {as_typed(held)}" for key, held in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(item if isinstance(item, str) else _written(item) for item in value)
    return _written(value)


def _written(value: Any) -> str:
    return " ".join(keys_text({"v": value}).removeprefix("v = ").split())
