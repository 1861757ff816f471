"""The value that the balancer found, and how it did on fresh seeds."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from hardturn.core import schema
from hardturn.drawing.report import Curve, Curves, Number, Report, Section
from hardturn.simulation import sections, verdicts
from hardturn.simulation.balancer import Search
from hardturn.simulation.rates import Rate
from hardturn.simulation.results import Line, Result, rate_line
from hardturn.simulation.runs import Run, seeds_of
from hardturn.simulation.simulation import Simulation
from hardturn.simulation.spans import Span
from hardturn.simulation.starts import Variant
from hardturn.simulation.tally import Stopped

CLOSE_ENOUGH = 0.03


@dataclass(frozen=True)
class Aim:
    path: str
    span: Span
    side: str
    target: float

    def setting(self, index: int) -> str:
        return f"{self.path}={self.span[index]}"


@dataclass(frozen=True, repr=False)
class Balance(Result):
    aim: Aim
    trials: dict[int, Rate]
    """The side's wins with each value that was tried, by its place in the range."""
    bracket: tuple[int, int] | None
    found: int
    confirmation: Simulation

    @property
    def value(self) -> Any:
        """The value nearest the target. See `reached` for whether that is near enough."""
        return schema.typed_value(self.aim.span[self.found])

    @property
    def win_rate(self) -> float:
        """With that value, on seeds that the search never saw."""
        return self._confirmed.share

    @property
    def reached(self) -> bool:
        near = abs(self.win_rate - self.aim.target) <= CLOSE_ENOUGH
        within_reach = self.bracket is not None and self._confirmed.allows(self.aim.target)
        return not self.confirmation.stopped and (near or within_reach)

    @property
    def battles(self) -> int:
        return sum(rate.out_of for rate in self.trials.values()) + self.confirmation.battles

    @property
    def played(self) -> Sequence[Variant]:
        return self.confirmation.played

    @property
    def verdict(self) -> str:
        aim, rate = self.aim, self._confirmed
        setting, target = aim.setting(self.found), f"{100 * aim.target:g}%"
        if not self.trials:
            return verdicts.NOTHING_PLAYED
        if self.confirmation.stopped:
            so_far = rate if rate.out_of else self.trials[self.found]
            return (
                f"Stopped early. The nearest so far is {setting}, at {so_far} of {so_far.out_of:,} battles."
            )
        result = f"{aim.side} a win rate of {rate} on fresh seeds ({rate.bounds()})"
        if self.reached:
            return f"Set {setting}. It gives {result}, for a target of {target}."
        if self.bracket is None:
            return (
                f"The range {aim.span[0]}..{aim.span[len(aim.span) - 1]} cannot reach {target}. The nearest "
                f"is {setting}, which gives {result}. Widen the range, or vary something else."
            )
        low, high = self.bracket
        if high - low == 1 and not self.trials[self.found].allows(aim.target):
            return (
                f"No value gives {target}: the rate jumps from {self.trials[low]} at {aim.span[low]} to "
                f"{self.trials[high]} at {aim.span[high]}. The nearer is {setting}, which gives {result}. "
                "Set that, then vary something finer."
            )
        return f"{setting} looked right, but gives {result}, short of confirming {target}. Use more battles."

    def report(self) -> Report:
        confirmed = self.confirmation.report()
        method = f"{self.battles:,} battles in all. To confirm: {confirmed.method}"
        search = [self._search()] if self.trials else []
        return Report(confirmed.title, method, [*search, *confirmed.sections], self.verdict)

    def summary(self) -> dict[str, Any]:
        aim, confirmed = self.aim, self.confirmation
        return {
            "value": self.value,
            "win_rate": self.win_rate if confirmed.battles else None,
            "reached": self.reached,
            "path": aim.path,
            "side": aim.side,
            "target": aim.target,
            "battles": self.battles,
            "seconds": confirmed.seconds,
            "stopped": confirmed.stopped,
            "seed": confirmed.seed,
            "trials": [
                {"value": schema.typed_value(aim.span[index]), "battles": rate.out_of, **rate.summary()}
                for index, rate in self.trials.items()
            ],
            "confirmation": confirmed.summary(),
            "verdict": self.verdict,
        }

    def lines(self) -> Iterator[Line]:
        for index, rate in self.trials.items():
            yield rate_line(self.aim.setting(index), "search", self.aim.side, "", rate)
        yield from self.confirmation.lines()

    @property
    def _confirmed(self) -> Rate:
        return Rate(self.confirmation.tally.outcomes[self.aim.side], self.confirmation.battles)

    def _search(self) -> Section:
        aim, span = self.aim, self.aim.span
        colour = sections.colour_of(aim.side, self.confirmation.variant.sides)
        rows = [
            (
                span[index],
                *sections.rate_cells(rate, colour),
                Number(rate.bounds()),
                Number(f"{rate.out_of:,}"),
            )
            for index, rate in self.trials.items()
        ]
        curve = Curve(aim.side, colour, [rate.at(span.number(index)) for index, rate in self.trials.items()])
        chart = Curves(
            f"{aim.path}={span.before}N{span.after}".removesuffix("=N"), [curve], target=aim.target
        )
        return Section("The search", (aim.path, aim.side, "", "95% interval", "Battles"), rows, chart=chart)


def balanced(run: Run, aim: Aim, variant_at: Callable[[int], Variant], battles: int, seed: int) -> Balance:
    seeds = seeds_of(seed, battles)

    def play(index: int, first: int, last: int) -> Rate:
        (tally,) = run.play([variant_at(index).setup], seeds[first:last], f"Trying {aim.setting(index)}")
        if tally.battles < last - first:
            raise Stopped
        return Rate(tally.outcomes[aim.side], tally.battles)

    search = Search(play, len(aim.span), aim.target, battles)
    with suppress(Stopped):
        search.run()
    found = search.best() if search.trials else 0
    variant, fresh = variant_at(found), seeds_of(seed, battles, fresh=True)
    (tally,) = run.play([variant.setup], fresh, f"Confirming {aim.setting(found)}")
    confirmation = Simulation(variant, tally, seed, battles, run.seconds)
    return Balance(aim, dict(sorted(search.trials.items())), search.bracket, found, confirmation)
