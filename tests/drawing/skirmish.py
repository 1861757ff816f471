"""A short battle whose every die is chosen."""

import hardturn

SHOT = "fire Laser at Hulk"


def ship(name, side, at, pilot, count, **more):
    laser = {"name": "Laser", "damage": "1d10", "range": 9, "arc": "turret"}
    crew = [{"name": pilot, "station": "helm", "initiative_count": count}]
    figures = {"size": "fighter", "hp": 17, "ac": 10, "speed": "docking", "facing": "N"}
    return {"name": name, "side": side, "at": at, "weapon": [laser], "crew": crew, **figures, **more}


def skirmish(gull="Gull", ghost=False, **more):
    ships = [ship(gull, "Traders", [0, 0], "Ana", 20), ship("Hulk", "Pirates", [0, 4], "Bo", 10)]
    if ghost:
        ships.append(ship("Ghost", "Traders", [30, 30], "Shade", 15, hidden=True))
    return hardturn.loads({"system": "starships", "title": "Skirmish", "ship": ships, **more}, seed=1)


def fought(battle):
    """Hulk's 17 hit points fall to 8 in round 1, nothing happens in round 2, and it dies in round 3."""
    # Two d20s, as an attack on a docking ship has advantage.
    for faces in ([15, 15, 9], None, [15, 15, 10]):
        if faces:
            battle.supply(faces)
            battle.give(SHOT)
        number = battle.round
        while battle.result is None and battle.round == number:
            if battle.acting != "Bo":
                battle.give("fly f1")
            battle.give("end")
    return battle
