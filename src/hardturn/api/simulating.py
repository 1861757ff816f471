"""Playing an encounter many times: is it fair, what would a change do, and what would balance it?"""

import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypedDict, Unpack

import msgspec

from hardturn.api.battle import Battle, checked_seed, open_battle
from hardturn.core import schema
from hardturn.core.errors import Malformed
from hardturn.core.library import value_in
from hardturn.core.scenario import Backdrop
from hardturn.engine.referee import opening_head
from hardturn.engine.seats import DEFAULT_BOT
from hardturn.files import scenarios
from hardturn.files.pictures import picture_beside
from hardturn.files.saves import Save, is_save
from hardturn.simulation import spans
from hardturn.simulation.balance import Balance
from hardturn.simulation.changes import Change, as_typed, changes_in
from hardturn.simulation.comparison import Comparison
from hardturn.simulation.jobs import Job
from hardturn.simulation.runs import Progress, new_run_seed
from hardturn.simulation.simulation import Simulation
from hardturn.simulation.starts import Bots, Start, Variant

USUAL_BATTLES = 1000

Subject = str | Path | Mapping[str, Any] | Battle | Start
"""A built-in scenario's name, a scenario file or its data, a save, or a battle in progress."""
Changes = Mapping[str, object]


class Options(TypedDict, total=False):
    seed: int | None
    changes: Changes
    bots: Bots
    workers: int | None
    cluster: str | None
    progress: Callable[[Progress], None]
    stop: threading.Event


def simulate(battle: Subject, battles: int = USUAL_BATTLES, **options: Unpack[Options]) -> Simulation:
    """Have bots play a scenario, or the rest of a battle, many times.

    seed: the same seed gives the same result, however the work is shared out.
    changes: values to change first: `{"Gull.hp": 80, "rules.gravity": False}`.
    bots: a bot's name for every side, or for some: `{"Pirates": "simple"}`.
    workers: how many processes. The default is one for each core; with 1, this process plays.
    cluster: the address of a Dask scheduler, whose workers play instead.
    progress: called several times a second, with `.done` and `.total`.
    stop: set this event to end early, with the results so far.
    """
    return _job(battle, battles, options).simulate()


def sweep(
    battle: Subject,
    path: str,
    values: Iterable[object] | str,
    battles: int = USUAL_BATTLES,
    **options: Unpack[Options],
) -> Comparison:
    """Simulate each value on the same seeds: `sweep("duel", "Gull.hp", [40, 60, 80])`, or "40..80"."""
    job = _job(battle, battles, options)
    if isinstance(values, str):
        return job.sweep(path, job.values_in(Change(path, values)))
    return job.sweep(path, [as_typed(value) for value in values])


def compare(
    battle: Subject, *variants: Changes, battles: int = USUAL_BATTLES, **options: Unpack[Options]
) -> Comparison:
    """Simulate the battle as it stands and with each set of changes, on the same seeds."""
    if not variants:
        raise Malformed('Give at least one set of changes to compare, such as {"Gull.hp": 80}.')
    return _job(battle, battles, options).compare([(), *map(changes_in, variants)])


def balance(
    battle: Subject,
    path: str,
    between: tuple[object, object] | str,
    side: str,
    target: float = 0.5,
    battles: int = USUAL_BATTLES,
    **options: Unpack[Options],
) -> Balance:
    """Find the value that gives a side a win rate: `balance("duel", "Gull.hp", (20, 200), "Traders", 0.6)`.

    No value gets more than `battles` in the search, and the one found gets that many more on fresh seeds.
    """
    span = spans.span(between if isinstance(between, str) else "..".join(map(as_typed, between)))
    return _job(battle, battles, options).balance(path, span, side, target)


def rerun(battle: Subject, seed: int, changes: Changes | None = None, bots: Bots = DEFAULT_BOT) -> Battle:
    """One simulated battle, played again with its whole log. Its seed is in `Simulation.examples`."""
    start = start_of(battle)
    again = before_replay(start, start.variant(changes_in(changes or {}), bots), seed)
    again.proceed()
    return again


def as_typed_in(
    battle: Subject, battles: int, versus: Changes | None = None, **options: Unpack[Options]
) -> Simulation | Comparison:
    """What `hardturn simulate` does: a change that holds a range or a list makes it a sweep."""
    job = _job(battle, battles, options)
    swept = {change: values for change in job.changes if len(values := job.values_in(change)) > 1}
    if len(swept) + bool(versus) > 1:
        raise Malformed("Sweep one value at a time, and not together with a comparison.")
    for change, values in swept.items():
        fixed = tuple(other for other in job.changes if other != change)
        return replace(job, changes=fixed).sweep(change.path, values)
    return job.compare([(), changes_in(versus)]) if versus else job.simulate()


def start_of(battle: Subject) -> Start:
    """A battle as it stands now. An order that is waiting for an answer is left out."""
    if isinstance(battle, Start):
        return battle
    if isinstance(battle, Battle):
        state = battle.state_after(battle.head.cursor)
        return Start(battle.system, battle.scenario, state, battle.journal.part("picture"))
    if isinstance(battle, Mapping):
        return Start.of(scenarios.Source(dict(battle)))
    if is_save(Path(battle)):
        with open_battle(battle) as saved:
            return start_of(saved)
    return Start.of(scenarios.find(battle))


def before_replay(start: Start, variant: Variant, seed: int) -> Battle:
    """A simulated battle in memory, with its bots seated. `proceed` plays it."""
    parts = {"scenario": msgspec.json.encode(variant.scenario)}
    if start.picture:
        parts["picture"] = start.picture
    elif start.folder and (backdrop := value_in(variant.scenario, "map")):
        parts["picture"] = picture_beside(start.folder, schema.read(backdrop, Backdrop).picture).data
    head = opening_head(checked_seed(seed))
    head.control = {side: f"bot:{bot}" for side, bot in variant.setup.bots}
    if variant.from_round:
        head.waiting = []
    battle = Battle(Save.create(parts, head, variant.setup.state))
    battle.runs_bots = False
    for order in variant.setup.orders:
        battle.give(order)
    battle.runs_bots = True
    return battle


def _job(battle: Subject, battles: int, options: Options) -> Job:
    given: dict[str, Any] = dict(options)
    seed = given.pop("seed", None)
    return Job(
        start=start_of(battle),
        battles=battles,
        seed=new_run_seed() if seed is None else checked_seed(seed),
        changes=changes_in(given.pop("changes", {})),
        **given,
    )
