"""A report for the terminal. Users' text is only ever `Text`, never markup."""

import io
from collections.abc import Iterator

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from hardturn.drawing.report import NO_SIDE, Bar, Cell, Histogram, Replay, Report, Section
from hardturn.drawing.terminal import SIDE_COLOURS

BAR_WIDTH = 12
MOST_ROWS = 24
_EIGHTHS = " ▏▎▍▌▋▊▉"
_HEIGHTS = " ▁▂▃▄▅▆▇█"
_LONGEST_SPARKLINE = 60


def rendered(report: Report) -> RenderableType:
    body = [part for section in report.sections for part in _section(section)]
    heading = (Text(report.title, "bold"), Text(report.method, "dim"))
    return Group(*heading, *body, Text(), Text(report.verdict, "bold"))


def as_text(report: Report) -> str:
    text = io.StringIO()
    Console(file=text, width=100, force_jupyter=False, color_system=None).print(rendered(report))
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def _section(section: Section) -> Iterator[RenderableType]:
    yield Text()
    yield Text(section.title, "bold underline")
    # A sweep or a search is worth reading whole; a fleet's roster is not.
    rows = section.rows if section.chart else section.rows[:MOST_ROWS]
    if rows:
        table = Table(box=None, pad_edge=False, header_style="dim")
        for index, column in enumerate(section.columns):
            is_number = section.is_number(index)
            whole = is_number or not isinstance(rows[0][index], str)
            table.add_column(
                Text(column), justify="right" if is_number else "left", no_wrap=whole, overflow="fold"
            )
        for row in rows:
            table.add_row(*map(_cell, row))
        yield table
    if len(rows) < len(section.rows):
        yield Text(f"...and {len(section.rows) - len(rows)} more, in --report, --csv and --json.", "dim")
    if isinstance(section.chart, Histogram):
        yield _sparkline(section.chart)
    if rows and isinstance(rows[0][-1], Replay):
        yield Text(
            "To see one, give its number to `hardturn simulate --replay`, with the same changes and bots.",
            "dim",
        )
    if section.note:
        yield Text(section.note)


def _cell(cell: Cell) -> Text:
    if not isinstance(cell, Bar):
        return Text(str(cell))
    whole, part = divmod(round(cell.share * BAR_WIDTH * 8), 8)
    colour = "dim" if cell.colour == NO_SIDE else SIDE_COLOURS[cell.colour % len(SIDE_COLOURS)]
    return Text("█" * whole + _EIGHTHS[part].strip(), colour)


def _sparkline(chart: Histogram) -> Text:
    first, last = min(chart.shares), max(chart.shares)
    stride = (last - first) // _LONGEST_SPARKLINE + 1
    starts = range(first, last + 1, stride)
    shares = [sum(chart.shares.get(x, 0) for x in range(start, start + stride)) for start in starts]
    line = "".join(_HEIGHTS[max(round(8 * share / max(shares)), share > 0)] for share in shares)
    return Text.assemble((f"round {first} ", "dim"), (line, "cyan"), (f" {last}", "dim"))
