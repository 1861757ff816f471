"""Why a steer action is refused."""

from collections.abc import Iterator

from hardturn.core import grid
from hardturn.core.names import listed
from hardturn.core.offers import Firm
from hardturn.systems.vessels import ratings
from hardturn.systems.vessels.course import Course, course_of, feet_charged, helm_of, steps
from hardturn.systems.vessels.foresight import altitude_after, hull_after, square_after
from hardturn.systems.vessels.hulls import overlap
from hardturn.systems.vessels.orders import Steer
from hardturn.systems.vessels.sheets import HELM
from hardturn.systems.vessels.state import Sky, Unit, Vessel
from hardturn.systems.vessels.stunts import needs_hard_climb
from hardturn.systems.vessels.tables import BAND


def steer_objections(state: Sky, pilot: Unit, order: Steer) -> Iterator[str]:
    vessel = state.vessels[pilot.aboard]
    if impossible := _impossible(state, vessel, pilot, order):
        yield Firm(impossible)
        return
    course = course_of(state, vessel, order.legs)
    yield from _helm(state, vessel, pilot, order)
    yield from _distance(state, vessel, order, course)
    if course.turns:
        yield from _turning(state, vessel, course)
    if order.climb > 0 and needs_hard_climb(state, vessel):
        yield f'{vessel.name} is gliding, so it can gain altitude only by "hard-climb".'
    if stunts := order.stunts():
        yield from _stunts(state, vessel, order, course, stunts)
    if order.ram:
        yield from _ramming(state, vessel, order)
    if order.stop and vessel.altitude != "ground":
        yield f'"stop" is for a roll-out, and {vessel.name} is in the air.'
    if order.take10:
        yield from _taking_ten(state, vessel, order)


def _impossible(state: Sky, vessel: Vessel, pilot: Unit, order: Steer) -> str:
    name, band = vessel.name, BAND[vessel.altitude]
    if vessel.sheet.creature and pilot is not vessel:
        return f'{name} is its own pilot, and steers on its own turn. A rider can "aid" it.'
    if order.recover and not vessel.plummeting:
        return f'{name} is not plummeting. Any steer action regains control: leave out "recover".'
    if vessel.plummeting and not order.recover and vessel.hp >= 0:
        return f'{name} is plummeting. Try "steer recover" (DC 20), with the move that follows if it works.'
    if vessel.hp < 0:
        return f'{name} is disabled and cannot be steered. "repair" it to 0 hit points first.'
    if band == 0 and (order.climb or order.finish not in ("", "take-off")):
        return f'{name} is on the ground. Use "take-off" after a straight run at Minimum Speed.'
    if band and order.finish == "take-off":
        return f"{name} is already in the air."
    if band + order.climb > BAND["high"] or (order.finish == "hard-climb" and band == BAND["high"]):
        return f"{name} is at high altitude, and there is none higher."
    if order.climb and band + order.climb < BAND["low"]:
        return f'Descent stops at low, and {name} is at {vessel.altitude}. Only "land" reaches the ground.'
    for target in filter(None, (order.target, order.ram)):
        other = state.vessels.get(target)
        if other is None or other is vessel or other.fled:
            return f"{name} can dive on or ram only another vessel that is in the battle."
    return ""


def _helm(state: Sky, vessel: Vessel, pilot: Unit, order: Steer) -> Iterator[str]:
    if pilot.station != HELM:
        yield f'{pilot.name} is not at the helm. "move helm" gets there.'
    if order.recover:
        if vessel.steers >= ratings.STEERS_A_ROUND and (order.legs or order.climb or order.finish):
            yield f'{vessel.name} has been steered twice this round. Only a plain "steer recover" is left.'
    elif vessel.steers and vessel.pilot != pilot.name:
        yield f"{vessel.name} has had its one pilot for this round. {pilot.name} can steer next round."
    elif vessel.steers >= ratings.STEERS_A_ROUND:
        yield f"{vessel.name} has been steered twice this round, which is the most."
    if ratings.is_held(vessel) and (order.legs or order.climb or order.finish):
        way = "break-free" if vessel.held_by else "release"
        yield f'{vessel.name} is held fast. Use "{way}" first, or a plain "steer" to keep control.'


