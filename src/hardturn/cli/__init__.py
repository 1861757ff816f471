"""The command line. Each command imports what it needs when it runs, so that all of them start quickly."""

import io
import os
import sys

from hardturn.core.errors import Refused

REFUSED = 2


def main() -> None:
    from hardturn.cli.app import app
    from hardturn.cli.output import note

    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            app(prog_name="hardturn")
        finally:
            _flush()
    except BrokenPipeError:
        sys.exit(1)
    except Exception as error:
        note(_explained(error))
        sys.exit(REFUSED)


def _flush() -> None:
    """Fail here if the output cannot be written, and not again with a traceback as Python exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _explained(error: Exception) -> str:
    if isinstance(error, Refused):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename or 'Input or output'} cannot be used: {error.strerror}."
    return (
        f"Hard Turn could not go on ({type(error).__name__}: {error}). If the save was edited by hand, open "
        "a backup of it. If not, please report this on the project's issue tracker, with the file."
    )
