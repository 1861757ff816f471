"""Where a steer action can end, and the safest way to end one in a chosen square."""

import functools
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from hardturn.core import grid
from hardturn.core.geometry import Point
from hardturn.core.grid import FACINGS, Facing, Square
from hardturn.core.offers import Area, Risk, Route
from hardturn.core.scene import Shape
from hardturn.systems.vessels import foresight, ratings
from hardturn.systems.vessels.checks import hard_turn_dc
from hardturn.systems.vessels.course import course_of
from hardturn.systems.vessels.flight import COMPASS, traffic
from hardturn.systems.vessels.flood import Flood, Limits, Stance
from hardturn.systems.vessels.hulls import standing_obstacles
from hardturn.systems.vessels.landing import first_swerve
from hardturn.systems.vessels.legality import objections
from hardturn.systems.vessels.offers import extended
from hardturn.systems.vessels.orders import Leg, Order, Steer
from hardturn.systems.vessels.state import Sky, Vessel
from hardturn.systems.vessels.tables import SQUARE_FT

HORIZON = 80
"""In squares. A longer move is legal, but is typed rather than clicked."""
CLOSE_QUARTERS = 8
TURNS_WITH_A_STUNT = 4
"""In a move of up to `CLOSE_QUARTERS`, a route tries so many normal turns to make its Hard Turn smaller."""
FEW_TURNS = 5
"""Nearly always enough to reach a square, and far quicker to search than a nimble vessel's Total Turn."""
_RISKS: tuple[Risk, ...] = ("free", "stunt", "bad")
_Shut = tuple[tuple[Facing, frozenset[Square]], ...]


def _is_legal(state: Sky, order: Steer) -> bool:
    return not any(objections(state, order))


def _mover(state: Sky) -> Vessel | None:
    vessel = state.vessels[state.actor().aboard]
    return vessel if _is_legal(state, Steer((Leg("forward", 0),), recover=vessel.plummeting)) else None


class _Search(NamedTuple):
    start: Stance
    limits: Limits
    budget: int
    shut: _Shut

    def flood(self) -> Flood:
        return Flood(self.start, self.limits, self.budget, dict(self.shut))

    def turning(self, total_turn: int | None) -> "_Search":
        return self._replace(limits=self.limits._replace(total_turn=total_turn))

    def is_nimble(self) -> bool:
        return (self.limits.total_turn or 0) > FEW_TURNS


@functools.lru_cache(maxsize=32)
def _reached(search: _Search, least: int) -> tuple[frozenset[Square], frozenset[Square]]:
    """By any move, and by one of at least so many squares."""
    if search.is_nimble():
        few = _reached(search.turning(FEW_TURNS), least)
        if few == _reached(search.turning(None), least):
            return few
    flood = search.flood()
    everywhere = flood.reached()
    return everywhere, flood.reached(least) if least else everywhere


