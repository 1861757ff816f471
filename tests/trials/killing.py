"""Killing the program in the middle of play, then looking at what it left."""

import os
import re
import subprocess
import sys
import threading

import httpx

import hardturn

HARDTURN = (sys.executable, "-m", "hardturn")
LONGEST_PLAY_S = 0.25


def _tick(number):
    """An order whose effect counts the steps, so that a save shows how many it holds."""
    return f"set rules.max_rounds {number}"


def _started(*arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    environment = os.environ | {"PYTHONUNBUFFERED": "1"}
    return subprocess.Popen([*HARDTURN, *map(str, arguments)], env=environment, encoding="utf-8", **pipes)


def _through_the_command_line(save, first, kill_after_s):
    """The last tick that was printed before the kill."""
    acknowledged = first - 1
    with _started("play", save, "--orders", "-") as process:
        process.stdin.write("".join(f"{_tick(n)}\nbot\n" for n in range(first, first + 400)))
        process.stdin.close()
        killer = threading.Timer(kill_after_s, process.kill)
        for line in process.stdout:
            if (told := re.search(r"max_rounds to (\d+)", line)) and int(told[1]) >= first:
                if acknowledged < first:
                    killer.start()
                acknowledged = int(told[1])
        killer.cancel()
    return acknowledged


def _through_the_server(save, first, kill_after_s):
    acknowledged = first - 1
    with _started("serve", save, "--no-browser", "--port", "0") as process:
        link = httpx.URL(
            next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))
        )
        table = str(link.copy_with(path=link.path.replace("/table/", "/api/tables/"), query=None))
        headers = {"authorization": f"Bearer {link.params['token']}"}
        with httpx.Client(headers=headers, trust_env=False, verify=False, timeout=60) as gm:
            revision = gm.get(table).json()["revision"]
            threading.Timer(kill_after_s, process.kill).start()
            try:
                for number in range(first, first + 400):
                    order = {"id": f"tick {number}", "revision": revision, "order": _tick(number)}
                    revision = gm.post(f"{table}/order", json=order).raise_for_status().json()["revision"]
                    acknowledged = number
                    turn = {"id": f"turn {number}", "revision": revision}
                    revision = gm.post(f"{table}/bot-turn", json=turn).json().get("revision", revision)
            except httpx.TransportError:
                pass
    return acknowledged


WAYS = {"command line": _through_the_command_line, "server": _through_the_server}


def kill_and_reopen(way, scenario, save, rng):
    """One kill at a random moment. Returns how many ticks were acknowledged, and if it tore a write."""
    hardturn.load(scenario, rng.randrange(1000), save=save).close()
    acknowledged = WAYS[way](save, 101, rng.uniform(0, LONGEST_PLAY_S))
    in_mid_write = save.with_name(f"{save.name}-journal").exists()
    with hardturn.load(save) as battle:
        kept = max(100, battle.state.rules.max_rounds)
        assert kept in (acknowledged, acknowledged + 1), f"{acknowledged} were acknowledged; {kept} kept"
        ticks = [entry for entry in battle.log() if "max_rounds" in entry.text]
        assert len(ticks) == kept - 100
        battle.give("end") if battle.question is None else battle.answer("")
    return acknowledged - 100, in_mid_write
