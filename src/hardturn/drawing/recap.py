"""The story of a battle, in Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from hardturn.core.names import counted, listed
from hardturn.core.scene import Token
from hardturn.core.state import Figure
from hardturn.core.victory import DRAW, TIMEOUT
from hardturn.drawing.moments import HEADINGS, Moment
from hardturn.engine.records import Entry

TURNS_A_ROUND = 4
"""A round tells of no more turns than this, besides those that are `DECISIVE`."""
SENTENCES_A_TURN = 6
DECISIVE, GRAVE, NOTABLE, SLIGHT = 3, 2, 1, 0
WOUNDS = (
    (0.25, "is nearly finished", GRAVE),
    (0.5, "is down to half strength", NOTABLE),
    (0.75, "is battered", SLIGHT),
)
_LIST_MARKER = re.compile(r"^(\d*)([-+.)] )")
_PLURAL = {"is": "are", "appears": "appear", "goes": "go"}
_MARKUP = re.compile(r"[\\`*_\[\]<>#|&~$]")


class Change(NamedTuple):
    unit: str
    what: str
    weight: int


class TurningPoint(NamedTuple):
    round: int
    weight: int
    markdown: str


def recap(title: str, about: str, story: Sequence[Moment]) -> str:
    blocks = [
        f"# {_literal(title)}",
        f"*{_literal(about)}*" if about.strip() else "",
        _outcome(story),
        "## Who fought",
        *_forces(story),
        "## Turning points",
        *_rounds(story),
        "## Casualties",
        _casualties(story),
    ]
    return "\n\n".join(block for block in blocks if block) + "\n"


def _literal(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _LIST_MARKER.sub(r"\1\\\2", escaped)


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [columns, ["---"] * len(columns), *([_literal(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _outcome(story: Sequence[Moment]) -> str:
    last = story[-1]
    if last.result is None:
        return f"**The battle is not over.** This is the story up to round {max(last.round, 1)}."
    verdict = {DRAW: "A draw", TIMEOUT: "No result"}.get(last.result, f"Victory to {last.result}")
    announced = [entry.text for moment in story for entry in moment.log if entry.rule == "victory"]
    told = announced[-1] if announced else f"{verdict}."
    return f"**{_literal(told)}** The battle lasted {counted(max(last.round, 1), 'round')}."


def _forces(story: Sequence[Moment]) -> Iterator[str]:
    first: dict[str, Figure] = {}
    for moment in story:
        first = first | moment.figures | first
    at_end = {token.name: token for token in story[-1].scene.tokens}
    units = [figure for figure in first.values() if not figure.aboard]
    for side in dict.fromkeys(unit.side for unit in units):
        rows = (
            (
                unit.name,
                ", ".join(f.name for f in first.values() if f.aboard == unit.name),
                _state(at_end.get(unit.name)),
            )
            for unit in units
            if unit.side == side
        )
        yield f"### {_literal(side)}\n\n" + _table(("Name", "Aboard", "At the end"), rows)


def _state(token: Token | None) -> str:
    if token is None:
        return "no longer on the map by itself"
    if token.out:
        return ", ".join(token.conditions) or "out of the fight"
    strength = {1: "over three quarters", 0.75: "over half", 0.5: "over a quarter"}.get(
        token.health, "a quarter or less"
    )
    health = (
        f"{strength} of its hit points" if token.hp is None else f"{token.hp} of {token.max_hp} hit points"
    )
    return ", ".join((health, *token.conditions))


def _rounds(story: Sequence[Moment]) -> Iterator[str]:
    told = 0
    for number, group in groupby(_turning_points(story), key=lambda point: point.round):
        points = list(group)
        weightiest = sorted(points, key=lambda point: -point.weight)[:TURNS_A_ROUND]
        yield _lull(told + 1, number - 1)
        yield f"### Round {number}"
        yield "\n".join(f"- {p.markdown}" for p in points if p.weight == DECISIVE or p in weightiest)
        told = number
    yield _lull(told + 1, story[-1].round) if told else "None so far."


def _lull(first: int, last: int) -> str:
    if first > last:
        return ""
    return f"*{f'Round {first}' if first == last else f'Rounds {first} to {last}'}: nothing decisive.*"


def _turning_points(story: Sequence[Moment]) -> Iterator[TurningPoint]:
    known: set[Change] = set()
    for before, after in pairwise(story):
        changes = [change for change in _changes(before, after) if change not in known]
        known.update(change for change in changes if change.weight < DECISIVE)
        number = max(after.round, 1)
        if changes:
            yield TurningPoint(number, max(change.weight for change in changes), _told(changes, after))
        for entry in after.log:
            if entry.rule == "goal":
                yield TurningPoint(number, NOTABLE, _literal(entry.text))
            elif entry.rule == "victory":
                yield TurningPoint(number, DECISIVE, f"**{_literal(entry.text)}**")


def _changes(before: Moment, after: Moment) -> Iterator[Change]:
    earlier = {token.name: token for token in before.scene.tokens}
    fallen = _fallen(before, after)
    yield from (Change(name, "is out of the fight", DECISIVE) for name in fallen)
    failed = any(entry.roll and ", fails" in entry.text for entry in after.log)
    for token in after.scene.tokens:
        was = earlier.get(token.name)
        if token.name not in before.figures:
            yield Change(token.name, "appears", GRAVE)
        elif was is not None and token.name not in fallen and not token.out:
            if token.side != was.side:
                yield Change(token.name, f"goes over to {token.side}", DECISIVE)
            crossed = [(what, weight) for share, what, weight in WOUNDS if token.health <= share < was.health]
            yield from (Change(token.name, *wound) for wound in crossed[:1])
            # What a unit takes on in a turn of its own that went to plan, such as dodging, is no news.
            if failed or token.name != after.scene.acting:
                gained = [condition for condition in token.conditions if condition not in was.conditions]
                yield from (Change(token.name, f"({condition})", SLIGHT) for condition in gained)


def _fallen(before: Moment, after: Moment) -> list[str]:
    standing = (name for name, figure in before.figures.items() if figure.active)
    return [name for name in standing if name in after.figures and not after.figures[name].active]


def _told(changes: list[Change], moment: Moment) -> str:
    """A headline, then how the log begins and ends its account of those in it."""
    what = max(changes, key=lambda change: change.weight).what
    alike = [change.unit for change in changes if change.what == what]
    units = [unit for unit in alike if moment.figures[unit].aboard not in alike]
    if len(units) > 1:
        verb, space, rest = what.partition(" ")
        what = _PLURAL.get(verb, verb) + space + rest
    sentences = _sentences({change.unit for change in changes}, moment.log)
    account = " ".join(sentences[:1] + sentences[1:][1 - SENTENCES_A_TURN :])
    return f"**{_literal(f'{listed(units)} {what}.')}** {_literal(account)}".rstrip()


def _sentences(units: set[str], log: list[Entry]) -> list[str]:
    """A roll is quoted only if something came of it, and no sentence says who did it."""
    entries = [e for e in log if e.rule not in (*HEADINGS, "goal") and units.intersection(e.units)]
    explained = any(len(entry.units) > 1 and not entry.roll for entry in entries)
    entries = [entry for entry in entries if not entry.roll or (len(entry.units) > 1 and not explained)]
    return [
        entry.text
        for entry, following in zip_longest(entries, entries[1:])
        if not entry.roll or (following and not following.roll)
    ]


def _casualties(story: Sequence[Moment]) -> str:
    fell = {name: after.round for before, after in pairwise(story) for name in _fallen(before, after)}
    last = story[-1]
    fates = {token.name: token.conditions for token in last.scene.tokens}
    fates |= {person.name: person.conditions for token in last.scene.tokens for person in token.crew}
    rows = [
        (name, figure.side, str(max(number, 1)), ", ".join(fates.get(name, ())) or _unstated_fate(figure))
        for name, number in fell.items()
        if (figure := last.figures.get(name)) and not figure.active
    ]
    return _table(("Name", "Side", "Round", "Fate"), rows) if rows else "None."


def _unstated_fate(figure: Figure) -> str:
    return f"out with {figure.aboard}" if figure.aboard else "out of the fight"
