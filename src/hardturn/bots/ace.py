"""The `ace` bot, which tries its best few orders by playing the real rules forward."""

from random import Random
from typing import Any

from hardturn.core.state import State, clone
from hardturn.core.system import AnySystem, Tactics
from hardturn.core.table import QuickTable
from hardturn.core.victory import judge
from hardturn.engine.playout import play_out, side_of

TURNS_IMAGINED = 900
"""For one decision. A count rather than a clock, so that a seed always gives the same battle."""
ROUNDS_AHEAD = 2


def ace(system: AnySystem, tactics: Tactics[Any, Any], state: State, rng: Random) -> tuple[Any, str]:
    shortlist = list(tactics.shortlist(state, rng))
    if len(shortlist) == 1:
        return shortlist[0]
    side = side_of(state, state.initiative.acting)
    if tactics.forecast is not None:
        return _best_forecast(system, tactics, state, shortlist, side, rng.getrandbits(32))
    playouts = TURNS_IMAGINED // ((ROUNDS_AHEAD + 1) * len(state.initiative.order))
    worth = [0.0] * len(shortlist)
    rivals = list(range(len(shortlist)))
    heats = (len(shortlist) - 1).bit_length()
    # Each heat drops the worse half, and every order in it faces the same dice.
    for _ in range(heats):
        for _ in range(max(1, playouts // (heats * len(rivals)))):
            seed = rng.getrandbits(32)
            for rival in rivals:
                worth[rival] += _imagined(system, tactics, state, shortlist[rival][0], side, seed)
        rivals = sorted(rivals, key=lambda rival: -worth[rival])[: (len(rivals) + 1) // 2]
    order, reason = shortlist[rivals[0]]
    return order, f"{reason} It came out best of {len(shortlist)} orders played {ROUNDS_AHEAD} rounds ahead."


def _best_forecast(
    system: AnySystem,
    tactics: Tactics[Any, Any],
    state: State,
    shortlist: list[tuple[Any, str]],
    side: str,
    seed: int,
) -> tuple[Any, str]:
    """With luck averaged out, one short playout judges an order, so the turns go on trying many."""
    tried = shortlist[: max(2, TURNS_IMAGINED // (2 * len(state.initiative.order)))]
    order, reason = max(tried, key=lambda advice: _imagined(system, tactics, state, advice[0], side, seed))
    return order, f"{reason} It came out best of {len(tried)} orders played through the next round."


def _imagined(
    system: AnySystem, tactics: Tactics[Any, Any], state: State, order: Any, side: str, seed: int
) -> float:
    future, rng = clone(state), Random(seed)
    table = (tactics.forecast or QuickTable)(rng.random, timed=False)
    system.resolve(table, future, order)
    judge(table, future)
    bots = dict.fromkeys(future.sides, tactics.tactical)
    ahead = 1 if tactics.forecast else ROUNDS_AHEAD
    result = play_out(system, future, bots, table, rng, state.initiative.round + ahead)
    if result is None:
        return tactics.worth(future, side)
    return float(result == side) if result in future.sides else 0.5
