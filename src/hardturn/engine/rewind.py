"""Undo and redo. They move a cursor over stored states and never run a rule."""

from msgspec.structs import replace

from hardturn.core.errors import Forbidden, Illegal
from hardturn.engine.records import Attempt, Head, Journal
from hardturn.engine.seats import GM, is_bot


def undo(head: Head, journal: Journal, seat: str) -> str:
    """Take back a person's last answer in a paused step, else their last order and what bots did after it."""
    waiting = tuple(head.waiting)
    if waiting:
        paused = waiting[-1]
        typed = [index for index, answer in enumerate(paused.tape) if answer.by]
        if typed:
            _require(seat, paused.tape[typed[-1]].by)
            head.waiting[-1] = replace(paused, tape=paused.tape[: typed[-1]])
            head.taken_back.append(waiting)
            return "the last answer"
        if _by_a_person(paused):
            _require(seat, paused.by)
            head.waiting.pop()
            head.taken_back.append(waiting)
            return f"`{paused.order}`"
    for number in range(head.cursor, 0, -1):
        attempt = _attempt(journal, number)
        if _by_a_person(attempt):
            _require(seat, attempt.by)
            if waiting:
                head.taken_back.append(waiting)
            head.cursor, head.waiting = number - 1, []
            return f"`{attempt.order}`"
    raise Illegal("There is nothing to undo: nobody has given an order yet.")


def redo(head: Head, journal: Journal, seat: str) -> str:
    if head.cursor < head.length:
        attempt = _attempt(journal, head.cursor + 1)
        _require(seat, attempt.by)
        head.cursor += 1
        while head.cursor < head.length and not _by_a_person(_attempt(journal, head.cursor + 1)):
            head.cursor += 1
        if head.cursor == head.length and head.taken_back and not _by_a_person(head.taken_back[-1][-1]):
            head.waiting = list(head.taken_back.pop())
        return f"`{attempt.order}`"
    if not head.taken_back:
        raise Illegal("There is nothing to redo.")
    paused = head.taken_back[-1][-1]
    answered = [answer.by for answer in paused.tape if answer.by]
    _require(seat, answered[-1] if answered else paused.by)
    head.waiting = list(head.taken_back.pop())
    return "the last answer" if answered else f"`{paused.order}`"


def _attempt(journal: Journal, number: int) -> Attempt:
    return journal.steps(number, number)[0].attempt


def _by_a_person(attempt: Attempt) -> bool:
    return bool(attempt.by) and not is_bot(attempt.by)


def _require(seat: str, giver: str) -> None:
    if seat not in (GM, giver):
        raise Forbidden("That was someone else's doing. Only they or the GM can undo or redo it.")
