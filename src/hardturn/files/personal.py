"""A GM's own scenarios and library entries, in the user's data folder."""

import re
import tempfile
from pathlib import Path

from hardturn.core import names
from hardturn.core.errors import BadFile, Malformed, Refused
from hardturn.core.library import Raw, filled, value_in
from hardturn.core.system import AnySystem
from hardturn.files import catalog
from hardturn.files.documents import edited, value_at
from hardturn.files.home import home, library_file
from hardturn.files.pictures import LARGEST_PICTURE, picture_in
from hardturn.files.text import parsed_toml, read_bytes, read_text

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_PLACEMENT = ("side", "at", "facing", "hidden", "spacing")
_FILE_NAME = re.compile(
    r"(?!(?i:con|prn|aux|nul|com\d|lpt\d)\b)[^\x00-\x1f<>:\"/\\|?*.][^\x00-\x1f<>:\"/\\|?*]*"
)
LONGEST_NAME_BYTES = 200


class Taken(Refused):
    """Saving would replace something. Ask, and then save again with `replace`."""


def slug(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower().replace("'", "")).strip("-")[:60]


def scenarios_folder() -> Path:
    return home() / "scenarios"


def scenario_files() -> list[Path]:
    """The latest first."""
    files = [file for file in scenarios_folder().glob("*.toml") if file.is_file()]
    return sorted(files, key=lambda file: -file.stat().st_mtime)


def scenario_file(name: str) -> Path:
    return _in_folder(f"{re.sub(r'(?i)[.]toml$', '', name.strip())}.toml")


def save_scenario(name: str, text: str, picture: bytes | None, was: str | None, replace: bool) -> Path:
    """A file is replaced unasked only if it still holds `was`, the text that was opened from it."""
    path = scenario_file(name)
    files = {path: text.encode()}
    if picture and isinstance(beside := value_at(parsed_toml(text, path.name), ("map", "picture")), str):
        if not beside.lower().endswith(PICTURE_SUFFIXES):
            raise BadFile(f"End the picture's name in {names.listed(PICTURE_SUFFIXES, 'or')}.")
        files[_in_folder(*beside.split("/"))] = picture_in(picture, beside).data
    others = [
        file.name
        for file, data in files.items()
        if file.exists()
        and read_bytes(file, LARGEST_PICTURE) != data
        and not (file == path and read_text(file) == was)
    ]
    if others and not replace:
        raise Taken(f"Your scenarios already have a different {names.listed(others)}.")
    for file, data in reversed(files.items()):
        _write(file, data)
    return path


def own_entries(system: AnySystem) -> Raw:
    path = library_file(system.name)
    return parsed_toml(read_text(path), str(path)) if path.exists() else {}


def keep_entry(system: AnySystem, kind: str, name: str, block: Raw, replace: bool = False) -> str:
    """Put a block in the personal library, without its side and place. Returns what `like` calls it."""
    if not names.fold(entry := slug(name)):
        raise Malformed("An entry's name needs a letter or digit.")
    library, path = catalog.library(system), library_file(system.name)
    if value_at(library, (kind, entry)) is not None and not replace:
        raise Taken(f'The library already has "{entry}". Every scenario that is like it would change.')
    block = {key: value for key, value in block.items() if names.fold(key) not in _PLACEMENT}
    if names.find(str(value_in(block, "like", "")), [entry]):
        # It is an edited copy of the entry that it replaces, so it cannot go on being like it.
        own = {key: value for key, value in block.items() if names.fold(key) != "like"}
        old = value_at(library, (kind, entry)) or {}
        block = {key: value for key, value in old.items() if value_in(own, key) is None} | own
    shelf = value_in(library, kind, {})
    after = {
        **library,
        names.find(kind, library) or kind: {**shelf, names.find(entry, shelf) or entry: block},
    }
    filled({"like": entry}, kind, after)
    _write(path, edited(read_text(path) if path.exists() else "", (kind, entry), block).encode())
    return entry


def _in_folder(*parts: str) -> Path:
    path = scenarios_folder().joinpath(*parts)
    plain = all(_FILE_NAME.fullmatch(part) and len(part.encode()) <= LONGEST_NAME_BYTES for part in parts)
    if not (plain and path.resolve().is_relative_to(scenarios_folder().resolve())):
        raise BadFile(f'"{"/".join(parts)[:80]}" cannot name a file here. Use letters, digits and spaces.')
    return path


def _write(path: Path, data: bytes) -> None:
    """All or nothing."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder) / path.name
            draft.write_bytes(data)
            draft.replace(path.resolve())
    except OSError as error:
        raise BadFile(f"{path} cannot be written: {error.strerror}.") from None
