"""The part of a battle's state that is the same in every rule system. Each system extends it."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, Protocol, TypeVar

from msgspec import Struct, field, inspect

from hardturn.core.effects import Effect
from hardturn.core.geometry import Point
from hardturn.core.goals import Goal
from hardturn.core.initiative import Initiative
from hardturn.core.rolls import Modifier
from hardturn.core.scenario import Settings
from hardturn.core.schema import bare, shape_of

T = TypeVar("T")


class Figure(Struct, frozen=True, gc=False):
    """One line of the roster: a vessel or a character."""

    name: str
    side: str
    aboard: str = ""
    takes_turns: bool = False
    active: bool = True
    """False once dead, unconscious, destroyed or gone."""


class Piece(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def side(self) -> str: ...
    @property
    def at(self) -> Point: ...


class State(Struct, kw_only=True):
    """A tree without cycles, linked by names. Frozen records in it are shared between copies."""

    rules: Settings
    initiative: Initiative = field(default_factory=Initiative)
    sides: list[str] = []
    goals: tuple[Goal, ...] = ()
    marks_passed: dict[str, int] = {}
    surrendered: list[str] = []
    hidden: list[str] = []
    effects: list[Effect] = []
    result: str | None = None
    """The winning side, "draw" or "timeout"."""
    decided: bool = False
    """Whether a goal or the GM gave the result, so that reinforcements do not reopen the battle."""

    def figures(self) -> Iterable[Figure]:
        """Every vessel and character, the fallen too. No two share a name."""
        raise NotImplementedError

    def contenders(self) -> Sequence[Piece]:
        """The units on the map that keep their side in the battle. Called after every order."""
        raise NotImplementedError

    def find(self, name: str) -> Struct:
        """The mutable record behind a figure, for the GM to edit. Its frozen part is in a field `sheet`."""
        raise NotImplementedError

    def remove(self, name: str) -> None:
        """Erase a figure, everyone aboard it, their initiative and every link to them. No rule runs."""
        raise NotImplementedError

    def bonuses(self, stat: str, *units: str) -> Sequence[Modifier]:
        """What the GM's effects on these units add to a stat."""
        if not self.effects:
            return ()
        on_them = (effect for effect in self.effects if effect.on in units)
        return [(bonus, effect.name) for effect in on_them for key, bonus in effect.bonuses if key == stat]

    def edges(self, stat: str, *units: str) -> Sequence[Modifier]:
        """Advantage (1) and disadvantage (-1) from the GM's effects on these units."""
        if not self.effects:
            return ()
        on_them = (effect for effect in self.effects if effect.on in units)
        return [(edge, effect.name) for effect in on_them for key, edge in effect.edges if key == stat]

    def affected(self, unit: str) -> list[str]:
        """The GM's effects on a unit, as conditions."""
        return [effect.name.lower() for effect in self.effects if effect.on == unit]


def clone(record: T) -> T:
    """A copy that shares only what cannot change. Many times faster than `deepcopy`."""
    copy = _copier_of(type(record))  # type: ignore[arg-type]
    return copy(record) if copy else record


_Copier = Callable[[Any], Any]


@lru_cache(maxsize=64)
def _copier_of(kind: type) -> _Copier | None:
    return _copier(shape_of(kind))


def _copier(shape: inspect.Type) -> _Copier | None:
    """How to copy a value of this shape, or None if it can be shared."""
    match shape := bare(shape):
        case inspect.StructType() if not shape.cls.__struct_config__.frozen:
            return _record_copier([(f.name, copy) for f in shape.fields if (copy := _copier(f.type))])
        case inspect.ListType():
            item = _copier(shape.item_type)
            return (lambda items: list(map(item, items))) if item else list
        case inspect.DictType():
            value = _copier(shape.value_type)
            return (lambda table: {key: value(entry) for key, entry in table.items()}) if value else dict
        case inspect.UnionType() if copiers := [copy for option in shape.types if (copy := _copier(option))]:
            (present,) = copiers
            return lambda optional: None if optional is None else present(optional)
    return None


def _record_copier(mutable: list[tuple[str, _Copier]]) -> _Copier:
    def copy_record(record: Any) -> Any:
        twin = record.__copy__()
        for name, copy in mutable:
            setattr(twin, name, copy(getattr(record, name)))
        return twin

    return copy_record
