"""Arcs, range, attack bonuses and Armor Class. Nothing here changes the state."""

from functools import lru_cache

from hardturn.core import grid
from hardturn.core.fields import Footprint
from hardturn.core.grid import Arc, Diagonals, Facing, Square
from hardturn.core.rolls import Modifier
from hardturn.systems.vessels.hulls import overlap
from hardturn.systems.vessels.ratings import dodge_bonus, has_power, is_outside, size_of
from hardturn.systems.vessels.sheets import HELM, Arms, HandWeapon, Weapon
from hardturn.systems.vessels.state import Character, Sky, Unit, Vessel
from hardturn.systems.vessels.tables import BAND, SIZE_MODIFIER, SQUARE_FT, Scale

DIVE_BONUS = 2
PRONE_PENALTY = -4
_HALVES_OF_STRENGTH = {"one-handed": 2, "two-handed": 3, "off-hand": 1}


def weapons_within_reach(state: Sky, unit: Unit) -> tuple[Arms, ...]:
    """What a character carries, then all that their vessel mounts."""
    mounted = state.vessels[unit.aboard].sheet.weapons
    return mounted if isinstance(unit, Vessel) else unit.sheet.weapons + mounted


def weapons_at_hand(state: Sky, unit: Unit) -> list[Arms]:
    """Those of them that can be used without changing station."""
    weapons = weapons_within_reach(state, unit)
    return [weapon for weapon in weapons if not isinstance(weapon, Weapon) or weapon.station == unit.station]


def weapon_named(state: Sky, unit: Unit, name: str) -> Arms | None:
    for weapon in weapons_within_reach(state, unit):
        if weapon.name == name:
            return weapon
    return None


def is_natural(vessel: Vessel, weapon: Arms) -> bool:
    return vessel.sheet.creature and isinstance(weapon, Weapon) and weapon.station == HELM


def scale_of(vessel: Vessel, weapon: Arms) -> Scale:
    if not isinstance(weapon, Weapon):
        return "standard"
    return weapon.scale or ("standard" if is_natural(vessel, weapon) else "vessel")


