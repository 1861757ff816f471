"""What a screen shows of a battle."""

from collections.abc import Iterator
from typing import Any

from hardturn.core import grid
from hardturn.core.names import counted, listed
from hardturn.core.scene import Feature, FiringArc, Gauge, Link, Person, Scene, Shape, Silhouette, Token
from hardturn.systems.starships.flight import dogfighting
from hardturn.systems.starships.hazards import collision_dice, hazard_dc
from hardturn.systems.starships.sheets import Size, Terrain, Weapon
from hardturn.systems.starships.speed import TITLES, span
from hardturn.systems.starships.state import Battle, Crew, Ship

_SILHOUETTES: dict[Size, Silhouette] = {
    "fighter": "fighter",
    "transport": "transport",
    "frigate": "cruiser",
    "cruiser": "cruiser",
    "station": "station",
}


def conditions(state: Battle, ship: Ship) -> list[str]:
    if not ship.in_play:
        return ["fled" if ship.hp else "destroyed"]
    holds = {
        "out of control": ship.out_of_control,
        "held": state.beams_on(ship),
        "dodging": ship.dodging,
        "dogfighting": dogfighting(state, ship),
    }
    return [condition for condition, present in holds.items() if present] + state.affected(ship.name)


def crew_conditions(state: Battle, member: Crew) -> tuple[str, ...]:
    return (*(() if member.hp else ("down",)), *state.affected(member.name))


def units(state: Battle) -> dict[str, dict[str, Any]]:
    return {
        ship.name: {
            "side": ship.side,
            "at": list(ship.at),
            "facing": ship.facing,
            "speed": ship.speed,
            "hp": ship.hp,
            "conditions": conditions(state, ship),
        }
        for ship in state.ships.values()
    }


def scene(state: Battle) -> Scene:
    return Scene(
        grid=True,
        unit="squares",
        scale=1,
        backdrop="space",
        tokens=tuple(_token(state, ship) for ship in state.ships.values()),
        features=tuple(_feature(state, terrain) for terrain in state.chart.terrain),
        links=tuple(Link(beam.source, beam.target, "tractor beam") for beam in state.beams),
        gauges=tuple(_gauges(state)) if state.initiative.acting else (),
    )


def _token(state: Battle, ship: Ship) -> Token:
    hull, (length, width) = ship.hull(), ship.sheet.outline
    return Token(
        name=ship.name,
        side=ship.side,
        silhouette=ship.sheet.silhouette or _SILHOUETTES[ship.size],
        at=ship.at,
        heading=grid.degrees(ship.facing),
        length=length,
        width=width,
        centre=(sum(x for x, _ in hull) / len(hull), sum(y for _, y in hull) / len(hull)),
        squares=hull,
        speed=TITLES[ship.speed],
        hp=ship.hp,
        max_hp=ship.sheet.hp,
        conditions=tuple(conditions(state, ship)),
        out=not ship.in_play,
        hidden=ship.name in state.hidden,
        crew=tuple(
            Person(c.name, ship.side, c.station, c.hp, c.sheet.hp, crew_conditions(state, c))
            for c in ship.crew
        ),
        arcs=tuple(_arc(ship, weapon) for weapon in ship.sheet.weapons),
    )


def _arc(ship: Ship, weapon: Weapon) -> FiringArc:
    reach = weapon.range + min(ship.sheet.outline) // 2
    if weapon.arc == "turret":
        return FiringArc(weapon.name, 0, 360, reach)
    return FiringArc(weapon.name, grid.ARC_TURNS[weapon.arc] * 45, 90, reach)


def _feature(state: Battle, terrain: Terrain) -> Feature:
    dc, dice = hazard_dc(state.rules, terrain.size), collision_dice(state.rules, terrain.size)
    note = f"DC {dc} to avoid, or {dice} damage (stand-in)"
    return Feature(terrain.name, terrain.kind, Shape(squares=tuple(dict.fromkeys(terrain.filled()))), note)


def _gauges(state: Battle) -> Iterator[Gauge]:
    ship, turn = state.ship, state.turn
    move = "free"
    if turn.at_helm:
        yield Gauge("Speed", ship.speed.capitalize() + ("" if turn.declared else ", may be changed"))
        if ship.out_of_control:
            yield Gauge("Control", "lost" if turn.declared else "lost: declare a speed to regain it", True)
        if beams := state.beams_on(ship):
            yield Gauge("Held by", listed(beam.source for beam in beams), urgent=not turn.struggled)
        fewest, most = span(state, ship, ship.speed)
        turns = counted(state.rules.band(ship.speed).turns, "turn")
        move = f"{fewest}-{most} squares, {turns}" if most else f"{turns} in place"
    else:
        yield Gauge("Station", state.actor.station)
    yield Gauge("Move", "used" if turn.moved else move)
    yield Gauge("Action", "used" if turn.acted else "free")
