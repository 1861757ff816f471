"""From propulsion, team, wind and damage to a top speed, an acceleration and the ways to drive."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import Struct

from hardturn.core.grid import Facing, turns_between
from hardturn.core.names import counted
from hardturn.core.rolls import Modifier
from hardturn.systems.pathfinder.fittings import Animal, Propulsion
from hardturn.systems.pathfinder.sheets import Settings, VehicleSheet
from hardturn.systems.pathfinder.space import Heading
from hardturn.systems.pathfinder.state import State, Vehicle
from hardturn.systems.pathfinder.tables import SPACE, SQUARE_FT, broken_at, on_grid

CURRENT_ACCELERATION_FT = 30
INTELLIGENT = 3
STAND_IN_FT = {"pushed": (30, 15), "alchemical": (60, 30), "magic": (60, 30)}
"""Top speed and acceleration where the rules leave them to the stat block, and it gives none."""

_SEAMANSHIP = ("Profession (sailor)", "Knowledge (nature)")


class Technique(Struct, frozen=True, gc=False):
    """One way to make the driving check."""

    method: Propulsion
    skill: str
    """Empty where no roll is needed."""
    dc: tuple[Modifier, ...] = ()


class Thrust(Struct, frozen=True, gc=False):
    """What one method of propulsion gives now."""

    method: Propulsion
    max_speed_ft: int
    acceleration_ft: int
    why: str


class Performance(Struct, frozen=True, gc=False):
    max_speed_ft: int
    acceleration_ft: int
    thrusts: tuple[Thrust, ...]
    """Those in use, fastest first."""
    techniques: tuple[Technique, ...]
    working: tuple[str, ...]

    @property
    def top_ft(self) -> int:
        return on_grid(self.max_speed_ft)

    @property
    def step_ft(self) -> int:
        """The most that one action changes the speed on the grid."""
        return max(on_grid(self.acceleration_ft), SQUARE_FT)

    @property
    def carried(self) -> bool:
        """Whether a water current is all that moves it."""
        return [thrust.method.kind for thrust in self.thrusts if thrust.max_speed_ft] == ["water"]


def performance(state: State, vehicle: Vehicle, facing: Heading | None = None) -> Performance:
    sheet = vehicle.sheet
    return rated(
        sheet,
        state.rules,
        facing or vehicle.facing,
        vehicle.stowed,
        vehicle.hp <= sheet.broken_hp,
        _failing(vehicle) if vehicle.part_damage else (),
        not vehicle.speed_ft,
        tuple(state.bonuses("speed", vehicle.name)) if state.effects else (),
    )


def _failing(vehicle: Vehicle) -> tuple[tuple[str, bool], ...]:
    """Each part that is broken, and whether it is lost altogether."""
    parts = vehicle.sheet.parts
    left = [(parts[name], vehicle.part_hp(name)) for name in vehicle.part_damage if name in parts]
    return tuple([(part.name, hp <= 0) for part, hp in left if hp <= broken_at(part.hp)])


@lru_cache(maxsize=4096)
def rated(
    sheet: VehicleSheet,
    rules: Settings,
    facing: Heading,
    stowed: tuple[str, ...] = (),
    broken: bool = False,
    failing: tuple[tuple[str, bool], ...] = (),
    at_rest: bool = False,
    effects: tuple[Modifier, ...] = (),
) -> Performance:
    lost = dict(failing)
    team = [animal for name, animal in sheet.animals.items() if not lost.get(name)]
    in_use = [m for m in sheet.methods if m.title not in stowed and not (m.row and lost.get(m.title))]
    thrusts = [_thrust(sheet, rules, facing, method, team) for method in in_use]
    thrusts.sort(key=lambda thrust: (-thrust.max_speed_ft, -thrust.acceleration_ft))
    driving = [thrust for thrust in thrusts if thrust.max_speed_ft]
    working = [f"{t.method.title}: {t.max_speed_ft}/{t.acceleration_ft} ft, {t.why}" for t in thrusts]
    speed, acceleration = _mixed(driving, working)
    speed, acceleration = _listed(sheet, speed, acceleration, at_rest, working)
    if broken or any(thrust.method.row and thrust.method.title in lost for thrust in driving):
        speed, acceleration = speed // 2, acceleration // 2
        working.append(f"broken, so halved: {speed}/{acceleration} ft")
    for bonus, effect in effects if speed else ():
        speed = max(speed + bonus, 0)
        working.append(f"{effect}: {bonus:+} ft")
    ways = [way for thrust in driving or thrusts for way in techniques(sheet, thrust.method, team)]
    return Performance(speed, acceleration, tuple(thrusts), tuple(ways), tuple(working))


def _mixed(driving: Sequence[Thrust], working: list[str]) -> tuple[int, int]:
    """The fastest method and half of the second. A third is only a backup."""
    if len(driving) < 2:
        return (driving[0].max_speed_ft, driving[0].acceleration_ft) if driving else (0, 0)
    first, second = driving[:2]
    speed = first.max_speed_ft + second.max_speed_ft // 2
    acceleration = first.acceleration_ft + second.acceleration_ft // 2
    working.append(f"{first.method.title} and half of {second.method.title}: {speed}/{acceleration} ft")
    return speed, acceleration


def _listed(sheet: VehicleSheet, speed: int, gain: int, at_rest: bool, working: list[str]) -> tuple[int, int]:
    most_gain = sheet.launch_ft if at_rest and sheet.launch_ft else sheet.acceleration_ft
    listed = (
        speed if sheet.max_speed_ft is None else min(speed, sheet.max_speed_ft),
        gain if most_gain is None else min(gain, most_gain),
    )
    if listed != (speed, gain):
        working.append(f"held to its listed figures: {listed[0]}/{listed[1]} ft")
    return listed


def goes_with(facing: Heading, toward: Facing | None) -> bool:
    return toward is not None and abs(turns_between(facing, toward)) <= 1


def _thrust(
    sheet: VehicleSheet, rules: Settings, facing: Heading, method: Propulsion, team: Sequence[Animal]
) -> Thrust:
    if lack := shortfall(sheet, method, team):
        return Thrust(method, 0, 0, lack)
    flow = method.flows_like if method.kind == "weird" else method.kind
    times = method.multiplier if method.kind == "weird" else 1
    gain = CURRENT_ACCELERATION_FT
    if flow == "pulled":
        pace = max(min(animal.speed_ft for animal in team) - method.drag_ft, 0)
        speed, gain = 2 * pace, pace // 2 if method.half_acceleration else pace
        why = f"twice the {pace} ft that its slowest creature makes in harness"
    elif flow == "air":
        if method.kind == "air" and not rules.wind_speed_ft:
            return Thrust(method, 0, 0, "becalmed")
        speed, why = (60 if sheet.row.size == "large" else 90), "not running with the wind"
        if goes_with(facing, rules.wind_toward):
            times, why = 2 * times, "doubled with the wind"
    elif flow == "water":
        if not goes_with(facing, rules.current_toward):
            return Thrust(method, 0, 0, "not going with a current")
        speed, why = rules.current_speed_ft, "the speed of the current"
    else:
        speed, gain = STAND_IN_FT[flow]
        if flow != "pushed" or len(sheet.methods) == 1:
            speed, gain = sheet.max_speed_ft or speed, sheet.acceleration_ft or gain
        why = "as listed" if method.max_speed_ft or sheet.max_speed_ft else "a stand-in"
    speed = speed if method.max_speed_ft is None else method.max_speed_ft
    return Thrust(method, speed * times, method.acceleration_ft or gain, why)


def shortfall(sheet: VehicleSheet, method: Propulsion, team: Sequence[Animal]) -> str:
    """Why a method cannot move the vehicle at all, if it cannot."""
    if method.kind == "pulled":
        needed = method.squares or sheet.load
        short = needed - sum(animal.squares for animal in team)
        if short > 0 and not sheet.team:
            return f"needs a team of {counted(needed, 'square')}: a Large creature is 4, a Medium one 1"
        if short > 0:
            largest = max(sheet.team, key=lambda animal: animal.squares)
            return f"needs {_more(math.ceil(short / largest.squares), largest.name.lower())}"
    elif method.kind == "pushed":
        each = SPACE[method.rower_size] ** 2 * method.leverage
        if (short := math.ceil(sheet.load / each) - method.rowers) > 0:
            return f"needs {_more(short, 'rower')}"
    elif method.kind == "magic" and not method.identified:
        return "needs to be identified"
    return ""


_PLURALS: Mapping[str, str] = {"ox": "oxen", "pony": "ponies", "pegasus": "pegasi"}


def _more(number: int, noun: str) -> str:
    return f"one more {noun}" if number == 1 else f"{number} more {_PLURALS.get(noun, noun + 's')}"


def techniques(sheet: VehicleSheet, method: Propulsion, team: Sequence[Animal]) -> list[Technique]:
    usual = _usual_techniques(sheet, method, team)
    if method.skills:
        usual = [
            (skill, usual[0][1] if method.kind not in ("pulled", "pushed") else ()) for skill in method.skills
        ]
    listed = None if method.dc is None else ((method.dc, method.title),)
    return [Technique(method, skill, listed or dc) for skill, dc in usual]


def _usual_techniques(
    sheet: VehicleSheet, method: Propulsion, team: Sequence[Animal]
) -> list[tuple[str, tuple[Modifier, ...]]]:
    willing = sheet.attitude not in ("hostile", "unfriendly")
    goodwill = ((-5, f"{sheet.attitude} creatures"),)
    match method.kind:
        case "alchemical":
            return [(skill, ((10, "alchemical"),)) for skill in ("Knowledge (arcana)", "Craft (alchemy)")]
        case "magic":
            return [("Spellcraft", ()), ("Use Magic Device", ())] if method.complex else [("", ())]
        case "pulled" if any(animal.intelligence >= INTELLIGENT for animal in team):
            persuaded = [("Diplomacy", goodwill if sheet.attitude == "helpful" else ())]
            return [*(persuaded if willing else []), ("Intimidate", ((20, "forced"),))]
        case "pulled":
            return [("Handle Animal", ()), ("Profession (driver)", ())]
        case "pushed" if not method.intelligent:
            return [("Handle Animal", ())]
        case "pushed" if willing:
            return [("Diplomacy", () if sheet.attitude == "indifferent" else goodwill)]
        case "pushed":
            return [("Intimidate", ())]
    by_air = method.kind == "air" or (method.kind == "weird" and method.flows_like == "air")
    solo = ("Acrobatics", "Fly") if by_air else ("Survival",)
    harder = {"air": 10, "weird": 15 if method.exotic else 10}.get(method.kind)
    dc = ((harder, f"{method.kind} current"),) if harder else ()
    crewed = max(sheet.complement, *(m.rowers for m in sheet.methods)) >= 2
    return [(skill, dc) for skill in (_SEAMANSHIP if crewed else solo)]


def can_be_propelled(vehicle: Vehicle) -> bool:
    """Whether any of its propulsion is left, stowed or not."""
    return any(not method.row or vehicle.part_hp(method.title) > 0 for method in vehicle.sheet.methods)


def is_pulled(vehicle: Vehicle) -> bool:
    return bool(vehicle.sheet.team) and bool(vehicle.team())


def braking_ft(rating: Performance) -> int:
    """How much speed a team can shed to avoid a ram."""
    return 2 * rating.step_ft


def uncontrolled_loss_ft(rating: Performance) -> int:
    """Muscle slows it by its acceleration, a current by 10 ft, and these add. Engines and magic run on."""
    kinds = {thrust.method.kind for thrust in rating.thrusts}
    muscle = rating.step_ft if kinds & {"pulled", "pushed"} else 0
    return muscle + (10 if kinds & {"air", "water", "weird"} or not kinds else 0)
