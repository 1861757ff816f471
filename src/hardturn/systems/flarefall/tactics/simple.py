"""The yardstick: take the wheel, close with the nearest enemy without touching anything, and attack."""

from random import Random

from hardturn.core import dice
from hardturn.systems.flarefall import actions, attacks, legality, movement, paths, reach, seats
from hardturn.systems.flarefall.orders import END, PARK, PILOT, Attack, Leave, Order, Ram
from hardturn.systems.flarefall.state import Character, State, Unit, Vehicle
from hardturn.systems.flarefall.tactics import steering


def simple(state: State, rng: Random) -> tuple[Order, str]:
    actor = state.actor
    if not actions.left(state, actor):
        return END, "Nothing is left to spend."
    enemies = sorted(state.enemies(actor.side), key=lambda enemy: state.gap_m(actor, enemy))
    attack = _attack(state, actor, enemies)
    if vehicle := state.vehicles.get(actor.aboard):
        if legality.is_legal(state, PILOT):
            return PILOT, "Nobody is at the controls."
        leave = Leave(seats.open_side(state, actor, vehicle) % 360) if not (vehicle.hp or attack) else None
        if leave and legality.is_legal(state, leave):
            return leave, "A wreck goes nowhere."
    if (moving := reach.mover(state)) and (move := _move(state, *moving, enemies, attack is not None)):
        return move
    return (attack, "The nearest enemy in range.") if attack else (END, "Nothing is in range.")


def _attack(state: State, actor: Character, enemies: list[Character]) -> Attack | None:
    weapons = sorted(state.weapons(actor), key=lambda weapon: -dice.parse(weapon.damage).mean)
    for enemy in enemies:
        gap_m = state.gap_m(actor, enemy)
        usable = [weapon for weapon in weapons if attacks.reaches(weapon, gap_m)]
        if not usable:
            break
        for weapon in usable:
            if legality.is_legal(state, order := Attack(enemy.name, weapon.name)):
                return order
    return None


def _move(
    state: State, body: Unit, longest_m: float, enemies: list[Character], can_attack: bool
) -> tuple[Order, str] | None:
    if goal := steering.waypoint(state, body):
        if move := steering.approach(state, body, goal, 0, longest_m):
            return move, "Heading for the goal."
    elif enemies and not can_attack and (closing := _close(state, body, longest_m, enemies[0])):
        return closing, f"Closing with {enemies[0].name}."
    if isinstance(body, Vehicle) and movement.will_coast(state, body):
        return PARK, "Stopping, rather than coast on."
    return None


def _close(state: State, body: Unit, longest_m: float, enemy: Character) -> Order | None:
    actor, target = state.actor, state.body(enemy)
    weapons = state.weapons(actor) or tuple(w for rider in state.riders(body) for w in rider.sheet.weapons)
    if not weapons and legality.is_legal(state, ram := Ram(target.name)):
        return ram
    range_m = 0 if paths.wall_between(state, actor, enemy) else min((w.range_m for w in weapons), default=0)
    short_m = (body.sheet.size + target.sheet.size) / 2 + max(0.1, range_m - steering.SHORTEST_M)
    return steering.approach(state, body, state.place(target), short_m, longest_m)
