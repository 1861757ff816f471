"""Verdicts, and the forms that a result takes."""

import base64
import csv
import io
import re
from xml.etree import ElementTree

import pytest

import hardturn
from hardturn.simulation import verdicts
from hardturn.simulation.rates import Rate
from tests.simulation.lists import joust


@pytest.mark.parametrize(
    ("counts", "opening"),
    [
        ((510, 490, 0, 0), "An even fight"),
        ((400, 600, 0, 0), "A fair fight, with an edge to B: 60.0% of battles go to B and 40.0% to A."),
        ((700, 300, 0, 0), "The fight favours A"),
        ((850, 150, 0, 0), "A lopsided fight"),
        ((990, 10, 0, 0), "A rout"),
        ((4, 1, 0, 0), "Too few battles to tell"),
        ((100, 100, 0, 800), "Most battles have no winner"),
        ((0, 0, 5, 5), "No side ever wins"),
        ((490, 480, 30, 0, 0), "Even at the top"),
    ],
)
def test_the_verdict(counts, opening):
    results = [*"ABC"[: len(counts) - 2], "draw", "timeout"]
    rates = {name: Rate(count, sum(counts)) for name, count in zip(results, counts, strict=True)}
    assert verdicts.on_fight(rates, []).startswith(opening)


@pytest.fixture
def awkward():
    names = ({"name": "=1+1", "side": "<b>Gull</b>"}, {"name": "[red]Gull", "side": "_$x^$ 鳥"})
    return hardturn.sweep(joust(*names, title="<script>x</script>"), "=1+1.hp", [1, 5], 30, workers=1)


def test_names_stay_text_in_the_terminal(awkward):
    assert all(name in str(awkward.variants[0]) for name in ("=1+1", "<b>Gull</b>", "[red]Gull"))


def test_names_stay_text_in_a_spreadsheet(awkward):
    rows = list(csv.DictReader(io.StringIO(awkward.csv().removeprefix("\ufeff"))))
    assert {row["name"] for row in rows if row["measure"] == "died"} == {"'=1+1", "[red]Gull"}
    assert {row["variant"] for row in rows} == {"'=1+1.hp=1", "'=1+1.hp=5"}
    assert sum(int(row["total"]) for row in rows if row["measure"] == "outcome") == 60


def test_the_page_stands_alone_and_names_stay_text_in_it_and_its_charts(awkward):
    page = awkward.html()
    assert "<b>" not in page and "<script" not in page and "&lt;b&gt;Gull" in page
    (picture,) = re.findall(r'(?:src|href)="([^"]*)"', page)
    chart = ElementTree.fromstring(base64.b64decode(picture.removeprefix("data:image/svg+xml;base64,")))
    assert {"<b>Gull</b>", "_$x^$ 鳥"} <= set(chart.itertext())
