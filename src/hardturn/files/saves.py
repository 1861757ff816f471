"""A battle's journal in one SQLite file, complete after every step. The format is in docs/saves.md."""

import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import Self
from urllib.parse import quote

import msgspec

from hardturn.core.errors import BadFile
from hardturn.engine.records import Head, Step
from hardturn.files.home import SAVE_SUFFIX
from hardturn.files.text import MEGABYTE

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"HdTn")
CACHE_KB = 200
LARGEST_RECORD = 64 * MEGABYTE
_SQLITE_MAGIC = b"SQLite format 3\0"
_TABLES = (
    "CREATE TABLE parts (name TEXT PRIMARY KEY, data BLOB NOT NULL)",
    "CREATE TABLE head (revision INTEGER NOT NULL, data BLOB NOT NULL)",
    "CREATE TABLE steps (number INTEGER PRIMARY KEY, step BLOB, state BLOB NOT NULL)",
)
_TROUBLES = {
    sqlite3.SQLITE_FULL: "The disk is full, so {} could not be written. Free some space and try again",
    sqlite3.SQLITE_IOERR: "The disk failed or is full, so {} could not be used. Check it and try again",
    sqlite3.SQLITE_READONLY: "{} or its folder is read-only. Play on in a copy, with --save NEW.hardturn",
    sqlite3.SQLITE_CANTOPEN: "{} cannot be opened. Check that its folder exists and can be written",
    sqlite3.SQLITE_BUSY: "Another program is using {}. Close that one and try again",
}
_DAMAGED = "{} is damaged, or is not a Hard Turn save. Open a backup of it instead"


def is_save(path: Path) -> bool:
    # The name first: on POSIX, closing a file drops the locks that SQLite holds on it in this process.
    if path.suffix.lower() == SAVE_SUFFIX:
        return True
    try:
        if not path.is_file():  # Reading the start of a pipe would take it from the scenario that follows.
            return False
        with path.open("rb") as file:
            return file.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC
    except OSError:
        return False


def address_of(path: PurePath) -> str:
    """Not `as_uri`, which makes a network share's server into a host name, and SQLite refuses those."""
    return f"file:{quote(os.fsencode(path), safe='')}"


