"""The one way that a rule meets the world."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from hardturn.core.facts import Fact
from hardturn.core.rolls import Choice, Harm, Roll

Reading = TypeVar("Reading", bound=Hashable)


class Table:
    """A table where nobody listens. Live play, odds and simulation each say where its dice come from."""

    listening = False
    """Whether a log is kept. Rules may skip costly narration when it is not."""
    timed = False
    """Whether only bots are playing, so that the round limit applies."""

    def throw(self, roll: Roll) -> int:
        """The dice alone. Rules never call this: they ask for a reading, so that odds have few branches."""
        raise NotImplementedError

    def check(self, roll: Roll) -> bool:
        """Whether the roll meets its DC."""
        natural = self.throw(roll)
        return roll.passes(natural, natural + roll.bonus())

    def read(self, roll: Roll, reading: Callable[[int, int], Reading]) -> Reading:
        """What `reading(natural, total)` makes of the roll. A string is also the log's verdict on it."""
        natural = self.throw(roll)
        return reading(natural, natural + roll.bonus())

    def damage(self, roll: Roll, *harms: Harm) -> Sequence[int]:
        """How much each victim takes from one roll. Roll saves first, and put them in each share."""
        total = self.throw(roll) + roll.bonus()
        return [harm.share(total) for harm in harms]

    def choose(self, choice: Choice) -> str:
        return choice.usual

    def agrees(self, who: str, prompt: str, usual: str = "yes") -> bool:
        return self.choose(Choice(who, prompt, usual)) == "yes"

    def tell(self, rule: str, text: str, figures: str = "") -> None:
        """Add a sentence to the log. Only the side of the first unit that it names sees the `figures`."""

    def outcome(self, label: str) -> None:
        """Name a consequence for previews: "stalls", "collides with Hulk". Never an amount of damage."""

    def converge(self, victim: str, likeness: Callable[[], Hashable]) -> None:
        """Mark a point in a run of blows at one victim, so that odds take no branch for each order of them.

        Branches go on from here as one if they have the same consequences and the same `likeness()`. That
        must hold all that the rest of the step depends on, but for the victim's damage between two marks.
        """

    def record(self, fact: Fact) -> None:
        """Note a fact for the simulator and the board."""


class QuickTable(Table):
    """Dice from a generator and the usual answer to every choice."""

    def __init__(self, random: Callable[[], float], timed: bool = True) -> None:
        self.random = random
        self.timed = timed

    def throw(self, roll: Roll) -> int:
        return roll.dice.total(self.random)
