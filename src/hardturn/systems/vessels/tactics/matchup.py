"""Score tables for one kind of vessel against another: what it is worth to have the enemy in each cell.

A score of 1 is a round of the vessel's best fire at that enemy.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hardturn.core.grid import Arc, Diagonals
from hardturn.systems.vessels.tables import SQUARE_FT
from hardturn.systems.vessels.tactics.appraisal import Build
from hardturn.systems.vessels.tactics.armament import Guard, Guns, damage_to
from hardturn.systems.vessels.tactics.repertoire import Agility, repertoire
from hardturn.systems.vessels.tactics.rose import (
    CELL_BEARING,
    CELL_RANGE,
    CELL_RING,
    FARTHEST,
    RING_AT,
    Indices,
    Scores,
    covered,
    landmarks,
)

CREW_FIRE = 0.7
"""The enemy may have moved by the time that the crew's turns come."""
KEPT_IN_SIGHTS = 0.1
NEXT_TURN = 0.35
PULL = 0.04
"""For each square of range, so that a distant enemy is closed with."""
CHARGE = 0.3
"""The same for each move's length of range, for one that must close in order to fight."""
DARING = 0.3
"""How much such a vessel minds a threat."""
NOSE_ON = 0.15
STANDING_THREAT = 0.25
"""The part of a threat that comes from the enemy not having to move first."""

HEADING_AWAY: Scores = np.minimum(CELL_BEARING, 16 - CELL_BEARING) / 8 * (CELL_RING > 0)


class Matchup(NamedTuple):
    peak: float
    """The most damage that a round of fire does, on average."""
    shoots: bool
    """Whether the pilot has an attack other than melee."""
    closes: bool
    """Whether the vessel does best in the enemy's square."""
    strike: float
    """The pilot's own attack there."""
    crew_strike: float
    """What the crew gain there by their melee weapons."""
    shot: Scores
    """The pilot's own attack, short of melee."""
    crew_shot: Scores
    position: Scores
    """All that a pose is worth besides the pilot's attack."""
    shot_and_position: Scores
    threat: Scores
    """The enemy's reply, by the cell that it has the vessel in."""
    appeal: Scores
    """The damage that the vessel could soon be doing, for choosing between targets."""


@lru_cache(maxsize=256)
def _rings_after_a_move(
    agility: Agility, speed_ft: int, min_speed_ft: int, diagonals: Diagonals, arc: Arc | None
) -> Indices:
    """For each cell, the shortest range at which one move brings an arc to bear on it."""
    moves = repertoire(("N", False, 0, 0, diagonals), agility, speed_ft, min(min_speed_ft, speed_ft))
    scale = np.minimum(moves.horizon / np.maximum(CELL_RANGE, 1), 1)
    sightings = moves.sightings_of_all((landmarks(diagonals) * scale[:, None]).round().astype(np.intp))
    nearest = np.where(covered(arc), CELL_RANGE, FARTHEST).astype(np.int16).take(sightings).min(axis=1)
    # The repertoire is a sample, so some move that is not in it gets a little nearer.
    nearest = nearest + CELL_RANGE * (1 - scale) - np.minimum(CELL_RANGE, moves.squares) // 4
    rings: Indices = np.array(RING_AT)[nearest.clip(0, FARTHEST).astype(np.intp)]
    return rings


class _Fire(NamedTuple):
    """Mean damage by cell."""

    helm: Scores
    crew: Scores
    after_a_move: Scores


@lru_cache(maxsize=1024)
def _fire(build: Build, guard: Guard, diagonals: Diagonals) -> _Fire:
    standing, moving = [], []
    for guns in (build.helm_guns, *build.crew_guns):
        now = later = np.zeros(len(CELL_RING), np.float32)
        for gun in guns:
            by_ring = np.array(damage_to(gun, guard), np.float32)
            rings = _rings_after_a_move(build.agility, build.speed_ft, build.min_speed_ft, diagonals, gun.arc)
            if gun.arms.range_ft:
                now = np.maximum(now, by_ring[CELL_RING] * covered(gun.arc))
            later = np.maximum(later, by_ring[rings])
        standing.append(now)
        moving.append(later)
    return _Fire(standing[0], np.sum(standing, axis=0) - standing[0], np.sum(moving, axis=0))


def _point_blank(guns: Guns, guard: Guard) -> float:
    return max((damage_to(gun, guard)[0] for gun in guns), default=0)


def _peak(build: Build, guard: Guard) -> float:
    return max(sum(_point_blank(guns, guard) for guns in (build.helm_guns, *build.crew_guns)), 0.1)


@lru_cache(maxsize=1024)
def matchup(ours: Build, theirs: Build, diagonals: Diagonals) -> Matchup:
    fire, reply = _fire(ours, theirs.guard, diagonals), _fire(theirs, ours.guard, diagonals)
    peak = _peak(ours, theirs.guard)
    shot = fire.helm / peak
    position = (CREW_FIRE * fire.crew + KEPT_IN_SIGHTS * fire.helm + NEXT_TURN * fire.after_a_move) / peak
    threat = (1 - STANDING_THREAT) * reply.after_a_move + STANDING_THREAT * (reply.helm + reply.crew)
    strike = _point_blank(ours.helm_guns, theirs.guard) / peak
    melee = 1 - (fire.helm[0] + fire.crew[0]) / peak
    closes = bool(melee > 0.3)
    pull = CHARGE * SQUARE_FT / max(ours.speed_ft, SQUARE_FT) if closes else PULL
    position -= pull * CELL_RANGE + NOSE_ON * HEADING_AWAY
    appeal = fire.after_a_move + peak * 2 / (4 + CELL_RANGE)
    # Even against a far stronger enemy, hiding for ever wins nothing.
    threat = threat * (DARING if closes else 1) / max(peak, _peak(theirs, ours.guard))
    tables = np.array([shot, fire.crew, position, shot + position, threat, appeal], np.float32)
    return Matchup(peak, bool(shot.any()), closes, strike, float(melee - strike + shot[0]), *tables)
