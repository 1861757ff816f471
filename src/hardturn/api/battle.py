"""A battle, as programs, the command line and the browser table hold it."""

import secrets
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, Self

import msgspec

from hardturn.bots import bot_named
from hardturn.core import schema
from hardturn.core.errors import BadFile, Malformed
from hardturn.core.library import Raw, value_in
from hardturn.core.scenario import Backdrop
from hardturn.engine import seats
from hardturn.engine.outlook import Option, Outlook, Preview
from hardturn.engine.records import Entry
from hardturn.engine.referee import Referee, opening_head
from hardturn.files import catalog, scenarios
from hardturn.files.home import new_save_path
from hardturn.files.pictures import Picture, picture_beside, picture_in
from hardturn.files.saves import Save, is_save

TRAIL_STEPS = 30


class Battle(Referee):
    """Make one with `hardturn.load`. Its shortcuts show what the GM sees; `view` serves other seats."""

    journal: Save

    def __init__(self, save: Save) -> None:
        try:
            self.scenario: Raw = msgspec.json.decode(save.part("scenario") or b"", type=dict[str, Any])
            system = catalog.system_named(str(value_in(self.scenario, "system")))
        except msgspec.DecodeError:
            raise BadFile(
                f"{save.path} is damaged: its scenario cannot be read. It has not been changed."
            ) from None
        super().__init__(system, partial(catalog.library, system), save, cache(partial(bot_named, system)))

    @property
    def title(self) -> str:
        return str(value_in(self.scenario, "title", "Untitled battle"))

    @property
    def path(self) -> Path | None:
        """The file that is brought up to date after every step."""
        return self.journal.path

    @property
    def round(self) -> int:
        return self.state.initiative.round

    @property
    def acting(self) -> str | None:
        return None if self.result else self.state.initiative.acting or None

    @property
    def result(self) -> str | None:
        """The winning side, "draw" or "timeout", once the battle is over."""
        return self.state.result

    @property
    def units(self) -> Mapping[str, Mapping[str, Any]]:
        return self.system.units(self.state)

    @cached_property
    def backdrop(self) -> tuple[Backdrop, Picture] | None:
        """The map's picture, and how it lies."""
        data = self.journal.part("picture")
        if not data:
            return None
        return schema.read(value_in(self.scenario, "map"), Backdrop), picture_in(data, "The save's picture")

    def view(self, seat: str = seats.GM, step: int | None = None) -> Outlook:
        """The battle as "gm", "spectator" or "player:NAME" sees it, now or after an earlier step."""
        return Outlook(self, seat, step)

    def preview(self, order: str) -> Preview:
        return self.view().preview(order)

    def offers(self) -> list[Option]:
        return self.view().offers()

    def suggest(self, bot: str = seats.DEFAULT_BOT) -> tuple[str, str]:
        return self.view().suggest(bot)

    def log(self) -> list[Entry]:
        return self.view().log()

    def svg(self) -> str:
        """The board as a picture, which is also how a notebook shows a battle."""
        from hardturn.drawing import svg

        view = self.view()
        return svg.board(view.scene(), view.trails(since=view.step - TRAIL_STEPS))

    _repr_svg_ = svg

    def summary(self) -> dict[str, Any]:
        """Where the battle stands, as plain data."""
        return {
            "system": self.system.name,
            "round": self.round,
            "acting": self.acting,
            "result": self.result,
            "faces_left": self.faces_left,
            "units": msgspec.json.decode(msgspec.json.encode(self.units)),
            "question": msgspec.to_builtins(self.question),
            "log": [entry.text for entry in self.log()],
        }

    def save(self, path: str | Path | None = None) -> Path:
        """Keep the battle in a new file from now on: by default, one in the user's data folder."""
        path = Path(path) if path else new_save_path(self.title)
        if self.path is None or path.resolve() != self.path.resolve():
            old, self.journal = self.journal, self.journal.copy_to(path)
            old.close()
        return path

    def close(self) -> None:
        self.journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Battle {self.title!r}: round {self.round}, {self.result or f'{self.acting} to act'}>"

    def start(
        self,
        *,
        faces: Iterable[int] = (),
        control: Mapping[str, str] | None = None,
        auto: bool | str = False,
        ask: bool | None = None,
        real_dice: Iterable[str] = (),
        save: bool | str | Path = False,
    ) -> Self:
        """Seat everyone, then play until a person is needed. `load` explains the arguments."""
        bot = "bot" if auto is True else f"bot {auto}"
        handed = dict.fromkeys(self.state.sides, bot) if auto else {}
        seating = self.head.control
        for name, seat in [*handed.items(), *(control or {}).items()]:
            seating = seats.assigned(self.state, seating, name, seat)
        typists = [seats.seat_named(seat) for seat in real_dice]
        if save:
            self.save(None if save is True else save)
        self.supply(faces)
        self.arrange(seating, typists or None, ask)
        return self


def open_battle(battle: str | Path, seed: int | None = None) -> Battle:
    """A built-in scenario, a scenario file or a save, exactly as it stands: nothing is rolled or played."""
    if not is_save(Path(battle)):
        return new_battle(scenarios.find(battle), seed)
    resumed = Battle(Save.open(Path(battle)))
    if seed is not None and seed != resumed.head.seed:
        resumed.reseed(checked_seed(seed))
    return resumed


def new_battle(source: scenarios.Source, seed: int | None = None, picture: bytes | None = None) -> Battle:
    """A battle in memory, before initiative is rolled."""
    encounter = source.encounter()
    parts = {"scenario": msgspec.json.encode(encounter.raw)}
    if backdrop := encounter.scenario.map:
        found = (
            picture_in(picture, backdrop.picture)
            if picture
            else picture_beside(source.folder, backdrop.picture)
        )
        parts["picture"] = found.data
    head = opening_head(secrets.randbits(62) if seed is None else checked_seed(seed))
    head.control = scenarios.opening_control(encounter)
    return Battle(Save.create(parts, head, msgspec.json.encode(encounter.state)))


def checked_seed(seed: int) -> int:
    if not 0 <= seed < 1 << 63:
        raise Malformed(f"A seed is a whole number from 0 to {(1 << 63) - 1}.")
    return seed
