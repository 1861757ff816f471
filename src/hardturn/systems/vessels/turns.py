"""Initiative, the actions in a turn, and carrying out an order."""

from collections.abc import Callable
from typing import Any

from hardturn.core import rounds, victory
from hardturn.core.rolls import Roll
from hardturn.core.table import Table
from hardturn.systems.vessels import attacks, crew, holds, orders, spells, steering
from hardturn.systems.vessels.control import drift, end_round, is_unattended
from hardturn.systems.vessels.damage import bleed, ebb, is_dying, lose_control
from hardturn.systems.vessels.hulls import cut_loose, draw_clear
from hardturn.systems.vessels.landing import neglect_rollout
from hardturn.systems.vessels.orders import Action, Order
from hardturn.systems.vessels.ratings import STEERS_A_ROUND, pilot_of
from hardturn.systems.vessels.state import Sky, Turn, Unit, Vessel


def begin(table: Table, state: Sky) -> None:
    for vessel in state.vessels.values():
        if vessel.sheet.creature:
            roll_initiative(table, state, vessel)
        for person in state.aboard(vessel):
            roll_initiative(table, state, person)
    next_turn(table, state)


def roll_initiative(table: Table, state: Sky, unit: Unit) -> None:
    """A tie goes to the higher modifier, and then to whoever the scenario lists first."""
    sheet = unit.sheet
    modifiers = [
        (sheet.dex, "Dex"),
        (sheet.initiative, "initiative"),
        *state.bonuses("initiative", unit.name),
    ]
    roll = Roll(unit.name, "Initiative", "initiative", modifiers)
    unit.fixed_count = count = sheet.initiative_count
    if count is None:
        count = table.read(roll, lambda _, total: total)
    state.initiative.join(unit.name, count, roll.bonus())


def next_turn(table: Table, state: Sky) -> None:
    """Go down the order until someone can act. A vessel still drifts on the count of its fallen pilot."""
    initiative = state.initiative
    initiative.acting = ""
    while state.result is None:
        place = initiative.advance() if initiative.round > state.rounds_ended else None
        if place is None:
            if initiative.round > state.rounds_ended:
                end_round(table, state)
                state.rounds_ended = initiative.round
            if not rounds.begin_round(table, state):
                return
            continue
        unit = state.find(place.name)
        _lapse(state, unit)
        if state.can_act(unit):
            state.turn = Turn() if unit.hp else Turn(actions=1, may_full_attack=False)
            rounds.begin_turn(table, state, unit.name)
            return
        if is_dying(unit):
            bleed(table, state, unit)
            victory.judge(table, state)
        _leave_the_helm(table, state, unit)


def _lapse(state: Sky, unit: Unit) -> None:
    """End what lasts until a character's next turn."""
    if state.readied:
        state.readied.pop(unit.name, None)
    if vessel := state.vessels.get(unit.aboard):
        if vessel.stunts:
            vessel.stunts.pop(unit.name, None)
        if unit.name in vessel.aids:
            vessel.aids = tuple(name for name in vessel.aids if name != unit.name)


def moves_with(state: Sky, vessel: Vessel, unit: Unit) -> bool:
    """Whether this is the character on whose count the vessel moves."""
    pilot = pilot_of(state, vessel)
    return pilot is unit if pilot else unit.name == vessel.pilot


def neglects_rollout(state: Sky, vessel: Vessel, unit: Unit, order: Order) -> bool:
    """Whether an order wastes an action that the pilot owes to the roll-out."""
    otherwise = isinstance(order, orders.End) or not (
        order.action == "free" or isinstance(order, orders.Steer)
    )
    could_steer = state.turn.actions > 0 and vessel.steers < STEERS_A_ROUND
    return vessel.rollout_ft > 0 and otherwise and could_steer and pilot_of(state, vessel) is unit


def _leave_the_helm(table: Table, state: Sky, unit: Unit) -> None:
    vessel = state.vessels.get(unit.aboard)
    if (
        vessel is not None
        and is_unattended(vessel)
        and vessel.health != "lost"
        and moves_with(state, vessel, unit)
    ):
        if vessel.rollout_ft:
            neglect_rollout(table, state, vessel)
        elif vessel.altitude != "ground" and not vessel.moored and pilot_of(state, vessel) is None:
            lose_control(table, vessel)
        drift(table, state, vessel)
        victory.judge(table, state)


def end_turn(table: Table, state: Sky, unit: Unit, order: orders.End = orders.END) -> None:
    _leave_the_helm(table, state, unit)
    next_turn(table, state)


def _delay(table: Table, state: Sky, unit: Unit, order: orders.Delay) -> None:
    table.tell("ready", f"{unit.name} waits until {order.target} has acted.")
    state.initiative.move_after(unit.name, order.target)
    next_turn(table, state)


def _flee(table: Table, state: Sky, unit: Unit, order: orders.Flee) -> None:
    vessel = state.vessels[unit.aboard]
    vessel.fled = True
    cut_loose(state, vessel)
    draw_clear(state, vessel)
    state.muster(vessel)
    table.tell("flee", f"{vessel.name} flees the battle.")


_RULES: dict[type, Callable[[Table, Sky, Any, Any], None]] = {
    orders.Steer: steering.steer,
    orders.Attack: attacks.attack,
    orders.Ready: attacks.ready,
    orders.Lock: attacks.lock,
    orders.Cast: spells.cast,
    orders.Move: crew.move,
    orders.Board: crew.board,
    orders.Aid: crew.aid,
    orders.Repair: crew.repair,
    orders.Secure: crew.secure,
    orders.Stand: crew.stand,
    orders.Improvise: crew.improvise,
    orders.Grapple: holds.grapple,
    orders.BreakFree: holds.break_free,
    orders.Release: holds.release,
    orders.Delay: _delay,
    orders.Flee: _flee,
    orders.End: end_turn,
}


def resolve(table: Table, state: Sky, order: Order) -> None:
    unit, kind, action = state.actor(), type(order), order.action
    vessel = state.vessels[unit.aboard]
    if vessel.rollout_ft and neglects_rollout(state, vessel, unit, order):
        neglect_rollout(table, state, vessel)
        victory.judge(table, state)
    if action != "free":
        _spend(state.turn, action, kind is orders.Attack)
    if unit.hp >= 0 and vessel.health != "lost":
        strains = unit.hp == 0 and action in ("standard", "full")
        _RULES[kind](table, state, unit, order)
        if strains and unit.hp == 0:
            ebb(table, state, unit, "is spent by the effort")
    if state.initiative.acting == unit.name and not state.can_act(unit):
        victory.judge(table, state)
        end_turn(table, state, unit)


def _spend(turn: Turn, action: Action, attacking: bool) -> None:
    """A second attack takes what is left of the turn, which makes the two a full attack."""
    turn.actions = 0 if action == "full" or turn.actions < 1 else turn.actions - 1
    if action != "move":
        turn.standard = False
    if not attacking:
        turn.may_full_attack = False
