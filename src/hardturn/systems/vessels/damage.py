"""Hit points and what follows from them: lost control, plummets, crashes and falls."""

from collections.abc import Callable, Mapping, Sequence

from hardturn.core import dice, victory
from hardturn.core.dice import Dice
from hardturn.core.facts import Damaged, Lost
from hardturn.core.rolls import Harm, Roll, in_full
from hardturn.core.table import Table
from hardturn.systems.vessels.hulls import cut_loose, draw_clear, let_go
from hardturn.systems.vessels.ratings import feet_short, full_hp, is_vehicle, surface_at
from hardturn.systems.vessels.state import Character, Fall, Health, Sky, Unit, Vessel
from hardturn.systems.vessels.tables import Altitude, Size

DEAD_AT = -10
STABLE_PERCENT = 10
MOST_FALLING_DICE = 20
_HEALTHS: tuple[Health, ...] = ("sound", "spent", "helpless", "lost")
_VEHICLE_WORDS = {"spent": "crippled", "helpless": "disabled", "lost": "destroyed"}
_LIVING_WORDS = {"spent": "staggered", "helpless": "unconscious", "lost": "dead"}


def lost_at(unit: Unit) -> int:
    """The hit points at which a vehicle is beyond repair, or a living thing is dead."""
    return -full_hp(unit) // 2 if is_vehicle(unit) else DEAD_AT


def health_of(unit: Unit) -> Health:
    if unit.hp >= 0:
        return "sound" if unit.hp else "spent"
    return "lost" if unit.hp <= lost_at(unit) else "helpless"


def health_word(unit: Unit) -> str:
    return (_VEHICLE_WORDS if is_vehicle(unit) else _LIVING_WORDS).get(unit.health, "")


def is_dying(unit: Unit) -> bool:
    return unit.health == "helpless" and not (unit.stable or is_vehicle(unit))


def is_immune(unit: Unit, energy: str) -> bool:
    """A hull is neither healed nor harmed by positive or negative energy."""
    lifeless = isinstance(unit, Vessel) and not (unit.sheet.creature or unit.sheet.living)
    return lifeless and energy.casefold() in ("positive", "negative")


def harm(unit: Unit, share: Callable[[int], int] = in_full) -> Harm:
    hp = unit.hp
    marks = (hp, hp + 1, hp - lost_at(unit))
    return Harm(unit.name, marks if hp > 0 else [mark for mark in marks if mark > 0], share)


def multiplied(times: int, halved: bool = False) -> Callable[[int], int]:
    """Roll, multiply, and only then halve."""
    return lambda total: max(total, 0) * times // (2 if halved else 1)


def collision_dice(state: Sky, size: Size) -> Dice:
    return dice.parse(getattr(state.rules.collision_dice, size))


def hurt(
    table: Table, state: Sky, roll: Roll, halved: Mapping[str, bool], energy: str, source: str = ""
) -> None:
    """One roll of damage to several victims, some of whom take half."""
    victims = _affected(table, [state.find(name) for name in halved], energy)
    if victims:
        amounts = table.damage(roll, *[harm(unit, multiplied(1, halved[unit.name])) for unit in victims])
        wound_all(table, state, victims, amounts, source or roll.name)


def heal(table: Table, state: Sky, roll: Roll, names: Sequence[str], energy: str) -> None:
    patients = []
    for unit in _affected(table, [state.find(name) for name in names], energy):
        if unit.health == "lost":
            table.tell("damage", f"{unit.name} is {health_word(unit)}, and beyond help.")
        else:
            patients.append(unit)
    harms = [Harm(unit.name, [mark for mark in (-unit.hp, 1 - unit.hp) if mark > 0]) for unit in patients]
    for unit, amount in zip(patients, table.damage(roll, *harms) if harms else (), strict=True):
        regained = max(min(amount, full_hp(unit) - unit.hp), 0)
        unit.hp += regained
        unit.stable = unit.hp < 0
        table.tell("damage", f"{unit.name} regains {regained} hp.", f"{unit.hp} of {full_hp(unit)} hp")
        reckon(table, state, unit, roll.name)