class Save:
    """A `Journal`. With no path, it is kept in memory."""

    def __init__(self, path: Path | None, mode: str) -> None:
        self.path = path
        with self._troubles():
            address = f"{address_of(path.resolve())}?mode={mode}" if path else "file::memory:"
            self._db = sqlite3.connect(
                address, uri=True, timeout=2, isolation_level=None, check_same_thread=False
            )
            # A save may come from a stranger.
            self._db.execute("PRAGMA trusted_schema = OFF")
            self._db.execute("PRAGMA cell_size_check = ON")

    @classmethod
    def create(cls, parts: Mapping[str, bytes], head: Head, state: bytes) -> Self:
        """A new save in memory. `copy_to` puts it on disk."""
        save = cls(None, "rwc")
        save._db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        save._db.execute(f"PRAGMA user_version = {FORMAT}")
        for table in _TABLES:
            save._db.execute(table)
        save._db.executemany("INSERT INTO parts VALUES (?, ?)", [(n, _packed(d)) for n, d in parts.items()])
        save._db.execute(
            "INSERT INTO head VALUES (?, ?)", (head.revision, _packed(msgspec.json.encode(head)))
        )
        save._db.execute("INSERT INTO steps VALUES (0, NULL, ?)", (_packed(state),))
        return save

    @classmethod
    def open(cls, path: Path) -> Self:
        if not path.is_file():
            raise BadFile(f"There is no save at {path}.")
        # Opened for writing even to look, so that SQLite can roll back a step that a crash cut short.
        save = cls(path, "rw")
        try:
            save._check_format()
        except BadFile:
            save.close()
            raise
        return save

    def copy_to(self, path: Path) -> Self:
        """A copy in a new file. An existing file is never replaced."""
        try:
            if not path.parent.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
            if not (path.is_file() and path.stat().st_size == 0):
                path.touch(exist_ok=False)
        except FileExistsError:
            raise BadFile(
                f"{path} already exists. Name a new file, or open that one to go on with it."
            ) from None
        except OSError as error:
            raise BadFile(f"{path} cannot be written: {error.strerror}. Choose another place.") from None
        copy = type(self)(path, "rw")
        try:
            with copy._troubles():
                self._db.backup(copy._db)
        except BadFile:
            copy.close()
            path.unlink()
            raise
        return copy

    def close(self) -> None:
        self._db.close()

    def part(self, name: str) -> bytes | None:
        """Something stored once: "scenario" or "picture"."""
        with self._troubles():
            row = self._db.execute("SELECT data FROM parts WHERE name = ?", (name,)).fetchone()
            return row and _unpacked(row[0])

    def head(self) -> Head:
        with self._troubles():
            (data,) = self._db.execute("SELECT data FROM head").fetchone()
            return msgspec.json.decode(_unpacked(data), type=Head)

    def state(self, number: int) -> bytes:
        with self._troubles():
            (state,) = self._db.execute("SELECT state FROM steps WHERE number = ?", (number,)).fetchone()
            return _unpacked(state)

    def steps(self, first: int, last: int) -> list[Step]:
        query = "SELECT step FROM steps WHERE number BETWEEN ? AND ? ORDER BY number"
        with self._troubles():
            steps = [
                msgspec.json.decode(_unpacked(s), type=Step)
                for (s,) in self._db.execute(query, (first, last))
            ]
            if len(steps) < last - first + 1:
                raise ValueError("a step is missing")
            return steps

    def write(self, head: Head, step: Step | None = None, state: bytes = b"") -> None:
        with self._troubles(), self._db, closing(self._db.cursor()) as cursor:
            # With less, a power cut can bring back the deleted journal, which would undo the last step.
            cursor.execute("PRAGMA synchronous = EXTRA")
            # Old steps are seldom read again, and a server holds many saves open.
            cursor.execute(f"PRAGMA cache_size = -{CACHE_KB}")
            cursor.execute("BEGIN IMMEDIATE")
            update = "UPDATE head SET revision = ?, data = ? WHERE revision = ?"
            if not cursor.execute(
                update, (head.revision, _packed(msgspec.json.encode(head)), head.revision - 1)
            ).rowcount:
                raise BadFile(
                    f"Another program has played on in {self.path}, so this step was not taken. "
                    "The battle has caught up with it: look again, and use one program at a time."
                )
            cursor.execute("DELETE FROM steps WHERE number > ?", (head.length,))
            if step is not None:
                row = (head.cursor, _packed(msgspec.json.encode(step)), _packed(state))
                cursor.execute("INSERT OR REPLACE INTO steps VALUES (?, ?, ?)", row)

    def _check_format(self) -> None:
        with self._troubles():
            (application,) = self._db.execute("PRAGMA application_id").fetchone()
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if application == APPLICATION_ID and version > FORMAT:
                raise BadFile(
                    f"{self.path} is from a newer Hard Turn (format {version}; this one reads {FORMAT}). "
                    "Upgrade to open it. It has not been changed."
                )
            # A view or trigger in a stranger's save would run when we read or write it.
            schema = {
                sql for (sql,) in self._db.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
            }
            if application != APPLICATION_ID or schema != set(_TABLES):
                raise ValueError("not our tables")

    @contextmanager
    def _troubles(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise BadFile("This battle has been closed. Load it again to go on.") from None
        except (
            sqlite3.Error,
            zlib.error,
            msgspec.DecodeError,
            TypeError,
            ValueError,
            OverflowError,
        ) as error:
            trouble = _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, _DAMAGED)
            raise BadFile(f"{trouble.format(self.path or 'The save')}. Nothing in it was changed.") from None


def _packed(data: bytes) -> bytes:
    """Smaller, and with a checksum that shows up damage."""
    return zlib.compress(data, 1)


def _unpacked(data: bytes) -> bytes:
    stream = zlib.decompressobj()
    unpacked = stream.decompress(data, LARGEST_RECORD)
    if not stream.eof:
        raise ValueError("cut short or too large")
    return unpacked
