"""What changes in a battle."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from hardturn.core import state
from hardturn.core.fields import Name
from hardturn.core.grid import Square
from hardturn.core.state import Figure, Piece
from hardturn.systems.pathfinder.fittings import Character
from hardturn.systems.pathfinder.ground import Ground
from hardturn.systems.pathfinder.orders import Fire
from hardturn.systems.pathfinder.sheets import Settings, VehicleSheet
from hardturn.systems.pathfinder.space import Box, Heading
from hardturn.systems.pathfinder.tables import RANK, SPACE

DEAD_AT_HP = -10
Amount = Annotated[int, Meta(ge=0)]
Distance = Annotated[int, Meta(ge=0, extra={"units": ("ft", "feet")})]


class Vehicle(Struct, kw_only=True):
    sheet: VehicleSheet
    name: str
    side: Name
    at: Square
    facing: Heading
    hp: int
    speed_ft: Distance = field(default=0, name="speed")
    altitude_ft: Distance = field(default=0, name="altitude")
    hands: Amount = 0
    hands_lost: Amount = 0
    driver: str = ""
    part_damage: dict[str, Amount] = {}
    stowed: tuple[str, ...] = ()
    listed_as_stowed: tuple[str, ...] = ()
    """What the sheet last said, so that an edit to it is noticed."""
    to_load: dict[str, Amount] = {}
    to_aim: dict[str, Amount] = {}
    """Full-round actions that each siege engine still needs."""
    aided_by: tuple[str, ...] = ()
    moved_round: int = 0
    changing_hands: bool = False
    """It stays where it is on a new driver's first turn."""
    device_disabled: bool = False
    team_stunned: bool = False
    team_prone: bool = False
    prone: bool = False
    righting: Amount = 0
    sinks_in: Amount | None = None
    fallen_ft: Distance | None = None
    """How far it has dropped, while it is falling."""
    fate: Literal["", "destroyed", "sunk", "fled"] = ""

    @property
    def box(self) -> Box:
        west, south, east, north = self.sheet.boxes[self.facing]
        x, y = self.at
        return west + x, south + y, east + x, north + y

    @property
    def rank(self) -> int:
        return RANK[self.sheet.row.size]

    @property
    def broken(self) -> bool:
        return self.hp <= self.sheet.broken_hp

    @property
    def sound(self) -> bool:
        """Neither wrecked nor gone."""
        return self.hp > 0 and not self.fate

    @property
    def on_map(self) -> bool:
        return self.fate not in ("sunk", "fled")

    def part_hp(self, part: str) -> int:
        return self.sheet.parts[part].hp - self.part_damage.get(part, 0)

    def is_ready(self, engine: str) -> bool:
        return not (self.to_load.get(engine) or self.to_aim.get(engine))

    def team(self) -> list[str]:
        """The creatures still on their feet or able to rise."""
        return [name for name in self.sheet.animals if self.part_hp(name) > 0]


class Person(Struct, kw_only=True):
    sheet: Character
    name: str
    side: Name
    hp: int
    aboard: str = ""
    at: Square | None = None
    on_foot: bool = False
    """Tells the GM's setting of `aboard` from a setting of `at`, which both leave a character with both."""
    at_helm: bool = False
    """In the driving space."""
    drove: str = ""
    """The vehicle that moves on this character's turn, even once they have left its controls."""
    prone: bool = False
    holds: str = ""
    reacted: bool = False
    has_acted: bool = False
    """Until then a character is flat-footed."""
    fate: Literal["", "overboard", "fled"] = ""

    @property
    def able(self) -> bool:
        return self.hp > 0 and not self.fate

    @property
    def rank(self) -> int:
        return RANK[self.sheet.size]

    @property
    def under_cover(self) -> bool:
        """Below decks. The driving space is always in the open."""
        return self.sheet.sheltered and bool(self.aboard) and not self.at_helm

    @property
    def altitude_ft(self) -> int:
        return 0

    @property
    def box(self) -> Box:
        """Only for someone on foot."""
        assert self.at is not None
        return self.box_at(self.at)

    def box_at(self, at: Square) -> Box:
        beyond = SPACE[self.sheet.size] - 1
        return at[0], at[1], at[0] + beyond, at[1] + beyond


