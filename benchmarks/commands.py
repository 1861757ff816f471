"""Each command as a whole process, start-up included."""

import os
import sys
from pathlib import Path

import hardturn
from benchmarks.simulation import fights
from benchmarks.timing import HARDTURN, ms, process_seconds


def whole_processes(seed):
    folder = Path(os.environ["HARDTURN_HOME"])
    save, sheet = folder / "raid.hardturn", folder / "fleet.csv"
    hardturn.load("sky-raid", seed, auto=True, save=save).close()
    sheet.write_text(
        "name,size,speed,maneuverability,hp\n" + "".join(f"V{n},large,120,poor,80\n" for n in range(100))
    )
    yield "Command", "Median wall time"
    yield (
        "Python, importing `d20` and rolling once",
        ms(process_seconds(sys.executable, "-c", "import d20; d20.roll('1d20')", runs=15)),
    )
    yield "`roll 1d20`", ms(process_seconds(*HARDTURN, "roll", "1d20", runs=15))
    commands = [
        "odds 4d6! --at-least 20",
        "examples",
        "check sky-raid",
        *(f"play {name} --auto --seed {seed}" for name in fights()),
        f"show {save}",
        f"show {save} --svg",
        f"cards sky-raid -o {folder / 'cards.html'} --force",
        f"replay {save} -o {folder / 'replay.html'} --force",
        f"recap {save}",
        f"sequel {save}",
        f"import {sheet} --json",
        "build squares=6 team=horse",
        f"balance duel --vary Gull.hp=20..200 --target Traders=70 --seed {seed}",
        f"simulate sky-raid -n 1000 --seed {seed}",
    ]
    for command in commands:
        shown = (
            command.replace(f"{folder}{os.sep}", "").replace(f" --seed {seed}", "").replace(" --force", "")
        )
        yield f"`{shown}`", ms(process_seconds(*HARDTURN, *command.split(), runs=3))
