"""Orders as values. The `str` of each is the text that `language.parse` reads back."""

from typing import Literal

from msgspec import Struct

from hardturn.core.grid import Square
from hardturn.core.names import quoted

Action = Literal["accelerate", "decelerate", "keep", "reverse", "turn", "drift"]
Way = Literal["f", "fl", "fr", "l", "r"]
Leg = tuple[Way, int]
"""So many squares ahead or on a diagonal, or one right-angle turn."""
Cost = Literal["standard", "move", "full", "swift", "free"]

PIVOTS = ("l", "r")
HULL = "hull"
CONVEYANCE = "conveyance"
HANDS = "hands"


def spelled(legs: tuple[Leg, ...]) -> list[str]:
    return [way if way in PIVOTS else f"{way}{squares}" for way, squares in legs]


class Drive(Struct, frozen=True, gc=False):
    """A driving action. Whatever speed its legs leave over is spent straight ahead."""

    action: Action
    change_ft: int = 0
    """Speed gained or lost; or the distance backed."""
    legs: tuple[Leg, ...] = ()
    fallback: tuple[Leg, ...] | None = None
    """The legs to follow if a turn or a deceleration fails."""
    rise_ft: int = 0
    dive: bool = False
    """Whether a descent is flown at double speed."""
    rush: bool = False
    force: bool = False
    take10: bool = False
    method: str = ""

    def __str__(self) -> str:
        words = [self.action, *([str(self.change_ft)] if self.change_ft else []), *spelled(self.legs)]
        if self.rise_ft:
            words += ["climb" if self.rise_ft > 0 else "dive" if self.dive else "descend"]
            words += [str(abs(self.rise_ft))]
        words += [flag for flag in ("rush", "force", "take10") if getattr(self, flag)]
        if self.method:
            words += ["by", quoted(self.method)]
        if self.fallback is not None:
            words += ["else", *(spelled(self.fallback) or ["straight"])]
        return " ".join(words)


class Fire(Struct, frozen=True, gc=False):
    weapon: str
    target: str
    part: str = HULL

    def __str__(self) -> str:
        part = "" if self.part == HULL else f" {quoted(self.part)}"
        return f"fire {quoted(self.weapon)} at {quoted(self.target)}{part}"


class Ready(Struct, frozen=True, gc=False):
    shot: Fire

    def __str__(self) -> str:
        return f"ready {self.shot}"


Verb = Literal[
    "load", "aim", "use", "stow", "board", "right", "grapple", "hand-over", "delay",
    "aid", "helm", "take-over", "jump", "stand", "break-free", "flee", "end",
]  # fmt: skip


class Act(Struct, frozen=True, gc=False):
    """A verb, and for some the name of what it is done to."""

    verb: Verb
    on: str = ""

    def __str__(self) -> str:
        link = {"hand-over": " to", "delay": " after"}.get(self.verb, "")
        return f"{self.verb}{link} {quoted(self.on)}" if self.on else self.verb


class Walk(Struct, frozen=True, gc=False):
    to: Square

    def __str__(self) -> str:
        return f"walk to {self.to[0]} {self.to[1]}"


class Repair(Struct, frozen=True, gc=False):
    part: str = HULL

    def __str__(self) -> str:
        return "repair" if self.part == HULL else f"repair {quoted(self.part)}"


class Improvise(Struct, frozen=True, gc=False):
    cost: Cost
    deed: str

    def __str__(self) -> str:
        return f"do {self.cost} {self.deed}"


Order = Drive | Fire | Ready | Act | Walk | Repair | Improvise
END = Act("end")
DRIFT = Drive("drift")

_COSTS: dict[str, Cost] = {
    "accelerate": "standard", "decelerate": "standard", "reverse": "standard", "turn": "standard",
    "aid": "standard", "grapple": "standard", "break-free": "standard",
    "keep": "move", "board": "move", "helm": "move", "jump": "move", "stand": "move",
    "load": "full", "aim": "full", "right": "full",
}  # fmt: skip


def cost_of(order: Order) -> Cost:
    if isinstance(order, Drive):
        return _COSTS.get(order.action, "free")
    if isinstance(order, Act):
        return _COSTS.get(order.verb, "free")
    if isinstance(order, Improvise):
        return order.cost
    return "move" if isinstance(order, Walk) else "full" if isinstance(order, Repair) else "standard"
