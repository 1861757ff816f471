"""The browser table, timed from outside: a fresh server process, asked over HTTP as its page asks."""

import re
import shutil
import subprocess
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

import httpx
import psutil
from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from benchmarks.timing import HARDTURN, ms, percentile_95

TURNS = 60
SCENARIOS = ("sky-raid", "broadside", "road-war", "dogfight")
_VESSEL = """
[[vessel]]
name = "{side}"
side = "{side}"
count = {count}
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
    _VESSEL.format(side=side, y=y, facing=facing, count=20)
    for side, y, facing in (("Red", 0, "N"), ("Blue", 30, "S"))
)
BATTLES = {name: {"scenario": name} for name in SCENARIOS}
BATTLES["40 vessels at 600 ft"] = {"text": FORTY_AT_600_FT}


@contextmanager
def launched(*arguments):
    """A new server's process, and the GM's link to it."""
    command = [*HARDTURN, "serve", "--no-browser", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            links = (found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))
            yield process, next(links)
        finally:
            process.terminate()


def _client(link):
    url = httpx.URL(link)
    headers = {"authorization": f"Bearer {url.params['token']}"}
    base = url.copy_with(raw_path=b"/")
    return httpx.Client(base_url=base, headers=headers, trust_env=False, verify=False, timeout=60)


class _Player:
    """Plays the GM's seat at a new table, and keeps the time of everything that it asks."""

    def __init__(self, client, opening, seed):
        self.times = defaultdict(list)
        self._client, self._rng = client, Random(seed)
        table = client.post("/api/tables", json=opening | {"seed": seed}).raise_for_status().json()["id"]
        self._page, self._api = f"/table/{table}", f"/api/tables/{table}"
        self.frame = self._get(f"{self._page}/frame")

    def take_a_turn(self):
        """A move to a random place in free reach, if there is one. A bot does the rest."""
        if self.frame["asked"]:
            self._change("answer", answer="")
            return
        start = time.perf_counter()
        if self._get(f"{self._page}/reach")["svg"]:
            self.times["Free reach"].append(time.perf_counter() - start)
            with self._timing("Reach with stunts"):
                self._get(f"{self._page}/reach", stunts=True)
            shape = self._get(f"{self._api}/reach")[0]["shape"]
            x, y = self._rng.choice(shape["squares"] or shape["polygon"] or [shape["centre"]])
            with self._timing("Route and preview"):
                draft = self._get(f"{self._page}/draft", x=x, y=y)
            if draft["order"]:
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
    """For each request: its seconds at first use, the 95th percentile after that, and the samples."""
    times = defaultdict(list)
    with launched() as (_, link), _client(link) as client:
        while len(times["Free reach"]) <= turns:
            player = _Player(client, opening, seed := seed + 1)
            while len(player.times["Free reach"]) <= turns and (
                player.frame["acts"] or player.frame["asked"]
            ):
                player.take_a_turn()
            for what, samples in player.times.items():
                times[what] += samples
    return {what: (first, percentile_95(rest), len(rest)) for what, (first, *rest) in times.items()}


def launch_to_board_seconds(battle, runs=5):
    """The median time from the command to tokens painted, in a browser that is already running."""
    times = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(runs):
            page, start = browser.new_page(), time.perf_counter()
            with launched(battle) as (_, link):
                page.goto(link, wait_until="commit")
                page.wait_for_function("() => document.querySelector('#board .token')")
                page.evaluate("() => new Promise(requestAnimationFrame)")
                times.append(time.perf_counter() - start)
                page.close()
    return sorted(times)[runs // 2]


def _sit(link, table, until, rng):
    """End turns until the time is up, dropping the socket and sending orders twice. Counts those taken."""
    url, api, taken = httpx.URL(link), f"/api/tables/{table}", 0
    socket_url = str(url.copy_with(scheme="ws", path=f"{api}/socket"))
    with _client(link) as client:
        while time.monotonic() < until:
            with connect(socket_url, proxy=None, max_queue=None):
                for _ in range(rng.randint(1, 20)):
                    time.sleep(rng.uniform(0, 0.6))
                    frame = client.get(f"/table/{table}/frame").raise_for_status().json()
                    if frame["acts"]:
                        order = {"id": str(rng.random()), "revision": frame["revision"], "order": "end"}
                        answers = [client.post(f"{api}/order", json=order) for _ in range(rng.randint(1, 2))]
                        assert answers[0].status_code in (200, 409) and answers[0].text == answers[-1].text
                        taken += answers[0].is_success
    return taken


def crowd(seconds, seed, tables=10):
    """A GM and five players at each table, where the GM races the players to every order.

    Returns the orders acknowledged, the steps saved, and the server's megabytes at five times.
    """
    control = {f"Red {number}": f"player {number}" for number in range(1, 6)}
    practice = 'system = "vessels"' + _VESSEL.format(side="Red", y=0, facing="N", count=5)
    with launched() as (process, link), _client(link) as gm, ThreadPoolExecutor(6 * tables) as pool:
        opening = {"text": practice, "control": control}
        ids = [gm.post("/api/tables", json=opening).raise_for_status().json()["id"] for _ in range(tables)]
        until, seats = time.monotonic() + seconds, []
        for table in ids:
            players = [guest["urls"][0] for guest in gm.get(f"/api/tables/{table}/links").json()[:5]]
            seats += [
                pool.submit(_sit, seat, table, until, Random(f"{seed} {table} {seat}"))
                for seat in (link, *players)
            ]
        megabytes = []
        for _ in range(5):
            time.sleep(seconds / 5)
            megabytes.append(psutil.Process(process.pid).memory_info().rss / 1e6)
        acknowledged = sum(seat.result() for seat in seats)
        # A battle's first step is initiative, which nobody orders.
        saved = sum(gm.get(f"/api/tables/{table}").json()["steps"] - 1 for table in ids)
    return acknowledged, saved, *megabytes


def requests(seed):
    yield "Battle", "Request", "First use", "95th percentile, warm", "Samples"
    for name, opening in BATTLES.items():
        for what, (first, warm, count) in latencies(opening, seed).items():
            yield name, what, ms(first), ms(warm), str(count)


def launch(seed):
    yield "Command", "Median time to the first board drawn"
    for name in SCENARIOS:
        yield f"`serve {name}`", ms(launch_to_board_seconds(name))


def ten_tables(seed, seconds=600):
    acknowledged, saved, *megabytes = crowd(seconds, seed)
    yield "Seconds", "Orders acknowledged", "Steps saved", "Megabytes after each fifth of the time"
    yield str(seconds), f"{acknowledged:,}", f"{saved:,}", ", ".join(f"{mb:.0f}" for mb in megabytes)
