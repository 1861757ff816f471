"""Flare Fall's vehicle combat: metres, action points, coasting and crashes."""

from hardturn.core.system import Moves, RuleSystem, Tactics
from hardturn.systems.flarefall import (
    cards,
    language,
    legality,
    offers,
    reach,
    rulings,
    scene,
    setup,
    traps,
    turns,
    warnings,
)
from hardturn.systems.flarefall.importing import IMPORTER
from hardturn.systems.flarefall.orders import Order
from hardturn.systems.flarefall.sequel import survivors
from hardturn.systems.flarefall.sheets import Scenario
from hardturn.systems.flarefall.state import State


def _tactics() -> Tactics[State, Order]:
    from hardturn.systems.flarefall.tactics import TACTICS

    return TACTICS


SYSTEM: RuleSystem[State, Order] = RuleSystem(
    name="flarefall",
    title="Flare Fall",
    scenario_type=Scenario,
    state_type=State,
    spacing=10,
    set_up=setup.set_up,
    traps=traps.traps,
    begin=turns.begin,
    parse=language.parse,
    objections=legality.objections,
    warnings=warnings.warnings,
    resolve=turns.resolve,
    offers=offers.offers,
    moves=Moves(reach=reach.reach, routes=reach.routes, legs=reach.legs, course=reach.course),
    rulings=rulings.RULINGS,
    tactics=_tactics,
    scene=scene.scene,
    units=scene.units,
    card=cards.card,
    importer=IMPORTER,
    sequel=survivors,
)
