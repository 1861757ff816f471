"""Bots against bots on generated scenarios, for tests and benchmarks."""

import time
from collections import Counter
from importlib import import_module
from random import Random

from hardturn.bots import bot_named
from hardturn.core.facts import Moved, TurnBegan
from hardturn.core.state import clone
from hardturn.core.table import QuickTable
from hardturn.engine.playout import generators, play_out
from hardturn.files import scenarios


def generated(system, seed, **size):
    return import_module(f"tests.generated.{system}").scenario(Random(seed), **size)


def battle(encounter, bots, seed, table_type=QuickTable):
    """The state and the table after one battle. `bots` names one for all sides, or one for each."""
    state = clone(encounter.state)
    names = dict.fromkeys(state.sides, bots) if isinstance(bots, str) else bots
    dice, thinking = generators(seed)
    table = table_type(dice.random)
    play_out(
        encounter.system,
        state,
        {s: bot_named(encounter.system, n) for s, n in names.items()},
        table,
        thinking,
    )
    return state, table


def record(system, bot, rival, battles=400, seed=0, **size):
    """Counts of "won", "lost", "draw" and "timeout". Each scenario is played from both sides."""
    results = Counter()
    for number in range(seed, seed + battles // 2):
        encounter = scenarios.checked(generated(system, number, **size))
        for ours, theirs in (("Red", "Blue"), ("Blue", "Red")):
            result = battle(encounter, {ours: bot, theirs: rival}, number)[0].result
            results[{ours: "won", theirs: "lost"}.get(result, result)] += 1
    return results


def win_rate(system, bot, rival, battles=400, seed=0, **size):
    results = record(system, bot, rival, battles, seed, **size)
    return results["won"] / results.total()


class _TurnCounter(QuickTable):
    turns = 0
    idle = False

    def throw(self, roll):
        self.turns += self.idle
        self.idle = False
        return roll.dice.total(self.random)

    def record(self, fact):
        if type(fact) is TurnBegan:
            self.idle = bool(fact.who)
        elif type(fact) is Moved:
            self.turns += self.idle
            self.idle = False


def turns_per_second(scenario, bot="tactical", battles=200):
    """Turns in which a character moved or rolled a CPU second, in a named scenario or raw data."""
    encounter = (
        scenarios.checked(scenario) if isinstance(scenario, dict) else scenarios.find(scenario).encounter()
    )
    start = time.process_time()
    turns = sum(battle(encounter, bot, seed, _TurnCounter)[1].turns for seed in range(battles))
    return turns / (time.process_time() - start)
