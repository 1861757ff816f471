"""One battle on the server, shared by its seats."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool

from hardturn.api.battle import Battle
from hardturn.core.errors import Malformed
from hardturn.core.state import clone
from hardturn.engine.outlook import Outlook
from hardturn.engine.records import Entry
from hardturn.engine.seats import GM
from hardturn.web.keys import Links
from hardturn.web.refusals import Stale, TooMany

T = TypeVar("T")
Pace = Literal["paused", "slow", "normal", "fast"]
Deed = Callable[[Battle], list[Entry] | str]
"""A change to a battle. It returns the log that it made, or a note."""

RECEIPTS_KEPT = 20
"""For each seat. An older retry is refused as stale, so it still applies only once."""
MOST_SOCKETS_A_SEAT = 32
SLOW_JOBS_A_SEAT = 2


class Ticket(Struct, forbid_unknown_fields=True):
    """What every change carries, so that a retry applies once and a stale one is refused."""

    id: Annotated[str, Meta(min_length=1, max_length=100)]
    revision: int


class Receipt(Struct, frozen=True):
    revision: int
    log: list[Entry]
    note: str


class HostedTable:
    """A battle is not thread-safe, so only its table's own thread touches it."""

    def __init__(self, table_id: str, battle: Battle, links: Links) -> None:
        self.id = table_id
        self.title = battle.title
        self.system = battle.system
        self.links = links
        self.revision = battle.head.revision
        self.edition = 0
        """Rises whenever a page should look again: a new revision, a seat coming or going, a new pace."""
        self.pace: Pace = "normal"
        self.trouble = ""
        """Why the bots have stopped, for the GM."""
        self.online: Counter[str] = Counter()
        self._battle = battle
        self._thread = ThreadPoolExecutor(1, f"table-{table_id}")
        self._listeners: set[asyncio.Event] = set()
        self._receipts: defaultdict[str, dict[str, tuple[object, Receipt]]] = defaultdict(dict)
        self._slow_jobs: defaultdict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(SLOW_JOBS_A_SEAT)
        )

    async def ask(self, work: Callable[[Battle], T]) -> T:
        """Run quick work on the battle, in turn with everyone else's. Pages hear of any change."""

        def in_turn() -> T:
            try:
                return work(self._battle)
            finally:
                self.revision = self._battle.head.revision

        before = self.revision
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, in_turn)
        finally:
            if self.revision != before:
                self.announce()

    async def ponder(self, seat: str, work: Callable[[Outlook], T]) -> T:
        """Run slow work on a seat's outlook while play goes on. It must not read the log or the trails."""
        async with self._slow_jobs[seat]:
            return await run_in_threadpool(work, (await self.ask(_as_it_stands)).view(seat))

    async def change(self, seat: str, ticket: Ticket, what: str, deed: Deed) -> Receipt:
        receipts = self._receipts[seat]

        def once(battle: Battle) -> Receipt:
            if ticket.id not in receipts:
                if ticket.revision != battle.head.revision:
                    raise Stale("The battle moved on before that arrived, so nothing changed. Look again.")
                receipts[ticket.id] = ((what, ticket), _carried_out(battle, seat, deed))
                if len(receipts) > RECEIPTS_KEPT:
                    del receipts[next(iter(receipts))]
            asked, receipt = receipts[ticket.id]
            if asked != (what, ticket):
                raise Malformed("That id was used for a different request. Give each change a new one.")
            return receipt

        return await self.ask(once)

    def announce(self) -> None:
        self.edition += 1
        for listener in self._listeners:
            listener.set()

    @contextmanager
    def listening(self) -> Iterator[asyncio.Event]:
        """An event that is set at each announcement. A slow listener misses nothing and builds no queue."""
        news = asyncio.Event()
        self._listeners.add(news)
        try:
            yield news
        finally:
            self._listeners.discard(news)

    @contextmanager
    def present(self, seat: str) -> Iterator[None]:
        if self.online[seat] >= MOST_SOCKETS_A_SEAT:
            raise TooMany(f"This seat is open in {MOST_SOCKETS_A_SEAT} places already. Close one.")
        self.online[seat] += 1
        self.announce()
        try:
            yield
        finally:
            self.online[seat] -= 1
            self.announce()

    async def close(self) -> None:
        await self.ask(Battle.close)
        self._thread.shutdown(wait=False)


def _as_it_stands(battle: Battle) -> Battle:
    # A step replaces the state rather than changing it, so only the head needs a copy of its own.
    twin = copy(battle)
    twin.head = clone(battle.head)
    return twin


def _carried_out(battle: Battle, seat: str, deed: Deed) -> Receipt:
    since = battle.head.cursor
    told = deed(battle)
    if isinstance(told, str):
        return Receipt(battle.head.revision, [], told)
    log = battle.view(seat).log(since)
    asides = [entry.text for entry in told if seat == GM and entry not in log]
    return Receipt(battle.head.revision, log, " ".join(asides))
