"""Bots, slow work, many tables and restarts."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from hardturn.api.battle import Battle
from hardturn.core.errors import RuleFault
from hardturn.engine.outlook import Outlook
from hardturn.web import hall
from tests.web.served import Seat, serving, wait_until
from tests.web.staged import MEETING, seated


@pytest.mark.parametrize("bot", ["simple", "ace"])
def test_a_bot_takes_its_turn_by_itself(served, bot):
    gm = served.open(text=MEETING, seed=1, control={"Traders": bot})
    gm.post("/pace", pace="fast")
    wait_until(lambda: gm.get()["acting"] == "Silat" or gm.get()["question"])
    assert gm.get()["steps"] > 1


def test_paused_bots_wait_for_the_gm(served):
    gm = served.open(text=MEETING, seed=1)
    gm.post("/pace", pace="paused")
    gm.post("/control", control={"Traders": "bot simple"})
    gm.give("steer f1")
    assert (gm.get()["acting"], gm.get()["steps"]) == ("Arthak", 2)
    gm.post("/pace", pace="fast")
    wait_until(lambda: gm.get()["steps"] > 2)


def test_a_bots_fault_pauses_the_bots_and_tells_only_the_gm(served, monkeypatch):
    def fail(battle, order):
        raise RuleFault("A rule broke.")

    monkeypatch.setattr(Battle, "play_bot", fail)
    gm = served.open(text=MEETING, control={"Traders": "bot", "Pirates": "player Ben"})
    wait_until(lambda: "The bots have stopped. A rule broke." in gm.piece("frame").text)
    assert "A rule broke" not in gm.guest("player:Ben").piece("frame").text
    gm.give("steer f2")


def test_slow_work_stalls_no_other_seat(served, monkeypatch):
    gm, ana, ben = seated(served)
    begun, released = threading.Event(), threading.Event()
    preview = Outlook.preview

    def held_up(outlook, order):
        begun.set()
        assert released.wait(30)
        return preview(outlook, order)

    monkeypatch.setattr(Outlook, "preview", held_up)
    with ThreadPoolExecutor(50) as pool:
        # More than the server has threads for.
        previews = [pool.submit(ana.get, "/preview", order="steer f2") for _ in range(50)]
        assert begun.wait(30)
        gm.give("set Gull.at 5,5")
        assert ben.piece("frame").status_code == 200
        assert not any(each.done() for each in previews)
        released.set()
        assert {each.result()["order"] for each in previews} == {"steer f2"}


def test_links_and_every_step_survive_a_restart(home):
    with serving() as served:
        gm, ana, _ = seated(served)
        order = {"id": "last", "revision": ana.get()["revision"], "order": "steer f2"}
        ana.post("/order", **order)
    with serving() as served:
        ana = Seat(served, ana.table, ana.token)
        assert ana.post("/order", **order).status_code == 409
        assert ana.token_named("Gull")["at"] == [0, 2]
        assert served.gm_token == gm.token


def test_tables_play_side_by_side_and_idle_ones_close_without_loss(served, monkeypatch):
    monkeypatch.setattr(hall, "TABLES_KEPT_OPEN", 2)
    tables = [served.open(text=MEETING) for _ in range(4)]
    for squares, gm in enumerate(tables):
        gm.give(f"set Gull.at {squares},0")
    assert [gm.token_named("Gull")["at"][0] for gm in tables] == [0, 1, 2, 3]
    assert sum(thread.name.startswith("table-") for thread in threading.enumerate()) <= 3


def test_lan_links_carry_this_computers_addresses(home):
    with serving(lan_addresses=["192.168.1.20", "10.0.0.7"]) as served:
        gm, ana, _ = seated(served)
        assert gm.get("/links")[0]["urls"] == [
            f"http://{address}:{served.port}/table/{gm.table}?token={ana.token}"
            for address in ("192.168.1.20", "10.0.0.7")
        ]
        assert gm.piece("invitations").text.count('src="data:image/svg+xml') == 3
