"""Every order, as a value whose `str` is the text that a player would type."""

from typing import ClassVar, Literal, NamedTuple

from msgspec import Struct

from hardturn.core.names import quoted

Action = Literal["free", "move", "standard", "full"]
LegKind = Literal["forward", "feet", "turn", "slide", "hard-turn", "hard-slide", "complex", "shake-loose"]
Finish = Literal["", "hard-climb", "dive", "land", "take-off"]

STUNT_LEGS = frozenset(("hard-turn", "hard-slide", "complex", "shake-loose"))
CLIMBS = {1: "up", -1: "down", -2: "down2"}


class Leg(NamedTuple):
    """One part of a steer action. Turns and slides are positive to the right."""

    kind: LegKind
    amount: int = 0

    def __str__(self) -> str:
        size = abs(self.amount)
        way = "r" if self.amount > 0 else "l"
        turn = way if size == 1 else f"{way}{size}"
        return {
            "forward": f"f{size}",
            "feet": f"{size}ft",
            "turn": turn,
            "slide": f"s{way}{size}",
            "hard-turn": f"hard-turn {turn}",
            "hard-slide": f"hard-turn s{way}{size}",
            "complex": f"complex {size}",
            "shake-loose": "shake-loose",
        }[self.kind]


Legs = tuple[Leg, ...]


class Steer(Struct, frozen=True, gc=False):
    legs: Legs = ()
    climb: int = 0
    """Bands gained or lost at the action's end, without a stunt."""
    finish: Finish = ""
    """A stunt that ends the action."""
    target: str = ""
    """Of a dive."""
    ram: str = ""
    recover: bool = False
    stop: bool = False
    run: bool = False
    take10: bool = False

    @property
    def action(self) -> Action:
        return "full" if self.run else "move"

    def stunts(self) -> list[str]:
        named: list[str] = []
        for kind, _ in self.legs:
            if kind in STUNT_LEGS:
                named.append(kind)
        return [*named, self.finish] if self.finish else named

    def __str__(self) -> str:
        words = (
            "steer",
            "recover" * self.recover,
            "run" * self.run,
            *map(str, self.legs),
            CLIMBS.get(self.climb, ""),
            f"dive {quoted(self.target)}" if self.finish == "dive" else self.finish,
            self.ram and f"ram {quoted(self.ram)}",
            "stop" * self.stop,
            "take10" * self.take10,
        )
        return " ".join(filter(None, words))


class Attack(Struct, frozen=True, gc=False):
    """A second one in a turn makes it a full attack."""

    weapon: str
    target: str
    action: ClassVar[Action] = "standard"

    def __str__(self) -> str:
        return f"fire {quoted(self.weapon)} at {quoted(self.target)}"


class Ready(Struct, frozen=True, gc=False):
    weapon: str
    target: str
    for_dive: bool = False
    action: ClassVar[Action] = "standard"

    def __str__(self) -> str:
        return f"ready {quoted(self.weapon)} at {quoted(self.target)}" + " for dive" * self.for_dive


class Cast(Struct, frozen=True, gc=False):
    spell: str
    target: str
    action: ClassVar[Action] = "standard"

    def __str__(self) -> str:
        return f"cast {quoted(self.spell)} at {quoted(self.target)}"


class Improvise(Struct, frozen=True, gc=False):
    action: Action
    deed: str

    def __str__(self) -> str:
        return f"do {self.action} {self.deed}"


class Aimed(Struct, frozen=True, gc=False):
    """An order that is a word and a name."""

    target: str
    word: ClassVar[str]
    action: ClassVar[Action] = "move"

    def __str__(self) -> str:
        return f"{self.word} {quoted(self.target)}"


class Lock(Aimed, frozen=True):
    word = "lock"


class Move(Aimed, frozen=True):
    """To another station."""

    word = "move"


class Board(Aimed, frozen=True):
    word = "board"


class Grapple(Aimed, frozen=True):
    word = "grapple"
    action = "standard"


class Delay(Aimed, frozen=True):
    word = "delay after"
    action = "free"


class Plain(Struct, frozen=True, gc=False):
    """An order that is one word."""

    word: ClassVar[str]
    action: ClassVar[Action] = "move"

    def __str__(self) -> str:
        return self.word


class Aid(Plain, frozen=True):
    word = "aid"
    action = "standard"


class Repair(Plain, frozen=True):
    word = "repair"
    action = "full"


class BreakFree(Plain, frozen=True):
    word = "break-free"
    action = "standard"


class Release(Plain, frozen=True):
    word = "release"


class Secure(Plain, frozen=True):
    word = "secure"


class Stand(Plain, frozen=True):
    word = "stand"


class Flee(Plain, frozen=True):
    word = "flee"
    action = "free"


class End(Plain, frozen=True):
    word = "end"
    action = "free"


Order = Steer | Attack | Ready | Cast | Improvise | Aimed | Plain
END = End()
