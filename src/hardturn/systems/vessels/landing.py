"""The approach, touchdown and roll-out, and taking off again."""

from hardturn.core.facts import Attempted
from hardturn.core.table import Table
from hardturn.systems.vessels import checks
from hardturn.systems.vessels.checks import Ten, piloting_roll
from hardturn.systems.vessels.course import Course, course_of
from hardturn.systems.vessels.damage import come_down, crash
from hardturn.systems.vessels.flight import change_altitude
from hardturn.systems.vessels.orders import Legs, Steer
from hardturn.systems.vessels.ratings import can_land_at, feet_left, min_speed_ft, surface_at
from hardturn.systems.vessels.state import Sky, Unit, Vessel

APPROACH_BONUS = 2
LONGEST_APPROACH = 3


def note_approach(state: Sky, vessel: Vessel, order: Steer, course: Course) -> None:
    """Short, straight and level actions at Low count towards an extended landing. Any other spoils it."""
    level = vessel.altitude == "low" and course.straight and not (order.climb or order.stunts())
    if level and course.end.feet <= min_speed_ft(state, vessel):
        vessel.approach_actions += 1
    elif order.finish != "land" or not course.straight:
        vessel.approach_actions = vessel.approach_rounds = 0


def approach_bonus(vessel: Vessel) -> int:
    return APPROACH_BONUS * min(vessel.approach_rounds, LONGEST_APPROACH)


def land(table: Table, state: Sky, vessel: Vessel, pilot: Unit, order: Steer) -> None:
    if can_land_at(state, vessel, vessel.at):
        ten: Ten = "ordered" if order.take10 else "creatures"
        approach = [(approach_bonus(vessel), "approach")]
        roll = piloting_roll(
            state, vessel, pilot, "Landing", "landing", checks.LANDING_DC, ten, extra=approach
        )
        down = table.check(roll)
    else:
        table.tell("landing", f"{vessel.name} was never meant to land on {surface_at(state, vessel.at)}.")
        down = False
    table.record(Attempted("Landing", down))
    if not down:
        crash(table, state, vessel)
        return
    come_down(state, vessel)
    owed_ft = vessel.rollout_ft = min_speed_ft(state, vessel)
    table.outcome("lands")
    table.tell(
        "landing", f"{vessel.name} touches down" + (f", with {owed_ft} ft to roll out." if owed_ft else ".")
    )
    change_altitude(table, state, vessel, "ground", order)


def first_swerve(state: Sky, vessel: Vessel, legs: Legs) -> int | None:
    """Which leg, if any, turns or slides before the roll-out is over."""
    for index in range(len(legs)):
        if not course_of(state, vessel, legs[index : index + 1]).straight:
            return index if course_of(state, vessel, legs[:index]).end.feet < vessel.rollout_ft else None
    return None


def stops_early(state: Sky, vessel: Vessel, order: Steer) -> bool:
    """Standing still with Speed to spare is stopping, whatever the order calls it."""
    feet = course_of(state, vessel, order.legs).end.feet
    return feet < vessel.rollout_ft and (order.stop or (not feet and feet_left(state, vessel) > 0))


def keeps_its_feet(table: Table, state: Sky, vessel: Vessel, pilot: Unit, deed: str, ten: Ten) -> bool:
    """Turn or stop during the roll-out, or crash trying."""
    safe = table.check(piloting_roll(state, vessel, pilot, deed, "roll-out", checks.EARLY_STOP_DC, ten))
    if not safe:
        crash(table, state, vessel)
    return safe


def stop_early(table: Table, state: Sky, vessel: Vessel, pilot: Unit, ten: Ten) -> None:
    if keeps_its_feet(table, state, vessel, pilot, "Stopping short", ten):
        vessel.rollout_ft = 0
        table.outcome("stops")
        table.tell("roll-out", f"{vessel.name} shudders to a halt.")


def neglect_rollout(table: Table, state: Sky, vessel: Vessel) -> None:
    table.tell("roll-out", f"{vessel.name} is still rolling, and nobody is steering.")
    crash(table, state, vessel)


def take_off(table: Table, state: Sky, vessel: Vessel, pilot: Unit, order: Steer) -> None:
    ten: Ten = "ordered" if order.take10 else "creatures"
    rises = table.check(piloting_roll(state, vessel, pilot, "Take-off", "take-off", checks.TAKE_OFF_DC, ten))
    table.record(Attempted("Take-off", rises))
    table.outcome("takes off" if rises else "stays down")
    table.tell("take-off", f"{vessel.name} {'lifts off' if rises else 'fails to leave the ground'}.")
    if rises:
        vessel.rollout_ft = 0
        change_altitude(table, state, vessel, "low", order)
