"""Why an order is refused, and what would be legal."""

from collections.abc import Iterator

from hardturn.core import hiding
from hardturn.core.grid import Square, distance
from hardturn.core.offers import Firm
from hardturn.core.terrain import squares_along
from hardturn.systems.pathfinder import attacks, crew, paths
from hardturn.systems.pathfinder.driving import effect_total, undrivable, unfit_to_drive
from hardturn.systems.pathfinder.orders import (
    HULL,
    PIVOTS,
    Act,
    Drive,
    Fire,
    Order,
    Ready,
    Repair,
    Walk,
    cost_of,
)
from hardturn.systems.pathfinder.propulsion import Performance, goes_with, performance
from hardturn.systems.pathfinder.space import TURNED
from hardturn.systems.pathfinder.state import Person, State, Unit, Vehicle
from hardturn.systems.pathfinder.tables import SQUARE_FT, on_grid
from hardturn.systems.pathfinder.turns import can_pay, precedes_driving

LONGEST_JUMP_FT = 30
_ABOARD_ONLY = ("load", "aim", "use", "stow", "aid", "helm", "take-over", "hand-over", "jump", "grapple")


def objections(state: State, order: Order) -> Iterator[str]:
    person = state.actor
    for reason in _particular(state, person, order):
        yield reason
        if isinstance(reason, Firm):
            return
    cost = cost_of(order)
    if not can_pay(state.actions, cost):
        kind = "full-round" if cost == "full" else cost
        yield f"That takes a {kind} action, and {person.name} has none left."
    vehicle = state.driven()
    waits = isinstance(order, Act) and order.verb in ("end", "delay")
    if vehicle and vehicle.speed_ft and state.has_to_move(vehicle) and not (waits or precedes_driving(order)):
        yield f"Driving comes first. Give a driving action, or `drift` to leave {vehicle.name} uncontrolled."


def _particular(state: State, person: Person, order: Order) -> Iterator[str]:
    if isinstance(order, Drive):
        yield from _drive(state, person, order)
    elif isinstance(order, Fire):
        yield from attacks.readiness_objections(state, person, order)
        weapon = attacks.arms(state, person)[order.weapon]
        yield from attacks.aim_objections(state, person, weapon, state.unit(order.target))
    elif isinstance(order, Ready):
        yield from attacks.readiness_objections(state, person, order.shot)
        if (vehicle := state.driven()) and vehicle.speed_ft and not state.actions.move:
            yield f"A driver who readies an action leaves {vehicle.name} uncontrolled, so must `drift`."
    elif isinstance(order, Walk):
        yield from walk_objections(state, person, order.to)
    elif isinstance(order, Repair):
        yield from _repair(state, person, order.part)
    elif isinstance(order, Act):
        if order.verb not in _ABOARD_ONLY:
            yield from _act(state, person, order)
        elif person.aboard:
            yield from _act_aboard(state, person, state.vehicles[person.aboard], order)
        else:
            yield Firm(f"{person.name} is on foot. First `board` a vehicle.")


def _drive(state: State, person: Person, order: Drive) -> Iterator[str]:
    vehicle = state.driven()
    if vehicle is None:
        yield Firm(
            f"{person.name} is not driving. Empty controls are taken with `helm` and then `take-over`."
        )
        return
    if vehicle.changing_hands:
        yield f"{vehicle.name} does not move until {person.name} has had a turn to settle in."
    elif not state.has_to_move(vehicle):
        yield f"{vehicle.name} has had its one move this round, which comes first in the driver's turn."
    if order.action == "drift":
        return
    rating = performance(state, vehicle)
    if why := undrivable(vehicle):
        yield f"{vehicle.name} cannot be driven: {why}."
    elif not rating.top_ft:
        yield f"Nothing propels {vehicle.name} ({'; '.join(rating.working) or 'all is stowed or lost'})."
    if order.method and all(way.method.title != order.method for way in rating.techniques):
        yield Firm(f"{vehicle.name} gets no speed from its {order.method} now. Leave out `by`.")
    if order.take10 and state.rules.combat:
        yield "Nobody can take 10 in combat. Leave out `take10`."
    yield from _speed(vehicle, rating, order)
    yield from _route(state, vehicle, rating, order)


