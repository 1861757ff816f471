"""The log tells a move as it was flown."""

import pytest

from tests.systems.vessels.staging import foe, ones, play, ship, stage


@pytest.mark.parametrize(
    ("order", "dice", "told"),
    [
        ("steer r2 f2", [], "Gull comes round to the east and flies 60 ft."),
        ("steer f2 r2", [], "Gull flies 60 ft and comes round to the east."),
        ("steer f1 sl1", [], "Gull flies 60 ft to the north, sliding to port."),
        ("steer r2 f2 l2", [], "Gull zigzags for 60 ft, and ends facing north."),
        ("steer hard-turn l2", [20], "Gull swings hard round to the west."),
    ],
)
def test_a_move_is_told_in_order(order, dice, told):
    assert told in play(stage(ship()), order, dice=dice)


def test_a_move_that_ends_in_a_wreck_says_how_far_it_got():
    battle = stage(ship(hp=1), foe(), gravity=False)
    assert "cut short after 90 ft" in play(battle, "steer f8", dice=ones(11))
