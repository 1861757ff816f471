"""5e SRD monsters, mounts and vehicles, as the 5e-database and Open5e collections have them."""

import re
from collections import Counter
from typing import Any

from hardturn.core import names
from hardturn.core.statblock import Attack, Size, StatBlock
from hardturn.files.importers import fifth
from hardturn.files.importers.figures import (
    DICE,
    NotImportable,
    damage_dice,
    dig,
    members,
    modifier,
    number,
    prose,
    size_named,
    text,
    truth,
    whole,
)

TITLE = "5e SRD"
_DRAWN = ("carriage", "cart", "chariot", "sled", "wagon")
# The equipment list gives no sizes, so these go by what the name means.
_SIZES: dict[Size, tuple[str, ...]] = {
    "medium": ("donkey", "mule", "mastiff", "pony"),
    "huge": ("elephant",),
    "gargantuan": ("galley", "keelboat", "longship", "sailing ship", "warship", "airship"),
}


def recognises(raw: Any) -> bool:
    keys = ("hit_points", "challenge_rating", "vehicle_category", "equipment_category", "index")
    return dig(raw, *keys) is not None


def read(raw: Any) -> StatBlock:
    if dig(raw, "hit_points", "challenge_rating") is not None:
        return _monster(raw)
    if dig(raw, "vehicle_category", "speed.quantity") is not None:
        return _mount_or_vehicle(raw)
    raise NotImportable("It is not a monster, mount or vehicle.")


def _mount_or_vehicle(raw: Any) -> StatBlock:
    name, category = text(dig(raw, "name")), prose(dig(raw, "vehicle_category"))
    speed = number(dig(raw, "speed.quantity"))
    if speed is None and not set(name.lower().replace(",", " ").split()) & set(_DRAWN) and "tack" in category:
        raise NotImportable("It is tack or upkeep, not a mount or vehicle.")
    stats = StatBlock(
        name=name,
        collection="5e",
        creature="mounts" in category,
        medium="water" if "water" in category else "air" if "airborne" in category else "land",
        size=next((size for size, such in _SIZES.items() if name.lower() in such), "large"),
        price_gp=whole(dig(raw, "cost.quantity")) if prose(dig(raw, "cost.unit")) == "gp" else None,
        doubts={"size": "the file gives none, so it goes by the name"},
    )
    fifth.choose_speed(stats, {"walk": speed}, prose(dig(raw, "speed.unit")))
    if speed is None and "drawn" in category:
        fifth.harness(stats)
    return stats


def _monster(raw: Any) -> StatBlock:
    armor = dig(raw, "armor_class")
    stats = StatBlock(
        name=text(dig(raw, "name")),
        collection="5e",
        creature=True,
        size=size_named(dig(raw, "size.name", "size", "meta")),
        hp=whole(dig(raw, "hit_points")),
        ac=whole(dig(armor[0], "value") if isinstance(armor, list) and armor else armor),
    )
    if isinstance(armor, list) and len(armor) > 1:
        stats.doubts["ac"] = "the first of several that the file gives"
    _read_abilities(stats, raw)
    speed = dig(raw, "speed")
    listed = {mode: number(dig(speed, mode)) for mode in fifth.MEDIA}
    fifth.choose_speed(stats, fifth.speeds_in(prose(speed)) if isinstance(speed, str) else listed)
    stats.hover = truth(dig(speed, "hover")) or "hover" in prose(dig(speed, "fly") or speed)
    _read_actions(stats, members(dig(raw, "actions"))[: fifth.MOST_ACTIONS])
    if isinstance(dig(raw, "actions"), str):
        stats.left_out.append("its actions, which the file has only as prose")
    traits = members(dig(raw, "special_abilities")) + members(dig(raw, "reactions"))
    stats.left_out += [text(dig(trait, "name"))[:60] for trait in traits[: fifth.MOST_ACTIONS]]
    if dig(raw, "legendary_actions"):
        stats.left_out.append("legendary actions")
    return stats


def _read_abilities(stats: StatBlock, raw: Any) -> None:
    trained = {
        prose(dig(entry, "proficiency.name", "name")): whole(dig(entry, "value"))
        for entry in members(dig(raw, "proficiencies"))
    }
    for ability in fifth.ABILITIES:
        short = ability[:3]
        if (bonus := modifier(dig(raw, ability, short))) is not None:
            stats.abilities[short] = bonus
            stats.saves[short] = (
                trained.get(f"saving throw: {short}") or whole(dig(raw, f"{ability}_save")) or bonus
            )


