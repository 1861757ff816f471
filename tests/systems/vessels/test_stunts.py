from fractions import Fraction

import pytest

from tests.systems.vessels.staging import (
    altitude,
    at,
    chance,
    conditions,
    creature,
    damage,
    facing,
    foe,
    gun,
    odds,
    ones,
    person,
    play,
    refused,
    ship,
    stage,
)


def skilled(piloting, **keys):
    """Average, so that the Turn Modifier is 0."""
    return ship(**{"maneuverability": "average", "pilot": {"piloting": piloting}} | keys)


@pytest.mark.parametrize(("turn", "dc"), [("r", 5), ("l4", 20), ("sr2", 10)])
def test_a_hard_turn_is_dc_five_a_step(turn, dc):
    assert f"vs DC {dc}" in play(stage(skilled(0)), f"steer hard-turn {turn}", dice=[20])


def test_a_clumsy_vessel_turns_by_hard_turn():
    battle = stage(skilled(6, maneuverability="clumsy"))
    assert "= 14 vs DC 5" in play(battle, "steer f1 hard-turn r", dice=[12])
    assert facing(battle) == "NE"


@pytest.mark.parametrize(("die", "way", "square"), [(8, "S", (0, 1)), (7, "SE", (1, 1))])
def test_only_the_turn_beyond_the_normal_one_sets_the_dc(die, way, square):
    battle = stage(ship())
    play(battle, "steer f2 r2 hard-turn r2 f1", dice=[die])
    assert (facing(battle), at(battle)) == (way, square)


@pytest.mark.parametrize(("die", "way"), [(15, "SE"), (2, "N")])
def test_a_failed_hard_turn_goes_as_far_as_the_total_allows(die, way):
    battle = stage(skilled(2))
    play(battle, "steer hard-turn r4", dice=[die])
    assert (facing(battle), conditions(battle)) == (way, [])


def test_odds_of_a_hard_turn():
    quarter = Fraction(1, 4)
    assert odds(stage(skilled(3)), "steer hard-turn r4") == {
        "loses control": Fraction(1, 20),
        "turns 45 degrees": quarter,
        "turns 90 degrees": quarter,
        "turns 135 degrees": quarter,
        "turns 180 degrees": Fraction(1, 5),
    }


def test_a_natural_one_turns_loses_control_and_finishes_the_distance_straight():
    battle = stage(skilled(20))
    play(battle, "steer f1 hard-turn r2 f1 r f1 up", dice=[1])
    assert (at(battle), facing(battle), altitude(battle)) == ((2, 1), "E", "low")
    assert conditions(battle) == ["out of control"]
    play(battle, "steer")
    assert conditions(battle) == []


def test_a_short_hard_turn_never_carries_a_vessel_past_its_speed():
    battle = stage(skilled(0, speed=120))
    play(battle, "steer hard-turn r2 f4", dice=[5])
    assert at(battle) == (3, 3)


def test_one_stunt_an_action():
    refused(stage(ship()), "steer hard-turn r complex 1", "one stunt")


def test_the_turn_modifier_applies_only_where_a_stunt_says_so():
    battle = stage(skilled(5, maneuverability="clumsy", handling=1))
    assert "= 20 vs DC 20" in play(battle, "steer hard-climb", dice=[14])
    assert "= 16 vs DC 5" in play(battle, "steer hard-turn r", dice=[14])
    assert altitude(battle) == "high"


def test_odds_of_a_hard_climb():
    assert odds(stage(skilled(8)), "steer hard-climb") == {
        "stalls": Fraction(11, 20),
        "climbs": Fraction(9, 20),
    }


@pytest.mark.parametrize(("die", "band", "falls"), [(20, "medium", False), (19, "low", True)])
def test_a_glider_hard_climbs_one_altitude_or_stalls(die, band, falls):
    battle = stage(skilled(0, glide_speed=120, powered=False))
    play(battle, "steer f2 hard-climb", "end", dice=[die])
    assert (altitude(battle), "plummeting" in conditions(battle)) == (band, falls)


def test_there_is_no_stall_in_space():
    battle = stage(ship(), gravity=False)
    play(battle, "steer hard-climb", dice=[1])
    assert (altitude(battle), conditions(battle)) == ("low", [])


