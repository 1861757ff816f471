"""Crashes: avoiding one, ramming damage and collision damage."""

from hardturn.core import dice
from hardturn.core.facts import Attempted
from hardturn.core.rolls import Roll
from hardturn.core.table import Table
from hardturn.systems.flarefall import checks, damage, pushes
from hardturn.systems.flarefall.paths import Contact
from hardturn.systems.flarefall.state import Character, State, Unit, Vehicle


def dodger_of(state: State, obstacle: Unit | None) -> Character | None:
    """Who may roll to avoid a crash. Walls and vehicles without a pilot get no roll."""
    return state.characters.get(obstacle.pilot) if isinstance(obstacle, Vehicle) else obstacle


def hurts_crasher(crasher: Vehicle, obstacle: Unit | None) -> bool:
    """Whether the obstacle is at least half the crasher's size. A wall always is."""
    return obstacle is None or 2 * obstacle.sheet.size >= crasher.sheet.size


def avoids(table: Table, state: State, crasher: Vehicle, contact: Contact) -> bool:
    dodger = dodger_of(state, contact.unit)
    if dodger is None or not table.agrees(dodger.name, f"Try to avoid {crasher.name}?"):
        return False
    roll = checks.avoidance(state, crasher, dodger)
    avoided = table.check(roll) == (roll.who == dodger.name)
    table.record(Attempted("Avoid a crash", avoided))
    if avoided:
        table.outcome(f"misses {contact.name}")
        how = "dives clear of" if contact.unit is dodger else "swerves round"
        table.tell("avoid", f"{contact.name} {how} {crasher.name}.")
    return avoided


def crash(table: Table, state: State, crasher: Vehicle, contact: Contact, more_follow: bool) -> None:
    """`more_follow` if its victims may be in another crash in this step, so odds must keep all detail."""
    obstacle = contact.unit
    table.outcome(f"crashes into {contact.name}")
    table.tell("crash", f"{crasher.name} crashes into {contact.name}!")
    if obstacle is None:
        _ram_the_immovable(table, state, crasher, contact.name)
        hurt = []
    else:
        hurt = _hurt_all_on(table, state, obstacle, _roll(state, crasher, "ramming"), more_follow)
    if hurts_crasher(crasher, obstacle):
        hurt += _hurt_all_on(table, state, crasher, _roll(state, crasher, "collision"), more_follow)
    pushes.push_all(table, state, hurt, more_follow)


def crash_into_the_ground(table: Table, state: State, crasher: Vehicle) -> None:
    table.outcome(f"{crasher.name} crashes")
    table.tell("called-shot", f"{crasher.name} ploughs into the ground!")
    hurt = _hurt_all_on(table, state, crasher, _roll(state, crasher, "collision"), more_follow=False)
    _ram_the_immovable(table, state, crasher, "the ground")
    pushes.push_all(table, state, hurt, places_matter=False)


def _roll(state: State, crasher: Vehicle, kind: str) -> Roll:
    bonuses = state.bonuses("damage", crasher.name) if kind == "ramming" else ()
    thrown = dice.parse(state.rules.crash_dice)
    return Roll(crasher.pilot, f"{kind.capitalize()} damage", kind, bonuses, dice=thrown)


def _hurt_all_on(table: Table, state: State, body: Unit, roll: Roll, more_follow: bool) -> list[Unit]:
    return damage.deal(table, state, roll, [body, *state.riders(body)], roll.rule, more_follow)


def _ram_the_immovable(table: Table, state: State, crasher: Vehicle, name: str) -> None:
    total = table.read(_roll(state, crasher, "ramming"), lambda _, total: _Dust(total))
    table.tell("ramming", f"{name[0].upper()}{name[1:]} takes {total} damage, and only the dust moves.")


class _Dust(int):
    """Damage to the ground or a wall. No amount changes anything, so for odds they are all one reading."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Dust)

    def __hash__(self) -> int:
        return 0
