"""Counting what happens in battles. Every count is a whole number, so tallies add up in any order."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct, field

from hardturn.core.facts import Attempted, Damaged, Fact, Lost, Moved, TurnBegan
from hardturn.core.rolls import Roll
from hardturn.core.table import QuickTable


class Stopped(Exception):
    """Unwinds the battle in progress when a run is called off."""


class Tally(Struct):
    """Its size depends on the scenario, never on the number of battles."""

    turns: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)
    last_rounds: Counter[int] = field(default_factory=Counter)
    losses: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By unit and cause."""
    damage: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Hit points, by victim and source."""
    stunts: Counter[tuple[str, bool]] = field(default_factory=Counter)
    """By name and whether it succeeded."""
    against_first: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By the result that the first variant had with the same seed, and the result here."""
    seed_by_outcome: dict[str, int] = {}
    seed_by_last_round: dict[int, int] = {}

    @property
    def battles(self) -> int:
        return self.outcomes.total()

    def close_battle(self, seed: int, result: str, last_round: int) -> None:
        self.outcomes[result] += 1
        self.last_rounds[last_round] += 1
        self.seed_by_outcome.setdefault(result, seed)
        self.seed_by_last_round.setdefault(last_round, seed)

    def add(self, later: "Tally") -> None:
        self.turns += later.turns
        self.outcomes.update(later.outcomes)
        self.last_rounds.update(later.last_rounds)
        self.losses.update(later.losses)
        self.damage.update(later.damage)
        self.stunts.update(later.stunts)
        self.against_first.update(later.against_first)
        self.seed_by_outcome = later.seed_by_outcome | self.seed_by_outcome
        self.seed_by_last_round = later.seed_by_last_round | self.seed_by_last_round


class TallyTable(QuickTable):
    """The table for one battle. A turn counts once something moves or a die is thrown in it."""

    def __init__(
        self, random: Callable[[], float], tally: Tally, stopped: Callable[[], bool], in_turn: bool
    ) -> None:
        super().__init__(random)
        self._tally = tally
        self._stopped = stopped
        self._turn_uncounted = in_turn
        self._lost: set[str] = set()

    def throw(self, roll: Roll) -> int:
        if self._turn_uncounted and roll.dice.count:
            self._turn_uncounted = False
            self._tally.turns += 1
        return roll.dice.total(self.random)

    def record(self, fact: Fact) -> None:
        # This runs several times a turn, and `type(...) is` takes a third of the time of `match`.
        if type(fact) is TurnBegan:
            self._turn_uncounted = fact.who != ""
            if self._stopped():
                raise Stopped
        elif type(fact) is Moved:
            path = fact.path
            if self._turn_uncounted and path and (path[0] != path[-1] or len(path) > 2):
                self._turn_uncounted = False
                self._tally.turns += 1
        elif type(fact) is Damaged:
            self._tally.damage[fact.victim, fact.source] += fact.hp
        elif type(fact) is Attempted:
            self._tally.stunts[fact.stunt, fact.succeeded] += 1
        elif type(fact) is Lost and fact.unit not in self._lost:
            self._lost.add(fact.unit)
            self._tally.losses[fact.unit, fact.cause] += 1
