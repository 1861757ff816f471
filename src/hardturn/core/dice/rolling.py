"""Where faces come from: a player's real dice, or a generator that is never the global one."""

import os
import sys
from collections.abc import Sequence
from random import Random

from hardturn.core.dice.expression import Dice, Rolled, drawing_from, parse
from hardturn.core.dice.terms import Draw
from hardturn.core.errors import Malformed

_generator = Random()
_draw_unseeded = drawing_from(_generator.random)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_generator.seed)  # Or forked workers would all roll alike.


def roll(text: str, *, faces: Sequence[int] = (), seed: int | None = None) -> Rolled:
    """Roll dice such as "2d20kh1+5". Any faces given are used first; then the generator takes over."""
    draw = _draw_unseeded if seed is None else drawing_from(Random(seed).random)
    return parse(text).roll(_given_first(faces, draw) if faces else draw)


def typed(faces: Sequence[int], dice: Dice) -> Rolled:
    """A player's real faces for exactly this roll."""

    def run_out(sides: int) -> int:
        raise Malformed(_too_few(dice, len(faces), sides))

    rolled = dice.roll(_given_first(faces, run_out))
    if len(rolled.faces) < len(faces):
        raise Malformed(f"{dice} takes {_faces(len(rolled.faces))} here, not {len(faces)}.")
    return rolled


def checked_face(face: int, sides: int) -> int:
    """The face, if a die with this many sides can show it."""
    if isinstance(face, bool) or not isinstance(face, int) or not 1 <= face <= sides:
        raise Malformed(f"A d{sides} cannot show {face!r}. Give a face from 1 to {sides}.")
    return face


def _given_first(faces: Sequence[int], then: Draw) -> Draw:
    waiting = list(reversed(faces))
    return lambda sides: checked_face(waiting.pop(), sides) if waiting else then(sides)


def _too_few(dice: Dice, given: int, sides: int) -> str:
    pools = dice._term.pools()
    reasons = []
    if any(pool.explode for pool in pools):
        reasons.append("explodes")
    if any(pool.reroll_once or pool.reroll_always for pool in pools):
        reasons.append("is rerolled")
    if not reasons:
        return f"{dice} takes {_faces(dice.count)}, not {given}."
    why = " or ".join(reasons)
    if given < dice.count:
        return f"{dice} takes {_faces(dice.count)}, not {given}, and one more for each die that {why}."
    return (
        f"{dice} takes more than {_faces(given)} here, because a die {why}. Roll another d{sides} and add it."
    )


def _faces(count: int) -> str:
    return "1 face" if count == 1 else f"{count} faces"
