"""Running a battle step by step: orders, answers, bots and undo."""

import struct
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from hardturn.core.errors import BadFile, Forbidden, Illegal, Malformed, RuleFault
from hardturn.core.hiding import view
from hardturn.core.library import Library
from hardturn.core.state import State, clone
from hardturn.core.system import AnySystem, Bot
from hardturn.core.victory import judge
from hardturn.engine import rewind, seats
from hardturn.engine.live import Cup, LiveTable, Paused, answer_to
from hardturn.engine.overrides import Deed, Screen
from hardturn.engine.plans import faults_contained, is_override, plan
from hardturn.engine.playout import MOST_ORDERS_A_TURN, advice, generators, side_of
from hardturn.engine.records import Attempt, Entry, Head, Journal, Question, Step
from hardturn.engine.seats import GM

BEGIN = Attempt("begin", by="")
_GENERATOR = struct.Struct("<625I")


def opening_head(seed: int) -> Head:
    dice, bots = generators(seed)
    return Head(waiting=[BEGIN], seed=seed, dice_generator=_packed(dice), bot_generator=_packed(bots))


class Referee:
    """Every change is in the journal before its method returns, and a refusal changes nothing."""

    runs_bots = True
    """A server turns this off, and calls `play_bot` at its own pace."""

    def __init__(
        self,
        system: AnySystem,
        library: Callable[[], Library],
        journal: Journal,
        bot_named: Callable[[str], Bot[Any, Any]],
    ) -> None:
        self.system = system
        self.library = library
        self.journal = journal
        self.bot_named = bot_named
        self._cup = Cup()
        self._thinking = Random(0)
        self._told: list[Entry] = []
        self._seated: tuple[State | None, seats.Control, dict[str, str]] = (None, {}, {})
        self._reload()

    @property
    def faces_left(self) -> int:
        return len(self._cup.faces)

    def supply(self, faces: Iterable[int]) -> None:
        """Die faces to use, in the order that the rules ask for them, before the generator takes over."""
        self._cup.faces.extend(faces)

    def reseed(self, seed: int) -> None:
        """Take new dice from here on. It reaches the journal with the next change or `arrange`."""
        self.head.seed = seed
        self._cup.generator, self._thinking = generators(seed)

    def give(self, order: str, seat: str = GM) -> list[Entry]:
        """Carry out an order, then run bots until a person is needed. Returns what was added to the log."""
        with self._change():
            if self.question is not None and not (seat == GM and is_override(order) and self.head.cursor):
                raise Illegal("A question is waiting. Answer it, or `undo`.")
            if not is_override(order):
                self._require(seat, self.state.initiative.acting)
            self._start(Attempt(" ".join(order.split()), seat, self._settled.initiative.acting))
        return self._carry_on()

    def answer(self, text: str, seat: str = GM) -> list[Entry]:
        """Answer the waiting question with an option, or with faces, a total or `roll`."""
        with self._change():
            if self.question is None:
                raise Illegal("No question is waiting.")
            self._require(seat, self.question.who)
            attempt = self.head.waiting.pop()
            answer = answer_to(self.question, text, seat, self._cup)
            self._start(replace(attempt, tape=(*attempt.tape, answer)))
        return self._carry_on()

    def undo(self, seat: str = GM) -> str:
        """Take back the last answer or order that a person gave, and say which. Dice are not rewound."""
        with self._change():
            undone = rewind.undo(self.head, self.journal, seat)
            self._write()
        self._reload()
        return undone

    def redo(self, seat: str = GM) -> str:
        """Put back what `undo` took, with the same dice."""
        with self._change():
            redone = rewind.redo(self.head, self.journal, seat)
            self._write()
        self._reload()
        return redone

    def control(self, name: str, seat: str) -> list[Entry]:
        """Hand a side, a vessel's crew or a character to `gm`, `bot`, `bot simple` or `player Ana`."""
        return self.arrange(seats.assigned(self.state, self.head.control, name, seat))

    def use_real_dice(self, real: bool = True, seat: str = GM) -> list[Entry]:
        """Whether this seat types in its own dice."""
        others = [other for other in self.head.real_dice if other != seat]
        return self.arrange(real_dice=[*others, seat] if real else others)

    def arrange(
        self,
        control: dict[str, str] | None = None,
        real_dice: list[str] | None = None,
        asks: bool | None = None,
    ) -> list[Entry]:
        """Change who plays whom, who rolls real dice, and whether people are asked anything at all."""
        with self._change():
            head = self.head
            head.control = head.control if control is None else control
            head.real_dice = head.real_dice if real_dice is None else real_dice
            head.asks = head.asks or bool(real_dice) if asks is None else asks
            if head != self.journal.head():
                self._write()
        return self.proceed()

    def proceed(self) -> list[Entry]:
        """Go on with whatever needs no person now: a paused step, then the bots."""
        with self._change():
            question = self.question
            supplied = question is not None and question.kind == "dice" and self.faces_left > 0
            if self.head.waiting and (supplied or not (question and self._asks(question))):
                self._run()
        return self._carry_on()

    def bot_due(self) -> str | None:
        """The name of the bot whose move it is."""
        state = self.state
        if self.head.waiting or state.result is not None:
            return None
        if not state.initiative.acting:
            return seats.DEFAULT_BOT if seats.only_bots_can_act(state, self.head.control) else None
        seat = self.seat_of(state.initiative.acting)
        return seat.partition(":")[2] if seats.is_bot(seat) else None

    def play_bot(self, order: str | None = None) -> list[Entry]:
        """One order from the bot that is due, which may have been worked out elsewhere."""
        with self._change():
            bot = self.bot_due()
            if bot is None:
                raise Illegal("It is not a bot's turn.")
            self._bot_step(bot, f"bot:{bot}", order)
        return self._carry_on(bots=False)

    def let_bot_play(self, bot: str = seats.DEFAULT_BOT, seat: str = GM) -> list[Entry]:
        """Have a bot finish the acting character's turn, as one thing to undo. It stops at a question."""
        bot = seats.seat_named(f"bot {bot}").partition(":")[2]
        turn = (self.state.initiative.acting, self.state.initiative.round)
        self._require(seat, turn[0])
        if self.head.waiting:
            raise Illegal("A question is waiting. Answer it, or `undo`.")
        if self.state.result is not None:
            raise Illegal("The battle is over, so there is no turn to play.")
        for orders in range(MOST_ORDERS_A_TURN):
            with self._change():
                self._bot_step(bot, f"bot:{bot}" if orders else seat)
            initiative = self.state.initiative
            if self.head.waiting or self.state.result or (initiative.acting, initiative.round) != turn:
                break
        return self._carry_on()

    def seat_of(self, name: str) -> str:
        return self._seating().get(name, GM)

    def state_after(self, step: int) -> State:
        try:
            state: State = msgspec.json.decode(self.journal.state(step), type=self.system.state_type)
        except msgspec.DecodeError as error:
            raise BadFile(f"The save is damaged at step {step} ({error}). It has not been changed.") from None
        return state

    def _require(self, seat: str, character: str) -> None:
        if seat not in (GM, self.seat_of(character)):
            raise Forbidden("That is not yours to play. Wait for your own character, or ask the GM.")

    @contextmanager
    def _change(self) -> Iterator[None]:
        faces = self._cup.faces.copy()
        try:
            yield
        except BaseException:
            self._told = []
            self._reload()
            self._cup.faces = faces
            raise

    def _reload(self) -> None:
        self.head = self.journal.head()
        _unpack(self._cup.generator, self.head.dice_generator)
        _unpack(self._thinking, self.head.bot_generator)
        self._settled = self.state = self.state_after(self.head.cursor)
        self.question: Question | None = None
        self.unfinished: Step | None = None
        if self.head.waiting:
            # Shown half done from its tape alone: looking at a battle throws no dice.
            faces, self._cup.faces = self._cup.faces, type(self._cup.faces)()
            try:
                self._play(self.head.waiting[-1], lambda question: True)
            except (Illegal, Malformed, RuleFault):
                self.state = self._settled
            self._cup.faces = faces

    def _start(self, attempt: Attempt) -> None:
        self.head.waiting.append(attempt)
        self.head.taken_back = []
        self.head.length = self.head.cursor
        self._run()

    def _run(self) -> None:
        """Run the waiting order from its start, to a question or to its end."""
        step = self._play(self.head.waiting.pop(), self._asks)
        if self.question is not None:
            self.head.waiting.append(step.attempt)
            self._write()
            return
        with faults_contained(f"`{step.attempt.order}`"):
            encoded = msgspec.json.encode(self.state)
            # A state that could not be read back or drawn must never reach the save.
            self.state = self._settled = msgspec.json.decode(encoded, type=self.system.state_type)
            if not seats.is_bot(step.attempt.by):
                self.system.scene(self.state)
        self.head.length = self.head.cursor = self.head.cursor + 1
        self._write(step, encoded)
        self._told += step.log

    def _play(self, attempt: Attempt, asks: Callable[[Question], bool]) -> Step:
        before = self._settled
        state = clone(before)
        timed = seats.only_bots_can_act(before, self.head.control)
        table = LiveTable(state, attempt.tape, self._cup, asks, timed)
        self.question = None
        try:
            with faults_contained(f"`{attempt.order}`"):
                self._deed(attempt)(table, state)
                judge(table, state)
        except Paused as pause:
            self.question = pause.question
        scribe, initiative = table.scribe, before.initiative
        attempt = replace(attempt, tape=tuple(table.tape))
        step = Step(attempt, initiative.round, tuple(scribe.log), tuple(scribe.trails))
        self.state, self.unfinished = state, step if self.question else None
        return step

    def _deed(self, attempt: Attempt) -> Deed:
        if attempt.by == BEGIN.by:
            return self.system.begin
        state, acting = self._settled, self._settled.initiative.acting
        seen = view(state, (side_of(state, acting),)) if attempt.by != GM and acting else state
        return plan(Screen(self.system, self.library, seen), attempt.order, attempt.by == GM).carry_out

    def _asks(self, question: Question) -> bool:
        """Whether a person must answer. The GM answers for the game itself, and for a unit as it is added."""
        if not self.head.asks:
            return False
        seat = self._seating().get(question.who, GM)
        if question.kind == "dice":
            return seat in self.head.real_dice
        return not (
            seats.is_bot(seat) if question.who else seats.only_bots_can_act(self._settled, self.head.control)
        )

    def _seating(self) -> dict[str, str]:
        """Worked out once for each state and arrangement, as every roll asks."""
        state, control, seating = self._seated
        if state is not self._settled or control is not self.head.control:
            seating = seats.seating(self._settled, self.head.control)
            self._seated = self._settled, self.head.control, seating
        return seating

    def _carry_on(self, bots: bool = True) -> list[Entry]:
        while self.head.waiting and self.question is None:
            self._resume_interrupted()
        turn, orders = ("", 0), 0
        while bots and self.runs_bots and (bot := self.bot_due()):
            now = (self.state.initiative.acting, self.state.initiative.round)
            turn, orders = now, orders + 1 if now == turn else 0
            with self._change():
                self._bot_step(bot, f"bot:{bot}", "end" if orders > MOST_ORDERS_A_TURN else None)
        told, self._told = self._told, []
        return told

    def _resume_interrupted(self) -> None:
        """Restart an order that the GM edited around, or drop it if it no longer makes sense."""
        attempt = self.head.waiting[-1]
        with self._change():
            try:
                if self._settled.initiative.acting != attempt.acting:
                    raise Illegal("The turn has passed.")
                self._run()
            except (Illegal, Malformed, RuleFault) as error:
                self.head.waiting = [other for other in self.head.waiting if other is not attempt]
                self.state, self.question, self.unfinished = self._settled, None, None
                self._write()
                self._told.append(Entry(f"`{attempt.order}` is dropped. {error}", "gm", audience=()))

    def _bot_step(self, bot: str, by: str, order: str | None = None) -> None:
        if order is None and self.state.initiative.acting:
            with faults_contained(f"the {bot} bot"):
                order = str(advice(self.bot_named(bot), self.state, self._thinking)[0])
        self._start(Attempt(order or "end", by, self.state.initiative.acting))

    def _write(self, step: Step | None = None, state: bytes = b"") -> None:
        self.head.revision += 1
        self.head.dice_generator = _packed(self._cup.generator)
        self.head.bot_generator = _packed(self._thinking)
        self.journal.write(self.head, step, state)


def _packed(generator: Random) -> bytes:
    return _GENERATOR.pack(*generator.getstate()[1])


def _unpack(generator: Random, packed: bytes) -> None:
    try:
        generator.setstate((3, _GENERATOR.unpack(packed), None))
    except (ValueError, struct.error):
        raise BadFile(
            "The save is damaged: its dice generator cannot be read. It has not been changed."
        ) from None
