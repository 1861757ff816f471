"""Sizes, altitudes and ratings, and the `[rules]` table in which a scenario can replace our stand-ins."""

from functools import lru_cache
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field

from hardturn.core.fields import Bonus, DiceText, Feet
from hardturn.core.grid import Diagonals
from hardturn.core.scenario import Settings

Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
Scale = Literal["vessel", "standard"]
Altitude = Literal["ground", "low", "medium", "high"]
Maneuverability = Literal["clumsy", "poor", "average", "good", "perfect"]
Surface = Literal["ground", "water"]
Save = Literal["fortitude", "reflex", "will"]

SQUARE_FT = 30
SIZES: tuple[Size, ...] = get_args(Size)
SIZE_MODIFIER: dict[Size, int] = dict(zip(SIZES, (8, 4, 2, 1, 0, -1, -2, -4, -8), strict=True))
ALTITUDES: tuple[Altitude, ...] = get_args(Altitude)
BAND: dict[Altitude, int] = {altitude: band for band, altitude in enumerate(ALTITUDES)}


def says(description: str) -> Meta:
    return Meta(description=description)


@lru_cache(maxsize=256)
def resized(size: Size, categories: int) -> Size:
    """So many categories larger. Both scales stop at Fine and at Colossal."""
    return SIZES[min(max(SIZES.index(size) + categories, 0), len(SIZES) - 1)]


_Turns = Annotated[int, Meta(ge=0, le=12, description="In 45-degree turns or squares slid.")]
_TurnBonus = Annotated[Bonus, says("Added to the stunts that use it.")]
_Dice = Annotated[DiceText, Meta(min_length=1, description="What hitting something of this size does.")]
_Height = Annotated[Feet, says("How far a fall from this altitude is.")]
_Multiplier = Annotated[int, Meta(ge=0, le=100)]


class MaxTurn(Struct, frozen=True):
    clumsy: _Turns = 0
    poor: _Turns = 1
    average: _Turns = 1
    good: _Turns = 2
    perfect: _Turns = 4


class TotalTurn(Struct, frozen=True):
    clumsy: _Turns = 0
    poor: _Turns = 1
    average: _Turns = 4
    good: _Turns = 6
    perfect: _Turns = 8


class TurnModifier(Struct, frozen=True):
    clumsy: _TurnBonus = -4
    poor: _TurnBonus = -2
    average: _TurnBonus = 0
    good: _TurnBonus = 2
    perfect: _TurnBonus = 4


class CollisionDice(Struct, frozen=True):
    fine: _Dice = "1d4"
    diminutive: _Dice = "1d6"
    tiny: _Dice = "2d6"
    small: _Dice = "3d6"
    medium: _Dice = "4d6"
    large: _Dice = "6d6"
    huge: _Dice = "8d6"
    gargantuan: _Dice = "12d6"
    colossal: _Dice = "16d6"


class Heights(Struct, frozen=True):
    low: _Height = 100
    medium: _Height = 500
    high: _Height = 1000


class Rules(Settings, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    combat: Annotated[bool, says("False lets pilots take 10 on landings and collision checks.")] = True
    gravity: Annotated[bool, says("False is space: no Minimum Speed, plummet, stall or fall.")] = True
    diagonals: Annotated[Diagonals, says("Alternating is 30, 60, 30 ft; flat is always 30.")] = "alternating"
    surface: Annotated[Surface, says("What lies below, where no terrain says otherwise.")] = "ground"
    max_turn: Annotated[MaxTurn, says("Turns in one square, by rating.")] = field(default_factory=MaxTurn)
    total_turn: Annotated[TotalTurn, says("Turns in one action (stand-in from Average up).")] = field(
        default_factory=TotalTurn
    )
    turn_modifier: Annotated[TurnModifier, says("By rating (stand-in).")] = field(
        default_factory=TurnModifier
    )
    collision_dice: Annotated[CollisionDice, says("By vessel size (stand-in).")] = field(
        default_factory=CollisionDice
    )
    heights: Annotated[Heights, says("For falling damage (stand-in).")] = field(default_factory=Heights)
    size_offset: Annotated[
        int, Meta(ge=0, le=8, description="Categories between the vessel and standard scales (stand-in).")
    ] = 5
    impact_multiplier: Annotated[
        _Multiplier, says("Times Colossal damage, for a plunge into the ground.")
    ] = 4
    water_impact_multiplier: Annotated[_Multiplier, says("The same, into water.")] = 3
    repair_dc: Annotated[Bonus, says("For a repair in battle (stand-in).")] = 15
    repair_dice: Annotated[DiceText, Meta(min_length=1, description="What it restores (stand-in).")] = "2d6"
    ride_dc: Annotated[Bonus, says("For a rider to ask a mount for a stunt (stand-in).")] = 10
    boarding_dc: Annotated[Bonus, says("To jump or climb to another vessel (stand-in).")] = 15
    rope_bonus: Annotated[Bonus, says("For a rope and hook, against Shake Loose (stand-in).")] = 2
