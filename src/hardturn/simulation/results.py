"""What every kind of result can do: be printed, be a page, a spreadsheet or plain data."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import Any

from hardturn.drawing.report import Report
from hardturn.simulation.rates import Rate
from hardturn.simulation.starts import Variant

CSV_COLUMNS = ("variant", "measure", "name", "detail", "total", "battles", "per_battle", "low", "high")
Line = tuple[str | float, ...]


class Result:
    @property
    def played(self) -> Sequence[Variant]:
        """The variants that its replays belong to."""
        raise NotImplementedError

    @property
    def verdict(self) -> str:
        """What it all comes to, in a sentence or two."""
        raise NotImplementedError

    def summary(self) -> dict[str, Any]:
        """As plain data, which is what `--json` prints."""
        raise NotImplementedError

    def report(self) -> Report:
        raise NotImplementedError

    def lines(self) -> Iterator[Line]:
        """One figure a line, under `CSV_COLUMNS`."""
        raise NotImplementedError

    def html(self) -> str:
        """One page with charts, which needs no other file."""
        from hardturn.drawing.report_page import page

        return page(self.report())

    def csv(self) -> str:
        text = io.StringIO()
        csv.writer(text).writerows([CSV_COLUMNS, *(map(_cell, line) for line in self.lines())])
        # Without the mark, Excel misreads every letter outside ASCII.
        return ("" if text.getvalue().isascii() else "\N{ZERO WIDTH NO-BREAK SPACE}") + text.getvalue()

    def __str__(self) -> str:
        from hardturn.drawing.report_terminal import as_text

        return as_text(self.report())

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.verdict}>"

    def _repr_html_(self) -> str:
        from hardturn.drawing.report_page import STYLE, findings

        return f"<style>{STYLE}</style>{findings(self.report())}"


def rate_line(variant: str, measure: str, name: str, detail: str, rate: Rate) -> Line:
    return (variant, measure, name, detail, rate.count, rate.out_of, rate.share, *rate.interval())


def _cell(value: str | float) -> str | float:
    if not isinstance(value, str):
        return round(value, 6)
    # A spreadsheet would run text that starts like a formula.
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
