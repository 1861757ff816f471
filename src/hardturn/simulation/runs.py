"""Handing out battles in batches, and adding up what comes back."""

import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass

from hardturn.core.errors import Malformed
from hardturn.simulation.batches import Batch, Setup
from hardturn.simulation.tally import Stopped, Tally
from hardturn.simulation.workers import Workers

MOST_BATTLES = 100_000_000
SEEDS_A_RUN = 10 * MOST_BATTLES
BATCH_S = 0.1
"""Long enough that handing a batch out costs nothing, and short enough that progress is smooth."""


@dataclass(frozen=True)
class Progress:
    done: int
    total: int
    doing: str = ""
    """What the balancer is trying. Its count starts again with each value."""


def seeds_of(run_seed: int, battles: int, fresh: bool = False) -> range:
    """Run 7 plays the seeds from 7,000,000,001 up, so that no two runs share a battle."""
    if not 1 <= battles <= MOST_BATTLES:
        raise Malformed(f"Give from 1 to {MOST_BATTLES:,} battles, not {battles:,}.")
    first = run_seed * SEEDS_A_RUN % ((1 << 63) - SEEDS_A_RUN) + 1 + (SEEDS_A_RUN // 2 if fresh else 0)
    return range(first, first + battles)


def new_run_seed() -> int:
    return secrets.randbelow(10_000)


class Run:
    """One job's workers, clock and means of being stopped."""

    def __init__(self, workers: Workers, stop: threading.Event, progress: Callable[[Progress], None]) -> None:
        self._workers = workers
        self._stop = stop
        self._progress = progress
        self._started = time.perf_counter()
        self._batch_size = 1

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    def play(self, setups: Sequence[Setup], seeds: range, doing: str = "") -> list[Tally]:
        """A tally for each set-up. Batches count in order, so a stopped run equals a shorter one."""
        tallies = [Tally() for _ in setups]
        handed_out: deque[Future[Batch]] = deque()
        left = seeds
        with suppress(Stopped):
            while (left or handed_out) and not self._stop.is_set():
                while left and len(handed_out) < self._workers.backlog:
                    # Batches shrink toward the end, so that the workers finish together.
                    size = max(1, min(self._batch_size, len(left) // self._workers.backlog))
                    handed_out.append(self._workers.submit(setups, left[:size]))
                    left = left[size:]
                if wait([handed_out[0]], timeout=BATCH_S).done:
                    self._count(handed_out.popleft().result(), tallies)
                self._progress(Progress(tallies[0].battles * len(setups), len(seeds) * len(setups), doing))
        return tallies

    def _count(self, batch: Batch, tallies: list[Tally]) -> None:
        for tally, later in zip(tallies, batch.tallies, strict=True):
            tally.add(later)
        played = batch.tallies[0].battles
        self._batch_size = min(4 * played, int(played * BATCH_S / max(batch.seconds, 1e-6)))
