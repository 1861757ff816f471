from fractions import Fraction

import pytest

from hardturn.systems.vessels import aiming
from tests.systems.vessels.staging import (
    chance,
    creature,
    damage,
    foe,
    gun,
    odds,
    person,
    play,
    refused,
    ship,
    stage,
)

FIRE = "fire Ballista at Hulk"
BEAK = {"name": "Beak", "damage": "1d12"}


def manned(weapon, **gunner):
    return ship(weapon=[weapon | {"station": "gun"}], crew=[person("Gunner", 20, "gun", **gunner)])


def test_a_ranged_vessel_attack_uses_the_gunners_dex_and_adds_nothing_to_damage():
    gull = ship(size="huge", str=8, dex=5, weapon=[gun(damage="1d12")], pilot={"bab": 6, "dex": 3, "str": 4})
    battle = stage(gull, foe(at=[0, 4]))
    assert "10 + 6 base attack + 3 Dex - 2 size - 2 range = 15" in play(battle, FIRE, dice=[10, 11])
    assert damage(battle, "Hulk") == 11


def test_a_melee_vessel_attack_uses_the_vessels_strength_in_the_same_square():
    battle = stage(ship(size="huge", str=8, weapon=[BEAK], pilot={"bab": 6, "dex": 3, "str": 4}), foe())
    refused(battle, "fire Beak at Hulk", "melee")
    assert "= 22 vs AC 10" in play(battle, "steer f3", "attack Hulk with Beak", dice=[20, 10, 11])
    assert damage(battle, "Hulk") == 19


@pytest.mark.parametrize(
    ("weapon", "strength", "roll", "dealt"),
    [
        ({}, 3, "+ 3 Str", 8),
        ({"grip": "two-handed"}, 3, "+ 3 Str", 9),
        ({"grip": "off-hand"}, 3, "+ 3 Str", 6),
        ({"range": 30, "thrown": True}, 3, "+ 2 Dex", 8),
        ({"range": 100}, 3, "+ 2 Dex", 5),
        ({"range": 100}, -2, "+ 2 Dex", 3),
        ({"range": 100}, -9, "+ 2 Dex", 1),
    ],
)
def test_personal_attacks_use_the_characters_own_abilities(weapon, strength, roll, dealt):
    fighter = person("Wren", 20, dex=2, str=strength, size="small", weapon=[{"name": "Arm"} | weapon])
    battle = stage(ship(size="colossal", str=9, crew=[fighter]), foe(at=[0, 0]))
    assert f"15 {roll} + 1 size" in play(battle, "fire Arm at Hulk", dice=[15, 5])
    assert damage(battle, "Hulk") == dealt


def test_armor_class_counts_dex_until_the_vessel_is_flat_footed():
    battle = stage(ship(weapon=[gun()]), foe(size="large", armor=4, dex=2), foe("Tub", at=[1, 3], dex=-2))
    assert "vs AC 15" in battle.preview(FIRE).checks[0].needs
    play(battle, "set Hulk.out_of_control true", "set Tub.out_of_control true")
    assert "vs AC 13" in battle.preview(FIRE).checks[0].needs
    assert "vs AC 8" in battle.preview("fire Ballista at Tub").checks[0].needs


def test_both_size_scales_are_capped():
    crew = [person("Troll", 1, size="large"), person("Squirrel", 1, size="diminutive")]
    state = stage(ship(size="huge", crew=crew), foe(size="colossal")).state
    assert [aiming.armor_class(state, state.find(name), "vessel") for name in ("Troll", "Squirrel")] == [
        18,
        18,
    ]
    assert [aiming.armor_class(state, state.find(name), "standard") for name in ("Troll", "Squirrel")] == [
        9,
        14,
    ]
    assert [aiming.armor_class(state, state.find(name), "standard") for name in ("Gull", "Hulk")] == [2, 2]


def test_the_weapon_picks_the_scale():
    claws = [gun("Spit"), gun("Roar", scale="vessel")]
    battle = stage(creature(size="fine", weapon=claws), foe())
    assert battle.preview("fire Spit at Hulk").checks[0].needs == "1d20 - 1 size vs AC 2"
    assert battle.preview("fire Roar at Hulk").checks[0].needs == "1d20 + 8 size vs AC 10"


@pytest.mark.parametrize(("gravity", "hits"), [(True, Fraction(12, 20)), (False, Fraction(11, 20))])
def test_height_is_worth_one_in_gravity_and_rules_out_melee(gravity, hits):
    battle = stage(ship(altitude="high", weapon=[gun(), BEAK]), foe(at=[0, 0]), gravity=gravity)
    assert 1 - chance(battle, FIRE, "misses") == hits
    refused(battle, "fire Beak at Hulk", "at low altitude")


def test_only_a_vessel_at_low_can_melee_a_target_on_the_ground():
    assert chance(stage(ship(weapon=[BEAK]), foe(at=[0, 0], altitude="ground")), "fire Beak at Hulk", "hits")
    refused(
        stage(ship(weapon=[BEAK], altitude="medium"), foe(at=[0, 0], altitude="ground")),
        "fire Beak at Hulk",
        "low",
    )


@pytest.mark.parametrize(
    ("square", "arcs"),
    [
        ([0, 3], "front"),
        ([3, 3], "front starboard"),
        ([3, 2], "starboard"),
        ([-3, 0], "port"),
        ([-3, -3], "port rear"),
    ],
)
@pytest.mark.parametrize("arc", ["front", "starboard", "rear", "port"])
def test_arcs_are_ninety_degrees_and_share_their_edges(square, arcs, arc):
    battle = stage(manned(gun(arc=arc)), foe(at=square))
    if arc in arcs:
        play(battle, FIRE, dice=[1])
    else:
        refused(battle, FIRE, f"{arc} arc")


