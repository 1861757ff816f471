"""What a screen may draw, and the `units` of the JSON."""

from functools import lru_cache
from typing import Any

from hardturn.core import names
from hardturn.core.grid import ARC_TURNS, degrees
from hardturn.core.scene import Current, Feature, FiringArc, Gauge, Person, Scene, Shape, Silhouette, Token
from hardturn.systems.pathfinder import state as records
from hardturn.systems.pathfinder.driving import action_difficulty, complement, handling, undrivable
from hardturn.systems.pathfinder.ground import SOLIDS, Ground
from hardturn.systems.pathfinder.propulsion import performance
from hardturn.systems.pathfinder.setup import HELM_STATIONS
from hardturn.systems.pathfinder.sheets import VehicleSheet
from hardturn.systems.pathfinder.space import squares_of
from hardturn.systems.pathfinder.state import DEAD_AT_HP, State, Unit, Vehicle
from hardturn.systems.pathfinder.tables import SPACE, SQUARE_FT, broken_at


def conditions(state: State, unit: Unit) -> tuple[str, ...]:
    if isinstance(unit, records.Person):
        flags = {
            "dead": unit.hp <= DEAD_AT_HP,
            "unconscious": DEAD_AT_HP < unit.hp <= 0,
            "prone": unit.prone and unit.able,
            "grappled": any(other.holds == unit.name for other in state.people.values()),
            "readied": unit.name in state.readied,
        }
    elif unit.fate:
        flags = {"falling": unit.fallen_ft is not None}
    else:
        flags = {
            "wrecked": unit.hp <= 0,
            "broken": unit.hp > 0 and unit.broken,
            "sinking": unit.sinks_in is not None,
            "falling": unit.fallen_ft is not None,
            "prone": unit.prone,
            "team prone": unit.team_prone,
            "uncontrolled": unit.hp > 0 and (not unit.driver or bool(undrivable(unit))),
            "short crew": unit.hands < complement(unit),
            f"{unit.sheet.driving_device} disabled": unit.device_disabled,
        }
        for name, part in unit.sheet.parts.items():
            flags[f"{name} lost"] = unit.part_hp(name) <= 0
            flags[f"{name} broken"] = part.role != "animal" and 0 < unit.part_hp(name) <= broken_at(part.hp)
    return (
        *([unit.fate] if unit.fate else []),
        *(f for f, on in flags.items() if on),
        *state.affected(unit.name),
    )


def units(state: State) -> dict[str, dict[str, Any]]:
    listed: dict[str, dict[str, Any]] = {}
    for unit in _drawn(state, with_departed=True):
        listed[unit.name] = {"side": unit.side, "at": list(state.place_of(unit)), "hp": unit.hp}
        if isinstance(unit, Vehicle):
            moving = {"facing": unit.facing, "altitude": unit.altitude_ft, "speed": unit.speed_ft}
            listed[unit.name] |= moving | {"driver": unit.driver or None}
        listed[unit.name]["conditions"] = list(conditions(state, unit))
    return listed


def _drawn(state: State, with_departed: bool = False) -> list[Unit]:
    everything: list[Unit] = [*state.vehicles.values(), *(p for p in state.people.values() if not p.aboard)]
    return [unit for unit in everything if with_departed or unit.fate != "fled"]


def scene(state: State) -> Scene:
    aloft = bool(state.vehicles) and all(vehicle.sheet.type == "air" for vehicle in state.vehicles.values())
    rules, currents = state.rules, []
    if rules.wind_toward and rules.wind_speed_ft:
        currents.append(Current("Wind", degrees(rules.wind_toward), "sails double with it"))
    if rules.current_toward:
        currents.append(Current("Current", degrees(rules.current_toward), f"{rules.current_speed_ft} ft"))
    return Scene(
        grid=True,
        unit="ft",
        scale=SQUARE_FT,
        backdrop="sea" if state.at_sea else "sky" if aloft else "land",
        tokens=tuple(_token(state, unit) for unit in _drawn(state)),
        features=_features(state.ground),
        currents=tuple(currents),
        gauges=tuple(_gauges(state)) if state.initiative.acting in state.people else (),
    )


