"""Bringing in what other tools have made: vehicles, creatures and maps."""

from pathlib import PureWindowsPath
from typing import Self

from msgspec import Struct, structs

from hardturn.core import names
from hardturn.core.errors import BadFile, Malformed
from hardturn.core.library import Raw
from hardturn.core.statblock import StatBlock
from hardturn.core.system import AnySystem
from hardturn.files import catalog
from hardturn.files.importers import maps, reading
from hardturn.files.importers.blocks import Entry as Entry
from hardturn.files.importers.blocks import Lineup
from hardturn.files.importers.documents import LARGEST_IMPORT as LARGEST_IMPORT
from hardturn.files.importers.figures import text
from hardturn.files.importers.reading import Skipped as Skipped
from hardturn.files.importers.writing import block_text, comment, keys_text

MOST_REASONS = 3


class ImportedMap(Struct, frozen=True):
    picture: bytes
    backdrop: Raw | None
    """The `[map]` table, unless the file has walls alone. Its `picture` is a suggested file name."""
    terrain: list[Raw]
    guessed: dict[str, str]

    @property
    def toml(self) -> str:
        remarks = "".join(comment(f"{key.capitalize()}: {why}") for key, why in self.guessed.items())
        head = f"[map]\n{keys_text(self.backdrop, self.guessed)}" if self.backdrop else remarks
        return "\n".join([head, *(block_text("terrain", block) for block in self.terrain)])

    def pictured_as(self, name: str) -> Self:
        return structs.replace(self, backdrop=self.backdrop and self.backdrop | {"picture": name})


class Imported(Struct, frozen=True):
    system: str
    format: str
    entries: list[Entry] = []
    skipped: list[Skipped] = []
    map: ImportedMap | None = None

    @property
    def toml(self) -> str:
        """All of it, as the start of a scenario."""
        blocks = [self.map.toml] if self.map else [entry.toml for entry in self.entries]
        return "\n".join([keys_text({"system": self.system}), *blocks])


def import_file(data: bytes, filename: str = "The file", system: str | None = None) -> Imported:
    """Scenario blocks from a file's bytes, for the named rule system or the one that suits the file.

    The format is told from the content, and `filename` only names the file in messages. Nothing is read
    from disk or fetched. Raises `BadFile` if there is nothing in it to import.
    """
    source = text(filename)
    chosen = catalog.system_named(system) if system else None
    found = reading.contents(data, source)
    rules = chosen or _suited_to(found.stat_blocks[0].collection if found.stat_blocks else None)
    if rules.importer is None:
        raise Malformed(f"The {rules.name} rules cannot take imports.")
    lineup = Lineup(rules, rules.importer)
    if found.plan:
        return Imported(rules.name, found.format, map=_map(found.plan, lineup, source))
    entries, skipped = [], list(found.skipped)
    for stats in found.stat_blocks:
        try:
            entries.append(lineup.entry(stats))
        except Malformed as error:
            # A row is the user's own to mend, but one odd monster should not hold up a whole bestiary.
            if stats.line:
                raise BadFile(f'{source}, line {stats.line} ("{stats.name[:60]}"): {error}') from None
            skipped.append(Skipped(stats.name[:60], f"The {rules.name} rules cannot take it: {error}"))
    if not entries:
        reasons = "".join(f" {one.name}: {one.why}" for one in skipped[:MOST_REASONS])
        raise BadFile(f"{source} has no vehicle or creature to import.{reasons}")
    return Imported(rules.name, found.format, entries, skipped)


def _suited_to(collection: str | None) -> AnySystem:
    """A map suits any system, and so goes to the first."""
    for name in catalog.system_names():
        rules = catalog.system_named(name)
        if rules.importer and (collection is None or collection in rules.suits):
            return rules
    raise Malformed(f"Say which rules to import it for. {names.choices(catalog.system_names())}")


def _map(plan: maps.Plan, lineup: Lineup, source: str) -> ImportedMap:
    importer = lineup.importer
    guessed = plan.guessed | ({"scale": importer.map_scale} if importer.map_scale else {})
    if plan.walls or plan.doors:
        guessed["terrain"] = "walls, objects and closed doors are all walls of the usual height and strength"
    made = ImportedMap(
        plan.picture.data if plan.picture else b"",
        maps.backdrop(plan, importer, PureWindowsPath(source).stem[:100] or "map"),
        list(maps.terrain(plan, importer)),
        guessed,
    )
    if not (made.backdrop or made.terrain):
        raise BadFile(f"{source} has neither a picture nor any walls.")
    # A scenario cannot be checked with nobody on the map.
    visitor = lineup.entry(StatBlock(name="Visitor", collection="5e"))
    try:
        lineup.check(
            {visitor.kind: [visitor.block], "terrain": made.terrain}
            | ({"map": made.backdrop} if made.backdrop else {})
        )
    except Malformed as error:
        raise BadFile(f"{source} cannot be used as a map: {error}") from None
    return made
