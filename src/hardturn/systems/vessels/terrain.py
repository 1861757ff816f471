"""What is on the map besides vessels: obstacles, water and scenery."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated

from msgspec import Struct

from hardturn.core.errors import Malformed
from hardturn.core.fields import HitPoints
from hardturn.core.grid import Square
from hardturn.core.scene import Ground
from hardturn.core.terrain import Tract
from hardturn.systems.vessels.tables import ALTITUDES, BAND, Altitude, Size, Surface, says

_USUAL_TOP: dict[Ground, Altitude] = {"wall": "low", "rock": "low", "building": "low", "forest": "ground"}


class Terrain(Tract, frozen=True, kw_only=True, omit_defaults=True):
    kind: Annotated[Ground, says("Water, road, rough and cloud are never collided with.")] = "rock"
    reaches: Annotated[Altitude | None, says("The highest altitude that it stands up into.")] = None
    altitude: Annotated[Altitude | None, says("Or the one altitude that it floats at.")] = None
    size: Annotated[Size, says("On the vessel scale. It sets the DC to avoid it.")] = "large"
    hp: Annotated[HitPoints | None, says("Leave out for something that cannot be broken.")] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.reaches and self.altitude:
            raise Malformed(
                'Give "reaches" for something that stands or "altitude" for something that floats.'
            )

    def title(self) -> str:
        return self.name or f"the {self.kind}"

    def floats(self) -> bool:
        return (
            self.altitude or ("low" if self.kind == "wreckage" else "ground")
        ) != "ground" and not self.reaches

    def blocks(self) -> tuple[Altitude, ...]:
        """The altitudes at which it must be avoided."""
        if self.kind == "wreckage" and not self.reaches:
            return (self.altitude or "low",)
        if self.kind not in _USUAL_TOP and self.kind != "wreckage":
            return ()
        if self.altitude:
            return (self.altitude,)
        return ALTITUDES[: BAND[self.reaches or _USUAL_TOP[self.kind]] + 1]


class Landscape(Struct, frozen=True, dict=True):
    """A battle's terrain, looked up by square. A piece is known by its place in the list."""

    terrain: tuple[Terrain, ...] = ()

    @cached_property
    def obstacles(self) -> Mapping[Altitude, Mapping[Square, list[int]]]:
        found: dict[Altitude, defaultdict[Square, list[int]]] = {
            band: defaultdict(list) for band in ALTITUDES
        }
        for index, piece in enumerate(self.terrain):
            for altitude in piece.blocks():
                for square in dict.fromkeys(piece.filled()):
                    found[altitude][square].append(index)
        return {altitude: dict(squares) for altitude, squares in found.items()}

    @cached_property
    def surfaces(self) -> Mapping[Square, Surface]:
        """Later pieces lie on top, so a road over water is a bridge."""
        return {
            square: "water" if piece.kind == "water" else "ground"
            for piece in self.terrain
            if piece.kind != "cloud" and not piece.floats()
            for square in piece.filled()
        }
