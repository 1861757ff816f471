"""Attacks on a vehicle's structure, propulsion, device, conveyance and occupants; and siege engines."""

from collections.abc import Iterator
from functools import lru_cache

from hardturn.core import dice, hiding
from hardturn.core.names import counted, listed
from hardturn.core.offers import Firm
from hardturn.core.rolls import Modifier, Roll
from hardturn.core.table import Table
from hardturn.core.terrain import squares_along
from hardturn.systems.pathfinder import damage
from hardturn.systems.pathfinder.driving import armor_class, effect_total
from hardturn.systems.pathfinder.fittings import Weapon
from hardturn.systems.pathfinder.orders import CONVEYANCE, HANDS, HULL, Fire
from hardturn.systems.pathfinder.space import Box, bears, gap_ft
from hardturn.systems.pathfinder.state import Person, State, Unit, Vehicle
from hardturn.systems.pathfinder.tables import SQUARE_FT

MOST_INCREMENTS = 10
MISS, HIT, THREAT = "misses", "hits", "threatens"
VERDICTS = (MISS, HIT, "critical hit")


def arms(state: State, person: Person) -> dict[str, Weapon]:
    """What a character can attack with: their own weapons, and the siege engines of their vehicle."""
    own = person.sheet.carried
    return own | state.vehicles[person.aboard].sheet.engines if person.aboard else own


def is_siege(state: State, person: Person, weapon: Weapon) -> bool:
    return bool(person.aboard) and weapon.name in state.vehicles[person.aboard].sheet.engines


def reach_ft(weapon: Weapon) -> int:
    return weapon.range_ft * MOST_INCREMENTS or SQUARE_FT


def apart_ft(state: State, one: Unit, other: Unit) -> int:
    one, other = state.body(one), state.body(other)
    return gap_ft(one.box, other.box, state.rules.diagonals, abs(one.altitude_ft - other.altitude_ft))


def walled_off(state: State, one: Unit, other: Unit) -> bool:
    """Whether a solid stands on the line between the middles of two bodies."""
    walls = state.ground.walls(max(one.altitude_ft, other.altitude_ft))
    if not walls.rows:
        return False
    start, end = _middle(one.box), _middle(other.box)
    span = min(start[0], end[0]), min(start[1], end[1]), max(start[0], end[0]), max(start[1], end[1])
    return walls.touches(span) and any(x in walls.rows.get(y, ()) for x, y in squares_along(start, end))


def _middle(box: Box) -> tuple[int, int]:
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


def parts_to_hit(target: Unit) -> list[str]:
    if isinstance(target, Person):
        return [HULL]
    parts = [name for name in target.sheet.parts if target.part_hp(name) > 0]
    conveyance = [] if target.sheet.type == "air" else [CONVEYANCE]
    return [HULL, *parts, *conveyance, *([HANDS] if target.hands else [])]


def is_there(target: Unit, part: str) -> bool:
    if isinstance(target, Person):
        return target.able
    if part in target.sheet.parts:
        return not target.fate and target.part_hp(part) > 0
    return not target.fate and (part != HANDS or target.hands > 0)


def silenced_by(vehicle: Vehicle) -> str:
    """The propulsion in use that keeps the siege engines from being worked, if any."""
    for method in vehicle.sheet.methods:
        if method.blocks_weapons and method.title not in vehicle.stowed:
            return method.title
    return ""


def engine_objections(vehicle: Vehicle, engine: Weapon) -> Iterator[str]:
    if oars := silenced_by(vehicle):
        yield f"{engine.name} cannot be worked while the {oars} are out. First `stow {oars}`."
    if vehicle.fate:
        yield f"{vehicle.name} is {vehicle.fate}, and its engines with it."


def readiness_objections(state: State, shooter: Person, shot: Fire) -> Iterator[str]:
    """What stops a shot wherever its target may be."""
    weapon, target = arms(state, shooter).get(shot.weapon), state.unit(shot.target)
    if weapon is None:
        yield Firm(f"{shooter.name} has no {shot.weapon} to hand.")
    elif shot.part not in parts_to_hit(target) or not is_there(target, shot.part):
        lost = "is out of the fight" if shot.part == HULL else f"has no {shot.part} to hit"
        yield Firm(f"{target.name} {lost}. Choose another target.")
    elif target is shooter:
        yield Firm(f"{shooter.name} must choose some other target.")
    elif is_siege(state, shooter, weapon):
        vehicle = state.vehicles[shooter.aboard]
        yield from engine_objections(vehicle, weapon)
        for verb, left in (("load", vehicle.to_load), ("aim", vehicle.to_aim)):
            if actions := left.get(weapon.name):
                yield f"{weapon.name} needs {counted(actions, 'more full-round action')} to {verb}."


