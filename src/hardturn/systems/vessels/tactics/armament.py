"""Weapons and defences, as the rules give them, and the mean damage of one against the other."""

from functools import lru_cache

from msgspec import Struct

from hardturn.core import dice
from hardturn.core.grid import Arc
from hardturn.systems.vessels import aiming, checks, spells
from hardturn.systems.vessels.damage import is_immune
from hardturn.systems.vessels.sheets import Arms, Spell, Weapon
from hardturn.systems.vessels.state import Sky, Unit, Vessel
from hardturn.systems.vessels.tables import SQUARE_FT, Save, Scale
from hardturn.systems.vessels.tactics.chances import concentration_chance, mean, roll_chance
from hardturn.systems.vessels.tactics.rose import RINGS

TYPICAL_AC = 15
_AIMS: tuple[tuple[Scale, bool], ...] = (
    ("vessel", False),
    ("standard", False),
    ("vessel", True),
    ("standard", True),
)
_SAVES: tuple[Save, ...] = ("fortitude", "reflex", "will")


class Gun(Struct, frozen=True, cache_hash=True):
    """A weapon or a harmful spell, in one character's hands."""

    arms: Arms | Spell
    damage: float
    """The mean of one hit."""
    attacks: tuple[int, ...] = ()
    """The bonus of each attack that it makes in a turn. A spell makes none."""
    defence: int = 0
    """Which of a target's `Guard.defences` stands against it."""
    arc: Arc | None = None
    tracking: bool = False


Guns = tuple[Gun, ...]


class Guard(Struct, frozen=True, cache_hash=True):
    defences: tuple[int, ...]
    """AC against each kind of weapon, and then the bonus of each save."""
    immunities: tuple[str, ...]


def guns_of(sky: Sky, vessel: Vessel, unit: Unit, full_attack: bool) -> Guns:
    guns = [
        _weapon(sky, vessel, unit, weapon, full_attack)
        for weapon in aiming.weapons_at_hand(sky, unit)
        if not aiming.why_unusable(sky, unit, weapon)
    ]
    for spell in unit.sheet.spells:
        if spell.damage and not spells.is_spent(unit, spell):
            damage = mean(spell.damage) * concentration_chance(sky, vessel, unit, spell)
            guns.append(Gun(spell, damage, defence=len(_AIMS) + _SAVES.index(spell.save or "will")))
    return tuple(guns)


def _weapon(sky: Sky, vessel: Vessel, unit: Unit, weapon: Arms, full_attack: bool) -> Gun:
    mounted = weapon if isinstance(weapon, Weapon) else None
    tracking = bool(mounted and mounted.tracking)
    most = aiming.attacks_in_full(unit.sheet.bab) if full_attack and not tracking else 1
    attacks = tuple(
        sum(value for value, _ in aiming.attack_modifiers(sky, unit, weapon, vessel, earlier))
        for earlier in range(min(most, mounted.rate) if mounted else most)
    )
    damage = mean(weapon.damage) + sum(value for value, _ in aiming.damage_modifiers(sky, unit, weapon))
    defence = _AIMS.index((aiming.scale_of(vessel, weapon), tracking))
    return Gun(weapon, max(damage, 1), attacks, defence, mounted.arc if mounted else None, tracking)


def guard_of(sky: Sky, unit: Unit) -> Guard:
    armor = [aiming.armor_class(sky, unit, scale, touch) for scale, touch in _AIMS]
    rolls = [checks.save_roll(sky, unit, save, 0) for save in _SAVES]
    immunities = tuple(energy for energy in ("positive", "negative") if is_immune(unit, energy))
    return Guard((*armor, *(roll.bonus() if roll else -20 for roll in rolls)), immunities)


@lru_cache(maxsize=4096)
def _damage_by_ring(gun: Gun, defence: int) -> tuple[float, ...]:
    """The mean damage of a turn's fire at each range."""
    arms = gun.arms
    if isinstance(arms, Spell):
        saved = roll_chance(dice.D20, defence, arms.dc, True) if arms.save else 0
        damage = gun.damage * (1 - saved * (1 if arms.negates else 0.5))
        return tuple([damage * (squares * SQUARE_FT <= arms.range_ft) for squares in RINGS])
    in_range = [
        squares * SQUARE_FT for squares in RINGS if squares * SQUARE_FT <= aiming.longest_range_ft(arms)
    ]
    penalties = [aiming.range_penalty(arms, feet) for feet in in_range]
    hits = {
        penalty: sum(_hits(arms, bonus + penalty - defence) for bonus in gun.attacks)
        for penalty in {*penalties}
    }
    return (*[gun.damage * hits[penalty] for penalty in penalties], *[0.0] * (len(RINGS) - len(penalties)))


def damage_to(gun: Gun, guard: Guard, edge: int = 0) -> tuple[float, ...]:
    """By ring, against a target whose AC is higher by `edge` for the moment."""
    by_ring = _damage_by_ring(gun, guard.defences[gun.defence] + (edge if gun.attacks else 0))
    return (0.0,) * len(RINGS) if gun.arms.energy.casefold() in guard.immunities else by_ring


def _hits(weapon: Arms, margin: int) -> float:
    """How many times one attack rolls its damage, on average."""
    hit = roll_chance(dice.D20, margin, 0, True)
    threat = min(hit, roll_chance(dice.D20, 0, weapon.threat, True))
    return hit * (1 + threat * (weapon.multiplier - 1))


def menace_of(gun: Gun) -> float:
    return _damage_by_ring(gun, TYPICAL_AC if gun.attacks else 5)[0]
