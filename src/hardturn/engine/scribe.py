"""Writing the log, and deciding who may read each line."""

import re
from collections.abc import Iterator

from hardturn.core.facts import Moved
from hardturn.core.hiding import secrets
from hardturn.core.rolls import Roll
from hardturn.core.state import State
from hardturn.engine.records import Entry, Trail

_FOR_EVERYONE = ("round", "victory")
_WORD_START = re.compile(r"(?<!\w)\S")


class Scribe:
    def __init__(self, state: State) -> None:
        self.log: list[Entry] = []
        self.trails: list[Trail] = []
        self._state = state
        self._known: _Roster | None = None
        self._overruled = False

    def sentence(self, rule: str, text: str, figures: str = "") -> None:
        full = f"{text.removesuffix('.')} ({figures})." if figures else text
        self._write(rule, full, public=text if figures else "")

    def roll(self, roll: Roll, working: str, total: int, verdict: str) -> None:
        start = f"{roll.who or 'The GM'}, {roll.name}{' (stand-in)' if roll.stand_in else ''}: "
        end = f"{roll.target()}{f', {verdict}' if verdict else ''}."
        arithmetic = roll.arithmetic(working)
        full = arithmetic if arithmetic == str(total) else f"{arithmetic} = {total}"
        public = f"{start}{total}{end}" if roll.who and full != str(total) else ""
        self._write(roll.rule, start + full + end, public, is_roll=True)

    def move(self, moved: Moved) -> None:
        self.trails.append(Trail(moved.unit, tuple(moved.path), self._roster().hidden.get(moved.unit, "")))

    def _write(self, rule: str, text: str, public: str, is_roll: bool = False) -> None:
        self._overruled |= rule == "gm"
        roster = self._roster()
        # Units are found in the sentence itself, so that no rule can forget to declare a hidden one.
        units = tuple(dict.fromkeys(roster.named_in(text)))
        side = roster.sides.get(units[0], "") if units and public else ""
        audience = (
            None if rule in _FOR_EVERYONE else roster.audience(units or (self._state.initiative.acting,))
        )
        self.log.append(Entry(text, rule, units, audience, side, public, is_roll))

    def _roster(self) -> "_Roster":
        """Within a step, only the GM changes who is present, and only a reveal who is hidden."""
        if self._known is None or self._overruled or self._known.hiding != self._state.hidden:
            self._known = _Roster(self._state)
        return self._known


class _Roster:
    def __init__(self, state: State) -> None:
        self.hiding = list(state.hidden)
        # A unit that is being added in hiding has a name before it has a side.
        self.hidden = dict.fromkeys(state.hidden, "") | secrets(state)
        self.sides = self.hidden | {figure.name: figure.side for figure in state.figures()}
        self._lengths = sorted({len(name) for name in self.sides}, reverse=True)

    def named_in(self, text: str) -> Iterator[str]:
        """The longest name that starts at each word."""
        end = 0
        for word in _WORD_START.finditer(text):
            start = word.start()
            for length in self._lengths if start >= end else ():
                name = text[start : start + length]
                if name in self.sides and not text[start + length : start + length + 1].isalnum():
                    end = start + len(name)
                    yield name
                    break

    def audience(self, units: tuple[str, ...]) -> tuple[str, ...] | None:
        knowing = {self.hidden[unit] for unit in units if unit in self.hidden}
        if not knowing:
            return None
        return tuple(knowing) if len(knowing) == 1 else ()
