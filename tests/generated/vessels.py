"""Fair fights for the vessels rules: each side is the other turned half way round."""

import tomllib
from random import Random

from hardturn.files import catalog

LIBRARY = tomllib.loads((catalog.data_folder("vessels") / "library.toml").read_text(encoding="utf-8"))
SPEEDS = ("speed", "min_speed", "glide_speed")
OPPOSITE = {"NW": "SE", "N": "S", "NE": "SW"}


def _entry(name):
    entry = LIBRARY["vessel"][name]
    return _entry(entry["like"]) | entry if "like" in entry else entry


def _block(rng, speed):
    like = rng.choice(sorted(LIBRARY["vessel"]))
    entry = _entry(like)
    block = {"like": like, "altitude": rng.choice(["low", "medium", "medium", "high"])}
    block |= {key: entry[key] * speed for key in SPEEDS if key in entry}
    if not entry.get("creature") and rng.random() < 0.4:
        extra = rng.choice(["archer", "mage", "engineer", "boarder"])
        block["crew"] = [*entry["crew"], {"like": extra, "name": "{owner} passenger", "station": "deck"}]
    return block


def scenario(rng: Random, per_side: int = 2, speed: int = 1, rounds: int = 30) -> dict:
    vessels, terrain = [], []
    for number in range(per_side):
        block, facing = _block(rng, speed), rng.choice(list(OPPOSITE))
        x, y = (4 * number - 2 * per_side) * speed, -rng.randint(5, 9) * speed
        vessels.append(block | {"name": f"Red {number + 1}", "side": "Red", "at": [x, y], "facing": facing})
        vessels.append(
            block | {"name": f"Blue {number + 1}", "side": "Blue", "at": [-x, -y], "facing": OPPOSITE[facing]}
        )
    for _ in range(rng.choice([0, 0, 1, 2])):
        x, y = rng.randint(1, 8) * speed, rng.randint(-2, 2) * speed
        rock = {"kind": "rock", "reaches": rng.choice(["low", "medium"])}
        terrain += [rock | {"squares": [[x, y]]}, rock | {"squares": [[-x, -y]]}]
    rules = {
        "max_rounds": rounds,
        "gravity": rng.random() < 0.85,
        "diagonals": rng.choice(["alternating", "alternating", "flat"]),
        "surface": rng.choice(["ground", "water"]),
    }
    return {"title": "Generated", "system": "vessels", "rules": rules, "vessel": vessels, "terrain": terrain}
