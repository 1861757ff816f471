"""The bots."""

import itertools
import math
from collections.abc import Iterator
from random import Random

from hardturn.core import victory
from hardturn.core.state import Piece
from hardturn.core.system import Tactics
from hardturn.systems.pathfinder.driving import undrivable
from hardturn.systems.pathfinder.legality import most_change_ft
from hardturn.systems.pathfinder.orders import DRIFT, END, Action, Drive, Leg, Order, Walk, Way
from hardturn.systems.pathfinder.propulsion import performance
from hardturn.systems.pathfinder.state import State
from hardturn.systems.pathfinder.tables import SQUARE_FT
from hardturn.systems.pathfinder.tactics import deck
from hardturn.systems.pathfinder.tactics.deck import Idea
from hardturn.systems.pathfinder.tactics.helm import Helm

SHORTLIST = 4
_DONE: Idea = END, "Nothing more is worth doing."
_ACTIONS: tuple[Action, ...] = ("accelerate", "accelerate", "decelerate", "keep", "reverse", "turn", "turn")
_STEPS: tuple[Way, ...] = ("f", "fl", "fr")
_PIVOTS: tuple[Way, ...] = ("l", "r")


def _ideas(state: State, shrewd: bool) -> Iterator[Idea]:
    """Legal orders, the best first."""
    person, vehicle = state.actor, state.driven()
    if vehicle and state.has_to_move(vehicle):
        if undrivable(vehicle) or not state.actions.standard:
            yield DRIFT, "It cannot be driven."
            return
        if idea := deck.trim(state, vehicle):
            yield idea
            return
        if not performance(state, vehicle).top_ft:
            yield DRIFT, "Nothing propels it."
            return
        helm = Helm(state, vehicle, shrewd)
        if helm.sight.fighting and not helm.obstructed and deck.must_load_alone(state, vehicle):
            yield DRIFT, "There is nobody else to work the siege engines."
        for order in helm.ranked():
            yield order, f"The best way {helm.sight.aim.reason} without a crash."
        return
    if state.actions.standard or person.prone or not (person.aboard and state.vehicles[person.aboard].driver):
        yield from deck.legal(state, deck.ideas(state, person, shrewd))
    yield _DONE


def simple(state: State, rng: Random) -> Idea:
    return next(_ideas(state, shrewd=False))


def tactical(state: State, rng: Random) -> Idea:
    return next(_ideas(state, shrewd=True))


def shortlist(state: State, rng: Random) -> list[Idea]:
    return list(dict(itertools.islice(_ideas(state, shrewd=True), SHORTLIST)).items())


def wander(state: State, rng: Random) -> Order | None:
    if at := state.actor.at:
        return Walk((at[0] + rng.randint(-4, 4), at[1] + rng.randint(-4, 4)))
    if (vehicle := state.driven()) is None:
        return None
    action = rng.choice(_ACTIONS)
    legs: list[Leg] = [(rng.choice(_STEPS), rng.randint(1, 3)) for _ in range(rng.randint(0, 2))]
    change_ft = 0
    if action == "turn":
        legs.insert(rng.randint(0, len(legs)), (rng.choice(_PIVOTS), 1))
    elif action != "keep":
        most = most_change_ft(vehicle, performance(state, vehicle), action) // SQUARE_FT
        change_ft = rng.randint(1, max(most, 1)) * SQUARE_FT
    rise_ft = rng.choice((0, 0, -10, 10)) if vehicle.sheet.type == "air" else 0
    return Drive(
        action, change_ft, tuple(legs), rise_ft=rise_ft, rush=rng.random() < 0.2, force=rng.random() < 0.2
    )


def worth(state: State, side: str) -> float:
    """By the share of hull and crew left, and in a race by the way made."""
    strength = dict.fromkeys([*state.sides, side], 0.01)
    for person in state.people.values():
        vehicle = state.vehicles.get(person.aboard)
        if person.able and (vehicle is None or vehicle.sound):
            hull = vehicle.hp / vehicle.sheet.max_hp if vehicle else 0
            strength[person.side] = strength.get(person.side, 0) + 1 + person.hp / person.sheet.hp + hull
    share = strength[side] / sum(strength.values())
    leads = [_way_made(state, piece) * (1 if piece.side == side else -1) for piece in state.contenders()]
    if not any(leads):
        return share
    lead = max(0, *leads) + min(0, *leads)
    return 0.3 * share + 0.7 / (1 + math.exp(-max(min(2 * lead, 20), -20)))


def _way_made(state: State, piece: Piece) -> float:
    """In marks, or for an escape in nearness to the line."""
    goal = victory.goal_of(state, piece.side)
    if goal is None or goal.kind not in ("course", "escape"):
        return 0
    if goal.kind == "escape":
        return 30 / (30 + max(goal.short_of_line(piece.at), 0))
    passed = state.marks_passed.get(piece.name, 0)
    return passed + 30 / (30 + math.dist(piece.at, goal.next_mark(passed)))


TACTICS = Tactics[State, Order](
    simple=simple, tactical=tactical, wander=wander, shortlist=shortlist, worth=worth
)
