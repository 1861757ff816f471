"""Whom to attack, and with what."""

import math
from operator import itemgetter

from hardturn.systems.flarefall import actions, attacks, checks, paths
from hardturn.systems.flarefall.orders import Attack, Order
from hardturn.systems.flarefall.sheets import Weapon
from hardturn.systems.flarefall.state import Character, State, Unit, Vehicle
from hardturn.systems.flarefall.tactics import values

MOST_FOES = 5

Foe = tuple[float, Unit, list[Character]]
"""The gap to a body on the map, the body, and the enemies that it is or carries."""
Plan = tuple[float, Order, str]
"""What the rest of the turn is worth, its first order and the reason."""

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


def volleys(state: State, actor: Character, weapon: Weapon, foe: Foe, budget: int) -> list[Plan]:
    """Each way to spend a budget on one weapon against a foe, if it is in range."""
    _, body, enemies = foe
    shots = budget // actions.price(actor, weapon.cost)
    plans: list[Plan] = []
    for enemy in enemies:
        value = shots * values.of_hitting(state, enemy, weapon.damage, min(shots, values.MOST_SHOTS))
        if isinstance(body, Vehicle) and body.pilot == enemy.name:
            plans.append((value * values.PILOT, Attack(enemy.name, weapon.name), "Shooting for the pilot."))
        else:
            plans.append((value, Attack(enemy.name, weapon.name), "The enemy most likely to go down."))
    if isinstance(body, Vehicle) and body.hp:
        hits = values.chance(checks.called_shot(state, actor, body.name))
        value = shots * hits * values.of_crash_damage(state, actor.side, body)
        plans.append((value, Attack(body.name, weapon.name, True), "A crash would hurt everyone aboard."))
    return plans


def best_attack(
    state: State, actor: Character, weapons: list[Weapon], foes: list[Foe], budget: int
) -> Plan | None:
    plans: list[tuple[Plan, Unit]] = []
    for foe in foes:
        for weapon in weapons:
            if attacks.reaches(weapon, foe[0]):
                plans += [
                    (plan, foe[1]) for plan in volleys(state, actor, weapon, foe, budget) if plan[0] > 0
                ]
    plans.sort(key=lambda plan: -plan[0][0])
    return next((plan for plan, body in plans if not paths.wall_between(state, actor, body)), None)
