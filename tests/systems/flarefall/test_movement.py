import pytest

from hardturn import Illegal
from hardturn.systems.flarefall import SYSTEM
from tests.systems.flarefall.staging import (
    EAST,
    PISTOL,
    at,
    finish_round,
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


def test_a_pilot_moves_any_distance_up_to_the_speed_in_any_direction():
    battle = stage(vehicle(facing="N"))
    with pytest.raises(Illegal, match="Drive from 0 to 30 m"):
        battle.give("drive 30.5 south")
    play(battle, "drive 30 south")
    assert (at(battle, "Buggy"), at(battle, "Ash")) == ((0, -30), (0, -30))
    assert (battle.units["Buggy"]["facing"], battle.units["Ash"]["action_points"]) == ("S", 10)


def test_a_vehicle_moves_once_a_round_even_with_a_second_pilot():
    battle = stage(vehicle(crew=[player(), player("Bo", speed=1)]))
    play(battle, "drive 10 east", "release", "end", "pilot")
    with pytest.raises(Illegal, match="already moved this round"):
        battle.give("drive 10 east")
    play(battle, "end")
    assert at(battle, "Buggy") == (10, 0)


def test_count_0_repeats_the_last_piloted_move_every_round():
    battle = stage(vehicle())
    play(battle, "drive 12 north", "end", "end", "end")
    assert at(battle, "Buggy") == (0, 36)


def test_a_move_of_0_parks_and_a_vehicle_never_piloted_stays_still():
    battle = stage(vehicle(moving=20), vehicle("Van", at=(50, 0), crew=[]))
    play(battle, "drive 0", "end", "end")
    assert (at(battle, "Buggy"), at(battle, "Van")) == ((0, 0), (50, 0))


@pytest.mark.parametrize(("face", "left"), [(6, 6), (5, 5)])
def test_a_creature_avoids_a_runaway_on_8_and_is_hit_on_7(face, left):
    battle = stage(
        vehicle(crew=[], moving=12, facing="N"), raider((0, 8)), on_foot(player(), (50, 0), "Party")
    )
    battle.supply([face, 2, 2, 2, 2, EAST])
    assert f"= {face + 2} vs DC 8" in finish_round(battle)
    assert (at(battle, "Buggy"), hp(battle, "Raider")) == ((0, 12), [left])


def driven_east_at_a_raider(*crew):
    battle = stage(
        vehicle(crew=list(crew)), raider((30, 0), weapon=[PISTOL]), on_foot(player("Bo"), (0, 50), "Party")
    )
    while battle.acting != "Ash":
        play(battle, "end")
    play(battle, "drive 20 east")
    finish_round(battle)
    return battle


def test_a_buggy_whose_driver_is_shot_runs_on_at_dc_8():
    battle = driven_east_at_a_raider(player(speed=4, hp=1))
    battle.supply([5, 12])
    play(battle, "end", "end", "attack Ash")
    log = finish_round(battle)
    assert "Raider, Avoid Buggy: 1d12 (12) + 2 Speed = 14 vs DC 8" in log
    assert at(battle, "Buggy") == (40, 0)


def test_the_same_coast_is_contested_if_the_driver_is_only_busy():
    battle = driven_east_at_a_raider(player(speed=4))
    battle.supply([1])
    assert "Ash, Ram Raider" in finish_round(battle)


def test_a_buggy_still_coasts_if_a_passenger_takes_the_seat_with_their_only_action():
    battle = driven_east_at_a_raider(player(speed=4), npc(speed=1, actions=1))
    battle.supply([12])
    play(battle, "leave north", "end", "end", "end", "pilot")
    with pytest.raises(Illegal, match="costs 1 action, and Grit has 0 left"):
        battle.give("park")
    assert "vs DC 7" in finish_round(battle)
    assert at(battle, "Buggy") == (40, 0)


def test_count_0_comes_after_speed_0_and_before_negative_speed():
    slow = [
        on_foot(npc(name, speed=speed), (50, y), "Party")
        for name, speed, y in (("Nil", 0, 0), ("Slug", -1, 9))
    ]
    battle = stage(vehicle(moving=10), *slow)
    play(battle, "end")
    assert (battle.acting, at(battle, "Buggy")) == ("Nil", (0, 0))
    play(battle, "end")
    assert (battle.acting, at(battle, "Buggy")) == ("Slug", (0, 10))
    play(battle, "end")
    assert at(battle, "Buggy") == (0, 10)


def test_an_occupied_seat_must_be_vacated_first():
    battle = stage(vehicle(crew=[npc(), player()]))
    with pytest.raises(Illegal, match="Grit is the pilot"):
        battle.give("pilot")
    with pytest.raises(Illegal, match="not the pilot"):
        battle.give("drive 5 east")


def test_taking_the_seat_and_driving_are_two_actions():
    battle = stage(vehicle(crew=[player(pilot=False)]), rules={"use_object_cost": 4})
    play(battle, "pilot", "drive 5 east")
    assert battle.units["Ash"]["action_points"] == 13 - 4 - 4


def test_someone_on_foot_can_steal_an_empty_vehicle():
    battle = stage(vehicle(side="Raiders", crew=[]), on_foot(player(), (-8, 0), "Party"), raider((0, 50)))
    with pytest.raises(Illegal, match=r"5\.5 m away"):
        battle.give("board Buggy")
    play(battle, "walk 5 east", "board Buggy", "pilot", "drive 20 east")
    assert (battle.units["Buggy"]["side"], at(battle, "Ash")) == ("Party", (20, 0))
    assert battle.units["Ash"]["action_points"] == 13 - 5 - 1 - 3 - 3


def test_a_pilot_who_leaps_to_another_vehicle_stops_piloting():
    battle = stage(vehicle(), vehicle("Van", "Raiders", (5, 0), [npc()]))
    play(battle, "board Van")
    assert (battle.units["Buggy"]["pilot"], battle.units["Ash"]["aboard"], battle.result) == (
        None,
        "Van",
        None,
    )


def test_boarding_needs_a_free_seat():
    with pytest.raises(Illegal, match="Every seat"):
        stage(vehicle(), vehicle("Van", "Raiders", (5, 0), [npc()], seats=1)).give("board Van")


def test_a_wall_blocks_a_walk():
    battle = stage(on_foot(player(), (0, 0)), wall((5, -5), (5, 5)))
    with pytest.raises(Illegal, match="the wall after 4 m"):
        battle.give("walk 8 east")


def test_an_npc_walks_a_stride_for_each_action():
    battle = stage(raider((0, 0)))
    with pytest.raises(Illegal, match="Walk up to 12 m"):
        battle.give("walk 12.5 east")
    play(battle, "walk 6 east")
    assert battle.units["Raider"]["actions"] == 1


def test_fleeing_needs_more_than_an_enemys_move_and_range():
    battle = stage(vehicle(), raider((-10, 0), weapon=[PISTOL]))
    with pytest.raises(Illegal, match="more than 32 m"):
        battle.give("flee")
    play(battle, "drive 30 east", "flee")
    assert (battle.result, battle.units["Ash"]["conditions"]) == ("Raiders", ["fled"])


def test_an_empty_runaway_wins_no_race():
    race = [{"kind": "course", "marks": [[0, 10]]}]
    battle = stage(vehicle(moving=20), raider((50, 0)), goal=race)
    play(battle, "leave")
    finish_round(battle)
    assert (at(battle, "Buggy"), battle.result) == ((0, 20), None)


def test_warnings_come_before_a_crash_a_coast_and_a_runaway():
    view = stage(vehicle(moving=20, facing="E"), wall((10, -9), (10, 9))).view()
    assert "will crash into the wall after 7.5 m" in view.warnings("drive 20 east")[0]
    assert view.warnings("end")[0].startswith("On count 0, Buggy will crash")
    assert "without a pilot" in view.warnings("leave")[0]
    assert view.warnings("drive 20 west") == []


def test_people_on_foot_face_the_enemy_and_then_the_way_that_they_go():
    battle = stage(on_foot(player(), (0, 0), "Party"), raider((10, 0)))
    assert [token.heading for token in SYSTEM.scene(battle.state).tokens] == [90, 270]
    battle.give("walk 3 south")
    assert SYSTEM.scene(battle.state).tokens[0].heading == 180
