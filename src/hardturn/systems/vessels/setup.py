"""From a scenario to the state before initiative."""

from collections.abc import Iterable

from msgspec import structs

from hardturn.core.names import fold
from hardturn.core.scenario import Block
from hardturn.core.schema import Mistake, Path
from hardturn.core.terrain import check_extent
from hardturn.systems.vessels.sheets import (
    DECK,
    HELM,
    PILOTS_KEYS,
    SADDLE,
    CrewSheet,
    VesselSheet,
    VesselsScenario,
    station_named,
)
from hardturn.systems.vessels.state import Character, Sky, Vessel
from hardturn.systems.vessels.terrain import Landscape


def set_up(scenario: VesselsScenario) -> Sky:
    if not scenario.vessels:
        raise Mistake(("vessel",), "A battle needs at least one [[vessel]].")
    check_extent(scenario.terrain)
    state = Sky(rules=scenario.rules, landscape=Landscape(scenario.terrain))
    for index, sheet in enumerate(scenario.vessels):
        launch(state, sheet, ("vessel", index))
    return state


def launch(state: Sky, sheet: VesselSheet, path: Path = ()) -> Vessel:
    """Put a vessel and its crew on the map."""
    _claim_name(state, sheet.name, (*path, "name"))
    _check_distinct(sheet.weapons, (*path, "weapon"))
    _check_distinct(sheet.spells, (*path, "spell"))
    under_way = sheet.altitude != "ground" and sheet.mooring is None
    usual_ft = sheet.min_speed_ft if under_way else 0
    vessel = state.vessels[sheet.name] = Vessel(
        name=sheet.name,
        side=sheet.side,
        colours=sheet.side,
        sheet=structs.replace(sheet, crew=(), hp=sheet.max_hp or sheet.hp, max_hp=None),
        hp=sheet.hp,
        at=sheet.at,
        facing=sheet.facing,
        altitude=sheet.altitude,
        powered=sheet.powered,
        moored=sheet.mooring is not None,
        loose=sheet.loose,
        last_round_ft=usual_ft if sheet.starting_speed_ft is None else sheet.starting_speed_ft,
    )
    for index, (member, station) in enumerate(posted_crew(sheet)):
        _check_distinct(member.weapons + sheet.weapons, (*path, "crew", index, "weapon"))
        _check_distinct(member.spells, (*path, "crew", index, "spell"))
        embark(state, vessel, member, station, (*path, "crew", index))
    state.muster(vessel)
    return vessel


def posted_crew(sheet: VesselSheet) -> list[tuple[CrewSheet, str]]:
    """Everyone aboard, with their station. The first without one takes the helm, if it is free."""
    crew = list(sheet.crew)
    if not (crew or sheet.creature or sheet.derelict):
        crew = [CrewSheet(name=f"{sheet.name[:54]} pilot")]
    seat = SADDLE if sheet.creature else HELM
    posts = [
        seat if (named := station_named(member.station)) in (HELM, "rider") else named for member in crew
    ]
    if seat not in posts and "" in posts:
        posts[posts.index("")] = seat
    if HELM in posts:
        crew[posts.index(HELM)] = _as_pilot(crew[posts.index(HELM)], sheet)
    return [(member, post or DECK) for member, post in zip(crew, posts, strict=True)]


def _as_pilot(member: CrewSheet, vehicle: VesselSheet) -> CrewSheet:
    """A vehicle has no skill or initiative of its own, so any that its block gives are its pilot's."""
    given = {key: value for key, usual in PILOTS_KEYS.items() if (value := getattr(vehicle, key)) != usual}
    return structs.replace(member, **given)


def embark(state: Sky, vessel: Vessel, sheet: CrewSheet, station: str, path: Path = ()) -> Character:
    _claim_name(state, sheet.name, (*path, "name"))
    person = state.crew[sheet.name] = Character(
        name=sheet.name,
        side=sheet.side or vessel.side,
        sheet=structs.replace(sheet, hp=sheet.max_hp or sheet.hp, max_hp=None),
        hp=sheet.hp,
        aboard=vessel.name,
        station=station,
        secured=sheet.secured,
    )
    vessel.passengers += (person.name,)
    if station == HELM and not vessel.pilot:
        vessel.pilot = person.name
    return person


def _claim_name(state: Sky, name: str, path: Path) -> None:
    if name in state.vessels or name in state.crew:
        raise Mistake(path, f'The name "{name}" is used twice. Give every vessel and character its own.')


def _check_distinct(blocks: Iterable[Block], path: Path) -> None:
    seen = set()
    for block in blocks:
        if fold(block.name) in seen:
            raise Mistake(
                path, f'Two are named "{block.name}". Give each its own name, so that orders can pick one.'
            )
        seen.add(fold(block.name))
