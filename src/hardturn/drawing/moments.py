"""A battle turn by turn, as one seat saw it. Recaps and replays are made from this and nothing else."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from hardturn.core.scene import Scene
from hardturn.core.state import Figure
from hardturn.engine.outlook import Outlook
from hardturn.engine.records import Entry, Trail
from hardturn.engine.referee import Referee

HEADINGS = ("round", "turn")


class Moment(NamedTuple):
    round: int
    """0 for the opening positions."""
    scene: Scene
    """As the turn ended, with whoever took it still marked as acting."""
    figures: dict[str, Figure]
    log: list[Entry]
    trails: list[Trail]
    result: str | None


def moments(referee: Referee, seat: str) -> Iterator[Moment]:
    """A turn in which the seat saw nothing happen is left out, so a hidden unit leaves no gap to notice."""
    since, last = 0, None
    unread: list[Entry] = []
    for number, who, step in _turns(referee):
        outlook = Outlook(referee, seat, step)
        figures = {figure.name: figure for figure in outlook.state.figures()}
        acting = figures[who].aboard or who if who in figures else ""
        scene = replace(outlook.scene(), acting=acting, gauges=())
        log, unread = _headed(unread + outlook.log(since))
        if last is None or log or scene.tokens != last.tokens:
            yield Moment(number, scene, figures, log, outlook.trails(since), outlook.state.result)
        since, last = step, scene


def _turns(referee: Referee) -> Iterator[tuple[int, str, int]]:
    """The round of each turn, who took it, and its last step."""
    last = 0
    steps = referee.journal.steps(1, referee.head.cursor)
    for (number, who), turn in groupby(steps, key=lambda step: (step.round, step.attempt.acting)):
        last += len(list(turn))
        yield number, who, last


def _headed(entries: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    """The log without turns in which nothing happened, and the headings left over for what comes next."""
    log: list[Entry] = []
    headings: list[Entry] = []
    for entry in entries:
        if entry.rule in HEADINGS:
            headings = [*(heading for heading in headings if heading.rule == "round"), entry]
        else:
            log += [*headings, entry]
            headings = []
    return log, headings
