"""How strong the bots are, on mirrored scenarios from a fresh seed, and how fair the built-in fights are."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import hardturn
from benchmarks.simulation import fights
from hardturn.files import catalog
from tests.conformance.tournament import record

CHUNK = 10
MATCHES = [
    *((system, "tactical", "random", 95, 400) for system in catalog.system_names()),
    *((system, "tactical", "simple", 65, 2000) for system in catalog.system_names()),
    *((system, "ace", "tactical", 60, 400) for system in ("vessels", "starships")),
]


def win_rates(seed):
    yield "System", "Match", "Battles", "Won", "Target", "Draws and timeouts"
    with ProcessPoolExecutor() as pool:
        for system, bot, rival, target, battles in MATCHES:
            chunk = partial(record, system, bot, rival, CHUNK)
            results = sum(pool.map(chunk, range(seed, seed + battles // 2, CHUNK // 2)), Counter())
            won, undecided = results["won"] / battles, results["draw"] + results["timeout"]
            match = f"`{bot}` against `{rival}`"
            yield f"`{system}`", match, f"{battles:,}", f"{won:.1%}", f"{target}%", str(undecided)


def built_in_fights(seed):
    yield "Scenario", "Outcomes of 1,000 battles"
    for name in fights():
        outcomes = hardturn.simulate(name, 1000, seed=seed).outcomes
        yield f"`{name}`", ", ".join(f"{result} {count / 10:.1f}%" for result, count in outcomes.items())
