"""The yardstick: fly clear of hazards, close on the nearest enemy and shoot."""

import math
from collections.abc import Iterator
from random import Random

from hardturn.core import grid, victory
from hardturn.core.dice import parse
from hardturn.core.geometry import Point, heading_to
from hardturn.systems.starships.attacks import can_hit
from hardturn.systems.starships.beams import beam_from
from hardturn.systems.starships.flight import course_of
from hardturn.systems.starships.hazards import Space
from hardturn.systems.starships.orders import Declare, End, Escape, Fire, Order, Station
from hardturn.systems.starships.sheets import HELM, LONGEST_MOVE, Speed, Weapon
from hardturn.systems.starships.speed import change_dc, open_speeds
from hardturn.systems.starships.state import Battle, Crew, Ship
from hardturn.systems.starships.tactics.courses import Course, courses, flying, limits

Advice = tuple[Order, str]
DONE: Advice = (End(), "There is nothing more to do this turn.")


def simple(state: Battle, rng: Random) -> Advice:
    ship, turn = state.ship, state.turn
    if duty := pressing(state, ship):
        return duty
    enemies = sorted(state.enemies_of(ship), key=lambda enemy: math.dist(ship.at, enemy.at))
    if turn.at_helm and not turn.moved and not (ship.out_of_control and turn.declared):
        return _close_in(state, ship, enemies[0] if enemies else None)
    for enemy in () if turn.acted else enemies:
        usable = [w for w in ready(state, ship, state.actor) if can_hit(ship, ship.at, ship.facing, w, enemy)]
        if usable:
            weapon = max(usable, key=lambda weapon: parse(weapon.damage or "0").mean)
            return Fire(weapon.name, enemy.name), f"{enemy.name} is the nearest enemy under the guns."
    return DONE


def pressing(state: Battle, ship: Ship) -> Advice | None:
    """What any pilot does first, and what any crew does about an empty helm."""
    turn = state.turn
    if not turn.at_helm:
        if not turn.moved and ship.sheet.top_speed != "docking" and ship.manning(HELM) is None:
            return Station(HELM), f"Nobody is flying {ship.name}."
    elif ship.out_of_control and not turn.declared:
        return Declare(ship.speed), "Keeping the same speed is the easiest way to regain control."
    elif not turn.struggled and state.beams_on(ship):
        return Escape(), "The ship cannot move until it breaks the beam."
    return None


def ready(state: Battle, ship: Ship, gunner: Crew) -> Iterator[Weapon]:
    """The gunner's weapons, other than a beam that already has hold of something."""
    for weapon in ship.sheet.weapons:
        in_use = weapon.name in ship.fired or (weapon.tractor and beam_from(state, ship, weapon.name))
        if weapon.station == gunner.station and not in_use:
            yield weapon


def _close_in(state: Battle, ship: Ship, enemy: Ship | None) -> Advice:
    waypoint = victory.waypoint(state, ship, LONGEST_MOVE)
    aim = waypoint or (enemy.at if enemy else ship.at)
    moves = [
        (speed, course)
        for speed in open_speeds(state)
        if change_dc(state, ship, speed) is None
        for course in courses(ship.facing, *limits(state, ship, speed))
    ]
    moves.sort(key=lambda move: _merit(ship, move[0], move[1], aim, None if waypoint else enemy))
    space = Space(state, ship, max(limits(state, ship, speed)[1] for speed in open_speeds(state)))
    clear = (move for move in moves if not space.hazards(course_of(ship.at, ship.facing, move[1].legs)))
    purpose = "heads for the goal" if waypoint else f"closes on {enemy.name}" if enemy else "keeps station"
    return flying(ship, *next(clear, moves[0])), f"This {purpose}."


def _merit(
    ship: Ship, speed: Speed, course: Course, aim: Point, enemy: Ship | None
) -> tuple[int, bool, float]:
    """Lowest first: most guns bearing, not a sitting duck, then nearest to the aim and pointing at it."""
    at = (ship.at[0] + course.dx, ship.at[1] + course.dy)
    guns = sum([can_hit(ship, at, course.facing, w, enemy) for w in ship.sheet.weapons]) if enemy else 0
    askew = abs(grid.turns_between(course.facing, grid.facing_of(heading_to(at, aim))))
    return -guns, enemy is not None and speed == "docking", math.dist(at, aim) + askew
