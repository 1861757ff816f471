from collections import Counter
from random import Random

import pytest

import hardturn
from hardturn.core import odds
from hardturn.core.state import clone
from hardturn.core.table import QuickTable
from hardturn.core.words import Words
from hardturn.files import scenarios as scenario_files
from tests.conformance import tournament
from tests.conformance.play import any_order, frozen, positions

SAMPLES = 400


class Sampler(QuickTable):
    def __init__(self, random):
        super().__init__(random, timed=False)
        self.consequences = []

    def outcome(self, label):
        self.consequences.append(label)


def test_odds_sum_to_one_and_agree_with_sampling(system, scenarios):
    random, compared = Random(1).random, 0
    for battle, rng in positions(scenarios, orders=60, every=2):
        text = any_order(battle, rng)
        before = frozen(battle.state), battle.head.dice_generator
        outcomes = battle.view().preview(text, work=300).outcomes
        assert sum(outcomes.values()) == 1
        assert (frozen(battle.state), battle.head.dice_generator) == before
        if len(outcomes) == 1 or odds.UNEXPLORED in outcomes:
            continue
        compared += 1
        order, seen = system.parse(battle.state, Words(text)), Counter()
        for _ in range(SAMPLES):
            table = Sampler(random)
            system.resolve(table, clone(battle.state), order)
            seen[odds.label(table.consequences)] += 1
        assert set(seen) <= set(outcomes), text
        for label, chance in outcomes.items():
            spread = (SAMPLES * chance * (1 - chance)) ** 0.5
            assert abs(seen[label] - SAMPLES * chance) <= 5 * spread + 2, (text, label)
    assert compared


@pytest.mark.parametrize("bot", ["random", "simple", "tactical"])
def test_live_and_simulated_play_agree_given_the_same_dice(scenarios, bot):
    for seed, raw in enumerate(scenarios):
        raw = raw | {"rules": raw.get("rules", {}) | {"max_rounds": 6}}
        simulated, _ = tournament.battle(scenario_files.checked(raw), bot, seed)
        assert frozen(hardturn.loads(raw, seed, auto=bot).state) == frozen(simulated)


def test_a_seed_gives_the_same_log_whatever_was_played_between(scenarios):
    short = [raw | {"rules": raw.get("rules", {}) | {"max_rounds": 3}} for raw in scenarios]
    first, again = ([hardturn.loads(raw, 7, auto=True).log() for raw in short] for _ in range(2))
    assert first == again
