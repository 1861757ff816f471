"""Seeds, workers, stopping and faults."""

import multiprocessing
import pickle
import re
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import hardturn
from hardturn.simulation.runs import seeds_of
from tests.simulation.lists import figures, joust

STURDY = joust({"hp": 9}, {"hp": 9, "at": [6, 0]})


def simulate(battles=300, **options):
    return hardturn.simulate(STURDY, battles, **({"seed": 5, "workers": 1} | options))


def test_a_seed_gives_one_result_with_any_number_of_workers():
    assert figures(simulate()) == figures(simulate(workers=3)) != figures(simulate(seed=6))
    assert not multiprocessing.active_children()


def test_workers_start_from_a_thread_as_in_a_server():
    with ThreadPoolExecutor(1) as thread:
        assert figures(thread.submit(simulate, workers=2).result()) == figures(simulate())


def test_spawned_workers_do_not_run_the_callers_script_again(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import sys, threading, hardturn\n"
        f"sys.path.insert(0, {str(Path(__file__).parents[1] / 'conformance')!r})\n"
        f"sys.path.insert(0, {str(Path(__file__).parents[2])!r})\n"
        "threading.Thread(target=threading.Event().wait, daemon=True).start()\n"
        "print('begun', flush=True)\n"
        f"print(hardturn.simulate({STURDY!r}, 20, workers=2).battles)\n"
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert (ran.stdout.split(), ran.stderr) == (["begun", "20"], "")


def test_a_dask_cluster_gives_the_same_result():
    distributed = pytest.importorskip("distributed")
    on_loopback = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    quiet = {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **on_loopback, **quiet) as cluster:
        assert figures(simulate(cluster=cluster.scheduler_address)) == figures(simulate())


def test_a_scheduler_that_does_not_answer_is_refused(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("hardturn.simulation.workers.CLUSTER_PATIENCE_S", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(hardturn.Refused, match="No Dask scheduler answers"):
            simulate(cluster=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


def test_a_cluster_without_dask_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(hardturn.Refused, match=r"hardturn\[dask\]"):
        simulate(cluster="unused")


@pytest.mark.parametrize("workers", [1, 2])
def test_a_stopped_run_equals_a_shorter_one(workers):
    stop = threading.Event()
    cut = simulate(10**8, workers=workers, stop=stop, progress=lambda now: now.done >= 50 and stop.set())
    assert cut.stopped
    assert cut.tally == simulate(cut.battles).tally
    assert f"Stopped after {cut.battles:,} battles of 100,000,000" in str(cut)


def test_a_run_stopped_at_once_reports_nothing_and_breaks_nothing():
    stop = threading.Event()
    stop.set()
    for result in (
        simulate(stop=stop),
        hardturn.sweep(STURDY, "Rose.hp", [1, 2, 3], workers=1, stop=stop),
        hardturn.balance(STURDY, "Rose.hp", (1, 30), "Red", workers=1, stop=stop),
    ):
        assert result.summary()["stopped"]
        assert all("before any battle ended" in shown for shown in (str(result), result.html()))
        assert result.csv().startswith("variant,")


def test_what_is_kept_does_not_grow_with_the_battles():
    few, many = (len(pickle.dumps(simulate(battles).tally)) for battles in (200, 2000))
    assert many < 1.5 * few


def test_runs_with_neighbouring_seeds_share_no_battle():
    most = 10**8
    assert seeds_of(1, most)[-1] < seeds_of(1, most, fresh=True)[0]
    assert seeds_of(1, most, fresh=True)[-1] < seeds_of(2, most)[0]
    assert seeds_of((1 << 63) - 1, most, fresh=True)[-1] < 1 << 63


def test_an_engine_error_stops_the_run_and_gives_the_seed(monkeypatch):
    rules = sys.modules[hardturn.loads(STURDY).system.resolve.__module__]
    strike = rules.strike

    def faulty(table, state, knight, target):
        if state.initiative.round == 12:
            raise KeyError("lance")
        strike(table, state, knight, target)

    monkeypatch.setattr(rules, "strike", faulty)
    with pytest.raises(hardturn.RuleFault, match="KeyError") as fault:
        simulate()
    with pytest.raises(hardturn.RuleFault, match="KeyError"):
        hardturn.rerun(STURDY, int(re.search(r"--replay (\d+)", str(fault.value))[1]))


@pytest.mark.parametrize(
    "changes", [{"Thorn.side": "red"}, {"Thorn.count": 0}], ids=["all on one side", "an empty side"]
)
def test_one_side_with_no_goal_is_an_error_and_not_a_win_rate(changes):
    with pytest.raises(hardturn.Refused, match="Red is the only side and has no goal"):
        simulate(changes=changes)


def test_one_side_with_a_goal_can_be_simulated():
    alone = joust(thorn={"count": 0}, goal=[{"kind": "survive", "side": "Red", "rounds": 2}])
    assert hardturn.simulate(alone, 5, workers=1).verdict == "The goal of Red is met in 100.0% of battles."


def test_a_finished_battle_is_refused():
    with pytest.raises(hardturn.Illegal, match="This battle is over"):
        hardturn.simulate(hardturn.loads(STURDY, auto=True))


def test_from_a_save_the_round_limit_counts_from_here():
    battle = hardturn.loads(joust({"speed": 0}, {"speed": 0, "at": [9, 0]}, rules={"max_rounds": 2}))
    while battle.round < 5:
        battle.give("end")
    assert hardturn.simulate(battle, 3, workers=1).tally.last_rounds == {6: 3}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"battles": 0}, "from 1 to 100,000,000 battles"),
        ({"workers": 0}, "workers"),
        ({"seed": -1}, "A seed is"),
        ({"bots": {"Rde": "ace"}}, 'Did you mean "Red"'),
        ({"bots": "clever"}, 'Unknown bot "clever"'),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(hardturn.Malformed, match=message):
        simulate(**options)


def test_a_side_gets_the_bot_that_it_is_given():
    assert simulate(bots={"blue": "Random"}).win_rate("red") > 0.85
