"""Prints one Markdown table for each section. Run it as `scripts/benchmark [SECTION ...] [--seed N]`."""

import argparse
import os
import platform
import secrets
import tempfile
import time

from benchmarks import bots, commands, dice, library, simulation, table, trials

SECTIONS = {
    "turns": simulation.turns,
    "scale": simulation.scale,
    "workers": simulation.workers,
    "memory": simulation.memory,
    "dice": dice.rolls,
    "commands": commands.whole_processes,
    "library": library.features,
    "history": library.history,
    "table": table.requests,
    "launch": table.launch,
    "bots": bots.win_rates,
    "balance": bots.built_in_fights,
}
TRIALS = {
    "kills": trials.kills,
    "brawls": trials.brawls,
    "fuzz": trials.fuzz,
    "limits": trials.limits,
    "ten-tables": table.ten_tables,
}
"""Long runs that prove rather than time. They run only when named."""
EVERYTHING = SECTIONS | TRIALS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(EVERYTHING))
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="for generated scenarios")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(EVERYTHING):
        parser.error(f"no section {', '.join(unknown)}; choose from {', '.join(EVERYTHING)}")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, seed {arguments.seed}")
    with tempfile.TemporaryDirectory() as home:
        os.environ["HARDTURN_HOME"] = home
        for name in arguments.sections or SECTIONS:
            print(f"\n## {name}\n")
            start = time.perf_counter()
            for number, row in enumerate(EVERYTHING[name](arguments.seed)):
                print("|", " | ".join(row), "|", flush=True)
                if number == 0:
                    print("|---" * len(row) + "|")
            print(f"\n({time.perf_counter() - start:.0f} s)")


if __name__ == "__main__":
    main()
