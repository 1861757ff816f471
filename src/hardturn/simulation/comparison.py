"""Several variants played on the same seeds: a sweep through one value, or one version against another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from hardturn.core.victory import DRAW, TIMEOUT
from hardturn.drawing.report import Curve, Curves, Number, Replay, Report, Section
from hardturn.simulation import sections, verdicts
from hardturn.simulation.rates import Rate, Shift
from hardturn.simulation.results import Line, Result
from hardturn.simulation.simulation import Simulation
from hardturn.simulation.starts import Variant


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    variants: Sequence[Simulation]
    path: str = ""
    """The value that a sweep goes through. It is each variant's last change."""

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(side for one in self.variants for side in one.variant.sides))

    def shift(self, index: int, outcome: str) -> Shift:
        """How much more often a variant has this outcome than the first has."""
        pairs = self.variants[index].tally.against_first
        gained = sum(count for (was, now), count in pairs.items() if was != now == outcome)
        lost = sum(count for (was, now), count in pairs.items() if outcome == was != now)
        return Shift(gained, lost, pairs.total())

    @property
    def played(self) -> Sequence[Variant]:
        return [one.variant for one in self.variants]

    @property
    def verdict(self) -> str:
        first, side = self.variants[0], self.sides[0]
        if not first.battles:
            return verdicts.NOTHING_PLAYED
        rates = [_rate(one, side) for one in self.variants]
        if len(rates) == 2:
            shift, label = self.shift(1, side), self.variants[1].label
            if not shift.is_clear():
                return f"{label} makes no clear difference to {side}: {shift.bounds()} points."
            return (
                f"{label} {'helps' if shift.share > 0 else 'hurts'} {side}, whose win rate goes from "
                f"{rates[0]} to {rates[1]}: {shift} points ({shift.bounds()})."
            )
        ranked = sorted(zip(rates, self._labels(), strict=True), key=lambda pair: pair[0].count)
        (least, worst), (most, best) = ranked[0], ranked[-1]
        if least == most:
            return f"The win rate of {side} is {least} in every variant."
        said = f"The win rate of {side} runs from {least} ({worst}) to {most} ({best})."
        evenest = min(self.variants, key=self._lead)
        return f"{said} The most even is {evenest.label}." if len(self.sides) > 1 else said

    def report(self) -> Report:
        first = self.variants[0]
        shared = first.variant.changes[:-1] if self.path else ()
        method = f"{len(self.variants)} variants on the same seeds · {first.method(with_changes=False)}"
        if shared:
            method += f" · all with {', '.join(map(str, shared))}"
        parts = [self._win_rates(), self._shifts(), self._deaths()] if first.battles else []
        return Report(first.variant.title, method, [part for part in parts if part.rows], self.verdict)

    def summary(self) -> dict[str, Any]:
        first, outcomes = self.variants[0], Counter[str]()
        for one in self.variants:
            outcomes.update(one.outcomes)
        return {
            "battles": outcomes.total(),
            "outcomes": dict(outcomes),
            "turns": sum(one.tally.turns for one in self.variants),
            "seconds": first.seconds,
            "stopped": first.stopped,
            "seed": first.seed,
            "variants": [
                one.summary() | {"shifts": {name: self.shift(index, name).summary() for name in one.outcomes}}
                for index, one in enumerate(self.variants)
            ],
            "verdict": self.verdict,
        }

    def lines(self) -> Iterator[Line]:
        for one in self.variants:
            yield from one.lines()

    def _lead(self, one: Simulation) -> int:
        wins = [_rate(one, side).count for side in self.sides]
        return max(wins) - min(wins)

    def _labels(self) -> list[str]:
        return [one.variant.changes[-1].text if self.path else one.label for one in self.variants]

    def _win_rates(self) -> Section:
        sides, labels = self.sides, self._labels()
        rest = [
            *sides[1:],
            *(name for name in (DRAW, TIMEOUT) if any(o.outcomes[name] for o in self.variants)),
        ]
        rows = [
            (
                label,
                *sections.rate_cells(_rate(one, sides[0]), 0),
                *(Number(_rate(one, name)) for name in rest),
                Number(f"{one.mean_rounds:.1f}"),
                Replay(min(one.tally.seed_by_outcome.values()), index),
            )
            for index, (label, one) in enumerate(zip(labels, self.variants, strict=True))
        ]
        others = (name if name in sides else name.capitalize() for name in rest)
        columns = ("Value" if self.path else "Variant", sides[0], "", *others, "Rounds", "Replay")
        title = f"Who wins, by {self.path}" if self.path else "Who wins"
        return Section(title, columns, rows, chart=self._curves(labels) if self.path else None)

    def _curves(self, labels: list[str]) -> Curves:
        try:
            xs, ticks = [float(label) for label in labels], []
        except ValueError:
            xs = list(range(len(labels)))
            ticks = list(zip(xs, labels, strict=True))
        curves = [
            Curve(
                side, colour, sorted(_rate(one, side).at(x) for x, one in zip(xs, self.variants, strict=True))
            )
            for colour, side in enumerate(self.sides)
        ]
        return Curves(self.path, curves, ticks)

    def _shifts(self) -> Section:
        side, labels = self.sides[0], self._labels()
        rows = [
            (label, Number(shift), Number(shift.bounds()), "clear" if shift.is_clear() else "could be chance")
            for index, label in enumerate(labels[1:], 1)
            for shift in [self.shift(index, side)]
        ]
        title = f"Change in the win rate of {side}, from the first"
        return Section(title, ("Value" if self.path else "Variant", "Points", "95% interval", ""), rows)

    def _deaths(self) -> Section:
        """Side by side, where there are few enough variants to read."""
        if len(self.variants) > 4:
            return Section("")
        chances = [{fate.name: fate.rate for fate in one.characters} for one in self.variants]
        dying = dict.fromkeys(name for chance in chances for name, rate in chance.items() if rate.count)
        rows = [(name, *(Number(chance.get(name, "")) for chance in chances)) for name in dying]
        return Section("Chance of dying", ("Character", *self._labels()), rows)


def _rate(one: Simulation, outcome: str) -> Rate:
    return Rate(one.tally.outcomes[outcome], one.battles)
