"""Weighing every course: the shot that it gives, the fire that it invites and the hazards on the way."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hardturn.core import victory
from hardturn.core.grid import Facing
from hardturn.core.odds import chance
from hardturn.systems.starships.checks import EDGES
from hardturn.systems.starships.flight import course_of, momentum
from hardturn.systems.starships.hazards import Space, collision_dice, hazard_check
from hardturn.systems.starships.orders import Legs
from hardturn.systems.starships.sheets import HELM, LONGEST_MOVE, SPEEDS, Rules, ShipSheet, Speed
from hardturn.systems.starships.speed import change_dc, open_speeds
from hardturn.systems.starships.state import Battle, Ship
from hardturn.systems.starships.tactics import maps
from hardturn.systems.starships.tactics.courses import Course, limits
from hardturn.systems.starships.tactics.maps import Limits, Menu, Scores
from hardturn.systems.starships.tactics.strength import mean_damage, passing, value_of_hp, volley

CAUTION = 0.6
"""How much a hit taken counts against a hit given. It fades as the round limit nears."""
CHASE = 0.05
GOAL = 2.0
LOST_CONTROL = 1.0
MOST_COURSES_TRIED = 60


class Plan(NamedTuple):
    speed: Speed
    course: Course
    score: float
    attack: float
    """What the guns are worth at the end of it."""


def grain_of(rules: Rules) -> int:
    return max(1, -(-max(rules.ramming.squares[1], rules.attack.squares[1]) // maps.MOVE_CELLS))


@lru_cache(maxsize=4096)
def _fire_map(sheet: ShipSheet, padding: int, grain: int) -> Scores:
    return maps.fire_map(maps.guns_of(sheet, padding, grain)).ravel()


@lru_cache(maxsize=2048)
def _threat_map(sheet: ShipSheet, facing: Facing, speed: Speed, held: bool, rules: Rules) -> Scores:
    bands = {s: rules.band(s) for s in SPEEDS if abs(SPEEDS[s] - SPEEDS[speed]) <= 1}
    options = tuple(
        (s, (*((0, 0) if held else band.squares), band.turns))
        for s, band in bands.items()
        if SPEEDS[s] <= SPEEDS[sheet.top_speed]
    )
    return maps.threat_map(maps.guns_of(sheet, 0, grain_of(rules)), facing, options, grain_of(rules))


@lru_cache(maxsize=1024)
def _exposure(facing: Facing, options: Limits, rules: Rules) -> tuple[Menu, Scores, Scores]:
    """The menu, and how much of a plain volley lands after each course without dodging and with it."""
    menu = maps.menu_of(facing, options, grain_of(rules))
    edges = np.array([EDGES[rules.band(speed).attacks] for speed in SPEEDS])[menu.speed]
    landing = np.array([1, 1.4, 0.55], np.float32)
    return menu, landing[edges], landing[np.maximum(edges - 1, -1)]


def edge_against(state: Battle, ship: Ship) -> int:
    return max(EDGES[state.rules.band(ship.speed).attacks] - ship.dodging, -1)


class Outlook:
    """The score of every course for the acting pilot."""

    def __init__(self, state: Battle, ship: Ship, enemies: Sequence[Ship], shot_in_hand: float) -> None:
        self.state, self.ship, self.grain = state, ship, grain_of(state.rules)
        options = tuple([(speed, limits(state, ship, speed)) for speed in open_speeds(state)])
        self.longest = max([most for _, (_, most, _) in options])
        self.menu, exposed, dodging = _exposure(ship.facing, options, state.rules)
        self.attack, danger = self._exchange(enemies)
        gunners = len(ship.crew) > 1
        if state.turn.acted:
            scores = self.attack * gunners - danger * (dodging if ship.dodging else exposed)
        else:
            shooting = np.maximum(self.attack, shot_in_hand) - danger * exposed
            scores = np.maximum(shooting, self.attack * (0.7 * gunners) - danger * dodging)
        self.scores = scores - self._detour(enemies)

    def _exchange(self, enemies: Sequence[Ship]) -> tuple[Scores, Scores]:
        """What each course lets the guns do to the best target, and what it lets every enemy do."""
        state, ship, menu, sheet = self.state, self.ship, self.menu, self.ship.sheet
        patience = max(0, 1 - 2 * state.initiative.round / state.rules.max_rounds)
        fear = CAUTION * patience * value_of_hp(ship)
        attack, danger = np.zeros((2, len(menu.moves)), np.float32)
        for enemy in enemies:
            theirs = enemy.sheet
            cell = maps.offset(enemy.at[0] - ship.at[0], enemy.at[1] - ship.at[1], self.grain)
            given = volley(sheet, theirs.ac, theirs.threshold)[edge_against(state, enemy)] * value_of_hp(
                enemy
            )
            fire = _fire_map(sheet, min(theirs.outline) // 2, self.grain)
            np.maximum(attack, fire[menu.outward + cell] * given, out=attack)
            threat = _threat_map(theirs, enemy.facing, enemy.speed, bool(state.beams_on(enemy)), state.rules)
            danger += threat[menu.inward - cell] * (volley(theirs, sheet.ac, sheet.threshold)[0] * fear)
        return attack, danger

    def _detour(self, enemies: Sequence[Ship]) -> Scores:
        """The cost of what is left to fly, to the goal or else to the nearest enemy."""
        ship = self.ship
        waypoint = victory.waypoint(self.state, ship, LONGEST_MOVE) if self.state.goals else None
        x, y = waypoint or (enemies[0] if enemies else ship).at
        left: Scores = maps.chase_map()[
            self.menu.outward + maps.offset(x - ship.at[0], y - ship.at[1], self.grain)
        ]
        return left * (GOAL if waypoint else CHASE)

    def plans(self) -> Iterator[Plan]:
        """Courses from the most promising down, each marked down by the live rules for its risks."""
        space, scores = Space(self.state, self.ship, self.longest), self.scores
        for _ in range(min(MOST_COURSES_TRIED, len(scores))):
            best = scores.argmax()
            speed, course = self.menu.moves[best]
            self.promise = float(scores[best])
            scores[best] = -np.inf
            score = self.promise - self._hazard_cost(space, speed, course.legs) - self._gamble(space, speed)
            yield Plan(speed, course, score, float(self.attack[best]))

    def best(self) -> Plan:
        plans = self.plans()
        best = next(plans)
        while best.score < self.promise and (plan := next(plans, None)):
            best = plan if plan.score > best.score else best
        return best

    def _hazard_cost(self, space: Space, speed: Speed, legs: Legs, helpless: bool = False) -> float:
        state, ship, cost = self.state, self.ship, 0.0
        for hazard in space.hazards(course_of(ship.at, ship.facing, legs)):
            check = None if helpless else hazard_check(state, ship, hazard, speed)
            damage = mean_damage(collision_dice(state.rules, hazard.size).text, ship.sheet.threshold)
            loss = damage * value_of_hp(ship)
            if isinstance(hazard, Ship) and hazard.side == ship.side:
                dice = collision_dice(state.rules, ship.size).text
                loss += mean_damage(dice, hazard.sheet.threshold) * value_of_hp(hazard)
            cost += loss * (1 - (float(chance(check)) if check else 0))
        return cost

    def _gamble(self, space: Space, speed: Speed) -> float:
        """What a change of speed that needs a check stands to lose."""
        state, ship, pilot = self.state, self.ship, self.ship.manning(HELM)
        dc = change_dc(state, ship, speed)
        if dc is None or pilot is None:
            return 0
        crash = self._hazard_cost(space, ship.speed, momentum(state, ship, adrift=True), helpless=True)
        failing = 1 - passing(pilot.sheet.piloting + ship.sheet.handling, dc)
        return failing * (crash + LOST_CONTROL * 8 * value_of_hp(ship))
