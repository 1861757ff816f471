"""Random sittings: orders, answers, edits, undo and reloading in any order, against a plain record."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

import hardturn
from hardturn.core.errors import Refused, RuleFault
from hardturn.core.names import quoted

SCENARIOS = ("duel", "sky-raid", "chariot-race", "road-war", "dogfight")


def standing(battle):
    return msgspec.json.encode((battle.state, battle.question, battle.head.cursor, battle.head.waiting))


def an_order(battle, random):
    if battle.question:
        battle.answer(random.choice([*battle.question.options, "", "", "3", "21"]))
    else:
        battle.give(random.choice([battle.suggest("random")[0], battle.suggest("simple")[0], "end"]))


def an_edit(battle, random):
    name = quoted(random.choice([figure.name for figure in battle.state.figures()] or ["Nobody"]))
    side = quoted(random.choice(list(battle.state.sides)))
    edits = (
        f"set {name}.hp {random.randint(-5, 40)}",
        f"hide {name}",
        f"reveal {name}",
        f"remove {name}",
        f"damage 3d6 to {name}",
        f"heal 2d6 to {name}",
        f"effect Blessed on {name} +1 attack for 1 round",
        f"surrender {side}",
        "resume",
        "nonsense",
    )
    battle.give(random.choice(edits))


def a_change_of_seat(battle, random):
    first, *others = battle.state.sides  # One side stays the GM's, so that bots do not play it all out.
    battle.control(random.choice(others or [first]), random.choice(["gm", "player Ana", "bot simple"]))


def a_change_of_dice(battle, random):
    battle.use_real_dice(random.random() < 0.8, random.choice(["gm", "player:Ana"]))


def an_undo(battle, random):
    battle.undo()


def a_redo(battle, random):
    battle.redo()


def undo_and_redo(battle, random):
    before = standing(battle)
    battle.undo()
    battle.redo()
    assert standing(battle) == before


def a_look(battle, random):
    view = battle.view(random.choice(["gm", "player:Ana", "spectator"]))
    view.scene(), view.log(), view.trails(), view.offers(), battle.summary()


DOINGS = (
    *[an_order] * 6,
    *[an_edit] * 3,
    *[an_undo, a_redo, undo_and_redo] * 2,
    a_change_of_seat,
    a_change_of_dice,
    a_look,
)


def sit(scenario, seed, path, length):
    random = Random(seed)
    battle = hardturn.load(scenario, seed, ask=True, real_dice=["gm"] * (seed % 2), save=path)
    for _ in range(length):
        before, doing = standing(battle), random.choice(DOINGS)
        try:
            doing(battle, random)
        except RuleFault:
            raise
        except Refused:
            assert standing(battle) == before, f"a refusal of {doing.__name__} changed the battle"
        assert battle.question or not battle.head.waiting, f"{doing.__name__} left an order hanging"
        if doing in (an_undo, a_redo):
            battle.proceed()  # They may stop at a turn that has since been given to a bot.
        assert not battle.bot_due(), f"{doing.__name__} left the table waiting for a bot"
        if random.random() < 0.15:
            before = standing(battle)
            battle.close()
            battle = hardturn.load(path)
            assert standing(battle) == before, f"reloading after {doing.__name__} changed the battle"
    with battle, suppress(Refused):
        battle.start(auto="simple", ask=False)
    assert battle.result or not battle.acting, "bots could not finish the battle"


@pytest.mark.parametrize(("seed", "scenario"), list(enumerate(SCENARIOS)))
def test_no_sitting_loses_a_step_or_sticks(scenario, seed, tmp_path):
    sit(scenario, seed, tmp_path / "sitting.hardturn", length=60)
