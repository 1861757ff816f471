"""What a GM meets when a path, a pipe, a library or a save is not as it should be."""

import os
import sqlite3
import subprocess
import sys
import threading
import zlib
from contextlib import closing
from pathlib import PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

import hardturn
from hardturn.engine.referee import Referee
from hardturn.files import catalog
from hardturn.files.home import library_file, new_save_path
from hardturn.files.saves import address_of
from tests.cli.running import run

DUEL = catalog.example_named("duel").text


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.setenv("HARDTURN_HOME", str(tmp_path / "home"))
    with hardturn.load("duel", 1, save=tmp_path / "é ?#%41.hardturn") as battle:
        battle.give("end")
        return battle.path


def test_a_mistake_in_the_personal_library_stops_only_add(save):
    library_file("vessels").parent.mkdir(parents=True)
    library_file("vessels").write_text("[[")
    assert run("simulate", save, "-n", 2, "--workers", 1, "--json").json["battles"] == 2
    assert run("play", save, "--orders", "-", stdin="end").status == 0
    ran = run("play", save, "--orders", "-", stdin="add Hulk like=cargo-hulk side=Pirates at=9,9")
    assert ran.status == 2 and "vessels.toml is not valid TOML" in ran.err


def test_a_save_edited_into_nonsense_gets_a_message(save):
    with closing(sqlite3.connect(save)) as db, db:
        for number, state in db.execute("SELECT number, state FROM steps").fetchall():
            edited = zlib.decompress(state).replace(b'"acting":"', b'"acting":"Nobody ')
            db.execute("UPDATE steps SET state = ? WHERE number = ?", (zlib.compress(edited), number))
    ran = run("show", save)
    assert ran.status == 2 and "edited by hand" in ran.err


@pytest.mark.parametrize(
    "command",
    [("play", "x" * 300), ("show", "x" * 300 + ".hardturn"), ("simulate", "duel", "--report", "x" * 300)],
    ids=lambda command: command[0],
)
def test_a_name_too_long_is_refused(command):
    ran = run(*command)
    assert ran.status == 2 and "could not go on" not in ran.err


def test_a_save_under_a_file_is_not_said_to_exist(save):
    assert "cannot be written" in run("play", "duel", "--auto", "--save", save / "x.hardturn").err


def into_a_closed_pipe(*arguments):
    reading, writing = os.pipe()
    os.close(reading)
    buffered = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    command = [sys.executable, "-m", "hardturn", *arguments]
    ran = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, env=buffered, check=False)
    os.close(writing)
    return ran.stderr


def test_a_closed_pipe_ends_the_command_quietly():
    assert b"Error" not in into_a_closed_pipe("roll", "d20")


def test_a_closed_pipe_does_not_lose_the_report(tmp_path):
    into_a_closed_pipe("simulate", "duel", "-n", "2", "--workers", "1", "--report", tmp_path / "report.html")
    assert (tmp_path / "report.html").is_file()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no named pipes in folders.")
def test_a_scenario_can_come_down_a_pipe():
    reading, writing = os.pipe()

    def feed():
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(DUEL.encode())

    threading.Thread(target=feed).start()
    assert run("play", f"/dev/fd/{reading}", "--auto", "--seed", 1, "--json").json["result"]
    os.close(reading)


def test_a_network_share_is_a_path_to_sqlite_and_not_a_host():
    share = PureWindowsPath(r"\\nas\games\raid #1.hardturn")
    address = urlsplit(address_of(share))
    assert (address.netloc, unquote(address.path)) == ("", str(share))


def test_a_step_is_synced_with_its_folder(save):
    with hardturn.load(save) as battle:
        battle.give("end")
        assert battle.journal._db.execute("PRAGMA synchronous").fetchone() == (3,)


def test_a_new_save_has_a_name_that_any_disk_can_hold():
    assert new_save_path("Zoë: the raid").name.startswith("zoe-the-raid-")


def test_a_new_seed_outlasts_a_refused_order(save):
    with hardturn.load(save, seed=77) as battle:
        with pytest.raises(hardturn.Refused):
            battle.give("nonsense")
        assert battle.head.seed == 77


def test_bots_hand_a_battle_back_when_they_are_interrupted(save, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Referee, "_bot_step", interrupted)
        assert run("play", save, "--auto").status != 0
    with hardturn.load(save) as battle:
        assert battle.result is None


def test_bots_hand_back_a_battle_that_began_with_orders(tmp_path):
    path = tmp_path / "new.hardturn"
    assert (
        run("play", "duel", "--orders", "-", "--auto", "--seed", 1, "--save", path, stdin="end").status == 0
    )
    with hardturn.load(path) as battle:
        battle.undo()
        assert battle.seat_of(battle.acting) == "gm"


def test_a_comment_or_blank_line_in_a_script_answers_no_question():
    script = "dice real\ncheck Arthak balance dc 10\n\n# Her die:\n17\nquit\nnonsense"
    log = run("play", "duel", "--orders", "-", "--json", stdin=script).json["log"]
    assert ": 17" in log[-1]


def test_too_many_orders_on_standard_input_are_refused_and_not_cut_short():
    assert "limit" in run("play", "duel", "--orders", "-", stdin="#" * 4_000_001).err


def test_old_line_ends_are_read_and_no_break_spaces_are_named():
    assert hardturn.loads(DUEL.replace("\n", "\r"), 1).units == hardturn.loads(DUEL, 1).units
    with pytest.raises(hardturn.Refused, match="no-break"):
        hardturn.loads(DUEL.replace("title =", "title\N{NO-BREAK SPACE}="))
