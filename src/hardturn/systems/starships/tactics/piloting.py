"""Weighing every course: the shot that it gives, the fire that it invites and the hazards on the way."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hardturn.core import victory
from hardturn.core.grid import Facing
from hardturn.systems.starships.checks import EDGES
from hardturn.systems.starships.flight import momentum
from hardturn.systems.starships.hazards import Body, Space, collision_dice, hazard_dc, obstacles
from hardturn.systems.starships.orders import Legs
from hardturn.systems.starships.sheets import LONGEST_MOVE, SPEEDS, Rules, ShipSheet, Size, Speed
from hardturn.systems.starships.speed import open_speeds, steps_dc
from hardturn.systems.starships.state import Battle, Ship
from hardturn.systems.starships.tactics import maps
from hardturn.systems.starships.tactics.courses import Course, limits, swept
from hardturn.systems.starships.tactics.maps import Limits, Menu, Scores
from hardturn.systems.starships.tactics.strength import failing, mean_damage, value_of_hp, volley

CAUTION = 0.5
"""How much a hit taken counts against a hit given. It fades to nothing halfway to the round limit."""
CHASE = 0.05
GOAL = 2.0
"""What each square still to fly costs, toward an enemy and toward a goal."""
GUNNERS = 0.7
"""The share of a crewed ship's fire that goes on while its pilot dodges."""
LOST_CONTROL_HP = 16
"""Losing control is counted as this much damage."""
LANDING = (1, 1.4, 0.55)
"""Roughly how much more of a volley lands: plain, with advantage and with disadvantage."""
MOST_COURSES_TRIED = 60
BARRED = 1e6


class Plan(NamedTuple):
    speed: Speed
    course: Course
    promise: float
    """Its score if nothing lay in the way."""
    score: float
    attack: float
    """What the guns are worth at the end of it."""


class Options(NamedTuple):
    """For each course on a menu: how much fire lands, dodging or not, and the chance of losing control."""

    menu: Menu
    exposed: Scores
    dodging: Scores
    gamble: Scores
    nothing: Scores
    longest: int
    grain: int


