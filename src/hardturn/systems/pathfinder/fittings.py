"""The blocks inside a vehicle: its propulsion, team, weapons and crew."""

import re
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from hardturn.core import names
from hardturn.core.fields import Bonus, Count, DiceText, Feet, HitPoints, Name, OnGrid
from hardturn.core.grid import Arc
from hardturn.core.scenario import Block, Combatant
from hardturn.systems.pathfinder.tables import DIRIGIBLE, ENGINE, SAILS, SPACE, Energy, PropulsionRow, Size

Kind = Literal["pulled", "pushed", "air", "water", "weird", "alchemical", "magic"]
Feat = Literal["Expert Driver", "Improved Overrun", "Improved Bull Rush"]
Few = Annotated[int, Meta(ge=1, le=100)]
Pace = Annotated[int, Meta(ge=0, le=300, extra={"units": ("ft", "feet", "foot", "'")})]

_USUAL_NAMES: dict[Kind, str] = {
    "pulled": "team", "pushed": "oars", "air": "sails", "water": "current",
    "weird": "weird current", "alchemical": "engine", "magic": "magic",
}  # fmt: skip


def note(text: str) -> Meta:
    return Meta(description=text)


class Propulsion(Struct, frozen=True, kw_only=True):
    kind: Annotated[Kind, note("Muscle (pulled, pushed), a current (air, water, weird), an engine or magic.")]
    name: Annotated[Name | None, note("What orders call it: sails, oars, engine and so on.")] = None
    squares: Annotated[Count, note("Of sail, dirigible or engine; or of creatures needed to pull.")] = 0
    max_speed_ft: Annotated[Feet | None, note("Replaces the usual figure.")] = field(
        default=None, name="max_speed"
    )
    acceleration_ft: Annotated[Feet | None, note("Replaces the usual figure.")] = field(
        default=None, name="acceleration"
    )
    skills: Annotated[tuple[Name, ...], note("Replace the usual driving skills.")] = ()
    dc: Annotated[Bonus | None, note("Replaces the usual change to the driving DC.")] = None
    stowed: Annotated[bool, note("Not in use as the battle starts.")] = False
    treated: Annotated[bool, note("Magically treated: double hit points and hardness.")] = False
    dirigible: Annotated[bool, note("Air: a gas bag rather than sails.")] = False
    drag_ft: Annotated[Feet, note("Pulled: taken off the team's speed.")] = field(default=0, name="drag")
    half_acceleration: Annotated[bool, note("Pulled: it gains only half the team's speed.")] = False
    rowers: Annotated[Count, note("Pushed: how many creatures push.")] = 1
    rower_size: Annotated[Size, note("Pushed: their size.")] = "medium"
    intelligent: Annotated[bool, note("Pushed: whether they have Intelligence 3 or more.")] = True
    leverage: Annotated[int, Meta(ge=5, le=20), note("Pushed: squares moved for each of theirs.")] = 5
    blocks_weapons: Annotated[bool, note("Siege engines cannot be used while this is.")] = False
    flows_like: Annotated[Literal["air", "water"], note("Weird: whose speeds and skills it has.")] = "air"
    multiplier: Annotated[int, Meta(ge=1, le=3), note("Weird: times the usual speed.")] = 1
    exotic: Annotated[bool, note("Weird: DC +15 rather than +10.")] = False
    identified: Annotated[bool, note("Magic: nobody can use it until it is identified.")] = True
    complex: Annotated[bool, note("Magic: needs Spellcraft or Use Magic Device.")] = False

    @property
    def title(self) -> str:
        return self.name or ("dirigible" if self.dirigible else _USUAL_NAMES[self.kind])

    @property
    def row(self) -> PropulsionRow | None:
        """Its figures as an object, if it is one."""
        if self.kind == "alchemical":
            return ENGINE
        if self.kind == "air" or (self.kind == "weird" and self.squares):
            return DIRIGIBLE if self.dirigible else SAILS
        return None


class Animal(Block, frozen=True, kw_only=True):
    """Creatures in harness."""

    count: Annotated[Few, note("How many.")] = 1
    size: Annotated[Size, note("A Large creature pulls 4 squares, a Medium one 1.")] = "large"
    speed_ft: Annotated[Feet, note("Its own land speed.")] = field(default=50, name="speed")
    intelligence: Annotated[Count, note("The score. From 3 it must be persuaded or forced.")] = 2
    hp: Annotated[HitPoints, note("Of each.")] = 15
    ac: Annotated[Bonus, note("Armor Class.")] = 11
    reflex: Annotated[Bonus, note("Its Reflex save.")] = 5

    @property
    def squares(self) -> int:
        return SPACE[self.size] ** 2


