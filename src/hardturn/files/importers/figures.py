"""Picking figures out of loosely typed data and prose. What is absent or misshapen is None or empty."""

import html
import math
import re
import unicodedata
from typing import Any

from hardturn.core import dice, names
from hardturn.core.errors import Malformed, Refused
from hardturn.core.schema import LARGEST
from hardturn.core.statblock import METRES_PER_FOOT, SIZES, Size

LONGEST_PROSE = 10_000
FT_PER_MPH = 10
"""5e's rule of thumb: a speed of 30 ft is 3 miles an hour."""
KM_PER_MILE = 1.609344
COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
COUNT = rf"\b(?:\d{{1,4}}|{'|'.join(COUNTS)})\b"
DICE = r"\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,4}(?:d\d{1,3})?){0,4}"

_NUMBER = re.compile(r"[+-]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?", re.ASCII)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_SIGNS = {"\N{VULGAR FRACTION ONE HALF}": ".5", "\N{MINUS SIGN}": "-", "\N{EN DASH}": "-"}
_FEET_IN = {
    **dict.fromkeys(("", "ft", "feet", "foot", "'", "ft/round", "feet/round"), 1.0),
    **dict.fromkeys(("m", "metres", "meters", "m/round"), 1 / METRES_PER_FOOT),
    **dict.fromkeys(("mph", "mi", "mi/h"), FT_PER_MPH),
    **dict.fromkeys(("kph", "km", "km/h"), FT_PER_MPH / KM_PER_MILE),
}


class NotImportable(Malformed):
    """An entry that is no vehicle or creature. The rest of its file is still read."""


def dig(raw: Any, *paths: str) -> Any:
    """The value at the first of some dotted paths that has one, in any letter case."""
    for path in paths:
        value = raw
        for key in path.split("."):
            found = isinstance(value, dict) and (key if key in value else names.find(key, value))
            value = value[found] if found else None
        # YAML is read as text alone, so its null arrives as a word.
        if value not in (None, "", "null", "~"):
            return value
    return None


def members(value: Any) -> list[Any]:
    """The entries of a list, or of a table that is keyed by id."""
    return list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []


def text(value: Any) -> str:
    """On one line, and with nothing in it that a terminal or a file would take for a command."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    spaced = " ".join(_COLOUR_CODE.sub("", str(value)[:LONGEST_PROSE]).split())
    kept = "".join(char for char in spaced if unicodedata.category(char) not in ("Cc", "Cs"))
    return unicodedata.normalize("NFC", kept)


def prose(value: Any) -> str:
    """In lower case and without markup, to be searched."""
    plain = text(html.unescape(re.sub(r"<[^<>]*>", " ", re.sub(r"&#\d{8,}", "", text(value)))))
    return unicodedata.normalize("NFKC", plain.translate(str.maketrans(_SIGNS))).lower()


def truth(value: Any) -> bool:
    return value is True or prose(value) in ("true", "yes", "1")


def number(value: Any) -> float | None:
    """A number, or the one that some text starts with: "1,560 (779)" is 1560."""
    found = _NUMBER.match(prose(value) if isinstance(value, str) else text(value))
    figure = float(found[0].replace(",", "")) if found else math.inf
    if isinstance(value, float):
        figure = value
    return figure if abs(figure) <= LARGEST else None


def whole(value: Any) -> int | None:
    figure = number(value)
    return None if figure is None else round(figure)


def count(word: str) -> int:
    return COUNTS.index(word) + 1 if word in COUNTS else int(word)


def counted_before(pattern: str, words: str) -> int | None:
    """The number, in figures or spelled out, that stands just before a pattern."""
    found = re.search(rf"({COUNT})[ -]{pattern}", words)
    return count(found[1]) if found else None


def modifier(score: Any) -> int | None:
    value = whole(score)
    return None if value is None else (value - 10) // 2


def size_named(value: Any) -> Size | None:
    """The first size that some text names: "Medium or Small" is Medium."""
    return next(
        (size for word in re.findall(r"[a-z]+", prose(value)) for size in SIZES if word == size), None
    )


def feet(amount: float, unit: str) -> tuple[int, str]:
    """A distance, or a speed in feet a round, with how it was converted if it had to be."""
    rate = _FEET_IN.get(unit.rstrip("."))
    if rate is None:
        raise NotImportable(f'"{unit[:20]}" is not a unit that can be read. Use ft, m, mph or km/h.')
    if rate == 1:
        return round(amount), ""
    if rate == _FEET_IN["m"]:
        return round(amount * rate), f"{amount:g} m in feet"
    return round(amount * rate), f"{amount:g} {unit}, at {FT_PER_MPH} ft a round for each mile an hour"


def damage_dice(parts: list[str]) -> str:
    """The sum of some dice, or "" if they cannot be rolled."""
    total = "+".join(part for part in parts if part).replace(" ", "")
    total = re.sub(r"[+-]0(?![\d.d])", "", total.replace("++", "+").replace("+-", "-"))
    try:
        return dice.parse(total).text if re.fullmatch(r"[\dd+-]{1,80}", total) else ""
    except Refused:
        return ""
