"""Where a steer action leads if every check passes, and what it meets. Nothing here changes the state."""

from copy import copy

from hardturn.core import grid
from hardturn.core.grid import Square
from hardturn.systems.vessels.collisions import Thing, name_of, things_entered
from hardturn.systems.vessels.course import course_of, feet_charged, helm_of, steps
from hardturn.systems.vessels.flight import hazards, traffic
from hardturn.systems.vessels.hulls import overlap, standing_obstacles
from hardturn.systems.vessels.orders import Steer
from hardturn.systems.vessels.ratings import STEERS_A_ROUND, feet_left, feet_short
from hardturn.systems.vessels.state import Sky, Vessel
from hardturn.systems.vessels.stunts import top_of_hard_climb
from hardturn.systems.vessels.tables import ALTITUDES, BAND, Altitude


def square_after(state: Sky, vessel: Vessel, order: Steer) -> Square:
    end = course_of(state, vessel, order.legs).end
    return vessel.at[0] + end.dx, vessel.at[1] + end.dy


def altitude_after(state: Sky, vessel: Vessel, order: Steer) -> Altitude:
    match order.finish:
        case "hard-climb":
            return top_of_hard_climb(state, vessel)
        case "dive":
            return ALTITUDES[max(BAND[vessel.altitude] - 1, BAND["low"])]
        case "land":
            return "ground"
        case "take-off":
            return "low"
    return ALTITUDES[BAND[vessel.altitude] + order.climb]


def in_the_way(state: Sky, vessel: Vessel, order: Steer) -> list[str]:
    """Everything that a steer action would have to check against, in order."""
    course = course_of(state, vessel, order.legs)
    others = traffic(state, vessel, course.box)
    ghost, (x, y) = copy(vessel), vessel.at
    found: list[Thing] = []
    if hazards(state, vessel, order.legs, others):
        for step in steps(helm_of(state, vessel), order.legs):
            before, was_at = ghost.hull(), ghost.at
            ghost.at, ghost.facing = (x + step.dx, y + step.dy), step.facing
            hull = ghost.hull()
            ghost.met = {
                name: side for name, side in ghost.met.items() if overlap(hull, state.vessels[name].hull())
            }
            ghost.among = tuple(set(ghost.among).intersection(standing_obstacles(state, ghost, hull)))
            things = things_entered(state, ghost, before, (was_at, ghost.at), others)
            ghost.met |= {thing.name: step.travel for thing in things if isinstance(thing, Vessel)}
            ghost.among += tuple(thing for thing in things if isinstance(thing, int))
            found += things
    if (altitude := altitude_after(state, vessel, order)) != vessel.altitude:
        ghost.at, ghost.facing = (x + course.end.dx, y + course.end.dy), course.end.facing
        ghost.altitude, ghost.met, ghost.among = altitude, {}, ()
        found += things_entered(state, ghost, (), (), traffic(state, ghost, (0, 0, 0, 0)))
    return [name_of(state, thing) for thing in found]


def short_after(state: Sky, vessel: Vessel, order: Steer) -> int:
    """How far short of its Minimum Speed a vessel would still be."""
    if order.finish == "land":
        return 0
    feet = feet_charged(course_of(state, vessel, order.legs), feet_left(state, vessel, order.run))
    return max(feet_short(state, vessel) - feet, 0)


def is_last_steer(state: Sky, vessel: Vessel) -> bool:
    """Whether the next steer action is the last that this turn has room for."""
    return state.turn.actions < 2 or vessel.steers + 1 >= STEERS_A_ROUND


def hull_after(state: Sky, vessel: Vessel, order: Steer) -> tuple[Square, ...]:
    facing = course_of(state, vessel, order.legs).end.facing
    return grid.hull(square_after(state, vessel, order), facing, vessel.sheet.footprint)
