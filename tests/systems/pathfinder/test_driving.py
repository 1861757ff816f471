from fractions import Fraction

import pytest

import hardturn
from tests.systems.pathfinder.staging import engine_car, needs, ours, person, play, stage, theirs, vehicle

PASS, FAIL = 20, 1


@pytest.mark.parametrize(
    ("order", "face", "at", "facing", "speed"),
    [
        ("accelerate 20 fr2", PASS, (2, 9), "N", 50),
        ("accelerate 20 fr2", FAIL, (0, 6), "N", 30),
        ("decelerate 10 fl1", PASS, (-1, 4), "N", 20),
        ("decelerate 10 fl1", FAIL, (-1, 6), "N", 30),
        ("keep it going fl1 fr1 fl1", PASS, (-1, 5), "N", 30),
        ("keep fl1", FAIL, (0, 6), "N", 30),
        ("turn f2 r", PASS, (4, 7), "E", 30),
        ("turn f2 r", FAIL, (0, 6), "N", 30),
        ("turn f2 r else fr3", FAIL, (3, 5), "N", 30),
    ],
)
def test_each_action_on_success_and_on_failure(order, face, at, facing, speed):
    battle = stage(ours(speed=30), faces=[face])
    play(battle, order)
    assert (vehicle(battle).at, vehicle(battle).facing, vehicle(battle).speed_ft) == (at, facing, speed)


def test_after_a_failed_turn_the_driver_is_asked_whether_to_veer():
    battle = stage(ours(speed=30), faces=[FAIL], ask=True)
    battle.give("turn right")
    battle.answer("left")
    assert vehicle(battle).at == (-4, 4)


def test_speed_is_gained_in_fives_up_to_the_acceleration_and_the_maximum():
    with pytest.raises(hardturn.Malformed, match="steps of 5"):
        stage(ours()).give("accelerate 12")
    for speed, most in ((0, 50), (80, 20)):
        with pytest.raises(hardturn.Illegal, match=f"at most {most} ft"):
            stage(ours(speed=speed)).give("accelerate 55")


@pytest.mark.parametrize(
    ("feats", "face", "squares"), [([], 3, 3), (["Expert Driver"], 3, 1), (["Expert Driver"], 1, 0)]
)
def test_stopping_coasts_one_to_four_squares(feats, face, squares):
    battle = stage(ours(ann={"driving": 10, "feats": feats}, speed=30), faces=[PASS, face])
    play(battle, "decelerate")
    assert (vehicle(battle).at, vehicle(battle).speed_ft) == ((0, squares), 0)


def test_reverse_is_half_the_acceleration_from_a_standstill():
    for face, at in ((PASS, (1, -5)), (FAIL, (0, 0))):
        battle = stage(ours(), faces=[face])
        play(battle, "reverse fr1")
        assert (vehicle(battle).at, vehicle(battle).speed_ft) == (at, 0)
    with pytest.raises(hardturn.Illegal, match="standstill"):
        stage(ours(speed=5)).give("reverse 5")


@pytest.mark.parametrize(("speed", "dc"), [(25, 20), (45, 20), (50, 25), (70, 25), (75, 30), (100, 40)])
def test_the_turn_dc_follows_the_highest_multiple_of_the_acceleration(speed, dc):
    assert needs(stage(ours("medium-chariot", speed=speed)), "turn left").endswith(f"DC {dc}")


def test_the_odds_of_a_turn():
    outcomes = stage(ours(speed=100)).preview("turn f3 l").outcomes
    assert outcomes == {"turns": Fraction(6, 20), "fails to turn": Fraction(14, 20)}


@pytest.mark.parametrize(
    ("side", "wide", "box"),
    [("right", False, (-1, 8, 13, 11)), ("left", False, (-12, 8, 2, 11)), ("right", True, (-1, 19, 13, 22))],
)
def test_a_turn_lays_the_rear_flank_along_the_old_front(side, wide, box):
    battle = stage(ours("sailing-ship", {"driving": 30}), wide_turns=wide)
    assert vehicle(battle).box == (-1, -7, 2, 7)
    play(battle, f"turn {side}")
    assert vehicle(battle).box == box


@pytest.mark.parametrize(("facing", "dx", "dy"), [("N", 1, 1), ("E", 1, -1), ("S", -1, -1), ("W", -1, 1)])
@pytest.mark.parametrize(("diagonals", "speed"), [("alternating", 30), ("flat", 20)])
def test_four_diagonals_cost_the_same_in_every_direction(facing, dx, dy, diagonals, speed):
    battle = stage(engine_car(speed=speed, facing=facing), diagonals=diagonals)
    with pytest.raises(hardturn.Illegal, match="longer than"):
        battle.give("keep fr4 f1")
    play(battle, "keep fr4")
    assert vehicle(battle).at == (4 * dx, 4 * dy)


def test_a_steep_incline_costs_double():
    battle = stage(engine_car(speed=50), terrain=[{"kind": "incline", "corners": [[-5, 4], [5, 30]]}])
    play(battle, "keep")
    assert vehicle(battle).at == (0, 6)