def _read_actions(stats: StatBlock, actions: list[Any]) -> None:
    routines = []
    for action in actions:
        name, words = text(dig(action, "name")), prose(dig(action, "desc"))
        if name.lower().startswith("multiattack"):
            routines.append(action)
            continue
        limited = dig(action, "usage") is not None or bool(re.search(r"recharge|/day", name.lower()))
        # A metallic dragon's breaths are options of one action.
        for option in members(dig(action, "options.from.options"))[:8] or [action]:
            own_name = text(dig(option, "name")) or name
            fifth.keep(stats, own_name, _attack(option, own_name, words, limited), words)
    for routine in routines[:1]:
        _read_multiattack(stats, routine)


def _attack(action: Any, name: str, words: str, limited: bool) -> Attack | None:
    parts = [
        (members(dig(part, "from.options", "from")) or [part])[0] for part in members(dig(action, "damage"))
    ]
    # A part with a DC of its own is a rider, such as poison, that a hit does not always deal.
    dealt = [part for part in parts if dig(part, "dc") is None] or parts
    amounts = [prose(dig(part, key)) for part in dealt or [action] for key in ("damage_dice", "damage_bonus")]
    attack = Attack(
        name=re.sub(r" \((?:Recharge|\d/Day).*", "", name, flags=re.IGNORECASE),
        damage=damage_dice(amounts),
        energy=fifth.energy(prose(dig(dealt[0], "damage_type.name"))) if dealt else "",
        limited=limited,
    )
    printed = re.search(r"([+-]\d{1,3}) to hit|attack roll: ([+-]\d{1,3})", words)
    attack.to_hit = int(printed[1] or printed[2]) if printed else whole(dig(action, "attack_bonus")) or None
    if attack.to_hit is None:
        return _resisted(attack, action, words)
    if not dealt and (
        hit := re.search(rf"hit: (\d{{1,4}})(?: \(({DICE})\))?[^.]*?(?:plus \d+ \(({DICE})\)|\.)", words)
    ):
        attack.damage = damage_dice([hit[2] or hit[1], hit[3]])
    if not words.startswith("melee") and (
        reach := re.search(r"ranged? (\d{1,5})(?: ft\.)?(?:/(\d{1,5}))?", words)
    ):
        attack.range_ft, attack.long_range_ft = int(reach[1]), int(reach[2] or 0)
    return attack


def _resisted(attack: Attack, action: Any, words: str) -> Attack | None:
    """A breath weapon, or the like."""
    printed = re.search(r"dc (\d{1,2}) (str|dex|con|int|wis|cha)", words)
    attack.dc = whole(dig(action, "dc.dc_value")) or (int(printed[1]) if printed else 0)
    attack.save = prose(dig(action, "dc.dc_type.name"))[:3] or (printed[2] if printed else "")
    if reach := re.search(
        r"(\d{1,5})[- ]f(?:oo|ee)?t\.?[- ](?:cone|line|long|radius)|within (\d{1,5})", words
    ):
        attack.range_ft = int(reach[1] or reach[2])
    return attack if attack.save and attack.dc else None


def _read_multiattack(stats: StatBlock, action: Any) -> None:
    choices = members(dig(action, "action_options.from.options"))
    steps = members(dig(action, "actions")) or [
        s for one in choices[:1] for s in members(dig(one, "items")) or [one]
    ]
    if not steps:
        fifth.read_multiattack(stats, prose(dig(action, "desc")))
        return
    times: Counter[str] = Counter()
    for step in steps:
        listed = prose(dig(step, "count"))
        fixed = whole(listed) if listed.removesuffix(".0").isdigit() else None
        times[names.fold(text(dig(step, "action_name"))).removesuffix("s")] += fixed or 1
        if fixed is None:
            stats.doubts["attacks"] = f'Multiattack gives "{listed[:40]}" attacks, taken as 1'
    for attack in stats.attacks:
        attack.times = max(times[names.fold(attack.name).removesuffix("s")], 1)
    if len(choices) > 1:
        stats.doubts["attacks"] = "Multiattack has several routines, and the first is taken"
