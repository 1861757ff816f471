"""Jousts small enough to solve by hand."""

import math
from fractions import Fraction

import tomlkit


def joust(rose=(), thorn=(), **top):
    """Two knights in reach of each other, whom any blow unhorses."""
    knights = [
        {"name": "Rose", "side": "Red", "at": [0, 0], "hp": 1, **dict(rose)},
        {"name": "Thorn", "side": "Blue", "at": [1, 0], "hp": 1, **dict(thorn)},
    ]
    return {"system": "jousting", "title": "A joust", **top, "knight": knights}


def written(folder, scenario):
    path = folder / "joust.toml"
    path.write_text(tomlkit.dumps(scenario), encoding="utf-8")
    return path


def unhorses(skill, foe_skill):
    """A strike hits on 11 and is parried on 16."""
    hits, parried = (min(max(Fraction(faces, 20), 0), 1) for faces in (10 + skill, 5 + foe_skill))
    return hits * (1 - parried)


ROSE_IS_FIRST = Fraction(21, 40)  # A d20 each, and she wins ties.


def rose_wins(skill=0, foe_skill=0, first=ROSE_IS_FIRST):
    hers, his = unhorses(skill, foe_skill), unhorses(foe_skill, skill)
    return (first + (1 - first) * (1 - his)) * hers / (1 - (1 - hers) * (1 - his))


def agrees(count, battles, chance):
    """Within four standard errors."""
    return abs(count / battles - chance) <= 4 * math.sqrt(chance * (1 - chance) / battles)


def figures(result):
    """A summary without its clock."""
    return {key: value for key, value in result.summary().items() if key != "seconds"}
