"""The stunts that are flown in the air. Landing and taking off have their own chapter."""

from hardturn.core import hiding
from hardturn.core.facts import Attempted
from hardturn.core.names import counted, listed
from hardturn.core.rolls import Roll
from hardturn.core.table import Table
from hardturn.systems.vessels import checks
from hardturn.systems.vessels.checks import Ten, piloting_roll, skill_modifiers
from hardturn.systems.vessels.damage import begin_plummet, fall_overboard, lose_control, plunge
from hardturn.systems.vessels.flight import change_altitude
from hardturn.systems.vessels.orders import Leg, Steer
from hardturn.systems.vessels.ratings import is_gliding, is_outside, rider_of
from hardturn.systems.vessels.state import Character, Sky, Unit, Vessel
from hardturn.systems.vessels.tables import ALTITUDES, BAND, Altitude

_FIGURES = ("jinks", "weaves and banks", "throws a barrel roll", "loops the loop", "spins like a leaf")
SAFE_MISS = 5
"""A Complex Stunt missed by no more than this keeps control."""


def ten_for_stunt(vessel: Vessel, order: Steer) -> Ten:
    return "ordered" if order.take10 and vessel.sheet.creature else "creatures"


def obeys_rider(table: Table, state: Sky, mount: Vessel) -> bool:
    """A ridden creature flies a stunt only if its rider can ask for it."""
    rider = rider_of(state, mount)
    if rider is None:
        return True
    modifiers = skill_modifiers(state, rider, "ride")
    if table.check(
        Roll(rider.name, "Asking for a stunt", "riders", modifiers, state.rules.ride_dc, stand_in=True)
    ):
        return True
    table.outcome("refuses the stunt")
    table.tell("riders", f"{mount.name} will not try the stunt.")
    return False


