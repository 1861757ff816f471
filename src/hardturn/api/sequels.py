"""A new scenario from the survivors of a battle."""

from pathlib import Path
from typing import Any

from msgspec import NODEFAULT, Struct, structs

from hardturn.api.battle import Battle, open_battle
from hardturn.core import names
from hardturn.core.errors import Illegal
from hardturn.core.library import Raw, value_in
from hardturn.core.scenario import Combatant
from hardturn.core.victory import DRAW, TIMEOUT
from hardturn.files import scenarios
from hardturn.files.importers.writing import block_text, comment, keys_text

LONGEST_TITLE = 120
_LEADING = ("name", "side", "at")
# A survivor is written out in full, so that a later change to the library cannot alter it.
_SPENT = ("like", "spacing")


def sequel(battle: Battle | str | Path, picture: str | None = None) -> str:
    """Scenario TOML with the survivors of a battle or a save, as damaged or mended as it left them.

    They start where they started before, with the same house rules, goals and map. `picture` is a new file
    name for the map's picture, whose bytes are in `battle.backdrop`.
    """
    if not isinstance(battle, Battle):
        with open_battle(battle) as opened:
            return sequel(opened, picture)
    system, state = battle.system, battle.state
    if system.sequel is None:
        raise Illegal(f"The {system.name} rules cannot carry a battle forward.")
    if not battle.head.cursor:
        raise Illegal(
            "This battle has not begun. Give a save: `hardturn play SCENARIO --save FILE` makes one."
        )
    survivors = system.sequel(state)
    if not survivors.sheets:
        raise Illegal("Nobody came through this battle, so there is nothing to carry forward.")
    kinds = {sheet_type: kind for kind, sheet_type in system.rulings.joiners.items()}
    blocks = [(kinds[type(sheet)], _block(sheet, state.hidden)) for sheet in survivors.sheets]
    sides = list(dict.fromkeys(sheet.side for sheet in survivors.sheets))
    title = f"After {battle.title.removeprefix('After ')}"[:LONGEST_TITLE]
    parts = [
        _preface(battle, survivors.notes, sides) + keys_text({"title": title, "system": system.name}),
        *(f"[{key}]\n{keys_text(table)}" for key, table in _tables(battle, blocks, picture).items() if table),
        *(block_text("goal", _as_typed(goal)) for goal in state.goals if goal.side in ("", *sides)),
        *(block_text(kind, block) for kind, block in blocks),
        *(block_text("terrain", block) for block in _terrain(battle)),
    ]
    text = "\n".join(parts)
    scenarios.from_text(text, "The sequel").encounter()
    return text


def _preface(battle: Battle, notes: list[str], sides: list[str]) -> str:
    ending = {None: "unfinished", DRAW: "a draw", TIMEOUT: "undecided"}.get(
        battle.result, f"won by {battle.result}"
    )
    lines = [f"The survivors of {battle.title} ({ending}, in round {battle.round}).", *notes]
    if len(sides) == 1:
        lines.append(f"Only one side is left: {sides[0]}. Add their next opponents below.")
    return "".join(map(comment, lines)) + "\n"


def _tables(battle: Battle, blocks: list[tuple[str, Raw]], picture: str | None) -> dict[str, Raw]:
    people = [one for _, block in blocks for one in (block, *block.get("crew", ()))]
    present = {names.fold(one.get(key, "")) for one in people for key in ("name", "side")}
    control = value_in(battle.scenario, "control", {})
    backdrop = _as_typed(battle.backdrop[0]) if battle.backdrop else {}
    return {
        "rules": _as_typed(battle.state.rules),
        "control": {name: seat for name, seat in control.items() if names.fold(name) in present},
        "map": backdrop | {"picture": picture} if backdrop and picture else backdrop,
    }


def _terrain(battle: Battle) -> list[Raw]:
    terrain = value_in(battle.scenario, "terrain", [])
    return terrain if isinstance(terrain, list) else [terrain]


def _block(sheet: Combatant, hidden: list[str]) -> Raw:
    block: Raw = _as_typed(structs.replace(sheet, hidden=sheet.name in hidden, count=1))
    return {key: block[key] for key in _LEADING} | block


def _as_typed(value: Any) -> Any:
    """A record as a scenario would give it: without what goes without saying."""
    if isinstance(value, tuple | list):
        return [_as_typed(item) for item in value]
    if not isinstance(value, Struct):
        return "none" if value is None else value
    typed = {}
    for field in structs.fields(value):
        usual = field.default if field.default_factory is NODEFAULT else field.default_factory()
        if field.name not in _SPENT and getattr(value, field.name) != usual:
            typed[field.encode_name] = _as_typed(getattr(value, field.name))
    return typed