def reverse_ft(rating: Performance) -> int:
    return on_grid(rating.acceleration_ft // 2)


def most_change_ft(vehicle: Vehicle, rating: Performance, action: str) -> int:
    if action == "reverse":
        return reverse_ft(rating)
    room_ft = rating.top_ft - vehicle.speed_ft if action == "accelerate" else vehicle.speed_ft + SQUARE_FT - 1
    return max(on_grid(min(rating.step_ft, room_ft)), 0)


def _speed(vehicle: Vehicle, rating: Performance, order: Drive) -> Iterator[str]:
    name, action, speed_ft = vehicle.name, order.action, vehicle.speed_ft
    if action == "reverse" and speed_ft:
        yield f"{name} is moving at {speed_ft} ft, and reverses only from a standstill. First `decelerate`."
    elif action in ("decelerate", "keep") and not speed_ft:
        yield f"{name} is standing still. It can `accelerate`, `reverse` or `turn`."
    elif action in ("decelerate", "reverse") and rating.carried:
        yield f"Only the current moves {name}, so it goes at the current's pace."
    elif action not in ("keep", "turn"):
        most_ft = most_change_ft(vehicle, rating, action)
        if not most_ft and action == "accelerate":
            yield f"{name} is at its top speed of {rating.top_ft} ft. It can `keep` going."
        elif not 0 < order.change_ft <= most_ft:
            yield f"{name} can {action} by at most {most_ft} ft now, not {order.change_ft} ft."


def _route(state: State, vehicle: Vehicle, rating: Performance, order: Drive) -> Iterator[str]:
    speed_ft = paths.speed_after(vehicle, rating, order)
    feet = paths.distance_ft(order, speed_ft)
    coasts = order.action == "decelerate" and not speed_ft
    if order.legs and not coasts and paths.intended(state, vehicle, rating, order).cut_short:
        yield f"That path is longer than the {feet} ft that {vehicle.name} moves. Shorten it."
    for way, _ in order.legs if rating.carried else ():
        if way in PIVOTS and not goes_with(
            TURNED[vehicle.facing, paths.SIDES[way]], state.rules.current_toward
        ):
            yield f"Only the current moves {vehicle.name}, so it cannot turn out of it."
    if not order.rise_ft:
        return
    if vehicle.sheet.type != "air":
        yield Firm(f"{vehicle.name} cannot fly. Leave out the change of altitude.")
    elif -order.rise_ft > vehicle.altitude_ft:
        yield f"{vehicle.name} is only {vehicle.altitude_ft} ft up."
    elif abs(order.rise_ft) > feet or order.action == "reverse":
        yield f"{vehicle.name} can change altitude by no more than the distance that it flies forward."


def walk_objections(state: State, person: Person, to: Square) -> Iterator[str]:
    if person.at is None:
        yield Firm(f"{person.name} is aboard {person.aboard}. First `jump` off.")
        return
    if person.prone:
        yield f"{person.name} is prone. First `stand`."
    feet, most_ft = distance(person.at, to, state.rules.diagonals) * SQUARE_FT, walking_ft(state, person)
    if not 0 < feet <= most_ft:
        yield f"That square is {feet} ft away, and {person.name} moves from 5 to {most_ft} ft."
    elif state.ground.solids and any(
        state.ground.walls(0).touches(person.box_at(square))
        for square in squares_along(person.at, to)
        if square != person.at
    ):
        yield "Something solid is in the way. Go round it in two moves."


def walking_ft(state: State, person: Person) -> int:
    return person.sheet.speed_ft + min(effect_total(state, "speed", person.name), person.sheet.speed_ft)


def _repair(state: State, person: Person, part: str) -> Iterator[str]:
    vehicle = state.vehicles.get(person.aboard)
    if vehicle is None or vehicle.fate:
        yield Firm(f"{person.name} must be aboard a vehicle that is not destroyed.")
    elif state.rules.combat:
        yield "A repair is a day's work. First `set rules.combat false`; for a spell, the GM can `heal`."
    elif not (vehicle.hp < vehicle.sheet.max_hp if part == HULL else vehicle.part_damage.get(part)):
        yield f"{vehicle.name} has no damage to its {part}."


def _act_aboard(state: State, person: Person, vehicle: Vehicle, order: Act) -> Iterator[str]:
    driving, name = vehicle.driver == person.name, vehicle.name
    match order.verb:
        case "load" | "aim":
            yield from attacks.engine_objections(vehicle, vehicle.sheet.engines[order.on])
            if not (vehicle.to_load if order.verb == "load" else vehicle.to_aim).get(order.on):
                yield f"{order.on} is {order.verb}ed already."
        case "use" | "stow":
            if not driving or not state.has_to_move(vehicle):
                yield "Only the driver changes the propulsion, and only before the driving action."
            if (order.on in vehicle.stowed) == (order.verb == "stow"):
                yield f"{name} has its {order.on} {'stowed' if order.verb == 'stow' else 'in use'} already."
        case "aid" if driving or not vehicle.driver or vehicle.side != person.side:
            yield f"{person.name} can aid only an ally who is driving {name}."
        case "aid" if person.name in vehicle.aided_by:
            yield f"{person.name} is already aiding the next check."
        case "helm" if person.at_helm:
            yield f"{person.name} is in the driving space already."
        case "helm" if (
            sum(p.at_helm and p.able for p in state.occupants(vehicle)) >= vehicle.sheet.driving_space
        ):
            yield f"The driving space of {name} is full."
        case "take-over" if vehicle.driver:
            yield Firm(
                f"{vehicle.driver} has the controls. They can `hand-over`, or be pinned with `grapple`."
            )
        case "take-over":
            yield from _new_driver(person, vehicle)
            if state.actions.tried_controls:
                yield f"{person.name} has tried the controls once this turn."
        case "hand-over":
            other = state.people[order.on]
            if not driving or other is person or other.aboard != name or not other.able:
                yield Firm(
                    f"Only the driver can hand over, to someone else aboard {name} who is able to act."
                )
            yield from _new_driver(other, vehicle)
        case "grapple" if driving or order.on != vehicle.driver:
            yield Firm(f"Grappling here is for pulling another driver off the controls of {name}.")


def _new_driver(person: Person, vehicle: Vehicle) -> Iterator[str]:
    if not person.at_helm:
        yield f"{person.name} must first be in the driving space, with `helm`."
    if why := unfit_to_drive(person, vehicle):
        yield why
    if why := undrivable(vehicle):
        yield f"{vehicle.name} cannot be driven: {why}."


def _act(state: State, person: Person, order: Act) -> Iterator[str]:
    match order.verb:
        case "board":
            vehicle = state.vehicles[order.on]
            if vehicle.name == person.aboard or vehicle.fate:
                yield Firm(f"{person.name} can board only another vehicle that is still in the battle.")
            if person.prone:
                yield f"{person.name} is prone. First `stand`."
            if (feet := attacks.apart_ft(state, person, vehicle)) > LONGEST_JUMP_FT + SQUARE_FT:
                yield f"{vehicle.name} is {feet} ft away. A jump crosses at most {LONGEST_JUMP_FT} ft."
        case "right":
            vehicle = state.vehicles[order.on]
            if not vehicle.prone or vehicle.altitude_ft or vehicle.fate:
                yield Firm(f"{vehicle.name} is not lying on its side.")
            if attacks.apart_ft(state, person, vehicle) > SQUARE_FT:
                yield f"{person.name} must be next to {vehicle.name}."
        case "stand" if not person.prone:
            yield f"{person.name} is on their feet already."
        case "break-free" if crew.holder_of(state, person) is None:
            yield Firm(f"Nobody is holding {person.name}.")
        case "delay":
            if state.initiative.has_come_up(order.on):
                yield Firm(f"{order.on} has had a turn this round. Name someone who has not.")
            if not can_pay(state.actions, "full"):
                yield f"{person.name} has already acted, so can only `end` the turn."
        case "flee":
            yield from _flee(state, person)


def _flee(state: State, person: Person) -> Iterator[str]:
    body = state.body(person)
    if isinstance(body, Vehicle) and (body.driver != person.name or undrivable(body)):
        yield "Only the driver of a vehicle that can be driven takes it out of the battle."
    unseen = hiding.secrets(state)
    for enemy in state.people.values():
        if enemy.able and enemy.side != person.side and enemy.name not in unseen:
            feet = attacks.apart_ft(state, body, enemy)
            if feet <= (most_ft := _threat_ft(state, enemy, state.body(enemy))):
                yield f"{enemy.name} is {feet} ft away and reaches {most_ft} ft. Get farther off first."
                return


def _threat_ft(state: State, enemy: Person, body: Unit) -> int:
    moves_ft = (
        performance(state, body).max_speed_ft if isinstance(body, Vehicle) else 2 * enemy.sheet.speed_ft
    )
    return max([moves_ft, *map(attacks.reach_ft, attacks.arms(state, enemy).values())])
