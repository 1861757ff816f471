"""The editor's requests: changes, problems, saving and the personal library."""

import base64
import io
import itertools
import json
import tomllib

import pytest
from PIL import Image

import hardturn
from hardturn.files import catalog

PAIR = """system = "vessels"

[[vessel]]
name = "Gull"
like = "airship"
side = "Ours"
at = [0, 0]

[[vessel]]
name = "Crow"
like = "wyvern"
side = "Theirs"
at = [0, 9]
"""


def revise(served, text, *changes, **more):
    response = served.gm.post("/editor/revise", json={"text": text, "changes": changes, **more})
    assert response.status_code == 200, response.text
    return response.json()


def data(answer):
    return tomllib.loads(answer["text"])


def typed(*path):
    return {"type": "type", "path": path[:-1], "typed": path[-1]}


def png(colour="tan"):
    picture = io.BytesIO()
    Image.new("RGB", (140, 70), colour).save(picture, "PNG")
    return base64.b64encode(picture.getvalue()).decode()


@pytest.mark.parametrize("system", ["vessels", "pathfinder", "starships", "flarefall"])
def test_every_kind_of_thing_can_be_added_and_the_result_plays(served, system):
    rules = catalog.system_named(system)
    kind = next(iter(rules.rulings.joiners))
    like = next(iter(catalog.library(rules)[kind]))
    text = served.gm.post("/editor/open", json={"system": system}).json()["text"]
    changes = [
        {"type": "add", "path": [kind], "like": like, "side": "A", "at": [0.2, 0], "heading": 88},
        {"type": "add", "path": [kind], "like": like, "side": "B", "at": [40, 0]},
        {"type": "add", "path": [kind, 0, "crew"], "like": "gunner"},
        *([typed(kind, 0, "crew", 1, "station", "tail")] if system == "starships" else []),
        {"type": "copy", "path": [kind, 0]},
        {"type": "add", "path": ["terrain"], "kind": "wall", "at": [20, 20]},
        {"type": "add", "path": ["terrain"], "kind": "rock", "at": [20, -20]},
        {"type": "move", "path": ["terrain", 0], "by": [1, 2]},
        {"type": "plot", "path": ["terrain", 0, "line"], "at": [24.4, 30]},
        *({"type": "add", "path": ["goal"], "kind": goal} for goal in ("course", "escape", "gap", "survive")),
        typed("rules", "max_rounds", "7"),
        typed("control", "A", "player Ana"),
        {"type": "rename side", "old": "A", "new": "Allies"},
    ]
    answer = revise(served, text, *changes)
    assert answer["playable"], answer["problems"]
    made = data(answer)
    assert (made[kind][0]["at"], made[kind][0]["facing"]) == ([0, 0], "E")
    assert made["terrain"][0]["line"] == [[18, 22], [24, 22], [24, 30]]
    assert (made["rules"], made["control"]) == ({"max_rounds": 7}, {"Allies": "player Ana"})
    assert hardturn.loads(answer["text"]).state.sides == ["Allies", "B"]


@pytest.mark.parametrize(
    ("key", "typing", "value"),
    [
        ("at", "3, -4", [3, -4]),
        ("at", "[3, -4]", [3, -4]),
        ("name", "1701", "1701"),
        ("speed", "240 ft.", "240 ft."),
        ("hidden", "true", True),
        ("loose", "barrel, the cook's goat", ["barrel", "the cook's goat"]),
    ],
)
def test_what_is_typed_is_written_as_its_key_takes_it(served, key, typing, value):
    answer = revise(served, PAIR, typed("vessel", 0, key, typing))
    assert answer["playable"]
    assert data(answer)["vessel"][0][key] == value


def test_an_inherited_list_is_written_out_when_one_of_it_changes_and_can_be_emptied(served):
    weapons = catalog.library(catalog.system_named("vessels"))["vessel"]["airship"]["weapon"]
    answer = revise(served, PAIR, typed("vessel", 0, "weapon", 1, "bonus", "+2"))
    assert data(answer)["vessel"][0]["weapon"] == [weapons[0], weapons[1] | {"bonus": 2}, *weapons[2:]]
    removals = [{"type": "remove", "path": ["vessel", 0, "weapon", 0]}] * len(weapons)
    assert data(revise(served, answer["text"], *removals))["vessel"][0]["weapon"] == []


def test_removing_the_last_crew_block_does_not_bring_the_librarys_back(served):
    text = PAIR.replace("[0, 0]\n", '[0, 0]\n[[vessel.crew]]\nname = "Ana"\n')
    answer = revise(served, text, {"type": "remove", "path": ["vessel", 0, "crew", 0]})
    assert data(answer)["vessel"][0]["crew"] == []


def test_several_mistakes_are_found_at_once_and_the_rest_is_drawn(served):
    text = PAIR.replace("[0, 0]", '"here"') + 'HP = "<b>"\nsped = 3\n'
    answer = revise(served, text, chosen=["vessel", 1])
    assert not answer["playable"]
    assert answer["problems"].count("notice bad") == 3
    assert 'id="at-vessel-1-hp-said"' in answer["form"]
    assert "&lt;b&gt;" in answer["form"]
    assert 'value="<b>"' not in answer["form"]
    assert [token["path"] for token in answer["board"]["tokens"]] == [["vessel", 1]]


