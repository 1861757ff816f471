"""Rolls through each package's public function, with every die kept."""

from functools import partial

import hardturn
from benchmarks.timing import per_second


def rolls(seed):
    import d20

    def batch(roll, text):
        for _ in range(1000):
            roll(text)
        return 1000

    yield "Dice", "Rolls a second", "d20", "Ratio (target 5x)"
    for text in ("1d20+7", "4d6e6", "2d20kh1+5"):
        ours, theirs = (per_second(partial(batch, roll, text)) for roll in (hardturn.roll, d20.roll))
        yield f"`{text}`", f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.1f}x"
