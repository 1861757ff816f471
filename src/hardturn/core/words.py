"""Reading an order from left to right."""

import re
from collections.abc import Iterable

from hardturn.core import names
from hardturn.core.errors import Malformed

LONGEST_ORDER = 4000
LONGEST_NAME_WORDS = 10
# "#2" can be part of a name, so a comment's "#" is not followed by a digit.
_TOKEN = re.compile(r'"(?P<quoted>[^"]*)"|(?P<comment>#(?!\d).*)|(?P<bare>[^\s,]+)')
_NUMBER = re.compile(r"([+-]?\d{1,9}(?:\.\d{1,9})?)([a-z°]*)\.?", re.ASCII | re.IGNORECASE)


def without_comment(line: str) -> str:
    if line.lstrip().startswith("#"):
        return ""
    comment = next((token for token in _TOKEN.finditer(line) if token["comment"]), None)
    return (line[: comment.start()] if comment else line).strip()


def assignments(text: str) -> dict[str, str]:
    """`side=Pirates at=[3, 4]` as keys and the text of their values."""
    starts, depth = [], 0
    for token in re.finditer(r'"[^"]*"|[][{}]|(?<![^\s,])([\w-]+)\s*=', text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if token[1] and not depth:
            starts.append(token)
    if stray := text[: starts[0].start() if starts else None].strip():
        raise Malformed(f'Expected key=value, such as side=Pirates, not "{stray}".')
    ends = [start.start() for start in starts[1:]] + [len(text)]
    return {start[1]: text[start.end() : end].strip(" ,") for start, end in zip(starts, ends, strict=False)}


class Words:
    """The words of one order. Commas separate like spaces, and quotes keep a name together."""

    def __init__(self, text: str) -> None:
        if len(text) > LONGEST_ORDER:
            raise Malformed(f"An order may be at most {LONGEST_ORDER:,} characters long.")
        if not "".join(text.split()).isprintable():
            raise Malformed("An order cannot hold control characters. Type it as plain text.")
        self.text = without_comment(" ".join(text.split()))
        tokens = list(_TOKEN.finditer(self.text))
        self._words = [token["bare"] or token["quoted"] for token in tokens]
        self._starts = [token.start() for token in tokens]
        self._next = 0

    def __bool__(self) -> bool:
        return self._next < len(self._words)

    def peek(self) -> str:
        return self._words[self._next] if self else ""

    def word(self, what: str) -> str:
        if not self:
            raise Malformed(f'"{self.text}" stops too soon: add {what}.')
        self._next += 1
        return self._words[self._next - 1]

    def accept(self, options: Iterable[str] | str) -> str | None:
        """Take the longest option that comes next, if one does. It may span several words."""
        folded = {
            names.fold(option): option for option in ([options] if isinstance(options, str) else options)
        }
        for end in range(min(len(self._words), self._next + LONGEST_NAME_WORDS), self._next, -1):
            option = folded.get(names.fold(" ".join(self._words[self._next : end])))
            if option is not None:
                self._next = end
                return option
        return None

    def one_of(self, options: Iterable[str], what: str) -> str:
        options = list(options)
        option = self.accept(options)
        if option is not None:
            return option
        if not self:
            raise Malformed(f'"{self.text}" stops too soon: name the {what}. {names.choices(options)}')
        raise Malformed(names.unknown(self.peek(), options, what))

    def at_number(self) -> bool:
        return _NUMBER.fullmatch(self.peek()) is not None

    def number(self, what: str, unit: str = "") -> float:
        """A number, with its unit attached, after it or left out."""
        word = self.word(what)
        number = _NUMBER.fullmatch(word)
        if number is None or number[2].lower() not in ("", unit):
            raise Malformed(f'Expected {what}{f" in {unit}" if unit else ""}, as a number, not "{word}".')
        if unit and not number[2]:
            self.accept((unit, f"{unit}."))
        return float(number[1])

    def integer(self, what: str, low: int, high: int, unit: str = "") -> int:
        number = self.number(what, unit)
        if not (number.is_integer() and low <= number <= high):
            raise Malformed(f"Expected {what} as a whole number from {low:,} to {high:,}, not {number:g}.")
        return int(number)

    def rest(self) -> str:
        """Everything that is left, as it was typed."""
        rest = self.text[self._starts[self._next] :] if self else ""
        self._next = len(self._words)
        return rest

    def until(self, *keywords: str) -> str:
        """The words before the next keyword, which is left to be read."""
        taken = []
        while self and self.peek().casefold() not in keywords:
            taken.append(self.word(""))
        return " ".join(taken)

    def finish(self) -> None:
        if self:
            raise Malformed(
                f'The order is complete before "{self.rest()}". Leave that out, or start it with #.'
            )
