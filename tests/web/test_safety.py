"""Who may reach what, and what is in the bytes that they are sent."""

import base64
import re
from pathlib import Path
from random import Random

import pytest
from starlette.routing import Mount, WebSocketRoute
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from hardturn.api.battle import open_battle
from hardturn.engine.outlook import Outlook
from hardturn.web import limits
from hardturn.web.app import create_app
from tests.web.served import serving
from tests.web.staged import GHOST, GHOSTLY, HULKS_HP, MEETING, seated

# Written out by hand: a new route is the GM's alone until it is added here.
ANY_SEAT = {
    *(f"GET /table/{{table}}{piece}" for piece in ("", "/frame", "/reach", "/targets", "/unit")),
    *(f"GET /api/tables/{{table}}{part}" for part in ("", "/reach", "/routes", "/legs", "/rules")),
    "GET /table/{table}/picture",
}
PLAYERS = {
    "GET /table/{table}/draft",
    *(f"GET /api/tables/{{table}}/{part}" for part in ("preview", "card", "suggestion")),
    *(
        f"POST /api/tables/{{table}}/{part}"
        for part in ("order", "answer", "undo", "redo", "bot-turn", "dice")
    ),
}
QUERY = {"order": "steer f2", "name": "Gull", "x": 1, "y": 3, "stunts": True, "since": 0, "whole_log": True}


def every_route(served):
    for route in create_app(served.hall).routes:
        if not isinstance(route, Mount | WebSocketRoute) and not route.path.startswith("/static/"):
            yield from (f"{method} {route.path}" for method in sorted(route.methods - {"HEAD"}))


def requested(client, route, table, **query):
    """A request with a body that no route takes, so that the walk changes nothing."""
    method, path = route.split()
    path = re.sub(r"\{.*?\}", "nothing", path.replace("{table}", table))
    body = b"[]" if method == "POST" else None
    return client.request(method, path, params=QUERY | query, content=body)


def test_every_route_as_every_kind_of_seat(served):
    gm, ana, _ = seated(served)
    _, from_another_table, _ = seated(served)
    before = gm.get()
    routes = set(every_route(served))
    assert routes > ANY_SEAT | PLAYERS

    def let_in(client):
        statuses = {route: requested(client, route, gm.table).status_code for route in routes}
        assert max(statuses.values()) < 500
        return {route for route, status in statuses.items() if status not in (401, 403)}

    assert let_in(gm.http) == routes
    assert let_in(ana.http) == ANY_SEAT | PLAYERS
    assert let_in(gm.guest("spectator").http) == ANY_SEAT
    for stranger in (served.client(), served.client("not-a-token"), from_another_table.http):
        assert let_in(stranger) == set()
    assert gm.get() == before


def test_a_socket_needs_a_token_and_our_own_origin(served):
    _, ana, _ = seated(served)
    for url, origin in [
        (ana.socket_url.partition("?")[0], None),
        (ana.socket_url, "http://elsewhere.example"),
    ]:
        with pytest.raises(InvalidStatus, match="403"):
            connect(url, origin=origin, proxy=None)


