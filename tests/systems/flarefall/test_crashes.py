import itertools
from fractions import Fraction

import pytest

import hardturn
from tests.systems.flarefall.staging import (
    EAST,
    NORTH,
    RIFLE,
    SOUTH,
    WEST,
    at,
    hp,
    npc,
    on_foot,
    play,
    player,
    raider,
    stage,
    vehicle,
    wall,
)


def train_and_raiders_buggy(faces):
    train = vehicle("Train", at=(20, 0), size=6, crew=[player(speed=1), player("Bo", speed=0)])
    return stage(train, vehicle(side="Raiders", crew=[npc(), npc("Tick", speed=0)]), faces=faces)


def test_a_player_runs_over_a_raider_and_takes_no_collision_damage():
    battle = stage(vehicle(), raider(), faces=[6, 2, 3, 4, 5, NORTH])
    log = play(battle, "drive 20 east")
    assert "Ash, Ram Raider" in log
    assert "= 9 vs DC 8" in log
    assert "Raider takes 14 damage" in log
    assert hp(battle, "Raider", "Buggy", "Ash") == [4, 8, 6]
    assert (at(battle, "Raider"), at(battle, "Buggy"), battle.faces_left) == ((10, 5), (20, 0), 0)


def test_a_player_who_loses_the_contest_misses():
    battle = stage(vehicle(), raider(), faces=[4, 1])
    assert "Raider dives clear" in play(battle, "drive 20 east")
    assert (hp(battle, "Raider"), at(battle, "Buggy"), battle.faces_left) == ([6], (20, 0), 1)


def test_a_called_shot_crashes_a_motorbike_into_the_ground():
    bike = vehicle("Bike", "Raiders", (20, 0), [npc()], size=2)
    sniper = on_foot(player(technique=2, weapon=[RIFLE]), (0, 0), "Party")
    battle = stage(bike, sniper, faces=[8, 1, 2, 3, 4, 2, 2, 2, 2, NORTH, SOUTH])
    log = play(battle, "called-shot Bike with Rifle")
    assert all(f"{who} damage" in log for who in ("Bike takes 10", "Grit takes 10", "The ground takes 8"))
    assert hp(battle, "Bike", "Grit") == [6, 4]
    assert (at(battle, "Bike"), at(battle, "Grit"), battle.faces_left) == ((20, 5), (20, -5), 0)


def test_a_raider_rams_the_holo_train_and_everyone_on_both_is_hurt():
    battle = train_and_raiders_buggy([6, 3, 3, 4, 4, 1, 2, 2, 5, *[NORTH] * 3, *[SOUTH] * 3])
    log = play(battle, "drive 20 east")
    assert "Ash, Avoid Buggy" in log
    assert "= 7 vs DC 8" in log
    assert all(f"{name} takes 14 damage" in log for name in ("Train", "Ash", "Bo"))
    assert all(f"{name} takes 10 damage" in log for name in ("Buggy", "Grit", "Tick"))
    assert [at(battle, name) for name in ("Train", "Ash", "Bo")] == [(20, 5)] * 3
    assert [at(battle, name) for name in ("Buggy", "Grit", "Tick")] == [(15, -5)] * 3
    assert battle.faces_left == 0


def test_the_holo_train_avoids_the_crash_on_a_total_of_8():
    battle = train_and_raiders_buggy([7])
    assert "takes" not in play(battle, "drive 30 east")
    assert (at(battle, "Train"), at(battle, "Buggy")) == ((20, 0), (30, 0))


@pytest.mark.parametrize(("size", "left", "ends_at"), [(2, 7, (7, 5)), (1, 8, (20, 0))])
def test_only_an_obstacle_of_half_its_size_hurts_and_stops_the_crasher(size, left, ends_at):
    battle = stage(
        vehicle(),
        raider(size=size),
        faces=[12, 2, 2, 2, 2, 2, 1, 1, 1, NORTH, NORTH, NORTH][: 12 if size == 2 else 5],
    )
    play(battle, "drive 20 east")
    assert (hp(battle, "Raider", "Buggy"), at(battle, "Buggy")) == ([5, left], ends_at)


def test_crash_dice_explode_without_end():
    battle = stage(vehicle(), raider(), faces=[12, 6, 3, 2, 1, 6, 4, NORTH])
    assert "Raider takes 22 damage" in play(battle, "ram Raider")


