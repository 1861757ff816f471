from random import Random

import hardturn
from tests.conformance.play import any_order, frozen


def test_saving_and_reloading_at_every_question_changes_nothing(scenarios, tmp_path):
    asked = 0
    for number, raw in enumerate(scenarios):
        path, rng = tmp_path / f"{number}.hardturn", Random(number)
        twin = hardturn.loads(raw, number)
        battle = hardturn.loads(raw, number, real_dice=["gm"], save=path)
        for _ in range(30):
            while question := battle.question:
                shown = frozen(battle.state), battle.log()
                battle.close()
                battle = hardturn.load(path)
                assert (battle.question, frozen(battle.state), battle.log()) == (question, *shown)
                battle.answer(question.usual)
                asked += 1
            assert frozen(battle.state) == frozen(twin.state)
            order = any_order(twin, rng)
            assert twin.give(order) == battle.give(order) or battle.question
        battle.close()
    assert asked


def test_undo_restores_each_state_exactly_and_redo_replays_it(scenarios):
    for number, raw in enumerate(scenarios):
        battle, rng = hardturn.loads(raw, number), Random(number)
        states = [frozen(battle.state)]
        for _ in range(40):
            battle.give(any_order(battle, rng))
            states.append(frozen(battle.state))
        log = battle.log()
        for earlier in reversed(states[:-1]):
            battle.undo()
            assert frozen(battle.state) == earlier
        for later in states[1:]:
            battle.redo()
            assert frozen(battle.state) == later
        assert battle.log() == log
