"""The browser table, timed from outside: a fresh server process, asked over HTTP as its page asks."""

import re
import shutil
import subprocess
import time
from collections import defaultdict
from contextlib import contextmanager
from random import Random

import httpx
from playwright.sync_api import sync_playwright

from benchmarks.timing import HARDTURN, ms, percentile_95

TURNS = 60
_VESSEL = """
[[vessel]]
name = "{side}"
side = "{side}"
count = 20
size = "medium"
speed = 600
maneuverability = "good"
hp = 200
at = [0, {y}]
facing = "{facing}"
altitude = "medium"
weapon = [{{ name = "Ballista", damage = "3d8", range = 120, arc = "front", station = "helm" }}]
crew = [{{ name = "{side} pilot", station = "helm", piloting = 6, bab = 3 }}]
"""
FORTY_AT_600_FT = 'title = "Forty"\nsystem = "vessels"\n' + "".join(
    _VESSEL.format(side=side, y=y, facing=facing) for side, y, facing in (("Red", 0, "N"), ("Blue", 30, "S"))
)
BATTLES = {"sky-raid": {"scenario": "sky-raid"}, "40 vessels at 600 ft": {"text": FORTY_AT_600_FT}}


@contextmanager
def launched(*arguments):
    """The GM's link to a new server."""
    command = [*HARDTURN, "serve", "--no-browser", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))
        finally:
            process.terminate()


class _Player:
    """Plays the GM's seat at a new table, and keeps the time of everything that it asks."""

    def __init__(self, client, opening, seed):
        self.times = defaultdict(list)
        self._client, self._rng = client, Random(seed)
        table = client.post("/api/tables", json=opening | {"seed": seed}).raise_for_status().json()["id"]
        self._page, self._api = f"/table/{table}", f"/api/tables/{table}"
        self.frame = self._get(f"{self._page}/frame")

    def take_a_turn(self):
        """A move to a random square in free reach, if there is one. A bot does the rest."""
        if self.frame["asked"]:
            self._change("answer", answer="")
            return
        start = time.perf_counter()
        if self._get(f"{self._page}/reach")["svg"]:
            self.times["Free reach"].append(time.perf_counter() - start)
            with self._timing("Reach with stunts"):
                self._get(f"{self._page}/reach", stunts=True)
            x, y = self._rng.choice(self._get(f"{self._api}/reach")[0]["shape"]["squares"])
            with self._timing("Route and preview"):
                draft = self._get(f"{self._page}/draft", x=x, y=y)
            with self._timing("Order and the frame after it"):
                self._change("order", order=draft["order"])
        if self.frame["acts"]:
            with self._timing("Odds of every attack"):
                self._get(f"{self._page}/targets")
            self._change("bot-turn")

    @contextmanager
    def _timing(self, what):
        start = time.perf_counter()
        yield
        self.times[what].append(time.perf_counter() - start)

    def _get(self, path, **query):
        return self._client.get(path, params=query).raise_for_status().json()

    def _change(self, what, **body):
        ticket = {"id": str(self.frame["revision"]), "revision": self.frame["revision"]}
        self._client.post(f"{self._api}/{what}", json=ticket | body).raise_for_status()
        self.frame = self._get(f"{self._page}/frame", since=self.frame["step"])


def latencies(opening, seed, turns=TURNS):
    """For each request: seconds at its first use, seconds at the 95th percentile after, and how many after."""
    times = defaultdict(list)
    with launched() as link:
        url = httpx.URL(link)
        headers = {"authorization": f"Bearer {url.params['token']}"}
        base = url.copy_with(query=None)
        with httpx.Client(base_url=base, headers=headers, trust_env=False, timeout=60) as client:
            while len(times["Free reach"]) <= turns:
                player = _Player(client, opening, seed := seed + 1)
                while len(player.times["Free reach"]) <= turns and (
                    player.frame["acts"] or player.frame["asked"]
                ):
                    player.take_a_turn()
                for what, samples in player.times.items():
                    times[what] += samples
    return {what: (first, percentile_95(rest), len(rest)) for what, (first, *rest) in times.items()}


def launch_to_board_seconds(battle="sky-raid", runs=5):
    """The median time from the command to tokens painted, in a browser that is already running."""
    times = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(runs):
            page, start = browser.new_page(), time.perf_counter()
            with launched(battle) as link:
                page.goto(link, wait_until="commit")
                page.wait_for_function("() => document.querySelector('#board .token')")
                page.evaluate("() => new Promise(requestAnimationFrame)")
                times.append(time.perf_counter() - start)
                page.close()
    return sorted(times)[runs // 2]


def requests(seed):
    yield "Battle", "Request", "First use", "95th percentile, warm", "Samples"
    for name, opening in BATTLES.items():
        for what, (first, warm, count) in latencies(opening, seed).items():
            yield name, what, ms(first), ms(warm), str(count)


def launch(seed):
    yield "Command", "Median time to the first board drawn"
    yield "`serve sky-raid`", ms(launch_to_board_seconds())
