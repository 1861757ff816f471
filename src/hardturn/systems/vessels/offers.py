"""The buttons on offer to whoever is acting, and a move built one leg at a time."""

from collections.abc import Iterator

from msgspec.structs import replace

from hardturn.core.facts import Pose
from hardturn.core.grid import degrees
from hardturn.core.offers import Offer
from hardturn.systems.vessels import aiming, foresight, orders, ratings
from hardturn.systems.vessels.course import course_of
from hardturn.systems.vessels.hulls import overlap, share_space
from hardturn.systems.vessels.language import MOST_DODGE
from hardturn.systems.vessels.orders import Leg, Order, Steer
from hardturn.systems.vessels.sheets import HELM, SADDLE, Weapon
from hardturn.systems.vessels.state import Character, Sky, Unit, Vessel
from hardturn.systems.vessels.stunts import unsecured
from hardturn.systems.vessels.tables import SQUARE_FT

MOST_TARGETS = 8
_LEGS = (
    (Leg("forward", 1), "Forward", "ArrowUp"),
    (Leg("turn", -1), "Turn left", "ArrowLeft"),
    (Leg("turn", 1), "Turn right", "ArrowRight"),
    (Leg("slide", -1), "Slide left", "q"),
    (Leg("slide", 1), "Slide right", "e"),
)
_HARD_TURNS = ((Leg("hard-turn", -1), "Hard Turn left", "a"), (Leg("hard-turn", 1), "Hard Turn right", "d"))


def offers(state: Sky) -> Iterator[Offer[Order]]:
    unit = state.actor()
    vessel = state.vessels[unit.aboard]
    targets = _targets(state, unit, vessel)
    if unit.station == HELM:
        yield from _piloting(state, vessel)
    yield from _attacks(state, unit, vessel, targets)
    yield from _holds(state, unit, vessel, targets)
    if isinstance(unit, Character):
        yield from _duties(state, unit, vessel)
    upcoming = (place.name for place in state.initiative.order[state.initiative.done :])
    if later := next((name for name in upcoming if state.can_act(state.find(name))), None):
        yield Offer(orders.Delay(later), f"Delay until after {later}", "Turn")
    if unit.station == HELM and targets:
        yield Offer(orders.Flee(), "Flee", "Turn")
    yield Offer(orders.END, "End turn", "Turn")


def _targets(state: Sky, unit: Unit, vessel: Vessel) -> list[Unit]:
    """The nearest enemy vessels, and enemies on this one or in the open on one alongside."""
    enemies = [
        v for v in state.vessels.values() if v.side != unit.side and not aiming.why_not_target(state, v)
    ]
    enemies.sort(key=lambda enemy: (not enemy.fighting, aiming.range_ft(state, vessel, enemy)))
    near = [vessel, *(state.vessels[name] for name in vessel.met)]
    people = [person for other in near for person in state.aboard(other) if person.side != unit.side]
    return [
        *enemies[:MOST_TARGETS],
        *(p for p in people if p.hp >= 0 and not aiming.why_sheltered(state, unit, p)),
    ]


def _piloting(state: Sky, vessel: Vessel) -> Iterator[Offer[Order]]:
    left_ft, minimum_ft = ratings.feet_left(state, vessel), ratings.min_speed_ft(state, vessel)
    least_ft = min(vessel.rollout_ft or ratings.feet_short(state, vessel), left_ft)
    least = (Leg("feet", least_ft),) * bool(least_ft)
    run_up = (Leg("feet", minimum_ft),) * bool(minimum_ft)
    if vessel.plummeting:
        yield Offer(Steer(least, recover=True), "Pull out of the plummet", "Move")
    elif vessel.rollout_ft:
        yield Offer(Steer(least), f"Roll on {least_ft} ft", "Move")
        yield Offer(Steer(stop=True), "Stop short", "Move")
    elif vessel.altitude == "ground":
        yield Offer(Steer(run_up, finish="take-off"), "Take off", "Move")
        yield Offer(Steer(run_up, finish="take-off", take10=True), "Take off, taking 10", "Move")
    else:
        yield Offer(Steer(least), f"Fly on {least_ft} ft" if least else "Hold steady", "Move")
        if left_ft > least_ft and not ratings.is_held(vessel):
            yield Offer(Steer((Leg("feet", left_ft),)), f"Full speed, {left_ft} ft", "Move")
        if vessel.altitude == "low":
            yield Offer(Steer(run_up, finish="land"), "Land", "Move")
            if not state.rules.combat:
                yield Offer(Steer(run_up, finish="land", take10=True), "Land, taking 10", "Move")


def _attacks(state: Sky, unit: Unit, vessel: Vessel, targets: list[Unit]) -> Iterator[Offer[Order]]:
    for weapon in aiming.weapons_at_hand(state, unit):
        for target in targets:
            name = target.name
            if isinstance(weapon, Weapon) and weapon.tracking and unit.lock != name:
                yield Offer(orders.Lock(name), f"Lock on to {name}", "Attack", name)
            yield Offer(orders.Attack(weapon.name, name), f"{weapon.name} at {name}", "Attack", name)
        for target in targets[:2] if unit.station != HELM else ():
            ready = f"Ready {weapon.name} at {target.name}"
            yield Offer(orders.Ready(weapon.name, target.name), ready, "Ready")
            yield Offer(orders.Ready(weapon.name, target.name, True), f"{ready}, for a dive", "Ready")
    company: list[Unit] = [vessel, *state.aboard(vessel)]
    hurt = [friend for friend in company if friend.side == unit.side and friend.hp < ratings.full_hp(friend)]
    for spell in unit.sheet.spells:
        for target in hurt if spell.heals else targets:
            aimed = "" if spell.heals else target.name
            yield Offer(
                orders.Cast(spell.name, target.name), f"{spell.name} on {target.name}", "Spell", aimed
            )


