"""Reading a file that a user brought."""

import re
import tomllib
from pathlib import Path
from typing import Any, BinaryIO

from hardturn.core.errors import BadFile

MEGABYTE = 1_000_000
LARGEST_TOML = 4 * MEGABYTE
# tomllib takes quadratic time over a key of very many parts.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){32}""")
_LONG_TEXT_OR_HEADER = re.compile(
    r'"""[^"]*(?:"(?!"")[^"]*)*"""|^([ \t]*\[\[?[A-Za-z][\w .-]*\])', re.MULTILINE
)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            return read_at_most(file, limit, str(path))
    except OSError as error:
        raise BadFile(f"{path} cannot be read: {error.strerror}.") from None


def read_at_most(file: BinaryIO, limit: int, source: str) -> bytes:
    data = file.read(limit + 1)
    if len(data) > limit:
        raise BadFile(f"{source} is larger than the limit of {limit // MEGABYTE} MB.")
    return data


def decoded(data: bytes, source: str) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadFile(f"{source}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None


def read_text(path: Path, limit: int = LARGEST_TOML) -> str:
    return decoded(read_bytes(path, limit), str(path))


def parsed_toml(text: str, source: str) -> dict[str, Any]:
    if len(text) > LARGEST_TOML:
        raise BadFile(f"{source} is larger than the limit of {LARGEST_TOML // MEGABYTE} MB.")
    if _ENDLESS_KEY.search(text):
        raise BadFile(f"{source}: a dotted key has more than 32 parts.")
    try:
        return tomllib.loads(_LONG_TEXT_OR_HEADER.sub(_header_in_lower_case, text))
    except RecursionError:
        raise BadFile(f"{source}: its brackets are nested too deeply.") from None
    except ValueError as error:
        hint = 'Text goes in straight quotes (name = "Gull"), and each key appears once in its block.'
        if "\N{NO-BREAK SPACE}" in text:
            hint += " The file has no-break spaces, as pasted text often does: retype that line's spaces."
        raise BadFile(f"{source} is not valid TOML: {error}. {hint}") from None


def _header_in_lower_case(found: re.Match[str]) -> str:
    """Else TOML would give a `[[vessel.crew]]` after `[[Vessel]]` to an earlier `[[vessel]]`."""
    return found[1].lower() if found[1] else found[0]
