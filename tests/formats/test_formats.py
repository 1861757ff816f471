"""Saves and scenarios as releases wrote them. Never rewrite these: add a folder for a new format."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

import hardturn

FOLDER = Path(__file__).parent
SAVES = sorted(FOLDER.glob("*/*.hardturn"))
SCENARIOS = sorted(FOLDER.glob("*/*.toml"))


def label(path):
    return f"{path.parent.name}-{path.stem}"


def stored(path, column):
    with closing(sqlite3.connect(path)) as db:
        rows = db.execute(f"SELECT {column} FROM steps WHERE number > 0 ORDER BY number").fetchall()
    return [json.loads(zlib.decompress(data)) for (data,) in rows]


def holds(now, then):
    """Whether everything that was written is still there. A later release may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_every_system_has_a_save_and_a_scenario_in_format_1():
    systems = {"vessels", "pathfinder", "flarefall", "starships"}
    assert {path.stem for path in SAVES if path.parent.name == "1"} == systems
    assert {path.stem for path in SCENARIOS if path.parent.name == "1"} == systems


@pytest.mark.parametrize("fixture", SAVES, ids=label)
def test_an_old_save_opens_whole_in_the_middle_of_its_move_and_plays_on(fixture, tmp_path):
    path = Path(shutil.copy(fixture, tmp_path))
    states, steps = stored(path, "state"), stored(path, "step")
    with hardturn.load(path) as battle:
        for number, state in enumerate(states, 1):
            assert holds(json.loads(msgspec.json.encode(battle.state_after(number))), state)
        written = [entry["text"] for step in steps for entry in step["log"]]
        assert [entry.text for entry in battle.log()][: len(written)] == written
        assert battle.question.kind == "dice"
        battle.answer("roll")
        assert battle.start(auto=True, ask=False).result


@pytest.mark.parametrize("fixture", SCENARIOS, ids=label)
def test_an_old_scenario_sets_up_the_battle_that_it_did(fixture, tmp_path):
    with hardturn.load(shutil.copy(fixture.with_suffix(".hardturn"), tmp_path)) as old:
        then = old.system.units(old.state_after(0))
    battle = hardturn.load(fixture, seed=1, auto=True)
    assert battle.system.units(battle.state_after(0)) == then
    assert battle.result
