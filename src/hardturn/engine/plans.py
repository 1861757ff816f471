"""From the text of an order to something that can be carried out on any table."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from hardturn.core import names
from hardturn.core.errors import Forbidden, Illegal, Malformed, Refused, RuleFault
from hardturn.core.offers import Firm
from hardturn.core.state import State
from hardturn.core.system import AnySystem
from hardturn.core.table import Table
from hardturn.core.victory import DRAW, TIMEOUT
from hardturn.core.words import Words
from hardturn.engine import calls, overrides
from hardturn.engine.encounter import check_roster
from hardturn.engine.live import Paused
from hardturn.engine.overrides import Deed, Screen

GM_ORDERS: dict[str, Callable[[Screen, Words], Deed]] = {
    "set": overrides.set_value,
    "add": overrides.add,
    "remove": overrides.remove,
    "hide": overrides.hide,
    "reveal": overrides.reveal,
    "surrender": overrides.surrender,
    "finish": overrides.finish,
    "resume": overrides.resume,
    "check": calls.check,
    "damage": calls.damage,
    "heal": calls.heal,
    "effect": calls.effect,
    "dispel": calls.dispel,
}


@dataclass(frozen=True)
class Plan:
    carry_out: Deed
    order: Any = None
    """The system's own order, unless this is an override."""


def is_override(text: str) -> bool:
    return Words(text).peek().lower() in GM_ORDERS


def plan(screen: Screen, text: str, by_gm: bool) -> Plan:
    """Read an order and check it against `screen.state`, which is what its giver can see."""
    system, state, words = screen.system, screen.state, Words(text)
    verb = words.peek().lower()
    if not verb:
        raise Malformed("Give an order, such as `end`.")
    if verb in (*GM_ORDERS, "allow"):
        if not by_gm:
            raise Forbidden(f"Only the GM can `{verb}`.")
        words.word(verb)
    if verb in GM_ORDERS:
        deed = GM_ORDERS[verb](screen, words)
        words.finish()
        return Plan(lambda table, state: _overrule(system, table, state, deed))
    if state.result is not None or not state.initiative.acting:
        return _while_nobody_acts(system, state, words)
    order = _parsed(system, state, words, by_gm)
    if reason := objection(system, state, order, waived=verb == "allow"):
        raise Illegal(reason)

    def carry_out(table: Table, state: State) -> None:
        if verb == "allow":
            table.tell("gm", f"The GM allows {state.initiative.acting} to `{order}`.")
        system.resolve(table, state, order)

    return Plan(carry_out, order)


def objection(system: AnySystem, state: State, order: Any, waived: bool = False) -> str:
    """Why an order is illegal, or "" if it is legal."""
    reasons = system.objections(state, order)
    return str(next((reason for reason in reasons if not waived or isinstance(reason, Firm)), ""))


@contextmanager
def faults_contained(doing: str) -> Iterator[None]:
    """Turn a bug in a rule into a refusal, so that the battle goes on."""
    try:
        yield
    except (Refused, Paused):
        raise
    except Exception as error:
        raise RuleFault(
            f"Hard Turn hit a fault of its own in {doing} ({type(error).__name__}: {error}). Only that step "
            "was lost. Please report it on the project's issue tracker, with this message and the save file."
        ) from error


def _parsed(system: AnySystem, state: State, words: Words, by_gm: bool) -> Any:
    verb = words.peek()
    try:
        order = system.parse(state, words)
    except Malformed as error:
        unread = by_gm and words.peek() == verb and "Did you mean" not in str(error)
        if unread and (meant := names.nearest(verb, GM_ORDERS)):
            raise Malformed(names.unknown(verb, [meant], "order")) from None
        raise
    words.finish()
    return order


def _overrule(system: AnySystem, table: Table, state: State, deed: Deed) -> None:
    if not state.decided:
        state.result = None
    deed(table, state)
    check_roster(state)
    system.rulings.settle(table, state)


def _while_nobody_acts(system: AnySystem, state: State, words: Words) -> Plan:
    if words.text.lower() == "end":
        return Plan(system.rulings.settle if state.result is None else lambda table, state: None)
    if state.result is None:
        raise Illegal(
            "Nobody is able to act. `end` lets a round pass, and the GM can `add` or `heal` someone."
        )
    result = {DRAW: "a draw", TIMEOUT: "a timeout"}.get(state.result, f"won by {state.result}")
    raise Illegal(f"The battle is over: {result}. You can `undo`, or the GM can `resume` it.")
