"""Where a driving action takes a vehicle, and what lies in the way. Nothing here rolls or changes a thing."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from hardturn.core.facts import Pose
from hardturn.core.grid import Square, degrees
from hardturn.systems.pathfinder.orders import PIVOTS, Drive, Leg
from hardturn.systems.pathfinder.propulsion import Performance, uncontrolled_loss_ft
from hardturn.systems.pathfinder.space import (
    HEADINGS,
    LEFT,
    RIGHT,
    TURNED,
    Box,
    Heading,
    offset,
    overlap,
    placed,
)
from hardturn.systems.pathfinder.state import State, Unit, Vehicle
from hardturn.systems.pathfinder.tables import SQUARE_FT, on_grid

SIDES = {"f": 0, "fl": LEFT, "fr": RIGHT, "l": LEFT, "r": RIGHT}
STEPS = {
    (facing, way, backward): offset(facing, -1 if backward else 1, SIDES[way])
    for facing in HEADINGS
    for way in ("f", "fl", "fr")
    for backward in (False, True)
}
_THE_REST: tuple[Leg] = (("f", 10**6),)


class Stride(Struct, frozen=True, gc=False):
    """Equal steps in a row, or one pivot."""

    start: Square
    was_facing: Heading
    facing: Heading
    step: Square
    steps: int
    sweep: Box | None = None
    """The square that a wide turn crosses."""

    def after(self, steps: int) -> Square:
        return self.start[0] + self.step[0] * steps, self.start[1] + self.step[1] * steps


class Path(Struct, frozen=True, gc=False):
    strides: Sequence[Stride]
    at: Square
    facing: Heading
    altitude_ft: int
    spare: int
    """Squares of movement left unspent."""
    cut_short: bool
    """Whether the legs asked for more movement than there is."""


class Contact(Struct, frozen=True, gc=False):
    """One step that takes a vehicle into something."""

    steps_before: int
    stride: Stride
    step: int
    walls: Sequence[Square]
    units: Sequence[Unit]


def speed_after(vehicle: Vehicle, rating: Performance, order: Drive, passed: bool = True) -> int:
    if order.action == "drift":
        return max(vehicle.speed_ft - uncontrolled_loss_ft(rating), 0)
    if passed and order.action == "accelerate":
        return vehicle.speed_ft + order.change_ft
    if passed and order.action == "decelerate":
        return max(vehicle.speed_ft - order.change_ft, 0)
    return vehicle.speed_ft


def distance_ft(order: Drive, speed_ft: int) -> int:
    """A climb is flown at half speed, and a dive at double."""
    if order.action == "reverse":
        return order.change_ft
    return on_grid(speed_ft // 2 if order.rise_ft > 0 else speed_ft * 2 if order.dive else speed_ft)


def step_cost(diagonal: bool, odd: bool, uphill: bool) -> int:
    """In squares. `odd` is whether an alternating diagonal now costs double."""
    return (2 if diagonal and odd else 1) * (2 if uphill else 1)


def plot(
    state: State,
    vehicle: Vehicle,
    legs: tuple[Leg, ...],
    feet: int,
    rise_ft: int = 0,
    backward: bool = False,
    run_on: bool = True,
) -> Path:
    """Follow the legs, then go straight on for whatever distance they leave."""
    (x, y), facing, sheet = vehicle.at, vehicle.facing, vehicle.sheet
    altitude_ft = max(vehicle.altitude_ft + rise_ft, 0)
    inclines = state.ground.inclines(altitude_ft)
    spare, odd, cut_short = feet // SQUARE_FT, False, False
    strides = []
    for i, (way, wanted) in enumerate(legs + _THE_REST if run_on else legs):
        if way in PIVOTS:
            side, wide = SIDES[way], state.rules.wide_turns
            dx, dy = sheet.outline.pivot(facing, side, wide)
            sweep = placed(sheet.outline.sweep(facing, side), (x, y)) if wide else None
            strides.append(Stride((x, y), facing, TURNED[facing, side], (dx, dy), 1, sweep))
            x, y, facing = x + dx, y + dy, TURNED[facing, side]
            continue
        dx, dy = STEPS[facing, way, backward]
        alternates = way != "f" and state.rules.diagonals == "alternating"
        steps = 0
        if not (alternates or inclines.rows):
            steps = wanted if wanted < spare else spare
            spare -= steps
        elif not inclines.rows:
            # Any two alternating diagonals cost three squares.
            pairs = min(wanted // 2, spare // 3)
            steps, spare = 2 * pairs, spare - 3 * pairs
        while steps < wanted and spare:
            ahead = x + dx * (steps + 1), y + dy * (steps + 1)
            uphill = bool(inclines.rows) and inclines.touches(placed(sheet.boxes[facing], ahead))
            if (cost := step_cost(alternates, odd, uphill)) > spare:
                break
            spare, steps, odd = spare - cost, steps + 1, odd != alternates
        cut_short |= steps < wanted and i < len(legs)
        if steps:
            strides.append(Stride((x, y), facing, facing, (dx, dy), steps))
            x, y = x + dx * steps, y + dy * steps
    return Path(strides, (x, y), facing, altitude_ft, spare, cut_short)


def intended(state: State, vehicle: Vehicle, rating: Performance, order: Drive) -> Path:
    """The path if the check passes and nothing interferes."""
    feet = distance_ft(order, speed_after(vehicle, rating, order))
    return plot(state, vehicle, order.legs, feet, order.rise_ft, order.action == "reverse")


def legs_on_failure(order: Drive) -> tuple[Leg, ...]:
    """Only a failed turn or deceleration may still swerve."""
    if order.action not in ("turn", "decelerate"):
        return ()
    if order.fallback is not None:
        return order.fallback
    pivot = next((i for i, (way, _) in enumerate(order.legs) if way in PIVOTS), len(order.legs))
    return order.legs[:pivot]


def on_failure(state: State, vehicle: Vehicle, order: Drive) -> Path:
    """A failed check changes neither speed nor altitude."""
    return plot(state, vehicle, legs_on_failure(order), 0 if order.action == "reverse" else vehicle.speed_ft)


def first_steps(legs: tuple[Leg, ...], steps: int) -> tuple[Leg, ...]:
    kept = []
    for way, count in legs + _THE_REST:
        if steps > 0:
            kept.append((way, min(count, steps)))
        steps -= count
    return tuple(kept)


def neighbours(state: State, vehicle: Vehicle, altitude_ft: int, squares: int) -> list[Unit]:
    """Whatever is near enough for a move of so many squares to meet."""
    west, south, east, north = vehicle.box
    far = squares + 2 * (east - west + north - south + 2)
    region = west - far, south - far, east + far, north + far
    clearance_ft = max(state.rules.clearance_ft, 1)
    return [
        body
        for body in state.bodies()
        if body is not vehicle
        and overlap(region, body.box)
        and abs(body.altitude_ft - altitude_ft) < clearance_ft
    ]


def contacts(state: State, vehicle: Vehicle, path: Path, others: Sequence[Unit]) -> Iterator[Contact]:
    """Found one at a time, so that each sees where the last one left things."""
    steps_before, walls = 0, state.ground.walls(path.altitude_ft)
    if not (others or walls.rows):
        return
    for stride in path.strides:
        shape = vehicle.sheet.boxes[stride.facing]
        swept = stride.sweep or _swept(shape, stride)
        walled = walls.touches(swept)
        near = [other for other in others if overlap(swept, other.box)] if others else ()
        if walled or near:
            for step in range(1, stride.steps + 1):
                box = stride.sweep or placed(shape, stride.after(step))
                met = [other for other in near if overlap(box, other.box)] if near else ()
                solid = _entered(state, vehicle, path, stride, step) if walled and walls.touches(box) else ()
                if met or solid:
                    yield Contact(steps_before + step - 1, stride, step, solid, met)
        steps_before += stride.steps


def _swept(shape: Box, stride: Stride) -> Box:
    (x, y), (dx, dy), steps = stride.start, stride.step, stride.steps
    near_x, far_x = (x + dx, x + dx * steps) if dx > 0 else (x + dx * steps, x + dx)
    near_y, far_y = (y + dy, y + dy * steps) if dy > 0 else (y + dy * steps, y + dy)
    return shape[0] + near_x, shape[1] + near_y, shape[2] + far_x, shape[3] + far_y


def _entered(state: State, vehicle: Vehicle, path: Path, stride: Stride, step: int) -> list[Square]:
    """The solid squares that a step moves into. One that the vehicle already stood on does not hold it."""
    box = stride.sweep or placed(vehicle.sheet.boxes[stride.facing], stride.after(step))
    was = placed(vehicle.sheet.boxes[stride.was_facing], stride.after(step - 1))
    return [s for s in state.ground.walls(path.altitude_ft).within(box) if not overlap(was, s + s)]


def first_ram(state: State, vehicle: Vehicle, path: Path, others: Sequence[Unit]) -> Contact | None:
    """The first step into a solid, or into something at least as big that it is not already alongside."""
    if others:
        box, rank = vehicle.box, vehicle.rank
        others = [other for other in others if other.rank >= rank and not overlap(box, other.box)]
    return next(contacts(state, vehicle, path, others), None)


def stopped(path: Path, contact: Contact, entered: bool) -> Path:
    """The path up to a contact, with or without the step that makes it."""
    stride, steps = contact.stride, contact.step - (not entered)
    done = [*path.strides[: path.strides.index(stride)], *([replace(stride, steps=steps)] if steps else [])]
    return replace(
        path, strides=done, at=stride.after(steps), facing=stride.facing if steps else stride.was_facing
    )


def obstacle(state: State, contact: Contact) -> str:
    return state.ground.solids[contact.walls[0]].title if contact.walls else contact.units[0].name


def poses(start: Square, facing: Heading, strides: Sequence[Stride]) -> list[Pose]:
    return [(*start, degrees(facing)), *((*s.after(s.steps), degrees(s.facing)) for s in strides)]
