import dataclasses

import pytest

import hardturn
from tests.engine.lists import joust, told

pytestmark = pytest.mark.usefixtures("jousting")


def test_every_roll_shows_its_arithmetic():
    battle = joust(faces=[9, 3, 5])
    battle.give("set Rose.skill 2")
    assert told(battle.give("strike thorn")) == [
        "Rose, strike at Thorn: 9 + 2 skill = 11 vs DC 11, succeeds.",
        "Thorn, parry: 3 vs DC 16, fails.",
        "Rose, lance: 1d8 (5) = 5.",
        "Thorn takes 5 damage (5 hp left).",
    ]


def test_real_dice_are_asked_for_out_of_turn_from_the_right_seat():
    battle = joust(control={"Red": "player Ana", "Blue": "player Bo"}, real_dice=["player Ana", "player Bo"])
    battle.give("strike Thorn", "player:Ana")
    battle.answer("14", "player:Ana")
    assert (battle.question.who, battle.question.kind) == ("Thorn", "choice")
    assert battle.view("player:Ana").question is None
    with pytest.raises(hardturn.Forbidden):
        battle.answer("no", "player:Ana")
    battle.answer("y", "player:Bo")
    battle.answer("2", "gm")
    battle.answer("=7", "player:Ana")
    assert battle.units["Thorn"]["hp"] == 3


@pytest.mark.parametrize("typed", ["21", "0", "=25", "3 4", "banana"])
def test_an_impossible_face_is_refused_and_asked_again(typed):
    battle = joust(real_dice=["gm"])
    battle.give("strike Thorn")
    question = battle.question
    with pytest.raises(hardturn.Malformed):
        battle.answer(typed)
    assert battle.question == question


def test_a_refused_step_gives_back_its_faces():
    battle = joust(faces=[15, 3, 9])
    with pytest.raises(hardturn.Malformed, match="lance"):
        battle.give("strike Thorn")
    assert (battle.faces_left, battle.units["Thorn"]["hp"], battle.state.struck) == (3, 10, False)


def test_undo_takes_back_one_answer_at_a_time_and_redo_returns_them():
    battle = joust(real_dice=["gm"])
    battle.give("strike Thorn")
    battle.answer("14")
    battle.answer("yes")
    prompts = [battle.question.prompt]
    for _ in range(2):
        assert battle.undo() == "the last answer"
        prompts.append(battle.question.prompt)
    assert [prompt.split(":")[0] for prompt in prompts] == ["parry", "Parry?", "strike at Thorn"]
    assert (battle.undo(), battle.question) == ("`strike Thorn`", None)
    for prompt in reversed(prompts):
        battle.redo()
        assert battle.question.prompt == prompt


def test_a_gm_edit_restarts_a_paused_step_and_keeps_its_dice():
    battle = joust(real_dice=["gm"])
    battle.give("strike Thorn")
    battle.answer("11")
    log = told(battle.give("set Rose.skill -1"))
    assert battle.question is None
    assert log[-1] == "Rose, strike at Thorn: 11 - 1 skill = 10 vs DC 11, fails."


def test_a_paused_order_that_an_edit_makes_illegal_is_dropped():
    battle = joust(real_dice=["gm"])
    battle.give("strike Thorn")
    assert "is dropped" in told(battle.give("set Thorn.at 9,0"))[-1]
    assert (battle.question, battle.state.struck) == (None, False)


def test_ending_a_turn_runs_bots_and_undo_goes_back_to_the_person():
    battle = joust(control={"Blue": "bot"}, faces=[15, 2, 4])
    battle.give("end")
    assert (battle.acting, battle.round, battle.units["Rose"]["hp"]) == ("Rose", 2, 6)
    assert battle.undo() == "`end`"
    assert (battle.acting, battle.round, battle.units["Rose"]["hp"]) == ("Rose", 1, 10)
    battle.redo()
    assert (battle.round, battle.units["Rose"]["hp"]) == (2, 6)


def test_a_bots_step_pauses_for_a_persons_reaction_and_undo_and_redo_cross_it():
    battle = joust(control={"Blue": "bot"}, faces=[15], ask=True)
    battle.give("end")
    assert battle.question.who == "Rose"
    battle.undo()
    assert (battle.question, battle.acting) == (None, "Rose")
    battle.redo()
    assert battle.question.who == "Rose"


def test_undo_does_not_rewind_the_generator():
    battle, first_rolls = joust(), set()
    for _ in range(8):
        first_rolls.add(battle.give("strike Thorn")[0].text)
        battle.undo()
    assert len(first_rolls) > 1


def test_undo_at_the_start_and_redo_after_a_new_order_say_so():
    battle = joust()
    with pytest.raises(hardturn.Illegal, match="nothing to undo"):
        battle.undo()
    battle.give("ride 1")
    battle.undo()
    battle.give("ride 2")
    with pytest.raises(hardturn.Illegal, match="nothing to redo"):
        battle.redo()


def test_a_player_acts_and_undoes_only_for_themselves():
    battle = joust(control={"Red": "player Ana", "Blue": "player Bo"})
    for order, seat in (
        ("ride 1", "player:Bo"),
        ("set Rose.hp 99", "player:Ana"),
        ("allow ride 9", "player:Ana"),
    ):
        with pytest.raises(hardturn.Forbidden):
            battle.give(order, seat)
    battle.give("ride 1", "player:Ana")
    for seat in ("player:Bo", "spectator"):
        with pytest.raises(hardturn.Forbidden):
            battle.undo(seat)
    assert battle.undo("player:Ana") == "`ride 1`"


def test_only_a_battle_between_bots_times_out():
    apart = {"name": "Far", "side": "Green", "at": [9000, 0]}
    battle = joust(apart, top={"rules": {"max_rounds": 2}})
    for _ in range(9):
        battle.give("end")
    assert (battle.round, battle.result) == (4, None)
    bots = joust(apart, top={"rules": {"max_rounds": 2}}, auto=True)
    assert (bots.round, bots.result) == (2, "timeout")


def test_a_bot_can_finish_a_persons_turn_as_one_thing_to_undo():
    battle = joust()
    battle.let_bot_play()
    assert battle.acting == "Thorn"
    battle.undo()
    assert (battle.acting, battle.state.struck) == ("Rose", False)


def test_a_fault_in_a_rule_loses_only_that_step():
    def broken(table, state, order):
        state.knights["Rose"].hp = 1
        raise ZeroDivisionError("oops")

    battle = joust()
    battle.give("ride 1")
    sound, battle.system = battle.system, dataclasses.replace(battle.system, resolve=broken)
    with pytest.raises(hardturn.RuleFault, match="report"):
        battle.give("end")
    battle.system = sound
    assert (battle.units["Rose"]["hp"], battle.units["Rose"]["at"]) == (10, (1, 0))
    battle.give("end")
    assert battle.acting == "Thorn"
