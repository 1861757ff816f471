"""The two ways that a critical hit grows a damage roll."""

from dataclasses import replace

from hardturn.core.dice.terms import Chain, Number, Pool, Term, Wrapped, addends, chained


def repeated(term: Term, times: int) -> Term:
    """The term rolled several times and added, written as briefly as gives the same odds."""
    match term:
        case Number():
            return Number(term.value * times)
        case Pool() if not term.keeps:
            return replace(term, count=term.count * times)
        case Wrapped():
            inner = repeated(term.inner, times)
            return replace(term, inner=inner if term.before == "(" else _as_one(inner))
    parts = addends(term)
    if len(parts) == 1:
        return chained(parts * times)
    return chained([(sign, copy) for sign, part in parts for _, copy in addends(repeated(part, times))])


def with_doubled_dice(term: Term) -> Term:
    """The term with every die thrown twice and every number left alone."""
    match term:
        case Number():
            return term
        case Pool():
            return _as_one(repeated(term, 2))
        case Wrapped():
            return replace(term, inner=with_doubled_dice(term.inner))
        case Chain():
            rest = tuple((symbol, with_doubled_dice(part)) for symbol, part in term.rest)
            return Chain(with_doubled_dice(term.first), rest)


def _as_one(term: Term) -> Term:
    return Wrapped("(", term, ")") if isinstance(term, Chain) else term
