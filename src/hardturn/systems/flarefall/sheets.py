"""What a scenario says: vehicles, characters, weapons, terrain and house settings."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from hardturn.core import scenario
from hardturn.core.errors import Malformed
from hardturn.core.fields import Count, DiceText, HitPoints, Metres, Name, OffGrid
from hardturn.core.grid import Facing
from hardturn.core.scenario import Block, Combatant
from hardturn.core.scene import Ground

ATTRIBUTES = ("vigor", "speed", "technique", "presence", "luck")
SOLID = ("wall", "rock", "building", "wreckage")

_IN_METRES = {"units": ("m", "metres", "meters")}
_Attribute = Annotated[int, Meta(ge=-9, le=100)]
_Dice = Annotated[DiceText, Meta(min_length=1)]
Direction = Facing | Annotated[float, Meta(ge=0, le=360, extra={"units": ("deg", "degrees")})]

Size = Annotated[float, Meta(ge=0.1, le=200, extra=_IN_METRES, description="Metres across. A person is 1.")]
Threshold = Annotated[int, Meta(ge=1, le=10_000, description="Damage in one turn that costs a hit point.")]
Place = Annotated[OffGrid, Meta(description="Metres east and north.")]
Lost = Annotated[Count, Meta(description="Hit points already lost when the battle starts.")]
Player = Annotated[bool, Meta(description="A player character, with action points. Otherwise an NPC.")]
Vigor = Annotated[_Attribute, Meta(description="Adds to hit points.")]
Speed = Annotated[_Attribute, Meta(description="Initiative, action points and avoiding crashes.")]
Technique = Annotated[_Attribute, Meta(description="Called Shots and avoiding crashes.")]
Other = Annotated[_Attribute, Meta(description="For rolls that the Plot Twister calls for.")]
Health = Annotated[HitPoints | None, Meta(description="Hit points, if not 3 + Vigor.")]
Actions = Annotated[int, Meta(ge=1, le=20, description="An NPC's actions in a turn.")]
Stride = Annotated[
    float, Meta(ge=1, le=1000, extra=_IN_METRES, description="Metres that an NPC walks for one action.")
]


class Weapon(Block, frozen=True, kw_only=True):
    damage: Annotated[_Dice, Meta(description="Its damage dice. There is no roll to hit.")]
    range_m: Annotated[Metres, Meta(description="In metres, edge to edge.")] = field(default=1, name="range")
    cost: Annotated[int, Meta(ge=1, le=100, description="Action points. An NPC pays one action.")] = 4
    two_handed: Annotated[bool, Meta(description="No use to a pilot who drove this round.")] = False


Weapons = Annotated[tuple[Weapon, ...], Meta(max_length=20, description="What it attacks with.")]


class Crew(Block, frozen=True, kw_only=True):
    """A character who starts aboard. This is also the sheet of every character in play."""

    side: Annotated[Name | None, Meta(description="Only if it is not the vehicle's.")] = None
    pilot: Annotated[bool | None, Meta(description="Starts as pilot. By default the first aboard does.")] = (
        None
    )
    player: Player = False
    vigor: Vigor = 0
    speed: Speed = 0
    technique: Technique = 0
    presence: Other = 0
    luck: Other = 0
    hp: Health = None
    hp_lost: Lost = 0
    threshold: Threshold = 5
    size: Size = 1
    actions: Actions = 2
    stride_m: Stride = field(default=6, name="stride")
    weapons: Weapons = field(default=(), name="weapon")


class Person(Combatant, frozen=True, kw_only=True):
    """A character who starts on foot. A record can have only one base, so `Crew`'s keys are repeated."""

    at: Place
    player: Player = False
    vigor: Vigor = 0
    speed: Speed = 0
    technique: Technique = 0
    presence: Other = 0
    luck: Other = 0
    hp: Health = None
    hp_lost: Lost = 0
    threshold: Threshold = 5
    size: Size = 1
    actions: Actions = 2
    stride_m: Stride = field(default=6, name="stride")
    weapons: Weapons = field(default=(), name="weapon")


class VehicleSheet(Combatant, frozen=True, kw_only=True):
    at: Place
    facing: Annotated[Direction, Meta(description="A compass point, or degrees from north.")] = "N"
    moving: Annotated[Metres, Meta(description="Its last piloted move, which count 0 repeats.")] = 0
    speed_m: Annotated[Metres, Meta(description="The longest move, in metres.")] = field(name="speed")
    size: Size = 4
    hp: Annotated[HitPoints, Meta(description="It is wrecked at 0.")] = 6
    hp_lost: Lost = 0
    threshold: Threshold = 5
    seats: Annotated[int, Meta(ge=1, le=200, description="How many can ride, the pilot included.")] = 4
    look: Annotated[Literal["car", "bike", "train", "wagon", "walker"], Meta(description="Its token.")] = (
        "car"
    )
    weapons: Annotated[Weapons, Meta(description="Mounted: anyone aboard may use them.")] = field(
        default=(), name="weapon"
    )
    crew: Annotated[
        tuple[Crew, ...] | None, Meta(description="Who is aboard. By default one pilot; [] for nobody.")
    ] = None


class Terrain(Struct, frozen=True, kw_only=True):
    """A thick line, or a round patch. Walls, rocks, buildings and wreckage are solid; the rest is scenery."""

    name: Annotated[str, Meta(max_length=60, description="What the log calls it.")] = ""
    kind: Annotated[Ground, Meta(description="wall, rock, building and wreckage are solid.")] = "wall"
    line: Annotated[tuple[OffGrid, ...], Meta(description="The points that it runs through.")] = ()
    at: Annotated[OffGrid | None, Meta(description="The middle of a round one, instead of a line.")] = None
    width_m: Annotated[float, Meta(ge=0.1, le=200, extra=_IN_METRES, description="Metres across.")] = field(
        default=0.5, name="width"
    )

    def __post_init__(self) -> None:
        if bool(self.line) == (self.at is not None):
            raise Malformed('Terrain needs either a "line" of points or one place "at", and not both.')

    @property
    def points(self) -> tuple[OffGrid, ...]:
        return self.line if self.at is None else (self.at,)

    @property
    def title(self) -> str:
        return self.name or f"the {self.kind}"


class Settings(scenario.Settings, frozen=True, kw_only=True):
    crash_dice: Annotated[_Dice, Meta(description="Ramming damage, and collision damage.")] = "4d6!"
    push_m: Annotated[Metres, Meta(description="How far a crash pushes whatever it hurts.")] = field(
        default=5, name="push"
    )
    choose_pushes: Annotated[bool, Meta(description="Ask the Plot Twister to confirm each push's d8.")] = (
        False
    )
    use_object_cost: Annotated[int, Meta(ge=0, le=100, description="In action points (stand-in).")] = 3
    called_shot_dc: Annotated[int, Meta(ge=0, le=100, description="Against a vehicle (stand-in).")] = 10


class Scenario(scenario.Scenario, frozen=True, kw_only=True):
    rules: Settings = field(default_factory=Settings)
    vehicles: tuple[VehicleSheet, ...] = field(default=(), name="vehicle")
    people: tuple[Person, ...] = field(default=(), name="person")
    terrain: tuple[Terrain, ...] = ()
