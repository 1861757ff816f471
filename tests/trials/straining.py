"""Input past each stated limit, given to a process whose memory and time are capped."""

import io
import subprocess
import sys
import time

from PIL import Image

from hardturn.files import catalog

MEMORY_CAP = 1_500_000_000
TIME_CAP_S = 30
_CAPPED = f"""
import os, sys
os.environ["OPENBLAS_NUM_THREADS"] = "1"
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_AS, ({MEMORY_CAP}, {MEMORY_CAP}))
from hardturn.cli import main
main()
"""
_VESSEL = 'system = "vessels"\n[[vessel]]\nname = "Gull"\nside = "A"\nlike = "cargo-hulk"\n'


def _huge_picture():
    file = io.BytesIO()
    Image.new("1", (20_000, 1)).save(file, "PNG")
    return file.getvalue()


def cases(folder):
    """For each limit, the arguments of a command that goes past it."""

    def file(name, content):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return folder / name

    file("wide.png", _huge_picture())
    duel = catalog.example_named("duel").text
    return {
        "File size": ["check", file("big.toml", duel + "#" * 5_000_000)],
        "Nesting": ["check", file("deep.toml", "a = " + "[" * 100_000)],
        "Dotted keys": ["check", file("dotted.toml", "a." * 200_000 + "a = 1")],
        "Combatants": ["check", file("many.toml", _VESSEL + "at = [0, 0]\ncount = 100000000")],
        "Speed": ["check", file("fast.toml", _VESSEL + "at = [0, 0]\nspeed = 30001")],
        "Coordinates": ["check", file("far.toml", _VESSEL + "at = [1000001, 0]")],
        "Terrain": [
            "check",
            file(
                "wall.toml",
                duel + '[[terrain]]\nkind = "rock"\ncorners = [[-999999, -999999], [999999, 999999]]',
            ),
        ],
        "Picture": ["check", file("map.toml", duel + '[map]\npicture = "wide.png"')],
        "Order length": ["play", "duel", "--orders", file("long.txt", "steer " + "f0 " * 100_000)],
        "Distance": ["play", "duel", "--orders", file("far.txt", "allow steer f999999999")],
        "Dice": ["roll", "100000000d20"],
        "Parentheses": ["roll", "(" * 60 + "1" + ")" * 60],
        "Odds work": ["odds", "1000d1000kh500", "--at-least", "5"],
        "Import nesting": ["import", file("deep.json", "[" * 1_000_000)],
        "Battles": ["simulate", "duel", "-n", str(10**12)],
    }


def refusal(arguments):
    """The message, and how many seconds it took to come."""
    start = time.perf_counter()
    command = [sys.executable, "-c", _CAPPED, *map(str, arguments)]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=TIME_CAP_S)
    assert ran.returncode == 2, ran.stderr[-2000:]
    assert not any(sign in ran.stderr for sign in ("Traceback", "fault of its own", "Usage:")), ran.stderr
    return ran.stderr.strip(), time.perf_counter() - start
