"""Tiny battles to stage. Ash, a player with Speed 3, acts before any NPC."""

import hardturn

NORTH, EAST, SOUTH, WEST = 1, 3, 5, 7
"""Faces of the d8 for a push."""
PISTOL = {"name": "Pistol", "damage": "1d10", "range": 20, "cost": 4}
RIFLE = {"name": "Rifle", "damage": "2d6", "range": 40, "cost": 5, "two_handed": True}


def player(name="Ash", **keys):
    return {"name": name, "player": True, "speed": 3, "vigor": 3} | keys


def npc(name="Grit", **keys):
    return {"name": name, "speed": 2, "vigor": 3} | keys


def vehicle(name="Buggy", side="Party", at=(0, 0), crew=None, **keys):
    crew = [player()] if crew is None else crew
    return {"name": name, "side": side, "at": list(at), "speed": 30, "size": 4, "hp": 8, "crew": crew} | keys


def on_foot(character, at, side="Raiders"):
    return character | {"side": side, "at": list(at)}


def raider(at=(10, 0), **keys):
    return on_foot(npc("Raider", **keys), at)


def wall(*line, **keys):
    return {"line": [list(point) for point in line], "width": 1} | keys


def scenario(*blocks, rules=None, goal=()):
    raw = {
        "system": "flarefall",
        "rules": rules or {},
        "goal": list(goal),
        "vehicle": [],
        "person": [],
        "terrain": [],
    }
    for block in blocks:
        raw["vehicle" if "crew" in block else "person" if "side" in block else "terrain"].append(block)
    return raw


def stage(*blocks, faces=(), rules=None, goal=(), **options):
    return hardturn.loads(scenario(*blocks, rules=rules, goal=goal), faces=list(faces), seed=1, **options)


def play(battle, *orders):
    """Give orders, and return what they logged as one text."""
    return "\n".join(entry.text for order in orders for entry in battle.give(order))


def finish_round(battle):
    told, number = [], battle.round
    while battle.round == number and battle.acting:
        told.append(play(battle, "end"))
    return "\n".join(told)


def at(battle, name):
    return tuple(battle.units[name]["at"])


def hp(battle, *names):
    return [battle.units[name]["hp"] for name in names]
