"""Flare Fall's bots."""

from random import Random

from hardturn.core.system import Tactics
from hardturn.systems.flarefall import reach
from hardturn.systems.flarefall.orders import Order
from hardturn.systems.flarefall.state import State, is_able
from hardturn.systems.flarefall.tactics.simple import simple
from hardturn.systems.flarefall.tactics.tactical import shortlist, tactical


def wander(state: State, rng: Random) -> Order | None:
    if not (moving := reach.mover(state)):
        return None
    body, longest_m = moving
    return reach.move_of(body, rng.random() * longest_m, rng.random() * 360)


def worth(state: State, side: str) -> float:
    """The side's share of the hit points of everyone who can fight."""
    able = [character for character in state.characters.values() if is_able(character)]
    return sum(c.hp for c in able if c.side == side) / max(1, sum(c.hp for c in able))


TACTICS: Tactics[State, Order] = Tactics(
    simple=simple, tactical=tactical, wander=wander, shortlist=shortlist, worth=worth
)
