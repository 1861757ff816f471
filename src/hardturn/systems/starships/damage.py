"""Damage thresholds, hit points and the loss of a ship."""

from collections.abc import Callable

from hardturn.core.facts import Damaged, Lost
from hardturn.core.rolls import Harm, Roll, in_full
from hardturn.core.table import Table
from hardturn.systems.starships.state import Battle, Crew, Ship


def past_threshold(total: int, threshold: int) -> int:
    """Damage that meets the threshold counts in full, and less counts for nothing."""
    return total if total >= threshold else 0


def harm_to(victim: Ship | Crew, share: Callable[[int], int] = in_full) -> Harm:
    threshold = victim.sheet.threshold if isinstance(victim, Ship) else 0
    return Harm(victim.name, (victim.hp,), lambda total: past_threshold(share(total), threshold))


def strike(table: Table, state: Battle, ship: Ship, roll: Roll, source: str) -> None:
    (amount,) = table.damage(roll, harm_to(ship))
    take(table, state, ship, amount, source)


def take(table: Table, state: Battle, victim: Ship | Crew, amount: int, source: str) -> None:
    if not amount:
        table.outcome(f"{victim.name} unharmed")
        table.tell("threshold", f"{victim.name} shrugs it off.")
        return
    table.record(Damaged(victim.name, source, min(amount, victim.hp)))
    victim.hp = max(victim.hp - amount, 0)
    table.tell("damage", f"{victim.name} takes {amount} damage.", f"{victim.hp} of {victim.sheet.hp} hp")
    if victim.hp:
        return
    if isinstance(victim, Ship):
        destroy(table, state, victim, source)
    else:
        table.outcome(f"{victim.name} is down")
        table.record(Lost(victim.name, source))
        table.tell("damage", f"{victim.name} is down.")


def destroy(table: Table, state: Battle, ship: Ship, cause: str) -> None:
    ship.loss_logged = True
    table.outcome(f"{ship.name} destroyed")
    table.tell("damage", f"{ship.name} is destroyed!")
    table.record(Lost(ship.name, cause))
    for member in ship.crew:
        table.record(Lost(member.name, cause))
    for beam in [beam for beam in state.beams if ship.name in (beam.source, beam.target)]:
        state.beams.remove(beam)
        if beam.source == ship.name:
            table.tell("tractor-beam", f"{beam.target} is free of the beam.")
