"""Damage to a vehicle and its parts: broken, wrecked, sinking, falling and destroyed."""

from collections.abc import Callable

from msgspec import msgpack, structs

from hardturn.core.facts import Damaged, Lost
from hardturn.core.names import counted
from hardturn.core.rolls import Harm, Roll, in_full
from hardturn.core.table import Table
from hardturn.systems.pathfinder import injuries
from hardturn.systems.pathfinder.injuries import d6s, falling_dice, sudden_stop
from hardturn.systems.pathfinder.orders import CONVEYANCE, HANDS, HULL
from hardturn.systems.pathfinder.propulsion import can_be_propelled, performance, rated
from hardturn.systems.pathfinder.sheets import Part
from hardturn.systems.pathfinder.state import Person, State, Unit, Vehicle
from hardturn.systems.pathfinder.tables import broken_at, on_grid

SINKING_ROUNDS = 10
SLOWEST_FALL_FT = 30

Share = Callable[[int], int]


def harm(unit: Unit, part: str = HULL, share: Share = in_full) -> Harm:
    """`share` is what arrives. Hardness comes off after it."""
    if isinstance(unit, Person):
        return injuries.person_harm(unit, share)
    sheet = unit.sheet
    if part == HANDS:
        return Harm(f"{unit.name} hands", (), lambda total: min(share(total), 1))
    if part in (HULL, CONVEYANCE):
        victim, hp, hardness = unit.name, unit.hp, sheet.hull_hardness
        levels = [sheet.broken_hp, 0, -sheet.area]
    else:
        victim, hp, hardness = f"{unit.name} {part}", unit.part_hp(part), sheet.parts[part].hardness
        levels = [broken_at(sheet.parts[part].hp), 0]
    marks = sorted({hp - level for level in levels if hp > level})
    return Harm(victim, marks, lambda total: max(share(total) - hardness, 0))


def between_blows(table: Table, state: State, unit: Unit, part: str, progress: object) -> None:
    """Let previews treat as one all the ways of getting this far, such as two hits in either order."""
    harmed = harm(unit, part)

    def likeness() -> bytes:
        if isinstance(unit, Vehicle) and part in unit.sheet.parts:
            unhurt: Unit = structs.replace(unit, part_damage=unit.part_damage | {part: 0})
        else:
            unhurt = unit if part == HANDS else structs.replace(unit, hp=0)
        units = [unhurt if u is unit else u for u in (*state.vehicles.values(), *state.people.values())]
        sheetless = [structs.replace(each, sheet=None) for each in units]
        rest = structs.replace(state, ground=state.ground.breached, vehicles=None, people=None)
        return msgpack.encode((progress, len(harmed.marks), sheetless, rest))

    table.converge(harmed.victim, likeness)


def suffer(table: Table, state: State, unit: Unit, part: str, amount: int, source: str) -> None:
    if isinstance(unit, Person):
        injuries.wound(table, state, unit, amount, source)
    elif not amount:
        table.tell("damage", f"{unit.name} is unharmed.")
    elif part == HANDS:
        unit.hands, unit.hands_lost = max(unit.hands - 1, 0), unit.hands_lost + 1
        table.tell("crew", f"{unit.name} loses one of its crew.", f"{counted(unit.hands, 'hand')} left")
    elif part in (HULL, CONVEYANCE):
        _damage_hull(table, state, unit, amount, source)
    else:
        _damage_part(table, state, unit, unit.sheet.parts[part], amount, source)


def _announce(table: Table, rule: str, name: str, news: str) -> None:
    table.tell(rule, f"{name} {news}.")
    table.outcome(f"{name} {news}")


def _damage_hull(table: Table, state: State, vehicle: Vehicle, amount: int, source: str) -> None:
    before, sheet = vehicle.hp, vehicle.sheet
    vehicle.hp -= amount
    table.record(Damaged(vehicle.name, source, amount))
    table.tell("damage", f"{vehicle.name} takes {amount} damage.", f"{vehicle.hp} of {sheet.max_hp} hp")
    if -sheet.area < vehicle.hp <= 0 < before:
        _announce(table, "wrecked", vehicle.name, "is wrecked")
    elif 0 < vehicle.hp <= sheet.broken_hp < before:
        _announce(table, "broken", vehicle.name, "is broken")
    if vehicle.sinks_in:
        vehicle.sinks_in -= 1
    if vehicle.broken:
        follow_through(table, state, vehicle, source)


def _damage_part(table: Table, state: State, vehicle: Vehicle, part: Part, amount: int, source: str) -> None:
    before = vehicle.part_hp(part.name)
    hp = max(before - amount, 0)
    vehicle.part_damage[part.name] = part.hp - hp
    table.record(Damaged(vehicle.name, source, amount))
    table.tell("damage", f"{vehicle.name} takes {amount} damage to its {part.name}.", f"{hp} of {part.hp} hp")
    if hp <= 0 < before:
        _announce(table, "parts", vehicle.name, f"loses its {part.name}")
        if part.role == "animal" or (
            part.role == "propulsion" and not performance(state, vehicle).max_speed_ft
        ):
            sudden_stop(table, state, vehicle)
    elif part.role != "animal" and hp <= broken_at(part.hp) < before:
        _announce(table, "parts", vehicle.name, f"has its {part.name} broken")
    follow_through(table, state, vehicle, source)


