"""Every table on one server. A table is a save, so it opens whenever a seat asks for it."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection

from hardturn.api.battle import Battle
from hardturn.engine.seats import GM
from hardturn.files.home import SAVE_SUFFIX, battles_folder
from hardturn.files.saves import Save
from hardturn.web.hosted import HostedTable
from hardturn.web.keys import Keyring, Links, new_token, same_token
from hardturn.web.pacing import play_bots
from hardturn.web.refusals import Missing
from hardturn.web.workers import Workers

TABLES_KEPT_OPEN = 32
"""Past this, the longest unused table that nobody is watching is closed until it is next asked for."""


class Hall:
    def __init__(self, lan_addresses: Sequence[str] | None = None) -> None:
        self.lan_addresses = lan_addresses
        """Where other devices find this one, or None if it listens on loopback alone."""
        self.keyring = Keyring()
        self.workers = Workers()
        self._tables: dict[str, HostedTable] = {}
        self._bots: dict[str, asyncio.Task[None]] = {}
        self._opening = asyncio.Lock()

    async def host(self, battle: Battle) -> str:
        """Make a table from a battle, begun or not, which the caller must not use again. Returns its id."""
        return await run_in_threadpool(self.admit, battle)

    def admit(
        self, battle: Battle, control: Mapping[str, str] | None = None, real_dice: Iterable[str] = ()
    ) -> str:
        """`host`, for a caller that may block."""
        with battle:
            battle.runs_bots = False
            is_new = battle.path is None
            battle.start(control=control, real_dice=real_dice, ask=True, save=is_new)
            save = battle.save(battle.path).resolve()
        table_id = self.keyring.table_id(save)
        if is_new or self.keyring.links(table_id) is None:
            self.keyring.keep(table_id, Links(str(save)))
        return table_id

    def saves(self) -> dict[str, Path]:
        """The saves that can be resumed, by table id."""
        found = [*battles_folder().glob(f"*{SAVE_SUFFIX}"), *self.keyring.saves()]
        return {self.keyring.table_id(save): save for save in found if save.is_file()}

    def seat_for(self, token: str, table_id: str) -> str | None:
        if same_token(token, self.keyring.gm_token):
            return GM
        links = self._tables[table_id].links if table_id in self._tables else self.keyring.links(table_id)
        return links.seat_for(token) if links else None

    async def table(self, table_id: str) -> HostedTable:
        if table_id not in self._tables:
            async with self._opening:
                if table_id not in self._tables:
                    await self._make_room()
                    table = self._tables[table_id] = await run_in_threadpool(self._opened, table_id)
                    self._bots[table_id] = asyncio.create_task(play_bots(table, self.workers))
        self._tables[table_id] = self._tables.pop(table_id)
        return self._tables[table_id]

    def tokens(self, table: HostedTable, seats: Sequence[str], renew: str = "") -> dict[str, str]:
        """Each seat's token, made when first asked for. A renewed seat's old link stops working."""
        kept = table.links.tokens
        fresh = {seat: new_token() for seat in seats if seat not in kept or seat == renew}
        if fresh:
            links = Links(table.links.save, kept | fresh)
            self.keyring.keep(table.id, links)
            table.links = links
        return {seat: table.links.tokens[seat] for seat in seats}

    async def close(self) -> None:
        for table_id in list(self._tables):
            await self._close(table_id)
        self.workers.close()

    def _opened(self, table_id: str) -> HostedTable:
        links = self.keyring.links(table_id)
        if links is None:
            if (save := self.saves().get(table_id)) is None:
                raise Missing("There is no such table. Choose a battle in the lobby.")
            links = Links(str(save.resolve()))
        journal = Save.open(Path(links.save))
        try:
            battle = Battle(journal)
            battle.runs_bots = False
            return HostedTable(table_id, battle.start(ask=True), links)
        except BaseException:
            journal.close()
            raise

    async def _make_room(self) -> None:
        unwatched = [table.id for table in self._tables.values() if not table.online.total()]
        if len(self._tables) >= TABLES_KEPT_OPEN and unwatched:
            await self._close(unwatched[0])

    async def _close(self, table_id: str) -> None:
        self._bots.pop(table_id).cancel()
        await self._tables.pop(table_id).close()


def hall_of(request: HTTPConnection) -> Hall:
    hall: Hall = request.app.state.hall
    return hall
