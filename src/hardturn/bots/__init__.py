"""The four bots. A system brings `simple` and `tactical`; `random` and `ace` play any system."""

from functools import partial
from typing import Any

from hardturn.bots.ace import ace
from hardturn.bots.chance import any_legal_order
from hardturn.core import names
from hardturn.core.system import AnySystem, Bot
from hardturn.engine.seats import BOTS


def bot_named(system: AnySystem, name: str) -> Bot[Any, Any]:
    tactics = system.tactics()
    bots: dict[str, Bot[Any, Any]] = {
        "random": partial(any_legal_order, system, tactics),
        "simple": tactics.simple,
        "tactical": tactics.tactical,
        "ace": partial(ace, system, tactics),
    }
    return bots[names.match(name, BOTS, "bot")]
