"""What happened, as data: the simulator counts these and the board animates them."""

from collections.abc import Sequence

from msgspec import Struct

Pose = tuple[float, float, float]
"""x, y and a heading in degrees clockwise from north."""


class Moved(Struct, frozen=True, gc=False):
    unit: str
    path: Sequence[Pose]


class Damaged(Struct, frozen=True, gc=False):
    victim: str
    source: str
    """A weapon or a kind of mishap: "Ballista", "collision"."""
    hp: int


class Lost(Struct, frozen=True, gc=False):
    """A vessel was destroyed or put out of the fight, or a character died. The first cause counts."""

    unit: str
    cause: str


class Attempted(Struct, frozen=True, gc=False):
    stunt: str
    succeeded: bool


class TurnBegan(Struct, frozen=True, gc=False):
    who: str
    """Or "" as a round ends, so that what happens then is put down to nobody's turn."""


Fact = Moved | Damaged | Lost | Attempted | TurnBegan
