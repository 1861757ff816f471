"""The default bot. It weighs shooting, Called Shots, ramming, closing and the goal by their odds."""

from collections.abc import Iterator
from random import Random

from hardturn.core.geometry import heading_to
from hardturn.systems.flarefall import actions, legality, movement, paths, seats
from hardturn.systems.flarefall.orders import END, PARK, PILOT, Board, Leave, Order, Ram
from hardturn.systems.flarefall.sheets import Weapon
from hardturn.systems.flarefall.state import Character, State, Unit, Vehicle
from hardturn.systems.flarefall.tactics import detours, gunnery, steering, values
from hardturn.systems.flarefall.tactics.gunnery import Foe, Plan

GOAL = 10
"""A move toward the goal comes before any attack."""
PROGRESS = 0.02
"""A move that only gets closer comes after any attack."""
FOES_APPROACHED = 2
_DONE: Plan = 0, END, "Nothing more is worth doing."


def tactical(state: State, rng: Random) -> tuple[Order, str]:
    _, order, reason = max(plans(state), key=gunnery.by_value)
    return order, reason


def shortlist(state: State, rng: Random) -> list[tuple[Order, str]]:
    reasons: dict[Order, str] = {}
    for _, order, reason in sorted(plans(state), key=lambda plan: -plan[0]):
        reasons.setdefault(order, reason)
    return list(reasons.items())


def plans(state: State) -> list[Plan]:
    """Legal ways to go on with the turn."""
    actor = state.actor
    left = actions.left(state, actor)
    if not left:
        return [_DONE]
    vehicle = state.vehicles.get(actor.aboard)
    weapons = gunnery.usable_weapons(state, actor, left)
    can_use = actions.price(actor, state.rules.use_object_cost) <= left
    if vehicle is None or not vehicle.hp:
        mobile = True
    elif vehicle.pilot == actor.name:
        mobile = can_use and not movement.has_moved(state, vehicle)
    else:
        mobile = can_use and not vehicle.pilot
    if not (weapons or mobile):
        return [_DONE]
    foes = gunnery.nearest_foes(state, actor)
    attack = gunnery.best_attack(state, actor, weapons, foes, left) if weapons else None
    standing = [_DONE, attack] if attack else [_DONE]
    if not mobile:
        return standing
    firepower = attack[0] if attack else 0
    if vehicle is None:
        return [*standing, *_on_foot(state, actor, foes, weapons, firepower)]
    if not vehicle.hp:
        return [*standing, *_off_the_wreck(state, actor, vehicle, foes)]
    coast = 0.0
    if movement.will_coast(state, vehicle):
        coast = values.of_moving(state, actor.side, vehicle, vehicle.moving, vehicle.heading)
    standing = [(value + min(coast, 0), order, reason) for value, order, reason in standing]
    if not vehicle.pilot:
        urgent = coast < 0 or steering.waypoint(state, vehicle)
        return [*standing, (GOAL if urgent else PROGRESS, PILOT, "Nobody is at the controls.")]
    return [*standing, *_driving(state, actor, vehicle, foes, firepower)]


def _driving(state: State, actor: Character, vehicle: Vehicle, foes: list[Foe], now: float) -> Iterator[Plan]:
    """`now` is what attacking from here is worth, with the whole budget."""
    speed_m, left = state.top_speed_m(vehicle), actions.left(state, actor)
    rest = left - actions.price(actor, state.rules.use_object_cost)
    if onward := _for_the_goal(state, vehicle, speed_m):
        yield onward
        return
    after = now * rest / left
    if movement.will_coast(state, vehicle):
        yield after - PROGRESS, PARK, "Stopping, rather than coast into trouble."
    for gap_m, body, _ in foes:
        if gap_m + steering.SHORTEST_M < speed_m and body is not vehicle:
            value = _of_ramming(state, vehicle, body)
            if value > 0:
                yield value + after, Ram(body.name), f"The odds of a crash with {body.name} favour us."
    weapons = [weapon for weapon in gunnery.usable_weapons(state, actor, rest) if not weapon.two_handed]
    yield from _closing(state, vehicle, foes, weapons, now)


def _of_ramming(state: State, vehicle: Vehicle, target: Unit) -> float:
    distance_m, heading = movement.ramming_line(state, vehicle, target)
    value = values.of_moving(state, state.actor.side, vehicle, distance_m, heading)
    if value > 0 or any(state.weapons(rider) for rider in state.riders(vehicle) if rider.hp):
        return value
    # With no weapon aboard, a poor trade is better than waiting for ever.
    met = paths.contacts(state, vehicle, heading, distance_m)
    return 2 * PROGRESS if met and met[0].unit is target else value


