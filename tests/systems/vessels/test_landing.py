from fractions import Fraction

import pytest

import hardturn
from tests.systems.vessels.staging import (
    altitude,
    at,
    chance,
    conditions,
    damage,
    facing,
    foe,
    gun,
    odds,
    play,
    refused,
    ship,
    stage,
    warnings,
)

FLAT = {"colossal": "1d100"}
APPROACH = ("steer 30ft", "steer 30ft", "end")


def lander(piloting=0, combat=True, surface="ground", **keys):
    block = ship(**{"min_speed": 60, "pilot": {"piloting": piloting}} | keys)
    return stage(block, collision_dice=FLAT, combat=combat, surface=surface)


def test_arthaks_perfect_landing():
    battle = lander(4)
    assert "= 19 vs DC 15" in play(battle, "steer 60ft land", dice=[15])
    assert conditions(battle) == ["rolling out"]
    play(battle, "steer 60ft", "end", "end")
    assert (at(battle), altitude(battle), conditions(battle), damage(battle)) == ((0, 4), "ground", [], 0)


def test_silats_landing_with_her_dice():
    battle = hardturn.load("landing", seed=1)
    assert "= 21 vs DC 15" in play(battle, "steer 80ft land", dice=[15])
    refused(battle, "steer 80ft", "40 ft left")
    play(battle, "steer 40ft", "end")
    assert "= 26 vs DC 25" in play(battle, "steer 20ft stop", "end", dice=[20])
    assert (at(battle, "Hulk"), conditions(battle, "Hulk"), damage(battle, "Hulk")) == ((0, 4), [], 0)


def test_a_landing_is_straight_from_low_at_minimum_speed():
    refused(lander(altitude="medium"), "steer f2 land", "starts at low")
    refused(lander(), "steer f1 land", "60 ft straight")
    refused(lander(), "steer f2 r f2 land", "60 ft straight")


@pytest.mark.parametrize(("surface", "taken"), [("ground", 100), ("water", 50)])
def test_a_failed_landing_is_colossal_damage_doubled_on_land(surface, taken):
    battle = lander(surface=surface, lands_on="both")
    play(battle, "steer f2 land", "end", dice=[14, 50])
    assert (altitude(battle), damage(battle), damage(battle, "Gull pilot")) == ("ground", taken, 0)


def test_the_wrong_surface_is_a_crash():
    battle = stage(ship(), terrain=[{"kind": "water", "squares": [[0, 2]]}], collision_dice=FLAT)
    assert "will crash" in warnings(battle, "steer f2 land")
    play(battle, "steer f2 land", dice=[50])
    assert damage(battle) == 50


def test_one_rank_lands_by_taking_ten_after_two_rounds_of_approach():
    battle = lander(1, combat=False)
    play(battle, *APPROACH)
    assert chance(battle, "steer 60ft land take10", "crashes") == 1
    assert "= 15 vs DC 15" in play(battle, *APPROACH, "steer 60ft land take10")
    refused(lander(10), "steer 60ft land take10", "In combat")


@pytest.mark.parametrize("rounds", [3, 4])
def test_the_approach_bonus_stops_at_six(rounds):
    battle = lander(2)
    assert odds(battle, "steer f2 land") == {"crashes": Fraction(3, 5), "lands": Fraction(2, 5)}
    play(battle, *APPROACH * rounds)
    assert chance(battle, "steer f2 land", "crashes") == Fraction(3, 10)


@pytest.mark.parametrize("spoiler", [("steer f1 sr1", "steer f1"), ("steer f2",), ("steer f3", "steer f1")])
def test_any_other_round_spoils_the_approach_at_no_further_cost(spoiler):
    battle = lander(2)
    play(battle, *APPROACH, *spoiler, "end")
    assert chance(battle, "steer f2 land", "crashes") == Fraction(3, 5)


@pytest.mark.parametrize(("piloting", "safe"), [(4, 0), (5, Fraction(1, 20)), (6, Fraction(1, 10))])
@pytest.mark.parametrize("order", ["steer 30ft stop", "steer f1 r f1", "steer"])
def test_stopping_or_turning_early_is_dc_25(piloting, safe, order):
    battle = lander(piloting)
    play(battle, "steer f2 land", dice=[20])
    assert 1 - chance(battle, order, "crashes") == safe


def test_once_the_roll_out_is_paid_turning_and_stopping_are_free():
    battle = lander()
    play(battle, "steer f2 land", "steer f2 r stop", dice=[20])
    assert (facing(battle), damage(battle)) == ("NE", 0)


@pytest.mark.parametrize("order", ["end", "do standard wave"])
def test_not_steering_the_roll_out_with_the_next_action_is_a_crash(order):
    battle = lander()
    play(battle, "steer f2 land", dice=[20])
    assert "will crash" in warnings(battle, order)
    play(battle, order, dice=[50])
    assert damage(battle) == 100


def test_a_touchdown_on_the_second_action_rolls_out_next_round():
    battle = stage(ship(min_speed=60, weapon=[gun()]), foe(at=[0, 20]), collision_dice=FLAT)
    play(battle, "fire Ballista at Hulk", "steer f2 land", "end", "steer", "end", dice=[1, 20])
    assert chance(battle, "fire Ballista at Hulk", "crashes") == 1
    play(battle, "steer f2")
    assert conditions(battle) == []


def test_with_no_speed_left_a_steer_of_nothing_keeps_the_roll_out():
    battle = lander(speed=60)
    play(battle, "steer f2 land", "steer 0ft", "end", "steer f2", "end", dice=[20])
    assert damage(battle) == 0


def test_a_failed_take_off_stays_down_and_can_be_tried_again():
    battle = lander(2, altitude="ground")
    refused(battle, "steer f1 take-off", "60 ft straight")
    refused(battle, "steer f2 up", "take-off")
    assert odds(battle, "steer f6 take-off") == {"stays down": Fraction(3, 5), "takes off": Fraction(2, 5)}
    play(battle, "steer f2 take-off", dice=[12])
    assert (altitude(battle), damage(battle)) == ("ground", 0)
    play(battle, "steer f2 take-off", "end", dice=[13])
    assert (altitude(battle), conditions(battle)) == ("low", [])


def test_a_pilot_can_take_ten_on_take_off_even_in_combat():
    battle = lander(5, altitude="ground")
    play(battle, "steer f2 take-off take10")
    assert altitude(battle) == "low"


def test_a_vessel_that_hovers_still_rolls_but_needs_no_run():
    battle = lander(min_speed=0)
    play(battle, "steer land", "end", "end", "steer take-off", dice=[15, 15])
    assert (at(battle), altitude(battle), damage(battle)) == ((0, 0), "low", 0)


def test_taking_off_under_another_vessel_enters_its_square():
    battle = stage(ship(altitude="ground"), foe())
    assert "Avoiding Hulk" in play(battle, "steer f3 take-off", dice=[15, 10])