def attacks_in_full(bab: int) -> int:
    """One more at +6, +11 and +16."""
    return min(max((bab + 4) // 5, 1), 4)


def range_ft(state: Sky, vessel: Vessel, other: Vessel) -> int:
    """Between the nearest squares. Altitude adds nothing."""
    ours, theirs, diagonals = vessel.sheet.footprint, other.sheet.footprint, state.rules.diagonals
    if ours == theirs == (1, 1):
        return grid.distance(vessel.at, other.at, diagonals) * SQUARE_FT
    offset = other.at[0] - vessel.at[0], other.at[1] - vessel.at[1]
    return _gap(vessel.facing, ours, offset, other.facing, theirs, diagonals) * SQUARE_FT


@lru_cache(maxsize=32768)
def _gap(
    facing: Facing, ours: Footprint, offset: Square, other: Facing, theirs: Footprint, diagonals: Diagonals
) -> int:
    return grid.gap(grid.hull((0, 0), facing, ours), grid.hull(offset, other, theirs), diagonals)


def longest_range_ft(weapon: Arms) -> int:
    return weapon.range_ft * (5 if weapon.thrown else 10)


def range_penalty(weapon: Arms, distance_ft: int) -> int:
    return -2 * (distance_ft // weapon.range_ft) if weapon.range_ft else 0


def bears(vessel: Vessel, arc: Arc, other: Vessel) -> bool:
    """Whether any of a target is in an arc. In a shared space, the side of entry decides."""
    if (side := vessel.met.get(other.name)) is not None:
        return grid.in_arc((0, 0), vessel.facing, arc, grid.STEP[side])
    for square in other.hull():  # noqa: SIM110 - a generator costs more than the test
        if grid.in_arc(vessel.at, vessel.facing, arc, square):
            return True
    return False


def in_melee_reach(vessel: Vessel, other: Vessel) -> bool:
    level = vessel.altitude == other.altitude or (vessel.altitude, other.altitude) == ("low", "ground")
    return level and (other.name in vessel.met or overlap(vessel.hull(), other.hull()))


def why_not_target(state: Sky, target: Unit) -> str:
    """Why nothing at all can be aimed at a unit, or ""."""
    vessel = state.vessels.get(target.aboard)
    if vessel is None or vessel.fled:
        return f"{target.name} has left the battle."
    return f"{target.name} is past harming." if target.health == "lost" else ""


def why_sheltered(state: Sky, attacker: Unit, target: Unit) -> str:
    if isinstance(target, Character) and target.aboard != attacker.aboard and not is_outside(state, target):
        return f"{target.name} is inside {target.aboard}. Aim at {target.aboard} instead."
    return ""


def why_unusable(state: Sky, attacker: Unit, weapon: Arms) -> str:
    """Why a character cannot work a weapon, whatever the target, or ""."""
    if not isinstance(weapon, Weapon):
        return ""
    vessel = state.vessels[attacker.aboard]
    if weapon.station != attacker.station:
        if is_natural(vessel, weapon):
            return f"Only {vessel.name} can use its {weapon.name}, on its own turn."
        return f"{weapon.name} is worked from the {weapon.station} station, and {attacker.name} is not there."
    if weapon.station == HELM and weapon.arc != "front" and not vessel.sheet.creature:
        return f"A pilot can work only weapons that face front, and {weapon.name} faces {weapon.arc}."
    if vessel.hp < 0:
        return f"{vessel.name} is disabled, and its weapons with it. Repair it first."
    if weapon.powered and not has_power(vessel):
        return f"{weapon.name} needs power, and {vessel.name} has none."
    return ""


def why_out_of_reach(state: Sky, attacker: Unit, weapon: Arms, target: Unit) -> str:
    """Why a weapon cannot be brought to bear on a target from here, or ""."""
    vessel, other = state.vessels[attacker.aboard], state.vessels[target.aboard]
    if vessel is other:
        return f"{weapon.name} cannot be turned on its own vessel." if isinstance(weapon, Weapon) else ""
    if sheltered := why_sheltered(state, attacker, target):
        return sheltered
    if isinstance(weapon, Weapon):
        if not bears(vessel, weapon.arc, other):
            return f"{target.name} is outside {weapon.name}'s {weapon.arc} arc. Turn to bring it to bear."
        if weapon.tracking and attacker.lock != target.name:
            return f'{weapon.name} needs a lock first: "lock {target.name}".'
    elif not is_outside(state, attacker):
        return f'{attacker.name} is inside {vessel.name}. Go outside first: "move deck".'
    if not weapon.range_ft:
        if not in_melee_reach(vessel, other):
            needed = "low" if other.altitude == "ground" else other.altitude
            return f"{weapon.name} is a melee weapon: be in {other.name}'s square, at {needed} altitude."
    elif (distance := range_ft(state, vessel, other)) > longest_range_ft(weapon):
        return (
            f"{target.name} is {distance} ft away, and {weapon.name} reaches {longest_range_ft(weapon)} ft."
        )
    return ""


def why_no_attack(state: Sky, attacker: Unit, weapon: Arms, target: Unit) -> str:
    return (
        why_not_target(state, target)
        or why_unusable(state, attacker, weapon)
        or why_out_of_reach(state, attacker, weapon, target)
    )


def shots_left(vessel: Vessel, weapon: Arms) -> int:
    """A mounted weapon has its rate of fire for the round, whoever works it."""
    return weapon.rate - vessel.shots.get(weapon.name, 0) if isinstance(weapon, Weapon) else 1


def weapon_modifiers(state: Sky, attacker: Unit, weapon: Arms) -> list[Modifier]:
    """The part of an attack roll that does not depend on the target."""
    vessel = state.vessels[attacker.aboard]
    body = vessel if isinstance(weapon, Weapon) else attacker
    modifiers = [
        (attacker.sheet.bab, "base attack"),
        (attacker.sheet.dex, "Dex") if weapon.range_ft else (body.sheet.strength, "Str"),
        (SIZE_MODIFIER[size_of(state, body, scale_of(vessel, weapon))], "size"),
        (weapon.bonus, weapon.name),
    ]
    if attacker.name in state.diving:
        modifiers.append((DIVE_BONUS, "dive"))
    if not weapon.range_ft and isinstance(attacker, Character) and attacker.prone:
        modifiers.append((PRONE_PENALTY, "prone"))
    if state.effects:
        modifiers += state.bonuses("attack", attacker.name, vessel.name)
    return modifiers


def attack_modifiers(
    state: Sky, attacker: Unit, weapon: Arms, target: Unit, earlier: int = 0
) -> list[Modifier]:
    """`earlier` counts the attacks already made in a full attack. Natural weapons lose nothing by them."""
    vessel, other = state.vessels[attacker.aboard], state.vessels[target.aboard]
    modifiers = weapon_modifiers(state, attacker, weapon)
    if weapon.range_ft:
        modifiers.append((range_penalty(weapon, range_ft(state, vessel, other)), "range"))
    if state.rules.gravity and BAND[vessel.altitude] > BAND[other.altitude]:
        modifiers.append((1, "height"))
    if earlier and not is_natural(vessel, weapon):
        modifiers.append((-5 * earlier, "later attack"))
    return modifiers


def damage_modifiers(state: Sky, attacker: Unit, weapon: Arms) -> list[Modifier]:
    vessel = state.vessels[attacker.aboard]
    if not isinstance(weapon, HandWeapon):
        strength = 0 if weapon.range_ft else vessel.sheet.strength
    elif (strength := attacker.sheet.strength) > 0:
        launched = weapon.range_ft and not weapon.thrown
        strength = 0 if launched else strength * _HALVES_OF_STRENGTH[weapon.grip] // 2
    modifiers = [(strength, "Str")]
    if state.effects:
        modifiers += state.bonuses("damage", attacker.name, vessel.name)
    return modifiers


def armor_modifiers(state: Sky, target: Unit, scale: Scale = "vessel", touch: bool = False) -> list[Modifier]:
    """Flat-footed loses a Dexterity bonus and any dodge, but keeps a penalty."""
    sheet = target.sheet
    flat_footed = target.out_of_control if isinstance(target, Vessel) else target.hp < 0
    modifiers = [
        (0 if touch else sheet.armor, "armor"),
        (SIZE_MODIFIER[size_of(state, target, scale)], "size"),
        (0 if flat_footed and sheet.dex > 0 else sheet.dex, "Dex"),
    ]
    if isinstance(target, Vessel) and target.stunts and not flat_footed:
        modifiers.append((dodge_bonus(target), "dodge"))
    if state.effects:
        modifiers += state.bonuses("ac", target.name)
    return modifiers


def armor_class(state: Sky, target: Unit, scale: Scale = "vessel", touch: bool = False) -> int:
    ac = 10
    for value, _ in armor_modifiers(state, target, scale, touch):
        ac += value
    return ac


def armor_class_against(state: Sky, vessel: Vessel, weapon: Arms, target: Unit) -> int:
    """The weapon picks the size scale, and a tracking weapon needs only to touch."""
    return armor_class(
        state, target, scale_of(vessel, weapon), isinstance(weapon, Weapon) and weapon.tracking
    )
