"""From a scenario to the state before initiative, and what in it is probably not meant."""

from collections.abc import Iterator

from msgspec.structs import replace

from hardturn.core import names
from hardturn.core.dice import parse
from hardturn.core.schema import Mistake, Path
from hardturn.core.terrain import check_extent
from hardturn.systems.starships.hazards import Space, obstacles
from hardturn.systems.starships.sheets import (
    HELM,
    SPEEDS,
    Chart,
    CrewSheet,
    Encounter,
    ShipSheet,
)
from hardturn.systems.starships.state import Battle, Crew, Ship


def set_up(scenario: Encounter) -> Battle:
    check_extent(scenario.terrain)
    state = Battle(rules=scenario.rules, chart=Chart(scenario.terrain))
    for i, sheet in enumerate(scenario.ships):
        launch(state, sheet, ("ship", i))
    return state


def launch(state: Battle, sheet: ShipSheet, path: Path = ()) -> Ship:
    """Put a ship and its crew on the map."""
    crewed = replace(sheet, crew=sheet.crew or (CrewSheet(name=f"{sheet.name} pilot"),))
    sheet = with_stations_spelled(crewed)
    speed = sheet.speed or min("cruising", sheet.top_speed, key=SPEEDS.__getitem__)
    crew = [
        Crew(member, max(member.hp - member.damage, 0), member.station, member.hp) for member in sheet.crew
    ]
    hp = sheet.hp - sheet.damage
    ship = Ship(
        sheet=sheet,
        side=sheet.side,
        at=sheet.at,
        facing=sheet.facing,
        speed=speed,
        hp=hp,
        max_hp=sheet.hp,
        crew=crew,
    )
    if hp <= 0:
        raise Mistake((*path, "damage"), f"This would destroy {ship.name}. Give less than its {sheet.hp} hp.")
    for where, cause in contradictions(ship):
        raise Mistake((*path, *where), cause)
    for name in (ship.name, *(member.name for member in crew)):
        if name in state.ships or name in state.aboard:
            raise Mistake((*path, "name"), f'The name "{name}" is taken. Give each figure its own.')
    state.ships[ship.name] = ship
    state.aboard.update({member.name: ship.name for member in crew})
    return ship


def with_stations_spelled(sheet: ShipSheet) -> ShipSheet:
    """Each station spelled one way."""
    spellings = {HELM: HELM, "pilot": HELM}

    def spelled(station: str) -> str:
        return spellings.setdefault(names.fold(station), station)

    weapons = tuple(replace(weapon, station=spelled(weapon.station)) for weapon in sheet.weapons)
    crew = tuple(replace(member, station=spelled(member.station)) for member in sheet.crew)
    return replace(sheet, weapons=weapons, crew=crew)


def contradictions(ship: Ship) -> Iterator[tuple[Path, str]]:
    """What cannot be so, whether a scenario or the GM says it."""
    if SPEEDS[ship.speed] > SPEEDS[ship.sheet.top_speed]:
        yield ("speed",), f"{ship.name}'s top_speed is {ship.sheet.top_speed}. Raise that, or go slower."
    pilots = [i for i, member in enumerate(ship.crew) if member.station == HELM and member.hp]
    if len(pilots) > 1:
        first, second = (ship.crew[i].name for i in pilots[:2])
        yield ("crew", pilots[1]), f'{first} already has the helm. Give {second} another "station".'
    called = [names.fold(weapon.name) for weapon in ship.sheet.weapons]
    for i, weapon in enumerate(ship.sheet.weapons):
        if called[i] in called[:i]:
            yield ("weapon", i, "name"), f'{ship.name} has two weapons named "{weapon.name}". Rename one.'


def traps(scenario: Encounter) -> Iterator[Mistake]:
    state = set_up(scenario)
    for i, ship in enumerate(state.ships.values()):
        for where, cause in (*_crew_traps(ship), *_weapon_traps(state, ship), *_overlaps(state, ship)):
            yield Mistake(("ship", i, *where), cause)


def _crew_traps(ship: Ship) -> Iterator[tuple[Path, str]]:
    if ship.manning(HELM) is None and ship.sheet.top_speed != "docking":
        yield ("crew",), f'Nobody is at {ship.name}\'s helm, so it will drift. Give someone station = "helm".'


def _weapon_traps(state: Battle, ship: Ship) -> Iterator[tuple[Path, str]]:
    thresholds = [enemy.sheet.threshold for enemy in state.enemies_of(ship)]
    for i, weapon in enumerate(ship.sheet.weapons):
        gun = f"{ship.name}'s {weapon.name}"
        if ship.manning(weapon.station) is None:
            yield ("weapon", i, "station"), f'{gun} is unmanned. Put someone at "{weapon.station}".'
        if 0 < weapon.long_range <= weapon.range:
            yield ("weapon", i, "long_range"), f"{gun} gains nothing unless this is above {weapon.range}."
        if weapon.damage and thresholds and not parse(weapon.damage).at_least(max(min(thresholds), 1)):
            yield ("weapon", i, "damage"), f"{gun} needs a critical hit to pass any enemy's damage threshold."


def _overlaps(state: Battle, ship: Ship) -> Iterator[tuple[Path, str]]:
    for other in obstacles(ship, Space(state, ship, 0).under(ship.at, ship.facing))[:1]:
        yield ("at",), f"{ship.name} starts on top of {other.name}. Move one of them."
