import pytest

from hardturn.core import grid


def test_a_long_hull_turns_about_its_middle():
    assert set(grid.hull((5, 5), "N", (3, 1))) == {(5, 4), (5, 5), (5, 6)}
    assert set(grid.hull((5, 5), "NE", (3, 1))) == {(4, 4), (5, 5), (6, 6)}
    assert set(grid.hull((5, 5), "W", (3, 1))) == {(4, 5), (5, 5), (6, 5)}


@pytest.mark.parametrize("facing", grid.FACINGS)
def test_a_hull_keeps_its_number_of_squares(facing):
    assert len(set(grid.hull((0, 0), facing, (7, 4)))) == 28


def test_a_square_on_the_line_is_in_both_arcs():
    arcs = [arc for arc in grid.ARC_TURNS if grid.in_arc((0, 0), "N", arc, (2, 2))]
    assert arcs == ["front", "starboard"]
    assert [arc for arc in grid.ARC_TURNS if grid.in_arc((0, 0), "NE", arc, (-1, 3))] == ["port"]


@pytest.mark.parametrize("corner", [(4, 4), (-4, 4), (4, -4), (-4, -4)])
def test_diagonals_count_the_same_in_every_direction(corner):
    assert grid.distance((0, 0), corner, "alternating") == 6
    assert grid.distance((0, 0), corner, "flat") == 4
