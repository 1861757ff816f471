"""Whom to attack, and with what. Damage is worth most where it soonest stops the most damage coming back."""

from math import dist
from operator import itemgetter
from typing import NamedTuple

from hardturn.systems.vessels import aiming, spells
from hardturn.systems.vessels.legality import why_no_further_attack
from hardturn.systems.vessels.orders import Attack, Cast, Lock, Order
from hardturn.systems.vessels.ratings import dodge_bonus
from hardturn.systems.vessels.sheets import Spell
from hardturn.systems.vessels.state import Sky, Unit, Vessel
from hardturn.systems.vessels.tables import SQUARE_FT
from hardturn.systems.vessels.tactics.appraisal import Fighter, Guard, Gun, appraise, damage_by_ring
from hardturn.systems.vessels.tactics.rose import FARTHEST, RING_AT

Advice = tuple[Order, str]
Option = tuple[float, Advice]
"""An order, and its worth in damage dealt or spared, at each victim's price."""

ENEMIES_WATCHED = 4
STAYING_POWER = 10
"""Added to hit points in weighing a target, so that a last few are not worth more than all else."""


class Enemy(NamedTuple):
    vessel: Vessel
    fighter: Fighter
    price: float
    """What each point of damage to it is worth."""


Shot = tuple[float, float, Gun, Unit]
"""Its worth, its mean damage, and what is aimed at whom."""
_WORTH = itemgetter(0)


def price(unit: Unit, menace: float) -> float:
    """What one of a unit's hit points is worth. One that is disabled will most likely crash by itself."""
    return menace / (unit.hp + STAYING_POWER) if unit.hp >= 0 else 0.002


def enemies_near(state: Sky, side: str, vessel: Vessel) -> list[Enemy]:
    others = [other for other in state.vessels.values() if other.side != side and other.fighting]
    if len(others) > ENEMIES_WATCHED:
        here = vessel.at
        others.sort(key=lambda other: dist(here, other.at))
        del others[ENEMIES_WATCHED:]
    enemies = []
    for other in others:
        if other is not vessel:
            fighter = appraise(state, other)
            enemies.append(Enemy(other, fighter, price(other, fighter.menace)))
    return enemies


def usable_guns(state: Sky, unit: Unit, vessel: Vessel, fighter: Fighter) -> list[Gun]:
    """Those that the turn still has an action for, and the round a shot."""
    guns = fighter.guns[unit.name]
    if state.turn.attacks:
        return [
            gun
            for gun in guns
            if not isinstance(gun.arms, Spell)
            and aiming.shots_left(vessel, gun.arms) > 0
            and not why_no_further_attack(state, unit, aiming.is_natural(vessel, gun.arms))
        ]
    if not (state.turn.standard and state.turn.actions):
        return []
    return [gun for gun in guns if isinstance(gun.arms, Spell) or aiming.shots_left(vessel, gun.arms) > 0]


def shots(
    state: Sky, unit: Unit, vessel: Vessel, fighter: Fighter, guns: list[Gun], enemies: list[Enemy]
) -> list[Shot]:
    """Every attack that is within range, the best first. Whether it bears is left for `order_for`."""
    found: list[Shot] = []
    for other, theirs, each in enemies:
        squares = aiming.range_ft(state, vessel, other) // SQUARE_FT
        if squares <= FARTHEST:
            ring = RING_AT[squares]
            _weigh(found, guns, other, theirs.build.guard, dodge_bonus(other), ring, each)
            for name, guard, menace in theirs.exposed:
                person = state.crew[name]
                _weigh(found, guns, person, guard, 0, ring, price(person, menace))
    if state.boarders:
        by_hand = [gun for gun in guns if not gun.arc]
        for person in state.aboard(vessel):
            if person.side != unit.side and person.hp >= 0:
                each = price(person, fighter.menace * (2 if person.name == fighter.pilot else 1))
                _weigh(found, by_hand, person, fighter.guards[person.name], 0, 0, each)
    found.sort(key=_WORTH, reverse=True)
    return found


def _weigh(
    found: list[Shot], guns: list[Gun], target: Unit, guard: Guard, dodge: int, ring: int, each: float
) -> None:
    for gun in guns:
        damage = damage_by_ring(gun, guard.defences[gun.defence] + (dodge if gun.attacks else 0))[ring]
        if damage and not (gun.arms.energy and gun.arms.energy.casefold() in guard.immunities):
            # Whatever is dealt beyond the last hit point is wasted.
            useful = 1 if gun.damage <= target.hp + 1 or target.hp < 0 else (target.hp + 1) / gun.damage
            found.append((damage * useful * each, damage, gun, target))


def order_for(state: Sky, unit: Unit, shot: Shot, spare_action: bool) -> Advice | None:
    """The order that takes a shot, or with an action to spare locks on for it, if the rules allow it."""
    _, damage, gun, target = shot
    arms = gun.arms
    if isinstance(arms, Spell):
        if spells.why_no_spell(state, unit, arms, target):
            return None
        return Cast(arms.name, target.name), _why(arms.name, target, damage)
    if gun.arc and gun.tracking and unit.lock != target.name:
        if spare_action and aiming.bears(state.vessels[unit.aboard], gun.arc, state.vessels[target.aboard]):
            return Lock(target.name), f"With a lock, {arms.name} ignores {target.name}'s armor."
        return None
    if aiming.why_out_of_reach(state, unit, arms, target):
        return None
    return Attack(arms.name, target.name), _why(arms.name, target, damage)


def _why(arms: str, target: Unit, damage: float) -> str:
    if damage < 1.5:
        return f"{arms} can do little to {target.name} from here, but nothing else would do more."
    return f"{arms} should do {target.name} about {round(damage)} damage a turn, and there it counts most."


def best_shot(
    state: Sky, unit: Unit, vessel: Vessel, fighter: Fighter, guns: list[Gun], enemies: list[Enemy]
) -> Option | None:
    spare_action = state.turn.actions > 1 and unit.name != fighter.pilot
    for shot in shots(state, unit, vessel, fighter, guns, enemies):
        if advice := order_for(state, unit, shot, spare_action):
            return shot[0], advice
    return None
