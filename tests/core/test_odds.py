import itertools
from collections import Counter
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from hardturn.core import dice, odds
from hardturn.core.rolls import Harm, Roll
from hardturn.core.table import Table


def test_a_check_has_two_branches_not_twenty():
    runs = []

    def step(table):
        runs.append(1)
        table.outcome("climbs" if table.check(Roll("A", "climb", "", [(4, "skill")], 20)) else "stalls")

    found = odds.explore(step)
    assert found.outcomes == {"stalls": Fraction(3, 4), "climbs": Fraction(1, 4)}
    assert [(check.needs, check.chance) for check in found.checks] == [
        ("1d20 + 4 skill vs DC 20", Fraction(1, 4))
    ]
    assert len(runs) == 2


def test_naturals_decide_whatever_the_bonus():
    assert odds.chance(Roll("", "", "", [(50, "")], 10, naturals=True)) == Fraction(19, 20)
    assert odds.chance(Roll("", "", "", [(-50, "")], 10, naturals=True)) == Fraction(1, 20)
    assert odds.chance(Roll("", "", "", [(50, "")], 10)) == 1


def test_damage_branches_on_consequences_and_reports_its_mean():
    runs = []

    def step(table):
        runs.append(1)
        (lost,) = table.damage(Roll("", "", "", dice=dice.parse("2d6")), Harm("Hulk", (11,)))
        table.outcome("destroyed" if lost >= 11 else "survives")

    found = odds.explore(step)
    assert found.outcomes == {"survives": Fraction(33, 36), "destroyed": Fraction(3, 36)}
    assert found.damage == {"Hulk": 7}
    assert len(runs) == 2


class Scripted(Table):
    def __init__(self, faces):
        self.faces, self.consequences = iter(faces), []

    def throw(self, roll):
        return next(self.faces)

    def outcome(self, label):
        self.consequences.append(label)


volleys = st.lists(
    st.tuples(st.sampled_from(["a", "b", "ab", "ba", "bc"]), st.integers(0, 3)), min_size=1, max_size=4
)


@settings(max_examples=60, deadline=None)
@given(volleys, st.tuples(*[st.integers(1, 12)] * 3), st.booleans())
def test_several_hits_in_one_step_match_trying_every_face(volley, starting_hp, converging):
    def step(table):
        hp = dict(zip("abc", starting_hp, strict=True))
        for blow, (victims, hardness) in enumerate(volley):
            if converging:
                likeness = blow, hp["a"] > 0, hp["a"] > -3, hp["b"], hp["c"]
                table.converge("a", lambda likeness=likeness: likeness)
            harms = [
                Harm(v, (hp[v], hp[v] + 3), lambda total, h=hardness: max(0, total - h)) for v in victims
            ]
            taken = table.damage(Roll("", "", "", dice=dice.parse("1d6")), *harms)
            for victim, lost in zip(victims, taken, strict=True):
                hp[victim] -= lost
                table.outcome(f"{victim} hurt" if lost else f"{victim} unhurt")
        for victim, left in hp.items():
            table.outcome(f"{victim} {'up' if left > 0 else 'down' if left > -3 else 'dead'}")

    tried = Counter()
    for faces in itertools.product(range(1, 7), repeat=len(volley)):
        step(table := Scripted(faces))
        tried[odds.label(table.consequences)] += Fraction(1, 6 ** len(volley))
    assert odds.explore(step).outcomes == tried


def test_past_the_work_limit_the_rest_is_unexplored():
    def step(table):
        for coin in range(30):
            table.outcome(f"{coin} {table.check(Roll('', '', '', dc=11))}")

    outcomes = odds.explore(step, work=8).outcomes
    assert outcomes["unexplored"] == 1 - Fraction(8, 2**30)
    assert sum(outcomes.values()) == 1
