import pickle

import pytest

from hardturn.core.dice import D20, parse
from hardturn.core.errors import Malformed


@pytest.mark.parametrize(
    ("text", "tidy", "count"),
    [
        ("d20", "1d20", 1),
        (" 1D20 +\t7\n", "1d20+7", 1),
        ("d%", "1d100", 1),
        ("10", "10", 0),
        ("1d20 + -2", "1d20+-2", 1),
        ("1d20 \N{MINUS SIGN} 2", "1d20-2", 1),
        ("2d6\N{NO-BREAK SPACE}\N{MULTIPLICATION SIGN} 10", "2d6*10", 2),
        ("( 2d6 + 1 ) / 2", "(2d6+1)/2", 2),
        ("2d6 [Fire] + 1d4[cold iron]", "2d6[Fire]+1d4[cold iron]", 3),
        ("4d6x", "4d6!", 4),
        ("4d6e6", "4d6!6", 4),
        ("4d6X>=5", "4d6!>=5", 4),
        ("2d20KH", "2d20kh1", 2),
        ("5d6phpl2", "5d6dh1dl2", 5),
        ("4d6ma5mi2", "4d6min2max5", 4),
        ("4d6!ro=1", "4d6ro1!", 4),
        ("1000d6", "1000d6", 1000),
        ("(" * 50 + "1" + ")" * 50, "(" * 50 + "1" + ")" * 50, 0),
    ],
)
def test_each_spelling_is_read_and_tidied(text, tidy, count):
    dice = parse(text)
    assert (dice.text, str(dice), dice.count, dice.comment) == (tidy, tidy, count, "")


@pytest.mark.parametrize("comment", ["dex save", "2nd attack", "# to hit", "(with Bless)", "d20 for luck"])
def test_text_after_a_space_is_a_comment(comment):
    dice = parse(f"1d20+6 {comment}")
    assert (dice.text, dice.comment) == ("1d20+6", comment)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("1d1!", "every face explodes"),
        ("1d6!>=1", "every face explodes"),
        ("1d2rr1!", "every face explodes"),
        ("1d2!1!2", "every face explodes"),
        ("d2rr1rr2", "every face is rerolled"),
        ("1d6rr<=6", "every face is rerolled"),
        ("1000d1000rr<=999", "100,000 times"),
        ("100000000d20", "limit is 1,000 "),
        ("600d6+401d6", "character 7: too many dice"),
        ("(" * 51 + "1" + ")" * 51, "50 levels"),
        ("1+" * 500 + "1", "limit is 1,000"),
        ("1d1000001", "1,000,000 sides"),
        ("1d0", "from 1 to"),
        ("1d1001!", "at most 1,000 sides"),
        ("9" * 30, "too large"),
        ("999999999*999999999", "too large"),
        ("4d6q", "character 4: 'q' is not dice notation"),
        ("1d20+6dex", "sides must follow"),
        ("2d6[fire]x", "'x' is not dice notation"),
        ("2d6(3)", "not dice notation"),
        ("2 d6", "as in 2d6"),
        ("4d6r1", "ro1 to reroll once, or rr1"),
        ("4d6k3", "kh3 to keep the highest, or kl3"),
        ("4d6d1", "dl1 to drop the lowest, or dh1"),
        ("4d6!>5", ">=5 if it does, or >=6"),
        ("4d6ro<3", "<=3 if it does, or <=2"),
        ("4d6kh3ro1", "keep or drop last"),
        ("4d6!!", "already explode"),
        ("4d6ro", "a face must follow"),
        ("4d6e7", "never shows 7"),
        ("4d6min", "a number must follow"),
        ("4d6min5max2", "above the ceiling"),
        ("4d6min2min3", "already have min2"),
        ("1d20>=15", "comparison belongs to a modifier"),
        ("1d6/0", "divide by zero"),
        ("6/(1d2-1)", "divide by zero"),
        ("6/(1d6!-900)", "divide by zero"),
        ("1d6*1.5", "whole numbers"),
        ("1d6+1,000", "no comma"),
        ("1d\N{ARABIC-INDIC DIGIT SIX}", "not a plain digit"),
        ("1d2\N{SUPERSCRIPT TWO}", "not a plain digit"),
        (" ", "No dice"),
        ("1d20 +", "at the end"),
        ("1d20 + dex", "character 8: dice or a number"),
        ("(1d6", "never closed"),
        ("1d6 )", "closes nothing"),
        ("1d6[fire", "never closed"),
        ("1d6[\x1b]", "control character"),
        ("1d6 \x1b[2J", "control character"),
    ],
)
def test_a_refusal_names_its_cause(text, says):
    with pytest.raises(Malformed) as refusal:
        parse(text)
    assert says in str(refusal.value)


def test_dice_are_values():
    assert {parse("D20"), parse("1d20 "), D20} == {D20}
    assert parse("1d20+1") != D20
    assert pickle.loads(pickle.dumps(parse("4d6!kh3"))) == parse("4d6!kh3")
    with pytest.raises(AttributeError):
        D20.count = 2


@pytest.mark.parametrize(
    ("text", "twice", "doubled"),
    [
        ("2d6+1", "4d6+2", "4d6+1"),
        ("5", "10", "5"),
        ("1d8[fire]-1d4!", "2d8[fire]-2d4!", "2d8[fire]-2d4!"),
        ("2d6kh1", "2d6kh1+2d6kh1", "(2d6kh1+2d6kh1)"),
        ("9-2d6kh1", "18-2d6kh1-2d6kh1", "9-(2d6kh1+2d6kh1)"),
        ("1d6/2", "1d6/2+1d6/2", "2d6/2"),
        ("-(1d4+1)", "-(2d4+2)", "-(2d4+1)"),
        ("600d6", "1200d6", "1200d6"),
    ],
)
def test_a_critical_repeats_the_roll_or_doubles_its_dice(text, twice, doubled):
    assert (parse(text).times(2).text, parse(text).doubled_dice().text) == (twice, doubled)
