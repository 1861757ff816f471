"""Tiny staged battles. Every count is fixed, so the first face supplied goes to the first real roll."""

from fractions import Fraction

import pytest

import hardturn


def person(name, count, station="deck", **keys):
    return {"name": name, "initiative_count": count, "station": station, "hp": 500} | keys


def ship(name="Gull", count=15, pilot=None, crew=(), **keys):
    """A Medium, Good vehicle with Speed 240 and no minimum, at Low, facing north."""
    block = {"name": name, "side": "Red", "size": "medium", "speed": 240, "maneuverability": "good"}
    helm = person(f"{name} pilot", count, "helm") | (pilot or {})
    return block | {"hp": 1000, "at": [0, 0], "crew": [helm, *crew]} | keys


def foe(name="Hulk", count=5, **keys):
    return ship(name, count, **{"side": "Blue", "at": [0, 3], "facing": "E"} | keys)


def creature(name="Wyvern", count=15, **keys):
    block = {"name": name, "side": "Red", "creature": True, "size": "tiny", "speed": 60, "hp": 50}
    return block | {"maneuverability": "average", "at": [0, 0], "initiative_count": count} | keys


def gun(name="Ballista", **keys):
    return {"name": name, "damage": "3d8", "range": 120} | keys


def stage(*vessels, terrain=(), ask=False, **rules):
    raw = {"system": "vessels", "rules": rules, "vessel": list(vessels), "terrain": list(terrain)}
    return hardturn.loads(raw, seed=1, ask=ask)


def play(battle, *orders, dice=()):
    """Give orders that must use exactly these faces, and return what the log says."""
    battle.supply(list(dice))
    generator = battle.head.dice_generator
    text = " ".join(entry.text for order in orders for entry in battle.give(order))
    assert battle.faces_left == 0, "a face was not asked for"
    assert battle.head.dice_generator == generator, f"another die was thrown: {text}"
    return text


def refused(battle, order, reason):
    with pytest.raises((hardturn.Illegal, hardturn.Malformed), match=reason):
        battle.give(order)


def odds(battle, order):
    return dict(battle.preview(order).outcomes)


def chance(battle, order, label):
    return sum((share for name, share in odds(battle, order).items() if label in name), Fraction())


def warnings(battle, order):
    return " ".join(battle.preview(order).warnings)


def at(battle, name="Gull"):
    return tuple(battle.units[name]["at"])


def facing(battle, name="Gull"):
    return battle.units[name]["facing"]


def altitude(battle, name="Gull"):
    return battle.units[name]["altitude"]


def conditions(battle, name="Gull"):
    return battle.units[name]["conditions"]


def damage(battle, name="Gull"):
    unit = battle.state.find(name)
    return unit.sheet.hp - unit.hp


def ones(count):
    return [1] * count
