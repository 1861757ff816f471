"""Changing one value in TOML text, and leaving every other line and comment as it was typed.

tomlkit edits within a value. It is not given the whole file, as it gathers scattered `[[blocks]]` together,
and takes the comment above a block to belong to the one before.
"""

import tomllib
from collections.abc import Mapping
from typing import Any

import tomlkit

from hardturn.core.errors import Malformed
from hardturn.core.library import key_in, value_in
from hardturn.core.schema import Path
from hardturn.files.importers.writing import keys_text
from hardturn.files.statements import Statement, folded, statements
from hardturn.files.text import parsed_toml


def value_at(raw: Any, path: Path) -> Any:
    """What is at a path, whatever the letter case of its keys, or None."""
    for key in path:
        if isinstance(key, str):
            raw = value_in(raw, key) if isinstance(raw, dict) else None
        else:
            raw = raw[key] if isinstance(raw, list) and 0 <= key < len(raw) else None
    return raw


def replaced(raw: Any, path: Path, value: Any) -> Any:
    """A copy of `raw` with a new value at a path. None removes, and the index past a list's end appends."""
    if not path:
        return value
    key, rest = path[0], path[1:]
    inner = replaced(value_at(raw, (key,)), rest, value)
    if isinstance(key, int):
        items = raw if isinstance(raw, list) else []
        return [*items[:key], *([] if inner is None else [inner]), *items[key + 1 :]]
    table = raw if isinstance(raw, dict) else {}
    return {name: held for name, held in (table | {key_in(table, key): inner}).items() if held is not None}


def edited(text: str, path: Path, value: Any, remarks: Mapping[str, str] | None = None) -> str:
    """`replaced`, for valid TOML text. `remarks` are written beside the keys of a new block."""
    line_end = "\r\n" if "\r\n" in text else "\n"
    plain = text.replace("\r\n", "\n").rstrip("\n")
    lines = statements(f"{plain}\n" if plain else "")
    aim = folded(path)
    holder = next((i for i, s in enumerate(lines) if s.kind == "assignment" and _within(aim, s.path)), None)
    if holder is not None:
        lines[holder : holder + 1] = _reassigned(lines[holder], path[len(lines[holder].path) :], value)
    else:
        lines = _without(lines, aim)
        if value is not None:
            _insert(lines, path, value, remarks)
    result = "".join(line.text for line in lines).rstrip("\n") + "\n"
    parsed_toml(result, "That change cannot be made here. Make it in the text: the result")
    return result.replace("\n", line_end)


def _within(path: Path, outer: Path) -> bool:
    return path[: len(outer)] == outer


def _written(value: Any) -> str:
    return keys_text({"v": value}).removeprefix("v = ").rstrip("\n")


def _reassigned(line: Statement, inner: Path, value: Any) -> list[Statement]:
    key, old = line.sides()
    before = tomllib.loads(f"v = {old}")["v"]
    after = replaced(before, inner, value)
    if after is None:
        return []
    if inner and isinstance(index := inner[0], int) and isinstance(before, list) and "\n" in old and after:
        items: Any = tomlkit.value(old)
        if len(after) < len(before):
            del items[index]
        elif index < len(before):
            items[index] = tomlkit.value(_written(after[index]))
        elif len(after) > len(before):
            items.append(tomlkit.value(_written(after[-1])))
        return [line._replace(code=key + items.as_string())]
    return [line._replace(code=key + _written(after))]


def _without(lines: list[Statement], aim: Path) -> list[Statement]:
    """A block goes with the comments inside it and those directly above it."""
    kept: list[Statement] = []
    between: list[Statement] = []
    dropping = False
    for line in lines:
        if line.kind in ("comment", "blank"):
            between.append(line)
            continue
        goes = _within(line.path, aim)
        if goes and line.kind == "header":
            while between and between[-1].kind == "comment":
                between.pop()
            while between and between[-1].kind == "blank":
                between.pop()
        if not (goes and dropping):
            kept += between
        kept += [] if goes else [line]
        between, dropping = [], goes
    return kept + between


def _insert(lines: list[Statement], path: Path, value: Any, remarks: Mapping[str, str] | None) -> None:
    aim = folded(path)
    tables = [line.path for line in lines if line.kind == "header" and _within(aim, line.path)]
    table = max(tables, key=len, default=())
    rest = path[len(table) :]
    keys = ".".join(_key(key) for key in path if isinstance(key, str))
    listed = _last_within(lines, aim[:-1])
    if isinstance(path[-1], int) and isinstance(value, dict) and (listed is not None or len(path) == 2):
        _add_block(lines, listed, f"[[{keys}]]\n{keys_text(value, remarks)}")
    elif any(isinstance(key, int) for key in rest):
        if isinstance(rest[0], int) or listed is not None:
            raise Malformed("That block is no longer there.")
        _add_key(lines, table, rest[:1], replaced(None, rest[1:], value))
    elif table or any(line.table == () and line.path[:1] == aim[:1] for line in lines):
        _add_key(lines, table, rest, value)
    elif isinstance(value, dict):
        _add_block(lines, None, f"[{keys}]\n{keys_text(value, remarks)}")
    elif len(path) > 1:
        _add_block(lines, None, f"[{_key(path[0])}]\n{_assignment(path[1:], value)}\n")
    else:
        _add_key(lines, table, rest, value)


def _key(key: str | int) -> str:
    return tomlkit.key(str(key)).as_string()


def _assignment(keys: Path, value: Any) -> str:
    return f"{'.'.join(map(_key, keys))} = {_written(value)}"


def _last_within(lines: list[Statement], outer: Path) -> int | None:
    return max((i for i, line in enumerate(lines) if line.path and _within(line.path, outer)), default=None)


def _add_key(lines: list[Statement], table: Path, keys: Path, value: Any) -> None:
    last = max((i for i, line in enumerate(lines) if line.path and line.table == table), default=-1)
    lines.insert(last + 1, Statement("assignment", _assignment(keys, value)))


def _add_block(lines: list[Statement], after: int | None, block: str) -> None:
    place = len(lines) if after is None else after + 1
    lines.insert(place, Statement("header", f"\n{block}" if lines else block, ""))
