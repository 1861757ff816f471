"""The refusals that only a server makes, and how any refusal is answered over HTTP."""

from hardturn.core.errors import BadFile, Forbidden, Illegal, Malformed, Refused, RuleFault


class Unseated(Refused):
    """The request has no token, or one that opens no seat here."""


class Missing(Refused):
    """There is no such page or table."""


class Stale(Refused):
    """A change was made against an earlier revision of the battle."""


class TooLarge(Refused):
    """A request is past the limit on its size."""


class TooMany(Refused):
    """Requests are coming faster than the limit."""


_ANSWERS: dict[type[Refused], tuple[int, str]] = {
    Malformed: (400, "malformed"),
    BadFile: (400, "bad file"),
    Unseated: (401, "unseated"),
    Forbidden: (403, "forbidden"),
    Missing: (404, "missing"),
    Stale: (409, "stale"),
    TooLarge: (413, "too large"),
    Illegal: (422, "illegal"),
    TooMany: (429, "too many"),
    RuleFault: (500, "fault"),
}


def status_and_kind(refusal: Refused) -> tuple[int, str]:
    return next((answer for kind, answer in _ANSWERS.items() if isinstance(refusal, kind)), (400, "refused"))


def wording(refusal: Refused, for_gm: bool) -> str:
    """A fault can quote a hidden name, and trouble with a file quotes its path, so only the GM reads them."""
    if for_gm or not isinstance(refusal, RuleFault | BadFile):
        return str(refusal)
    return "The table could not do that, and nothing changed. Ask the GM to try it: they will be told why."
