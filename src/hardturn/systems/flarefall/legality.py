"""Why an order is refused, and what would be legal."""

from collections.abc import Iterator

from hardturn.core.names import quoted
from hardturn.core.offers import Firm
from hardturn.systems.flarefall import actions, attacks, movement, paths, seats
from hardturn.systems.flarefall.compass import metres
from hardturn.systems.flarefall.ground import GRAZE_M
from hardturn.systems.flarefall.orders import Attack, Board, Drive, Improvise, Leave, Order, Plain, Ram, Walk
from hardturn.systems.flarefall.state import Character, State, Unit, Vehicle


def cost(state: State, order: Order) -> int:
    """In the acting character's own coin."""
    actor = state.actor
    match order:
        case Attack():
            weapon = attacks.weapon_named(state, actor, order.weapon)
            return actions.price(actor, weapon.cost) if weapon else 0
        case Walk():
            return actions.walking_price(actor, order.distance_m)
        case Drive() | Ram() | Plain(word="pilot"):
            return actions.price(actor, state.rules.use_object_cost)
        case Board() | Leave():
            return actions.price(actor, actions.STEP_COST)
        case Improvise():
            return order.cost
    return 0


def objections(state: State, order: Order) -> Iterator[str]:
    actor = state.actor
    for objection in _to_the_deed(state, actor, order):
        yield objection
        if isinstance(objection, Firm):
            return
    price, left = cost(state, order), actions.left(state, actor)
    if price > left:
        walk_m = actions.longest_walk_m(actor, left)
        advice = (
            f"Walk up to {metres(walk_m)}" if isinstance(order, Walk) and left else "Do something cheaper"
        )
        ending = f"{advice}, or `end` the turn." if left else "`end` the turn."
        yield f"That costs {actions.spoken(actor, price)}, and {actor.name} has {left} left. {ending}"


def is_legal(state: State, order: Order) -> bool:
    return next(objections(state, order), None) is None


def _to_the_deed(state: State, actor: Character, order: Order) -> Iterator[str]:
    match order:
        case Attack():
            yield from _to_attacking(state, actor, order)
        case Walk():
            yield from _to_walking(state, actor, order)
        case Board():
            yield from _to_boarding(state, actor, state.vehicles[order.vehicle])
        case Plain(word="flee"):
            yield from _to_fleeing(state, actor)
        case Plain(word="end") | Improvise():
            return
        case _ if not actor.aboard:
            yield Firm(f"{actor.name} is on foot. `walk`, or `board` a vehicle first.")
        case _:
            yield from _aboard(state, actor, state.vehicles[actor.aboard], order)


def _aboard(state: State, actor: Character, vehicle: Vehicle, order: Order) -> Iterator[str]:
    if isinstance(order, Leave):
        if not seats.can_step_down(state, actor, vehicle, order.heading):
            yield f"A wall is against that side of {vehicle.name}. Leave in another direction."
    elif not vehicle.hp:
        yield Firm(f"{vehicle.name} is wrecked. `leave` it.")
    elif isinstance(order, Drive | Ram):
        yield from _to_driving(state, actor, vehicle, order)
    elif order == Plain("release"):
        if vehicle.pilot != actor.name:
            yield Firm(f"{actor.name} is not the pilot of {vehicle.name}, so has nothing to release.")
    elif vehicle.pilot == actor.name:
        yield Firm(f"{actor.name} is already the pilot of {vehicle.name}, and can `drive`.")
    elif vehicle.pilot:
        yield f"{vehicle.pilot} is the pilot of {vehicle.name}, and must `release`, leave or be downed first."


