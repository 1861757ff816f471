"""Tiny battles. Ann drives Ours, heads north from (0, 0) and goes first; Bob drives Theirs and goes last."""

import hardturn
from hardturn.systems.pathfinder.propulsion import performance


def person(name, count, **keys):
    return {"name": name, "initiative_count": count} | keys


def ours(like="light-chariot", ann=None, others=(), **keys):
    crew = [person("Ann", 20, station="driver", **({"driving": 10} if ann is None else ann)), *others]
    return (
        {"name": "Ours", "side": "Red", "at": [0, 0], "crew": crew} | ({"like": like} if like else {}) | keys
    )


def theirs(like="light-chariot", at=(0, 40), bob=None, **keys):
    crew = [person("Bob", 1, station="driver", **({"driving": 10} if bob is None else bob))]
    return {"name": "Theirs", "side": "Blue", "like": like, "at": list(at), "crew": crew} | keys


def walker(at, name="Cal", count=5, **keys):
    return person(name, count, side="Blue", at=list(at), **({"hp": 100} | keys))


def engine_car(**keys):
    """Large, 2 squares by 2, with no team and no checks: 120 ft, gaining 30."""
    return ours(None, **({"footprint": [2, 2], "max_speed": 120, "acceleration": 30} | keys))


def wall(y, **keys):
    return {"line": [[-30, y], [30, y]]} | keys


def raw(*vehicles, creatures=(), terrain=(), **rules):
    blocks = {"vehicle": list(vehicles), "creature": list(creatures), "terrain": list(terrain)}
    return {"system": "pathfinder", "rules": rules} | blocks


def stage(*vehicles, faces=(), ask=False, **keys):
    return hardturn.loads(raw(*vehicles, **keys), faces=list(faces), seed=1, ask=ask)


def play(battle, *orders):
    return " ".join(entry.text for order in orders for entry in battle.give(order))


def vehicle(battle, name="Ours"):
    return battle.state.vehicles[name]


def figures(battle, name="Ours"):
    rating = performance(battle.state, vehicle(battle, name))
    return rating.max_speed_ft, rating.acceleration_ft


def needs(battle, order):
    return battle.preview(order).checks[0].needs
