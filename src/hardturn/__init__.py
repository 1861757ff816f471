"""Hard Turn: vehicle combat for tabletop role-playing games. Start with `load`, `roll` or `odds`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hardturn.api.battle import Battle as Battle
    from hardturn.api.building import build as build
    from hardturn.api.importing import import_file as import_file
    from hardturn.api.keepsakes import cards as cards
    from hardturn.api.keepsakes import recap as recap
    from hardturn.api.keepsakes import replay as replay
    from hardturn.api.loading import check as check
    from hardturn.api.loading import load as load
    from hardturn.api.loading import loads as loads
    from hardturn.api.sequels import sequel as sequel
    from hardturn.api.simulating import balance as balance
    from hardturn.api.simulating import compare as compare
    from hardturn.api.simulating import rerun as rerun
    from hardturn.api.simulating import simulate as simulate
    from hardturn.api.simulating import sweep as sweep
    from hardturn.core.dice import odds as odds
    from hardturn.core.dice import roll as roll
    from hardturn.core.errors import BadFile as BadFile
    from hardturn.core.errors import Forbidden as Forbidden
    from hardturn.core.errors import Illegal as Illegal
    from hardturn.core.errors import Malformed as Malformed
    from hardturn.core.errors import Refused as Refused
    from hardturn.core.errors import RuleFault as RuleFault
    from hardturn.files.catalog import examples as examples

# Imported on first use, so that rolling a die does not wait for the whole engine.
_HOMES = {
    "api.battle": ("Battle",),
    "api.building": ("build",),
    "api.keepsakes": ("cards", "recap", "replay"),
    "api.importing": ("import_file",),
    "api.loading": ("check", "load", "loads"),
    "api.sequels": ("sequel",),
    "api.simulating": ("balance", "compare", "rerun", "simulate", "sweep"),
    "core.dice": ("odds", "roll"),
    "core.errors": ("BadFile", "Forbidden", "Illegal", "Malformed", "Refused", "RuleFault"),
    "files.catalog": ("examples",),
}
__all__ = [name for names in _HOMES.values() for name in names]


def __dir__() -> list[str]:
    return sorted(__all__)


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"hardturn.{home}"), name)
            return globals()[name]
    raise AttributeError(f"module 'hardturn' has no attribute {name!r}")
