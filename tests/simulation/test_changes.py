"""`--set`, ranges and lists."""

import copy

import pytest

import hardturn
from hardturn.api.simulating import as_typed_in, start_of
from hardturn.simulation import spans
from hardturn.simulation.batches import staged
from hardturn.simulation.changes import changes_in
from tests.simulation.lists import figures, joust

CHAMPIONS = {
    "system": "jousting",
    "knight": [
        {"Name": "St. Rose", "Side": "Red", "at": [0, 0]},
        {"name": "Thorn", "side": "Blue", "like": "champion", "count": 2, "at": [4, 0]},
    ],
    "control": {"Thorn 2": "player Ana"},
}


def opening(changes, scenario=CHAMPIONS):
    return staged(start_of(scenario).variant(changes_in(changes)).setup).opening


def hit_points(changes):
    return {name: (knight.hp, knight.sheet.hp) for name, knight in opening(changes).knights.items()}


def test_a_change_is_the_same_as_editing_the_file():
    edited = hardturn.simulate(joust({"hp": 7}, rules={"max_rounds": 3}), 100, seed=1, workers=1)
    changed = hardturn.simulate(
        joust(), 100, seed=1, workers=1, changes={"ROSE.HP": "7", "Rules.max-rounds": 3}
    )
    assert figures(changed) | {"changes": {}} == figures(edited)


def test_defaults_inherited_values_and_names_with_dots():
    before = copy.deepcopy(CHAMPIONS)
    assert hit_points({"st. rose.hp": 3, "Thorn.hp": 5}) == {
        "St. Rose": (3, 3),
        "Thorn 1": (5, 5),
        "Thorn 2": (5, 5),
    }
    assert before == CHAMPIONS


def test_one_copy_outranks_its_block_in_either_order():
    points = hit_points({"Thorn 3.hp": 1, "Thorn.hp": 5, "Thorn.count": 3})
    assert [points[f"Thorn {n}"] for n in (1, 2, 3)] == [(5, 5), (5, 5), (1, 1)]


def test_a_count_may_take_away_a_copy_that_has_a_seat():
    assert list(hit_points({"Thorn.count": 1})) == ["St. Rose", "Thorn"]


def test_a_side_stands_for_its_blocks():
    assert hit_points({"blue.hp": 2}) == {"St. Rose": (10, 10), "Thorn 1": (2, 2), "Thorn 2": (2, 2)}


def test_like_brings_in_the_new_entrys_values():
    assert hit_points({"St. Rose.like": "champion"})["St. Rose"] == (16, 16)


def test_one_number_of_a_list_and_a_goal_by_its_number():
    scenario = joust(goal=[{"kind": "survive", "side": "Red", "rounds": 2}])
    state = opening({"Thorn.at.1": 7, "goal.1.rounds": 9}, scenario)
    assert (state.knights["Thorn"].at, state.goals[0].rounds) == ((7, 0), 9)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"Thron.hp": 1}, 'With Thron.hp=1: Unknown name "Thron". Did you mean "Thorn'),
        ({"Thorn.skil": 1}, 'Did you mean "skill"'),
        ({"Thorn.hp": "many"}, "Expected a number"),
        ({"Thorn.hp": 0}, "outside the limits"),
        ({"Thorn.hp.max": 3}, "Set it as a whole"),
        ({"hp": 3}, "Say whose value"),
        ({"Thorn.": 3}, "PATH=VALUE"),
        ({"Thorn.hp": ""}, "PATH=VALUE"),
        ({"rules.gravty": "false"}, 'Unknown key "gravty"'),
        ({"Thorn 2.like": "champion"}, "only for a block"),
    ],
)
def test_a_bad_change_says_what_is_wrong(changes, message):
    with pytest.raises(hardturn.Malformed, match=message):
        opening(changes)


def test_on_a_save_a_change_is_the_gms_set(tmp_path):
    with hardturn.loads(CHAMPIONS, seed=1, save=tmp_path / "tilt.hardturn") as battle:
        path = battle.path
    before = path.read_bytes()
    log = [entry.text for entry in hardturn.rerun(path, 1, {"thorn.hp": 2, "rules.max_rounds": 9}).log()]
    assert [line.split()[3].rstrip(".") for line in log[:3]] == ["Thorn", "Thorn", "rules.max_rounds"]
    with pytest.raises(hardturn.Malformed, match="only when a unit is added"):
        hardturn.simulate(path, changes={"Thorn.count": 3})
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1..3", "1 2 3"),
        (" 3 .. 1 ", "1 2 3"),
        ("-1..+1", "-1 0 1"),
        ("60..150:30", "60 90 120 150"),
        ("60..120 ft by 60", "60ft 120ft"),
        ("0.5..0.7", "0.5 0.6 0.7"),
        ("2d6..4D6", "2d6 3d6 4d6"),
        ("3d8-1..3d8+1", "3d8-1 3d8+0 3d8+1"),
        ("15..100", "15 20 30 40 50 60 70 80 90 100"),
    ],
)
def test_ranges(text, values):
    assert list(spans.span(text).for_sweep()) == values.split()


@pytest.mark.parametrize("text", ["5", "5..5", "1d6..2d8", "low..high", "1..9:0", "1..9:20", "1.."])
def test_what_is_not_a_range(text):
    with pytest.raises(hardturn.Malformed):
        spans.span(text)


@pytest.mark.parametrize(
    ("path", "text", "values"),
    [
        ("Rose.hp", "60,120", ["60", "120"]),
        ("Rose.hp", "1,000", ["1,000"]),
        ("Rose.at", "3,4", ["3,4"]),
        ("Rose.at", "[3, 4], [5, 6]", ["[3, 4]", "[5, 6]"]),
    ],
)
def test_commas_list_alternatives_unless_they_are_part_of_one_value(path, text, values):
    result = as_typed_in(joust(), 1, changes={path: text}, workers=1)
    assert [one.variant.changes[0].text for one in getattr(result, "variants", [result])] == values


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"Rose.hp": "1..900000:1"}, "from 1 to 50 variants"),
        ({"Rose.hp": "1..3", "Thorn.hp": "1..3"}, "one value at a time"),
        ({"Rose.hp": "0,5"}, "With Rose.hp=0"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_battle(changes, message):
    with pytest.raises(hardturn.Malformed, match=message):
        as_typed_in(joust(), 10**8, changes=changes)
