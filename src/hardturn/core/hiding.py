"""What a side may know."""

from collections.abc import Collection
from typing import TypeVar

from hardturn.core.state import State, clone
from hardturn.core.table import Table

S = TypeVar("S", bound=State)


def reveal(table: Table, state: State, name: str) -> None:
    """A system calls this first when a unit attacks, or when a square is shared with it."""
    if name in state.hidden:
        state.hidden.remove(name)
        table.tell("hidden", f"{name} is revealed.")


def secrets(state: State) -> dict[str, str]:
    """Every hidden figure, and everyone aboard one, with the side that knows of it."""
    if not state.hidden:
        return {}
    return {f.name: f.side for f in state.figures() if f.name in state.hidden or f.aboard in state.hidden}


def view(state: S, sides: Collection[str]) -> S:
    """The state without what these sides cannot see. It may be `state` itself, so never change it."""
    if not state.hidden:
        return state
    unseen = [name for name, side in secrets(state).items() if side not in sides and name in state.hidden]
    if not unseen:
        return state
    seen = clone(state)
    for name in unseen:
        erase(seen, name)
    present = {figure.side for figure in seen.figures()}
    seen.sides = [side for side in seen.sides if side in present]
    seen.goals = tuple(goal for goal in seen.goals if not goal.side or goal.side in present)
    return seen


def erase(state: State, name: str) -> None:
    """Remove a figure, and what the shared part of the state says about it and those aboard."""
    if any(figure.name == name for figure in state.figures()):
        state.remove(name)
    present = {figure.name for figure in state.figures()}
    state.hidden = [other for other in state.hidden if other in present]
    state.effects = [effect for effect in state.effects if effect.on in present]
    state.marks_passed = {other: passed for other, passed in state.marks_passed.items() if other in present}
