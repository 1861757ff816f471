"""Whom to attack, and with what. Damage is worth most where it soonest stops the most damage coming back."""

from functools import lru_cache
from math import dist
from operator import itemgetter

from msgspec import Struct

from hardturn.systems.vessels import aiming, spells
from hardturn.systems.vessels.legality import why_no_further_attack
from hardturn.systems.vessels.orders import Attack, Cast, Lock, Order
from hardturn.systems.vessels.ratings import dodge_bonus
from hardturn.systems.vessels.sheets import Spell
from hardturn.systems.vessels.state import Sky, Unit, Vessel
from hardturn.systems.vessels.tables import SQUARE_FT
from hardturn.systems.vessels.tactics.appraisal import Fighter, appraise
from hardturn.systems.vessels.tactics.armament import Guard, Gun, Guns, damage_to
from hardturn.systems.vessels.tactics.rose import FARTHEST, RING_AT

Advice = tuple[Order, str]
Option = tuple[float, Advice]
"""An order, and its worth in damage dealt or spared, at each victim's price."""

ENEMIES_WATCHED = 4
STAYING_POWER = 10
"""Added to hit points in weighing a target, so that a last few are not worth more than all else."""


class Enemy(Struct, frozen=True, gc=False):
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


def usable_guns(state: Sky, unit: Unit, vessel: Vessel, fighter: Fighter) -> Guns:
    """Those that the turn still has an action for, and the round a shot."""
    guns, turn = fighter.guns[unit.name], state.turn
    if turn.attacks:
        return tuple([gun for gun in guns if turn.may_full_attack and _can_follow(state, unit, vessel, gun)])
    if not (turn.standard and turn.actions):
        return ()
    if vessel.shots:
        return tuple(
            [gun for gun in guns if isinstance(gun.arms, Spell) or aiming.shots_left(vessel, gun.arms) > 0]
        )
    return guns


def _can_follow(state: Sky, unit: Unit, vessel: Vessel, gun: Gun) -> bool:
    if isinstance(gun.arms, Spell) or aiming.shots_left(vessel, gun.arms) <= 0:
        return False
    return not why_no_further_attack(state, unit, aiming.is_natural(vessel, gun.arms))


@lru_cache(maxsize=16384)
def _volleys(guns: Guns, guard: Guard, dodge: int, ring: int) -> list[tuple[float, Gun]]:
    """The mean damage of each gun that would do any."""
    return [(damage, gun) for gun in guns if (damage := damage_to(gun, guard, dodge)[ring])]


def shots(
    state: Sky, unit: Unit, vessel: Vessel, fighter: Fighter, guns: Guns, enemies: list[Enemy]
) -> list[Shot]:
    """Every attack that is within range, the best first. Whether it bears is left for `order_for`."""
    found: list[Shot] = []
    for enemy in enemies:
        other, theirs = enemy.vessel, enemy.fighter
        ring = RING_AT[min(aiming.range_ft(state, vessel, other) // SQUARE_FT, FARTHEST)]
        if volleys := _volleys(guns, theirs.build.guard, dodge_bonus(other), ring):
            _weigh(found, volleys, other, theirs.menace)
        for name, guard, menace in theirs.exposed:
            if volleys := _volleys(guns, guard, 0, ring):
                _weigh(found, volleys, state.crew[name], menace)
    for person in state.aboard(vessel) if state.boarders else ():
        if person.side != unit.side and person.hp >= 0:
            volleys = _volleys(tuple(gun for gun in guns if not gun.arc), fighter.guards[person.name], 0, 0)
            _weigh(found, volleys, person, fighter.menace * (2 if person.name == fighter.pilot else 1))
    found.sort(key=_WORTH, reverse=True)
    return found


def _weigh(found: list[Shot], volleys: list[tuple[float, Gun]], target: Unit, menace: float) -> None:
    each, fatal = price(target, menace), target.hp + 1
    for damage, gun in volleys:
        # Whatever is dealt beyond the last hit point is wasted.
        useful = fatal / gun.damage if 0 < fatal < gun.damage else 1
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
    state: Sky, unit: Unit, vessel: Vessel, fighter: Fighter, guns: Guns, enemies: list[Enemy]
) -> Option | None:
    spare_action = state.turn.actions > 1 and unit.name != fighter.pilot
    for shot in shots(state, unit, vessel, fighter, guns, enemies):
        if advice := order_for(state, unit, shot, spare_action):
            return shot[0], advice
    return None
