from fractions import Fraction

import pytest

import hardturn
from tests.systems.pathfinder.staging import figures, needs, ours, person, play, stage, theirs, vehicle

ARMS = [
    {"name": "Bow", "damage": "30", "range": 300},
    {"name": "Torch", "damage": "10", "range": 300, "energy": "fire"},
]


def duel(target, faces=(), guns=({"like": "cannon", "range": 300},), **keys):
    return stage(
        ours("sailing-ship", {"attack": 0, "weapon": ARMS}, weapon=list(guns)), target, faces=faces, **keys
    )


@pytest.mark.parametrize(
    ("keys", "part", "ac"),
    [
        ({"speed": 30}, "", 19),
        ({}, "", 12),
        ({"speed": 30, "damage": 16}, "", 17),
        ({}, "reins", 14),
        ({}, "team", 11),
    ],
)
def test_ac_is_the_base_and_the_driving_bonus_less_seven_at_rest(keys, part, ac):
    assert needs(duel(theirs(**keys)), f"fire Bow at Theirs {part}").endswith(f"AC {ac}")


def test_occupants_have_cover_unless_they_are_below_decks():
    assert needs(duel(theirs()), "fire Bow at Bob").endswith("AC 16")
    battle = duel(theirs(crew=[person("Bob", 1), person("Stoker", 2, sheltered=True)]))
    with pytest.raises(hardturn.Illegal, match="under cover"):
        battle.give("fire Bow at Stoker")


def test_saves_add_half_the_driving_bonus_and_will_does_not_apply():
    battle = stage(ours("keelboat", {"driving": 7}), faces=[10, 10])
    assert "= 17 vs DC 17" in play(battle, "check Ours reflex dc 17")
    assert "immune" in play(battle, "check Ours will dc 40")
    assert "+ 1 cover" in play(battle, "check Ann reflex dc 10")
    assert "immune" in play(battle, "damage 10 bleed to Ours")


@pytest.mark.parametrize(
    ("order", "dice", "part", "lost"),
    [
        ("Bow at Theirs", [], "", 10),
        ("Torch at Theirs", [], "", 5),
        ("Cannon at Theirs", [5] * 6, "", 25),
        ("Cannon at Theirs rudder", [], "", 31),
        ("Torch at Theirs sails", [], "sails", 20),
        ("Bow at Theirs sails", [], "sails", 15),
        ("Bow at Theirs device", [], "wheel", 10),
    ],
)
def test_missiles_deal_half_energy_and_engines_full_and_sails_burn(order, dice, part, lost):
    battle = duel(theirs("sailing-ship"), [19, *dice])
    play(battle, f"fire {order}")
    target = vehicle(battle, "Theirs")
    assert (target.part_damage[part] if part else 900 - target.hp, battle.faces_left) == (lost, 0)


def test_a_shot_at_the_rudder_is_ten_harder_and_its_maximum_is_multiplied_on_a_critical():
    battle = duel(theirs("sailing-ship"), [20, 20])
    assert "- 10 rudder" in play(battle, "fire Cannon at Theirs rudder")
    assert vehicle(battle, "Theirs").hp == 900 - (4 * 36 - 5)


def test_the_odds_of_a_shot_with_a_range_increment():
    battle = duel(theirs("sailing-ship"), guns=["light-ballista"])
    hit = Fraction(14, 20)  # 130 ft is the second increment, so a 7 hits AC 5.
    critical = Fraction(2, 20) * hit
    assert battle.preview("fire light ballista at Theirs").outcomes == {
        "hits": hit - critical, "misses": 1 - hit, "critical hit": critical,
    }  # fmt: skip


def test_a_broadside_fires_only_to_its_side_and_each_engine_rolls():
    bank = [{"like": "cannon", "arc": "port", "count": 3}]
    with pytest.raises(hardturn.Illegal, match="only to port"):
        duel(theirs("sailing-ship"), guns=bank).give("fire cannon at Theirs")
    assert play(duel(theirs(at=(-10, 0)), [1, 1, 1], bank), "fire cannon at Theirs").count("misses") == 3


@pytest.mark.parametrize(
    ("like", "work"),
    [("light-ballista", ["load", "load"]), ("cannon", ["load", "load"]), ("heavy-ballista", ["load", "aim"])],
)
def test_an_engines_crew_shares_the_loading_and_aiming(like, work):
    battle = duel(theirs("sailing-ship"), guns=[{"like": like, "name": "Gun"}])
    play(battle, "fire Gun at Theirs")
    for verb in work:
        play(battle, "end", "end")
        with pytest.raises(hardturn.Illegal, match=f"to {verb}"):
            battle.give("fire Gun at Theirs")
        play(battle, f"{verb} Gun")
    assert "Gun at Theirs" in play(battle, "end", "end", "fire Gun at Theirs")


