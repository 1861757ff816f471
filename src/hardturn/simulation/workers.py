"""Where batches are played: in this process, on this machine's cores, or on a Dask cluster."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from multiprocessing import connection
from multiprocessing.context import BaseContext, SpawnContext, SpawnProcess
from types import ModuleType
from typing import Any

from hardturn.core.errors import Malformed, Refused
from hardturn.simulation.batches import Batch, Setup, play_batch

MOST_WORKERS = 61 if sys.platform == "win32" else 256
CLUSTER_PATIENCE_S = 10

_called_off = threading.Event()
"""Set in a worker process, when its run ends."""
_starting = threading.Lock()


@dataclass(frozen=True)
class Workers:
    submit: Callable[[Sequence[Setup], range], Future[Batch]]
    count: int
    backlog: int
    """How many batches to have handed out at once, so that nobody waits for work."""


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(usable or 1, MOST_WORKERS)


def hired(
    count: int | None, cluster: str | None, battles: int, stop: threading.Event
) -> AbstractContextManager[Workers]:
    if count is not None and not 1 <= count <= MOST_WORKERS:
        raise Malformed(f"Give from 1 to {MOST_WORKERS} workers, not {count:,}.")
    if cluster:
        return _on_cluster(cluster)
    count = count or cores()
    if count == 1:
        return nullcontext(Workers(partial(_played_here, stop), count=1, backlog=1))
    return _on_cores(min(count, battles))


def _played_here(stop: threading.Event, setups: Sequence[Setup], seeds: range) -> Future[Batch]:
    done: Future[Batch] = Future()
    done.set_result(play_batch(setups, seeds, stop.is_set))
    return done


@contextmanager
def _on_cores(count: int) -> Iterator[Workers]:
    listening, calling = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, _start_method(), _begin_work, (listening,))
    try:
        yield Workers(lambda *batch: pool.submit(_play_until_called_off, *batch), count, backlog=3 * count)
    except BrokenExecutor:
        raise Refused("A worker process was killed, perhaps for lack of memory. Try fewer workers.") from None
    finally:
        with listening, calling:
            calling.send_bytes(b"stop")
            pool.shutdown(cancel_futures=True)


def _start_method() -> BaseContext:
    """A fork starts at once with everything imported, but is safe only on Linux and with no other thread."""
    if sys.platform == "linux" and threading.active_count() == 1:
        return multiprocessing.get_context("fork")
    return _Spawning()


class _SpawnedWorker(SpawnProcess):
    def start(self) -> None:
        # Python would run the caller's script again in the worker, which needs nothing from it.
        with _starting:
            script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
            try:
                super().start()
            finally:
                sys.modules["__main__"] = script


class _Spawning(SpawnContext):
    Process = _SpawnedWorker


def _begin_work(listening: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then calls the run off.
    gc.freeze()
    threading.Thread(target=_watch_parent, args=(listening,), daemon=True).start()


def _watch_parent(listening: Any) -> None:
    """Drop the batch in hand when the run ends, and never outlive a parent that is killed."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    connection.wait([listening, parent.sentinel])
    _called_off.set()
    parent.join()
    os._exit(1)


def _play_until_called_off(setups: Sequence[Setup], seeds: range) -> Batch:
    return play_batch(setups, seeds, _called_off.is_set)


@contextmanager
def _on_cluster(address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise Refused('A cluster needs Dask. Install it with: pip install "hardturn[dask]"') from None
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=CLUSTER_PATIENCE_S, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Refused(
            f'No Dask scheduler answers at "{address}" ({error}). Give its address as tcp://HOST:PORT.'
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CLUSTER_PATIENCE_S)
            count = sum(client.nthreads().values())
            yield Workers(partial(client.get_executor(pure=False).submit, play_batch), count, 4 * count)
        except Refused:
            raise
        except Exception as error:
            raise Refused(
                f"The cluster at {address} could not play the battles ({type(error).__name__}: {error}). "
                "It needs at least one worker, with this version of Hard Turn installed."
            ) from error