def _to_driving(state: State, actor: Character, vehicle: Vehicle, order: Drive | Ram) -> Iterator[str]:
    if vehicle.pilot != actor.name:
        advice = f"{vehicle.pilot} is." if vehicle.pilot else "Take the seat with `pilot` first."
        yield Firm(f"{actor.name} is not the pilot of {vehicle.name}. {advice}")
    if movement.has_moved(state, vehicle):
        yield f"{vehicle.name} has already moved this round. It can move again in the next."
    speed_m = state.top_speed_m(vehicle)
    if isinstance(order, Drive):
        if order.distance_m > speed_m:
            yield f"{vehicle.name} has a speed of {speed_m:g} m. Drive from 0 to {speed_m:g} m."
        return
    target = state.find(order.target)
    if target is vehicle or target.fled or (isinstance(target, Character) and not target.hp):
        yield Firm(f"{vehicle.name} cannot ram {target.name}. Name another vehicle, or someone standing.")
    gap_m = state.gap_m(vehicle, target)
    if gap_m + GRAZE_M >= speed_m:
        yield f"{target.name} is {metres(gap_m)} away, past a speed of {speed_m:g} m. `drive` closer."


def _to_walking(state: State, actor: Character, order: Walk) -> Iterator[str]:
    if actor.aboard:
        yield Firm(f"{actor.name} is aboard {actor.aboard}. `leave` it first.")
    if not order.distance_m:
        yield Firm("A walk of 0 m goes nowhere. Give a longer distance.")
    for contact in paths.contacts(state, actor, order.heading, order.distance_m)[:1]:
        yield f"That meets {contact.name} after {metres(contact.after_m)}. Stop short, or go round."


def _to_boarding(state: State, actor: Character, vehicle: Vehicle) -> Iterator[str]:
    if vehicle.fled:
        yield Firm(f"{vehicle.name} has left the battle. Board another vehicle.")
    if actor.aboard == vehicle.name:
        yield Firm(f"{actor.name} is already aboard {vehicle.name}. `pilot` takes its controls.")
    gap_m = state.gap_m(actor, vehicle)
    if gap_m > seats.BOARDING_GAP_M + GRAZE_M:
        yield f"{vehicle.name} is {metres(gap_m)} away. Get within {seats.BOARDING_GAP_M} m to board it."
    elif wall := paths.wall_between(state, actor, vehicle):
        yield f"{vehicle.name} is behind {wall}. Go round."
    if seats.free_seats(state, vehicle) <= 0:
        yield f"Every seat on {vehicle.name} is taken. Someone must leave it or be downed first."


def _to_attacking(state: State, actor: Character, order: Attack) -> Iterator[str]:
    weapon, target = attacks.weapon_named(state, actor, order.weapon), state.find(order.target)
    if weapon is None:
        yield Firm(f"{actor.name} has no {order.weapon}. Use another weapon.")
        return
    yield from _to_the_target(actor, target, order.called)
    if not attacks.has_hands_for(state, actor, weapon):
        yield f"{weapon.name} takes two hands, and {actor.name} drove this round. Use a one-handed weapon."
    gap_m = state.gap_m(actor, target)
    if not attacks.reaches(weapon, gap_m):
        yield f"{target.name} is {metres(gap_m)} away, past a range of {weapon.range_m:g} m. Get closer."
    elif wall := paths.wall_between(state, actor, target):
        yield f"{target.name} is behind {wall}. Move for a clear line."


def _to_the_target(actor: Character, target: Unit, called: bool) -> Iterator[str]:
    if target is actor:
        yield Firm(f"{actor.name} is the attacker. Name another target.")
    if target.fled or not target.hp:
        yield Firm(f"{target.name} is out of the fight. Name another target.")
    if called and isinstance(target, Character):
        instead = f"called-shot {quoted(target.aboard)}" if target.aboard else f"attack {quoted(target.name)}"
        yield Firm(f"A Called Shot makes a vehicle crash, and {target.name} is not one. Try `{instead}`.")


def _to_fleeing(state: State, actor: Character) -> Iterator[str]:
    if actor.aboard and not state.piloted_by(actor):
        yield f"Only the pilot can take {actor.aboard} out of the battle. `leave` it to flee on foot."
    for enemy in state.enemies(actor.side):
        reach_m = seats.threat_m(state, enemy)
        if state.gap_m(actor, enemy) <= reach_m:
            yield f"{enemy.name} can still reach {actor.name}. Get more than {metres(reach_m)} away to flee."
            return
