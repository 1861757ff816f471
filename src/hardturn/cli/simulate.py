"""`simulate`, and what it shares with `balance`."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hardturn.cli.options import AsJson, BattleArgument, Force, Seed, pairs
from hardturn.cli.output import note, plain, print_json, say, write_file
from hardturn.core.errors import BadFile, Malformed

if TYPE_CHECKING:
    from hardturn.api.simulating import Options
    from hardturn.simulation.results import Result
    from hardturn.simulation.runs import Progress

Workers = Annotated[int | None, typer.Option(metavar="N", help="How many processes. Default: one a core.")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster instead.")]
BotChoices = Annotated[
    list[str] | None,
    typer.Option(metavar="SIDE=NAME", help="random, simple, tactical or ace. A name alone is for all sides."),
]
ReportFile = Annotated[Path | None, typer.Option(metavar="FILE", help="Write one HTML page with charts.")]
CsvFile = Annotated[Path | None, typer.Option(metavar="FILE", help="Write the figures for a spreadsheet.")]


def simulate(
    battle: BattleArgument,
    battles: Annotated[int, typer.Option("-n", "--battles", metavar="N", help="How many to play.")] = 1000,
    seed: Seed = None,
    workers: Workers = None,
    bot: BotChoices = None,
    changes: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="PATH=VALUE",
            help="Change a value: Gull.hp=80. A range (40..80) or a list (true,false) tries each.",
        ),
    ] = None,
    versus: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH=VALUE", help="Play with and without these changes, on the same seeds."),
    ] = None,
    report: ReportFile = None,
    csv: CsvFile = None,
    force: Force = False,
    replay: Annotated[
        int | None,
        typer.Option(metavar="SEED", help="Instead, print the log of the one battle with this seed."),
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Keep that battle in a new save.")] = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Have bots play a scenario or a save many times, and say whether it is fair."""
    from hardturn.api.simulating import as_typed_in

    if replay is not None:
        if report or csv or versus:
            raise Malformed("--replay shows one battle, so leave out --report, --csv and --versus.")
        _replay(battle, replay, changes, bot, save, as_json)
        return
    if save:
        raise Malformed("--save keeps the one battle that --replay SEED names. For results, use --report.")
    check_outputs(force, report, csv)
    with attended(seed, workers, cluster, bot, changes) as options:
        result = as_typed_in(battle, battles, pairs(versus, "PATH=VALUE"), **options)
    present(result, as_json, report, csv, force)


def check_outputs(force: bool, *files: Path | None) -> None:
    """Refuse now what would otherwise be refused after the run."""
    paths = [path for path in files if path]
    if len({path.resolve() for path in paths}) < len(paths):
        raise BadFile("--report and --csv name the same file. Give each its own.")
    for path in paths:
        if path.is_dir() or not path.parent.is_dir():
            raise BadFile(f"{path} cannot be written. Name a file in a folder that exists.")
        if path.exists() and not force:
            raise BadFile(f"{path} already exists. Name a new file, or add --force to replace it.")


@contextmanager
def attended(
    seed: int | None,
    workers: int | None,
    cluster: str | None,
    bot: list[str] | None,
    changes: list[str] | None,
) -> Iterator["Options"]:
    """Options for a run with a progress bar, which Ctrl-C ends with the results so far."""
    stop = threading.Event()

    def interrupted(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, usual)

    usual = signal.signal(signal.SIGINT, interrupted)
    try:
        with _progress_bar() as progress:
            yield {
                "seed": seed,
                "workers": workers,
                "cluster": cluster,
                "bots": _bots(bot),
                "changes": pairs(changes, "PATH=VALUE"),
                "progress": progress,
                "stop": stop,
            }
    finally:
        signal.signal(signal.SIGINT, usual)


def present(result: "Result", as_json: bool, report: Path | None, csv: Path | None, force: bool) -> None:
    try:
        if as_json:
            print_json(result.summary())
        else:
            from hardturn.drawing.report_terminal import rendered
            from hardturn.drawing.terminal import console

            console().print(rendered(result.report()))
    finally:
        # A long run's files are written even if the output went to a pipe that has closed.
        for path, text in ((csv, result.csv), (report, result.html)):
            if path:
                write_file(path, text(), force)
                note(f"Wrote {path}")


def _bots(choices: list[str] | None) -> dict[str, str]:
    chosen = pairs(choices, "SIDE=NAME", default="")
    return {(side if name else ""): name or side for side, name in chosen.items()}


@contextmanager
def _progress_bar() -> Iterator[Callable[["Progress"], None]]:
    if not sys.stderr.isatty():
        yield lambda progress: None
        return
    from rich import console, progress

    label = progress.TextColumn("{task.description}", markup=False)
    columns = (label, progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    # Drawn by hand, since a refreshing thread would keep workers from being forked.
    bar = progress.Progress(
        *columns, console=console.Console(stderr=True), auto_refresh=False, transient=True
    )
    with bar:
        task = bar.add_task("Playing", total=None)

        def show(now: "Progress") -> None:
            doing = plain(now.doing or "Playing")
            if now.done < bar.tasks[0].completed or doing != bar.tasks[0].description:
                bar.reset(task, description=doing)
            bar.update(task, completed=now.done, total=now.total, refresh=True)

        yield show


def _replay(
    battle: str, seed: int, changes: list[str] | None, bot: list[str] | None, save: Path | None, as_json: bool
) -> None:
    from hardturn.api.simulating import before_replay, start_of
    from hardturn.cli.session import Session
    from hardturn.simulation.changes import changes_in

    start = start_of(battle)
    variant = start.variant(changes_in(pairs(changes, "PATH=VALUE")), _bots(bot))
    with before_replay(start, variant, seed) as again:
        if save:
            again.save(save)
        session = Session(again)
        try:
            again.proceed()
        finally:
            # A battle that hits a fault is shown up to the fault.
            if not as_json:
                session.tell(again.log())
        if as_json:
            print_json(session.summary())
        elif save:
            say(f"Saved in {save}. To step through it: hardturn serve {save}")
