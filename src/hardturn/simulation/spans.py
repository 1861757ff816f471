"""Ranges and lists of values as people type them: `20..80`, `60..300:30`, `2d6..8d6`, `true,false`."""

import re
from dataclasses import dataclass
from decimal import Decimal

from hardturn.core.errors import Malformed

SWEEP_POINTS = 11
_NUMBER = r"[+-]?\d{1,9}(?:\.\d{1,6})?"
_RANGE = re.compile(
    rf"(?P<low>[^\"'\[{{]+?)\s*\.{{2,3}}\s*(?P<high>[^.].*?)(?:\s*(?::|by|step)\s*(?P<step>{_NUMBER}))?"
)
_EXAMPLES = "Write LOW..HIGH, with ends that differ in one number: 20..80, 60..300:30 or 2d6..8d6."


@dataclass(frozen=True)
class Span:
    """Evenly spaced values, which may be one number inside a longer text."""

    low: Decimal
    high: Decimal
    step: Decimal | None = None
    before: str = ""
    after: str = ""

    def __len__(self) -> int:
        return int((self.high - self.low) / (self.step or self._unit)) + 1

    def __getitem__(self, index: int) -> str:
        if not 0 <= index < len(self):
            raise IndexError(index)
        return self._text(self.low + index * (self.step or self._unit))

    def number(self, index: int) -> float:
        return float(self.low + index * (self.step or self._unit))

    def for_sweep(self) -> "Span | list[str]":
        """Every step if one was given; otherwise about ten round steps, and both ends."""
        if self.step or len(self) <= SWEEP_POINTS:
            return self
        strides = (factor * 10**power * self._unit for power in range(16) for factor in (1, 2, 5))
        stride = next(stride for stride in strides if (self.high - self.low) / stride < SWEEP_POINTS)
        rounds = (n * stride for n in range(int(self.low // stride), int(self.high // stride) + 1))
        return [
            self._text(n) for n in (self.low, *(n for n in rounds if self.low < n < self.high), self.high)
        ]

    @property
    def _unit(self) -> Decimal:
        return Decimal(10) ** min(int(end.as_tuple().exponent) for end in (self.low, self.high))

    def _text(self, number: Decimal) -> str:
        return f"{self.before}{number:{'+' if self.before[-1:].isdigit() else ''}f}{self.after}"


def is_span(text: str) -> bool:
    return len(text) < 200 and _RANGE.fullmatch(text.strip()) is not None and bool(re.search(r"\d", text))


def span(text: str) -> Span:
    typed = _RANGE.fullmatch(text.strip()) if is_span(text) else None
    if typed is None:
        raise Malformed(f'"{text[:60]}" is not a range. {_EXAMPLES}')
    low, high = (re.split(f"({_NUMBER})", typed[end].replace(" ", "").lower()) for end in ("low", "high"))
    if len(low) == len(high) == 3:
        low[2] = high[2] = low[2] or high[2]  # The unit in 60..240ft.
    differing = [i for i, (ours, theirs) in enumerate(zip(low, high, strict=False)) if ours != theirs]
    if len(low) != len(high) or len(differing) != 1 or differing[0] % 2 == 0:
        raise Malformed(f'"{text}" is not a range. {_EXAMPLES}')
    (at,) = differing
    step = Decimal(typed["step"]) if typed["step"] else None
    first, last = sorted((Decimal(low[at]), Decimal(high[at])))
    if step is not None and not 0 < step <= last - first:
        raise Malformed(f'The step in "{text}" must be above 0 and at most {last - first}.')
    return Span(first, last, step, "".join(low[:at]), "".join(low[at + 1 :]))


def alternatives(text: str) -> list[str]:
    """The text between commas, apart from those in quotes or brackets or in a number such as 1,000."""
    parts, depth, start = [], 0, 0
    for token in re.finditer(r'"[^"]*"|[][{}()]|,(?!0\d\d)', text):
        depth += (token[0] in "[{(") - (token[0] in "]})")
        if token[0] == "," and not depth:
            parts.append(text[start : token.start()].strip())
            start = token.end()
    return [*parts, text[start:].strip()]
