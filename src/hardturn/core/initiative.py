"""The order of play, which survives characters joining, leaving and moving in it."""

from bisect import bisect_right

from msgspec import Struct


class Place(Struct, frozen=True, gc=False):
    name: str
    count: int
    tiebreak: int = 0
    """The higher goes first. After that, whoever joined first."""


class Initiative(Struct):
    order: list[Place] = []
    round: int = 0
    acting: str = ""
    """Empty between turns, and once the acting character has been removed."""
    done: int = 0
    """How many places have come up this round, the current one included."""
    anyone_acted: bool = True

    def advance(self) -> Place | None:
        """The next place in this round, if there is one. Nobody is acting until a turn begins."""
        self.acting = ""
        if not self.round or self.done >= len(self.order):
            return None
        self.done += 1
        return self.order[self.done - 1]

    def place(self, name: str) -> Place | None:
        return next((place for place in self.order if place.name == name), None)

    def count(self) -> int | None:
        """The count that play has reached."""
        return self.order[self.done - 1].count if self.done else None

    def has_come_up(self, name: str) -> bool:
        return any(place.name == name for place in self.order[: self.done])

    def join(self, name: str, count: int, tiebreak: int = 0) -> None:
        """Take a place. If play has passed it, the first turn comes next round."""
        index = bisect_right(
            self.order, (-count, -tiebreak), key=lambda place: (-place.count, -place.tiebreak)
        )
        self._insert(index, Place(name, count, tiebreak))

    def leave(self, name: str) -> None:
        if (place := self.place(name)) is not None:
            index = self.order.index(place)
            del self.order[index]
            self.done -= index < self.done
        if self.acting == name:
            self.acting = ""

    def move_before(self, name: str, other: str) -> None:
        """Share `other`'s count and go just before them, as after a readied action."""
        self._move_beside(name, other, 0)

    def move_after(self, name: str, other: str) -> None:
        """Share `other`'s count and go just after them, as after a delay."""
        self._move_beside(name, other, 1)

    def _move_beside(self, name: str, other: str, offset: int) -> None:
        if name != other and (place := self.place(other)) is not None:
            self.leave(name)
            self._insert(self.order.index(place) + offset, Place(name, place.count, place.tiebreak))

    def _insert(self, index: int, place: Place) -> None:
        self.order.insert(index, place)
        self.done += index < self.done
