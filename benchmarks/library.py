"""What a table waits for, through the Python API."""

import os
import statistics
from collections import defaultdict
from functools import partial
from pathlib import Path

import hardturn
from benchmarks.simulation import fights
from benchmarks.timing import ms, percentile_95, seconds
from hardturn.core.names import quoted
from hardturn.files import catalog
from tests.conformance.tournament import generated

FEATURES = ("reach", "stunt reach", "offers", "preview", "suggest", "order and save", "board")


def features(seed):
    yield "95th percentile", *(feature.capitalize() for feature in FEATURES)
    for name in fights():
        yield f"`{name}`", *_timed_play(hardturn.load(name, seed, save=True))
    for system in catalog.system_names():
        large = generated(system, seed, per_side=20, speed=10)
        yield f"`{system}`, 40 units at 10x speed", *_timed_play(hardturn.loads(large, seed, save=True))


def _timed_play(battle, orders=150):
    samples = defaultdict(list)
    with battle:
        while battle.acting and len(samples["board"]) < orders:
            view = battle.view()
            samples["suggest"].append(seconds(view.suggest))
            order = view.suggest()[0]
            works = {
                "reach": view.reach,
                "stunt reach": partial(view.reach, stunts=True),
                "offers": view.offers,
                "preview": partial(view.preview, order),
                "order and save": partial(battle.give, order),
                "board": battle.svg,
            }
            for feature, work in works.items():
                samples[feature].append(seconds(work))
    return [ms(percentile_95(samples[feature])) for feature in FEATURES]


def history(seed):
    path = Path(os.environ["HARDTURN_HOME"]) / "long.hardturn"
    battle = hardturn.load("fleet", seed, save=path)
    for figure in list(battle.state.figures()):
        battle.give(f"set {quoted(figure.name)}.hp 1000000")
    figures = []
    for length in (50, 5000):
        while battle.head.cursor < length:
            battle.give(battle.suggest("simple")[0] if battle.acting else "end")
        step, undo = zip(
            *((seconds(lambda: battle.give("end")), seconds(battle.undo)) for _ in range(60)), strict=True
        )
        resume = [seconds(lambda: hardturn.load(path).close()) for _ in range(30)]
        figures.append([statistics.median(times) for times in (step, undo, resume)])
    battle.close()
    yield (
        f"`fleet` ({path.stat().st_size / 1e6:.1f} MB at the end)",
        "At step 50",
        "At 5,000",
        "Ratio (target 1.5x)",
    )
    for name, early, late in zip(("Step", "Undo", "Resume"), *figures, strict=True):
        yield name, ms(early), ms(late), f"{late / early:.2f}x"
