import pytest

from tests.systems.vessels.staging import (
    altitude,
    at,
    conditions,
    creature,
    facing,
    foe,
    person,
    play,
    refused,
    ship,
    stage,
    warnings,
)


def test_a_vehicle_splits_its_speed_between_two_actions_and_never_exceeds_it():
    battle = stage(ship())
    play(battle, "steer 180ft")
    refused(battle, "steer 90ft", "90 ft, and Gull has 60 ft left")
    play(battle, "steer 60ft")
    assert at(battle) == (0, 8)
    refused(battle, "steer", "no actions left")


def test_only_a_creature_can_run_or_double_move():
    vehicle = stage(ship(speed=60))
    refused(vehicle, "steer run f3", "Only a creature can run")
    play(vehicle, "steer f2")
    refused(vehicle, "steer f1", "0 ft left")
    battle = stage(creature())
    refused(battle, "steer f3", "60 ft for one action")
    play(battle, "steer f2", "steer f2", "end")
    assert at(battle, "Wyvern") == (0, 4)
    refused(battle, "steer run f9", "240 ft")
    refused(battle, "steer run f2 r f2", "straight")
    play(battle, "steer run f8")
    assert at(battle, "Wyvern") == (0, 12)
    refused(battle, "steer f1", "no actions left")


@pytest.mark.parametrize(("second", "falls"), [("60ft", False), ("30ft", True)])
def test_minimum_speed_is_counted_over_the_round(second, falls):
    battle = stage(ship(min_speed=90))
    play(battle, "steer 30ft", f"steer {second}")
    assert ("30 ft short of Minimum Speed: you will plummet" in warnings(battle, "end")) == falls
    play(battle, "end")
    assert ("plummeting" in conditions(battle)) == falls


def test_feet_left_over_are_carried_towards_the_next_square():
    battle = stage(ship(speed=120, min_speed=80))
    play(battle, "steer 80ft")
    assert at(battle) == (0, 2)
    play(battle, "steer 40ft")
    assert at(battle) == (0, 4)


def test_carried_feet_pay_for_a_square_that_speed_alone_cannot():
    battle = stage(ship(speed=120))
    play(battle, "steer 80ft", "steer f2", "end")
    assert at(battle) == (0, 4)
    refused(battle, "steer f5", "150 ft")


def test_a_slow_balloon_moves_two_squares_in_three_rounds():
    battle = stage(ship(speed=20))
    play(battle, *["steer 20ft", "end"] * 3)
    assert at(battle) == (0, 2)


@pytest.mark.parametrize("way", ["NE", "SE", "SW", "NW"])
@pytest.mark.parametrize(
    ("diagonals", "costs"), [("alternating", [30, 90, 120, 180]), ("flat", [30, 60, 90, 120])]
)
def test_diagonals_cost_the_same_in_every_direction(way, diagonals, costs):
    battle = stage(ship(facing=way), diagonals=diagonals)
    for squares, cost in enumerate(costs, 1):
        play(battle, f"steer f{squares}")
        assert battle.state.find("Gull").flown_ft == cost
        battle.undo()


def test_diagonals_alternate_across_actions_and_start_afresh_each_round():
    battle = stage(ship(facing="NE", speed=120))
    play(battle, "steer f1")
    refused(battle, "steer f3", "150 ft")
    play(battle, "steer f2", "end", "steer f3")
    assert at(battle) == (6, 6)


def test_slides_are_cheap_when_facing_diagonally():
    battle = stage(ship(facing="NE"))
    refused(battle, "steer f1 sl3", "Max Turn")
    play(battle, "steer f1 sl2 f1")
    assert (at(battle), facing(battle), battle.state.find("Gull").flown_ft) == ((2, 4), "NE", 150)


def test_total_turn_caps_turns_and_slides_together_in_one_action():
    battle = stage(ship(), total_turn={"good": 3})
    refused(battle, "steer r r f1 r f1 sl1", "Total Turn for good is 3")
    refused(battle, "steer sr1 sr1 sr1", "Max Turn for good is 2")
    refused(battle, "steer r sr2", "Max Turn")
    play(battle, "steer r r f1 r", "steer f1 sr2 f1 sr1")
    assert facing(battle) == "SE"


