"""Doing on a table's page what a player does."""

import re

from playwright.sync_api import expect

from hardturn.drawing.svg import UNIT

_ON_SCREEN = """([x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(document.querySelector("#board").getScreenCTM());
    return [point.x, point.y];
}"""


def caught_up(page, seat):
    """Wait until the page shows the battle as it stands, with reach and odds if it is to act."""
    seen = seat.get()
    mark = "data-surveyed" if seen["may_act"] else "data-revision"
    expect(page.locator("#table")).to_have_attribute(mark, str(seen["revision"]))


def on_screen(page, place):
    return page.evaluate(_ON_SCREEN, [place[0] * UNIT, -place[1] * UNIT])


def click_map(page, place):
    page.mouse.click(*on_screen(page, place))


def drag(page, start, end):
    page.mouse.move(*on_screen(page, start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, end), steps=4)
    page.mouse.up()


def token(page, name):
    return page.locator(f'#board .token[data-name="{name}"]')


def expect_at(page, name, place):
    there = re.compile(rf"translate\({place[0] * UNIT}[ ,]?{-place[1] * UNIT}\)")
    expect(token(page, name)).to_have_attribute("transform", there)


def type_order(page, order):
    page.get_by_label("Type an order").fill(order)
    page.get_by_label("Type an order").press("Enter")
