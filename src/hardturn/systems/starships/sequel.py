"""Who and what goes on to the next battle."""

from msgspec.structs import replace

from hardturn.core.system import Survivors
from hardturn.systems.starships.sheets import HELM
from hardturn.systems.starships.state import Battle


def survivors(state: Battle) -> Survivors:
    found = Survivors()
    for ship in state.ships.values():
        crew = [
            replace(one.sheet, station=one.station, damage=max(one.sheet.hp - one.hp, 0))
            for one in ship.crew
            if one.hp > 0
        ]
        if ship.hp <= 0 or not crew:
            found.notes.append(f"Lost with all aboard: {ship.name}.")
            continue
        found.notes += [f"Out of action: {one.name}." for one in ship.crew if one.hp <= 0]
        if ship.manning(HELM) is None and ship.sheet.top_speed != "docking":
            crew[0] = replace(crew[0], station=HELM)
        damage = max(ship.sheet.hp - ship.hp, 0)
        found.sheets.append(replace(ship.sheet, side=ship.side, damage=damage, crew=tuple(crew)))
    return found
