"""Foundry VTT dnd5e actors. Before Foundry 10 their figures are under `data`, and since under `system`."""

import re
from typing import Any

from hardturn.core.statblock import Medium, Size, StatBlock
from hardturn.files.importers import fifth, foundry_items
from hardturn.files.importers.figures import (
    NotImportable,
    dig,
    feet,
    members,
    modifier,
    number,
    prose,
    size_named,
    text,
    truth,
    whole,
)
from hardturn.files.importers.foundry_items import figures_of

TITLE = "Foundry dnd5e actor"
_SIZES: dict[str, Size] = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_MEDIA: dict[str, Medium] = {"air": "air", "space": "air", "land": "land", "water": "water"}
_TRAVEL = {"air": "fly", "land": "walk", "water": "swim"}


def recognises(raw: Any) -> bool:
    return dig(raw, "type") is not None and (isinstance(figures_of(raw), dict) or dig(raw, "_id") is not None)


def read(raw: Any) -> StatBlock:
    kind, actor, items = prose(dig(raw, "type")), figures_of(raw), members(dig(raw, "items"))
    game = prose(dig(raw, "_stats.systemId", "flags.exportSource.system")) or "dnd5e"
    if game != "dnd5e":
        raise NotImportable(f"It is from Foundry's {game[:30]} system, and only dnd5e actors can be read.")
    if kind not in ("npc", "character", "vehicle") or dig(actor, "attributes") is None:
        raise NotImportable(f'It is a Foundry document of type "{kind[:30]}", not a creature or vehicle.')
    size = prose(dig(actor, "traits.size"))
    stats = StatBlock(
        name=text(dig(raw, "name")),
        collection="5e",
        creature=kind != "vehicle",
        size=_SIZES.get(size) or size_named(size),
        hp=whole(dig(actor, "attributes.hp.max")) or None,
        threshold=whole(dig(actor, "attributes.hp.dt")),
        hover=truth(dig(actor, "attributes.movement.hover")),
    )
    if stats.hp is None and (present := whole(dig(actor, "attributes.hp.value"))):
        stats.hp, stats.doubts["hp"] = present, "its present hit points, as the file has no maximum"
    proficiency = _proficiency(actor, items) if stats.creature else 0
    _read_abilities(stats, actor, proficiency)
    _read_armor(stats, dig(actor, "attributes.ac"), items)
    if not stats.creature:
        stats.medium = _MEDIA.get(prose(dig(actor, "vehicleType", "details.type")))
    _read_speed(stats, actor, items)
    if not stats.creature:
        _read_vehicle(stats, actor)
    casting = prose(dig(actor, "attributes.spellcasting"))
    foundry_items.read(stats, items[: fifth.MOST_ACTIONS], proficiency, casting)
    if stats.creature and (absent := [key for key in ("str", "dex") if key not in stats.abilities]):
        why = f"the file has no score for {' or '.join(absent)}, so 10 is used"
        stats.doubts["attacks"] = "; ".join(filter(None, (stats.doubts.get("attacks"), why)))
    return stats


def _proficiency(actor: Any, items: list[Any]) -> int:
    levels = sum(whole(dig(figures_of(item), "levels")) or 0 for item in items)
    return (max(whole(dig(actor, "details.cr")) or levels, 1) + 7) // 4


def _read_abilities(stats: StatBlock, actor: Any, proficiency: int) -> None:
    for short in (ability[:3] for ability in fifth.ABILITIES):
        score = dig(actor, f"abilities.{short}.value")
        # A vehicle has 0 for an ability that it lacks.
        if (bonus := modifier(score)) is not None and whole(score):
            stats.abilities[short] = bonus
            stats.saves[short] = bonus + proficiency * truth(dig(actor, f"abilities.{short}.proficient"))


