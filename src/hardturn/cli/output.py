"""Printing, and writing the files that a user asks for."""

import json
import re
import sys
from pathlib import Path

from hardturn.core.errors import BadFile

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(text: str) -> str:
    """Text that a terminal cannot take for a command."""
    return _CONTROLS.sub("?", text)


def say(text: str) -> None:
    print(plain(text))


def note(text: str) -> None:
    """On standard error, which stays free when standard output holds JSON."""
    print(plain(text), file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value))


def write_file(path: Path, text: str, force: bool = False) -> None:
    try:
        with path.open("w" if force else "x", encoding="utf-8", newline="") as file:
            file.write(text)
    except FileExistsError:
        raise BadFile(f"{path} already exists. Name a new file, or add --force to replace it.") from None
    except OSError as error:
        raise BadFile(f"{path} cannot be written: {error.strerror}.") from None
