"""What a scenario may say but probably does not mean."""

from collections.abc import Iterator

from hardturn.core import grid
from hardturn.core.grid import Square
from hardturn.core.schema import Mistake, Path
from hardturn.systems.vessels.setup import posted_crew
from hardturn.systems.vessels.sheets import HELM, VesselSheet, VesselsScenario
from hardturn.systems.vessels.tables import Altitude, Rules
from hardturn.systems.vessels.terrain import Landscape


def traps(scenario: VesselsScenario) -> Iterator[Mistake]:
    landscape = Landscape(scenario.terrain)
    taken: dict[tuple[Altitude, Square], str] = {}
    for index, sheet in enumerate(scenario.vessels):
        path: Path = ("vessel", index)
        yield from _flying(scenario.rules, sheet, path)
        yield from _manning(sheet, path)
        yield from _place(scenario.rules, landscape, taken, sheet, (*path, "at"))


def _flying(rules: Rules, sheet: VesselSheet, path: Path) -> Iterator[Mistake]:
    name, glide_ft = sheet.name, sheet.glide_speed_ft
    minimum_ft = sheet.min_speed_ft if rules.gravity and not sheet.buoyant else 0
    if sheet.speed_ft * (2 if sheet.creature else 1) < minimum_ft:
        yield Mistake((*path, "min_speed"), f"{name} can never fly its Minimum Speed, so it must plummet.")
    if glide_ft is not None and glide_ft < minimum_ft:
        yield Mistake(
            (*path, "glide_speed"),
            f"{name}'s glide speed is below its minimum of {minimum_ft} ft, so without power it is doomed.",
        )
    if (glide_ft is None) != (sheet.glide_maneuverability is None):
        given, missing = ("glide_maneuverability", "glide_speed")[:: 1 if glide_ft is None else -1]
        yield Mistake(
            (*path, given), f'{name} has no "{missing}", so losing power leaves that rating as it is.'
        )
    if sheet.max_hp is not None and sheet.hp > sheet.max_hp:
        yield Mistake((*path, "hp"), f"{name} starts with more than its max_hp of {sheet.max_hp}.")


def _manning(sheet: VesselSheet, path: Path) -> Iterator[Mistake]:
    manned = {station for _, station in posted_crew(sheet)} | ({HELM} if sheet.creature else set())
    if sheet.fortitude and not sheet.creature:
        yield Mistake((*path, "fortitude"), f'{sheet.name} is a vehicle: its Fortitude is its "engineering".')
    if sheet.spells and not sheet.creature:
        yield Mistake((*path, "spell"), f"{sheet.name} is a vehicle. Give the spell to one of its crew.")
    if sheet.derelict and not sheet.crew:
        return
    if HELM not in manned and sheet.altitude != "ground" and sheet.mooring is None:
        yield Mistake((*path, "crew"), f'Nobody is at {sheet.name}\'s helm. Give someone station = "helm".')
    for index, weapon in enumerate(sheet.weapons):
        where = (*path, "weapon", index, "station")
        if weapon.station not in manned:
            yield Mistake(where, f'{weapon.name} is unmanned. Give someone station = "{weapon.station}".')
        elif weapon.station == HELM and weapon.arc != "front" and not sheet.creature:
            yield Mistake(
                where, f"The pilot can fire only to the front, and {weapon.name} faces {weapon.arc}."
            )


def _place(
    rules: Rules,
    landscape: Landscape,
    taken: dict[tuple[Altitude, Square], str],
    sheet: VesselSheet,
    path: Path,
) -> Iterator[Mistake]:
    hull, obstacles = grid.hull(sheet.at, sheet.facing, sheet.footprint), landscape.obstacles[sheet.altitude]
    others = [taken.setdefault((sheet.altitude, square), sheet.name) for square in hull]
    others += [landscape.terrain[index].title() for square in hull for index in obstacles.get(square, ())]
    if other := next((name for name in others if name != sheet.name), None):
        yield Mistake(
            path, f"{sheet.name} starts overlapping {other}, at the same altitude. Move one of them."
        )
    surface = landscape.surfaces.get(sheet.at, rules.surface)
    if sheet.altitude == "ground" and sheet.speed_ft and sheet.lands_on not in ("both", surface):
        yield Mistake(path, f'{sheet.name} starts stranded on {surface}. Move it, or change "lands_on".')
