"""Carrying a vessel along a course or to another altitude, through whatever is in the way."""

from collections.abc import Sequence

from hardturn.core import victory
from hardturn.core.facts import Pose
from hardturn.core.grid import Facing, Square, degrees
from hardturn.core.table import Table
from hardturn.systems.vessels.collisions import meet, things_entered
from hardturn.systems.vessels.course import Course, Step, course_of, helm_of, steps
from hardturn.systems.vessels.damage import crash
from hardturn.systems.vessels.hulls import draw_clear
from hardturn.systems.vessels.orders import Legs, Steer
from hardturn.systems.vessels.ratings import can_land_at
from hardturn.systems.vessels.state import Sky, Vessel
from hardturn.systems.vessels.tables import Altitude

UNSTEERED = Steer()
COMPASS: dict[Facing, str] = {
    "N": "north", "NE": "north-east", "E": "east", "SE": "south-east",
    "S": "south", "SW": "south-west", "W": "west", "NW": "north-west",
}  # fmt: skip


def traffic(state: Sky, vessel: Vessel, box: tuple[int, int, int, int]) -> list[Vessel]:
    """The vessels at this one's altitude that could touch it inside a box around its square."""
    x, y = vessel.at
    own, altitude, name = max(vessel.sheet.footprint) // 2, vessel.altitude, vessel.name
    west, south, east, north = x + box[0] - own, y + box[1] - own, x + box[2] + own, y + box[3] + own
    near = []
    for other in state.vessels.values():
        if other.altitude == altitude and other.name != name:
            (ox, oy), (length, width) = other.at, other.sheet.footprint
            arm = (length if length > width else width) // 2
            if west - arm <= ox <= east + arm and south - arm <= oy <= north + arm and not other.fled:
                near.append(other)
    return near


def fly(table: Table, state: Sky, vessel: Vessel, legs: Legs, order: Steer, until_ft: int) -> bool:
    """Follow legs that call for no stunt, until the round's distance would pass `until_ft`.

    Returns False if the vessel was stopped or went out of control on the way.
    """
    course = course_of(state, vessel, legs)
    if table.listening:
        _describe(table, vessel, course)
    start, flown_ft = vessel.at, vessel.flown_ft
    others = traffic(state, vessel, course.box)
    path = [(*start, degrees(vessel.facing))]
    hazards = others or vessel.altitude == "ground" or state.landscape.obstacles[vessel.altitude]
    if hazards or flown_ft + course.end.feet > until_ft:
        return _pick_way(table, state, vessel, legs, order, until_ft, others)
    _place(vessel, start, flown_ft, course.end)
    for corner in course.corners[1:] if table.listening or state.goals else (course.end,):
        path.append((start[0] + corner.dx, start[1] + corner.dy, degrees(corner.facing)))
    victory.travel(table, state, vessel, path)
    return True


def _pick_way(
    table: Table,
    state: Sky,
    vessel: Vessel,
    legs: Legs,
    order: Steer,
    until_ft: int,
    others: Sequence[Vessel],
) -> bool:
    start, flown_ft, altitude = vessel.at, vessel.flown_ft, vessel.altitude
    helpless, wild = vessel.hp < 0, vessel.out_of_control
    path: list[Pose] = [(*start, degrees(vessel.facing))]
    unhindered = True
    for step in steps(helm_of(state, vessel), legs):
        if flown_ft + step.feet > until_ft:
            break
        before, was_at = vessel.hull(), vessel.at
        _place(vessel, start, flown_ft, step)
        path.append((*vessel.at, degrees(step.facing)))
        if vessel.met or vessel.among:
            draw_clear(state, vessel)
        if altitude == "ground" and not can_land_at(state, vessel, vessel.at):
            crash(table, state, vessel)
            unhindered = False
        elif things := things_entered(state, vessel, before, (was_at, vessel.at), others):
            meet(table, state, vessel, things, step.travel, order)
            draw_clear(state, vessel)
            same = (vessel.altitude, vessel.hp < 0, vessel.out_of_control) == (altitude, helpless, wild)
            unhindered = same and vessel.health != "lost"
        if not unhindered:
            break
    victory.travel(table, state, vessel, path)
    return unhindered


def _place(vessel: Vessel, start: Square, flown_ft: int, step: Step) -> None:
    vessel.at = (start[0] + step.dx, start[1] + step.dy)
    vessel.facing = step.facing
    vessel.odd_diagonal, vessel.bends, vessel.carried_ft = step.odd_diagonal, step.bends, step.carried_ft
    if vessel.rollout_ft:
        vessel.rollout_ft = max(vessel.rollout_ft - (flown_ft + step.feet - vessel.flown_ft), 0)
    vessel.flown_ft = flown_ft + step.feet


def _describe(table: Table, vessel: Vessel, course: Course) -> None:
    feet, way = course.end.feet, COMPASS[course.end.facing]
    verb = "rolls" if vessel.altitude == "ground" else "glides" if not vessel.powered else "flies"
    if vessel.out_of_control:
        if feet:
            table.tell("out-of-control", f"{vessel.name} hurtles on {feet} ft to the {way}.")
    elif course.end.facing != vessel.facing:
        deed = f"{verb} {feet} ft and comes round" if feet else "comes round"
        table.tell("turning", f"{vessel.name} {deed} to the {way}.")
    elif feet:
        table.tell("speed", f"{vessel.name} {verb if course.straight else 'weaves'} {feet} ft to the {way}.")


def change_altitude(
    table: Table, state: Sky, vessel: Vessel, altitude: Altitude, order: Steer, diving: bool = False
) -> bool:
    """Arrive in another band, which is entering its square. Returns whether the pilot failed no check."""
    vessel.altitude = altitude
    draw_clear(state, vessel)
    vessel.among = ()
    things = things_entered(state, vessel, (), (), traffic(state, vessel, (0, 0, 0, 0)))
    return not things or meet(table, state, vessel, things, vessel.facing, order, diving)
