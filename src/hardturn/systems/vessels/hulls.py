"""Which vessels share a space, and the ties between them that a move or a fall undoes."""

from collections.abc import Collection
from functools import lru_cache

from hardturn.core import grid
from hardturn.core.grid import Facing, Square
from hardturn.systems.vessels.state import Sky, Vessel


def overlap(hull: Collection[Square], other: Collection[Square]) -> bool:
    return not set(hull).isdisjoint(other) or cross(hull, other)


def cross(hull: Collection[Square], other: Collection[Square]) -> bool:
    """Two diagonal hulls can pass through each other at a corner, without sharing a square."""
    if len(hull) == 1 or len(other) == 1:
        return False
    ours, theirs = set(hull), set(other)
    return any(
        (x + 1, y + dy) in ours and (x + 1, y) in theirs and (x, y + dy) in theirs
        for x, y in hull
        for dy in (1, -1)
    )


@lru_cache(maxsize=256)
def outline(facing: Facing, footprint: tuple[int, int]) -> tuple[Square, ...]:
    """A hull's squares about its middle, and those at the corners where another could cross it."""
    squares = dict.fromkeys(grid.hull((0, 0), facing, footprint))
    joints = [(x, y, dy) for x, y in squares for dy in (1, -1) if (x + 1, y + dy) in squares]
    return tuple(
        dict.fromkeys([*squares, *(corner for x, y, dy in joints for corner in ((x + 1, y), (x, y + dy)))])
    )


def share_space(vessel: Vessel, other: Vessel) -> bool:
    return vessel.altitude == other.altitude and not other.fled and overlap(vessel.hull(), other.hull())


def standing_obstacles(state: Sky, vessel: Vessel, squares: Collection[Square]) -> list[int]:
    """The unbroken obstacles in these squares at the vessel's altitude."""
    by_square = state.landscape.obstacles[vessel.altitude]
    found = [index for square in squares if square in by_square for index in by_square[square]]
    return found and [index for index in dict.fromkeys(found) if not is_broken(state, index)]


def is_broken(state: Sky, obstacle: int) -> bool:
    hp = state.landscape.terrain[obstacle].hp
    return hp is not None and state.obstacle_damage.get(str(obstacle), 0) >= hp


def draw_clear(state: Sky, vessel: Vessel) -> None:
    """Forget whatever the vessel is now wholly clear of, so that touching it again is a new check."""
    for name in tuple(vessel.met):
        other = state.vessels[name]
        if vessel.fled or not share_space(vessel, other):
            del vessel.met[name]
            other.met.pop(vessel.name, None)
    if vessel.among:
        still = standing_obstacles(state, vessel, vessel.hull())
        vessel.among = tuple(index for index in vessel.among if index in still)


def let_go(state: Sky, holder: Vessel) -> None:
    if holder.holding:
        state.vessels[holder.holding].held_by = ""
        holder.holding = ""


def cut_loose(state: Sky, vessel: Vessel) -> None:
    """End every hold on a vessel, and its own."""
    let_go(state, vessel)
    if vessel.held_by:
        let_go(state, state.vessels[vessel.held_by])
    vessel.moored = False
