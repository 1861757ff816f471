"""Whatever the GM sets takes effect."""

import pytest

import hardturn
from tests.systems.pathfinder.staging import engine_car, ours, person, play, stage, theirs, vehicle, walker


@pytest.fixture
def battle():
    galley = ours("galley", others=[person("Mate", 10)], weapon=[{"like": "cannon"}], damage=100)
    return stage(galley, theirs("rowboat"), creatures=[walker((30, 30))])


def test_damage_is_the_hit_points_lost(battle):
    play(battle, "set Ours.damage 60", "set Mate.damage 5")
    assert (vehicle(battle).hp, battle.state.people["Mate"].hp) == (1500, 15)
    play(battle, "set Ours.hp 7", "set Ours.damage 0")
    assert vehicle(battle).hp == 1560


def test_an_engine_is_loaded_or_emptied(battle):
    play(battle, "set Ours.weapon.Cannon.loaded false")
    assert (vehicle(battle).to_load, vehicle(battle).to_aim) == ({"Cannon": 3}, {"Cannon": 1})
    play(battle, "set Ours.weapon.Cannon.loaded true")
    assert vehicle(battle).is_ready("Cannon")
    play(battle, "set Ours.to_load.cannon 2")
    assert vehicle(battle).to_load["Cannon"] == 2


def test_propulsion_is_brought_into_use(battle):
    play(battle, "set Ours.propulsion.3.stowed false")
    assert vehicle(battle).stowed == ()


def test_the_drivers_station_gives_the_controls(battle):
    play(battle, "set Mate.station driver")
    assert vehicle(battle).driver == "Mate"


def test_a_count_moves_a_character_in_the_order(battle):
    play(battle, "set Bob.initiative_count 15", "end")
    assert battle.acting == "Bob"


def test_a_place_puts_a_character_on_foot_and_aboard_embarks_one(battle):
    play(battle, "set Mate.at [9, 9]", "set Cal.aboard Ours")
    mate, cal = battle.state.people["Mate"], battle.state.people["Cal"]
    assert (mate.aboard, mate.at, cal.aboard, cal.at) == ("", (9, 9), "Ours", None)


@pytest.mark.parametrize(
    ("setting", "advice"),
    [
        ('Ours.crew [{name = "Zed"}]', "`add` a creature"),
        ("Ours.side Blue", "side of Ann and Mate"),
        ("Mate.initiative 5", "initiative_count"),
        ("Mate.on_foot true", "keep that themselves"),
    ],
)
def test_a_setting_that_could_do_nothing_is_refused_with_advice(battle, setting, advice):
    with pytest.raises(hardturn.Illegal, match=advice):
        battle.give(f"set {setting}")


def test_a_driver_readies_an_action_only_by_leaving_the_vehicle_uncontrolled():
    archer = {"driving": 10, "weapon": [{"like": "longbow"}]}
    battle = stage(engine_car(speed=30, ann=archer), theirs())
    battle.give("keep")
    with pytest.raises(hardturn.Illegal, match="uncontrolled"):
        battle.give("ready Longbow at Bob")
    battle.undo()
    assert "readies" in play(battle, "drift", "ready Longbow at Bob")


def test_a_ram_on_the_bow_is_no_help_in_reverse():
    battle = stage(engine_car(ram=True, hardness=0), theirs("carriage", at=(0, -4), facing="S"), faces=[8])
    play(battle, "reverse")
    assert vehicle(battle).hp == 60 - 8 // 2
