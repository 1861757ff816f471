"""The orders that a character can give, and how each is spelled."""

from typing import Literal

from msgspec import Struct

from hardturn.core.names import quoted
from hardturn.systems.flarefall import compass


def _direction(heading: float) -> str:
    return f"{heading:g}deg" if heading % 45 else compass.nearest_point(heading)


class Drive(Struct, frozen=True, gc=False):
    distance_m: float
    heading: float = 0

    def __str__(self) -> str:
        return f"drive {self.distance_m:.10g}m {_direction(self.heading)}" if self.distance_m else "park"


class Walk(Struct, frozen=True, gc=False):
    distance_m: float
    heading: float

    def __str__(self) -> str:
        return f"walk {self.distance_m:.10g}m {_direction(self.heading)}"


class Ram(Struct, frozen=True, gc=False):
    target: str

    def __str__(self) -> str:
        return f"ram {quoted(self.target)}"


class Board(Struct, frozen=True, gc=False):
    vehicle: str

    def __str__(self) -> str:
        return f"board {quoted(self.vehicle)}"


class Leave(Struct, frozen=True, gc=False):
    heading: float

    def __str__(self) -> str:
        return f"leave {_direction(self.heading)}"


class Attack(Struct, frozen=True, gc=False):
    target: str
    weapon: str
    called: bool = False

    def __str__(self) -> str:
        return (
            f"{'called-shot' if self.called else 'attack'} {quoted(self.target)} with {quoted(self.weapon)}"
        )


class Improvise(Struct, frozen=True, gc=False):
    cost: int
    deed: str

    def __str__(self) -> str:
        return f"do {self.cost} {self.deed}"


class Plain(Struct, frozen=True, gc=False):
    word: Literal["pilot", "release", "flee", "end"]

    def __str__(self) -> str:
        return self.word


Order = Drive | Walk | Ram | Board | Leave | Attack | Improvise | Plain

PARK = Drive(0)
PILOT, RELEASE, FLEE, END = Plain("pilot"), Plain("release"), Plain("flee"), Plain("end")
