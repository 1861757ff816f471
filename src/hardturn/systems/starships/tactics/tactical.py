"""The default bot: the best shot, from the best place, at the least risk."""

import math
from random import Random

from hardturn.core import victory
from hardturn.systems.starships.attacks import can_hit
from hardturn.systems.starships.legality import dodging, striking_distance
from hardturn.systems.starships.orders import Declare, Dodge, Fire
from hardturn.systems.starships.speed import TITLES
from hardturn.systems.starships.state import Battle, Ship, gap
from hardturn.systems.starships.tactics.courses import flying
from hardturn.systems.starships.tactics.piloting import Plan, Survey, edge_against
from hardturn.systems.starships.tactics.simple import DONE, Advice, pressing, ready
from hardturn.systems.starships.tactics.strength import shot, value_of_hp

ENEMIES_WATCHED = 4
DODGE: Advice = (Dodge(), "With no shot to take, dodging spoils the enemy's aim.")


def tactical(state: Battle, rng: Random) -> Advice:
    turn = state.turn
    if turn.acted and (turn.moved or not turn.at_helm):
        return DONE
    ship = state.ship
    if duty := (state.beams and _bracing(state, ship)) or pressing(state, ship):
        return duty
    enemies = nearest(state, ship)
    shots = shots_open(state, ship, enemies)
    if not has_to_fly(state, ship) or (shots and turn.declared and not turn.struggled):
        return shooting(shots[0][1]) if shots else DODGE if should_dodge(state, ship, enemies) else DONE
    in_hand = shots[0][0] if shots else 0
    plan = Survey(state, enemies[:ENEMIES_WATCHED], in_hand).best()
    if shots and in_hand >= plan.attack * 0.99:
        return shooting_first(ship, plan, shots[0][1])
    return taking(state, ship, plan)


def _bracing(state: Battle, ship: Ship) -> Advice | None:
    """A held ship will probably stay where it is, so its speed is chosen for that before the roll."""
    if state.turn.declared or not has_to_fly(state, ship) or not state.beams_on(ship):
        return None
    speed = Survey(state, nearest(state, ship)[:ENEMIES_WATCHED]).best().speed
    return Declare(speed), f"{TITLES[speed]} serves best if the beam holds."


def nearest(state: Battle, ship: Ship) -> list[Ship]:
    at = ship.at
    return sorted(state.enemies_of(ship), key=lambda enemy: math.dist(at, enemy.at))[: 2 * ENEMIES_WATCHED]


def has_to_fly(state: Battle, ship: Ship) -> bool:
    return state.turn.at_helm and not state.turn.moved and not ship.out_of_control


def should_dodge(state: Battle, ship: Ship, enemies: list[Ship]) -> bool:
    if not state.turn.at_helm or state.turn.acted or any(dodging(state, ship)):
        return False
    return any(gap(ship, enemy) <= striking_distance(state, enemy) for enemy in enemies)


def shots_open(state: Battle, ship: Ship, enemies: list[Ship]) -> list[tuple[float, Fire]]:
    """Every attack open to the acting character, with its worth, the best first."""
    if state.turn.acted:
        return []
    gunner, shots = state.actor, []
    for weapon in ready(state, ship, gunner):
        for enemy in enemies:
            if can_hit(ship, ship.at, ship.facing, weapon, enemy):
                far = weapon.long_range and gap(ship, enemy) > weapon.range
                edge = max(edge_against(state, enemy) - far, -1)
                bonus, sheet = gunner.sheet.gunnery + weapon.bonus, enemy.sheet
                damage = shot(weapon.damage, bonus, edge, sheet.ac, sheet.threshold)
                shots.append((damage * value_of_hp(enemy), Fire(weapon.name, enemy.name)))
    return sorted(shots, key=lambda shot: -shot[0])


def shooting(order: Fire) -> Advice:
    return order, f"A shot at {order.target} does the enemy the most harm."


def shooting_first(ship: Ship, plan: Plan, order: Fire) -> Advice:
    if plan.speed == ship.speed:
        return order, f"{order.target} is in the sights already: shoot, then break away."
    return Declare(plan.speed), f"Shoot at {order.target} from here, then break away at {TITLES[plan.speed]}."


def taking(state: Battle, ship: Ship, plan: Plan) -> Advice:
    if state.goals and victory.goal_of(state, ship.side):
        why = "This makes the most ground toward the goal."
    elif plan.attack and not state.turn.acted:
        why = "This brings the guns to bear for the least fire in return."
    else:
        why = "This keeps out of the enemy's arcs and lines up the next pass."
    return flying(ship, plan.speed, plan.course), why
