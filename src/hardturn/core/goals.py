"""What a side must do to win, other than be the last one standing."""

import itertools
import math
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hardturn.core.errors import Malformed
from hardturn.core.fields import FARTHEST, Count, OffGrid
from hardturn.core.geometry import Point, nearest_on_segment
from hardturn.core.names import counted

_Distance = Annotated[float, Meta(ge=0, le=FARTHEST)]
OUTWARD = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}
_NEEDS = {"escape": ("toward", "line"), "course": ("marks",), "gap": ("distance",), "survive": ("rounds",)}


class Goal(Struct, frozen=True, kw_only=True):
    """Places and distances are in the map's own coordinates: squares on a grid, else metres."""

    kind: Literal["last standing", "course", "escape", "gap", "survive"]
    side: Annotated[str, Meta(description="Whose goal it is. A course with no side is open to all.")] = ""
    marks: Annotated[tuple[OffGrid, ...], Meta(max_length=200, description="Course: passed in order.")] = ()
    radius: Annotated[_Distance, Meta(description="Course: how near a mark counts as passing it.")] = 2
    laps: Annotated[int, Meta(ge=1, le=100, description="Course: times round the marks.")] = 1
    toward: Annotated[Literal["north", "east", "south", "west"] | None, Meta(description="Escape.")] = None
    line: Annotated[float | None, Meta(description="Escape: the x or y that the whole side must reach.")] = (
        None
    )
    distance: Annotated[_Distance, Meta(description="Gap: from every enemy as a round ends.")] = 0
    rounds: Annotated[Count, Meta(description="Survive: how many whole rounds.")] = 0

    def __post_init__(self) -> None:
        for key in _NEEDS.get(self.kind, ()):
            if self.line is None if key == "line" else not getattr(self, key):
                raise Malformed(f'A goal of kind "{self.kind}" needs "{key}".')
        if not self.side and self.kind not in ("course", "last standing"):
            raise Malformed(f'A goal of kind "{self.kind}" needs the "side" that pursues it.')

    def is_for(self, side: str) -> bool:
        return self.side in ("", side)

    def short_of_line(self, at: Point) -> float:
        dx, dy = OUTWARD[self.toward or "north"]
        return (dx + dy) * (self.line or 0) - (dx * at[0] + dy * at[1])

    def marks_in_all(self) -> int:
        return len(self.marks) * self.laps

    def next_mark(self, passed: int) -> Point:
        return self.marks[passed % len(self.marks)]

    def passed_after(self, passed: int, path: Sequence[Point]) -> int:
        """How many marks are behind a unit once it has travelled this path."""
        for start, end in itertools.pairwise(path):
            for _ in range(min(len(self.marks), self.marks_in_all() - passed)):
                mark = self.next_mark(passed)
                start = nearest_on_segment(mark, start, end)
                if math.dist(start, mark) > self.radius:
                    break
                passed += 1
        return passed

    def __str__(self) -> str:
        task = {
            "last standing": "be the last side standing",
            "course": f"finish {counted(self.laps, 'lap')} of the course first",
            "escape": f"escape to the {self.toward}, past {self.line or 0:g}",
            "gap": f"open a gap of {self.distance:g}",
            "survive": f"survive {counted(self.rounds, 'round')}",
        }[self.kind]
        return f"{self.side or 'Every side'}: {task}"


def gap_between(ours: Sequence[Point], theirs: Sequence[Point]) -> float:
    return min((math.dist(a, b) for a in ours for b in theirs), default=math.inf)
