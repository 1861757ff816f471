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
    ones,
    person,
    play,
    refused,
    ship,
    stage,
    warnings,
)

FLAT = {"colossal": "1d100", "medium": "1d100"}
FALLING = ["out of control", "plummeting"]


def plummeting(**keys):
    """In round 2, having fallen short in round 1."""
    battle = stage(ship(min_speed=60, **keys), collision_dice=FLAT)
    play(battle, "steer", "end")
    return battle


def test_an_unsteered_vessel_drifts_as_far_as_last_round_and_one_action_regains_control():
    battle = stage(ship(min_speed=60), foe(at=[9, 9]))
    play(battle, "steer f5", "end", "steer", "end")
    assert "drift 150 ft" in warnings(battle, "end")
    play(battle, "end")
    assert (at(battle), conditions(battle)) == ((0, 10), [])
    play(battle, "steer", "end")
    assert conditions(battle) == ["out of control"]
    play(battle, "steer f2")
    assert conditions(battle) == []


def test_the_starting_speed_keeps_an_unsteered_vessel_up():
    battle = stage(ship(min_speed=80))
    play(battle, "end", "end", "end")
    assert (at(battle), conditions(battle)) == ((0, 8), ["out of control"])


def test_a_hovering_pilot_may_full_attack_and_is_left_flat_footed():
    battle = stage(ship(pilot={"bab": 6}, weapon=[gun(rate=2)]), foe())
    play(battle, "fire Ballista at Hulk", "fire Ballista at Hulk", "end", "steer", "end", dice=[1, 1])
    assert (at(battle), conditions(battle)) == ((0, 0), ["out of control"])


def test_a_creature_stays_in_control_without_moving_but_must_still_keep_its_speed():
    battle = stage(creature(starting_speed=60))
    play(battle, "end")
    assert (at(battle, "Wyvern"), conditions(battle, "Wyvern")) == ((0, 0), [])
    battle = stage(creature(min_speed=30))
    play(battle, "end")
    assert conditions(battle, "Wyvern") == FALLING


def test_a_plummet_first_drops_a_round_after_it_starts_and_ends_in_the_ground():
    battle = plummeting(altitude="high")
    for band in ("high", "medium", "low"):
        assert (altitude(battle), conditions(battle)) == (band, FALLING)
        play(battle, "end", dice=[50, *ones(20)] if band == "low" else [])
    assert (altitude(battle), damage(battle), damage(battle, "Gull pilot")) == ("ground", 200, 20)


def test_water_triples_an_impact_and_a_fall_from_low_is_ten_dice():
    battle = stage(ship(min_speed=60), collision_dice=FLAT, surface="water")
    play(battle, "steer", "end", "end", dice=[50, *ones(10)])
    assert (damage(battle), damage(battle, "Gull pilot")) == (150, 10)


def test_a_vessel_held_up_by_other_means_does_not_plummet():
    assert conditions(plummeting(buoyant=True)) == []


def test_recovery_is_dc_20_twice_a_turn_at_the_altitude_fallen_to():
    battle = plummeting(altitude="high", pilot={"piloting": 4}, handling=1)
    play(battle, "end")
    refused(battle, "steer f2", "steer recover")
    assert chance(battle, "steer recover f2", "recovers") == Fraction(3, 10)
    play(battle, "steer recover f2", "steer f2 recover", "end", dice=[14, 15])
    assert (altitude(battle), at(battle), conditions(battle)) == ("medium", (0, 2), [])


def test_failing_every_try_drops_it():
    battle = plummeting(altitude="medium")
    play(battle, "steer recover", "steer recover", "end", dice=[19, 19])
    assert (altitude(battle), conditions(battle)) == ("low", FALLING)


def test_a_recovery_holds_only_with_minimum_speed():
    battle = stage(ship(min_speed=90, glide_speed=60, altitude="medium"))
    play(battle, "set Gull.powered false", "steer f2", "end")
    assert "plummeting" in conditions(battle)
    play(battle, "steer recover f2", "end", dice=[20])
    assert altitude(battle) == "low" and "plummeting" in conditions(battle)


