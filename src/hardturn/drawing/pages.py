"""Filling in the self-contained pages that people print and share."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from hardturn.drawing.svg import STYLESHEET


def page(template: str, **content: object) -> str:
    return _templates().get_template(template).render(board_css=STYLESHEET, **content)


@cache
def _templates() -> Environment:
    loader = PackageLoader("hardturn.drawing", "data")
    return Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
