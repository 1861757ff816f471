"""What a vessel and its crew can do, found by asking the rules about a copy of it in an empty sky."""

from copy import copy
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from hardturn.core import dice
from hardturn.core.effects import Effect
from hardturn.core.grid import Arc
from hardturn.core.odds import chance
from hardturn.core.rolls import Modifier, Roll
from hardturn.systems.vessels import aiming, checks, ratings, spells
from hardturn.systems.vessels.damage import collision_dice, is_immune
from hardturn.systems.vessels.sheets import Arms, CrewSheet, Spell, VesselSheet, Weapon
from hardturn.systems.vessels.state import Character, Sky, Unit, Vessel
from hardturn.systems.vessels.stunts import SAFE_MISS
from hardturn.systems.vessels.tables import SIZES, SQUARE_FT, Rules, Save, Scale, Size
from hardturn.systems.vessels.tactics.repertoire import Agility
from hardturn.systems.vessels.tactics.rose import RINGS
from hardturn.systems.vessels.terrain import Landscape

TYPICAL_AC = 15
FAIR_CHANCE = 0.65
LEAST_MENACE = 1.0
"""Even the unarmed must be beaten before the battle is won."""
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


class Build(Struct, frozen=True, cache_hash=True):
    """All that the score tables depend on. It holds no names, so vessels that are alike share them."""

    helm_guns: Guns
    crew_guns: tuple[Guns, ...]
    guard: Guard
    agility: Agility
    speed_ft: int
    min_speed_ft: int


class Exposed(NamedTuple):
    """A character who can be shot at from other vessels."""

    name: str
    guard: Guard
    menace: float


class Fighter(Struct, frozen=True):
    build: Build
    pilot: str
    guns: dict[str, Guns]
    guards: dict[str, Guard]
    exposed: tuple[Exposed, ...]
    menace: float
    """The damage that it might do in a round, and so what there is to gain by stopping it."""
    repairs: dict[str, float]
    """The hit points that each character would restore in a turn, on average."""
    size: Size
    bulk: float
    """The mean damage of colliding with it."""
    blunders: dict[Size, float]
    """The chance that its pilot fails to avoid something of each size."""
    climbs: bool
    """Whether a Hard Climb is certain."""
    dodge: int
    """The Complex Stunt that pays best, or 0."""


@lru_cache(maxsize=4096)
def _chance(thrown: dice.Dice, bonus: int, dc: int | None, naturals: bool) -> float:
    return float(chance(Roll("", "", "", [(bonus, "")], dc, thrown, naturals=naturals)))


def passes(roll: Roll) -> float:
    return _chance(roll.dice, roll.bonus(), roll.dc, roll.naturals)


def skill_chance(modifiers: list[Modifier], dc: int) -> float:
    return passes(Roll("", "", "", modifiers, dc))


@lru_cache(maxsize=512)
def mean(text: str) -> float:
    return float(dice.parse(text).mean)


@lru_cache(maxsize=4096)
def _damage_by_ring(gun: Gun, defence: int) -> tuple[float, ...]:
    """The mean damage of a turn's fire at each range."""
    arms = gun.arms
    if isinstance(arms, Spell):
        saved = _chance(dice.D20, defence, arms.dc, True) if arms.save else 0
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
    hit = _chance(dice.D20, margin, 0, True)
    threat = min(hit, _chance(dice.D20, 0, weapon.threat, True))
    return hit * (1 + threat * (weapon.multiplier - 1))


_Casts = tuple[tuple[str, int], ...]
_Hand = tuple[str, CrewSheet, str, bool, _Casts]


def appraise(state: Sky, vessel: Vessel) -> Fighter:
    hands: tuple[_Hand, ...] = ()
    for name in vessel.passengers:
        person = state.crew[name]
        if person.hp >= 0:
            casts = tuple(person.spells_cast.items()) if person.spells_cast else ()
            hands += ((name, person.sheet, person.station, person.side == vessel.side, casts),)
    return _appraised(
        state.rules,
        tuple(state.effects) if state.effects else (),
        vessel.name,
        vessel.sheet,
        1 if vessel.hp > 0 else vessel.hp and -1,
        vessel.powered,
        vessel.pilot,
        tuple(vessel.spells_cast.items()) if vessel.spells_cast else (),
        hands,
    )


@lru_cache(maxsize=2048)
def _appraised(
    rules: Rules,
    effects: tuple[Effect, ...],
    name: str,
    sheet: VesselSheet,
    hp: int,
    powered: bool,
    pilot: str,
    casts: _Casts,
    hands: tuple[_Hand, ...],
) -> Fighter:
    """Made from its arguments alone, so that no battle can colour another through the cache."""
    vessel = Vessel(
        name=name, side="ours", colours="ours", hp=hp, sheet=sheet, at=(0, 0), facing="N", altitude="low"
    )
    vessel.powered, vessel.pilot, vessel.spells_cast = powered, pilot, dict(casts)
    vessel.last_round_ft = sheet.speed_ft
    sky = Sky(rules=rules, landscape=Landscape(), effects=list(effects), vessels={name: vessel})
    for who, crew_sheet, station, loyal, cast in hands:
        side = "ours" if loyal else "theirs"
        sky.crew[who] = Character(
            name=who, side=side, hp=1, sheet=crew_sheet, aboard=name, station=station, spells_cast=dict(cast)
        )
    vessel.passengers = tuple(sky.crew)
    return _fighter(sky, vessel)


