"""A scenario, checked and ready to play."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from hardturn.core import names, schema
from hardturn.core.errors import Malformed
from hardturn.core.fields import MOST_COMBATANTS
from hardturn.core.goals import Goal
from hardturn.core.library import Library, Raw, copies, filled, key_in
from hardturn.core.scenario import Combatant, Scenario
from hardturn.core.schema import Mistake, Path
from hardturn.core.state import State
from hardturn.core.system import AnySystem
from hardturn.core.victory import DRAW, TIMEOUT

MOST_FIGURES = 5 * MOST_COMBATANTS


@dataclass(frozen=True)
class Encounter:
    system: AnySystem
    raw: Raw
    """As its file has it, with library entries filled in."""
    scenario: Scenario
    state: State
    """Before initiative. Clone it to play."""
    origins: dict[str, list[int]] = field(repr=False)
    """For each list of combatants, the block in the file that each came from."""

    def traps(self) -> list[Mistake]:
        return [_in_file(trap, self.origins) for trap in self.system.traps(self.scenario)]


def prepare(system: AnySystem, raw: Raw, library: Library) -> Encounter:
    """Check a scenario, or raise the first `Mistake` in it."""
    raw = {key: filled(value, key, library, (key,)) for key, value in raw.items()}
    expanded, origins = _expanded(system, raw)
    try:
        scenario = schema.read(expanded, system.scenario_type)
        _check_names(expanded, origins)
        state = system.set_up(scenario)
        state.hidden = [block.name for block in scenario.combatants() if block.hidden]
        check_roster(state)
        if not state.sides:
            kind = next(iter(system.rulings.joiners))
            raise Mistake((), f"There is nobody on the map. Add a [[{kind}]] block.")
        state.goals = _goals(scenario, state)
    except Mistake as mistake:
        raise _in_file(mistake, origins) from None
    return Encounter(system, raw, scenario, state, origins)


def check_roster(state: State) -> None:
    """Refuse a roster that makes no sense, and take note of any new side."""
    figures = list(state.figures())
    if len(figures) > MOST_FIGURES:
        raise Mistake((), f"A battle holds at most {MOST_FIGURES:,} vessels and characters.")
    uses = Counter(names.fold(figure.name) for figure in figures)
    hidden = {figure.name: figure.side for figure in figures if figure.name in state.hidden}
    for figure in figures:
        if uses[names.fold(figure.name)] > 1:
            raise Mistake((), _named_twice(figure.name))
        if hidden.get(figure.aboard, figure.side) != figure.side:
            raise Mistake((), f"{figure.aboard} cannot be hidden while an enemy, {figure.name}, is aboard.")
        if figure.side not in state.sides:
            if names.find(figure.side, (DRAW, TIMEOUT)):
                raise Mistake((), f'"{figure.side}" names a result, so a side needs another name.')
            state.sides.append(figure.side)


def _named_twice(name: str) -> str:
    return f'The name "{name}" is used twice. Orders go by name, so rename one.'


def _expanded(system: AnySystem, raw: Raw) -> tuple[Raw, dict[str, list[int]]]:
    expanded, origins = dict(raw), {}
    sides: dict[str, str] = {}
    placed = 0
    for kind, joiner in system.rulings.joiners.items():
        key = key_in(raw, kind)
        blocks = [raw[key]] if isinstance(raw.get(key), dict) else raw.get(key)
        if not (issubclass(joiner, Combatant) and isinstance(blocks, list)):
            continue
        expanded[key], sources = [], []
        for index, block in enumerate(blocks):
            row = copies(block, (key, index), system.spacing) if isinstance(block, dict) else [block]
            placed += len(row)
            if placed > MOST_COMBATANTS:
                raise Mistake((key, index), f"A scenario places at most {MOST_COMBATANTS:,} combatants.")
            expanded[key] += [one_spelling(copy, sides) for copy in row]
            sources += [index] * len(row)
        origins[names.fold(kind)] = sources
    return expanded, origins


def one_spelling(block: Any, sides: dict[str, str]) -> Any:
    """A block with its side, and its crew's, spelled as that side first was."""
    if isinstance(block, list):
        return [one_spelling(member, sides) for member in block]
    if not isinstance(block, dict):
        return block
    side, crew = key_in(block, "side"), key_in(block, "crew")
    if isinstance(block.get(side), str):
        block = block | {side: sides.setdefault(names.fold(block[side]), block[side])}
    return block | {crew: one_spelling(block[crew], sides)} if crew in block else block


def _check_names(expanded: Raw, origins: dict[str, list[int]]) -> None:
    """Find a repeated name while its place in the file is still known."""
    named: list[tuple[Path, Raw]] = []
    for key, blocks in expanded.items():
        for index, block in enumerate(blocks if names.fold(key) in origins else ()):
            crew = block.get(key_in(block, "crew"))
            named.append(((key, index), block))
            if isinstance(crew, list):
                named += [
                    ((key, index, "crew", i), one) for i, one in enumerate(crew) if isinstance(one, dict)
                ]
    seen = set()
    for path, block in named:
        name = str(block.get(key_in(block, "name"), ""))
        if name and names.fold(name) in seen:
            raise Mistake((*path, "name"), _named_twice(name))
        seen.add(names.fold(name))


def _goals(scenario: Scenario, state: State) -> tuple[Goal, ...]:
    goals = []
    for index, goal in enumerate(scenario.goals):
        try:
            goals.append(
                replace(goal, side=names.match(goal.side, state.sides, "side")) if goal.side else goal
            )
        except Malformed as error:
            raise Mistake(("goal", index, "side"), str(error)) from None
    return tuple(goals)


def _in_file(mistake: Mistake, origins: dict[str, list[int]]) -> Mistake:
    match mistake.path:
        case (str(key), int(index), *rest) if names.fold(key) in origins:
            return Mistake((key, origins[names.fold(key)][index], *rest), mistake.cause)
    return mistake
