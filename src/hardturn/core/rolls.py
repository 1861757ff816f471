"""What a rule may ask of the table: a roll, damage or a choice."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from hardturn.core.dice import D20, Dice

Modifier = tuple[int, str]
"""A number and where it comes from: `(5, "Piloting")`."""


class Roll(Struct, frozen=True, gc=False):
    who: str
    """The character who throws the dice, or "" for the GM."""
    name: str
    """What the log calls it: "Hard Turn", "Ballista at Hulk"."""
    rule: str
    modifiers: Sequence[Modifier] = ()
    dc: int | None = None
    dice: Dice = D20
    """A plain number, such as `parse("10")` for taking 10, shows its arithmetic and throws nothing."""
    against: str = "DC"
    naturals: bool = False
    """Whether a natural 1 always fails and a natural 20 always succeeds."""
    stand_in: bool = False
    """Whether the dice or the DC are ours rather than published."""

    def bonus(self) -> int:
        bonus = 0
        for value, _ in self.modifiers:
            bonus += value
        return bonus

    def passes(self, natural: int, total: int) -> bool:
        if self.naturals and natural in (1, 20):
            return natural == 20
        return self.dc is None or total >= self.dc

    def arithmetic(self, thrown: str) -> str:
        """`14 + 5 Piloting - 2 Turn`, given how the dice read."""
        terms = (
            f" {'+' if value > 0 else '-'} {abs(value)} {label}" for value, label in self.modifiers if value
        )
        return thrown + "".join(terms)

    def target(self) -> str:
        return "" if self.dc is None else f" vs {self.against} {self.dc}"

    def needs(self) -> str:
        """`1d20 + 5 Piloting vs DC 20`: the roll before it is made."""
        return self.arithmetic(self.dice.text) + self.target() + (" (stand-in)" if self.stand_in else "")


def in_full(total: int) -> int:
    return max(total, 0)


class Harm(Struct, frozen=True, gc=False):
    """One unit's part in a damage or healing roll."""

    victim: str
    marks: Sequence[int] = ()
    """Every amount, rising and counted from now, at which the victim would be in a new state: `(hp, hp + 1)`.
    Odds branch on these rather than on each total, and stay exact only if none is left out."""
    share: Callable[[int], int] = in_full
    """What the victim takes from the rolled total, after multipliers, saves and hardness. Never negative."""


class Choice(Struct, frozen=True, gc=False):
    """A decision in the middle of a step, often out of turn."""

    who: str
    """The character who decides, or "" for the GM."""
    prompt: str
    usual: str = "yes"
    """What bots, scripts and odds answer."""
    options: Sequence[str] = ("yes", "no")
