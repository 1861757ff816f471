"""The blocks of a scenario: vessels, their crews, weapons and spells."""

from typing import Annotated, Literal

from msgspec import Meta, field, structs

from hardturn.core.errors import Malformed
from hardturn.core.fields import Bonus, Count, DiceText, Feet, Footprint, HitPoints, Name, OnGrid
from hardturn.core.grid import Arc, Facing
from hardturn.core.scenario import Block, Combatant, Scenario
from hardturn.core.scene import Silhouette
from hardturn.systems.vessels.tables import Altitude, Maneuverability, Rules, Save, Scale, Size, says
from hardturn.systems.vessels.terrain import Terrain

HELM = "helm"
DECK = "deck"
INSIDE = "inside"
SADDLE = "saddle"
PILOTS_KEYS = {"initiative_count": None, "opportunities": 1} | dict.fromkeys(
    ("piloting", "bab", "reflex", "will", "concentration", "initiative"), 0
)
"""What a creature has of its own and a vehicle gets from its pilot, with their defaults."""
_OTHER_WORDS_FOR_HELM = ("pilot", "co-pilot", "copilot", "controls")

_Energy = Annotated[
    str, Meta(max_length=30, description='Such as "fire". A hull ignores positive and negative.')
]
_Piloting = Annotated[Bonus, says("The whole Piloting skill bonus.")]
_Bab = Annotated[Bonus, says("Base attack bonus.")]
_Armor = Annotated[Bonus, says("Armor and natural armor, added to AC.")]
_Initiative = Annotated[Bonus, says("Added to initiative, besides Dex.")]
_InitiativeCount = Annotated[Bonus | None, says("Fixes the initiative count instead of rolling.")]
_Opportunities = Annotated[Count, says("Attacks of opportunity each round.")]
_MaxHp = Annotated[HitPoints | None, says("Full hit points, if it starts with fewer.")]


def station_named(typed: str) -> str:
    station = " ".join(typed.casefold().replace('"', "").split())
    return HELM if station in _OTHER_WORDS_FOR_HELM else station