@pytest.mark.parametrize(
    ("like", "speed", "after"),
    [("light-chariot", 80, 30), ("sailing-ship", 60, 50), ("longship", 60, 20), ("steam-giant", 60, 60)],
)
def test_uncontrolled_muscle_and_currents_slow_and_engines_do_not(like, speed, after):
    battle = stage(ours(like, speed=speed))
    assert "uncontrolled" in battle.preview("end").warnings[0]
    play(battle, "end")
    assert (vehicle(battle).speed_ft, vehicle(battle).at) == (after, (0, after // 5))


def test_driving_comes_first_and_only_once_and_keeping_going_leaves_a_standard_action():
    battle = stage(ours(ann={"driving": 30, "weapon": "longbow"}, speed=30), theirs())
    with pytest.raises(hardturn.Illegal, match="Driving comes first"):
        battle.give("fire longbow at Bob")
    play(battle, "keep")
    with pytest.raises(hardturn.Illegal, match="one move"):
        battle.give("keep")
    assert "Longbow at Bob" in play(battle, "fire longbow at Bob")
    with pytest.raises(hardturn.Illegal, match="none left"):
        battle.give("do move wave")


def test_delaying_leaves_it_uncontrolled():
    battle = stage(ours(speed=80), theirs())
    play(battle, "delay after Bob", "end")
    assert (battle.acting, battle.round, vehicle(battle).at) == ("Ann", 1, (0, 6))
    with pytest.raises(hardturn.Illegal, match="one move"):
        battle.give("keep")


def test_out_of_combat_the_dc_is_five_and_wisdom_takes_ten_and_can_be_aided():
    battle = stage(ours("sailing-ship", {"wis": 3}, [person("Mate", 25, wis=1)]), combat=False, faces=[9])
    log = play(battle, "aid", "end", "accelerate take10")
    assert "10 + 3 Wisdom + 2 aid from Mate = 15 vs DC 15" in log
    with pytest.raises(hardturn.Illegal, match="in combat"):
        stage(ours()).give("accelerate take10")


@pytest.mark.parametrize(
    ("order", "y", "altitude"),
    [("keep climb 30", 6, 130), ("keep descend 40", 12, 60), ("keep dive 90", 24, 10)],
)
def test_aircraft_climb_at_half_speed_and_may_descend_at_double(order, y, altitude):
    battle = stage(ours("airship", speed=60, altitude=100))
    play(battle, order)
    assert (vehicle(battle).at, vehicle(battle).altitude_ft, vehicle(battle).speed_ft) == (
        (0, y),
        altitude,
        60,
    )


@pytest.mark.parametrize("ann", [{"intelligence": 2}, {"size": "huge"}])
def test_a_driver_is_intelligent_and_no_bigger_than_the_vehicle(ann):
    with pytest.raises(hardturn.Refused, match=r"Intelligence 3|bigger than"):
        stage(ours(ann=ann))


def test_a_driverless_vehicle_moves_on_its_last_drivers_turn_and_a_new_driver_waits_a_turn():
    battle = stage(engine_car(speed=30, others=[person("Mate", 10)]))
    play(battle, "set Ann.hp 0")
    assert (battle.acting, vehicle(battle).at) == ("Mate", (0, 6))
    with pytest.raises(hardturn.Illegal, match="driving space"):
        battle.give("take-over")
    play(battle, "helm", "take-over", "end", "end")
    assert (battle.round, vehicle(battle).at) == (3, (0, 6))
    play(battle, "keep")
    assert vehicle(battle).at == (0, 12)


def test_handing_over_is_free():
    battle = stage(engine_car(speed=30, others=[person("Mate", 10, station="helm")]))
    play(battle, "keep", "hand-over to Mate", "do standard bow")
    assert vehicle(battle).driver == "Mate"


def test_a_boarder_pins_the_driver_and_takes_the_vehicle():
    battle = stage(ours("rowboat"), theirs("rowboat", at=(1, 0)), faces=[20, 20])
    play(battle, "board Theirs", "grapple Bob", "end", "end", "grapple Bob")
    assert (vehicle(battle, "Theirs").driver, vehicle(battle, "Theirs").side) == ("Ann", "Red")


@pytest.mark.parametrize(("speed", "dc"), [(5, 10), (30, 10), (35, 15), (90, 20)])
def test_boarding_is_five_harder_for_each_thirty_feet_of_difference(speed, dc):
    assert needs(stage(ours(), theirs(at=(3, 0), speed=speed)), "board Theirs").endswith(f"DC {dc}")


@pytest.mark.parametrize(("faces", "lost"), [([1, 2, 3, 4], 9), ([20, 2, 3], 5)])
def test_jumping_off_is_a_fall_of_ten_feet_for_each_thirty_of_speed(faces, lost):
    battle = stage(engine_car(speed=90), faces=faces)
    play(battle, "keep", "jump")
    assert (battle.units["Ann"]["hp"], battle.faces_left) == (20 - lost, 0)


def test_only_a_vehicle_out_of_every_enemys_reach_may_flee():
    with pytest.raises(hardturn.Illegal, match="reaches 100 ft"):
        stage(ours(), theirs(at=(0, 15))).give("flee")
    battle = stage(ours(), theirs())
    play(battle, "flee")
    assert battle.result == "Blue"


def test_steer_is_answered_with_the_driving_actions():
    with pytest.raises(hardturn.Malformed, match="Choose accelerate, decelerate, keep"):
        stage(ours()).give("steer f3")
