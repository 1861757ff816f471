"""Damage, thresholds and hit points."""

from collections.abc import Callable, Sequence

from hardturn.core.facts import Damaged, Lost
from hardturn.core.names import counted
from hardturn.core.rolls import Harm, Roll, in_full
from hardturn.core.table import Table
from hardturn.systems.flarefall.state import State, Unit, Vehicle, full_hp

MOST_MARKS = 200


def hp_lost(dented: int, damage: int, threshold: int) -> int:
    """One for each full threshold in the turn's total."""
    return (dented + damage) // threshold


def harm(state: State, unit: Unit, share: Callable[[int], int] = in_full, each_hp: bool = False) -> Harm:
    """A unit changes at its first lost hit point and its last. `each_hp` is for when more crashes follow."""
    threshold = state.threshold(unit)
    first = threshold - state.dents.get(unit.name, 0)
    last = first + (unit.hp - 1) * threshold
    between = range(first, last, threshold)[: MOST_MARKS if each_hp else 1]
    return Harm(unit.name, (*between, last), share)


def deal(
    table: Table, state: State, roll: Roll, units: Sequence[Unit], source: str, each_hp: bool
) -> list[Unit]:
    """Share one roll among those with hit points to lose, and give those who lost any."""
    units = [unit for unit in units if unit.hp]
    amounts = table.damage(roll, *[harm(state, unit, each_hp=each_hp) for unit in units])
    return [
        unit
        for unit, amount in zip(units, amounts, strict=True)
        if suffer(table, state, unit, amount, source)
    ]


def suffer(table: Table, state: State, unit: Unit, damage: int, source: str) -> int:
    """Take damage, and give how many hit points it cost."""
    threshold, dented = state.threshold(unit), state.dents.get(unit.name, 0)
    lost = min(unit.hp, hp_lost(dented, damage, threshold))
    state.dents[unit.name] = (dented + damage) % threshold
    unit.hp -= lost
    if table.listening:
        cost = f" and loses {counted(lost, 'hit point')}" if lost else " but loses no hit point"
        carried = f", {dented} damage earlier this turn" if dented else ""
        figures = f"{unit.hp} of {max(unit.hp, full_hp(unit.sheet))} hp, threshold {threshold}{carried}"
        table.tell("damage", f"{unit.name} takes {damage} damage{cost}.", figures)
    if lost:
        table.record(Damaged(unit.name, source, lost))
        if not unit.hp:
            _fall(table, state, unit, source)
    return lost


def _fall(table: Table, state: State, unit: Unit, cause: str) -> None:
    fate = f"{unit.name} is {'wrecked' if isinstance(unit, Vehicle) else 'downed'}"
    table.outcome(fate)
    table.record(Lost(unit.name, cause))
    table.tell("hit-points", f"{fate}!")
    vehicle = state.body(unit)
    if isinstance(vehicle, Vehicle):
        check_controls(table, state, vehicle)


def check_controls(table: Table, state: State, vehicle: Vehicle) -> None:
    """A wreck has no pilot and no momentum, and a downed pilot loses focus."""
    if not vehicle.hp:
        vehicle.pilot, vehicle.moving = "", 0
    elif vehicle.pilot and not state.characters[vehicle.pilot].hp:
        table.tell("pilot", f"{vehicle.pilot} loses focus, and {vehicle.name} has no pilot.")
        vehicle.pilot = ""
