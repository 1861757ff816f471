"""A starship battle as it stands."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct, field

from hardturn.core import grid
from hardturn.core.fields import HitPoints, Name
from hardturn.core.grid import Facing, Square
from hardturn.core.state import Figure, State
from hardturn.systems.starships.sheets import (
    HELM,
    Amount,
    Chart,
    CrewSheet,
    Rules,
    ShipSheet,
    Size,
    Speed,
    Weapon,
)


class Crew(Struct):
    sheet: CrewSheet
    hp: int
    station: Name
    max_hp: HitPoints
    damage: Amount | None = None

    @property
    def name(self) -> str:
        return self.sheet.name


class Ship(Struct, kw_only=True):
    sheet: ShipSheet
    side: Name
    at: Square
    facing: Facing
    speed: Speed
    hp: int
    crew: list[Crew]
    max_hp: HitPoints
    """The sheet's `hp` again, so that `settle` can tell a lowered maximum from raised hit points."""
    damage: Amount | None = None
    """What the GM has just set, until `settle` turns it into hit points."""
    last_distance: int = 0
    out_of_control: bool = False
    dodging: bool = False
    fled: bool = False
    loss_logged: bool = False
    """Whether its destruction has been dealt with, which tells a fresh `set NAME.hp 0` from an old wreck."""
    flown: bool = False
    """Whether it has had its pilot's turn this round."""
    fired: list[str] = []
    """The weapons used this round."""

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def size(self) -> Size:
        return self.sheet.size

    @property
    def in_play(self) -> bool:
        return self.hp > 0 and not self.fled

    def hull(self) -> tuple[Square, ...]:
        return grid.hull(self.at, self.facing, self.sheet.outline) if self.sheet.radius else (self.at,)

    def manning(self, station: str) -> Crew | None:
        for member in self.crew:
            if member.station == station and member.hp:
                return member
        return None

    def weapon(self, name: str) -> Weapon | None:
        for weapon in self.sheet.weapons:
            if weapon.name == name:
                return weapon
        return None

    def stations(self) -> list[str]:
        posts = [HELM, *(weapon.station for weapon in self.sheet.weapons)]
        return list(dict.fromkeys(posts + [member.sheet.station for member in self.crew]))


class Beam(Struct, frozen=True):
    source: str
    weapon: str
    target: str


class Turn(Struct, gc=False):
    """What the acting character has done so far."""

    at_helm: bool = False
    """Whether they fly the ship this turn. Someone who has just reached the helm does not."""
    declared: bool = False
    struggled: bool = False
    moved: bool = False
    acted: bool = False


class Battle(State, kw_only=True):
    rules: Rules
    chart: Chart
    ships: dict[str, Ship] = field(default_factory=dict)
    aboard: dict[str, str] = field(default_factory=dict)
    """Each character's ship."""
    beams: list[Beam] = field(default_factory=list)
    turn: Turn = field(default_factory=Turn)

    @property
    def ship(self) -> Ship:
        """The acting character's ship."""
        return self.ships[self.aboard[self.initiative.acting]]

    @property
    def actor(self) -> Crew:
        return self.member(self.initiative.acting)

    def ship_of(self, name: str) -> Ship:
        return self.ships[self.aboard[name]]

    def member(self, name: str) -> Crew:
        for member in self.ships[self.aboard[name]].crew:
            if member.sheet.name == name:
                return member
        raise KeyError(name)

    def is_able(self, name: str) -> bool:
        return name in self.aboard and self.ship_of(name).in_play and self.member(name).hp > 0

    def beams_on(self, ship: Ship) -> Sequence[Beam]:
        return [beam for beam in self.beams if beam.target == ship.name] if self.beams else ()

    def enemies_of(self, ship: Ship) -> list[Ship]:
        friendly = (ship.side, *self.surrendered)
        return [other for other in self.contenders() if other.side not in friendly]

    def figures(self) -> Iterator[Figure]:
        for ship in self.ships.values():
            yield Figure(ship.name, ship.side, active=ship.in_play)
            for member in ship.crew:
                yield Figure(member.name, ship.side, ship.name, True, ship.in_play and member.hp > 0)

    def contenders(self) -> list[Ship]:
        manned = []
        for ship in self.ships.values():
            if ship.hp and not ship.fled:
                for member in ship.crew:
                    if member.hp:
                        manned.append(ship)
                        break
        return manned

    def find(self, name: str) -> Ship | Crew:
        return self.ships[name] if name in self.ships else self.member(name)

    def remove(self, name: str) -> None:
        if name in self.ships:
            leaving = [member.name for member in self.ships.pop(name).crew]
            self.beams = [beam for beam in self.beams if name not in (beam.source, beam.target)]
        else:
            leaving = [name]
            self.ship_of(name).crew.remove(self.member(name))
        for member in leaving:
            del self.aboard[member]
            self.initiative.leave(member)


def gap(ship: Ship, other: Ship) -> int:
    """Squares between the nearest parts of two hulls."""
    return gap_from(ship, ship.at, ship.facing, other)


def gap_from(ship: Ship, at: Square, facing: Facing, other: Ship) -> int:
    """The gap that there would be with the ship at this place."""
    offset = (other.at[0] - at[0], other.at[1] - at[1])
    return _gap(facing, ship.sheet.outline, offset, other.facing, other.sheet.outline)


@lru_cache(maxsize=16_384)
def _gap(facing: Facing, outline: Square, offset: Square, other_facing: Facing, other_outline: Square) -> int:
    return grid.gap(grid.hull((0, 0), facing, outline), grid.hull(offset, other_facing, other_outline))
