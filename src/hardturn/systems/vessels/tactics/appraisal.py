"""What a vessel and its crew can do, found by asking the rules about a copy of it in an empty sky."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from hardturn.core.effects import Effect
from hardturn.systems.vessels import checks, ratings
from hardturn.systems.vessels.damage import collision_dice
from hardturn.systems.vessels.sheets import CrewSheet, Spell, VesselSheet
from hardturn.systems.vessels.state import Character, Sky, Unit, Vessel
from hardturn.systems.vessels.stunts import SAFE_MISS
from hardturn.systems.vessels.tables import SIZES, Rules, Size
from hardturn.systems.vessels.tactics.armament import Guard, Gun, Guns, guard_of, guns_of, menace_of
from hardturn.systems.vessels.tactics.chances import mean, obedience, piloting_chance, skill_chance
from hardturn.systems.vessels.tactics.repertoire import Agility
from hardturn.systems.vessels.terrain import Landscape

FAIR_CHANCE = 0.65
LEAST_MENACE = 1.0
"""Even the unarmed must be beaten before the battle is won."""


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


_Casts = tuple[tuple[str, int], ...]
_Hand = tuple[str, CrewSheet, str, bool, _Casts]


def appraise(state: Sky, vessel: Vessel) -> Fighter:
    hands = []
    for name in vessel.passengers:
        person = state.crew[name]
        if person.hp >= 0:
            casts = tuple(person.spells_cast.items()) if person.spells_cast else ()
            hands.append((name, person.sheet, person.station, person.side == vessel.side, casts))
    return _appraised(
        state.rules,
        tuple(state.effects) if state.effects else (),
        vessel.name,
        vessel.sheet,
        (vessel.hp > 0) - (vessel.hp < 0),  # Only the sign changes what it can do.
        vessel.powered,
        vessel.pilot,
        tuple(vessel.spells_cast.items()) if vessel.spells_cast else (),
        *hands,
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
    *hands: _Hand,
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
    guns = {unit.name: guns_of(sky, vessel, unit, unit is not pilot) for unit in units}
    guards = {vessel.name: guard_of(sky, vessel)} | {person.name: guard_of(sky, person) for person in people}
    loyal = [unit for unit in units if unit.side == vessel.side]
    outward = {unit.name: _outward(sky, vessel, unit, guns[unit.name]) for unit in loyal}
    menaces = {name: max(map(menace_of, own), default=0) for name, own in outward.items()}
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


def _outward(sky: Sky, vessel: Vessel, unit: Unit, guns: Guns) -> Guns:
    """Those that can be turned on other vessels from where the character stands."""
    if ratings.is_outside(sky, unit):
        return guns
    return tuple(gun for gun in guns if gun.arc or (not gun.attacks and vessel.sheet.spell_ports))


def _repairs(sky: Sky, vessel: Vessel, person: Character) -> float:
    if vessel.sheet.creature or person.side != vessel.side:
        return 0
    return mean(sky.rules.repair_dice) * skill_chance(
        checks.repair_modifiers(sky, vessel, person), sky.rules.repair_dc
    )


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
