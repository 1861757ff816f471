import pytest

from hardturn.core import schema
from hardturn.core.errors import Malformed
from hardturn.core.fields import Bonus, DiceText, Feet, Footprint, Name, OnGrid
from hardturn.core.grid import Facing
from hardturn.core.words import Words, assignments


@pytest.mark.parametrize(
    ("typed", "kind", "meant"),
    [
        ("240 ft.", Feet, 240),
        ("1,200 Feet", Feet, 1200),
        (240.0, Feet, 240),
        ("+4", Bonus, 4),
        ("\N{MINUS SIGN}2", Bonus, -2),
        ("north-east", Facing, "NE"),
        ("South West", Facing, "SW"),
        ("e", Facing, "E"),
        ("3x1", Footprint, (3, 1)),
        ("(3, -4)", OnGrid, (3, -4)),
        ("Yes", bool, True),
        ("  Zoe\N{COMBINING DIAERESIS}  龍 ", Name, "Zoë 龍"),
    ],
)
def test_values_are_read_as_people_type_them(typed, kind, meant):
    assert schema.read(typed, kind) == meant


@pytest.mark.parametrize(
    ("typed", "kind", "says"),
    [
        ("240 m", Feet, "a number in ft"),
        (30_001, Feet, "0 to 30,000"),
        (float("nan"), Feet, "outside the limits"),
        (True, Feet, "Expected a number"),
        ("1,5", Feet, "Expected a number"),
        (2.5, Bonus, "whole number"),
        ([1, 2, 3], OnGrid, "list of 2"),
        ([0, 1_000_001], OnGrid, "1,000,000"),
        ("up", Facing, "Choose E, N, NE"),
        ("Gull\x1b[31m", Name, "control characters"),
        ("3q8", DiceText, "3q8"),
    ],
)
def test_a_wrong_value_says_what_would_be_right(typed, kind, says):
    with pytest.raises(Malformed, match=says):
        schema.read(typed, kind)


def test_a_name_of_several_words_needs_no_quotes():
    words = Words("fire light ballista at sky queen #2 # aimed low")
    assert words.one_of(["fire"], "order") == "fire"
    assert words.one_of(["Light", "Light ballista"], "weapon") == "Light ballista"
    assert words.accept("at")
    assert words.one_of(["Sky Queen", "Sky Queen #2"], "target") == "Sky Queen #2"
    assert not words


def test_assignments_keep_brackets_and_quotes_whole():
    assert assignments('side=Sky Pirates at=[3, 4] crew=[{name="a=b", bab=3}]') == {
        "side": "Sky Pirates",
        "at": "[3, 4]",
        "crew": '[{name="a=b", bab=3}]',
    }
