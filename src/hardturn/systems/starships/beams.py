"""Tractor beams: taking hold, and the roll to resist or escape."""

from hardturn.core import grid
from hardturn.core.facts import Attempted
from hardturn.core.names import counted
from hardturn.core.rolls import Roll
from hardturn.core.table import Table
from hardturn.systems.starships.checks import pilot_check
from hardturn.systems.starships.flight import follow
from hardturn.systems.starships.hazards import Place
from hardturn.systems.starships.sheets import HELM, SIZES
from hardturn.systems.starships.state import Battle, Beam, Crew, Ship

RESIST_DC = 10
ESCAPE_DC = 20


def beam_from(state: Battle, ship: Ship, weapon: str) -> Beam | None:
    return next((beam for beam in state.beams if beam.source == ship.name and beam.weapon == weapon), None)


def take_hold(table: Table, state: Battle, ship: Ship, weapon: str, target: Ship) -> None:
    state.beams.append(Beam(ship.name, weapon, target.name))
    table.outcome(f"holds {target.name}")
    table.tell("tractor-beam", f"{ship.name}'s {weapon} takes hold of {target.name}.")


def release(table: Table, state: Battle, ship: Ship, weapon: str) -> None:
    if beam := beam_from(state, ship, weapon):
        state.beams.remove(beam)
        table.tell("tractor-beam", f"{ship.name} lets go of {beam.target}.")


def escape_check(state: Battle, ship: Ship, pilot: Crew, holder: Ship) -> Roll:
    larger = SIZES[holder.size] - SIZES[ship.size]
    edges = [(-larger, "a larger ship's beam" if larger > 0 else "a smaller ship's beam")]
    return pilot_check(state, ship, pilot, f"Escape {holder.name}'s beam", "escape", ESCAPE_DC, edges)


def fate(natural: int, total: int) -> str:
    return "escapes" if total >= ESCAPE_DC else "resists" if total >= RESIST_DC else "is pulled"


def struggle(table: Table, state: Battle, ship: Ship) -> None:
    """One roll against each beam. With nobody at the helm, each one pulls."""
    pilot = ship.manning(HELM)
    for beam in state.beams_on(ship):
        if beam not in state.beams:
            continue
        holder = state.ships[beam.source]
        result = table.read(escape_check(state, ship, pilot, holder), fate) if pilot else "is pulled"
        table.outcome(result)
        table.record(Attempted("escape beam", result == "escapes"))
        if result == "escapes":
            state.beams.remove(beam)
            table.tell("escape", f"{ship.name} tears free of {holder.name}'s beam.")
        elif result == "resists":
            table.tell("escape", f"{ship.name} resists {holder.name}'s beam and keeps its distance.")
        else:
            _pull(table, state, ship, holder)


def _pull(table: Table, state: Battle, ship: Ship, holder: Ship) -> None:
    """Toward the nearest part of the holder, stopping alongside it."""
    near, far = min(
        ((a, b) for a in ship.hull() for b in holder.hull()), key=lambda ends: grid.distance(*ends)
    )
    squares = min(state.rules.tractor_pull, grid.distance(near, far) - 1)
    if squares <= 0:
        table.tell("pull", f"{holder.name}'s beam holds {ship.name} fast.")
        return
    table.tell("pull", f"{ship.name} is dragged {counted(squares, 'square')} toward {holder.name}.")
    (x, y), dx, dy = ship.at, far[0] - near[0], far[1] - near[1]
    course: list[Place] = [
        ((x + max(-step, min(step, dx)), y + max(-step, min(step, dy))), ship.facing)
        for step in range(1, squares + 1)
    ]
    follow(table, state, ship, course)