def _affected(table: Table, units: list[Unit], energy: str) -> list[Unit]:
    for unit in units:
        if is_immune(unit, energy):
            table.tell("energy", f"{unit.name} is untouched by {energy} energy.")
    return [unit for unit in units if not is_immune(unit, energy)]


def wound_all(table: Table, state: Sky, units: Sequence[Unit], amounts: Sequence[int], source: str) -> None:
    """Everyone loses their hit points before anything follows from it."""
    for unit, amount in zip(units, amounts, strict=True):
        _deduct(table, unit, amount, source)
    for unit in units:
        reckon(table, state, unit, source)


def wound(table: Table, state: Sky, unit: Unit, roll: Roll, share: Callable[[int], int], source: str) -> None:
    _deduct(table, unit, table.damage(roll, harm(unit, share))[0], source)
    if unit.hp <= 0:
        reckon(table, state, unit, source)


def _deduct(table: Table, unit: Unit, amount: int, source: str) -> None:
    table.record(Damaged(unit.name, source, amount if amount < unit.hp else max(unit.hp, 0)))
    unit.hp -= amount
    if amount:
        unit.stable = False
    if table.listening:
        table.tell("damage", f"{unit.name} takes {amount} damage.", f"{unit.hp} of {full_hp(unit)} hp")


def bleed(table: Table, state: Sky, unit: Unit) -> None:
    """What the dying do instead of taking a turn."""
    roll = Roll(unit.name, f"Stabilising, on {STABLE_PERCENT} or less", "dying", dice=dice.parse("1d100"))
    if table.read(roll, lambda natural, _: "stable" if natural <= STABLE_PERCENT else "dying") == "stable":
        unit.stable = True
        table.tell("dying", f"{unit.name} stops bleeding.")
    else:
        ebb(table, state, unit, "is bleeding")


def ebb(table: Table, state: Sky, unit: Unit, why: str) -> None:
    unit.hp -= 1
    table.tell("dying", f"{unit.name} {why}, and loses 1 hp.", f"{unit.hp} of {full_hp(unit)} hp")
    reckon(table, state, unit, "wounds")


def reckon(table: Table, state: Sky, unit: Unit, cause: str) -> None:
    """Act on a change of state that a unit's hit points have brought."""
    before, unit.health = unit.health, health_of(unit)
    if unit.health == before:
        return
    unit.stable = False
    worse = _HEALTHS.index(unit.health) > _HEALTHS.index(before)
    word = health_word(unit) or ("working again" if is_vehicle(unit) else "back in the fight")
    table.outcome(f"{unit.name} {word}")
    falling = not worse and isinstance(unit, Vessel) and unit.plummeting
    ending = "!" if worse else ", but still plummeting." if falling else "."
    table.tell("damage", f"{unit.name} is {word}{ending}")
    if unit.health == "lost":
        table.record(Lost(unit.name, cause))
    if isinstance(unit, Vessel) and worse:
        _fail(table, state, unit, cause)
    elif isinstance(unit, Vessel) and unit.sheet.creature and unit.hp >= 0:
        unit.out_of_control = unit.plummeting
    if vessel := state.vessels.get(unit.aboard):
        _count_the_living(table, state, vessel, cause)


def _fail(table: Table, state: Sky, vessel: Vessel, cause: str) -> None:
    aloft = vessel.altitude != "ground"
    if vessel.hp == 0:
        if aloft:
            lose_control(table, vessel)
        return
    let_go(state, vessel)
    vessel.out_of_control = True
    vessel.stunts.clear()
    if vessel.health == "lost":
        cut_loose(state, vessel)
        vessel.rollout_ft = 0
    if aloft and state.rules.gravity and not vessel.fled:
        if vessel.health == "lost":
            plunge(table, state, vessel, cause)
        elif not vessel.plummeting:
            begin_plummet(table, state, vessel, "has nothing left to hold it up")


