"""What battles start from, a scenario or a battle in progress, and each variant of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import replace

from hardturn.core import names
from hardturn.core.errors import Illegal, Malformed, Refused
from hardturn.core.library import Raw, key_in, value_in
from hardturn.core.state import Figure, State, clone
from hardturn.core.system import AnySystem
from hardturn.core.table import QuickTable
from hardturn.core.victory import is_practice, judge
from hardturn.engine.overrides import Screen
from hardturn.engine.plans import faults_contained, plan
from hardturn.engine.seats import BOTS, DEFAULT_BOT
from hardturn.files.scenarios import Source
from hardturn.simulation.batches import Setup
from hardturn.simulation.changes import Change, changed, figures_meant

Bots = Mapping[str, str] | str
"""A bot for some sides, or one for all. The side "" stands for every side not named."""


@dataclass(frozen=True)
class Variant:
    """A start with its changes made and its bots chosen."""

    scenario: Raw
    changes: tuple[Change, ...]
    setup: Setup
    sides: tuple[str, ...]
    figures: tuple[Figure, ...]
    from_round: int
    """0 unless the battle was in progress."""

    @property
    def title(self) -> str:
        return str(value_in(self.scenario, "title", "Untitled battle"))


@dataclass(frozen=True)
class Start:
    system: AnySystem
    scenario: Raw
    state: State
    picture: bytes | None = None
    folder: Path | None = None
    """Where the map's picture is, if it has not been read. Only a replay needs it."""

    @classmethod
    def of(cls, source: Source, picture: bytes | None = None) -> "Start":
        encounter = source.encounter()
        return cls(encounter.system, source.raw, encounter.state, picture, source.folder)

    def variant(self, changes: Sequence[Change] = (), bots: Bots = DEFAULT_BOT) -> Variant:
        try:
            with faults_contained("setting up the battle"):
                scenario, opening, orders = self._changed(changes)
                state = _after(self.system, opening, orders)
            _require_contest(state)
        except Refused as error:
            if not changes:
                raise
            raise Malformed(f"With {names.listed(str(change)[:80] for change in changes)}: {error}") from None
        setup = Setup(self.system.name, msgspec.json.encode(opening), _seated(state.sides, bots), orders)
        figures = tuple(state.figures())
        return Variant(scenario, tuple(changes), setup, tuple(state.sides), figures, state.initiative.round)

    def _changed(self, changes: Sequence[Change]) -> tuple[Raw, State, tuple[str, ...]]:
        if played := self.state.initiative.round:
            # People play on past the round limit, so for bots it counts from here.
            state = clone(self.state)
            state.rules = replace(state.rules, max_rounds=min(state.rules.max_rounds + played - 1, 10_000))
            return self.scenario, state, tuple(order for c in changes for order in _set_orders(state, c))
        # Bots play everyone, and a seat may name a copy that a lower `count` takes away.
        raw = {key: value for key, value in self.scenario.items() if key != key_in(self.scenario, "control")}
        encounter = changed(self.system, raw, self.state.sides, changes)
        return encounter.raw, encounter.state, ()


def _set_orders(state: State, change: Change) -> list[str]:
    for_rules = names.fold(change.keys[0]) == "rules" and len(change.keys) > 1
    units, keys = (["rules"], change.keys[1:]) if for_rules else figures_meant(state, change)
    return [f"set {'.'.join(map(names.quoted, (unit, *keys)))} {change.text}" for unit in units]


def _after(system: AnySystem, opening: State, orders: Sequence[str]) -> State:
    """A rehearsal of the GM's orders, so that a bad one is refused before any battle."""
    state, table = clone(opening), QuickTable(Random(0).random)
    for order in orders:
        plan(Screen(system, dict, opening), order, by_gm=True).carry_out(table, state)
        judge(table, state)
    return state


def _require_contest(state: State) -> None:
    if state.result is not None:
        raise Illegal("This battle is over, so there is nothing to play. `undo` in it, or use its scenario.")
    if is_practice(state):
        raise Illegal(
            f"{names.listed(state.sides)} is the only side and has no goal, so nobody can win or lose. "
            "Add an enemy or a [[goal]]."
        )
    able = {piece.side for piece in state.contenders()}
    if len(able) < min(len(state.sides), 2):
        empty = names.listed(side for side in state.sides if side not in able)
        raise Illegal(f"{empty} has nothing that can fight, so there is no contest. Give it a manned vessel.")


def _seated(sides: Sequence[str], bots: Bots) -> tuple[tuple[str, str], ...]:
    asked = {"": bots} if isinstance(bots, str) else bots
    chosen = {
        side and names.match(side, sides, "side"): names.match(asked[side], BOTS, "bot") for side in asked
    }
    return tuple((side, chosen.get(side, chosen.get("", DEFAULT_BOT))) for side in sides)
