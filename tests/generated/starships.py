"""Mirrored starship battles, drawn from the whole library."""

import tomllib
from random import Random

from hardturn.core import grid
from hardturn.files import catalog
from hardturn.systems.starships.sheets import SIZES, SPEEDS, Rules

LIBRARY = tomllib.loads((catalog.data_folder("starships") / "library.toml").read_text(encoding="utf-8"))
ARMED = [name for name, entry in LIBRARY["ship"].items() if "weapon" in entry and entry["size"] != "station"]
FILES = 4
APART = 7


def scenario(rng: Random, per_side: int = 2, speed: int = 1, rounds: int = 30) -> dict:
    """Blue is Red turned half way round the origin. Each side has at least one armed ship that can move."""
    front = rng.randint(7, 12) * speed
    ships = []
    for i in range(per_side):
        like = rng.choice(list(LIBRARY["ship"]) if i else ARMED)
        x, y = (i % FILES) * APART - rng.randint(6, 7), -front - (i // FILES) * APART
        facing = rng.choice(("N", "N", "NE", "NW"))
        block = _ship(rng, like, speed)
        ships.append(block | {"name": f"Red {i + 1}", "side": "Red", "at": [x, y], "facing": facing})
        mirrored = {"at": [-x, -y], "facing": grid.turned(facing, 4)}
        ships.append(block | {"name": f"Blue {i + 1}", "side": "Blue"} | mirrored)
    rules = {"max_rounds": rounds, "speed_change_dc": rng.choice(("examples", "formula"))}
    for name in SPEEDS:
        rules[name] = {"squares": [squares * speed for squares in Rules().band(name).squares]}
    return {"system": "starships", "rules": rules, "ship": ships, "terrain": _asteroids(rng, front, speed)}


def _ship(rng, like, speed):
    entry = LIBRARY["ship"][like]
    pilot, *others = entry["crew"]
    weapons = []
    for weapon in entry.get("weapon", ()):
        figures = LIBRARY["weapon"][weapon["like"]] | weapon
        weapons.append(weapon | {key: figures.get(key, 0) * speed for key in ("range", "long_range")})
    return {
        "like": like,
        "speed": rng.choice(list(SPEEDS)[: SPEEDS[entry.get("top_speed", "ramming")] + 1][-3:]),
        "weapon": weapons,
        "crew": [pilot | {"like": rng.choice(("rookie", "veteran", "ace"))}, *others],
    }


def _asteroids(rng, front, speed):
    terrain = []
    for _ in range(rng.randint(0, 4)):
        x, y = rng.randint(-12, 12) * speed, rng.randint(0, front - 5)
        rock = {"size": rng.choice(list(SIZES)), "radius": rng.randint(0, 1)}
        terrain += [rock | {"at": [x, y]}, rock | {"at": [-x, -y]}]
    return terrain
