"""A GM and players on devices of their own."""

from playwright.sync_api import expect

from tests.browser.playing import caught_up, expect_at, token, type_order
from tests.web.served import serving
from tests.web.staged import GHOST, MEETING, seated


def roll(page, face):
    page.locator("#question").get_by_role("button", name=str(face), exact=True).click()


def test_a_collision_with_real_dice_an_undo_and_a_reconnection(served, visit):
    gm, ana, ben = seated(served)
    gms, anas, bens = visit(gm.link), visit(ana.link), visit(ben.link, phone=True)
    for page in (anas, bens):
        page.get_by_role("button", name="Real dice").click()
        expect(page.locator("#dice")).to_have_attribute("aria-pressed", "true")
    caught_up(anas, ana)

    type_order(anas, "odds steer f4")
    # The Gull fails its check on 6 faces of 20, and the Hulk on 7.
    expect(anas.locator(".checks b")).to_contain_text(["70%", "65%"])
    anas.locator("#go").click()
    expect(bens.locator("#waiting")).to_have_text("Waiting for Arthak to answer.")
    roll(anas, 2)

    expect(bens.locator("#question")).to_contain_text("Silat decides")
    expect(anas.locator("#question")).to_be_hidden()
    bens.locator("#question .primary").click()
    roll(bens, 3)
    while gm.get()["steps"] == 1 or gm.get()["question"]:
        caught_up(gms, gm)
        asked = gm.get()["revision"]
        if gm.get()["question"]:
            gms.locator('#question :is([data-answer="roll"], .primary[data-answer])').click()
            expect(gms.locator("#table")).not_to_have_attribute("data-revision", str(asked))
    for page in (gms, anas):
        expect(page.locator("#entries")).to_contain_text("2 + 4 Piloting")
        expect(page.locator("#entries")).to_contain_text("collide")
    assert gm.token_named("Gull")["hp"] < 60

    caught_up(bens, ben)
    bens.get_by_role("button", name="Undo").click()
    expect(bens.locator("#toast")).to_contain_text("someone else")
    anas.get_by_role("button", name="Undo").click()
    expect_at(bens, "Gull", (0, 0))
    assert gm.token_named("Gull")["hp"] == 60

    bens.context.set_offline(True)
    expect(bens.locator("#offline")).to_contain_text("Offline")
    expect(gms.locator("#absent")).to_have_text("Ben is offline")
    ana.give("steer f2")
    ana.give("end")
    expect_at(gms, "Gull", (0, 2))
    expect_at(bens, "Gull", (0, 0))
    bens.context.set_offline(False)
    expect(bens.locator("#offline")).to_be_hidden()
    expect_at(bens, "Gull", (0, 2))
    expect(bens.get_by_role("button", name="End turn", exact=True)).to_be_visible()
    expect(gms.locator("#absent")).to_be_hidden()


def test_another_seats_change_leaves_a_half_typed_roll_and_the_focus(served, visit):
    gm, ana, _ = seated(served, real_dice=["player Ana"])
    ana.give("steer f2 hard-climb")
    page = visit(ana.link)
    page.get_by_label("Your dice").press_sequentially("1")
    gm.give("set Hulk.at 3,3")
    expect_at(page, "Hulk", (3, 3))
    page.keyboard.type("6\n")
    expect(page.locator("#entries")).to_contain_text("16 + 4 Piloting")


def test_an_order_whose_answer_is_lost_is_sent_again_and_applies_once(served, visit):
    _, ana, _ = seated(served)
    page = visit(ana.link)
    caught_up(page, ana)
    page.route("**/order", lambda route: (route.fetch(), route.abort()), times=1)
    type_order(page, "steer f1")
    expect(page.get_by_label("Type an order")).to_have_value("")
    assert (ana.get()["steps"], ana.token_named("Gull")["at"]) == (2, [0, 1])


def test_a_page_mends_itself_after_the_server_restarts(home, visit):
    with serving() as first:
        _, ana, _ = seated(first)
        page = visit(ana.link)
        caught_up(page, ana)
    expect(page.locator("#offline")).to_be_visible()
    with serving(first.port):
        expect(page.locator("#offline")).to_be_hidden()
        type_order(page, "steer f2")
        expect_at(page, "Gull", (0, 2))


def test_a_spectator_sees_no_secret_and_has_nothing_to_press(served, visit):
    gm, _, _ = seated(served, MEETING + GHOST)
    page = visit(gm.guest("spectator").link)
    expect(page.locator("#board .token")).to_have_count(2)
    expect(page.locator("#end, #undo, #command")).to_have_count(0)
    gm.give("reveal Ghost")
    expect(token(page, "Ghost")).to_be_visible()


def test_names_stay_text(served, visit):
    name = "<b>Gull</b><img src=x>"
    text = (
        MEETING.replace('"Gull"', f'"{name}"').replace("Arthak", "<b>Arthak</b>").replace("Skimmer", "<b>S")
    )
    gm = served.open(text=text, control={"Pirates": "player <b>Ben</b>"})
    gm.give("steer f1")
    page = visit(gm.link)
    caught_up(page, gm)
    expect(token(page, name)).to_contain_text("<b>Gull")
    page.get_by_role("button", name="Units").click()
    page.locator("#unit").get_by_role("button", name=name).click()
    expect(page.locator("#card h3")).to_have_text(name)
    page.get_by_role("button", name="Seats").click()
    expect(page.locator("#invitations")).to_contain_text("<b>Ben</b>")
    expect(
        page.locator('img[src="x"], b:text-is("Gull"), b:text-is("Arthak"), b:text-is("Ben")')
    ).to_have_count(0)
