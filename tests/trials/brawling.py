"""Random bots on generated scenarios, with what must always hold checked after every order."""

from collections import Counter
from random import Random

import msgspec

from hardturn.bots import bot_named
from hardturn.core.state import clone
from hardturn.core.table import QuickTable
from hardturn.engine.playout import generators, play_out
from hardturn.files import scenarios
from tests.conformance.tournament import generated

BATTLES_A_SCENARIO = 10


def check_turn(state):
    figures = {figure.name: figure for figure in state.figures()}
    order = [place.name for place in state.initiative.order]
    assert figures[state.initiative.acting].active, "someone who is out of the fight is acting"
    assert len(order) == len(set(order)) and set(order) <= set(figures), "initiative is out of step"
    for figure in figures.values():
        assert not figure.aboard or not figures[figure.aboard].aboard, f"{figure.name} is aboard a passenger"


def check_end(system, state):
    assert state.result in (*state.sides, "draw", "timeout")
    assert state.initiative.round <= state.rules.max_rounds
    saved = msgspec.json.encode(state)
    assert msgspec.json.decode(saved, type=system.state_type) == state, "the state does not survive a save"
    for token in system.scene(state).tokens:
        assert token.hp <= token.max_hp, f"{token.name} has more than its full hit points"


def brawl(system_name, first_seed, battles):
    """Counts of results and orders. A failure names its seeds."""
    counts = Counter()
    for seed in range(first_seed, first_seed + battles):
        if (seed - first_seed) % BATTLES_A_SCENARIO == 0:
            rng, scenario_seed = Random(seed), seed
            size = {"per_side": rng.choice((1, 1, 2)), "rounds": rng.choice((3, 5, 8, 20))}
            encounter = scenarios.checked(generated(system_name, seed, **size))
            random_bot = bot_named(encounter.system, "random")

        def watched(state, rng, bot=random_bot):
            check_turn(state)
            counts["orders"] += 1
            return bot(state, rng)

        state, (dice, thinking) = clone(encounter.state), generators(seed)
        try:
            play_out(
                encounter.system,
                state,
                dict.fromkeys(state.sides, watched),
                QuickTable(dice.random),
                thinking,
            )
            check_end(encounter.system, state)
        except Exception as error:
            raise AssertionError(
                f"{system_name}: scenario {scenario_seed}, battle {seed}: {error!r}"
            ) from error
        counts["battles"] += 1
        counts["timeouts"] += state.result == "timeout"
    return counts
