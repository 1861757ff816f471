"""What a scenario says: ships, crews, weapons, terrain and the house tables."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from hardturn.core.dice import parse
from hardturn.core.errors import Malformed
from hardturn.core.fields import Bonus, DiceText, Footprint, HitPoints, Name, OnGrid
from hardturn.core.grid import Facing, Square
from hardturn.core.scenario import Block, Combatant, Scenario, Settings
from hardturn.core.scene import Ground, Silhouette
from hardturn.core.terrain import Tract

Size = Literal["fighter", "transport", "frigate", "cruiser", "station"]
Speed = Literal["docking", "cruising", "attack", "ramming"]
Edge = Literal["advantage", "normal", "disadvantage"]
Arc = Literal["front", "starboard", "rear", "port", "turret"]

SIZES: dict[Size, int] = {"fighter": 1, "transport": 2, "frigate": 3, "cruiser": 4, "station": 5}
SPEEDS: dict[Speed, int] = {"docking": 0, "cruising": 1, "attack": 2, "ramming": 3}
FOOTPRINTS: dict[Size, tuple[int, int]] = {
    "fighter": (1, 1),
    "transport": (1, 1),
    "frigate": (3, 1),
    "cruiser": (5, 3),
    "station": (5, 5),
}
HELM = "helm"
LONGEST_MOVE = 200
MOST_HAZARD_DICE = 100

Squares = Annotated[int, Meta(ge=0, le=1000, extra={"units": ("sq", "square", "squares")})]
Amount = Annotated[int, Meta(ge=0, le=1_000_000, extra={"units": ("hp",)})]
_Distance = Annotated[int, Meta(ge=0, le=LONGEST_MOVE)]
_Span = Annotated[tuple[_Distance, _Distance], Meta(description="The fewest and most squares in a move.")]
_Turns = Annotated[int, Meta(ge=0, le=8, description="Turns of 45 degrees in a move.")]
_Attacks = Annotated[Edge, Meta(description="How attacks against the ship are rolled.")]
_Hazards = Annotated[Edge, Meta(description="How its pilot rolls to avoid a hazard.")]


class Band(Struct, frozen=True, kw_only=True):
    """One row of the speed table. Each row is a type, so that a house table can change a single figure."""

    squares: _Span
    turns: _Turns
    attacks: _Attacks = "normal"
    hazards: _Hazards = "normal"

    def __post_init__(self) -> None:
        if self.squares[0] > self.squares[1]:
            raise Malformed(f"Give the fewest squares first: [{self.squares[1]}, {self.squares[0]}].")


class Docking(Band, frozen=True, kw_only=True):
    squares: _Span = (0, 1)
    turns: _Turns = 4
    attacks: _Attacks = "advantage"
    hazards: _Hazards = "advantage"


class Cruising(Band, frozen=True, kw_only=True):
    squares: _Span = (2, 4)
    turns: _Turns = 3


class Attack(Band, frozen=True, kw_only=True):
    squares: _Span = (5, 8)
    turns: _Turns = 2


class Ramming(Band, frozen=True, kw_only=True):
    squares: _Span = (9, 12)
    turns: _Turns = 1
    attacks: _Attacks = "disadvantage"
    hazards: _Hazards = "disadvantage"


class Rules(Settings, frozen=True, kw_only=True, cache_hash=True):
    speed_change_dc: Annotated[
        Literal["examples", "formula"],
        Meta(description="5 a step, as the published examples have it, or the printed 5 + 5 a step."),
    ] = "examples"
    docking: Annotated[Docking, Meta(description="Docking speed (stand-in).")] = Docking()
    cruising: Annotated[Cruising, Meta(description="Cruising speed (stand-in).")] = Cruising()
    attack: Annotated[Attack, Meta(description="Attack speed (stand-in).")] = Attack()
    ramming: Annotated[Ramming, Meta(description="Ramming speed (stand-in).")] = Ramming()
    hazard_dc: Annotated[Bonus, Meta(description="To avoid a fighter-sized hazard (stand-in).")] = 10
    hazard_dc_per_size: Annotated[Bonus, Meta(description="Added for each larger size (stand-in).")] = 2
    hazard_damage: Annotated[DiceText, Meta(description="For each size of what is hit (stand-in).")] = "2d10"
    tractor_pull: Annotated[_Distance, Meta(description="Squares that a beam pulls (stand-in).")] = 1

    def __post_init__(self) -> None:
        if not self.hazard_damage or parse(self.hazard_damage).count > MOST_HAZARD_DICE:
            raise Malformed(f'"hazard_damage" needs up to {MOST_HAZARD_DICE} dice, such as "2d10", or "0".')

    def band(self, speed: Speed) -> Band:
        band: Band = getattr(self, speed)
        return band


class Weapon(Block, frozen=True, kw_only=True, dict=True):
    damage: Annotated[DiceText, Meta(description="Dice, such as 3d8. A tractor beam has none.")] = ""
    tractor: Annotated[bool, Meta(description="A hit takes hold of the target instead of harming it.")] = (
        False
    )
    range: Annotated[Squares, Meta(description="In squares, between the nearest parts of the hulls.")] = 6
    long_range: Annotated[Squares, Meta(description="It reaches this far with disadvantage.")] = 0
    arc: Annotated[Arc, Meta(description="Where it can fire. A turret fires all round.")] = "front"
    station: Annotated[Name, Meta(description="Whoever is at this station fires it.")] = HELM
    bonus: Annotated[Bonus, Meta(description="Added to its attack rolls.")] = 0

    def __post_init__(self) -> None:
        if self.tractor == bool(self.damage):
            raise Malformed('A weapon needs either "damage", such as "3d8", or "tractor = true", not both.')

    @cached_property
    def reach(self) -> int:
        return max(self.range, self.long_range)


class CrewSheet(Block, frozen=True, kw_only=True):
    station: Annotated[Name, Meta(description='"helm" for the pilot, or a weapon\'s station.')] = HELM
    piloting: Annotated[Bonus, Meta(description="The whole bonus on Pilot Checks.")] = 0
    gunnery: Annotated[Bonus, Meta(description="The whole bonus on attack rolls.")] = 0
    dex: Annotated[Bonus, Meta(description="The Dexterity modifier, for initiative.")] = 0
    hp: Annotated[HitPoints, Meta(description="Only the GM's damage reaches the crew.")] = 10
    damage: Annotated[Amount, Meta(description="Hit points already lost as the battle starts.")] = 0
    initiative_count: Annotated[Bonus | None, Meta(description="Fixes the count instead of rolling.")] = None


class ShipSheet(Combatant, frozen=True, kw_only=True, cache_hash=True, dict=True):
    size: Annotated[Size, Meta(description="Its size category.")] = "fighter"
    hp: Annotated[HitPoints, Meta(description="Hit points when undamaged.")]
    damage: Annotated[Amount, Meta(description="Hit points already lost as the battle starts.")] = 0
    ac: Annotated[Bonus, Meta(description="Armor Class.")] = 12
    threshold: Annotated[Amount, Meta(description="A hit for less damage than this does none.")] = 0
    handling: Annotated[Bonus, Meta(description="Added to Pilot Checks.")] = 0
    at: Annotated[OnGrid, Meta(description="Its middle square. x grows to the east, y to the north.")]
    facing: Annotated[Facing, Meta(description="Where its bow points.")] = "N"
    speed: Annotated[Speed | None, Meta(description="Last round's speed: cruising, if it can.")] = None
    top_speed: Annotated[Speed, Meta(description="The fastest that it can declare.")] = "ramming"
    footprint: Annotated[Footprint | None, Meta(description="Length and width, if not its size's.")] = None
    silhouette: Annotated[Silhouette | None, Meta(description="How it is drawn, if not by size.")] = None
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=40, description="Guns and tractor beams.")] = (
        field(default=(), name="weapon")
    )
    crew: Annotated[tuple[CrewSheet, ...], Meta(max_length=40, description="Those who take turns.")] = ()

    def __post_init__(self) -> None:
        if self.size == "fighter" and self.outline != (1, 1):
            raise Malformed('A fighter fills one square. Leave out "footprint", or give a larger "size".')

    @cached_property
    def outline(self) -> tuple[int, int]:
        return self.footprint or FOOTPRINTS[self.size]

    @cached_property
    def can_dodge(self) -> bool:
        return SIZES[self.size] <= SIZES["transport"]

    @cached_property
    def radius(self) -> int:
        """How far its hull can reach from its middle square."""
        return max(self.outline) // 2


class Terrain(Tract, frozen=True, kw_only=True):
    """One object to be avoided, however many squares it fills."""

    name: Annotated[Name, Meta(description="What the log calls it.")] = "the asteroid"
    kind: Annotated[Ground, Meta(description="How it is drawn.")] = "rock"
    size: Annotated[Size, Meta(description="Sets the DC to avoid it and its damage.")] = "transport"


class Chart(Struct, frozen=True, dict=True):
    """All the terrain, indexed by square when it is first needed."""

    terrain: tuple[Terrain, ...] = ()

    @cached_property
    def squares(self) -> dict[Square, tuple[Terrain, ...]]:
        squares: dict[Square, tuple[Terrain, ...]] = {}
        for terrain in self.terrain:
            for square in dict.fromkeys(terrain.filled()):
                squares[square] = (*squares.get(square, ()), terrain)
        return squares


class Encounter(Scenario, frozen=True, kw_only=True):
    rules: Rules = field(default_factory=Rules)
    ships: Annotated[tuple[ShipSheet, ...], Meta(description="Every ship and station.")] = field(
        default=(), name="ship"
    )
    terrain: Annotated[tuple[Terrain, ...], Meta(description="Asteroids, debris and walls.")] = ()