@pytest.mark.parametrize(
    ("rating", "most"), [("clumsy", 0), ("poor", 1), ("average", 1), ("good", 2), ("perfect", 4)]
)
def test_max_turn_by_rating(rating, most):
    battle = stage(ship(maneuverability=rating))
    refused(battle, f"steer r{most + 1}", "hard-turn")
    refused(battle, f"steer sl{most + 1}", "hard-turn")
    if most:
        play(battle, f"steer r{most}")


def test_a_poor_vessel_turns_once_an_action():
    refused(stage(ship(maneuverability="poor")), "steer r f1 r", "Total Turn")


def test_max_turn_is_reset_only_by_a_square_forward_unless_the_vessel_hovers():
    battle = stage(ship(maneuverability="average", min_speed=30))
    play(battle, "steer f1 r")
    refused(battle, "steer r", "Max Turn")
    play(battle, "end")
    refused(battle, "steer r f1", "Max Turn")
    hovering = stage(ship(maneuverability="average"))
    play(hovering, "steer r", "end", "steer r")
    assert facing(hovering) == "E"


def test_each_action_climbs_one_altitude_or_descends_two_and_stops_at_low():
    battle = stage(ship())
    refused(battle, "steer f1 down", "land")
    refused(battle, "steer f1 up f1", "end of the action")
    play(battle, "steer f1 up", "steer f1 up", "end")
    assert altitude(battle) == "high"
    refused(battle, "steer up", "none higher")
    play(battle, "steer f2 down2")
    assert (altitude(battle), at(battle)) == ("low", (0, 4))


def test_glide_ratings_replace_the_others_when_power_is_lost():
    battle = stage(ship(glide_speed=90, glide_maneuverability="poor", altitude="medium"))
    play(battle, "set Gull.powered false")
    assert conditions(battle) == ["gliding"]
    refused(battle, "steer f4", "90 ft left")
    refused(battle, "steer r2", "poor")
    refused(battle, "steer f1 up", "hard-climb")
    play(battle, "set Gull.powered true", "steer r2 f8 up")


def test_only_the_glide_ratings_that_exist_are_swapped():
    battle = stage(ship(powered=False))
    assert conditions(battle) == []
    play(battle, "steer f8 up")
    battle = stage(ship(powered=False, glide_maneuverability="poor"))
    assert conditions(battle) == ["gliding"]
    play(battle, "steer f8")


def test_space_has_no_minimum_speed_and_a_glider_climbs_freely():
    battle = stage(ship(min_speed=90, glide_speed=60, powered=False), gravity=False)
    play(battle, "steer up", "end")
    assert (altitude(battle), conditions(battle)) == ("medium", ["gliding"])


def test_the_map_has_no_edge():
    battle = stage(ship(at=[0, 1_000_000], speed=30_000))
    play(battle, "steer f1000", "end", "steer f1000")
    assert at(battle) == (0, 1_002_000)


def test_only_the_helm_steers_and_the_crew_stay_aboard_however_it_turns():
    battle = stage(ship(crew=[person("Wren", 20)], starting_speed=60), foe(at=[9, 9]))
    refused(battle, "steer f1", "not at the helm")
    play(battle, "end", "steer r2 f2", "set Gull.facing S", "end", "steer", "end", "end", "end")
    assert at(battle) == (2, -2)
    assert list(battle.units["Gull"]["crew"]) == ["Gull pilot", "Wren"]


def test_undo_refunds_the_distance():
    battle = stage(ship())
    play(battle, "steer f8")
    battle.undo()
    play(battle, "steer f8")
    assert at(battle) == (0, 8)


def test_effects_change_speed():
    battle = stage(ship())
    play(battle, "effect Headwind on Gull -60 speed")
    refused(battle, "steer f7", "180 ft left")


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("steer 3", "squares or feet"),
        ("steer r90", "not degrees"),
        ("steer f2 hard-turn", "hard-turn r2"),
        ("steer f2 hardclimp", 'Did you mean "hard-climb"'),
        ("steer complex 6", "1 to 5"),
        ("steer f999999", "No move can be longer"),
        ("steer f1 up land", "only one of"),
    ],
)
def test_a_garbled_move_says_what_would_be_right(order, reason):
    refused(stage(ship()), order, reason)


def test_orders_are_read_in_any_case_and_spacing():
    battle = stage(ship())
    play(battle, "STEER F1, R, 30 ft. Up")
    assert (at(battle), altitude(battle)) == ((1, 2), "medium")
