"""Writing the log, and deciding who may read each line."""

import re
from functools import lru_cache

from hardturn.core.facts import Moved
from hardturn.core.hiding import secrets
from hardturn.core.rolls import Roll
from hardturn.core.state import State
from hardturn.engine.records import Entry, Trail

_FOR_EVERYONE = ("round", "victory")


class Scribe:
    def __init__(self, state: State) -> None:
        self.log: list[Entry] = []
        self.trails: list[Trail] = []
        self._state = state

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
        self.trails.append(Trail(moved.unit, tuple(moved.path), secrets(self._state).get(moved.unit, "")))

    def _write(self, rule: str, text: str, public: str, is_roll: bool = False) -> None:
        # Units are found in the sentence itself, so that no rule can forget to declare a hidden one.
        sides = {figure.name: figure.side for figure in self._state.figures()}
        units = tuple(dict.fromkeys(_names_pattern((*sides, *self._state.hidden)).findall(text)))
        side = sides.get(units[0], "") if units and public else ""
        self.log.append(Entry(text, rule, units, self._audience(rule, units), side, public, is_roll))

    def _audience(self, rule: str, units: tuple[str, ...]) -> tuple[str, ...] | None:
        state = self._state
        if not state.hidden or rule in _FOR_EVERYONE:
            return None
        hidden = dict.fromkeys(state.hidden, "") | secrets(state)
        knowing = {hidden[unit] for unit in units or (state.initiative.acting,) if unit in hidden}
        if not knowing:
            return None
        return tuple(knowing) if len(knowing) == 1 else ()


@lru_cache(maxsize=32)
def _names_pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)")
