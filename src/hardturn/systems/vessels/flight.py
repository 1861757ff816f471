"""Carrying a vessel along a course or to another altitude, through whatever is in the way."""

from collections.abc import Sequence

from hardturn.core import victory
from hardturn.core.facts import Pose
from hardturn.core.grid import STEP, Facing, Square, degrees
from hardturn.core.table import Table
from hardturn.systems.vessels.collisions import meet, things_entered
from hardturn.systems.vessels.course import Course, Step, feet_charged, plot, setting_of, steps, swept
from hardturn.systems.vessels.damage import crash
from hardturn.systems.vessels.hulls import draw_clear, outline
from hardturn.systems.vessels.orders import Legs, Steer
from hardturn.systems.vessels.ratings import can_land_at, feet_left, is_gliding
from hardturn.systems.vessels.state import Sky, Vessel
from hardturn.systems.vessels.tables import Altitude

UNSTEERED = Steer()
COMPASS: dict[Facing, str] = {
    "N": "north", "NE": "north-east", "E": "east", "SE": "south-east",
    "S": "south", "SW": "south-west", "W": "west", "NW": "north-west",
}  # fmt: skip


def traffic(state: Sky, vessel: Vessel, box: tuple[int, int, int, int]) -> list[Vessel]:
    """The vessels at this one's altitude that could touch it inside a box around its square."""
    (x, y), (length, width), altitude = vessel.at, vessel.sheet.footprint, vessel.altitude
    own = (length if length > width else width) // 2
    west, south, east, north = x + box[0] - own, y + box[1] - own, x + box[2] + own, y + box[3] + own
    near = []
    for other in state.vessels.values():
        if other.altitude == altitude:
            (x, y), (length, width) = other.at, other.sheet.footprint
            arm = (length if length > width else width) // 2
            if west - arm <= x <= east + arm and south - arm <= y <= north + arm:  # noqa: SIM102
                if other.name != vessel.name and not other.fled:
                    near.append(other)
    return near


def hazards(state: Sky, vessel: Vessel, legs: Legs, others: Sequence[Vessel]) -> set[Square]:
    """The squares along a course in which there could be something to meet. Usually there are none."""
    found: set[Square] = set()
    obstacles = state.landscape.obstacles[vessel.altitude]
    if others or obstacles:
        (x, y), track = vessel.at, swept(setting_of(state, vessel), legs, vessel.sheet.footprint)
        for dx, dy in track if obstacles else ():
            if (x + dx, y + dy) in obstacles:
                found.add((x + dx, y + dy))
        for other in others:
            ox, oy = other.at
            for dx, dy in outline(other.facing, other.sheet.footprint):
                if (ox + dx - x, oy + dy - y) in track:
                    found.add((ox + dx, oy + dy))
    return found


def fly(table: Table, state: Sky, vessel: Vessel, legs: Legs, order: Steer, until_ft: int) -> bool:
    """Follow legs that call for no stunt, until the round's distance would pass `until_ft`.

    Returns False if the vessel was stopped or went out of control on the way.
    """
    setting, start, flown_ft = setting_of(state, vessel), vessel.at, vessel.flown_ft
    course = plot(setting, legs)
    if table.listening:
        _describe(table, state, vessel, legs, course)
    others = traffic(state, vessel, course.box)
    crowded = hazards(state, vessel, legs, others)
    path: list[Pose] = [(start[0], start[1], degrees(vessel.facing))]
    unhindered = True
    if crowded or vessel.altitude == "ground" or flown_ft + course.end.feet > until_ft:
        for step in steps(setting, legs):
            if flown_ft + step.feet > until_ft or not unhindered:
                break
            before, was_at = vessel.hull(), vessel.at
            _place(vessel, start, flown_ft, step)
            path.append((start[0] + step.dx, start[1] + step.dy, degrees(step.facing)))
            if (
                vessel.met
                or vessel.among
                or vessel.altitude == "ground"
                or not crowded.isdisjoint(vessel.hull())
            ):
                unhindered = _gets_through(table, state, vessel, before, was_at, step.travel, others, order)
        if not unhindered and vessel.hp < 0 and (made_ft := vessel.flown_ft - flown_ft) < course.end.feet:
            table.tell("speed", f"{vessel.name}'s move is cut short after {made_ft} ft.")
        # A hull that was only crossed is behind it already.
        draw_clear(state, vessel)
    else:
        _place(vessel, start, flown_ft, course.end)
        if vessel.met or vessel.among:
            draw_clear(state, vessel)
        for corner in course.corners[1:] if table.listening or state.goals else (course.end,):
            path.append((start[0] + corner.dx, start[1] + corner.dy, degrees(corner.facing)))
    victory.travel(table, state, vessel, path)
    return unhindered


