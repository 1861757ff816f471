"""Moorings, grapples and tractor beams, which are all contests of a vessel's Strength."""

from hardturn.core import hiding
from hardturn.core.rolls import Modifier, Roll
from hardturn.core.table import Table
from hardturn.systems.vessels.hulls import let_go
from hardturn.systems.vessels.orders import BreakFree, Grapple, Release
from hardturn.systems.vessels.ratings import pilot_of
from hardturn.systems.vessels.state import Sky, Unit, Vessel


def _strength(state: Sky, vessel: Vessel) -> list[Modifier]:
    return [(vessel.sheet.strength, "Str"), *state.bonuses("str", vessel.name)]


def _resistance(state: Sky, vessel: Vessel) -> Roll:
    pilot = pilot_of(state, vessel)
    return Roll(
        pilot.name if pilot else "",
        f"{vessel.name}'s Strength",
        "holds",
        _strength(state, vessel),
        stand_in=True,
    )


def _overpowers(table: Table, state: Sky, unit: Unit, deed: str, resistance: Roll) -> bool:
    """A tie leaves things as they are."""
    to_beat = table.read(resistance, lambda _, total: total)
    strength = _strength(state, state.vessels[unit.aboard])
    return table.check(Roll(unit.name, deed, "holds", strength, to_beat + 1, stand_in=True))


def grapple(table: Table, state: Sky, unit: Unit, order: Grapple) -> None:
    vessel, other = state.vessels[unit.aboard], state.vessels[order.target]
    hiding.reveal(table, state, vessel.name)
    caught = _overpowers(table, state, unit, f"Grappling {other.name}", _resistance(state, other))
    table.outcome("holds" if caught else "no hold")
    if caught:
        vessel.holding, other.held_by = other.name, vessel.name
        table.tell("holds", f"{vessel.name} holds {other.name} fast.")
    else:
        table.tell("holds", f"{other.name} slips out of {vessel.name}'s grasp.")


def break_free(table: Table, state: Sky, unit: Unit, order: BreakFree) -> None:
    vessel = state.vessels[unit.aboard]
    holder = state.vessels.get(vessel.held_by)
    mooring = Roll("", "The mooring's Strength", "holds", [(vessel.sheet.mooring or 0, "Str")], stand_in=True)
    free = _overpowers(table, state, unit, "Breaking free", _resistance(state, holder) if holder else mooring)
    table.outcome("breaks free" if free else "still held")
    if free:
        table.tell("holds", f"{vessel.name} tears free of {holder.name if holder else 'its mooring'}.")
        if holder:
            let_go(state, holder)
        else:
            vessel.moored = False
    else:
        table.tell("holds", f"{vessel.name} strains, but is still held.")


def release(table: Table, state: Sky, unit: Unit, order: Release) -> None:
    vessel = state.vessels[unit.aboard]
    if vessel.holding:
        table.tell("holds", f"{vessel.name} lets go of {vessel.holding}.")
        let_go(state, vessel)
    else:
        vessel.moored = False
        table.tell("holds", f"{unit.name} casts off {vessel.name}'s mooring.")
