"""Choosing what to shoot at."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter

from hardturn.core import dice, victory
from hardturn.systems.pathfinder import attacks
from hardturn.systems.pathfinder.driving import complement, undrivable
from hardturn.systems.pathfinder.fittings import Weapon
from hardturn.systems.pathfinder.orders import CONVEYANCE, HANDS, HULL, Fire
from hardturn.systems.pathfinder.state import Person, State, Unit, Vehicle


@lru_cache(maxsize=256)
def mean_of(damage: str) -> float:
    return float(dice.parse(damage).mean)


def usable(state: State, person: Person) -> list[Weapon]:
    """The weapons that are ready to fire."""
    weapons = list(person.sheet.weapons)
    vehicle = state.vehicles.get(person.aboard)
    if vehicle and vehicle.sheet.weapons and not vehicle.fate and not attacks.silenced_by(vehicle):
        weapons += [
            w
            for w in vehicle.sheet.weapons
            if not (vehicle.to_load.get(w.name) or vehicle.to_aim.get(w.name))
        ]
    return weapons


def _foes(state: State, person: Person, quarry: Unit) -> list[Person]:
    aboard = state.occupants(quarry) if isinstance(quarry, Vehicle) else [quarry]
    return [foe for foe in aboard if foe.able and foe.side != person.side]


def plain_shot(state: State, person: Person, quarry: Unit) -> Fire | None:
    """The heaviest weapon that can hit, at the hull. Hand weapons that would only dent it go for the crew."""
    for weapon in sorted(usable(state, person), key=lambda weapon: -mean_of(weapon.damage) * weapon.count):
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
    halt = 0.8 if running else 0.12 + 0.1 * any(engine.arc for engine in quarry.sheet.weapons)
    sole = len(quarry.sheet.methods) == 1 and quarry.sheet.type != "land"
    for name, part in quarry.sheet.parts.items():
        if quarry.part_hp(name) > 0 and name not in quarry.stowed:
            fatal = sole and part.role == "propulsion"
            yield (
                quarry,
                name,
                1 if fatal else halt / 8 if part.role == "device" and undrivable(quarry) else halt,
            )
    if quarry.hands and quarry.hands == complement(quarry):
        yield quarry, HANDS, halt / 3


def _share_removed(weapon: Weapon, target: Unit, part: str, siege: bool) -> float:
    """Of a target's hit points, by one hit."""
    if isinstance(target, Person):
        hp, hardness = target.hp, 0
    elif part in (HULL, CONVEYANCE):
        hp, hardness = max(target.hp, 1), target.sheet.hull_hardness
    elif part == HANDS:
        return 1
    else:
        hp, hardness = target.part_hp(part), target.sheet.parts[part].hardness
    rolled = attacks.greatest(weapon.damage) if part == CONVEYANCE else mean_of(weapon.damage)
    arriving = rolled * attacks.halves(target, part, weapon.energy, bool(weapon.range_ft) and not siege) / 2
    return max(arriving - hardness, 0.01) / hp


def shots(state: State, person: Person, quarry: Unit, weapons: Sequence[Weapon]) -> list[tuple[float, Fire]]:
    """Every legal shot at the quarry and those aboard it, by what it is expected to gain, the best first."""
    ranked: list[tuple[float, Fire]] = []
    weapons = [weapon for weapon in weapons if not any(attacks.aim_objections(state, person, weapon, quarry))]
    if not weapons:
        return ranked
    stakes, feet = list(_stakes(state, person, quarry)), attacks.apart_ft(state, person, quarry)
    for weapon in weapons:
        siege = attacks.is_siege(state, person, weapon)
        bonus = person.sheet.attack + weapon.bonus + attacks.range_penalty(weapon, feet)
        for target, part, stake in stakes:
            needed = attacks.defence(state, person, weapon, target, part) - bonus + 10 * (part == CONVEYANCE)
            hits = min(max(21 - needed, 1), 19) / 20
            share = _share_removed(weapon, target, part, siege)
            gain = min(share * hits * weapon.count, 1) if siege and weapon.count > 1 else min(share, 1) * hits
            ranked.append((stake * gain, Fire(weapon.name, target.name, part)))
    ranked.sort(key=itemgetter(0), reverse=True)
    return ranked
