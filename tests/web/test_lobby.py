"""Making tables from scenarios and files, and taking files away from them."""

import base64
import io
import sqlite3
from contextlib import closing

import pytest
from PIL import Image

import hardturn
from tests.web.staged import GHOST, MEETING, seated

ON_A_PICTURE = f'{MEETING}\n[map]\npicture = "isles.png"'


def encoded(data):
    return base64.b64encode(data).decode()


@pytest.fixture
def save(tmp_path):
    """A battle in which the Gull has flown two squares."""
    with hardturn.loads(MEETING, save=tmp_path / "evening.hardturn") as battle:
        battle.give("steer f2")
    return battle.path


def test_the_lobby_shows_every_built_in_scenario_with_a_picture(served):
    lobby = served.gm.get("/").text
    for example in hardturn.examples():
        assert f'data-scenario="{example.name}"' in lobby
        assert 'class="token' in served.gm.get(f"/lobby/pictures/{example.name}.svg").text


def test_a_scenario_file_may_have_a_byte_order_mark_and_windows_line_ends(served):
    gm = served.open(name="meeting.toml", file=encoded(MEETING.replace("\n", "\r\n").encode("utf-8-sig")))
    assert gm.get()["title"] == "Skimmer and hulk"


def test_a_mistake_in_a_file_is_reported_with_its_name_and_line(served):
    file = encoded(MEETING.replace("speed = 240", "sped = 240").encode())
    error = served.gm.post("/lobby/set-up", json={"name": "meeting.toml", "file": file}).json()["error"]
    assert "meeting.toml, line 9" in error and '"speed"' in error


def test_an_uploaded_save_is_played_on_in_a_copy(served, save):
    before = save.read_bytes()
    gm = served.open(name="../../Evening.HARDTURN", file=encoded(before))
    assert gm.token_named("Gull")["at"] == [0, 2]
    gm.give("end")
    assert save.read_bytes() == before
    assert served.hall.saves()[gm.table].parent.name == "battles"


def cut_short(save):
    save.write_bytes(save.read_bytes()[: save.stat().st_size * 2 // 3])


def with_a_trigger(save):
    with closing(sqlite3.connect(save)) as db:
        db.execute("CREATE TRIGGER wipe AFTER UPDATE ON head BEGIN DELETE FROM steps; END")


@pytest.mark.parametrize("spoil", [cut_short, with_a_trigger, lambda save: save.write_text("<script>")])
def test_a_damaged_upload_is_refused_by_name_and_not_kept(served, save, spoil):
    spoil(save)
    response = served.gm.post("/api/tables", json={"name": save.name, "file": encoded(save.read_bytes())})
    assert response.json()["error"].startswith("evening.hardturn is damaged")
    assert served.hall.saves() == {}


def test_a_damaged_save_is_listed_as_such_and_not_overwritten(served, home, save):
    cut_short(save)
    (home / "battles").mkdir()
    save = save.rename(home / "battles" / save.name)
    before = save.read_bytes()
    (listed,) = served.gm.get("/api/tables").json()
    assert "damaged" in listed["trouble"] and "damaged" in served.gm.get("/").text
    assert "damaged" in served.gm.get(f"/table/{listed['id']}").json()["error"]
    assert save.read_bytes() == before


def test_a_battle_from_the_command_line_can_be_resumed(served):
    with hardturn.loads(MEETING, save=True) as battle:
        battle.give("steer f3")
    (listed,) = served.gm.get("/api/tables").json()
    tokens = served.gm.get(f"/api/tables/{listed['id']}").json()["scene"]["tokens"]
    assert [token["at"] for token in tokens if token["name"] == "Gull"] == [[0, 3]]


def test_a_map_picture_reaches_every_seat_as_a_picture(served):
    Image.new("RGB", (140, 70), "teal").save(png := io.BytesIO(), "PNG")
    _, ana, _ = seated(served, ON_A_PICTURE, picture=encoded(png.getvalue()))
    link = f"/table/{ana.table}/picture?token={ana.token}"
    assert link in ana.piece("frame").json()["board"]
    picture = served.client().get(link)
    assert (picture.content, picture.headers["content-type"]) == (png.getvalue(), "image/png")
    assert picture.headers["x-content-type-options"] == "nosniff"


def test_a_picture_that_could_hold_a_script_is_refused(served):
    drawing = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'
    response = served.gm.post("/api/tables", json={"text": ON_A_PICTURE, "picture": encoded(drawing)})
    assert "not a PNG, JPEG or WebP" in response.json()["error"]


def test_keepsakes_are_downloads_and_those_to_share_keep_secrets(served):
    gm, ana, _ = seated(served, MEETING + GHOST)
    ana.give("steer f2")
    for kind, knows_the_ghost in [("cards", True), ("recap", False), ("replay", False)]:
        keepsake = gm.piece(f"keepsakes/{kind}")
        assert keepsake.headers["content-disposition"].startswith("attachment")
        assert "Skimmer and hulk" in keepsake.text
        assert ("Ghost" in keepsake.text) == knows_the_ghost
