"""Choosing a move on the map."""

import math
from collections.abc import Iterator

from hardturn.core.facts import Pose
from hardturn.core.geometry import Point, heading_to
from hardturn.core.offers import Area, Offer, Risk, Route
from hardturn.core.scene import Shape
from hardturn.systems.flarefall import actions, compass, crashes, language, legality, movement, paths
from hardturn.systems.flarefall.ground import GRAZE_M
from hardturn.systems.flarefall.orders import PARK, Drive, Order, Ram, Walk
from hardturn.systems.flarefall.paths import Contact
from hardturn.systems.flarefall.state import State, Unit, Vehicle

RAY_DEGREES = 2
MOST_CORNERS = 60
_HAIR_DEGREES = 0.02
_VEER_DEGREES = 15


def mover(state: State) -> tuple[Unit, float] | None:
    """What the acting character can move now, and how far."""
    actor = state.actor
    if not actor.aboard:
        longest_m = actions.longest_walk_m(actor, actions.left(state, actor))
        return (actor, min(longest_m, language.LONGEST_MOVE_M)) if longest_m else None
    vehicle = state.vehicles[actor.aboard]
    return (vehicle, state.top_speed_m(vehicle)) if legality.is_legal(state, PARK) else None


def move_of(body: Unit, distance_m: float, heading: float) -> Drive | Walk:
    """The order for a move, rounded as it is spelled and never lengthened."""
    distance_m, heading = math.floor(distance_m * 100 + 1e-6) / 100, round(heading % 360, 2) % 360
    if isinstance(body, Vehicle):
        return Drive(distance_m, heading) if distance_m else PARK
    return Walk(distance_m, heading)


def line_of(state: State, order: Drive | Walk | Ram) -> tuple[float, float]:
    if isinstance(order, Ram):
        return movement.ramming_line(state, state.vehicles[state.actor.aboard], state.find(order.target))
    return order.distance_m, order.heading


def _risk(state: State, vehicle: Vehicle, contact: Contact) -> Risk:
    """Bad if the crash is certain and ends the move."""
    certain = crashes.dodger_of(state, contact.unit) is None
    return "bad" if certain and crashes.hurts_crasher(vehicle, contact.unit) else "stunt"


def reach(state: State, stunts: bool) -> list[Area]:
    """Outlines cast by rays: as far as the first obstacle, and with `stunts` as far as a certain crash."""
    if not (moving := mover(state)) or not moving[1]:
        return []
    body, longest_m = moving
    start, near = state.place(body), paths.obstacles(state, body, longest_m)
    rays = [
        (h, paths.contacts(state, body, h, longest_m, near)) for h in _headings(state, body, longest_m, near)
    ]
    if not any(met for _, met in rays):
        return [Area("free", Shape(centre=start, radius=longest_m))]

    def outline(risk: Risk, stops: list[list[Contact]]) -> Area:
        lengths = (met[0].after_m if met else longest_m for met in stops)
        corners = (compass.step(start, h, length) for (h, _), length in zip(rays, lengths, strict=True))
        return Area(risk, Shape(polygon=tuple(corners)))

    free = outline("free", [met for _, met in rays])
    if not (stunts and isinstance(body, Vehicle)):
        return [free]
    passable = outline("stunt", [[c for c in met if _risk(state, body, c) == "bad"] for _, met in rays])
    return [free] if passable.shape == free.shape else [passable, free]


def _headings(state: State, body: Unit, longest_m: float, near: list[Unit]) -> list[float]:
    """An even fan, and a ray on each side of the edges of the nearest obstacles, to keep shadows sharp."""
    start, radius = state.place(body), body.sheet.size / 2
    corners = [(state.place(other), other.sheet.size / 2) for other in near]
    for wall in state.landscape.walls.near(start, longest_m + radius):
        corners += [(wall.start, wall.radius), (wall.end, wall.radius)]
    headings = {float(heading) for heading in range(0, 360, RAY_DEGREES)}
    for at, corner_radius in sorted(corners, key=lambda corner: math.dist(start, corner[0]))[:MOST_CORNERS]:
        touching_m = radius + corner_radius - GRAZE_M
        spread = math.degrees(math.asin(touching_m / max(math.dist(start, at), touching_m)))
        for edge in (heading_to(start, at) - spread, heading_to(start, at) + spread):
            headings |= {(edge - _HAIR_DEGREES) % 360, (edge + _HAIR_DEGREES) % 360}
    return sorted(headings)


def routes(state: State, place: Point) -> list[Route[Order]]:
    if not (moving := mover(state)):
        return []
    body = moving[0]
    order = move_of(body, *language.line_to(state.place(body), place))
    if not legality.is_legal(state, order):
        return []
    label = f"{compass.metres(order.distance_m)} {compass.spoken(order.heading)}"
    met = paths.contacts(state, body, order.heading, order.distance_m)
    if not met or not isinstance(body, Vehicle):
        return [Route(order, order.heading, "free", label if order.distance_m else "Park")]
    for contact in met:
        if _risk(state, body, contact) == "bad":
            return [Route(order, order.heading, "bad", f"{label}, crashing into {contact.name}")]
    return [Route(order, order.heading, "stunt", f"{label}, through {met[0].name}")]


def legs(state: State, draft: Order | None) -> Iterator[Offer[Order]]:
    """A move is one straight line, so the arrow keys stretch it and swing it."""
    if not (moving := mover(state)):
        return
    body, longest_m = moving
    stretch_m = max(1, round(longest_m / 6)) if isinstance(body, Vehicle) else 1
    if isinstance(draft, Drive | Walk) and draft.distance_m:
        distance_m, heading = draft.distance_m, draft.heading
    else:
        distance_m, heading = 0, body.heading if isinstance(body, Vehicle) else 0
    turning_m = distance_m or min(stretch_m, longest_m)
    for label, key, length_m, veer in (
        ("Farther", "ArrowUp", min(distance_m + stretch_m, longest_m), 0),
        ("Veer left", "ArrowLeft", turning_m, -_VEER_DEGREES),
        ("Veer right", "ArrowRight", turning_m, _VEER_DEGREES),
        ("Shorter", "ArrowDown", distance_m - stretch_m, 0),
        ("Turn about", "b", turning_m, 180),
    ):
        if length_m > 0 and (order := move_of(body, length_m, heading + veer)) != draft:
            yield Offer(order, label, "Move", key=key)


def course(state: State, order: Order) -> list[Pose]:
    body = state.body(state.actor)
    if not isinstance(order, Drive | Walk | Ram) or isinstance(order, Walk) == isinstance(body, Vehicle):
        return []
    start, (distance_m, heading) = state.place(body), line_of(state, order)
    if isinstance(body, Vehicle):
        met = paths.contacts(state, body, heading, distance_m)
        heading = heading if distance_m else body.heading
        distance_m = next((c.after_m for c in met if _risk(state, body, c) == "bad"), distance_m)
    return [(*start, heading), (*compass.step(start, heading, distance_m), heading)]