def test_no_secret_is_in_any_byte_sent_to_a_player_or_spectator(served):
    text = MEETING.replace('system = "', 'about = "The Ghost lies in wait."\nsystem = "') + GHOST
    gm, ana, ben = seated(served, text, seed=987654321987)
    spectator = gm.guest("spectator")
    sent = []

    def walk():
        for seat in (ana, spectator):
            for route in every_route(served):
                response = requested(seat.http, route, gm.table)
                sent.append(f"{response.headers} {response.text}")
            sent.append(seat.piece("unit", name="Hulk").text)
            sent.append(seat.http.get(f"{seat.api}/card", params={"name": "Hulk"}).text)
            for step in range(1, gm.get()["steps"] + 1):
                sent.append(seat.piece("frame", step=step, since=step - 1).text)
            for near_miss in ("fire Ballista at Ghos", "fire Ballista at", "steer f2 dive Wrait"):
                sent.append(seat.attempt("/order", order=near_miss).text)
                sent.append(seat.piece("draft", order=near_miss).text)
            sent.append(seat.http.get(f"{seat.api}/card", params={"name": "Ghos"}).text)

    walk()
    sent.append(str([ana.give("steer f1"), ana.give("end")]))
    ben.give("steer f1")
    ben.give("end")
    gm.post("/dice", real=True)
    gm.give("steer f2 hard-climb")
    assert gm.get()["question"]["who"] == "Wraith"
    walk()
    while gm.get()["question"]:
        gm.change("/answer", answer="20")
    gm.give("set Ghost.hp 12")
    gm.give("end")
    walk()

    with open_battle(served.hall.saves()[gm.table]) as battle:
        generator = base64.b64encode(battle.head.dice_generator[:30]).decode()
    everything = "\n".join(sent)
    assert "Arthak" in everything and "Silat" in everything
    secrets = (*GHOSTLY, HULKS_HP, gm.token, ben.token, "987654321987", generator)
    assert [secret for secret in secrets if secret in everything] == []
    assert all(secret in gm.piece("frame").text for secret in (*GHOSTLY, HULKS_HP))


def test_a_hidden_ship_in_reach_changes_nothing_that_a_player_sees(served):
    def seen(text):
        _, ana, _ = seated(served, text)
        asked = [("frame", {}), ("reach", {"stunts": True}), ("targets", {}), ("draft", {"x": 1, "y": 3})]
        pieces = [ana.piece(name, **query).json() for name, query in asked]
        assert pieces[-1]["routes"]
        return ana.get(), pieces

    assert seen(MEETING + GHOST) == seen(MEETING)


def test_only_the_gm_reads_the_words_of_a_fault(served, monkeypatch):
    gm, ana, _ = seated(served)
    monkeypatch.setattr(Outlook, "reach", lambda *_: {}["Ghost"])
    to_gm, to_ana = (
        seat.http.get(f"{seat.api}/reach", headers={"connection": "close"}) for seat in (gm, ana)
    )
    assert (to_gm.status_code, to_ana.status_code) == (500, 500)
    assert "Ghost" in to_gm.text and "Ghost" not in to_ana.text


def test_tokens_are_not_in_the_save(served):
    gm, ana, ben = seated(served)
    save = gm.piece("save").content
    assert save.startswith(b"SQLite")
    assert not any(seat.token.encode() in save for seat in (gm, ana, ben))


def test_the_gms_link_is_traded_for_a_cookie_that_scripts_cannot_read(served):
    browser = served.client()
    response = browser.get("/", params={"token": served.gm_token}, headers={"accept": "text/html"})
    assert (response.status_code, response.headers["location"]) == (303, f"{served.url}/")
    assert "httponly" in response.headers["set-cookie"].lower()
    page = browser.get("/")
    assert page.status_code == 200 and served.gm_token not in page.text
    assert "default-src 'self'" in page.headers["content-security-policy"]

    _, ana, _ = seated(served)
    assert browser.get(ana.api, params={"token": ana.token}).json()["seat"] == "player:Ana"
    assert browser.get(ana.api, params={"token": "wrong"}).status_code == 401


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "null", "http://127.0.0.1:1"])
def test_another_origin_is_refused_even_with_the_gms_token(served, origin):
    response = served.gm.post("/api/tables", json={"text": MEETING}, headers={"origin": origin})
    assert response.status_code == 403
    assert served.hall.saves() == {}


@pytest.mark.parametrize(("lan_addresses", "by_number"), [(None, 403), (["192.168.1.20"], 200)])
def test_a_host_header_must_name_this_computer(home, lan_addresses, by_number):
    with serving(lan_addresses=lan_addresses) as served:
        hosts = ("localhost", "192.168.1.20", "elsewhere.example", "localhost.elsewhere.example")
        answers = [served.gm.get("/api/tables", headers={"host": f"{host}:{served.port}"}) for host in hosts]
    assert [answer.status_code for answer in answers] == [200, by_number, 403, 403]


