import pytest

from tests.systems.starships.staging import GUN, hero, odds, place, play, refusal, rock, ship, stage


@pytest.mark.parametrize(
    ("size", "dc", "dice"),
    [("fighter", 10, 2), ("transport", 12, 4), ("frigate", 14, 6), ("cruiser", 16, 8), ("station", 18, 10)],
)
def test_size_sets_the_dc_and_the_damage(size, dc, dice):
    battle = stage(hero(), terrain=[rock((0, 1), size)], faces=[dc, dc - 1] + [3] * dice)
    play(battle, "fly f2")
    assert battle.units["Hero"]["hp"] == 100
    play(battle, "end", "set Hero.at [0, 0]", "fly f2")
    assert (battle.units["Hero"]["hp"], battle.faces_left) == (100 - 3 * dice, 0)
    assert place(battle) == (0, 2, "N")


@pytest.mark.parametrize(
    ("speed", "squares", "avoids"),
    [("docking", 1, "319/400"), ("attack", 5, "11/20"), ("ramming", 9, "121/400")],
)
def test_docking_speed_gives_advantage_and_ramming_speed_disadvantage(speed, squares, avoids):
    battle = stage(hero(speed=speed), terrain=[rock((0, 1), "fighter")])
    assert odds(battle, f"fly f{squares}")["avoids Rock"] == avoids


def test_two_advantages_and_one_disadvantage_are_one_plain_d20():
    battle = stage(hero(speed="docking"), terrain=[rock((0, 1), "fighter")], faces=[10, 1])
    play(battle, "effect Beacon on Hero advantage hazard", "effect Glare on Hero disadvantage piloting")
    assert odds(battle, "fly f1")["avoids Rock"] == "11/20"
    assert "slips past" in play(battle, "fly f1")
    assert battle.faces_left == 1


def test_advantages_do_not_stack():
    battle = stage(hero(speed="docking"), terrain=[rock((0, 1), "fighter")])
    play(battle, "effect Beacon on Hero advantage hazard")
    assert odds(battle, "fly f1")["avoids Rock"] == "319/400"


def test_each_ship_takes_damage_by_the_size_of_the_other():
    battle = stage(hero(), ship("Barge", (0, 2), size="transport"), faces=[11, 1, 2, 3, 4, 9, 9])
    play(battle, "fly f3")
    assert (battle.units["Hero"]["hp"], battle.units["Barge"]["hp"]) == (90, 82)


def test_a_second_fighter_enters_freely_and_a_third_rolls_once():
    battle = stage(hero(), ship("Wing", (2, 2), "Red", facing="W"), ship("Foe", (0, 2)), faces=[10, 1])
    assert "dogfight with Foe" in play(battle, "fly f2", "end")
    assert battle.faces_left == 2
    assert battle.units["Foe"]["conditions"] == ["dogfighting"]
    assert "vs DC 10" in play(battle, "fly f2")
    assert battle.faces_left == 1


def test_the_third_fighter_rolls_against_the_largest_craft_present():
    others = ship("A", (0, 2)), ship("B", (0, 2)), ship("Big", (0, 1), size="cruiser")
    assert odds(stage(hero(hp=500), *others[1:]), "fly f2") == {"as ordered": "1"}
    assert odds(stage(hero(hp=500), *others), "fly f2") == {"avoids Big": "1/4", "collides with Big": "3/4"}


@pytest.mark.parametrize(
    ("mine", "theirs", "dc"), [("fighter", "transport", 12), ("transport", "fighter", 10)]
)
def test_only_two_fighters_share_a_square_without_a_check(mine, theirs, dc):
    battle = stage(hero(size=mine), ship("Foe", (0, 2), size=theirs), faces=[20])
    assert f"vs DC {dc}" in play(battle, "fly f2")


def test_crossing_a_hull_of_many_squares_is_one_check():
    battle = stage(hero(speed="attack"), ship("Big", (0, 4), size="cruiser"), faces=[16, 1])
    play(battle, "fly f8")
    assert battle.faces_left == 1


def test_coming_back_into_a_hazard_is_a_new_check():
    field = {"name": "Field", "squares": [[0, 0], [0, 1], [0, 3]]}
    battle = stage(hero(), terrain=[field])
    assert len(battle.preview("fly f2").checks) == 0
    assert len(battle.preview("fly f3").checks) == 1


def test_a_long_hull_meets_what_it_swings_into():
    battle = stage(hero(size="frigate", speed="docking"), terrain=[rock((1, 1))])
    assert odds(battle, "fly l") == {"as ordered": "1"}
    assert "avoids Rock" in odds(battle, "fly r")


def test_a_slanting_wall_has_no_diagonal_gaps():
    battle = stage(hero(facing="NE"), terrain=[{"name": "Wall", "kind": "wall", "line": [[-3, 6], [6, -3]]}])
    assert "avoids Wall" in odds(battle, "fly f4")


def test_a_ship_destroyed_on_its_own_move_stops_there_and_the_next_character_plays():
    ships = hero(hp=1), ship("Wing", (9, 9), "Red"), ship("Foe", (20, 20))
    battle = stage(*ships, terrain=[rock((0, 1))], faces=[1])
    play(battle, "fly f4")
    assert (place(battle), battle.acting) == ((0, 1, "N"), "Wing pilot")
    assert battle.units["Hero"]["conditions"] == ["destroyed"]


def test_a_wreck_is_no_hazard_and_no_target():
    battle = stage(hero(weapon=[GUN]), ship("Hulk", (0, 2), size="transport"), ship("Foe", (30, 0)))
    play(battle, "set Hulk.hp 0")
    assert odds(battle, "fly f4") == {"as ordered": "1"}
    assert "still in the battle" in refusal(battle, "fire Gun at Hulk")


def test_house_rules_replace_the_hazard_figures():
    rules = {"hazard_dc": 5, "hazard_dc_per_size": 10, "hazard_damage": "1d4"}
    battle = stage(hero(), terrain=[rock((0, 1))], rules=rules, faces=[14, 4, 3])
    assert "vs DC 15" in play(battle, "fly f2")
    assert battle.units["Hero"]["hp"] == 93


def test_a_hidden_ship_is_revealed_when_its_square_is_entered():
    battle = stage(hero(), ship("Ghost", (0, 2), hidden=True))
    assert "Ghost is revealed" in play(battle, "fly f3")
