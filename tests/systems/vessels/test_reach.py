"""The overlay must equal what the referee accepts, found here by trying every order."""

import pytest

from hardturn.core.words import Words
from hardturn.systems.vessels import SYSTEM
from hardturn.systems.vessels.course import course_of
from hardturn.systems.vessels.orders import Leg, Steer
from tests.systems.vessels.staging import at, creature, facing, foe, odds, play, ship, stage

LEGS = [Leg("forward", 1), *(Leg(kind, side) for kind in ("turn", "slide") for side in (1, -1))]
HARD = [
    Leg(kind, size * side)
    for kind in ("hard-turn", "hard-slide")
    for size in (1, 2, 3, 4)
    for side in (1, -1)
]


def brute_force(state, legs):
    """Every legal order, by adding a leg at a time. An illegal order never becomes legal by growing."""
    ends, seen, waiting = set(), set(), [()]
    while waiting:
        drafted = waiting.pop()
        order = Steer(drafted)
        if any(SYSTEM.objections(state, order)):
            continue
        ends.add(SYSTEM.moves.course(state, order)[-1][:2])
        course = course_of(state, state.find("Gull"), drafted)
        if (key := (course.end, course.turns, bool(order.stunts()))) not in seen:
            seen.add(key)
            waiting += [(*drafted, leg) for leg in legs]
    return ends


def overlay(battle, stunts=False, risk=None):
    areas = battle.view().reach(stunts)
    return {square for area in areas if risk in (None, area.risk) for square in area.shape.squares}


@pytest.mark.parametrize("rating", ["clumsy", "poor", "average", "good"])
@pytest.mark.parametrize(
    ("way", "first"), [("N", None), ("NE", None), ("NE", "steer 50ft"), ("W", "steer f1")]
)
def test_reach_equals_brute_force(rating, way, first):
    battle = stage(ship(speed=150, maneuverability=rating, facing=way))
    if first:
        play(battle, first)
    assert overlay(battle) == brute_force(battle.state, LEGS)


@pytest.mark.parametrize("rating", ["clumsy", "poor"])
def test_reach_with_a_stunt_equals_brute_force(rating):
    battle = stage(ship(speed=120, maneuverability=rating))
    assert overlay(battle, stunts=True) == brute_force(battle.state, LEGS + HARD)


def test_reach_follows_a_loss_of_power_and_turns_already_made():
    battle = stage(ship(speed=150, glide_speed=120, glide_maneuverability="poor", min_speed=30))
    before = overlay(battle)
    play(battle, "steer r", "set Gull.powered false")
    assert before != overlay(battle) == brute_force(battle.state, LEGS)


def test_a_last_action_that_falls_short_ends_badly():
    battle = stage(ship(maneuverability="clumsy", speed=120, min_speed=80))
    assert overlay(battle, risk="bad") == set()
    play(battle, "do standard wave")
    assert overlay(battle, risk="bad") == {(0, 0), (0, 1)}
    assert battle.view().routes((0, 2))[0].order == "steer f2 20ft"


def test_free_squares_are_those_reached_without_a_check():
    battle = stage(ship(speed=150), foe(at=[0, 2]), terrain=[{"kind": "wall", "line": [[1, 1], [1, 4]]}])
    free = overlay(battle, risk="free")
    assert (0, 3) in free and (0, 2) not in free
    for square in overlay(battle):
        best = battle.view().routes(square)[0]
        assert (best.risk == "free") == (square in free) == (odds(battle, best.order) == {"as ordered": 1})


def test_each_route_ends_on_its_square_with_its_own_heading():
    battle = stage(ship(pilot={"piloting": 40}))
    routes = battle.view().routes((2, 3))
    assert sorted(route.heading for route in routes) == list(range(0, 360, 45))
    for route in routes:
        battle.supply([20] * bool(SYSTEM.parse(battle.state, Words(route.order)).stunts()))
        battle.give(route.order)
        assert at(battle) == (2, 3)
        assert facing(battle) == ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][int(route.heading) // 45]
        battle.undo()


def test_a_creature_can_click_a_run():
    battle = stage(creature())
    assert (0, 8) in overlay(battle) and (0, 9) not in overlay(battle)
    assert [route.order for route in battle.view().routes((0, 8))] == ["steer run f8"]


def test_a_perfect_fliers_reach_equals_brute_force():
    battle = stage(ship(speed=90, maneuverability="perfect", facing="NE"))
    assert overlay(battle) == brute_force(battle.state, LEGS)
