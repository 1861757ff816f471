"""Initiative, the turn loop, the action economy, and handing each order to its rule."""

from msgspec.structs import replace

from hardturn.core import rounds
from hardturn.core.rolls import Roll
from hardturn.core.table import Table
from hardturn.systems.pathfinder import attacks, crew, damage, movement
from hardturn.systems.pathfinder.driving import undrivable
from hardturn.systems.pathfinder.injuries import let_go
from hardturn.systems.pathfinder.orders import Act, Cost, Drive, Fire, Order, Ready, Repair, Walk, cost_of
from hardturn.systems.pathfinder.state import Actions, Person, State, Vehicle


def roll_initiative(table: Table, state: State, person: Person) -> None:
    sheet, count = person.sheet, person.sheet.initiative_count
    if count is None:
        modifiers = [
            (sheet.dex, "Dex"),
            (sheet.initiative, "initiative"),
            *state.bonuses("initiative", person.name),
        ]
        count = table.read(Roll(person.name, "Initiative", "initiative", modifiers), lambda _, total: total)
    state.initiative.join(person.name, count, sheet.dex + sheet.initiative)
    if sheet.initiative_count is not None:
        person.sheet = replace(sheet, initiative_count=None)


def begin(table: Table, state: State) -> None:
    for person in state.people.values():
        roll_initiative(table, state, person)
    for vehicle in state.vehicles.values():
        damage.follow_through(table, state, vehicle, "earlier damage")
    state.initiative.done = len(state.initiative.order)
    next_turn(table, state)


def next_turn(table: Table, state: State) -> None:
    if last := state.people.get(state.initiative.acting):
        _forgo_driving(table, state, state.vehicles.get(last.drove))
    while state.result is None:
        place = state.initiative.advance()
        if place is not None:
            if _start_turn(table, state, state.people[place.name]):
                return
            continue
        for vehicle in state.vehicles.values():
            if state.has_to_move(vehicle):
                movement.run_uncontrolled(table, state, vehicle)
        if not rounds.begin_round(table, state):
            return


def _start_turn(table: Table, state: State, person: Person) -> bool:
    """Whether the character can act. A vehicle that they no longer drive still moves now."""
    if person.able:
        rounds.begin_turn(table, state, person.name)
        state.actions = Actions()
        person.has_acted, person.reacted = True, False
        state.readied.pop(person.name, None)
    if person.drove:
        vehicle = state.vehicles[person.drove]
        vehicle.team_prone = False
        if vehicle.changing_hands and not undrivable(vehicle):
            vehicle.changing_hands, vehicle.moved_round = False, state.initiative.round
            table.tell("taking-over", f"{vehicle.name} does not move while {person.name} settles in.")
        elif vehicle.driver != person.name or undrivable(vehicle):
            vehicle.changing_hands = False
            _forgo_driving(table, state, vehicle)
    return person.able


def _forgo_driving(table: Table, state: State, vehicle: Vehicle | None) -> None:
    if vehicle and state.has_to_move(vehicle):
        movement.run_uncontrolled(table, state, vehicle)


def can_pay(actions: Actions, cost: Cost) -> bool:
    """A standard action may be traded for a move action."""
    if cost == "standard":
        return actions.standard
    if cost == "move":
        return actions.move or actions.standard
    if cost == "full":
        return actions.move and actions.standard
    return cost == "free" or actions.swift


def _pay(actions: Actions, cost: Cost) -> None:
    if cost == "swift":
        actions.swift = False
    elif cost == "move" and actions.move:
        actions.move = False
    elif cost != "free":
        actions.standard = False
        actions.move &= cost != "full"


def precedes_driving(order: Order) -> bool:
    """Whether a driver may give this order without giving up the turn's driving action."""
    return isinstance(order, Drive) or (isinstance(order, Act) and order.verb in ("use", "stow", "flee"))


def resolve(table: Table, state: State, order: Order) -> None:
    person, vehicle = state.actor, state.driven()
    _pay(state.actions, cost_of(order))
    if isinstance(order, Drive):
        assert vehicle is not None
        state.actions.swift &= not order.rush
        movement.drive(table, state, vehicle, order)
    elif isinstance(order, Act) and order.verb in ("end", "delay"):
        if order.verb == "delay":
            _forgo_driving(table, state, vehicle)
            table.tell("initiative", f"{person.name} delays until after {order.on}.")
            state.initiative.move_after(person.name, order.on)
        next_turn(table, state)
        return
    else:
        _carry_out(table, state, person, order)
        if not precedes_driving(order):
            _forgo_driving(table, state, state.driven())
    if not person.able:
        next_turn(table, state)


def _carry_out(table: Table, state: State, person: Person, order: Order) -> None:
    if isinstance(order, Fire):
        attacks.fire(table, state, person, order)
    elif isinstance(order, Act):
        _act(table, state, person, order)
    elif isinstance(order, Ready):
        state.readied[person.name] = order.shot
        table.tell("ready", f"{person.name} readies {order.shot.weapon} against {order.shot.target}.")
    elif isinstance(order, Walk):
        crew.walk(table, state, person, order.to)
    elif isinstance(order, Repair):
        crew.repair(table, state, person, order.part)
    elif not isinstance(order, Drive):
        table.tell("actions", f"{person.name} takes a {order.cost} action: {order.deed}")


def _act(table: Table, state: State, person: Person, order: Act) -> None:
    match order.verb:
        case "load" | "aim":
            attacks.work_engine(table, state, person, order.on, loading=order.verb == "load")
        case "aid":
            crew.aid(table, state, person)
        case "use" | "stow":
            crew.set_propulsion(table, state, state.vehicles[person.aboard], order.on, order.verb == "use")
        case "board":
            crew.board(table, state, person, state.vehicles[order.on])
        case "jump":
            crew.jump_off(table, state, person)
        case "right":
            crew.right(table, state, person, state.vehicles[order.on])
        case "grapple":
            crew.grapple(table, state, person, state.people[order.on])
        case "break-free" if holder := crew.holder_of(state, person):
            crew.break_free(table, state, person, holder)
        case "hand-over":
            crew.become_driver(table, state, state.people[order.on], state.vehicles[person.aboard])
        case "take-over":
            crew.take_over(table, state, person)
        case "helm":
            person.at_helm = True
            table.tell("taking-over", f"{person.name} steps into the driving space.")
        case "stand":
            person.prone = False
            table.tell("actions", f"{person.name} stands up.")
        case "flee":
            _flee(table, state, person)


def _flee(table: Table, state: State, person: Person) -> None:
    body = state.body(person)
    table.tell("flee", f"{body.name} leaves the battle.")
    for each in state.occupants(body) if isinstance(body, Vehicle) else [person]:
        let_go(state, each)
        each.fate = "fled"
    body.fate = "fled"
