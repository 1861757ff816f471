from fractions import Fraction

import pytest

from tests.systems.vessels.staging import (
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
)

BOLT = {"name": "Bolt", "level": 3, "range": 300, "damage": "1d20", "save": "reflex", "dc": 16}
CAST = "cast Bolt at Hulk"


def with_mage(spell=BOLT, station="deck", target=None, **keys):
    return stage(ship(crew=[person("Mage", 20, station, spell=[spell])], **keys), target or foe())


def test_a_vessels_saves_come_from_its_build_and_its_pilot():
    battle = stage(ship(handling=2, engineering=7, dex=5, pilot={"reflex": 4, "dex": 3, "will": 1}))
    assert "= 16 vs" in play(battle, "check Gull reflex dc 15", dice=[10])
    assert "= 17 vs" in play(battle, "check Gull fortitude dc 15", dice=[10])
    assert "= 11 vs" in play(battle, "check Gull will dc 15", dice=[10])
    assert "= 17 vs" in play(battle, 'check "Gull pilot" reflex dc 15', dice=[10])


@pytest.mark.parametrize(("save", "taken"), [(16, 7), (15, 15)])
def test_a_save_halves_a_spell(save, taken):
    battle = with_mage()
    play(battle, CAST, dice=[save, 15])
    assert damage(battle, "Hulk") == taken


@pytest.mark.parametrize(
    ("edit", "dc"), [("last_round_ft 30", 13), ("out_of_control true", 18), ("plummeting true", 23)]
)
def test_concentration_is_harder_the_wilder_the_ride(edit, dc):
    battle = with_mage()
    play(battle, f"set Gull.{edit}")
    assert f"vs DC {dc}" in play(battle, CAST, dice=[dc - 4])
    assert damage(battle, "Hulk") == 0


def test_concentration_is_fifteen_after_a_stunt():
    battle = with_mage(count=25)
    play(battle, "steer hard-turn r", "end", dice=[10])
    assert "vs DC 18" in play(battle, CAST, dice=[1])


def test_a_spell_needs_a_clear_path_range_and_uses():
    refused(with_mage(station="inside"), CAST, "no clear path")
    refused(with_mage(target=foe(at=[0, 11])), CAST, "reaches 300 ft")
    battle = with_mage(BOLT | {"uses": 1}, "inside", spell_ports=True)
    play(battle, CAST, "end", "steer", "end", "steer", "end", dice=[1, 1])
    refused(battle, CAST, "no uses")


def test_a_will_save_falls_on_the_pilot_or_the_whole_crew():
    target = foe(crew=[person("Mate", 1)])
    battle = with_mage(BOLT | {"save": "will"}, target=target)
    play(battle, CAST, dice=[1, 9])
    assert [damage(battle, name) for name in ("Hulk", "Hulk pilot", "Mate")] == [0, 9, 0]
    battle = with_mage(BOLT | {"save": "will", "whole_crew": True, "negates": True}, target=target)
    play(battle, CAST, dice=[20, 1, 9])
    assert [damage(battle, name) for name in ("Hulk", "Hulk pilot", "Mate")] == [0, 0, 9]


@pytest.mark.parametrize(("energy", "hp"), [("positive", 10), ("", 15)])
def test_positive_energy_does_not_mend_a_hull(energy, hp):
    battle = with_mage({"name": "Cure", "heals": "1d8", "energy": energy}, hp=10, max_hp=40)
    play(battle, "cast Cure at Gull", dice=[5] if hp > 10 else [])
    assert battle.units["Gull"]["hp"] == hp


def test_negative_energy_harms_a_creature_but_not_a_hull():
    drain = {"name": "Bolt", "range": 300, "damage": "1d8", "energy": "negative"}
    play(with_mage(drain), CAST)
    battle = with_mage(drain, target=creature("Hulk", 1, side="Blue", at=[0, 3]))
    play(battle, CAST, dice=[5])
    assert damage(battle, "Hulk") == 5


def test_a_repair_takes_the_whole_turn_and_stops_at_full():
    battle = stage(ship(hp=38, max_hp=40))
    play(battle, "repair", dice=[15, 6, 6])
    assert battle.units["Gull"]["hp"] == 40
    refused(battle, "steer f1", "no actions left")


def test_a_character_has_one_action_at_zero_and_none_below():
    battle = stage(ship(crew=[person("Wren", 10), person("Odo", 9)]))
    play(battle, "set Wren.hp 0", "set Odo.hp -1", "steer", "end", "move inside")
    refused(battle, "move deck", "no actions left")
    play(battle, "end", dice=[50])
    assert battle.acting == "Gull pilot"


