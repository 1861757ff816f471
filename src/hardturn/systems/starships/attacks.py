"""Arcs, ranges and attack rolls."""

from functools import lru_cache

from hardturn.core import grid, hiding
from hardturn.core.dice import parse
from hardturn.core.grid import Facing, Square
from hardturn.core.rolls import Modifier, Roll
from hardturn.core.table import Table
from hardturn.systems.starships.beams import release, take_hold
from hardturn.systems.starships.checks import EDGES, d20_with
from hardturn.systems.starships.damage import strike
from hardturn.systems.starships.sheets import Arc, Weapon
from hardturn.systems.starships.speed import TITLES
from hardturn.systems.starships.state import Battle, Crew, Ship, gap, gap_from


def covers(arc: Arc, at: Square, facing: Facing, square: Square) -> bool:
    """Arcs spread from a ship's middle square. Only a turret covers that square itself."""
    return arc == "turret" or (square != at and grid.in_arc(at, facing, arc, square))


def bears(ship: Ship, at: Square, facing: Facing, weapon: Weapon, target: Ship) -> bool:
    """Whether any part of the target is in the weapon's arc. Fighters in a dogfight ignore arcs."""
    if at == target.at and ship.size == target.size == "fighter":
        return True
    offset = (target.at[0] - at[0], target.at[1] - at[1])
    return _covers_hull(weapon.arc, facing, offset, target.facing, target.sheet.outline)


@lru_cache(maxsize=16_384)
def _covers_hull(arc: Arc, facing: Facing, offset: Square, its_facing: Facing, outline: Square) -> bool:
    return any(covers(arc, (0, 0), facing, square) for square in grid.hull(offset, its_facing, outline))


def can_hit(ship: Ship, at: Square, facing: Facing, weapon: Weapon, target: Ship) -> bool:
    """Whether the ship would have the target in range and in arc from this place."""
    (x, y), reach = target.at, weapon.reach
    near = reach + ship.sheet.radius + target.sheet.radius
    if abs(x - at[0]) > near or abs(y - at[1]) > near or not bears(ship, at, facing, weapon, target):
        return False
    return grid.distance(at, target.at) <= reach or gap_from(ship, at, facing, target) <= reach


def armor_class(state: Battle, ship: Ship) -> int:
    return ship.sheet.ac + sum([bonus for bonus, _ in state.bonuses("ac", ship.name)])


def attack_edges(state: Battle, ship: Ship, gunner: Crew, weapon: Weapon, target: Ship) -> list[Modifier]:
    edges = [(EDGES[state.rules.band(target.speed).attacks], TITLES[target.speed])]
    if target.dodging:
        edges.append((-1, "dodging"))
    if weapon.long_range and gap(ship, target) > weapon.range:
        edges.append((-1, "long range"))
    if state.effects:
        edges += state.edges("attack", gunner.name, ship.name)
        edges += [(-edge, effect) for edge, effect in state.edges("ac", target.name)]
    return edges


def attack_roll(state: Battle, ship: Ship, gunner: Crew, weapon: Weapon, target: Ship) -> Roll:
    dice, why = d20_with(attack_edges(state, ship, gunner, weapon, target))
    modifiers = [(gunner.sheet.gunnery, "Gunnery"), (weapon.bonus, weapon.name)]
    modifiers += state.bonuses("attack", gunner.name, ship.name)
    name = f"{weapon.name} at {target.name}{why}"
    return Roll(gunner.name, name, "attack", modifiers, armor_class(state, target), dice, "AC", naturals=True)


def verdict(roll: Roll, natural: int, total: int) -> str:
    return "critical hit" if natural == 20 else "hits" if roll.passes(natural, total) else "misses"


def fire(table: Table, state: Battle, ship: Ship, gunner: Crew, weapon: Weapon, target: Ship) -> None:
    hiding.reveal(table, state, ship.name)
    ship.fired.append(weapon.name)
    roll = attack_roll(state, ship, gunner, weapon, target)
    if weapon.tractor:
        release(table, state, ship, weapon.name)
        if table.check(roll):
            take_hold(table, state, ship, weapon.name, target)
            return
        result = "misses"
    else:
        result = table.read(roll, lambda natural, total: verdict(roll, natural, total))
    table.outcome(result)
    if table.listening:
        does = "scores a critical hit on" if result == "critical hit" else result
        table.tell("attack", f"{ship.name} {does} {target.name} with its {weapon.name}.")
    if result != "misses":
        dice = parse(weapon.damage) if result == "hits" else parse(weapon.damage).doubled_dice()
        bonuses = state.bonuses("damage", gunner.name, ship.name)
        damage = Roll(gunner.name, f"{weapon.name} damage", "damage", bonuses, dice=dice)
        strike(table, state, target, damage, weapon.name)
