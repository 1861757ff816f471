"""Initiative, the order of play, and carrying out an order."""

from hardturn.core import rounds, victory
from hardturn.core.rolls import Roll
from hardturn.core.table import Table
from hardturn.systems.starships import attacks, beams, flight
from hardturn.systems.starships.checks import d20_with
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
)
from hardturn.systems.starships.sheets import HELM, Speed
from hardturn.systems.starships.speed import TITLES, declare
from hardturn.systems.starships.state import Battle, Ship, Turn


def begin(table: Table, state: Battle) -> None:
    for ship in state.ships.values():
        roll_initiative(table, state, ship)
    next_turn(table, state)


def roll_initiative(table: Table, state: Battle, ship: Ship) -> None:
    for member in ship.crew:
        count, who = member.sheet.initiative_count, (member.name, ship.name)
        if count is None:
            dice, why = d20_with(state.edges("initiative", *who))
            modifiers = [(member.sheet.dex, "Dex"), *state.bonuses("initiative", *who)]
            roll = Roll(member.name, f"Initiative{why}", "initiative", modifiers, dice=dice)
            count = table.read(roll, lambda natural, total: total)
        state.initiative.join(member.name, count, member.sheet.dex)


def next_turn(table: Table, state: Battle) -> None:
    state.initiative.acting = ""
    while state.result is None:
        place = state.initiative.advance()
        if place is None:
            if not _next_round(table, state):
                return
        elif state.is_able(place.name) and state.ship_of(place.name).side not in state.surrendered:
            rounds.begin_turn(table, state, place.name)
            ship = state.ship
            state.turn = Turn(at_helm=state.actor.station == HELM and not ship.flown)
            if state.turn.at_helm:
                ship.flown, ship.dodging = True, False
            return


def _next_round(table: Table, state: Battle) -> bool:
    """A ship that no pilot flew this round is pulled by any beam, or else drifts."""
    for ship in state.ships.values():
        if state.initiative.round and not ship.flown and ship.in_play:
            ship.flown, ship.dodging = True, False
            beams.struggle(table, state, ship)
            if ship.in_play:
                flight.drift(table, state, ship)
    if not rounds.begin_round(table, state):
        return False
    for ship in state.ships.values():
        ship.flown = False
        ship.fired.clear()
    _follow_fixed_counts(state)
    return True


def _follow_fixed_counts(state: Battle) -> None:
    """A count that the GM has set applies between rounds, so that nobody gains or loses a turn."""
    for place in tuple(state.initiative.order):
        count = state.member(place.name).sheet.initiative_count
        if count is not None and count != place.count:
            state.initiative.leave(place.name)
            state.initiative.join(place.name, count, place.tiebreak)


def resolve(table: Table, state: Battle, order: Order) -> None:
    ship, turn = state.ship, state.turn
    named = order.speed if isinstance(order, Declare | Fly) else None
    if (turn.at_helm and not turn.declared) or named not in (None, ship.speed):
        # A pilot who starts with any other order keeps last round's speed.
        if isinstance(order, Declare) and named == ship.speed and not ship.out_of_control:
            table.tell("speed", f"{ship.name} holds {TITLES[ship.speed]}.")
        if not _set_speed(table, state, ship, named or ship.speed) and isinstance(order, Fly):
            order = Declare(ship.speed)
    if ship.in_play:
        _carry_out(table, state, ship, order)
    if not ship.in_play:
        victory.judge(table, state)
    if isinstance(order, End) or not ship.in_play:
        next_turn(table, state)


def _set_speed(table: Table, state: Battle, ship: Ship, speed: Speed) -> bool:
    """Whether the pilot has control afterwards."""
    declare(table, state, ship, speed)
    _career(table, state, ship)
    return not ship.out_of_control


def _career(table: Table, state: Battle, ship: Ship) -> None:
    """A ship out of control makes its move at once, or as soon as no beam holds it."""
    if ship.out_of_control and ship.in_play and not state.turn.moved and not state.beams_on(ship):
        state.turn.moved = True
        flight.drift(table, state, ship)


def _struggle(table: Table, state: Battle, ship: Ship) -> None:
    state.turn.struggled = True
    beams.struggle(table, state, ship)
    _career(table, state, ship)


def _carry_out(table: Table, state: Battle, ship: Ship, order: Order) -> None:
    turn = state.turn
    match order:
        case End():
            if turn.at_helm:
                _finish_flying(table, state, ship)
        case Fire():
            turn.acted = True
            if (weapon := ship.weapon(order.weapon)) and state.ships[order.target].in_play:
                attacks.fire(table, state, ship, state.actor, weapon, state.ships[order.target])
        case Fly():
            turn.moved = True
            flight.fly(table, state, ship, order.legs)
        case Dodge():
            turn.acted = ship.dodging = True
            table.tell("dodge", f"{ship.name} takes evasive action.")
        case Escape():
            _struggle(table, state, ship)
        case Release():
            beams.release(table, state, ship, order.weapon)
        case Station():
            _change_station(table, state, ship, order.station)
        case Improvise():
            turn.acted |= order.cost == "action"
            turn.moved |= order.cost == "move" and not turn.at_helm
            table.tell("actions", f"{state.actor.name} improvises ({order.cost}): {order.deed}")
        case Flee():
            ship.fled = True
            table.outcome("flees")
            table.tell("flee", f"{ship.name} leaves the battle.")
            flight.snap_beams(table, state)


def _finish_flying(table: Table, state: Battle, ship: Ship) -> None:
    """What a pilot cannot leave undone: the roll against each beam, and the least move for the speed."""
    if state.beams and not state.turn.struggled:
        _struggle(table, state, ship)
    if ship.in_play and not state.turn.moved:
        flight.fly(table, state, ship, flight.momentum(state, ship, ship.out_of_control), "coasts")


def _change_station(table: Table, state: Battle, ship: Ship, station: str) -> None:
    """A pilot who leaves lets the ship coast first. Whoever had the helm gives it up to a newcomer."""
    member = state.actor
    if state.turn.at_helm:
        _finish_flying(table, state, ship)
    if station == HELM and (pilot := ship.manning(HELM)):
        pilot.station = member.station
    member.station = station
    state.turn.moved, state.turn.at_helm = True, False
    if ship.in_play:
        table.tell("actions", f"{member.name} takes {ship.name}'s {station}.")
