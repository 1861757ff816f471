"""Initiative, the turn loop, and carrying out an order."""

from hardturn.core import rounds, victory
from hardturn.core.table import Table
from hardturn.systems.flarefall import actions, attacks, legality, movement, seats
from hardturn.systems.flarefall.orders import Attack, Board, Drive, Improvise, Leave, Order, Plain, Ram, Walk
from hardturn.systems.flarefall.state import Character, State, Vehicle, is_able


def join(state: State, character: Character) -> None:
    """Initiative is equal to Speed, and players win ties."""
    state.initiative.join(character.name, state.speed(character), int(character.sheet.player))


def begin(table: Table, state: State) -> None:
    for character in state.characters.values():
        join(state, character)
    if rounds.begin_round(table, state):
        next_turn(table, state)


def next_turn(table: Table, state: State) -> None:
    state.dents.clear()
    initiative = state.initiative
    while state.result is None:
        place = initiative.advance()
        # Vehicles lose ties, so count 0 comes after everyone whose Speed is 0.
        if (place is None or place.count < 0) and state.coasted_in_round < initiative.round:
            movement.count_zero(table, state)
            victory.judge(table, state)
        if place is None:
            if not rounds.begin_round(table, state):
                return
            _follow_changes_of_speed(state)
        elif state.result is None and can_act(state, state.characters[place.name]):
            rounds.begin_turn(table, state, place.name)
            return


def can_act(state: State, character: Character) -> bool:
    return is_able(character) and character.side not in state.surrendered


def _follow_changes_of_speed(state: State) -> None:
    """Only between rounds, so that nobody gains or loses a turn."""
    for place in tuple(state.initiative.order):
        character = state.characters[place.name]
        if place.count != state.speed(character) or place.tiebreak != character.sheet.player:
            state.initiative.leave(place.name)
            join(state, character)


def end_turn(table: Table, state: State) -> None:
    if state.initiative.acting:
        actions.refill(state, state.actor)
    next_turn(table, state)


def resolve(table: Table, state: State, order: Order) -> None:
    if isinstance(order, Plain) and order.word == "end":
        end_turn(table, state)
        return
    actor = state.actor
    actor.spent = min(actor.spent + legality.cost(state, order), actions.allowance(state, actor))
    _carry_out(table, state, actor, order)
    if not is_able(actor):
        victory.judge(table, state)
        end_turn(table, state)


def _carry_out(table: Table, state: State, actor: Character, order: Order) -> None:
    match order:
        case Attack():
            weapon, target = attacks.weapon_named(state, actor, order.weapon), state.find(order.target)
            assert weapon is not None
            if order.called and isinstance(target, Vehicle):
                attacks.called_shot(table, state, actor, weapon, target)
            else:
                attacks.attack(table, state, actor, weapon, target)
        case Drive():
            movement.drive(table, state, state.vehicles[actor.aboard], order.distance_m, order.heading)
        case Walk():
            movement.walk(table, state, actor, order.distance_m, order.heading)
        case Ram():
            vehicle = state.vehicles[actor.aboard]
            line = movement.ramming_line(state, vehicle, state.find(order.target))
            movement.drive(table, state, vehicle, *line)
        case Board():
            seats.board(table, state, actor, state.vehicles[order.vehicle])
        case Leave():
            seats.leave(table, state, actor, state.vehicles[actor.aboard], order.heading)
        case Improvise():
            table.tell("improvise", f"{actor.name} improvises: {order.deed}")
        case Plain(word="pilot"):
            seats.take_controls(table, actor, state.vehicles[actor.aboard])
        case Plain(word="release"):
            seats.release_controls(table, actor, state.vehicles[actor.aboard])
        case Plain(word="flee"):
            seats.flee(table, state, actor)
