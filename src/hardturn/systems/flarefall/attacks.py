"""Attacks, which always hit, and Called Shots."""

from hardturn.core import dice, hiding
from hardturn.core.facts import Attempted
from hardturn.core.geometry import heading_to
from hardturn.core.rolls import Roll
from hardturn.core.table import Table
from hardturn.systems.flarefall import checks, crashes, damage
from hardturn.systems.flarefall.ground import GRAZE_M
from hardturn.systems.flarefall.sheets import Weapon
from hardturn.systems.flarefall.state import Character, State, Unit, Vehicle


def weapon_named(state: State, character: Character, name: str) -> Weapon | None:
    for weapon in state.weapons(character):
        if weapon.name == name:
            return weapon
    return None


def has_hands_for(state: State, character: Character, weapon: Weapon) -> bool:
    return not (weapon.two_handed and character.drove_in_round == state.initiative.round)


def reaches(weapon: Weapon, gap_m: float) -> bool:
    return gap_m <= weapon.range_m + GRAZE_M


def attack(table: Table, state: State, attacker: Character, weapon: Weapon, target: Unit) -> None:
    _take_aim(table, state, attacker, target)
    if table.listening:
        table.tell("attack", f"{attacker.name} attacks {target.name} with {weapon.name}.")
    bonuses = state.bonuses("damage", attacker.name)
    roll = Roll(attacker.name, f"{weapon.name} damage", "attack", bonuses, None, dice.parse(weapon.damage))
    (amount,) = table.damage(roll, damage.harm(state, target))
    lost = damage.suffer(table, state, target, amount, weapon.name)
    if target.hp:
        table.outcome(f"{target.name} {'is hurt' if lost else 'loses no hit point'}")


def called_shot(table: Table, state: State, shooter: Character, weapon: Weapon, target: Vehicle) -> None:
    """The crash takes the place of the weapon's damage."""
    _take_aim(table, state, shooter, target)
    table.tell("called-shot", f"{shooter.name} lines up a Called Shot on {target.name} with {weapon.name}.")
    hit = table.check(checks.called_shot(state, shooter, target.name))
    table.record(Attempted("Called Shot", hit))
    if hit:
        crashes.crash_into_the_ground(table, state, target)
    else:
        table.outcome("misses")
        table.tell("called-shot", "The shot goes wide.")


def _take_aim(table: Table, state: State, attacker: Character, target: Unit) -> None:
    if attacker.at:
        attacker.facing = heading_to(attacker.at, state.place(target))
    if state.hidden:
        hiding.reveal(table, state, attacker.aboard)
        hiding.reveal(table, state, attacker.name)
