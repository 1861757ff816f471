"""Turning values as people type them into typed records, or saying exactly what is wrong with them."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from typing import Any

from msgspec import inspect

from hardturn.core import dice, names
from hardturn.core.errors import Malformed

Path = tuple[str | int, ...]

LARGEST = 10**9
LONGEST_LIST = 20_000
LONGEST_TEXT = 4000
_NUMBER = re.compile(r"([+-]?(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.\d{1,12})?)\s*([a-z']*)\.?", re.ASCII)
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_COMPASS = {"north": "n", "south": "s", "east": "e", "west": "w"}


class Mistake(Malformed):
    """A wrong value, and the keys and list positions that lead to it."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(path, cause)
        self.path = path
        self.cause = cause

    def __str__(self) -> str:
        keys = [key for key in self.path if isinstance(key, str)]
        return f"{keys[-1]}: {self.cause}" if keys else self.cause


def read(raw: object, kind: Any, path: Path = ()) -> Any:
    """`raw` as a value of `kind`, which is a record or one of the types in `fields`."""
    return read_as(raw, shape_of(kind), path)


def typed_value(text: str) -> Any:
    """A value from an order or the command line: TOML if it is TOML, else the text itself."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text.strip()


@lru_cache(maxsize=256)
def shape_of(kind: Any) -> inspect.Type:
    return inspect.type_info(kind)


def bare(shape: inspect.Type) -> inspect.Type:
    return shape.type if isinstance(shape, inspect.Metadata) else shape


def read_as(raw: Any, shape: inspect.Type, path: Path) -> Any:
    try:
        return _read(raw, bare(shape), getattr(shape, "extra", None) or {}, path)
    except Mistake:
        raise
    except Malformed as error:
        raise Mistake(path, str(error)) from None


def _read(raw: Any, shape: inspect.Type, extra: dict[str, Any], path: Path) -> Any:
    match shape:
        case inspect.StructType():
            return _record(raw, shape, path)
        case inspect.IntType() | inspect.FloatType():
            return _number(raw, shape, extra.get("units", ()))
        case inspect.StrType():
            return _text(raw, shape, extra)
        case inspect.BoolType():
            return _TRUTHS[names.match(str(raw), _TRUTHS, "switch")]
        case inspect.LiteralType():
            return _keyword(raw, shape.values)
        case inspect.TupleType():
            return _fixed_list(raw, shape.item_types, path)
        case inspect.ListType():
            return _list(raw, shape, path)
        case inspect.VarTupleType():
            return tuple(_list(raw, shape, path))
        case inspect.DictType():
            return {
                read_as(key, shape.key_type, (*path, key)): read_as(value, shape.value_type, (*path, key))
                for key, value in _table(raw).items()
            }
        case inspect.UnionType():
            return _either(raw, shape, path)
    raise Malformed("This value cannot be set.")


def _shown(raw: object) -> str:
    if isinstance(raw, dict | list):
        return "a table" if isinstance(raw, dict) else "a list"
    return f'"{str(raw)[:60]}"'


def _table(raw: object) -> dict[str, Any]:
    if not isinstance(raw, dict):
        raise Malformed(f"Expected a table of keys and values, not {_shown(raw)}.")
    return raw


def _record(raw: object, shape: inspect.StructType, path: Path) -> Any:
    fields = {names.fold(field.encode_name): field for field in shape.fields}
    values: dict[str, Any] = {}
    for key, value in _table(raw).items():
        field = fields.get(names.fold(key))
        if field is None:
            raise Mistake((*path, key), names.unknown(key, [f.encode_name for f in shape.fields], "key"))
        if field.name in values:
            raise Mistake((*path, key), "This key is given twice, in different spellings. Keep one.")
        values[field.name] = read_as(value, field.type, (*path, key))
    missing = [
        f'"{field.encode_name}"' for field in shape.fields if field.required and field.name not in values
    ]
    if missing:
        raise Malformed(
            f"{names.listed(missing)} {'is' if len(missing) == 1 else 'are'} missing and must be given."
        )
    return shape.cls(**values)


def _number(raw: Any, shape: inspect.IntType | inspect.FloatType, units: tuple[str, ...]) -> float:
    number = raw
    if isinstance(raw, str):
        typed = _NUMBER.fullmatch(
            raw.strip().lower().replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
        )
        number = float(typed[1].replace(",", "")) if typed and typed[2] in ("", *units) else None
    if isinstance(number, bool) or not isinstance(number, int | float):
        raise Malformed(f"Expected a number{f' in {units[0]}' if units else ''}, not {_shown(raw)}.")
    low = -LARGEST if shape.ge is None else shape.ge
    high = LARGEST if shape.le is None else shape.le
    if not low <= number <= high:
        raise Malformed(f"{str(raw)[:30]} is outside the limits. Give a number from {low:,} to {high:,}.")
    if isinstance(shape, inspect.FloatType):
        return float(number)
    if number != int(number):
        raise Malformed(f"Expected a whole number, not {raw}.")
    return int(number)


def _text(raw: object, shape: inspect.StrType, extra: dict[str, Any]) -> str:
    if isinstance(raw, bool) or not isinstance(raw, str | int):
        raise Malformed(f"Expected text in quotes, not {_shown(raw)}.")
    text = unicodedata.normalize("NFC", str(raw)).strip()
    longest = shape.max_length or LONGEST_TEXT
    if not (shape.min_length or 0) <= len(text) <= longest:
        raise Malformed(f"Give from {shape.min_length or 0} to {longest:,} characters, not {len(text):,}.")
    if re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]", text):
        raise Malformed("Text cannot hold control characters.")
    if extra.get("name"):
        if '"' in text or not names.fold(text):
            raise Malformed("A name needs a letter or digit, and cannot hold a double quote. Use ' instead.")
        return " ".join(text.split())
    return dice.parse(text).text if extra.get("dice") and text else text


def _keyword(raw: object, values: tuple[Any, ...]) -> Any:
    options = {str(value): value for value in values}
    initials = re.sub("|".join(_COMPASS), lambda point: _COMPASS[point[0]], names.fold(str(raw)))
    return options[names.find(initials, options) or names.match(str(raw), options, "value")]


def _fixed_list(raw: object, shapes: tuple[inspect.Type, ...], path: Path) -> tuple[Any, ...]:
    items = (
        re.split(r"\s*[,;x\N{MULTIPLICATION SIGN}]\s*|\s+", raw.strip("()[] "))
        if isinstance(raw, str)
        else raw
    )
    if not isinstance(items, list | tuple) or len(items) != len(shapes):
        example = ", ".join(str(n + 1) for n in range(len(shapes)))
        raise Malformed(f"Expected a list of {len(shapes)} values, such as [{example}].")
    return tuple(read_as(item, shapes[i], (*path, i)) for i, item in enumerate(items))


def _list(raw: object, shape: inspect.ListType | inspect.VarTupleType, path: Path) -> list[Any]:
    items = raw if isinstance(raw, list | tuple) else [raw]
    fewest, most = shape.min_length or 0, shape.max_length or LONGEST_LIST
    if not fewest <= len(items) <= most:
        raise Malformed(f"Give from {fewest} to {most:,} entries, not {len(items):,}.")
    return [read_as(item, shape.item_type, (*path, i)) for i, item in enumerate(items)]


def _either(raw: object, shape: inspect.UnionType, path: Path) -> Any:
    mistakes = []
    for option in shape.types:
        if not isinstance(option, inspect.NoneType):
            try:
                return read_as(raw, option, path)
            except Mistake as mistake:
                mistakes.append(mistake)
    if shape.includes_none and str(raw).casefold() == "none":
        return None
    raise max(mistakes, key=lambda mistake: len(mistake.path))
