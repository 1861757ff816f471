from fractions import Fraction

import pytest

from hardturn import Illegal
from tests.systems.flarefall.staging import (
    PISTOL,
    RIFLE,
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


def shooter(**keys):
    return on_foot(player(weapon=[PISTOL, RIFLE], **keys), (0, 0), "Party")


def test_a_hit_point_is_lost_for_each_full_threshold_in_a_turns_total():
    battle = stage(shooter(), raider(threshold=10), faces=[6, 10, 9])
    play(battle, *["attack Raider with Pistol"] * 3)
    assert hp(battle, "Raider") == [4]


def test_the_remainder_is_dropped_when_the_turn_ends():
    battle = stage(shooter(), raider(), faces=[4, 4])
    play(battle, "attack Raider with Pistol", "end", "end", "attack Raider with Pistol")
    assert hp(battle, "Raider") == [6]


def test_the_odds_of_an_attack_count_damage_earlier_in_the_turn():
    battle = stage(shooter(), raider(hp=2), faces=[3])
    play(battle, "fire Pistol at Raider")
    assert battle.preview("fire Pistol at Raider").outcomes == {
        "Raider loses no hit point": Fraction(1, 10),
        "Raider is hurt": Fraction(5, 10),
        "Raider is downed": Fraction(4, 10),
    }


def test_a_character_has_3_plus_vigor_hit_points_and_is_downed_at_0():
    battle = stage(shooter(), raider(vigor=-1), faces=[10])
    assert hp(battle, "Ash", "Raider") == [6, 2]
    play(battle, "attack Raider with Pistol")
    assert (battle.units["Raider"]["conditions"], battle.result) == (["downed"], "Party")


def test_initiative_is_speed_and_players_win_ties():
    battle = stage(raider(), on_foot(npc(speed=5), (20, 0)), shooter(speed=2))
    assert [place.name for place in battle.state.initiative.order] == ["Grit", "Ash", "Raider"]


@pytest.mark.parametrize(("spent", "next_turn"), [(13, 13), (11, 15), (0, 18)])
def test_action_points_refill_with_up_to_5_carried_over(spent, next_turn):
    battle = stage(shooter(), raider())
    play(battle, f"do {spent} fiddle with the radio", "end")
    assert battle.units["Ash"]["action_points"] == next_turn


def test_a_pilot_who_drove_this_round_cannot_use_a_two_handed_weapon():
    battle = stage(vehicle(crew=[player(weapon=[RIFLE, PISTOL])]), raider((0, 15), hp=50))
    play(battle, "drive 1 east")
    with pytest.raises(Illegal, match="two hands"):
        battle.give("attack Raider with Rifle")
    assert "with Pistol" in play(battle, "attack Raider")
    assert "with Rifle" in play(battle, "end", "end", "attack Raider")


def test_range_is_from_edge_to_edge():
    assert stage(shooter(), raider((21, 0))).give("attack Raider with Pistol")
    with pytest.raises(Illegal, match=r"20\.5 m away"):
        stage(shooter(), raider((21.5, 0))).give("attack Raider with Pistol")


def test_a_wall_blocks_a_shot_and_a_road_does_not():
    assert stage(shooter(), raider(), wall((5, -2), (5, 2), kind="road")).give("attack Raider")
    with pytest.raises(Illegal, match="behind the wall"):
        stage(shooter(), raider(), wall((5, -2), (5, 2))).give("attack Raider")


def test_anyone_aboard_can_use_a_mounted_weapon():
    battle = stage(vehicle(crew=[npc(), player()], weapon=[RIFLE]), raider(), faces=[5, 5])
    play(battle, "attack Raider")
    assert hp(battle, "Raider") == [4]


def test_a_wrecked_vehicle_stops_and_its_riders_can_climb_off():
    battle = stage(shooter(), vehicle(side="Raiders", at=(10, 0), crew=[npc()], hp=1, moving=20), faces=[5])
    play(battle, "attack Buggy with Pistol", "end")
    with pytest.raises(Illegal, match="wrecked"):
        battle.give("drive 5 east")
    play(battle, "leave east", "end")
    assert (at(battle, "Buggy"), at(battle, "Grit"), hp(battle, "Grit")) == ((10, 0), (12.5, 0), [6])


def test_a_failed_called_shot_is_a_miss_that_costs_the_attack():
    battle = stage(shooter(technique=2), vehicle(side="Raiders", at=(10, 0), crew=[npc()]), faces=[7])
    assert "= 9 vs DC 10" in play(battle, "called-shot Buggy with Pistol")
    assert (hp(battle, "Buggy", "Grit"), battle.units["Ash"]["action_points"]) == ([8, 6], 9)


def test_a_called_shot_is_for_vehicles():
    with pytest.raises(Illegal, match="Try `attack Raider`"):
        stage(shooter(), raider()).give("called-shot Raider")


@pytest.mark.parametrize(
    ("edges", "misses"),
    [
        ([], Fraction(1, 2)),
        (["advantage"], Fraction(1, 4)),
        (["advantage"] * 2, Fraction(1, 8)),
        (["advantage"] * 3, Fraction(1, 8)),
        (["advantage", "advantage", "disadvantage"], Fraction(1, 4)),
        (["disadvantage"], Fraction(3, 4)),
    ],
)
def test_advantage_is_the_best_of_two_or_three_and_cancels_one_for_one(edges, misses):
    battle = stage(shooter(), vehicle(side="Raiders", at=(10, 0), crew=[npc()]), rules={"called_shot_dc": 7})
    play(battle, *(f"effect Edge{i} on Ash {edge} technique" for i, edge in enumerate(edges)))
    assert battle.preview("called-shot Buggy").outcomes["misses"] == misses
