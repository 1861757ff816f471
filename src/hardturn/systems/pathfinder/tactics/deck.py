"""What a character does other than drive: shoot, work the engines, help, and get back to the controls."""

import math
from collections.abc import Iterator

from hardturn.core import victory
from hardturn.core.geometry import Point
from hardturn.core.grid import FACINGS, ahead
from hardturn.systems.pathfinder import attacks, crew
from hardturn.systems.pathfinder.driving import driving_roll, handling, undrivable, unfit_to_drive
from hardturn.systems.pathfinder.fittings import Weapon
from hardturn.systems.pathfinder.legality import objections
from hardturn.systems.pathfinder.orders import Act, Fire, Order, Ready, Walk
from hardturn.systems.pathfinder.propulsion import performance
from hardturn.systems.pathfinder.state import Person, Standing, State, Unit, Vehicle
from hardturn.systems.pathfinder.tables import SQUARE_FT
from hardturn.systems.pathfinder.tactics import gunnery
from hardturn.systems.pathfinder.tactics.aims import nearest_enemy
from hardturn.systems.pathfinder.tactics.foresight import odds_of
from hardturn.systems.pathfinder.turns import can_pay

Idea = tuple[Order, str]
EASY_ROLL = 4


def ideas(state: State, person: Person, shrewd: bool) -> Iterator[Idea]:
    """The best first. They need not be legal."""
    vehicle = state.vehicles.get(person.aboard)
    if person.prone:
        yield Act("stand"), "Get up."
    if vehicle and not vehicle.driver and can_go(state, vehicle) and _could_drive(state, person, vehicle):
        yield (
            (Act("take-over"), "Take the empty controls.")
            if person.at_helm
            else (Act("helm"), "Nobody is driving.")
        )
    if vehicle is None:
        yield from _remounting(state, person)
    quarry = nearest_enemy(state, person) if state.actions.standard else None
    if shrewd and vehicle and isinstance(quarry, Vehicle) and vehicle.driver != person.name:
        yield from _boarding(state, person, quarry)
    if quarry is not None:
        yield from _attacks(state, person, vehicle, quarry, shrewd)
    if vehicle is None:
        yield from _on_foot(state, person)
        return
    if shrewd and vehicle.driver not in ("", person.name) and state.actions.standard:
        yield Act("aid"), f"Make {vehicle.driver}'s next check easier."
    if vehicle.sheet.type == "land" and not vehicle.speed_ft and state.actions.standard:
        if vehicle.prone and vehicle.sound and person.sheet.strength + 20 >= crew.righting_needs(vehicle)[1]:
            yield Act("right", vehicle.name), "Get it back on its wheels."
        elif not (can_go(state, vehicle) and (vehicle.driver or _could_drive(state, person, vehicle))):
            yield Act("jump"), f"{vehicle.name} is going nowhere."


def _could_drive(state: State, person: Person, vehicle: Vehicle) -> bool:
    hand = handling(person.sheet, performance(state, vehicle))
    hopeful = hand.unrolled or odds_of(driving_roll(state, vehicle, person, hand, "keep")) > 0.1
    return hopeful and not unfit_to_drive(person, vehicle)


def can_go(state: State, vehicle: Vehicle) -> bool:
    return not undrivable(vehicle) and bool(performance(state, vehicle).top_ft or vehicle.stowed)


def _attacks(
    state: State, person: Person, vehicle: Vehicle | None, quarry: Unit, shrewd: bool
) -> Iterator[Idea]:
    ready = gunnery.usable(state, person)
    if not shrewd:
        if shot := gunnery.plain_shot(state, person, quarry):
            yield shot, f"{quarry.name} is the nearest enemy."
    elif ready:
        for shot in gunnery.shots(state, person, quarry, ready):
            yield shot, "This shot is expected to do the most toward winning."
    if vehicle is None or not vehicle.sheet.weapons:
        return
    waiting = _waiting(vehicle)
    if shrewd:
        waiting.sort(
            key=lambda w: (
                not attacks.in_arc(state, person, w, quarry),
                vehicle.to_load.get(w.name, 0),
            )
        )
    for engine in waiting:
        yield (
            Act("load" if vehicle.to_load.get(engine.name) else "aim", engine.name),
            "Make it ready to fire.",
        )
    if shrewd and vehicle.driver != person.name and ready:
        engine = max(ready, key=lambda weapon: weapon.name == person.sheet.station)
        if attacks.apart_ft(state, person, quarry) <= 2 * engine.range_ft:
            yield Ready(Fire(engine.name, quarry.name)), f"Fire when {quarry.name} crosses the arc."


