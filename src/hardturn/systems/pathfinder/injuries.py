"""What befalls characters: wounds, saves, falls, and being thrown by a sudden stop."""

from collections.abc import Callable
from functools import lru_cache

from hardturn.core import dice, victory
from hardturn.core.facts import Damaged, Lost
from hardturn.core.grid import Square, ahead, degrees
from hardturn.core.rolls import Harm, Roll, in_full
from hardturn.core.table import Table
from hardturn.systems.pathfinder.state import DEAD_AT_HP, Person, Standing, State, Unit, Vehicle
from hardturn.systems.pathfinder.tables import SQUARE_FT

MOST_FALLING_DICE = 20
SUDDEN_STOP_DC = 20


@lru_cache(maxsize=64)
def d6s(count: int) -> dice.Dice:
    return dice.parse(f"{min(count, 1000)}d6")


def falling_dice(feet: int) -> int:
    return min(feet // 10, MOST_FALLING_DICE)


def person_harm(person: Person, share: Callable[[int], int] = in_full) -> Harm:
    return Harm(person.name, [mark for mark in (person.hp, person.hp - DEAD_AT_HP) if mark > 0], share)


def wound(table: Table, state: State, person: Person, amount: int, source: str) -> None:
    if not amount:
        return
    before = person.hp
    person.hp -= amount
    table.record(Damaged(person.name, source, amount))
    table.tell("damage", f"{person.name} takes {amount} damage.", f"{person.hp} of {person.sheet.hp} hp")
    if person.hp <= DEAD_AT_HP < before:
        table.tell("damage", f"{person.name} dies.")
        table.outcome(f"{person.name} dies")
        table.record(Lost(person.name, source))
    elif person.hp <= 0 < before:
        table.tell("damage", f"{person.name} falls unconscious.")
        table.outcome(f"{person.name} falls unconscious")
    if person.hp <= 0:
        let_go(state, person)
        vehicle = state.vehicles.get(person.aboard)
        if vehicle and not any(other.able for other in state.occupants(vehicle)):
            table.record(Lost(vehicle.name, "loss of its crew"))


def hurt_by(table: Table, state: State, person: Person, count: int, source: str, rule: str) -> None:
    """So many d6 of damage from a mishap."""
    if count > 0 and person.hp > DEAD_AT_HP:
        roll = Roll("", f"{source.capitalize()} damage to {person.name}", rule, dice=d6s(count))
        wound(table, state, person, table.damage(roll, person_harm(person))[0], source)


def let_go(state: State, person: Person) -> None:
    """Of the controls, of anyone held, and of a readied shot."""
    vehicle = state.vehicles.get(person.aboard)
    if vehicle and vehicle.driver == person.name:
        vehicle.driver, vehicle.changing_hands = "", False
    person.holds = ""
    state.readied.pop(person.name, None)


def disembark(state: State, person: Person, at: Square) -> None:
    let_go(state, person)
    if person.aboard in state.hidden and person.name not in state.hidden:
        state.hidden.append(person.name)
    person.aboard, person.at, person.on_foot, person.at_helm = "", at, True, False
    for other in state.people.values():
        if other.holds == person.name:
            other.holds = ""


def reflex_roll(state: State, person: Person, rule: str, dc: int) -> Roll:
    modifiers = [(person.sheet.reflex, "Reflex"), *state.bonuses("save", person.name)]
    return Roll(person.name, "Reflex save", rule, modifiers, dc, naturals=True)


def sudden_stop(table: Table, state: State, vehicle: Vehicle) -> None:
    """Everyone aboard is thrown forward by half the speed."""
    speed_ft, vehicle.speed_ft = vehicle.speed_ft, 0
    if not speed_ft:
        return
    table.tell("sudden-stop", f"{vehicle.name} comes to a sudden stop from {speed_ft} ft.")
    table.outcome(f"{vehicle.name} stops suddenly")
    for person in state.occupants(vehicle):
        if not person.fate:
            _throw(table, state, vehicle, person, speed_ft // 2 // SQUARE_FT)


def _throw(table: Table, state: State, vehicle: Vehicle, person: Person, squares: int) -> None:
    length = vehicle.sheet.hull[0]
    post = vehicle.sheet.helm if person.at_helm else "middle"
    from_bow = {"fore": 0, "middle": length // 2, "aft": length - 1}[post]
    start = ahead(vehicle.at, vehicle.facing, length // 2 - from_bow)
    walls = state.ground.walls(vehicle.altitude_ft)
    flight = (ahead(start, vehicle.facing, step + 1) for step in range(squares))
    flown = next((i for i, s in enumerate(flight) if walls.touches(s + s)), squares)
    thrown_clear = flown > from_bow and vehicle.sheet.type == "land" and not person.under_cover
    if flown < squares:
        table.tell("sudden-stop", f"{person.name} is thrown {flown * SQUARE_FT} ft into something solid.")
    elif thrown_clear:
        table.tell("sudden-stop", f"{person.name} is thrown {flown * SQUARE_FT} ft, clear of {vehicle.name}.")
    if thrown_clear:
        disembark(state, person, ahead(start, vehicle.facing, flown))
    hurt_by(table, state, person, 1 + squares - flown, "sudden stop", "sudden-stop")
    if person.able and not table.check(reflex_roll(state, person, "sudden-stop", SUDDEN_STOP_DC)):
        person.prone = True
        table.tell("sudden-stop", f"{person.name} is knocked prone.")


def beside(state: State, vehicle: Vehicle) -> Square:
    """A square next to a vehicle for someone who leaves it: the nearest to its middle that is not solid."""
    west, south, east, north = vehicle.box
    x, y = vehicle.at
    around = [(west - 1, y), (east + 1, y), (x, south - 1), (x, north + 1)]
    around.sort(key=lambda square: abs(square[0] - x) + abs(square[1] - y))
    return next((s for s in around if s not in state.ground.solids), vehicle.at)


def shift(table: Table, state: State, unit: Unit, to: Square) -> None:
    """Move a body in a straight line, without turning it."""
    heading = degrees(unit.facing) if isinstance(unit, Vehicle) else 0
    path = [(*state.place_of(unit), heading), (*to, heading)]
    unit.at = to
    victory.travel(table, state, Standing(unit.name, unit.side, to), path)
