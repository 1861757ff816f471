import random

import pytest

from hardturn.core.dice import checked_face, parse, roll, typed
from hardturn.core.errors import Malformed


@pytest.mark.parametrize(
    ("text", "faces", "total", "working"),
    [
        ("d20", [14], 14, "14"),
        ("10", [], 10, "10"),
        ("3d6+4", [3, 5, 2], 14, "[3, 5, 2] + 4"),
        ("1d6!", [6, 6, 2], 14, "[6!, 6!, 2]"),
        ("4d6!", [6, 3, 2, 1, 6, 4], 22, "[6!, 3, 2, 1, 6!, 4]"),
        ("1d6!+1d4", [6, 5, 4], 15, "[6!, 5] + 4"),
        ("2d20kh1-2", [11, 4], 9, "[11, 4 dropped] - 2"),
        ("2d20kl", [4, 4], 4, "[4, 4 dropped]"),
        ("4d6dh1dl1", [6, 1, 3, 4], 7, "[6 dropped, 1 dropped, 3, 4]"),
        ("2d6!kh2", [6, 2, 5], 11, "[6!, 2 dropped, 5]"),
        ("2d6ro1", [1, 4, 1], 5, "[1 rerolled, 1, 4]"),
        ("2d6rr<=2", [1, 4, 2, 5], 9, "[1 rerolled, 2 rerolled, 5, 4]"),
        ("1d6ro1!", [1, 6, 1, 3], 9, "[1 rerolled, 6!, 1 rerolled, 3]"),
        ("3d6mi2ma5", [1, 3, 6], 10, "[1 as 2, 3, 6 as 5]"),
        ("2+1d4*3", [4], 14, "2 + 4 * 3"),
        ("(1d4-8)/2", [1], -4, "(1 - 8) / 2"),
        ("10-1d4-1", [2], 7, "10 - 2 - 1"),
        ("-2d6[fire]", [1, 2], -3, "-[1, 2] [fire]"),
    ],
)
def test_real_faces_give_the_total_and_its_working(text, faces, total, working):
    rolled = typed(faces, parse(text))
    assert (rolled.total, rolled.working, list(rolled.faces)) == (total, working, faces)
    assert rolled.dice == parse(text)


@pytest.mark.parametrize(
    ("text", "faces", "says"),
    [
        ("1d20", [21], "A d20 cannot show 21"),
        ("1d20+1d4", [20, 5], "A d4 cannot show 5"),
        ("3d6", [1, 2], "takes 3 faces, not 2"),
        ("1d20", [1, 2], "takes 1 face here, not 2"),
        ("1d6!", [6], "because a die explodes"),
        ("1d6ro1", [1], "because a die is rerolled"),
        ("2d6!", [6], "one more for each die that explodes"),
    ],
)
def test_faces_that_do_not_fit_the_roll_are_refused(text, faces, says):
    with pytest.raises(Malformed, match=says):
        typed(faces, parse(text))


@pytest.mark.parametrize("face", [0, -1, 7, 2.0, "3", True, None])
def test_an_impossible_face_is_refused(face):
    with pytest.raises(Malformed, match="from 1 to 6"):
        checked_face(face, 6)


def test_given_faces_come_first_and_then_the_seeded_generator():
    generator = random.Random(7)
    drawn = tuple(int(generator.random() * 20) + 1 for _ in range(2))
    assert roll("4d20", faces=[20, 1], seed=7).faces == (20, 1, *drawn)


def test_the_global_generator_is_left_alone():
    before = random.getstate()
    roll("10d6")
    roll("10d6", seed=0)
    assert random.getstate() == before


def test_unseeded_rolls_show_every_face_and_no_other():
    assert set(roll("1000d6").faces) == {1, 2, 3, 4, 5, 6}
