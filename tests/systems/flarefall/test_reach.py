import itertools
import math
from random import Random

import pytest

from hardturn.core.geometry import distance_to_segment, towards
from hardturn.systems.flarefall.ground import Walls
from hardturn.systems.flarefall.sheets import Terrain
from tests.systems.flarefall.staging import (
    on_foot,
    play,
    player,
    raider,
    stage,
    vehicle,
    wall,
)


def covers(shape, place):
    if shape.centre is not None:
        return math.dist(shape.centre, place) <= shape.radius
    x, y = place
    edges = itertools.pairwise((*shape.polygon, shape.polygon[0]))
    return (
        sum(
            (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges
        )
        % 2
        == 1
    )


@pytest.mark.parametrize(
    "mover", [vehicle(), on_foot(player(speed=20), (0, 0), "Party")], ids=["driving", "walking"]
)
def test_reach_is_where_the_referee_lets_a_move_end(mover):
    van = vehicle("Van", "Raiders", (-10, 8), [])
    view = stage(mover, van, raider((4, -12)), wall((12, -4), (14, 6), (20, 9))).view()
    areas, rng, seen = view.reach(stunts=True), Random(1), set()
    for _ in range(300):
        place = rng.uniform(-33, 33), rng.uniform(-33, 33)
        drawn = next((area.risk for area in reversed(areas) if covers(area.shape, place)), None)
        routed = next((route.risk for route in view.routes(place) if route.risk != "bad"), None)
        assert drawn == routed, place
        seen.add(drawn)
    assert seen >= {None, "free"}


def test_reach_follows_speed_and_is_gone_once_the_vehicle_has_moved():
    battle = stage(vehicle())
    play(battle, "set Buggy.speed 12")
    assert [area.shape.radius for area in battle.view().reach()] == [12]
    play(battle, "park")
    assert not battle.view().reach()


@pytest.mark.parametrize("count", [10, 150])
def test_the_first_wall_on_a_path_is_the_one_found_by_inching_along_it(count):
    rng = Random(count)
    starts = [(rng.uniform(-60, 60), rng.uniform(-60, 60)) for _ in range(count)]
    lines = [
        (start, towards(start, rng.uniform(0, 360), rng.uniform(0, 25 if count < 50 else 5)))
        for start in starts
    ]
    lines = [line for line in lines if distance_to_segment((0, 0), *line) > 3]
    walls = Walls(Terrain(line=line, width_m=1) for line in lines)
    for heading in range(0, 360, 15):
        end = towards((0, 0), heading, 60)
        near = [line for line in lines if distance_to_segment(line[0], (0, 0), end) < 28]
        touching = (
            inched / 10
            for inched in range(601)
            if any(distance_to_segment(towards((0, 0), heading, inched / 10), *line) < 2.49 for line in near)
        )
        hit = walls.first((0, 0), end, 2)
        assert (hit and hit[0]) == pytest.approx(next(touching, None), abs=0.25)
