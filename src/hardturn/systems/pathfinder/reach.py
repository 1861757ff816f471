"""Where a move can end, and the safest order that ends at a chosen square."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from hardturn.core.facts import Pose
from hardturn.core.geometry import Point
from hardturn.core.grid import Square, degrees
from hardturn.core.odds import chance
from hardturn.core.offers import Area, Risk, Route
from hardturn.core.scene import Shape
from hardturn.systems.pathfinder import paths
from hardturn.systems.pathfinder.bitboard import Board
from hardturn.systems.pathfinder.driving import TITLES, driving_roll, handling
from hardturn.systems.pathfinder.legality import most_change_ft, objections, walking_ft
from hardturn.systems.pathfinder.orders import DRIFT, Action, Drive, Leg, Order, Walk, Way
from hardturn.systems.pathfinder.propulsion import performance
from hardturn.systems.pathfinder.space import offset, squares_of
from hardturn.systems.pathfinder.spread import Spread
from hardturn.systems.pathfinder.state import State, Vehicle
from hardturn.systems.pathfinder.tables import SQUARE_FT
from hardturn.systems.pathfinder.warnings import in_the_way

MOST_SQUARES = 120
"""For a longer move the reach is drawn as an outline, and routes have one bend."""
_CHANGES: tuple[Action, ...] = ("accelerate", "decelerate", "reverse")


class Pace(Struct, frozen=True):
    """A legal order before its path is chosen."""

    order: Drive
    pivot: Way
    squares: int
    sure: bool
    """Whether its check cannot fail."""


def _paces(state: State, vehicle: Vehicle, turns: bool) -> list[Pace]:
    rating = performance(state, vehicle)
    orders = [Drive("keep")]
    for action in _CHANGES:
        most_ft = most_change_ft(vehicle, rating, action)
        step_ft = SQUARE_FT if most_ft <= MOST_SQUARES * SQUARE_FT else most_ft
        orders += [Drive(action, feet) for feet in range(most_ft, 0, -step_ft)]
    orders += [Drive("turn", legs=(("l", 1),)), Drive("turn", legs=(("r", 1),))] if turns else []
    if vehicle.sheet.type == "air":
        climbs = [replace(order, rise_ft=SQUARE_FT) for order in orders]
        orders += climbs + [replace(order, rise_ft=-SQUARE_FT, dive=True) for order in orders]
    hand = handling(state.actor.sheet, rating)
    rolls = {action: driving_roll(state, vehicle, state.actor, hand, action) for action in TITLES}
    sure = {action: hand.unrolled or action == "drift" or chance(roll) == 1 for action, roll in rolls.items()}
    return [
        Pace(
            order,
            order.legs[0][0] if order.legs else "f",
            paths.distance_ft(order, paths.speed_after(vehicle, rating, order)) // SQUARE_FT,
            sure[order.action],
        )
        for order in (*orders, DRIFT)
        if not any(objections(state, order))
    ]


class _Survey:
    """The spreads that one question needs, each made once."""

    def __init__(self, state: State, vehicle: Vehicle, paces: Sequence[Pace]) -> None:
        self.state, self.vehicle, self.paces = state, vehicle, paces
        outline, (x, y) = vehicle.sheet.outline, vehicle.at
        far = max(pace.squares for pace in paces) + 3 * max(outline.length, outline.width) + 2
        self.board = Board((x - far, y - far, x + far, y + far))
        self._spreads: dict[tuple[int, bool, bool], Spread] = {}

    def spread(self, pace: Pace, careful: bool) -> Spread:
        key = rise_ft, backward, _ = pace.order.rise_ft, pace.order.action == "reverse", careful
        if key not in self._spreads:
            most = max(other.squares for other in self.paces if other.order.rise_ft == rise_ft)
            self._spreads[key] = Spread(
                self.state, self.vehicle, self.board, most, rise_ft, backward, careful
            )
        return self._spreads[key]

    def ends(self, pace: Pace, careful: bool) -> int:
        ends = 0
        for _, _, bits in self.spread(pace, careful).ends(pace.pivot, pace.squares):
            ends |= bits
        return ends


def _risk(state: State, vehicle: Vehicle, pace: Pace, order: Drive) -> tuple[Square, Risk]:
    path = paths.intended(state, vehicle, performance(state, vehicle), order)
    unmoved_by_failure = order == Drive("keep")
    return path.at, "bad" if in_the_way(
        state, vehicle, path
    ) else "free" if pace.sure or unmoved_by_failure else "stunt"


def reach(state: State, stunts: bool) -> list[Area]:
    """A turn counts as the stunt."""
    if state.actor.at is not None:
        return [Area("free", Shape(squares))] if (squares := tuple(_walks(state))) else []
    vehicle = state.driven()
    if vehicle is None or not (paces := _paces(state, vehicle, stunts)):
        return []
    if max(pace.squares for pace in paces) > MOST_SQUARES:
        return [Area("stunt", Shape(polygon=outline)) for outline in _outlines(state, vehicle, paces)]
    survey = _Survey(state, vehicle, paces)
    found: dict[Risk, int] = {"free": 0, "stunt": 0, "bad": 0}
    for pace in paces:
        if pace.order.action in ("keep", "drift"):
            at, risk = _risk(state, vehicle, pace, pace.order)
            found[risk] |= survey.board.of([at])
        if pace.order != DRIFT:
            found["free" if pace.sure else "stunt"] |= survey.ends(pace, careful=True)
            found["bad"] |= survey.ends(pace, careful=False)
    found["stunt"] &= ~found["free"]
    found["bad"] &= ~(found["free"] | found["stunt"])
    return [Area(risk, Shape(survey.board.squares(bits))) for risk, bits in found.items() if bits]


def _walks(state: State) -> Iterator[Square]:
    (x, y), far = state.place_of(state.actor), walking_ft(state, state.actor) // SQUARE_FT
    return (
        to for to in squares_of((x - far, y - far, x + far, y + far)) if not any(objections(state, Walk(to)))
    )


def _outlines(state: State, vehicle: Vehicle, paces: Sequence[Pace]) -> Iterator[tuple[Point, ...]]:
    """A wedge for each heading, through the ends of its most extreme paths."""
    for pivot in dict.fromkeys(pace.pivot for pace in paces):
        feet = max(pace.squares for pace in paces if pace.pivot == pivot) * SQUARE_FT
        turn: tuple[Leg, ...] = () if pivot == "f" else ((pivot, 1),)
        ways: tuple[Way, ...] = ("fl", "f", "fr")
        ends = [paths.plot(state, vehicle, (*turn, (way, feet)), feet).at for way in ways]
        yield (vehicle.at, *ends)


def routes(state: State, to: Point) -> list[Route[Order]]:
    square = round(to[0]), round(to[1])
    if state.actor.at is not None:
        return [] if any(objections(state, Walk(square))) else [Route(Walk(square), 0, "free", "Walk here")]
    vehicle = state.driven()
    if vehicle is None or not (paces := _paces(state, vehicle, turns=True)):
        return []
    best: dict[Way, Route[Order]] = {}
    ranks = ("free", "stunt", "bad")
    for pace, order in _orders_toward(state, vehicle, paces, square):
        at, risk = _risk(state, vehicle, pace, order)
        rival = best.get(pace.pivot)
        if at == square and (rival is None or ranks.index(risk) < ranks.index(rival.risk)):
            heading = (degrees(vehicle.facing) + 90 * paths.SIDES[pace.pivot]) % 360
            best[pace.pivot] = Route(order, heading, risk, _label(order, pace))
    return sorted(best.values(), key=lambda route: ranks.index(route.risk))


def _label(order: Drive, pace: Pace) -> str:
    side = {"l": " left", "r": " right"}.get(pace.pivot, "")
    height = ", climbing" if order.rise_ft > 0 else ", diving" if order.dive else ""
    return f"{TITLES[order.action]}{side}, {pace.squares * SQUARE_FT} ft{height}"


def _orders_toward(
    state: State, vehicle: Vehicle, paces: Sequence[Pace], square: Square
) -> Iterator[tuple[Pace, Drive]]:
    far = max(pace.squares for pace in paces) > MOST_SQUARES
    survey = _Survey(state, vehicle, paces)
    for pace in paces:
        if pace.order == DRIFT:
            yield pace, DRIFT
        elif far:
            order = replace(pace.order, legs=_one_bend(state, vehicle, pace, square))
            yield from [] if any(objections(state, order)) else [(pace, order)]
        else:
            for careful in (True, False):
                if (
                    legs := survey.spread(pace, careful).legs_to(square, pace.pivot, pace.squares)
                ) is not None:
                    yield pace, replace(pace.order, legs=legs)
                    break


def _one_bend(state: State, vehicle: Vehicle, pace: Pace, square: Square) -> tuple[Leg, ...]:
    straight = paths.intended(state, vehicle, performance(state, vehicle), pace.order).at
    dx, dy = offset(vehicle.facing, *((0, 1) if pace.pivot == "f" else (1, 0)))
    off = (square[0] - straight[0]) * dx + (square[1] - straight[1]) * dy
    if pace.pivot == "f":
        return (("fr" if off > 0 else "fl", abs(off)),) if off else ()
    return (("f", off), (pace.pivot, 1)) if off > 0 else ((pace.pivot, 1),)


def course(state: State, order: Order) -> list[Pose]:
    if isinstance(order, Walk):
        return [(*state.place_of(state.actor), 0), (*order.to, 0)]
    vehicle = state.driven()
    if vehicle is None or not isinstance(order, Drive):
        return []
    path = paths.intended(state, vehicle, performance(state, vehicle), order)
    return paths.poses(vehicle.at, vehicle.facing, path.strides)
