"""Scoring every move that a pilot has at once, and taking the best that is not too risky."""

from collections.abc import Iterator
from math import inf

import numpy as np
from msgspec import Struct

from hardturn.core import grid, victory
from hardturn.core.geometry import Point
from hardturn.core.grid import Square
from hardturn.systems.vessels import ratings
from hardturn.systems.vessels.course import setting_of
from hardturn.systems.vessels.orders import Leg, Legs, Steer
from hardturn.systems.vessels.state import Sky, Unit, Vessel
from hardturn.systems.vessels.stunts import needs_hard_climb
from hardturn.systems.vessels.tables import ALTITUDES, BAND, SQUARE_FT
from hardturn.systems.vessels.tactics.appraisal import Fighter
from hardturn.systems.vessels.tactics.gunnery import Enemy
from hardturn.systems.vessels.tactics.hazards import Airspace
from hardturn.systems.vessels.tactics.matchup import HEADING_AWAY, Matchup, matchup
from hardturn.systems.vessels.tactics.repertoire import repertoire, wake
from hardturn.systems.vessels.tactics.rose import CELL_RANGE, Scores

CAUTION = 1.2
PATIENCE = 16
"""The round by which caution has run out, so that no battle is circled away."""
URGENCY = 0.015
"""For each square of range, in each round past half of that: at long range, repairs keep up with damage."""
BYSTANDER = 0.5
"""An enemy other than the target may well pick on someone else."""
THREATS_WEIGHED = 3
LEAD = 0.5
"""How much of its last move an enemy is expected to make again, straight ahead."""
HASTE = 3
"""The score for a whole move's length of progress towards a goal."""
MOVES_CHECKED = 40
_DODGES = [(Leg("complex", dodge),) for dodge in range(6)]


class Plan(Struct, frozen=True, gc=False):
    score: float
    order: Steer
    reason: str


Rival = tuple[Enemy, Matchup, Square]
"""An enemy, the tables for fighting it, and where it is from here."""


