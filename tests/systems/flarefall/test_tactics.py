import pytest

from hardturn.files import scenarios
from tests.conformance import tournament
from tests.systems.flarefall.staging import (
    PISTOL,
    hp,
    npc,
    on_foot,
    player,
    raider,
    stage,
    vehicle,
    wall,
)

BOTS = ["simple", "tactical"]


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_drives_round_a_wall_to_escape(bot):
    escape = [{"kind": "escape", "side": "Party", "toward": "north", "line": 100}]
    battle = stage(vehicle(moving=30), raider((90, 0)), wall((-10, 20), (10, 20)), goal=escape, auto=bot)
    assert battle.result == "Party"
    assert not [entry for entry in battle.log() if entry.rule == "crash"]


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_never_coasts_into_a_wall_while_it_shoots(bot):
    buggy = vehicle(crew=[npc(speed=4, weapon=[PISTOL])], moving=20)
    battle = stage(buggy, raider(hp=5), wall((-9, 10), (9, 10)), auto=bot)
    assert (battle.result, hp(battle, "Buggy")) == ("Party", [8])


def test_tactical_runs_over_someone_on_foot_but_not_through_a_friend():
    blocks = vehicle(), raider((20, 0), vigor=0)
    assert stage(*blocks).suggest()[0] == "ram Raider"
    assert stage(*blocks, on_foot(npc(speed=-5, vigor=0), (10, 0), "Party")).suggest()[0] != "ram Raider"


def test_tactical_prefers_a_called_shot_on_a_crowded_vehicle():
    crowded = vehicle(side="Raiders", at=(15, 0), crew=[npc(name) for name in ("A", "B", "C")])
    battle = stage(on_foot(player(technique=3, weapon=[PISTOL]), (0, 0), "Party"), crowded)
    assert battle.suggest()[0] == "called-shot Buggy with Pistol"


def test_tactical_takes_an_abandoned_vehicle_to_finish_a_race():
    race = [{"kind": "course", "marks": [[0, 200]]}]
    battle = stage(vehicle(crew=[]), on_foot(player(), (8, 0), "Party"), goal=race, auto="tactical")
    assert (battle.result, battle.units["Buggy"]["pilot"]) == ("Party", "Ash")


@pytest.mark.parametrize(("rival", "least"), [("random", 0.95), ("simple", 0.65)])
def test_tactical_beats_the_weaker_bots(rival, least):
    assert tournament.win_rate("flarefall", "tactical", rival, battles=300, seed=5000) >= least


def test_road_war_is_a_fair_fight():
    encounter = scenarios.find("road-war").encounter()
    results = [tournament.battle(encounter, "tactical", seed)[0].result for seed in range(200)]
    assert min(results.count("Party"), results.count("Raiders")) >= 50
    assert results.count("timeout") < 4


@pytest.mark.parametrize("walker", [False, True])
def test_tactical_goes_round_a_long_wall_for_a_clear_shot(walker):
    ash = player(weapon=[PISTOL])
    ours = on_foot(ash, (0, 0), "Party") if walker else vehicle(crew=[ash])
    battle = stage(ours, raider((0, 8), stride=1, actions=1), wall((-45, 4), (50, 4)), auto="tactical")
    assert battle.result == "Party"
