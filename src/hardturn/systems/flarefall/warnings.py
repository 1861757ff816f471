"""How a legal order would go badly."""

from collections.abc import Iterator

from hardturn.systems.flarefall import compass, crashes, movement, paths, reach
from hardturn.systems.flarefall.orders import END, RELEASE, Attack, Board, Drive, Leave, Order, Ram
from hardturn.systems.flarefall.state import Character, State, Vehicle


def warnings(state: State, order: Order) -> Iterator[str]:
    actor = state.actor
    vehicle = state.vehicles.get(actor.aboard)
    if isinstance(order, Attack):
        yield from _of_friendly_fire(state, actor, order)
    elif vehicle is None:
        return
    elif isinstance(order, Drive | Ram):
        yield from _of_crashes(state, vehicle, *reach.line_of(state, order), "")
    elif order == END and movement.will_coast(state, vehicle) and _can_steer(state, actor, vehicle):
        yield from _of_crashes(state, vehicle, vehicle.moving, vehicle.heading, "On count 0, ")
    elif (order == RELEASE or isinstance(order, Leave | Board)) and vehicle.pilot == actor.name:
        yield from _of_a_runaway(vehicle)


def _of_a_runaway(vehicle: Vehicle) -> Iterator[str]:
    if vehicle.moving:
        way = f"{compass.metres(vehicle.moving)} {compass.spoken(vehicle.heading)}"
        yield f"{vehicle.name} will run on {way} every round without a pilot. `park` it first."


def _can_steer(state: State, actor: Character, vehicle: Vehicle) -> bool:
    return vehicle.pilot in ("", actor.name) and state.coasted_in_round < state.initiative.round


def _of_crashes(
    state: State, vehicle: Vehicle, distance_m: float, heading: float, when: str
) -> Iterator[str]:
    for contact in paths.contacts(state, vehicle, heading, distance_m):
        avoidable = crashes.dodger_of(state, contact.unit) is not None
        crash = f"{when}{vehicle.name} {'may' if avoidable else 'will'} crash into {contact.name}"
        after = f"after {compass.metres(contact.after_m)}"
        if crashes.hurts_crasher(vehicle, contact.unit):
            yield f"{crash} {after}: {state.rules.crash_dice} collision damage to it and everyone aboard."
            if not avoidable:
                return
        elif contact.unit and contact.unit.side == state.actor.side:
            yield f"{crash} {after}, which is on your side."


def _of_friendly_fire(state: State, actor: Character, order: Attack) -> Iterator[str]:
    target = state.find(order.target)
    if order.called:
        for rider in state.riders(target):
            if rider.side == actor.side and rider.hp:
                yield f"{rider.name} is aboard {target.name}, and would be hurt in the crash."
    elif target.side == actor.side:
        yield f"{target.name} is on your side."
