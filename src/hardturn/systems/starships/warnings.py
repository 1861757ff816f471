"""How a legal order would go badly."""

from collections.abc import Iterator

from hardturn.core.dice import parse
from hardturn.core.names import counted
from hardturn.systems.starships.flight import course_of, momentum
from hardturn.systems.starships.hazards import Body, Space, collision_dice, hazard_dc
from hardturn.systems.starships.orders import Declare, End, Fire, Fly, Legs, Order, Station, squares_in
from hardturn.systems.starships.sheets import Speed
from hardturn.systems.starships.speed import TITLES, change_dc
from hardturn.systems.starships.state import Battle, Ship


def warnings(state: Battle, order: Order) -> Iterator[str]:
    ship, turn = state.ship, state.turn
    if isinstance(order, Declare | Fly | End) and turn.at_helm and not turn.declared:
        yield from _losing_control(state, ship, getattr(order, "speed", None) or ship.speed)
    if isinstance(order, Fly):
        yield from _entering(state, ship, order.legs)
    elif isinstance(order, Fire):
        yield from _firing(state, ship, order)
    elif isinstance(order, End | Station) and turn.at_helm:
        yield from _leaving_undone(state, ship)
        if isinstance(order, Station):
            yield f"Nobody will be at the helm: {ship.name} will drift, and hit whatever lies ahead."


def hazards_on(state: Battle, ship: Ship, legs: Legs) -> list[Body]:
    return Space(state, ship, squares_in(legs)).hazards(course_of(ship.at, ship.facing, legs))


def _losing_control(state: Battle, ship: Ship, speed: Speed) -> Iterator[str]:
    if (dc := change_dc(state, ship, speed)) is not None:
        legs = momentum(state, ship, adrift=True)
        ahead = hazards_on(state, ship, legs)
        crash = f", into {ahead[0].name}" if ahead else ""
        onward = f"careers {counted(squares_in(legs), 'square')} straight on{crash}" if legs else "is adrift"
        yield f"{TITLES[speed]} needs a DC {dc} Pilot Check. On a failure {ship.name} {onward}."


def _entering(state: Battle, ship: Ship, legs: Legs) -> Iterator[str]:
    for hazard in hazards_on(state, ship, legs):
        dc, dice = hazard_dc(state.rules, hazard.size), collision_dice(state.rules, hazard.size)
        yield f"The course runs into {hazard.name}: a DC {dc} Pilot Check, or {dice} damage."


def _leaving_undone(state: Battle, ship: Ship) -> Iterator[str]:
    if state.beams_on(ship) and not state.turn.struggled:
        yield f"{ship.name} has not rolled against the beam. Do it now, to steer if it breaks free: escape."
    if not state.turn.moved and (legs := momentum(state, ship, adrift=False)):
        squares = counted(squares_in(legs), "square")
        yield f"{ship.name} has not moved: at {TITLES[ship.speed]} it will coast {squares} straight on."
        yield from _entering(state, ship, legs)


def _firing(state: Battle, ship: Ship, order: Fire) -> Iterator[str]:
    weapon, target = ship.weapon(order.weapon), state.ships[order.target]
    if target.side == ship.side:
        yield f"{target.name} is on your own side."
    if weapon and weapon.damage and not parse(weapon.damage).at_least(target.sheet.threshold):
        yield f"Only a critical hit from {weapon.name} could pass {target.name}'s damage threshold."
    if state.turn.at_helm and not state.turn.declared:
        yield f"Firing first keeps {ship.name} at {TITLES[ship.speed]} for this turn."