def break_engine(table: Table, state: State, vehicle: Vehicle, engine: str) -> None:
    """A second break changes nothing."""
    full = vehicle.sheet.parts[engine].hp
    if vehicle.part_hp(engine) > broken_at(full):
        vehicle.part_damage[engine] = full - broken_at(full)
        table.tell("alchemical", f"In untrained hands, the {engine} of {vehicle.name} breaks.")
        table.outcome(f"{engine} breaks")
        hold_to_top_speed(table, state, vehicle)


def hold_to_top_speed(table: Table, state: State, vehicle: Vehicle) -> None:
    """With nothing at all to propel it, it keeps its speed and drifts."""
    rating = performance(state, vehicle)
    if rating.max_speed_ft and vehicle.speed_ft > rating.max_speed_ft:
        vehicle.speed_ft = rating.top_ft
        table.tell("propulsion", f"{vehicle.name} slows to its new top speed, {vehicle.speed_ft} ft.")


def follow_through(table: Table, state: State, vehicle: Vehicle, cause: str) -> None:
    """Bring a vehicle's conditions into line with its figures, whoever changed them."""
    if not vehicle.on_map:
        return
    if vehicle.hp <= 0:
        table.record(Lost(vehicle.name, cause))
    if vehicle.hp <= -vehicle.sheet.area and not vehicle.fate:
        vehicle.fate = "destroyed"
        _announce(table, "destroyed", vehicle.name, "is destroyed")
    propelled = can_be_propelled(vehicle)
    if vehicle.fate or not propelled or vehicle.prone or vehicle.team_stunned:
        sudden_stop(table, state, vehicle)
    hold_to_top_speed(table, state, vehicle)
    if vehicle.sheet.type == "water":
        _founder(table, state, vehicle, cause, propelled)
    elif not (vehicle.altitude_ft and (vehicle.hp <= 0 or vehicle.prone or not propelled)):
        vehicle.fallen_ft = None
    elif vehicle.fallen_ft is None:
        vehicle.fallen_ft = 0
        _announce(table, "falling", vehicle.name, "begins to fall")


def _founder(table: Table, state: State, vehicle: Vehicle, cause: str, propelled: bool) -> None:
    if vehicle.fate or not propelled or (vehicle.hp <= 0 and vehicle.sinks_in == 0):
        sink(table, state, vehicle, cause)
    elif vehicle.hp > 0:
        vehicle.sinks_in = None
    elif vehicle.sinks_in is None:
        vehicle.sinks_in = SINKING_ROUNDS
        table.tell("sinking", f"{vehicle.name} begins to sink.")


def sink(table: Table, state: State, vehicle: Vehicle, cause: str) -> None:
    vehicle.fate, vehicle.speed_ft, vehicle.sinks_in = "sunk", 0, None
    table.record(Lost(vehicle.name, cause))
    _announce(table, "sinking", vehicle.name, "sinks")
    for person in state.occupants(vehicle):
        injuries.let_go(state, person)
        person.fate = "overboard"


def settle_lower(table: Table, state: State, vehicle: Vehicle) -> None:
    """One round of sinking."""
    vehicle.sinks_in = max((vehicle.sinks_in or 0) - 1, 0)
    if vehicle.sinks_in:
        table.tell("sinking", f"{vehicle.name} will sink in {counted(vehicle.sinks_in, 'round')}.")
    follow_through(table, state, vehicle, "sinking")


def fall(table: Table, state: State, vehicle: Vehicle) -> None:
    """One round of falling, at half the top speed that it had when sound."""
    top_ft = rated(vehicle.sheet, state.rules, vehicle.facing).max_speed_ft
    drop_ft = min(on_grid(top_ft // 2) or SLOWEST_FALL_FT, vehicle.altitude_ft)
    vehicle.altitude_ft -= drop_ft
    vehicle.fallen_ft = (vehicle.fallen_ft or 0) + drop_ft
    if vehicle.altitude_ft:
        table.tell("falling", f"{vehicle.name} falls {drop_ft} ft, to {vehicle.altitude_ft} ft.")
        return
    count, vehicle.fallen_ft, vehicle.speed_ft = falling_dice(vehicle.fallen_ft), None, 0
    _announce(table, "falling", vehicle.name, "comes down")
    if count:
        victims: list[Unit] = [vehicle, *(person for person in state.occupants(vehicle) if not person.fate)]
        roll = Roll("", "Falling damage", "falling", dice=d6s(count))
        for victim, amount in zip(victims, table.damage(roll, *map(harm, victims)), strict=True):
            suffer(table, state, victim, HULL, amount, "fall")
    if state.at_sea:
        sink(table, state, vehicle, "fall")