def test_power_lost_after_flying_is_safe_that_round_with_no_distance_left():
    battle = stage(ship(min_speed=90, glide_speed=60))
    play(battle, "steer f4", "set Gull.powered false")
    refused(battle, "steer f1", "0 ft left")
    play(battle, "end")
    assert conditions(battle) == ["gliding"]


def test_a_glider_cannot_drift_faster_than_it_glides():
    battle = stage(ship(min_speed=90, glide_speed=60, starting_speed=240, powered=False))
    play(battle, "end")
    assert at(battle) == (0, 2) and "plummeting" in conditions(battle)


def test_restoring_power_does_not_end_a_plummet():
    battle = plummeting(glide_speed=30, powered=False)
    play(battle, "set Gull.powered true")
    assert conditions(battle) == FALLING


def test_a_creature_with_ten_always_recovers():
    battle = stage(creature(min_speed=30, piloting=2))
    play(battle, "end", "steer recover f1", "end")
    assert conditions(battle, "Wyvern") == []


def test_dropping_into_an_occupied_square_fails_the_check_but_the_other_may_dodge():
    battle = stage(ship(min_speed=60, altitude="medium"), foe(at=[0, 0]))
    play(battle, "steer", "end", "steer", "end", "end", "steer")
    assert "Hulk pilot, Avoiding Gull" in play(battle, "end", dice=[10])


def test_a_dead_pilot_dodges_nothing_and_the_vessel_drifts_on_their_count():
    gull = ship(min_speed=60, crew=[person("Wren", 20)])
    battle = stage(gull, foe(count=12, at=[-2, 5]), collision_dice=FLAT)
    play(battle, "end", "steer f5", "end", 'set "Gull pilot".hp -10')
    assert conditions(battle) == []
    play(battle, "steer f4", "end", dice=[1, 7, 7])
    assert (damage(battle), at(battle)) == (7, (0, 5))
    play(battle, "end")
    assert (battle.acting, at(battle), conditions(battle)) == ("Hulk pilot", (0, 10), ["out of control"])


def test_someone_who_takes_the_helm_in_time_stops_the_drift():
    battle = stage(ship(starting_speed=90, crew=[person("Wren", 20)]))
    play(battle, 'set "Gull pilot".hp -10', "move helm", "steer f1", "end")
    assert (battle.round, at(battle), conditions(battle)) == (2, (0, 1), [])


def test_there_is_one_pilot_a_round():
    battle = stage(ship(speed=180, crew=[person("Bo", 9, "co-pilot")]))
    play(battle, "steer f4", "end", 'set "Gull pilot".hp -10')
    refused(battle, "steer f1", "one pilot")
    play(battle, "end", "steer f6")
    assert at(battle) == (0, 10)


def test_a_second_pilot_may_steer_if_the_first_did_not_but_the_drift_counts():
    battle = stage(ship(speed=180, starting_speed=120, crew=[person("Bo", 9, "helm")]))
    play(battle, "end")
    refused(battle, "steer f3", "60 ft left")
    play(battle, "steer f2", "end")
    assert conditions(battle) == []


def test_anyone_at_the_helm_may_try_to_end_a_plummet():
    battle = stage(ship(min_speed=60, crew=[person("Bo", 9)]))
    play(battle, "steer f2 hard-climb", "steer recover", "end", "move helm", "steer recover", dice=[1, 1, 20])
    assert conditions(battle) == []


def test_in_space_a_pilotless_ship_drifts_until_one_action_stops_it_dead():
    battle = stage(ship(min_speed=90), gravity=False)
    play(battle, "steer f8", "end", "end", "end")
    assert (at(battle), conditions(battle)) == ((0, 24), ["out of control"])
    play(battle, "steer", "end", "end")
    assert at(battle) == (0, 24)


