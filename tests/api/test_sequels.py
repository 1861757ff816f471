import pytest

import hardturn
from tests.files.importers import examples as ex


def people_aboard(battle, name):
    return [figure.name for figure in battle.state.figures() if figure.aboard == name]


@pytest.mark.parametrize("system", ex.SYSTEMS)
def test_damage_repairs_and_losses_carry_forward(system):
    battle = hardturn.loads(ex.imported(ex.FLEET, system).toml, seed=1)
    battle.give("set Éider.hp 7")
    battle.give("set Gull.hp -500" if system in ("vessels", "pathfinder") else "set Gull.hp 0")
    second = hardturn.loads(hardturn.sequel(battle), seed=1)
    assert second.units["Éider"]["hp"] == 7
    assert "Gull" not in second.units
    assert people_aboard(second, "Éider") == people_aboard(battle, "Éider")
    second.give("set Éider.hp 900")
    assert hardturn.loads(hardturn.sequel(second)).units["Éider"]["hp"] == 900


@pytest.mark.parametrize("name", ["duel", "chariot-race", "road-war", "dogfight"])
def test_the_survivors_of_a_whole_battle_start_with_the_hit_points_they_had(name):
    battle = hardturn.load(name, seed=2, auto="simple")
    after = ex.checked(hardturn.sequel(battle)).state
    carried = [figure.name for figure in after.figures()]
    assert carried
    assert [after.find(one).hp for one in carried] == [max(battle.state.find(one).hp, 1) for one in carried]


def test_a_dead_horse_leaves_the_team_and_the_other_keeps_its_wounds():
    battle = hardturn.loads(ex.imported(ex.DRAY).toml, seed=1)
    battle.state.vehicles["Dray"].part_damage = {"horse 1": 15, "horse 2": 4, "reins": 3}
    dray = ex.checked(hardturn.sequel(battle)).state.vehicles["Dray"]
    assert (dray.team(), dray.part_damage) == (["horse"], {"horse": 4, "reins": 3})


@pytest.mark.parametrize("system", ["vessels", "pathfinder", "starships"])
def test_a_gunner_takes_over_from_a_dead_pilot_and_keeps_their_wounds(system):
    kind, body = {
        "vessels": ("vessel", {"size": "small", "speed": 60, "maneuverability": "good"}),
        "pathfinder": ("vehicle", {"squares": 4}),
        "starships": ("ship", {}),
    }[system]
    crew = [{"name": "Ana", "station": "helm"}, {"name": "Bo", "station": "guns"}]
    block = body | {"name": "Kite", "side": "Us", "at": [0, 0], "hp": 60, "crew": crew}
    battle = hardturn.loads({"system": system, kind: [block]}, seed=1)
    battle.give("set Bo.hp 3")
    battle.give("set Ana.hp 0" if system == "starships" else "set Ana.hp -30")
    after = ex.checked(hardturn.sequel(battle))
    (survivor,) = next(after.scenario.combatants()).crew
    assert (survivor.name, after.state.find("Bo").hp) == ("Bo", 3)
    assert survivor.station in ("helm", "driver")