def hard_turn(table: Table, state: Sky, vessel: Vessel, pilot: Unit, leg: Leg, ten: Ten) -> tuple[Leg, bool]:
    """As much of the turn or slide as the check allows, and whether a natural 1 lost control."""
    asked = abs(leg.amount)

    def reading(natural: int, total: int) -> tuple[int, bool]:
        return min(max(total // checks.DC_PER_STEP, 0), asked), natural == 1 and not vessel.sheet.creature

    roll = piloting_roll(
        state, vessel, pilot, "Hard Turn", "hard-turn", checks.hard_turn_dc(asked), ten, True
    )
    made, wild = table.read(checks.risking_a_one(vessel, roll), reading)
    table.record(Attempted("Hard Turn", made == asked and not wild))
    deed = f"turns {made * 45} degrees" if leg.kind == "hard-turn" else f"slides {counted(made, 'square')}"
    table.outcome("loses control" if wild else deed if made else "does not turn")
    if made < asked:
        short = deed.replace(" ", " only ", 1) if made else "will not come round"
        table.tell("hard-turn", f"{vessel.name} {short}.")
    return Leg(leg.kind, made if leg.amount > 0 else -made), wild


def complex_stunt(table: Table, state: Sky, vessel: Vessel, pilot: Unit, dodge: int, ten: Ten) -> None:
    dc = checks.complex_stunt_dc(dodge)

    def reading(_: int, total: int) -> str:
        if total >= dc:
            return "success"
        return "miss" if total >= dc - SAFE_MISS or vessel.sheet.creature else "bad miss"

    roll = piloting_roll(state, vessel, pilot, "Complex Stunt", "complex-stunt", dc, ten, True)
    result = table.read(roll, reading)
    table.record(Attempted("Complex Stunt", result == "success"))
    if result == "success":
        table.outcome(f"dodge +{dodge}")
        vessel.stunts[pilot.name] = max(dodge, vessel.stunts.get(pilot.name, 0))
        table.tell("complex-stunt", f"{vessel.name} {_FIGURES[dodge - 1]}: +{dodge} AC for a round.")
    elif result == "miss":
        table.outcome("no dodge")
        table.tell("complex-stunt", f"{vessel.name} wallows, and the stunt comes to nothing.")
    else:
        table.outcome("loses control")
        table.tell("complex-stunt", f"{pilot.name} botches the stunt.")
        lose_control(table, vessel)


def unsecured(state: Sky, vessel: Vessel, pilot: Unit) -> list[Character]:
    return [
        person
        for person in state.aboard(vessel)
        if not (person.secured or person is pilot or person.health == "lost")
    ]


def shake_loose(table: Table, state: Sky, vessel: Vessel, pilot: Unit, ten: Ten) -> None:
    table.tell("shake-loose", f"{vessel.name} bucks and shudders.")
    if vessel.loose:
        table.tell("shake-loose", f"{vessel.name} sheds {listed(vessel.loose)}.")
        vessel.loose = ()
    people = unsecured(state, vessel, pilot)
    roll = piloting_roll(state, vessel, pilot, "Shake Loose", "shake-loose", None, ten, True)
    if not people:
        table.read(roll, lambda *_: None)
        return
    dc = table.read(roll, lambda _, total: total)
    shaken = [person for person in people if not _holds_on(table, state, person, dc)]
    table.record(Attempted("Shake Loose", bool(shaken)))
    if not shaken:
        table.outcome("everyone holds on")
    for person in shaken:
        if is_outside(state, person):
            fall_overboard(table, state, person)
        else:
            person.prone = True
            table.outcome(f"{person.name} falls prone")
            table.tell("shake-loose", f"{person.name} is thrown to the floor.")


def _holds_on(table: Table, state: Sky, person: Character, dc: int) -> bool:
    hold = person.sheet.hold
    modifiers = skill_modifiers(state, person, "balance" if hold == "footing" else "climb")
    if hold == "rope":
        modifiers.append((state.rules.rope_bonus, "rope and hook"))
    return person.hp >= 0 and table.check(Roll(person.name, "Holding on", "shake-loose", modifiers, dc))


def needs_hard_climb(state: Sky, vessel: Vessel) -> bool:
    return state.rules.gravity and is_gliding(vessel)


def top_of_hard_climb(state: Sky, vessel: Vessel) -> Altitude:
    return ALTITUDES[min(BAND[vessel.altitude] + (1 if needs_hard_climb(state, vessel) else 2), BAND["high"])]


def hard_climb(table: Table, state: Sky, vessel: Vessel, pilot: Unit, order: Steer) -> None:
    ten = ten_for_stunt(vessel, order)
    climbs = table.check(
        piloting_roll(state, vessel, pilot, "Hard Climb", "hard-climb", checks.HARD_CLIMB_DC, ten)
    )
    table.record(Attempted("Hard Climb", climbs))
    if climbs:
        top = top_of_hard_climb(state, vessel)
        table.outcome("climbs")
        table.tell("hard-climb", f"{vessel.name} claws its way up to {top} altitude.")
        change_altitude(table, state, vessel, top, order)
    elif state.rules.gravity:
        table.outcome("stalls")
        begin_plummet(table, state, vessel, "stalls")
    else:
        table.outcome("does not climb")
        table.tell("hard-climb", f"{vessel.name} fails to climb.")


def dive(table: Table, state: Sky, vessel: Vessel, pilot: Unit, order: Steer) -> bool:
    """Drop on the target. Returns whether that earned the attack bonus."""
    target = state.vessels[order.target]
    hiding.reveal(table, state, vessel.name)
    table.tell("dive-attack", f"{vessel.name} dives on {target.name}!")
    if target.altitude != "ground":
        clean = change_altitude(table, state, vessel, target.altitude, order, diving=True)
    else:
        dc = checks.collision_dc("colossal")
        clean = table.check(
            piloting_roll(state, vessel, pilot, "Pulling out", "dive-attack", dc, "never", True)
        )
        if not clean:
            table.outcome("hits the ground")
            plunge(table, state, vessel, "dive")
    table.record(Attempted("Dive Attack", clean))
    if clean:
        state.diving += (pilot.name,)
        table.outcome("dive bonus")
    elif target.altitude != "ground":
        table.outcome("no dive bonus")
    return clean
