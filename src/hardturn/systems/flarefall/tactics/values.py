"""What an attack or a crash is worth, in enemies downed. The tables are filled by calling the rules."""

from functools import lru_cache

from hardturn.core import dice
from hardturn.core.errors import Malformed
from hardturn.core.rolls import Roll
from hardturn.systems.flarefall import checks, crashes, damage, paths
from hardturn.systems.flarefall.state import Character, State, Unit, Vehicle

WOUNDING = 0.7
"""What all of someone's hit points are worth, short of the last one that takes them out of the fight."""
VEHICLE = 0.25
PILOT = 1.15
MOST_SHOTS = 3


@lru_cache(maxsize=256)
def _spread(damage_dice: str, shots: int) -> tuple[tuple[int, float], ...]:
    try:
        weights = dice.parse(damage_dice).times(shots).weights()
    except Malformed:
        # Too many dice to weigh, and so enough to take the mean as certain.
        return ((round(dice.parse(damage_dice).mean) * shots, 1),)
    whole = sum(weights.values())
    return tuple((max(0, total), ways / whole) for total, ways in weights.items() if ways * 10_000 > whole)


@lru_cache(maxsize=8192)
def per_shot(damage_dice: str, shots: int, dented: int, threshold: int, hp: int) -> float:
    """The share of a victim that each shot takes, in the best volley of up to `shots`."""
    if shots > MOST_SHOTS:
        return per_shot(damage_dice, MOST_SHOTS, dented, threshold, hp)
    if not shots:
        return 0
    losses = ((damage.hp_lost(dented, total, threshold), p) for total, p in _spread(damage_dice, shots))
    volley = sum(p * (1 if lost >= hp else WOUNDING * lost / hp) for lost, p in losses) / shots
    return max(volley, per_shot(damage_dice, shots - 1, dented, threshold, hp))


@lru_cache(maxsize=512)
def _at_least(thrown: str, needed: int) -> float:
    return float(dice.parse(thrown).at_least(needed))


def chance(roll: Roll) -> float:
    return _at_least(roll.dice.text, (roll.dc or 0) - roll.bonus())


def of_hitting(state: State, victim: Unit, damage_dice: str, shots: int) -> float:
    return per_shot(damage_dice, shots, state.dents.get(victim.name, 0), state.threshold(victim), victim.hp)


def of_crash_damage(state: State, side: str, body: Unit) -> float:
    """To a body and everyone on it. Harm to `side` counts against."""
    crash_dice = state.rules.crash_dice
    if isinstance(body, Character):
        return of_hitting(state, body, crash_dice, 1) * (-1 if body.side == side else 1)
    value = 0.0
    for rider in state.riders(body):
        if rider.hp:
            # Whoever survives is probably thrown off.
            value += max(of_hitting(state, rider, crash_dice, 1), VEHICLE) * (-1 if rider.side == side else 1)
    if value and body.hp:
        value += of_hitting(state, body, crash_dice, 1) * (VEHICLE if value > 0 else -VEHICLE)
    return value


def of_moving(state: State, side: str, vehicle: Vehicle, distance_m: float, heading: float) -> float:
    """The crashes that a move may bring."""
    value, still_going = 0.0, 1.0
    for contact in paths.contacts(state, vehicle, heading, distance_m):
        hits = 1.0
        if dodger := crashes.dodger_of(state, contact.unit):
            roll = checks.avoidance(state, vehicle, dodger)
            hits = 1 - chance(roll) if roll.who == dodger.name else chance(roll)
        if contact.unit:
            value += still_going * hits * of_crash_damage(state, side, contact.unit)
        if crashes.hurts_crasher(vehicle, contact.unit):
            value += still_going * hits * of_crash_damage(state, side, vehicle)
            still_going *= 1 - hits
    return value
