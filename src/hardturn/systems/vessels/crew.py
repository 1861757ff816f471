"""What passengers do besides fly and fight: change stations, board, aid and repair."""

from hardturn.core import dice, hiding
from hardturn.core.facts import Attempted
from hardturn.core.rolls import Modifier, Roll
from hardturn.core.table import Table
from hardturn.systems.vessels.checks import AID_BONUS, AID_DC, repair_modifiers, skill_modifiers
from hardturn.systems.vessels.damage import fall_overboard, heal
from hardturn.systems.vessels.orders import Aid, Board, Improvise, Move, Repair, Secure, Stand
from hardturn.systems.vessels.sheets import DECK
from hardturn.systems.vessels.state import Character, Sky, Unit

FALLS_ON_A_MISS_BY = 5


def move(table: Table, state: Sky, person: Character, order: Move) -> None:
    person.station, person.secured, person.lock = order.target, False, ""
    table.tell("stations", f"{person.name} goes to the {order.target} station.")


def secure(table: Table, state: Sky, person: Character, order: Secure) -> None:
    person.secured = True
    table.tell("shake-loose", f"{person.name} straps in.")


def stand(table: Table, state: Sky, person: Character, order: Stand) -> None:
    person.prone = False
    table.tell("stations", f"{person.name} stands up.")


def improvise(table: Table, state: Sky, unit: Unit, order: Improvise) -> None:
    table.tell("actions", f"{unit.name} takes a {order.action} action: {order.deed.rstrip('.')}.")


def aid_modifiers(state: Sky, person: Character) -> list[Modifier]:
    """A rider helps with Ride, and a co-pilot with Piloting."""
    vessel = state.vessels[person.aboard]
    if vessel.sheet.creature:
        return skill_modifiers(state, person, "ride")
    return [*skill_modifiers(state, person, "piloting"), (vessel.sheet.handling, "Handling")]


def aid(table: Table, state: Sky, person: Character, order: Aid) -> None:
    vessel = state.vessels[person.aboard]
    helps = table.check(Roll(person.name, "Aid", "aid", aid_modifiers(state, person), AID_DC))
    table.outcome("helps" if helps else "no help")
    if helps:
        vessel.aids += (person.name,)
        table.tell("aid", f"{person.name} lends a hand: +{AID_BONUS} on {vessel.name}'s next Piloting check.")
    else:
        table.tell("aid", f"{person.name} tries to help, and only gets in the way.")


def repair(table: Table, state: Sky, person: Character, order: Repair) -> None:
    vessel, rules = state.vessels[person.aboard], state.rules
    modifiers = repair_modifiers(state, vessel, person)
    mended = table.check(Roll(person.name, "Repair", "repair", modifiers, rules.repair_dc, stand_in=True))
    table.outcome("repairs" if mended else "no repair")
    table.tell(
        "repair", f"{person.name} {'patches up' if mended else 'struggles in vain to mend'} {vessel.name}."
    )
    if mended:
        roll = Roll(person.name, "Repairs", "repair", dice=dice.parse(rules.repair_dice), stand_in=True)
        heal(table, state, roll, (vessel.name,), "")


def boarding_modifiers(state: Sky, person: Character) -> list[Modifier]:
    ways = (skill_modifiers(state, person, skill) for skill in ("jump", "climb"))
    return max(ways, key=lambda modifiers: sum(value for value, _ in modifiers))


def board(table: Table, state: Sky, person: Character, order: Board) -> None:
    dc = state.rules.boarding_dc

    def reading(_: int, total: int) -> str:
        return "boards" if total >= dc else "holds back" if total > dc - FALLS_ON_A_MISS_BY else "falls"

    hiding.reveal(table, state, person.aboard)
    modifiers = boarding_modifiers(state, person)
    result = table.read(
        Roll(person.name, f"Boarding {order.target}", "boarding", modifiers, dc, stand_in=True), reading
    )
    table.record(Attempted("Boarding", result == "boards"))
    if result == "falls":
        fall_overboard(table, state, person)
        return
    table.outcome(result)
    if result == "boards":
        state.disembark(person)
        vessel = state.vessels[order.target]
        person.aboard, person.station, person.secured, person.lock = vessel.name, DECK, False, ""
        vessel.passengers += (person.name,)
        state.muster(vessel)
        table.tell("boarding", f"{person.name} leaps aboard {vessel.name}!")
    else:
        table.tell("boarding", f"{person.name} misjudges the gap, and holds back.")
