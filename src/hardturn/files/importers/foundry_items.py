"""A Foundry actor's attacks. Before dnd5e 4 an item has its own figures, and since then it has activities."""

import re
from dataclasses import dataclass
from typing import Any

from hardturn.core.statblock import Attack, StatBlock
from hardturn.files.importers import fifth
from hardturn.files.importers.figures import (
    damage_dice,
    dig,
    feet,
    members,
    number,
    prose,
    text,
    truth,
    whole,
)


def figures_of(document: Any) -> Any:
    return dig(document, "system", "data")


@dataclass(frozen=True)
class _Wielder:
    stats: StatBlock
    proficiency: int
    casting: str

    def modifier(self, ability: str) -> int:
        return self.stats.abilities.get(self.casting if ability == "spellcasting" else ability, 0)

    def resolved(self, formula: str, bonus: int) -> str:
        """With the references that Foundry would fill in."""
        formula = re.sub(r"@abilities\.(\w+)\.mod", lambda found: str(self.modifier(found[1])), formula)
        return (
            re.sub(r"\[\w*\]", "", formula)
            .replace("@mod", str(bonus))
            .replace("@prof", str(self.proficiency))
        )


def read(stats: StatBlock, items: list[Any], proficiency: int, casting: str) -> None:
    routine = None
    for item in items:
        name, kind = text(dig(item, "name")), prose(dig(item, "type"))
        words = prose(dig(figures_of(item), "description.value"))
        if name.lower().startswith("multiattack"):
            routine = words
        elif kind in ("weapon", "feat"):
            attack = _attack(name, figures_of(item), _Wielder(stats, proficiency, casting))
            fifth.keep(stats, name, attack, words)
    if any(prose(dig(item, "type")) == "spell" for item in items):
        stats.left_out.append("spells")
    if routine is not None:
        fifth.read_multiattack(stats, _with_names(routine, items))


def _with_names(words: str, items: list[Any]) -> str:
    """A description may point at an item as `[[/item Bite]]` or by its id."""
    named = {f".{prose(dig(item, '_id'))}": prose(dig(item, "name")) for item in items}
    return re.sub(r"\[\[/item ([^\[\]]*)\]\](?:\{[^{}]*\})?", lambda link: named.get(link[1], link[1]), words)


def _attack(name: str, item: Any, wielder: _Wielder) -> Attack | None:
    activities = {prose(dig(one, "type")): one for one in reversed(members(dig(item, "activities")))}
    activity, action = activities.get("attack") or activities.get("save"), prose(dig(item, "actionType"))
    rolled = "attack" in activities or action in ("mwak", "rwak", "msak", "rsak")
    if not (rolled or activity or action == "save"):
        return None
    weapon_type, style = (
        prose(dig(item, "type.value", "weaponType")),
        prose(dig(activity, "attack.type.value")),
    )
    ranged = (
        action.startswith("r") or style == "ranged" or (not style and weapon_type.endswith(("r", "siege")))
    )
    bonus = _ability_bonus(item, activity, wielder, ranged)
    parts = _damage(item, activity, rolled)
    attack = Attack(
        name=name,
        damage=damage_dice([wielder.resolved(formula, bonus) for formula, _ in parts]),
        energy=fifth.energy(parts[0][1]) if parts else "",
        limited=bool(dig(item, "recharge.value", "uses.max") or dig(activity, "uses.max")),
    )
    if not rolled:
        return _resisted(attack, item, activity, wielder)
    attack.to_hit = (
        whole(
            wielder.resolved(
                prose(dig(activity, "attack.bonus") or dig(item, "attackBonus", "attack.bonus")), bonus
            )
        )
        or 0
    )
    if not truth(dig(activity or item, "attack.flat")):
        trained = prose(dig(item, "proficient")) != "0" and dig(item, "proficient") not in (False, "false")
        attack.to_hit += bonus + wielder.proficiency * trained + (whole(dig(item, "magicalBonus")) or 0)
    if ranged:
        reach = dig(item, "range") if dig(item, "range.value") else dig(activity, "range")
        attack.range_ft, attack.long_range_ft = _feet(reach, "value"), _feet(reach, "long")
    return attack


def _ability_bonus(item: Any, activity: Any, wielder: _Wielder, ranged: bool) -> int:
    if ability := prose(dig(activity, "attack.ability") or dig(item, "ability")):
        return wielder.modifier(ability)
    properties = dig(item, "properties")
    finesse = truth(dig(properties, "fin")) or "fin" in members(properties)
    if finesse or (activity and prose(dig(item, "type.value")) == "natural"):
        return max(wielder.modifier("str"), wielder.modifier("dex"))
    return wielder.modifier("dex" if ranged else "str")


def _damage(item: Any, activity: Any, rolled: bool) -> list[tuple[str, str]]:
    """Each formula, with its kind of damage."""
    magic = prose(dig(item, "magicalBonus"))
    if activity is None:
        pairs = [part for part in members(dig(item, "damage.parts")) if isinstance(part, list) and part]
        return [(prose(part[0]), prose(part[-1])) for part in pairs] + [(magic, "")] * bool(pairs)
    parts = [_part(part) for part in members(dig(activity, "damage.parts"))]
    base, kind = _part(dig(item, "damage.base"))
    if rolled and base and dig(activity, "damage.includeBase") not in (False, "false"):
        # Foundry adds the ability to a weapon's own dice, but not to a fixed amount.
        ability = "+@mod" if "@mod" not in base and re.search(r"d\d", base) else ""
        return [(base + ability, kind), (magic, ""), *parts]
    return parts


def _part(part: Any) -> tuple[str, str]:
    kind = prose(next(iter(members(dig(part, "types"))), ""))
    if truth(dig(part, "custom.enabled")):
        return prose(dig(part, "custom.formula")), kind
    faces = whole(dig(part, "denomination"))
    dice = f"{whole(dig(part, 'number')) or 1}d{faces}" if faces else ""
    return "+".join(filter(None, (dice, prose(dig(part, "bonus"))))), kind


def _resisted(attack: Attack, item: Any, activity: Any, wielder: _Wielder) -> Attack | None:
    save = dig(activity or item, "save")
    ability = dig(save, "ability")
    attack.save = prose(next(iter(members(ability)), ability))[:3]
    basis = prose(dig(save, "dc.calculation", "scaling")).replace("spellcasting", "spell")
    if basis in ("", "flat"):
        attack.dc = whole(dig(save, "dc.formula", "dc")) or 0
    else:
        attack.dc = 8 + wielder.proficiency + wielder.modifier(wielder.casting if basis == "spell" else basis)
    attack.range_ft = (
        _feet(dig(activity, "target.template"), "size")
        or _feet(dig(activity or item, "range"), "value")
        or _feet(dig(item, "target"), "value")
    )
    return attack if attack.save and attack.dc else None


def _feet(measure: Any, key: str) -> int:
    unit = prose(dig(measure, "units"))
    return feet(number(dig(measure, key)) or 0, unit)[0] if unit in ("", "ft", "m") else 0
