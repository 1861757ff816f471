"""Arithmetic on distributions. A distribution maps each total to a whole-number weight, so it is exact."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import TypeAlias

from hardturn.core.errors import Malformed

Weights: TypeAlias = Mapping[int, int]

MAX_STEPS = 5_000_000
MAX_TOTALS = 100_000


class TooMuchWork(Malformed):
    """The dice can be rolled, but their odds are past the work limit."""


class Work:
    """What one question may cost. Each piece is paid for before it is done, so that a refusal is quick."""

    def __init__(self, dice: str) -> None:
        self.dice = dice
        self.steps = 0

    def spend(self, steps: int, *, totals: int = 0, bits: tuple[int, int] = (0, 0)) -> None:
        """Pay for steps that each multiply two numbers of these lengths, to give this many totals."""
        if totals > MAX_TOTALS:
            raise self.refusal(f"{MAX_TOTALS:,} different totals")
        self.steps = self.foresee(steps, bits=bits)

    def foresee(self, steps: int, *, bits: tuple[int, int]) -> int:
        """What will have been spent after these steps, refusing now if that is too much."""
        spent = self.steps + steps + steps * (bits[0] + 100) * (bits[1] + 100) // 400_000
        if spent > MAX_STEPS:
            raise self.refusal(f"{MAX_STEPS:,} steps")
        return spent

    def refusal(self, limit: str) -> TooMuchWork:
        return TooMuchWork(
            f"The exact odds of {self.dice} are past the work limit of {limit}. "
            "These dice can be rolled; for odds, ask about fewer or smaller ones."
        )


def bit_length(weights: Weights) -> int:
    return sum(weights.values()).bit_length()


def combined(left: Weights, operation: Callable[[int, int], int], right: Weights, work: Work) -> Counter[int]:
    """The distribution of one independent roll joined to another."""
    work.spend(len(left) * len(right), bits=(bit_length(left), bit_length(right)))
    result: Counter[int] = Counter()
    for a, a_weight in left.items():
        for b, b_weight in right.items():
            total = operation(a, b)
            result[total] = result.get(total, 0) + a_weight * b_weight
        work.spend(0, totals=len(result))
    return result


def summed(die: Weights, count: int, work: Work) -> Weights:
    """The distribution of many like dice added up.

    This is J. C. P. Miller's recurrence for a power of a polynomial. It finds each total from those just
    below it, where adding the dice one by one would go over every total once for each die.
    """
    if count == 1:
        return die
    low = min(die)
    span = (max(die) - low) * count
    work.spend(span * len(die), totals=span, bits=(bit_length(die) * count, bit_length(die)))
    steps = [(face - low, weight) for face, weight in die.items() if face > low]
    ways = [die[low] ** count]
    for k in range(1, span + 1):
        below = sum(((count + 1) * i - k) * weight * ways[k - i] for i, weight in steps if i <= k)
        ways.append(below // (k * die[low]))
    return {low * count + k: weight for k, weight in enumerate(ways) if weight}


def best_of(die: Weights, count: int, work: Work, *, highest: bool) -> Weights:
    """The distribution of the highest or lowest of many like dice."""
    bits = bit_length(die) * count
    work.spend(len(die), bits=(bits, bits))
    result = {}
    no_better = ways_before = 0
    for face in sorted(die, reverse=not highest):
        no_better += die[face]
        ways = no_better**count
        result[face] = ways - ways_before
        ways_before = ways
    return result
