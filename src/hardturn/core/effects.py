"""Modifiers and conditions that the GM attaches to a unit for a while."""

from msgspec import Struct

from hardturn.core.names import listed


class Effect(Struct, frozen=True):
    name: str
    on: str
    bonuses: tuple[tuple[str, int], ...] = ()
    """A stat and what is added to it."""
    edges: tuple[tuple[str, int], ...] = ()
    """A stat, and 1 for advantage or -1 for disadvantage."""
    ends_round: int | None = None
    ends_count: int = 0
    """It lasts until just before the initiative count on which it began."""

    def has_run_out(self, round_number: int, count: int | None) -> bool:
        if self.ends_round is None or round_number < self.ends_round:
            return False
        return round_number > self.ends_round or (count is not None and count <= self.ends_count)

    def __str__(self) -> str:
        parts = [f"{bonus:+} {stat}" for stat, bonus in self.bonuses]
        parts += [f"{'advantage' if edge > 0 else 'disadvantage'} on {stat}" for stat, edge in self.edges]
        if self.ends_round is not None:
            parts.append(f"lasts into round {self.ends_round}")
        return f"{self.name} ({listed(parts)})" if parts else self.name
