"""Who and what goes on to the next battle."""

from msgspec import structs

from hardturn.core.system import Survivors
from hardturn.systems.flarefall.sheets import Person, VehicleSheet
from hardturn.systems.flarefall.state import Character, State, Unit, Vehicle, full_hp


def survivors(state: State) -> Survivors:
    found = Survivors()
    sides = {character.side for character in state.characters.values() if character.hp}
    for vehicle in state.vehicles.values():
        riders = [rider for rider in state.riders(vehicle) if rider.hp]
        if not vehicle.hp:
            found.notes.append(f"Wrecked: {vehicle.name}.")
        elif riders or vehicle.side in sides:
            found.sheets.append(_vehicle(vehicle, riders))
        else:
            found.notes.append(f"Left behind with nobody aboard: {vehicle.name}.")
    for character in state.characters.values():
        if not character.hp:
            found.notes.append(f"Downed: {character.name}.")
        elif not character.aboard or not state.vehicles[character.aboard].hp:
            found.sheets.append(_on_foot(state, character))
    return found


def _lost(unit: Unit) -> int:
    return max(full_hp(unit.sheet) - unit.hp, 0)


def _vehicle(vehicle: Vehicle, riders: list[Character]) -> VehicleSheet:
    """With only boarders aboard it is their prize. The first listed pilots it."""
    held = not riders or any(rider.side == vehicle.side for rider in riders)
    side = vehicle.side if held else riders[0].side
    crew = tuple(
        structs.replace(rider.sheet, side=None if rider.side == side else rider.side, hp_lost=_lost(rider))
        for rider in sorted(riders, key=lambda rider: (rider.side != side, rider.name != vehicle.pilot))
    )
    moving = min(vehicle.sheet.moving, vehicle.sheet.speed_m) if crew else 0
    seats = max(vehicle.sheet.seats, len(crew))
    return structs.replace(
        vehicle.sheet, side=side, hp_lost=_lost(vehicle), crew=crew, moving=moving, seats=seats
    )


def _on_foot(state: State, character: Character) -> Person:
    keys = {key: value for key, value in structs.asdict(character.sheet).items() if key != "pilot"}
    x, y = state.place(character)
    keys.update(side=character.side, hp_lost=_lost(character), at=(round(x, 1), round(y, 1)))
    return Person(**keys)