def in_arc(state: State, shooter: Person, weapon: Weapon, body: Unit) -> bool:
    if weapon.arc is None or not is_siege(state, shooter, weapon):
        return True
    vehicle = state.vehicles[shooter.aboard]
    return bears(vehicle.box, vehicle.facing, weapon.arc, body.box)


def aim_objections(state: State, shooter: Person, weapon: Weapon, target: Unit) -> Iterator[str]:
    """What stops a shot from where things stand."""
    ours, theirs, siege = state.body(shooter), state.body(target), is_siege(state, shooter, weapon)
    if ours is theirs:
        if siege:
            yield f"{weapon.name} cannot be turned on its own vehicle. Use a hand weapon."
        return
    if isinstance(target, Person) and target.under_cover:
        yield f"{target.name} is under cover inside {target.aboard}. Attack the vehicle, or board it."
    if shooter.under_cover and not siege:
        yield f"{shooter.name} is under cover inside {shooter.aboard}, and can work only its siege engines."
    if (feet := apart_ft(state, ours, theirs)) > reach_ft(weapon):
        yield f"{target.name} is {feet} ft away, and {weapon.name} reaches {reach_ft(weapon)} ft."
    elif not in_arc(state, shooter, weapon, theirs):
        yield f"{weapon.name} fires only to {weapon.arc}, and {target.name} is not on that side."
    elif walled_off(state, ours, theirs):
        yield f"Something solid stands between {shooter.name} and {target.name}."


def defence(state: State, shooter: Person, weapon: Weapon, target: Unit, part: str) -> int:
    if isinstance(target, Person):
        cover = state.vehicles[target.aboard].sheet.cover if target.aboard not in ("", shooter.aboard) else 0
        prone = (4 if weapon.range_ft else -4) if target.prone else 0
        return target.sheet.ac + cover + prone + effect_total(state, "ac", target.name)
    if part == HANDS:
        return state.rules.hand_ac + (target.sheet.cover if target.name != shooter.aboard else 0)
    own = target.sheet.parts.get(part)
    return armor_class(state, target) if own is None or own.ac is None else own.ac


