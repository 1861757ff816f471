"""A scenario and its vehicles, with every figure that follows from a vehicle's block alone."""

import math
from collections import Counter
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from hardturn.core import dice, scenario
from hardturn.core.errors import Malformed
from hardturn.core.fields import Bonus, Count, DiceText, Feet, Footprint, HitPoints, Name, OnGrid
from hardturn.core.grid import Diagonals, Facing
from hardturn.systems.pathfinder import tables
from hardturn.systems.pathfinder.fittings import Animal, Character, Propulsion, Weapon, note
from hardturn.systems.pathfinder.ground import Terrain
from hardturn.systems.pathfinder.space import HEADINGS, Box, Heading, Outline
from hardturn.systems.pathfinder.tables import DEVICES, MATERIALS, SPACE, Device, Energy, Material

Attitude = Literal["hostile", "unfriendly", "indifferent", "friendly", "helpful"]
Look = Literal["chariot", "wagon", "walker", "boat", "galley", "sailing ship", "airship", "dragon", "glider"]
Damage = Annotated[int, Meta(ge=0, le=2_000_000)]


class Settings(scenario.Settings, frozen=True, kw_only=True, cache_hash=True):
    combat: Annotated[bool, note("In combat the driving DC is 20. Out of it, 5, and drivers take 10.")] = True
    diagonals: Annotated[Diagonals, note("Alternating diagonals cost 5 ft, then 10 ft.")] = "alternating"
    wide_turns: Annotated[bool, note("A turn sweeps a square as long as the vehicle.")] = False
    wind_toward: Annotated[Facing | None, note("Where the wind blows to. Sails double with it.")] = None
    wind_speed_ft: Annotated[Feet, note("At 0 there is a calm, and sails give nothing.")] = field(
        default=30, name="wind_speed"
    )
    current_toward: Annotated[Facing | None, note("Where the water flows to.")] = None
    current_speed_ft: Annotated[Feet, note("The top speed that the water gives.")] = field(
        default=30, name="current_speed"
    )
    hand_ac: Annotated[Bonus, note("Stand-in: the AC of unnamed crew, before cover.")] = 12
    clearance_ft: Annotated[Feet, note("Stand-in: this far apart in height, things pass.")] = field(
        default=15, name="clearance"
    )


class Part(Struct, frozen=True, gc=False):
    """Something on a vehicle with hit points of its own."""

    name: str
    role: Literal["propulsion", "device", "animal"]
    hp: int
    hardness: int = 0
    ac: int | None = None
    """None where it shares the vehicle's."""
    doubled: tuple[Energy, ...] = ()


