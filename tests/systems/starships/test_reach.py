import itertools
from random import Random

import pytest

from hardturn.core.grid import FACINGS
from hardturn.systems.starships import SYSTEM
from hardturn.systems.starships.orders import Fly, joined
from hardturn.systems.starships.sheets import SPEEDS
from tests.systems.starships.staging import hero, play, ship, stage

SHORT_MOVES = {"attack": {"squares": [5, 6]}, "ramming": {"squares": [7, 8]}}


def crowded(seed):
    rng = Random(seed)

    def somewhere():
        return [rng.randint(-4, 4), rng.randint(-4, 4)]

    size, pair = rng.choice(["fighter", "fighter", "frigate"]), somewhere()
    me = hero(size=size, facing=rng.choice(FACINGS), speed=rng.choice(list(SPEEDS)))
    others = [
        ship("A", pair),
        ship("B", pair),
        ship("C", somewhere()),
        ship("D", somewhere(), size="frigate"),
    ]
    terrain = [{"squares": [[0, 0], somewhere(), somewhere(), somewhere()]}, {"at": somewhere()}]
    return stage(me, *others, terrain=terrain, rules=SHORT_MOVES).state


def every_course(squares, turns, legs=()):
    yield legs
    if squares:
        yield from every_course(squares - 1, turns, joined(legs, "f"))
    for kind in "lr" if turns else "":
        yield from every_course(squares, turns - 1, joined(legs, kind))


def brute_force(state):
    """Every pose that the referee accepts, and whether some way to it draws no warning of a check."""
    ends = {}
    for speed in SPEEDS:
        band = state.rules.band(speed)
        for legs in every_course(band.squares[1], band.turns):
            order = Fly(legs, speed)
            if not any(SYSTEM.objections(state, order)):
                end = SYSTEM.moves.course(state, order)[-1]
                ends[end] = ends.get(end) or not any(SYSTEM.warnings(state, order))
    return ends


def squares(areas, risk):
    return {square for area in areas if area.risk == risk for square in area.shape.squares}


@pytest.mark.parametrize("seed", range(12))
def test_reach_and_routes_equal_brute_force(seed):
    state = crowded(seed)
    ends = brute_force(state)
    free = {end[:2] for end, is_free in ends.items() if is_free}
    assert squares(SYSTEM.moves.reach(state, False), "free") == free
    assert squares(SYSTEM.moves.reach(state, True), "stunt") == {end[:2] for end in ends} - free
    for square in Random(seed).sample(list(itertools.product(range(-6, 7), repeat=2)), 25):
        routes = SYSTEM.moves.routes(state, square)
        assert not any(any(SYSTEM.objections(state, route.order)) for route in routes)
        found = {SYSTEM.moves.course(state, route.order)[-1]: route.risk == "free" for route in routes}
        assert found == {end: is_free for end, is_free in ends.items() if end[:2] == square}


def test_reach_follows_the_declared_speed_and_ends_with_the_move():
    battle = stage(hero())
    play(battle, "speed docking")
    assert squares(battle.view().reach(True), "free") == set(itertools.product((-1, 0, 1), repeat=2))
    play(battle, "fly f1")
    assert not battle.view().reach(True)


def test_a_drafted_move_takes_the_speed_that_suits_its_length():
    forward = stage(hero()).view().legs("fly f4")[0]
    assert forward.order == "fly attack f5"
