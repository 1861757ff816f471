"""One sitting at the terminal: orders go to the battle, and the other commands are answered here."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from rich.console import RenderableType

from hardturn.api.battle import Battle
from hardturn.cli.options import faces_in
from hardturn.core import names
from hardturn.core.errors import Malformed, Refused
from hardturn.core.words import Words, without_comment
from hardturn.drawing import terminal
from hardturn.drawing.terminal_map import grid_map
from hardturn.engine import seats
from hardturn.engine.plans import is_override
from hardturn.engine.records import Entry
from hardturn.files import catalog
from hardturn.files.catalog import OrderHelp
from hardturn.files.text import LARGEST_TOML, decoded, read_at_most, read_text

RECENT_STEPS = 6
FAREWELLS = ("quit", "exit")


def script_lines(path: Path) -> list[str]:
    if str(path) != "-":
        return read_text(path).splitlines()
    return decoded(
        read_at_most(sys.stdin.buffer, LARGEST_TOML, "Standard input"), "Standard input"
    ).splitlines()


class Session:
    def __init__(self, battle: Battle, quiet: bool = False, to_stderr: bool = False) -> None:
        self.battle = battle
        self.console = terminal.console(stderr=to_stderr)
        self._quiet = quiet
        self._previews: list[dict[str, Any]] = []
        self._warnings: list[str] = []

    def open(self, resumed_at: int) -> None:
        self.print(terminal.heading(self.battle.title, self.battle.system.title))
        self.tell(self.battle.view().log(since=resumed_at - RECENT_STEPS))

    def close(self) -> None:
        self.print(terminal.roster(self.battle.view().scene()))

    def summary(self) -> dict[str, Any]:
        return self.battle.summary() | {"previews": self._previews, "warnings": self._warnings}

    def print(self, shown: RenderableType) -> None:
        if not self._quiet:
            self.console.print(shown)

    def tell(self, entries: Sequence[Entry]) -> None:
        if entries and not self._quiet:
            self.console.print(terminal.log(entries), soft_wrap=not self.console.is_terminal)

    def draw(self, reach: bool = False) -> None:
        view = self.battle.view()
        scene = view.scene()
        self.print(grid_map(scene, view.reach(stunts=True) if reach else (), *self.console.size))
        self.print(terminal.roster(scene))
        self.status()

    def status(self) -> None:
        view = self.battle.view()
        self.print(terminal.status(view, self.battle.result))

    def run_script(self, lines: Sequence[str], source: str) -> None:
        for number, line in enumerate(lines, 1):
            order = without_comment(line).strip()
            if order.lower() in FAREWELLS:
                return
            if not order:
                continue
            try:
                self.warn(self.warnings_for(line))
                self.take(line)
            except Refused as refusal:
                raise type(refusal)(f"{source}, line {number} ({line.strip()[:80]}): {refusal}") from None

    def hand_to_bots(self, chosen: dict[str, str]) -> None:
        before = self.battle.head.cursor
        self.battle.start(auto=True, control=chosen, ask=False)
        self.tell(self.battle.view().log(since=before))

    def warnings_for(self, line: str) -> list[str]:
        """How this line would go badly, if it is an order."""
        words = Words(line)
        if not words or words.peek().lower() in self.COMMANDS or self.battle.question:
            return []
        return self.battle.view().warnings(line)

    def warn(self, warnings: Sequence[str]) -> None:
        self._warnings += warnings
        for warning in warnings:
            self.print(terminal.warning(warning))

    def take(self, line: str) -> None:
        """Act on one typed line: a command, an answer or an order."""
        words = Words(line)
        command = self.COMMANDS.get(words.peek().lower())
        if command is not None:
            words.word("")
            command[0](self, words)
        elif self.battle.question and not is_override(line):
            self._follow(lambda: self.battle.answer(words.text))
        elif words:
            self._follow(lambda: self.battle.give(without_comment(line)))

    def _follow(self, change: Callable[[], list[Entry]]) -> None:
        """Print what a change adds to the log. A paused step is told as far as it has gone, and only once."""
        shown = self._unfinished()
        entries = [*change(), *self._unfinished()]
        self.tell(entries[len(shown) :] if entries[: len(shown)] == shown else entries)

    def _unfinished(self) -> list[Entry]:
        return list(self.battle.unfinished.log) if self.battle.unfinished else []

    def _odds(self, words: Words) -> None:
        preview = self.battle.preview(words.rest())
        outcomes = {label: str(chance) for label, chance in preview.outcomes.items()}
        self._previews.append({"order": preview.order, "outcomes": outcomes, "warnings": preview.warnings})
        self.print(terminal.preview(preview))

    def _undo(self, words: Words) -> None:
        words.finish()
        self.print(terminal.aside(f"Took back {self.battle.undo()}."))

    def _redo(self, words: Words) -> None:
        words.finish()
        self.print(terminal.aside(f"Put back {self.battle.redo()}."))

    def _control(self, words: Words) -> None:
        state = self.battle.state
        name = words.one_of([*state.sides, *(figure.name for figure in state.figures())], "side or character")
        seat = words.rest()
        if not seat:
            raise Malformed(f"Say who plays {name}: `gm`, `bot`, `bot simple` or `player NAME`.")
        self.print(terminal.aside(f"{name}: played by {seats.title(seats.seat_named(seat))}."))
        self._follow(lambda: self.battle.control(name, seat))

    def _dice(self, words: Words) -> None:
        real = words.one_of(("real", "rolled"), "kind of dice") == "real"
        people = [
            seat
            for seat in dict.fromkeys((seats.GM, *self.battle.head.control.values()))
            if not seats.is_bot(seat)
        ]
        if words:
            titles = {"gm" if seat == seats.GM else seats.title(seat): seat for seat in people}
            people = [titles[words.one_of(titles, "player")]]
        words.finish()
        self.print(
            terminal.aside(
                f"{'Real' if real else 'Rolled'} dice for {names.listed(map(seats.title, people))}."
            )
        )
        for seat in people:
            self._follow(partial(self.battle.use_real_dice, real, seat))

    def _faces(self, words: Words) -> None:
        self.battle.supply(faces_in(words.rest()))
        self._follow(self.battle.proceed)
        self.print(terminal.aside(f"{names.counted(self.battle.faces_left, 'face')} waiting."))

    def _suggest(self, words: Words) -> None:
        order, reason = self.battle.suggest(words.rest() or seats.DEFAULT_BOT)
        self.print(terminal.aside(f"Try `{order}`. {reason}"))

    def _bot(self, words: Words) -> None:
        self._follow(lambda: self.battle.let_bot_play(words.rest() or seats.DEFAULT_BOT))

    def _look(self, words: Words) -> None:
        self.print(
            terminal.card(self.battle.view().card(words.rest().strip('"') or self.battle.acting or ""))
        )

    def _rule(self, words: Words) -> None:
        notes = catalog.rule_notes(self.battle.system)
        self.print(terminal.rules([notes[words.one_of(notes, "rule")]] if words else notes.values()))

    def _help(self, words: Words) -> None:
        self.print(terminal.usage("Orders", catalog.order_help(self.battle.system)))
        self.print(terminal.usage("The GM", catalog.order_help(None)))
        self.print(terminal.usage("The table", [help for _, help in self.COMMANDS.values()]))

    COMMANDS: ClassVar[dict[str, tuple[Callable[["Session", Words], None], OrderHelp]]] = {
        usage.split()[0]: (command, OrderHelp(usage, about))
        for command, usage, about in (
            (_odds, "odds ORDER", "Exact odds and warnings for any order. Nothing changes."),
            (
                lambda s, _: s.print(terminal.options(s.battle.offers())),
                "options",
                "What can be done now, and why not.",
            ),
            (_suggest, "suggest [BOT]", "A bot's order, with its reason."),
            (_bot, "bot [BOT]", "Let a bot finish this turn."),
            (_undo, "undo", "Take back the last order or answer that a person gave."),
            (_redo, "redo", "Put it back, with the same dice."),
            (_dice, "dice real|rolled [PLAYER]", "Type in real dice, or have them rolled."),
            (_faces, "faces 15,3", "Faces for the next rolls."),
            (_control, "control NAME gm|bot [BOT]|player NAME", "Who plays a side, vessel or character."),
            (lambda s, _: s.draw(), "map", "Draw the map."),
            (lambda s, _: s.draw(reach=True), "reach", "Draw the map, shading where a move can end."),
            (lambda s, _: s.print(terminal.initiative(s.battle.view())), "initiative", "The order of play."),
            (_look, "look [NAME]", "A vessel's sheet or a character's card."),
            (lambda s, _: s.tell(s.battle.log()), "log", "The whole log."),
            (_rule, "rule [NAME]", "A rule in brief, or all of them."),
            (_help, "help", "This list. `quit` leaves; the battle is already saved."),
        )
    }
