"""Choosing what to shoot at."""

from bisect import insort
from collections.abc import Iterator, Sequence
from functools import lru_cache

from hardturn.core import dice, victory
from hardturn.systems.pathfinder import attacks
from hardturn.systems.pathfinder.driving import complement, undrivable
from hardturn.systems.pathfinder.fittings import Weapon
from hardturn.systems.pathfinder.orders import CONVEYANCE, HANDS, HULL, Fire
from hardturn.systems.pathfinder.state import Person, State, Unit, Vehicle

_CRIPPLING = {"propulsion": 0.3, "animal": 0.12, "device": 0.005}
LONGEST_SLOW_SHOT = 4
"""In range increments. Beyond this an engine that must be reloaded is better held."""


@lru_cache(maxsize=256)
def mean_of(damage: str) -> float:
    return float(dice.parse(damage).mean)


def punch(weapon: Weapon) -> float:
    return mean_of(weapon.damage) * weapon.count


def usable(state: State, person: Person) -> list[Weapon]:
    """The weapons that are ready to fire."""
    weapons = list(person.sheet.weapons)
    vehicle = state.vehicles.get(person.aboard)
    if vehicle and vehicle.sheet.weapons and not vehicle.fate and not attacks.silenced_by(vehicle):
        weapons += [engine for engine in vehicle.sheet.weapons if vehicle.is_ready(engine.name)]
    return weapons


def _foes(state: State, person: Person, quarry: Unit) -> list[Person]:
    aboard = state.occupants(quarry) if isinstance(quarry, Vehicle) else [quarry]
    return [foe for foe in aboard if foe.able and foe.side != person.side]


def plain_shot(state: State, person: Person, quarry: Unit) -> Fire | None:
    """The heaviest weapon that can hit, at the hull. Hand weapons that would only dent it go for the crew."""
    for weapon in sorted(usable(state, person), key=punch, reverse=True):
        own = quarry.name == person.aboard
        targets: list[Unit] = [] if own else [quarry]
        if isinstance(quarry, Vehicle) and (own or not attacks.is_siege(state, person, weapon)):
            targets = [*_foes(state, person, quarry), *targets]
        for target in targets:
            if attacks.is_there(target, HULL) and not any(
                attacks.aim_objections(state, person, weapon, target)
            ):
                return Fire(weapon.name, target.name)
    return None


def _stakes(state: State, person: Person, quarry: Unit) -> Iterator[tuple[Unit, str, float]]:
    """Each thing that could be hit, and the share of a victory that removing it would be."""
    foes = _foes(state, person, quarry)
    exposed = [foe for foe in foes if foe.aboard == person.aboard or not foe.under_cover]
    each = (1 if len(exposed) == len(foes) else 0.4) / max(len(foes), 1)
    running = bool(state.goals) and victory.goal_of(state, quarry.side) is not None
    for foe in exposed:
        yield foe, HULL, each * (1.5 + 2 * running if foe.drove else 1)
    if not isinstance(quarry, Vehicle) or quarry.fate or quarry.name == person.aboard:
        return
    yield quarry, HULL, 1.0 if quarry.hp > 0 else 0.01
    if quarry.sheet.type != "air":
        yield quarry, CONVEYANCE, 0.9 if quarry.hp > 0 else 0.01
    if undrivable(quarry) and not quarry.speed_ft:
        return
    # Crippling wins a race or a chase. In a fight it mostly leaves an enemy that must still be beaten.
    stakes = {"propulsion": 0.8, "animal": 0.8, "device": 0.7} if running else _CRIPPLING
    sole = len(quarry.sheet.methods) == 1 and quarry.sheet.type != "land"
    for name, part in quarry.sheet.parts.items():
        if quarry.part_hp(name) > 0 and name not in quarry.stowed:
            yield quarry, name, 1 if sole and part.role == "propulsion" else stakes[part.role]
    if quarry.hands and quarry.hands == complement(quarry):
        yield quarry, HANDS, 0.35 if running else 0.01


def _toughness(target: Unit, part: str) -> tuple[int, int]:
    """Hit points and hardness."""
    if isinstance(target, Person) or part == HANDS:
        return (1 if part == HANDS else target.hp), 0
    if part in (HULL, CONVEYANCE):
        return max(target.hp, 1), target.sheet.hull_hardness
    return target.part_hp(part), target.sheet.parts[part].hardness


def shots(state: State, person: Person, quarry: Unit, weapons: Sequence[Weapon]) -> Iterator[Fire]:
    """The shots at the quarry and those aboard it, by what each is expected to gain, the best first."""
    feet = attacks.apart_ft(state, person, quarry)
    weapons = [
        weapon
        for weapon in weapons
        if feet <= (LONGEST_SLOW_SHOT * weapon.range_ft if weapon.load else attacks.reach_ft(weapon))
        if attacks.in_arc(state, person, weapon, quarry)
    ]
    stakes = (
        [(*stake, *_toughness(*stake[:2])) for stake in _stakes(state, person, quarry)] if weapons else ()
    )
    ranked: list[tuple[float, str, str, str]] = []
    for weapon in weapons:
        siege, mean = attacks.is_siege(state, person, weapon), mean_of(weapon.damage)
        count, light = weapon.count if siege else 1, bool(weapon.range_ft) and not siege
        bonus = person.sheet.attack + weapon.bonus + attacks.range_penalty(weapon, feet)
        for target, part, stake, hp, hardness in stakes:
            rolled, penalty = (attacks.greatest(weapon.damage), 10) if part == CONVEYANCE else (mean, 0)
            share = max(rolled * attacks.halves(target, part, weapon.energy, light) / 2 - hardness, 0.01) / hp
            if ranked and stake * share * count < ranked[-1][0]:
                continue
            needed = attacks.defence(state, person, weapon, target, part) - bonus + penalty
            gain = stake * min(min(share, 1) * (min(max(21 - needed, 1), 19) / 20) * count, 1)
            insort(ranked, (gain, weapon.name, target.name, part))
    return (Fire(*shot) for _, *shot in reversed(ranked))
