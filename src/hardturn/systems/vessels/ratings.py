"""A vessel's figures as they stand now, and who is where aboard it. Nothing here changes the state."""

from hardturn.core.grid import Square
from hardturn.systems.vessels.sheets import DECK, HELM, INSIDE, SADDLE
from hardturn.systems.vessels.state import Character, Sky, Unit, Vessel
from hardturn.systems.vessels.tables import Maneuverability, Scale, Size, Surface, resized

RUN_MULTIPLIER = 4
STEERS_A_ROUND = 2


def full_hp(unit: Unit) -> int:
    return unit.sheet.max_hp or unit.sheet.hp


def is_vehicle(unit: Unit) -> bool:
    return isinstance(unit, Vessel) and not unit.sheet.creature


def size_of(state: Sky, unit: Unit, scale: Scale = "vessel") -> Size:
    if isinstance(unit, Character):
        return unit.sheet.size if scale == "standard" else resized(unit.sheet.size, -state.rules.size_offset)
    size, standard = unit.sheet.size, unit.sheet.standard_size
    if scale == "vessel":
        return size or resized(standard or "medium", -state.rules.size_offset)
    return standard or resized(size or "medium", state.rules.size_offset)


def has_power(vessel: Vessel) -> bool:
    return vessel.powered and (vessel.hp > 0 or vessel.sheet.creature)


def is_gliding(vessel: Vessel) -> bool:
    """A vessel with neither glide rating does not need power to fly."""
    sheet = vessel.sheet
    return not has_power(vessel) and (sheet.glide_speed_ft, sheet.glide_maneuverability) != (None, None)


def speed_ft(state: Sky, vessel: Vessel) -> int:
    sheet = vessel.sheet
    speed = sheet.speed_ft if sheet.glide_speed_ft is None or has_power(vessel) else sheet.glide_speed_ft
    for bonus, _ in state.bonuses("speed", vessel.name) if state.effects else ():
        speed += bonus
    return speed if speed > 0 else 0


def min_speed_ft(state: Sky, vessel: Vessel) -> int:
    return vessel.sheet.min_speed_ft if state.rules.gravity else 0


def feet_left(state: Sky, vessel: Vessel, run: bool = False) -> int:
    """How far the next steer action may go. A creature has its Speed for each, a vehicle for the round."""
    speed = speed_ft(state, vessel)
    if vessel.sheet.creature:
        return speed * RUN_MULTIPLIER if run else speed
    return speed - vessel.flown_ft if speed > vessel.flown_ft else 0


def feet_short(state: Sky, vessel: Vessel) -> int:
    """How much further it must fly this round to stay up."""
    short = min_speed_ft(state, vessel) - vessel.flown_ft
    return 0 if short <= 0 or vessel.altitude == "ground" or is_held_up(state, vessel) else short


def is_held_up(state: Sky, vessel: Vessel) -> bool:
    if vessel.sheet.buoyant or vessel.moored:
        return True
    other = state.vessels.get(vessel.held_by or vessel.holding)
    if other is None or other.plummeting:
        return False
    return other.sheet.buoyant or other.moored or other.altitude == "ground" or not other.sheet.min_speed_ft


def is_held(vessel: Vessel) -> bool:
    return bool(vessel.moored or vessel.held_by or vessel.holding)


def recent_ft(vessel: Vessel) -> int:
    """How far it went on its most recent turn."""
    return vessel.flown_ft if vessel.steers or vessel.drifted else vessel.last_round_ft


def maneuverability(vessel: Vessel) -> Maneuverability:
    sheet = vessel.sheet
    if sheet.glide_maneuverability is None or has_power(vessel):
        return sheet.maneuverability
    return sheet.glide_maneuverability


def turn_limits(state: Sky, vessel: Vessel) -> tuple[int, int]:
    """Max Turn and Total Turn."""
    rating = maneuverability(vessel)
    return getattr(state.rules.max_turn, rating), getattr(state.rules.total_turn, rating)


def turn_modifier(state: Sky, vessel: Vessel) -> int:
    modifier: int = getattr(state.rules.turn_modifier, maneuverability(vessel))
    return modifier


def dodge_bonus(vessel: Vessel) -> int:
    """Complex Stunts do not stack."""
    return max(vessel.stunts.values()) if vessel.stunts else 0


def pilot_of(state: Sky, vessel: Vessel) -> Unit | None:
    """Whoever is conscious at the controls. Of several, the one who last steered."""
    if vessel.sheet.creature:
        return vessel if vessel.hp >= 0 else None
    for name in (vessel.pilot, *vessel.passengers):
        person = state.crew.get(name)
        if person is not None and person.station == HELM and person.hp >= 0:
            return person
    return None


def in_control(state: Sky, vessel: Vessel) -> Unit | None:
    """The pilot, if the vessel answers to one. Without, it fails every Piloting check and Reflex save."""
    return None if vessel.out_of_control or vessel.hp < 0 else pilot_of(state, vessel)


def rider_of(state: Sky, mount: Vessel) -> Character | None:
    for person in state.aboard(mount) if mount.sheet.creature else ():
        if person.station == SADDLE and person.hp >= 0 and person.side == mount.side:
            return person
    return None


def is_outside(state: Sky, unit: Unit) -> bool:
    sheet = state.vessels[unit.aboard].sheet
    return sheet.creature or unit.station == DECK or unit.station in sheet.outside


def stations(state: Sky, vessel: Vessel) -> list[str]:
    sheet = vessel.sheet
    named = [weapon.station for weapon in sheet.weapons] + [person.station for person in state.aboard(vessel)]
    if sheet.creature:
        return [station for station in dict.fromkeys((SADDLE, DECK, *named)) if station != HELM]
    return list(dict.fromkeys((HELM, *named, *sheet.outside, DECK, INSIDE)))


def surface_at(state: Sky, square: Square) -> Surface:
    return state.landscape.surfaces.get(square, state.rules.surface)


def can_land_at(state: Sky, vessel: Vessel, square: Square) -> bool:
    return vessel.sheet.lands_on in ("both", surface_at(state, square))
