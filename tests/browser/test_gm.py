"""What only the GM can do at a table."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import caught_up, click_map, drag, expect_at, on_screen, token, type_order
from tests.web.staged import MEETING, seated


@pytest.fixture
def gm(served):
    return served.open(text=MEETING, seed=1)


@pytest.fixture
def page(gm, visit):
    page = visit(gm.link)
    caught_up(page, gm)
    return page


def open_tool(page, title):
    page.locator("#tabs").get_by_role("button", name="GM").click()
    page.get_by_text(title, exact=True).click()
    return page.locator("#tools details[open]")


def test_dragging_a_token_moves_it_and_dragging_the_map_does_not(gm, page):
    drag(page, (0, 4), (2, 3))
    expect(page.locator("#entries")).to_contain_text("The GM sets Hulk.at")
    assert gm.token_named("Hulk")["at"] == [2, 3]
    caught_up(page, gm)
    before = on_screen(page, (0, 0))
    drag(page, (-3, 1), (-1, 1))
    assert on_screen(page, (0, 0))[0] > before[0] + 20
    assert gm.get()["steps"] == 2


def test_a_player_cannot_drag_a_token(served, visit):
    _, ana, _ = seated(served)
    page = visit(ana.link)
    caught_up(page, ana)
    drag(page, (0, 0), (2, 1))
    expect_at(page, "Gull", (0, 0))
    assert ana.get()["steps"] == 1


def test_the_ruler_measures_in_the_games_units(page):
    page.get_by_role("button", name="Ruler").click()
    drag(page, (0, 0), (3, 4))
    expect(page.locator("#measure")).to_contain_text("150 ft")


def test_editing_hiding_and_removing_a_unit(gm, page):
    page.get_by_role("button", name="Units").click()
    page.locator('#unit [data-unit="Gull"]').click()
    page.get_by_text("Edit Gull").click()
    hp = page.locator('[data-set="Gull.hp"]')
    hp.fill("12")
    hp.press("Enter")
    expect(page.locator("#unit .unit")).to_contain_text("12/60 hp")
    page.locator('[data-set="Gull.facing"]').select_option("E")
    expect(page.locator("#unit .unit")).to_contain_text("90°")
    hp.fill("plenty")
    hp.press("Enter")
    expect(page.locator("#toast")).to_contain_text("Expected a number")
    expect(hp).to_have_value("12")

    page.get_by_role("button", name="Hide").click()
    expect(page.get_by_role("button", name="Reveal")).to_be_visible()
    assert gm.token_named("Gull")["hidden"]
    page.get_by_role("button", name="Remove").click()
    expect(token(page, "Gull")).to_have_count(0)


def test_adding_a_combatant_where_the_map_is_clicked(gm, page):
    form = open_tool(page, "Add a combatant")
    form.get_by_label("From the library").select_option(label="Cargo hulk")
    form.get_by_label("Name").fill("Late Arrival")
    form.get_by_label("Side", exact=True).fill("Pirates")
    click_map(page, (-3, 2))
    form.get_by_role("button", name="Add").click()
    expect_at(page, "Late Arrival", (-3, 2))


def test_dealing_damage_and_ending_the_battle(gm, page):
    form = open_tool(page, "Deal damage")
    form.get_by_label("Dice or amount").fill("7")
    form.get_by_label("Gull").check()
    form.get_by_role("button", name="Deal it").click()
    expect(page.locator("#table")).to_have_attribute("data-step", "2")
    assert gm.token_named("Gull")["hp"] == 53

    form = open_tool(page, "End the battle")
    form.get_by_role("button", name="End it").click()
    expect(page.locator("#turn-head h2")).to_have_text("Victory for Traders")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a recap").click()
    assert "Skimmer and hulk" in download.value.path().read_text("utf-8")


def test_allowing_an_illegal_order(page):
    type_order(page, "odds steer f3 r4 r4 f1")
    expect(page.locator(".drafted.refused")).to_be_visible()
    page.get_by_role("button", name="Allow it anyway").click()
    expect(page.locator("#entries")).to_contain_text("The GM allows Arthak")


def test_a_double_click_ends_one_turn(gm, page):
    gm.give("steer f1")
    caught_up(page, gm)
    box = page.locator("#end").bounding_box()
    page.mouse.move(box["x"] + 10, box["y"] + 10)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(page.locator("#turn-head h2")).to_have_text("Silat")
        caught_up(page, gm)
    expect(page.locator("#draft")).to_be_empty()
    assert gm.get()["acting"] == "Silat"


def test_letting_a_bot_take_a_turn(gm, page):
    page.get_by_role("button", name="Let a bot take this turn").click()
    expect(page.locator("#table")).not_to_have_attribute("data-step", "1")
    assert gm.get()["acting"] == "Silat" or gm.get()["question"]


def test_scrubbing_back_changes_nothing(gm, page):
    gm.give("steer f2")
    gm.give("end")
    caught_up(page, gm)
    page.get_by_role("button", name="Replay", exact=True).click()
    page.get_by_role("slider").fill("1")
    expect_at(page, "Gull", (0, 0))
    expect(page.locator("#end")).to_be_hidden()
    page.get_by_role("button", name="Back to now").click()
    expect_at(page, "Gull", (0, 2))
    expect(page.locator("#end")).to_be_visible()
    assert gm.get()["steps"] == 3


def test_seating_a_player_gives_a_link_that_opens_their_seat(page, visit):
    page.get_by_role("button", name="Seats").click()
    page.get_by_label("Who plays Traders").select_option("player")
    page.get_by_label("Player's name for Traders").fill("Ana")
    page.get_by_role("button", name="Seat them").click()
    expect(page.get_by_alt_text("QR code for Ana")).to_be_visible()
    anas = visit(page.get_by_label("Link for Ana").input_value(), phone=True)
    expect(anas.locator("#turn-head")).to_contain_text("your turn")
    expect(page.locator(".invitation", has_text="Ana").locator(".chip")).to_have_text("online")
