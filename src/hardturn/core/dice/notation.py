"""Read dice notation into terms. Whatever could not be rolled safely is refused here, before any roll."""

import re

from hardturn.core.dice.cursor import Cursor
from hardturn.core.dice.modifiers import read_modifiers
from hardturn.core.dice.terms import ENDLESS, Number, Pool, Term, Wrapped, chained
from hardturn.core.errors import Malformed

MAX_CHARACTERS = 1_000
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_DEPTH = 50
MAX_TOTAL = 10**15
MAX_MEAN_THROWS = 100_000


def read(text: str) -> tuple[Term, str]:
    """The expression and its comment."""
    if len(text) > MAX_CHARACTERS:
        raise Malformed(f"These dice are {len(text):,} characters long. The limit is {MAX_CHARACTERS:,}.")
    if not text.strip():
        raise Malformed("No dice were given. Write something like 1d20+5.")
    return _Reader(text).whole()


class _Reader(Cursor):
    depth = 0
    dice = 0
    mean_throws = 0.0

    def whole(self) -> tuple[Term, str]:
        if control := re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", self.text):
            raise self.refusal("this is a control character. Use plain text.", control.start())
        term = self.sum()
        if self.peek(r" ?\)"):
            raise self.refusal("this ')' closes nothing. Remove it, or add a '('.")
        if self.rest and not self.peek(" "):
            raise self.stray()
        if self.text[self.at - 1].isdigit() and not term.pools() and self.peek(" d ?[0-9%]"):
            raise self.refusal("a space parts the count from its dice. Write them together, as in 2d6.")
        if max(map(abs, term.bounds(explosions=0))) > MAX_TOTAL:
            raise self.refusal(f"the total could be too large. The limit is {MAX_TOTAL:,}.", 0)
        return term, self.rest.strip()

    def sum(self) -> Term:
        parts = [("+", self.product())]
        while symbol := self.take(" ?[-+]").strip():
            parts.append((symbol, self.product()))
        return chained(parts)

    def product(self) -> Term:
        parts = [("*", self.signed())]
        while symbol := self.take(" ?[*/]").strip():
            start = self.at - 1
            parts.append((symbol, self.signed()))
            if symbol == "/":
                low, high = parts[-1][1].bounds(ENDLESS)
                if low <= 0 <= high:
                    cause = "this could divide by zero. Divide by something always above or below zero."
                    raise self.refusal(cause, start)
        return chained(parts)

    def signed(self) -> Term:
        negative = self.take("[-+ ]+").count("-") % 2
        term = self.labelled(self.group() if self.peek(r"\(") else self.number_or_pool())
        return Wrapped("-", term, "") if negative else term

    def labelled(self, term: Term) -> Term:
        labels = ""
        while self.take(r" ?\["):
            label, closed, _ = self.rest.partition("]")
            if not closed:
                raise self.refusal("this '[' is never closed. Write a label as in 2d6[fire].", self.at - 1)
            self.at += len(label) + 1
            labels += f"[{label.strip()}]"
        return Wrapped("", term, labels) if labels else term

    def group(self) -> Term:
        start = self.at
        self.at += 1
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.refusal(f"too many parentheses. The limit is {MAX_DEPTH} levels.", start)
        inner = self.sum()
        self.take(" ")
        if not self.rest:
            raise self.refusal("this '(' is never closed. Add a ')'.", start)
        if not self.take(r"\)"):
            raise self.stray()
        self.depth -= 1
        return Wrapped("(", inner, ")")

    def number_or_pool(self) -> Term:
        start = self.at
        if not self.peek("[0-9]*d(?![a-z])|[0-9]+d"):
            number = self.bounded_number()
            if number is None:
                raise self.refusal("dice or a number should come here, as in 1d20+5.")
            return Number(number)
        count = self.number()
        count = 1 if count is None else count
        self.dice += count
        if self.dice > MAX_DICE:
            raise self.refusal(f"too many dice. The limit is {MAX_DICE:,} in one roll.", start)
        self.take("d")
        pool = read_modifiers(self, Pool(count, self.sides()))
        self.check_that_it_ends(pool, start)
        return pool

    def sides(self) -> int:
        start = self.at
        sides = 100 if self.take("%") else self.number()
        if sides is None:
            raise self.refusal("the number of sides must follow the 'd', as in 2d6 or d%.")
        if not 1 <= sides <= MAX_SIDES:
            raise self.refusal(f"a die has from 1 to {MAX_SIDES:,} sides.", start)
        return sides

    def check_that_it_ends(self, pool: Pool, start: int) -> None:
        if not (pool.reroll_always or pool.explode):
            return
        faces = pool.face_weights()
        if not faces:
            raise self.refusal("every face is rerolled, so the roll would never end. Leave one out.", start)
        settling = sum(weight for face, weight in faces.items() if face not in pool.explode)
        if not settling:
            raise self.refusal("every face explodes, so the roll would never end. Leave one out.", start)
        self.mean_throws += pool.count * (pool.sides / len(faces)) * (faces.total() / settling)
        if self.mean_throws > MAX_MEAN_THROWS:
            raise self.refusal(
                f"these dice would be thrown over {MAX_MEAN_THROWS:,} times on average, which is the limit. "
                "Reroll or explode fewer faces.",
                start,
            )

    def stray(self) -> Malformed:
        if self.peek("[<>=]"):
            return self.refusal("a comparison belongs to a modifier, as in 4d6!>=5 or 2d6ro<=2.")
        word = re.split(r"(?<=.)[-+*/() ]", self.rest)[0]
        return self.refusal(
            f"{word[:20]!r} is not dice notation. Terms are joined by + - * /, the modifiers are "
            "! kh kl dh dl ro rr min max, and a comment needs a space before it."
        )
