"""The editor, driven as a GM drives it."""

import io
import re
import tomllib

import pytest
from PIL import Image
from playwright.sync_api import expect

from hardturn.files import catalog
from tests.browser.playing import caught_up, drag, on_screen, type_order
from tests.web.served import Seat


def settle(page):
    expect(page.locator("#editor")).to_have_attribute("aria-busy", "false")


def written(page):
    settle(page)
    return tomllib.loads(page.locator("#text").input_value())


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fresh(visit, system="vessels"):
    page = visit(f"/editor?system={system}")
    expect(page.locator("#title")).to_have_text("New encounter")
    settle(page)
    return page


def place(page, words):
    page.get_by_label("Search the library").fill(words)
    page.keyboard.press("Enter")
    settle(page)


def test_a_new_encounter_is_built_simulated_and_played_without_a_file(visit, served):
    page = visit("/editor")
    press(page, "New encounter: d20 air and space combat")
    page.get_by_label("Title").fill("Toll at the pass")
    page.get_by_label("Search the library").fill("skiff")
    page.get_by_role("button", name="Pirate skiff").drag_to(page.locator("#board"))
    page.get_by_label("Name", exact=True).fill("Gull")
    page.get_by_label("Altitude").select_option("medium")
    press(page, "Foes")
    place(page, "wyvern")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("r")
    page.get_by_text("more settings").click()
    page.get_by_label("Initiative count").fill("0")
    gull, wyvern = written(page)["vessel"]
    assert gull == {
        "name": "Gull", "like": "pirate-skiff", "side": "Heroes", "at": [0, 0], "facing": "N",
        "altitude": "medium",
    }  # fmt: skip
    assert (wyvern["side"], wyvern["at"][0], wyvern["facing"]) == ("Foes", 1, "SW")
    expect(page.locator("#problems")).to_have_text("Ready to play")

    press(page, "Simulate")
    page.get_by_label("Battles", exact=True).fill("10")
    page.get_by_role("button", name="Run").click()
    expect(page.locator(".verdict")).to_contain_text(re.compile("Heroes|Foes"))
    page.get_by_role("link", name="Editor").click()
    expect(page.locator("#title")).to_have_text("Toll at the pass")

    press(page, "Play")
    page.wait_for_url("**/table/**")
    gm = Seat(served, page.url.rpartition("/")[2], served.gm_token)
    caught_up(page, gm)
    type_order(page, "steer f2")
    expect(page.locator("#log")).to_contain_text("60 ft")
    caught_up(page, gm)
    type_order(page, "end")
    expect(page.locator(".token.acting")).to_have_attribute("data-name", "Wyvern")


def test_a_mistake_shows_beside_its_box_while_the_map_goes_on_and_undo_survives_a_reload(visit):
    page = visit("/editor?scenario=sky-raid")
    page.locator("#panel").get_by_role("button", name=re.compile("^Albatross")).click()
    page.get_by_label("Hit points", exact=True).fill("lots")
    expect(page.locator("#at-vessel-0-hp-said")).to_contain_text("Expected a number")
    expect(page.get_by_label("Hit points", exact=True)).to_be_focused()
    expect(page.locator(".token")).to_have_count(4)
    drag(page, (2, -12), (4, -10))
    assert written(page)["vessel"][2]["at"] == [4, -10]
    page.locator("#tiller .grip").hover()
    page.mouse.down()
    page.mouse.move(*on_screen(page, (-2, -10)), steps=3)
    page.mouse.up()
    assert written(page)["vessel"][2]["facing"] == "W"
    page.reload()
    expect(page.locator("#problems")).to_contain_text("Albatross, hp: Expected a number")
    for _ in range(3):
        press(page, "Undo")
    expect(page.locator("#text")).to_have_value(catalog.example_named("sky-raid").text)
    press(page, "Redo")
    assert written(page)["vessel"][0]["hp"] == "lots"


def test_a_picture_is_lined_up_by_eye_and_goes_with_save_and_play(visit, home):
    picture = io.BytesIO()
    Image.new("RGB", (1400, 700), "tan").save(picture, "PNG")
    page = fresh(visit)
    place(page, "wyvern")
    file = {"name": "field.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    page.locator("#file").set_input_files(file)
    press(page, "Drag a box")
    settle(page)
    # Six of our squares at 70 pixels are three of the picture's, so it has 140 to a square.
    drag(page, (1.5, -1.5), (7.5, -7.5))
    assert written(page)["map"]["pixels_per_square"] == pytest.approx(140, rel=0.02)
    page.reload()
    expect(page.locator("#ground image")).to_have_count(1)
    press(page, "Save")
    press(page, "Save to my scenarios")
    expect(page.locator("#toast")).to_contain_text("new-encounter.toml")
    assert (home / "scenarios" / "field.png").read_bytes() == picture.getvalue()
    press(page, "Play")
    page.wait_for_url("**/table/**")
    assert page.request.get(f"{page.url}/picture").body() == picture.getvalue()


def test_an_import_lists_its_guesses_and_can_be_kept_in_the_library(visit):
    page = fresh(visit)
    sheet = b"name,size,hp,speed\nKestrel,large,44,210\n"
    page.locator("#file").set_input_files({"name": "fleet.csv", "mimeType": "text/csv", "buffer": sheet})
    expect(page.locator("#imported .guesses")).to_contain_text("Maneuverability")
    press(page, "Place Kestrel")
    press(page, "Done")
    assert written(page)["vessel"][0]["hp"] == 44
    page.locator("#panel").get_by_role("button", name="Keep in my library").click()
    press(page, "Keep")
    expect(page.locator("#stock")).to_contain_text("Kestrel mine")
    place(page, "kestrel")
    assert written(page)["vessel"][1]["like"] == "kestrel"


def test_broken_text_keeps_the_map_and_cards_open_for_printing(visit):
    page = visit("/editor?scenario=dogfight")
    expect(page.locator(".token").first).to_be_visible()
    press(page, "Text")
    page.locator("#text").fill('system = "starships')
    expect(page.locator("#problems")).to_contain_text("not valid TOML")
    expect(page.locator(".token").first).to_be_visible()
    press(page, "Undo")
    with page.expect_popup() as cards:
        press(page, "Print cards")
    expect(cards.value.locator("body")).to_contain_text("Talon 1")
