"""How one variant of an encounter went, over many battles."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hardturn.core import names
from hardturn.core.state import Figure
from hardturn.core.victory import DRAW, TIMEOUT
from hardturn.drawing.report import Report
from hardturn.simulation import sections, verdicts
from hardturn.simulation.rates import Rate
from hardturn.simulation.results import Line, Result, rate_line
from hardturn.simulation.sections import Fate
from hardturn.simulation.starts import Variant
from hardturn.simulation.tally import Tally


@dataclass(frozen=True, repr=False)
class Simulation(Result):
    variant: Variant
    tally: Tally
    seed: int
    asked: int
    seconds: float

    @property
    def battles(self) -> int:
        return self.tally.battles

    @property
    def stopped(self) -> bool:
        """Whether the run was called off before every battle was played."""
        return self.battles < self.asked

    @property
    def label(self) -> str:
        return ", ".join(map(str, self.variant.changes)) or "As it stands"

    @property
    def outcomes(self) -> dict[str, int]:
        """Battles won by each side, drawn and timed out."""
        return {name: self.tally.outcomes[name] for name in (*self.variant.sides, DRAW, TIMEOUT)}

    @property
    def rates(self) -> dict[str, Rate]:
        return {name: Rate(count, self.battles) for name, count in self.outcomes.items()}

    def win_rate(self, side: str) -> float:
        return self.rates[names.match(side, self.outcomes, "side")].share

    @property
    def mean_rounds(self) -> float:
        return sum(last * count for last, count in self.tally.last_rounds.items()) / max(self.battles, 1)

    @cached_property
    def characters(self) -> list[Fate]:
        """Each character's chance of dying, the highest first."""
        return self._fates([figure for figure in self.variant.figures if _is_character(figure)])

    @cached_property
    def vessels(self) -> list[Fate]:
        return self._fates([figure for figure in self.variant.figures if not _is_character(figure)])

    @property
    def damage(self) -> dict[tuple[str, str], int]:
        """Hit points in all, by the side that took them and their source, the most first."""
        side_of = {figure.name: figure.side for figure in self.variant.figures}
        taken: Counter[tuple[str, str]] = Counter()
        for (victim, source), hp in sorted(self.tally.damage.items()):
            taken[side_of.get(victim, victim), source] += hp
        return dict((+taken).most_common())

    @property
    def stunts(self) -> dict[str, Rate]:
        """Each stunt's failures, out of its attempts."""
        tried = self.tally.stunts
        stunts = sorted({stunt for stunt, _ in tried})
        return {name: Rate(tried[name, False], tried[name, False] + tried[name, True]) for name in stunts}

    @property
    def examples(self) -> dict[str, int]:
        """The seeds of a few battles worth opening with `rerun`."""
        by_outcome, by_length = self.tally.seed_by_outcome, self.tally.seed_by_last_round
        seeds = {
            sections.outcome_label(name): by_outcome[name] for name in self.outcomes if name in by_outcome
        }
        if len(by_length) > 1:
            seeds |= {"The shortest": by_length[min(by_length)], "The longest": by_length[max(by_length)]}
        return seeds

    @property
    def played(self) -> Sequence[Variant]:
        return [self.variant]

    @property
    def verdict(self) -> str:
        return verdicts.on_fight(self.rates, self.characters)

    def method(self, with_changes: bool = True) -> str:
        variant = self.variant
        played = f"{self.battles:,} battle{'' if self.battles == 1 else 's'}"
        bots = dict(variant.setup.bots)
        each = names.listed(f"{bot} for {side}" for side, bot in bots.items())
        parts = [
            f"Stopped after {played} of {self.asked:,}" if self.stopped else played,
            f"from round {variant.from_round}" if variant.from_round else "",
            f"with {self.label}" if variant.changes and with_changes else "",
            f"{next(iter(bots.values()))} bots" if len(set(bots.values())) == 1 else each,
            f"seed {self.seed}",
            f"{self.seconds:.1f} s",
        ]
        return " · ".join(filter(None, parts))

    def report(self) -> Report:
        sides = self.variant.sides
        parts = [
            sections.outcomes(self.rates, sides),
            sections.length(self.tally.last_rounds, self.mean_rounds),
            sections.fates("Chance of dying", "Character", self.characters, sides),
            sections.fates("Vessels lost", "Vessel", self.vessels, sides),
            sections.damage(self.damage, self.battles, sides),
            sections.stunts(self.stunts, self.battles),
            sections.replays(self.examples),
        ]
        told = [section for section in parts if self.battles and (section.rows or section.note)]
        return Report(self.variant.title, self.method(), told, self.verdict)

    def summary(self) -> dict[str, Any]:
        return {
            "battles": self.battles,
            "outcomes": self.outcomes,
            "turns": self.tally.turns,
            "seconds": self.seconds,
            "stopped": self.stopped,
            "seed": self.seed,
            "bots": dict(self.variant.setup.bots),
            "changes": {change.path: change.text for change in self.variant.changes},
            "rates": {name: rate.summary() for name, rate in self.rates.items()},
            "rounds": {"mean": self.mean_rounds, "counts": dict(sorted(self.tally.last_rounds.items()))},
            "characters": {fate.name: fate.summary() for fate in self.characters},
            "vessels": {fate.name: fate.summary() for fate in self.vessels},
            "damage": [
                {"to": side, "source": source, "hp": hp} for (side, source), hp in self.damage.items()
            ],
            "stunts": {name: {"attempts": r.out_of, "failures": r.count} for name, r in self.stunts.items()},
            "examples": self.examples,
            "verdict": self.verdict,
        }

    def lines(self) -> Iterator[Line]:
        label, battles = self.label, self.battles

        def amount(measure: str, name: str, detail: str, total: int) -> Line:
            return (label, measure, name, detail, total, battles, total / battles, "", "")

        for name, rate in self.rates.items():
            yield rate_line(label, "outcome", name, "", rate)
        for last, count in sorted(self.tally.last_rounds.items()):
            yield rate_line(label, "last round", str(last), "", Rate(count, battles))
        for measure, fates in (("died", self.characters), ("lost", self.vessels)):
            for fate in fates:
                yield rate_line(label, measure, fate.name, fate.side, fate.rate)
                for cause, count in fate.causes.items():
                    yield rate_line(label, f"{measure} by cause", fate.name, cause, Rate(count, battles))
        for (side, source), hp in self.damage.items():
            yield amount("damage taken", side, source, hp)
        for name, failures in self.stunts.items():
            yield amount("stunt", name, "attempts", failures.out_of)
            yield amount("stunt", name, "failures", failures.count)

    def _fates(self, figures: list[Figure]) -> list[Fate]:
        causes: dict[str, Counter[str]] = {figure.name: Counter() for figure in figures}
        for (unit, cause), count in sorted(self.tally.losses.items()):
            if unit in causes:
                causes[unit][cause] = count
        fates = [
            Fate(
                f.name, f.side, Rate(causes[f.name].total(), self.battles), dict(causes[f.name].most_common())
            )
            for f in figures
            if f.active or causes[f.name]
        ]
        return sorted(fates, key=lambda fate: -fate.rate.count)


def _is_character(figure: Figure) -> bool:
    return figure.takes_turns or figure.aboard != ""