@pytest.mark.parametrize("path", ["/static/%2e%2e/keys.py", "/static/..%2ftemplates%2fbase.html"])
def test_static_files_come_from_their_own_folder_only(served, path):
    assert served.client().get("/static/base.css").status_code == 200
    assert served.client().get(path).status_code == 404


def test_a_scenario_is_never_read_from_a_path(served, tmp_path):
    (file := Path(tmp_path, "mine.toml")).write_text(MEETING)
    assert served.gm.post("/api/tables", json={"scenario": str(file)}).status_code == 400
    with_picture = f'{MEETING}\n[map]\npicture = "{file.as_posix()}"'
    assert "was not given" in served.gm.post("/api/tables", json={"text": with_picture}).json()["error"]


def test_a_request_past_the_size_limit_is_refused(served):
    _, ana, _ = seated(served)
    body = b" " * (limits.LARGEST_REQUEST + 1)
    for content in (body, iter([body])):
        response = ana.http.post(f"{ana.api}/order", content=content)
        assert (response.status_code, response.json()["kind"]) == (413, "too large")


def test_a_seat_past_the_rate_limit_is_refused_and_the_others_are_not(served, monkeypatch):
    _, ana, ben = seated(served)
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 5)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0.001)
    assert [ana.http.get(ana.api).status_code for _ in range(7)] == [200] * 5 + [429] * 2
    assert ben.http.get(ben.api).status_code == 200


ODD_VALUES = [
    None, True, -1, 0, 1e308, 10**30, "", " ", "nan", "inf", "-1", "9" * 30, "\0", "\N{CYCLONE}", "../..",
    '"', "steer", "allow", "set . .", "x" * 5000, [], [[]], {}, {"": ""}, {"Gull": "player \0"},
]  # fmt: skip
FIELDS = [
    "order", "answer", "real", "control", "pace", "seat", "name", "x", "y", "step", "since", "stunts",
    "move", "scenario", "text", "file", "picture", "seed", "real_dice",
]  # fmt: skip


def test_odd_requests_get_a_result_or_a_refusal(served, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 100_000)
    gm, ana, _ = seated(served)
    rng = Random(1)
    routes = [route for route in every_route(served) if re.search(r"/tables?|/set-up", route)]
    for _ in range(600):
        seat, (method, path) = rng.choice([gm, ana]), rng.choice(routes).split()
        path = re.sub(r"\{.*?\}", "nothing", path.replace("{table}", gm.table))
        odd = {field: rng.choice(ODD_VALUES) for field in rng.sample(FIELDS, 4 if method == "GET" else 1)}
        if method == "GET":
            response = seat.http.get(path, params=QUERY | {key: str(value) for key, value in odd.items()})
        elif (last := path.rpartition("/")[2]) in ("order", "answer"):
            response = seat.attempt(f"/{last}", **{last: rng.choice(ODD_VALUES)})
        else:
            response = seat.http.post(path, json=odd)
        assert response.status_code < 500, (path, odd, response.text)
        assert response.is_success or response.json()["error"]


@pytest.mark.parametrize("body", [b"", b"{", b"\xff\xfe", b'{"id": "\xff"}', b"[" * 100_000])
def test_a_body_that_is_not_json_is_malformed(served, body):
    _, ana, _ = seated(served)
    assert ana.http.post(f"{ana.api}/order", content=body).json()["kind"] == "malformed"


def test_the_answer_to_a_fault_keeps_the_content_security_policy(served, monkeypatch):
    seat = served.open(scenario="duel")
    monkeypatch.setattr("hardturn.engine.outlook.Outlook.reach", lambda *arguments, **named: 1 / 0)
    response = seat.http.get(f"{seat.api}/reach")
    assert response.status_code == 500
    assert "default-src 'self'" in response.headers["content-security-policy"]
