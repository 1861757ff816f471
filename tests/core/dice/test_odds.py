import math
import subprocess
import sys
from fractions import Fraction

import pytest

from hardturn.core.dice import odds
from hardturn.core.errors import Malformed
from tests.core.dice.oracle import enumerated


@pytest.mark.parametrize(
    ("text", "by_hand"),
    [
        ("7", lambda d: 7),
        ("3d6-2", lambda d: d(6) + d(6) + d(6) - 2),
        ("2d20kh1", lambda d: max(d(20), d(20))),
        ("3d6kl1", lambda d: min(d(6), d(6), d(6))),
        ("4d6kh3", lambda d: sum(sorted(d(6) for _ in range(4))[1:])),
        ("5d4dh1dl2", lambda d: sum(sorted(d(4) for _ in range(5))[2:4])),
        ("2d4kh3", lambda d: d(4) + d(4)),
        ("2d4dl2", lambda d: 0),
        ("1d6ro<=2", lambda d: face if (face := d(6)) > 2 else d(6)),
        ("2d6rr1", lambda d: d(5) + 1 + d(5) + 1),
        ("2d3rr2", lambda d: (1, 3)[d(2) - 1] + (1, 3)[d(2) - 1]),
        ("2d6min2max5", lambda d: min(max(d(6), 2), 5) + min(max(d(6), 2), 5)),
        ("1d4*1d6-1d8", lambda d: d(4) * d(6) - d(8)),
        ("(1d6-4)/1d3*2", lambda d: math.floor((d(6) - 4) / d(3)) * 2),
        ("-1d4[cold]", lambda d: -d(4)),
    ],
)
def test_odds_agree_with_trying_every_face(text, by_hand):
    expected, _ = enumerated(by_hand)
    dice = odds(text)
    assert list(dice.chances.items()) == sorted(expected.items())
    assert dice.mean == sum(total * chance for total, chance in expected.items())
    for target in range(min(expected) - 2, max(expected) + 3):
        assert dice.at_least(target) == sum(chance for total, chance in expected.items() if total >= target)
        assert dice.can_total(target) == (target in expected)


@pytest.mark.parametrize(
    ("text", "max_faces"),
    [
        ("2d3!", 14),
        ("2d4!>=3", 9),
        ("1d4!1", 12),
        ("2d3!kh2", 14),
        ("2d3!dl1", 14),
        ("2d4!2kl1", 10),
        ("1d4ro1!min2", 10),
        ("2d4ro4rr1", 12),
        ("2d4rr1!max3kh1", 9),
    ],
)
def test_open_ended_odds_agree_with_rolling_every_run_of_faces(text, max_faces):
    dice = odds(text)
    seen, unexplored = enumerated(lambda draw: dice.roll(draw).total, max_faces)
    assert unexplored < 0.03
    chances = dice.chances
    for total in seen.keys() | chances.keys():
        assert -1e-12 <= chances.get(total, 0) - seen.get(total, 0) <= unexplored + 1e-12


@pytest.mark.parametrize(
    ("text", "mean"),
    [("4d12+10", 36), ("4d6!", Fraction(84, 5)), ("1d6!>=5", Fraction(21, 4)), ("1000d1000000", 500_000_500)],
)
def test_the_mean_is_exact_and_never_rounded_per_die(text, mean):
    assert odds(text).mean == mean


def test_at_least_is_exact_for_exploding_dice():
    assert odds("4d6!").at_least(20) == Fraction(6701, 23328)
    assert odds("1d6!+2").at_least(6 * 50 + 3) == Fraction(1, 6**50)


def test_the_cut_in_explosions_is_rarer_than_one_in_a_trillion():
    assert 0 < sum(chance for total, chance in odds("1d6!").chances.items() if total % 6 == 0) < 1e-15


def test_an_exploding_die_cannot_stop_on_its_top_face():
    assert [total for total in range(300) if not odds("1d6!").can_total(total)] == list(range(0, 300, 6))
    assert not odds("2d6!kl1").can_total(6)
    assert odds("1d6!-1d6!").can_total(-5000)


def test_big_plain_pools_are_answered():
    assert odds("1000d6").at_least(5999) == Fraction(1001, 6**1000)
    assert odds("100d100").at_least(102) == 1 - Fraction(101, 100**100)


@pytest.mark.parametrize("text", ["1000d1000", "1d1000000", "1000d100kh500", "3d1000kh2", "1d1000!>=2"])
def test_odds_past_the_work_limit_are_refused(text):
    with pytest.raises(Malformed, match="work limit"):
        odds(text).weights()
    assert odds(text).can_total(1001)


def test_common_odds_need_no_heavy_library():
    script = (
        "import sys; from hardturn.core.dice import odds;"
        "[odds(text).weights() for text in ('1d20', '2d20kh1', '2d20kl1+3', '8d6+4', '4d6!')];"
        "sys.exit('icepool' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
