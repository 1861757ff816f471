"""Kinds of value in a scenario, with their limits. `schema.read` enforces them."""

from typing import Annotated

from msgspec import Meta

MOST_COMBATANTS = 1000
FARTHEST = 1_000_000
FASTEST_FT = 30_000

Name = Annotated[str, Meta(min_length=1, max_length=60, extra={"name": True})]
DiceText = Annotated[str, Meta(extra={"dice": True})]
Feet = Annotated[int, Meta(ge=0, le=FASTEST_FT, extra={"units": ("ft", "feet", "foot", "'")})]
Metres = Annotated[float, Meta(ge=0, le=10_000, extra={"units": ("m", "metres", "meters")})]
Bonus = Annotated[int, Meta(ge=-1000, le=1000)]
Count = Annotated[int, Meta(ge=0, le=10_000)]
HitPoints = Annotated[int, Meta(ge=1, le=1_000_000, extra={"units": ("hp",)})]

_Whole = Annotated[int, Meta(ge=-FARTHEST, le=FARTHEST)]
_Real = Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]
_Side = Annotated[int, Meta(ge=1, le=60)]
OnGrid = tuple[_Whole, _Whole]
OffGrid = tuple[_Real, _Real]
Footprint = Annotated[tuple[_Side, _Side], Meta(description="Length and width, in squares.")]
