"""Pathfinder vehicles: chariots, ships and airships on 5-ft squares, with momentum."""

from hardturn.core.system import Builder, Moves, RuleSystem, Tactics
from hardturn.systems.pathfinder import (
    builder,
    cards,
    language,
    legality,
    offers,
    reach,
    scene,
    setup,
    traps,
    turns,
)
from hardturn.systems.pathfinder.importing import IMPORTER
from hardturn.systems.pathfinder.orders import Order
from hardturn.systems.pathfinder.rulings import RULINGS
from hardturn.systems.pathfinder.sequel import survivors
from hardturn.systems.pathfinder.sheets import Scenario
from hardturn.systems.pathfinder.state import State
from hardturn.systems.pathfinder.warnings import warnings


def _tactics() -> Tactics[State, Order]:
    from hardturn.systems.pathfinder.tactics import TACTICS

    return TACTICS


SYSTEM = RuleSystem(
    name="pathfinder",
    title="Pathfinder vehicles",
    scenario_type=Scenario,
    state_type=State,
    spacing=8,
    set_up=setup.set_up,
    traps=traps.traps,
    begin=turns.begin,
    parse=language.parse,
    objections=legality.objections,
    warnings=warnings,
    resolve=turns.resolve,
    offers=offers.offers,
    moves=Moves(reach=reach.reach, routes=reach.routes, legs=offers.legs, course=reach.course),
    rulings=RULINGS,
    tactics=_tactics,
    scene=scene.scene,
    units=scene.units,
    card=cards.card,
    importer=IMPORTER,
    suits=("psrd",),
    sequel=survivors,
    builder=Builder(builder.Design, builder.build),
)
