"""Filling in blocks that are `like` a library entry, and numbering those with a `count`."""

from collections.abc import Mapping
from typing import Any

from hardturn.core import names, schema
from hardturn.core.errors import Malformed
from hardturn.core.fields import MOST_COMBATANTS, Name, OffGrid
from hardturn.core.schema import Mistake, Path

Raw = dict[str, Any]
Library = Mapping[str, Mapping[str, Raw]]
"""Entries by the key that holds such blocks ("vessel", "weapon") and then by their own name."""

DEEPEST = 12
OWNER = "{owner}"
"""In a name, stands for the block that holds it, so that two skiffs have different pilots."""


def key_in(block: Mapping[str, Any], key: str) -> str:
    """`key` as this block spells it."""
    return names.find(key, block) or key


def value_in(block: Mapping[str, Any], key: str, default: Any = None) -> Any:
    return block.get(key_in(block, key), default)


def filled(raw: Any, kind: str, library: Library, path: Path = (), depth: int = 0) -> Any:
    """`raw` with each `like` in it resolved. A key overrides the entry's whole value, a list too.

    `weapon = "ballista"` is short for a block that is just like that entry.
    """
    if depth > DEEPEST:
        raise Mistake(path, f"This is nested more than {DEEPEST} deep, or is `like` itself.")
    if isinstance(raw, list):
        return [filled(item, kind, library, (*path, i), depth + 1) for i, item in enumerate(raw)]
    if isinstance(raw, str) and any(map(str.isalpha, raw)) and value_in(library, kind):
        raw = {"like": raw}
    if not isinstance(raw, dict):
        return raw
    block = {key: filled(value, key, library, (*path, key), depth + 1) for key, value in raw.items()}
    if not (like := value_in(block, "like")):
        return block
    entries = value_in(library, kind, {})
    try:
        entry = names.match(str(like), entries, f"library {kind.lower()}")
    except Malformed as error:
        raise Mistake((*path, key_in(block, "like")), str(error)) from None
    base = {"name": entry.replace("-", " ").capitalize()} | filled(
        entries[entry], kind, library, path, depth + 1
    )
    return {key: value for key, value in base.items() if key_in(block, key) not in block} | block


def copies(block: Raw, path: Path, spacing: float) -> list[Raw]:
    """One block for each of a `count`, in a row, and with their crews' names made their own."""
    count_key, name_key, at_key = (key_in(block, key) for key in ("count", "name", "at"))
    count = schema.read(block.get(count_key, 1), int, (*path, count_key))
    if not 0 <= count <= MOST_COMBATANTS:
        raise Mistake((*path, count_key), f"Give a number from 0 to {MOST_COMBATANTS:,}.")
    if count == 1 or name_key not in block or at_key not in block:
        return [_owned(block, str(block.get(name_key, "")), "")]
    name: str = schema.read(block[name_key], Name, (*path, name_key))
    x, y = schema.read(block[at_key], OffGrid, (*path, at_key))
    dx, dy = schema.read(value_in(block, "spacing") or (spacing, 0), OffGrid, (*path, "spacing"))
    row = []
    for i in range(count):
        own = {name_key: f"{name} {i + 1}", at_key: [x + i * dx, y + i * dy], count_key: 1}
        row.append(_owned(block, f"{name} {i + 1}", f" {i + 1}") | own)
    return row


def _owned(block: Raw, owner: str, number: str) -> Raw:
    crew_key = key_in(block, "crew")
    crew = block.get(crew_key)
    if not isinstance(crew, list | dict):
        return block

    def renamed(member: Any) -> Any:
        if not isinstance(member, dict) or not isinstance(name := value_in(member, "name"), str):
            return member
        return member | {
            key_in(member, "name"): name.replace(OWNER, owner) if OWNER in name else name + number
        }

    return block | {crew_key: [renamed(member) for member in (crew if isinstance(crew, list) else [crew])]}
