"""The simulator with each of the real rule systems."""

import importlib
from random import Random

import pytest

import hardturn
from hardturn.api.simulating import start_of
from hardturn.simulation.batches import staged
from hardturn.simulation.changes import changes_in

FIGHTS = ["duel", "broadside", "road-war", "dogfight"]
SKY = {
    "system": "vessels",
    "vessel": [
        {
            "name": "Gull",
            "side": "Traders",
            "size": "medium",
            "speed": 240,
            "maneuverability": "good",
            "hp": 60,
        }
        | {"at": [0, 0], "weapon": [{"like": "ballista"}], "crew": [{"name": "Arthak", "station": "helm"}]},
        {
            "name": "Kite",
            "side": "Pirates",
            "size": "medium",
            "speed": 240,
            "maneuverability": "good",
            "hp": 60,
        }
        | {"at": [0, 12]},
    ],
}


def assert_reruns_match(battle, **options):
    result = hardturn.simulate(battle, 1, seed=4, workers=1, **options)
    ((outcome, seed),) = result.tally.seed_by_outcome.items()
    again = hardturn.rerun(battle, seed, **options)
    assert (again.result, again.round) == (outcome, *result.tally.last_rounds)
    lost = {fate.name for fate in (*result.characters, *result.vessels) if fate.rate.count}
    assert lost <= {figure.name for figure in again.state.figures() if not figure.active}


@pytest.mark.parametrize("scenario", FIGHTS)
def test_a_simulated_battle_and_its_rerun_are_one_battle(scenario):
    assert_reruns_match(scenario, changes={"rules.max_rounds": 6})


@pytest.mark.parametrize("scenario", FIGHTS)
def test_so_they_are_from_the_middle_of_a_battle(scenario):
    battle = hardturn.load(scenario, seed=2)
    battle.let_bot_play()
    assert_reruns_match(battle, changes={f"{next(iter(battle.units))}.hp": 5, "rules.max_rounds": 6})


def test_weapons_crew_house_rules_and_a_pilot_that_the_rules_supply():
    start = start_of(SKY)
    (pilot,) = (figure.name for figure in start.state.figures() if figure.aboard == "Kite")
    changes = {"gull.weapons.BALLISTA.damage": "9d8", "arthak.piloting": 11, "rules.gravity": "off"}
    state = staged(start.variant(changes_in(changes | {f"{pilot}.piloting": 7})).setup).opening
    assert [state.find(name).sheet.piloting for name in ("Arthak", pilot)] == [11, 7]
    assert (state.find("Gull").sheet.weapons[0].damage, state.rules.gravity) == ("9d8", False)


@pytest.mark.parametrize("bot", ["simple", "tactical"])
@pytest.mark.parametrize("system", ["vessels", "pathfinder", "flarefall", "starships"])
def test_a_bot_pursues_its_goal_and_leaves_to_the_north(system, bot):
    scenario = importlib.import_module(f"tests.generated.{system}").scenario(Random(1), per_side=1)
    scenario.pop("terrain", None)
    start = start_of(scenario)
    line = max(piece.at[1] for piece in start.state.contenders()) + 15
    escape = [{"kind": "escape", "side": "Red", "toward": "north", "line": line}]
    result = hardturn.simulate(
        scenario, 5, seed=1, workers=1, bots=bot, changes={"Blue.count": 0, "goal": escape}
    )
    assert result.outcomes["Red"] == 5
