import pytest

from tests.cli.running import run
from tests.drawing.skirmish import fought, skirmish


@pytest.fixture
def save(tmp_path):
    with fought(skirmish()) as battle:
        return battle.save(tmp_path / "skirmish.hardturn")


@pytest.mark.parametrize("command", ["cards", "recap", "replay"])
def test_a_file_is_replaced_only_when_forced_and_the_save_is_untouched(command, save, tmp_path):
    output, before = tmp_path / "notes", save.read_bytes()
    output.write_text("mine")
    assert (run(command, save, "-o", output).status, output.read_text()) == (2, "mine")
    assert run(command, save, "-o", output, "--force").status == 0
    assert "Skirmish" in output.read_text("utf-8")
    assert save.read_bytes() == before


@pytest.mark.parametrize("command", ["cards", "recap", "replay"])
def test_not_even_force_writes_over_the_battle_itself(command, save):
    before = save.read_bytes()
    assert run(command, save, "-o", save, "--force").status == 2
    assert save.read_bytes() == before


def test_a_recap_goes_to_the_screen_for_the_seat_named(save):
    assert "8 of 17" not in run("recap", save).out
    assert "8 of 17" in run("recap", save, "--seat", "gm").out
