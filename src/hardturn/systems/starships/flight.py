"""Moving a ship: under its pilot's hand, adrift, or at the end of a beam."""

from collections.abc import Sequence

from hardturn.core import grid, hiding, victory
from hardturn.core.grid import Facing, Square
from hardturn.core.names import counted
from hardturn.core.table import Table
from hardturn.systems.starships.hazards import Body, Place, Space, brave, is_fighter
from hardturn.systems.starships.orders import Legs, joined, squares_in
from hardturn.systems.starships.speed import TITLES, span
from hardturn.systems.starships.state import Battle, Beam, Ship, gap


def course_of(at: Square, facing: Facing, legs: Legs) -> list[Place]:
    """Where the ship is after each square and each turn."""
    (x, y), course = at, []
    for kind, count in legs:
        dx, dy = grid.STEP[facing]
        for _ in range(count):
            if kind == "f":
                x += dx
                y += dy
            else:
                facing = grid.turned(facing, 1 if kind == "r" else -1)
            course.append(((x, y), facing))
    return course


def momentum(state: Battle, ship: Ship, adrift: bool) -> Legs:
    """Straight on: as far as last time if adrift, else as little as the speed allows."""
    fewest, most = span(state, ship, ship.speed)
    return joined((), "f", min(max(ship.last_distance, fewest), most) if adrift else fewest)


def fly(table: Table, state: Battle, ship: Ship, legs: Legs, verb: str = "flies") -> None:
    course = course_of(ship.at, ship.facing, legs)
    ship.last_distance = squares = squares_in(legs)
    if course and table.listening:
        (x, y), facing = course[-1]
        if squares:
            how = f"{counted(squares, 'square')} at {TITLES[ship.speed]}"
            table.tell("speed", f"{ship.name} {verb} {how}, making for ({x}, {y}) and facing {facing}.")
        else:
            table.tell("speed", f"{ship.name} turns in place to face {facing}.")
    follow(table, state, ship, course)


def drift(table: Table, state: Battle, ship: Ship) -> None:
    fly(table, state, ship, momentum(state, ship, adrift=True), "careers on")


def follow(table: Table, state: Battle, ship: Ship, course: Sequence[Place]) -> None:
    """Take a ship along a course and through whatever lies on it. A wreck stops where it was destroyed."""
    if not course:
        return
    for step, present, hazard in Space(state, ship, len(course)).meetings(course):
        _meet(table, state, ship, present)
        if hazard is not None:
            brave(table, state, ship, hazard)
        if not ship.hp:
            course = course[: step + 1]
            break
    path = [(ship.at, ship.facing), *(course if table.listening or state.goals else course[-1:])]
    ship.at, ship.facing = course[-1]
    poses = [(x, y, grid.degrees(facing)) for (x, y), facing in path]
    victory.travel(table, state, ship, poses)
    if state.beams:
        snap_beams(table, state)
    if table.listening and ship.in_play and (rivals := dogfighting(state, ship)):
        table.tell("dogfight", f"{ship.name} is in a dogfight with {rivals[0].name}.")


def _meet(table: Table, state: Battle, ship: Ship, present: Sequence[Body]) -> None:
    for other in present:
        if isinstance(other, Ship) and other.side != ship.side:
            hiding.reveal(table, state, other.name)
            hiding.reveal(table, state, ship.name)


def dogfighting(state: Battle, ship: Ship) -> list[Ship]:
    """The enemy fighters that share this fighter's square."""
    if not is_fighter(ship):
        return []
    return [other for other in state.enemies_of(ship) if other.at == ship.at and is_fighter(other)]


def snap_beams(table: Table, state: Battle) -> None:
    """A beam follows its target through every arc, and fails only when it is out of range."""
    for beam in [beam for beam in state.beams if not _still_reaches(state, beam)]:
        state.beams.remove(beam)
        table.outcome(f"loses hold of {beam.target}")
        table.tell("tractor-beam", f"{beam.source}'s beam loses its hold on {beam.target}.")


def _still_reaches(state: Battle, beam: Beam) -> bool:
    source, target = state.ships[beam.source], state.ships[beam.target]
    weapon = source.weapon(beam.weapon)
    if weapon is None or not (weapon.tractor and source.in_play and target.in_play):
        return False
    return gap(source, target) <= weapon.reach
