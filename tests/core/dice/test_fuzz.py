from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from hardturn.core.dice import parse, typed
from hardturn.core.errors import Malformed

MODIFIERS = ["!", "e>=3", "x2", "ro1", "ro<=2", "rr1", "rr3", "mi2", "ma3", "ma0", "kh", "kl2", "dh", "dl0"]
PIECES = [*MODIFIERS, *"0126dD%+-*/()[]<>=. rkq", "d6", "1000", "\N{SUPERSCRIPT TWO}"]

pools = st.builds(
    lambda count, sides, modifiers: f"{count}d{sides}{''.join(modifiers)}",
    st.integers(0, 3),
    st.sampled_from([1, 4, 6]),
    st.lists(st.sampled_from(MODIFIERS), max_size=3),
)
expressions = st.recursive(
    pools | st.integers(0, 9).map(str),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["{}+{}", "{} - {}", "{}*{}", "{}/{}", "-({})", "({})[fire]"]),
        inner,
        inner,
    ),
    max_leaves=3,
)
texts = expressions | st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text(max_size=12)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(texts, st.integers())
def test_any_text_is_refused_or_rolls_consistently(text, seed):
    try:
        dice = parse(text)
    except Malformed:
        return
    slow, fast = Random(seed), Random(seed)
    rolled = dice.roll(lambda sides: int(slow.random() * sides) + 1)
    assert dice.total(fast.random) == rolled.total
    assert fast.getstate() == slow.getstate()
    assert typed(rolled.faces, parse(dice.text)).total == rolled.total
    assert rolled.working
    assert dice.can_total(rolled.total)
    with suppress(Malformed):
        chances = dice.chances
        assert rolled.total in chances
        assert abs(dice.mean - sum(total * chance for total, chance in chances.items())) < 1e-6
        for critical in (dice.times(3), dice.doubled_dice()):
            assert critical.total(Random(seed).random) == parse(critical.text).total(Random(seed).random)
        assert dice.times(3).mean == 3 * dice.mean
