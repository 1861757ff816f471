"""Where a move can end, and how to get there.

A set of squares is held as the bits of one integer, so that every course takes its next step in one shift.
"""

from collections.abc import Iterator, Sequence

from hardturn.core import grid
from hardturn.core.geometry import Point
from hardturn.core.grid import FACINGS, Facing, Square
from hardturn.core.names import counted
from hardturn.core.offers import Area, Risk, Route
from hardturn.core.scene import Shape
from hardturn.systems.starships.hazards import Space, is_among, obstacles
from hardturn.systems.starships.orders import Fly, Legs, Order, joined, squares_in, turns_in
from hardturn.systems.starships.sheets import SPEEDS, Speed
from hardturn.systems.starships.speed import TITLES, change_dc, open_speeds, span
from hardturn.systems.starships.state import Battle
from hardturn.systems.starships.warnings import hazards_on

Layer = dict[tuple[Facing, int], int]
"""The squares that courses of one length can end on, by facing and turns made."""


class Flood:
    """Every course at one speed, or every one that needs no hazard check."""

    def __init__(self, state: Battle, speed: Speed, careful: bool) -> None:
        self.ship = ship = state.ship
        self.fewest, most = span(state, ship, speed)
        self.margin = most + 2 * ship.sheet.radius + 1
        self.width = 2 * self.margin + 1
        self.zones = self._zones(Space(state, ship, most), most) if careful else []
        self.edges = {facing: self._entries(facing) for facing in FACINGS}
        self.layers: list[Layer] = []
        layer = {(ship.facing, 0): self.bit(ship.at)}
        for _ in range(most + 1):
            self.layers.append(self._with_turns(layer, state.rules.band(speed).turns))
            layer = {
                key: self._shifted(squares, grid.STEP[key[0]]) & ~self.edges[key[0]]
                for key, squares in self.layers[-1].items()
            }

    def bit(self, square: Square) -> int:
        x, y = square[0] - self.ship.at[0] + self.margin, square[1] - self.ship.at[1] + self.margin
        return 1 << (y * self.width + x) if 0 <= x < self.width and 0 <= y < self.width else 0

    def _shifted(self, squares: int, by: Square) -> int:
        bits = by[1] * self.width + by[0]
        return squares << bits if bits >= 0 else squares >> -bits

    def _zones(self, space: Space, most: int) -> list[dict[Facing, int]]:
        """Where the ship would overlap an obstacle. Each that it starts on is a zone of its own."""
        ship = self.ship
        started_on = space.under(ship.at, ship.facing)
        filled: dict[int, int] = {}
        for square in space.craft.keys() | space.terrain.keys():
            if grid.distance(square, ship.at) <= most + ship.sheet.radius:
                for body in obstacles(ship, space.in_square(square)):
                    zone = id(body) if is_among(body, started_on) else 0
                    filled[zone] = filled.get(zone, 0) | self.bit(square)
        return [
            {facing: self._touching(squares, facing) for facing in FACINGS} for squares in filled.values()
        ]

    def _touching(self, squares: int, facing: Facing) -> int:
        middles = 0
        for x, y in grid.hull((0, 0), facing, self.ship.sheet.outline):
            middles |= self._shifted(squares, (-x, -y))
        return middles

    def _entries(self, facing: Facing) -> int:
        """The squares on which a step forward enters a zone."""
        entries = 0
        for zone in self.zones:
            entries |= zone[facing] & ~self._shifted(zone[facing], grid.STEP[facing])
        return entries

    def _swung(self, squares: int, facing: Facing, onto: Facing) -> int:
        """Those of the squares on which a turn swings the hull into no zone."""
        for zone in self.zones if self.ship.sheet.radius else ():
            squares &= zone[facing] | ~zone[onto]
        return squares

    def _with_turns(self, layer: Layer, turns: int) -> Layer:
        for made in range(turns):
            for facing in FACINGS:
                if squares := layer.get((facing, made)):
                    for onto in (grid.turned(facing, -1), grid.turned(facing, 1)):
                        layer[onto, made + 1] = layer.get((onto, made + 1), 0) | self._swung(
                            squares, facing, onto
                        )
        return layer

    def ends(self) -> set[Square]:
        squares = 0
        for layer in self.layers[self.fewest :]:
            for more in layer.values():
                squares |= more
        left, bottom = self.ship.at[0] - self.margin, self.ship.at[1] - self.margin
        bits = enumerate(reversed(f"{squares:b}"))
        return {(left + i % self.width, bottom + i // self.width) for i, bit in bits if bit == "1"}

    def courses_to(self, square: Square) -> Iterator[tuple[Facing, Legs]]:
        """For each facing that can be had there, the course with the fewest turns."""
        bit, found = self.bit(square), set()
        endings = [
            (made, length, facing)
            for length in range(self.fewest, len(self.layers))
            for (facing, made), squares in self.layers[length].items()
            if squares & bit
        ]
        for made, length, facing in sorted(endings):
            if facing not in found:
                found.add(facing)
                yield facing, self._traced(square, facing, made, length)

    def _traced(self, square: Square, facing: Facing, made: int, length: int) -> Legs:
        """Work back from the end of a course to its start."""
        backward: Legs = ()
        while length or made:
            bit, behind = self.bit(square), grid.ahead(square, facing, -1)
            came = length and self.layers[length - 1].get((facing, made), 0) & self.bit(behind)
            if came and not self.edges[facing] & bit:
                backward, square, length = joined(backward, "f"), behind, length - 1
                continue
            made -= 1
            left = grid.turned(facing, -1)
            turned_right = self._swung(self.layers[length].get((left, made), 0), left, facing) & bit
            backward = joined(backward, "r" if turned_right else "l")
            facing = left if turned_right else grid.turned(facing, 1)
        return backward[::-1]


def can_fly(state: Battle) -> bool:
    turn = state.turn
    if not state.initiative.acting or not turn.at_helm or turn.moved:
        return False
    return not (turn.declared and state.ship.out_of_control)


def _needs_check(state: Battle, speed: Speed) -> bool:
    return not state.turn.declared and change_dc(state, state.ship, speed) is not None


def reach(state: Battle, stunts: bool) -> Sequence[Area]:
    if not can_fly(state):
        return ()
    speeds, none = open_speeds(state), set[Square]()
    free = none.union(*(Flood(state, s, careful=True).ends() for s in speeds if not _needs_check(state, s)))
    risky = none.union(*(Flood(state, s, careful=False).ends() for s in speeds if stunts)) - free
    areas: list[tuple[Risk, set[Square]]] = [("free", free), ("stunt", risky)]
    return [Area(risk, Shape(squares=tuple(sorted(squares)))) for risk, squares in areas if squares]


def routes(state: Battle, point: Point) -> Sequence[Route[Order]]:
    if not can_fly(state):
        return ()
    ship, square = state.ship, (round(point[0]), round(point[1]))
    best: dict[Facing, tuple[tuple[int, ...], Route[Order]]] = {}
    for speed in open_speeds(state):
        if grid.distance(ship.at, square) > span(state, ship, speed)[1]:
            continue
        courses = dict(Flood(state, speed, careful=False).courses_to(square))
        courses.update(Flood(state, speed, careful=True).courses_to(square) if courses else ())
        for facing, legs in courses.items():
            rank, route = _ranked(state, speed, facing, legs)
            if facing not in best or rank < best[facing][0]:
                best[facing] = rank, route
    return [route for _, route in sorted(best.values(), key=lambda ranked: ranked[0])]


def _ranked(state: Battle, speed: Speed, facing: Facing, legs: Legs) -> tuple[tuple[int, ...], Route[Order]]:
    ship = state.ship
    risks = [f"avoid {hazard.name}" for hazard in hazards_on(state, ship, legs)]
    hazards = len(risks)
    if _needs_check(state, speed):
        risks.insert(0, f"DC {change_dc(state, ship, speed)} for the speed")
    label = ", ".join(
        [f"{counted(squares_in(legs), 'square')} at {TITLES[speed]}", f"facing {facing}", *risks]
    )
    order = Fly(legs, None if speed == ship.speed else speed)
    rank = (len(risks), hazards, turns_in(legs), abs(SPEEDS[speed] - SPEEDS[ship.speed]))
    return rank, Route(order, grid.degrees(facing), "stunt" if risks else "free", label)
