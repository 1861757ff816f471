"""Exact odds of a step, found by running its rules once for each way that it could go."""

import heapq
import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from typing import Any, cast

from msgspec import Struct

from hardturn.core import ledger
from hardturn.core.ledger import Ledger
from hardturn.core.rolls import Harm, Roll
from hardturn.core.table import Reading, Table

WORK_LIMIT = 3000
"""In runs of the rules."""
CASES_PER_RUN = 100
"""Weighing this many damage cases costs about as much as one run."""
UNEXPLORED = "unexplored"
UNEVENTFUL = "as ordered"


class Check(Struct, frozen=True):
    """A roll against a DC that the step may call for."""

    who: str
    name: str
    needs: str
    chance: Fraction
    rule: str


class Odds(Struct, frozen=True):
    outcomes: dict[str, Fraction]
    """Likeliest first. They sum to 1."""
    checks: list[Check]
    damage: dict[str, Fraction]
    """The mean amount of damage or healing for each unit."""


def chance(roll: Roll) -> Fraction:
    """How often a check passes."""
    weights, bonus = roll.dice.weights(), roll.bonus()
    passing = sum(weight for natural, weight in weights.items() if roll.passes(natural, natural + bonus))
    return Fraction(passing, sum(weights.values()))


def label(consequences: Iterable[str]) -> str:
    """One name for all that happened in a step, whatever order it happened in."""
    counts = sorted(Counter(consequences).items())
    return ", ".join(name if n == 1 else f"{name} x{n}" for name, n in counts) or UNEVENTFUL


def explore(step: Callable[[Table], None], work: int = WORK_LIMIT) -> Odds:
    """The odds of `step`, which must start from a fresh copy of its state each time that it is called."""
    table = _OddsTable(work)
    outcomes: defaultdict[str, Fraction] = defaultdict(Fraction)
    while table.next_branch():
        try:
            step(table)
        except _SetAside:
            continue
        outcomes[label(table.consequences)] += table.likelihood
    ranked = dict(sorted(outcomes.items(), key=lambda outcome: -outcome[1]))
    if rest := 1 - sum(ranked.values(), Fraction()):
        ranked[UNEXPLORED] = rest
    return Odds(ranked, list(table.checks.values()), dict(table.mean_damage))


class _SetAside(Exception):
    """The branch is out of work, or waits for others like it."""


class _Waiting(Struct, frozen=True):
    """A branch that has reached a point of convergence."""

    likelihood: Fraction
    answers: tuple[Any, ...]
    ledger: Ledger
    told: int
    """The damage to the victim that the rules have been handed."""


class _OddsTable(Table):
    """Replays one branch's answers. At each new roll it takes the likeliest result and queues the others."""

    def __init__(self, work: int) -> None:
        self.checks: dict[tuple[str, str, str], Check] = {}
        self.mean_damage: defaultdict[str, Fraction] = defaultdict(Fraction)
        self._work = work
        self._order = itertools.count(1)
        self._queue: list[tuple[float, int, Fraction, tuple[Any, ...], Ledger]] = [
            (-1, 0, Fraction(1), (), ())
        ]
        self._waiting: defaultdict[tuple[str, Hashable], list[_Waiting]] = defaultdict(list)

    def next_branch(self) -> bool:
        if not self._queue and self._work > 0:
            for (victim, _), alike in self._waiting.items():
                self._merge(victim, alike)
            self._waiting.clear()
        if not self._queue or self._work <= 0:
            return False
        _, _, self.likelihood, self._answers, self._ledger = heapq.heappop(self._queue)
        self.consequences: list[str] = []
        self._told: defaultdict[str, int] = defaultdict(int)
        self._asked = 0
        self._work -= 1
        return True

    def check(self, roll: Roll) -> bool:
        return self.read(roll, roll.passes)

    def read(self, roll: Roll, reading: Callable[[int, int], Reading]) -> Reading:
        if self._asked == len(self._answers):
            self._note(roll)
            weights, bonus = roll.dice.weights(), roll.bonus()
            readings: Counter[Hashable] = Counter()
            for natural, weight in weights.items():
                readings[reading(natural, natural + bonus)] += weight
            whole = readings.total()
            self._branch((Fraction(weight, whole), value, self._ledger) for value, weight in readings.items())
        return cast(Reading, self._answer())

    def damage(self, roll: Roll, *harms: Harm) -> Sequence[int]:
        if self._asked == len(self._answers):
            shared = ledger.shares(roll.dice.weights(), roll.bonus(), harms)
            work = ledger.cost(self._ledger, shared, harms) * len(harms) // CASES_PER_RUN
            if work > self._work:
                raise _SetAside
            self._work -= work
            for i, harm in enumerate(harms):
                mean = Fraction(sum(taken[i] * ways for taken, ways in shared.items()), shared.total())
                self.mean_damage[harm.victim] += self.likelihood * mean
            self._branch(ledger.branches(self._ledger, shared, harms))
        amounts: Sequence[int] = self._answer()
        for harm, amount in zip(harms, amounts, strict=True):
            self._told[harm.victim] += amount
        return amounts

    def converge(self, victim: str, likeness: Callable[[], Hashable]) -> None:
        if self._asked < len(self._answers):
            self._asked += 1
            return
        waiting = _Waiting(self.likelihood, (*self._answers, None), self._ledger, self._told[victim])
        self._waiting[victim, (label(self.consequences), likeness())].append(waiting)
        raise _SetAside

    def outcome(self, label: str) -> None:
        self.consequences.append(label)

    def _merge(self, victim: str, alike: list[_Waiting]) -> None:
        """The least hurt goes on for all, with what the others took beyond that left untold."""
        first = min(alike, key=lambda branch: branch.told)
        apart, tallies = ledger.without(first.ledger, victim), []
        for branch in alike:
            tally = ledger.tally_of(branch.ledger, victim)
            if tally and len(alike) > 1 and ledger.without(branch.ledger, victim) == apart:
                tallies.append((branch.likelihood, branch.told - first.told, tally))
            else:
                self._enqueue(branch.likelihood, branch.answers, branch.ledger)
        if tallies:
            likelihood = sum((likelihood for likelihood, _, _ in tallies), Fraction())
            self._enqueue(likelihood, first.answers, (*apart, ((victim,), ledger.blended(tallies))))

    def _enqueue(self, likelihood: Fraction, answers: tuple[Any, ...], after: Ledger) -> None:
        heapq.heappush(self._queue, (-float(likelihood), next(self._order), likelihood, answers, after))

    def _note(self, roll: Roll) -> None:
        if roll.dc is not None and (key := (roll.who, roll.name, roll.needs())) not in self.checks:
            self.checks[key] = Check(*key, chance(roll), roll.rule)

    def _branch(self, branches: Iterable[tuple[Fraction, Any, Ledger]]) -> None:
        (share, answer, self._ledger), *others = sorted(branches, key=lambda branch: -float(branch[0]))
        for other_share, other, after in others:
            self._enqueue(self.likelihood * other_share, (*self._answers, other), after)
        self.likelihood *= share
        self._answers += (answer,)

    def _answer(self) -> Any:
        self._asked += 1
        return self._answers[self._asked - 1]