def test_a_trap_is_shown_beside_its_key_and_does_not_stop_play(served):
    answer = revise(served, PAIR + "min_speed = 60\nglide_speed = 30\n", chosen=["vessel", 1])
    assert answer["playable"]
    assert 'id="at-vessel-1-glidespeed-said"' in answer["form"]


def test_any_valid_toml_gets_a_form_and_a_named_mistake(served):
    lines = (
        "rules = 3", "vessel = 3", "vessel = [1, [2]]", "terrain = 'x'", "control = [1]", "map = 1",
        "goal = {}", "title = 2027-01-01", "format = 2", "x.y = nan",
        "vessel = { like = 3, crew = 4, count = 'x', side = [] }",
    )  # fmt: skip
    for line, chosen in itertools.product(lines, ([], ["rules"], ["map"], ["vessel", 0, "crew", 0])):
        assert "notice bad" in revise(served, f'system = "vessels"\n{line}\n', chosen=chosen)["problems"]


def test_saving_asks_before_it_replaces_anything_but_what_was_opened(served, home):
    def save(text, **more):
        return served.gm.post("/editor/save", json={"name": "Friday", "text": text, **more}).status_code

    file = home / "scenarios" / "Friday.toml"
    assert save(PAIR) == 200
    assert save("# two\n" + PAIR) == 409
    assert save("# two\n" + PAIR, was=PAIR) == 200
    assert save("# three\n" + PAIR, was=PAIR) == 409
    assert file.read_text() == "# two\n" + PAIR
    mapped = PAIR + '[map]\npicture = "field.png"\n'
    assert save(mapped, picture=png(), replace=True) == 200
    assert save(mapped, picture=png("red"), was=mapped) == 409
    assert served.gm.get("/editor/saved").json() == ["Friday"]
    opened = served.gm.post("/editor/open", json={"saved": "Friday"}).json()
    assert (opened["text"], opened["picture"]["data"]) == (mapped, png())


def test_a_name_cannot_lead_out_of_the_scenarios_folder(served, home):
    for name in ("../out", "a/b", "a\\b", "C:x", ".", "nul", "x\0"):
        mapped = {"name": "a", "text": PAIR + f"[map]\npicture = {json.dumps(f'../{name}.png')}\n"}
        assert served.gm.post("/editor/save", json={"name": name, "text": PAIR}).status_code == 400
        assert served.gm.post("/editor/open", json={"saved": name}).status_code == 400
        assert served.gm.post("/editor/save", json=mapped | {"picture": png()}).status_code == 400
    assert not [*home.parent.rglob("*.toml"), *home.parent.rglob("*.png")]


def test_a_kept_vessel_joins_the_personal_library_and_its_comments_stay(served, home):
    def keep(text, name, **more):
        return served.gm.post(
            "/editor/keep", json={"name": name, "text": text, "path": ["vessel", 1], **more}
        )

    file = home / "library" / "vessels.toml"
    file.parent.mkdir(parents=True)
    file.write_text(before := '# Mine\n[weapon.pike]  # long\ndamage = "1d10"\n')
    assert keep(PAIR + 'hp = "x"\n', "Old Crow").status_code == 400
    assert keep(PAIR, "Wyvern").status_code == 409
    assert keep(PAIR + 'hp = 77\ncrew = [{ name = "Ana" }]\n', "Old Crow").json() == {"name": "old-crow"}
    assert file.read_text().startswith(
        before + '\n[vessel.old-crow]\nname = "Crow"\nlike = "wyvern"\nhp = 77\n'
    )
    again = PAIR.replace('"wyvern"', '"old-crow"') + "armor = 1\n"
    assert keep(again, "old crow", replace=True).status_code == 200
    answer = revise(
        served, again, {"type": "add", "path": ["vessel"], "like": "old-crow", "side": "Ours", "at": [9, 9]}
    )
    assert "old-crow" in answer["library"]
    state = hardturn.loads(answer["text"]).state
    assert (state.vessels["Crow 2"].hp, state.vessels["Crow 2"].sheet.armor) == (77, 1)
    assert {"Ana", "Ana 2"} <= set(state.crew)


def test_a_universal_vtt_file_brings_its_picture_and_walls(served):
    plan = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 2, "y": 1}, "pixels_per_grid": 70},
        "line_of_sight": [[{"x": 0, "y": 0}, {"x": 2, "y": 0}]],
        "image": png(),
    }
    file = base64.b64encode(json.dumps(plan).encode()).decode()
    found = served.gm.post("/editor/import", json={"name": "keep.dd2vtt", "file": file, "text": PAIR}).json()
    assert found["mapped"]["text"].startswith(PAIR)
    assert found["mapped"]["picture"]["data"] == png()
    assert len(data(found["mapped"])["terrain"]) == 1
    assert "Drop this picture" in revise(served, found["mapped"]["text"])["problems"]


def test_a_tables_survivors_open_with_their_wounds(served):
    gm = served.open(text=PAIR)
    assert gm.attempt("/order", order="set Gull.hp 11").status_code == 200
    opened = served.gm.post("/editor/open", json={"table": gm.table}).json()
    assert data(opened)["vessel"][0]["hp"] == 11
    assert revise(served, opened["text"])["playable"]
