"""Who and what goes on to the next battle."""

from msgspec.structs import replace

from hardturn.core.system import Survivors
from hardturn.systems.vessels.ratings import full_hp
from hardturn.systems.vessels.sheets import HELM, CrewSheet, VesselSheet
from hardturn.systems.vessels.state import Character, Sky, Unit, Vessel


def survivors(state: Sky) -> Survivors:
    found = Survivors()
    manned = {unit.side for unit in state.vessels.values() if unit.sheet.creature and _lives(unit)}
    manned |= {one.side for one in state.crew.values() if _lives(one) and _has_berth(state, one)}
    for vessel in state.vessels.values():
        crew = [person for person in state.aboard(vessel) if _lives(person)]
        if not _lives(vessel):
            found.notes.append(f"Lost: {vessel.name}.")
        elif not crew and vessel.side not in manned:
            found.notes.append(f"Left behind with nobody aboard: {vessel.name}.")
        else:
            found.sheets.append(_vessel(vessel, crew))
            down = (unit.name for unit in (vessel, *crew) if unit.hp < 1)
            found.notes += [f"{name} was at 0 hit points or below, and starts at 1." for name in down]
    for person in state.crew.values():
        if not _lives(person):
            found.notes.append(f"Dead: {person.name}.")
        elif not _has_berth(state, person):
            found.notes.append(f"Alive, but with no vessel: {person.name}.")
    return found


def _lives(unit: Unit) -> bool:
    return unit.health != "lost"


def _has_berth(state: Sky, person: Character) -> bool:
    return person.aboard in state.vessels and _lives(state.vessels[person.aboard])


def _wounds(unit: Unit) -> dict[str, int | None]:
    return {"hp": max(unit.hp, 1), "max_hp": full_hp(unit) if unit.hp < full_hp(unit) else None}


def _vessel(vessel: Vessel, crew: list[Character]) -> VesselSheet:
    """A vehicle with only boarders aboard is their prize, and someone takes an empty helm."""
    creature = vessel.sheet.creature
    held = creature or not crew or any(person.side == vessel.side for person in crew)
    side = vessel.side if held else crew[0].side
    sheets: list[CrewSheet] = [
        replace(one.sheet, station=one.station, side=None if one.side == side else one.side, **_wounds(one))
        for one in crew
    ]
    own = [i for i, one in enumerate(crew) if one.side == side]
    if own and not creature and all(crew[i].station != HELM for i in own):
        sheets[own[0]] = replace(sheets[own[0]], station=HELM)
    return replace(
        vessel.sheet,
        side=side,
        crew=tuple(sheets),
        derelict=not (crew or creature),
        powered=vessel.powered,
        loose=vessel.loose,
        **_wounds(vessel),
    )
