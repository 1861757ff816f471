from fractions import Fraction

import pytest

import hardturn
from tests.systems.pathfinder.staging import (
    engine_car,
    needs,
    ours,
    person,
    play,
    stage,
    theirs,
    vehicle,
    walker,
    wall,
)


def hp(battle, name):
    return battle.state.unit(name).hp


def test_a_sudden_stop_at_sixty_feet_with_a_wall_five_feet_off_deals_six_dice():
    battle = stage(engine_car(speed=60, helm="aft"), terrain=[wall(6)], faces=[8, 1, 2, 3, 4, 5, 4, 17])
    assert "6d6" in play(battle, "keep")
    assert (vehicle(battle).at, vehicle(battle).speed_ft, hp(battle, "Ann")) == ((0, 4), 0, 1)
    assert battle.state.people["Ann"].prone
    assert battle.faces_left == 0


def test_a_rammer_takes_half_and_goes_through_a_solid_that_it_destroys():
    battle = stage(engine_car(speed=60, ram_damage="20"), terrain=[wall(6, hp=15, hardness=5)])
    play(battle, "keep")
    assert (vehicle(battle).at, hp(battle, "Ours")) == ((0, 12), 60 - (10 - 5))
    assert set(battle.state.ground.breached) == {(0, 6), (1, 6)}


def test_a_fitted_ram_spares_only_the_first_square_of_a_solid():
    fence = [wall(y, hp=15, hardness=5) for y in (6, 7)]
    battle = stage(engine_car(speed=60, ram_damage="20", ram=True), terrain=fence)
    play(battle, "keep")
    assert hp(battle, "Ours") == 55


def test_a_diagonal_wall_has_no_gaps():
    battle = stage(ours(None, squares=2, speed=60), terrain=[{"line": [[-9, 14], [9, -4]]}], diagonals="flat")
    assert "rams the wall" in play(battle, "keep fr9")


@pytest.mark.parametrize(("ram", "left"), [(False, 55), (True, 60)])
def test_ramming_something_as_big_is_automatic_and_may_end_in_its_space(ram, left):
    battle = stage(engine_car(speed=30, ram_damage="20", ram=ram), theirs("light-wagon", at=(0, 6)))
    play(battle, "keep")
    assert (hp(battle, "Theirs"), hp(battle, "Ours"), vehicle(battle).at) == (45, left, (0, 6))


def test_a_pulled_vehicle_cannot_have_a_ram():
    with pytest.raises(hardturn.Refused, match="cannot have a ram"):
        stage(ours(ram=True))


@pytest.mark.parametrize(
    ("face", "dice", "lost", "prone"), [(2, [], 0, False), (3, [6], 6, False), (8, [6, 5], 11, True)]
)
def test_an_overrun_deals_ramming_damage_and_by_five_doubles_it_and_knocks_prone(face, dice, lost, prone):
    battle = stage(engine_car(speed=30), creatures=[walker((0, 7))], faces=[face, *dice])
    play(battle, "keep")
    assert (hp(battle, "Cal"), battle.state.people["Cal"].prone, battle.faces_left) == (100 - lost, prone, 0)


def test_an_overrun_is_checked_again_for_each_new_part_and_legs_raise_the_cmd():
    battle = stage(engine_car(speed=60), creatures=[walker((0, 5), legs=4)], faces=[1, 1])
    assert play(battle, "keep").count("vs CMD 18") == 2


def test_a_ram_adds_two_dice_to_an_overrun():
    battle = stage(engine_car(speed=30, ram=True), creatures=[walker((0, 7))], faces=[3, 1, 2, 3])
    play(battle, "keep")
    assert hp(battle, "Cal") == 94


@pytest.mark.parametrize(
    ("keys", "edit", "avoids"),
    [
        ({}, "", True),
        ({"ann": {"feats": ["Improved Overrun"]}}, "", False),
        ({"squares": 7}, "", False),
        ({}, "set Cal.prone true", False),
        ({}, "effect Stunned on Cal", False),
    ],
)
def test_who_may_step_aside(keys, edit, avoids):
    battle = stage(engine_car(speed=30, **keys), creatures=[walker((0, 7), count=30)])
    play(battle, "end", *filter(None, [edit]))
    assert ("Cal steps aside" in battle.preview("keep").outcomes) == avoids


@pytest.mark.parametrize(("feats", "provokes"), [([], True), (["Improved Overrun"], False)])
def test_an_overrun_provokes(feats, provokes):
    battle = stage(
        engine_car(speed=30, squares=7, ann={"feats": feats}),
        creatures=[walker((0, 7), count=30, weapon="axe")],
    )
    assert ("Axe at Ours" in play(battle, "end", "keep")) == provokes


def test_a_vehicle_overrun_by_ten_goes_prone_stops_suddenly_and_takes_five_actions_to_right():
    giant = engine_car(
        speed=30, squares=7, ram_damage="1", ann={"driving": 10, "feats": ["Improved Overrun"]}
    )
    battle = stage(
        giant, theirs("light-wagon", at=(0, 7), speed=5, bob={"driving": 10, "str": 5}), faces=[17, 1, 20]
    )
    assert "sudden stop" in play(battle, "keep", "end")
    assert "prone" in battle.units["Theirs"]["conditions"]
    play(battle, "set Ours.speed 0", *["right Theirs", "end", "end"] * 4)
    assert battle.preview("right Theirs").outcomes["rights it"] == Fraction(1, 20)


