"""What a battle writes down. These records are the save format: see docs/saves.md before changing one."""

from collections.abc import Collection, Sequence
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from hardturn.core.facts import Pose


class Entry(Struct, frozen=True, omit_defaults=True):
    """One line of the log."""

    text: str
    rule: str
    units: tuple[str, ...] = ()
    audience: tuple[str, ...] | None = None
    """The only sides that may read it, when it names something hidden."""
    side: str = ""
    public: str = ""
    """If set, what sides other than `side` read instead: the same without the figures."""
    roll: bool = False

    def read_by(self, sides: Collection[str]) -> "Entry | None":
        if self.audience is not None and not any(side in sides for side in self.audience):
            return None
        text = self.public if self.public and self.side not in sides else self.text
        return replace(self, text=text, public="", audience=None)

    def __str__(self) -> str:
        return self.text


class Trail(Struct, frozen=True, omit_defaults=True):
    unit: str
    path: Sequence[Pose]
    known_to: str = ""
    """The only side that saw the move, if the unit was hidden."""


class Question(Struct, frozen=True):
    """What a paused step is waiting for."""

    key: str
    who: str
    """The character who is asked, or "" for the GM."""
    kind: Literal["dice", "choice"]
    prompt: str
    dice: str = ""
    options: tuple[str, ...] = ()
    usual: str = "roll"


class Answer(Struct, frozen=True, omit_defaults=True):
    """One item on a step's tape: dice faces, a total of the dice, or an option."""

    key: str
    value: tuple[int, ...] | int | str
    by: str = ""
    """The seat that typed it, if one did."""


class Attempt(Struct, frozen=True):
    """An order and the answers that it has had so far."""

    order: str
    by: str
    """The seat that gave it, or "" for rolling initiative."""
    acting: str = ""
    tape: tuple[Answer, ...] = ()


class Step(Struct, frozen=True):
    attempt: Attempt
    round: int
    log: tuple[Entry, ...] = ()
    trails: tuple[Trail, ...] = ()


class Head(Struct, kw_only=True):
    """Where a battle stands, apart from its steps."""

    revision: int = 0
    """Rises with every change, undo included."""
    cursor: int = 0
    """The last step in force. Those after it can be redone."""
    length: int = 0
    waiting: list[Attempt] = []
    """Paused orders. The last is being asked about; any before it were interrupted by the GM."""
    taken_back: list[tuple[Attempt, ...]] = []
    """What was waiting before each undo, for redo."""
    control: dict[str, str] = {}
    real_dice: list[str] = []
    asks: bool = False
    """Whether people are asked for choices and real dice. If not, choices take their usual answer."""
    seed: int = 0
    dice_generator: bytes = b""
    bot_generator: bytes = b""


class Journal(Protocol):
    """Where steps are kept. Step 0 is the set-up, and has only a state."""

    def head(self) -> Head: ...

    def state(self, number: int) -> bytes:
        """The state after a step, as JSON."""

    def steps(self, first: int, last: int) -> list[Step]: ...

    def write(self, head: Head, step: Step | None = None, state: bytes = b"") -> None:
        """In one transaction: the head, any new step at its cursor, and the end of steps past its length."""