def test_in_a_shared_square_the_side_of_entry_decides():
    battle = stage(ship(), foe(facing="N", weapon=[gun()]))
    play(battle, "steer f3", "end", dice=[20])
    refused(battle, "fire Ballista at Gull", "front arc")


def test_range_runs_between_nearest_squares_to_ten_increments():
    battle = stage(ship(weapon=[gun()]), foe(at=[0, 41], facing="N", footprint=[3, 1]))
    assert "- 20 range" in battle.preview(FIRE).checks[0].needs
    play(battle, "set Hulk.at [0, 42]")
    refused(battle, FIRE, "reaches 1200 ft")


def test_a_natural_twenty_hits_and_a_threat_is_confirmed():
    battle = stage(ship(weapon=[gun(threat=19)]), foe(armor=1))
    assert odds(battle, FIRE) == {
        "misses": Fraction(1, 2),
        "hits": Fraction(9, 20),
        "critical hit": Fraction(1, 20),
    }
    play(battle, FIRE, dice=[19, 11, 1, 2, 3, 4, 5, 6])
    assert damage(battle, "Hulk") == 21
    assert chance(stage(ship(weapon=[gun()]), foe(armor=50)), FIRE, "misses") == Fraction(19, 20)


def test_a_full_attack_steps_down_by_five_and_is_capped_by_base_attack_and_rate():
    battle = stage(manned(gun(rate=4), bab=11), foe())
    text = play(battle, FIRE, FIRE, FIRE, dice=[1, 1, 1])
    assert "= 12 vs" in text and "= 7 vs" in text and "= 2 vs" in text
    refused(battle, FIRE, "allows 3 attacks")
    refused(battle, "move deck", "no actions left")
    slow = stage(manned(gun(), bab=11), foe())
    play(slow, FIRE, dice=[1])
    refused(slow, FIRE, "1 attack a round")


def test_one_attack_leaves_a_move_action_and_a_move_action_leaves_one_attack():
    battle = stage(ship(weapon=[gun(rate=4)], pilot={"bab": 11}), foe())
    play(battle, "steer f1", FIRE, dice=[1])
    refused(battle, FIRE, "full attack")


def test_two_gunners_cannot_double_one_gun():
    gull = ship(weapon=[gun(station="gun")], crew=[person("Al", 20, "gun"), person("Bo", 19, "Gun")])
    battle = stage(gull, foe())
    play(battle, FIRE, "end", dice=[1])
    refused(battle, FIRE, "1 attack a round")


def test_a_creature_attacks_once_with_each_natural_weapon():
    battle = stage(creature(weapon=[{"name": "Bite"}, {"name": "Sting"}]), foe(at=[0, 0]))
    assert "later" not in play(battle, "fire Bite at Hulk", "fire Sting at Hulk", dice=[1, 1])
    refused(battle, "fire Bite at Hulk", "1 attack a round")


def test_a_weapon_needs_its_station_and_a_pilot_fires_only_ahead():
    battle = stage(ship(weapon=[gun(arc="rear", station="helm"), gun("Aft", arc="rear")]), foe(at=[0, -3]))
    refused(battle, FIRE, "only weapons that face front")
    refused(battle, "fire Aft at Hulk", "aft station")
    play(battle, "move aft", "fire Aft at Hulk", dice=[1])


def test_hand_weapons_work_only_from_outside_and_only_the_exposed_can_be_picked_out():
    battle = stage(
        ship(crew=[person("Wren", 20, "inside", weapon=[gun("Bow")])]), foe(crew=[person("Mate", 1)])
    )
    refused(battle, "fire Bow at Hulk", "inside Gull")
    play(battle, "move deck")
    refused(battle, "fire Bow at Hulk pilot", "inside Hulk")
    play(battle, "fire Bow at Mate", dice=[10, 1, 1, 1])
    assert damage(battle, "Mate") == 3


def test_a_tracking_weapon_needs_a_lock_and_ignores_armor():
    battle = stage(manned(gun(tracking=True)), foe(armor=9))
    refused(battle, FIRE, "needs a lock")
    assert "vs AC 10" in play(battle, "lock Hulk", FIRE, dice=[1])


def test_a_readied_attack_goes_off_when_the_target_comes_into_the_arc():
    battle = stage(manned(gun(arc="starboard")), foe())
    play(battle, "ready Ballista at Hulk", "end", "steer", "end")
    assert "Gunner, Ballista at Hulk" in play(battle, "steer f4", dice=[1])
    play(battle, "end")
    assert battle.acting == "Gull pilot"


def test_a_delay_moves_the_count():
    battle = stage(ship(starting_speed=90), foe(at=[9, 9]))
    play(battle, "delay after Hulk pilot", "steer", "end")
    assert (battle.acting, battle.round, battle.units["Gull"]["at"]) == ("Gull pilot", 1, [0, 0])
    play(battle, "steer")
    refused(battle, "delay after Hulk pilot", "too late")


def test_edits_and_effects_show_in_the_roll():
    battle = stage(ship(weapon=[gun()]), foe())
    play(battle, "set Hulk.armor 15", "set Gull.weapon.Ballista.damage 1d4", "steer f1")
    play(battle, "effect Bless on Gull +1 attack +2 damage", "effect Smoke on Hulk +2 ac")
    assert "+ 1 Bless = 21 vs AC 27" in play(battle, FIRE, dice=[20, 1, 4])
    assert damage(battle, "Hulk") == 6


def test_a_gunner_posted_to_a_weapon_by_name_fires_it():
    play(stage(ship(weapon=[gun()], crew=[person("Gunner", 20, "Ballista")]), foe()), FIRE, dice=[1])
