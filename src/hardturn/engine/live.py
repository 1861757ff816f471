"""The table for live play. It keeps a tape of every answer, and pauses when only a person can give one."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from random import Random

from hardturn.core import dice, names
from hardturn.core.errors import Malformed
from hardturn.core.facts import Fact, Moved
from hardturn.core.rolls import Choice, Harm, Roll
from hardturn.core.state import State
from hardturn.core.table import Reading, Table
from hardturn.engine.records import Answer, Question
from hardturn.engine.scribe import Scribe


class Paused(Exception):
    """Unwinds a step that needs an answer. It is later run again from its start, with a longer tape."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Cup:
    """Where dice come from: faces supplied in advance, then the battle's generator."""

    def __init__(self) -> None:
        self.faces: deque[int] = deque()
        self.generator = Random(0)

    def draw(self, sides: int) -> int:
        if self.faces:
            return dice.checked_face(self.faces.popleft(), sides)
        return int(self.generator.random() * sides) + 1


class LiveTable(Table):
    listening = True

    def __init__(
        self, state: State, tape: Sequence[Answer], cup: Cup, asks: Callable[[Question], bool], timed: bool
    ) -> None:
        self.scribe = Scribe(state)
        self.tape: list[Answer] = []
        self.timed = timed
        self._recorded = deque(tape)
        self._cup = cup
        self._asks = asks

    def check(self, roll: Roll) -> bool:
        natural, working = self._thrown(roll)
        total = natural + roll.bonus()
        passed = roll.passes(natural, total)
        verdict = "succeeds" if passed else "fails"
        if roll.dc is not None and passed != (total >= roll.dc):
            verdict += f" on a natural {natural}"
        self.scribe.roll(roll, working, total, verdict)
        return passed

    def read(self, roll: Roll, reading: Callable[[int, int], Reading]) -> Reading:
        natural, working = self._thrown(roll)
        total = natural + roll.bonus()
        verdict = reading(natural, total)
        self.scribe.roll(roll, working, total, verdict if isinstance(verdict, str) else "")
        return verdict

    def damage(self, roll: Roll, *harms: Harm) -> Sequence[int]:
        total = self.read(roll, lambda _, total: total)
        return [harm.share(total) for harm in harms]

    def choose(self, choice: Choice) -> str:
        key, options = f"{choice.who}|{choice.prompt}", tuple(choice.options)
        answer = self._replayed(key)
        if answer is None or answer.value not in options:
            question = Question(key, choice.who, "choice", choice.prompt, options=options, usual=choice.usual)
            if self._asks(question):
                raise Paused(question)
            answer = Answer(key, choice.usual)
        self.tape.append(answer)
        return str(answer.value)

    def tell(self, rule: str, text: str, figures: str = "") -> None:
        self.scribe.sentence(rule, text, figures)

    def record(self, fact: Fact) -> None:
        if isinstance(fact, Moved):
            self.scribe.move(fact)

    def _thrown(self, roll: Roll) -> tuple[int, str]:
        """The dice's total, and how the log shows them."""
        if not roll.dice.count:
            return roll.dice.roll(self._cup.draw).total, roll.dice.text
        # The key leaves out modifiers and the DC, so that a GM's edit keeps the dice already thrown.
        key = f"{roll.who}|{roll.name}|{roll.dice.text}"
        answer = self._replayed(key)
        if answer is None:
            question = Question(key, roll.who, "dice", f"{roll.name}: {roll.needs()}", roll.dice.text)
            if not self._cup.faces and self._asks(question):
                raise Paused(question)
            answer = Answer(key, self._rolled(roll))
        self.tape.append(answer)
        shown = "" if roll.dice.text == dice.D20.text else f"{roll.dice.text} "
        if not isinstance(answer.value, tuple):
            return int(answer.value), f"{shown}({answer.value})"
        rolled = dice.typed(answer.value, roll.dice)
        return rolled.total, f"{shown}({rolled.working})" if shown and rolled.working[
            0
        ] != "[" else shown + rolled.working

    def _rolled(self, roll: Roll) -> tuple[int, ...]:
        try:
            return tuple(roll.dice.roll(self._cup.draw).faces)
        except Malformed as error:
            raise Malformed(f"{roll.who or 'The GM'}, {roll.name}: {error}") from None

    def _replayed(self, key: str) -> Answer | None:
        if self._recorded and self._recorded[0].key == key:
            return self._recorded.popleft()
        self._recorded.clear()
        return None


def answer_to(question: Question, text: str, seat: str, cup: Cup) -> Answer:
    """Read what a person typed: an option; or faces, a total, or `roll` to have the dice rolled."""
    text = text.strip() or question.usual
    if question.kind == "choice":
        short = {option[0]: option for option in question.options if option in ("yes", "no")}
        return Answer(
            question.key, short.get(text.lower()) or names.match(text, question.options, "answer"), seat
        )
    thrown = dice.parse(question.dice)
    if text.lower() in ("r", "roll"):
        return Answer(question.key, tuple(thrown.roll(cup.draw).faces), seat)
    typed = re.fullmatch(r"(=|total)?\s*(-?\d{1,9}(?:[\s,+]+\d{1,9})*)", text, re.ASCII | re.IGNORECASE)
    if typed is None:
        raise Malformed(
            f'Type the faces of {thrown}, or their total as "=12", or "roll" to have them rolled.'
        )
    numbers = [int(number) for number in re.split(r"[\s,+]+", typed[2])]
    if len(numbers) == 1 and (typed[1] or thrown.count > 1):
        if not thrown.can_total(numbers[0]):
            raise Malformed(f"{thrown} cannot total {numbers[0]}. Give the dice alone, without modifiers.")
        return Answer(question.key, numbers[0], seat)
    return Answer(question.key, tuple(dice.typed(numbers, thrown).faces), seat)
