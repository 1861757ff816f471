"""A quick, seeded slice of each trial. `scripts/benchmark kills brawls fuzz limits` runs them in full."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import pytest

import hardturn
from hardturn.files import catalog
from tests.trials import brawling, fuzzing, killing, straining
from tests.web.served import serving


@pytest.mark.parametrize("way", killing.WAYS)
def test_a_killed_program_leaves_every_acknowledged_step(way, tmp_path):
    for number in range(2):
        killing.kill_and_reopen(way, "fleet", tmp_path / f"{number}.hardturn", Random(number))


@pytest.mark.parametrize("system", catalog.system_names())
def test_random_battles_break_nothing(system):
    assert brawling.brawl(system, 0, 60)["battles"] == 60


def test_odd_values_in_a_scenario_play_or_are_refused():
    assert set(fuzzing.scenario_values(Random(1), 150)) == {"accepted", "refused"}


def test_spoiled_files_open_or_are_refused(tmp_path):
    assert fuzzing.scenario_text(Random(1), 100, tmp_path)["refused"]
    assert fuzzing.saves(Random(1), 100, tmp_path)["refused"]


def test_garbled_orders_and_requests_are_taken_or_refused():
    assert set(fuzzing.orders(Random(1), 800)) == {"accepted", "refused"}
    with serving() as served:
        assert set(fuzzing.requests(Random(1), 150, served)) == {"accepted", "refused"}


def test_input_past_each_limit_is_refused_within_a_cap_on_memory(tmp_path):
    for limit, arguments in straining.cases(tmp_path).items():
        assert straining.refusal(arguments)[0], limit


_WITHOUT_ROOT = """
import os, sys, hardturn
os.chdir(sys.argv[1])
unsaved, saved = hardturn.load("duel"), hardturn.load("duel.hardturn")
if os.geteuid() == 0:
    os.setuid(65534)
for attempt in (lambda: saved.give("end"), lambda: unsaved.save("new.hardturn")):
    try:
        attempt()
    except hardturn.BadFile as refusal:
        print(refusal)
"""


@pytest.mark.skipif(not hasattr(os, "geteuid"), reason="needs POSIX permissions")
def test_a_read_only_folder_gets_a_message_and_destroys_nothing():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        hardturn.load("duel", save=folder / "duel.hardturn").close()
        before = (folder / "duel.hardturn").read_bytes()
        folder.chmod(0o555)
        told = subprocess.check_output([sys.executable, "-c", _WITHOUT_ROOT, name], text=True)
        folder.chmod(0o755)
        assert "read-only" in told
        assert "new.hardturn cannot be written" in told
        assert [path.read_bytes() for path in folder.iterdir()] == [before]
