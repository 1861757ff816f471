"""A player's action points, an NPC's actions, and what each order costs of them."""

import math

from hardturn.core.names import counted
from hardturn.systems.flarefall.state import Character, State

BASE_POINTS = 10
MOST_CARRIED = 5
STEP_COST = 1
"""Getting on or off a vehicle is a metre on foot."""


def allowance(state: State, character: Character) -> int:
    """All that a character has for a turn."""
    if character.sheet.player:
        return max(0, BASE_POINTS + state.speed(character)) + character.carried
    return character.sheet.actions


def left(state: State, character: Character) -> int:
    unspent = allowance(state, character) - character.spent
    return unspent if unspent > 0 else 0


def price(character: Character, points: int) -> int:
    """Whatever costs a player action points costs an NPC one action."""
    return points if character.sheet.player else 1


def metres_per_cost(character: Character) -> float:
    return 1 if character.sheet.player else character.sheet.stride_m


def walking_price(character: Character, distance_m: float) -> int:
    return math.ceil(round(distance_m / metres_per_cost(character), 6))


def longest_walk_m(character: Character, budget: int) -> float:
    return budget * metres_per_cost(character)


def refill(state: State, character: Character) -> None:
    """At the end of a character's own turn."""
    character.carried = min(left(state, character), MOST_CARRIED) if character.sheet.player else 0
    character.spent = 0


def spoken(character: Character, amount: int) -> str:
    return counted(amount, "action point" if character.sheet.player else "action")