@pytest.mark.parametrize(("dodge", "dc"), [(1, 10), (3, 20), (5, 30)])
def test_the_dc_of_a_complex_stunt(dodge, dc):
    assert f"vs DC {dc}" in play(stage(skilled(20)), f"steer complex {dodge}", dice=[20])


@pytest.mark.parametrize(("die", "shown"), [(20, ["dodge +3"]), (15, []), (14, ["out of control"])])
def test_a_complex_stunt_missed_by_more_than_five_loses_control(die, shown):
    battle = stage(skilled(0))
    play(battle, "steer f3 complex 3", dice=[die])
    assert conditions(battle) == shown


def test_odds_of_a_complex_stunt():
    expected = {"dodge +3": Fraction(1, 4), "no dodge": Fraction(1, 4), "loses control": Fraction(1, 2)}
    assert odds(stage(skilled(4)), "steer complex 3") == expected


def test_the_higher_dodge_bonus_lasts_until_the_pilots_next_turn():
    battle = stage(skilled(0), foe(facing="S", weapon=[gun()]))
    play(battle, "steer complex 2", "steer complex 1", "end", "steer", dice=[20, 20])
    assert "vs AC 12" in play(battle, "fire Ballista at Gull", "end", dice=[1])
    assert conditions(battle) == []
    battle.undo()
    assert conditions(battle) == ["dodge +2"]


@pytest.mark.parametrize(("second", "shown"), [(15, ["dodge +2"]), (1, ["out of control"])])
def test_an_earlier_dodge_stands_unless_control_is_lost(second, shown):
    battle = stage(skilled(0))
    play(battle, "steer complex 2", "steer complex 3", dice=[20, second])
    assert conditions(battle) == shown


def test_a_creature_needs_no_dice_for_what_eighteen_achieves():
    battle = stage(creature())
    play(battle, "steer hard-turn r3", "steer complex 2", "end", "steer land")
    assert (facing(battle, "Wyvern"), altitude(battle, "Wyvern")) == ("SE", "ground")
    play(stage(creature()), "steer hard-turn r4", dice=[12])


def test_a_rider_must_ask_for_a_stunt_and_can_aid_it():
    battle = stage(creature(crew=[person("Knight", 20, "saddle", ride=2)]))
    refused(battle, "steer f1", "its own pilot")
    play(battle, "aid", "end", "steer f1 hard-climb", dice=[8, 7])
    assert (at(battle, "Wyvern"), altitude(battle, "Wyvern")) == ((0, 1), "low")
    assert "= 20 vs DC 20" in play(battle, "steer f1 hard-climb", dice=[8])


def test_each_co_pilot_aids_one_check():
    battle = stage(skilled(0, crew=[person("Bo", 20, "helm"), person("Cy", 19, "helm")]))
    play(battle, "aid", "end", "aid", "end", dice=[10, 10])
    refused(battle, "aid", "co-pilot")
    assert "= 14 vs" in play(battle, "steer hard-turn r", dice=[10])
    assert "14" not in play(battle, "steer hard-turn r", dice=[10])


def test_shaking_a_gremlin_loose():
    crew = [person("Gremlin", 1, side="Blue", balance=16), person("Roped", 1, hold="rope", climb=14)]
    battle = stage(skilled(18, crew=[*crew, person("Belted", 1, secured=True)], loose=["a crate"]))
    text = play(battle, "steer shake-loose", dice=[18, 19, 20, *ones(10)])
    assert "= 35 vs DC 36" in text and "+ 2 rope and hook = 36 vs DC 36" in text and "sheds a crate" in text
    assert list(battle.units["Gull"]["crew"]) == ["Gull pilot", "Roped", "Belted"]
    assert (damage(battle, "Gremlin"), battle.result) == (10, "Red")


def test_a_tie_holds_on():
    battle = stage(skilled(8, crew=[person("Wren", 1, balance=5)]))
    assert chance(battle, "steer shake-loose", "falls off") == Fraction(247, 400)


