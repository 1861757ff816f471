from fractions import Fraction

import pytest

from tests.systems.starships.staging import GUN, hero, odds, play, refusal, ship, stage

FIRE = "fire Gun at Foe"


def duel(at=(0, 3), gun=GUN, gunnery=0, faces=(), **foe):
    return stage(hero(weapon=[gun], gunnery=gunnery), ship("Foe", at, **foe), faces=faces)


@pytest.mark.parametrize(
    ("speed", "misses"), [("docking", "1/4"), ("cruising", "1/2"), ("attack", "1/2"), ("ramming", "3/4")]
)
def test_the_targets_speed_gives_advantage_or_disadvantage(speed, misses):
    assert odds(duel(speed=speed, ac=11), FIRE)["misses"] == misses


@pytest.mark.parametrize(
    ("gunnery", "faces", "hp"),
    [(3, [9, 2, 3], 94), (3, [8], 100), (50, [1], 100), (-50, [20, 1, 2, 3, 4], 89)],
)
def test_a_natural_one_misses_and_a_twenty_doubles_the_dice(gunnery, faces, hp):
    battle = duel(gunnery=gunnery, faces=faces)
    play(battle, FIRE)
    assert (battle.units["Foe"]["hp"], battle.faces_left) == (hp, 0)


@pytest.mark.parametrize(("faces", "hp"), [([4, 4], 100), ([4, 5], 90)])
def test_damage_counts_in_full_once_it_meets_the_threshold(faces, hp):
    battle = duel(threshold=10, faces=[15, *faces])
    play(battle, FIRE)
    assert battle.units["Foe"]["hp"] == hp


def test_odds_of_a_kill():
    # 2d6+1 reaches 13 only on double six. Rolls of 12 to 19 hit without a critical.
    assert odds(duel(hp=13), FIRE)["Foe destroyed, hits"] == str(Fraction(8, 20) * Fraction(1, 36))


@pytest.mark.parametrize(
    ("arc", "inside", "outside"),
    [
        ("front", (2, 2), (3, 2)),
        ("port", (-3, 1), (3, 1)),
        ("starboard", (3, 1), (0, 3)),
        ("rear", (0, -3), (0, 3)),
    ],
)
def test_a_weapon_fires_only_into_its_arc(arc, inside, outside):
    assert "hits" in odds(duel(inside, GUN | {"arc": arc}), FIRE)
    assert f"{arc} arc" in refusal(duel(outside, GUN | {"arc": arc}), FIRE)
    assert "hits" in odds(duel(outside, GUN | {"arc": "turret"}), FIRE)


def test_range_runs_to_the_nearest_square_of_a_hull():
    assert "6 squares away" in refusal(duel((0, 6)), FIRE)
    assert "hits" in odds(duel((0, 7), size="cruiser"), FIRE)


def test_long_range_gives_disadvantage_which_docking_speed_cancels():
    gun = GUN | {"long_range": 9}
    assert odds(duel((0, 9), gun, ac=11), FIRE)["misses"] == "3/4"
    assert odds(duel((0, 9), gun, ac=11, speed="docking"), FIRE)["misses"] == "1/2"


def test_only_fighters_in_a_dogfight_ignore_arcs():
    assert "hits" in odds(duel((0, 0), GUN | {"arc": "rear"}), FIRE)
    assert "arc" in refusal(duel((0, 0), size="transport"), FIRE)


def test_a_dodge_lasts_until_the_pilots_next_turn():
    battle = stage(ship("Foe", (0, 1), ac=11), hero(weapon=[GUN | {"range": 20}]))
    play(battle, "dodge", "end")
    assert odds(battle, FIRE)["misses"] == "3/4"
    play(battle, "end", "end")
    assert odds(battle, FIRE)["misses"] == "1/2"


def test_a_turn_has_one_action_before_or_after_the_move():
    battle = duel((0, 5), faces=[1])
    play(battle, FIRE, "fly f2")
    assert "used this turn's action" in refusal(battle, FIRE)
    assert "used this turn's action" in refusal(battle, "do action hail them")


def test_effects_reach_attack_damage_and_armor_class():
    battle = duel(faces=[10, 1, 1])
    play(battle, "effect Lock on Hero +1 attack +5 damage", "effect Ion on Foe -1 ac", FIRE)
    assert battle.units["Foe"]["hp"] == 92


def test_destroying_the_last_enemy_wins():
    battle = duel(hp=3, faces=[15, 1, 1])
    play(battle, FIRE)
    assert battle.result == "Red"


def test_a_frigate_is_too_large_to_dodge():
    assert "too large" in refusal(stage(hero(size="frigate")), "dodge")