def test_the_odds_of_the_crash_dice():
    crash = hardturn.odds(stage(vehicle()).state.rules.crash_dice)
    assert crash.mean == Fraction(84, 5)
    assert 1 - crash.at_least(5) == Fraction(1, 1296)
    assert (crash.at_least(20), crash.at_least(25)) == (Fraction(6701, 23328), Fraction(473, 3888))
    throws = itertools.product(range(1, 7), repeat=4)
    assert sum(len(hardturn.roll(crash.text, faces=faces).faces) > 4 for faces in throws) == 671


def test_damage_under_the_threshold_costs_no_hit_point_and_pushes_nobody():
    battle = stage(vehicle(), raider(threshold=20), faces=[12, 2, 3, 4, 5, NORTH])
    play(battle, "drive 20 east")
    assert (hp(battle, "Raider"), at(battle, "Raider"), battle.faces_left) == ([6], (10, 0), 1)


def test_a_wall_gets_no_roll_and_always_hurts_the_crasher():
    battle = stage(vehicle(), wall((10, -9), (10, 9)), faces=[1, 1, 1, 1, 2, 2, 2, 2, WEST, WEST])
    assert "The wall takes 4 damage" in play(battle, "drive 30 east")
    assert (hp(battle, "Buggy", "Ash"), at(battle, "Buggy")) == ([7, 5], (2.5, 0))
    assert battle.units["Buggy"]["moving"] == 30


def test_a_vehicle_can_stop_against_a_wall_and_drive_along_it():
    battle = stage(vehicle(), wall((10, -9), (10, 9), (10, 40)))
    assert "crash" not in play(battle, "drive 7.5 east", "end", "drive 30 north")
    assert at(battle, "Buggy") == (7.5, 30)


def test_a_vehicle_without_a_pilot_gets_no_roll():
    battle = stage(vehicle(), vehicle("Van", at=(10, 0), crew=[npc(pilot=False)]), faces=[1] * 8)
    assert "Van takes 4 damage" in play(battle, "ram Van")


def test_a_rider_pushed_another_way_is_thrown_off_and_stops_piloting():
    battle = stage(vehicle(), wall((10, -9), (10, 9)), faces=[1, 1, 1, 1, 2, 2, 2, 2, NORTH, SOUTH])
    play(battle, "drive 30 east")
    assert (at(battle, "Ash"), battle.units["Ash"]["aboard"]) == ((7.5, -5), None)
    assert battle.units["Buggy"]["pilot"] is None


def test_an_unhurt_rider_goes_with_a_pushed_vehicle():
    battle = stage(
        vehicle(crew=[player(threshold=9)]), wall((10, -9), (10, 9)), faces=[1] * 4 + [2] * 4 + [NORTH]
    )
    play(battle, "drive 30 east")
    assert (at(battle, "Ash"), battle.units["Buggy"]["pilot"]) == ((7.5, 5), "Ash")


def test_a_wall_cuts_a_push_short_and_no_crash_follows():
    battle = stage(vehicle(), raider(), wall((0, 3), (20, 3)), faces=[12, 2, 2, 2, 2, NORTH])
    play(battle, "drive 20 east")
    assert (at(battle, "Raider"), hp(battle, "Raider")) == ((10, 2), [5])


def test_one_pushed_along_the_path_is_not_hit_again_but_the_next_in_line_is():
    second = on_foot(npc(), (20, 1))
    battle = stage(vehicle(), raider(), second, faces=[12, 2, 2, 2, 2, EAST, 12, 3, 3, 3, 3, NORTH])
    play(battle, "drive 30 east")
    assert (hp(battle, "Raider", "Grit"), at(battle, "Raider"), battle.faces_left) == ([5, 4], (15, 0), 0)


def test_the_plot_twister_can_overrule_the_direction_of_a_push():
    battle = stage(
        vehicle(), raider(), faces=[12, 2, 2, 2, 2, NORTH], rules={"choose_pushes": True}, ask=True
    )
    battle.give("ram Raider")
    battle.answer("yes")
    assert battle.question.usual == "north"
    battle.answer("south")
    assert at(battle, "Raider") == (10, -5)


def test_an_obstacle_need_not_try_to_avoid_the_crash():
    battle = stage(vehicle(), raider(), faces=[2, 2, 2, 2, NORTH], ask=True)
    battle.give("ram Raider")
    battle.answer("no")
    assert hp(battle, "Raider") == [5]


