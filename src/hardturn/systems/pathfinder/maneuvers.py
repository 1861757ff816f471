"""What happens when a vehicle meets something: overrun, bull rush and ramming."""

from collections.abc import Sequence
from functools import lru_cache, partial

from msgspec import structs

from hardturn.core import dice, hiding
from hardturn.core.facts import Attempted
from hardturn.core.grid import Square, ahead
from hardturn.core.rolls import Harm, Modifier, Roll, in_full
from hardturn.core.table import Table
from hardturn.systems.pathfinder import attacks, damage
from hardturn.systems.pathfinder.driving import effect_total, maneuver_defense, maneuver_modifiers, skill_roll
from hardturn.systems.pathfinder.injuries import shift, sudden_stop
from hardturn.systems.pathfinder.orders import HULL
from hardturn.systems.pathfinder.space import offset, overlap, placed
from hardturn.systems.pathfinder.state import Person, State, Unit, Vehicle
from hardturn.systems.pathfinder.tables import SQUARE_FT

SOLID_HARDNESS = 5
HELPLESS = frozenset(
    ("confused", "dazed", "entangled", "flat-footed", "helpless", "paralyzed", "prone", "stunned")
)
_OVERRUNS = ("fails", "succeeds", "succeeds by 5", "succeeds by 10")


def has_feat(state: State, vehicle: Vehicle, feat: str) -> bool:
    return bool(vehicle.driver) and feat in state.people[vehicle.driver].sheet.feats


def can_step_aside(state: State, vehicle: Vehicle, target: Unit) -> bool:
    if has_feat(state, vehicle, "Improved Overrun") or vehicle.rank - target.rank >= 2 or target.prone:
        return False
    alert = target.has_acted if isinstance(target, Person) else bool(target.driver) and target.sound
    return alert and HELPLESS.isdisjoint(state.affected(target.name))


def steps_aside(table: Table, state: State, vehicle: Vehicle, target: Unit) -> bool:
    if not can_step_aside(state, vehicle, target):
        return False
    who = target.name if isinstance(target, Person) else target.driver
    if not table.agrees(who, f"Get out of the way of {vehicle.name}?"):
        return False
    table.tell("overrun", f"{target.name} gets out of the way of {vehicle.name}.")
    table.outcome(f"{target.name} steps aside")
    return True


def provoke(table: Table, state: State, vehicle: Vehicle, target: Unit, feat: str) -> None:
    """An attack of opportunity from a creature with a melee weapon, once a round."""
    if (
        not isinstance(target, Person)
        or target.reacted
        or not target.has_acted
        or has_feat(state, vehicle, feat)
    ):
        return
    weapon = next((weapon for weapon in target.sheet.weapons if not weapon.range_ft), None)
    if weapon and table.agrees(target.name, f"Make an attack of opportunity on {vehicle.name}?"):
        target.reacted = True
        times = attacks.strike(table, state, target, weapon, vehicle, HULL)
        table.outcome(attacks.VERDICTS[min(times, 2)])


def _maneuver_roll(
    state: State, vehicle: Vehicle, target: Unit, name: str, penalties: Sequence[Modifier]
) -> Roll:
    if isinstance(target, Vehicle):
        cmd = maneuver_defense(state, target)
    else:
        legs = 2 * max(target.sheet.legs - 2, 0) if name == "Overrun" else 0
        cmd = target.sheet.cmd + legs + effect_total(state, "cmd", target.name)
    feat = [(2, f"Improved {name}")] if has_feat(state, vehicle, f"Improved {name}") else []
    modifiers = [*maneuver_modifiers(state, vehicle), *feat, *penalties]
    rule = name.lower().replace(" ", "-")
    return Roll(
        vehicle.driver, f"{name} on {target.name}", rule, modifiers, cmd, against="CMD", naturals=True
    )


def _fives(roll: Roll, natural: int, total: int) -> int:
    """0 for a failure, 1 for a success, and one more for each 5 of margin."""
    return 1 + max(total - (roll.dc or 0), 0) // 5 if roll.passes(natural, total) else 0


