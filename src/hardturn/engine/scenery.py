"""Finishing a system's scene for one seat: goals drawn in, and enemies' figures left out."""

import math
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from hardturn.core.goals import OUTWARD, gap_between
from hardturn.core.scene import Feature, Gauge, Scene, Shape, Token
from hardturn.core.state import State

LINE_OVERHANG = 30
"""How far an escape line is drawn past the outermost token."""


def dressed(scene: Scene, state: State, sides: Collection[str]) -> Scene:
    acting = next(
        (f for f in state.figures() if f.name == state.initiative.acting and not state.result), None
    )
    return replace(
        scene,
        tokens=tuple(_seen(token, state, sides) for token in scene.tokens),
        features=(*scene.features, *_goal_features(scene, state)),
        gauges=(*(scene.gauges if acting and acting.side in sides else ()), *_goal_gauges(scene, state)),
        acting=acting.aboard or acting.name if acting else "",
        sides=tuple(state.sides),
    )


def _seen(token: Token, state: State, sides: Collection[str]) -> Token:
    health = min(1, max(0, (token.hp or 0) / token.max_hp)) if token.max_hp else 1
    crew = tuple(one if one.side in sides else replace(one, hp=None, max_hp=None) for one in token.crew)
    token = replace(token, health=health, crew=crew, hidden=token.name in state.hidden)
    if token.side in sides:
        return token
    return replace(token, hp=None, max_hp=None, health=math.ceil(health * 4) / 4)


def _goal_features(scene: Scene, state: State) -> Iterator[Feature]:
    for goal in state.goals:
        if goal.kind == "course":
            for number, mark in enumerate(goal.marks, 1):
                name = "Finish" if number == len(goal.marks) else f"Mark {number}"
                yield Feature(name, "goal", Shape(centre=mark, radius=goal.radius), str(goal))
        elif goal.kind == "escape" and goal.toward and goal.line is not None:
            north_south = bool(OUTWARD[goal.toward][1])
            along = [token.at[not north_south] for token in scene.tokens] or [0]
            ends = (min(along) - LINE_OVERHANG, max(along) + LINE_OVERHANG)
            line = tuple((end, goal.line) if north_south else (goal.line, end) for end in ends)
            yield Feature(f"{goal.side} escape", "goal", Shape(line=line), str(goal))


def _goal_gauges(scene: Scene, state: State) -> Iterator[Gauge]:
    def measured(distance: float) -> str:
        return f"{distance * scene.scale:,.0f} {scene.unit}"

    for goal in state.goals:
        ours = [piece for piece in state.contenders() if goal.is_for(piece.side)]
        theirs = [piece.at for piece in state.contenders() if not goal.is_for(piece.side)]
        if goal.kind == "gap" and ours and theirs:
            gap = gap_between([piece.at for piece in ours], theirs)
            yield Gauge("Gap", f"{measured(gap)}; {goal.side} need {measured(goal.distance)}")
        elif goal.kind == "escape" and ours:
            short = max(0, *(goal.short_of_line(piece.at) for piece in ours))
            yield Gauge(f"{goal.side} escape in", measured(short))
        elif goal.kind == "survive":
            yield Gauge(f"{goal.side} must hold out", f"through round {goal.rounds}")
        elif goal.kind == "course" and ours:
            leader = max(ours, key=lambda piece: state.marks_passed.get(piece.name, 0))
            if passed := state.marks_passed.get(leader.name, 0):
                yield Gauge("Furthest", f"{leader.name}, mark {passed} of {goal.marks_in_all()}")
