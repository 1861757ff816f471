import pytest

import hardturn
from tests.engine.lists import joust, told

pytestmark = pytest.mark.usefixtures("jousting")


def played(goal, *orders):
    battle = joust(top={"goal": [goal]})
    for order in orders:
        assert battle.result is None
        battle.give(order)
    return battle


def test_a_side_escapes_on_reaching_the_line():
    goal = {"kind": "escape", "side": "red", "toward": "west", "line": -4}
    assert played(goal, "ride -3", "end", "end", "ride -1").result == "Red"


def test_a_course_counts_marks_passed_in_order_even_in_mid_move():
    goal = {"kind": "course", "marks": [[3, 0], [2, 0]], "radius": 0.5}
    assert played(goal, "ride 3", "end", "ride 3", "end", "ride -3").result == "Red"


def test_a_gap_counts_only_as_a_round_ends_and_is_shown_each_round():
    goal = {"kind": "gap", "side": "Red", "distance": 4}
    battle = played(goal, "ride -3", "end", "ride -3", "end", "ride -3", "end", "end")
    gaps = [line for line in told(battle.log()) if line.startswith("The gap")]
    assert (battle.result, len(gaps)) == ("Red", 2)


def test_surviving_takes_whole_rounds():
    assert played({"kind": "survive", "side": "Blue", "rounds": 2}, *["end"] * 4).result == "Blue"


def test_practice_never_ends_by_itself():
    battle = hardturn.loads({"system": "jousting", "knight": [{"name": "Rose", "side": "Red", "at": [0, 0]}]})
    battle.give("damage 99 to Rose")
    battle.give("end")
    assert (battle.result, battle.acting) == (None, None)