@pytest.mark.parametrize(("fly", "falls"), [(20, False), (19, True)])
def test_an_aircraft_knocked_prone_needs_fly_twenty_five(fly, falls):
    glider = theirs("glider", at=(0, 12), altitude=200, bob={"skills": {"Fly": 5}})
    battle = stage(ours("airship", speed=30, altitude=200, ram_damage="1"), glider, faces=[19, fly])
    play(battle, "keep")
    assert ("falling" in battle.units["Theirs"]["conditions"]) == falls


def test_things_far_enough_apart_in_height_pass():
    battle = stage(ours("airship", speed=60, altitude=20), theirs(at=(0, 10)), terrain=[wall(9)])
    assert battle.preview("keep").outcomes == {"as ordered": 1}


@pytest.mark.parametrize(("faces", "y", "lost"), [([2], 7, 0), ([3], 8, 0), ([13, 4], 10, 4)])
def test_a_bull_rush_pushes_a_square_and_one_more_for_each_five(faces, y, lost):
    battle = stage(engine_car(speed=30), creatures=[walker((0, 7))], faces=faces)
    play(battle, "keep rush")
    assert (battle.units["Cal"]["at"], hp(battle, "Cal"), battle.faces_left) == ([0, y], 100 - lost, 0)


def test_a_bull_rush_takes_four_off_for_a_second_creature_and_never_pushes_into_a_wall():
    row = [walker((0, 7)), walker((0, 8), "Dee")]
    battle = stage(engine_car(speed=30), creatures=row, terrain=[wall(10)], faces=[18, 20, 1])
    assert "- 4 another creature" in play(battle, "keep rush")
    assert (battle.units["Cal"]["at"], battle.units["Dee"]["at"]) == ([0, 8], [0, 9])


def test_a_wide_turn_sweeps_a_square_at_minus_ten():
    for wide in (False, True):
        battle = stage(engine_car(footprint=[3, 1]), creatures=[walker((1, 3))], wide_turns=wide)
        assert bool(battle.preview("turn right").checks) == wide
    assert "- 10 wide turn" in needs(battle, "turn right")


def test_a_team_swerves_if_it_can_or_else_brakes():
    battle = stage(ours(speed=50), terrain=[{"squares": [[1, 9]]}], faces=[20])
    assert "swerves clear" in play(battle, "keep")
    assert (vehicle(battle).at, vehicle(battle).speed_ft) == ((-1, 10), 50)
    battle = stage(ours(speed=50), terrain=[wall(9)], faces=[20])
    play(battle, "keep")
    assert (vehicle(battle).at, vehicle(battle).speed_ft) == ((0, 5), 25)


def test_a_team_brakes_by_no_more_than_twice_the_acceleration():
    log = play(stage(ours("medium-chariot", speed=100), terrain=[wall(9)]), "keep")
    assert "brakes to 50 ft, too late" in log
    assert "sudden stop from 50 ft" in log


@pytest.mark.parametrize(("save", "lost", "down"), [(10, 4, False), (9, 8, True)])
def test_a_team_forced_at_dc_thirty_shares_the_damage_and_saves_to_halve_it(save, lost, down):
    battle = stage(ours(speed=50, ram_damage="16"), theirs("light-wagon", at=(0, 9)), faces=[20, 20, save])
    log = play(battle, "keep force")
    assert "vs DC 30" in log
    assert "vs DC 15" in log
    assert (vehicle(battle).part_damage["horse"], vehicle(battle).team_prone) == (lost, down)


@pytest.mark.parametrize("order", ["damage 15 horse to Ours", "set Ours.team_stunned true"])
def test_a_puller_killed_or_stunned_is_a_sudden_stop_that_throws_the_driver_clear(order):
    battle = stage(ours(speed=60))
    assert "thrown 30 ft" in play(battle, order)
    assert (vehicle(battle).speed_ft, battle.units["Ann"]["at"]) == (0, [0, 7])


def test_a_driver_killed_by_her_own_crash_passes_the_turn():
    car = engine_car(speed=120, ann={"hp": 1}, others=[person("Mate", 10, hp=500)])
    battle = stage(car, theirs(), terrain=[wall(6)])
    play(battle, "keep")
    assert battle.acting == "Mate"


def test_a_warning_names_what_a_failed_turn_would_hit():
    warnings = stage(ours(speed=60), terrain=[wall(12)]).preview("turn left").warnings
    assert warnings == ["If the check fails, Ours runs on into the wall."]


def test_a_team_that_swerves_still_makes_its_turn():
    battle = stage(ours(speed=50), terrain=[{"squares": [[1, 6]]}], faces=[20])
    assert "swerves clear" in play(battle, "turn f8 l")
    assert vehicle(battle).facing == "W"
