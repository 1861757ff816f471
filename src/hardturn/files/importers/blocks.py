"""From stat blocks to scenario blocks that a rule system has been seen to accept."""

from typing import Any

import msgspec
from msgspec import Struct, structs

from hardturn.core import names, schema
from hardturn.core.errors import Malformed
from hardturn.core.library import Raw, value_in
from hardturn.core.statblock import LEFT_OUT, Draft, Importer, StatBlock
from hardturn.core.system import AnySystem
from hardturn.engine.encounter import prepare
from hardturn.engine.plans import faults_contained
from hardturn.files import catalog
from hardturn.files.importers.writing import block_text

SIDE = "Imported"
# Leaves room for the " gunner 2" that a system may add to name the crew.
LONGEST_NAME = 50


class Entry(Struct, frozen=True):
    name: str
    hp: int | None
    """The file's own figure."""
    kind: str
    """The key that a scenario lists such blocks under."""
    block: Raw
    toml: str
    guessed: dict[str, str]


class Lineup:
    """One file's entries, each with a name and a place of its own, so that they can be pasted together."""

    def __init__(self, system: AnySystem, importer: Importer) -> None:
        self.system, self.importer, self.library = system, importer, catalog.library(system)
        self.taken: set[str] = set()
        self.east = 0

    def entry(self, stats: StatBlock) -> Entry:
        """Raises `Malformed` if the system would not take it."""
        name = _own_name(stats.name, self.taken)
        weapons: set[str] = set()
        armed = [
            structs.replace(one, name=_own_name(one.name, weapons)) for one in stats.attacks if one.damage
        ]
        pilot = stats.pilot and _own_name(stats.pilot, self.taken)
        draft = self.importer.draft(structs.replace(stats, name=name, attacks=armed, pilot=pilot))
        if name != stats.name:
            draft.explain("name", "changed, as each needs a short name of its own with no double quote")
        self._take_cells(draft)
        self._arm_from_library(draft, [attack.name for attack in stats.attacks if not attack.damage])
        self._place(draft)
        self.check({draft.kind: [draft.block]})
        if left_out := list(dict.fromkeys(filter(None, draft.left_out))):
            draft.guessed[LEFT_OUT] = ", ".join(left_out)
        block = {key: draft.block[key] for key in ("name", "side", "at")} | draft.block
        return Entry(
            name, stats.hp, draft.kind, block, block_text(draft.kind, block, draft.guessed), draft.guessed
        )

    def check(self, scenario: Raw) -> None:
        with faults_contained("checking the import"):
            prepare(self.system, {"system": self.system.name} | scenario, self.library)

    def _take_cells(self, draft: Draft) -> None:
        """A spreadsheet's column that is named for one of the system's own keys is taken at its word."""
        stats = draft.stats
        sheet: Any = schema.shape_of(self.system.rulings.joiners[draft.kind])
        fields = {names.fold(field.encode_name): field for field in sheet.fields}
        if "like" in stats.cells:
            for key in draft.guessed.keys() - {"name", "weapon"}:
                draft.block.pop(key, None)
                del draft.guessed[key]
        for heading, cell in sorted(stats.cells.items()):
            field = fields.get(names.fold(heading))
            if field is None or heading == "crew":
                if heading not in stats.understood:
                    nearest = names.nearest(heading, [field.encode_name for field in sheet.fields])
                    hint = f' (rename it if it is "{nearest}")' if nearest and field is None else ""
                    draft.left_out.append(f'the column "{heading}"{hint}')
                continue
            try:
                draft.block[field.encode_name] = _plain(schema.read_as(cell, field.type, (heading,)))
                draft.guessed.pop(field.encode_name, None)
            except Malformed:
                if heading not in stats.understood:
                    raise

    def _arm_from_library(self, draft: Draft, wanted: list[str]) -> None:
        for name in wanted:
            if entry := names.find(name, value_in(self.library, "weapon", {})):
                mounted = draft.block.get("weapon", [])
                own = {"name": f"{name} {len(mounted) + 1}"} if wanted.count(name) > 1 else {}
                why = f"{name} has no damage in the file, so it is the library's"
                draft.guess("weapon", [*mounted, {"like": entry} | own], why)
            else:
                draft.left_out.append(f"{name[:60]}, which has no damage dice")

    def _place(self, draft: Draft) -> None:
        room = self.importer.room(draft) + self.system.spacing
        self.east += room // 2 if self.east else 0
        for key, placeholder in (("side", SIDE), ("at", [self.east, 0])):
            if key not in draft.block:
                draft.guess(key, placeholder, "a placeholder")
        self.east += room - room // 2


def _plain(value: Any) -> Any:
    """As TOML would give it."""
    return "none" if value is None else msgspec.json.decode(msgspec.json.encode(value))


def _own_name(wanted: str, taken: set[str]) -> str:
    stem = wanted.replace('"', "'")[: LONGEST_NAME - 4].strip()
    name = stem = stem if names.fold(stem) else "Unnamed"
    number = 1
    while names.fold(name) in taken:
        number += 1
        name = f"{stem} {number}"
    taken.add(names.fold(name))
    return name
