"""The balancer, on curves that are known exactly."""

from random import Random

import pytest

import hardturn
from hardturn.simulation.balancer import Search
from hardturn.simulation.jobs import percentage
from hardturn.simulation.rates import Rate
from hardturn.simulation.runs import seeds_of
from tests.simulation.lists import agrees, joust, rose_wins


def balance(between, target, side="Red", path="Rose.skill"):
    return hardturn.balance(joust(), path, between, side, target, 1500, seed=1, workers=1)


def searched(chance, values, target, seed):
    rng = Random(seed)
    luck = [rng.random() for _ in range(1000)]

    def play(index, first, last):
        return Rate(sum(roll < chance(index) for roll in luck[first:last]), last - first)

    search = Search(play, values, target, len(luck))
    search.run()
    return search


@pytest.mark.parametrize(("side", "skill"), [("Red", 3), ("blue", -5)])
def test_it_finds_the_value_that_the_exact_odds_give(side, skill):
    chance = rose_wins(skill) if side == "Red" else 1 - rose_wins(skill)
    result = balance((-9, 9), float(chance), side)
    assert (result.value, result.reached) == (skill, True)
    assert agrees(result.win_rate * 1500, 1500, chance)


def test_it_confirms_on_fresh_seeds():
    result = balance((-9, 9), 0.5)
    assert not any(seed in seeds_of(1, 1500) for seed in result.confirmation.examples.values())


def test_it_says_when_the_range_cannot_reach_the_target():
    result = balance((-2, 2), 0.95)
    assert (result.value, result.reached) == (2, False)
    assert "The range -2..2 cannot reach 95%" in result.verdict


def test_it_says_when_the_target_falls_between_two_steps():
    result = balance("-8..8:8", 0.3)  # The steps give about 10%, 51% and 83%.
    assert not result.reached
    assert "No value gives 30%: the rate jumps from" in result.verdict


@pytest.mark.parametrize("seed", range(10))
def test_a_wide_range_costs_few_battles(seed):
    def chance(index):
        return index / (index + 3000)

    search = searched(chance, 1_000_000, 0.6, seed)
    assert chance(search.best()) == pytest.approx(0.6, abs=0.05)
    assert search.trials[0].out_of == search.trials[999_999].out_of == 40
    assert sum(rate.out_of for rate in search.trials.values()) < 7000


def test_a_target_that_only_the_middle_reaches():
    search = searched(lambda index: 0.8 - abs(index - 40) / 50, 81, 0.6, 1)
    assert search.best() in (29, 30, 31)


@pytest.mark.parametrize(("target", "good"), [(1, range(80, 101)), (0, range(21))])
def test_targets_of_always_and_never(target, good):
    assert searched(lambda index: (index - 20) / 60, 101, target, 1).best() in good


@pytest.mark.parametrize(("text", "share"), [("60", 0.6), (" 60 % ", 0.6), ("62,5", 0.625), ("0.5%", 0.005)])
def test_a_target_as_typed(text, share):
    assert percentage(text) == pytest.approx(share)


@pytest.mark.parametrize("text", ["0.5", "101", "-5", "half", "nan", ""])
def test_a_target_that_is_ambiguous_or_impossible(text):
    with pytest.raises(hardturn.Malformed, match="percentage"):
        percentage(text)
