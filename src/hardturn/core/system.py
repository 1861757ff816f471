"""The seam between the engine and a rule system."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeVar

from hardturn.core.facts import Pose
from hardturn.core.geometry import Point
from hardturn.core.offers import Area, Offer, Route
from hardturn.core.rolls import Roll
from hardturn.core.scenario import Combatant, Scenario
from hardturn.core.scene import Card, Scene
from hardturn.core.schema import Mistake
from hardturn.core.statblock import Collection, Importer
from hardturn.core.state import State
from hardturn.core.table import QuickTable, Table
from hardturn.core.words import Words

S = TypeVar("S", bound=State)
Order = TypeVar("Order")

Bot = Callable[[S, Random], tuple[Order, str]]
"""The acting character's next order, which is legal, and the reason for it. It never changes the state."""


@dataclass(frozen=True, kw_only=True)
class Tactics(Generic[S, Order]):
    simple: Bot[S, Order]
    """Moves safely, closes and shoots: the yardstick for the others."""
    tactical: Bot[S, Order]
    wander: Callable[[S, Random], Order | None]
    """Any move at all, for the `random` bot, which checks that it is legal."""
    shortlist: Callable[[S, Random], Sequence[tuple[Order, str]]]
    """A few legal and different orders for the `ace` bot to play forward, with `tactical`'s choice first."""
    worth: Callable[[S, str], float]
    """How well an unfinished battle stands for a side, from 0 (lost) to 1 (won)."""
    forecast: type[QuickTable] | None = None
    """A table that gives every attack its mean result, with which `ace` can weigh many more orders."""


@dataclass(frozen=True, kw_only=True)
class Moves(Generic[S, Order]):
    """How a move is chosen on a map."""

    reach: Callable[[S, bool], Sequence[Area]]
    """Exactly where one legal move can end, without stunts or with them. Empty if there is no move."""
    routes: Callable[[S, Point], Sequence[Route[Order]]]
    """The legal moves that end at a clicked place: one for each heading, the best first."""
    legs: Callable[[S, Order | None], Iterable[Offer[Order]]]
    """Each way to start a move, or to add to a drafted one. An offer holds the whole longer order."""
    course: Callable[[S, Order], Sequence[Pose]]
    """The path of an order if all goes well, from where it starts. Empty if it is not a move."""


@dataclass(frozen=True, kw_only=True)
class Rulings(Generic[S]):
    """What the GM's overrides need from a system."""

    stats: Sequence[str]
    """What an effect can modify, in lower case. The rules ask `state.bonuses` for each."""
    has_advantage: bool = False
    """Whether the rules also ask `state.edges`."""
    joiners: Mapping[str, type]
    """What `add` can bring in, by its key in a scenario and the library. The first is the default."""
    add: Callable[[Table, S, Any], None]
    """Bring in one of the `joiners` and roll its initiative."""
    settle: Callable[[Table, S], None]
    """Follow any override: refuse an edit that makes no sense (`Illegal`), apply what now follows from
    the new values, and start the next turn if nobody able is acting and there is no result."""
    check: Callable[[Table, S, str, str, int, int], bool]
    """Roll any skill, attribute or save, given the unit, its name, the DC and a further modifier."""
    hurt: Callable[[Table, S, Roll, Mapping[str, bool], str], None]
    """Deal one roll of damage, given who takes it (True for half) and its kind, such as "fire" or ""."""
    heal: Callable[[Table, S, Roll, Sequence[str], str], None]
    why_not_set: Callable[[S, str, str], str] = lambda state, name, key: ""
    """Why the value that `set` has just given to a unit's key could have no effect, or ""."""


@dataclass(frozen=True)
class Built:
    """A vehicle derived from its design."""

    card: Card
    kind: str
    block: dict[str, Any]
    """To paste into a scenario, under the key `kind`."""
    problems: Sequence[str]


@dataclass(frozen=True)
class Builder:
    design_type: type
    build: Callable[[Any], Built]


@dataclass
class Survivors:
    """What a battle leaves for the next one."""

    sheets: list[Combatant] = field(default_factory=list)
    """Each is one of the `joiners`, with its damage and its remaining crew."""
    notes: list[str] = field(default_factory=list)
    """A sentence for each figure that is left out, or changed so that it can start."""


@dataclass(frozen=True, kw_only=True)
class RuleSystem(Generic[S, Order]):
    """An order is an immutable value whose `str` is the text that `parse` reads back.

    Beside it, a folder `data` holds `library.toml`, `rules.toml`, `orders.toml` and `scenarios/*.toml`.
    """

    name: str
    title: str
    scenario_type: type[Scenario]
    state_type: type[S]
    spacing: int = 3
    """How far apart the copies of a block with a `count` stand, unless it says."""

    set_up: Callable[[Any], S]
    """The state before initiative, or raise a `Mistake`. The engine adds sides, goals and hiding."""
    traps: Callable[[Any], Iterable[Mistake]]
    """What is legal in a scenario but probably not meant."""
    begin: Callable[[Table, S], None]
    """Roll initiative and start the first turn."""

    parse: Callable[[S, Words], Order]
    """Read an order for whoever is acting, or raise `Malformed`. Every system has `end`."""
    objections: Callable[[S, Order], Iterable[str]]
    """Each reason that an order is illegal, with what would be legal. Nothing follows a `Firm` one."""
    warnings: Callable[[S, Order], Iterable[str]]
    """How a legal order, `end` included, would go badly."""
    resolve: Callable[[Table, S, Order], None]
    """Carry out an order that has no firm objection. If it leaves nobody able acting, start the next turn."""
    offers: Callable[[S], Iterable[Offer[Order]]]

    moves: Moves[S, Order]
    rulings: Rulings[S]
    tactics: Callable[[], Tactics[S, Order]]
    """A function, so that what bots import is loaded only when they play."""

    scene: Callable[[S], Scene]
    units: Callable[[S], Mapping[str, Mapping[str, Any]]]
    """The `units` of `play --json`: at least `side`, `at`, `hp` and `conditions` for each one on the map."""
    card: Callable[[S, str], Card]

    builder: Builder | None = None
    importer: Importer | None = None
    suits: tuple[Collection, ...] = ()
    """The imports that come to this system when no other is named."""
    sequel: Callable[[S], Survivors] | None = None


AnySystem = RuleSystem[Any, Any]
