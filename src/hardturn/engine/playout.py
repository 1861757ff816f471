"""Playing a battle to its end between bots, in place and with nothing written down."""

from collections.abc import Mapping
from random import Random
from typing import Any

from hardturn.core.hiding import view
from hardturn.core.state import State
from hardturn.core.system import AnySystem, Bot
from hardturn.core.table import Table
from hardturn.core.victory import judge

MOST_ORDERS_A_TURN = 500


def generators(seed: int) -> tuple[Random, Random]:
    """One for dice and one for bots. Live play and simulation share this, so a seed is one battle in both."""
    return Random(seed), Random(f"bots {seed}")


def side_of(state: State, name: str) -> str:
    return next(figure.side for figure in state.figures() if figure.name == name)


def advice(bot: Bot[Any, Any], state: State, rng: Random) -> tuple[Any, str]:
    """A bot's order and its reason, from what the acting character's side can see."""
    return bot(view(state, (side_of(state, state.initiative.acting),)) if state.hidden else state, rng)


def play_out(
    system: AnySystem,
    state: State,
    bots: Mapping[str, Bot[Any, Any]],
    table: Table,
    rng: Random,
    last_round: int | None = None,
) -> str | None:
    """Play with a bot for each side until there is a result, or `last_round` is over. Returns the result."""
    initiative, resolve = state.initiative, system.resolve
    if not initiative.round:
        system.begin(table, state)
        judge(table, state)
    bot_of = {figure.name: bots[figure.side] for figure in state.figures()}
    turn, orders = ("", 0), 0
    while state.result is None and (last_round is None or initiative.round <= last_round):
        acting = initiative.acting
        if turn == (acting, initiative.round):
            orders += 1
            if orders > MOST_ORDERS_A_TURN:
                raise RuntimeError(f"the turn of {acting or 'nobody'} does not end")
        else:
            turn, orders = (acting, initiative.round), 0
        if acting:
            resolve(table, state, advice(bot_of[acting], state, rng)[0])
        else:
            system.rulings.settle(table, state)
        judge(table, state)
    return state.result
