"""The GM's `set`: changing any value in a state, checked against its type."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, inspect, structs

from hardturn.core import names, schema
from hardturn.core.errors import Malformed

_FIXED = {
    "name": "Orders and links go by name, so it cannot change. Remove the unit and add another.",
    "hidden": "Use `hide NAME` or `reveal NAME`.",
    **dict.fromkeys(("like", "count", "spacing"), "That applies only when a unit is added."),
}


def edited(value: Any, shape: inspect.Type, keys: Sequence[str], raw: object) -> Any:
    """`value` with the thing at `keys` replaced. Mutable records change in place; frozen ones are copied."""
    if not keys:
        return schema.read_as(raw, shape, ())
    key, *rest = keys
    if isinstance(value, Struct):
        return _edited_record(value, key, rest, raw)
    shape = _present(shape)
    if isinstance(shape, inspect.DictType):
        key = names.find(key, value) or schema.read_as(key, shape.key_type, ())
        return value | {key: edited(value.get(key), shape.value_type, rest, raw)}
    if isinstance(shape, inspect.ListType | inspect.VarTupleType | inspect.TupleType) and value:
        labels = [_label(item, index) for index, item in enumerate(value)]
        index = labels.index(names.match(key, labels, "entry"))
        item = shape.item_types[index] if isinstance(shape, inspect.TupleType) else shape.item_type
        return type(value)([*value[:index], edited(value[index], item, rest, raw), *value[index + 1 :]])
    raise Malformed(f'There is nothing called "{key}" inside that value. Set it as a whole.')


def editable(record: Struct) -> dict[str, Any]:
    """The keys that `set` takes for a record and its sheet, with their present values."""
    values = {field.encode_name: getattr(record, field.name) for field in _fields(record)}
    if isinstance(sheet := values.pop("sheet", None), Struct):
        values |= {key: value for key, value in editable(sheet).items() if key not in values}
        if hasattr(sheet, "hp"):
            values.setdefault("max_hp", sheet.hp)
    return {key: value for key, value in values.items() if key not in _FIXED}


def _edited_record(record: Struct, key: str, rest: list[str], raw: object) -> Struct:
    if reason := _FIXED.get(names.fold(key)):
        raise Malformed(reason)
    if names.fold(key) != "sheet":
        key = names.find(f"{key}s", editable(record)) or names.match(key, editable(record), "value")
    fields = {field.encode_name: field for field in _fields(record)}
    if key not in fields:
        if "sheet" not in fields:
            raise Malformed(names.unknown(key, list(fields), "value"))
        key, rest = "sheet", ["hp" if key == "max_hp" else key, *rest]
    field = fields[key]
    value = edited(getattr(record, field.name), field.type, rest, raw)
    if record.__struct_config__.frozen:
        return structs.replace(record, **{field.name: value})
    setattr(record, field.name, value)
    return record


def _fields(record: Struct) -> tuple[inspect.Field, ...]:
    shape = schema.bare(schema.shape_of(type(record)))
    return shape.fields if isinstance(shape, inspect.StructType) else ()


def _present(shape: inspect.Type) -> inspect.Type:
    shape = schema.bare(shape)
    return schema.bare(shape.types[0]) if isinstance(shape, inspect.UnionType) else shape


def _label(item: object, index: int) -> str:
    return str(getattr(item, "name", "") or getattr(getattr(item, "sheet", None), "name", index + 1))