def _gets_through(
    table: Table,
    state: Sky,
    vessel: Vessel,
    before: Sequence[Square],
    was_at: Square,
    travel: Facing,
    others: Sequence[Vessel],
    order: Steer,
) -> bool:
    """Deal with the squares just entered. Returns whether the vessel can fly on as it was."""
    draw_clear(state, vessel)
    if vessel.altitude == "ground" and not can_land_at(state, vessel, vessel.at):
        crash(table, state, vessel)
        return False
    things = things_entered(state, vessel, before, (was_at, vessel.at), others)
    if not things:
        return True
    as_it_was = vessel.altitude, vessel.hp < 0, vessel.out_of_control
    meet(table, state, vessel, things, travel, order)
    return as_it_was == (vessel.altitude, vessel.hp < 0, vessel.out_of_control) and vessel.health != "lost"


def _place(vessel: Vessel, start: Square, flown_ft: int, step: Step) -> None:
    vessel.at = (start[0] + step.dx, start[1] + step.dy)
    vessel.facing = step.facing
    vessel.odd_diagonal, vessel.bends, vessel.carried_ft = step.odd_diagonal, step.bends, step.carried_ft
    if vessel.rollout_ft:
        vessel.rollout_ft = max(vessel.rollout_ft - (flown_ft + step.feet - vessel.flown_ft), 0)
    vessel.flown_ft = flown_ft + step.feet


def _describe(table: Table, state: Sky, vessel: Vessel, legs: Legs, course: Course) -> None:
    name, end = vessel.name, course.end
    feet, way = feet_charged(course, feet_left(state, vessel)), COMPASS[end.facing]
    verb = "rolls" if vessel.altitude == "ground" else "glides" if is_gliding(vessel) else "flies"
    kinds = [leg.kind for leg in legs]
    if vessel.out_of_control:
        if feet:
            table.tell("out-of-control", f"{name} hurtles on {feet} ft to the {way}.")
    elif kinds == ["hard-turn"]:
        table.tell("hard-turn", f"{name} swings hard round to the {way}.")
    elif end.facing != vessel.facing:
        if not feet:
            table.tell("turning", f"{name} comes round to the {way}.")
        elif "turn" in kinds[1:]:
            table.tell("turning", f"{name} {verb} {feet} ft and comes round to the {way}.")
        else:
            table.tell("turning", f"{name} comes round to the {way} and {verb} {feet} ft.")
    elif feet and course.straight:
        table.tell("speed", f"{name} {verb} {feet} ft to the {way}.")
    elif feet:
        dx, dy = STEP[end.facing]
        to_port = dx * end.dy - dy * end.dx
        if to_port and "turn" not in kinds:
            side = "port" if to_port > 0 else "starboard"
            table.tell("turning", f"{name} {verb} {feet} ft to the {way}, sliding to {side}.")
        else:
            table.tell("turning", f"{name} zigzags for {feet} ft, and ends facing {way}.")


def change_altitude(
    table: Table, state: Sky, vessel: Vessel, altitude: Altitude, order: Steer, diving: bool = False
) -> bool:
    """Arrive in another band, which is entering its square. Returns whether the pilot failed no check."""
    vessel.altitude = altitude
    draw_clear(state, vessel)
    vessel.among = ()
    things = things_entered(state, vessel, (), (), traffic(state, vessel, (0, 0, 0, 0)))
    return not things or meet(table, state, vessel, things, vessel.facing, order, diving)
