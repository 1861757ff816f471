"""Where to fly. The tables score every move at once, and the best are checked against what is in the way."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import numpy as np

from hardturn.core import grid, victory
from hardturn.core.geometry import Point
from hardturn.systems.vessels import checks, ratings
from hardturn.systems.vessels.airworthiness import steer_objections
from hardturn.systems.vessels.orders import Leg, Legs, Steer
from hardturn.systems.vessels.state import Sky, Unit, Vessel
from hardturn.systems.vessels.stunts import needs_hard_climb
from hardturn.systems.vessels.tables import ALTITUDES, BAND, SQUARE_FT
from hardturn.systems.vessels.tactics.appraisal import Fighter, obedience, piloting_chance
from hardturn.systems.vessels.tactics.gunnery import Enemy
from hardturn.systems.vessels.tactics.hazards import OPPORTUNITY, Airspace, blunder, loss
from hardturn.systems.vessels.tactics.matchup import CREW_FIRE, HEADING_AWAY, Matchup, matchup
from hardturn.systems.vessels.tactics.repertoire import Helm, interception, repertoire, wake
from hardturn.systems.vessels.tactics.rose import CELL_RANGE, Scores

CAUTION = 0.6
PATIENCE = 16
"""The round by which caution has run out, so that no battle is circled away."""
BYSTANDER = 0.5
"""An enemy other than the target may well pick on someone else."""
DIVE_GAIN = 0.2
"""Roughly what +2 adds to an attack."""
MOVES_CHECKED = 40
_DODGES = [(Leg("complex", dodge),) for dodge in range(6)]


class Plan(NamedTuple):
    score: float
    order: Steer
    reason: str


class Sortie:
    """One pilot's choice of one steer action."""

    def __init__(
        self, state: Sky, pilot: Unit, vessel: Vessel, fighter: Fighter, enemies: list[Enemy]
    ) -> None:
        self.state, self.pilot, self.vessel, self.fighter = state, pilot, vessel, fighter
        diagonals, build = state.rules.diagonals, fighter.build
        left_ft = ratings.feet_left(state, vessel)
        self.owed_ft = owed_ft = min(ratings.feet_short(state, vessel), left_ft)
        if vessel.flown_ft and not owed_ft and left_ft > 2 * SQUARE_FT and not vessel.sheet.creature:
            # A second steer is mostly for turning, and a few lengths of it keep the repertoires few.
            left_ft = SQUARE_FT << (left_ft // SQUARE_FT).bit_length() - 1
        self.left_ft = left_ft
        self.helm: Helm = (vessel.facing, vessel.odd_diagonal, vessel.bends, vessel.carried_ft, diagonals)
        self.moves = repertoire(self.helm, build.agility, left_ft, owed_ft)
        self.caution = CAUTION * max(1 - state.initiative.round / PATIENCE, 0)
        x, y = vessel.at
        self.rivals = [
            (
                enemy,
                matchup(build, enemy.fighter.build, diagonals),
                (enemy.vessel.at[0] - x, enemy.vessel.at[1] - y),
            )
            for enemy in enemies
        ]
        if len(enemies) > 1:
            self.rivals.sort(key=self._appeal, reverse=True)
        self.goal = victory.waypoint(state, vessel, self.moves.squares + 8) if state.goals else None
        self._threats: Scores | None = None

    def _appeal(self, rival: tuple[Enemy, Matchup, grid.Square]) -> float:
        enemy, tables, offset = rival
        cell = self.moves.rose.cell(self.vessel.facing, offset)
        soon: float = tables.prospect.item(cell) + tables.peak * 2 / (4 + CELL_RANGE.item(cell))
        return enemy.price * soon

    def threats(self) -> Scores:
        """What the enemies could do in reply to each move."""
        if self._threats is None:
            threats, weight = self.moves.cost, self.caution
            for enemy, tables, offset in self.rivals[:3] if weight else ():
                threats = threats + tables.threat[self.moves.seen_from(offset, enemy.vessel.facing)] * weight
                weight = self.caution * BYSTANDER
            self._threats = threats
        return self._threats

    def scores(self, armed: bool) -> Scores:
        """`armed` is whether the pilot's own attack would follow the move."""
        if self.goal is not None:
            return self._progress(self.goal, armed)
        if not self.rivals:
            return -self.moves.cost - np.hypot(self.moves.x, self.moves.y) / 100
        _, tables, offset = self.rivals[0]
        table = tables.shot_and_position if armed else tables.position
        scores: Scores = table.take(self.moves.sightings(offset)) - self.threats()
        return scores

    def _progress(self, goal: Point, armed: bool) -> Scores:
        moves, x, y = self.moves, goal[0] - self.vessel.at[0], goal[1] - self.vessel.at[1]
        scores: Scores = -3 * np.hypot(moves.x - x, moves.y - y) / max(moves.squares, 1) - self.threats()
        scores -= HEADING_AWAY.take(moves.sightings((round(x), round(y))))
        if armed and self.rivals:
            scores += self.rivals[0][1].shot.take(moves.sightings(self.rivals[0][2])) / 3
        return scores

    def best(self, armed: bool) -> Plan:
        plan = self.manoeuvre(self.scores(armed), armed)
        if self.rivals and self.goal is None and (charge := self.charge(armed)) and charge.score > plan.score:
            return charge
        return plan

    def spread(self, armed: bool, count: int, apart: float) -> Iterator[Plan]:
        """Good moves that end well away from each other."""
        scores, moves = self.scores(armed), self.moves
        for _ in range(min(count, len(scores))):
            index = scores.argmax()
            if scores[index] == -inf:
                return
            yield self.manoeuvre(scores, armed)
            squares = np.hypot(moves.x - moves.x[index], moves.y - moves.y[index])
            scores -= apart / (1 + 8 * squares / (moves.squares + 1))

    def _climb(self) -> int:
        """Up, for the bonus and for room to recover, unless the fight has to be hand to hand."""
        band, wanted = BAND[self.vessel.altitude], BAND["high"]
        if self.rivals and self.rivals[0][1].closes and self.goal is None:
            wanted = max(BAND[self.rivals[0][0].vessel.altitude], BAND["low"])
        return int(not needs_hard_climb(self.state, self.vessel)) if wanted > band else wanted - band

    def manoeuvre(self, scores: Scores, armed: bool) -> Plan:
        """The best move once its risks are counted. Each that is looked at is struck from `scores`."""
        vessel, moves, climb = self.vessel, self.moves, self._climb()
        airspace = Airspace(
            self.state, vessel, self.fighter, moves.squares, ALTITUDES[BAND[vessel.altitude] + climb]
        )
        best, chosen = -inf, 0
        for _ in range(MOVES_CHECKED):
            index = int(scores.argmax())
            score = scores.item(index)
            if score <= best:
                break
            scores[index] = -inf
            risk = (
                0
                if airspace.is_empty
                else airspace.risk(wake(self.helm, moves.legs[index], vessel.sheet.footprint))
            )
            if score - risk > best:
                best, chosen = score - risk, index
            if not risk:
                break
        legs, reason = moves.legs[chosen], self._purpose(chosen, armed)
        if moves.hard.item(chosen):
            reason += " It takes a Hard Turn to come round so far."
        elif dodge := self._dodge():
            legs += dodge
            reason += " A Complex Stunt makes it harder to hit."
        if climb > 0 and self.rivals:
            reason += " Height helps its aim, and leaves room to recover." if self.state.rules.gravity else ""
        return Plan(best, Steer(legs, climb, recover=vessel.plummeting), reason)

    def _dodge(self) -> Legs:
        dodge, vessel = self.fighter.dodge, self.vessel
        if not (dodge and self.rivals) or ratings.dodge_bonus(vessel) >= dodge or vessel.plummeting:
            return ()
        return _DODGES[dodge]

    def _purpose(self, index: int, armed: bool) -> str:
        if self.goal is not None:
            return "This makes the most way towards the goal."
        if not self.rivals:
            return "With no enemy in sight, it flies only as far as it safely must."
        enemy, tables, (x, y) = self.rivals[0]
        name, moves = enemy.vessel.name, self.moves
        cell = moves.rose.cell(moves.facings[index], (x - moves.x.item(index), y - moves.y.item(index)))
        if armed and tables.shot.item(cell):
            return f"This lines up a shot at {name} from about {CELL_RANGE.item(cell) * SQUARE_FT} ft."
        if tables.prospect.item(cell) * 2 > tables.peak:
            return f"This keeps {name} open to attack, and gives it the least chance to reply."
        return f"This works towards a shot at {name}."

    def charge(self, armed: bool, readied: float = 0) -> Plan | None:
        """Into the target's square: for melee, to ram, or in a dive that `readied` attacks wait for."""
        state, vessel, ours = self.state, self.vessel, self.fighter
        (other, theirs, _), tables, offset = self.rivals[0]
        drop = BAND[vessel.altitude] - max(BAND[other.altitude], BAND["low"])
        ram = self._ram_gain(other, theirs) if other.altitude != "ground" else 0
        if not (tables.closes or readied or ram > OPPORTUNITY) or max(map(abs, offset)) > self.moves.squares:
            return None
        if drop < -1 or (drop < 0 and needs_hard_climb(state, vessel)):
            return None
        legs = interception(self.helm, ours.build.agility, self.left_ft, self.owed_ft, offset)
        if legs is None:
            return None
        airspace = Airspace(state, vessel, ours, self.moves.squares, ALTITUDES[BAND[vessel.altitude] - drop])
        strike = tables.strike * armed
        score = (
            strike
            + CREW_FIRE * tables.crew_strike
            + tables.position.item(0)
            - self.caution * tables.threat.item(0)
        )
        score -= airspace.risk(wake(self.helm, legs, vessel.sheet.footprint), other)
        score -= 0 if tables.closes else OPPORTUNITY
        crash = blunder(other, theirs, ours) * loss(vessel, theirs.bulk) * (other.altitude != "ground")
        free = not any(leg.kind == "hard-turn" for leg in legs)
        recover, name = vessel.plummeting, other.name
        plans = [
            Plan(
                score - ours.blunders[theirs.size] * crash * BYSTANDER,
                Steer(legs + self._dodge() * free, -drop, recover=recover),
                f"This closes to {name}'s square, to fight it hand to hand.",
            )
        ]
        if ram > 0:
            order = Steer(legs, -drop, ram=name, recover=recover)
            if not any(steer_objections(state, self.pilot, order)):
                plans.append(
                    Plan(score + ram, order, f"A collision would cost {name} more than {vessel.name}.")
                )
        if free and drop == 1 and other.altitude != "ground":
            clean = piloting_chance(state, vessel, checks.collision_dc(theirs.size), "never", turning=True)
            gain = obedience(state, vessel) * (readied + clean * DIVE_GAIN * strike) - (1 - clean) * crash
            order = Steer(legs, finish="dive", target=name, recover=recover)
            plans.append(
                Plan(score + gain, order, f"A dive on {name} earns +2 to hit, {clean:.0%} of the time.")
            )
        return max(plans, key=lambda plan: plan.score)

    def _ram_gain(self, other: Vessel, theirs: Fighter) -> float:
        ours = self.fighter
        if (hits := blunder(other, theirs, ours)) < 0.1 or other.hp < 0:
            return 0
        # The struck vessel may save for half, and the rammer may not.
        return hits * (
            0.85 * loss(other, ours.bulk) * min(theirs.menace / ours.menace, 2)
            - loss(self.vessel, theirs.bulk)
        )