def _distance(state: Sky, vessel: Vessel, order: Steer, course: Course) -> Iterator[str]:
    if order.run and not vessel.sheet.creature:
        yield "Only a creature can run. A vehicle never exceeds its Speed."
    elif order.run and (not course.straight or order.stunts() or order.climb):
        yield "A run is straight and level, with no stunt."
    left_ft = ratings.feet_left(state, vessel, order.run)
    if feet_charged(course, left_ft) > left_ft:
        when = "for one action" if vessel.sheet.creature else "left this round"
        yield f"That is {course.end.feet} ft, and {vessel.name} has {left_ft} ft {when}."
    if vessel.altitude == "ground" and order.legs and not ratings.can_land_at(state, vessel, vessel.at):
        yield f"{vessel.name} is stranded: it cannot move on {ratings.surface_at(state, vessel.at)}."


def _turning(state: Sky, vessel: Vessel, course: Course) -> Iterator[str]:
    max_turn, total_turn = ratings.turn_limits(state, vessel)
    rating = ratings.maneuverability(vessel)
    if not (max_turn and total_turn):
        yield f'{vessel.name} is {rating}, so it turns or slides only by a stunt, such as "hard-turn r".'
        return
    if course.sharpest > max_turn:
        yield (
            f"That is {course.sharpest} turns or slides without moving forward, and Max Turn for {rating} is "
            f'{max_turn} ({max_turn * 45} degrees). Put "f1" between them, or use "hard-turn" for the rest.'
        )
    if course.turns > total_turn:
        yield (
            f"That is {course.turns} turns and slides in one action, and Total Turn for {rating} is "
            f'{total_turn}. Use a second steer action, or "hard-turn" for the rest.'
        )


def _stunts(state: Sky, vessel: Vessel, order: Steer, course: Course, stunts: list[str]) -> Iterator[str]:
    if len(stunts) > 1:
        yield f"One steer action allows one stunt, and this has {listed(stunts)}."
    if "complex" in stunts and vessel.altitude == "ground":
        yield f"A Complex Stunt is flown in the air, and {vessel.name} is on the ground."
    if order.finish == "dive":
        yield from _dive(state, vessel, order)
    if order.finish in ("land", "take-off"):
        deed, needed_ft = (
            "Landing" if order.finish == "land" else "Taking off",
            ratings.min_speed_ft(state, vessel),
        )
        if order.finish == "land" and vessel.altitude != "low":
            yield f"A landing starts at low altitude, and {vessel.name} is at {vessel.altitude}."
        if order.finish == "take-off" and needs_hard_climb(state, vessel):
            yield f"{vessel.name} has no power to take off."
        charged_ft = feet_charged(course, ratings.feet_left(state, vessel))
        if needed_ft and (not course.straight or charged_ft < needed_ft):
            yield f'{deed} needs {needed_ft} ft straight in one action: "steer {needed_ft}ft {order.finish}".'


def _dive(state: Sky, vessel: Vessel, order: Steer) -> Iterator[str]:
    target = state.vessels[order.target]
    if BAND[vessel.altitude] != BAND[target.altitude] + 1:
        yield (
            f"A Dive Attack starts exactly one altitude above its target: {vessel.name} is at "
            f"{vessel.altitude} and {target.name} at {target.altitude}."
        )
    if not overlap(hull_after(state, vessel, order), target.hull()):
        end = list(square_after(state, vessel, order))
        yield f"A Dive Attack ends in its target's square. {target.name} is at {list(target.at)}, not {end}."


def _ramming(state: Sky, vessel: Vessel, order: Steer) -> Iterator[str]:
    target = state.vessels[order.ram]
    theirs, (x, y) = target.hull(), vessel.at
    if target.altitude == altitude_after(state, vessel, order) != vessel.altitude:
        touches = overlap(hull_after(state, vessel, order), theirs)
    elif target.altitude != vessel.altitude:
        yield f"{vessel.name} can ram only at its own altitude, and {target.name} is at {target.altitude}."
        return
    else:
        touches, clear = False, not overlap(vessel.hull(), theirs)
        for step in steps(helm_of(state, vessel), order.legs):
            inside = overlap(
                grid.hull((x + step.dx, y + step.dy), step.facing, vessel.sheet.footprint), theirs
            )
            touches, clear = touches or (clear and inside), clear or not inside
    if not touches:
        yield f"That move does not enter {target.name}'s square, which is {list(target.at)}."


def _taking_ten(state: Sky, vessel: Vessel, order: Steer) -> Iterator[str]:
    if order.finish == "dive":
        yield "Nobody can take 10 on a Dive Attack."
    elif vessel.sheet.creature or order.finish == "take-off":
        return
    elif state.rules.combat:
        yield 'In combat a pilot can take 10 only to take off. Roll, or "set rules.combat false".'
    elif order.recover or order.stop or (order.stunts() and order.finish != "land"):
        yield 'A pilot can take 10 only on landings, take-offs and collision checks. Leave out "take10".'
