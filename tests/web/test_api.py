"""Playing through the JSON API."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.web.staged import MEETING, seated


def test_an_order_moves_the_vessel_and_its_receipt_holds_the_log(served):
    gm, ana, _ = seated(served)
    before = ana.get()["revision"]
    receipt = ana.give("steer f2")
    assert gm.token_named("Gull")["at"] == [0, 2]
    assert receipt["revision"] == before + 1
    assert any("Gull" in entry["text"] for entry in receipt["log"])


def test_a_preview_gives_exact_fractions_and_changes_nothing(served):
    _, ana, _ = seated(served)
    before = ana.get()
    # Arthak's +4 against DC 20 needs a 16.
    assert ana.get("/preview", order="steer f2 hard-climb")["outcomes"] == {"climbs": "1/4", "stalls": "3/4"}
    assert ana.get() == before


def test_a_route_to_a_square_in_reach_ends_there(served):
    _, ana, _ = seated(served)
    (free,) = [area for area in ana.get("/reach") if area["risk"] == "free"]
    assert [2, 3] in free["shape"]["squares"]
    ana.give(ana.get("/routes", x=2, y=3)[0]["order"])
    assert ana.token_named("Gull")["at"] == [2, 3]


def test_a_suggestion_is_a_legal_order_with_a_reason(served):
    _, ana, ben = seated(served)
    assert ben.http.get(f"{ben.api}/suggestion").status_code == 403
    suggestion = ana.get("/suggestion")
    assert suggestion["reason"]
    ana.give(suggestion["order"])


def test_a_retry_applies_once_and_gets_the_same_receipt(served):
    _, ana, _ = seated(served)
    order = {"id": "once", "revision": ana.get()["revision"], "order": "steer f1"}
    with ThreadPoolExecutor(6) as pool:
        receipts = list(pool.map(lambda _: ana.post("/order", **order).json(), range(6)))
    assert receipts == [receipts[0]] * 6
    assert ana.token_named("Gull")["at"] == [0, 1]


def test_an_id_cannot_be_reused_for_another_order(served):
    _, ana, _ = seated(served)
    ana.change("/order", id="mine", order="steer f1")
    assert ana.attempt("/order", id="mine", order="end").status_code == 400
    assert ana.get()["acting"] == "Arthak"


def test_of_simultaneous_orders_one_is_taken_and_the_rest_are_stale(served):
    gm, _, _ = seated(served)
    before = gm.get()

    def set_hp(hp):
        return gm.post("/order", id=f"hp {hp}", revision=before["revision"], order=f"set Gull.hp {hp}")

    with ThreadPoolExecutor(8) as pool:
        statuses = [response.status_code for response in pool.map(set_hp, range(1, 9))]
    assert sorted(statuses) == [200] + [409] * 7
    assert gm.token_named("Gull")["hp"] == statuses.index(200) + 1
    assert gm.get()["steps"] == before["steps"] + 1


@pytest.mark.parametrize(
    ("order", "status", "kind"),
    [
        ("steer sideways", 400, "malformed"),
        ("steer f40", 422, "illegal"),
        ("set Gull.hp 99", 403, "forbidden"),
    ],
)
def test_a_refused_order_says_why_and_changes_nothing(served, order, status, kind):
    gm, ana, _ = seated(served)
    before = gm.get()
    response = ana.attempt("/order", order=order)
    assert (response.status_code, response.json()["kind"]) == (status, kind)
    assert response.json()["error"]
    assert gm.get() == before


def test_a_player_acts_and_undoes_only_for_their_own(served):
    gm, ana, ben = seated(served)
    assert ben.attempt("/order", order="end").status_code == 403
    assert ben.attempt("/bot-turn").status_code == 403
    ana.give("steer f2")
    assert ben.attempt("/undo").status_code == 403
    assert ana.change("/undo")["note"] == "Took back `steer f2`."
    assert ben.attempt("/redo").status_code == 403
    gm.change("/redo")
    assert ben.token_named("Gull")["at"] == [0, 2]


def test_real_dice_are_asked_of_their_seat_and_the_gm_can_answer_too(served):
    gm, ana, ben = seated(served)
    ana.post("/dice", real=True)
    ana.give("steer f2 hard-climb")
    assert ana.get()["question"]["dice"] == "1d20"
    assert (ben.get()["question"], ben.get()["waiting_for"]) == (None, "Arthak")
    assert ben.attempt("/answer", answer="1").status_code == 403
    assert ana.attempt("/answer", answer="21").status_code == 400
    gm.change("/answer", answer="16")
    assert ana.token_named("Gull")["altitude"] == "high"


def test_an_earlier_step_can_be_looked_at_but_not_played(served):
    _, ana, _ = seated(served)
    ana.give("steer f2")
    past = ana.get(step=1)
    assert next(token["at"] for token in past["scene"]["tokens"] if token["name"] == "Gull") == [0, 0]
    assert (past["may_act"], past["offers"], past["steps"]) == (False, [], 2)
    assert ana.http.get(ana.api, params={"step": 3}).status_code == 422


def test_a_refused_seating_changes_none_of_it(served):
    gm = served.open(text=MEETING)
    assert gm.post("/control", control={"Traders": "player Ana", "Nobody": "gm"}).status_code == 400
    assert [slot["seat"] for slot in gm.get()["initiative"]] == ["gm", "gm"]


def test_the_socket_announces_each_revision_and_shows_the_seat_online(served):
    gm, ana, ben = seated(served)
    with connect(ben.socket_url, proxy=None) as socket:
        socket.recv(10)
        assert [link["seat"] for link in gm.get("/links") if link["online"]] == ["player:Ben"]
        revision = ana.give("steer f2")["revision"]
        while json.loads(socket.recv(10))["revision"] != revision:
            pass


def test_a_renewed_link_shuts_out_the_old_one(served):
    gm, ana, ben = seated(served)
    with connect(ana.socket_url, proxy=None) as socket:
        gm.post("/links", seat="player:Ana")
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                socket.recv(10)
    assert closed.value.rcvd.code == 4401
    assert ana.http.get(ana.api).status_code == 401
    assert gm.guest("player:Ana").get()["may_act"]
    assert ben.get()["seat"] == "player:Ben"


def test_the_manuals_example_plays_a_move(served):
    manual = (Path(__file__).parents[2] / "docs" / "http-api.md").read_text("utf-8")
    example = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], example)
    log = example["play"](served.url, served.gm_token)
    (table,) = served.gm.get("/api/tables").json()
    seen = served.gm.get(f"/api/tables/{table['id']}", params={"since": 1}).json()
    assert log and log == [entry["text"] for entry in seen["log"]]
