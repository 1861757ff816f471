"""Scenario blocks as TOML that a person would have typed: one key a line, with remarks beside them."""

import re
import textwrap
from collections.abc import Mapping
from typing import Any

from tomlkit.items import String

from hardturn.core.library import Raw

WIDTH = 100
REMARK_COLUMN = 28


def comment(words: str) -> str:
    printable = "".join(char if char.isprintable() else " " for char in words)
    return "".join(f"# {line}\n" for line in textwrap.wrap(printable, WIDTH - 2))


def block_text(kind: str, block: Raw, remarks: Mapping[str, str] | None = None) -> str:
    """`[[kind]]`. Its lists of tables are written inline, so a key added at the end is still the block's."""
    return f"[[{kind}]]\n{keys_text(block, remarks)}"


def keys_text(table: Raw, remarks: Mapping[str, str] | None = None) -> str:
    remarks = remarks or {}
    lines = []
    for key, value in table.items():
        line = f"{_key(key)} = {_value(value)}"
        if isinstance(value, list) and value and isinstance(value[0], dict):
            line = f"{_key(key)} = [\n" + "".join(f"    {_value(item)},\n" for item in value) + "]"
        remark = comment(remarks.get(key, ""))
        beside = f"{line:<{REMARK_COLUMN - 2}}  {remark}"
        fits = remark and beside.count("\n") == 1 and len(beside) <= WIDTH
        lines.append(beside if fits else f"{remark}{line}\n")
    lines += [comment(f"{key.capitalize()}: {why}") for key, why in remarks.items() if key not in table]
    return "".join(lines)


def _key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _value(key)


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_value(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, str):
        return String.from_raw(value).as_string()
    return str(value).lower().removesuffix(".0")
