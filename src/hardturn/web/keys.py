"""The tokens that open seats. They are kept beside the saves, never in one, so a save is safe to share."""

import hmac
import re
import secrets
import tempfile
from pathlib import Path

import msgspec
from msgspec import Struct

from hardturn.core.errors import BadFile
from hardturn.files.home import home

_TABLE_ID = re.compile(r"[0-9a-f]{12}")


def new_token() -> str:
    return secrets.token_urlsafe(16)


def same_token(given: str, kept: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), kept.encode())


class Links(Struct, frozen=True):
    """Where a table's battle is saved, and the token of each seat at it."""

    save: str
    tokens: dict[str, str] = {}

    def seat_for(self, token: str) -> str | None:
        return next((seat for seat, kept in self.tokens.items() if same_token(token, kept)), None)


class _GmKey(Struct):
    token: str


class Keyring:
    """A file that is missing or damaged opens nothing, and is made afresh when it is needed."""

    def __init__(self) -> None:
        self._folder = home() / "links"
        try:
            key = msgspec.json.decode((self._folder / "gm.json").read_bytes(), type=_GmKey)
        except (OSError, ValueError):
            self._write("gm", key := _GmKey(new_token()))
        self.gm_token = key.token

    def table_id(self, save: Path) -> str:
        """The same for a save each time that it is opened, and no clue to where the save is."""
        return hmac.new(self.gm_token.encode(), bytes(save.resolve()), "sha256").hexdigest()[:12]

    def links(self, table_id: str) -> Links | None:
        if not _TABLE_ID.fullmatch(table_id):
            return None
        try:
            return msgspec.json.decode((self._folder / f"{table_id}.json").read_bytes(), type=Links)
        except (OSError, ValueError):
            return None

    def keep(self, table_id: str, links: Links) -> None:
        self._write(table_id, links)

    def saves(self) -> list[Path]:
        """Every save that has been a table, wherever it is."""
        return [Path(links.save) for file in self._folder.glob("*.json") if (links := self.links(file.stem))]

    def _write(self, name: str, record: Struct) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            # A temporary file is readable by its owner alone, and replaces the old one whole or not at all.
            with tempfile.NamedTemporaryFile(dir=self._folder, delete=False) as file:
                file.write(msgspec.json.encode(record))
            Path(file.name).replace(self._folder / f"{name}.json")
        except OSError as error:
            raise BadFile(
                f"Seat links cannot be kept in {self._folder}: {error.strerror}. "
                "Mend that, or set HARDTURN_HOME to another folder."
            ) from None
