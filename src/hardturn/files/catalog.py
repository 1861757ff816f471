"""The installed rule systems and what each brings: a library, rule notes, order help and examples."""

import tomllib
from functools import cache, lru_cache
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from hardturn.core import names
from hardturn.core.errors import BadFile
from hardturn.core.library import Library, value_in
from hardturn.core.system import AnySystem
from hardturn.files.home import library_file
from hardturn.files.text import parsed_toml, read_text

_ENGINE_DATA = Path(__file__).parents[1] / "engine" / "data"


class RuleNote(Struct, frozen=True):
    title: str
    text: str
    stand_in: bool = False


class OrderHelp(Struct, frozen=True):
    usage: str
    about: str


class Example(Struct, frozen=True):
    name: str
    system: str
    title: str
    about: str
    text: str


def system_names() -> list[str]:
    """The one with the most scenarios to play comes first."""
    return sorted(
        entry_points(group="hardturn.systems").names, key=lambda name: (-len(example_files(name)), name)
    )


@cache
def system_named(name: str) -> AnySystem:
    installed = entry_points(group="hardturn.systems")
    system: AnySystem = installed[names.match(name, installed.names, "rule system")].load()
    return system


@cache
def data_folder(system: str) -> Path:
    """The `data` folder of a system's package, found without importing it."""
    spec = find_spec(entry_points(group="hardturn.systems")[system].module)
    return Path(spec.origin if spec and spec.origin else "").parent / "data"


def example_files(system: str) -> list[Path]:
    return sorted((data_folder(system) / "scenarios").glob("*.toml"))


def library(system: AnySystem) -> Library:
    """The system's entries, with the user's own over them."""
    entries = {kind: dict(blocks) for kind, blocks in _data(data_folder(system.name), "library.toml").items()}
    path = library_file(system.name)
    for kind, blocks in (parsed_toml(read_text(path), str(path)) if path.exists() else {}).items():
        if not (isinstance(blocks, dict) and all(isinstance(block, dict) for block in blocks.values())):
            raise BadFile(f"{path}: write each entry as a table of its own, such as [{kind}.my-entry].")
        known = entries.setdefault(names.find(kind, entries) or kind, {})
        for name, block in blocks.items():
            name = names.find(name, known) or name
            # An entry may refine the built-in one of its own name.
            refines = name in known and names.find(str(value_in(block, "like", "")), [name])
            known[name] = (
                known[name] | {k: v for k, v in block.items() if k.lower() != "like"} if refines else block
            )
    return entries


def rule_notes(system: AnySystem, with_engine: bool = True) -> dict[str, RuleNote]:
    notes = _data(data_folder(system.name), "rules.toml")
    return msgspec.convert(
        _data(_ENGINE_DATA, "rules.toml") | notes if with_engine else notes, dict[str, RuleNote]
    )


def order_help(system: AnySystem | None) -> list[OrderHelp]:
    """A system's orders, or with None the GM's."""
    return msgspec.convert(
        _data(data_folder(system.name) if system else _ENGINE_DATA, "orders.toml")["order"], list[OrderHelp]
    )


def examples() -> list[Example]:
    return [_example(name, file) for name, file in _example_files().items()]


def example_names() -> list[str]:
    return list(_example_files())


def example_named(name: str) -> Example:
    files = _example_files()
    name = names.match(name, files, "built-in scenario")
    return _example(name, files[name])


def _example_files() -> dict[str, Path]:
    return {file.stem: file for name in system_names() for file in example_files(name)}


def _example(name: str, file: Path) -> Example:
    text = file.read_text(encoding="utf-8")
    raw = tomllib.loads(text)
    return Example(name, raw["system"], raw["title"], raw.get("about", ""), text)


def _data(folder: Path, name: str) -> dict[str, Any]:
    return _parsed((folder / name).read_text(encoding="utf-8"))


_parsed = lru_cache(maxsize=32)(tomllib.loads)
