"""Why an order is refused, and what would be legal instead."""

from collections.abc import Iterator

from hardturn.core.names import counted
from hardturn.core.offers import Firm
from hardturn.systems.vessels import aiming, orders, ratings, spells
from hardturn.systems.vessels.airworthiness import steer_objections
from hardturn.systems.vessels.hulls import share_space
from hardturn.systems.vessels.orders import Order
from hardturn.systems.vessels.sheets import HELM, SADDLE, Weapon
from hardturn.systems.vessels.state import Character, Sky, Unit, Vessel

_FOR_PASSENGERS = (orders.Move, orders.Board, orders.Aid, orders.Repair, orders.Secure, orders.Stand)


def objections(state: Sky, order: Order) -> Iterator[str]:
    unit = state.actor()
    vessel = state.vessels[unit.aboard]
    if not (isinstance(order, orders.Attack) and state.turn.attacks) and (
        spent := _why_no_action(state, unit, order)
    ):
        yield spent
    match order:
        case orders.Steer():
            yield from steer_objections(state, unit, order)
        case orders.Attack() | orders.Ready():
            yield from _attack(state, unit, vessel, order)
        case orders.Cast():
            yield from _cast(state, unit, order)
        case orders.Lock():
            yield from _lock(state, unit, order)
        case orders.Grapple() | orders.BreakFree() | orders.Release():
            yield from _holds(state, unit, vessel, order)
        case orders.Delay():
            yield from _delay(state, unit, order)
        case orders.Flee():
            yield from _flee(state, unit, vessel)
        case _ if isinstance(order, _FOR_PASSENGERS):
            if isinstance(unit, Character):
                yield from _passenger(state, unit, vessel, order)
            else:
                yield Firm(f'"{order.word}" is for a passenger, and {unit.name} is a vessel itself.')


def _why_no_action(state: Sky, unit: Unit, order: Order) -> str:
    turn, action = state.turn, order.action
    if action != "free" and not turn.actions:
        return f'{unit.name} has no actions left. "end" passes the turn.'
    if action == "standard" and not turn.standard:
        return f"{unit.name} has used this turn's standard action, and has a move action left."
    if action == "full" and turn.actions < 2:
        return f"That takes a whole turn, and {unit.name} has only one action left."
    return ""


def why_no_further_attack(state: Sky, unit: Unit, natural: bool) -> str:
    """Why an attack cannot follow those already made this turn, or ""."""
    if not state.turn.may_full_attack:
        return f"A second attack needs a full attack, and {unit.name} has spent an action on something else."
    most = aiming.attacks_in_full(unit.sheet.bab)
    if state.turn.attacks >= most and not natural:
        return f"A base attack of {unit.sheet.bab:+} allows {counted(most, 'attack')} in a turn."
    return ""


def _no_target(state: Sky, name: str) -> str:
    known = name in state.vessels or name in state.crew
    return aiming.why_not_target(state, state.find(name)) if known else f"There is no {name} in the battle."


def _attack(state: Sky, unit: Unit, vessel: Vessel, order: orders.Attack | orders.Ready) -> Iterator[str]:
    weapon = aiming.weapon_named(state, unit, order.weapon)
    if weapon is None or (gone := _no_target(state, order.target)):
        yield Firm(gone if weapon else f"{unit.name} has no {order.weapon}.")
        return
    target = state.find(order.target)
    reasons = [aiming.why_unusable(state, unit, weapon)]
    if target is unit:
        reasons.append(f"{unit.name} needs a target other than {unit.name}.")
    elif isinstance(order, orders.Attack):
        reasons.append(aiming.why_out_of_reach(state, unit, weapon, target))
        if state.turn.attacks:
            reasons.append(why_no_further_attack(state, unit, aiming.is_natural(vessel, weapon)))
    if isinstance(weapon, Weapon) and aiming.shots_left(vessel, weapon) <= 0:
        reasons.append(f"{weapon.name} can make {counted(weapon.rate, 'attack')} a round, and has.")
    yield from filter(None, reasons)


def _cast(state: Sky, unit: Unit, order: orders.Cast) -> Iterator[str]:
    spell = spells.spell_named(unit, order.spell)
    if spell is None or (gone := _no_target(state, order.target)):
        yield Firm(gone if spell else f"{unit.name} does not know {order.spell}.")
    elif reason := spells.why_no_spell(state, unit, spell, state.find(order.target)):
        yield reason


def _lock(state: Sky, unit: Unit, order: orders.Lock) -> Iterator[str]:
    if gone := _no_target(state, order.target):
        yield Firm(gone)
    elif not any(
        isinstance(weapon, Weapon) and weapon.tracking for weapon in aiming.weapons_at_hand(state, unit)
    ):
        yield f"{unit.name} is not at a tracking weapon, and no other needs a lock."
    elif unit.lock == order.target:
        yield f"{unit.name} already has a lock on {order.target}."