def test_a_pilot_downed_in_their_own_crash_passes_the_turn():
    friend = on_foot(player("Bo", speed=1), (-50, 0), "Party")
    battle = stage(
        vehicle(crew=[player(hp=1)], hp=1), friend, raider((0, 50)), wall((10, -9), (10, 9)), faces=[2] * 8
    )
    play(battle, "drive 30 east")
    assert (battle.units["Ash"]["conditions"], battle.units["Buggy"]["conditions"]) == (
        ["downed"],
        ["wrecked"],
    )
    assert battle.acting == "Raider"


def test_house_rules_change_the_crash_dice_and_the_push():
    battle = stage(vehicle(), raider(), faces=[12, 10, NORTH], rules={"crash_dice": "1d10", "push": "2 m"})
    play(battle, "ram Raider")
    assert (hp(battle, "Raider"), at(battle, "Raider")) == ([4], (10, 2))


@pytest.mark.parametrize(
    ("pilot", "obstacle", "roller", "needs"),
    [
        (player(technique=5), npc("Raider"), "Ash", "1d12 + 5 Technique vs DC 8"),
        (npc(speed=4, technique=9), player("Raider"), "Raider", "1d12 + 3 Speed vs DC 10"),
        (npc(speed=4), npc("Raider"), "Raider", "1d12 + 2 Speed vs DC 10 (stand-in)"),
        (player(), player("Raider", speed=1), "Raider", "1d12 + 1 Speed vs DC 9 (stand-in)"),
    ],
)
def test_the_player_rolls_a_contest_and_otherwise_the_obstacle(pilot, obstacle, roller, needs):
    (check,) = stage(vehicle(crew=[pilot]), on_foot(obstacle, (10, 0))).preview("ram Raider").checks
    assert (check.who, check.needs) == (roller, needs)


def test_the_exact_odds_of_running_someone_over():
    # Ash hits on 5 to 12. Only four 1s cost no hit point, and 20 or more costs all four.
    hit, unhurt, downed = Fraction(8, 12), Fraction(1, 1296), Fraction(6701, 23328)
    assert stage(vehicle(), raider(vigor=1)).preview("ram Raider").outcomes == {
        "misses Raider": 1 - hit,
        "crashes into Raider": hit * unhurt,
        "Raider is downed, crashes into Raider": hit * downed,
        "Raider is pushed, crashes into Raider": hit * (1 - unhurt - downed),
    }


def test_a_pilot_stays_on_a_small_vehicle_one_time_in_eight():
    bike = vehicle("Bike", "Raiders", (20, 0), [npc()], size=2)
    battle = stage(bike, on_foot(player(weapon=[RIFLE]), (0, 0), "Party"), rules={"crash_dice": "5"})
    outcomes = battle.preview("called-shot Bike").outcomes
    assert outcomes["misses"] == Fraction(9, 12)
    assert outcomes["Bike crashes, Bike is pushed"] == Fraction(3, 12) * Fraction(1, 8)


def test_a_crash_between_full_vehicles_is_explored_to_the_end():
    assert "unexplored" not in train_and_raiders_buggy([]).preview("ram Train").outcomes


def test_a_wreck_is_still_in_the_way_but_is_not_pushed():
    battle = stage(vehicle(), vehicle("Van", at=(10, 0), crew=[]))
    play(battle, "set Van.hp 0")
    assert sum(battle.preview("ram Van").outcomes.values()) == 1
    battle.supply([5, 5, 5, 5, 1, 1, 1, 1])
    play(battle, "drive 20 east")
    assert (at(battle, "Van"), at(battle, "Buggy")) == ((10, 0), (6, 0))


def test_the_downed_lie_flat_and_are_not_run_into():
    battle = stage(vehicle(), raider(), on_foot(npc(), (0, 50)))
    assert "crash" not in play(battle, "set Raider.hp 0", "drive 20 east")


def test_odds_follow_a_push_into_the_path_of_the_next_runaway():
    first = vehicle("First", crew=[], moving=20, facing="E")
    second = vehicle("Second", at=(0, 6.1), crew=[], moving=20, facing="E")
    battle = stage(first, second, raider(speed=0), vehicle(at=(0, -50)), rules={"crash_dice": "5"})
    play(battle, "end")
    outcomes = battle.preview("end").outcomes
    # He fails on 1 to 7, is pushed far enough north only on a 1 of the d8, and fails again.
    twice = sum(chance for label, chance in outcomes.items() if "crashes into Raider x2" in label)
    assert twice == Fraction(7, 12) * Fraction(1, 8) * Fraction(7, 12)
