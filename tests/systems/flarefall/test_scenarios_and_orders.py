import pytest

import hardturn
from hardturn import Malformed
from hardturn.files import scenarios
from hardturn.systems.flarefall import SYSTEM
from tests.systems.flarefall.staging import (
    PISTOL,
    RIFLE,
    at,
    npc,
    on_foot,
    play,
    player,
    raider,
    scenario,
    stage,
    vehicle,
    wall,
)


@pytest.mark.parametrize(
    "order",
    [
        "drive 20 east",
        "DRIVE 20m E",
        "drive east 20 m",
        "drive 20 metres 90deg",
        "drive 20 90°",
        "drive to 20, 0",
        "drive 20",
    ],
)
def test_a_move_can_be_typed_in_many_ways(order):
    battle = stage(vehicle(facing="East"))
    play(battle, order)
    assert at(battle, "Buggy") == (20, 0)


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("drive", "add a distance"),
        ("drive 20ft east", "distance in m"),
        ("drive -5 east", "from 0 to 10,000"),
        ("drive 5 sideways", "not a direction"),
        ("drive 5 400", "not a direction"),
        ("ram Radier", 'Did you mean "Raider"'),
        ("board Raider", "Unknown vehicle"),
        ("attack Raider", "has no weapon"),
        ("do 3", "Say what is done"),
    ],
)
def test_an_unreadable_order_says_why(order, cause):
    with pytest.raises(Malformed, match=cause):
        stage(vehicle(), raider()).give(order)


def test_a_bare_vehicle_gets_a_pilot_and_can_move_at_once():
    battle = hardturn.loads(
        {"system": "flarefall", "vehicle": [{"name": "Van", "side": "Us", "at": [0, 0], "speed": "20 m"}]}
    )
    play(battle, "drive 20 north")
    assert at(battle, "Van pilot") == (0, 20)


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        (vehicle(crew=[player(), npc()], seats=1), "1 seat for a crew of 2"),
        (vehicle(crew=[player(pilot=True), npc(pilot=True)]), "already pilots"),
        (vehicle(moving=31), "30 m or less"),
        (vehicle(hp_lost=8), "7 or less"),
        (raider(weapon=[PISTOL, RIFLE | {"name": "pistol"}]), "Two different weapons"),
        ({"kind": "rock"}, 'either a "line"'),
    ],
)
def test_a_mistake_in_a_scenario_says_what_would_be_right(block, cause):
    with pytest.raises(hardturn.Refused, match=cause):
        stage(block, vehicle("Van", at=(50, 0), crew=[npc("Eve")]))


@pytest.mark.parametrize(
    ("blocks", "trap"),
    [
        ([vehicle(), raider((1, 0))], "starts on top of Buggy"),
        ([vehicle(), wall((1, -5), (1, 5))], "starts inside the wall"),
        ([vehicle(crew=[player(weapon=[RIFLE])])], "only two-handed"),
        ([vehicle(crew=[player(speed=-1)])], "acts after count 0"),
        ([vehicle(crew=[player(pilot=False)], moving=5)], "no pilot"),
        ([vehicle(crew=[], weapon=[RIFLE]), raider()], "Nobody is aboard"),
        ([vehicle(crew=[player(weapon=[PISTOL | {"cost": 19}])])], "never has over 18"),
    ],
)
def test_a_trap_is_pointed_out(blocks, trap):
    (found,) = SYSTEM.traps(scenarios.checked(scenario(*blocks)).scenario)
    assert trap in found.cause


def test_a_boarder_fights_for_their_own_side_however_it_is_spelled():
    battle = stage(vehicle(crew=[player(), npc(side="raiders")]), raider())
    assert battle.state.sides == ["Party", battle.units["Grit"]["side"]]
    assert battle.units["Grit"]["side"] == battle.units["Raider"]["side"]


def test_who_controls_a_character_does_not_change_who_rolls():
    battle = stage(
        vehicle(crew=[npc(speed=4)]), on_foot(player("Bo"), (10, 0)), control={"Party": "player Ana"}
    )
    assert [check.who for check in battle.preview("ram Bo").checks] == ["Bo"]
    assert (battle.units["Grit"]["actions"], battle.units["Bo"]["action_points"]) == (2, 13)
