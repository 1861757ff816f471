"""What those aboard do besides drive and fight: board, jump, take over, aid, right and repair."""

import math

from msgspec import structs

from hardturn.core import hiding
from hardturn.core.facts import Attempted, Lost
from hardturn.core.grid import Square
from hardturn.core.rolls import Roll
from hardturn.core.table import Table
from hardturn.systems.pathfinder import attacks, damage, injuries
from hardturn.systems.pathfinder.driving import (
    driving_roll,
    effect_total,
    handling,
    skill_roll,
    unfit_to_drive,
)
from hardturn.systems.pathfinder.movement import driving_check
from hardturn.systems.pathfinder.orders import HULL
from hardturn.systems.pathfinder.propulsion import performance
from hardturn.systems.pathfinder.state import Person, State, Vehicle
from hardturn.systems.pathfinder.tables import RANK, SQUARE_FT

SOFT_LANDING_DC = 15


def boarding_dc(state: State, person: Person, vehicle: Vehicle) -> int:
    """A long jump of the gap, and 5 more for each 30 ft of difference in speed, rounded up."""
    own_ft = state.vehicles[person.aboard].speed_ft if person.aboard else 0
    jump_ft = max(attacks.apart_ft(state, person, vehicle) - SQUARE_FT, 0)
    return jump_ft + 5 * math.ceil(abs(vehicle.speed_ft - own_ft) / 30)


def _acrobatics(state: State, person: Person, name: str, dc: int) -> Roll:
    return skill_roll(state, person, "Acrobatics", (person.sheet.dex, "Dex"), name, "boarding", dc)


def board(table: Table, state: State, person: Person, vehicle: Vehicle) -> None:
    hiding.reveal(table, state, person.aboard)
    hiding.reveal(table, state, person.name)
    hiding.reveal(table, state, vehicle.name)
    if dc := boarding_dc(state, person, vehicle):
        landed = table.check(_acrobatics(state, person, f"Jump to {vehicle.name}", dc))
        table.record(Attempted("Boarding", landed))
        table.outcome("boards" if landed else "misses the jump")
        if not landed:
            table.tell("boarding", f"{person.name} misses {vehicle.name}.")
            if person.aboard:
                jump_off(table, state, person)
            return
    injuries.disembark(state, person, vehicle.at)
    person.aboard, person.at, person.on_foot = vehicle.name, None, False
    table.tell("boarding", f"{person.name} boards {vehicle.name}.")


