"""An order that a seat is thinking about: its path and odds, or why it cannot be given."""

from contextlib import suppress
from fractions import Fraction

from msgspec import Struct

from hardturn.core.errors import Illegal, Malformed
from hardturn.engine.outlook import Option, Outlook, Preview
from hardturn.engine.seats import GM

MOST_TARGETS_WEIGHED = 60
WORK_FOR_A_TARGET = 200


class Draft(Struct, frozen=True):
    order: str
    preview: Preview | None
    """With a refusal, this is what would happen if the GM allowed the order."""
    refusal: str
    legs: list[Option]
    is_move: bool


class Aim(Struct, frozen=True):
    """An attack's odds in brief."""

    chance: Fraction | None
    damage: Fraction


def drafted(outlook: Outlook, order: str, is_move: bool) -> Draft:
    preview, refusal = None, ""
    try:
        preview = outlook.preview(order) if order else None
    except (Illegal, Malformed) as error:
        refusal = str(error)
        if outlook.seat == GM and isinstance(error, Illegal):
            with suppress(Illegal, Malformed):
                preview = outlook.preview(f"allow {order}")
    is_move = is_move or bool(preview and preview.course)
    legs = []
    with suppress(Illegal, Malformed):
        legs = outlook.legs(order if is_move else "")
    return Draft(order, preview, refusal, legs, is_move)


def aims(outlook: Outlook, offers: list[Option]) -> dict[str, Aim]:
    """For each legal attack, by its order."""
    found = {}
    for offer in [offer for offer in offers if offer.target and not offer.why_not][:MOST_TARGETS_WEIGHED]:
        preview = outlook.preview(offer.order, WORK_FOR_A_TARGET)
        own = (check.chance for check in preview.checks if check.who == outlook.acting)
        found[offer.order] = Aim(next(own, None), preview.damage.get(offer.target, Fraction()))
    return found