Unit = Vehicle | Person


class Standing(Struct, frozen=True, gc=False):
    """A character as a piece on the map."""

    name: str
    side: str
    at: Square


class Actions(Struct):
    standard: bool = True
    move: bool = True
    swift: bool = True
    tried_controls: bool = False


class State(state.State, kw_only=True):
    rules: Settings
    ground: Ground
    at_sea: bool = False
    vehicles: dict[str, Vehicle] = field(default_factory=dict)
    people: dict[str, Person] = field(default_factory=dict)
    wall_damage: dict[str, int] = field(default_factory=dict)
    """By square, as "x,y"."""
    readied: dict[str, Fire] = field(default_factory=dict)
    actions: Actions = field(default_factory=Actions)

    @property
    def actor(self) -> Person:
        return self.people[self.initiative.acting]

    def unit(self, name: str) -> Unit:
        return self.vehicles.get(name) or self.people[name]

    def body(self, unit: Unit) -> Unit:
        """What stands on the map for a unit: itself, or the vehicle that it is aboard."""
        return self.vehicles[unit.aboard] if isinstance(unit, Person) and unit.aboard else unit

    def place_of(self, unit: Unit) -> Square:
        at = self.body(unit).at
        assert at is not None
        return at

    def bodies(self) -> list[Unit]:
        """Everything that takes up room on the map."""
        bodies: list[Unit] = [v for v in self.vehicles.values() if not v.fate or v.on_map]
        return bodies + [p for p in self.people.values() if not p.aboard and p.able]

    def occupants(self, vehicle: Vehicle) -> list[Person]:
        return [person for person in self.people.values() if person.aboard == vehicle.name]

    def driven(self) -> Vehicle | None:
        """The vehicle whose controls the acting character holds."""
        vehicle = self.vehicles.get(self.actor.aboard)
        return vehicle if vehicle and vehicle.driver == self.initiative.acting else None

    def has_to_move(self, vehicle: Vehicle) -> bool:
        return vehicle.moved_round < self.initiative.round and not vehicle.changing_hands

    def figures(self) -> Iterator[Figure]:
        for vehicle in self.vehicles.values():
            yield Figure(vehicle.name, vehicle.side, active=vehicle.sound)
        for person in self.people.values():
            yield Figure(person.name, person.side, person.aboard, takes_turns=True, active=person.able)

    def contenders(self) -> Sequence[Piece]:
        """A falling aircraft counts until it lands, so that no battle ends with a fall unresolved."""
        pieces: dict[str, Piece] = {}
        vehicles = self.vehicles
        for person in self.people.values():
            if person.hp <= 0 or person.fate:
                continue
            if person.at is not None and not person.aboard:
                pieces[person.name] = Standing(person.name, person.side, person.at)
                continue
            vehicle = vehicles[person.aboard]
            if (vehicle.hp > 0 and not vehicle.fate) or vehicle.fallen_ft is not None:
                if vehicle.side == person.side:
                    pieces[vehicle.name] = vehicle
                else:
                    pieces[person.name] = Standing(person.name, person.side, vehicle.at)
        return list(pieces.values())

    def find(self, name: str) -> Struct:
        return self.unit(name)

    def remove(self, name: str) -> None:
        gone = [name, *(person.name for person in self.people.values() if person.aboard == name)]
        self.vehicles.pop(name, None)
        for each in gone:
            self.people.pop(each, None)
            self.initiative.leave(each)
        for vehicle in self.vehicles.values():
            vehicle.driver = "" if vehicle.driver in gone else vehicle.driver
            vehicle.aided_by = tuple(helper for helper in vehicle.aided_by if helper not in gone)
        for person in self.people.values():
            person.drove = "" if person.drove in gone else person.drove
            person.holds = "" if person.holds in gone else person.holds
        self.readied = {
            who: shot for who, shot in self.readied.items() if who not in gone and shot.target not in gone
        }
