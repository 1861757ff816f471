import pytest

import hardturn
from tests.systems.starships.staging import BEAM, GUN, hero, play, rock, scenario, ship, stage


@pytest.mark.parametrize("bot", ["simple", "tactical"])
def test_a_bot_flies_round_a_hazard_to_get_its_shot(bot):
    battle = stage(hero(weapon=[GUN]), ship("Foe", (0, 9)), terrain=[rock((0, 2), "station")])
    move, _ = battle.suggest(bot)
    assert not battle.preview(move).checks
    play(battle, move)
    assert battle.suggest(bot)[0] == "fire Gun at Foe"


@pytest.mark.parametrize("bot", ["simple", "tactical"])
@pytest.mark.parametrize(
    "goal",
    [{"kind": "escape", "toward": "south", "line": -60}, {"kind": "course", "marks": [[20, 0], [-9, 14]]}],
)
def test_a_bot_pursues_its_goal(bot, goal):
    raw = scenario(hero(), ship("Buoy", (0, 30), top_speed="docking"), goal=[goal | {"side": "Red"}])
    assert hardturn.loads(raw, seed=1, auto=bot).result == "Red"


def test_tactical_finishes_off_the_weaker_of_two_like_ships():
    battle = stage(hero(weapon=[GUN]), ship("Fresh", (0, 2)), ship("Hurt", (1, 4), damage=90))
    play(battle, "speed cruising")
    assert battle.suggest()[0] == "fire Gun at Hurt"


def test_tactical_dodges_when_it_has_no_shot():
    battle = stage(hero(weapon=[GUN]), ship("Foe", (0, -4), weapon=[GUN]))
    play(battle, "fly f2")
    assert battle.suggest()[0] == "dodge"


def test_tactical_uses_its_beam_and_fights_the_enemys():
    battle = stage(ship("Tug", (4, 0), weapon=[BEAM], speed="docking"), hero(), faces=[19])
    play(battle, "fly f0")
    play(battle, battle.suggest()[0], "end")
    play(battle, battle.suggest()[0])
    assert battle.suggest()[0] == "escape"
