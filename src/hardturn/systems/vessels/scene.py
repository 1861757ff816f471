"""What a screen may draw, and where each vessel stands for `--json`."""

from collections.abc import Iterator
from typing import Any

from hardturn.core import grid
from hardturn.core.scene import Feature, FiringArc, Gauge, Link, Person, Scene, Shape, Silhouette, Token
from hardturn.systems.vessels import ratings
from hardturn.systems.vessels.damage import health_word, is_dying
from hardturn.systems.vessels.hulls import is_broken
from hardturn.systems.vessels.landing import approach_bonus
from hardturn.systems.vessels.sheets import HELM
from hardturn.systems.vessels.state import Character, Sky, Vessel
from hardturn.systems.vessels.tables import BAND, SQUARE_FT
from hardturn.systems.vessels.terrain import Terrain


def vessel_conditions(state: Sky, vessel: Vessel) -> list[str]:
    if vessel.health == "lost":
        return [health_word(vessel)]
    aloft, dodge = vessel.altitude != "ground", ratings.dodge_bonus(vessel)
    shown = {
        "fled": vessel.fled,
        health_word(vessel): vessel.health != "sound",
        "dying": is_dying(vessel),
        "out of control": vessel.out_of_control,
        "gliding": aloft and vessel.hp >= 0 and ratings.is_gliding(vessel),
        "plummeting": vessel.plummeting,
        "rolling out": vessel.rollout_ft,
        f"dodge +{dodge}": dodge,
        "moored": vessel.moored,
        "held": vessel.held_by,
        "holding": vessel.holding,
    }
    return [word for word, applies in shown.items() if applies] + state.affected(vessel.name)


def character_conditions(state: Sky, person: Character) -> list[str]:
    if person.health == "lost":
        return [health_word(person), *["overboard"] * (not person.aboard)]
    shown = {
        health_word(person): person.health != "sound",
        "dying": is_dying(person),
        "overboard": not person.aboard,
        "prone": person.prone,
        "strapped in": person.secured,
        "readied": person.name in state.readied,
        "locked on": person.lock,
    }
    return [word for word, applies in shown.items() if applies] + state.affected(person.name)


def units(state: Sky) -> dict[str, dict[str, Any]]:
    return {
        vessel.name: {
            "side": vessel.side,
            "at": list(vessel.at),
            "facing": vessel.facing,
            "altitude": vessel.altitude,
            "hp": vessel.hp,
            "conditions": ["destroyed"] if vessel.health == "lost" else vessel_conditions(state, vessel),
            "crew": {
                person.name: {
                    "station": person.station,
                    "hp": person.hp,
                    "conditions": character_conditions(state, person),
                }
                for person in state.aboard(vessel)
            },
        }
        for vessel in state.vessels.values()
    }


def scene(state: Sky) -> Scene:
    vessels = [vessel for vessel in state.vessels.values() if not vessel.fled]
    terrain = enumerate(state.landscape.terrain)
    return Scene(
        grid=True,
        unit="ft",
        scale=SQUARE_FT,
        backdrop="space" if not state.rules.gravity else "sea" if state.rules.surface == "water" else "sky",
        tokens=tuple(_token(state, vessel) for vessel in vessels),
        features=tuple(_feature(piece) for index, piece in terrain if not is_broken(state, index)),
        links=tuple(
            Link(v.name, v.holding, "beam" if v.sheet.beam_ft else "grapple") for v in vessels if v.holding
        ),
        gauges=tuple(_gauges(state)) if state.initiative.acting else (),
    )


def _silhouette(state: Sky, vessel: Vessel) -> Silhouette:
    if vessel.sheet.creature:
        return "dragon"
    small = vessel.sheet.footprint == (1, 1)
    return ("skiff" if small else "airship") if state.rules.gravity else ("fighter" if small else "cruiser")


def _token(state: Sky, vessel: Vessel) -> Token:
    sheet, hull = vessel.sheet, vessel.hull()
    xs, ys = zip(*hull, strict=True)
    crew = [
        Person(p.name, p.side, p.station, p.hp, ratings.full_hp(p), tuple(character_conditions(state, p)))
        for p in state.aboard(vessel)
    ]
    arcs = [
        FiringArc(weapon.name, grid.ARC_TURNS[weapon.arc] * 45, 90, weapon.range_ft / SQUARE_FT)
        for weapon in sheet.weapons
        if weapon.range_ft
    ]
    return Token(
        name=vessel.name,
        side=vessel.side,
        silhouette=sheet.silhouette or _silhouette(state, vessel),
        at=vessel.at,
        heading=grid.degrees(vessel.facing),
        length=sheet.footprint[0],
        width=sheet.footprint[1],
        centre=(sum(xs) / len(hull), sum(ys) / len(hull)),
        squares=hull,
        altitude=vessel.altitude,
        level=BAND[vessel.altitude],
        speed="" if vessel.health == "lost" else f"{ratings.recent_ft(vessel)} ft",
        hp=vessel.hp,
        max_hp=ratings.full_hp(vessel),
        conditions=tuple(vessel_conditions(state, vessel)),
        out=not vessel.fighting,
        crew=tuple(crew),
        arcs=tuple(arcs),
    )


def _feature(piece: Terrain) -> Feature:
    bands = piece.blocks()
    note = (
        ""
        if not bands
        else f"floats at {bands[0]} altitude"
        if piece.floats()
        else f"reaches {bands[-1]} altitude"
    )
    squares = tuple(dict.fromkeys(piece.filled()))
    return Feature(
        piece.name or "", piece.kind, Shape(squares), note.replace("reaches ground altitude", "on the ground")
    )


def _gauges(state: Sky) -> Iterator[Gauge]:
    unit, turn = state.actor(), state.turn
    vessel = state.vessels.get(unit.aboard)
    left = ("none", "one" if turn.standard else "one move", "move and standard")[turn.actions]
    yield Gauge("Actions", left)
    if vessel is None or unit.station != HELM:
        yield Gauge("Station", unit.station)
        return
    max_turn, total_turn = ratings.turn_limits(state, vessel)
    yield Gauge("Speed left", f"{ratings.feet_left(state, vessel)} of {ratings.speed_ft(state, vessel)} ft")
    if short_ft := ratings.feet_short(state, vessel):
        yield Gauge("To stay up", f"{short_ft} ft more", urgent=True)
    if vessel.rollout_ft:
        yield Gauge("Roll-out", f"{vessel.rollout_ft} ft more", urgent=True)
    turning = f"{max(max_turn - vessel.bends, 0)} here, {total_turn} an action"
    yield Gauge("Turns", turning if max_turn and total_turn else "Hard Turn only")
    if vessel.carried_ft:
        yield Gauge("Towards next square", f"{vessel.carried_ft} ft")
    if bonus := approach_bonus(vessel):
        yield Gauge("Approach", f"+{bonus} to land")
