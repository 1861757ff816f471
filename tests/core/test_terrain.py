import pytest

from hardturn.core.errors import Malformed
from hardturn.core.terrain import Tract, check_extent, squares_along


def test_a_wall_has_no_diagonal_gap():
    assert list(squares_along((0, 0), (-2.2, 0.6))) == [(0, 0), (-1, 0), (-1, 1), (-2, 1)]


def test_a_tract_fills_every_place_that_it_is_given():
    tract = Tract(squares=((9, 9),), corners=((6, 1), (5, 0)), at=(0, 0), radius=2)
    disc = {(x, y) for x in range(-2, 3) for y in range(-2, 3)} - {(2, 2), (2, -2), (-2, 2), (-2, -2)}
    assert set(tract.filled()) == {(9, 9), (5, 0), (5, 1), (6, 0), (6, 1)} | disc


def test_too_much_terrain_is_refused_without_counting_it_all():
    with pytest.raises(Malformed, match="200,000"):
        check_extent([Tract(corners=((-(10**6), -(10**6)), (10**6, 10**6)))])
