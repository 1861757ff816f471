import pytest

from tests.systems.starships.staging import BEAM, hero, odds, place, play, refusal, rock, ship, stage


def tug(name="Tug", at=(4, 0), size="transport", **keys):
    return ship(name, at, size=size, footprint=[1, 1], speed="docking", weapon=[BEAM], **keys)


def caught(holder="transport", at=(4, 0), piloting=0, faces=(), **keys):
    """It is Hero's turn, and Tug has just taken hold of it."""
    battle = stage(
        tug(at=at, size=holder), hero(size="transport", piloting=piloting), faces=[19, *faces], **keys
    )
    play(battle, "fire Beam at Hero", "end")
    return battle


def is_held(battle, name="Hero"):
    return "held" in battle.units[name]["conditions"]


@pytest.mark.parametrize(("total", "x", "held"), [(9, 1, True), (10, 0, True), (19, 0, True), (20, 0, False)])
def test_ten_resists_and_twenty_escapes(total, x, held):
    battle = caught(faces=[total])
    play(battle, "escape")
    assert (place(battle), is_held(battle)) == ((x, 0, "N"), held)


@pytest.mark.parametrize(
    ("holder", "escapes", "resists", "pulled"),
    [
        ("transport", "3/10", "1/2", "1/5"),
        ("fighter", "51/100", "9/20", "1/25"),
        ("cruiser", "9/100", "11/20", "9/25"),
    ],
)
def test_the_size_of_the_beam_ship_gives_advantage_or_disadvantage(holder, escapes, resists, pulled):
    assert odds(caught(holder, piloting=5), "escape") == {
        "escapes": escapes,
        "resists": resists,
        "is pulled": pulled,
    }


def test_a_beam_takes_hold_with_an_attack_roll():
    assert odds(stage(tug(), hero()), "fire Beam at Hero") == {"holds Hero": "9/20", "misses": "11/20"}


def test_a_held_ship_turns_in_place_and_rolls_once_a_turn():
    battle = caught(faces=[12])
    assert "can only turn in place" in refusal(battle, "fly f2")
    play(battle, "escape", "fly r2")
    assert "once a turn" in refusal(battle, "escape")
    assert "cannot dodge" in refusal(battle, "dodge")
    assert place(battle) == (0, 0, "E")


def test_a_ship_that_escapes_flies_the_same_turn():
    battle = caught(faces=[20])
    play(battle, "escape", "fly f4")
    assert place(battle) == (0, 4, "N")


def test_the_beam_persists_and_ending_the_turn_makes_the_roll():
    battle = caught(faces=[2, 2])
    assert "has not rolled" in battle.preview("end").warnings[0]
    play(battle, "end", "end", "end")
    assert (place(battle), is_held(battle)) == ((2, 0, "N"), True)


def test_a_ship_out_of_control_careers_on_once_it_is_free():
    battle = caught(faces=[1, 20])
    play(battle, "speed ramming")
    assert place(battle) == (0, 0, "N")
    play(battle, "escape")
    assert place(battle) == (0, 2, "N")


def mutual(faces):
    frigate = tug("Frigate", (0, 0), "frigate", side="Red", piloting=3)
    battle = stage(
        frigate, tug("Cruiser", (4, 0), "cruiser", piloting=3), faces=[19, 19, 19, 19, 7, 7, *faces]
    )
    play(battle, "fire Beam at Cruiser", "end", "fire Beam at Frigate", "end")
    return battle


def test_mutual_beams_are_separate_links():
    battle = mutual([18, 7, 4, 17])
    assert "= 10" in play(battle, "escape", "end")
    assert "= 20" in play(battle, "escape")
    assert (is_held(battle, "Frigate"), is_held(battle, "Cruiser")) == (True, False)
    assert (place(battle, "Frigate")[0], place(battle, "Cruiser")[0]) == (0, 4)


def test_mutual_beams_pull_each_ship_on_its_own_turn_and_stop_adjacent():
    battle = mutual([1] * 8)
    play(battle, "end", "end")
    assert (place(battle, "Frigate")[0], place(battle, "Cruiser")[0]) == (1, 3)
    assert "Avoid" not in play(battle, "end", "end")
    assert (place(battle, "Frigate")[0], place(battle, "Cruiser")[0], battle.faces_left) == (2, 3, 0)


def test_two_beams_on_one_ship_are_two_rolls():
    battle = stage(tug(), tug("Other", (-4, 0)), hero(size="transport"), faces=[19, 19, 20, 3])
    play(battle, "fire Beam at Hero", "end", "fire Beam at Hero", "end", "escape")
    assert (place(battle), [beam.source for beam in battle.state.beams]) == ((-1, 0, "N"), ["Other"])


def test_being_pulled_into_something_else_is_a_hazard():
    battle = caught(faces=[1, 12], terrain=[rock((1, 0))])
    assert "slips past Rock" in play(battle, "escape")


def test_a_house_rule_pulls_farther_but_never_into_the_beam_ship():
    battle = caught(at=(4, 2), faces=[1], rules={"tractor_pull": 9})
    play(battle, "escape")
    assert place(battle) == (3, 2, "N")


@pytest.mark.parametrize("order", ["release", "fly r2 f1", "set Tug.hp 0", "remove Tug"])
def test_a_beam_ends_on_release_out_of_range_or_with_its_ship(order):
    battle = caught(at=(8, 0), faces=[12])
    play(battle, "end")
    assert is_held(battle)
    play(battle, order)
    assert not is_held(battle)


def test_a_beam_holds_one_ship_at_a_time():
    battle = stage(tug(), hero(size="transport"), ship("Wing", (8, 0), "Red"), faces=[19, 12, 19])
    play(battle, "fire Beam at Hero", "end", "end", "end")
    assert "already holds" in refusal(battle, "fire Beam at Hero")
    play(battle, "fire Beam at Wing")
    assert (is_held(battle), is_held(battle, "Wing")) == (False, True)
