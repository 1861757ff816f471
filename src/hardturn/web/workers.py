"""Other processes, for work that would slow every seat if it ran in the server's own."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from hardturn.core.errors import RuleFault

T = TypeVar("T")
MOST_WORKERS = 4


class Workers:
    """They start when first needed."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(
                MOST_WORKERS, multiprocessing.get_context("spawn"), _serve_parent
            )
        pool = self._pool
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, work, *arguments)
        except BrokenExecutor:
            if pool is self._pool:  # Or a late failure would cancel the work of the pool that replaced it.
                self.close()
            raise RuleFault("A worker process stopped before it had finished. Try again.") from None

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


def _serve_parent() -> None:
    """Leave Ctrl+C to the server, and end with it even if it is killed."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
