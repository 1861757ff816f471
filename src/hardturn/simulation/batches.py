"""The work that one process does at a time: the same few seeds, played in each variant."""

import time
from collections.abc import Callable, Sequence
from functools import lru_cache

import msgspec
from msgspec import Struct

from hardturn.bots import bot_named
from hardturn.core.errors import RuleFault
from hardturn.core.state import State, clone
from hardturn.core.victory import judge
from hardturn.engine.overrides import Screen
from hardturn.engine.plans import plan
from hardturn.engine.playout import generators, play_out
from hardturn.files import catalog
from hardturn.simulation.tally import Stopped, Tally, TallyTable

MOST_VARIANTS = 50


class Setup(Struct, frozen=True):
    """All that another process or machine needs to play a battle."""

    system: str
    state: bytes
    bots: tuple[tuple[str, str], ...]
    """Each side, and the name of its bot."""
    orders: tuple[str, ...] = ()
    """The GM's, given first. What follows from one may need dice, so each battle carries them out anew."""


class Batch(Struct, frozen=True):
    tallies: list[Tally]
    seconds: float


class Stage:
    """A set-up, unpacked once and played many times."""

    def __init__(self, setup: Setup) -> None:
        self.system = catalog.system_named(setup.system)
        self.opening: State = msgspec.json.decode(setup.state, type=self.system.state_type)
        self.bots = {side: bot_named(self.system, name) for side, name in setup.bots}
        screen = Screen(self.system, dict, self.opening)
        self.deeds = [plan(screen, order, by_gm=True).carry_out for order in setup.orders]

    def play(self, seed: int, tally: Tally, stopped: Callable[[], bool]) -> str:
        state = clone(self.opening)
        dice, thinking = generators(seed)
        table = TallyTable(dice.random, tally, stopped, in_turn=state.initiative.acting != "")
        for deed in self.deeds:
            deed(table, state)
            judge(table, state)
        result = str(play_out(self.system, state, self.bots, table, thinking))
        tally.close_battle(seed, result, state.initiative.round)
        return result


staged = lru_cache(maxsize=MOST_VARIANTS)(Stage)


def play_batch(setups: Sequence[Setup], seeds: range, stopped: Callable[[], bool] = bool) -> Batch:
    started = time.perf_counter()
    stages = [(staged(setup), Tally()) for setup in setups]
    for seed in seeds:
        try:
            results = [stage.play(seed, tally, stopped) for stage, tally in stages]
        except Stopped:
            raise
        except Exception as error:
            raise RuleFault(
                f"Hard Turn hit a fault of its own in the battle with seed {seed} "
                f"({type(error).__name__}: {error}), so the run was stopped. To see that battle, add "
                f"`--replay {seed}`. Please report it on the project's issue tracker, with the scenario."
            ) from error
        for (_, tally), result in zip(stages, results, strict=True):
            tally.against_first[results[0], result] += 1
    return Batch([tally for _, tally in stages], time.perf_counter() - started)
