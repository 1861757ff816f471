"""What a driver is trying to do, as a score in squares for each place that a move could end."""

import itertools
import math
from collections.abc import Sequence

from hardturn.core import victory
from hardturn.core.geometry import Point
from hardturn.core.goals import Goal
from hardturn.core.grid import STEP, Arc, Square
from hardturn.systems.pathfinder import attacks
from hardturn.systems.pathfinder.paths import Stride
from hardturn.systems.pathfinder.space import TURNED, Heading, bears, gap_ft, offset, overlap, placed
from hardturn.systems.pathfinder.state import Person, State, Unit, Vehicle
from hardturn.systems.pathfinder.tables import SQUARE_FT
from hardturn.systems.pathfinder.tactics.chart import Chart, chart_for, track_for

MARKS_AHEAD = 3
LOST = 1000
BROADSIDE = 60
"""What it is worth to have the best bank bear."""


class Aim:
    """Heading for a point in the open."""

    reason = "to head for the goal"
    haste = 0.6
    """What a square of speed is worth for later rounds."""

    def __init__(self, state: State, vehicle: Vehicle, point: Point) -> None:
        self.state, self.vehicle, self.point = state, vehicle, point

    def score(self, strides: Sequence[Stride], at: Square, facing: Heading) -> float:
        return -self.approach(at, facing, self.point)

    def approach(self, at: Square, facing: Heading, point: Point) -> float:
        """The distance, and more for each turn that it would take to point that way."""
        (dx, dy), x, y = STEP[facing], point[0] - at[0], point[1] - at[1]
        ahead, aside = x * dx + y * dy, abs(x * dy - y * dx)
        turns = 0 if ahead >= aside else 1 if ahead >= -aside else 2
        return math.hypot(x, y) + turns * (
            8 + self.vehicle.sheet.outline.length + self.vehicle.speed_ft / SQUARE_FT
        )

    def sidestep(self) -> int:
        """How many squares to the right it would be best to be."""
        (dx, dy), (x, y) = STEP[self.vehicle.facing], self.vehicle.at
        return round((self.point[0] - x) * dy - (self.point[1] - y) * dx)

    def pivots(self, side: int, squares: int) -> Sequence[int]:
        """After how many squares a turn to one side is worth weighing."""
        vehicle = self.vehicle
        (dx, dy), x, y = STEP[vehicle.facing], self.point[0] - vehicle.at[0], self.point[1] - vehicle.at[1]
        ahead = x * dx + y * dy
        if (x * dy - y * dx) * side < 0 or ahead > 2 * squares + 3 * vehicle.sheet.outline.length:
            return ()
        return (min(max(round(ahead) - vehicle.sheet.outline.front - 1, 0), squares),)


