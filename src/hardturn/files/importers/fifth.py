"""What 5e stat blocks have in common, whichever tool they come from."""

import re
from collections.abc import Mapping

from hardturn.core.statblock import Attack, Drive, Medium, StatBlock
from hardturn.files.importers.figures import COUNT, count, feet, number

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
ENERGIES = (
    "acid",
    "cold",
    "fire",
    "lightning",
    "thunder",
    "poison",
    "necrotic",
    "radiant",
    "force",
    "psychic",
)
MOST_ACTIONS = 200
DRAFT_HORSE_FT = 40
MEDIA: dict[str, Medium] = {"fly": "air", "walk": "land", "swim": "water", "burrow": "land", "climb": "land"}


def speeds_in(words: str) -> dict[str, float]:
    """From "30 ft., fly 80 ft. (hover)"."""
    found: dict[str, float] = {}
    for mode, amount in re.findall(rf"(?:({'|'.join(MEDIA)}) )?(\d{{1,5}}) ?(?:ft|feet)", words):
        found.setdefault(mode or "walk", number(amount) or 0)
    return found


def choose_speed(stats: StatBlock, speeds: Mapping[str, float | None], unit: str = "ft") -> None:
    """Its flying speed if it has one, or else the faster of walking and swimming."""
    able = {mode: speed for mode in MEDIA if (speed := speeds.get(mode)) and speed > 0}
    if not able:
        stats.speed_ft = 0 if stats.creature and 0 in speeds.values() else None
        return
    usual = [mode for mode in able if mode in ("walk", "swim")] or list(able)
    mode = "fly" if "fly" in able else max(usual, key=able.__getitem__)
    stats.medium = stats.medium or MEDIA[mode]
    stats.speed_ft, how = feet(able[mode], unit)
    if how:
        stats.doubts["speed_ft"] = how
    stats.left_out += [f"{other} speed {able[other]:g} {unit}" for other in able if other != mode]


def read_multiattack(stats: StatBlock, words: str) -> None:
    """From "three attacks: one with its bite and two with its claws", or "makes two Rend attacks"."""
    routine = re.split(r"\.|,? or ", words.partition("makes")[2])[0]
    weapons = [attack for attack in stats.attacks if not attack.save]
    named = False
    for attack in weapons:
        stem = re.escape(attack.name.lower().partition(" (")[0].removesuffix("s"))
        if found := re.search(
            rf"({COUNT}) (?:attacks?,? )?(?:with |using )?(?:its |his |her )?{stem}", routine
        ):
            attack.times, named = max(count(found[1]), 1), True
    if named:
        return
    if weapons and (total := re.search(COUNT, routine)):
        weapons[0].times = max(count(total[0]), 1)
        if len(weapons) > 1:
            stats.doubts["attacks"] = f"Multiattack names no weapon, so all go to {weapons[0].name}"
    else:
        stats.left_out.append("Multiattack")


def energy(kind: str) -> str:
    return kind if kind in ENERGIES else ""


def keep(stats: StatBlock, name: str, attack: Attack | None, words: str) -> None:
    """Add an attack, or own up to an action that is none."""
    if attack and attack.damage:
        stats.attacks.append(attack)
        if not attack.save and re.search(r"saving throw|escape dc|\[\[/save", words):
            stats.left_out.append(f"what {name[:60]} does besides its damage")
    elif name:
        stats.left_out.append(name[:60])


def harness(stats: StatBlock) -> None:
    """A drawn vehicle has no speed of its own."""
    stats.speed_ft = DRAFT_HORSE_FT
    stats.drives = [Drive(kind="pulled", speed_ft=DRAFT_HORSE_FT)]
    stats.doubts["speed_ft"] = "it goes as fast as what pulls it, taken to be a draft horse"