class Weapon(Block, frozen=True, kw_only=True):
    """A siege engine on a vehicle, or a weapon in a character's hands."""

    damage: Annotated[DiceText, Meta(min_length=1), note("Dice.")]
    range_ft: Annotated[Feet, note("The range increment, or 0 for melee.")] = field(default=0, name="range")
    bonus: Annotated[Bonus, note("Added to the attack roll.")] = 0
    threat: Annotated[int, Meta(ge=2, le=20), note("The lowest natural roll that threatens.")] = 20
    multiplier: Annotated[int, Meta(ge=2, le=6), note("On a critical hit.")] = 2
    energy: Annotated[Energy | None, note("The kind of energy that it deals, if any.")] = None
    size: Annotated[Size, note("Siege: the mount that it needs.")] = "large"
    count: Annotated[int, Meta(ge=1, le=40), note("Siege: engines in the bank, worked together.")] = 1
    arc: Annotated[Arc | None, note("Siege: the side that it fires from. Without one it swivels.")] = None
    crew_size: Annotated[Few, note("Siege: who works each engine, the gunner included.")] = 1
    aim: Annotated[Count, note("Siege: full-round actions to aim.")] = 0
    load: Annotated[Count, note("Siege: full-round actions to load.")] = 0
    loaded: Annotated[bool | None, note("Siege: false if it starts neither loaded nor aimed.")] = None


@lru_cache(maxsize=256)
def skill_key(skill: str) -> str:
    """The form in which `Profession (sailor)` and `profession-sailor` are one skill."""
    return names.fold(re.sub(r"[():]", "", skill))


class Character(Combatant, frozen=True, kw_only=True, dict=True):
    """One of a vehicle's named crew, or a creature on foot."""

    side: Annotated[str, Meta(max_length=60), note("Aboard a vehicle, the vehicle's side unless given.")] = ""
    at: Annotated[OnGrid | None, note("On foot: the south-west square of its space.")] = None
    station: Annotated[str, Meta(max_length=60), note('"driver", a siege engine to work, or any post.')] = ""
    sheltered: Annotated[bool, note("Below decks: cannot attack by hand, or be hit, across the rail.")] = (
        False
    )
    driving: Annotated[Bonus | None, note("A trained bonus in whichever skill the vehicle needs.")] = None
    skills: Annotated[dict[Name, Bonus], note("The whole bonus of each trained skill.")] = field(
        default_factory=dict
    )
    feats: Annotated[tuple[Feat, ...], note("Those that the vehicle rules mention.")] = ()
    size: Annotated[Size, note("A driver is no bigger than the vehicle.")] = "medium"
    intelligence: Annotated[Count, note("The score. A driver needs 3.")] = 10
    strength: Annotated[Bonus, note("The modifier.")] = field(default=0, name="str")
    dex: Annotated[Bonus, note("The modifier.")] = 0
    wis: Annotated[Bonus, note("The modifier, which drives when there is no skill.")] = 0
    hp: Annotated[HitPoints, note("Hit points when unhurt.")] = 20
    damage: Annotated[Count | None, note("Hit points already lost.")] = None
    ac: Annotated[Bonus, note("Armor Class.")] = 14
    attack: Annotated[Bonus, note("The whole attack bonus, with siege engines too.")] = 4
    cmb: Annotated[Bonus, note("Combat maneuver bonus.")] = 3
    cmd: Annotated[Bonus, note("Combat maneuver defense, before extra legs.")] = 14
    legs: Annotated[Count, note("Each past two adds 2 to CMD against an overrun.")] = 2
    fortitude: Annotated[Bonus, note("Save.")] = 2
    reflex: Annotated[Bonus, note("Save.")] = 2
    will: Annotated[Bonus, note("Save.")] = 2
    speed_ft: Annotated[Pace, note("On foot.")] = field(default=30, name="speed")
    initiative: Annotated[Bonus, note("Added to Dexterity for initiative.")] = 0
    initiative_count: Annotated[Bonus | None, note("Fixes the count instead of rolling.")] = None
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=20), note("Carried.")] = field(
        default=(), name="weapon"
    )

    def skill(self, name: str) -> int | None:
        """The bonus in a skill, if trained."""
        return self._skills.get(skill_key(name)) if self.skills else None

    @cached_property
    def carried(self) -> dict[str, Weapon]:
        return {weapon.name: weapon for weapon in self.weapons}

    @cached_property
    def _skills(self) -> dict[str, int]:
        return {skill_key(name): bonus for name, bonus in self.skills.items()}