def jumping_fall_ft(vehicle: Vehicle) -> int:
    return vehicle.altitude_ft + 10 * (vehicle.speed_ft // 30)


def jump_off(table: Table, state: State, person: Person) -> None:
    vehicle = state.vehicles[person.aboard]
    injuries.disembark(state, person, injuries.beside(state, vehicle))
    swims = vehicle.sheet.type == "water" or (vehicle.sheet.type == "air" and state.at_sea)
    table.tell(
        "boarding", f"{person.name} goes {'overboard from' if swims else 'over the side of'} {vehicle.name}."
    )
    count = injuries.falling_dice(jumping_fall_ft(vehicle))
    if count and table.check(_acrobatics(state, person, "Soften the fall", SOFT_LANDING_DC)):
        count = injuries.falling_dice(jumping_fall_ft(vehicle) - 10)
    injuries.hurt_by(table, state, person, count, "fall", "boarding")
    person.prone |= count > 0
    if swims:
        person.fate = "overboard"


def walk(table: Table, state: State, person: Person, to: Square) -> None:
    injuries.shift(table, state, person, to)
    table.tell("on-foot", f"{person.name} moves to {to[0]}, {to[1]}.")
    attacks.take_readied_shots(table, state, person)


def become_driver(table: Table, state: State, person: Person, vehicle: Vehicle) -> None:
    if vehicle.side != person.side:
        table.record(Lost(vehicle.name, "capture"))
    for other in state.people.values():
        if other.drove == vehicle.name:
            other.drove = ""
    person.drove, person.at_helm, person.holds = vehicle.name, True, ""
    vehicle.driver, vehicle.side, vehicle.changing_hands, vehicle.aided_by = (
        person.name,
        person.side,
        True,
        (),
    )
    table.tell("taking-over", f"{person.name} takes control of {vehicle.name}.")


def take_over(table: Table, state: State, person: Person) -> None:
    vehicle = state.vehicles[person.aboard]
    hand = handling(person.sheet, performance(state, vehicle))
    roll = structs.replace(
        driving_roll(state, vehicle, person, hand, "keep"), name="Take control", rule="taking-over"
    )
    state.actions.tried_controls = True
    taken = hand.unrolled or driving_check(table, state, vehicle, hand, roll)
    table.outcome("takes control" if taken else "fails to take control")
    if taken:
        become_driver(table, state, person, vehicle)


def _grapple_check(table: Table, state: State, person: Person, other: Person, name: str) -> bool:
    modifiers = [(person.sheet.cmb, "CMB"), *state.bonuses("cmb", person.name)]
    if person.holds == other.name:
        modifiers.append((5, "hold"))
    cmd = other.sheet.cmd + effect_total(state, "cmd", other.name)
    return table.check(Roll(person.name, name, "taking-over", modifiers, cmd, against="CMD", naturals=True))


def grapple(table: Table, state: State, person: Person, driver: Person) -> None:
    """The first success is a hold, and the second a pin, which takes the controls."""
    pinning = person.holds == driver.name
    won = _grapple_check(table, state, person, driver, f"{'Pin' if pinning else 'Grapple'} {driver.name}")
    table.outcome(("pins" if pinning else "grapples") if won else "fails to hold")
    person.holds = driver.name if won else ""
    if not won:
        table.tell("taking-over", f"{driver.name} fends off {person.name}.")
    elif not pinning:
        table.tell("taking-over", f"{person.name} grapples {driver.name}.")
    else:
        table.tell("taking-over", f"{person.name} pins {driver.name} and drags them off the controls.")
        injuries.let_go(state, driver)
        driver.at_helm, person.holds = False, ""
        if not unfit_to_drive(person, state.vehicles[person.aboard]):
            become_driver(table, state, person, state.vehicles[person.aboard])


def holder_of(state: State, person: Person) -> Person | None:
    return next((other for other in state.people.values() if other.holds == person.name), None)


def break_free(table: Table, state: State, person: Person, holder: Person) -> None:
    free = _grapple_check(table, state, person, holder, "Break free")
    table.outcome("breaks free" if free else "stays held")
    if free:
        holder.holds = ""
        table.tell("taking-over", f"{person.name} breaks free of {holder.name}.")


def aid(table: Table, state: State, person: Person) -> None:
    vehicle = state.vehicles[person.aboard]
    hand = handling(person.sheet, performance(state, vehicle))
    modifiers = [(hand.bonus, hand.skill), *state.bonuses("driving", person.name)]
    helped = table.check(Roll(person.name, "Aid the driver", "aid", modifiers, 10))
    table.outcome("helps" if helped else "is no help")
    if helped and person.name not in vehicle.aided_by:
        vehicle.aided_by += (person.name,)


def righting_needs(vehicle: Vehicle) -> tuple[int, int]:
    """Full-round actions, and the Strength DC."""
    above_large = vehicle.rank - RANK["large"]
    return 5 + 3 * above_large, 25 + 5 * above_large


def right(table: Table, state: State, person: Person, vehicle: Vehicle) -> None:
    actions, dc = righting_needs(vehicle)
    vehicle.righting += 1
    table.tell(
        "righting", f"{person.name} heaves at {vehicle.name}: {vehicle.righting} of {actions} actions."
    )
    if vehicle.righting >= actions:
        modifiers = [(person.sheet.strength, "Str"), *state.bonuses("check", person.name)]
        righted = table.check(Roll(person.name, f"Right {vehicle.name}", "righting", modifiers, dc))
        table.outcome("rights it" if righted else "it stays down")
        if righted:
            vehicle.prone, vehicle.righting = False, 0
            table.tell("righting", f"{vehicle.name} is upright again.")


def mend(table: Table, state: State, vehicle: Vehicle, part: str, amount: int) -> None:
    if part == HULL:
        amount = max(min(amount, vehicle.sheet.max_hp - vehicle.hp), 0)
        vehicle.hp += amount
        table.tell(
            "repair", f"{vehicle.name} regains {amount} hp.", f"{vehicle.hp} of {vehicle.sheet.max_hp} hp"
        )
    else:
        amount = min(amount, vehicle.part_damage.get(part, 0))
        vehicle.part_damage[part] = vehicle.part_damage.get(part, 0) - amount
        table.tell("repair", f"{vehicle.name} regains {amount} hp on its {part}.")
    damage.follow_through(table, state, vehicle, "repair")


def repair(table: Table, state: State, person: Person, part: str) -> None:
    vehicle = state.vehicles[person.aboard]
    craft = "Craft (ships)" if vehicle.sheet.type == "water" else "Craft (carpentry)"
    table.tell("repair", f"{person.name} spends a day and 10 gp on {vehicle.name}.")
    wits = ((person.sheet.intelligence - 10) // 2, "Int")
    skilled = table.check(skill_roll(state, person, craft, wits, "Repair", "repair", 10))
    table.outcome("a good repair" if skilled else "a poor repair")
    mend(table, state, vehicle, part, 10 if skilled else 5)


def set_propulsion(table: Table, state: State, vehicle: Vehicle, method: str, in_use: bool) -> None:
    others = tuple(name for name in vehicle.stowed if name != method)
    vehicle.stowed = others if in_use else (*others, method)
    table.tell("propulsion", f"{vehicle.name} {'brings into use' if in_use else 'stows'} its {method}.")
    damage.hold_to_top_speed(table, state, vehicle)
