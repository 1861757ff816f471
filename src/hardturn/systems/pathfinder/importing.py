"""An imported stat block as a vehicle, or as a creature on foot."""

import math
from typing import get_args

from hardturn.core.library import Raw
from hardturn.core.statblock import (
    ABSENT,
    HORSE_FT,
    Draft,
    Drive,
    Importer,
    StatBlock,
    by_size,
    given,
    usual_hp,
)
from hardturn.systems.pathfinder.setup import USUAL_DRIVING
from hardturn.systems.pathfinder.tables import MATERIALS, RANK, SPACE, SQUARE_FT, Device

HORSE_SQUARES = SPACE["large"] ** 2
SQUARES_A_ROWER = 5
FASTEST_ON_FOOT_FT = 300
USUAL_RANGE_FT = 120
_SAVES = {"con": "fortitude", "dex": "reflex", "wis": "will"}


def _draft(stats: StatBlock) -> Draft:
    draft = _creature(stats) if stats.creature else _vehicle(stats)
    draft.leave_out("threshold")
    draft.leave_out_multiattack()
    draft.left_out += [attack.name for attack in stats.attacks if attack.save]
    return draft


def _creature(stats: StatBlock) -> Draft:
    draft = Draft("creature", stats)
    draft.take("size", "size", "large")
    if draft.block["size"] not in RANK:
        draft.guess("size", "tiny", "the smallest in these rules")
    draft.take("hp", "hp", usual_hp(stats))
    draft.take("ac", "ac", 10)
    draft.take("speed", "speed_ft", 30)
    if draft.block["speed"] > FASTEST_ON_FOOT_FT:
        draft.guess("speed", FASTEST_ON_FOOT_FT, "the most that these rules allow")
    if stats.medium in ("air", "water"):
        draft.explain("speed", f"its speed by {stats.medium}, though creatures here go on foot")
    draft.put(**{ability: stats.abilities.get(ability) for ability in ("str", "dex", "wis")})
    draft.put(**{save: stats.saves.get(ability) for ability, save in _SAVES.items()})
    rolled = [attack for attack in stats.attacks if not attack.save]
    best = max((attack.to_hit or 0 for attack in rolled), default=0)
    draft.guess("attack", best, "its best bonus to hit")
    draft.guess("cmb", best, "its attack bonus")
    draft.guess("cmd", 10 + best + stats.abilities.get("dex", 0), "10 + CMB + Dexterity")
    draft.arm(
        [
            given(
                name=a.name, damage=a.damage, range=a.range_ft or None, bonus=(a.to_hit or 0) - best or None
            )
            for a in rolled
        ]
    )
    return draft


def _vehicle(stats: StatBlock) -> Draft:
    draft = Draft("vehicle", stats)
    draft.take("type", "medium", "air" if stats.collection == "spreadsheet" else "land")
    squares = _hull(draft)
    for key, field in (("hp", "hp"), ("ac", "ac"), ("hardness", "hardness"), ("cmb", "cmb")):
        draft.take(key, field)
        if key not in draft.block:
            draft.explain(key, "the file gives none, so it follows from size and material")
    draft.put(broken_at=stats.broken_at, save=stats.base_save, ram_damage=stats.ram_damage)
    # Here `speed` is how fast a vehicle is going as the battle starts.
    if "speed" in stats.understood:
        del stats.cells["speed"]
    _propel(draft, squares)
    draft.put(
        device=next((device for device in get_args(Device) if device.rstrip("s") in stats.device), None),
        complement=stats.crew,
        rowed_complement=stats.rowed_crew,
        mounts=list(stats.mounts or ()),
        decks=stats.decks,
        price=stats.price_gp,
    )
    if "device" not in draft.block:
        draft.explain("device", "the file names none that is known, so it follows from the propulsion")
    _arm(draft)
    return draft


def _hull(draft: Draft) -> int:
    stats = draft.stats
    sides = [math.ceil(feet / SQUARE_FT) for feet in (stats.length_ft, stats.width_ft) if feet]
    squares: int = stats.squares or (math.prod(sides) if sides else by_size(stats, 2, 4, 8, 16, 48))
    draft.put(squares=squares, footprint=sides)
    if not sides:
        draft.explain("squares", "the file has no measurements, so its shape is a stand-in for its size")
    hard = (stats.hardness, stats.hp) == (
        MATERIALS["metal"].hardness,
        MATERIALS["metal"].hp_per_square * squares,
    )
    material = "metal" if hard else "leather" if stats.hardness == 0 else "wood"
    draft.guess("material", material, "the file names none, and any listed figures win over it")
    return squares


def _propel(draft: Draft, squares: int) -> None:
    stats = draft.stats
    drives = stats.drives or [Drive(kind="magic")]
    team = next((drive for drive in drives if drive.kind == "pulled"), None)
    if not team or len(drives) > 1:
        draft.take("max_speed", "speed_ft", 60)
        draft.take("acceleration", "acceleration_ft", min(30, draft.block["max_speed"]))
        draft.put(launch=stats.launch_ft)
    methods = [_method(drive, drives, squares) for drive in drives]
    if stats.drives:
        draft.put(propulsion=methods)
    else:
        draft.guess("propulsion", methods, f"{ABSENT} that keeps its speed in any wind")
    if any("stowed" in method for method in methods):
        draft.explain("propulsion", "it starts with one means stowed")
    if team:
        # A 5e horse's speed is for one move, which is what the team's speed means here too.
        pace = team.speed_ft if team.speed_ft and stats.collection == "5e" else HORSE_FT
        horses = {
            "name": "Horse",
            "count": math.ceil((team.squares or squares) / HORSE_SQUARES),
            "speed": pace,
        }
        draft.guess("team", [horses], "its speed depends on the team, taken to be just enough horses")


def _method(drive: Drive, drives: list[Drive], squares: int) -> Raw:
    kinds = {other.kind for other in drives}
    method = given(
        kind=drive.kind,
        squares=drive.squares or None,
        dirigible=drive.dirigible,
        drag=drive.drag_ft or None,
        half_acceleration=drive.half_acceleration,
        blocks_weapons=drive.blocks_weapons,
        stowed=(drive.blocks_weapons and "air" in kinds) or (drive.kind == "air" and "pulled" in kinds),
    )
    if drive.kind == "pushed":
        rowers = drive.rowers or math.ceil(squares / SQUARES_A_ROWER)
        method |= given(rowers=rowers, max_speed=drive.speed_ft, acceleration=drive.acceleration_ft)
    return method


def _arm(draft: Draft) -> None:
    stats = draft.stats
    rolled = [attack for attack in stats.attacks if not attack.save]
    engines = [
        given(name=a.name, damage=a.damage, range=a.range_ft or USUAL_RANGE_FT, arc=a.arc, bonus=a.to_hit)
        for a in rolled
    ]
    draft.arm(
        engines, f"each is a Large engine that needs no loading, of {USUAL_RANGE_FT} ft if no range is given"
    )
    if engines or stats.pilot or stats.piloting is not None:
        driving = USUAL_DRIVING if stats.piloting is None else stats.piloting
        driver = {"name": stats.pilot or f"{stats.name} driver", "station": "driver", "driving": driving}
        gunners = [
            {"name": f"{stats.name} gunner {n}", "station": a.name}
            | given(attack=None if a.to_hit is None else 0)
            for n, a in enumerate(rolled, 1)
        ]
        draft.guess("crew", [driver, *gunners], "figures that the file does not give are stand-ins")


IMPORTER = Importer(draft=_draft, room=lambda draft: math.isqrt(draft.block.get("squares", 0)))
