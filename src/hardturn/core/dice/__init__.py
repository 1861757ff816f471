"""Dice: read the notation, roll it with any source of faces, and give its exact odds."""

from hardturn.core.dice.expression import D20, Dice, Rolled, odds, parse
from hardturn.core.dice.rolling import checked_face, roll, typed

__all__ = ["D20", "Dice", "Rolled", "checked_face", "odds", "parse", "roll", "typed"]
