"""Why an order is illegal, and what would be legal."""

from collections.abc import Iterator

from hardturn.core.names import counted, listed, quoted
from hardturn.core.offers import Firm
from hardturn.systems.starships.attacks import bears
from hardturn.systems.starships.beams import beam_from
from hardturn.systems.starships.orders import (
    Declare,
    Dodge,
    End,
    Escape,
    Fire,
    Flee,
    Fly,
    Improvise,
    Order,
    Release,
    Station,
    squares_in,
    turns_in,
)
from hardturn.systems.starships.sheets import HELM, SPEEDS, Speed
from hardturn.systems.starships.speed import TITLES, open_speeds, span
from hardturn.systems.starships.state import Battle, Ship, gap


def objections(state: Battle, order: Order) -> Iterator[str]:
    ship, turn = state.ship, state.turn
    if isinstance(order, Declare | Fly | Escape | Dodge | Flee) and not turn.at_helm:
        yield _not_flying(state, ship)
    if ship.out_of_control and turn.at_helm and not (turn.declared or isinstance(order, Declare | Fly | End)):
        yield f"{ship.name} is out of control. First try to regain it: speed {ship.speed}."
    match order:
        case Declare():
            yield from _declaring(state, ship, order.speed)
        case Fly():
            yield from _flying(state, ship, order)
        case Fire():
            yield from _firing(state, ship, order)
        case Escape():
            yield from _escaping(state, ship)
        case Dodge():
            yield from _spending(state, "action")
            yield from dodging(state, ship)
        case Release():
            yield from _releasing(state, ship, order.weapon)
        case Station():
            yield from _changing_station(state, ship, order.station)
        case Improvise():
            yield from _spending(state, order.cost)
            if order.cost == "move" and turn.at_helm:
                yield "A pilot's move is the ship's. Spend the action instead: do action ..."
        case Flee():
            yield from _fleeing(state, ship)


def _not_flying(state: Battle, ship: Ship) -> str:
    name, pilot = state.actor.name, ship.manning(HELM)
    if pilot is None:
        return f"{name} is not at the helm. Take it first: station helm."
    if pilot.name == name:
        return f"{name} has only just taken the helm, and can fly {ship.name} next turn."
    return f"Only {pilot.name}, at the helm, can do that."


def _spending(state: Battle, cost: str) -> Iterator[str]:
    if (cost == "action" and state.turn.acted) or (cost == "move" and state.turn.moved):
        yield f"{state.actor.name} has used this turn's {cost}. A turn has one move and one action."


def _declaring(state: Battle, ship: Ship, speed: Speed) -> Iterator[str]:
    if SPEEDS[speed] > SPEEDS[ship.sheet.top_speed]:
        yield Firm(f"{ship.name} can go no faster than {TITLES[ship.sheet.top_speed]}.")
    elif state.turn.declared:
        yield f"Speed is declared once, as the turn starts. {ship.name} stays at {TITLES[ship.speed]}."


def _flying(state: Battle, ship: Ship, order: Fly) -> Iterator[str]:
    speed = order.speed or ship.speed
    yield from _spending(state, "move")
    if ship.out_of_control and state.turn.declared:
        yield f"{ship.name} is out of control, and keeps its course until its pilot's next turn."
    squares, turns, allowed = squares_in(order.legs), turns_in(order.legs), state.rules.band(speed).turns
    fewest, most = span(state, ship, speed)
    if squares and (beams := state.beams_on(ship)):
        advice = "" if state.turn.struggled else " Roll to break free first: escape."
        yield f"{beams[0].source}'s beam holds {ship.name}, which can only turn in place.{advice}"
    elif not fewest <= squares <= most:
        fitting = speed_for(state, squares)
        advice = f" Declare {TITLES[fitting]} for that: {Fly(order.legs, fitting)}." if fitting else ""
        yield f"A move at {TITLES[speed]} is {fewest} to {counted(most, 'square')}, not {squares}.{advice}"
    if turns > allowed:
        yield f"{TITLES[speed]} allows {counted(allowed, 'turn')} of 45 degrees in a move, not {turns}."
    if speed != ship.speed:
        yield from _declaring(state, ship, speed)