@lru_cache(maxsize=8)
def _features(ground: Ground) -> tuple[Feature, ...]:
    features, breached = [], set(ground.breached)
    for terrain in ground.terrain:
        squares = tuple(square for square in dict.fromkeys(terrain.filled()) if square not in breached)
        solid, steep = terrain.kind in SOLIDS, terrain.kind == "incline"
        note = f"{terrain.height_ft} ft high" if solid else "steep: costs double" if steep else ""
        kind = "rough" if terrain.kind == "incline" else terrain.kind
        features.append(Feature(terrain.name or terrain.kind.capitalize(), kind, Shape(squares), note))
    return tuple(features)


def _silhouette(sheet: VehicleSheet) -> Silhouette:
    if sheet.look:
        return sheet.look
    if sheet.type == "land":
        return "wagon"
    large = sheet.row.size == "large"
    return (
        ("boat" if large else "sailing ship") if sheet.type == "water" else "glider" if large else "airship"
    )


def _token(state: State, unit: Unit) -> Token:
    west, south, east, north = box = unit.box
    shared: dict[str, Any] = {
        "name": unit.name,
        "side": unit.side,
        "at": state.place_of(unit),
        "centre": ((west + east) / 2, (south + north) / 2),
        "squares": squares_of(box),
        "hp": unit.hp,
        "conditions": conditions(state, unit),
    }
    if isinstance(unit, records.Person):
        side = SPACE[unit.sheet.size]
        look: Silhouette = "horse" if unit.sheet.legs > 2 else "person"
        return Token(
            silhouette=look,
            heading=0,
            length=side,
            width=side,
            max_hp=unit.sheet.hp,
            out=not unit.able,
            **shared,
        )
    sheet = unit.sheet
    return Token(
        silhouette=_silhouette(sheet),
        heading=degrees(unit.facing),
        length=sheet.outline.length,
        width=sheet.outline.width,
        altitude=f"{unit.altitude_ft} ft" if sheet.type == "air" else "",
        level=min(-(-unit.altitude_ft // 60), 3),
        speed=f"{unit.speed_ft} ft",
        max_hp=sheet.max_hp,
        out=not unit.sound,
        crew=tuple(
            Person(p.name, p.side, post(unit, p), p.hp, p.sheet.hp, conditions(state, p))
            for p in state.occupants(unit)
        ),
        arcs=tuple(
            FiringArc(w.name, ARC_TURNS[w.arc or "front"] * 45, 90 if w.arc else 360, w.range_ft / SQUARE_FT)
            for w in sheet.weapons
        ),
        **shared,
    )


def post(vehicle: Vehicle, person: records.Person) -> str:
    if vehicle.driver == person.name:
        return "driver"
    if person.side != vehicle.side:
        return "boarder"
    station = "" if names.find(person.sheet.station, HELM_STATIONS) else person.sheet.station
    return "at the controls" if person.at_helm else station or "aboard"


def _gauges(state: State) -> list[Gauge]:
    actions, vehicle = state.actions, state.driven()
    left = [name for name in ("standard", "move") if getattr(actions, name)]
    gauges = [Gauge("Actions left", " and ".join(left) or "none")]
    if vehicle:
        rating = performance(state, vehicle)
        hand = handling(state.actor.sheet, rating)
        owed = state.has_to_move(vehicle)
        gauges.append(
            Gauge("Speed", f"{vehicle.speed_ft} of {rating.top_ft} ft", owed and vehicle.speed_ft > 0)
        )
        if owed:
            dc, turn_dc = (
                sum(n for n, _ in action_difficulty(state, vehicle, hand, a)) for a in ("keep", "turn")
            )
            check = "no roll" if hand.unrolled else f"{hand.bonus:+} vs DC {dc}, or {turn_dc} to turn"
            gauges += [Gauge("Acceleration", f"{rating.acceleration_ft} ft"), Gauge("Driving", check)]
    return gauges
