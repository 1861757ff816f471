"""Saying in plain words whether a fight is fair."""

from collections.abc import Mapping, Sequence

from hardturn.core.victory import DRAW, TIMEOUT
from hardturn.simulation.rates import Rate
from hardturn.simulation.sections import Fate

NOTHING_PLAYED = "The run was stopped before any battle ended."
MANY_TIMEOUTS = 0.02
WIDEST_INTERVAL = 0.3
_LEANINGS = (
    (0.55, "An even fight"),
    (0.65, "A fair fight, with an edge to {}"),
    (0.75, "The fight favours {}"),
    (0.9, "A lopsided fight"),
    (1.0, "A rout"),
)
"""By the favourite's share of the battles that it or its nearest rival won."""


def on_fight(rates: Mapping[str, Rate], characters: Sequence[Fate]) -> str:
    if not rates[DRAW].out_of:
        return NOTHING_PLAYED
    sentences = [_fairness(rates)]
    if rates[TIMEOUT].share >= MANY_TIMEOUTS:
        sentences.append(f"Another {rates[TIMEOUT]} reach the round limit (rules.max_rounds).")
    if characters and (worst := characters[0]).rate.count:
        sentences.append(f"{worst.name} is in the most danger, and dies in {worst.rate}.")
    return " ".join(sentences)


def _fairness(rates: Mapping[str, Rate]) -> str:
    first, *others = sorted(
        (side for side in rates if side not in (DRAW, TIMEOUT)), key=lambda s: -rates[s].count
    )
    best = rates[first]
    if not others:
        return f"The goal of {first} is met in {best} of battles."
    if not best.count:
        return "No side ever wins."
    rival = rates[others[0]]
    score = f"{best} of battles go to {first} and {rival} to {others[0]}."
    lead = Rate(best.count, best.count + rival.count)
    low, high = lead.interval()
    if 2 * (rates[DRAW].count + rates[TIMEOUT].count) > best.out_of:
        return f"Most battles have no winner: {score}"
    if low <= 0.5 and high - low > WIDEST_INTERVAL:
        return f"Too few battles to tell. So far, {score}"
    leaning = next(words for most, words in _LEANINGS if lead.share <= most or low <= 0.5)
    if len(others) > 1 and low <= 0.5 and 2 * rates[others[-1]].count < best.count:
        return f"Even at the top: {score} Only {rates[others[-1]]} go to {others[-1]}."
    return f"{leaning.format(first)}: {score}"
