"""The GM's orders that change the battle outright. Each reads its words and returns what it does."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from hardturn.core import hiding, names, schema
from hardturn.core.errors import Illegal, Malformed
from hardturn.core.library import Library, copies, filled, key_in, value_in
from hardturn.core.scenario import Combatant
from hardturn.core.state import State
from hardturn.core.system import AnySystem
from hardturn.core.table import Table
from hardturn.core.victory import DRAW, declare
from hardturn.core.words import Words, assignments
from hardturn.engine.edits import editable, edited
from hardturn.engine.encounter import one_spelling

Deed = Callable[[Table, State], None]


@dataclass(frozen=True)
class Screen:
    """What is behind the GM's screen as an order is read."""

    system: AnySystem
    library: Callable[[], Library]
    """Read only by `add`, so that a mistake in the personal library stops nothing else."""
    state: State

    def figure(self, words: Words) -> str:
        return words.one_of(self.names(), "vessel or character")

    def names(self) -> list[str]:
        return [figure.name for figure in self.state.figures()]


def set_value(screen: Screen, words: Words) -> Deed:
    name, keys, text = _setting(screen, words.rest())
    raw = schema.typed_value(text)
    if names.fold(keys[-1]) == "side":
        raw = names.find(str(raw), screen.state.sides) or raw

    def deed(table: Table, state: State) -> None:
        if name is None:
            state.rules = edited(state.rules, schema.shape_of(type(state.rules)), keys, raw)
            table.tell("gm", f"The GM sets rules.{'.'.join(keys)} to {text}.")
        else:
            record = state.find(name)
            edited(record, schema.shape_of(type(record)), keys, raw)
            key = names.find(keys[0], editable(record)) or keys[0]
            if reason := screen.system.rulings.why_not_set(state, name, key):
                raise Illegal(reason)
            table.tell("gm", f"The GM sets {name}.{'.'.join(keys)}.", f"to {text}")

    return deed


def _setting(screen: Screen, text: str) -> tuple[str | None, list[str], str]:
    """The unit (None for the rules), the keys and the value in `Sky Queen.hp 12`. A name may hold dots."""
    for dot in reversed([found.start() for found in re.finditer(r"\.", text[:200])]):
        name = names.find(text[:dot].strip('"'), [*screen.names(), "rules"])
        setting = re.fullmatch(r'((?:"[^"]*"|[^\s="])+)(?:\s*=\s*|\s+to\s+|\s+)(.+)', text[dot + 1 :])
        if name is not None and setting is not None:
            keys = setting[1].replace('"', "").split(".")
            return (name if name in screen.names() else None), keys, setting[2]
    if "." in text:
        names.match(text.partition(".")[0].strip('"'), [*screen.names(), "rules"], "vessel or character")
    raise Malformed("Write `set NAME.KEY VALUE`, such as `set Gull.hp 12` or `set rules.max_rounds 50`.")


def add(screen: Screen, words: Words) -> Deed:
    named = re.fullmatch(r'("[^"]+"|[^=]+?)\s+([\w-]+\s*=.*)', words.rest())
    if named is None:
        raise Malformed("Write `add NAME like=ENTRY side=SIDE at=X,Y`, with any other scenario keys.")
    raw = {key: schema.typed_value(text) for key, text in assignments(named[2]).items()}
    raw["name"] = named[1].strip('"')
    joiners = screen.system.rulings.joiners
    kind = names.match(str(raw.pop(key_in(raw, "kind"), "") or _kind_of(screen, raw)), joiners, "kind")
    sides = {names.fold(side): side for side in screen.state.sides}
    row = copies(filled(raw, kind, screen.library()), (), screen.system.spacing)
    blocks = [schema.read(one_spelling(block, sides), joiners[kind]) for block in row]
    for block in blocks:
        if names.find(block.name, screen.names()):
            raise Illegal(f'There is already a "{block.name}". Choose another name.')

    def deed(table: Table, state: State) -> None:
        for block in blocks:
            if isinstance(block, Combatant) and block.hidden:
                state.hidden.append(block.name)
            table.tell("gm", f"The GM brings in {block.name}.")
            screen.system.rulings.add(table, state, block)

    return deed


def _kind_of(screen: Screen, raw: dict[str, object]) -> str:
    """The first kind of joiner that has this library entry and the most of these keys."""
    like = str(value_in(raw, "like", ""))

    def fit(kind: str) -> tuple[bool, int]:
        keys = screen.system.rulings.joiners[kind].__struct_encode_fields__  # type: ignore[attr-defined]
        return bool(names.find(like, screen.library().get(kind, {}))), sum(
            bool(names.find(k, keys)) for k in raw
        )

    return max(screen.system.rulings.joiners, key=fit)


def remove(screen: Screen, words: Words) -> Deed:
    name = screen.figure(words)

    def deed(table: Table, state: State) -> None:
        table.tell("gm", f"The GM removes {name}.")
        hiding.erase(state, name)

    return deed


def hide(screen: Screen, words: Words) -> Deed:
    name = screen.figure(words)
    if name in screen.state.hidden:
        raise Illegal(f"{name} is hidden already. `reveal {names.quoted(name)}` shows it.")
    if aboard := next(figure.aboard for figure in screen.state.figures() if figure.name == name):
        raise Illegal(
            f"{name} is aboard {aboard}, and is hidden only with it: `hide {names.quoted(aboard)}`."
        )

    def deed(table: Table, state: State) -> None:
        state.hidden.append(name)
        table.tell("gm", f"The GM hides {name}.")

    return deed


def reveal(screen: Screen, words: Words) -> Deed:
    name = words.one_of(screen.state.hidden, "hidden unit")
    return lambda table, state: hiding.reveal(table, state, name)


def surrender(screen: Screen, words: Words) -> Deed:
    side = words.one_of([side for side in screen.state.sides if side not in screen.state.surrendered], "side")

    def deed(table: Table, state: State) -> None:
        state.surrendered.append(side)
        table.tell("gm", f"The GM accepts the surrender of {side}.")

    return deed


def finish(screen: Screen, words: Words) -> Deed:
    result = words.one_of([*screen.state.sides, DRAW], "winning side") if words else DRAW
    return lambda table, state: declare(table, state, result, "the GM ends the battle", decided=True)


def resume(screen: Screen, words: Words) -> Deed:
    if screen.state.result is None and not screen.state.surrendered:
        raise Illegal("The battle is not over and nobody has surrendered, so there is nothing to resume.")

    def deed(table: Table, state: State) -> None:
        if state.decided:
            state.goals = tuple(goal for goal in state.goals if not goal.is_for(state.result or ""))
        state.result, state.decided, state.surrendered = None, False, []
        table.tell("gm", "The GM resumes the battle.")

    return deed
