"""What a driver is trying to do, as a score in squares for each place that a move could end."""

import itertools
import math
from collections.abc import Sequence

from hardturn.core import victory
from hardturn.core.geometry import Point
from hardturn.core.goals import Goal
from hardturn.core.grid import STEP, Arc
from hardturn.systems.pathfinder.attacks import in_arc, walled_off
from hardturn.systems.pathfinder.paths import Path
from hardturn.systems.pathfinder.space import SIDE, TURNED, bearings, gap_ft, offset, overlap, placed
from hardturn.systems.pathfinder.state import Person, State, Unit, Vehicle
from hardturn.systems.pathfinder.tables import SQUARE_FT
from hardturn.systems.pathfinder.tactics.chart import Chart, chart_for, track_for
from hardturn.systems.pathfinder.tactics.gunnery import punch, usable

MARKS_AHEAD = 3
LOST = 1000
SIGHT_FT = 1000
BROADSIDE = 60
"""What it is worth to have the best bank bear."""


def turns_to_face(path: Path, point: Point) -> int:
    (dx, dy), x, y = STEP[path.facing], point[0] - path.at[0], point[1] - path.at[1]
    ahead, aside = x * dx + y * dy, abs(x * dy - y * dx)
    return 0 if ahead >= aside else 1 if ahead >= -aside else 2


class Aim:
    """Heading for a point in the open."""

    reason = "to head for the goal"
    ceiling = math.inf
    """The most that any place can score."""
    nimbleness = 0
    """What it is worth to be slow enough that the next turn is certain."""
    haste = 0.6
    """What a square of speed is worth for later rounds."""
    winding = False
    """Whether there are corners ahead."""

    def __init__(self, state: State, vehicle: Vehicle, point: Point) -> None:
        self.state, self.vehicle, self.point = state, vehicle, point

    def has_a_shot(self) -> bool:
        """Whether the driver has a use for a standard action left over."""
        return False

    def score(self, path: Path, turn_cost: float) -> float:
        """`turn_cost` is what each turn still to be made would lose, at the speed that the path ends with."""
        return -self.approach(path, self.point, turn_cost)

    def approach(self, path: Path, point: Point, turn_cost: float) -> float:
        return math.dist(path.at, point) + turns_to_face(path, point) * turn_cost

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
        self.winding = len(self.marks) > 1
        outline, wide = vehicle.sheet.outline, state.rules.wide_turns
        self.track = track_for(state.ground, outline, wide, vehicle.altitude_ft, goal.marks)
        self.chart: Chart | None = chart_for(self.track, self.marks, goal.radius) if self.track else None
        if self.track and not overlap(self.track.region, vehicle.at + vehicle.at):
            self.track = self.chart = None

    def score(self, path: Path, turn_cost: float) -> float:
        at, facing, passed = path.at, path.facing, self.passed
        if self._comes_near(path):
            passed = self.goal.passed_after(passed, [*[stride.start for stride in path.strides], at])
        marks = self.marks[passed - self.passed :]
        if not marks:
            return LOST
        if self.track and self.chart:
            chart = self.chart if passed == self.passed else chart_for(self.track, marks, self.goal.radius)
            return -min(chart.to_go(at, facing), LOST)
        onward = sum(math.dist(a, b) + 30 for a, b in itertools.pairwise(marks))
        return -self.approach(path, marks[0], turn_cost) - onward

    def _comes_near(self, path: Path) -> bool:
        """Whether the path could pass the next mark. No point of a stride is nearer than its ends allow."""
        for stride in path.strides:
            start, end = stride.start, stride.after(stride.steps)
            detour = math.dist(start, self.point) + math.dist(self.point, end) - math.dist(start, end)
            if detour <= 2 * self.goal.radius + 1e-6:
                return True
        return False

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
        limit = to_go(vehicle.at, vehicle.facing) + 4
        return [k for cost, k in costs[:3:2] if cost < limit]


class Fight(Aim):
    """Closing on one enemy and bringing the engines to bear. With `wary`, also keeping out of its arcs."""

    def __init__(self, state: State, vehicle: Vehicle, quarry: Unit, wary: bool) -> None:
        super().__init__(state, vehicle, state.place_of(quarry))
        self.reason = f"to close on {quarry.name}"
        self.quarry, self.box = quarry, quarry.box
        self.banks: dict[Arc, float] = {}
        heaviest = max((punch(engine) for engine in vehicle.sheet.weapons), default=1)
        self.apart_ft = gap_ft(vehicle.box, self.box, "flat")
        self.blind = self.apart_ft <= SIGHT_FT and walled_off(state, vehicle, quarry)
        for engine in vehicle.sheet.weapons:
            if engine.arc and not self.blind:
                loading = 0.8 if wary and vehicle.to_load.get(engine.name) else 1
                worth = BROADSIDE * loading * punch(engine) / heaviest
                self.banks[engine.arc] = max(self.banks.get(engine.arc, 0), worth)
        self.ceiling = max(self.banks.values(), default=0)
        weapons = vehicle.sheet.weapons or state.actor.sheet.weapons
        self.range_ft = 0 if self.blind else max([weapon.range_ft for weapon in weapons], default=0)
        self.nimbleness = 30 if self.apart_ft <= self.range_ft + 3 * vehicle.speed_ft else 10
        self.threats: list[int] = []
        if wary and isinstance(quarry, Vehicle):
            self.threats = [SIDE[quarry.facing, engine.arc] for engine in quarry.sheet.weapons if engine.arc]

    def has_a_shot(self) -> bool:
        state, driver = self.state, self.state.actor
        ranges = [w.range_ft for w in usable(state, driver) if in_arc(state, driver, w, self.quarry)]
        best_ft = max(ranges, default=0)
        return not self.blind and self.apart_ft <= max(2 * best_ft, SQUARE_FT)

    def score(self, path: Path, turn_cost: float) -> float:
        at, facing = path.at, path.facing
        box = placed(self.vehicle.sheet.boxes[facing], at)
        beyond_ft = gap_ft(box, self.box, "flat") - self.range_ft
        score = -beyond_ft / SQUARE_FT if beyond_ft > 0 else 0
        if self.banks and beyond_ft < self.range_ft:
            off = bearings(box, self.box)
            score += max([worth * off[SIDE[facing, arc]] for arc, worth in self.banks.items()])
        elif beyond_ft > 0 or math.dist(at, self.point) > math.dist(self.vehicle.at, self.point):
            score -= turns_to_face(path, self.point) * turn_cost * (1 if beyond_ft > 0 else 0.3)
        if self.threats:
            off = bearings(self.box, box)
            for side in self.threats:
                score -= BROADSIDE / 3 * off[side]
        return score

    def pivots(self, side: int, squares: int) -> Sequence[int]:
        if not self.banks:
            return super().pivots(side, squares)
        return (0, squares) if squares else (0,)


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
