"""Entering a space that holds something else: dogfights, hazard checks and collisions."""

from collections.abc import Iterable, Iterator, Sequence

from hardturn.core import grid
from hardturn.core.dice import Dice, parse
from hardturn.core.facts import Attempted
from hardturn.core.grid import Facing, Square
from hardturn.core.rolls import Roll
from hardturn.core.table import Table
from hardturn.systems.starships.checks import EDGES, pilot_check
from hardturn.systems.starships.damage import strike
from hardturn.systems.starships.sheets import HELM, SIZES, Rules, Size, Speed, Terrain
from hardturn.systems.starships.speed import TITLES
from hardturn.systems.starships.state import Battle, Ship

Body = Ship | Terrain
Place = tuple[Square, Facing]


class Space:
    """Everything that one ship could meet within so many squares, by square."""

    def __init__(self, state: Battle, ship: Ship, squares: int) -> None:
        self.ship = ship
        self.outline = ship.sheet.outline
        self.terrain = state.chart.squares
        self.craft: dict[Square, tuple[Body, ...]] = {}
        x, y = ship.at
        reach = squares + ship.sheet.radius
        for other in state.ships.values():
            near = reach + other.sheet.radius
            ox, oy = other.at
            if -near <= ox - x <= near and -near <= oy - y <= near and other is not ship and other.in_play:
                for square in other.hull():
                    self.craft[square] = (*self.craft.get(square, ()), other)

    def in_square(self, square: Square) -> Sequence[Body]:
        return self.craft.get(square, ()) + self.terrain.get(square, ())

    def under(self, at: Square, facing: Facing) -> Sequence[Body]:
        if not self.ship.sheet.radius:
            return self.in_square(at)
        craft, terrain = self.craft, self.terrain
        filled = [
            square for square in grid.hull(at, facing, self.outline) if square in craft or square in terrain
        ]
        return list({id(body): body for square in filled for body in self.in_square(square)}.values())

    def meetings(self, course: Iterable[Place]) -> Iterator[tuple[int, Sequence[Body], Body | None]]:
        """Each step at which the ship enters a space: its number, all that is there, and what to avoid."""
        if not (self.craft or self.terrain):
            return
        before = self.under(self.ship.at, self.ship.facing)
        for step, (at, facing) in enumerate(course):
            present = self.under(at, facing)
            if present:
                present = [body for body in present if isinstance(body, Terrain) or body.in_play]
                if not all(is_among(body, before) for body in present):
                    yield step, present, hazard_among(self.ship, present, before)
            before = present

    def hazards(self, course: Iterable[Place]) -> list[Body]:
        return [hazard for _, _, hazard in self.meetings(course) if hazard is not None]


def is_among(body: Body, bodies: Sequence[Body]) -> bool:
    return id(body) in map(id, bodies)


def is_fighter(body: Body) -> bool:
    return isinstance(body, Ship) and body.sheet.size == "fighter"


def obstacles(ship: Ship, present: Sequence[Body]) -> Sequence[Body]:
    """What a ship must avoid among the things in one space. Two fighters may share it, but not three."""
    if ship.sheet.size == "fighter" and sum(map(is_fighter, present)) == 1:
        return [body for body in present if not is_fighter(body)]
    return present


def hazard_among(ship: Ship, present: Sequence[Body], before: Sequence[Body]) -> Body | None:
    """One check covers a step. It is against the largest thing entered or, in a crowd, the largest craft."""
    entered = [body for body in obstacles(ship, present) if not is_among(body, before)]
    if is_fighter(ship) and any(map(is_fighter, entered)):
        entered += [body for body in present if isinstance(body, Ship)]
    return max(entered, key=lambda body: SIZES[body.size], default=None)


def hazard_dc(rules: Rules, size: Size) -> int:
    return rules.hazard_dc + rules.hazard_dc_per_size * (SIZES[size] - 1)


def collision_dice(rules: Rules, size: Size) -> Dice:
    """What hitting something of this size does."""
    return parse(rules.hazard_damage).times(SIZES[size])


def hazard_check(state: Battle, ship: Ship, hazard: Body, speed: Speed) -> Roll | None:
    """None if nobody has control of the ship, so that it cannot avoid anything."""
    pilot = ship.manning(HELM)
    if pilot is None or ship.out_of_control:
        return None
    who = (pilot.name, ship.name)
    edges = [(EDGES[state.rules.band(speed).hazards], TITLES[speed]), *state.edges("hazard", *who)]
    dc, bonuses = hazard_dc(state.rules, hazard.size), state.bonuses("hazard", *who)
    return pilot_check(
        state, ship, pilot, f"Avoid {hazard.name}", "hazard", dc, edges, bonuses, stand_in=True
    )


def brave(table: Table, state: Battle, ship: Ship, hazard: Body) -> None:
    """Only the ship that enters rolls. Hit or miss, it flies on if it survives."""
    check = hazard_check(state, ship, hazard, ship.speed)
    avoided = check is not None and table.check(check)
    if check is not None:
        table.record(Attempted("avoid hazard", avoided))
    if avoided:
        table.outcome(f"avoids {hazard.name}")
        table.tell("hazard", f"{ship.name} slips past {hazard.name}.")
        return
    table.outcome(f"collides with {hazard.name}")
    table.tell("collision", f"{ship.name} collides with {hazard.name}!")
    _crash(table, state, ship, hazard.size)
    if isinstance(hazard, Ship):
        _crash(table, state, hazard, ship.size)


def _crash(table: Table, state: Battle, ship: Ship, size: Size) -> None:
    dice = collision_dice(state.rules, size)
    roll = Roll("", f"Collision damage to {ship.name}", "collision", dice=dice, stand_in=True)
    strike(table, state, ship, roll, "collision")