def speed_for(state: Battle, squares: int) -> Speed | None:
    """The speed still open to the pilot, and nearest to the present one, that allows a move this long."""
    ship = state.ship
    for speed in sorted(open_speeds(state), key=lambda speed: abs(SPEEDS[speed] - SPEEDS[ship.speed])):
        fewest, most = span(state, ship, speed)
        if fewest <= squares <= most:
            return speed
    return None


def _firing(state: Battle, ship: Ship, order: Fire) -> Iterator[str]:
    weapon, target = ship.weapon(order.weapon), state.ships.get(order.target)
    if weapon is None or target is None or target is ship or not target.in_play:
        yield Firm(f"{ship.name} can fire only its own weapons, at another ship that is still in the battle.")
        return
    yield from _spending(state, "action")
    if state.actor.station != weapon.station:
        yield f"{weapon.name} is at another station. Go there first: station {quoted(weapon.station)}."
    if weapon.name in ship.fired:
        yield f"{weapon.name} has been fired this round, and is ready again in the next."
    if weapon.tractor and (beam := beam_from(state, ship, weapon.name)) and beam.target == target.name:
        yield f"{weapon.name} already holds {target.name}, and keeps its hold without an action."
    if (apart := gap(ship, target)) > weapon.reach:
        yield f"{target.name} is {apart} squares away, and {weapon.name} reaches {weapon.reach}."
    if not bears(ship, ship.at, ship.facing, weapon, target):
        yield f"{target.name} is outside {weapon.name}'s {weapon.arc} arc. Turn to bring it to bear."


def dodging(state: Battle, ship: Ship) -> Iterator[str]:
    if not ship.sheet.can_dodge:
        yield f"{ship.name} is too large to dodge: only a fighter or a transport can."
    if ship.out_of_control or state.beams_on(ship):
        yield f"{ship.name} cannot dodge while it is out of control or held by a beam."


def _escaping(state: Battle, ship: Ship) -> Iterator[str]:
    if not state.beams_on(ship):
        yield Firm(f"No tractor beam holds {ship.name}.")
    elif state.turn.struggled:
        yield "A pilot rolls against each beam once a turn. Try again next turn."


def _releasing(state: Battle, ship: Ship, name: str) -> Iterator[str]:
    weapon = ship.weapon(name)
    if weapon is None or beam_from(state, ship, name) is None:
        yield Firm(f"{name} holds nothing.")
    elif state.actor.station != weapon.station:
        yield f"{name} is worked from another station. Go there first: station {quoted(weapon.station)}."


def _changing_station(state: Battle, ship: Ship, station: str) -> Iterator[str]:
    if state.actor.station == station:
        yield Firm(f"{state.actor.name} is there already.")
        return
    yield from _spending(state, "move")
    if station == HELM and (pilot := ship.manning(HELM)):
        yield f"{pilot.name} has the helm, and must leave it first."


def _fleeing(state: Battle, ship: Ship) -> Iterator[str]:
    if ship.out_of_control or state.beams_on(ship):
        yield f"{ship.name} cannot flee while it is out of control or held by a beam."
    pursuers = [
        f"{enemy.name} (within {counted(striking_distance(state, enemy), 'square')})"
        for enemy in state.enemies_of(ship)
        if enemy.name not in state.hidden and gap(ship, enemy) <= striking_distance(state, enemy)
    ]
    if pursuers:
        yield f"{ship.name} is in reach of {listed(pursuers[:3])}. Get farther away to flee."


def striking_distance(state: Battle, ship: Ship) -> int:
    """Its longest move and then its longest shot."""
    move = state.rules.band(ship.sheet.top_speed).squares[1]
    return move + max((weapon.reach for weapon in ship.sheet.weapons), default=0)
