"""The part of a scenario that is the same in every rule system. Each system extends these records."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct, field, structs

from hardturn.core.fields import MOST_COMBATANTS, Name, OffGrid
from hardturn.core.goals import Goal


class Settings(Struct, frozen=True, kw_only=True):
    """The `[rules]` table."""

    max_rounds: Annotated[int, Meta(ge=1, le=10_000, description="A battle between bots ends here.")] = 30


class Block(Struct, frozen=True, kw_only=True):
    """Anything with a name that a library entry can stand behind: a vessel, a weapon, a character."""

    name: Name
    like: Annotated[str, Meta(description="A library entry to start from. Other keys override it.")] = ""
    about: Annotated[str, Meta(description="A line of description.")] = ""


class Combatant(Block, frozen=True, kw_only=True):
    """A block that is placed on the map for a side. A system gives it an `at`."""

    side: Name
    hidden: Annotated[bool, Meta(description="Unknown to other sides until it attacks or is met.")] = False
    count: Annotated[int, Meta(ge=0, le=MOST_COMBATANTS, description="How many, numbered from 1.")] = 1
    spacing: Annotated[OffGrid | None, Meta(description="From each copy to the next.")] = None


class Backdrop(Struct, frozen=True, kw_only=True):
    """A picture under the map."""

    picture: Annotated[str, Meta(description="A PNG, JPEG or WebP file in or below the scenario's folder.")]
    pixels_per_square: Annotated[float, Meta(ge=1, le=10_000, description="Or per metre, off the grid.")] = 70
    top_left: Annotated[OffGrid, Meta(description="Where the picture's corner lies on the map.")] = (
        -0.5,
        0.5,
    )


class Scenario(Struct, frozen=True, kw_only=True):
    system: str
    title: Annotated[str, Meta(max_length=120)] = "Untitled battle"
    about: Annotated[str, Meta(description="The situation, for the lobby and the cards.")] = ""
    rules: Settings = field(default_factory=Settings)
    goals: tuple[Goal, ...] = field(default=(), name="goal")
    control: Annotated[dict[str, str], Meta(description="Who plays a side, vessel or character.")] = {}
    map: Backdrop | None = None

    def combatants(self) -> Iterator[Combatant]:
        for value in structs.astuple(self):
            if isinstance(value, tuple | list):
                yield from (block for block in value if isinstance(block, Combatant))
