"""Where a road battle stands."""

import math
from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta, Struct, field

from hardturn.core import state
from hardturn.core.fields import Count, HitPoints, Metres, Name
from hardturn.core.geometry import Point
from hardturn.core.state import Figure, Piece
from hardturn.systems.flarefall import compass
from hardturn.systems.flarefall.ground import Landscape
from hardturn.systems.flarefall.sheets import Crew, Direction, Settings, VehicleSheet, Weapon

BASE_HP = 3
_Tally = Annotated[int, Meta(ge=0)]
_HitPointsLeft = Annotated[int, Meta(ge=0, le=1_000_000)]


def full_hp(sheet: Crew | VehicleSheet) -> int:
    if isinstance(sheet, VehicleSheet):
        return sheet.hp
    return sheet.hp or max(1, BASE_HP + sheet.vigor)


class Vehicle(Struct, kw_only=True):
    sheet: VehicleSheet
    name: Name
    side: Name
    hp: _HitPointsLeft
    at: Point
    facing: Direction
    moving: Metres
    """With `facing`, its last piloted move."""
    pilot: str = ""
    riders: list[str] = []
    """Everyone aboard: the pilot and the downed too."""
    moved_in_round: _Tally = 0
    fled: bool = False
    hp_lost: Count | None = None
    """What the Plot Twister has just set, until `settle` turns it into hit points."""
    max_hp: HitPoints | None = None
    """The sheet's `hp` again, so that `settle` can tell a lowered maximum from raised hit points."""

    @property
    def heading(self) -> float:
        return compass.degrees(self.facing)


class Character(Struct, kw_only=True):
    sheet: Crew
    name: Name
    side: Name
    hp: _HitPointsLeft
    at: Point | None = None
    """None while aboard."""
    aboard: str = ""
    spent: _Tally = 0
    """This turn: a player's action points, or an NPC's actions."""
    carried: _Tally = 0
    """Action points carried over from the last turn."""
    drove_in_round: _Tally = 0
    fled: bool = False
    facing: Direction | None = None
    """Only for drawing: the way they last went or attacked on foot."""
    hp_lost: Count | None = None
    max_hp: HitPoints | None = None


Unit = Vehicle | Character


class Foothold(Struct, frozen=True, gc=False):
    """Where someone holds the field for their side without a vehicle of its own."""

    name: str
    side: str
    at: Point


def is_able(unit: Unit) -> bool:
    return unit.hp > 0 and not unit.fled


class State(state.State, kw_only=True):
    rules: Settings
    landscape: Landscape
    vehicles: dict[str, Vehicle] = field(default_factory=dict)
    characters: dict[str, Character] = field(default_factory=dict)
    dents: dict[str, int] = field(default_factory=dict)
    """Damage taken this turn that has not yet cost a hit point."""
    coasted_in_round: int = 0
    """The last round in which count 0 came up."""

    @property
    def actor(self) -> Character:
        return self.characters[self.initiative.acting]

    def figures(self) -> Iterator[Figure]:
        for vehicle in self.vehicles.values():
            yield Figure(vehicle.name, vehicle.side, active=is_able(vehicle))
        for character in self.characters.values():
            yield Figure(character.name, character.side, character.aboard, True, is_able(character))

    def contenders(self) -> Sequence[Piece]:
        pieces: dict[str, Piece] = {}
        for character in self.characters.values():
            if character.hp and not character.fled:
                if character.at:
                    pieces[character.name] = character  # type: ignore[assignment]  # On foot, so it has a place.
                elif (vehicle := self.vehicles[character.aboard]).side == character.side:
                    pieces[vehicle.name] = vehicle
                else:
                    pieces[character.name] = Foothold(character.name, character.side, vehicle.at)
        return list(pieces.values())

    def find(self, name: str) -> Unit:
        return self.characters.get(name) or self.vehicles[name]

    def remove(self, name: str) -> None:
        self.dents.pop(name, None)
        if name in self.vehicles:
            for rider in list(self.vehicles[name].riders):
                self.remove(rider)
            del self.vehicles[name]
        else:
            self.unseat(self.characters.pop(name))
            self.initiative.leave(name)

    def unseat(self, character: Character) -> None:
        """Strike a character off their vehicle, and out of its pilot's seat."""
        if vehicle := self.vehicles.get(character.aboard):
            vehicle.riders.remove(character.name)
            if vehicle.pilot == character.name:
                vehicle.pilot = ""
        character.aboard = ""

    def body(self, unit: Unit) -> Unit:
        """What stands on the map for a unit: itself, or the vehicle that it rides."""
        return self.vehicles[unit.aboard] if isinstance(unit, Character) and unit.aboard else unit

    def place(self, unit: Unit) -> Point:
        return unit.at or self.place(self.body(unit))

    def bodies(self) -> Iterator[Unit]:
        """All that is on the map in its own right, fallen or not."""
        yield from (vehicle for vehicle in self.vehicles.values() if not vehicle.fled)
        yield from (person for person in self.characters.values() if person.at and not person.fled)

    def gap_m(self, one: Unit, other: Unit) -> float:
        """Edge to edge. Someone aboard is measured from the vehicle."""
        one, other = self.body(one), self.body(other)
        apart_m = math.dist(self.place(one), self.place(other))
        return max(0.0, apart_m - (one.sheet.size + other.sheet.size) / 2)

    def riders(self, unit: Unit) -> list[Character]:
        return [self.characters[name] for name in unit.riders] if isinstance(unit, Vehicle) else []

    def piloted_by(self, character: Character) -> Vehicle | None:
        vehicle = self.vehicles.get(character.aboard)
        return vehicle if vehicle and vehicle.pilot == character.name else None

    def weapons(self, character: Character) -> tuple[Weapon, ...]:
        """Their own, and those mounted on a working vehicle that they ride."""
        vehicle = self.vehicles.get(character.aboard)
        return character.sheet.weapons + (vehicle.sheet.weapons if vehicle and vehicle.hp else ())

    def enemies(self, side: str) -> list[Character]:
        return [
            other
            for other in self.characters.values()
            if other.side != side and other.hp and not other.fled and other.side not in self.surrendered
        ]

    def adjusted(self, figure: int, stat: str, unit: Unit) -> int:
        """A figure from a sheet, with the Plot Twister's effects."""
        return figure + sum(bonus for bonus, _ in self.bonuses(stat, unit.name)) if self.effects else figure

    def speed(self, character: Character) -> int:
        speed = character.sheet.speed
        return self.adjusted(speed, "speed", character) if self.effects else speed

    def top_speed_m(self, vehicle: Vehicle) -> float:
        return min(max(0, vehicle.sheet.speed_m + self.adjusted(0, "speed", vehicle)), 10_000)

    def threshold(self, unit: Unit) -> int:
        threshold = unit.sheet.threshold
        return max(1, self.adjusted(threshold, "threshold", unit)) if self.effects else threshold
