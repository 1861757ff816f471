"""Mirrored Flare Fall battles, drawn from the whole library."""

import tomllib
from random import Random

from hardturn.files import catalog

LIBRARY = tomllib.loads((catalog.data_folder("flarefall") / "library.toml").read_text(encoding="utf-8"))
LANE_M = 14


def scenario(rng: Random, per_side: int = 2, speed: int = 1, rounds: int = 30) -> dict:
    raw = {"system": "flarefall", "rules": _rules(rng, rounds), "vehicle": [], "person": [], "terrain": []}
    for lane in range(per_side):
        x, y = rng.randint(30, 55) * speed, (lane - (per_side - 1) / 2) * LANE_M
        kind, block = ("person", _person(rng)) if lane and rng.random() < 0.25 else _vehicle(rng, speed)
        # Whoever is listed first wins ties in initiative, so the sides take that in turn.
        for side, sign in rng.sample([("Red", -1), ("Blue", 1)], 2):
            placed = {"name": f"{side} {lane + 1}", "side": side, "at": [sign * x, sign * y]}
            facing = {"facing": "W" if sign > 0 else "E"} if kind == "vehicle" else {}
            raw[kind].append(block | placed | facing)
    for _ in range(rng.randint(0, per_side)):
        raw["terrain"] += _obstacles(rng, per_side, speed)
    return raw


def _rules(rng, rounds):
    house = [{}, {}, {}, {"crash_dice": "3d6"}, {"push": 3}, {"use_object_cost": 4}, {"called_shot_dc": 12}]
    return {"max_rounds": rounds} | rng.choice(house)


def _person(rng):
    return {"like": rng.choice(list(LIBRARY["person"])), "luck": rng.randint(0, 2)}


def _vehicle(rng, speed):
    like, entry = rng.choice(list(LIBRARY["vehicle"].items()))
    block = {"like": like, "speed": entry["speed"] * speed, "moving": rng.choice([0, 0, 10])}
    if rng.random() < 0.6:
        crew = [rng.choice(["driver", "ace", "scout", "raider"])]
        crew += rng.choices(list(LIBRARY["crew"]), k=rng.randint(0, min(2, entry["seats"] - 1)))
        block["crew"] = [{"like": who, "name": f"{{owner}} {who} {i + 1}"} for i, who in enumerate(crew)]
    return "vehicle", block


def _obstacles(rng, per_side, speed):
    x, y = rng.randint(6, 16) * speed, rng.uniform(-1, 1) * (per_side * LANE_M / 2 + 10)
    if rng.random() < 0.5:
        width = rng.randint(2, 8)
        return [{"kind": "rock", "at": [sign * x, sign * y], "width": width} for sign in (1, -1)]
    line = [(x, y), (x + rng.randint(-4, 4), y + rng.randint(4, 12))]
    return [{"line": [[sign * a, sign * b] for a, b in line]} for sign in (1, -1)]