def _holds(state: Sky, unit: Unit, vessel: Vessel, order: Order) -> Iterator[str]:
    if isinstance(order, orders.Release):
        if not (vessel.holding or vessel.moored):
            yield Firm(f"{vessel.name} is neither moored nor holding anything.")
        return
    if unit.station != HELM or vessel.hp < 0:
        yield f"That is done from the helm of a vessel that is not disabled, and {unit.name} is not at one."
    if not isinstance(order, orders.Grapple):
        if not (vessel.held_by or vessel.moored):
            yield Firm(f"Nothing is holding {vessel.name}.")
        return
    other = state.vessels.get(order.target)
    if other is None or other is vessel or _no_target(state, order.target):
        yield Firm(f"{vessel.name} can grapple only another vessel that is in the battle.")
    elif vessel.holding or other.held_by:
        yield Firm("A vessel can hold only one other, and be held by only one.")
    elif not share_space(vessel, other):
        beam_ft = vessel.sheet.beam_ft if ratings.has_power(vessel) else 0
        if not beam_ft:
            yield f"{vessel.name} must be in {other.name}'s square, at its altitude, to grapple it."
        elif (distance := aiming.range_ft(state, vessel, other)) > beam_ft:
            yield f"{other.name} is {distance} ft away, and {vessel.name}'s beam reaches {beam_ft} ft."


def _delay(state: Sky, unit: Unit, order: orders.Delay) -> Iterator[str]:
    if order.target == unit.name or state.initiative.place(order.target) is None:
        yield Firm(f"Name someone else in the initiative order for {unit.name} to wait for.")
    elif state.turn.attacks or state.turn.actions < (2 if unit.hp else 1):
        yield f"{unit.name} has already acted this turn, so it is too late to delay."


def threat_ft(state: Sky, vessel: Vessel) -> int:
    """How far away a vessel and those aboard could strike on their next turns."""
    units: list[Unit] = [vessel, *state.aboard(vessel)]
    ranges = [aiming.longest_range_ft(weapon) for unit in units for weapon in unit.sheet.weapons]
    ranges += [spell.range_ft for unit in units for spell in unit.sheet.spells]
    return ratings.speed_ft(state, vessel) + max([vessel.sheet.beam_ft, *ranges])


def _flee(state: Sky, unit: Unit, vessel: Vessel) -> Iterator[str]:
    if ratings.in_control(state, vessel) is not unit or ratings.is_held(vessel) or vessel.rollout_ft:
        yield f"Only the pilot of a vessel that is free and under control can flee, and {unit.name} is not."
    for enemy in state.vessels.values():
        if enemy.fighting and enemy.side != vessel.side:
            distance, reach = aiming.range_ft(state, vessel, enemy), threat_ft(state, enemy)
            if distance <= reach:
                yield f"{enemy.name} is {distance} ft away. To flee, get more than {reach} ft from it."
                return


def _passenger(state: Sky, person: Character, vessel: Vessel, order: Order) -> Iterator[str]:
    name = person.name
    if person.prone and isinstance(order, orders.Move | orders.Board):
        yield f'{name} is prone, and must "stand" first.'
    match order:
        case orders.Move(station) if station not in ratings.stations(state, vessel):
            yield Firm(f"{vessel.name} has no {station} station.")
        case orders.Move(station) if station == person.station:
            yield f"{name} is already there."
        case orders.Move(station) if station in (HELM, SADDLE):
            for other in state.aboard(vessel):
                if other.station == station and other.side != person.side and other.hp >= 0:
                    yield f"{other.name} holds the {station}, and must be beaten first."
        case orders.Board():
            yield from _board(state, person, vessel, order)
        case orders.Aid() if (
            person.station not in (HELM, SADDLE) or ratings.pilot_of(state, vessel) is person
        ):
            yield f"Only a co-pilot at the helm or a rider in the saddle can aid, and {name} is neither."
        case orders.Repair() if vessel.sheet.creature:
            yield f"{vessel.name} is a creature: it is healed, not repaired."
        case orders.Repair() if vessel.hp >= ratings.full_hp(vessel):
            yield f"{vessel.name} is undamaged."
        case orders.Secure() if person.secured:
            yield f"{name} is already strapped in."
        case orders.Stand() if not person.prone:
            yield f"{name} is not prone."


def _board(state: Sky, person: Character, vessel: Vessel, order: orders.Board) -> Iterator[str]:
    other = state.vessels.get(order.target)
    if other is None or other is vessel or _no_target(state, order.target):
        yield Firm(f"{person.name} can board only another vessel that is in the battle.")
        return
    if not ratings.is_outside(state, person):
        yield f'{person.name} is inside {vessel.name}. Go outside first: "move deck".'
    if not share_space(vessel, other):
        yield f"{other.name} must share a square and an altitude with {vessel.name} to be boarded."
