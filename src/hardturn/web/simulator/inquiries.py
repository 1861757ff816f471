"""Runs in progress, and the last few that finished."""

import secrets
import threading
import time

from hardturn.core.errors import Refused
from hardturn.drawing.report_page import findings
from hardturn.engine.plans import faults_contained
from hardturn.simulation.results import Result
from hardturn.simulation.runs import Progress
from hardturn.simulation.starts import Start
from hardturn.simulation.workers import cores
from hardturn.web.refusals import Missing
from hardturn.web.simulator.questions import Question

KEPT = 8
ABANDONED_AFTER_S = 15


class Inquiry:
    """One question being answered. Its thread only hands out batches: other processes play them."""

    def __init__(self, question: Question, start: Start) -> None:
        self.start = start
        self.progress = Progress(0, 0)
        self.stop = threading.Event()
        self._finished = threading.Event()
        self._watched_at = time.monotonic()
        self.findings = ""
        self._outcome: Result | Refused = Missing("That run has not finished yet.")
        threading.Thread(target=self._answer, args=(question,), name="simulation", daemon=True).start()

    def finishes_within(self, seconds: float) -> bool:
        """A run that nobody asks this of for a while is stopped."""
        self._watched_at = time.monotonic()
        return self._finished.wait(seconds)

    def result(self) -> Result:
        if isinstance(self._outcome, Refused):
            raise self._outcome
        return self._outcome

    def _answer(self, question: Question) -> None:
        try:
            with faults_contained("the simulator"):
                # One worker would mean this process, and so slow every table.
                workers = max(cores(), 2)
                result = question.answered(
                    self.start, {"workers": workers, "progress": self._note, "stop": self.stop}
                )
                self.findings = findings(result.report(), opens=True)
            self._outcome = result
        except Refused as refusal:
            self._outcome = refusal
        finally:
            self._finished.set()

    def _note(self, progress: Progress) -> None:
        self.progress = progress
        if time.monotonic() - self._watched_at > ABANDONED_AFTER_S:
            self.stop.set()


class Inquiries:
    """A run uses every core, so a new one stops any other."""

    def __init__(self) -> None:
        self._kept: dict[str, Inquiry] = {}

    def begin(self, question: Question, start: Start) -> str:
        for earlier in self._kept.values():
            earlier.stop.set()
        key = secrets.token_hex(8)
        self._kept = dict([*self._kept.items(), (key, Inquiry(question, start))][-KEPT:])
        return key

    def __getitem__(self, key: str) -> Inquiry:
        if key not in self._kept:
            raise Missing(f"Only the last {KEPT} runs are kept, until Hard Turn closes. Run it again.")
        return self._kept[key]