def _boarding(state: State, person: Person, quarry: Vehicle) -> Iterator[Idea]:
    """For those trained to make the jump: cross, and wrest the controls from the driver."""
    sheet = person.sheet
    if quarry.name != person.aboard:
        acrobatics = sheet.skill("Acrobatics")
        if (
            acrobatics is not None
            and sheet.weapons
            and crew.boarding_dc(state, person, quarry) <= acrobatics + EASY_ROLL
        ):
            yield Act("board", quarry.name), "The jump is easy, and there is no cover from a boarder."
    elif quarry.driver and quarry.side != person.side and _could_drive(state, person, quarry):
        easy = state.people[quarry.driver].sheet.cmd <= sheet.cmb + 2 * EASY_ROLL
        if person.holds or easy:
            yield Act("grapple", quarry.driver), "A pin takes the controls."


def _remounting(state: State, person: Person) -> Iterator[Idea]:
    for vehicle in state.vehicles.values():
        if vehicle.side == person.side and not vehicle.driver and can_go(state, vehicle):
            if not _could_drive(state, person, vehicle):
                continue
            if crew.boarding_dc(state, person, vehicle) <= SQUARE_FT:
                yield Act("board", vehicle.name), f"{vehicle.name} needs a driver."
            yield from _walks(state, person, vehicle.at, f"Get back to {vehicle.name}.")


def _on_foot(state: State, person: Person) -> Iterator[Idea]:
    if point := victory.waypoint(state, Standing(person.name, person.side, state.place_of(person)), far=100):
        yield from _walks(state, person, point, "Head for the goal.")
    elif quarry := nearest_enemy(state, person):
        reach_ft = max((weapon.range_ft for weapon in person.sheet.weapons), default=0)
        far = attacks.apart_ft(state, person, quarry) > max(reach_ft, SQUARE_FT)
        if far or attacks.walled_off(state, person, quarry):
            yield from _walks(state, person, state.place_of(quarry), f"Close on {quarry.name}.")
        elif isinstance(quarry, Vehicle) and not reach_ft and state.actions.standard:
            yield Act("board", quarry.name), "Carry the fight aboard."


def _walks(state: State, person: Person, point: Point, reason: str) -> Iterator[Idea]:
    here, far = state.place_of(person), person.sheet.speed_ft // SQUARE_FT
    places = [ahead(here, facing, n) for facing in FACINGS for n in (far, far * 2 // 3, 2, 1) if n]
    places = [place for place in places if math.dist(place, point) < math.dist(here, point)]
    for place in (
        sorted(places, key=lambda place: math.dist(place, point)) if can_pay(state.actions, "move") else ()
    ):
        yield Walk(place), reason


def must_load_alone(state: State, vehicle: Vehicle) -> bool:
    """Whether the driver is the last of the crew, and an engine that needs work bears, or none is ready."""
    driver, waiting = state.actor, _waiting(vehicle)
    if not waiting or attacks.silenced_by(vehicle):
        return False
    if any(p.able and p is not driver and p.side == driver.side for p in state.occupants(vehicle)):
        return False
    quarry = nearest_enemy(state, driver)
    bearing = quarry is not None and any(attacks.in_arc(state, driver, engine, quarry) for engine in waiting)
    return bearing or len(waiting) == len(vehicle.sheet.weapons)


def _waiting(vehicle: Vehicle) -> list[Weapon]:
    return [engine for engine in vehicle.sheet.weapons if not vehicle.is_ready(engine.name)]


def trim(state: State, vehicle: Vehicle) -> Idea | None:
    """Bring stowed propulsion into use when nothing else moves it, and stow oars that silence the engines."""
    if not (vehicle.stowed or attacks.silenced_by(vehicle)):
        return None
    quarry = nearest_enemy(state, state.actor)
    in_reach = quarry is not None and any(
        not any(attacks.aim_objections(state, state.actor, engine, quarry))
        for engine in vehicle.sheet.weapons
    )
    if (oars := attacks.silenced_by(vehicle)) and in_reach:
        return Act("stow", oars), "Clear the deck for the siege engines."
    if not performance(state, vehicle).top_ft:
        for method in vehicle.sheet.methods:
            if method.title in vehicle.stowed and not (method.blocks_weapons and in_reach):
                return Act("use", method.title), "Nothing else propels it."
    return None


def legal(state: State, found: Iterator[Idea]) -> Iterator[Idea]:
    return (idea for idea in found if not any(objections(state, idea[0])))
