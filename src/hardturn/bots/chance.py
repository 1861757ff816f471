"""The `random` bot."""

from random import Random
from typing import Any

from hardturn.core.state import State
from hardturn.core.system import AnySystem, Tactics
from hardturn.core.words import Words
from hardturn.engine.plans import objection

MOVES_TRIED = 3


def any_legal_order(
    system: AnySystem, tactics: Tactics[Any, Any], state: State, rng: Random
) -> tuple[Any, str]:
    """As often as not a move, if it finds a legal one; otherwise any legal offer."""
    if rng.random() < 0.5:
        for _ in range(MOVES_TRIED):
            move = tactics.wander(state, rng)
            if move is not None and not objection(system, state, move):
                return move, "Chosen at random."
    orders = [offer.order for offer in system.offers(state)]
    rng.shuffle(orders)
    legal = (order for order in orders if not objection(system, state, order))
    return next(legal, None) or system.parse(state, Words("end")), "Chosen at random."