def range_penalty(weapon: Weapon, feet: int) -> int:
    return -2 * (max(feet - 1, 0) // weapon.range_ft) if weapon.range_ft else 0


def attack_roll(state: State, shooter: Person, weapon: Weapon, target: Unit, part: str) -> Roll:
    modifiers: list[Modifier] = [(shooter.sheet.attack, "attack"), (weapon.bonus, weapon.name)]
    modifiers.append((range_penalty(weapon, apart_ft(state, shooter, target)), "range"))
    if part == CONVEYANCE:
        modifiers.append((-10, conveyance_of(target)))
    if shooter.prone and not weapon.range_ft:
        modifiers.append((-4, "prone"))
    modifiers += state.bonuses("attack", shooter.name, shooter.aboard)
    at = (
        target.name
        if part == HULL
        else f"{target.name}'s {conveyance_of(target) if part == CONVEYANCE else part}"
    )
    ac = defence(state, shooter, weapon, target, part)
    return Roll(
        shooter.name, f"{weapon.name} at {at}", "attack", modifiers, ac, dice.D20, "AC", True, part == HANDS
    )


def conveyance_of(target: Unit) -> str:
    return "rudder" if isinstance(target, Vehicle) and target.sheet.type == "water" else "wheels"


def halves(target: Unit, part: str, energy: str | None, light_missile: bool) -> int:
    """How many halves of the rolled damage arrive, before hardness."""
    if isinstance(target, Person) or part == HANDS:
        return 2
    own = target.sheet.parts.get(part)
    if own and own.role == "animal":
        return 2
    if own and energy in own.doubled:
        return 4
    if energy:
        return 1 if own and own.role == "device" else 2
    return 1 if light_missile else 2


def takes_criticals(target: Unit, part: str) -> bool:
    """Propulsion and driving devices are objects, which do not."""
    own = target.sheet.parts.get(part) if isinstance(target, Vehicle) else None
    return part != HANDS and (own is None or own.role == "animal")


@lru_cache(maxsize=256)
def greatest(text: str) -> int:
    return max(dice.parse(text).weights())


def fire(table: Table, state: State, shooter: Person, shot: Fire) -> None:
    """Each engine in a bank makes its own attack."""
    weapon, target = arms(state, shooter)[shot.weapon], state.unit(shot.target)
    hiding.reveal(table, state, shooter.aboard)
    hiding.reveal(table, state, shooter.name)
    siege = is_siege(state, shooter, weapon)
    if siege:
        vehicle = state.vehicles[shooter.aboard]
        vehicle.to_load[weapon.name], vehicle.to_aim[weapon.name] = weapon.load, weapon.aim
    engines, best = weapon.count if siege else 1, 0
    for fired in range(engines):
        if not is_there(target, shot.part):
            break
        if fired:
            damage.between_blows(table, state, target, shot.part, (shooter.name, shot, fired, best > 0))
        best = max(best, strike(table, state, shooter, weapon, target, shot.part))
    # A bank hits if any engine does. To count hits and criticals would list dozens of outcomes.
    table.outcome(VERDICTS[min(best, 2 if engines == 1 else 1)])


def strike(table: Table, state: State, shooter: Person, weapon: Weapon, target: Unit, part: str) -> int:
    """How many times its damage is dealt: 0 on a miss."""
    roll = attack_roll(state, shooter, weapon, target, part)
    threat = weapon.threat if takes_criticals(target, part) else 21

    def reading(natural: int, total: int) -> str:
        return MISS if not roll.passes(natural, total) else THREAT if natural >= threat else HIT

    result = table.read(roll, reading)
    if result == MISS:
        return 0
    confirm = Roll(
        shooter.name, "Confirm the critical", "attack", roll.modifiers, roll.dc, dice.D20, "AC", True
    )
    times = weapon.multiplier if result == THREAT and table.check(confirm) else 1
    thrown = dice.parse(str(greatest(weapon.damage)) if part == CONVEYANCE else weapon.damage)
    extra = [(bonus * times, name) for bonus, name in state.bonuses("damage", shooter.name, shooter.aboard)]
    arriving = halves(
        target, part, weapon.energy, bool(weapon.range_ft) and not is_siege(state, shooter, weapon)
    )
    name = f"{weapon.name} damage" + {1: ", halved", 2: "", 4: ", doubled"}[arriving]
    hurt = Roll(shooter.name, name, "damage", extra, None, thrown.times(times) if times > 1 else thrown)
    (amount,) = table.damage(hurt, damage.harm(target, part, lambda total: max(total, 1) * arriving // 2))
    damage.suffer(table, state, target, part, amount, weapon.name)
    return times


def work_engine(table: Table, state: State, gunner: Person, name: str, loading: bool) -> None:
    """Each of an engine's crew gives a full-round action. What loading leaves over goes to aiming."""
    vehicle = state.vehicles[gunner.aboard]
    actions = vehicle.sheet.engines[name].crew_size
    needs = []
    for verb, left in (("load", vehicle.to_load), ("aim", vehicle.to_aim)):
        spent = min(actions, left.get(name, 0)) if loading or verb == "aim" else 0
        left[name] = left.get(name, 0) - spent
        actions -= spent
        needs += [f"{left[name]} to {verb}"] if left[name] else []
    text = f"{gunner.name} {'loads' if loading else 'aims'} {name}"
    table.tell(
        "siege", f"{text}. Actions still needed: {listed(needs)}." if needs else f"{text}. It is ready."
    )


def take_readied_shots(table: Table, state: State, mover: Unit) -> None:
    """A readied shot goes off when its target ends a move where it can be hit."""
    for name, shot in list(state.readied.items()):
        shooter, target = state.people[name], state.unit(shot.target)
        if name not in state.readied or state.body(target) is not mover or mover.name in state.hidden:
            continue
        if any(readiness_objections(state, shooter, shot)):
            continue
        if any(aim_objections(state, shooter, arms(state, shooter)[shot.weapon], target)):
            continue
        if table.agrees(name, f"Take the readied shot at {target.name}?"):
            del state.readied[name]
            fire(table, state, shooter, shot)
            state.initiative.move_before(name, state.initiative.acting)