def _fighter(sky: Sky, vessel: Vessel) -> Fighter:
    pilot, people = ratings.pilot_of(sky, vessel), sky.aboard(vessel)
    units: list[Unit] = [vessel, *people] if vessel.sheet.creature else [*people]
    guns = {unit.name: _guns(sky, vessel, unit, unit is not pilot) for unit in units}
    guards = {vessel.name: _guard(sky, vessel)} | {person.name: _guard(sky, person) for person in people}
    loyal = [unit for unit in units if unit.side == vessel.side]
    outward = {unit.name: _outward(sky, vessel, unit, guns[unit.name]) for unit in loyal}
    menaces = {name: max(map(_menace, own), default=0) for name, own in outward.items()}
    menace = LEAST_MENACE + sum(menaces.values())
    build = Build(
        outward.get(pilot.name, ()) if pilot else (),
        tuple(own for name, own in outward.items() if own and not (pilot and name == pilot.name)),
        guards[vessel.name],
        _agility(sky, vessel, pilot),
        ratings.speed_ft(sky, vessel),
        ratings.min_speed_ft(sky, vessel),
    )
    exposed = tuple(
        Exposed(person.name, guards[person.name], menace if len(loyal) == 1 else menaces[person.name] / 2)
        for person in people
        if person.side == vessel.side and ratings.is_outside(sky, person)
    )
    size = ratings.size_of(sky, vessel)
    return Fighter(
        build=build,
        pilot=pilot.name if pilot else "",
        guns=guns,
        guards=guards,
        exposed=exposed,
        menace=menace,
        repairs={person.name: _repairs(sky, vessel, person) for person in people},
        size=size,
        bulk=mean(collision_dice(sky, size).text),
        blunders={other: 1 - piloting_chance(sky, vessel, checks.collision_dc(other)) for other in SIZES},
        climbs=obedience(sky, vessel) * piloting_chance(sky, vessel, checks.HARD_CLIMB_DC) == 1,
        dodge=_best_dodge(sky, vessel, [gun for own in guns.values() for gun in own]),
    )


def _guns(sky: Sky, vessel: Vessel, unit: Unit, full_attack: bool) -> Guns:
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


def _outward(sky: Sky, vessel: Vessel, unit: Unit, guns: Guns) -> Guns:
    """Those that can be turned on other vessels from where the character stands."""
    if ratings.is_outside(sky, unit):
        return guns
    return tuple(gun for gun in guns if gun.arc or (not gun.attacks and vessel.sheet.spell_ports))


def _menace(gun: Gun) -> float:
    return _damage_by_ring(gun, TYPICAL_AC if gun.attacks else 5)[0]


def _guard(sky: Sky, unit: Unit) -> Guard:
    armor = [aiming.armor_class(sky, unit, scale, touch) for scale, touch in _AIMS]
    rolls = [checks.save_roll(sky, unit, save, 0) for save in _SAVES]
    immunities = tuple(energy for energy in ("positive", "negative") if is_immune(unit, energy))
    return Guard((*armor, *(roll.bonus() if roll else -20 for roll in rolls)), immunities)


def _repairs(sky: Sky, vessel: Vessel, person: Character) -> float:
    if vessel.sheet.creature or person.side != vessel.side:
        return 0
    return mean(sky.rules.repair_dice) * skill_chance(
        checks.repair_modifiers(sky, vessel, person), sky.rules.repair_dc
    )


def concentration_chance(state: Sky, vessel: Vessel, caster: Unit, spell: Spell) -> float:
    dc = spells.concentration_dc(vessel, spell)
    return 1 if dc is None else skill_chance(checks.skill_modifiers(state, caster, "concentration"), dc)


def piloting_chance(
    state: Sky, vessel: Vessel, dc: int, ten: checks.Ten = "creatures", turning: bool = False
) -> float:
    pilot = ratings.pilot_of(state, vessel)
    # Making the roll uses up any aid, so it is made for a copy.
    return passes(checks.piloting_roll(state, copy(vessel), pilot, "", "", dc, ten, turning)) if pilot else 0


def obedience(state: Sky, mount: Vessel) -> float:
    """The chance that a stunt is attempted at all."""
    rider = ratings.rider_of(state, mount)
    return skill_chance(checks.skill_modifiers(state, rider, "ride"), state.rules.ride_dc) if rider else 1


def _agility(sky: Sky, vessel: Vessel, pilot: Unit | None) -> Agility:
    max_turn, total_turn = ratings.turn_limits(sky, vessel)
    odds = [
        obedience(sky, vessel) * piloting_chance(sky, vessel, checks.hard_turn_dc(size), turning=True)
        for size in range(1, 5)
    ]
    # A vehicle loses control on a natural 1, however good its pilot.
    sure = odds.count(1) if vessel.sheet.creature else 0
    fair = sum(odd >= FAIR_CHANCE for odd in odds)
    return Agility(max_turn, total_turn, sure, fair if max_turn and total_turn else max(fair, 1))


def _best_dodge(sky: Sky, vessel: Vessel, guns: list[Gun]) -> int:
    """Lost control costs a Dex bonus and every Reflex save, and any stunt makes spells harder to cast."""
    if any(isinstance(gun.arms, Spell) and gun.arms.concentration for gun in guns):
        return 0
    stake = 0 if vessel.sheet.creature else max(vessel.sheet.dex, 0) + 1.5

    def gain(dodge: int) -> float:
        dc = checks.complex_stunt_dc(dodge)
        made, safe = (piloting_chance(sky, vessel, need, turning=True) for need in (dc, dc - SAFE_MISS))
        return dodge * made - stake * (1 - safe) if dodge else 0.25

    return max(range(6), key=gain)
