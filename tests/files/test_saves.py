import sqlite3
from contextlib import closing

import pytest

import hardturn
from tests.engine.lists import joust

pytestmark = pytest.mark.usefixtures("jousting")


@pytest.fixture
def save(tmp_path):
    with joust(save=tmp_path / "joust #1.hardturn") as battle:
        for _ in range(30):
            battle.give("ride 1")
            battle.give("end")
        return battle.path


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def test_the_one_file_holds_every_step_and_undo_reaches_back_through_it(save):
    assert [path.name for path in save.parent.iterdir()] == [save.name]
    with hardturn.load(save) as battle:
        assert battle.units["Rose"]["at"] == (15, 0)
        for _ in range(60):
            battle.undo()
    with hardturn.load(save) as battle:
        assert battle.units["Rose"]["at"] == (0, 0)
        assert battle.redo() == "`ride 1`"


def test_looking_at_a_save_does_not_change_it(save):
    before = save.read_bytes()
    with hardturn.load(save) as battle:
        battle.summary(), battle.preview("end")
    assert save.read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3]), "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: path.write_text("title = 'not a save'"), "damaged"),
        (lambda path: sql(path, "UPDATE steps SET state = x'00'"), "damaged"),
        (lambda path: sql(path, "DELETE FROM head"), "damaged"),
        (lambda path: sql(path, "CREATE TRIGGER t AFTER UPDATE ON head BEGIN SELECT 1; END"), "damaged"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer Hard Turn"),
    ],
)
def test_a_spoiled_save_gets_a_message_and_is_left_alone(save, spoil, says):
    spoil(save)
    before = save.read_bytes()
    with pytest.raises(hardturn.BadFile, match=says):
        hardturn.load(save)
    assert save.read_bytes() == before


def test_an_existing_file_is_never_replaced(save):
    before = save.read_bytes()
    with pytest.raises(hardturn.BadFile, match="already exists"):
        joust(save=save)
    assert save.read_bytes() == before


def test_two_programs_on_one_save_lose_nothing(save):
    with hardturn.load(save) as first, hardturn.load(save) as second:
        first.give("ride 2")
        with pytest.raises(hardturn.BadFile, match="Another program"):
            second.give("ride -3")
        assert second.units["Rose"]["at"] == (17, 0)
        second.give("end")
    with hardturn.load(save) as battle:
        assert (battle.acting, battle.units["Rose"]["at"]) == ("Thorn", (17, 0))


def test_a_full_disk_loses_only_the_step_that_did_not_fit(save):
    with hardturn.load(save) as battle:
        battle.journal._db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(hardturn.BadFile, match="disk is full"):
            for _ in range(100):
                kept = battle.summary()
                battle.give("end")
        assert battle.summary() == kept
    with hardturn.load(save) as battle:
        assert battle.summary() == kept
