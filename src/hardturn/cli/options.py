"""Arguments that several commands share."""

import re
from pathlib import Path
from typing import Annotated

import typer

from hardturn.core.errors import Malformed


def _battles(incomplete: str) -> list[str]:
    from hardturn.files.catalog import example_names

    folder = Path(incomplete) if incomplete.endswith(("/", "\\")) else Path(incomplete).parent
    files = [str(path) for path in folder.glob("*") if path.suffix in (".toml", ".hardturn") or path.is_dir()]
    return [name for name in (*example_names(), *files) if name.startswith(incomplete)]


BattleArgument = Annotated[
    str,
    typer.Argument(
        metavar="BATTLE",
        help="A built-in scenario, a scenario file (.toml) or a save (.hardturn).",
        autocompletion=_battles,
    ),
]
ScenarioArgument = Annotated[
    str,
    typer.Argument(
        metavar="SCENARIO", help="A built-in scenario or a scenario file.", autocompletion=_battles
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")]
Faces = Annotated[str, typer.Option(metavar="15,3", help="Real die faces, used before any are rolled.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


def faces_in(text: str) -> list[int]:
    words = [word for word in re.split(r"[\s,;]+", text) if word]
    for word in words:
        if not re.fullmatch(r"0*[1-9]\d{0,8}", word, re.ASCII):
            raise Malformed(f'"{word[:20]}" is not a die face. Give whole numbers from 1 up, such as 15,3.')
    return [int(word) for word in words]


def pairs(texts: list[str] | None, shape: str, default: str | None = None) -> dict[str, str]:
    """Repeated `KEY=VALUE` options."""
    found = {}
    for text in texts or ():
        key, equals, value = text.partition("=")
        if not key.strip() or (not equals and default is None):
            raise Malformed(f'Write {shape}, not "{text}".')
        found[key.strip()] = value.strip() or default or ""
    return found
