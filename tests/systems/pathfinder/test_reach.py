"""The overlay against brute force: every path, one step at a time, put to the referee."""

import pytest
from msgspec.structs import replace

from hardturn.systems.pathfinder import SYSTEM
from hardturn.systems.pathfinder.orders import Drive
from tests.systems.pathfinder.staging import engine_car, ours, play, stage, theirs, vehicle, walker, wall

SLOPE = {"kind": "incline", "corners": [[-9, 3], [0, 6]]}
SLOW = {"speed": 20, "max_speed": 30, "acceleration": 10}


def legal_orders(state, turns):
    starts = [
        Drive("keep"),
        *(Drive(a, ft) for a in ("accelerate", "decelerate", "reverse") for ft in (5, 10)),
    ]
    starts += [replace(o, rise_ft=rise, dive=rise < 0) for o in starts for rise in (5, -5)]
    pending = [order for order in starts if not any(SYSTEM.objections(state, order))]
    found = [Drive("drift")]
    if turns and not state.vehicles["Ours"].speed_ft:
        pending += [Drive("turn", legs=((way, 1),)) for way in "lr"]
    while pending:
        found.append(order := pending.pop())
        longer = [replace(order, legs=(*order.legs, (way, 1))) for way in ("f", "fl", "fr")]
        if turns and order.action == "keep":
            longer += [replace(order, action="turn", legs=(*order.legs, (way, 1))) for way in "lr"]
        pending += [each for each in longer if not any(SYSTEM.objections(state, each))]
    return found


def shown(battle, turns, *risks):
    areas = battle.view().reach(stunts=turns)
    return {square for area in areas if not risks or area.risk in risks for square in area.shape.squares}


@pytest.mark.parametrize("turns", [False, True])
@pytest.mark.parametrize(
    "battle",
    [
        lambda: stage(engine_car(**SLOW), theirs(at=(3, 5)), terrain=[{"squares": [[-1, 4]]}]),
        lambda: stage(engine_car(**SLOW, facing="W"), diagonals="flat"),
        lambda: stage(engine_car(**SLOW, footprint=[3, 1]), terrain=[SLOPE, wall(8)], wide_turns=True),
        lambda: stage(engine_car(**SLOW | {"speed": 0, "acceleration": 10}, facing="S")),
        lambda: stage(
            engine_car(speed=15, max_speed=15, acceleration=5, type="air", altitude=20), terrain=[wall(5)]
        ),
    ],
)
def test_reach_is_exactly_what_the_referee_accepts(battle, turns):
    battle = battle()
    state, ends, clear = battle.state, set(), set()
    for order in legal_orders(state, turns):
        ends.add(end := SYSTEM.moves.course(state, order)[-1][:2])
        if not any("heading into" in warning for warning in SYSTEM.warnings(state, order)):
            clear.add(end)
    assert shown(battle, turns) == ends
    assert shown(battle, turns, "free", "stunt") == clear
    for square in ends if turns else ():
        routes = battle.view().routes(square)
        assert (routes[0].risk != "bad") == (square in clear)
        assert all(battle.preview(route.order).course[-1][:2] == square for route in routes)


def test_reach_follows_damage_and_is_gone_after_the_move():
    battle = stage(ours(speed=50), faces=[20])
    assert (0, 20) in shown(battle, False)
    play(battle, "set Ours.hp 5")
    assert max(y for _, y in shown(battle, False)) == 10
    play(battle, "keep")
    assert not shown(battle, True)


def test_at_the_speed_limit_reach_is_an_outline_and_a_route_still_arrives():
    battle = stage(engine_car(speed=30_000, max_speed=30_000))
    assert all(area.shape.polygon for area in battle.view().reach(stunts=True))
    play(battle, battle.view().routes((4000, 2003))[0].order)
    assert vehicle(battle).at == (4000, 2003)


def test_someone_on_foot_cannot_walk_through_a_wall():
    battle = stage(ours(at=[20, -20]), creatures=[walker((0, 0), count=30)], terrain=[wall(3)])
    assert {y for _, y in shown(battle, False)} == set(range(-6, 3))
