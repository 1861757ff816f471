"""The yardstick: it flies safely, closes with the nearest enemy and shoots."""

import math
from collections.abc import Iterator
from functools import lru_cache
from random import Random

from hardturn.core import grid, victory
from hardturn.core.geometry import Point
from hardturn.systems.vessels import aiming, foresight, offers, orders, ratings
from hardturn.systems.vessels.course import Helm, Step, feet_charged, helm_of, plot
from hardturn.systems.vessels.legality import objections
from hardturn.systems.vessels.orders import Leg, Legs, Order, Steer
from hardturn.systems.vessels.sheets import HELM
from hardturn.systems.vessels.state import Sky, Unit, Vessel
from hardturn.systems.vessels.tables import BAND, SQUARE_FT

STAND_OFF = 2
"""How many squares from its target a vessel with ranged weapons likes to be."""


def simple(state: Sky, rng: Random) -> tuple[Order, str]:
    for order, reason in _ideas(state, state.actor()):
        if not any(objections(state, order)):
            return order, reason
    return orders.END, "There is nothing more to do."


def _ideas(state: Sky, unit: Unit) -> Iterator[tuple[Order, str]]:
    vessel = state.vessels[unit.aboard]
    pilot = ratings.pilot_of(state, vessel)
    if vessel.hp < 0 and unit.side == vessel.side:
        yield orders.Repair(), f"{vessel.name} must be mended before it can fly."
    if pilot is None:
        yield orders.Move(HELM), "Nobody is at the helm."
    flying = pilot is unit and state.turn.actions
    if flying and (
        not vessel.steers or vessel.out_of_control or vessel.rollout_ft or ratings.feet_short(state, vessel)
    ):
        yield from _moves(state, vessel)
    if state.turn.standard or state.turn.may_full_attack:
        yield from _attacks(state, unit, vessel)
    if flying and ratings.feet_left(state, vessel):
        yield from _moves(state, vessel)
    elif pilot is not unit and unit.side == vessel.side:
        yield orders.Repair(), f"{vessel.name} is damaged."


def _enemies(state: Sky, unit: Unit, vessel: Vessel) -> list[Vessel]:
    enemies = [other for other in state.vessels.values() if other.fighting and other.side != unit.side]
    return sorted(enemies, key=lambda enemy: math.dist(enemy.at, vessel.at))


def _attacks(state: Sky, unit: Unit, vessel: Vessel) -> Iterator[tuple[Order, str]]:
    boarders = [person for person in state.aboard(vessel) if person.side != unit.side and person.hp >= 0]
    targets: list[Unit] = [*boarders, *_enemies(state, unit, vessel)[:4]]
    for target in targets:
        for spell in unit.sheet.spells:
            if spell.damage:
                yield orders.Cast(spell.name, target.name), f"{target.name} is within reach of it."
        for weapon in aiming.weapons_at_hand(state, unit):
            yield orders.Attack(weapon.name, target.name), f"{target.name} is the nearest enemy in its arc."
    if targets and not unit.lock and (unit.station != HELM or vessel.steers):
        yield orders.Lock(targets[0].name), "A tracking weapon needs a lock."


def _moves(state: Sky, vessel: Vessel) -> Iterator[tuple[Order, str]]:
    left_ft = ratings.feet_left(state, vessel)
    owed_ft = min(vessel.rollout_ft or ratings.feet_short(state, vessel), left_ft)
    onward = (Leg("feet", owed_ft),) * bool(owed_ft)
    if ratings.is_held(vessel):
        yield orders.Release() if not vessel.held_by else orders.BreakFree(), f"{vessel.name} is held fast."
    elif vessel.altitude == "ground" and not vessel.rollout_ft:
        run_up = (Leg("feet", ratings.min_speed_ft(state, vessel)),)
        easy = ratings.pilot_of(state, vessel).sheet.piloting + vessel.sheet.handling >= 5  # type: ignore[union-attr]
        yield Steer(run_up, finish="take-off", take10=easy), "The fight is in the air."
    elif not vessel.rollout_ft:
        yield from _approaches(state, vessel, left_ft, owed_ft)
    if not vessel.steers or owed_ft or vessel.rollout_ft or vessel.out_of_control:
        yield Steer(onward, recover=vessel.plummeting), "Holding course keeps it under control."


