"""The bots."""

from hardturn.core.system import Tactics
from hardturn.systems.vessels.orders import Order
from hardturn.systems.vessels.state import Sky
from hardturn.systems.vessels.tactics.simple import simple, wander, worth

TACTICS = Tactics[Sky, Order](
    simple=simple,
    tactical=simple,
    wander=wander,
    shortlist=lambda state, rng: [simple(state, rng)],
    worth=worth,
)
