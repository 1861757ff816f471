"""The tables in a simulation's report."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from hardturn.core.victory import DRAW, TIMEOUT
from hardturn.drawing.report import NO_SIDE, Bar, Cell, Histogram, Number, Replay, Section
from hardturn.simulation.rates import Rate, percent

CAUSES_NAMED = 2


@dataclass(frozen=True)
class Fate:
    """How often a character died or a vessel was lost, and to what."""

    name: str
    side: str
    rate: Rate
    causes: dict[str, int]

    def summary(self) -> dict[str, Any]:
        return {"side": self.side, "lost": self.rate.count, **self.rate.summary(), "causes": self.causes}


def colour_of(name: str, sides: Sequence[str]) -> int:
    return sides.index(name) if name in sides else NO_SIDE


def outcome_label(name: str) -> str:
    return {DRAW: "A draw", TIMEOUT: "A timeout"}.get(name, f"A win for {name}")


def rate_cells(rate: Rate, colour: int) -> tuple[Cell, Cell]:
    return Number(rate), Bar(rate.share, colour, rate.interval())


def outcomes(rates: Mapping[str, Rate], sides: Sequence[str]) -> Section:
    rows = [
        (
            name if name in sides else name.capitalize(),
            *rate_cells(rate, colour_of(name, sides)),
            Number(rate.bounds()),
            Number(f"{rate.count:,}"),
        )
        for name, rate in rates.items()
    ]
    return Section("Who wins", ("Result", "Rate", "", "95% interval", "Battles"), rows)


def length(last_rounds: Counter[int], mean: float) -> Section:
    if not last_rounds:
        return Section("How long it lasts")
    rounds, battles = sorted(last_rounds), last_rounds.total()
    over_by = dict(zip(rounds, accumulate(last_rounds[last] for last in rounds), strict=True))
    half, most = (next(r for r in rounds if over_by[r] >= share * battles) for share in (0.5, 0.9))
    if len(rounds) == 1:
        return Section("How long it lasts", note=f"Every battle ends in round {half}.")
    note = f"Half are over by round {half}, and nine in ten by round {most}. The mean is {mean:.1f}."
    chart = Histogram("Last round", {last: last_rounds[last] / battles for last in rounds})
    return Section("How long it lasts", note=note, chart=chart)


def fates(title: str, who: str, fates: Sequence[Fate], sides: Sequence[str]) -> Section:
    if not any(fate.causes for fate in fates):
        return Section(title, note="None, in any battle." if fates else "")
    rows = [
        (fate.name, fate.side, *rate_cells(fate.rate, colour_of(fate.side, sides)), _causes(fate))
        for fate in fates
    ]
    return Section(title, (who, "Side", "Chance", "", "Main causes"), rows)


def _causes(fate: Fate) -> str:
    shares = [(cause, count / fate.rate.count) for cause, count in fate.causes.items()]
    return ", ".join(f"{cause} {share:.0%}" for cause, share in shares[:CAUSES_NAMED] if share > 0.005)


def damage(taken: Mapping[tuple[str, str], int], battles: int, sides: Sequence[str]) -> Section:
    whole = sum(taken.values())
    rows = [
        (source, side, Number(_mean(hp, battles)), Number(percent(hp / whole)), Bar(hp / whole, colour))
        for (side, source), hp in taken.items()
        for colour in [colour_of(side, sides)]
    ]
    return Section("Damage by source", ("Source", "Taken by", "Hp a battle", "Share", ""), rows)


def stunts(failures: Mapping[str, Rate], battles: int) -> Section:
    rows = [
        (name, *map(Number, (f"{rate.out_of:,}", _mean(rate.out_of, battles), f"{rate.count:,}", rate)))
        for name, rate in failures.items()
    ]
    return Section("Stunts", ("Stunt", "Attempts", "A battle", "Failures", "Failed"), rows)


def replays(seeds: Mapping[str, int]) -> Section:
    return Section(
        "Battles to replay", ("Battle", "Replay"), [(k, Replay(seed)) for k, seed in seeds.items()]
    )


def _mean(total: int, battles: int) -> str:
    return "<0.1" if total / battles < 0.05 else f"{total / battles:,.1f}"
