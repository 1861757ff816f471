"""A report as HTML: one page that needs no other file, or a part for the browser table to show."""

from base64 import b64encode
from functools import cache
from importlib.resources import files

import jinja2

from hardturn.drawing.report import Bar, Curves, Histogram, Replay, Report

STYLE = (files("hardturn.drawing") / "report_templates" / "findings.css").read_text(encoding="utf-8")


def page(report: Report) -> str:
    return _templates().get_template("page.html").render(report=report, style=STYLE, opens=False)


def findings(report: Report, opens: bool = False) -> str:
    """The report's body, to go with `STYLE`. With `opens`, each replay is a button for a script to act on."""
    return _templates().get_template("findings.html").render(report=report, opens=opens)


def _picture(chart: Histogram | Curves) -> str:
    from hardturn.drawing.charts import chart_svg

    return f"data:image/svg+xml;base64,{b64encode(chart_svg(chart).encode()).decode()}"


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("hardturn.drawing", "report_templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["picture"] = _picture
    templates.tests["bar"] = lambda cell: isinstance(cell, Bar)
    templates.tests["replay"] = lambda cell: isinstance(cell, Replay)
    return templates