def _count_the_living(table: Table, state: Sky, vessel: Vessel, cause: str) -> None:
    fought = vessel.fighting
    state.muster(vessel)
    if fought and not vessel.fighting:
        if vessel.health != "lost":
            table.record(Lost(vessel.name, cause))
        # The battle may end here, and must not leave the last of a side hanging in the air.
        alone = all(piece.side != vessel.side for piece in state.contenders())
        if vessel.plummeting and alone and not victory.is_practice(state):
            plunge(table, state, vessel, cause)


def lose_control(table: Table, vessel: Vessel) -> None:
    """A creature that is conscious never does, unless it plummets."""
    if not (vessel.out_of_control or vessel.sheet.creature):
        vessel.out_of_control = True
        vessel.stunts = dict.fromkeys(vessel.stunts, 0)
        table.tell("out-of-control", f"{vessel.name} is out of control!")


def begin_plummet(table: Table, state: Sky, vessel: Vessel, why: str) -> None:
    if vessel.fall is None or not feet_short(state, vessel):
        vessel.fall = Fall(vessel.altitude, state.initiative.round)
    vessel.plummeting = vessel.out_of_control = True
    vessel.stunts = dict.fromkeys(vessel.stunts, 0)
    vessel.approach_rounds = 0
    table.tell("plummet", f"{vessel.name} {why}, and begins to plummet!")


def come_down(state: Sky, vessel: Vessel) -> None:
    vessel.altitude = "ground"
    vessel.plummeting, vessel.fall = False, None
    vessel.out_of_control = vessel.hp < 0
    vessel.rollout_ft = vessel.approach_rounds = vessel.approach_actions = 0
    draw_clear(state, vessel)


def crash(table: Table, state: Sky, vessel: Vessel) -> None:
    """A landing gone wrong. It stops the vessel, and does not hurt the passengers."""
    surface = surface_at(state, vessel.at)
    table.outcome("crashes")
    table.tell("crash", f"{vessel.name} crashes into the {surface}!")
    come_down(state, vessel)
    vessel.carried_ft = 0
    strike(table, state, vessel, 2 if surface == "ground" else 1, "crash", "crash")


def plunge(table: Table, state: Sky, vessel: Vessel, cause: str) -> None:
    """Hit the surface from the air. The vessel is down before it is hurt, so nobody falls twice."""
    height = vessel.fall.altitude if vessel.fall else vessel.altitude
    surface, rules = surface_at(state, vessel.at), state.rules
    table.tell("impact", f"{vessel.name} falls out of the sky and hits the {surface}!")
    come_down(state, vessel)
    cut_loose(state, vessel)
    if vessel.health != "lost":
        times = rules.impact_multiplier if surface == "ground" else rules.water_impact_multiplier
        strike(table, state, vessel, times, cause, "impact")
    fall(table, state, state.aboard(vessel), height)
    _count_the_living(table, state, vessel, cause)


def strike(table: Table, state: Sky, vessel: Vessel, times: int, source: str, rule: str) -> None:
    """Hit something Colossal."""
    name = f"{rule.capitalize()} damage" + (f", x{times}" if times > 1 else "")
    roll = Roll("", name, rule, dice=collision_dice(state, "colossal"), stand_in=True)
    wound(table, state, vessel, roll, multiplied(times), source)


def falling_dice(state: Sky, altitude: Altitude) -> int:
    feet: int = getattr(state.rules.heights, altitude, 0) if state.rules.gravity else 0
    return min(feet // 10, MOST_FALLING_DICE)


def fall(table: Table, state: Sky, people: Sequence[Character], altitude: Altitude) -> None:
    living = [person for person in people if person.health != "lost"]
    if living and (count := falling_dice(state, altitude)):
        roll = Roll(
            "", f"Fall from {altitude} altitude", "falling", dice=dice.parse(f"{count}d6"), stand_in=True
        )
        wound_all(table, state, living, table.damage(roll, *map(harm, living)), "falling")


def fall_overboard(table: Table, state: Sky, person: Character) -> None:
    vessel = state.vessels[person.aboard]
    table.outcome(f"{person.name} falls off")
    table.tell("falling", f"{person.name} falls off {vessel.name}!")
    if vessel.name in state.hidden:
        state.hidden.append(person.name)
    state.disembark(person)
    fall(table, state, (person,), vessel.altitude)
