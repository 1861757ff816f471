"""Tables of where a ship can shoot and be shot, filled by the rules so that a bot only looks things up.

A map is indexed by a ship's facing and then by a cell's offset from the ship. A cell is one square, or
several where a house table makes moves long, so that maps stay one size.
"""

import itertools
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hardturn.core import grid
from hardturn.core.grid import FACINGS, INDEX, Facing
from hardturn.systems.starships.attacks import covers
from hardturn.systems.starships.sheets import SPEEDS, Arc, ShipSheet, Speed
from hardturn.systems.starships.tactics.courses import Course, courses
from hardturn.systems.starships.tactics.strength import USUAL_AC, manned, shot

Scores = NDArray[np.float32]
Limits = tuple[tuple[Speed, tuple[int, int, int]], ...]
Guns = tuple[tuple[tuple[Arc, int, float], ...], ...]
"""For each station, each weapon's arc, range in cells and share of the ship's firepower."""

MOVE_CELLS = 12
RANGE_CELLS = 16
SIGHT_CELLS = MOVE_CELLS * 2 + RANGE_CELLS
"""Anything farther off is treated as being this far."""
RADIUS = SIGHT_CELLS + MOVE_CELLS
WIDTH = 2 * RADIUS + 1
MIDDLE = RADIUS * WIDTH + RADIUS


def _blank() -> Scores:
    return np.zeros((len(FACINGS), WIDTH, WIDTH), np.float32)


def _around(x: int, y: int, cells: int) -> tuple[slice, slice]:
    return slice(RADIUS + x - cells, RADIUS + x + cells + 1), slice(
        RADIUS + y - cells, RADIUS + y + cells + 1
    )


@lru_cache(maxsize=8)
def _arc(arc: Arc) -> NDArray[np.bool_]:
    across = range(-RANGE_CELLS, RANGE_CELLS + 1)
    cells = list(itertools.product(across, across))
    covered = [[covers(arc, (0, 0), facing, cell) for cell in cells] for facing in FACINGS]
    whole = np.zeros((len(FACINGS), WIDTH, WIDTH), np.bool_)
    whole[:, *_around(0, 0, RANGE_CELLS)] = np.reshape(covered, (len(FACINGS), len(across), len(across)))
    return whole


def guns_of(sheet: ShipSheet, padding: int, grain: int) -> Guns:
    """`padding` is the range that a wide target gives away."""
    stations: dict[str, list[tuple[Arc, int, float]]] = {}
    for weapon, bonus in manned(sheet):
        for reach, edge in {weapon.reach: -1, weapon.range: 0}.items():
            cells = min((reach + padding + min(sheet.outline) // 2) // grain, RANGE_CELLS)
            damage = shot(weapon.damage, bonus, edge, USUAL_AC, 0)
            stations.setdefault(weapon.station, []).append((weapon.arc, cells, damage))
    whole = sum(max(damage for _, _, damage in station) for station in stations.values()) or 1
    return tuple(tuple((arc, cells, round(d / whole, 1)) for arc, cells, d in s) for s in stations.values())


@lru_cache(maxsize=48)
def fire_map(guns: Guns) -> Scores:
    """The share of its firepower that a ship can put into each cell from where it is."""
    total = _blank()
    for station in guns:
        best = _blank()
        for arc, cells, share in station:
            near = (slice(None), *_around(0, 0, cells))
            best[near] = np.maximum(best[near], _arc(arc)[near] * share)
        total += best
    return total


@lru_cache(maxsize=512)
def threat_map(guns: Guns, facing: Facing, limits: Limits, grain: int) -> Scores:
    """The share that it can put into each cell before or after its next move. Flat, for one facing."""
    fire = fire_map(guns)
    cells = max((cells for station in guns for _, cells, _ in station), default=0)
    threat: Scores = fire[INDEX[facing]].copy()
    menu = menu_of(facing, limits, grain)
    for x, y, onto in set(zip(menu.x.tolist(), menu.y.tolist(), menu.facing.tolist(), strict=True)):
        there = threat[_around(x, y, cells)]
        np.maximum(there, fire[onto][_around(0, 0, cells)], out=there)
    return threat.ravel()


@lru_cache(maxsize=1)
def chase_map() -> Scores:
    """Roughly how many squares of flying it takes to get on top of each cell, counting each turn as two."""
    x, y = np.meshgrid(*[np.arange(-RADIUS, RADIUS + 1)] * 2, indexing="ij")
    headings = np.reshape([grid.degrees(facing) for facing in FACINGS], (-1, 1, 1))
    askew = np.abs((np.degrees(np.arctan2(x, y)) - headings + 180) % 360 - 180)
    squares: Scores = (np.hypot(x, y) + askew / 45 * 2).astype(np.float32).ravel()
    return squares


class Menu(NamedTuple):
    """Every course open to a ship, as arrays."""

    moves: list[tuple[Speed, Course]]
    speed: NDArray[np.intp]
    facing: NDArray[np.intp]
    x: NDArray[np.intp]
    y: NDArray[np.intp]
    outward: NDArray[np.intp]
    """Add a cell's offset from the ship to find it in the ship's own map, after each course."""
    inward: NDArray[np.intp]
    """Subtract an enemy's offset to find the end of each course in that enemy's threat map."""


@lru_cache(maxsize=512)
def menu_of(facing: Facing, limits: Limits, grain: int) -> Menu:
    moves = [(speed, course) for speed, limit in limits for course in courses(facing, *limit)]
    rows = [(SPEEDS[speed], INDEX[c.facing], round(c.dx / grain), round(c.dy / grain)) for speed, c in moves]
    speed, onto, x, y = np.array(rows).T.copy()
    x, y = x.clip(-MOVE_CELLS, MOVE_CELLS), y.clip(-MOVE_CELLS, MOVE_CELLS)
    end = x * WIDTH + y
    return Menu(moves, speed, onto, x, y, onto * WIDTH * WIDTH + MIDDLE - end, MIDDLE + end)


def offset(dx: float, dy: float, grain: int) -> int:
    """A cell's place in a flat map. Something out of sight is brought nearer along its bearing."""
    scale = max(grain, abs(dx) / SIGHT_CELLS, abs(dy) / SIGHT_CELLS)
    return round(dx / scale) * WIDTH + round(dy / scale)