def test_those_inside_fall_prone_and_must_stand():
    battle = stage(skilled(8, crew=[person("Odo", 1, "inside")]))
    play(battle, "steer shake-loose", "end", dice=[10, 1])
    refused(battle, "move deck", "prone")
    play(battle, "stand", "secure", "end", "steer shake-loose", dice=[20])


def diver(**keys):
    crew = [
        person(name, count, weapon=[gun("Bow")])
        for name, count in [("Archer", 20), ("Bomber", 17), ("Mage", 8)]
    ]
    return skilled(0, count=14, altitude="medium", weapon=[gun()], crew=crew, **keys)


def test_a_dive_starts_one_altitude_up_and_ends_on_its_target():
    refused(stage(skilled(0), foe()), "steer f3 dive Hulk", "exactly one altitude above")
    refused(stage(skilled(0, altitude="high"), foe()), "steer f3 dive Hulk", "exactly one altitude above")
    refused(stage(skilled(0, altitude="medium"), foe()), "steer f4 dive Hulk", "ends in its target's square")


def test_a_dive_helps_the_pilot_and_those_who_readied_for_it():
    battle = stage(diver(), foe(facing="S", weapon=[gun()]))
    play(battle, "ready Bow at Hulk for dive", "end", "fire Bow at Hulk", "end", dice=[1])
    text = play(battle, "steer f3 dive Hulk", dice=[1, 10, 1])
    assert (
        text.index("opportunity") < text.index("Avoiding") < text.index("Archer, Bow at Hulk: 1 + 2 dive = 3")
    )
    assert "1 + 2 dive = 3" in play(battle, "fire Ballista at Hulk", "end", dice=[1])
    assert "dive" not in play(battle, "fire Bow at Hulk", dice=[1])
    assert [place.name for place in battle.state.initiative.order][:3] == ["Bomber", "Archer", "Gull pilot"]


def test_a_failed_dive_that_is_dodged_gives_no_bonus_but_the_readied_shot_goes():
    battle = stage(diver(), foe())
    play(battle, "ready Bow at Hulk for dive", "end", "end")
    text = play(battle, "steer f3 dive Hulk", "fire Ballista at Hulk", dice=[9, 10, 1, 1])
    assert "Archer, Bow" in text and "+ 2 dive" not in text and damage(battle) == 0


def test_someone_below_the_pilot_in_the_order_gets_no_dive_bonus():
    battle = stage(diver(), foe())
    play(
        battle,
        "end",
        "end",
        "steer",
        "end",
        "ready Bow at Hulk for dive",
        "end",
        "steer",
        "end",
        "end",
        "end",
    )
    text = play(battle, "steer f3 dive Hulk", dice=[10, 1])
    assert "Mage, Bow" in text and "+ 2 dive" not in text


def test_not_even_a_creature_takes_ten_on_a_dive():
    battle = stage(creature(altitude="medium"), foe(at=[0, 2]))
    refused(battle, "steer f2 dive Hulk take10", "Nobody can take 10")
    play(battle, "steer f2 dive Hulk", dice=[2])


def test_a_dive_at_the_ground_is_dc_18_and_stacks_with_height():
    battle = stage(
        ship(pilot={"piloting": 4}, weapon=[gun()]),
        foe(altitude="ground"),
        collision_dice={"colossal": "1d50"},
    )
    assert chance(battle, "steer f3 dive Hulk", "hits the ground") == Fraction(11, 20)
    assert "+ 2 dive + 1 height" in play(battle, "steer f3 dive Hulk", "fire Ballista at Hulk", dice=[12, 1])
    assert altitude(battle) == "low"
    battle.undo(), battle.undo()
    play(battle, "steer f3 dive Hulk", dice=[11, 50, *ones(10)])
    assert (altitude(battle), damage(battle), damage(battle, "Gull pilot")) == ("ground", 200, 10)


@pytest.mark.parametrize(("piloting", "turn", "passes"), [(10, "r", Fraction(19, 20)), (-1, "r4", 0)])
def test_the_listed_chance_of_a_hard_turn_counts_a_one_but_not_a_twenty(piloting, turn, passes):
    assert stage(skilled(piloting)).preview(f"steer hard-turn {turn}").checks[0].chance == passes
