"""Telling what a file is from its content, and reading it."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from hardturn.core.errors import BadFile
from hardturn.core.fields import MOST_COMBATANTS
from hardturn.core.statblock import StatBlock
from hardturn.files.importers import documents, foundry, maps, psrd, spreadsheet, srd
from hardturn.files.importers.figures import NotImportable, dig, members, text
from hardturn.files.text import MEGABYTE, decoded

MOST_RECORDS = 20_000
_READERS = (psrd, foundry, srd)
_JSON = re.compile(r'\s*(?:\{|\[\s*(?:[\[{"\]]|$))')
_YAML = re.compile(r"^(?:- |  )?(?:name|type|system|data|_id):(?: |\r?$)", re.MULTILINE | re.IGNORECASE)
_FORMATS = (
    "PSRD vehicles, Foundry dnd5e actors, 5e SRD monsters and vehicles, Universal VTT maps, "
    'and CSV with a row of headings such as "name, size, speed, hp"'
)


class Skipped(Struct, frozen=True):
    name: str
    why: str


class Contents(Struct):
    format: str
    stat_blocks: list[StatBlock] = []
    skipped: list[Skipped] = []
    plan: maps.Plan | None = None

    def add(self, stats: StatBlock, source: str) -> None:
        if len(self.stat_blocks) == MOST_COMBATANTS:
            raise BadFile(f"{source} has more than the limit of {MOST_COMBATANTS:,} entries. Split it up.")
        self.stat_blocks.append(stats)


def contents(data: bytes, source: str) -> Contents:
    if len(data) > documents.LARGEST_IMPORT:
        raise BadFile(f"{source} is larger than the limit of {documents.LARGEST_IMPORT // MEGABYTE} MB.")
    if maps.is_picture(data):
        return Contents("picture", plan=maps.bare_picture(data, source))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadFile(f"{source} is a workbook or an archive. Save the sheet as CSV UTF-8, or unpack it.")
    content = decoded(data, source)
    if not content.strip():
        raise BadFile(f"{source} is empty.")
    if _JSON.match(content):
        return _from_documents(documents.json_documents(content, source), source)
    if separator := spreadsheet.separator_of(content):
        return _from_spreadsheet(content, separator, source)
    if _YAML.search(content):
        return _from_documents(documents.yaml_documents(content, source), source)
    raise _unknown(source)


def _unknown(source: str) -> BadFile:
    return BadFile(f"{source} is in no format that can be imported. Those are {_FORMATS}.")


def _from_spreadsheet(content: str, separator: str, source: str) -> Contents:
    found = Contents(spreadsheet.TITLE)
    for row in spreadsheet.read(content, separator, source):
        if isinstance(row, StatBlock):
            found.add(row, source)
        elif len(found.skipped) < MOST_RECORDS:
            found.skipped.append(Skipped(*row))
        else:
            raise _too_many(source)
    return found


def _too_many(source: str) -> BadFile:
    return BadFile(f"{source} has more than the limit of {MOST_RECORDS:,} records. Split it up.")


def _from_documents(loaded: list[Any], source: str) -> Contents:
    if len(loaded) == 1 and maps.recognises(loaded[0]):
        return Contents(maps.TITLE, plan=maps.read(loaded[0], source))
    found = Contents("")
    for position, raw in enumerate(_records(loaded), 1):
        if position > MOST_RECORDS:
            raise _too_many(source)
        try:
            reader = next((reader for reader in _READERS if reader.recognises(raw)), None)
            if reader is None:
                raise NotImportable("It is not a vehicle or creature in a known format.")
            found.format = found.format or reader.TITLE
            found.add(reader.read(raw), source)
        except NotImportable as why:
            found.skipped.append(Skipped(text(dig(raw, "name"))[:60] or f"entry {position}", str(why)))
    if not found.format:
        raise _unknown(source)
    return found


def _records(loaded: list[Any]) -> Iterator[Any]:
    """Each document, or what it lists."""
    for document in loaded:
        listed = document if isinstance(document, list) else dig(document, "results", "actors", "monsters")
        for raw in members(listed) or [document]:
            yield from (psrd.recognises(raw) and list(psrd.vehicles_in(raw))) or [raw]
