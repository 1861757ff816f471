from random import Random

import pytest

import hardturn
from hardturn.bots import bot_named
from hardturn.core.words import Words
from hardturn.engine.plans import objection
from hardturn.files import catalog
from tests.conformance.play import frozen, positions


def test_random_legal_play_never_raises_and_every_log_line_links_to_a_rule(system, scenarios):
    notes = catalog.rule_notes(system)
    for seed, raw in enumerate(scenarios):
        battle = hardturn.loads(
            raw | {"rules": raw.get("rules", {}) | {"max_rounds": 6}}, seed, auto="random"
        )
        assert battle.result in (*battle.state.sides, "draw", "timeout")
        assert {entry.rule for entry in battle.log()} <= set(notes)


def test_whatever_is_offered_is_legal_and_whatever_is_disabled_is_refused(scenarios):
    for battle, rng in positions(scenarios, every=5):
        view = battle.view()
        options = view.offers() + view.legs()
        assert "end" in [option.order for option in options if not option.why_not]
        for option in rng.sample(options, min(8, len(options))):
            if option.why_not:
                before = frozen(battle.state), battle.head.revision
                with pytest.raises(hardturn.Illegal):
                    battle.give(option.order)
                assert (frozen(battle.state), battle.head.revision) == before
            else:
                battle.give(option.order)
                battle.undo()


def test_a_move_built_leg_by_leg_is_legal(scenarios):
    for battle, rng in positions(scenarios, every=4):
        draft = ""
        for _ in range(5):
            legal = [leg.order for leg in battle.view().legs(draft) if not leg.why_not]
            draft = rng.choice(legal) if legal else draft
        if draft:
            assert battle.give(draft)
            battle.undo()


def test_every_place_in_reach_has_a_legal_route_that_ends_there(scenarios):
    for battle, rng in positions(scenarios, every=4):
        view = battle.view()
        squares = [square for area in view.reach(stunts=True) for square in area.shape.squares]
        for square in rng.sample(squares, min(3, len(squares))):
            routes = view.routes(square)
            assert routes, square
            for route in routes:
                assert not objection(
                    battle.system, view.state, battle.system.parse(view.state, Words(route.order))
                )


def test_the_gm_can_allow_any_order_that_is_not_impossible(scenarios):
    for battle, rng in positions(scenarios, every=5):
        refused = [option for option in battle.offers() + battle.view().legs() if option.why_not]
        for option in rng.sample(refused, min(6, len(refused))):
            try:
                log = battle.give(f"allow {option.order}")
            except hardturn.Illegal:
                continue
            assert any(entry.rule == "gm" for entry in log)
            battle.undo()


@pytest.mark.parametrize("name", ["random", "simple", "tactical"])
def test_a_bot_gives_legal_orders_that_read_back_and_leaves_the_state_alone(system, scenarios, name):
    bot = bot_named(system, name)
    for battle, rng in positions(scenarios, every=2):
        before = frozen(battle.state)
        order, reason = bot(battle.state, rng)
        assert reason
        assert objection(system, battle.state, order) == ""
        assert str(system.parse(battle.state, Words(str(order)))) == str(order)
        assert frozen(battle.state) == before


def test_ace_chooses_from_a_legal_shortlist(system, scenarios):
    tactics = system.tactics()
    for battle, rng in positions(scenarios, orders=20, every=4):
        shortlist = [order for order, _ in tactics.shortlist(battle.state, rng)]
        assert shortlist
        assert not any(objection(system, battle.state, order) for order in shortlist)
        assert all(0 <= tactics.worth(battle.state, side) <= 1 for side in battle.state.sides)
    battle = hardturn.loads(scenarios[-1], seed=1)
    assert battle.give(battle.suggest("ace")[0])


def test_garbled_orders_are_refused_cleanly(system, scenarios):
    rng = Random(0)
    noise = [
        "",
        "0",
        "-1",
        "999999999",
        "1e9",
        "nan",
        '"',
        "at",
        "to",
        "3,4",
        "f0",
        "é",
        "0ft",
        "1.5",
        "=",
        ".",
    ]
    usages = [help.usage for help in (*catalog.order_help(system), *catalog.order_help(None))]
    for battle, _ in positions(scenarios, orders=12, every=6):
        seeds = [option.order for option in battle.offers() + battle.view().legs()] + usages
        vocabulary = [word for text in seeds for word in text.split()] + noise * 4
        for _ in range(60):
            words = rng.choice(seeds).split()
            at = rng.randrange(len(words) + 1)
            words[at : at + rng.randrange(2)] = rng.sample(vocabulary, rng.randrange(3))
            try:
                battle.give(" ".join(words))
            except (hardturn.Malformed, hardturn.Illegal) as refusal:
                assert str(refusal)
            else:
                battle.undo()
