"""Matching the names and keywords that people type."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

from hardturn.core.errors import Malformed

MOST_LISTED = 12
_SEPARATORS = re.compile(r"[\s_-]+")


def fold(name: str) -> str:
    """The form in which `Hard-Turn`, `hard_turn` and `hard turn` are one word."""
    return _SEPARATORS.sub("", unicodedata.normalize("NFKC", name).casefold())


def find(typed: str, options: Iterable[str]) -> str | None:
    folded = fold(typed)
    return next((option for option in options if fold(option) == folded), None)


def match(typed: str, options: Iterable[str], what: str) -> str:
    """The option that was meant, or a refusal that suggests the nearest one."""
    options = list(options)
    found = find(typed, options)
    if found is None:
        raise Malformed(unknown(typed, options, what))
    return found


def nearest(typed: str, options: Iterable[str]) -> str | None:
    folded = {fold(option): option for option in options}
    return next((folded[close] for close in difflib.get_close_matches(fold(typed[:80]), folded, n=1)), None)


def unknown(typed: str, options: list[str], what: str) -> str:
    if meant := nearest(typed, options):
        return f'Unknown {what} "{typed[:80]}". Did you mean "{meant}"?'
    return f'Unknown {what} "{typed[:80]}". {choices(options)}'


def choices(options: list[str]) -> str:
    if not options:
        return "There is none to choose from."
    if len(options) > MOST_LISTED:
        return f"Choose from {', '.join(options[:MOST_LISTED])} and {len(options) - MOST_LISTED} more."
    return f"Choose {listed(options, 'or')}."


def listed(names: Iterable[str], conjunction: str = "and") -> str:
    *others, last = list(names) or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def quoted(name: str) -> str:
    """A name as it is spelled in an order."""
    return name if re.fullmatch(r"[\w'-]+", name) else f'"{name}"'