def boarding():
    raider = person("Raider", 20, jump=3, climb=5, bab=20, weapon=[{"name": "Axe", "damage": "1d12"}])
    return stage(ship(crew=[raider]), foe(at=[0, 0], pilot={"hp": 5}), foe("Tub", 1, at=[9, 9]))


def test_boarding_is_dc_15_and_a_bad_miss_is_a_fall():
    battle = boarding()
    assert chance(battle, "board Hulk", "boards") == Fraction(11, 20)
    assert chance(battle, "board Hulk", "falls off") == Fraction(5, 20)
    refused(battle, "board Tub", "share a square")
    play(battle, "board Hulk", dice=[5, *ones(10)])
    assert (damage(battle, "Raider"), battle.acting) == (10, "Gull pilot")


def test_a_boarder_who_beats_the_pilot_can_seize_the_vessel():
    battle = boarding()
    play(battle, "board Hulk", dice=[10])
    refused(battle, "move helm", "must be beaten")
    play(battle, "attack Hulk pilot with Axe", "end", "steer", "end", "steer", "end", dice=[10, 12, 5])
    play(battle, "move helm", "steer f1")
    assert (battle.units["Hulk"]["side"], at(battle, "Hulk")) == ("Red", (1, 0))


def test_a_vessel_is_never_aboard_another():
    refused(stage(creature(), foe(at=[0, 0])), "board Hulk", "a vessel itself")


def test_a_mooring_holds_a_vessel_up_until_it_is_broken():
    battle = stage(ship(mooring=4, str=6, min_speed=60))
    play(battle, "end")
    assert conditions(battle) == ["moored"]
    refused(battle, "steer f2", "held fast")
    play(battle, "break-free", "end", dice=[10, 8])
    play(battle, "break-free", "steer f2", dice=[10, 9])


def test_a_beam_holds_both_vessels_by_opposed_strength():
    battle = stage(ship(beam=90, str=2), foe())
    assert chance(battle, "grapple Hulk", "holds") == Fraction(229, 400)
    play(battle, "grapple Hulk", "steer", "end", dice=[10, 9])
    refused(battle, "steer f1", "break-free")
    play(battle, "steer", "end", "release", "steer f1")
    refused(stage(ship(), foe()), "grapple Hulk", "square")


def test_fleeing_needs_distance_and_loses_the_battle():
    battle = stage(ship(), foe(at=[0, -48], weapon=[gun()]))
    refused(battle, "flee", "more than 1440 ft")
    play(battle, "steer f1", "flee")
    assert battle.result == "Blue"


def test_an_improvised_deed_spends_its_action():
    battle = stage(ship())
    assert "swing on a rope" in play(battle, "do standard swing on a rope")
    refused(battle, "do standard sing", "standard action")
    play(battle, "do free shout", "steer f1")


def test_a_vessel_added_after_its_count_is_not_punished_for_the_turn_it_missed():
    battle = stage(ship(count=-20))
    battle.give("add Newcomer like=cargo-hulk side=Red at=9,9")
    play(battle, "steer", "end")
    assert (at(battle, "Newcomer"), conditions(battle, "Newcomer")) == ((9, 9), [])


def test_a_crew_changes_sides_with_its_vessel():
    battle = stage(ship(), foe(), foe("Tub", 1, at=[9, 9]))
    play(battle, "set Hulk.side Red")
    assert battle.state.find("Hulk pilot").side == "Red"


def test_the_gm_can_move_a_character_to_another_vessel():
    battle = stage(ship(crew=[person("Wren", 1)]), foe())
    refused(battle, "set Wren.aboard Hulc", 'Did you mean "Hulk"')
    play(battle, "set Wren.aboard hulk")
    assert "Wren" in battle.units["Hulk"]["crew"]


def test_the_gm_can_put_a_gremlin_on_the_wing():
    battle = stage(ship(), foe())
    play(battle, "add Gremlin kind=crew like=boarder aboard=gull side=Blue", dice=[1])
    assert battle.units["Gull"]["crew"]["Gremlin"]["station"] == "deck"
    play(battle, "remove Hulk")
    assert (battle.acting, battle.result) == ("Gull pilot", None)


def test_adding_and_removing_neither_repeats_a_drift_nor_skips_a_turn():
    battle = stage(ship(starting_speed=90), foe(at=[9, 9]), ship("Tern", 1, at=[5, 0]))
    play(battle, "end", "add Tub like=cargo-hulk side=Blue at=20,20", dice=[20])
    assert (battle.acting, at(battle)) == ("Hulk pilot", (0, 3))
    play(battle, "remove Gull", "steer", "end")
    assert battle.acting == "Tern pilot"
