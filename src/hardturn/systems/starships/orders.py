"""What a character can be told to do. Each order prints as the text that gives it."""

from msgspec import Struct

from hardturn.core.names import quoted
from hardturn.systems.starships.sheets import Speed

Leg = tuple[str, int]
"""Squares forward ("f"), or turns of 45 degrees to the left ("l") or right ("r")."""
Legs = tuple[Leg, ...]


class Declare(Struct, frozen=True):
    speed: Speed

    def __str__(self) -> str:
        return f"speed {self.speed}"


class Fly(Struct, frozen=True):
    legs: Legs
    speed: Speed | None = None
    """Declared as part of the same order."""

    def __str__(self) -> str:
        legs = [kind if count == 1 and kind != "f" else f"{kind}{count}" for kind, count in self.legs]
        return " ".join(["fly", *([self.speed] if self.speed else []), *(legs or ["f0"])])


class Fire(Struct, frozen=True):
    weapon: str
    target: str

    def __str__(self) -> str:
        return f"fire {quoted(self.weapon)} at {quoted(self.target)}"


class Release(Struct, frozen=True):
    weapon: str

    def __str__(self) -> str:
        return f"release {quoted(self.weapon)}"


class Station(Struct, frozen=True):
    station: str

    def __str__(self) -> str:
        return f"station {quoted(self.station)}"


class Improvise(Struct, frozen=True):
    cost: str
    """ "action", "move" or "free"."""
    deed: str

    def __str__(self) -> str:
        return f"do {self.cost} {self.deed}"


class _OneWord(Struct, frozen=True):
    def __str__(self) -> str:
        return type(self).__name__.lower()


class Escape(_OneWord, frozen=True):
    """Roll against each tractor beam that holds the ship."""


class Dodge(_OneWord, frozen=True):
    """Spend the pilot's action on evasive flying."""


class Flee(_OneWord, frozen=True):
    """Leave the battle."""


class End(_OneWord, frozen=True):
    """Pass the turn, once the ship has done what it must."""


Order = Declare | Fly | Fire | Release | Station | Improvise | Escape | Dodge | Flee | End


def joined(legs: Legs, kind: str, count: int = 1) -> Legs:
    """With one more leg, which lengthens the last if it is of the same kind."""
    if not count:
        return legs
    if legs and legs[-1][0] == kind:
        return (*legs[:-1], (kind, legs[-1][1] + count))
    return (*legs, (kind, count))


def squares_in(legs: Legs) -> int:
    return sum([count for kind, count in legs if kind == "f"])


def turns_in(legs: Legs) -> int:
    return sum([count for kind, count in legs if kind != "f"])
