"""`simulate` and `balance`, run as a user runs them."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from hardturn.cli import main
from tests.simulation.lists import joust, written

ROOT = Path(__file__).parents[2]


@pytest.fixture
def scenario(jousting, tmp_path):
    return written(tmp_path, joust({"hp": 6}, {"hp": 6}))


@pytest.fixture
def run(scenario, monkeypatch, capsys):
    def run(command, words, *more):
        monkeypatch.setattr(
            sys, "argv", ["hardturn", command, str(scenario), *words.split(), *map(str, more)]
        )
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


def test_json_has_the_fixed_keys(run):
    status, out, err = run("simulate", "-n 100 --seed 3 --workers 1 --bot blue=simple --set Rose.hp=9 --json")
    result = json.loads(out)
    assert (status, err, result["battles"], sum(result["outcomes"].values())) == (0, "", 100, 100)
    assert list(result["outcomes"]) == ["Red", "Blue", "draw", "timeout"]
    assert result["turns"] > 100 and result["seconds"] > 0
    assert (result["bots"], result["changes"]) == ({"Red": "tactical", "Blue": "simple"}, {"Rose.hp": "9"})


def test_the_report_ends_with_the_verdict(run):
    assert run("simulate", "-n 100 --workers 1 --set Rose.hp=90")[1].split("\n\n")[-1].startswith("A rout")


@pytest.mark.parametrize(("words", "variants"), [("--set Rose.hp=2..4", 3), ("--versus Rose.hp=9", 2)])
def test_sweeps_and_comparisons(run, words, variants):
    result = json.loads(run("simulate", f"-n 10 --workers 1 --json {words}")[1])
    assert [one["battles"] for one in result["variants"]] == [10] * variants
    assert sum(result["outcomes"].values()) == result["battles"] == 10 * variants


def test_balance(run):
    words = "--vary Rose.skill=-9..9 --target Red=50% -n 600 --seed 1 --workers 1 --json"
    result = json.loads(run("balance", words)[1])
    assert result["value"] == 0
    assert result["win_rate"] == pytest.approx(0.5, abs=0.08)


def test_balance_says_aloud_when_it_cannot_reach(run):
    status, out, err = run("balance", "--vary Rose.skill=0..1 --target Red=99 -n 200 --workers 1 --json")
    assert (status, json.loads(out)["reached"]) == (0, False)
    assert "cannot reach 99%" in err


def test_a_replay_is_the_battle_that_play_gives_with_its_seed(run, tmp_path):
    seed = json.loads(run("simulate", "-n 30 --seed 2 --workers 1 --json")[1])["examples"]["A win for Blue"]
    replayed = json.loads(run("simulate", f"--replay {seed} --json --save", tmp_path / "one.hardturn")[1])
    assert replayed["result"] == "Blue"
    assert replayed["log"] == json.loads(run("play", f"--auto --seed {seed} --json")[1])["log"]
    assert (tmp_path / "one.hardturn").is_file()


def test_a_file_is_replaced_only_when_asked_and_refused_before_the_run(run, tmp_path):
    report, sheet = tmp_path / "report.html", tmp_path / "figures.csv"
    report.write_text("mine")
    status, _, err = run("simulate", "-n 100000000 --report", report)
    assert (status, report.read_text()) == (2, "mine")
    assert "--force" in err
    assert run("simulate", "-n 20 --workers 1 --force --report", report, "--csv", sheet)[0] == 0
    assert "<h2>A joust</h2>" in report.read_text(encoding="utf-8")
    assert sheet.read_text().startswith("variant,")


@pytest.mark.parametrize(
    ("command", "words", "message"),
    [
        ("simulate", "--set Rose.hp", "PATH=VALUE"),
        ("simulate", "--set Thorn.count=0 --json", "only side"),
        ("simulate", "--save x.hardturn", "--replay"),
        ("simulate", "--report no/such/folder.html", "folder that exists"),
        ("balance", "--vary Rose.hp=5 --target Red=50", "LOW..HIGH"),
        ("balance", "--vary Rose.hp=1..9 --target Green=50", "Red or Blue"),
        ("balance", "--vary Rose.hp=1..9 --target Red=0.5", "Write 50"),
    ],
)
def test_refusals(run, command, words, message):
    status, out, err = run(command, words)
    assert (status, out) == (2, "")
    assert message in err


@pytest.fixture
def long_run(scenario):
    """A run in a process group of its own, once both of its workers are playing."""
    if sys.platform != "linux":
        pytest.skip("This sends POSIX signals, and counts on forked workers.")
    words = ["simulate", scenario, "-n", "100000000", "--workers", "2", "--json"]
    with psutil.Popen(
        [sys.executable, "-c", "from hardturn.cli import main; main()", *words],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (ROOT, ROOT / "tests" / "conformance")))},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        while sum(child.cpu_times().user > 0.2 for child in process.children()) < 2:
            assert process.poll() is None
            time.sleep(0.05)
        yield process
        if process.poll() is None:
            process.kill()


def test_ctrl_c_prints_the_results_so_far(long_run):
    os.killpg(long_run.pid, signal.SIGINT)
    out, err = long_run.communicate(timeout=20)
    result = json.loads(out)
    assert (err, result["stopped"]) == (b"", True)
    assert sum(result["outcomes"].values()) == result["battles"] > 0


def test_workers_do_not_outlive_a_killed_run(long_run):
    long_run.kill()
    # The workers hold its output open for as long as they live.
    assert long_run.communicate(timeout=20) == (b"", b"")


def test_a_killed_worker_is_reported(long_run):
    long_run.children()[0].kill()
    assert b"A worker process was killed" in long_run.communicate(timeout=20)[1]
    assert long_run.returncode == 2
