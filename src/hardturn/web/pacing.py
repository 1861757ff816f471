"""Playing a table's bots, one order at a time and slowly enough to watch."""

import asyncio
from dataclasses import dataclass
from random import Random

import msgspec

from hardturn.api.battle import Battle
from hardturn.bots import bot_named
from hardturn.core.errors import Refused
from hardturn.engine.plans import faults_contained
from hardturn.engine.playout import MOST_ORDERS_A_TURN, advice
from hardturn.files import catalog
from hardturn.web.hosted import HostedTable, Pace
from hardturn.web.workers import Workers

PAUSE_S: dict[Pace, float] = {"paused": 0, "slow": 2.0, "normal": 0.9, "fast": 0.1}
"""After a step with something to see. Other steps pass at once."""
LOOKS_AHEAD = ("ace",)


@dataclass(frozen=True)
class _Due:
    revision: int
    turn: tuple[str, int]
    after_a_sight: bool
    lookahead: tuple[str, str, bytes, str] | None
    """The arguments of `_looked_ahead`, if the bot needs another process."""


async def play_bots(table: HostedTable, workers: Workers) -> None:
    turn, orders = ("", 0), 0
    with table.listening() as news:
        while True:
            news.clear()
            try:
                if table.pace == "paused" or (due := await table.ask(_due)) is None:
                    await news.wait()
                    continue
                turn, orders = due.turn, orders + 1 if due.turn == turn else 0
                await _play(table, workers, due, "end" if orders > MOST_ORDERS_A_TURN else None)
            except Refused as refusal:
                table.pace, table.trouble = "paused", str(refusal)
                table.announce()


async def _play(table: HostedTable, workers: Workers, due: _Due, order: str | None) -> None:
    pause = asyncio.sleep(PAUSE_S[table.pace] if due.after_a_sight else 0)
    if due.lookahead and order is None:
        order, _ = await asyncio.gather(workers.run(_looked_ahead, *due.lookahead), pause)
    else:
        await pause
    if table.pace != "paused":
        await table.ask(lambda battle: battle.head.revision == due.revision and battle.play_bot(order))


def _due(battle: Battle) -> _Due | None:
    if (bot := battle.bot_due()) is None:
        return None
    head, acting = battle.head, battle.acting or ""
    (last,) = battle.journal.steps(head.cursor, head.cursor)
    lookahead = None
    if bot in LOOKS_AHEAD and acting:
        lookahead = (battle.system.name, bot, battle.journal.state(head.cursor), f"{head.seed} {head.cursor}")
    sight = bool(last.trails) or any(entry.roll for entry in last.log)
    return _Due(head.revision, (acting, battle.round), sight, lookahead)


def _looked_ahead(system_name: str, bot: str, state: bytes, seed: str) -> str:
    system = catalog.system_named(system_name)
    with faults_contained(f"the {bot} bot"):
        decoded = msgspec.json.decode(state, type=system.state_type)
        return str(advice(bot_named(system, bot), decoded, Random(seed))[0])
