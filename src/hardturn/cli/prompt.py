"""The interactive prompt, with completion."""

import sys
from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from hardturn.cli.session import FAREWELLS, Session
from hardturn.core.errors import Refused
from hardturn.core.names import quoted
from hardturn.drawing import terminal
from hardturn.engine.edits import editable
from hardturn.files import catalog


def converse(session: Session, at_keyboard: bool) -> None:
    """Take lines until `quit` or the end of input. A refusal is shown, and play goes on."""
    battle = session.battle
    read: Callable[[str], str] = (
        PromptSession[str](completer=OrderCompleter(session)).prompt if at_keyboard else _piped
    )
    session.draw()
    session.print(terminal.aside("Tab completes an order. Try `options`, `suggest`, `odds ORDER` or `help`."))
    warned_of = ""
    while True:
        try:
            line = read(
                f"{battle.question.who or 'GM'}? " if battle.question else f"{battle.acting or 'GM'}> "
            )
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if line.strip().lower() in FAREWELLS:
            return
        revision, pieces = battle.head.revision, _pieces(session)
        try:
            if line != warned_of and (warnings := session.warnings_for(line)):
                session.warn(warnings)
                if at_keyboard and line.strip().lower() == "end":
                    session.print(terminal.aside("Type `end` again to go ahead."))
                    warned_of = line
                    continue
            warned_of = ""
            session.take(line)
        except Refused as refusal:
            session.print(terminal.refusal(str(refusal)))
        if _pieces(session) != pieces and not battle.question:
            session.draw()
        elif battle.head.revision != revision or battle.question:
            session.status()


def _piped(prompt: str) -> str:
    line = sys.stdin.readline()
    if not line:
        raise EOFError
    return line


def _pieces(session: Session) -> object:
    """What the map shows, to tell when it needs drawing again."""
    return None if session.battle.question else session.battle.view().scene().tokens


class OrderCompleter(Completer):
    """Offers whole legal orders and the next leg of a move; then order words and names."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        typed = document.text_before_cursor.lstrip()
        verb, space, rest = typed.partition(" ")
        if space and verb.lower() in ("odds", "allow"):
            typed = rest
        whole = {
            order: about for order, about in self._orders(typed) if order.lower().startswith(typed.lower())
        }
        for order, about in whole.items():
            yield Completion(order, -len(typed), display_meta=about)
        last = typed.rpartition(" ")[2]
        if " " in typed and not whole:
            yield from (
                Completion(w, -len(last))
                for w in self._words(last)
                if w.lower().lstrip('"').startswith(last.lower().lstrip('"'))
            )

    def _orders(self, typed: str) -> Iterator[tuple[str, str]]:
        battle = self._session.battle
        if battle.question:
            yield from ((option, "") for option in battle.question.options or ("roll",))
        view = battle.view()
        if " " not in typed:
            table = [help for _, help in Session.COMMANDS.values()]
            for help in (*catalog.order_help(battle.system), *table, *catalog.order_help(None)):
                yield help.usage.split()[0], help.usage
            return
        draft = typed.rpartition(" ")[0]
        try:
            legs = view.legs(draft if " " in draft else "")
        except Refused:
            legs = []
        yield from ((option.order, option.label) for option in (*view.offers(), *legs) if not option.why_not)

    def _words(self, last: str) -> Iterator[str]:
        state = self._session.battle.state
        for figure in state.figures():
            yield quoted(figure.name)
            if last.lower().startswith(f"{quoted(figure.name).lower()}."):
                yield from (f"{quoted(figure.name)}.{key}" for key in editable(state.find(figure.name)))
        yield from map(quoted, state.sides)