def _on_foot(
    state: State, actor: Character, foes: list[Foe], weapons: list[Weapon], now: float
) -> Iterator[Plan]:
    left = actions.left(state, actor)
    longest_m, goal = actions.longest_walk_m(actor, left), steering.waypoint(state, actor)
    if goal or (foes and not now and foes[0][0] > seats.threat_m(state, actor) + longest_m):
        yield from _hijacking(state, actor, longest_m, 2 * GOAL if goal else 2 * PROGRESS)
    if goal and (onward := _for_the_goal(state, actor, longest_m)):
        yield onward
    else:
        yield from _closing(state, actor, foes, weapons, now)


def _hijacking(state: State, actor: Character, longest_m: float, value: float) -> Iterator[Plan]:
    for vehicle in paths.obstacles(state, actor, longest_m + seats.BOARDING_GAP_M):
        if isinstance(vehicle, Vehicle) and vehicle.hp and not (vehicle.pilot or vehicle.moving):
            beside_m = seats.step_down_m(actor, vehicle) + seats.BOARDING_GAP_M / 2
            if legality.is_legal(state, board := Board(vehicle.name)):
                yield value, board, "A vehicle is there for the taking."
            elif move := steering.approach(state, actor, vehicle.at, beside_m, longest_m):
                yield value, move, f"Running for {vehicle.name}."


def _off_the_wreck(state: State, actor: Character, wreck: Vehicle, foes: list[Foe]) -> Iterator[Plan]:
    nearest = round(heading_to(wreck.at, state.place(foes[0][1]))) % 360 if foes else 0
    for heading in (nearest, seats.open_side(state, actor, wreck)):
        if seats.can_step_down(state, actor, wreck, heading):
            yield (
                GOAL if steering.waypoint(state, wreck) else PROGRESS,
                Leave(heading),
                "A wreck goes nowhere.",
            )
            return


def _closing(state: State, body: Unit, foes: list[Foe], weapons: list[Weapon], now: float) -> Iterator[Plan]:
    """Move to where a weapon does better than `now`. With nothing to attack, just get nearer."""
    actor = state.actor
    left = actions.left(state, actor)
    longest_m = state.top_speed_m(body) if isinstance(body, Vehicle) else actions.longest_walk_m(actor, left)
    best, chosen = now, None
    for foe in foes[:FOES_APPROACHED]:
        for weapon in weapons:
            needed_m = foe[0] - max(weapon.range_m - steering.SHORTEST_M, 0.1)
            if steering.SHORTEST_M <= needed_m <= longest_m:
                rest = left - _price_of_moving(state, body, needed_m)
                if rest > 0 and (value := gunnery.best_volley(state, actor, [weapon], foe, rest)[0]) > best:
                    best, chosen = value, (foe[1], needed_m)
    if not (chosen or now) and foes:
        best, chosen = PROGRESS, (foes[0][1], min(longest_m, foes[0][0] - _keeping_m(state, body)))
    if chosen is None:
        return
    target, distance_m = chosen
    start, place = state.place(body), state.place(target)
    if not now and (corner := detours.way_round(state, body, place, longest_m)):
        if move := steering.approach(state, body, corner, 0, longest_m):
            yield best, move, f"Going round for a clear line to {target.name}."
    elif move := steering.clear_move(state, body, heading_to(start, place), distance_m):
        yield best, move, f"Closing with {target.name}."


def _for_the_goal(state: State, body: Unit, longest_m: float) -> Plan | None:
    goal = steering.waypoint(state, body)
    if goal is None:
        return None
    move = steering.approach(
        state, body, detours.way_round(state, body, goal, longest_m) or goal, 0, longest_m
    )
    return (GOAL, move, "Heading for the goal.") if move else None


def _price_of_moving(state: State, body: Unit, distance_m: float) -> int:
    if isinstance(body, Vehicle):
        return actions.price(state.actor, state.rules.use_object_cost)
    return actions.walking_price(body, distance_m)


def _keeping_m(state: State, body: Unit) -> float:
    """The gap at which everyone on a body who is armed has something in range."""
    armed = (state.weapons(who) for who in state.riders(body) or [state.actor] if who.hp)
    range_m = min((max(weapon.range_m for weapon in weapons) for weapons in armed if weapons), default=0)
    return max(range_m - 2 * steering.SHORTEST_M, 0.1)
