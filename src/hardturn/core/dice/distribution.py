"""The exact odds of a term."""

import math
import operator
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from types import MappingProxyType

from hardturn.core.dice.terms import OPERATIONS, Chain, Number, Pool, Term, Wrapped
from hardturn.core.dice.weights import Weights, Work, best_of, bit_length, combined, summed

# Explosions are followed until going on is rarer than this for one die: under 1e-12 for a thousand.
CUT = Fraction(1, 10**16)
MAX_FACES_TO_KEEP = 200  # icepool recurses once for each face.


@lru_cache(maxsize=128)
def weights_of(term: Term, reach: int = 0) -> Weights:
    """Totals in ascending order. An exploding die is also followed until it alone has passed `reach`."""
    return MappingProxyType(dict(sorted(_weights(term, reach, Work(str(term))).items())))


@lru_cache(maxsize=1024)
def mean_of(term: Term) -> Fraction:
    return _mean(term, Work(str(term)))


def _mean(term: Term, work: Work) -> Fraction:
    match term:
        case Wrapped():
            return term.sign * _mean(term.inner, work)
        case Pool(modifiers=""):
            return Fraction(term.count * (term.sides + 1), 2)
        case Pool(keeps=()):
            settling, exploding = _one_die(term, work)
            # A die is thrown until it settles, which takes (all weight / settling weight) throws on average.
            return Fraction(term.count * _moment(settling + exploding), settling.total())
        case Chain() if all(symbol != "/" for symbol, _ in term.rest):
            mean = _mean(term.first, work)
            for symbol, part in term.rest:
                other = _mean(part, work)
                mean = mean * other if symbol == "*" else mean + other if symbol == "+" else mean - other
            return mean
    weights = _weights(term, 0, work)
    return Fraction(_moment(weights), sum(weights.values()))


def _moment(weights: Weights) -> int:
    return sum(total * weight for total, weight in weights.items())


def _weights(term: Term, reach: int, work: Work) -> Weights:
    match term:
        case Number():
            return {term.value: 1}
        case Pool():
            return _pool(term, reach, work)
        case Wrapped():
            return {term.sign * total: weight for total, weight in _weights(term.inner, reach, work).items()}
        case Chain():
            weights = _weights(term.first, reach, work)
            for symbol, part in term.rest:
                weights = combined(weights, OPERATIONS[symbol], _weights(part, reach, work), work)
            return weights


def _pool(pool: Pool, reach: int, work: Work) -> Weights:
    if not pool.count:
        return {0: 1}
    settling, exploding = _one_die(pool, work)
    if not pool.keeps:
        return summed(_exploded(settling, exploding, reach, work), pool.count, work)
    if exploding:
        return _kept_of_exploding(pool, settling, exploding, work)
    kept = pool.kept(pool.count)
    if len(kept) == pool.count:
        return summed(settling, pool.count, work)
    if len(kept) == 1 and kept[0] in (0, pool.count - 1):
        return best_of(settling, pool.count, work, highest=kept[0] > 0)
    _pay_for_keeping([(settling, pool.count)], kept, work)
    return _kept([(settling, pool.count)], kept)


def _one_die(pool: Pool, work: Work) -> tuple[Counter[int], Counter[int]]:
    """The values of one throw, parted into those that end the die and those that explode."""
    work.spend(3 * pool.sides, totals=pool.sides)
    settling: Counter[int] = Counter()
    exploding: Counter[int] = Counter()
    for face, weight in pool.face_weights().items():
        (exploding if face in pool.explode else settling)[pool.value(face)] += weight
    return settling, exploding


def _exploded(settling: Counter[int], exploding: Counter[int], reach: int, work: Work) -> Weights:
    """One die with all its explosions. At the cut, the last throw counts but explodes no more."""
    if not exploding:
        return settling
    die = settling + exploding
    throw = die.total()
    rare_enough = math.ceil(math.log(CUT) / math.log(exploding.total() / throw))
    depth = max(rare_enough, reach // max(min(exploding), 1) + 2)
    work.foresee(len(exploding) * len(settling) * depth**2 // 2, bits=(depth * bit_length(die) // 2, 0))
    for level in range(1, depth):
        die = combined(exploding, operator.add, die, work)
        scale = throw**level
        die.update({value: weight * scale for value, weight in settling.items()})
    return die


def _kept_of_exploding(pool: Pool, settling: Counter[int], exploding: Counter[int], work: Work) -> Weights:
    """Extra dice join the pool, so it ends as `count` settled dice and some number that exploded."""
    throw = settling.total() + exploding.total()
    cases: list[tuple[int, list[tuple[Weights, int]], range]] = []
    unexplored = Fraction(1)
    while unexplored >= CUT:
        extra = len(cases)
        orders = math.comb(pool.count + extra - 1, extra)
        dice: list[tuple[Weights, int]] = [(settling, pool.count), (exploding, extra)]
        kept = pool.kept(pool.count + extra)
        _pay_for_keeping(dice, kept, work)
        cases.append((orders, dice, kept))
        ways = orders * settling.total() ** pool.count * exploding.total() ** extra
        unexplored -= Fraction(ways, throw ** (pool.count + extra))
    result: Counter[int] = Counter()
    for extra, (orders, dice, kept) in enumerate(cases):
        scale = orders * throw ** (len(cases) - extra)
        result.update({total: weight * scale for total, weight in _kept(dice, kept).items()})
    return result


def _pay_for_keeping(dice: list[tuple[Weights, int]], kept: range, work: Work) -> None:
    """icepool visits each face, for each running total, for each number of dice that could show it."""
    faces = {face for die, _ in dice for face in die}
    if len(faces) > MAX_FACES_TO_KEEP:
        raise work.refusal(f"{MAX_FACES_TO_KEEP} sides for dice that are kept or dropped")
    totals = len(kept) * (max(faces) - min(faces)) + 1
    thrown = sum(count for _, count in dice)
    seen = min(kept.stop, thrown - kept.start)
    bits = sum(bit_length(die) * count for die, count in dice)
    for die, count in dice:
        shares = min(count, seen) + 1
        steps = (len(die) - 1) * shares * (totals * shares // 6 + 5 * thrown) + 1000
        work.spend(steps, totals=totals, bits=(bits, bits // 8))


def _kept(dice: list[tuple[Weights, int]], kept: range) -> Weights:
    # Slow to import, and most battles never need it.
    import icepool  # type: ignore[import-untyped]

    if not kept:
        return {0: math.prod(sum(die.values()) ** count for die, count in dice)}
    pool = icepool.Pool([thrown for die, count in dice for thrown in [icepool.Die(die)] * count])
    # A new evaluator each time, because the one behind pool.sum() keeps all its work for ever.
    return dict(icepool.evaluator.SumEvaluator().evaluate(pool[kept.start : kept.stop]).items())
