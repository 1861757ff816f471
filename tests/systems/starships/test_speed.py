import pytest

from tests.systems.starships.staging import GUN, hero, odds, place, play, refusal, rock, ship, stage

FORMULA = {"speed_change_dc": "formula"}


@pytest.mark.parametrize("speed", ["attack", "docking", "cruising"])
def test_one_step_or_none_needs_no_check(speed):
    battle = stage(hero(), faces=[1])
    play(battle, f"speed {speed}")
    assert (battle.units["Hero"]["speed"], battle.faces_left) == (speed, 1)


@pytest.mark.parametrize(
    ("start", "speed", "rules", "dc"),
    [
        ("ramming", "docking", {}, 15),
        ("ramming", "cruising", {}, 10),
        ("docking", "attack", {}, 10),
        ("ramming", "docking", FORMULA, 20),
        ("ramming", "cruising", FORMULA, 15),
    ],
)
def test_a_larger_change_needs_a_pilot_check(start, speed, rules, dc):
    battle = stage(hero(speed=start), faces=[dc], rules=rules)
    assert f"vs DC {dc}" in play(battle, f"speed {speed}")
    assert battle.units["Hero"]["speed"] == speed


@pytest.mark.parametrize(("rules", "passes", "fails"), [({}, "9/20", "11/20"), (FORMULA, "1/5", "4/5")])
def test_odds_of_going_from_ramming_to_docking(rules, passes, fails):
    battle = stage(hero(speed="ramming", piloting=3), rules=rules)
    assert odds(battle, "speed docking") == {"changes speed": passes, "loses control": fails}


@pytest.mark.parametrize("rules", [{}, FORMULA])
def test_failure_keeps_speed_and_course(rules):
    battle = stage(hero(speed="ramming", piloting=3), faces=[11], rules=rules)
    play(battle, "fly docking r2 f1")
    assert place(battle) == (0, 9, "N")
    assert battle.units["Hero"]["speed"] == "ramming"
    assert battle.units["Hero"]["conditions"] == ["out of control"]
    assert "used this turn's move" in refusal(battle, "fly f9")


def test_a_ship_out_of_control_repeats_its_last_distance():
    battle = stage(hero(speed="ramming"), faces=[1])
    play(battle, "fly f11 r", "end", "speed docking", "end")
    assert place(battle) == (11, 22, "NE")


@pytest.mark.parametrize(("speed", "dc"), [("ramming", 5), ("attack", 5), ("cruising", 10), ("docking", 15)])
def test_regaining_control_takes_a_check_at_any_speed(speed, dc):
    battle = stage(hero(speed="ramming"), faces=[1, dc - 1, dc])
    play(battle, "speed docking", "end", f"speed {speed}", "end")
    assert place(battle) == (0, 18, "N")
    play(battle, f"speed {speed}")
    assert (battle.units["Hero"]["speed"], battle.units["Hero"]["conditions"]) == (speed, [])


def test_the_check_to_regain_control_comes_first_and_cannot_be_skipped():
    battle = stage(hero(speed="ramming", weapon=[GUN]), ship("Foe", (0, 12), speed="docking"), faces=[1, 4])
    play(battle, "speed docking", "end", "end")
    assert "out of control" in refusal(battle, "fire Gun at Foe")
    assert "vs DC 5" in play(battle, "end")


def test_a_ship_out_of_control_fails_hazard_checks_without_a_roll():
    battle = stage(hero(speed="ramming"), terrain=[rock((0, 4), "fighter")], faces=[1, 3, 4])
    assert "into Rock" in battle.preview("speed docking").warnings[0]
    play(battle, "speed docking")
    assert (battle.units["Hero"]["hp"], battle.faces_left) == (93, 0)


@pytest.mark.parametrize(
    ("speed", "fewest", "most", "turns"),
    [("docking", 0, 1, 4), ("cruising", 2, 4, 3), ("attack", 5, 8, 2), ("ramming", 9, 12, 1)],
)
def test_speed_sets_squares_and_turns(speed, fewest, most, turns):
    battle = stage(hero(speed=speed))
    assert f"not {most + 1}" in refusal(battle, f"fly f{most + 1}")
    assert f"not {turns + 1}" in refusal(battle, f"fly l f{most} r{turns}")
    assert not fewest or f"not {fewest - 1}" in refusal(battle, f"fly f{fewest - 1}")
    play(battle, f"fly f{most} r{turns}", "end")
    assert place(battle)[:2] == (0, most)


def test_a_diagonal_is_one_square():
    battle = stage(hero())
    play(battle, "fly l f4")
    assert place(battle) == (-4, 4, "NW")


def test_speed_is_declared_once_and_before_anything_else():
    battle = stage(hero())
    play(battle, "dodge")
    assert "declared once" in refusal(battle, "speed attack")
    play(battle, "end", "speed attack")
    assert "declared once" in refusal(battle, "fly ramming f9")


def test_a_move_of_the_wrong_length_names_the_speed_for_it():
    assert "fly attack f3 r f3" in refusal(stage(hero()), "fly f3 r f3")


def test_no_ship_passes_its_top_speed():
    assert "no faster than Cruising" in refusal(stage(hero(top_speed="cruising")), "speed attack")


def test_a_ship_that_is_not_flown_coasts_after_a_warning():
    battle = stage(hero(speed="attack"))
    assert "coast 5 squares" in battle.preview("end").warnings[0]
    play(battle, "end")
    assert place(battle) == (0, 5, "N")


def test_a_house_table_changes_one_figure_and_keeps_the_rest():
    battle = stage(hero(speed="ramming"), rules={"ramming": {"squares": [9, 20]}})
    assert "allows 1 turn" in refusal(battle, "fly r2 f20")
    play(battle, "fly f20")
    assert place(battle) == (0, 20, "N")


@pytest.mark.parametrize("order", ["FLY AT Attack Speed F2, R, f 3", "steer attack forward 2 right f1 f2"])
def test_a_course_as_people_type_it(order):
    battle = stage(hero())
    play(battle, order)
    assert place(battle) == (3, 5, "NE")


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("fly", "add a course"),
        ("fly f2 up", "not part of a course"),
        ("fly f999999", "Shorten"),
        ("speed 3", "speed"),
    ],
)
def test_an_unreadable_order_says_why(order, cause):
    assert cause in refusal(stage(hero()), order)
