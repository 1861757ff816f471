"""How a legal order would go badly."""

from collections.abc import Iterator

from hardturn.systems.pathfinder import crew, paths
from hardturn.systems.pathfinder.driving import handling
from hardturn.systems.pathfinder.orders import DRIFT, Act, Drive, Order
from hardturn.systems.pathfinder.paths import Path
from hardturn.systems.pathfinder.propulsion import is_pulled, performance
from hardturn.systems.pathfinder.space import COMPASS
from hardturn.systems.pathfinder.state import State, Vehicle


def warnings(state: State, order: Order) -> Iterator[str]:
    person, vehicle = state.actor, state.driven()
    if isinstance(order, Drive) and vehicle:
        yield from _drive(state, vehicle, order)
    elif not isinstance(order, Act):
        return
    elif order.verb in ("end", "delay") and vehicle and vehicle.speed_ft and state.has_to_move(vehicle):
        yield f"{vehicle.name} has not been driven, and will run on uncontrolled."
        yield from _drive(state, vehicle, DRIFT)
    elif order.verb in ("jump", "board") and person.aboard:
        own = state.vehicles[person.aboard]
        if own.sheet.type == "water":
            yield "Anyone who ends in the water is out of the battle."
        elif feet := crew.jumping_fall_ft(own):
            yield f"From {own.name}, the ground is a fall of {feet} ft."
        if vehicle:
            yield f"{own.name} will have no driver."


def _drive(state: State, vehicle: Vehicle, order: Drive) -> Iterator[str]:
    rating = performance(state, vehicle)
    path = paths.intended(state, vehicle, rating, order)
    if trouble := in_the_way(state, vehicle, path):
        shies = " Its team will try to swerve or brake." if is_pulled(vehicle) and not order.force else ""
        yield f"{vehicle.name} is heading into {trouble}.{shies}"
    if order.action == "drift":
        return
    hand = handling(state.actor.sheet, rating, order.method)
    if not (hand.unrolled or trouble) and (
        trouble := in_the_way(state, vehicle, paths.on_failure(state, vehicle, order))
    ):
        yield f"If the check fails, {vehicle.name} runs on into {trouble}."
    if hand.risks_engine:
        yield f"{state.actor.name} is untrained: a natural 1 breaks the engine."
    top_ft = performance(state, vehicle, path.facing).top_ft
    if top_ft < vehicle.speed_ft and path.facing != vehicle.facing:
        yield f"Heading {COMPASS[path.facing]}, its top speed is only {top_ft} ft."


def in_the_way(state: State, vehicle: Vehicle, path: Path) -> str:
    """The first thing that a path meets, or nothing."""
    others = paths.neighbours(state, vehicle, path.altitude_ft, sum(stride.steps for stride in path.strides))
    contact = next(paths.contacts(state, vehicle, path, others), None)
    return paths.obstacle(state, contact) if contact else ""
