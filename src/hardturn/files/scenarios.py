"""Opening a scenario, from a file, a built-in example or text."""

import re
from dataclasses import dataclass
from pathlib import Path

from hardturn.core import names
from hardturn.core.errors import BadFile, Malformed
from hardturn.core.library import Raw, key_in
from hardturn.core.schema import Mistake
from hardturn.engine import seats
from hardturn.engine.encounter import Encounter, prepare
from hardturn.engine.plans import faults_contained
from hardturn.files import catalog
from hardturn.files.places import described
from hardturn.files.text import parsed_toml, read_text

FORMAT = 1
"""A scenario without a `format` key is in format 1."""


@dataclass(frozen=True)
class Source:
    """A scenario that has been read but not checked."""

    raw: Raw
    text: str = ""
    name: str = "The scenario"
    folder: Path | None = None
    """Where its picture may be. Only a scenario that came from a file has one."""

    def encounter(self) -> Encounter:
        try:
            with faults_contained("setting up the scenario"):
                return checked(self.raw)
        except Mistake as mistake:
            raise BadFile(self.describe(mistake)) from None

    def describe(self, mistake: Mistake) -> str:
        return described(mistake, self.raw, self.text, self.name)


def from_text(text: str, name: str = "The scenario", folder: Path | None = None) -> Source:
    text = re.sub(r"\r(?!\n)", "\n", text.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}"))
    return Source(parsed_toml(text, name), text, name, folder)


def find(battle: str | Path) -> Source:
    """A scenario file, or else a built-in scenario."""
    path = Path(battle)
    if not (path.suffix or len(path.parts) > 1 or path.is_file()):
        example = catalog.example_named(str(battle))
        return from_text(example.text, example.name)
    return from_text(read_text(path), str(path), path.parent)


def checked(raw: Raw) -> Encounter:
    """The encounter in a scenario's raw data, or the first `Mistake` in it."""
    key, format_key = key_in(raw, "system"), key_in(raw, "format")
    if raw.get(format_key, FORMAT) != FORMAT:
        raise Mistake((format_key,), f"This Hard Turn reads format {FORMAT}. Upgrade it, or remove this key.")
    if key not in raw:
        raise Mistake(
            (), f'Name the rules at the top, as system = "...". {names.choices(catalog.system_names())}'
        )
    try:
        system = catalog.system_named(str(raw[key]))
    except Malformed as error:
        raise Mistake((key,), str(error)) from None
    encounter = prepare(system, {k: v for k, v in raw.items() if k != format_key}, catalog.library(system))
    opening_control(encounter)
    return encounter


def opening_control(encounter: Encounter) -> dict[str, str]:
    """The scenario's `[control]` table. A character's own line wins, wherever it stands."""
    control: dict[str, str] = {}
    for name, seat in encounter.scenario.control.items():
        try:
            control |= seats.assigned(encounter.state, {}, name, seat)
        except Malformed as error:
            raise Mistake(("control", name), str(error)) from None
    return control
