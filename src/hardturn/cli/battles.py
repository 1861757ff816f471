"""`play` and `show`."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hardturn.cli.options import AsJson, BattleArgument, Faces, Seed, faces_in, pairs
from hardturn.cli.output import note, print_json, say
from hardturn.core.errors import BadFile, Malformed

if TYPE_CHECKING:
    from hardturn.api.battle import Battle


def play(
    battle: BattleArgument,
    auto: Annotated[bool, typer.Option("--auto", help="Bots play every side, after any --orders.")] = False,
    orders: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Take orders from a file, one a line; - is standard input."),
    ] = None,
    faces: Faces = "",
    seed: Seed = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the battle in this new file.")
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SIDE[=NAME]",
            help="Give a side, vessel or character to a bot: random, simple, tactical or ace.",
        ),
    ] = None,
    real_dice: Annotated[
        bool, typer.Option("--real-dice", help="Ask for the faces of people's rolls.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Play a battle at the terminal, from a file of orders, or between bots."""
    from hardturn.api.battle import open_battle
    from hardturn.cli.session import Session, script_lines

    script = script_lines(orders) if orders else None
    interactive = script is None and not auto
    bots = {name: f"bot {chosen}" for name, chosen in pairs(bot, "SIDE=NAME", "tactical").items()}
    with open_battle(battle, seed) as opened, ExitStack() as afterwards:
        by_people = script is not None or not auto
        resumed_at = opened.head.cursor
        session = Session(opened, quiet=as_json and not interactive, to_stderr=as_json)
        people = dict(opened.head.control)
        opened.runs_bots = False
        opened.start(
            faces=faces_in(faces),
            auto=not by_people,
            control=bots,
            ask=interactive,
            real_dice=["gm"] * real_dice,
            save=save or (by_people and opened.path is None),
        )
        if auto and (resumed_at or by_people):
            afterwards.callback(_hand_back, opened, people)
        opened.runs_bots = True
        opened.proceed()
        session.open(resumed_at)
        if opened.path and not (as_json or save):
            note(f"Saved after every step in {opened.path}")
        if script is not None:
            session.run_script(script, str(orders))
            if auto:
                session.hand_to_bots(bots)
        if interactive:
            from hardturn.cli.prompt import converse

            converse(session, sys.stdin.isatty())
        elif as_json:
            print_json(session.summary())
        else:
            session.close()
        if interactive and as_json:
            print_json(session.summary())


def _hand_back(battle: "Battle", people: dict[str, str]) -> None:
    """However the bots' run ends, undo gives a person's game back to them."""
    battle.runs_bots = False
    battle.arrange(people)


def show(
    save: Annotated[Path, typer.Argument(help="A save (.hardturn).")],
    as_json: AsJson = False,
    log: Annotated[bool, typer.Option("--log", help="Print the whole log.")] = False,
    svg: Annotated[bool, typer.Option("--svg", help="Print the board as SVG.")] = False,
) -> None:
    """Show where a saved battle stands, without changing it."""
    from hardturn.api.battle import open_battle
    from hardturn.cli.session import Session
    from hardturn.files.saves import is_save

    if as_json + log + svg > 1:
        raise Malformed("Choose one of --json, --log and --svg.")
    if not is_save(save):
        raise BadFile(f"{save} is not a save. `hardturn play {save} --save FILE` makes one from a scenario.")
    with open_battle(save) as battle:
        session = Session(battle)
        if as_json:
            print_json(session.summary())
        elif svg:
            say(battle.svg())
        elif log:
            session.tell(battle.log())
        else:
            session.draw()
