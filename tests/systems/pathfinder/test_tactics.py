import pytest

import hardturn
from tests.conformance.tournament import win_rate
from tests.systems.pathfinder.staging import engine_car, ours, play, raw, stage, theirs, vehicle, wall


@pytest.mark.parametrize("bot", ["simple", "tactical"])
@pytest.mark.parametrize("name", ["chariot-race", "broadside"])
def test_the_built_in_scenarios_play_to_a_win(name, bot):
    battle = hardturn.load(name, seed=2, auto=bot)
    assert battle.result in battle.state.sides


@pytest.mark.parametrize("bot", ["simple", "tactical"])
def test_a_bot_turns_round_to_escape(bot):
    scenario = raw(ours(facing="S", ann={"driving": 16}), theirs("rowboat", at=(60, -90)))
    goal = {"kind": "escape", "side": "Red", "toward": "north", "line": 80}
    assert hardturn.loads(scenario | {"goal": [goal]}, seed=1, auto=bot).result == "Red"


@pytest.mark.parametrize("bot", ["simple", "tactical"])
def test_a_bot_does_not_drive_into_a_wall_to_reach_its_enemy(bot):
    battle = stage(engine_car(speed=60), theirs(at=(0, 60)), terrain=[wall(24)])
    for _ in range(12):
        order = battle.suggest(bot)[0] if battle.acting == "Ann" else "end"
        assert "rams the wall" not in play(battle, order)


def test_a_thrown_driver_gets_back_to_the_reins():
    battle = stage(ours(speed=40, ann={"driving": 19, "hp": 99}), theirs(at=(0, 90)))
    play(battle, "set Ours.team_stunned true", "set Ours.team_stunned false")
    assert not vehicle(battle).driver
    for _ in range(12):
        play(battle, battle.suggest()[0] if battle.acting == "Ann" else "end")
    assert vehicle(battle).driver == "Ann"


def test_tactical_beats_simple():
    assert win_rate("pathfinder", "tactical", "simple", battles=60, seed=500) >= 0.65


def test_tactical_bull_rushes_a_friend_whom_it_cannot_avoid():
    friend = {"name": "Cal", "side": "Red", "at": [0, 3], "initiative_count": 5}
    battle = stage(ours("steam-giant", speed=60, ann={"driving": 25}), theirs(at=(0, 90)), creatures=[friend])
    assert "rush" in battle.suggest("tactical")[0].split()


def test_tactical_stays_just_under_a_speed_that_makes_the_corners_harder():
    chariot = ours(speed=50, team=[{"like": "horse"}], ann={"driving": 15})
    goal = {"kind": "course", "marks": [[0, 90], [90, 90]]}
    battle = hardturn.loads(raw(chariot, theirs(at=(-60, 0))) | {"goal": [goal]}, seed=1)
    assert battle.suggest("tactical")[0] == "accelerate 45"
    assert battle.suggest("simple")[0] == "accelerate 50"