class Race(Aim):
    reason = "to get round the course"

    def __init__(self, state: State, vehicle: Vehicle, goal: Goal) -> None:
        self.goal, self.passed = goal, state.marks_passed.get(vehicle.name, 0)
        super().__init__(state, vehicle, goal.next_mark(self.passed))
        last = min(self.passed + MARKS_AHEAD, goal.marks_in_all())
        self.marks = tuple([goal.next_mark(n) for n in range(self.passed, last)])
        outline, wide = vehicle.sheet.outline, state.rules.wide_turns
        self.track = track_for(state.ground, outline, wide, vehicle.altitude_ft, goal.marks)
        self.chart: Chart | None = chart_for(self.track, self.marks, goal.radius) if self.track else None
        if self.track and not overlap(self.track.region, vehicle.at + vehicle.at):
            self.track = self.chart = None

    def score(self, strides: Sequence[Stride], at: Square, facing: Heading) -> float:
        passed = self.passed
        if math.dist(self.vehicle.at, self.point) <= self.goal.radius + sum(
            math.hypot(*stride.step) * stride.steps for stride in strides
        ):
            passed = self.goal.passed_after(passed, [*(stride.start for stride in strides), at])
        marks = self.marks[passed - self.passed :]
        if not marks:
            return LOST
        if self.track:
            return -min(chart_for(self.track, marks, self.goal.radius).to_go(at, facing), LOST)
        onward = sum(math.dist(a, b) + 30 for a, b in itertools.pairwise(marks))
        return -self.approach(at, facing, marks[0]) - onward

    def sidestep(self) -> int:
        if self.chart is None:
            return super().sidestep()
        (x, y), facing = self.vehicle.at, self.vehicle.facing
        aside = {right: offset(facing, abs(right), right) for right in (0, -2, 2, -4, 4)}
        to_go = self.chart.to_go
        return min(aside, key=lambda r: to_go((x + aside[r][0], y + aside[r][1]), facing) + 1.6 * abs(r))

    def pivots(self, side: int, squares: int) -> Sequence[int]:
        if self.chart is None:
            return (*super().pivots(side, squares), squares)
        vehicle, to_go = self.vehicle, self.chart.to_go
        (dx, dy), facing = STEP[vehicle.facing], TURNED[vehicle.facing, side]
        jump = vehicle.sheet.outline.pivot(vehicle.facing, side, self.state.rules.wide_turns)
        x, y = vehicle.at[0] + jump[0], vehicle.at[1] + jump[1]
        costs = sorted(
            (k + to_go((x + dx * k, y + dy * k), facing), k) for k in range(0, squares + 1, 1 + squares // 12)
        )
        limit = to_go(vehicle.at, vehicle.facing) + 8
        return [k for cost, k in costs[:3:2] if cost < limit]


class Fight(Aim):
    """Closing on one enemy and bringing the engines to bear. With `wary`, also keeping out of its arcs."""

    haste = 0

    def __init__(self, state: State, vehicle: Vehicle, quarry: Unit, wary: bool) -> None:
        super().__init__(state, vehicle, state.place_of(quarry))
        self.reason = f"to close on {quarry.name}"
        self.quarry, self.box = quarry, quarry.box
        engines = vehicle.sheet.weapons
        self.banks: dict[Arc, float] = {}
        for engine in engines:
            if engine.arc:
                worth = BROADSIDE * (0.7 if wary and vehicle.to_load.get(engine.name) else 1)
                self.banks[engine.arc] = max(self.banks.get(engine.arc, 0), worth)
        ranges = [weapon.range_ft for weapon in engines or attacks.arms(state, state.actor).values()]
        self.range_ft = max(ranges, default=0)
        self.threats = (
            {w.arc for w in quarry.sheet.weapons if w.arc} if wary and isinstance(quarry, Vehicle) else ()
        )

    def score(self, strides: Sequence[Stride], at: Square, facing: Heading) -> float:
        box, quarry = placed(self.vehicle.sheet.boxes[facing], at), self.quarry
        beyond_ft = gap_ft(box, self.box, "flat") - self.range_ft
        score = -max(beyond_ft, 0) / SQUARE_FT
        if self.banks and beyond_ft < 2 * self.range_ft:
            score += max([worth * bears(box, facing, arc, self.box) for arc, worth in self.banks.items()])
        else:
            score += (math.dist(at, self.point) - self.approach(at, facing, self.point)) * (
                1 if beyond_ft > 0 else 0.3
            )
        if isinstance(quarry, Vehicle) and any(
            [bears(self.box, quarry.facing, arc, box) for arc in self.threats]
        ):
            score -= BROADSIDE / 3
        return score

    def pivots(self, side: int, squares: int) -> Sequence[int]:
        return (
            (0, squares) if self.banks and squares else (0,) if self.banks else super().pivots(side, squares)
        )


def nearest_enemy(state: State, person: Person) -> Unit | None:
    """The body that carries the nearest enemy who can still fight."""
    here, nearest, least = state.place_of(person), "", math.inf
    for piece in state.contenders():
        if piece.side != person.side and piece.side not in state.surrendered:
            apart = math.dist(here, piece.at)
            if apart < least:
                nearest, least = piece.name, apart
    return state.body(state.unit(nearest)) if nearest else None


def aim_of(state: State, vehicle: Vehicle, wary: bool) -> Aim:
    if state.goals and (goal := victory.goal_of(state, vehicle.side)):
        if goal.kind == "course":
            return Race(state, vehicle, goal)
        if point := victory.waypoint(state, vehicle, far=LOST):
            return Aim(state, vehicle, point)
    quarry = nearest_enemy(state, state.actor)
    if quarry is None or quarry is vehicle:
        return Aim(state, vehicle, (0, 0))
    return Fight(state, vehicle, quarry, wary)
