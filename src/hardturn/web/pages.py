"""Making responses: pages from templates, JSON, downloads and refusals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any
from urllib.parse import quote

import msgspec
from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup, escape
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute

from hardturn.core import names
from hardturn.core.errors import Refused
from hardturn.drawing import svg
from hardturn.engine import seats
from hardturn.web.refusals import status_and_kind, wording
from hardturn.web.sight import RECENT_STEPS


@dataclass(frozen=True)
class Section:
    """A sub-package of pages for the GM.

    Its `templates/x.html` is the template "NAME/x.html", and its `static/x.css` is `/static/NAME/x.css`.
    """

    name: str
    """The sub-package's own name."""
    label: str
    path: str
    """Where its link in the navigation leads."""
    routes: Sequence[BaseRoute]


def environment(sections: Sequence[Section]) -> Environment:
    theirs = PrefixLoader({each.name: PackageLoader(f"hardturn.web.{each.name}") for each in sections})
    templates = Environment(
        loader=ChoiceLoader([PackageLoader("hardturn.web"), theirs]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals |= {
        "sections": {each.name: each for each in sections},
        "bots": seats.BOTS,
        "recent_steps": RECENT_STEPS,
        "side_class": svg.side_class,
    }
    templates.filters |= {
        "percent": percent,
        "seat_title": seats.title,
        "counted": names.counted,
        "quoted": names.quoted,
        "ticks": _ticks,
        "sentence": lambda text: text[:1].upper() + text[1:],
    }
    return templates


def percent(chance: Fraction | float) -> str:
    """Never 0% or 100% for what is not certain."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{float(chance) * 100:.1f}".removesuffix(".0") + "%"


def _ticks(text: str) -> Markup:
    """Text with its `orders` set as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))


def render(request: HTTPConnection, template: str, /, **context: Any) -> str:
    templates: Environment = request.app.state.templates
    is_gm = getattr(request.state, "seat", None) == seats.GM
    return templates.get_template(template).render(path=request.scope["path"], is_gm=is_gm, **context)


def page(request: HTTPConnection, template: str, /, **context: Any) -> Response:
    return HTMLResponse(render(request, template, **context))


def _plain(value: object) -> str:
    """Exact fractions, and the kinds of string that are not `str` itself."""
    if isinstance(value, Fraction | str):
        return "".join(str(value))
    raise NotImplementedError(type(value))


_JSON = msgspec.json.Encoder(enc_hook=_plain)


def json(value: object, status: int = 200) -> Response:
    return Response(_JSON.encode(value), status, media_type="application/json")


def download(content: str | bytes, file_name: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(file_name, safe='')}"
    return Response(content, headers={"content-disposition": disposition}, media_type=media_type)


def refused(request: HTTPConnection, refusal: Refused) -> Response:
    """A page for someone who followed a link, and JSON for a program."""
    status, kind = status_and_kind(refusal)
    message = wording(refusal, getattr(request.state, "seat", None) == seats.GM)
    if "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(render(request, "refused.html", kind=kind, message=message), status)
    return json({"error": message, "kind": kind}, status)
