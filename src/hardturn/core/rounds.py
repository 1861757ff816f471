"""The bookkeeping that starts every round and turn. Each system's own turn loop calls it."""

from hardturn.core.facts import TurnBegan
from hardturn.core.state import State
from hardturn.core.table import Table
from hardturn.core.victory import TIMEOUT, declare, judge_round

_BETWEEN_TURNS = TurnBegan("")


def begin_round(table: Table, state: State) -> bool:
    """Start the next round, or return False if play stops here with nobody acting."""
    initiative = state.initiative
    table.record(_BETWEEN_TURNS)
    if initiative.round:
        judge_round(table, state)
    if state.result is None and table.timed and initiative.round >= state.rules.max_rounds:
        declare(table, state, TIMEOUT, f"no result after {initiative.round} rounds")
    if state.result is not None:
        return False
    if not (initiative.anyone_acted or table.timed):
        # Nobody is left to take a turn, so wait for the GM rather than spin through empty rounds.
        initiative.anyone_acted = True
        return False
    initiative.round += 1
    initiative.done = 0
    initiative.anyone_acted = False
    table.tell("round", f"Round {initiative.round}")
    _expire_effects(table, state)
    return True


def begin_turn(table: Table, state: State, name: str) -> None:
    state.initiative.acting = name
    state.initiative.anyone_acted = True
    table.record(TurnBegan(name))
    table.tell("turn", f"{name}'s turn")
    _expire_effects(table, state)


def _expire_effects(table: Table, state: State) -> None:
    for effect in tuple(state.effects):
        if effect.has_run_out(state.initiative.round, state.initiative.count()):
            state.effects.remove(effect)
            table.tell("effect", f"{effect.on} is no longer under {effect.name}.")
