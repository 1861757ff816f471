"""Taking a turn: by clicking, by touch, by keys and by typing."""

import math

import pytest
from playwright.sync_api import expect

from tests.browser.playing import caught_up, click_map, expect_at, on_screen, token, type_order
from tests.web.staged import seated


def wind_on_to_a_move(gm):
    """Let bots play until someone can move, and return a place that is open to them."""
    for _ in range(40):
        seen = gm.get()
        if seen["question"]:
            gm.change("/answer", answer="")
            continue
        start = gm.token_named(seen["scene"]["acting"])["at"]
        around = [(round(start[0]) + x, round(start[1]) + y) for x in (0, 4, -4) for y in (0, 4, -4)]
        clear = [p for p in around if all(math.dist(p, t["at"]) > 3 for t in seen["scene"]["tokens"])]
        areas = gm.get("/reach", stunts=True)
        squares = [square for area in areas if area["risk"] != "bad" for square in area["shape"]["squares"]]
        if places := sorted(squares, key=lambda square: -math.dist(square, start))[:1] or (areas and clear):
            return next(place for place in places if gm.get("/routes", x=place[0], y=place[1]))
        gm.change("/bot-turn")
    raise AssertionError("Nobody can move.")


@pytest.mark.parametrize("scenario", ["duel", "chariot-race", "road-war", "dogfight"])
def test_a_turn_in_each_system_takes_three_clicks(served, visit, scenario):
    gm = served.open(scenario=scenario, seed=2)
    place = wind_on_to_a_move(gm)
    before = gm.get()
    mover = before["scene"]["acting"]
    start = gm.token_named(mover)["at"]
    page = visit(gm.link)
    caught_up(page, gm)
    expect(page.locator("#reach path").first).to_be_attached()

    click_map(page, place)
    expect(page.locator("#course .way")).to_be_attached()
    assert gm.get()["revision"] == before["revision"]
    page.locator("#go").click()
    expect(page.locator("#go")).to_be_hidden()
    assert gm.token_named(mover)["at"] != start
    page.get_by_role("button", name="End turn", exact=True).click()

    expect(page.locator("#turn-head h2")).not_to_have_text(before["acting"])
    assert gm.get()["acting"] != before["acting"]


def test_a_turn_on_a_phone(served, visit):
    _, ana, _ = seated(served)
    page = visit(ana.link, phone=True)
    caught_up(page, ana)
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.touchscreen.tap(*on_screen(page, (2, 3)))
    east = next(route for route in ana.get("/routes", x=2, y=3) if route["heading"] == 90)
    page.locator(f'#facings [data-draft="{east["order"]}"]').tap()
    expect(page.locator("#draft .order")).to_have_text(east["order"])
    expect(page.locator("#draft .order")).to_be_in_viewport()
    page.get_by_role("button", name="Confirm and end turn").tap()

    expect(page.locator("#waiting")).to_have_text("Ben is playing Silat.")
    gull = ana.token_named("Gull")
    assert (gull["at"], gull["heading"]) == ([2, 3], 90)


def test_a_turn_by_keyboard_alone(served, visit):
    _, ana, _ = seated(served)
    page = visit(ana.link)
    caught_up(page, ana)
    for key in ("ArrowUp", "ArrowUp", "ArrowLeft", "Backspace", "ArrowRight", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect_at(page, "Gull", (1, 3))
    page.keyboard.press("Control+z")
    expect_at(page, "Gull", (0, 0))
    page.keyboard.press("Control+y")
    expect_at(page, "Gull", (1, 3))
    page.keyboard.press("Shift+Enter")
    expect(page.locator("#turn-head h2")).to_have_text("Silat")


def test_a_typed_order_shows_its_odds_before_it_is_given(served, visit):
    _, ana, _ = seated(served)
    page = visit(ana.link)
    caught_up(page, ana)
    page.get_by_label("Type an order").fill("steer f2 hard-climb")
    # Arthak's +4 against DC 20 needs a 16.
    expect(page.locator(".checks")).to_contain_text("DC 20")
    expect(page.locator(".outcomes li")).to_have_text(["Stalls3/475%", "Climbs1/425%"])

    type_order(page, "steer f40")
    expect(page.locator("#toast")).to_be_visible()
    expect(page.get_by_label("Type an order")).to_have_value("steer f40")
    type_order(page, "steer f2")
    expect_at(page, "Gull", (0, 2))


def test_a_target_shows_its_odds_and_the_log_links_to_the_rule(served, visit):
    _, ana, _ = seated(served)
    page = visit(ana.link)
    caught_up(page, ana)
    expect(page.locator('.offer[data-target="Hulk"] .aim')).to_contain_text("%")
    expect(page.locator('.offer[data-target="Hulk"] .aim')).to_contain_text("damage")
    expect(page.locator("#badges")).to_contain_text("%")

    click_map(page, (0, 4))
    expect(page.locator("#draft .order")).to_have_text("fire Ballista at Hulk")
    page.locator("#go").click()
    roll = page.locator("#entries .roll", has_text="Ballista").first
    expect(roll).to_contain_text(" vs ")
    roll.get_by_role("link").click()
    expect(page.locator("#rules .cited")).to_be_in_viewport()


def test_an_action_that_is_not_possible_says_why(served, visit):
    gm, ana, _ = seated(served)
    gm.give("set Gull.facing S")
    page = visit(ana.link)
    caught_up(page, ana)
    offer = next(offer for offer in ana.get()["offers"] if offer["target"] == "Hulk")
    page.locator(".offers", has_text=offer["label"]).locator("summary").click()
    expect(page.get_by_text(offer["why_not"].replace("`", "")).first).to_be_visible()


def test_a_suggested_move_waits_to_be_confirmed(served, visit):
    _, ana, _ = seated(served)
    page = visit(ana.link)
    caught_up(page, ana)
    page.get_by_role("button", name="Suggest a move").click()
    expect(page.locator("#reason")).to_have_text(ana.get("/suggestion")["reason"])
    assert ana.get()["steps"] == 1


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_a_move_is_flown_along_its_path_unless_motion_is_reduced(served, visit, motion, glides):
    gm, ana, _ = seated(served)
    page = visit(gm.guest("spectator").link, reduced_motion=motion)
    expect_at(page, "Gull", (0, 0))
    token(page, "Gull").evaluate("""gull => {
        window.places = [];
        const note = () => places.push(gull.transform.baseVal[0].matrix);
        new MutationObserver(note).observe(gull, { attributeFilter: ["transform"] });
    }""")
    ana.give("steer f3 r2 f2")
    expect_at(page, "Gull", (2, 3))
    places = page.evaluate("places.map(({ e, f }) => [e / 48, -f / 48])")
    assert (len({tuple(place) for place in places}) > 1) == glides
    assert all(x == 0 or y == 3 for x, y in places)
