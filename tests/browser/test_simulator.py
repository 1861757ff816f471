"""The simulator's page, driven as a GM drives it."""

import json

import pytest
from playwright.sync_api import expect

import hardturn

pytestmark = pytest.mark.usefixtures("jousting")


def run(page, battles, seed=1):
    page.get_by_label("Battles", exact=True).fill(str(battles))
    page.get_by_label("Seed").fill(str(seed))
    page.get_by_role("button", name="Run").click()


def test_a_run_matches_the_library_and_one_battle_opens_as_a_table(visit):
    page = visit("/simulate?scenario=tilt")
    expect(page.get_by_label("Bot for Red")).to_be_visible()
    page.get_by_role("button", name="Change a value").click()
    page.get_by_label("What to change").fill("rose.hp")
    page.get_by_label("New value").fill("30")
    run(page, 60)
    same = hardturn.simulate("tilt", 60, seed=1, workers=1, changes={"rose.hp": 30})
    expect(page.locator(".verdict")).to_have_text(same.verdict)
    assert page.locator(".findings img").evaluate("chart => chart.decode().then(() => chart.naturalWidth)")
    with page.expect_download() as fetched:
        page.get_by_role("link", name="JSON").click()
    assert json.loads(fetched.value.path().read_text())["outcomes"] == same.outcomes
    page.get_by_role("row", name="A win for Blue").get_by_role("button").click()
    expect(page.get_by_text("Victory for Blue").first).to_be_visible()
    page.go_back()
    expect(page.locator(".verdict")).to_have_text(same.verdict)


def test_stopping_shows_the_results_so_far(visit, served):
    page = visit(f"/simulate?table={served.open(scenario='tilt').table}")
    expect(page.locator("#subject")).to_contain_text("A tilt, from round 1")
    run(page, 10**8)
    expect(page.locator("#doing")).to_contain_text("of 100,000,000 battles")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".method")).to_contain_text("Stopped after")


def test_a_sweep_a_mistake_and_a_balance_of_the_editors_text(visit):
    page = visit("/simulate?scenario=tilt")
    text = next(example.text for example in hardturn.examples() if example.name == "tilt")
    page.evaluate("text => sessionStorage.setItem('hardturn.simulate', text)", text.replace("Red", "<b>Red"))
    page.goto(page.url.replace("tilt", "editor-text"))
    expect(page.get_by_label("Bot for <b>Red")).to_be_visible()
    page.get_by_role("button", name="Sweep").click()
    page.get_by_label("Range").fill("10,90")
    run(page, 40)
    expect(page.locator(".verdict")).to_contain_text("Rose.hp=90 helps <b>Red")
    page.get_by_role("button", name="Balance").click()
    run(page, 100)
    expect(page.locator("#trouble")).to_contain_text("is not a range")
    page.get_by_label("Range").fill("1..2")
    run(page, 100)
    expect(page.locator(".verdict")).to_contain_text("cannot reach 50%")
