"""What a table prints before a battle, and keeps after it."""

from pathlib import Path

from hardturn.api.battle import Battle, open_battle
from hardturn.core import names
from hardturn.core.errors import Illegal
from hardturn.core.library import value_in
from hardturn.drawing import cards as paper
from hardturn.drawing import recap as story
from hardturn.drawing import replay as film
from hardturn.drawing.ground import underlay
from hardturn.drawing.moments import moments
from hardturn.engine import seats
from hardturn.files import catalog


def cards(battle: Battle | str | Path, side: str | None = None) -> str:
    """One HTML page to print: a rule reference, then each side's vessel sheets and crew cards.

    `battle` may also be a built-in scenario's name, a scenario file or a save.
    """
    if not isinstance(battle, Battle):
        with open_battle(battle) as opened:
            return cards(opened, side)
    sides = battle.state.sides if side is None else [names.match(side, battle.state.sides, "side")]
    notes = list(catalog.rule_notes(battle.system, with_engine=False).values())
    return paper.cards(battle.title, battle.system.title, battle.view(), notes, sides)


def recap(battle: Battle | str | Path, seat: str = seats.SPECTATOR) -> str:
    """The story of a battle or a save in Markdown, as "spectator", "gm" or "player NAME" saw it."""
    if not isinstance(battle, Battle):
        with open_battle(battle) as opened:
            return recap(opened, seat)
    seat = _witness(battle, seat)
    # A scenario's description is written for the GM, and may give away an ambush.
    about = str(value_in(battle.scenario, "about", "")) if seat == seats.GM else ""
    return story.recap(battle.title, about, list(moments(battle, seat)))


def replay(battle: Battle | str | Path, seat: str = seats.SPECTATOR) -> str:
    """One HTML page that plays a battle or a save back. It holds nothing that `seat` could not see."""
    if not isinstance(battle, Battle):
        with open_battle(battle) as opened:
            return replay(opened, seat)
    seat = _witness(battle, seat)
    return film.replay(battle.title, seats.title(seat), moments(battle, seat), underlay(battle.backdrop))


def _witness(battle: Battle, seat: str) -> str:
    if not battle.head.cursor:
        raise Illegal(
            "This battle has not begun, so there is nothing to look back on. "
            "Give a save: `hardturn play SCENARIO --save FILE` makes one."
        )
    players = [held for held in battle.head.control.values() if held.startswith("player:")]
    known = {held.replace(":", " ", 1): held for held in (seats.SPECTATOR, seats.GM, *players)}
    return known[names.match(seat.replace(":", " ", 1), known, "seat")]
