"""The lobby."""

from playwright.sync_api import expect

from tests.browser.playing import expect_at, type_order
from tests.web.staged import MEETING


def choose_file(page, text):
    file = {"name": "meeting.toml", "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("#file").set_input_files(file)


def test_two_clicks_start_a_battle_against_a_bot(served, visit):
    page = visit("/")
    assert served.gm_token not in page.url
    page.locator('[data-scenario="duel"]').click()
    page.get_by_role("button", name="Start the battle").click()
    expect(page.locator("#turn-head")).to_contain_text("your turn")
    seen = served.gm.get(page.url.replace("/table/", "/api/tables/")).json()
    assert {slot["seat"] for slot in seen["initiative"]} == {"gm", "bot:tactical"}


def test_players_can_roll_their_own_initiative(visit):
    page = visit("/")
    choose_file(page, MEETING.replace("initiative_count = 15", ""))
    page.get_by_label("Who plays Traders").select_option("player")
    page.get_by_label("Player's name for Traders").fill("Ana")
    page.get_by_label("Players will roll their own").check()
    page.get_by_role("button", name="Start the battle").click()
    expect(page.locator("#question")).to_contain_text("Arthak rolls")
    page.locator('[data-answer="20"]').click()
    expect(page.locator("#turn-head h2")).to_have_text("Arthak")


def test_opening_a_file_and_resuming_its_battle(visit):
    page = visit("/")
    choose_file(page, MEETING.replace("speed = 240", "sped = 240"))
    expect(page.locator("#file-trouble")).to_contain_text("meeting.toml, line 9")
    choose_file(page, MEETING)
    page.get_by_role("button", name="Start the battle").click()
    expect_at(page, "Gull", (0, 0))
    type_order(page, "steer f2")
    expect_at(page, "Gull", (0, 2))

    page.get_by_role("link", name="Lobby", exact=True).click()
    page.get_by_role("link", name="Skimmer and hulk").click()
    expect_at(page, "Gull", (0, 2))


def test_the_theme_follows_the_device_until_it_is_switched(visit):
    page = visit("/", color_scheme="dark")
    night, paper = "rgb(14, 20, 29)", "rgb(244, 240, 232)"
    expect(page.locator("body")).to_have_css("background-color", night)
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", paper)


def test_without_a_token_the_page_says_how_to_get_in(served, visit):
    expect(visit(served.url).locator("main")).to_contain_text("ask the GM for your link")
