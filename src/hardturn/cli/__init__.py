"""The command line. Each command imports what it needs when it runs, so that all of them start quickly."""

import io
import sys

from hardturn.core.errors import Refused

REFUSED = 2


def main() -> None:
    from hardturn.cli.app import app
    from hardturn.cli.output import note

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="hardturn")
    except Refused as refusal:
        note(str(refusal))
        sys.exit(REFUSED)
