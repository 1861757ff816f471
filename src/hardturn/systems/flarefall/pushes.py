"""Whatever loses a hit point to a crash is pushed, each in a direction of its own."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from hardturn.core import dice
from hardturn.core.facts import Moved
from hardturn.core.geometry import Point
from hardturn.core.rolls import Choice, Roll
from hardturn.core.table import Table
from hardturn.systems.flarefall import compass, paths
from hardturn.systems.flarefall.state import Character, State, Unit, Vehicle

_D8 = dice.parse("1d8")


@dataclass(frozen=True, slots=True)
class _Push:
    """Directions with the same `upshot` are one reading, or odds would branch eight ways a victim."""

    heading: float = field(compare=False)
    upshot: Hashable


def push_all(table: Table, state: State, hurt: Sequence[Unit], places_matter: bool) -> None:
    """Vehicles come before their riders. `places_matter` if another move follows in the same step."""
    if not state.rules.push_m:
        return
    starts = [state.place(unit) for unit in hurt]
    for unit, start in zip(hurt, starts, strict=True):
        if isinstance(unit, Character) and unit.aboard:
            _push_rider(table, state, unit, start, places_matter)
        else:
            _push_body(table, state, unit, start, places_matter)


def _push_body(table: Table, state: State, body: Unit, start: Point, places_matter: bool) -> None:
    # In the open, a pilot's chance of staying aboard is the same wherever the vehicle goes.
    piloted = isinstance(body, Vehicle) and body.pilot
    if piloted and state.landscape.walls.near(start, state.rules.push_m + body.sheet.size / 2):
        places_matter = True
    heading = _direction(table, state, body, lambda heading: heading if places_matter else None)
    body.at = _landing(state, body, start, heading)
    if body.hp:
        table.outcome(f"{body.name} is pushed")
    _report(table, body, start, body.at, heading, ".")


def _push_rider(table: Table, state: State, rider: Character, start: Point, places_matter: bool) -> None:
    vehicle = state.vehicles[rider.aboard]
    piloting = vehicle.pilot == rider.name

    def is_aboard(place: Point) -> bool:
        return math.dist(place, vehicle.at) <= vehicle.sheet.size / 2

    def upshot(heading: float) -> Hashable:
        if places_matter and rider.hp:
            return heading
        return piloting and is_aboard(_landing(state, rider, start, heading))

    heading = _direction(table, state, rider, upshot)
    landing = _landing(state, rider, start, heading)
    if is_aboard(landing):
        table.tell("push", f"{rider.name} is pushed {compass.spoken(heading)} but stays on {vehicle.name}.")
        return
    rider.at = landing
    state.unseat(rider)
    _report(table, rider, start, rider.at, heading, f" and thrown off {vehicle.name}.")
    if piloting:
        table.outcome(f"{rider.name} is thrown off")
        table.tell("pilot", f"{vehicle.name} has no pilot.")


def _direction(table: Table, state: State, unit: Unit, upshot: Callable[[float], Hashable]) -> float:
    def reading(face: int, _: int) -> _Push:
        heading = (face - 1) * 45
        return _Push(heading, upshot(heading))

    heading = table.read(Roll("", f"Direction of {unit.name}'s push", "push", dice=_D8), reading).heading
    if not state.rules.choose_pushes:
        return heading
    choice = Choice("", f"Which way is {unit.name} pushed?", compass.nearest_point(heading), compass.POINTS)
    return compass.POINTS.index(table.choose(choice)) * 45


def _landing(state: State, unit: Unit, start: Point, heading: float) -> Point:
    """A wall cuts a push short, and a push causes no further crash."""
    return compass.step(
        start, heading, paths.room_m(state, start, heading, state.rules.push_m, unit.sheet.size)
    )


def _report(table: Table, unit: Unit, start: Point, end: Point, heading: float, ending: str) -> None:
    if isinstance(unit, Character):
        unit.facing = heading
    facing = unit.heading if isinstance(unit, Vehicle) else heading
    table.record(Moved(unit.name, ((*start, facing), (*end, facing))))
    if table.listening:
        how_far = compass.metres(math.dist(start, end))
        table.tell("push", f"{unit.name} is pushed {how_far} {compass.spoken(heading)}{ending}")
