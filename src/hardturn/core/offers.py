"""What a system puts on offer to whoever is acting."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

from hardturn.core.scene import Shape

Order = TypeVar("Order")
Risk = Literal["free", "stunt", "bad"]
"""Needs no check; needs a stunt or other check; ends badly, as in a plummet or a certain crash."""


class Firm(str):
    """An objection that not even the GM can waive, because the order could not be carried out."""


class Offer(Struct, Generic[Order], frozen=True):
    """An order worth showing as a button. It need not be legal: the engine adds why it is not."""

    order: Order
    label: str
    group: str
    """Its heading in a menu: "Move", "Attack", "Crew", "Turn"."""
    target: str = ""
    """The unit that it attacks, if any."""
    key: str = ""
    """For a leg of a move: "ArrowUp", "ArrowLeft", "ArrowRight", "ArrowDown" or a letter."""


class Area(Struct, frozen=True):
    """Where a move can end. On a grid, areas do not overlap; off it, later ones lie on top."""

    risk: Risk
    shape: Shape


class Route(Struct, Generic[Order], frozen=True):
    """The safest way to end a move at one place with one heading."""

    order: Order
    heading: float
    risk: Risk
    label: str
