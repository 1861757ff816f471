"""Pathfinder vehicles as the PSRD data has them: every value a string, and much of it prose."""

import re
from collections.abc import Iterator
from typing import Any

from hardturn.core.statblock import HORSE_FT, Drive, Medium, StatBlock
from hardturn.files.importers.figures import (
    NotImportable,
    counted_before,
    damage_dice,
    dig,
    members,
    prose,
    size_named,
    text,
    whole,
)

TITLE = "PSRD vehicle"
LARGE_CREATURE_SQUARES = 4
_MEDIA: tuple[Medium, ...] = ("air", "land", "water")
_METHOD = re.compile(r"\b(muscle|current|alchemical|magic)\b[^(,]{0,12}?(?:\(([^()]*)\)|(?=,| and | or |$))")
_LISTED_FEET = re.compile(r"(?<![\d,-])(?<!- )(\d{1,5}) ?(?:ft|feet)\b\.?(?: ?\(([^()]*)\))?")


def recognises(raw: Any) -> bool:
    return prose(dig(raw, "url")).startswith("pfsrd:") or any(
        dig(raw, key) is not None for key in ("maximum_speed", "ramming_damage", "driving_check")
    )


def vehicles_in(raw: Any) -> Iterator[Any]:
    """A chapter may hold vehicles among its sections."""
    if _is_vehicle(raw):
        yield raw
    for section in members(dig(raw, "sections")):
        yield from vehicles_in(section)


def _is_vehicle(raw: Any) -> bool:
    return prose(dig(raw, "type")) == "vehicle" or dig(raw, "maximum_speed") is not None


def read(raw: Any) -> StatBlock:
    if not _is_vehicle(raw):
        raise NotImportable(
            f"It is a PSRD {text(dig(raw, 'type'))[:30] or 'page'}, not a vehicle's stat block."
        )

    def said(key: str) -> str:
        return prose(dig(raw, key))

    stats = StatBlock(
        name=text(dig(raw, "name")),
        collection="psrd",
        medium=next(
            (m for m in _MEDIA if m == said("vehicle_type") or f"/{m} vehicles" in said("url")), None
        ),
        size=size_named(said("size")),
        squares=whole(said("squares")),
        hp=whole(said("hp")),
        broken_at=whole(said("hp").partition("(")[2]),
        ac=whole(said("ac")),
        hardness=whole(said("hardness")),
        base_save=whole(said("base_save")),
        cmb=whole(said("cmb")),
        ram_damage=damage_dice(said("ramming_damage").split("(")[:1]),
        drives=list(_drives(said("propulsion"))),
        device=said("driving_device"),
        crew=whole(said("crew")),
        rowed_crew=whole(said("crew").partition(" or ")[2]),
        decks=whole(said("decks")),
        price_gp=whole(said("cost")),
    )
    if sides := re.search(r"(\d{1,4}) ?(?:ft|feet)\.? (?:by|x) (\d{1,4})", said("squares")):
        stats.width_ft, stats.length_ft = sorted(map(int, sides.groups()))
    if remark := said("hardness").partition("(")[2]:
        stats.left_out.append(remark.rstrip(")")[:100])
    _read_speeds(stats, said("maximum_speed"), said("acceleration"))
    _read_mounts(stats, said("weapons"))
    return stats


def _drives(propulsion: str) -> Iterator[Drive]:
    for method, detail in _METHOD.findall(propulsion)[:8]:
        squares = counted_before("squares?", detail) or 0
        if method in ("alchemical", "magic"):
            yield Drive(kind=method, squares=squares)
        elif method == "current":
            by_water = detail.startswith("water")
            yield Drive(kind="water" if by_water else "air", squares=squares, dirigible="dirigible" in detail)
            if detail.startswith("air and water"):
                yield Drive(kind="water")
        elif "pushed" in detail or "rower" in detail:
            yield Drive(kind="pushed", rowers=counted_before("(?:medium|rowers?)", detail) or 0)
        else:
            large = LARGE_CREATURE_SQUARES * (counted_before("large", detail) or 0)
            yield Drive(kind="pulled", squares=counted_before("medium", detail) or squares or large)


def _read_speeds(stats: StatBlock, top: str, acceleration: str) -> None:
    """Each may be one figure, a figure for each kind of propulsion, or a formula on the team's speed."""
    speeds, gains = _by_propulsion(top), _by_propulsion(acceleration)
    stats.speed_ft = max(speeds.values(), default=None)
    stats.acceleration_ft = max(gains.values(), default=None)
    if launch := re.search(r"\((\d{1,5}) ?(?:ft|feet)", acceleration):
        stats.launch_ft = int(launch[1])
    if len(speeds) > 1:
        stats.doubts["speed_ft"] = f'the faster of "{top[:100]}"'
    if "twice" in top and all(drive.kind != "pulled" for drive in stats.drives):
        stats.drives.insert(0, Drive(kind="pulled"))
    for drive in stats.drives:
        if drive.kind == "pushed":
            drive.speed_ft, drive.acceleration_ft = speeds.get("muscle"), gains.get("muscle")
        elif drive.kind == "pulled":
            less = re.search(r"(?:-|minus|less) ?(\d{1,3})", top)
            drive.drag_ft = int(less[1]) // 2 if less else 0
            drive.half_acceleration = "half" in acceleration
            if not speeds:
                drive.speed_ft = stats.speed_ft = max(2 * (HORSE_FT - drive.drag_ft), 0)
                stats.doubts["speed_ft"] = f"it depends on the team, taken to be horses of {HORSE_FT} ft"


def _by_propulsion(figures: str) -> dict[str, int]:
    """Feet by "muscle", or by "" for any other propulsion."""
    found: dict[str, int] = {}
    for amount, label in _LISTED_FEET.findall(figures):
        found.setdefault("muscle" if "muscle" in label and "current" not in label else "", int(amount))
    if not found and figures.isascii() and figures.isdigit() and (bare := whole(figures)):
        found[""] = bare
    return found


def _read_mounts(stats: StatBlock, weapons: str) -> None:
    large, huge = counted_before("large", weapons), counted_before("huge", weapons)
    if large or huge or "light ballista" in weapons:
        stats.mounts = (large or int(not huge), huge or 0)
    if weapons and weapons != "none":
        stats.left_out.append("weapons, as the file says only what could be fitted")
    for drive in stats.drives:
        drive.blocks_weapons = drive.kind == "pushed" and "being rowed" in weapons
