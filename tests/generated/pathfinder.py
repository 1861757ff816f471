"""Mirrored, and so fair, Pathfinder battles drawn from the whole library."""

import tomllib
from importlib.resources import files

LIBRARY = tomllib.loads((files("hardturn.systems.pathfinder") / "data/library.toml").read_text("utf-8"))
VEHICLES = LIBRARY["vehicle"]
LANE = 16


def _entry(like):
    entry = VEHICLES[like]
    return _entry(entry["like"]) | entry if "like" in entry else entry


def _engines(rng, mounts):
    large, huge = mounts
    if not large:
        return []
    if not huge:
        return [{"like": rng.choice(["light-ballista", "cannon"])}]
    like = rng.choice(["light-ballista", "cannon", "heavy-ballista", "fiends-mouth-cannon"])
    count = rng.randint(1, 2)
    return [
        {"like": like, "name": f"{arc} bank", "arc": arc, "count": count} for arc in ("port", "starboard")
    ]


def _faster(entry, speed):
    faster = {key: entry[key] * speed for key in ("max_speed", "acceleration") if key in entry}
    usual = {"air": 90, "alchemical": 60, "magic": 60, "pushed": 30}
    faster["propulsion"] = [
        method | {"max_speed": usual[method["kind"]] * speed, "acceleration": 30 * speed}
        if method["kind"] in usual
        else method
        for method in entry["propulsion"]
    ]
    return faster | {"team": [animal | {"speed": 50 * speed} for animal in entry.get("team", [])]}


def _vehicle(rng, medium, speed):
    like = rng.choice([name for name in VEHICLES if _entry(name).get("type", "land") == medium])
    entry = _entry(like)
    engines = _engines(rng, entry["mounts"])
    easy = entry["propulsion"][0]["kind"] in ("pulled", "pushed")
    crew = [{"like": "pilot", "driving": rng.randint(12, 18) + (0 if easy else 8), "hp": rng.randint(16, 30)}]
    crew += [{"like": "gunner"}] * bool(engines)
    crew += [{"like": like} for like in rng.sample(["archer", "marine"], rng.randint(0, 1))]
    block = {"like": like, "weapon": engines, "crew": crew, "speed": rng.choice([0, 10, 20])}
    if medium == "air":
        block["altitude"] = rng.choice([30, 60, 90])
    if not entry.get("team"):
        block["ram"] = rng.random() < 0.3
    elif rng.random() < 0.5:
        block["team"] = [{"like": rng.choice(["heavy-horse", "camel", "ox", "centaur"]), "count": 2}]
    return block | _faster(entry, speed) if speed > 1 else block


def _terrain(rng, width, apart):
    terrain = []
    for _ in range(rng.randint(0, 2)):
        x, y = rng.randint(-width, width), rng.randint(-apart + 22, apart - 22)
        kind, size = rng.choice(["rock", "building", "incline"]), rng.randint(1, 3)
        for sign in (1, -1):
            terrain.append(
                {"kind": kind, "corners": [[sign * x, sign * y], [sign * (x + size), sign * (y + size)]]}
            )
    return terrain


def scenario(rng, per_side=2, speed=1, rounds=30):
    medium = rng.choice(["land", "land", "water", "air"])
    apart = rng.randint(26, 36) * speed
    vehicles = []
    for i in range(per_side):
        block, x = _vehicle(rng, medium, speed), LANE * i - LANE * (per_side - 1) // 2 + rng.randint(-2, 2)
        for side, sign, facing in (("Red", 1, "N"), ("Blue", -1, "S")):
            place = {
                "name": f"{side} {i + 1}",
                "side": side,
                "at": [sign * x, -sign * apart],
                "facing": facing,
            }
            vehicles.append(block | place)
    rules = {
        "max_rounds": rounds,
        "diagonals": rng.choice(["alternating", "flat"]),
        "wide_turns": rng.random() < 0.25,
    }
    if rng.random() < 0.5:
        rules["wind_toward"] = rng.choice(["E", "W"])
    terrain = _terrain(rng, LANE * per_side, apart)
    return {"system": "pathfinder", "rules": rules, "vehicle": vehicles, "terrain": terrain}
