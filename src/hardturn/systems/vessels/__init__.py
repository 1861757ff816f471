"""d20 air and space combat: 30-foot squares, eight facings, three altitudes and a turn for each passenger."""

from hardturn.core.system import Moves, RuleSystem, Tactics
from hardturn.systems.vessels import (
    cards,
    language,
    legality,
    offers,
    reach,
    scene,
    setup,
    traps,
    turns,
    warnings,
)
from hardturn.systems.vessels.importing import IMPORTER
from hardturn.systems.vessels.orders import Order
from hardturn.systems.vessels.rulings import RULINGS
from hardturn.systems.vessels.sequel import survivors
from hardturn.systems.vessels.sheets import VesselsScenario
from hardturn.systems.vessels.state import Sky


def _tactics() -> Tactics[Sky, Order]:
    from hardturn.systems.vessels.tactics import TACTICS

    return TACTICS


SYSTEM = RuleSystem(
    name="vessels",
    title="d20 air and space combat",
    scenario_type=VesselsScenario,
    state_type=Sky,
    set_up=setup.set_up,
    traps=traps.traps,
    begin=turns.begin,
    parse=language.parse,
    objections=legality.objections,
    warnings=warnings.warnings,
    resolve=turns.resolve,
    offers=offers.offers,
    moves=Moves(reach=reach.reach, routes=reach.routes, legs=offers.legs, course=offers.course),
    rulings=RULINGS,
    tactics=_tactics,
    scene=scene.scene,
    units=scene.units,
    card=cards.card,
    importer=IMPORTER,
    suits=("5e", "spreadsheet"),
    sequel=survivors,
)
