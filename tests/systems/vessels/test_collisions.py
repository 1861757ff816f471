from fractions import Fraction

import pytest

from tests.systems.vessels.staging import (
    altitude,
    at,
    chance,
    conditions,
    creature,
    damage,
    foe,
    gun,
    odds,
    ones,
    person,
    play,
    refused,
    ship,
    stage,
)

SIZES = ["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
FLAT = {"medium": "1d100", "large": "1d50", "colossal": "1d100"}
"""One die for a size, so that a test can name the damage."""


@pytest.mark.parametrize(("size", "dc"), list(zip(SIZES, [2, 6, 8, 9, 10, 11, 12, 14, 18], strict=True)))
def test_the_dc_is_ten_minus_the_size_modifier(size, dc):
    assert f"= {dc} vs DC {dc}, succeeds" in play(
        stage(ship(handling=1), foe(size=size)), "steer f4", dice=[dc - 1]
    )


def test_they_collide_only_if_both_pilots_fail():
    battle = stage(ship(pilot={"piloting": 4}), foe(size="large", pilot={"piloting": 2}))
    assert odds(battle, "steer f4") == {
        "as ordered": Fraction(179, 200),
        "collides with Hulk": Fraction(21, 200),
    }
    play(battle, "steer f4", dice=[6, 8])
    assert (at(battle), damage(battle)) == ((0, 4), 0)


@pytest.mark.parametrize(("save", "taken"), [(19, 10), (18, 21)])
def test_each_takes_the_dice_for_the_others_size_and_only_the_struck_vessel_saves(save, taken):
    battle = stage(ship(), foe(size="large", pilot={"reflex": 1}), collision_dice=FLAT)
    text = play(battle, "steer f4", dice=[1, 1, save, 21, 33])
    assert "to Hulk (stand-in): 1d100" in text and "to Gull (stand-in): 1d50" in text
    assert (damage(battle, "Hulk"), damage(battle), at(battle)) == (taken, 33, (0, 4))
    assert damage(battle, "Gull pilot") == damage(battle, "Hulk pilot") == 0


@pytest.mark.parametrize(
    ("way", "moved", "save", "mover", "struck"),
    [
        ("S", 30, 1, 28, 28),
        ("S", 30, 20, 28, 14),
        ("SE", 30, 1, 28, 28),
        ("S", 0, 1, 14, 14),
        ("S", 0, 20, 14, 7),
        ("E", 30, 1, 14, 14),
        ("N", 30, 1, 14, 14),
    ],
)
def test_head_on_doubles_when_both_are_moving_nose_to_nose(way, moved, save, mover, struck):
    battle = stage(ship(), foe(facing=way, starting_speed=moved), collision_dice=FLAT)
    play(battle, "steer f3", dice=[1, 1, save, 14, 14])
    assert (damage(battle), damage(battle, "Hulk")) == (mover, struck)


def test_head_on_looks_at_the_struck_vessels_most_recent_turn():
    battle = stage(ship(), foe(count=20, facing="S", starting_speed=90), collision_dice=FLAT)
    play(battle, "steer", "end", "steer f3", dice=[1, 1, 1, 14, 14])
    assert damage(battle) == 14


def test_a_vessel_out_of_control_neither_dodges_nor_saves():
    battle = stage(ship(), foe(), collision_dice=FLAT)
    play(battle, "set Hulk.out_of_control true", "steer f3", dice=[1, 21, 5])
    assert (damage(battle, "Hulk"), damage(battle)) == (21, 5)


def test_a_pilot_may_decline_to_dodge():
    battle = stage(ship(), foe(), collision_dice=FLAT, ask=True)
    battle.supply([1, 1, 9, 9])
    battle.give("steer f3")
    assert "Dodge?" in battle.question.prompt
    battle.answer("no")
    assert damage(battle, "Hulk") == 9


def test_there_is_no_check_across_altitudes():
    play(stage(ship(altitude="medium"), foe()), "steer f5")


def test_one_check_covers_a_long_hull_until_it_is_left():
    battle = stage(ship(speed=600, maneuverability="perfect"), foe(facing="N", footprint=[3, 1]))
    play(battle, "steer f5 r4 f4", dice=[20, 20])


def test_neither_vessel_checks_on_leaving_a_shared_square():
    battle = stage(ship(), foe())
    play(battle, "steer f3", "end", "steer f2", "end", "steer f2", dice=[20])


def test_a_long_ship_enters_squares_by_turning():
    galleon = ship(at=[5, 5], footprint=[3, 1])
    battle = stage(galleon, foe(at=[6, 6]))
    play(battle, "steer r", dice=[20])
    play(battle, "steer f1", "end", "steer", "end", "steer f2")
    play(battle, "steer r2 hard-turn r2 f1", dice=[20, 20])


def test_diagonal_hulls_that_cross_have_met():
    battle = stage(
        ship(at=[-2, -2], facing="NE", footprint=[3, 1]), foe(at=[1, 0], facing="NW", footprint=[3, 1])
    )
    play(battle, "steer f5", dice=[20])


def crowded_square(**flier):
    wreck = {"kind": "wreckage", "size": "medium", "squares": [[0, 3]]}
    others = [
        foe(size="gargantuan", pilot={"piloting": 3}),
        foe("Gnat", 4, size="tiny", pilot={"piloting": 7}, **flier),
    ]
    return stage(ship(pilot={"piloting": 5}), *others, terrain=[wreck], collision_dice=FLAT)


def test_several_objects_are_checked_from_the_largest_until_one_is_hit():
    battle = crowded_square()
    assert odds(battle, "steer f3") == {
        "collides with Hulk": Fraction(3, 25),
        "collides with the wreckage": Fraction(22, 125),
        "collides with Gnat": Fraction(22, 3125),
        "as ordered": Fraction(2178, 3125),
    }
    assert "Gnat" not in play(battle, "steer f4", dice=[6, 9, 3, 12])
    assert damage(battle) == 12


def test_an_object_that_went_unchecked_is_checked_in_its_next_square():
    battle = crowded_square(facing="N", footprint=[3, 1], at=[0, 4])
    assert "Avoiding Gnat" in play(battle, "steer f4", dice=[6, 9, 3, 12, 20])


@pytest.mark.parametrize(("lot", "first"), [(1, "Hulk"), (2, "Tub")])
def test_a_die_orders_objects_of_one_size(lot, first):
    text = play(stage(ship(), foe(), foe("Tub", 4)), "steer f3", dice=[lot, 20, 20])
    assert text.split("Avoiding ")[1].startswith(first)


def test_a_ground_obstacle_hits_like_the_ground_but_is_avoided_by_its_own_size():
    tower = {"kind": "building", "name": "the tower", "size": "small", "squares": [[0, 2]], "hp": 30}
    battle = stage(ship(), terrain=[tower], collision_dice=FLAT)
    assert "vs DC 9" in play(battle, "steer f3", dice=[8, 30, 50])
    assert damage(battle) == 100
    assert battle.view().scene().features == ()


def test_an_obstacle_is_checked_only_at_altitudes_that_it_reaches():
    terrain = [{"kind": "forest", "squares": [[0, 1]]}, {"kind": "rock", "squares": [[0, 2], [0, 5]]}]
    battle = stage(ship(), terrain=terrain)
    play(battle, "steer f3 up", dice=[20])
    play(battle, "steer f3")


def test_nothing_slips_diagonally_through_a_wall():
    battle = stage(ship(facing="NE"), terrain=[{"kind": "wall", "line": [[-2, 5], [5, -2]]}])
    assert "Avoiding the wall" in play(battle, "steer f4", dice=[20])


def test_a_new_altitude_is_entered_at_the_end_of_the_action():
    others = [foe("High", 4, altitude="high", at=[0, 1]), foe("Middle", 3, altitude="medium"), foe()]
    text = play(stage(ship(altitude="high"), *others), "steer f3 down2", dice=[20, 20])
    assert "Avoiding High" in text and "Avoiding Hulk" in text and "dive" not in text


def test_a_pilot_takes_ten_only_out_of_combat_and_only_when_told():
    refused(stage(ship(), foe()), "steer f3 take10", "In combat")
    battle = stage(ship(), foe(), combat=False)
    assert chance(battle, "steer f3", "collides") > 0
    assert "taking 10" in play(battle, "steer f3 take10")


def test_a_creature_takes_ten_by_itself_even_in_combat():
    battle = stage(creature(), foe(size="colossal", at=[0, 1]))
    assert "= 18 vs DC 18" in play(battle, "steer f2")


def test_a_ram_waives_only_the_movers_check():
    battle = stage(ship(), foe(), collision_dice=FLAT)
    refused(battle, "steer f2 ram Hulk", "does not enter")
    assert chance(battle, "steer f3 ram Hulk", "collides") == Fraction(9, 20)
    play(battle, "steer f3 ram Hulk", dice=[9, 20, 21, 5])
    assert (damage(battle, "Hulk"), damage(battle)) == (10, 5)
    refused(stage(ship(altitude="medium"), foe()), "steer f3 ram Hulk", "own altitude")


def test_a_ship_that_dies_in_its_own_ram_ends_its_turn():
    battle = stage(ship(hp=1), ship("Tern", 10, at=[9, 9]), foe(), collision_dice=FLAT)
    play(battle, "steer f6 ram Hulk", dice=[1, 1, 5, 5, *ones(10)])
    assert (at(battle), altitude(battle), conditions(battle)) == ((0, 3), "ground", ["destroyed"])
    assert (battle.acting, damage(battle, "Gull pilot")) == ("Tern pilot", 10)


def guarded(arc, **keys):
    return foe(weapon=[gun(arc=arc, station="gun")], crew=[person("Gunner", 1, "gun")], **keys)


def test_entering_draws_an_attack_from_the_side_approached_before_the_check():
    text = play(stage(ship(), guarded("starboard")), "steer f3", dice=[15, 1, 1, 1, 20])
    assert text.index("attack of opportunity") < text.index("Avoiding Hulk")
    play(stage(ship(), guarded("port")), "steer f3", dice=[20])


def test_a_gunner_has_one_attack_of_opportunity_a_round_and_only_against_enemies():
    battle = stage(ship(), ship("Tern", 14, at=[0, -1], size="small"), guarded("starboard"))
    play(battle, "steer f5", "end", dice=[1, 20])
    play(battle, "steer f4", dice=[20])
    play(stage(ship(), guarded("starboard", side="Red")), "steer f3", dice=[20])


def test_hand_weapons_and_claws_make_no_attack_of_opportunity():
    archer = person("Archer", 1, weapon=[gun("Bow")])
    play(stage(ship(), foe(crew=[archer])), "steer f3", dice=[20])
    wyvern = creature(count=1, side="Blue", at=[0, 3], facing="S", weapon=[{"name": "Bite"}])
    play(stage(ship(), wyvern), "steer f3", dice=[20])


def test_a_hidden_vessel_is_revealed_when_its_square_is_entered():
    battle = stage(ship(), foe(hidden=True))
    assert "Hulk is revealed" in play(battle, "steer f3", dice=[20])
