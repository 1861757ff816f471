"""5e starship piloting: declared speeds, hazards, dogfights and tractor beams."""

from hardturn.core.system import Moves, RuleSystem, Tactics
from hardturn.systems.starships import cards, language, legality, offers, reach, scene, setup, turns, warnings
from hardturn.systems.starships.importing import IMPORTER
from hardturn.systems.starships.orders import Order
from hardturn.systems.starships.rulings import RULINGS
from hardturn.systems.starships.sequel import survivors
from hardturn.systems.starships.sheets import Encounter
from hardturn.systems.starships.state import Battle


def _tactics() -> Tactics[Battle, Order]:
    from hardturn.systems.starships.tactics import TACTICS

    return TACTICS


SYSTEM = RuleSystem(
    name="starships",
    title="5e starship piloting",
    scenario_type=Encounter,
    state_type=Battle,
    set_up=setup.set_up,
    traps=setup.traps,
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
    sequel=survivors,
)
