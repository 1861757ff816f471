"""What a screen shows of a battle."""

import math
from collections.abc import Iterator
from typing import Any

from hardturn.core.geometry import heading_to
from hardturn.core.scene import Feature, FiringArc, Gauge, Person, Scene, Shape, Token
from hardturn.systems.flarefall import actions, compass, movement, paths
from hardturn.systems.flarefall.sheets import Terrain
from hardturn.systems.flarefall.state import Character, State, Unit, Vehicle, full_hp

_BEAM = {"bike": 0.45, "train": 0.5}
"""A token's width, as a share of its size."""


def max_hp(unit: Unit) -> int:
    return max(unit.hp, full_hp(unit.sheet))


def conditions(state: State, unit: Unit) -> list[str]:
    found = ["fled"] if unit.fled else []
    if not unit.hp:
        found.append("wrecked" if isinstance(unit, Vehicle) else "downed")
    elif isinstance(unit, Vehicle) and not unit.pilot:
        found.append("no pilot")
    return found + state.affected(unit.name)


def momentum(vehicle: Vehicle) -> str:
    if not vehicle.moving:
        return "parked"
    return f"{compass.metres(vehicle.moving)} {compass.nearest_point(vehicle.heading)}"


def scene(state: State) -> Scene:
    return Scene(
        grid=False,
        unit="m",
        scale=1,
        backdrop="land",
        tokens=tuple(_token(state, body) for body in state.bodies()),
        features=tuple(map(_feature, state.landscape.terrain)),
        gauges=tuple(_gauges(state, state.actor)) if state.initiative.acting else (),
    )


def _token(state: State, body: Unit) -> Token:
    vehicle = body if isinstance(body, Vehicle) else None
    size = body.sheet.size
    armed = state.riders(body) if isinstance(body, Vehicle) else [body]
    armed = [who for who in armed if who.name == state.initiative.acting] or armed
    ranges = {weapon.name: weapon.range_m for who in armed if who.hp for weapon in state.weapons(who)}
    return Token(
        name=body.name,
        side=body.side,
        silhouette=vehicle.sheet.look if vehicle else "person",
        at=state.place(body),
        heading=_heading(state, body),
        length=size,
        width=size * _BEAM.get(vehicle.sheet.look, 0.7) if vehicle else size,
        speed=momentum(vehicle) if vehicle and vehicle.hp else "",
        hp=body.hp,
        max_hp=max_hp(body),
        conditions=tuple(conditions(state, body)),
        out=not body.hp,
        hidden=body.name in state.hidden,
        crew=tuple(_person(state, rider) for rider in state.riders(body)),
        arcs=tuple(FiringArc(name, 0, 360, range_m + size / 2) for name, range_m in ranges.items()),
    )


def _heading(state: State, body: Unit) -> float:
    """Someone who has done nothing yet watches the nearest enemy in sight."""
    if body.facing is not None:
        return compass.degrees(body.facing)
    at = state.place(body)
    seen = [state.place(e) for e in state.enemies(body.side) if state.body(e).name not in state.hidden]
    return heading_to(at, min(seen, key=lambda place: math.dist(at, place), default=at))


def _person(state: State, rider: Character) -> Person:
    post = "pilot" if state.piloted_by(rider) else "rider"
    return Person(rider.name, rider.side, post, rider.hp, max_hp(rider), tuple(conditions(state, rider)))


def _feature(terrain: Terrain) -> Feature:
    if len(terrain.points) == 1:
        return Feature(
            terrain.name, terrain.kind, Shape(centre=terrain.points[0], radius=terrain.width_m / 2)
        )
    return Feature(terrain.name, terrain.kind, Shape(line=terrain.points, thickness=terrain.width_m))


def _gauges(state: State, actor: Character) -> Iterator[Gauge]:
    label = "Action points" if actor.sheet.player else "Actions"
    yield Gauge(label, f"{actions.left(state, actor)} of {actions.allowance(state, actor)}")
    vehicle = state.vehicles.get(actor.aboard)
    if vehicle is None or not vehicle.hp:
        return
    if not vehicle.pilot:
        yield Gauge("Pilot", "nobody", urgent=vehicle.moving > 0)
    if movement.has_moved(state, vehicle):
        yield Gauge("Move", "made this round")
    elif vehicle.pilot == actor.name:
        yield Gauge("Move", f"up to {compass.metres(state.top_speed_m(vehicle))}")
    if movement.will_coast(state, vehicle):
        met = paths.contacts(state, vehicle, vehicle.heading, vehicle.moving)
        into = f", into {met[0].name}" if met else ""
        yield Gauge("Count 0", f"coasts {momentum(vehicle)}{into}", urgent=bool(met))


def units(state: State) -> dict[str, dict[str, Any]]:
    """Riders are listed too, at their vehicle's place."""
    listed: dict[str, dict[str, Any]] = {}
    everyone: list[Unit] = [*state.vehicles.values(), *state.characters.values()]
    for unit in everyone:
        entry = {"side": unit.side, "at": list(state.place(unit)), "hp": unit.hp}
        if isinstance(unit, Vehicle):
            entry |= {"facing": unit.facing, "moving": unit.moving, "pilot": unit.pilot or None}
        else:
            budget = "action_points" if unit.sheet.player else "actions"
            entry |= {"aboard": unit.aboard or None, budget: actions.left(state, unit)}
        listed[unit.name] = entry | {"conditions": conditions(state, unit)}
    return listed