class Arms(Block, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """What every kind of weapon has."""

    damage: Annotated[DiceText, Meta(min_length=1, description="Its dice, without Strength.")] = "1d8"
    range_ft: Annotated[Feet, says("The range increment. 0 is a melee weapon.")] = field(
        default=0, name="range"
    )
    bonus: Annotated[Bonus, says("Added to attack rolls, for magic or training.")] = 0
    threat: Annotated[int, Meta(ge=2, le=20, description="The lowest die that threatens a critical.")] = 20
    multiplier: Annotated[int, Meta(ge=1, le=10, description="For a critical hit.")] = 2
    thrown: Annotated[bool, says("It reaches 5 increments instead of 10.")] = False
    energy: _Energy = ""
    poison: Annotated[DiceText, says("Further damage to a living target that fails a Fortitude save.")] = ""
    poison_dc: Annotated[Bonus, says("The DC of that save.")] = 15


class Weapon(Arms, frozen=True, kw_only=True):
    """Mounted on a vessel, or part of a creature."""

    arc: Annotated[Arc, says("The side that it faces.")] = "front"
    station: Annotated[
        str,
        Meta(
            max_length=60, description="Who fires it: by default the helm for a front weapon, else its name."
        ),
    ] = ""
    rate: Annotated[int, Meta(ge=1, le=20, description="How many times it can attack in a round.")] = 1
    tracking: Annotated[bool, says("It needs a lock, and then ignores armor.")] = False
    powered: Annotated[bool, says("It fails when the vessel loses power.")] = False
    scale: Annotated[Scale | None, says("By default standard for a creature's own, else vessel.")] = None

    def __post_init__(self) -> None:
        station = self.station or (HELM if self.arc == "front" else self.name)
        structs.force_setattr(self, "station", station_named(station))


class HandWeapon(Arms, frozen=True, kw_only=True):
    grip: Annotated[Literal["one-handed", "two-handed", "off-hand"], says("For Strength.")] = "one-handed"


class Spell(Block, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """A spell, or a breath weapon."""

    level: Annotated[int, Meta(ge=0, le=20, description="Added to the Concentration DC.")] = 0
    range_ft: Annotated[Feet, says("How far it reaches. 0 is touch.")] = field(default=0, name="range")
    damage: Annotated[DiceText, says("The damage that it does.")] = ""
    heals: Annotated[DiceText, says("Or the hit points that it heals or repairs.")] = ""
    energy: _Energy = ""
    save: Annotated[Save | None, says("The saving throw against it.")] = None
    dc: Annotated[Bonus, says("The DC of the save.")] = 15
    negates: Annotated[bool, says("A save avoids all of the damage instead of half.")] = False
    whole_crew: Annotated[bool, says("It strikes everyone aboard instead of the vessel.")] = False
    uses: Annotated[Count | None, says("Times in the battle. Leave out for no limit.")] = None
    concentration: Annotated[bool, says("False for a breath weapon or a wand.")] = True

    def __post_init__(self) -> None:
        if self.damage and self.heals:
            raise Malformed('A spell has "damage" or "heals", not both.')


_Spells = Annotated[tuple[Spell, ...], Meta(max_length=100, description="Spells and breath weapons.")]


class CrewSheet(Block, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    station: Annotated[
        str, Meta(max_length=60, description='"helm", a weapon\'s station, "deck", "inside" or "saddle".')
    ] = ""
    side: Annotated[Name | None, says("Only for a boarder: by default the vessel's.")] = None
    hp: Annotated[HitPoints, says("Hit points.")] = 10
    max_hp: _MaxHp = None
    armor: _Armor = 0
    size: Annotated[Size, says("On the standard scale.")] = "medium"
    bab: _Bab = 0
    dex: Annotated[Bonus, says("Dexterity modifier.")] = 0
    strength: Annotated[Bonus, says("Strength modifier.")] = field(default=0, name="str")
    piloting: _Piloting = 0
    engineering: Annotated[Bonus, says("The whole skill bonus for repairs.")] = 0
    ride: Annotated[Bonus, says("The whole Ride skill bonus.")] = 0
    balance: Annotated[Bonus, says("The whole Balance skill bonus.")] = 0
    climb: Annotated[Bonus, says("The whole Climb skill bonus.")] = 0
    jump: Annotated[Bonus, says("The whole Jump skill bonus.")] = 0
    concentration: Annotated[Bonus, says("The whole Concentration skill bonus.")] = 0
    fortitude: Annotated[Bonus, says("The whole Fortitude save.")] = 0
    reflex: Annotated[Bonus, says("The base Reflex save, without Dex.")] = 0
    will: Annotated[Bonus, says("The whole Will save.")] = 0
    initiative: _Initiative = 0
    initiative_count: _InitiativeCount = None
    opportunities: _Opportunities = 1
    secured: Annotated[bool, says("Strapped in, and so safe from Shake Loose.")] = False
    hold: Annotated[Literal["footing", "grip", "rope"], says("Balance, Climb, or Climb with a hook.")] = (
        "footing"
    )
    weapons: Annotated[tuple[HandWeapon, ...], Meta(max_length=100, description="Hand weapons.")] = field(
        default=(), name="weapon"
    )
    spells: _Spells = field(default=(), name="spell")


class Newcomer(CrewSheet, frozen=True, kw_only=True):
    """A character whom the GM adds during a battle."""

    aboard: Annotated[Name, says("The vessel that they appear on.")]


class VesselSheet(Combatant, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    at: Annotated[OnGrid, says("In squares: x grows to the east and y to the north.")]
    facing: Annotated[Facing, says("One of the eight compass points.")] = "N"
    altitude: Annotated[Altitude, says("Where it starts.")] = "low"
    size: Annotated[Size | None, says("On the vessel scale.")] = None
    standard_size: Annotated[Size | None, says("On the standard scale. Either size gives the other.")] = None
    footprint: Footprint = (1, 1)
    speed_ft: Annotated[Feet, says("The most that it flies in a round.")] = field(name="speed")
    min_speed_ft: Annotated[Feet, says("It plummets if it flies less.")] = field(default=0, name="min_speed")
    starting_speed_ft: Annotated[Feet | None, says("Flown before round 1. By default, the minimum.")] = field(
        default=None, name="starting_speed"
    )
    maneuverability: Annotated[Maneuverability, says("How tightly it turns.")]
    glide_speed_ft: Annotated[Feet | None, says("Its Speed without power.")] = field(
        default=None, name="glide_speed"
    )
    glide_maneuverability: Annotated[Maneuverability | None, says("Its rating without power.")] = None
    powered: Annotated[bool, says("False starts it gliding.")] = True
    buoyant: Annotated[bool, says("Something else holds it up when it flies too slowly.")] = False
    lands_on: Annotated[Literal["ground", "water", "both"], says("Any other surface is a crash.")] = "ground"
    handling: Annotated[Bonus, says("Added to every Piloting check and to Reflex saves.")] = 0
    hp: Annotated[HitPoints, says("Hit points.")]
    max_hp: _MaxHp = None
    armor: _Armor = 0
    dex: Annotated[Bonus, says("Dexterity modifier, for AC.")] = 0
    strength: Annotated[Bonus, says("Strength modifier, for melee and holds.")] = field(default=0, name="str")
    engineering: Annotated[Bonus, says("Added to Fortitude saves and repairs.")] = 0
    living: Annotated[bool, says("A vehicle that positive and negative energy affect.")] = False
    mooring: Annotated[Bonus | None, says("The Strength of a mooring that it starts tied to.")] = None
    beam_ft: Annotated[Feet, says("How far its tractor beam or grapnels reach.")] = field(
        default=0, name="beam"
    )
    outside: Annotated[tuple[Name, ...], says("Stations in the open air, besides the deck.")] = ()
    spell_ports: Annotated[bool, says("Spells can be cast out from inside.")] = False
    loose: Annotated[tuple[Name, ...], says("Objects that Shake Loose would throw off.")] = ()
    hands: Annotated[Count, says("Unnamed crew, who take no turns.")] = 0
    derelict: Annotated[bool, says("Nobody is aboard. Otherwise an empty vehicle is given a pilot.")] = False
    silhouette: Annotated[Silhouette | None, says("How it is drawn.")] = None
    creature: Annotated[bool, says("It is its own pilot, and uses the keys below.")] = False
    piloting: _Piloting = 0
    bab: _Bab = 0
    fortitude: Annotated[Bonus, says("A creature's whole Fortitude save.")] = 0
    reflex: Annotated[Bonus, says("A creature's whole Reflex save.")] = 0
    will: Annotated[Bonus, says("A creature's whole Will save.")] = 0
    concentration: Annotated[Bonus, says("A creature's whole Concentration skill bonus.")] = 0
    initiative: _Initiative = 0
    initiative_count: _InitiativeCount = None
    opportunities: _Opportunities = 1
    spells: _Spells = field(default=(), name="spell")
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=100, description="Mounted or natural.")] = field(
        default=(), name="weapon"
    )
    crew: Annotated[tuple[CrewSheet, ...], Meta(max_length=100, description="Named characters aboard.")] = ()

    def __post_init__(self) -> None:
        if self.size is None and self.standard_size is None:
            raise Malformed('"size" is missing and must be given.')
        structs.force_setattr(self, "outside", tuple(map(station_named, self.outside)))
        # A gunner whose station is a front weapon's name takes that weapon over from the pilot.
        posts = {station_named(member.station) for member in self.crew}
        weapons = [
            structs.replace(weapon, station=own)
            if weapon.station == HELM and (own := station_named(weapon.name)) in posts
            else weapon
            for weapon in self.weapons
        ]
        structs.force_setattr(self, "weapons", tuple(weapons))


class VesselsScenario(Scenario, frozen=True, kw_only=True):
    rules: Rules = field(default_factory=Rules)
    vessels: Annotated[tuple[VesselSheet, ...], says("Vehicles and flying creatures.")] = field(
        default=(), name="vessel"
    )
    terrain: Annotated[tuple[Terrain, ...], says("Obstacles, water and scenery.")] = ()
