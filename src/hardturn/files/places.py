"""Finding the line of a scenario file that a mistake is about."""

import re
from collections import Counter
from typing import Any

from hardturn.core.library import value_in
from hardturn.core.names import fold
from hardturn.core.schema import Mistake, Path

_HEADER = re.compile(r"\s*(\[\[?)([\w\s.\"'-]+)\]\]?\s*(#.*)?")
_KEY = re.compile(r"\s*([\w.\"'-][\w .\"'-]*)=")


def described(mistake: Mistake, raw: dict[str, Any], text: str, source: str) -> str:
    """`duel.toml, line 12 (vessel "Gull", speed): ...`"""
    line = line_of(mistake.path, text)
    within = ", ".join(_landmarks(mistake.path, raw))
    return f"{source}{f', line {line}' if line else ''}{f' ({within})' if within else ''}: {mistake.cause}"


def line_of(path: Path, text: str) -> int | None:
    """The line of the key, or else of the nearest block around it."""
    lines = _lines(text)
    folded = tuple(fold(key) if isinstance(key, str) else key for key in path)
    return next((lines[folded[:n]] for n in range(len(folded), 0, -1) if folded[:n] in lines), None)


def _lines(text: str) -> dict[Path, int]:
    lines: dict[Path, int] = {}
    blocks: Counter[Path] = Counter()
    table: Path = ()
    in_long_text = False
    for number, line in enumerate(text.split("\n"), 1):
        if not in_long_text and (header := _HEADER.fullmatch(line.rstrip())):
            table, keys = (), _keys(header[2])
            for depth, key in enumerate(keys, 1):
                table += (key,)
                blocks[table] += header[1] == "[[" and depth == len(keys)
                table += (blocks[table] - 1,) if blocks[table] else ()
            lines.setdefault(table, number)
        elif not in_long_text and (assignment := _KEY.match(line)):
            lines.setdefault(table + _keys(assignment[1]), number)
        in_long_text ^= line.count('"""') % 2 == 1
    return lines


def _keys(dotted: str) -> Path:
    return tuple(fold(key.strip(" \t\"'")) for key in dotted.split("."))


def _landmarks(path: Path, raw: Any) -> list[str]:
    landmarks: list[str] = []
    for key in path:
        if isinstance(key, str):
            landmarks.append(key)
            raw = value_in(raw, key) if isinstance(raw, dict) else None
            continue
        raw = raw[key] if isinstance(raw, list) and key < len(raw) else raw
        if isinstance(raw, dict) and landmarks:
            name = value_in(raw, "name")
            landmarks[-1] += (
                f' "{name[:60]}"' if isinstance(name, str) and name.isprintable() else f" {key + 1}"
            )
    return landmarks
