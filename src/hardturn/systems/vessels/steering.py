"""One steer action, from taking the helm to the stunt that ends it."""

from msgspec import structs

from hardturn.core.facts import Attempted
from hardturn.core.table import Table
from hardturn.systems.vessels import landing, stunts
from hardturn.systems.vessels.attacks import readied_attacks
from hardturn.systems.vessels.checks import RECOVERY_DC, piloting_roll
from hardturn.systems.vessels.course import course_of, feet_charged
from hardturn.systems.vessels.damage import lose_control
from hardturn.systems.vessels.flight import change_altitude, fly
from hardturn.systems.vessels.orders import STUNT_LEGS, Leg, Steer
from hardturn.systems.vessels.ratings import feet_left
from hardturn.systems.vessels.state import Sky, Unit, Vessel
from hardturn.systems.vessels.tables import ALTITUDES, BAND


def steer(table: Table, state: Sky, pilot: Unit, order: Steer) -> None:
    vessel = state.vessels[pilot.aboard]
    if order.recover and not _recovers(table, state, vessel, pilot, order):
        return
    vessel.pilot = pilot.name
    vessel.steers += 1
    if vessel.out_of_control or pilot.side != vessel.side:
        _take_command(table, state, vessel, pilot)
    stunting = bool(order.stunts())
    if stunting and vessel.sheet.creature and not stunts.obeys_rider(table, state, vessel):
        plain = tuple(leg for leg in order.legs if leg.kind not in STUNT_LEGS)
        order, stunting = structs.replace(order, legs=plain, finish="", target=""), False
    if stunting:
        vessel.stunts.setdefault(pilot.name, 0)
    rolling = vessel.rollout_ft > 0
    stopping = rolling and landing.stops_early(state, vessel, order)
    bonus = dived = False
    if _fly_as_declared(table, state, vessel, pilot, order, stunting or rolling):
        if rolling and not vessel.rollout_ft:
            table.tell("roll-out", f"{vessel.name} has finished its roll-out.")
        if stopping:
            landing.stop_early(table, state, vessel, pilot, stunts.ten_for_stunt(vessel, order))
        elif order.finish == "dive":
            dived, bonus = True, stunts.dive(table, state, vessel, pilot, order)
        elif order.finish or order.climb:
            _finish(table, state, vessel, pilot, order)
    if state.readied:
        readied_attacks(table, state, vessel, dived, bonus)


def _recovers(table: Table, state: Sky, vessel: Vessel, pilot: Unit, order: Steer) -> bool:
    """The one Piloting check that a plummeting vessel does not fail by itself."""
    ten = stunts.ten_for_stunt(vessel, order)
    recovered = table.check(
        piloting_roll(state, vessel, pilot, "Ending the plummet", "recovery", RECOVERY_DC, ten)
    )
    table.record(Attempted("Recovery", recovered))
    table.outcome("recovers" if recovered else "keeps falling")
    if recovered:
        vessel.plummeting = vessel.out_of_control = False
        table.tell("recovery", f"{vessel.name} pulls out of the plummet at {vessel.altitude} altitude.")
    else:
        table.tell("recovery", f"{vessel.name} will not pull out of the plummet.")
    return recovered


def _take_command(table: Table, state: Sky, vessel: Vessel, pilot: Unit) -> None:
    if vessel.out_of_control and not vessel.plummeting and vessel.hp >= 0:
        vessel.out_of_control = False
        table.tell("out-of-control", f"{pilot.name} brings {vessel.name} back under control.")
    if pilot.side != vessel.side:
        vessel.side = vessel.colours = pilot.side
        state.muster(vessel)
        table.tell("boarding", f"{pilot.name} seizes {vessel.name} for {pilot.side}!")


