"""Who has won, and how far each side is from its goal."""

import math
from collections.abc import Sequence

from hardturn.core.facts import Moved, Pose
from hardturn.core.geometry import Point
from hardturn.core.goals import OUTWARD, Goal, gap_between
from hardturn.core.state import Piece, State
from hardturn.core.table import Table

DRAW = "draw"
TIMEOUT = "timeout"


def declare(table: Table, state: State, result: str, why: str, decided: bool = False) -> None:
    state.result, state.decided = result, decided
    verdict = {DRAW: "The battle is a draw", TIMEOUT: "The battle times out"}.get(
        result, f"Victory to {result}"
    )
    table.tell("victory", f"{verdict}: {why}.")


def is_practice(state: State) -> bool:
    return len(state.sides) < 2 and all(goal.kind == "last standing" for goal in state.goals)


def judge(table: Table, state: State) -> None:
    """End the battle if a side has escaped or stands alone. The engine calls this after every order."""
    if state.result is not None:
        return
    standing = _standing(state)
    for goal in state.goals:
        if goal.kind == "escape":
            ours = _places(standing, goal.side)
            if ours and all(goal.short_of_line(at) <= 0 for at in ours):
                declare(table, state, goal.side, f"escaped to the {goal.toward}", decided=True)
                return
    if not standing:
        if not is_practice(state):
            declare(table, state, DRAW, "no side can fight on")
        return
    side = standing[0].side
    for piece in standing:
        if piece.side != side:
            return
    if len(state.sides) > 1:
        declare(table, state, side, "no other side can fight on")


def judge_round(table: Table, state: State) -> None:
    """Goals that count only as a round ends, when every side has had the same number of turns."""
    judge(table, state)
    for goal in state.goals:
        standing = _standing(state)
        ours = _places(standing, goal.side)
        if state.result is not None or not ours:
            continue
        if goal.kind == "survive" and state.initiative.round >= goal.rounds:
            declare(table, state, goal.side, f"held out to the end of round {goal.rounds}", decided=True)
        elif goal.kind == "gap":
            gap = gap_between(ours, [piece.at for piece in standing if piece.side != goal.side])
            # A hidden pursuer keeps the chase alive, but its distance is not announced.
            seen = [p.at for p in standing if p.side != goal.side and p.name not in state.hidden]
            if seen:
                table.tell(
                    "goal",
                    f"The gap is {gap_between(ours, seen):.1f}; {goal.side} must open {goal.distance:g}.",
                )
            if gap >= goal.distance:
                declare(table, state, goal.side, "the pursuit is left behind", decided=True)


def travel(table: Table, state: State, piece: Piece, path: Sequence[Pose]) -> None:
    """Report a move from its first pose to its last, with each bend, for the board and for any race."""
    table.record(Moved(piece.name, path))
    for goal in state.goals:
        if goal.kind == "course" and goal.is_for(piece.side) and state.result is None:
            before = state.marks_passed.get(piece.name, 0)
            passed = goal.passed_after(before, [(x, y) for x, y, _ in path])
            if passed > before:
                state.marks_passed[piece.name] = passed
                table.tell("goal", f"{piece.name} passes mark {passed} of {goal.marks_in_all()}.")
            if passed == goal.marks_in_all():
                declare(table, state, piece.side, "first to finish the course", decided=True)
            return


def goal_of(state: State, side: str) -> Goal | None:
    """The goal that a side's bots should pursue rather than simply fight."""
    return next((goal for goal in state.goals if goal.kind != "last standing" and goal.is_for(side)), None)


def waypoint(state: State, piece: Piece, far: float) -> Point | None:
    """Where a unit should head for its side's goal. One that is running away heads `far` from its enemies."""
    goal = goal_of(state, piece.side)
    if goal is None:
        return None
    x, y = piece.at
    if goal.kind == "course":
        return goal.next_mark(state.marks_passed.get(piece.name, 0))
    if goal.toward is not None and goal.kind == "escape":
        dx, dy = OUTWARD[goal.toward]
        beyond = max(goal.short_of_line(piece.at), 0) + far
        return x + dx * beyond, y + dy * beyond
    enemies = [other.at for other in state.contenders() if other.side != piece.side]
    if not enemies:
        return None
    ex, ey = min(enemies, key=lambda at: math.dist(at, piece.at))
    apart = math.dist((ex, ey), piece.at)
    return (x + (x - ex) / apart * far, y + (y - ey) / apart * far) if apart else (x, y + far)


def _standing(state: State) -> Sequence[Piece]:
    contenders = state.contenders()
    return [p for p in contenders if p.side not in state.surrendered] if state.surrendered else contenders


def _places(pieces: Sequence[Piece], side: str) -> list[Point]:
    return [piece.at for piece in pieces if piece.side == side]
