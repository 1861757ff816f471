"""The four questions that can be asked of a start. Each is checked in full before any battle is played."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache

from hardturn.core import names
from hardturn.core.errors import Malformed, Refused
from hardturn.engine.seats import DEFAULT_BOT
from hardturn.simulation import spans
from hardturn.simulation.balance import Aim, Balance, balanced
from hardturn.simulation.batches import MOST_VARIANTS, staged
from hardturn.simulation.changes import Change
from hardturn.simulation.comparison import Comparison
from hardturn.simulation.runs import Progress, Run, seeds_of
from hardturn.simulation.simulation import Simulation
from hardturn.simulation.starts import Bots, Start, Variant
from hardturn.simulation.workers import hired


@dataclass(frozen=True, kw_only=True)
class Job:
    start: Start
    battles: int
    seed: int
    changes: tuple[Change, ...] = ()
    bots: Bots = DEFAULT_BOT
    workers: int | None = None
    cluster: str | None = None
    progress: Callable[[Progress], None] = lambda progress: None
    stop: threading.Event = field(default_factory=threading.Event)

    def simulate(self) -> Simulation:
        return self._played([()])[0]

    def compare(self, versions: Sequence[Sequence[Change]]) -> Comparison:
        return Comparison(self._played(versions))

    def sweep(self, path: str, values: Sequence[str] | spans.Span) -> Comparison:
        _check_count(len(values))
        return Comparison(self._played([[Change(path, values[i])] for i in range(len(values))]), path)

    def balance(self, path: str, span: spans.Span, side: str, target: float) -> Balance:
        if not 0 <= target <= 1:
            raise Malformed(f"A target win rate is from 0 to 1, not {target:g}.")

        @cache
        def variant_at(index: int) -> Variant:
            return self._variant([Change(path, span[index])])

        ends = [variant_at(0), variant_at(len(span) - 1)]
        aim = Aim(path, span, names.match(side, dict.fromkeys(ends[0].sides + ends[1].sides), "side"), target)
        with self._run(ends[0]) as run:
            return balanced(run, aim, variant_at, self.battles, self.seed)

    def values_in(self, change: Change) -> Sequence[str] | spans.Span:
        """A change's one value, or those of its range or list. `at=3,4` is one, since `at=3` is none."""
        if spans.is_span(change.text):
            return spans.span(change.text).for_sweep()
        listed = spans.alternatives(change.text)
        if (
            len(listed) > 1
            and not self._accepts(change.path, listed[0])
            and self._accepts(change.path, change.text)
        ):
            return [change.text]
        return listed

    def _accepts(self, path: str, text: str) -> bool:
        try:
            self.start.variant([Change(path, text)])
        except Refused:
            return False
        return True

    def _variant(self, changes: Sequence[Change]) -> Variant:
        return self.start.variant([*self.changes, *changes], self.bots)

    def _played(self, versions: Sequence[Sequence[Change]]) -> list[Simulation]:
        _check_count(len(versions))
        variants = [self._variant(changes) for changes in versions]
        with self._run(variants[0]) as run:
            tallies = run.play([variant.setup for variant in variants], seeds_of(self.seed, self.battles))
            seconds = run.seconds
        return [
            Simulation(v, t, self.seed, self.battles, seconds) for v, t in zip(variants, tallies, strict=True)
        ]

    @contextmanager
    def _run(self, first: Variant) -> Iterator[Run]:
        seeds_of(self.seed, self.battles)
        staged(first.setup)  # Imports the bots once, for every forked worker.
        with hired(self.workers, self.cluster, self.battles, self.stop) as workers:
            yield Run(workers, self.stop, self.progress)


def percentage(text: str) -> float:
    """`60` or `60%` as 0.6."""
    typed = re.fullmatch(r"(\d{1,3}(?:[.,]\d{1,6})?|\.\d{1,6})\s*(%?)", text.strip(), re.ASCII)
    number = float(typed[1].replace(",", ".")) if typed else -1
    if typed is None or number > 100:
        raise Malformed(f'A target is a percentage from 0 to 100, such as 50, not "{text[:40]}".')
    if 0 < number < 1 and not typed[2]:
        raise Malformed(
            f"The target is a percentage. Write {100 * number:g}, or {number:g}% if you mean that."
        )
    return number / 100


def _check_count(variants: int) -> None:
    if not 1 <= variants <= MOST_VARIANTS:
        raise Malformed(
            f"A run holds from 1 to {MOST_VARIANTS} variants, not {variants:,}. Take longer steps."
        )