class VehicleSheet(scenario.Combatant, frozen=True, kw_only=True, dict=True, cache_hash=True):
    at: Annotated[OnGrid, note("The middle of the hull, in 5-ft squares: x to the east, y to the north.")]
    facing: Annotated[Heading, note("Vehicles turn by right angles.")] = "N"
    speed_ft: Annotated[Feet, note("Its speed as the battle starts.")] = field(default=0, name="speed")
    altitude_ft: Annotated[Feet, note("Aircraft only.")] = field(default=0, name="altitude")
    type: Annotated[Literal["land", "water", "air"], note("What it travels on.")] = "land"
    squares: Annotated[int | None, note("Its size. The footprint gives it if this is left out.")] = None
    footprint: Annotated[Footprint | None, note("Length and width in squares, without the team.")] = None
    material: Annotated[Material, note("Gives hit points and hardness.")] = "wood"
    treated: Annotated[bool, note("A magically treated hull: double hit points and hardness.")] = False
    hp: Annotated[HitPoints | None, note("Replaces the figure from squares and material.")] = None
    broken_at: Annotated[Count | None, note("Replaces the most hit points at which it is broken.")] = None
    damage: Annotated[Damage | None, note("Hit points already lost.")] = None
    part_damage: Annotated[
        tuple[tuple[Name, Damage], ...], note('Hit points already lost by parts: [["sails", 40]].')
    ] = ()
    hardness: Annotated[Count | None, note("Replaces the material's.")] = None
    ac: Annotated[Bonus | None, note("Replaces the base AC for its size.")] = None
    cmb: Annotated[Bonus | None, note("Replaces the CMB for its size. CMD is 10 more.")] = None
    save: Annotated[Bonus, note("Base Fortitude and Reflex.")] = 0
    ram_damage: Annotated[DiceText, note("Replaces the dice for its size.")] = ""
    ram: Annotated[bool, note("Whether a ram is fitted.")] = False
    cover: Annotated[Count, note("Added to the AC of those aboard, and half of it to Reflex.")] = 2
    max_speed_ft: Annotated[Feet | None, note("A listed top speed, which no propulsion exceeds.")] = field(
        default=None, name="max_speed"
    )
    acceleration_ft: Annotated[Feet | None, note("A listed acceleration, likewise.")] = field(
        default=None, name="acceleration"
    )
    launch_ft: Annotated[Feet | None, note("Its acceleration from a standstill.")] = field(
        default=None, name="launch"
    )
    propulsion: Annotated[tuple[Propulsion, ...], Meta(max_length=8), note("Else its team, or magic.")] = ()
    team: Annotated[tuple[Animal, ...], Meta(max_length=8), note("The creatures that pull it.")] = ()
    attitude: Annotated[Attitude, note("Of intelligent pullers or rowers to the driver.")] = "indifferent"
    device: Annotated[Device | None, note("The driving device. The propulsion suggests one.")] = None
    device_treated: Annotated[bool, note("Doubles the device's hit points and hardness.")] = False
    helm: Annotated[Literal["fore", "middle", "aft"], note("Where the driving space is.")] = "fore"
    driving_space: Annotated[int, Meta(ge=1, le=100), note("Its squares: one person fits in each.")] = 2
    complement: Annotated[Count, note("The crew that it needs besides the driver.")] = 0
    rowed_complement: Annotated[Count, note("The crew that it needs while rowed, if more.")] = 0
    hands: Annotated[Count | None, note("Unnamed crew aboard. A full complement if left out.")] = None
    mounts: Annotated[tuple[Count, Count] | None, note("Room for so many Large, or Huge, engines.")] = None
    decks: Annotated[Count, note("For the stat block.")] = 1
    price_gp: Annotated[Damage, note("For the stat block.")] = field(default=0, name="price")
    look: Annotated[Look | None, note("Its picture on the map.")] = None
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=60), note("Its siege engines.")] = field(
        default=(), name="weapon"
    )
    crew: Annotated[tuple[Character, ...], Meta(max_length=100), note("Those who take turns.")] = ()

    def __post_init__(self) -> None:
        if self.squares is None and self.footprint is None:
            raise Malformed('Give "squares" or a "footprint", or start from the library with "like".')
        if not 2 <= self.area <= 3600:
            raise Malformed(f"A vehicle fills from 2 to 3,600 squares, not {self.area:,}.")

    @cached_property
    def area(self) -> int:
        return math.prod(self.footprint or ()) if self.squares is None else self.squares

    @cached_property
    def hull(self) -> tuple[int, int]:
        """Length and width. Without a footprint it is about half as wide as long."""
        width = max(round(math.sqrt(self.area / 1.75)), 1)
        return self.footprint or (math.ceil(self.area / width), width)

    @cached_property
    def row(self) -> tables.SizeRow:
        return tables.size_row(self.area)

    @property
    def built_hp(self) -> int:
        return MATERIALS[self.material].hp_per_square * self.area * (1 + self.treated)

    @property
    def built_hardness(self) -> int:
        return MATERIALS[self.material].hardness * (1 + self.treated)

    @cached_property
    def max_hp(self) -> int:
        return self.hp or self.built_hp

    @cached_property
    def broken_hp(self) -> int:
        return tables.broken_at(self.max_hp) if self.broken_at is None else self.broken_at

    @cached_property
    def hull_hardness(self) -> int:
        return self.built_hardness if self.hardness is None else self.hardness

    @cached_property
    def base_ac(self) -> int:
        return self.row.ac if self.ac is None else self.ac

    @cached_property
    def base_cmb(self) -> int:
        return self.row.cmb if self.cmb is None else self.cmb

    @cached_property
    def ram_dice(self) -> dice.Dice:
        return dice.parse(self.ram_damage or self.row.ram_damage)

    @property
    def load(self) -> int:
        """In vehicle squares, weighed by the material."""
        return self.area * MATERIALS[self.material].weight

    @cached_property
    def methods(self) -> tuple[Propulsion, ...]:
        if self.team and all(method.kind != "pulled" for method in self.propulsion):
            return (Propulsion(kind="pulled"), *self.propulsion)
        return self.propulsion or (Propulsion(kind="magic"),)

    @cached_property
    def animals(self) -> dict[str, Animal]:
        """Each creature in harness, by a name of its own: "horse 2"."""
        each = [animal for animal in self.team for _ in range(animal.count)]
        return {a.name.lower() + (f" {i}" if len(each) > 1 else ""): a for i, a in enumerate(each, 1)}

    @cached_property
    def driving_device(self) -> Device:
        usual: dict[str, Device] = {"pulled": "reins", "alchemical": "throttle", "magic": "magic item"}
        steered: Device = "rudder" if self.type == "water" else "wheel"
        return self.device or usual.get(self.methods[0].kind, steered)

    @cached_property
    def parts(self) -> dict[str, Part]:
        parts, sail_squares = [], 0
        for method in self.methods:
            if row := method.row:
                squares, times = self.squares_of(method), 1 + method.treated
                hp = row.hp_per_square * squares * times
                parts.append(Part(method.title, "propulsion", hp, row.hardness * times, None, row.doubled))
                sail_squares += squares * (row is tables.SAILS)
        device, times = DEVICES[self.driving_device], 1 + self.device_treated
        hp = device.hp * times * (max(sail_squares, 1) if self.driving_device == "rigging" else 1)
        parts.append(Part(self.driving_device, "device", hp, device.hardness * times, device.ac))
        parts += [Part(name, "animal", animal.hp, 0, animal.ac) for name, animal in self.animals.items()]
        return {part.name: part for part in parts}

    def squares_of(self, method: Propulsion) -> int:
        """Of a sail, dirigible or engine. The shares used when none is given are stand-ins."""
        share = 0.1 if method.kind == "alchemical" else 2 if method.dirigible else 0.5
        return method.squares or math.ceil(self.load * share)

    @cached_property
    def outline(self) -> Outline:
        """The team stands in ranks ahead of the hull, two alike to a space."""
        length, width = self.hull
        side = max((SPACE[animal.size] for animal in self.team), default=1)
        alike = Counter((animal.name, animal.size) for animal in self.animals.values())
        spaces = sum(math.ceil(count / 2) for count in alike.values())
        width = max(width, side)
        ranks = math.ceil(spaces / (width // side))
        return Outline(length // 2 + ranks * side, (length - 1) // 2, (width - 1) // 2, width // 2)

    @cached_property
    def boxes(self) -> dict[Heading, Box]:
        return {facing: self.outline.box(facing) for facing in HEADINGS}

    @cached_property
    def engines(self) -> dict[str, Weapon]:
        return {weapon.name: weapon for weapon in self.weapons}


class Scenario(scenario.Scenario, frozen=True, kw_only=True):
    rules: Settings = field(default_factory=Settings)
    vehicles: tuple[VehicleSheet, ...] = field(default=(), name="vehicle")
    creatures: tuple[Character, ...] = field(default=(), name="creature")
    terrain: tuple[Terrain, ...] = ()
