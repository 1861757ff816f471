"""An imported stat block as a ship. These rules have no feet, so most of the conversion is a stand-in."""

import math
from collections.abc import Sequence

from hardturn.core.geometry import Point
from hardturn.core.library import Raw
from hardturn.core.statblock import Attack, Draft, Importer, StatBlock, by_size, given, usual_hp

SQUARE_FT = 20
_TOP_SPEEDS = ((100, "ramming"), (50, "attack"), (1, "cruising"), (0, "docking"))


def _draft(stats: StatBlock) -> Draft:
    draft = Draft("ship", stats)
    size = by_size(stats, "fighter", "fighter", "transport", "frigate", "cruiser")
    draft.guess("size", size, f"a stand-in for {stats.size or 'an unknown size'}")
    draft.take("hp", "hp", usual_hp(stats))
    draft.take("ac", "ac", 12)
    draft.take("threshold", "threshold")
    if stats.hardness and stats.threshold is None:
        draft.guess("threshold", stats.hardness, "its hardness")
    top = next(band for least, band in _TOP_SPEEDS if max(stats.speed_ft or 0, 0) >= least)
    if stats.speed_ft is None:
        draft.guess("top_speed", "attack", "the file gives no speed, so this is a stand-in")
    else:
        draft.guess("top_speed", top, f"a stand-in for {stats.speed_ft} ft a round")
        draft.explain("top_speed", stats.doubts.get("speed_ft"))
    weapons = [_weapon(attack, stats.creature) for attack in stats.attacks if not attack.save]
    draft.arm(weapons, f"a square is taken as {SQUARE_FT} ft, and the pilot fires everything")
    dex = stats.abilities.get("dex") if stats.creature else None
    piloting = dex if stats.piloting is None else stats.piloting
    pilot = given(name=stats.pilot or f"{stats.name} pilot", piloting=piloting, dex=dex)
    draft.guess("crew", [pilot], "the creature itself" if stats.creature else "every ship needs a pilot")
    draft.left_out += [attack.name for attack in stats.attacks if attack.save]
    draft.leave_out("crew", "ram_damage")
    draft.leave_out_multiattack()
    return draft


def _weapon(attack: Attack, natural: bool) -> Raw:
    return given(
        name=attack.name,
        damage=attack.damage,
        range=math.ceil(attack.range_ft / SQUARE_FT) or (1 if natural else None),
        long_range=math.ceil(attack.long_range_ft / SQUARE_FT) or None,
        arc=attack.arc,
        bonus=attack.to_hit,
    )


def _wall(points: Sequence[Point]) -> Raw:
    squares = [[math.floor(x + 0.5), math.floor(y + 0.5)] for x, y in points]
    line = [square for i, square in enumerate(squares) if not i or square != squares[i - 1]]
    return {"name": "the wall", "kind": "wall", "line": line}


IMPORTER = Importer(draft=_draft, room=lambda draft: 2, wall=_wall)
