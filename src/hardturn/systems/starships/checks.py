"""Advantage, disadvantage and the Pilot Check."""

from collections.abc import Sequence

from hardturn.core.dice import D20, Dice, parse
from hardturn.core.rolls import Modifier, Roll
from hardturn.systems.starships.sheets import Edge
from hardturn.systems.starships.state import Battle, Crew, Ship

EDGES: dict[Edge, int] = {"advantage": 1, "normal": 0, "disadvantage": -1}
D20S = {1: parse("2d20kh1"), 0: D20, -1: parse("2d20kl1")}


def d20_with(edges: Sequence[Modifier]) -> tuple[Dice, str]:
    """The dice, and why. Any advantage and any disadvantage make a plain roll, however many of each."""
    helping = hindering = ""
    for edge, reason in edges:
        if edge > 0:
            helping += f", {reason}"
        elif edge < 0:
            hindering += f", {reason}"
    if helping and hindering:
        return D20, f" (advantage and disadvantage cancel: {helping[2:]}{hindering})"
    if helping:
        return D20S[1], f" (advantage: {helping[2:]})"
    if hindering:
        return D20S[-1], f" (disadvantage: {hindering[2:]})"
    return D20, ""


def pilot_check(
    state: Battle,
    ship: Ship,
    pilot: Crew,
    name: str,
    rule: str,
    dc: int,
    edges: Sequence[Modifier] = (),
    bonuses: Sequence[Modifier] = (),
    stand_in: bool = False,
) -> Roll:
    who = (pilot.name, ship.name)
    dice, why = d20_with([*edges, *state.edges("piloting", *who)])
    modifiers = [
        (pilot.sheet.piloting, "Piloting"),
        (ship.sheet.handling, "Handling"),
        *state.bonuses("piloting", *who),
        *bonuses,
    ]
    return Roll(pilot.name, name + why, rule, modifiers, dc, dice, stand_in=stand_in)
