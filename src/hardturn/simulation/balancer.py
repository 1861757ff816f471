"""Searching a range for the value that gives a side a target win rate."""

from collections.abc import Callable
from itertools import pairwise

from hardturn.simulation.rates import Rate

FIRST_LOOK = 40
Z_TO_MOVE_ON = 2.8
"""Stricter than 95%, since a value is looked at several times and a wrong turn is never taken back."""
PROBES = 8

Play = Callable[[int, int, int], Rate]
"""A side's wins with the value at an index, from one battle up to another. Every value has the same seeds."""


class Search:
    """Bisection. A value gets battles only until it is clearly above or below the target."""

    def __init__(self, play: Play, values: int, target: float, most_battles: int) -> None:
        self.trials: dict[int, Rate] = {}
        self.bracket: tuple[int, int] | None = None
        """Two values with the target between their win rates."""
        self._play = play
        self._last = values - 1
        self._target = target
        self._most = most_battles

    def run(self) -> None:
        self._find_bracket()
        while self.bracket and self.bracket[1] - self.bracket[0] > 1:
            low, high = self.bracket
            if all(self.trials[end].allows(self._target) for end in self.bracket):
                return  # The battles on hand cannot tell the values between these apart.
            middle = (low + high) // 2
            self._look(middle)
            self.bracket = (middle, high) if self._above(middle) == self._above(low) else (low, middle)
            if self._on_target(middle) and high - low > 2 * PROBES:
                return
        self._settle_closest()

    def best(self) -> int:
        return min(
            self.bracket or self.trials, key=lambda index: abs(self.trials[index].share - self._target)
        )

    def _find_bracket(self) -> None:
        """Try both ends, then the middle too, since more speed or range need not always be better."""
        between = sorted({self._last * step // PROBES for step in range(1, PROBES)} - {0})
        for probes in ([0, self._last], between):
            for index in probes:
                self._look(index)
            crossings = (
                pair for pair in pairwise(sorted(self.trials)) if len(set(map(self._above, pair))) > 1
            )
            self.bracket = next(crossings, None)
            if self.bracket:
                return

    def _look(self, index: int) -> None:
        """Double a value's battles while its win rate could still be the target."""
        rate = self.trials.get(index, Rate(0, 0))
        while rate.out_of < self._most and rate.allows(self._target, Z_TO_MOVE_ON):
            rate = self._played_up_to(index, max(FIRST_LOOK, 2 * rate.out_of))

    def _settle_closest(self) -> None:
        """Where the target falls between two steps or beyond them all, find out which is nearest."""
        while True:
            rivals = sorted(self.bracket or self.trials, key=lambda index: self._misses(index)[0])
            best = self.best()
            unsure = [i for i in rivals if i != best and self._misses(i)[0] < self._misses(best)[1]][:1]
            short = [index for index in (best, *unsure) if self.trials[index].out_of < self._most]
            if not (unsure and short):
                return
            for index in short:
                self._played_up_to(index, 2 * self.trials[index].out_of)

    def _misses(self, index: int) -> tuple[float, float]:
        """The least and the most by which a value may miss the target."""
        low, high = (bound - self._target for bound in self.trials[index].interval())
        return max(low, -high, 0), max(-low, high)

    def _on_target(self, index: int) -> bool:
        return self.trials[index].out_of == self._most and self.trials[index].allows(self._target, z=0.5)

    def _played_up_to(self, index: int, battles: int) -> Rate:
        before = self.trials.get(index, Rate(0, 0))
        more = self._play(index, before.out_of, min(battles, self._most))
        self.trials[index] = Rate(before.count + more.count, before.out_of + more.out_of)
        return self.trials[index]

    def _above(self, index: int) -> bool:
        share = self.trials[index].share
        return share > self._target or share == self._target == 1