def _read_armor(stats: StatBlock, armor: Any, items: list[Any]) -> None:
    method, fixed = prose(dig(armor, "calc")), whole(dig(armor, "override", "flat", "value"))
    if not stats.creature or (fixed and method in ("", "flat", "natural")):
        stats.ac = fixed or None
        return
    dex = stats.abilities.get("dex", 0)
    body, shield = 10 + dex, 0
    for item in map(figures_of, items):
        kind, value = prose(dig(item, "type.value", "armor.type")), whole(dig(item, "armor.value"))
        if value and truth(dig(item, "equipped")):
            value += whole(dig(item, "armor.magicalBonus")) or 0
            if kind == "shield":
                shield = value
            elif kind in ("light", "medium", "heavy", "natural"):
                body = value + {"medium": min(dex, 2), "heavy": 0}.get(kind, dex)
    unarmored = {"mage": 3, "draconic": 3, "unarmoredmonk": stats.abilities.get("wis", 0)}
    unarmored["unarmoredbarb"] = stats.abilities.get("con", 0)
    stats.ac = shield + (10 + dex + unarmored[method] if method in unarmored else body)
    stats.doubts["ac"] = f"AC {stats.ac} is worked out from Dexterity and worn armor, without active effects"


def _read_speed(stats: StatBlock, actor: Any, items: list[Any]) -> None:
    """From the first place that has one. Each version of the data model has its own."""
    movement, travel = dig(actor, "attributes.movement"), dig(actor, "attributes.travel")
    races = [dig(figures_of(item), "movement") for item in items if prose(dig(item, "type")) == "race"]
    oldest = " ".join(prose(dig(actor, f"attributes.speed{key}")) for key in ("", ".value", ".special"))
    sails = [number(dig(figures_of(item), "speed.value")) or 0 for item in items]
    places: list[tuple[dict[str, Any], str]] = [
        *(
            (
                {mode: number(dig(one, mode, f"speeds.{mode}")) for mode in fifth.MEDIA},
                prose(dig(one, "units")),
            )
            for one in (movement, *races[:1])
        ),
        (fifth.speeds_in(oldest), "ft"),
        ({"walk": max(sails, default=0)}, "ft"),
        (
            {mode: number(dig(travel, f"speeds.{medium}")) for medium, mode in _TRAVEL.items()},
            prose(dig(travel, "units")) or "mph",
        ),
    ]
    speeds, unit = next((place for place in places if any(place[0].values())), places[0])
    fifth.choose_speed(stats, speeds, unit or "ft")
    stats.hover = stats.hover or "hover" in oldest


def _read_vehicle(stats: StatBlock, actor: Any) -> None:
    story = prose(dig(actor, "details.biography.value"))
    speed = re.search(r"speed\W{0,4}(\d{1,5}(?:\.\d{1,3})?) ?(mph|ft|feet|km/h|kph)", story)
    if stats.speed_ft is None and speed:
        stats.speed_ft, how = feet(float(speed[1]), speed[2])
        stats.doubts["speed_ft"] = f"from its biography: {how or 'in feet'}"
    elif stats.speed_ft is None and stats.medium == "land":
        fifth.harness(stats)
    crew = re.search(
        r"crew\W{0,4}(\d{1,4})|(\d{1,4}) crew", f"{story} {prose(dig(actor, 'attributes.capacity.creature'))}"
    )
    stats.crew = whole(dig(actor, "crew.max")) or (int(crew[1] or crew[2]) if crew else None)
    sides = re.findall(r"(\d{1,4}) ?(?:ft|feet|')", prose(dig(actor, "traits.dimensions")))[:2]
    measured = [
        feet(amount, prose(dig(actor, f"traits.{key}.units")))[0]
        for key in ("beam", "keel")
        if (amount := number(dig(actor, f"traits.{key}.value")))
    ]
    for pair in (list(map(int, sides)), measured):
        if len(pair) == 2 and min(pair) > 0:
            stats.width_ft, stats.length_ft = sorted(pair)
