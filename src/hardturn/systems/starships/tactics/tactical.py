"""The default bot, and what the `ace` bot needs to look ahead."""

import itertools
import math
from random import Random

from hardturn.core import victory
from hardturn.systems.starships.attacks import can_hit
from hardturn.systems.starships.orders import Declare, Dodge, Fire
from hardturn.systems.starships.sheets import LONGEST_MOVE
from hardturn.systems.starships.speed import TITLES
from hardturn.systems.starships.state import Battle, Ship, gap
from hardturn.systems.starships.tactics.courses import flying
from hardturn.systems.starships.tactics.piloting import Outlook, Plan, edge_against
from hardturn.systems.starships.tactics.simple import DONE, Advice, pressing, ready
from hardturn.systems.starships.tactics.strength import shot, strength, value_of_hp

ENEMIES_WATCHED = 4
PLANS_SHORTLISTED = 6
DODGE: Advice = (Dodge(), "With no shot to take, dodging spoils the enemy's aim.")


def tactical(state: Battle, rng: Random) -> Advice:
    turn = state.turn
    if turn.acted and (turn.moved or not turn.at_helm):
        return DONE
    ship = state.ship
    if duty := pressing(state, ship):
        return duty
    enemies = _nearest(state, ship)
    shots = _shots(state, ship, enemies)
    if not _has_to_fly(state, ship) or (shots and turn.declared and not turn.struggled):
        return _firing(shots[0][1]) if shots else DODGE if _may_dodge(state, ship) else DONE
    in_hand = shots[0][0] if shots else 0
    plan = Outlook(state, ship, enemies[:ENEMIES_WATCHED], in_hand).best()
    if shots and in_hand >= plan.attack * 0.99:
        return _firing_first(ship, plan, shots[0][1])
    return _flying(state, ship, plan)


def _nearest(state: Battle, ship: Ship) -> list[Ship]:
    at = ship.at
    return sorted(state.enemies_of(ship), key=lambda enemy: math.dist(at, enemy.at))[: 2 * ENEMIES_WATCHED]


def _has_to_fly(state: Battle, ship: Ship) -> bool:
    return state.turn.at_helm and not state.turn.moved and not ship.out_of_control


def _may_dodge(state: Battle, ship: Ship) -> bool:
    return state.turn.at_helm and not (state.turn.acted or ship.out_of_control or state.beams_on(ship))


def _shots(state: Battle, ship: Ship, enemies: list[Ship]) -> list[tuple[float, Fire]]:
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


def _firing(order: Fire) -> Advice:
    return order, f"A shot at {order.target} does the enemy the most harm."


def _firing_first(ship: Ship, plan: Plan, order: Fire) -> Advice:
    if plan.speed == ship.speed:
        return order, f"{order.target} is in the sights already: shoot, then break away."
    return Declare(plan.speed), f"Shoot at {order.target} from here, then break away at {TITLES[plan.speed]}."


def _flying(state: Battle, ship: Ship, plan: Plan) -> Advice:
    if state.goals and victory.goal_of(state, ship.side):
        why = "This makes the most ground toward the goal."
    elif plan.attack and not state.turn.acted:
        why = "This brings the guns to bear for the least fire in return."
    else:
        why = "This keeps out of the enemy's arcs and lines up the next pass."
    return flying(ship, plan.speed, plan.course), why


def shortlist(state: Battle, rng: Random) -> list[Advice]:
    first, ship = tactical(state, rng), state.ship
    if first is DONE or pressing(state, ship):
        return [first]
    enemies = _nearest(state, ship)
    shots = _shots(state, ship, enemies)
    others = [_firing(order) for _, order in shots[:3]]
    if _has_to_fly(state, ship):
        others += [
            _flying(state, ship, plan) for plan in _varied(Outlook(state, ship, enemies[:ENEMIES_WATCHED], 0))
        ]
    elif _may_dodge(state, ship):
        others.append(DODGE)
    return [first, *(advice for advice in others if advice[0] != first[0])]


def _varied(outlook: Outlook) -> list[Plan]:
    """The best plans that differ in speed or facing."""
    kinds: dict[tuple[str, str], Plan] = {}
    for plan in sorted(outlook.plans(), key=lambda plan: -plan.score):
        kinds.setdefault((plan.speed, plan.course.facing), plan)
    return list(itertools.islice(kinds.values(), PLANS_SHORTLISTED))


def worth(state: Battle, side: str) -> float:
    ours = theirs = 0.0
    for ship in state.contenders():
        if ship.side == side:
            ours += strength(ship)
        elif ship.side not in state.surrendered:
            theirs += strength(ship)
    might = ours**2 / (ours**2 + theirs**2) if ours else 0
    goal = victory.goal_of(state, side)
    if goal is None or goal.kind == "survive":
        return might
    progress = [_progress(state, ship) for ship in state.contenders() if ship.side == side]
    return (might + max(progress, default=0)) / 2


def _progress(state: Battle, ship: Ship) -> float:
    """From 0 to 1, rising with each mark passed and as the next draws near."""
    waypoint = victory.waypoint(state, ship, 0) or ship.at
    done = state.marks_passed.get(ship.name, 0) + 1 / (1 + math.dist(ship.at, waypoint) / LONGEST_MOVE * 10)
    return done / (1 + done)
