"""Dying, poison, and the damage that a report counts."""

from fractions import Fraction

from hardturn.core.facts import Damaged
from hardturn.core.table import QuickTable
from hardturn.systems.vessels.damage import wound_all
from tests.systems.vessels.staging import (
    chance,
    conditions,
    creature,
    damage,
    foe,
    gun,
    ones,
    person,
    play,
    ship,
    stage,
    warnings,
)

STING = {"name": "Sting", "damage": "1d6", "poison": "2d6", "poison_dc": 17}


def odo_at(hp):
    battle = stage(ship(crew=[person("Odo", 10)]))
    play(battle, f"set Odo.hp {hp}", "steer")
    return battle, lambda name: battle.state.find(name)


def test_the_dying_lose_a_hit_point_each_turn_and_die_at_minus_ten():
    battle, find = odo_at(-8)
    play(battle, "end", "steer", dice=[11])
    assert find("Odo").hp == -9
    assert "Odo is dead!" in play(battle, "end", "steer", "end", dice=[100])


def test_one_in_ten_stabilises_until_hurt_again():
    battle, find = odo_at(-3)
    play(battle, "end", "steer", "end", "steer", dice=[10])
    assert find("Odo").hp == -3
    play(battle, "damage 1d4 to Odo", "end", dice=[1, 50])
    assert find("Odo").hp == -5


def test_any_healing_stabilises():
    battle, find = odo_at(-5)
    play(battle, "heal 1d4 to Odo", "end", dice=[1])
    assert find("Odo").hp == -4


def test_a_standard_action_at_zero_costs_a_hit_point_and_a_move_does_not():
    battle, find = odo_at(0)
    play(battle, "end", "do move crawl", "end", "steer", "end")
    assert find("Odo").hp == 0 and "collapse" in warnings(battle, "do standard shove")
    assert "Odo is unconscious!" in play(battle, "do standard shove")


def test_a_creature_bleeds_and_a_disabled_vehicle_does_not():
    battle = stage(ship(), creature(count=10, at=[5, 5], altitude="ground"), ship("Tub", 5, at=[9, 9]))
    play(battle, "set Wyvern.hp -1", "set Tub.hp -1", "steer", "end", "end", dice=[99])
    assert (battle.units["Wyvern"]["hp"], battle.units["Tub"]["hp"]) == (-2, -1)
    assert "dying" in conditions(battle, "Wyvern") and "dying" not in conditions(battle, "Tub")


def test_poison_needs_a_failed_fortitude_save():
    for save, dice, taken in ((15, [], 4), (14, [3, 3], 10)):
        battle = stage(creature(weapon=[STING], bab=20), creature("Roc", 5, side="Blue", fortitude=2))
        play(battle, "attack Roc with Sting", dice=[10, 4, save, *dice])
        assert damage(battle, "Roc") == taken


def test_a_hull_cannot_be_poisoned():
    battle = stage(creature(weapon=[STING], bab=20), foe(at=[0, 0]))
    play(battle, "attack Hulk with Sting", dice=[10, 4])
    assert damage(battle, "Hulk") == 4


def test_two_gunners_cannot_double_one_gun_on_an_attack_of_opportunity():
    gunners = [person("Ann", 4, "bow"), person("Bo", 3, "bow")]
    battle = stage(ship(), foe(facing="S", weapon=[gun(station="bow")], crew=gunners))
    assert chance(battle, "steer f3", "Bo hits") == Fraction(0)
    play(battle, "steer f3", dice=[15, *ones(3), 15])
    assert damage(battle) == 3


def test_recorded_damage_leaves_out_overkill():
    facts, table, state = [], QuickTable(lambda: 0), stage(ship(hp=40, altitude="ground")).state
    table.record = facts.append
    for amount in (25, 25, 25):
        wound_all(table, state, [state.find("Gull")], [amount], "rocks")
    assert [fact.hp for fact in facts if isinstance(fact, Damaged)] == [25, 15, 0]
