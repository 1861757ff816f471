"""What ships can do to each other on average, worked out by asking the rules."""

import math
from functools import lru_cache

from hardturn.core.dice import Dice, parse
from hardturn.core.odds import chance
from hardturn.core.rolls import Roll
from hardturn.systems.starships.attacks import verdict
from hardturn.systems.starships.checks import D20S
from hardturn.systems.starships.damage import past_threshold
from hardturn.systems.starships.sheets import ShipSheet, Weapon
from hardturn.systems.starships.state import Ship

USUAL_AC = 14
MOST_DICE_WEIGHED = 40
"""More dice than this land close enough to their mean."""
BEAM_AS_DAMAGE = "2d6"
"""Pinning a ship is counted as a light gun."""


@lru_cache(maxsize=4096)
def mean_damage(dice: str, threshold: int, critical: bool = False) -> float:
    rolled = parse(dice).doubled_dice() if critical else parse(dice)
    if rolled.count > MOST_DICE_WEIGHED:
        return past_threshold(round(rolled.mean), threshold)
    weights = rolled.weights()
    return sum(past_threshold(total, threshold) * ways for total, ways in weights.items()) / sum(
        weights.values()
    )


@lru_cache(maxsize=8192)
def shot(damage: str, bonus: int, edge: int, ac: int, threshold: int) -> float:
    """The mean damage of one attack. A tractor beam has no `damage`."""
    roll, dice = Roll("", "", "", dc=ac, naturals=True), damage or BEAM_AS_DAMAGE
    results = {
        "misses": 0,
        "hits": mean_damage(dice, threshold),
        "critical hit": mean_damage(dice, threshold, True),
    }
    weights = D20S[edge].weights()
    return sum(results[verdict(roll, n, n + bonus)] * ways for n, ways in weights.items()) / sum(
        weights.values()
    )


@lru_cache(maxsize=1024)
def failing(bonus: int, dc: int, edge: int = 0) -> float:
    return float(1 - chance(Roll("", "", "", [(bonus, "")], dc, D20S[edge])))


@lru_cache(maxsize=1024)
def hit_chance(dice: Dice, bonus: int, ac: int) -> float:
    return float(chance(Roll("", "", "", [(bonus, "")], ac, dice, naturals=True)))


def manned(sheet: ShipSheet) -> list[tuple[Weapon, int]]:
    """Each weapon that has a gunner, with its attack bonus."""
    gunnery = {member.station: member.gunnery for member in sheet.crew}
    return [(w, gunnery[w.station] + w.bonus) for w in sheet.weapons if w.station in gunnery]


@lru_cache(maxsize=8192)
def volley(sheet: ShipSheet, ac: int, threshold: int) -> tuple[float, float, float]:
    """A round's damage from each station's best weapon: plain, with advantage and with disadvantage."""

    def total(edge: int) -> float:
        best: dict[str, float] = {}
        for weapon, bonus in manned(sheet):
            best[weapon.station] = max(
                best.get(weapon.station, 0), shot(weapon.damage, bonus, edge, ac, threshold)
            )
        return sum(best.values())

    return total(0), total(1), total(-1)


@lru_cache(maxsize=2048)
def _quality(sheet: ShipSheet) -> float:
    """Firepower over how easily the ship is hurt. An unarmed ship still counts for something."""
    return (1 + volley(sheet, USUAL_AC, 0)[0]) / max(shot("3d8", 5, 0, sheet.ac, sheet.threshold), 0.5)


def full_strength(sheet: ShipSheet) -> float:
    """As in Lanchester's square law, so that the strengths of a side's ships add up."""
    return math.sqrt(_quality(sheet) * sheet.hp)


def strength(ship: Ship) -> float:
    """It falls a little slower than hit points do, since a damaged ship shoots as well as ever."""
    return full_strength(ship.sheet) * math.pow(ship.hp / ship.sheet.hp, 0.75)


def value_of_hp(ship: Ship) -> float:
    """A hit point matters more on a dangerous ship, and on one that is nearly lost."""
    return math.sqrt(_quality(ship.sheet) / max(ship.hp, 8))