class Sortie:
    """One pilot's choice of one steer action. The first of the `rivals` is the target.

    `armed` says throughout whether the pilot's own attack would follow the move.
    """

    def __init__(
        self, state: Sky, pilot: Unit, vessel: Vessel, fighter: Fighter, enemies: list[Enemy]
    ) -> None:
        self.state, self.pilot, self.vessel, self.fighter = state, pilot, vessel, fighter
        left_ft, build, (x, y) = ratings.feet_left(state, vessel), fighter.build, vessel.at
        self.owed_ft = min(ratings.feet_short(state, vessel), left_ft)
        if vessel.flown_ft and not self.owed_ft and left_ft > 2 * SQUARE_FT and not vessel.sheet.creature:
            # A second steer is mostly for turning, and a few lengths of it keep the repertoires few.
            left_ft = SQUARE_FT << ((left_ft // SQUARE_FT).bit_length() - 1)
        self.left_ft = left_ft
        self.helm = setting_of(state, vessel)
        self.moves = repertoire(self.helm, build.agility, left_ft, self.owed_ft)
        self.caution = CAUTION * max(1 - state.initiative.round / PATIENCE, 0)
        self.goal = victory.waypoint(state, vessel, self.moves.squares + 8) if state.goals else None
        self.rivals: list[Rival] = []
        for enemy in enemies:
            tables, at = matchup(build, enemy.fighter.build, state.rules.diagonals), enemy.vessel.at
            self.rivals.append((enemy, tables, (at[0] - x, at[1] - y)))
        if len(enemies) > 1:
            self.rivals.sort(key=self._appeal, reverse=True)
        self._costs: Scores | None = None

    def _appeal(self, rival: Rival) -> float:
        enemy, tables, offset = rival
        return enemy.price * tables.appeal.item(self.moves.rose.cell(self.vessel.facing, offset))

    def costs(self) -> Scores:
        """Each move's own cost, and what the enemies could do in reply to it."""
        if self._costs is None:
            costs, weight = self.moves.cost, self.caution
            for enemy, tables, offset in self.rivals[:THREATS_WEIGHED] if weight else ():
                costs = costs + tables.threat[self.moves.seen_from(offset, enemy.vessel.facing)] * weight
                weight = self.caution * BYSTANDER
            if self.rivals and (overtime := self.state.initiative.round - PATIENCE // 2) > 0:
                costs = costs + CELL_RANGE[self.moves.sightings(self.rivals[0][2])] * (URGENCY * overtime)
            self._costs = costs
        return self._costs

    def scores(self, armed: bool) -> Scores:
        if self.goal is not None:
            return self._progress(self.goal, armed)
        if not self.rivals:
            return -self.moves.cost - (abs(self.moves.x) + abs(self.moves.y)) / 100
        enemy, tables, offset = self.rivals[0]
        if armed and tables.shoots:
            return tables.shot_and_position[self.moves.sightings(offset)] - self.costs()
        lead = round(LEAD * ratings.recent_ft(enemy.vessel) / SQUARE_FT)
        return (
            tables.position[self.moves.sightings(grid.ahead(offset, enemy.vessel.facing, lead))]
            - self.costs()
        )

    def _progress(self, goal: Point, armed: bool) -> Scores:
        moves, x, y = self.moves, goal[0] - self.vessel.at[0], goal[1] - self.vessel.at[1]
        scores: Scores = -HASTE * np.hypot(moves.x - x, moves.y - y) / max(moves.squares, 1)
        scores -= HEADING_AWAY[moves.sightings((round(x), round(y)))] + self.costs() / HASTE
        if armed and self.rivals:
            _, tables, offset = self.rivals[0]
            scores += tables.shot[moves.sightings(offset)] / HASTE
        return scores

    def top_score(self, armed: bool) -> float:
        scores = self.scores(armed)
        return scores.item(scores.argmax())

    def airspace(self, climb: int, squares: int = 0) -> Airspace:
        altitude = ALTITUDES[BAND[self.vessel.altitude] + climb]
        return Airspace(self.state, self.vessel, self.fighter, squares or self.moves.squares, altitude)

    def bands_wanted(self) -> int:
        """Up, for the bonus and for room to recover, unless the fight has to be hand to hand."""
        wanted = BAND["high"]
        if self.rivals and self.rivals[0][1].closes and self.goal is None:
            wanted = max(BAND[self.rivals[0][0].vessel.altitude], BAND["low"])
        return wanted - BAND[self.vessel.altitude]

    def manoeuvre(self, scores: Scores, armed: bool) -> Plan:
        """The best move once its risks are counted. Each that is looked at is struck from `scores`."""
        vessel, wanted = self.vessel, self.bands_wanted()
        climb = wanted if wanted <= 0 else int(not needs_hard_climb(self.state, vessel))
        score, index = self._safest(scores, self.airspace(climb))
        legs, reason = self.moves.legs[index], self._purpose(index, armed)
        if self.moves.hard.item(index):
            reason += " It takes a Hard Turn to come round so far."
        elif wanted > climb and self.fighter.climbs and self._is_clear(legs, climb + 1):
            order = Steer(legs, finish="hard-climb", recover=vessel.plummeting)
            return Plan(score, order, f"{reason} This pilot cannot fail a Hard Climb.")
        elif dodge := self.dodge():
            legs += dodge
            reason += " A Complex Stunt makes it harder to hit."
        if climb > 0 and self.state.rules.gravity:
            reason += " Height gives +1 against anyone lower, and room to recover."
        return Plan(score, Steer(legs, climb, recover=vessel.plummeting), reason)

    def _safest(self, scores: Scores, airspace: Airspace) -> tuple[float, int]:
        best, chosen = -inf, 0
        for _ in range(MOVES_CHECKED):
            index = int(scores.argmax())
            score = scores.item(index)
            if score <= best:
                break
            scores[index] = -inf
            if airspace.is_empty:
                return score, index
            risk = airspace.risk(wake(self.helm, self.moves.legs[index], self.vessel.sheet.footprint))
            if not risk:
                return score, index
            if score - risk > best:
                best, chosen = score - risk, index
        return best, chosen

    def _is_clear(self, legs: Legs, climb: int) -> bool:
        return not self.airspace(climb).risk(wake(self.helm, legs, self.vessel.sheet.footprint))

    def dodge(self) -> Legs:
        """The Complex Stunt to end a move with, if one would add anything."""
        dodge, vessel = self.fighter.dodge, self.vessel
        if not (dodge and self.rivals) or vessel.plummeting or ratings.dodge_bonus(vessel) >= dodge:
            return ()
        return _DODGES[dodge]

    def spread(self, armed: bool, count: int, apart: float) -> Iterator[Plan]:
        """Good moves that end well away from each other."""
        scores, moves = self.scores(armed), self.moves
        for _ in range(count):
            index = scores.argmax()
            if scores[index] == -inf:
                return
            yield self.manoeuvre(scores, armed)
            squares = np.hypot(moves.x - moves.x[index], moves.y - moves.y[index])
            scores -= apart / (1 + 8 * squares / (moves.squares + 1))

    def _purpose(self, index: int, armed: bool) -> str:
        if self.goal is not None:
            return "This makes the most way towards the goal."
        if not self.rivals:
            return "With no enemy in sight, it flies only as far as it safely must."
        enemy, tables, offset = self.rivals[0]
        name, cell = enemy.vessel.name, self.moves.sighting(index, offset)
        if armed and tables.shot.item(cell):
            return f"This lines up a shot at {name} from about {CELL_RANGE.item(cell) * SQUARE_FT} ft."
        if tables.crew_shot.item(cell):
            return f"This gives the crew a shot at {name} from about {CELL_RANGE.item(cell) * SQUARE_FT} ft."
        return f"This is the best place from which to attack {name} next turn, allowing for its reply."
