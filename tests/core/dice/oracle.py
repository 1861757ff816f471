"""Slow, plainly right odds: try every face of every die."""

from collections import defaultdict
from fractions import Fraction


class _NeedsAnotherFace(Exception):
    pass


def enumerated(total_of, max_faces=99):
    """The chance of each result of `total_of(draw)`, and the chance that it drew more than `max_faces`."""
    chances = defaultdict(Fraction)
    unexplored = Fraction(0)
    waiting = [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        try:
            chances[total_of(_drawing(faces))] += chance
        except _NeedsAnotherFace as needed:
            (sides,) = needed.args
            if len(faces) == max_faces:
                unexplored += chance
            else:
                waiting += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return dict(chances), unexplored


def _drawing(faces):
    left = list(faces)

    def draw(sides):
        if not left:
            raise _NeedsAnotherFace(sides)
        return left.pop(0)

    return draw