@lru_cache(maxsize=64)
def _with_ram(text: str) -> dice.Dice:
    return dice.parse(f"{text}+2d8")


def _ram_roll(state: State, vehicle: Vehicle, rule: str, thrown: dice.Dice) -> Roll:
    return Roll(vehicle.driver, "Ramming damage", rule, state.bonuses("damage", vehicle.name), dice=thrown)


def overrun(
    table: Table, state: State, vehicle: Vehicle, target: Unit, penalties: Sequence[Modifier]
) -> bool:
    """Whether it succeeds."""
    roll = _maneuver_roll(state, vehicle, target, "Overrun", penalties)
    most = 3 if isinstance(target, Vehicle) else 2
    degree = _OVERRUNS.index(table.read(roll, lambda n, total: _OVERRUNS[min(_fives(roll, n, total), most)]))
    table.record(Attempted("Overrun", degree > 0))
    if not degree:
        return False
    table.tell("overrun", f"{vehicle.name} runs over {target.name}.")
    thrown = vehicle.sheet.ram_dice.times(min(degree, 2))
    hit = _ram_roll(state, vehicle, "overrun", _with_ram(thrown.text) if vehicle.sheet.ram else thrown)
    damage.suffer(table, state, target, HULL, table.damage(hit, damage.harm(target))[0], "overrun")
    if degree == most and not target.prone and not target.fate:
        _knock_prone(table, state, target)
    return True


def _knock_prone(table: Table, state: State, target: Unit) -> None:
    table.tell("overrun", f"{target.name} is knocked prone.")
    table.outcome(f"{target.name} is knocked prone")
    if isinstance(target, Person):
        target.prone = True
        return
    sudden_stop(table, state, target)
    if target.altitude_ft and target.driver:
        driver = state.people[target.driver]
        if table.check(
            skill_roll(state, driver, "Fly", (driver.sheet.dex, "Dex"), "Stay aloft", "righting", 25)
        ):
            table.tell("righting", f"{driver.name} rights {target.name} in the air.")
            return
    target.prone, target.righting = True, 0
    damage.follow_through(table, state, target, "overrun")


def bull_rush(
    table: Table, state: State, vehicle: Vehicle, target: Unit, penalties: Sequence[Modifier]
) -> bool:
    """Whether the target is pushed straight ahead, with any creature behind it that can be shifted too."""
    roll = _maneuver_roll(state, vehicle, target, "Bull Rush", penalties)
    degree = table.read(roll, partial(_fives, roll))
    table.record(Attempted("Bull rush", degree > 0))
    if not degree:
        table.tell("bull-rush", f"{target.name} stands firm.")
        return False
    _push(table, state, vehicle, target, degree, penalties)
    harmful = "no" if target.side == vehicle.side else "yes"
    if degree > 1 and table.agrees(vehicle.driver, f"Deal ramming damage to {target.name}?", harmful):
        hit = _ram_roll(state, vehicle, "bull-rush", vehicle.sheet.ram_dice)
        damage.suffer(table, state, target, HULL, table.damage(hit, damage.harm(target))[0], "bull rush")
    return True


def _push(
    table: Table, state: State, vehicle: Vehicle, target: Unit, squares: int, penalties: Sequence[Modifier]
) -> None:
    step, row, pushed = offset(vehicle.facing, 1, 0), [target], 0
    while pushed < squares:
        boxes = [placed(unit.box, step) for unit in row]
        blockers = [
            body
            for body in state.bodies()
            if body is not vehicle
            and not any(body is unit for unit in row)
            and body.altitude_ft == target.altitude_ft
            if any(overlap(box, body.box) for box in boxes)
        ]
        walled = any(map(state.ground.walls(target.altitude_ft).touches, boxes))
        if walled or any(isinstance(body, Vehicle) for body in blockers):
            break
        if blockers:
            hiding.reveal(table, state, blockers[0].name)
            harder = [*penalties, (-4 * len(row), "another creature")]
            roll = _maneuver_roll(state, vehicle, blockers[0], "Bull Rush", harder)
            squares = min(squares, pushed + table.read(roll, partial(_fives, roll)))
            row.append(blockers[0])
            continue
        for unit in row:
            shift(table, state, unit, ahead(state.place_of(unit), vehicle.facing))
        pushed += 1
    table.tell("bull-rush", f"{vehicle.name} pushes {target.name} {pushed * SQUARE_FT} ft.")


