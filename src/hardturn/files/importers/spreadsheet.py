"""A spreadsheet saved as CSV: a row of headings, and under it a vessel to each row."""

import csv
import io
import itertools
import re
from collections.abc import Iterator

from hardturn.core import names
from hardturn.core.errors import BadFile, Malformed
from hardturn.core.statblock import Attack, Medium, StatBlock
from hardturn.files.importers.figures import DICE, damage_dice, feet, prose, size_named, text, truth
from hardturn.files.text import MEGABYTE

TITLE = "spreadsheet"
LARGEST_CSV = 4 * MEGABYTE
LAST_HEADER_ROW = 50
MOST_COLUMNS = 200
_SEPARATORS = ",;\t|"
_OTHER_HEADINGS = {
    "name": ("vessel", "ship", "vehicle", "vessel name", "ship name", "vehicle name"),
    "hp": ("hit points", "hull points", "hull"),
    "speed": ("max speed", "maximum speed", "fly speed"),
    "min_speed": ("minimum speed",),
    "maneuverability": ("manoeuvrability", "maneuver", "manoeuvre"),
    "armor": ("armour",),
    "ac": ("armor class", "armour class"),
    "threshold": ("damage threshold",),
    "about": ("notes", "description"),
    "side": ("faction",),
    "weapon": ("weapons", "weapon name"),
    "damage": ("weapon damage",),
    "range": ("weapon range",),
    "arc": ("weapon arc",),
}
_HEADINGS = {names.fold(other): key for key, others in _OTHER_HEADINGS.items() for other in (key, *others)}
_TELLING = {*_OTHER_HEADINGS, "size", "like"} - {"name"}
_WHOLE_NUMBERS = ("hp", "ac", "hardness", "threshold", "crew", "piloting")
_BLANKS = ("", "-", "\N{EM DASH}", "n/a")
_MEDIA: dict[str, Medium] = {"air": "air", "land": "land", "water": "water", "sea": "water"}
_MEASURE = re.compile(r"([+-]?\d[\d.,' ]{0,14}?) ?((?:[a-z][a-z/. ]{0,11}|')?)")
_UNIT = re.compile(r" ?[(\[]([^()\[\]]*)[)\]]$|[ _](ft|feet|mph)\.?$")

Row = tuple[int, list[str]]


def separator_of(content: str) -> str | None:
    """The one under which a row near the top has a name column and another that we know."""
    top = content[:100_000]
    for separator in _SEPARATORS:
        try:
            rows = itertools.islice(_rows(top, separator, strict=False), LAST_HEADER_ROW)
            if any(_is_header(cells) for _, cells in rows):
                return separator
        except Malformed:
            continue
    return None


def read(content: str, separator: str, source: str) -> Iterator[StatBlock | tuple[str, str]]:
    """A stat block for each row, or the row's place and why it is none."""
    if len(content) > LARGEST_CSV:
        raise BadFile(f"{source} is larger than the limit of {LARGEST_CSV // MEGABYTE} MB for CSV.")
    try:
        rows = itertools.dropwhile(lambda row: not _is_header(row[1]), _rows(content, separator, strict=True))
        header_line, header = next(rows, (0, []))
        headings = _headings(header, header_line)
        for line, cells in rows:
            if cells != header:
                yield _entry(headings, cells, line)
    except Malformed as error:
        raise BadFile(f"{source}, {error}") from None


