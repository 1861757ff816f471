"""An imported stat block as a vessel."""

import math

from hardturn.core.library import Raw
from hardturn.core.statblock import ABSENT, Attack, Draft, Importer, StatBlock, by_size, given, usual_hp
from hardturn.systems.vessels.sheets import HELM
from hardturn.systems.vessels.tables import SIZE_MODIFIER, SQUARE_FT, Rules, resized

USUAL_SPEED_FT = 60
USUAL_RANGE_FT = 120
RECHARGING_USES = 2
_SAVES = {"con": "fortitude", "dex": "reflex", "wis": "will"}
_ENERGIES = {"lightning": "electricity", "thunder": "sonic", "necrotic": "negative"}


def _draft(stats: StatBlock) -> Draft:
    draft = Draft("vessel", stats)
    # A spreadsheet of vessels gives sizes on the vessel scale, and every other file on the standard one.
    in_sheet = stats.collection == "spreadsheet"
    if in_sheet:
        draft.take("size", "size", "medium")
    else:
        draft.take("standard_size", "size", "large")
        size = resized(stats.size or "large", -Rules().size_offset)
        draft.guess("size", size, "the standard size on the vessel scale")
    draft.take("speed", "speed_ft", USUAL_SPEED_FT)
    _flight(draft)
    draft.take("hp", "hp", usual_hp(stats))
    size_bonus = SIZE_MODIFIER[stats.size or ("medium" if in_sheet else "large")]
    dex = stats.abilities.get("dex", 0)
    draft.put(creature=stats.creature, dex=dex or None)
    if stats.ac is not None:
        why = f"what AC {stats.ac} leaves after 10, size and Dexterity"
        draft.guess("armor", stats.ac - 10 - size_bonus - dex, why)
        draft.explain("armor", stats.doubts.get("ac"))
    elif not in_sheet:
        draft.guess("armor", 0, ABSENT)
    if stats.length_ft and stats.width_ft and stats.length_ft > SQUARE_FT:
        draft.put(footprint=[math.ceil(side / SQUARE_FT) for side in (stats.length_ft, stats.width_ft)])
    _arm(draft, size_bonus, dex)
    if stats.creature:
        draft.put(**{save: stats.saves.get(ability) or None for ability, save in _SAVES.items()})
        draft.guess("piloting", dex, "its Dexterity modifier")
    else:
        _man(draft)
    draft.leave_out("hardness", "threshold", "ram_damage")
    return draft


def _flight(draft: Draft) -> None:
    stats = draft.stats
    if stats.hover:
        draft.guess("maneuverability", "perfect", "it hovers")
    elif stats.creature:
        rating = by_size(stats, "good", "average", "average", "poor", "poor")
        draft.guess("maneuverability", rating, "the file gives none, so it goes by size")
    else:
        draft.guess("maneuverability", "average", ABSENT)
    if stats.medium in ("land", "water"):
        draft.guess("altitude", "ground", f"it goes by {stats.medium}, but these rules would let it take off")
        draft.put(lands_on="both" if stats.medium == "water" else None)
    elif stats.collection != "spreadsheet":
        draft.guess("min_speed", 0, "the file gives none, so it never stalls")


def _arm(draft: Draft, size_bonus: int, dex: int) -> None:
    stats, weapons, spells = draft.stats, list[Raw](), list[Raw]()
    for attack in stats.attacks:
        if attack.save and stats.creature:
            spells.append(_breath(attack))
            continue
        range_ft = attack.range_ft
        if not range_ft and stats.collection == "spreadsheet" and not stats.creature:
            range_ft = USUAL_RANGE_FT
            draft.explain("weapon", f"{attack.name} has no range, so {range_ft} ft is a stand-in")
        own = size_bonus + (dex if range_ft and stats.creature else 0)
        bonus = None if attack.to_hit is None else attack.to_hit - own
        weapon = given(name=attack.name, damage=attack.damage, range=range_ft or None, bonus=bonus)
        weapon |= given(arc=attack.arc, rate=attack.times if attack.times > 1 else None)
        weapons.append(weapon | given(scale="standard" if bonus is not None and not stats.creature else None))
    printed = any(attack.to_hit is not None for attack in stats.attacks)
    draft.arm(weapons, "Strength is already in each bonus and damage" if printed else "")
    if spells:
        why = f"an area strikes one target, and what recharges has {RECHARGING_USES} uses"
        draft.guess("spell", spells, why)


def _breath(attack: Attack) -> Raw:
    spell = given(
        name=attack.name,
        damage=attack.damage,
        range=attack.range_ft,
        energy=_ENERGIES.get(attack.energy, attack.energy),
        save=_SAVES.get(attack.save, "fortitude" if attack.save == "str" else "will"),
        dc=attack.dc,
        uses=RECHARGING_USES if attack.limited else None,
    )
    return spell | {"concentration": False}


def _man(draft: Draft) -> None:
    """The pilot can fire only to the front, so every other weapon gets a gunner."""
    stats = draft.stats
    draft.put(hands=stats.crew or None)
    posts = [attack.name for attack in stats.attacks if attack.arc not in ("", "front")]
    gunners = [{"name": f"{stats.name} gunner {n}", "station": post} for n, post in enumerate(posts, 1)]
    if gunners or stats.pilot or stats.piloting is not None:
        pilot = given(name=stats.pilot or f"{stats.name} pilot", station=HELM, piloting=stats.piloting)
        draft.guess("crew", [pilot, *gunners], "figures that the file does not give are the defaults")


IMPORTER = Importer(
    draft=_draft,
    room=lambda draft: draft.block.get("footprint", (0, 0))[1],
    map_scale=f"each square of the picture becomes one {SQUARE_FT}-ft square",
)