def _own_harms(table: Table, state: State, vehicle: Vehicle, spared: bool) -> dict[str, Harm]:
    """The rammer takes half, and so does each creature in harness unless it saves."""
    if spared:
        return {}
    harms = {HULL: damage.harm(vehicle, HULL, lambda total: in_full(total) // 2)}
    for name in vehicle.team():
        modifiers = [(vehicle.sheet.animals[name].reflex, "Reflex"), *state.bonuses("save", vehicle.name)]
        dc = 10 + vehicle.speed_ft // 10
        if table.check(
            Roll(vehicle.driver, f"Reflex save of the {name}", "team", modifiers, dc, naturals=True)
        ):
            harms[name] = damage.harm(vehicle, name, lambda total: in_full(total) // 4)
        else:
            harms[name] = damage.harm(vehicle, name, lambda total: in_full(total) // 2)
            vehicle.team_prone = True
    return harms


def _recoil(
    table: Table, state: State, vehicle: Vehicle, parts: Sequence[str], amounts: Sequence[int]
) -> None:
    for part, amount in zip(parts, amounts, strict=True):
        if amount:
            damage.suffer(table, state, vehicle, part, amount, "ramming")
    if vehicle.team_prone:
        table.tell("team", f"The team of {vehicle.name} goes down in the traces.")
        sudden_stop(table, state, vehicle)


def ram(table: Table, state: State, vehicle: Vehicle, target: Unit, bow_first: bool) -> None:
    table.tell("ramming", f"{vehicle.name} rams {target.name}.")
    table.outcome(f"rams {target.name}")
    own = _own_harms(table, state, vehicle, vehicle.sheet.ram and bow_first)
    roll = _ram_roll(state, vehicle, "ramming", vehicle.sheet.ram_dice)
    dealt, *taken = table.damage(roll, damage.harm(target), *own.values())
    damage.suffer(table, state, target, HULL, dealt, "ramming")
    _recoil(table, state, vehicle, list(own), taken)


def ram_solid(
    table: Table, state: State, vehicle: Vehicle, squares: Sequence[Square], first: bool, bow_first: bool
) -> bool:
    """Whether it breaks through. A fitted ram spares it on the first square, and from anything soft."""
    solids = {f"{x},{y}": state.ground.solids[x, y] for x, y in squares}
    title = next(iter(solids.values())).title
    table.tell("ramming", f"{vehicle.name} rams {title}.")
    table.outcome(f"rams {title}")
    hard = any(solid.hardness >= SOLID_HARDNESS for solid in solids.values())
    own = _own_harms(table, state, vehicle, vehicle.sheet.ram and bow_first and (first or not hard))
    # One roll strikes every square, so the way opens only if it destroys the strongest.
    needed = max(solid.hardness + solid.hp - state.wall_damage.get(key, 0) for key, solid in solids.items())
    roll = _ram_roll(state, vehicle, "ramming", vehicle.sheet.ram_dice)
    dealt, *taken = table.damage(roll, Harm(f"{title} at {next(iter(solids))}", (needed,)), *own.values())
    for key, solid in solids.items():
        state.wall_damage[key] = state.wall_damage.get(key, 0) + max(dealt - solid.hardness, 0)
    fallen = [
        s
        for s, (key, solid) in zip(squares, solids.items(), strict=True)
        if state.wall_damage[key] >= solid.hp
    ]
    if fallen:
        state.ground = structs.replace(state.ground, breached=(*state.ground.breached, *fallen))
    _recoil(table, state, vehicle, list(own), taken)
    if dealt >= needed:
        table.tell("ramming", f"{vehicle.name} smashes through {title}.")
        table.outcome("breaks through")
    elif hard:
        sudden_stop(table, state, vehicle)
    return dealt >= needed or not hard
