"""Whatever a scenario or the GM says of a vessel takes effect, or is refused."""

from fractions import Fraction

import pytest

from hardturn.systems.vessels.ratings import full_hp
from tests.systems.vessels.staging import at, conditions, creature, foe, odds, play, refused, ship, stage


def test_a_vehicles_skill_and_count_go_to_its_pilot():
    battle = stage(foe(count=30), ship(piloting=8, initiative_count=40) | {"crew": []})
    assert battle.acting == "Gull pilot"
    assert odds(battle, "steer hard-climb")["climbs"] == Fraction(9, 20)


def test_full_hit_points_can_be_set_on_a_vessel_that_started_damaged():
    battle = stage(ship(hp=20, max_hp=40))
    play(battle, "set Gull.max_hp 80")
    assert (battle.units["Gull"]["hp"], full_hp(battle.state.find("Gull"))) == (20, 80)


def test_a_count_moved_to_one_already_passed_does_not_cost_the_pilot_control():
    battle = stage(ship(), foe(min_speed=60))
    play(battle, "set Hulk pilot.initiative_count 30", "steer", "end")
    assert (battle.acting, at(battle, "Hulk"), conditions(battle, "Hulk")) == ("Hulk pilot", (0, 3), [])


@pytest.mark.parametrize(
    ("edit", "advice"),
    [
        ("Gull.piloting 8", "Set it on Gull pilot"),
        ("Gull.initiative_count 8", "Set it on Gull pilot"),
        ("Gull.fortitude 8", "Gull.engineering"),
        ("Gull.starting_speed 90", "Gull.last_round_ft"),
        ("Gull.health lost", "Gull.hp"),
        ("Gull.derelict true", "remove NAME"),
        ("Gull.holding Wyvern", "held_by"),
        ("Gull.plummeting true", "nowhere to fall"),
        ("Gull pilot.initiative 20", "initiative_count"),
        ("Wyvern.out_of_control true", "unless it plummets"),
    ],
)
def test_an_edit_that_could_change_nothing_is_refused_with_what_would(edit, advice):
    refused(stage(ship(altitude="ground"), creature(count=5, at=[5, 5])), f"set {edit}", advice)
