"""Exact odds for damage, without a branch for each total.

A branch hands the rules the least damage that has its consequences. The ledger remembers how much more
each victim may really have taken, so that a second hit in the same step still has exact odds.
"""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from operator import mul

from hardturn.core.rolls import Harm

Amounts = tuple[int, ...]
Tally = tuple[int, ...]
"""The weight of each amount from 0 upward: the quick form for one victim."""
Account = tuple[tuple[str, ...], Mapping[Amounts, int] | Tally]
"""Victims who shared a roll, and the weight of each way that their untold damage could stand."""
Ledger = tuple[Account, ...]
Branch = tuple[Fraction, Amounts, Ledger]

NOTHING_UNTOLD: Tally = (1,)
LONGEST_TALLIED_HIT = 1000
TALLIED_CASES_PER_CASE = 20
"""A tally weighs this many cases in the time that any other account weighs one."""


def shares(totals: Mapping[int, int], bonus: int, harms: Sequence[Harm]) -> Counter[Amounts]:
    """The weight of each way that one roll could be shared out."""
    shared: Counter[Amounts] = Counter()
    for total, weight in totals.items():
        shared[tuple(harm.share(total + bonus) for harm in harms)] += weight
    return shared


def cost(ledger: Ledger, shared: Mapping[Amounts, int], harms: Sequence[Harm]) -> int:
    """The work of `branches`, in cases weighed."""
    if untold := _tally_for(ledger, shared, harms):
        return len(untold) * (max(shared)[0] + 1) // TALLIED_CASES_PER_CASE
    cases = len(shared)
    for account in ledger:
        if _involves(account, harms):
            cases *= len(account[1])
    return cases


def branches(ledger: Ledger, shared: Mapping[Amounts, int], harms: Sequence[Harm]) -> Iterator[Branch]:
    """For each set of consequences: its chance, the amounts to hand the rules, and the ledger afterwards."""
    if untold := _tally_for(ledger, shared, harms):
        return _tallied_branches(without(ledger, harms[0].victim), untold, shared, harms[0])
    return _joint_branches(ledger, shared, harms)


def tally_of(ledger: Ledger, victim: str) -> Tally | None:
    """None if the victim's damage is not kept as a tally."""
    untold = next((weights for victims, weights in ledger if victim in victims), NOTHING_UNTOLD)
    return untold if isinstance(untold, tuple) else None


def without(ledger: Ledger, victim: str) -> Ledger:
    return tuple(account for account in ledger if victim not in account[0])


def blended(tallies: Sequence[tuple[Fraction, int, Tally]]) -> Tally:
    """One tally for several, given the likelihood of each and an amount to add to it."""
    scales = [likelihood / sum(tally) for likelihood, _, tally in tallies]
    whole = math.lcm(*(scale.denominator for scale in scales))
    factors = [int(scale * whole) for scale in scales]
    common = math.gcd(*factors)
    blend = [0] * max(more + len(tally) for _, more, tally in tallies)
    for factor, (_, more, tally) in zip(factors, tallies, strict=True):
        times, span = factor // common, slice(more, more + len(tally))
        blend[span] = [weight + times * added for weight, added in zip(blend[span], tally, strict=True)]
    common = math.gcd(*blend)
    return tuple([weight // common for weight in blend])


def _tally_for(ledger: Ledger, shared: Mapping[Amounts, int], harms: Sequence[Harm]) -> Tally | None:
    if len(harms) != 1 or max(shared)[0] > LONGEST_TALLIED_HIT:
        return None
    return tally_of(ledger, harms[0].victim)


def _tallied_branches(
    apart: Ledger, untold: Tally, shared: Mapping[Amounts, int], harm: Harm
) -> Iterator[Branch]:
    whole = sum(untold) * sum(shared.values())
    hits = (0, *[shared.get((amount,), 0) for amount in range(1, max(shared)[0] + 1)])
    for hit, sums, ways in ((True, _summed(untold, hits), 1), (False, untold, shared.get((0,), 0))):
        for passed, (low, high) in enumerate(
            pairwise([0, *(max(mark, 0) for mark in harm.marks), len(sums)])
        ):
            band = sums[low:high]
            if not (ways and any(band)):
                continue
            least = next(i for i, weight in enumerate(band) if weight)
            left = band[least:] if hit else (0,) * low + band
            # Past a victim's last mark, no further damage can change anything.
            after = apart if passed == len(harm.marks) else (*apart, ((harm.victim,), left))
            yield Fraction(sum(band) * ways, whole), (low + least if hit else 0,), after


@lru_cache(maxsize=128)
def _summed(first: Tally, second: Tally) -> Tally:
    """The tally of two independent amounts added together."""
    backward, span = second[::-1], len(second) - 1
    opening = [sum(map(mul, backward[span - i :], first)) for i in range(span)]
    return (*opening, *[sum(map(mul, backward, first[i : i + span + 1])) for i in range(len(first))])


def _joint_branches(ledger: Ledger, shared: Mapping[Amounts, int], harms: Sequence[Harm]) -> Iterator[Branch]:
    apart = tuple(account for account in ledger if not _involves(account, harms))
    victims, untold = _joined([account for account in ledger if _involves(account, harms)], harms)
    cases: defaultdict[tuple[tuple[int, bool], ...], Counter[Amounts]] = defaultdict(Counter)
    for before, weight in untold.items():
        for taken, ways in shared.items():
            after = tuple(map(int.__add__, before, taken))
            consequences = tuple(
                (bisect_right(harm.marks, amount), hit > 0)
                for harm, amount, hit in zip(harms, after, taken, strict=True)
            )
            cases[consequences][after + before[len(harms) :]] += weight * ways

    whole = sum(untold.values()) * sum(shared.values())
    for consequences, weights in cases.items():
        told = tuple(
            min(case[i] for case in weights) if hit else 0 for i, (_, hit) in enumerate(consequences)
        )
        settled = [passed == len(harm.marks) for harm, (passed, _) in zip(harms, consequences, strict=True)]
        left: Counter[Amounts] = Counter()
        for case, weight in weights.items():
            extra = tuple(0 if settled[i] else case[i] - amount for i, amount in enumerate(told))
            left[extra + case[len(harms) :]] += weight
        yield Fraction(weights.total(), whole), told, (*apart, (victims, left))


def _involves(account: Account, harms: Sequence[Harm]) -> bool:
    return any(harm.victim in account[0] for harm in harms)


def _joined(accounts: Sequence[Account], harms: Sequence[Harm]) -> tuple[tuple[str, ...], dict[Amounts, int]]:
    """Independent accounts as one, with this roll's victims first."""
    known: tuple[str, ...] = ()
    weights: dict[Amounts, int] = {(): 1}
    for names, kept in accounts:
        untold = {(i,): w for i, w in enumerate(kept) if w} if isinstance(kept, tuple) else kept
        known += names
        weights = {a + b: wa * wb for a, wa in weights.items() for b, wb in untold.items()}
    first = tuple(harm.victim for harm in harms)
    victims = first + tuple(name for name in known if name not in first)
    places = [known.index(name) if name in known else None for name in victims]
    return victims, {tuple(0 if i is None else case[i] for i in places): w for case, w in weights.items()}
