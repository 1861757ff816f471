"""Simulated rates against odds worked out by hand."""

from fractions import Fraction

import pytest

import hardturn
from hardturn.simulation.rates import Rate, Shift, percent
from tests.simulation.lists import agrees, joust, rose_wins, unhorses

N = 3000


def simulate(scenario, battles=N, **options):
    return hardturn.simulate(scenario, battles, seed=1, workers=1, **options)


@pytest.mark.parametrize("skill", [0, 4, -6])
def test_win_rates_and_deaths(skill):
    result = simulate(joust({"skill": skill}))
    assert agrees(result.outcomes["Red"], N, rose_wins(skill))
    deaths = {fate.name: fate.causes for fate in result.characters}
    assert deaths == {"Rose": {"lance": result.outcomes["Blue"]}, "Thorn": {"lance": result.outcomes["Red"]}}


def test_length_turns_and_damage():
    result, blow = simulate(joust()), unhorses(0, 0)
    assert agrees(result.tally.last_rounds[1], N, 1 - (1 - blow) ** 2)
    assert result.tally.turns / N == pytest.approx(float(1 / blow), abs=0.15)
    assert sum(result.damage.values()) / N == pytest.approx(4.5, abs=0.17)  # One d8 ends each battle.


def test_wins_draws_and_timeouts_add_up():
    result = simulate(joust(rules={"max_rounds": 1}))
    assert list(result.outcomes) == ["Red", "Blue", "draw", "timeout"]
    assert sum(result.outcomes.values()) == result.battles == N
    assert agrees(result.outcomes["timeout"], N, Fraction(5, 8) ** 2)
    assert "reach the round limit" in result.verdict


def test_a_turn_with_no_move_and_no_die_is_not_counted():
    still = {"speed": 0}
    assert simulate(joust(still, still | {"at": [9, 0]}), 5).tally.turns == 0
    # Rose alone rides, one square in each of three rounds.
    riding = joust({"speed": 1}, still | {"at": [9, 0]}, rules={"max_rounds": 3})
    assert simulate(riding, 5).tally.turns == 15


def test_chances_from_a_battle_in_progress():
    battle = hardturn.loads(joust(), faces=[20, 1])
    assert agrees(simulate(battle).outcomes["Red"], N, rose_wins(first=1))
    battle.supply([1])
    battle.give("strike Thorn")
    assert agrees(simulate(battle).outcomes["Red"], N, rose_wins(first=0))
    assert agrees(simulate(battle, changes={"rose.skill": 4}).outcomes["Red"], N, rose_wins(4, first=0))


def test_a_comparison_finds_the_true_difference():
    result = hardturn.compare(joust(), {"Rose.skill": 2}, battles=N, seed=1, workers=1)
    low, high = result.shift(1, "Red").interval()
    assert low < rose_wins(2) - rose_wins(0) < high
    # Played on different seeds, the interval would be five points wide.
    assert high - low < 0.035
    assert "helps Red" in result.verdict


def test_a_change_that_cannot_matter_changes_no_battle():
    result = hardturn.compare(joust(), {"Rose.speed": 9}, battles=200, seed=1, workers=1)
    assert result.shift(1, "Red") == Shift(0, 0, 200)
    assert "no clear difference" in result.verdict


def test_a_sweep_follows_the_exact_curve():
    result = hardturn.sweep(joust(), "Rose.skill", "-4..4:4", 1000, seed=1, workers=1)
    assert [one.label for one in result.variants] == ["Rose.skill=-4", "Rose.skill=0", "Rose.skill=4"]
    for one, skill in zip(result.variants, (-4, 0, 4), strict=True):
        assert agrees(one.outcomes["Red"], 1000, rose_wins(skill))
    assert result.verdict.endswith("The most even is Rose.skill=0.")


@pytest.mark.parametrize("rate", [Rate(81, 263), Rate(1, 29), Rate(999, 1000)])
def test_an_interval_ends_where_the_count_is_just_too_surprising(rate):
    for bound in rate.interval():
        errors = abs(rate.share - bound) / (bound * (1 - bound) / rate.out_of) ** 0.5
        assert errors == pytest.approx(1.96, abs=0.001)


def test_no_wins_is_not_no_chance():
    assert Rate(0, 20).interval() == pytest.approx((0, 1.96**2 / (20 + 1.96**2)), abs=1e-4)
    assert [percent(share) for share in (0, 1e-5, 0.99999, 1)] == ["0.0%", "<0.1%", ">99.9%", "100.0%"]
