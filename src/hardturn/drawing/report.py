"""What a report says, apart from how it looks. The terminal, the HTML page and the browser all show this."""

from collections.abc import Sequence
from dataclasses import dataclass

NO_SIDE = -1
"""The colour of a draw or a timeout. A side's colour is its place among the sides."""


class Number(str):
    """A cell that lines up on the right."""


@dataclass(frozen=True)
class Bar:
    share: float
    colour: int
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Replay:
    """One battle that can be opened."""

    seed: int
    variant: int = 0

    def __str__(self) -> str:
        return str(self.seed)


Cell = str | Bar | Replay


@dataclass(frozen=True)
class Histogram:
    x_label: str
    shares: dict[int, float]


@dataclass(frozen=True)
class Curve:
    name: str
    colour: int
    points: Sequence[tuple[float, float, float, float]]
    """x, a rate, and the ends of its interval."""


@dataclass(frozen=True)
class Curves:
    x_label: str
    curves: Sequence[Curve]
    ticks: Sequence[tuple[float, str]] = ()
    """Labels for the x axis, where its values are not plain numbers."""
    target: float | None = None


@dataclass(frozen=True)
class Section:
    title: str
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[Cell]] = ()
    note: str = ""
    chart: Histogram | Curves | None = None

    def is_number(self, column: int) -> bool:
        return any(isinstance(row[column], Number) for row in self.rows)


@dataclass(frozen=True)
class Report:
    title: str
    method: str
    sections: Sequence[Section]
    verdict: str