def _holds(state: Sky, unit: Unit, vessel: Vessel, targets: list[Unit]) -> Iterator[Offer[Order]]:
    if vessel.held_by or vessel.moored:
        yield Offer(orders.BreakFree(), "Break free", "Crew")
    if vessel.holding or vessel.moored:
        yield Offer(orders.Release(), f"Let go of {vessel.holding}" if vessel.holding else "Cast off", "Crew")
    for other in targets:
        if isinstance(other, Vessel) and other is not vessel:
            alongside = share_space(vessel, other)
            if unit.station == HELM and not vessel.holding and (alongside or vessel.sheet.beam_ft):
                yield Offer(orders.Grapple(other.name), f"Grapple {other.name}", "Attack", other.name)
            if alongside and isinstance(unit, Character):
                yield Offer(orders.Board(other.name), f"Board {other.name}", "Crew")


def _duties(state: Sky, person: Character, vessel: Vessel) -> Iterator[Offer[Order]]:
    if person.prone:
        yield Offer(orders.Stand(), "Stand up", "Crew")
    if person.station in (HELM, SADDLE) and ratings.pilot_of(state, vessel) is not person:
        yield Offer(orders.Aid(), "Aid the next Piloting check", "Crew")
    if ratings.is_vehicle(vessel):
        yield Offer(orders.Repair(), f"Repair {vessel.name}", "Crew")
    if not person.secured and person.station != HELM:
        yield Offer(orders.Secure(), "Strap in", "Crew")
    for station in ratings.stations(state, vessel):
        if station != person.station:
            yield Offer(orders.Move(station), f"Move to {station}", "Station")


def legs(state: Sky, drafted: Order | None) -> Iterator[Offer[Order]]:
    unit = state.actor()
    vessel = state.vessels[unit.aboard]
    draft = drafted if isinstance(drafted, Steer) else Steer(recover=vessel.plummeting)
    if unit.station != HELM:
        return
    for leg, label, key in _LEGS:
        yield Offer(extended(draft, leg), label, "Move", key=key)
    left_ft = ratings.feet_left(state, vessel) - course_of(state, vessel, draft.legs).end.feet
    if left_ft >= (short_ft := foresight.short_after(state, vessel, draft)) > 0 and short_ft % SQUARE_FT:
        yield Offer(extended(draft, Leg("feet", short_ft)), f"{short_ft} ft more, to stay up", "Move")
    level = replace(draft, climb=0, finish="", target="")
    if vessel.altitude != "ground":
        yield Offer(replace(level, climb=1), "Climb", "Altitude", key="u")
        yield Offer(replace(level, climb=-1), "Descend", "Altitude", key="ArrowDown")
        if vessel.altitude == "high":
            yield Offer(replace(level, climb=-2), "Descend to low", "Altitude")
    yield from _stunt_legs(state, vessel, unit, draft, level)


def _stunt_legs(
    state: Sky, vessel: Vessel, pilot: Unit, draft: Steer, level: Steer
) -> Iterator[Offer[Order]]:
    for leg, label, key in _HARD_TURNS:
        yield Offer(extended(draft, leg), label, "Stunt", key=key)
    if vessel.altitude == "ground":
        yield Offer(replace(level, finish="take-off"), "Take off", "Stunt", key="t")
        if vessel.rollout_ft:
            yield Offer(replace(draft, stop=True), "Stop short", "Stunt")
    else:
        dodge = draft.legs[-1].amount if draft.legs and draft.legs[-1].kind == "complex" else 0
        if dodge < MOST_DODGE:
            yield Offer(extended(draft, Leg("complex", 1)), f"Complex Stunt +{dodge + 1}", "Stunt", key="c")
        yield Offer(replace(level, finish="hard-climb"), "Hard Climb", "Stunt", key="h")
        yield Offer(replace(level, finish="land"), "Land", "Stunt", key="l")
    if unsecured(state, vessel, pilot) or vessel.loose:
        yield Offer(replace(draft, legs=(*draft.legs, Leg("shake-loose"))), "Shake Loose", "Stunt")
    hull = foresight.hull_after(state, vessel, draft)
    for other in state.vessels.values():
        if (
            other.side != pilot.side
            and other is not vessel
            and not other.fled
            and overlap(hull, other.hull())
        ):
            yield Offer(
                replace(level, finish="dive", target=other.name), f"Dive on {other.name}", "Stunt", other.name
            )
            yield Offer(replace(draft, ram=other.name), f"Ram {other.name}", "Stunt", other.name)


def extended(order: Steer, leg: Leg) -> Steer:
    """The order with one more leg, which joins the last if it is more of the same."""
    legs = order.legs
    if legs and legs[-1].kind == leg.kind and legs[-1].amount * leg.amount > 0:
        return replace(order, legs=(*legs[:-1], Leg(leg.kind, legs[-1].amount + leg.amount)))
    return replace(order, legs=(*legs, leg))


def course(state: Sky, order: Order) -> list[Pose]:
    if not isinstance(order, Steer):
        return []
    vessel = state.vessels[state.actor().aboard]
    x, y = vessel.at
    return [(x + at.dx, y + at.dy, degrees(at.facing)) for at in course_of(state, vessel, order.legs).corners]