def _rows(content: str, separator: str, strict: bool) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(content, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            if len(cells) > MOST_COLUMNS:
                raise Malformed(f"line {line}: this row has more than the limit of {MOST_COLUMNS} columns.")
            if cells:
                yield line, [text(cell) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise Malformed(
            f"line {line}: this row cannot be read ({error}). Check its quotation marks."
        ) from None


def _heading(cell: str) -> tuple[str, str]:
    """The key that a heading stands for, and its unit: "Speed (mph)". A second weapon's keys end in 2."""
    words = cell[:80].lower().rstrip(":*")
    unit = _UNIT.search(words)
    words = _UNIT.sub("", words).replace(".", "")
    stem, ordinal = names.fold(re.sub(r"\d", "", words)), re.sub(r"\D", "", words)
    key = _HEADINGS.get(stem, "")
    return key + ordinal if key else words.replace(" ", "_"), (unit[1] or unit[2] or "") if unit else ""


def _is_header(cells: list[str]) -> bool:
    keys = {_heading(cell)[0] for cell in cells}
    return "name" in keys and bool(keys & _TELLING)


def _headings(header: list[str], line: int) -> list[tuple[str, str]]:
    headings = [_heading(cell) for cell in header]
    keys = [key for key, _ in headings]
    for column, key in enumerate(keys):
        if key and key in keys[:column]:
            first = header[keys.index(key)]
            raise Malformed(
                f'line {line}: "{first}" and "{header[column]}" mean the same. Rename or remove one.'
            )
    return headings


def _entry(headings: list[tuple[str, str]], row: list[str], line: int) -> StatBlock | tuple[str, str]:
    if len(row) > len(headings):
        raise Malformed(f"line {line}: this row has more cells than headings. Check its separators.")
    cells = {
        key or f"column {column}": f"{cell} {unit}"
        if unit in ("ft", "feet", "m", "mph", "km/h") and cell[-1].isdigit()
        else cell
        for column, ((key, unit), cell) in enumerate(zip(headings, row, strict=False), 1)
        if prose(cell) not in _BLANKS
    }
    name = cells.pop("name", "")
    if not name or not cells or name.lower().rstrip(":") in ("total", "totals", "sum"):
        return f"line {line}", f'"{name[:60]}" is not a vessel with figures.' if name else "It has no name."
    stats = StatBlock(name=name, collection="spreadsheet", line=line, cells=cells)
    try:
        _read_weapons(stats)
        _read_figures(stats)
    except Malformed as error:
        raise Malformed(f'line {line} ("{name[:60]}"): {error}') from None
    return stats


def _measure(cell: str) -> tuple[float, str] | None:
    """A number with any unit. Nothing here is given to three decimals, so 1,200 is in thousands."""
    if re.fullmatch(r"[+-]?\d([.,]\d{1,15})?[eE][+-]0?\d", cell, re.ASCII):
        return float(cell.replace(",", ".")), ""
    found = _MEASURE.fullmatch(prose(cell).removeprefix("'"))
    if not found:
        return None
    figure = found[1].strip()
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}\.\d{3}", figure):
        raise Malformed(
            f'"{cell}" could be {figure.replace(".", "")} or about {float(figure):.1f}. Drop the point.'
        )
    figure = re.sub(r"(?<=\d)[,' ](?=\d{3}(?!\d))", "", figure).replace(",", ".")
    return (float(figure), found[2].strip()) if re.fullmatch(r"[+-]?\d+(\.\d+)?", figure, re.ASCII) else None


def _read_figures(stats: StatBlock) -> None:
    """What every system has a use for. A cell that is not understood here may still be a system's own."""
    cells, understood = stats.cells, stats.understood
    for key, cell in cells.items():
        if key != "about" and key != "side" and (measure := _measure(cell)):
            amount, unit = measure
            cells[key] = f"{amount:.12g} {unit}".strip()
            if key in _WHOLE_NUMBERS and amount.is_integer() and unit in ("", key):
                setattr(stats, key, int(amount))
                understood.append(key)
            elif key == "speed":
                stats.speed_ft, stats.doubts["speed_ft"] = feet(amount, unit)
                understood.append(key)
    stats.size, stats.medium = size_named(cells.get("size")), _MEDIA.get(prose(cells.get("type")))
    stats.creature, stats.pilot = truth(cells.get("creature")), cells.pop("pilot", "")
    understood += [
        key for key, read in (("size", stats.size), ("type", stats.medium), ("creature", True)) if read
    ]


def _read_weapons(stats: StatBlock) -> None:
    for ordinal in ("", *map(str, range(1, 10))):
        listed, damage, reach, arc = (
            stats.cells.pop(key + ordinal, "") for key in ("weapon", "damage", "range", "arc")
        )
        if damage and not damage_dice([prose(damage)]):
            raise Malformed(f'the damage "{damage[:30]}" is not dice, such as 3d8.')
        measure = _measure(reach) if reach else (0, "")
        if measure is None:
            raise Malformed(f'the range "{reach[:30]}" is not a distance, such as 120 ft.')
        for one in [listed] if damage else filter(None, re.split(r" ?[;,] ?(?![^()]*\))", listed[:1000])):
            inline = re.search(DICE, one, re.IGNORECASE)
            if inline and not reach and (far := re.search(r"(\d{1,5}) ?(?:ft|feet)", one)):
                measure = (int(far[1]), "ft")
            stats.attacks.append(
                Attack(
                    name=(one[: inline.start()] if inline else one).strip(" (:-") or "Weapon",
                    damage=damage_dice([prose(damage or (inline[0] if inline else ""))]),
                    range_ft=feet(*measure)[0],
                    arc=prose(arc),
                )
            )
            measure = measure if reach else (0, "")
