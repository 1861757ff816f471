"""Read what follows `4d6`: rerolls, explosions, floors and ceilings, keeps and drops."""

from dataclasses import replace

from hardturn.core.dice.cursor import MAX_NUMBER, Cursor
from hardturn.core.dice.terms import Pool

MAX_SIDES_TO_PICK = 1_000

_WORDS = "ro|rr|min?|max?|[kdp][hl]|[!xe]|[rkd](?![a-z])"
_SPELLINGS = {"x": "!", "e": "!", "mi": "min", "ma": "max", "ph": "dh", "pl": "dl"}
_WORKING_ORDER = ("ro", "rr", "!", "min", "max")


def read_modifiers(cursor: Cursor, pool: Pool) -> Pool:
    """The pool with every modifier at the cursor applied, and spelled in the order that they work."""
    spelled: dict[str, str] = dict.fromkeys((*_WORKING_ORDER, "keep"), "")
    while written := cursor.take(_WORDS):
        start = cursor.at - len(written)
        word = _SPELLINGS.get(written, written)
        if word in ("r", "k", "d"):
            raise cursor.refusal(_disputed(word, cursor.peek("([<>]?=)?[0-9]{1,9}") or "1"), start)
        if word in ("ro", "rr", "!"):
            pool, faces = _read_trigger(cursor, pool, word, start)
            spelled[word] += word + faces
        elif word in ("min", "max"):
            if spelled[word]:
                raise cursor.refusal(f"these dice already have {spelled[word]}. Give one {word}.", start)
            pool, limit = _read_limit(cursor, pool, word, start)
            spelled[word] = f"{word}{limit}"
        else:
            pool, count = _read_keep(cursor, pool, word)
            spelled["keep"] += f"{word}{count}"
    return replace(pool, modifiers="".join(spelled.values()))


def _disputed(word: str, tail: str) -> str:
    choices = {
        "r": f"ro{tail} to reroll once, or rr{tail} to reroll until clear",
        "k": f"kh{tail} to keep the highest, or kl{tail} to keep the lowest",
        "d": f"dl{tail} to drop the lowest, or dh{tail} to drop the highest",
    }
    return f"dice rollers disagree on a bare {word!r}. Write {choices[word]}."


def _read_trigger(cursor: Cursor, pool: Pool, word: str, start: int) -> tuple[Pool, str]:
    if pool.keeps:
        raise cursor.refusal(
            "dice rollers disagree on a reroll or explosion after a keep or drop. "
            "Write the keep or drop last, as in 4d6ro1kh3.",
            start,
        )
    if pool.sides > MAX_SIDES_TO_PICK:
        raise cursor.refusal(f"dice that reroll or explode have at most {MAX_SIDES_TO_PICK:,} sides.", start)
    faces, spelling = _read_faces(cursor, pool.sides, word)
    if word == "ro":
        return replace(pool, reroll_once=pool.reroll_once | faces), spelling
    if word == "rr":
        return replace(pool, reroll_always=pool.reroll_always | faces), spelling
    if pool.explode and not spelling:
        raise cursor.refusal("these dice already explode. Write one '!'; there is no compounding.", start)
    return replace(pool, explode=pool.explode | faces), spelling


def _read_faces(cursor: Cursor, sides: int, word: str) -> tuple[frozenset[int], str]:
    start = cursor.at
    comparison = cursor.take("[<>]?=|[<>]")
    face = cursor.bounded_number()
    if face is None:
        if word == "!" and not comparison:
            return frozenset([sides]), ""
        raise cursor.refusal(f"a face must follow, as in {word}{comparison.strip('=') and '<='}2.")
    if comparison in ("<", ">"):
        beyond = face + 1 if comparison == ">" else face - 1
        raise cursor.refusal(
            f"dice rollers disagree on whether {comparison}{face} includes {face}. "
            f"Write {comparison}={face} if it does, or {comparison}={beyond} if not.",
            start,
        )
    low = 1 if comparison == "<=" else max(face, 1)
    high = sides if comparison == ">=" else min(face, sides)
    spelling = f"{comparison.lstrip('=')}{face}"
    if low > high:
        raise cursor.refusal(f"a d{sides} never shows {spelling}. Name a face from 1 to {sides}.", start)
    return frozenset(range(low, high + 1)), spelling


def _read_limit(cursor: Cursor, pool: Pool, word: str, start: int) -> tuple[Pool, int]:
    limit = cursor.bounded_number()
    if limit is None:
        raise cursor.refusal(f"a number must follow, as in {word}2.")
    floor, ceiling = pool.limits or (0, MAX_NUMBER)
    floor, ceiling = (limit, ceiling) if word == "min" else (floor, limit)
    if floor > ceiling:
        raise cursor.refusal(f"the floor, {floor}, is above the ceiling, {ceiling}. Swap them.", start)
    return replace(pool, limits=(floor, ceiling)), limit


def _read_keep(cursor: Cursor, pool: Pool, word: str) -> tuple[Pool, int]:
    count = cursor.bounded_number()
    if count is None:
        count = 1
    keep = {
        "kl": slice(count),
        "dl": slice(count, None),
        "kh": slice(-count, None) if count else slice(0),
        "dh": slice(-count or None),
    }[word]
    return replace(pool, keeps=(*pool.keeps, keep)), count
