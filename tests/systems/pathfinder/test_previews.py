"""Odds of long runs of blows, against the same rules with no branches merged."""

from fractions import Fraction

import pytest

from hardturn.core import odds
from tests.systems.pathfinder.staging import ours, stage, theirs, walker


def bank(count, **target):
    guns = {"like": "light-ballista", "name": "Guns", "count": count, "damage": "2d8"}
    return stage(ours("galley", weapon=[guns]), theirs("keelboat", at=(20, 0), speed=10, **target))


@pytest.mark.parametrize(
    ("staged", "order"),
    [
        (lambda: bank(3, damage=290), "fire Guns at Theirs"),
        (lambda: bank(3, damage=595), "fire Guns at Theirs"),
        (lambda: bank(3, part_damage=[["sails", 45]]), "fire Guns at Theirs sails"),
        (lambda: bank(3), "fire Guns at Theirs crew"),
        (lambda: bank(3), "fire Guns at Bob"),
        (lambda: stage(ours("steam-giant", speed=20), creatures=[walker((0, 4), hp=60)]), "drift"),
        (lambda: stage(ours("steam-giant", speed=20), creatures=[walker((0, 5), hp=30)]), "keep rush"),
    ],
)
def test_merging_branches_changes_no_odds(staged, order, monkeypatch):
    merged = staged().preview(order)
    monkeypatch.setattr(odds._OddsTable, "converge", lambda *_: None)
    apart = staged().preview(order)
    assert "unexplored" not in apart.outcomes
    assert (merged.outcomes, merged.damage) == (apart.outcomes, apart.damage)


def test_a_bank_of_ten_is_explored_in_full():
    battle = bank(10)
    preview = battle.preview("fire Guns at Theirs")
    assert "unexplored" not in preview.outcomes
    assert preview.outcomes["misses"] == (1 - preview.checks[0].chance) ** 10 > Fraction(0)
