"""`balance`."""

from typing import Annotated

import typer

from hardturn.cli.options import AsJson, BattleArgument, Force, Seed, pairs
from hardturn.cli.output import note
from hardturn.cli.simulate import (
    BotChoices,
    Cluster,
    CsvFile,
    ReportFile,
    Workers,
    attended,
    check_outputs,
    present,
)


def balance(
    battle: BattleArgument,
    vary: Annotated[
        str, typer.Option(metavar="PATH=LOW..HIGH", help="What to vary: Gull.hp=20..200, Wyvern.count=1..6.")
    ],
    target: Annotated[str, typer.Option(metavar="SIDE=PERCENT", help="The win rate wanted: Traders=60.")],
    battles: Annotated[
        int, typer.Option("-n", "--battles", metavar="N", help="The most for one value, and to confirm it.")
    ] = 1000,
    seed: Seed = None,
    workers: Workers = None,
    bot: BotChoices = None,
    changes: Annotated[
        list[str] | None, typer.Option("--set", metavar="PATH=VALUE", help="Change another value first.")
    ] = None,
    report: ReportFile = None,
    csv: CsvFile = None,
    force: Force = False,
    cluster: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Find the value that gives a side a target win rate."""
    from hardturn.api import simulating
    from hardturn.simulation.jobs import percentage

    ((path, between),) = pairs([vary], "PATH=LOW..HIGH").items()
    ((side, percent),) = pairs([target], "SIDE=PERCENT").items()
    check_outputs(force, report, csv)
    with attended(seed, workers, cluster, bot, changes) as options:
        result = simulating.balance(battle, path, between, side, percentage(percent), battles, **options)
    present(result, as_json, report, csv, force)
    if as_json and not result.reached:
        note(result.verdict)
