"""Logs, rosters, odds and cards for the terminal. Users' text is only ever `Text`, never markup."""

import itertools
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Protocol

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from hardturn.core.grid import INDEX, facing_of
from hardturn.core.scene import Card, Scene, Token
from hardturn.core.victory import DRAW, TIMEOUT
from hardturn.engine import seats
from hardturn.engine.outlook import Option, Outlook, Preview
from hardturn.engine.records import Entry

ARROWS = "↑↗→↘↓↙←↖"
SIDE_COLOURS = ("cyan", "red", "green", "magenta", "yellow", "blue")
MOST_OUTCOMES = 12
_LOG_STYLES = {"round": "bold reverse", "turn": "bold", "victory": "bold green", "gm": "magenta"}
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class _Usage(Protocol):
    @property
    def usage(self) -> str: ...
    @property
    def about(self) -> str: ...


class _Rule(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def stand_in(self) -> bool: ...


def console(stderr: bool = False) -> Console:
    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not made.is_terminal:
        made.width = max(made.width, 110)
    return made


def text(words: str, style: str = "") -> Text:
    return Text(_CONTROLS.sub("?", words), style)


def heading(title: str, subtitle: str) -> Text:
    return text(title, "bold") + text(f"  {subtitle}", "not bold dim")


def aside(words: str) -> Text:
    return text(words, "dim")


def warning(words: str) -> Text:
    return text(f"Warning: {words}", "bold yellow")


def refusal(words: str) -> Text:
    return text(words, "red")


def side_colour(scene: Scene, side: str) -> str:
    return SIDE_COLOURS[scene.sides.index(side) % len(SIDE_COLOURS)] if side in scene.sides else ""


def arrow(token: Token) -> str:
    return ARROWS[INDEX[facing_of(token.heading)]]


def marks(scene: Scene) -> dict[str, str]:
    """Two characters for each token, no two alike while there are any to spare."""
    taken: dict[str, str] = {}
    for token in scene.tokens:
        words = re.findall(r"[A-Za-z0-9]+", token.name) or ["X"]
        first, letters = words[0][0].upper(), "".join(words)[1:]
        seconds = (words[-1][-1 if words[-1].isdigit() else 0] if words[1:] else "") + letters + "123456789"
        taken[next((first + s for s in seconds if first + s not in taken), f"{len(taken):02}")] = token.name
    return {name: mark for mark, name in taken.items()}


def log(entries: Sequence[Entry]) -> Text:
    lines = []
    for entry, following in itertools.zip_longest(entries, entries[1:]):
        if entry.rule == "turn" and following is not None and following.rule in ("turn", "round"):
            lines.append(aside(f"{entry.text} passes."))
            continue
        style = "dim" if entry.roll else _LOG_STYLES.get(entry.rule, "")
        if entry.rule in ("round", "victory"):
            lines += [Text(), text(f" {entry.text} " if entry.rule == "round" else entry.text, style)]
        else:
            lines.append(
                text(("" if entry.rule == "turn" else "    " if entry.roll else "  ") + entry.text, style)
            )
    return Text("\n").join(lines)


def roster(scene: Scene) -> Table:
    heights = any(token.altitude for token in scene.tokens)
    table = _columns("", "Name", "Side", "At", "Facing", *["Height"] * heights, "Hit points", "")
    for token, mark in zip(scene.tokens, marks(scene).values(), strict=False):
        colour = side_colour(scene, token.side)
        filled = round(token.health * 6 + 0.49) if token.health else 0
        hp = "" if token.hp is None else f" {token.hp}/{token.max_hp}"
        facing = facing_of(token.heading) if scene.grid else f"{token.heading:.0f}°"
        down = [f"{one.name} {', '.join(one.conditions)}" for one in token.crew if one.conditions]
        table.add_row(
            text(mark[-2:], f"bold {colour}"),
            text(token.name, "dim" if token.out else "bold" if token.name == scene.acting else ""),
            text(token.side, colour),
            text(",".join(f"{round(value, 1):.10g}" for value in token.at)),
            text(f"{arrow(token)} {facing}"),
            *[text(token.altitude)] * heights,
            text("█" * filled + "░" * (6 - filled), colour) + text(hp, "default"),
            text("; ".join([*["hidden"] * token.hidden, *token.conditions, *down]), "yellow"),
        )
    return table


def status(view: Outlook, result: str | None) -> RenderableType:
    """Whose turn it is and what they have left, or the question that is waiting."""
    if result is not None:
        verdict = {DRAW: "a draw", TIMEOUT: "a timeout"}.get(result, f"won by {result}")
        return text(f"The battle is over: {verdict}.", "bold green")
    if question := view.question:
        how = (
            "faces, =total, or Enter to roll"
            if question.kind == "dice"
            else f"{'/'.join(question.options)}; Enter for {question.usual}"
        )
        return text(f"{question.who or 'GM'}: {question.prompt} ", "bold yellow") + text(
            f"({how})", "not bold dim"
        )
    scene = view.scene()
    aboard = f" aboard {scene.acting}" if scene.acting not in ("", view.acting) else ""
    line = text(f"Round {view.state.initiative.round}: {view.acting or 'nobody'}{aboard} to act", "bold")
    gauges = [
        text(f"{g.label}: ", "dim") + text(g.value, "not dim " + "yellow" * g.urgent) for g in scene.gauges
    ]
    return Group(line, *([Text("  ").join(gauges)] if gauges else []))


def initiative(view: Outlook) -> Table:
    table = _columns("", "Count", "Name", "Aboard", "Side", "Played by")
    for slot in view.initiative():
        cells = (
            "▶" * (slot.name == view.acting),
            str(slot.count),
            slot.name,
            slot.aboard,
            slot.side,
            seats.title(slot.seat),
        )
        table.add_row(*map(text, cells), style="" if slot.active else "dim")
    return table


def preview(found: Preview) -> Group:
    table = _columns()
    outcomes = list(found.outcomes.items())
    if rest := outcomes[MOST_OUTCOMES + 1 :] and outcomes[MOST_OUTCOMES:]:
        outcomes[MOST_OUTCOMES:] = [(f"{len(rest)} rarer outcomes", sum((p for _, p in rest), Fraction()))]
    for label, chance in outcomes:
        exact = str(chance) if chance.denominator < 10**7 else ""
        table.add_row(text(f"  {_percent(chance):>6}", "bold"), aside(exact), text(label))
    checks = [aside(f"  {c.who}, {c.name}: {c.needs} ({_percent(c.chance)})") for c in found.checks]
    damage = [text(f"  On average {float(mean):.1f} to {name}") for name, mean in found.damage.items()]
    return Group(
        text(f"Odds of {found.order}", "bold"), *checks, table, *damage, *map(warning, found.warnings)
    )


def options(offered: Sequence[Option]) -> Table:
    table = _columns()
    for option in sorted(offered, key=lambda option: bool(option.why_not)):
        table.add_row(
            text(option.order, "dim" if option.why_not else "bold"), aside(option.why_not or option.label)
        )
    return table


def card(shown: Card) -> Group:
    parts: list[RenderableType] = [heading(shown.name, shown.subtitle)]
    for section in shown.sections:
        table = _columns(*section.columns)
        for row in section.rows:
            table.add_row(*map(text, row))
        parts += [Text(), text(section.heading, "bold underline"), table]
    return Group(*parts)


def usage(title: str, orders: Iterable[_Usage]) -> Group:
    table = _columns()
    table.add_column(width=40)
    for order in orders:
        table.add_row(text(order.usage, "bold"), text(order.about))
    return Group(text(title, "bold underline"), table, Text())


def rules(notes: Iterable[_Rule]) -> Table:
    table = _columns()
    for note in notes:
        table.add_row(text(note.title, "bold"), text(note.text + " (stand-in)" * note.stand_in))
    return table


def _columns(*titles: str) -> Table:
    table = Table(box=None, show_header=bool(titles), header_style="dim", pad_edge=False)
    for title in titles:
        table.add_column(text(title), overflow="fold")
    return table


def _percent(chance: Fraction) -> str:
    """Never rounded to a certainty that it is not."""
    if 0 < chance < 0.001 or 0.999 < chance < 1:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{float(chance):.1%}".replace(".0%", "%")
