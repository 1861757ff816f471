"""Whom to attack, and with what."""

import math
from operator import itemgetter

from hardturn.systems.flarefall import actions, attacks, checks, paths
from hardturn.systems.flarefall.orders import Attack, Order
from hardturn.systems.flarefall.sheets import Weapon
from hardturn.systems.flarefall.state import Character, State, Unit, Vehicle
from hardturn.systems.flarefall.tactics import values

MOST_FOES = 4

Foe = tuple[float, Unit, list[Character]]
"""The gap to a body on the map, the body, and the enemies that it is or carries."""
Plan = tuple[float, Order, str]
"""What the rest of the turn is worth, its first order and the reason."""
Volley = tuple[float, Unit, Weapon]
"""What some shots are worth, their target and the weapon. At a vehicle they are Called Shots."""

by_value = itemgetter(0)


def nearest_foes(state: State, actor: Character) -> list[Foe]:
    own = state.body(actor)
    at, size, vehicles = state.place(own), own.sheet.size, state.vehicles
    foes: dict[str, Foe] = {}
    for enemy in state.enemies(actor.side):
        if enemy.at:
            foes[enemy.name] = math.dist(at, enemy.at) - (size + enemy.sheet.size) / 2, enemy, [enemy]
        elif enemy.aboard in foes:
            foes[enemy.aboard][2].append(enemy)
        else:
            body = vehicles[enemy.aboard]
            foes[body.name] = math.dist(at, body.at) - (size + body.sheet.size) / 2, body, [enemy]
    return sorted(foes.values(), key=by_value)[:MOST_FOES]


def usable_weapons(state: State, actor: Character, budget: int) -> list[Weapon]:
    return [
        weapon
        for weapon in state.weapons(actor)
        if actions.price(actor, weapon.cost) <= budget and attacks.has_hands_for(state, actor, weapon)
    ]


def best_volley(state: State, actor: Character, weapons: list[Weapon], foe: Foe, budget: int) -> Volley:
    """The best way to spend a budget against a foe, if these weapons are in range."""
    _, body, enemies = foe
    pilot, per_called_shot = "", 0.0
    if isinstance(body, Vehicle) and body.hp:
        pilot = body.pilot
        per_called_shot = values.chance(checks.called_shot(state, actor, body.name))
        per_called_shot *= values.of_crash_damage(state, actor.side, body)
    best: Volley = 0, body, weapons[0]
    for weapon in weapons:
        shots = budget // actions.price(actor, weapon.cost)
        if shots * per_called_shot > best[0]:
            best = shots * per_called_shot, body, weapon
        for enemy in enemies:
            value = shots * values.of_hitting(state, enemy, weapon.damage, shots)
            if enemy.name == pilot:
                value *= values.PILOT
            if value > best[0]:
                best = value, enemy, weapon
    return best


def best_attack(
    state: State, actor: Character, weapons: list[Weapon], foes: list[Foe], budget: int
) -> Plan | None:
    volleys = []
    for foe in foes:
        weapons = [weapon for weapon in weapons if attacks.reaches(weapon, foe[0])]
        if not weapons:
            break
        volleys.append(best_volley(state, actor, weapons, foe, budget))
    volleys.sort(key=by_value, reverse=True)
    for value, target, weapon in volleys:
        if value and not paths.wall_between(state, actor, target):
            if isinstance(target, Vehicle):
                return value, Attack(target.name, weapon.name, True), "A crash would hurt everyone aboard."
            return value, Attack(target.name, weapon.name), "The enemy most likely to go down."
    return None
