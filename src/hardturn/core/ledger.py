"""Exact odds for damage, without a branch for each total.

A branch hands the rules the least damage that has its consequences. The ledger remembers how much more
each victim may really have taken, so that a second hit in the same step still has exact odds.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from hardturn.core.rolls import Harm

Amounts = tuple[int, ...]
Account = tuple[tuple[str, ...], Mapping[Amounts, int]]
"""Victims who shared a roll, and the weight of each way that their untold damage could stand."""
Ledger = tuple[Account, ...]


def shares(totals: Mapping[int, int], bonus: int, harms: Sequence[Harm]) -> Counter[Amounts]:
    """The weight of each way that one roll could be shared out."""
    shared: Counter[Amounts] = Counter()
    for total, weight in totals.items():
        shared[tuple(harm.share(total + bonus) for harm in harms)] += weight
    return shared


def cost(ledger: Ledger, shared: Mapping[Amounts, int], harms: Sequence[Harm]) -> int:
    """How many cases `branches` would weigh."""
    cases = len(shared)
    for account in ledger:
        if _involves(account, harms):
            cases *= len(account[1])
    return cases


def branches(
    ledger: Ledger, shared: Mapping[Amounts, int], harms: Sequence[Harm]
) -> Iterator[tuple[Fraction, Amounts, Ledger]]:
    """For each set of consequences: its chance, the amounts to hand the rules, and the ledger afterwards."""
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
        # Past a victim's last mark, no further damage can change anything.
        settled = [passed == len(harm.marks) for harm, (passed, _) in zip(harms, consequences, strict=True)]
        left: Counter[Amounts] = Counter()
        for case, weight in weights.items():
            extra = tuple(0 if settled[i] else case[i] - amount for i, amount in enumerate(told))
            left[extra + case[len(harms) :]] += weight
        yield Fraction(weights.total(), whole), told, (*apart, (victims, left))


def _involves(account: Account, harms: Sequence[Harm]) -> bool:
    return any(harm.victim in account[0] for harm in harms)


def _joined(accounts: Sequence[Account], harms: Sequence[Harm]) -> Account:
    """Independent accounts as one, with this roll's victims first."""
    known: tuple[str, ...] = ()
    weights: dict[Amounts, int] = {(): 1}
    for names, untold in accounts:
        known += names
        weights = {a + b: wa * wb for a, wa in weights.items() for b, wb in untold.items()}
    first = tuple(harm.victim for harm in harms)
    victims = first + tuple(name for name in known if name not in first)
    places = [known.index(name) if name in known else None for name in victims]
    return victims, {tuple(0 if i is None else case[i] for i in places): w for case, w in weights.items()}
