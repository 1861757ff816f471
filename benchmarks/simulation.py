"""The simulator: turns a second beside a peer, and how it grows with vessels, workers and battles."""

import itertools
import subprocess
import sys

import hardturn
from benchmarks.timing import per_second
from hardturn.files import catalog
from tests.conformance.tournament import generated

PEAK = """
import resource, sys, hardturn
hardturn.simulate("duel", int(sys.argv[1]), seed=1, workers=1)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def fights():
    return [name for name in catalog.example_names() if len(hardturn.load(name).state.sides) > 1]


def turns_a_second(scenario, seed, at_least=2.0):
    """On one core with `tactical` bots, from the first battle on, so that warming caches counts."""
    seeds, battles = itertools.count(seed), 1

    def batch():
        nonlocal battles
        run = hardturn.simulate(scenario, battles, seed=next(seeds), workers=1)
        battles = max(1, min(battles * 4, int(battles * 0.5 / run.seconds)))
        return run.tally.turns

    return per_second(batch, at_least)


def peer_actions_a_second():
    from catanatron import Color, Game, RandomPlayer

    def game():
        played = Game([RandomPlayer(Color.RED), RandomPlayer(Color.BLUE)])
        played.play()
        return len(played.state.actions)

    return per_second(game, 3)


def turns(seed):
    peer = peer_actions_a_second()
    yield "Scenario", "Turns a second", f"Against catanatron's {peer:,.0f} actions"
    for name in fights():
        rate = turns_a_second(name, seed, 4)
        yield f"`{name}`", f"{rate:,.0f}", f"{rate / peer:.2f}x"


def scale(seed):
    sizes = {
        "8 units": {},
        "80 units": {"per_side": 40},
        "10x speed": {"speed": 10},
        "10x rounds": {"rounds": 300},
    }
    yield "Generated, turns a second", *sizes, "A turn at 80 against 8 (target 3x)"
    for system in catalog.system_names():
        rates = []
        for size in sizes.values():
            scenarios = [generated(system, seed + n, **{"per_side": 4} | size) for n in range(3)]
            rates.append(len(scenarios) / sum(1 / turns_a_second(one, seed, 0.7) for one in scenarios))
        yield f"`{system}`", *(f"{rate:,.0f}" for rate in rates), f"{rates[0] / rates[1]:.1f}x"


def workers(seed):
    one, two = (hardturn.simulate("sky-raid", 4000, seed=seed, workers=n).seconds for n in (1, 2))
    yield "4,000 battles of `sky-raid`", "One worker", "Two", "Ratio (target 1.8x)"
    yield "Wall time", f"{one:.2f} s", f"{two:.2f} s", f"{one / two:.2f}x"


def memory(seed):
    few, many = (int(subprocess.check_output([sys.executable, "-c", PEAK, str(n)])) for n in (1000, 100_000))
    yield "`duel`, one worker", "1,000 battles", "100,000", "Ratio (target 1.2x)"
    yield "Peak memory", f"{few / 1e6:.0f} MB", f"{many / 1e6:.0f} MB", f"{many / few:.2f}x"
