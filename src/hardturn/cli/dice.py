"""`roll` and `odds`."""

from collections import Counter
from typing import Annotated

import typer

from hardturn.cli.options import AsJson, Faces, Seed, faces_in
from hardturn.cli.output import note, print_json, say
from hardturn.core import dice
from hardturn.core.errors import Refused

MOST_BARS = 40
BAR_WIDTH = 40
Expression = Annotated[list[str], typer.Argument(metavar="DICE", help="Such as 1d20+7, 4d6! or 2d20kh1.")]


def roll(expression: Expression, faces: Faces = "", seed: Seed = None, as_json: AsJson = False) -> None:
    """Roll dice and show each one."""
    given = faces_in(faces)
    rolled = dice.roll(" ".join(expression), faces=given, seed=seed)
    if unused := given[len(rolled.faces) :]:
        note(f"Faces not needed: {', '.join(map(str, unused))}.")
    if as_json:
        print_json({"total": rolled.total, "faces": list(rolled.faces), "comment": rolled.dice.comment})
        return
    working = "" if rolled.working == str(rolled.total) else f"{rolled.working} = "
    say(f"{rolled.dice} {rolled.dice.comment}".rstrip() + f": {working}{rolled.total}")


def odds(
    expression: Expression,
    at_least: Annotated[int | None, typer.Option(metavar="N", help="The chance of N or more.")] = None,
    as_json: AsJson = False,
) -> None:
    """Work out the exact odds of a roll."""
    thrown = dice.odds(" ".join(expression))
    chance = None if at_least is None else thrown.at_least(at_least)
    if as_json:
        print_json({"mean": float(thrown.mean)} | ({} if chance is None else {"at_least": float(chance)}))
        return
    say(f"{thrown}: mean {float(thrown.mean):,.6g}")
    if chance is None:
        _print_bars(thrown)
    else:
        say(
            f"{at_least} or more: {float(chance):.2%}"
            + (f" ({chance})" if chance.denominator < 10**9 else "")
        )


def _print_bars(thrown: dice.Dice) -> None:
    try:
        weights = thrown.weights()
    except Refused as refusal:
        note(f"No chart: {refusal}")
        return
    whole, peak = sum(weights.values()), max(weights.values())
    # The far tails would be rows of nothing.
    totals = [total for total, weight in weights.items() if weight * 2000 >= peak]
    span = (totals[-1] - totals[0]) // MOST_BARS + 1
    rows: Counter[int] = Counter()
    for total, weight in weights.items():
        if totals[0] <= total < totals[-1] + span:
            rows[total - (total - totals[0]) % span] += weight
    labels = {low: str(low) if span == 1 else f"{low} to {low + span - 1}" for low in rows}
    for low, weight in rows.items():
        bar = "█" * round(BAR_WIDTH * weight / max(rows.values()))
        say(f"{labels[low]:>{max(map(len, labels.values()))}} {weight / whole:7.2%} {bar}")
