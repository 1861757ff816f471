"""Tiny battles for tests. Ships act in the order given, and no die is rolled for initiative."""

from fractions import Fraction

import pytest

import hardturn

GUN = {"name": "Gun", "damage": "2d6+1", "range": 5}
BEAM = {"name": "Beam", "tractor": True, "range": 8, "arc": "turret"}


def ship(name, at=(0, 0), side="Blue", piloting=0, gunnery=0, crew=(), **keys):
    pilot = {"name": f"{name} pilot", "piloting": piloting, "gunnery": gunnery}
    return {"name": name, "side": side, "at": list(at), "hp": 100, "crew": [pilot, *crew]} | keys


def hero(**keys):
    return ship("Hero", side="Red", **keys)


def rock(at, size="transport", **keys):
    return {"name": "Rock", "at": list(at), "size": size} | keys


def scenario(*ships, **keys):
    counts = iter(range(100, 0, -1))
    ships = [s | {"crew": [{"initiative_count": next(counts)} | c for c in s["crew"]]} for s in ships]
    return {"system": "starships", "ship": ships} | keys


def stage(*ships, faces=(), **keys):
    return hardturn.loads(scenario(*ships, **keys), faces=list(faces), seed=1)


def play(battle, *orders):
    """Give the orders, and return their log as one text."""
    return "\n".join(entry.text for order in orders for entry in battle.give(order))


def refusal(battle, order):
    with pytest.raises(hardturn.Refused) as refused:
        battle.give(order)
    return str(refused.value)


def odds(battle, order):
    return {label: str(Fraction(chance)) for label, chance in battle.preview(order).outcomes.items()}


def place(battle, name="Hero"):
    return (*battle.units[name]["at"], battle.units[name]["facing"])
