"""The buttons for whoever is acting."""

import heapq
from collections.abc import Iterable, Iterator

from hardturn.core.offers import Offer
from hardturn.systems.flarefall import compass, reach, seats
from hardturn.systems.flarefall.orders import (
    END,
    FLEE,
    PARK,
    PILOT,
    RELEASE,
    Attack,
    Board,
    Leave,
    Order,
    Ram,
)
from hardturn.systems.flarefall.state import Character, State, Unit, Vehicle, is_able

MOST_TARGETS = 12
BOARDING_SHOWN_M = 12


def offers(state: State) -> Iterator[Offer[Order]]:
    actor = state.actor
    enemies = _nearest(state, actor, state.enemies(actor.side))
    bodies = list({body.name: body for body in map(state.body, enemies)}.values())
    if vehicle := state.piloted_by(actor):
        yield from _driving(vehicle, bodies)
    yield from _attacks(state, actor, enemies, bodies)
    yield from _seats(state, actor)
    yield Offer(FLEE, "Flee the battle", "Turn")
    yield Offer(END, "End turn", "Turn")


def _nearest(state: State, actor: Character, units: Iterable[Unit]) -> list[Unit]:
    return heapq.nsmallest(MOST_TARGETS, units, key=lambda unit: state.gap_m(actor, unit))


def _driving(vehicle: Vehicle, bodies: list[Unit]) -> Iterator[Offer[Order]]:
    if vehicle.moving:
        label = f"Hold course: {compass.metres(vehicle.moving)} {compass.nearest_point(vehicle.heading)}"
        yield Offer(reach.move_of(vehicle, vehicle.moving, vehicle.heading), label, "Move")
    yield Offer(PARK, "Park", "Move")
    for body in bodies:
        if body is not vehicle:
            yield Offer(Ram(body.name), f"Ram {body.name}", "Attack", body.name)


def _attacks(
    state: State, actor: Character, enemies: list[Unit], bodies: list[Unit]
) -> Iterator[Offer[Order]]:
    vehicles = [
        body for body in bodies if isinstance(body, Vehicle) and body.hp and body.name != actor.aboard
    ]
    for weapon in dict.fromkeys(weapon.name for weapon in state.weapons(actor)):
        for target in (*enemies, *vehicles):
            yield Offer(Attack(target.name, weapon), f"{weapon} at {target.name}", "Attack", target.name)
        for target in vehicles:
            label = f"Called Shot: {weapon} at {target.name}"
            yield Offer(Attack(target.name, weapon, called=True), label, "Attack", target.name)


def _seats(state: State, actor: Character) -> Iterator[Offer[Order]]:
    if vehicle := state.vehicles.get(actor.aboard):
        if vehicle.pilot == actor.name:
            yield Offer(RELEASE, "Let go of the controls", "Crew")
        elif vehicle.hp:
            yield Offer(PILOT, "Take the controls", "Crew")
        yield Offer(Leave(seats.open_side(state, actor, vehicle) % 360), f"Jump off {vehicle.name}", "Crew")
    for other in _nearest(state, actor, filter(is_able, state.vehicles.values())):
        if other is not vehicle and state.gap_m(actor, other) <= BOARDING_SHOWN_M:
            yield Offer(Board(other.name), f"Board {other.name}", "Crew")