@pytest.mark.parametrize(
    ("full", "hp", "shown"),
    [
        (40, 0, ["crippled", "out of control"]),
        (40, -1, ["disabled", *FALLING]),
        (40, -19, ["disabled", *FALLING]),
        (40, -20, ["destroyed"]),
        (45, -22, ["disabled", *FALLING]),
        (45, -23, ["destroyed"]),
    ],
)
def test_damage_states(full, hp, shown):
    battle = stage(ship(hp=full))
    battle.give(f"set Gull.hp {hp}")
    assert conditions(battle) == shown


def test_at_zero_sails_and_unpowered_guns_work_and_below_it_nothing_does():
    battle = stage(ship(weapon=[gun(), gun("Beam", powered=True)]), foe(at=[0, 20]))
    play(battle, "set Gull.hp 0", "steer f8")
    refused(battle, "fire Beam at Hulk", "needs power")
    assert chance(battle, "fire Ballista at Hulk", "hits")
    play(battle, "set Gull.hp -1")
    refused(battle, "steer recover", "disabled")
    refused(battle, "fire Ballista at Hulk", "disabled")


def test_a_disabled_vessel_is_in_the_battle_until_it_hits():
    battle = stage(ship(), foe(), collision_dice=FLAT)
    play(battle, "set Hulk.hp -1", "steer", "end", "end", "steer", "end")
    assert battle.result is None
    play(battle, "end", dice=[1, *ones(10)])
    assert battle.result == "Red"


def test_a_repair_lets_a_disabled_vessel_recover():
    battle = stage(ship(engineering=2, altitude="high", crew=[person("Odo", 20, engineering=3)]))
    play(battle, "set Gull.hp -5")
    assert chance(battle, "repair", "no repair") == Fraction(9, 20)
    play(battle, "repair", "end", "steer recover", dice=[10, 3, 4, 20])
    assert (battle.units["Gull"]["hp"], conditions(battle)) == (2, [])


def test_a_destroyed_vessel_falls_at_once_and_hits_each_passenger_once():
    battle = stage(ship(), foe(altitude="medium", crew=[person("Wren", 1)]))
    play(battle, "set Hulk.hp -500", dice=[2] * 20)
    assert (altitude(battle, "Hulk"), damage(battle, "Wren"), damage(battle, "Hulk pilot")) == (
        "ground",
        40,
        40,
    )
    assert battle.result == "Red"


def test_a_vessel_destroyed_by_its_impact_does_not_drop_its_crew_twice():
    battle = plummeting(hp=10)
    play(battle, "end", dice=[50, *ones(10)])
    assert (conditions(battle), damage(battle, "Gull pilot")) == (["destroyed"], 10)


def test_a_dead_mount_drops_its_rider():
    battle = stage(creature(crew=[person("Knight", 1, "saddle")]))
    play(battle, "set Wyvern.hp -10", dice=ones(10))
    assert (altitude(battle, "Wyvern"), damage(battle, "Knight")) == ("ground", 10)


def test_the_last_of_a_side_is_not_left_hanging_unconscious():
    battle = stage(ship(), creature(count=1, side="Blue", at=[5, 5]), collision_dice=FLAT)
    play(battle, "set Wyvern.hp -1", dice=[10])
    assert (altitude(battle, "Wyvern"), battle.result) == ("ground", "Red")


@pytest.mark.parametrize(
    ("band", "doomed"), [("low", Fraction(49, 100)), ("high", Fraction(117649, 1_000_000))]
)
def test_the_chance_of_never_pulling_out_at_five(band, doomed):
    battle, falling = plummeting(altitude=band, pilot={"piloting": 5}), 1
    while altitude(battle) != "ground":
        for _ in range(2):
            falling *= chance(battle, "steer recover f2", "keeps falling")
            play(battle, "steer recover f2", dice=[14])
        battle.give("end")
    assert falling == doomed
