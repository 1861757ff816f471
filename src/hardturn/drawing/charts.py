"""A report's charts, as SVG that reads on a light page and on a dark one."""

import io
import threading
import warnings

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from hardturn.drawing.report import NO_SIDE, Curves, Histogram

SIDE_COLOURS = ("#2f8fd0", "#e0602f", "#2fa57a", "#b06fc8", "#c79a1e", "#d0608f")
INK = "#7f8791"
MOST_TICKS = 12
_settings_are_global = threading.Lock()


def chart_svg(chart: Histogram | Curves) -> str:
    with _settings_are_global, matplotlib.rc_context(), warnings.catch_warnings():
        # Text stays text, which the reader's own fonts draw whether or not matplotlib's have the letters.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "", "text.parse_math": False})
        figure = Figure(figsize=(7.5, 2.2 if isinstance(chart, Histogram) else 3.3), layout="constrained")
        axes = figure.subplots()
        _frame(axes, chart.x_label)
        if isinstance(chart, Histogram):
            axes.bar(list(chart.shares), list(chart.shares.values()), color=INK, width=0.85)
            axes.set_ylabel("Battles", color=INK)
        else:
            _curves(axes, chart)
        svg = io.StringIO()
        figure.savefig(svg, format="svg", transparent=True, metadata={"Date": None, "Creator": None})
    return svg.getvalue()


def _frame(axes: Axes, x_label: str) -> None:
    axes.set_xlabel(x_label, color=INK)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.tick_params(colors=INK, length=0)
    axes.grid(axis="y", color=INK, alpha=0.25)
    axes.set_axisbelow(True)
    for spine in axes.spines.values():
        spine.set_visible(False)


def _curves(axes: Axes, chart: Curves) -> None:
    lines = []
    for curve in chart.curves:
        colour = INK if curve.colour == NO_SIDE else SIDE_COLOURS[curve.colour % len(SIDE_COLOURS)]
        xs, rates, lows, highs = zip(*curve.points, strict=True)
        axes.fill_between(xs, lows, highs, color=colour, alpha=0.18, linewidth=0)
        lines += axes.plot(xs, rates, color=colour, marker="o", markersize=4, clip_on=False)
    names = [curve.name for curve in chart.curves]
    if chart.target is not None:
        lines.append(axes.axhline(chart.target, color=INK, linestyle="--", linewidth=1))
        names.append("Target")
    if ticks := chart.ticks[:: len(chart.ticks) // (MOST_TICKS + 1) + 1]:
        axes.set_xticks([x for x, _ in ticks], [label for _, label in ticks])
    axes.set_ylim(0, 1)
    axes.set_ylabel("Win rate", color=INK)
    axes.legend(lines, names, loc="lower left", bbox_to_anchor=(0, 1), ncols=4, frameon=False, labelcolor=INK)
