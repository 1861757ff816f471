import pytest

import hardturn
from tests.systems.flarefall.staging import (
    at,
    hp,
    npc,
    play,
    player,
    raider,
    stage,
    vehicle,
)


def test_riders_go_with_a_vehicle_that_is_moved_and_an_edit_outlasts_a_move():
    battle = stage(vehicle())
    play(battle, "set Buggy.at 5,5", "set Buggy.speed 50", "set Buggy.facing east", "drive 50", "end", "end")
    assert (at(battle, "Ash"), battle.state.vehicles["Buggy"].sheet.speed_m) == ((105, 5), 50)


def test_setting_a_place_puts_a_rider_on_foot_and_setting_aboard_puts_them_back():
    battle = stage(vehicle())
    play(battle, "set Ash.at 9,9")
    assert (at(battle, "Ash"), battle.units["Buggy"]["pilot"]) == ((9, 9), None)
    play(battle, "set Ash.aboard buggy", "set Ash.pilot true", "drive 3 east")
    assert at(battle, "Ash") == (3, 0)


@pytest.mark.parametrize(
    "edit",
    [
        "Buggy.pilot Raider",
        "Raider.aboard Ash",
        "Ash.aboard none",
        "Raider.pilot true",
        'Buggy.riders ["Eve"]',
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(edit):
    battle = stage(vehicle(), raider())
    before = battle.units
    with pytest.raises(hardturn.Refused):
        battle.give(f"set {edit}")
    assert battle.units == before


def test_a_pilot_set_to_0_hit_points_loses_focus_and_the_turn():
    battle = stage(vehicle(crew=[player(), npc()]))
    play(battle, "set Ash.hp 0")
    assert (battle.units["Buggy"]["pilot"], battle.acting) == (None, "Grit")


def test_a_change_of_speed_moves_initiative_from_the_next_round():
    battle = stage(vehicle(), raider())
    play(battle, "set Raider.speed 9", "end")
    assert (battle.round, battle.acting) == (1, "Raider")
    play(battle, "end")
    assert (battle.round, battle.acting) == (2, "Raider")


def test_effects_reach_contests_damage_and_speed():
    battle = stage(vehicle(), raider(), faces=[12, 1, 1, 1, 1])
    play(battle, "effect Nitro on Buggy +10 speed +3 damage +1 avoid", "effect Alert on Raider +2 avoid")
    log = play(battle, "drive 40 east")
    assert "+ 3 Speed + 1 Nitro = 16 vs DC 10" in log
    assert "Raider takes 7 damage" in log


def test_the_plot_twister_calls_for_rolls_damage_and_healing():
    battle = stage(vehicle(), raider(), faces=[7])
    assert "= 10 vs DC 10, succeeds" in play(battle, "check Ash vigor dc 10")
    play(battle, "damage 16 to Raider")
    assert hp(battle, "Raider") == [3]
    play(battle, "heal 9 to Raider")
    assert hp(battle, "Raider") == [6]


def test_a_reinforcement_brings_its_crew_and_takes_them_when_removed():
    battle = stage(vehicle(), raider())
    play(battle, "add Jackal like=buggy side=Raiders at=0,40")
    assert (battle.acting, battle.units["Jackal"]["pilot"]) == ("Ash", "Jackal pilot")
    play(battle, "remove Jackal")
    assert set(battle.units) == {"Buggy", "Ash", "Raider"}


def test_a_hidden_raider_leaves_no_shadow_and_is_revealed_when_run_into():
    battle = stage(vehicle(), raider(hidden=True), control={"Party": "player Ana"}, faces=[1])
    assert battle.view("player:Ana").reach(True) == stage(vehicle()).view().reach(True)
    assert "Raider is revealed" in play(battle, "drive 20 east")


@pytest.mark.parametrize(("unit", "most"), [("Buggy", 8), ("Ash", 6)])
def test_the_plot_twister_sets_lost_hit_points_and_the_maximum_in_mid_battle(unit, most):
    battle = stage(vehicle(hp_lost=1), raider())
    for order, left in (("hp_lost 4", most - 4), ("hp_lost 0", most), ("max_hp 3", 3), ("hp_lost 1", 2)):
        battle.give(f"set {unit}.{order}")
        assert hp(battle, unit) == [left]
