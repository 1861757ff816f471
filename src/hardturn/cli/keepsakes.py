"""`cards`, `recap` and `replay`: things to print before a battle and to share after it."""

from pathlib import Path
from typing import Annotated

import typer

from hardturn.cli.options import BattleArgument, Force
from hardturn.cli.output import note, say, write_file
from hardturn.core.errors import BadFile

_Save = Annotated[Path, typer.Argument(metavar="SAVE", help="A save (.hardturn).")]
_Page = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The HTML file to write.")]
_Seat = Annotated[
    str,
    typer.Option(
        "--seat", metavar="SEAT", help='Whose view: spectator, "player NAME", or gm for every secret.'
    ),
]


def cards(
    battle: BattleArgument,
    output: _Page,
    side: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this side's sheets and cards.")
    ] = None,
    force: Force = False,
) -> None:
    """Lay out vessel sheets, crew cards and a rule reference for printing."""
    from hardturn.api import keepsakes

    _write(keepsakes.cards(battle, side), Path(battle), output, force)


def recap(
    save: _Save,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write it here, not to the screen.")
    ] = None,
    seat: _Seat = "spectator",
    force: Force = False,
) -> None:
    """Tell the story of a saved battle in Markdown."""
    from hardturn.api import keepsakes

    markdown = keepsakes.recap(save, seat)
    if output is None:
        say(markdown.rstrip())
    else:
        _write(markdown, save, output, force)


def replay(save: _Save, output: _Page, seat: _Seat = "spectator", force: Force = False) -> None:
    """Make one web page that plays a saved battle back."""
    from hardturn.api import keepsakes

    _write(keepsakes.replay(save, seat), save, output, force)


def _write(text: str, source: Path, output: Path, force: bool) -> None:
    if output.exists() and source.exists() and output.samefile(source):
        raise BadFile(f"{output} is the battle itself. Name another file to write.")
    write_file(output, text, force)
    note(f"Wrote {output}.")
