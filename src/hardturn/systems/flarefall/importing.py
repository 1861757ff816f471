"""An imported stat block as a vehicle, or as someone on foot."""

import math

from hardturn.core.statblock import (
    METRES_PER_FOOT,
    Draft,
    Importer,
    StatBlock,
    by_size,
    given,
    usual_hp,
)

USUAL_THRESHOLD = 5
USUAL_SPEED_FT = 60
USUAL_RANGE_M = 30
MOST_SEATS = 200
MAP_SQUARE_M = 1.5


def _metres(feet: float) -> float:
    return round(feet * METRES_PER_FOOT, 1)


def _draft(stats: StatBlock) -> Draft:
    draft = Draft("person" if stats.creature else "vehicle", stats)
    _toughness(draft)
    across_m = (
        _metres(math.sqrt(stats.length_ft * stats.width_ft)) if stats.length_ft and stats.width_ft else 0
    )
    why = (
        "its length and width, averaged" if across_m else f"a stand-in for {stats.size or 'an unknown size'}"
    )
    draft.guess("size", across_m or by_size(stats, 1, 3, 5, 8, 12), why)
    key, feet = (
        "stride" if stats.creature else "speed",
        USUAL_SPEED_FT if stats.speed_ft is None else stats.speed_ft,
    )
    why = (
        "the file gives no speed, so this is a stand-in" if stats.speed_ft is None else f"{feet} ft in metres"
    )
    draft.guess(key, max(_metres(feet), int(stats.creature)), why)
    draft.explain(key, stats.doubts.get("speed_ft"))
    if stats.medium in ("air", "water"):
        draft.explain(key, f"it goes by {stats.medium}, but here it stays on the ground")
    if stats.creature:
        draft.guess("speed", max(stats.abilities.get("dex", 0), 0), "its Dexterity modifier, or 0")
        if "speed" in stats.understood:
            del stats.cells["speed"]
    else:
        draft.guess(
            "seats", min((stats.crew or 3) + 1, MOST_SEATS), "a pilot and the crew, or 4 if none is given"
        )
        if stats.pilot:
            draft.put(crew=[{"name": stats.pilot}])
    usual_m = 1 if stats.creature else USUAL_RANGE_M
    weapons = [
        given(name=attack.name, damage=attack.damage, range=_metres(attack.range_ft) or usual_m)
        for attack in stats.attacks
        if not attack.limited
    ]
    draft.arm(weapons, f"ranges are in metres, {usual_m} where none is given, and there is no roll to hit")
    draft.left_out += [attack.name for attack in stats.attacks if attack.limited]
    draft.leave_out("ac", "hardness", "threshold", "ram_damage", "piloting")
    draft.leave_out_multiattack()
    return draft


def _toughness(draft: Draft) -> None:
    """A hit point here is worth a threshold of damage, so the two multiply to the file's figure."""
    stats = draft.stats
    damage = stats.hp or usual_hp(stats)
    threshold = USUAL_THRESHOLD * (2 if damage > 100 else 1)
    whose = "the file's" if stats.hp else "a stand-in of"
    draft.guess("hp", math.ceil(damage / threshold), f"{whose} {damage} hit points, over the threshold")
    draft.guess("threshold", threshold, "a stand-in")


IMPORTER = Importer(
    draft=_draft,
    room=lambda draft: math.ceil(draft.block.get("size", 0)),
    map_square=MAP_SQUARE_M,
    map_scale=f"each square of the picture is taken as {MAP_SQUARE_M} m",
)
