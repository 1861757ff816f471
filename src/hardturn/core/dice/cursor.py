"""A place in the text of a dice expression, and the refusals that point at it."""

import re

from hardturn.core.errors import Malformed

MAX_NUMBER = 1_000_000_000

# Rulebooks print these signs, so pasted dice carry them. Unread, "1d20 (minus) 2" would end in a comment.
_PRINTED_SIGNS = str.maketrans(
    "\N{MINUS SIGN}\N{EN DASH}\N{MULTIPLICATION SIGN}\N{DIVISION SIGN}"
    "\N{FULLWIDTH PLUS SIGN}\N{FULLWIDTH HYPHEN-MINUS}",
    "--*/+-",
)


class Cursor:
    def __init__(self, text: str) -> None:
        self.text = " ".join(text.split())
        self.at = 0
        self._plain = self.text.translate(_PRINTED_SIGNS)

    @property
    def rest(self) -> str:
        return self.text[self.at :]

    def peek(self, pattern: str) -> str:
        """What the pattern matches here, in lower case, or nothing."""
        found = re.compile(pattern, re.ASCII | re.IGNORECASE).match(self._plain, self.at)
        return found[0].lower() if found else ""

    def take(self, pattern: str) -> str:
        found = self.peek(pattern)
        self.at += len(found)
        return found

    def number(self) -> int | None:
        start = self.at
        digits = self.take("[0-9]+")
        if self.rest[:1].isnumeric():
            raise self.refusal(f"{self.rest[0]!r} is not a plain digit. Use 0 to 9.")
        if self.peek(r"\.[0-9]"):
            raise self.refusal("dice take whole numbers. For a half, write /2.", start)
        if digits and self.peek(",[0-9]"):
            raise self.refusal("write a whole number, with no comma.", start)
        return int(digits) if digits else None

    def bounded_number(self) -> int | None:
        start = self.at
        number = self.number()
        if number is not None and number > MAX_NUMBER:
            raise self.refusal(f"that number is too large. The limit is {MAX_NUMBER:,}.", start)
        return number

    def refusal(self, cause: str, at: int | None = None) -> Malformed:
        at = self.at if at is None else at
        place = f"character {at + 1}" if at < len(self.text) else "the end"
        shown = self.text if len(self.text) <= 60 else self.text[:57] + "..."
        return Malformed(f"Dice {shown!r}, at {place}: {cause}")