def _grain(rules: Rules) -> int:
    longest = max(rules.band(speed).squares[1] for speed in SPEEDS)
    return max(1, -(-longest // maps.MOVE_CELLS))


@lru_cache(maxsize=2048)
def _options(facing: Facing, speed: Speed, bands: Limits, piloting: int, rules: Rules) -> Options:
    menu = maps.menu_of(facing, bands, _grain(rules))
    edges = np.array([EDGES[rules.band(other).attacks] for other in SPEEDS])[menu.speed]
    dcs = [steps_dc(rules, abs(step - SPEEDS[speed])) for step in SPEEDS.values()]
    gamble = np.array([dc and failing(piloting, dc) for dc in dcs], np.float32)[menu.speed]
    landing, longest = np.array(LANDING, np.float32), max(most for _, (_, most, _) in bands)
    return Options(
        menu, landing[edges], landing[np.maximum(edges - 1, -1)], gamble, gamble * 0, longest, _grain(rules)
    )


@lru_cache(maxsize=256)
def _fire_map(sheet: ShipSheet, padding: int, grain: int) -> Scores:
    return maps.fire_map(maps.guns_of(sheet, padding, grain)).ravel()


@lru_cache(maxsize=2048)
def _threat_map(sheet: ShipSheet, facing: Facing, speed: Speed, held: bool, rules: Rules) -> Scores:
    bands = tuple(
        (other, (*((0, 0) if held else rules.band(other).squares), rules.band(other).turns))
        for other, step in SPEEDS.items()
        if step <= SPEEDS[sheet.top_speed] and not steps_dc(rules, abs(step - SPEEDS[speed]))
    )
    return maps.threat_map(maps.guns_of(sheet, 0, _grain(rules)), facing, bands, _grain(rules))


class Match(NamedTuple):
    """One ship against another: where each can shoot, and the mean damage of a round's fire."""

    fire: Scores
    given: tuple[float, float, float]
    threat: Scores
    taken: float


@lru_cache(maxsize=2048)
def _match(
    ours: ShipSheet, theirs: ShipSheet, facing: Facing, speed: Speed, held: bool, rules: Rules
) -> Match:
    return Match(
        _fire_map(ours, min(theirs.outline) // 2, _grain(rules)),
        volley(ours, theirs.ac, theirs.threshold),
        _threat_map(theirs, facing, speed, held, rules),
        volley(theirs, ours.ac, ours.threshold)[0],
    )


@lru_cache(maxsize=256)
def _collision_damage(rules: Rules, size: Size, threshold: int) -> float:
    return mean_damage(collision_dice(rules, size).text, threshold)


def edge_against(state: Battle, ship: Ship) -> int:
    return max(EDGES[state.rules.band(ship.speed).attacks] - ship.dodging, -1)


class Survey:
    """The score of every course for the acting pilot, in hit points weighted by what each is worth."""

    def __init__(
        self, state: Battle, enemies: Sequence[Ship], shot_in_hand: float = 0, caution: float = CAUTION
    ) -> None:
        ship = state.ship
        self.state, self.ship, self.hp_value = state, ship, value_of_hp(ship)
        self.piloting = state.actor.sheet.piloting + ship.sheet.handling
        bands = tuple([(speed, limits(state, ship, speed)) for speed in open_speeds(state)])
        self.options = options = _options(ship.facing, ship.speed, bands, self.piloting, state.rules)
        self.space = Space(state, ship, options.longest)
        self.attack, danger = self._exchange(enemies, caution)
        has_gunners = len(ship.crew) > 1
        if state.turn.acted:
            scores = -danger * (options.dodging if ship.dodging else options.exposed)
            scores += self.attack if has_gunners else 0
        else:
            shooting = np.maximum(self.attack, shot_in_hand) if shot_in_hand else self.attack
            scores = shooting - danger * options.exposed
            if ship.sheet.can_dodge:
                scores = np.maximum(scores, self.attack * (GUNNERS * has_gunners) - danger * options.dodging)
        self.scores = scores - self._detour(enemies) - options.gamble * (LOST_CONTROL_HP * self.hp_value)

    def _exchange(self, enemies: Sequence[Ship], caution: float) -> tuple[Scores, Scores]:
        """What each course lets the guns do to the best target, and what it lets every enemy do."""
        state, sheet, (x, y), (menu, *_, grain) = self.state, self.ship.sheet, self.ship.at, self.options
        fear = caution * max(0, 1 - 2 * state.initiative.round / state.rules.max_rounds) * self.hp_value
        attack = danger = self.options.nothing
        for enemy in enemies:
            held = bool(state.beams and state.beams_on(enemy))
            match = _match(sheet, enemy.sheet, enemy.facing, enemy.speed, held, state.rules)
            cell = maps.offset(enemy.at[0] - x, enemy.at[1] - y, grain)
            given = match.given[edge_against(state, enemy)] * value_of_hp(enemy)
            attack = np.maximum(attack, match.fire.take(menu.outward + cell) * given)
            danger = danger + match.threat.take(menu.inward - cell) * (match.taken * fear)
        return attack, danger

    def _detour(self, enemies: Sequence[Ship]) -> Scores:
        """The cost of what is left to fly, to the goal or else to the nearest enemy."""
        ship, options = self.ship, self.options
        waypoint = victory.waypoint(self.state, ship, LONGEST_MOVE) if self.state.goals else None
        x, y = waypoint or (enemies[0] if enemies else ship).at
        cell = maps.offset(x - ship.at[0], y - ship.at[1], options.grain)
        left: Scores = maps.chase_map().take(options.menu.outward + cell)
        return left * (GOAL if waypoint else CHASE)

    def _take_plan(self, scores: Scores) -> Plan:
        """Strike the most promising course from `scores`, and mark it down for what it might hit."""
        state, best = self.state, scores.argmax()
        speed, course = self.options.menu.moves[best]
        promise, scores[best] = scores.item(best), -np.inf
        risk = 0.0
        for body in self._in_the_way(course.legs):
            edge = EDGES[state.rules.band(speed).hazards]
            risk += self._loss(body) * failing(self.piloting, hazard_dc(state.rules, body.size), edge)
        if gamble := self.options.gamble.item(best):
            risk += gamble * sum(map(self._loss, self._in_the_way(momentum(state, self.ship, adrift=True))))
        return Plan(speed, course, promise, promise - risk, self.attack.item(best))

    def best(self, speed: Speed | None = None) -> Plan:
        """A course scores no more than it promises, so the search ends when no promise beats the best."""
        scores = self.scores.copy()
        if speed is not None:
            scores[self.options.menu.speed != SPEEDS[speed]] -= BARRED
        best = self._take_plan(scores)
        for _ in range(MOST_COURSES_TRIED - 1):
            if best.score == best.promise or scores[scores.argmax()] <= best.score:
                break
            if (plan := self._take_plan(scores)).score > best.score:
                best = plan
        return best

    def spread(self, count: int) -> list[Plan]:
        """The best courses that need no check, no two of them ending side by side in the same way."""
        plans: dict[tuple[Speed, Facing, int, int], Plan] = {}
        apart = 2 * self.options.grain
        scores = self.scores - self.options.gamble * np.float32(BARRED)
        for _ in range(min(7 * count, len(scores))):
            plan = self._take_plan(scores)
            dx, dy, facing, _ = plan.course
            if plan.score == plan.promise:
                plans.setdefault((plan.speed, facing, dx // apart, dy // apart), plan)
            if len(plans) == count:
                break
        return list(plans.values())

    def _in_the_way(self, legs: Legs) -> list[Body]:
        """Each obstacle that the hull would pass over, other than in the squares that it fills now."""
        ship, space, (x, y) = self.ship, self.space, self.ship.at
        bodies: dict[int, Body] = {}
        for dx, dy in swept(ship.facing, legs, ship.sheet.outline):
            square = (x + dx, y + dy)
            if square in space.craft or square in space.terrain:
                for body in obstacles(ship, space.in_square(square)):
                    bodies[id(body)] = body
        return list(bodies.values())

    def _loss(self, body: Body) -> float:
        """What a collision with it would cost the side."""
        rules, ship = self.state.rules, self.ship
        loss = _collision_damage(rules, body.size, ship.sheet.threshold) * self.hp_value
        if isinstance(body, Ship) and body.side == ship.side:
            loss += _collision_damage(rules, ship.size, body.sheet.threshold) * value_of_hp(body)
        return loss
