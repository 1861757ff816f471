"""The trials in tests/trials, at full length. Any failure stops the run."""

import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.simulation import fights
from benchmarks.timing import ms
from hardturn.files import catalog
from tests.trials import brawling, fuzzing, killing, straining
from tests.web.served import serving

KILLS = 200
BRAWLS = 100_000
CHUNK = 250


def _scratch():
    return Path(os.environ["HARDTURN_HOME"])


def kills(seed):
    rng, scenarios = Random(seed), fights()
    yield "Killed", "Times", "In the middle of a write", "Acknowledged steps checked", "Lost"
    for way in killing.WAYS:
        saves = (_scratch() / f"{way} {number}.hardturn" for number in range(KILLS))
        runs = [killing.kill_and_reopen(way, rng.choice(scenarios), save, rng) for save in saves]
        steps, torn = map(sum, zip(*runs, strict=True))
        yield f"The {way}", str(len(runs)), str(torn), f"{steps:,}", "none"


def brawls(seed):
    systems = catalog.system_names()
    yield "System", "Battles", "Orders", "Timeouts"
    with ProcessPoolExecutor() as pool:
        for system in systems:
            seeds = range(seed, seed + BRAWLS // len(systems), CHUNK)
            counts = sum(pool.map(partial(brawling.brawl, system, battles=CHUNK), seeds), Counter())
            yield f"`{system}`", *(f"{counts[key]:,}" for key in ("battles", "orders", "timeouts"))


def fuzz(seed):
    rng = Random(seed)
    yield "Input", "Accepted", "Refused"
    with serving() as served:
        for name, run in {
            "Odd values in scenarios": partial(fuzzing.scenario_values, rng, 5000),
            "Spoiled scenario text": partial(fuzzing.scenario_text, rng, 2000, _scratch()),
            "Spoiled saves": partial(fuzzing.saves, rng, 3000, _scratch()),
            "Garbled orders": partial(fuzzing.orders, rng, 40_000),
            "API requests": partial(fuzzing.requests, rng, 2000, served),
        }.items():
            outcomes = run()
            yield name, f"{outcomes['accepted']:,}", f"{outcomes['refused']:,}"


def limits(seed):
    yield "Past the limit on", "Refused in", "Message"
    for limit, arguments in straining.cases(_scratch()).items():
        message, seconds = straining.refusal(arguments)
        yield limit, ms(seconds), message.rpartition(": ")[2][:90]
