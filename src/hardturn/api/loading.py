"""The usual ways into a battle."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypedDict, Unpack

from hardturn.api.battle import Battle, new_battle, open_battle
from hardturn.files import scenarios
from hardturn.files.pictures import picture_beside


class Seating(TypedDict, total=False):
    faces: Iterable[int]
    control: Mapping[str, str] | None
    auto: bool | str
    ask: bool | None
    real_dice: Iterable[str]
    save: bool | str | Path


def load(battle: str | Path, seed: int | None = None, **seating: Unpack[Seating]) -> Battle:
    """Start a built-in scenario or a scenario file, or resume a save, and play until a person is needed.

    faces: die faces to use before the generator takes over.
    control: who plays a side, vessel or character: `{"Pirates": "bot", "Arthak": "player Ana"}`.
    auto: True, or a bot's name, to have bots play every side.
    ask: pause for people's choices out of turn, rather than give the usual answer.
    real_dice: seats that type in their own dice: `["gm", "player Ana"]`.
    save: a new file to keep up to date, or True for one in the user's data folder.
    """
    return open_battle(battle, seed).start(**seating)


def loads(scenario: str | Mapping[str, Any], seed: int | None = None, **seating: Unpack[Seating]) -> Battle:
    """Like `load`, for a scenario given as TOML text or as its data."""
    source = scenarios.from_text(scenario) if isinstance(scenario, str) else scenarios.Source(dict(scenario))
    return new_battle(source, seed).start(**seating)


def check(scenario: str | Path) -> list[str]:
    """The traps in a scenario. Raises `BadFile` if it cannot be played at all."""
    source = scenarios.find(scenario)
    encounter = source.encounter()
    if encounter.scenario.map:
        picture_beside(source.folder, encounter.scenario.map.picture)
    return list(dict.fromkeys(source.describe(trap) for trap in encounter.traps()))
