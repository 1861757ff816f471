"""How strong the bots are, on mirrored scenarios from a fresh seed, and how fair the built-in fights are."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import hardturn
from benchmarks.simulation import fights
from hardturn.files import catalog
from tests.conformance.tournament import record

BATTLES = 400
CHUNK = 10
MATCHES = [
    *((system, "tactical", "random", 95, 2) for system in catalog.system_names()),
    *((system, "tactical", "simple", 65, 2) for system in catalog.system_names()),
    *((system, "ace", "tactical", 60, 1) for system in ("vessels", "starships")),
]


def win_rates(seed):
    yield "System", "Match", "Units a side", f"Won, of {BATTLES}", "Target", "Draws and timeouts"
    with ProcessPoolExecutor() as pool:
        for system, bot, rival, target, per_side in MATCHES:
            chunk = partial(record, system, bot, rival, CHUNK, per_side=per_side)
            results = sum(pool.map(chunk, range(seed, seed + BATTLES // 2, CHUNK // 2)), Counter())
            won, undecided = results["won"] / BATTLES, results["draw"] + results["timeout"]
            yield (
                f"`{system}`",
                f"`{bot}` against `{rival}`",
                str(per_side),
                f"{won:.1%}",
                f"{target}%",
                str(undecided),
            )


def built_in_fights(seed):
    yield "Scenario", "Outcomes of 1,000 battles"
    for name in fights():
        outcomes = hardturn.simulate(name, 1000, seed=seed).outcomes
        yield f"`{name}`", ", ".join(f"{result} {count / 10:.1f}%" for result, count in outcomes.items())