def _approaches(state: Sky, vessel: Vessel, left_ft: int, owed_ft: int) -> Iterator[tuple[Order, str]]:
    """Moves towards the goal or the nearest enemy, the best first, that meet nothing by accident."""
    goal = victory.waypoint(state, vessel, left_ft // SQUARE_FT + 1)
    enemy = None if goal else next(iter(_enemies(state, vessel, vessel)), None)
    aim = goal or (enemy.at if enemy else None)
    if aim is None:
        return
    carried = [weapon for person in state.aboard(vessel) for weapon in person.sheet.weapons]
    weapons = vessel.sheet.weapons or carried
    shoots = any(weapon.range_ft for weapon in weapons)
    arcs = {weapon.arc for weapon in vessel.sheet.weapons} or {"front"}
    climb = 0
    if enemy and not shoots:
        climb = max(
            min(max(BAND[enemy.altitude], 1) - BAND[vessel.altitude], not ratings.is_gliding(vessel)), -2
        )
    offset: Point = (aim[0] - vessel.at[0], aim[1] - vessel.at[1])
    square = (round(offset[0]), round(offset[1]))

    def cost(move: tuple[Legs, Step]) -> float:
        end = move[1]
        apart = math.dist(offset, (end.dx, end.dy))
        bearing = any(grid.in_arc((end.dx, end.dy), end.facing, arc, square) for arc in arcs)
        facing_it = grid.in_arc((end.dx, end.dy), end.facing, "front", square)
        return (
            abs(apart - STAND_OFF * bool(enemy and shoots))
            + 6 * (not bearing if enemy else 0)
            + 2 * (not facing_it)
        )

    moves = _repertoire(helm_of(state, vessel), *ratings.turn_limits(state, vessel), left_ft, owed_ft)
    for legs, _ in sorted(moves, key=cost)[:24]:
        order = Steer(legs, climb, recover=vessel.plummeting)
        things = foresight.in_the_way(state, vessel, order)
        if not things:
            yield order, f"It closes with {enemy.name}." if enemy else "It heads for the goal."
        elif enemy and not shoots and things == [enemy.name]:
            ram = "" if weapons else enemy.name
            yield (
                Steer(legs, climb, ram=ram, recover=vessel.plummeting),
                f"It must be upon {enemy.name} to strike.",
            )


@lru_cache(maxsize=2048)
def _repertoire(
    helm: Helm, max_turn: int, total_turn: int, left_ft: int, owed_ft: int
) -> list[tuple[Legs, Step]]:
    """Come round as tightly as the rating allows, early or late, and otherwise fly straight."""
    most = (left_ft + helm.carried_ft) // SQUARE_FT
    lengths = sorted(
        {round(most * eighth / 8) for eighth in range(9)} | {min(-(-owed_ft // SQUARE_FT), most)}
    )
    moves = {}
    for turns in range(-4, 5):
        swing = _swing(turns, helm.bends, max_turn, total_turn)
        for length in lengths:
            ahead = (Leg("forward", length),) * bool(length)
            for legs in (
                swing + ahead,
                ahead + _swing(turns, 0 if length else helm.bends, max_turn, total_turn),
            ):
                course = plot(helm, legs)
                if 0 < (short_ft := owed_ft - course.end.feet) < SQUARE_FT:
                    legs += (Leg("feet", short_ft),)
                    course = plot(helm, legs)
                if owed_ft <= feet_charged(course, left_ft) <= left_ft:
                    moves[legs] = course.end
    return list(moves.items())


def _swing(turns: int, bends: int, max_turn: int, total_turn: int) -> Legs:
    side = 1 if turns > 0 else -1
    if not (max_turn and total_turn):
        return (Leg("hard-turn", side),) if turns else ()
    legs: list[Leg] = []
    left = min(abs(turns), total_turn)
    while left:
        now = max(min(left, max_turn - bends), 0)
        left, bends = left - now, 0
        legs += [Leg("turn", now * side)] * bool(now) + [Leg("forward", 1)] * bool(left)
    return tuple(legs)


def wander(state: Sky, rng: Random) -> Order | None:
    draft: Order | None = None
    for _ in range(rng.randrange(1, 10)):
        legal = [
            offer.order for offer in offers.legs(state, draft) if not any(objections(state, offer.order))
        ]
        draft = rng.choice([*legal, *legal[:1] * 6]) if legal else draft
    return draft
