"""`Dice`, an expression ready to roll or to question, and `Rolled`, one roll of it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Self

from hardturn.core.dice import notation
from hardturn.core.dice.criticals import repeated, with_doubled_dice
from hardturn.core.dice.distribution import mean_of, weights_of
from hardturn.core.dice.terms import ENDLESS, Draw, Number, Pool, Term, addends, chained
from hardturn.core.dice.weights import TooMuchWork, Weights
from hardturn.core.errors import Malformed


@dataclass(frozen=True, slots=True, repr=False)
class Dice:
    """A dice expression. Get one from `parse`."""

    text: str
    comment: str
    count: int = field(compare=False)  # Dice thrown before any explosion or reroll.
    _term: Term = field(compare=False)
    # For speed, the term is also held as its dice and a number to add, and as (count, sides) for plain NdS.
    _thrown: Term = field(compare=False)
    _bonus: int = field(compare=False)
    _plain: tuple[int, int] | None = field(compare=False)

    @classmethod
    def _of(cls, term: Term, comment: str) -> Self:
        parts = addends(term)
        bonus = 0
        while len(parts) > 1 and isinstance(last := parts[-1][1], Number):
            bonus += last.value if parts.pop()[0] == "+" else -last.value
        thrown = chained(parts)
        plain = (thrown.count, thrown.sides) if isinstance(thrown, Pool) and not thrown.modifiers else None
        return cls(str(term), comment, sum(pool.count for pool in term.pools()), term, thrown, bonus, plain)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Dice({f'{self.text} {self.comment}'.strip()!r})"

    def roll(self, draw: Draw) -> "Rolled":
        """Roll, taking each face from `draw(sides)`."""
        drawn: list[int] = []
        return Rolled(self, self._thrown.roll(draw, drawn) + self._bonus, tuple(drawn))

    def total(self, random: Callable[[], float]) -> int:
        """Only the total of a roll, with each face taken as `int(random() * sides) + 1`."""
        if self._plain is None:
            return self._thrown.roll(drawing_from(random), []) + self._bonus
        count, sides = self._plain
        total = self._bonus + count
        while count:
            total += int(random() * sides)
            count -= 1
        return total

    def weights(self) -> Weights:
        """Each total, ascending, with a whole number in proportion to its chance."""
        return weights_of(self._term)

    @property
    def chances(self) -> dict[int, Fraction]:
        """Each total, ascending, with its chance."""
        weights = self.weights()
        whole = sum(weights.values())
        return {total: Fraction(weight, whole) for total, weight in weights.items()}

    @property
    def mean(self) -> Fraction:
        return mean_of(self._term)

    def at_least(self, target: int) -> Fraction:
        """The chance that the total is `target` or more."""
        low, high = self._term.bounds(ENDLESS)
        if not low < target <= high:
            return Fraction(target <= low)
        weights = self._weights_up_to(target)
        return Fraction(sum(w for total, w in weights.items() if total >= target), sum(weights.values()))

    def can_total(self, total: int) -> bool:
        """Whether real dice could give this total. Past the work limit, any total in range is believed."""
        low, high = self._term.bounds(ENDLESS)
        if not low <= total <= high:
            return False
        if self._has_no_gaps:
            return True
        try:
            weights = self._weights_up_to(total)
        except TooMuchWork:
            return True
        lower, higher = self._term.bounds(2 * ENDLESS)
        past_the_cut = (lower < low and total < min(weights)) or (higher > high and total > max(weights))
        return total in weights or past_the_cut

    def times(self, times: int) -> "Dice":
        """The whole expression rolled this many times and added: 2d6+1 twice is 4d6+2."""
        if not 1 <= times <= notation.MAX_DICE:
            raise Malformed(f"{self} can be rolled from 1 to {notation.MAX_DICE:,} times, not {times}.")
        return _times(self, times)

    def doubled_dice(self) -> "Dice":
        """Every die thrown twice and the numbers left alone: 2d6+1 becomes 4d6+1."""
        return _doubled_dice(self)

    @property
    def _has_no_gaps(self) -> bool:
        return all(
            isinstance(part, Number) or (isinstance(part, Pool) and not (part.explode or part.reroll_always))
            for _, part in addends(self._term)
        )

    def _weights_up_to(self, total: int) -> Weights:
        """Weights with explosions followed past this total, where the work limit allows."""
        if any(pool.explode for pool in self._term.pools()):
            reach = total - self._term.bounds(explosions=0)[0]
            with suppress(TooMuchWork):
                return weights_of(self._term, 1 << reach.bit_length())  # Rounded up, to share cached work.
        return self.weights()


@dataclass(slots=True)
class Rolled:
    """One roll: its total, and every face drawn, in order."""

    dice: Dice
    total: int
    faces: tuple[int, ...]

    @property
    def working(self) -> str:
        """The arithmetic, such as "[3, 5, 2] + 4". It is built on demand, by replaying the faces."""
        faces = iter(self.faces)
        return self.dice._term.working(lambda _: next(faces))


def drawing_from(random: Callable[[], float]) -> Draw:
    return lambda sides: int(random() * sides) + 1


@lru_cache(maxsize=1024)
def parse(text: str) -> Dice:
    """Read dice notation, or raise `Malformed` with the place, the cause and the fix."""
    return Dice._of(*notation.read(text))


def odds(text: str) -> Dice:
    """The exact odds of dice such as "4d6!": ask the result for `mean`, `at_least(n)` or `chances`."""
    return parse(text)


@lru_cache(maxsize=256)
def _times(dice: Dice, times: int) -> Dice:
    return Dice._of(repeated(dice._term, times), dice.comment)


@lru_cache(maxsize=256)
def _doubled_dice(dice: Dice) -> Dice:
    return Dice._of(with_doubled_dice(dice._term), dice.comment)


D20 = parse("1d20")