def _search(state: Sky, vessel: Vessel, stunt: bool, careful: bool, horizon: int = HORIZON) -> _Search:
    """A careful search keeps clear of everything that would call for a collision check."""
    budget = min((ratings.feet_left(state, vessel) + vessel.carried_ft) // SQUARE_FT, horizon)
    max_turn, total_turn = ratings.turn_limits(state, vessel)
    hard_slide = None
    if stunt:
        # With one normal turn after a Hard Turn, a vessel already reaches every square within its Speed.
        hard_slide = min(budget, 1) if max_turn and total_turn else budget
        total_turn = min(total_turn, TURNS_WITH_A_STUNT if budget <= CLOSE_QUARTERS else 1)
    if careful and vessel.rollout_ft:
        total_turn = 0
    start = Stance(0, 0, vessel.facing, vessel.odd_diagonal, vessel.bends)
    limits = Limits(max_turn, total_turn, state.rules.diagonals, hard_slide)
    return _Search(start, limits, budget, _shut(state, vessel, budget) if careful else ())


def _shut(state: Sky, vessel: Vessel, budget: int) -> _Shut:
    """For each facing, where the vessel's middle cannot be without its hull touching something."""
    (x, y), footprint = vessel.at, vessel.sheet.footprint
    taken = [
        square
        for other in traffic(state, vessel, (-budget, -budget, budget, budget))
        for square in other.hull()
    ]
    arm = budget + max(footprint) // 2
    obstacles = state.landscape.obstacles[vessel.altitude]
    if obstacles or vessel.altitude == "ground":
        for square in itertools.product(range(x - arm, x + arm + 1), range(y - arm, y + arm + 1)):
            afoul = vessel.altitude == "ground" and not ratings.can_land_at(state, vessel, square)
            if afoul or (square in obstacles and standing_obstacles(state, vessel, (square,))):
                taken.append(square)
    if not taken:
        return ()
    shut = []
    for facing in FACINGS:
        hull = grid.hull((0, 0), facing, footprint)
        squares = frozenset((tx - x - dx, ty - y - dy) for tx, ty in taken for dx, dy in hull)
        shut.append((facing, squares - {(0, 0)} if len(hull) == 1 else squares))
    return tuple(shut)


def _least_squares(state: Sky, vessel: Vessel) -> int:
    """The shortest move that, with a few odd feet added, covers what is left of Minimum Speed."""
    spare_ft = max(SQUARE_FT - 1 - vessel.carried_ft, 0)
    return max(-((spare_ft - ratings.feet_short(state, vessel)) // SQUARE_FT), 0)


def _runs(state: Sky, vessel: Vessel) -> Iterator[Steer]:
    for squares in range(1, HORIZON + 1 if vessel.sheet.creature else 0):
        run = Steer((Leg("forward", squares),), run=True, recover=vessel.plummeting)
        if not _is_legal(state, run):
            return
        yield run


def reach(state: Sky, stunts: bool) -> list[Area]:
    vessel = _mover(state)
    if vessel is None:
        return []
    least = _least_squares(state, vessel) if foresight.is_last_steer(state, vessel) else 0
    everywhere, aloft = _reached(_search(state, vessel, stunts, careful=False), least)
    if stunts and least:
        aloft |= _reached(_search(state, vessel, stunt=False, careful=False), least)[1]
    _, free = _reached(_search(state, vessel, stunt=False, careful=True), least)
    if _is_too_slow(state, vessel):
        aloft = free = frozenset()
    elif vessel.plummeting:
        free = frozenset()
    by_risk: dict[Risk, frozenset[Square]] = {"free": free, "stunt": aloft - free, "bad": everywhere - aloft}
    for run in _runs(state, vessel):
        end = course_of(state, vessel, run.legs).end
        if (end.dx, end.dy) not in everywhere:
            by_risk[_risk(state, vessel, run)] |= {(end.dx, end.dy)}
    x, y = vessel.at
    shapes = {risk: Shape(tuple([(x + dx, y + dy) for dx, dy in sorted(by_risk[risk])])) for risk in _RISKS}
    return [Area(risk, shape) for risk, shape in shapes.items() if shape.squares]


def routes(state: Sky, place: Point) -> list[Route[Order]]:
    vessel = _mover(state)
    if vessel is None:
        return []
    square = (round(place[0]), round(place[1]))
    offset = (square[0] - vessel.at[0], square[1] - vessel.at[1])
    best: dict[Facing, tuple[tuple[int, ...], Steer]] = {}
    runs = [run for run in _runs(state, vessel) if foresight.square_after(state, vessel, run) == square]
    for search in _searches_for(state, vessel, offset):
        settled = {facing for facing, (rank, _) in best.items() if not any(rank[:3])}
        if len(settled) == len(FACINGS):
            break
        # A careful search cannot end where the hull would touch something.
        settled |= {facing for facing, squares in search.shut if offset in squares}
        too_far = grid.distance((0, 0), offset, "flat") > search.budget
        hopeless = too_far or len(settled) == len(FACINGS)
        found = () if hopeless else _orders_to(state, vessel, search.flood(), offset, settled)
        for order in [*found, *runs]:
            facing, rank = course_of(state, vessel, order.legs).end.facing, _rank(state, vessel, order)
            if facing not in best or rank < best[facing][0]:
                best[facing] = rank, order
    return [_route(state, vessel, order) for _, order in sorted(best.values(), key=lambda found: found[0])]


def _searches_for(state: Sky, vessel: Vessel, offset: Square) -> list[_Search]:
    """The quick and safe first: a short move with few turns usually settles every heading."""
    nearby = max(grid.distance((0, 0), offset, "alternating"), _least_squares(state, vessel)) + CLOSE_QUARTERS
    near = _search(state, vessel, stunt=False, careful=True, horizon=min(nearby, HORIZON))
    full = [_search(state, vessel, *way) for way in itertools.product((False, True), (True, False))]
    return list(dict.fromkeys([near.turning(FEW_TURNS) if near.is_nimble() else near, near, *full]))


def _orders_to(
    state: Sky, vessel: Vessel, flood: Flood, offset: Square, settled: set[Facing]
) -> Iterator[Steer]:
    """The plainest move of a flood to a square, for each heading that is still wanted."""
    least, last = _least_squares(state, vessel), foresight.is_last_steer(state, vessel)
    plainest: dict[Facing, tuple[int, ...]] = {}
    for index, cost in flood.arrivals(offset):
        hard, turns, facing, *_ = flood.stances[index]
        if facing not in settled:
            key = (last and cost < least, hard, turns, cost, index)
            plainest[facing] = min(key, plainest.get(facing, key))
    for *_, cost, index in plainest.values():
        order = functools.reduce(
            extended, flood.legs_to(offset, index, cost), Steer(recover=vessel.plummeting)
        )
        yield _topped_up(state, vessel, order)


def _topped_up(state: Sky, vessel: Vessel, order: Steer) -> Steer:
    """Add the odd feet that Minimum Speed still asks for, if they leave the vessel in the same square."""
    if 0 < (short_ft := foresight.short_after(state, vessel, order)) < SQUARE_FT:
        longer = extended(order, Leg("feet", short_ft))
        same = foresight.square_after(state, vessel, longer) == foresight.square_after(state, vessel, order)
        if same and _is_legal(state, longer):
            return longer
    return order


def _hard_steps(order: Steer) -> int:
    return sum(abs(amount) for kind, amount in order.legs if kind in ("hard-turn", "hard-slide"))


def _is_too_slow(state: Sky, vessel: Vessel) -> bool:
    return not vessel.sheet.creature and ratings.feet_short(state, vessel) > ratings.feet_left(state, vessel)


def _risk(state: Sky, vessel: Vessel, order: Steer) -> Risk:
    last = foresight.is_last_steer(state, vessel) or order.run
    if (last and foresight.short_after(state, vessel, order)) or _is_too_slow(state, vessel):
        return "bad"
    end = foresight.square_after(state, vessel, order)
    if vessel.altitude == "ground" and not ratings.can_land_at(state, vessel, end):
        return "bad"
    swerves = vessel.rollout_ft and first_swerve(state, vessel, order.legs) is not None
    checked = order.recover or order.stunts() or swerves or foresight.in_the_way(state, vessel, order)
    return "stunt" if checked else "free"


def _rank(state: Sky, vessel: Vessel, order: Steer) -> tuple[int, ...]:
    course = course_of(state, vessel, order.legs)
    risk, things = _RISKS.index(_risk(state, vessel, order)), len(foresight.in_the_way(state, vessel, order))
    return risk, things, _hard_steps(order), order.run, course.turns, course.end.feet


def _route(state: Sky, vessel: Vessel, order: Steer) -> Route[Order]:
    end = course_of(state, vessel, order.legs).end
    label = f"{'Run ' * order.run}{end.feet} ft, facing {COMPASS[end.facing]}"
    if hard := _hard_steps(order):
        label += f", Hard Turn DC {hard_turn_dc(hard)}"
    return Route(order, grid.degrees(end.facing), _risk(state, vessel, order), label)
