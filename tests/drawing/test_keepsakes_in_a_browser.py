import re

import pytest
from playwright.sync_api import expect

from hardturn.api.keepsakes import cards, replay
from hardturn.files import catalog
from tests.browser.conftest import browser
from tests.drawing.skirmish import fought, skirmish

__all__ = ["browser"]


@pytest.fixture
def page(browser):
    """With no network, and failing the test if a script throws."""
    errors = []
    with browser.new_context(offline=True) as device:
        page = device.new_page()
        page.on("pageerror", errors.append)
        yield page
    assert not errors


def test_a_replay_plays_scrubs_and_keeps_names_as_text(page):
    page.set_content(replay(fought(skirmish("<b>Gull</b>"))))
    expect(page.locator("#where")).to_have_text("The start")
    page.select_option("#pace", "5")
    page.click("#play")
    expect(page.locator("#log .now")).to_contain_text("Victory to Traders")
    expect(page.locator(".token.out")).to_have_attribute("data-name", "Hulk")
    expect(page.locator(".token.acting")).to_have_attribute("transform", "translate(0 -96)")

    page.fill("#scrub", "1")
    expect(page.locator("#log .now")).to_contain_text("<b>Gull</b> hits Hulk")
    expect(page.get_by_text("Victory to Traders")).to_be_hidden()
    assert page.locator(".token.out, b").count() == 0


@pytest.mark.parametrize("system", ["vessels", "pathfinder", "flarefall", "starships"])
def test_the_rule_reference_fits_one_page(page, system):
    page.set_content(cards(next(example.name for example in catalog.examples() if example.system == system)))
    page.add_style_tag(content=".page:not(.reference) { display: none }")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