def _fly_as_declared(
    table: Table, state: Sky, vessel: Vessel, pilot: Unit, order: Steer, checked: bool
) -> bool:
    """`checked` says that a leg may call for a check. Returns whether the pilot is still in command."""
    course, left_ft = course_of(state, vessel, order.legs), feet_left(state, vessel, order.run)
    if vessel.altitude == "low" or vessel.approach_rounds:
        landing.note_approach(state, vessel, order, course)
    if table.listening and not (order.legs or order.finish or order.climb or order.recover or order.stop):
        table.tell("speed", f"{pilot.name} holds {'still' if pilot is vessel else vessel.name + ' steady'}.")
    before_ft, altitude = vessel.flown_ft, vessel.altitude
    charged_ft = feet_charged(course, left_ft)
    # A Hard Turn that falls short can make the legs after it dearer than they were planned.
    until_ft = before_ft + max(course.end.feet, left_ft)
    if checked:
        in_command = _fly_legs(table, state, vessel, pilot, order, until_ft)
    else:
        in_command = not order.legs or fly(table, state, vessel, order.legs, order, until_ft)
    if not in_command and vessel.out_of_control and vessel.hp >= 0 and vessel.altitude == altitude:
        rest_ft = max(before_ft + charged_ft - vessel.flown_ft, 0)
        fly(table, state, vessel, (Leg("feet", rest_ft),), order, vessel.flown_ft + rest_ft)
    if charged_ft < course.end.feet:
        borrowed_ft = min(max(vessel.flown_ft - before_ft - left_ft, 0), vessel.carried_ft)
        vessel.flown_ft -= borrowed_ft
        vessel.carried_ft -= borrowed_ft
    return in_command


def _fly_legs(table: Table, state: Sky, vessel: Vessel, pilot: Unit, order: Steer, until_ft: int) -> bool:
    """Fly up to each leg that calls for a check, make it, and go on."""
    legs, start = order.legs, 0
    swerve = landing.first_swerve(state, vessel, legs) if vessel.rollout_ft else None
    for index, leg in enumerate(legs):
        if index != swerve and leg.kind not in STUNT_LEGS:
            continue
        if start < index and not fly(table, state, vessel, legs[start:index], order, until_ft):
            return False
        start = index
        ten = stunts.ten_for_stunt(vessel, order)
        if index == swerve and not landing.keeps_its_feet(table, state, vessel, pilot, "Swerving", ten):
            return False
        if leg.kind in STUNT_LEGS:
            start += 1
            if not _stunt(table, state, vessel, pilot, order, leg, until_ft):
                return False
    return start == len(legs) or fly(table, state, vessel, legs[start:], order, until_ft)


def _stunt(
    table: Table, state: Sky, vessel: Vessel, pilot: Unit, order: Steer, leg: Leg, until_ft: int
) -> bool:
    ten = stunts.ten_for_stunt(vessel, order)
    if leg.kind == "complex":
        stunts.complex_stunt(table, state, vessel, pilot, leg.amount, ten)
    elif leg.kind == "shake-loose":
        stunts.shake_loose(table, state, vessel, pilot, ten)
    else:
        made, wild = stunts.hard_turn(table, state, vessel, pilot, leg, ten)
        unhindered = not made.amount or fly(table, state, vessel, (made,), order, until_ft)
        if wild:
            lose_control(table, vessel)
        if not unhindered:
            return False
    return not vessel.out_of_control


def _finish(table: Table, state: Sky, vessel: Vessel, pilot: Unit, order: Steer) -> None:
    if order.finish == "hard-climb":
        stunts.hard_climb(table, state, vessel, pilot, order)
    elif order.finish == "land":
        landing.land(table, state, vessel, pilot, order)
    elif order.finish == "take-off":
        landing.take_off(table, state, vessel, pilot, order)
    else:
        altitude = ALTITUDES[BAND[vessel.altitude] + order.climb]
        table.tell(
            "altitude", f"{vessel.name} {'climbs' if order.climb > 0 else 'drops'} to {altitude} altitude."
        )
        change_altitude(table, state, vessel, altitude, order)
