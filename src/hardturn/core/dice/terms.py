"""The parts of a dice expression. Each can roll itself, show its working and give its least and most."""

import operator
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

Draw: TypeAlias = Callable[[int], int]
Term: TypeAlias = "Number | Pool | Wrapped | Chain"

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
ENDLESS = 10**30  # Stands for "any number of explosions" in bounds(), which stays in whole numbers.


@dataclass(frozen=True, slots=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)

    def pools(self) -> list["Pool"]:
        return []

    def bounds(self, explosions: int) -> tuple[int, int]:
        return self.value, self.value

    def roll(self, draw: Draw, drawn: list[int]) -> int:
        return self.value

    def working(self, draw: Draw) -> str:
        return str(self.value)


@dataclass(frozen=True, slots=True)
class Pool:
    """Like dice thrown together. Each is rerolled, explodes and is held to its limits; then some are kept."""

    count: int
    sides: int
    modifiers: str = ""
    reroll_once: frozenset[int] = frozenset()
    reroll_always: frozenset[int] = frozenset()
    explode: frozenset[int] = frozenset()
    limits: tuple[int, int] | None = None
    keeps: tuple[slice, ...] = field(default=(), compare=False)  # Cut in turn from the dice, lowest first.

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{self.modifiers}"

    def pools(self) -> list["Pool"]:
        return [self]

    def value(self, face: int) -> int:
        """What a face counts for."""
        return min(max(face, self.limits[0]), self.limits[1]) if self.limits else face

    def kept(self, thrown: int) -> range:
        """The places, lowest die first, that count when this many dice lie on the table."""
        places = range(thrown)
        for keep in self.keeps:
            places = places[keep]
        return places

    def face_weights(self) -> Counter[int]:
        """How often one die comes to rest on each face, once its rerolls are over."""
        final = [face for face in range(1, self.sides + 1) if face not in self.reroll_always]
        rerolled = len(self.reroll_once | self.reroll_always)
        if not self.reroll_once:
            return Counter(final)
        return Counter({face: rerolled + len(final) * (face not in self.reroll_once) for face in final})

    def bounds(self, explosions: int) -> tuple[int, int]:
        faces = range(1, self.sides + 1)
        low, high = (next(f for f in run if f not in self.reroll_always) for run in (faces, faces[::-1]))
        most = self.kept(self.count + (explosions if self.explode and self.count else 0))
        return len(self.kept(self.count)) * self.value(low), max(most.stop - most.start, 0) * self.value(high)

    def roll(self, draw: Draw, drawn: list[int]) -> int:
        faces = self._throw(draw, drawn)
        if self.limits:
            faces = [self.value(face) for face in faces]
        if self.keeps:
            faces.sort()
            for keep in self.keeps:
                faces = faces[keep]
        return sum(faces)

    def working(self, draw: Draw) -> str:
        rerolled: list[tuple[int, int]] = []
        faces = self._throw(draw, [], rerolled)
        lowest_first = sorted(range(len(faces)), key=faces.__getitem__)
        kept = {lowest_first[place] for place in self.kept(len(faces))}
        marks: list[list[str]] = [[] for _ in faces]
        for die, face in rerolled:
            marks[die].append(f"{face} rerolled")
        for die, face in enumerate(faces):
            exploded = "!" if face in self.explode else ""
            counted = f" as {self.value(face)}" if self.value(face) != face else ""
            marks[die].append(f"{face}{exploded}{counted}{'' if die in kept else ' dropped'}")
        shown = ", ".join(mark for die_marks in marks for mark in die_marks) or "0"
        return shown if shown.isdigit() else f"[{shown}]"

    def _throw(
        self, draw: Draw, drawn: list[int], rerolled: list[tuple[int, int]] | None = None
    ) -> list[int]:
        """The faces left on the table. All dice are thrown first; then each in turn is settled."""
        sides = self.sides
        faces = []
        for _ in range(self.count):
            faces.append(draw(sides))
        drawn += faces
        if self.reroll_once or self.reroll_always or not self.explode.isdisjoint(faces):
            for die, face in enumerate(faces):  # The list grows as dice explode.
                again = face in self.reroll_once or face in self.reroll_always
                while again:
                    if rerolled is not None:
                        rerolled.append((die, face))
                    faces[die] = face = draw(sides)
                    drawn.append(face)
                    again = face in self.reroll_always
                if face in self.explode:
                    faces.append(draw(sides))
                    drawn.append(faces[-1])
        return faces


@dataclass(frozen=True, slots=True)
class Wrapped:
    """A term with something written around it: parentheses, a label or a minus sign."""

    before: str
    inner: Term
    after: str

    def __str__(self) -> str:
        return f"{self.before}{self.inner}{self.after}"

    @property
    def sign(self) -> int:
        return -1 if self.before == "-" else 1

    def pools(self) -> list[Pool]:
        return self.inner.pools()

    def bounds(self, explosions: int) -> tuple[int, int]:
        low, high = self.inner.bounds(explosions)
        return (low, high) if self.sign > 0 else (-high, -low)

    def roll(self, draw: Draw, drawn: list[int]) -> int:
        return self.sign * self.inner.roll(draw, drawn)

    def working(self, draw: Draw) -> str:
        gap = " " if self.after.startswith("[") else ""
        return f"{self.before}{self.inner.working(draw)}{gap}{self.after}"


@dataclass(frozen=True, slots=True)
class Chain:
    """Terms worked left to right: all added and subtracted, or all multiplied and divided."""

    first: Term
    rest: tuple[tuple[str, Term], ...]

    def __str__(self) -> str:
        return str(self.first) + "".join(f"{symbol}{term}" for symbol, term in self.rest)

    def pools(self) -> list[Pool]:
        return self.first.pools() + [pool for _, term in self.rest for pool in term.pools()]

    def bounds(self, explosions: int) -> tuple[int, int]:
        low, high = self.first.bounds(explosions)
        for symbol, term in self.rest:
            corners = [OPERATIONS[symbol](a, b) for b in term.bounds(explosions) for a in (low, high)]
            low, high = min(corners), max(corners)
        return low, high

    def roll(self, draw: Draw, drawn: list[int]) -> int:
        total = self.first.roll(draw, drawn)
        for symbol, term in self.rest:
            total = OPERATIONS[symbol](total, term.roll(draw, drawn))
        return total

    def working(self, draw: Draw) -> str:
        return self.first.working(draw) + "".join(f" {sym} {term.working(draw)}" for sym, term in self.rest)


def addends(term: Term) -> list[tuple[str, Term]]:
    """The terms of a sum, each with its sign. Anything else is a sum of one."""
    if isinstance(term, Chain) and term.rest[0][0] in "+-":
        return [("+", term.first), *term.rest]
    return [("+", term)]


def chained(parts: list[tuple[str, Term]]) -> Term:
    """Join terms by their symbols. The first one's symbol is not used."""
    return Chain(parts[0][1], tuple(parts[1:])) if len(parts) > 1 else parts[0][1]