def test_a_readied_shot_goes_off_when_the_target_crosses_the_arc():
    rival = theirs("airship", at=(-8, 30), facing="S", speed=100, altitude=30)
    battle = duel(rival, guns=[{"like": "cannon", "arc": "port"}])
    assert "Cannon at Theirs" in play(battle, "ready cannon at Theirs", "end", "keep")


def test_below_half_it_is_broken_and_slows_at_once():
    battle = stage(ours(speed=100))
    play(battle, "damage 20 to Ours")
    assert battle.units["Ours"]["conditions"] == []
    play(battle, "damage 6 to Ours")
    assert (battle.units["Ours"]["conditions"], figures(battle), vehicle(battle).speed_ft) == (
        ["broken"],
        (50, 25),
        50,
    )
    assert needs(battle, "keep").endswith("DC 22")


@pytest.mark.parametrize("order", ["damage 6 reins to Ours", "set Ours.device_disabled true"])
def test_a_broken_or_disabled_device_adds_ten_and_a_lost_one_ends_driving(order):
    battle = stage(ours())
    play(battle, order)
    assert needs(battle, "accelerate").endswith("DC 30")
    play(battle, "damage 10 reins to Ours")
    with pytest.raises(hardturn.Illegal, match="lost its reins"):
        battle.give("accelerate")


def test_a_wreck_sinks_in_ten_rounds_and_one_sooner_for_each_hit():
    battle = stage(ours("sailing-ship"))
    play(battle, "damage 905 to Ours", "damage 6 to Ours", *["end"] * 7)
    assert battle.units["Ours"]["conditions"] == ["wrecked", "sinking"]
    play(battle, "end")
    assert battle.units["Ours"]["conditions"] == ["sunk"]


def test_one_hit_point_stops_the_sinking():
    battle = stage(ours("sailing-ship"))
    play(battle, "damage 905 to Ours", "heal 1 to Ours")
    assert battle.units["Ours"]["conditions"] == ["broken"]


@pytest.mark.parametrize(
    ("like", "amount", "fate"),
    [("light-wagon", 68, "wrecked"), ("light-wagon", 69, "destroyed"), ("rowboat", 68, "sunk")],
)
def test_it_is_destroyed_at_minus_its_squares(like, amount, fate):
    battle = stage(ours(like, speed=10))
    assert ("sudden stop" in play(battle, f"damage {amount} to Ours")) == (fate != "wrecked")
    assert battle.units["Ours"]["conditions"] == [fate]


def test_losing_its_sails_stops_a_ship_suddenly():
    battle = stage(ours("sailing-ship", speed=60))
    assert "sudden stop" in play(battle, "damage 150 sails to Ours")
    assert "sails lost" in battle.units["Ours"]["conditions"]


@pytest.mark.parametrize("blow", ["damage 905 to Ours", "damage 128 engine to Ours"])
def test_an_aircraft_falls_half_its_top_speed_a_round_and_the_fall_hits_each_rider_once(blow):
    dragon = ours("alchemical-dragon", {"hp": 99}, [person("Mate", 9, hp=99)], altitude=100)
    battle = stage(dragon, theirs(), faces=[2] * 10)
    play(battle, blow, "end")
    assert (vehicle(battle).altitude_ft, battle.result) == (50, None)
    play(battle, "end", "end")
    assert (vehicle(battle).altitude_ft, [battle.state.people[n].hp for n in ("Ann", "Mate")]) == (
        0,
        [79, 79],
    )


@pytest.mark.parametrize(("face", "hp"), [(10, 20), (9, 15)])
def test_a_days_repair_restores_ten_or_five(face, hp):
    battle = stage(ours(damage=20), combat=False, faces=[face])
    play(battle, "repair")
    assert vehicle(battle).hp == hp
    with pytest.raises(hardturn.Illegal, match="day's work"):
        stage(ours(damage=20)).give("repair")


def test_gm_edits_and_effects_reach_the_rules():
    battle = duel(theirs(speed=30))
    play(battle, "set Theirs.ac 15", "effect Blur on Theirs +2 ac", "effect Gale on Ours -3 driving")
    assert needs(battle, "fire Bow at Theirs").endswith("AC 27")
    assert "- 3 Gale" in needs(battle, "accelerate")


def test_damage_to_parts_carries_into_a_scenario():
    assert figures(stage(ours("sailing-ship", part_damage=[["Sails", 76]]))) == (45, 15)
    with pytest.raises(hardturn.Refused, match='Unknown part "mast"'):
        stage(ours("sailing-ship", part_damage=[["mast", 1]]))
