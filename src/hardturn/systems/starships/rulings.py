"""What the GM's overrides do in this game."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from hardturn.core import names, victory
from hardturn.core.errors import Illegal
from hardturn.core.rolls import Harm, Roll, in_full
from hardturn.core.system import Rulings
from hardturn.core.table import Table
from hardturn.systems.starships.checks import d20_with, pilot_check
from hardturn.systems.starships.damage import destroy, harm_to, take
from hardturn.systems.starships.flight import snap_beams
from hardturn.systems.starships.setup import contradictions, launch, with_stations_spelled
from hardturn.systems.starships.sheets import HELM, ShipSheet
from hardturn.systems.starships.state import Battle, Crew, Ship
from hardturn.systems.starships.turns import next_turn, roll_initiative


def add(table: Table, state: Battle, sheet: ShipSheet) -> None:
    ship = launch(state, sheet)
    roll_initiative(table, state, ship)
    pilot = ship.manning(HELM)
    ship.flown = pilot is None or state.initiative.has_come_up(pilot.name)


def settle(table: Table, state: Battle) -> None:
    if {member.name: ship.name for ship in state.ships.values() for member in ship.crew} != state.aboard:
        raise Illegal("A crew cannot be replaced whole. Set one member's values, or remove a member.")
    for ship in state.ships.values():
        _settle_ship(table, state, ship)
    snap_beams(table, state)
    if state.is_able(state.initiative.acting):
        state.turn.at_helm &= state.actor.station == HELM
    else:
        victory.judge(table, state)
        next_turn(table, state)


def _settle_ship(table: Table, state: Battle, ship: Ship) -> None:
    _settle_hp(ship)
    ship.sheet = with_stations_spelled(ship.sheet)
    for member in ship.crew:
        _settle_hp(member)
        member.station = names.find(member.station, ship.stations()) or member.station
    for _, cause in contradictions(ship):
        raise Illegal(cause)
    if ship.hp:
        ship.loss_logged = False
    elif not ship.loss_logged:
        destroy(table, state, ship, "the GM")


def _settle_hp(unit: Ship | Crew) -> None:
    """A lower maximum takes hit points away, and hit points above the maximum raise it."""
    most = unit.max_hp if unit.max_hp != unit.sheet.hp else max(unit.max_hp, unit.hp)
    if most != unit.sheet.hp:
        unit.sheet = replace(unit.sheet, hp=most)
    unit.hp = max(0, min(unit.hp, most) if unit.damage is None else most - unit.damage)
    unit.damage, unit.max_hp = None, most


def check(table: Table, state: Battle, unit: str, skill: str, dc: int, modifier: int) -> bool:
    """A ship's check is made by its pilot. A skill that no sheet lists has only the modifier given."""
    ship = state.ships[state.aboard.get(unit, unit)]
    member = state.member(unit) if unit in state.aboard else ship.manning(HELM)
    if member is None:
        raise Illegal(f"Nobody is at {ship.name}'s helm. Name the crew member who makes the check.")
    stat, given = names.fold(skill), [(modifier, "GM")]
    if stat in ("pilot", "piloting"):
        return table.check(pilot_check(state, ship, member, "Pilot Check", "gm", dc, bonuses=given))
    sheet, who = member.sheet, (member.name, ship.name)
    known = {"gunnery": sheet.gunnery, "dex": sheet.dex, "dexterity": sheet.dex}
    dice, why = d20_with(state.edges("checks", *who))
    modifiers = [(known.get(stat, 0), skill), *state.bonuses("checks", *who), *given]
    return table.check(Roll(member.name, skill + why, "gm", modifiers, dc, dice))


def _halved(total: int) -> int:
    return in_full(total) // 2


def hurt(table: Table, state: Battle, roll: Roll, halves: Mapping[str, bool], kind: str) -> None:
    victims = [victim for victim in map(state.find, halves) if victim.hp]
    harms = [harm_to(victim, _halved if halves[victim.name] else in_full) for victim in victims]
    for victim, amount in zip(victims, table.damage(roll, *harms), strict=True):
        take(table, state, victim, amount, kind or "the GM")


def heal(table: Table, state: Battle, roll: Roll, units: Sequence[str], kind: str) -> None:
    patients = [state.find(unit) for unit in units]
    for patient, amount in zip(patients, table.damage(roll, *(Harm(unit) for unit in units)), strict=True):
        if isinstance(patient, Crew) and not patient.hp and amount:
            _make_way(state.ship_of(patient.name), patient)
        gained = min(amount, patient.sheet.hp - patient.hp)
        patient.hp += gained
        table.tell("gm", f"{patient.name} regains {gained} hp.", f"{patient.hp} of {patient.sheet.hp} hp")


def _make_way(ship: Ship, revived: Crew) -> None:
    """A pilot who comes round does not push aside whoever took the helm."""
    if revived.station == HELM and (pilot := ship.manning(HELM)):
        revived.station = pilot.sheet.station if pilot.sheet.station != HELM else "cabin"


RULINGS = Rulings(
    stats=("piloting", "hazard", "attack", "damage", "ac", "speed", "initiative", "checks"),
    has_advantage=True,
    joiners={"ship": ShipSheet},
    add=add,
    settle=settle,
    check=check,
    hurt=hurt,
    heal=heal,
)
