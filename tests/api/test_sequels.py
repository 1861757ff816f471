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
