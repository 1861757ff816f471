"""A battle as one seat sees it. Everything here is made from that seat's view of the state."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hardturn.core import names, odds
from hardturn.core.errors import Forbidden, Illegal
from hardturn.core.facts import Pose
from hardturn.core.geometry import Point
from hardturn.core.hiding import view
from hardturn.core.offers import Area, Offer, Route
from hardturn.core.scene import Card, Scene
from hardturn.core.state import clone
from hardturn.core.words import Words
from hardturn.engine import seats
from hardturn.engine.overrides import Screen
from hardturn.engine.plans import Plan, faults_contained, objection, plan
from hardturn.engine.playout import advice
from hardturn.engine.records import Entry, Question, Step, Trail
from hardturn.engine.referee import Referee
from hardturn.engine.scenery import dressed


class Option(Struct, frozen=True):
    """An order on offer."""

    order: str
    label: str
    group: str
    target: str
    key: str
    why_not: str
    """Empty if it is legal."""


class Preview(Struct, frozen=True):
    order: str
    outcomes: dict[str, Fraction]
    """Exact, likeliest first, and summing to 1."""
    checks: list[odds.Check]
    damage: dict[str, Fraction]
    """The mean for each unit."""
    warnings: list[str]
    course: Sequence[Pose]


class Slot(Struct, frozen=True):
    """A place in the initiative order."""

    name: str
    count: int
    side: str
    aboard: str
    seat: str
    active: bool


class Outlook:
    """Good until the battle next changes. With `step`, it looks back at the battle after that step."""

    def __init__(self, referee: Referee, seat: str = seats.GM, step: int | None = None) -> None:
        if step is not None and not 1 <= step <= referee.head.cursor:
            raise Illegal(f"There is no step {step}. Choose from 1 to {referee.head.cursor}.")
        self.seat = seat
        self.step = referee.head.cursor if step is None else step
        self._referee = referee
        self._system = referee.system
        self._live = step is None
        whole = referee.state if step is None else referee.state_after(step)
        self.sides = seats.sides_of(whole, referee.head.control, seat)
        self.state = view(whole, self.sides)
        self.acting = self.state.initiative.acting if self.state.result is None else ""

    @cached_property
    def seating(self) -> dict[str, str]:
        return seats.seating(self.state, self._referee.head.control)

    @property
    def may_act(self) -> bool:
        """Whether this seat can give the next order."""
        return (
            self._live and bool(self.acting) and not self._referee.head.waiting and self._plays(self.acting)
        )

    @property
    def question(self) -> Question | None:
        """The waiting question, if this seat may answer it."""
        question = self._referee.question if self._live else None
        return question if question is not None and self._plays(question.who) else None

    @property
    def waiting_for(self) -> str:
        """Who must answer before play goes on, as far as this seat may know."""
        question = self._referee.question if self._live else None
        return "" if question is None else question.who if question.who in self.seating else "the GM"

    def scene(self) -> Scene:
        return dressed(self._system.scene(self.state), self.state, self.sides)

    def initiative(self) -> list[Slot]:
        figures = {figure.name: figure for figure in self.state.figures()}
        places = (
            (place, figures[place.name]) for place in self.state.initiative.order if place.name in figures
        )
        return [Slot(f.name, p.count, f.side, f.aboard, self.seating[f.name], f.active) for p, f in places]

    def card(self, name: str) -> Card:
        sides = {figure.name: figure.side for figure in self.state.figures()}
        name = names.match(name, sides, "vessel or character")
        if sides[name] not in self.sides:
            raise Forbidden(f"Only its own side knows {name}'s figures.")
        return self._system.card(self.state, name)

    def log(self, since: int = 0) -> list[Entry]:
        """What this seat may read of the steps after `since`, and of a paused one."""
        entries = (entry for step in self._steps(since) for entry in step.log)
        if self.seat == seats.GM:
            return list(entries)
        return [seen for entry in entries if (seen := entry.read_by(self.sides))]

    def trails(self, since: int = 0) -> list[Trail]:
        """The paths travelled in the steps after `since` by units that this seat sees."""
        trails = (trail for step in self._steps(since) for trail in step.trails)
        return [t for t in trails if t.unit in self.seating and (not t.known_to or t.known_to in self.sides)]

    def offers(self) -> list[Option]:
        return self._options(self._system.offers(self.state)) if self.may_act else []

    def legs(self, draft: str = "") -> list[Option]:
        """Each way to start a move, or to add to the one drafted."""
        if not self.may_act:
            return []
        order = self._system.parse(self.state, Words(draft)) if draft.strip() else None
        return self._options(self._system.moves.legs(self.state, order))

    def reach(self, stunts: bool = False) -> Sequence[Area]:
        return self._system.moves.reach(self.state, stunts) if self.may_act else []

    def routes(self, to: Point) -> list[Route[str]]:
        """The safest move to a place for each heading, the best first."""
        if not (self.may_act and math.isfinite(to[0] + to[1])):
            return []
        return [replace(route, order=str(route.order)) for route in self._system.moves.routes(self.state, to)]

    def warnings(self, order: str = "end") -> list[str]:
        """How a legal order would go badly: by default, ending the turn now."""
        if not self.may_act:
            return []
        with faults_contained(f"`{order}`"):
            planned = self._plan(order)
            return [] if planned.order is None else list(self._system.warnings(self.state, planned.order))

    def preview(self, order: str, work: int = odds.WORK_LIMIT) -> Preview:
        """Exact odds and warnings for an order. Nothing changes and no die is rolled."""
        if self._referee.head.waiting or not self._live:
            raise Illegal("Nothing can be previewed while a question is waiting. Answer it, or `undo`.")
        if self.seat != seats.GM:
            self._require_turn()
        system, state = self._system, self.state
        with faults_contained(f"the odds of `{order}`"):
            planned = self._plan(order)
            found = odds.explore(lambda table: planned.carry_out(table, clone(state)), work)
            warnings = [] if planned.order is None else list(system.warnings(state, planned.order))
            course = () if planned.order is None else system.moves.course(state, planned.order)
        checks, damage = found.checks, found.damage
        if self.seat != seats.GM:
            ours = {figure.name for figure in state.figures() if figure.side in self.sides}
            checks = [check if check.who in ours else replace(check, needs="") for check in checks]
        return Preview(Words(order).text, found.outcomes, checks, damage, warnings, course)

    def suggest(self, bot: str = seats.DEFAULT_BOT) -> tuple[str, str]:
        """A bot's order for the acting character, and its reason."""
        self._require_turn()
        chooser = self._referee.bot_named(names.match(bot, seats.BOTS, "bot"))
        with faults_contained(f"the {bot} bot"):
            order, reason = advice(chooser, self.state, Random(self.step))
        return str(order), reason

    def _plan(self, order: str) -> Plan:
        return plan(Screen(self._system, self._referee.library, self.state), order, self.seat == seats.GM)

    def _require_turn(self) -> None:
        if not self.may_act:
            raise Forbidden("It is not the turn of a character that you play.")

    def _plays(self, name: str) -> bool:
        return self.seat in (seats.GM, self.seating.get(name))

    def _steps(self, since: int) -> list[Step]:
        unfinished = self._referee.unfinished if self._live else None
        return self._referee.journal.steps(max(since, 0) + 1, self.step) + (
            [unfinished] if unfinished else []
        )

    def _options(self, offers: Iterable[Offer[Any]]) -> list[Option]:
        system, state = self._system, self.state
        return [
            Option(str(o.order), o.label, o.group, o.target, o.key, objection(system, state, o.order))
            for o in offers
        ]
