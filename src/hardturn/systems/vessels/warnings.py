"""How a legal order would go badly."""

from collections.abc import Iterator

from hardturn.core.names import listed
from hardturn.systems.vessels import foresight, orders, ratings
from hardturn.systems.vessels.checks import EARLY_STOP_DC
from hardturn.systems.vessels.control import drift_ft, is_unattended
from hardturn.systems.vessels.course import course_of
from hardturn.systems.vessels.damage import falling_dice
from hardturn.systems.vessels.landing import first_swerve, stops_early
from hardturn.systems.vessels.orders import Leg, Order, Steer
from hardturn.systems.vessels.state import Sky, Unit, Vessel
from hardturn.systems.vessels.stunts import needs_hard_climb, unsecured
from hardturn.systems.vessels.turns import moves_with, neglects_rollout


def warnings(state: Sky, order: Order) -> Iterator[str]:
    unit = state.actor()
    vessel = state.vessels[unit.aboard]
    if isinstance(order, Steer):
        yield from _steering(state, vessel, order)
        yield from _stunts(state, vessel, unit, order)
        return
    ending = isinstance(order, orders.End)
    if neglects_rollout(state, vessel, unit, order):
        yield f"{vessel.name} has {vessel.rollout_ft} ft still to roll: unless you steer now, it will crash."
    elif moves_with(state, vessel, unit) and (ending or _uses_last_action(state, order)):
        yield from _unflown(state, vessel)
    if unit.hp == 0 and order.action in ("standard", "full"):
        yield f"{unit.name} is at 0 hit points, and will collapse from the effort unless healed by it."
    if isinstance(order, orders.Attack | orders.Ready) and state.find(order.target).side == unit.side:
        yield f"{order.target} is on your own side."
    if isinstance(order, orders.Board) and (count := falling_dice(state, vessel.altitude)):
        yield f"A miss by 5 or more is a fall, for {count}d6."
    if (
        isinstance(order, orders.Grapple)
        and ratings.min_speed_ft(state, vessel)
        and vessel.altitude != "ground"
    ):
        yield "Neither vessel can move during a hold, so both will plummet unless one can hover."


def _uses_last_action(state: Sky, order: Order) -> bool:
    return order.action == "full" or (order.action != "free" and state.turn.actions == 1)


def _unflown(state: Sky, vessel: Vessel) -> Iterator[str]:
    """What becomes of a vessel whose pilot steers no more this turn."""
    short_ft = ratings.feet_short(state, vessel)
    if vessel.plummeting:
        assert vessel.fall is not None
        hits = vessel.altitude == "low" and vessel.fall.round < state.initiative.round
        yield f"{vessel.name} is still plummeting" + (
            ", and will hit the ground this round." if hits else "."
        )
        return
    if is_unattended(vessel) and not (vessel.sheet.creature or vessel.moored or vessel.altitude == "ground"):
        feet = drift_ft(state, vessel)
        drifts = f"drift {feet} ft and " if feet else ""
        yield f"{vessel.name} has not been steered: it will {drifts}be out of control."
        if things := foresight.in_the_way(state, vessel, Steer((Leg("feet", feet),))):
            yield f"It will drift into the path of {listed(things)}."
        short_ft -= feet
    elif vessel.out_of_control and vessel.hp >= 0:
        yield f"{vessel.name} is out of control, and flat-footed until it is steered again."
    if short_ft > 0:
        yield f"{short_ft} ft short of Minimum Speed: you will plummet."


def _steering(state: Sky, vessel: Vessel, order: Steer) -> Iterator[str]:
    if short_ft := foresight.short_after(state, vessel, order):
        last = foresight.is_last_steer(state, vessel) or order.run
        yield f"{short_ft} ft short of Minimum Speed: {'' if last else 'steer again, or '}you will plummet."
    if things := [name for name in foresight.in_the_way(state, vessel, order) if name != order.ram]:
        yield f"This enters the space of {listed(dict.fromkeys(things))}, and risks a collision."
    if order.ram:
        yield f"A ram damages {vessel.name} too, with no save."
    end = foresight.square_after(state, vessel, order)
    if foresight.altitude_after(state, vessel, order) == "ground" and not ratings.can_land_at(
        state, vessel, end
    ):
        yield f"{vessel.name} cannot come down on {ratings.surface_at(state, end)}: it will crash."
    if vessel.rollout_ft:
        if stops_early(state, vessel, order) or first_swerve(state, vessel, order.legs) is not None:
            yield f"The roll-out is not over: turning or stopping is DC {EARLY_STOP_DC}, or a crash."
        elif (owed_ft := vessel.rollout_ft - course_of(state, vessel, order.legs).end.feet) > 0:
            yield f"{owed_ft} ft of the roll-out will be left, to steer with your next action."


def _stunts(state: Sky, vessel: Vessel, pilot: Unit, order: Steer) -> Iterator[str]:
    if order.finish == "hard-climb" and vessel.altitude == "medium" and not needs_hard_climb(state, vessel):
        yield 'From medium altitude, "up" reaches high with no check.'
    if order.finish == "dive" and state.vessels[order.target].altitude == "ground":
        yield f"A failure drives {vessel.name} into the ground, and the fall kills most characters."
    if "shake-loose" in order.stunts():
        friends = [person.name for person in unsecured(state, vessel, pilot) if person.side == pilot.side]
        if friends:
            yield f"Not strapped in: {listed(friends)}."
