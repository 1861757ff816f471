"""Who controls whom. A seat is "gm", "spectator", "player:NAME" or "bot:NAME"."""

import re
from collections.abc import Mapping

from hardturn.core import names, schema
from hardturn.core.errors import Malformed
from hardturn.core.fields import Name
from hardturn.core.state import State

GM = "gm"
SPECTATOR = "spectator"
BOTS = ("random", "simple", "tactical", "ace")
DEFAULT_BOT = "tactical"

Control = Mapping[str, str]
"""A seat for a character, for everyone aboard a vessel, or for a side. The rest are the GM's."""


def seat_named(text: str) -> str:
    """The seat meant by `gm`, `bot`, `bot simple`, `simple` or `player Ana`."""
    kind, name = (*re.split(r"\s*[:\s]\s*", text.strip(), maxsplit=1), "")[:2]
    kind = names.match(kind, (GM, "player", "bot", *BOTS), "controller")
    if kind == "player":
        return f"player:{schema.read(name or 'Player', Name)}"
    if kind == "bot":
        return f"bot:{names.match(name or DEFAULT_BOT, BOTS, 'bot')}"
    if name:
        raise Malformed(f'Write "{kind}" alone, or "player {name}".')
    return GM if kind == GM else f"bot:{kind}"


def is_bot(seat: str) -> bool:
    return seat.startswith("bot:")


def title(seat: str) -> str:
    """How a seat is shown: "the GM", "Ana", "the simple bot"."""
    kind, _, name = seat.partition(":")
    return {GM: "the GM", "player": name, "bot": f"the {name} bot"}.get(kind, "a spectator")


def assigned(state: State, control: Control, name: str, seat: str) -> dict[str, str]:
    """`control` with a side, vessel or character handed over, along with everyone in it."""
    figures = list(state.figures())
    name = names.match(
        name, [*state.sides, *(figure.name for figure in figures)], "side, vessel or character"
    )
    within = {figure.name for figure in figures if name in (figure.side, figure.aboard)}
    return {key: held for key, held in control.items() if key not in within} | {name: seat_named(seat)}


def seating(state: State, control: Control) -> dict[str, str]:
    """The seat of every figure."""
    figures = list(state.figures())
    sides = {figure.name: figure.side for figure in figures}
    seats = {}
    for figure in figures:
        # A boarder is not handed over with the enemy's vessel.
        vessel = figure.aboard if sides.get(figure.aboard) == figure.side else ""
        seats[figure.name] = control.get(figure.name) or control.get(vessel) or control.get(figure.side, GM)
    return seats


def sides_of(state: State, control: Control, seat: str) -> set[str]:
    """The sides whose secrets a seat may know."""
    if seat == GM:
        return set(state.sides)
    seats = seating(state, control)
    return {figure.side for figure in state.figures() if seats[figure.name] == seat}


def only_bots_can_act(state: State, control: Control) -> bool:
    seats = seating(state, control)
    characters = [figure for figure in state.figures() if figure.takes_turns]
    able = [figure for figure in characters if figure.active] or characters
    return bool(able) and all(is_bot(seats[figure.name]) for figure in able)
