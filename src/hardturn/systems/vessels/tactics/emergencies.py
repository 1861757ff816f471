"""What comes before fighting: an empty helm, a hold, the ground, and boarders. The rules vet each idea."""

from collections.abc import Iterable, Iterator

from hardturn.systems.vessels import checks, foresight, orders, ratings
from hardturn.systems.vessels.course import helm_of, steps
from hardturn.systems.vessels.legality import objections
from hardturn.systems.vessels.orders import Leg, Steer
from hardturn.systems.vessels.sheets import HELM
from hardturn.systems.vessels.state import Character, Sky, Unit, Vessel
from hardturn.systems.vessels.stunts import unsecured
from hardturn.systems.vessels.tactics.chances import piloting_chance
from hardturn.systems.vessels.tactics.gunnery import Advice


def first_legal(state: Sky, ideas: Iterable[Advice]) -> Advice | None:
    return next((advice for advice in ideas if not any(objections(state, advice[0]))), None)


def rescues(state: Sky, person: Character, vessel: Vessel) -> Iterator[Advice]:
    """For anyone aboard a vessel that is disabled, falling or without a pilot."""
    if person.prone:
        yield orders.Stand(), "Nothing can be reached from the floor."
    if vessel.hp < 0 and person.side == vessel.side:
        yield orders.Repair(), f"{vessel.name} cannot fly or fire until it is mended."
    if not vessel.sheet.creature and ratings.pilot_of(state, vessel) is None:
        prize = "It is there to be seized" if person.side != vessel.side else "Someone must fly it"
        yield orders.Move(HELM), f"Nobody is at {vessel.name}'s helm. {prize}."
    if vessel.plummeting and person.station == HELM:
        onward = (Leg("feet", feet),) if (feet := ratings.feet_short(state, vessel)) else ()
        for legs in (onward, ()):
            yield Steer(legs, recover=True), "Anyone at the controls can try to end the plummet."


def escapes(state: Sky, pilot: Unit, vessel: Vessel) -> Iterator[Advice]:
    """For the pilot of a vessel that is held or on the ground."""
    if vessel.rollout_ft:
        feet = min(vessel.rollout_ft, ratings.feet_left(state, vessel))
        yield Steer((Leg("feet", feet),) * bool(feet)), "Anything but steering the roll-out is a crash."
    elif vessel.held_by:
        if state.turn.actions > 1 or vessel.steers:
            yield orders.BreakFree(), f"{vessel.name} cannot move until it is free of {vessel.held_by}."
    elif ratings.is_held(vessel):
        yield orders.Release(), f"{vessel.name} cannot move until it lets go."
    else:
        yield from _take_offs(state, vessel)
    if not vessel.steers and vessel.altitude != "ground":
        yield Steer(recover=vessel.plummeting), "A hand on the helm keeps it under control."


def _take_offs(state: Sky, vessel: Vessel) -> Iterator[Advice]:
    feet = ratings.min_speed_ft(state, vessel)
    sure = piloting_chance(state, vessel, checks.TAKE_OFF_DC, "ordered") == 1
    order = Steer((Leg("feet", feet),) * bool(feet), finish="take-off", take10=sure)
    if _is_clear(state, vessel, order):
        yield order, "The fight is in the air, and the way ahead is clear for a take-off."
    elif not vessel.steers:
        for leg in (Leg("turn", 1), Leg("hard-turn", 1)):
            if _is_clear(state, vessel, order := Steer((leg,))):
                yield order, "There is no room to take off this way."


def _is_clear(state: Sky, vessel: Vessel, order: Steer) -> bool:
    x, y = vessel.at
    run = [(x + step.dx, y + step.dy) for step in steps(helm_of(state, vessel), order.legs)]
    firm = all(ratings.can_land_at(state, vessel, square) for square in run)
    return firm and not foresight.in_the_way(state, vessel, order)


def can_shake_off(state: Sky, pilot: Unit, vessel: Vessel) -> bool:
    """Whether Shake Loose could throw a boarder overboard, and no friend."""
    exposed = [person for person in unsecured(state, vessel, pilot) if ratings.is_outside(state, person)]
    return any(person.hp >= 0 for person in exposed) and all(person.side != pilot.side for person in exposed)
