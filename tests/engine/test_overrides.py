from fractions import Fraction

import msgspec
import pytest

import hardturn
from tests.engine.lists import joust, told

pytestmark = pytest.mark.usefixtures("jousting")
BRIAR = {"name": "St. Briar", "side": "Blue", "at": [5, 0]}


def test_set_reaches_the_state_the_sheet_and_the_rules():
    battle = joust(BRIAR)
    for order in (
        "set st. briar.HP 4",
        'set "St. Briar".max_hp = 30',
        "set Rose.speed to 9",
        "set rules.max-rounds 5",
    ):
        battle.give(order)
    briar = battle.state.knights["St. Briar"]
    assert (briar.hp, briar.sheet.hp, battle.state.rules.max_rounds) == (4, 30, 5)
    battle.give("ride 9")
    assert battle.state.knights["Rose"].sheet.speed == 9


@pytest.mark.parametrize(
    ("order", "says"),
    [
        ("set Rose.hq 3", 'Did you mean "hp"|Choose'),
        ("set Rse.hp 3", 'Did you mean "Rose"'),
        ("set Rose.hp lots", "Expected a number"),
        ("set Rose.name Lily", "cannot change"),
        ("set Rose", "Write `set NAME.KEY VALUE`"),
        ("add Thorn side=Red at=1,1", "already"),
        ("add Lily side=Red", '"at" is missing'),
        ("remvoe Rose", 'Did you mean "remove"'),
        ("effect Hex on Rose +1 luck", "Choose skill"),
    ],
)
def test_a_wrong_override_says_what_would_be_right(order, says):
    with pytest.raises(hardturn.Refused, match=says):
        joust().give(order)


def test_removing_combatants_neither_skips_nor_repeats_a_turn():
    battle = joust(BRIAR, {"name": "Lily", "side": "Red", "at": [7, 0]})
    battle.give("end")
    battle.give("remove Rose")
    battle.give("end")
    assert battle.acting == "St. Briar"
    battle.give("remove St. Briar")
    assert (battle.acting, battle.round) == ("Lily", 1)


def test_adding_a_combatant_leaves_the_turn_as_it_was():
    battle = joust(faces=[20])
    battle.give("ride 1")
    battle.give("add Lily like=champion side=red at=3,0")
    assert (battle.acting, battle.state.rode, battle.units["Lily"]) == (
        "Rose",
        True,
        {"side": "Red", "at": (3, 0), "hp": 16, "conditions": []},
    )


def test_the_gm_can_allow_an_illegal_order_but_not_an_impossible_one():
    battle = joust()
    assert told(battle.give("allow ride 9"))[0] == "The GM allows Rose to `ride 9`."
    with pytest.raises(hardturn.Illegal):
        battle.give("allow strike Rose")


def test_surrender_finish_and_resume():
    battle = joust()
    battle.give("surrender blue")
    assert (battle.result, battle.acting) == ("Red", None)
    with pytest.raises(hardturn.Illegal, match="over"):
        battle.give("ride 1")
    battle.give("resume")
    assert (battle.result, battle.acting) == (None, "Rose")
    battle.give("finish")
    battle.give("set Rose.hp 3")
    assert battle.result == "draw"


def test_healing_the_fallen_reopens_a_battle():
    battle = joust()
    battle.give("damage 10 to Thorn")
    assert battle.result == "Red"
    battle.give("heal 4 to Thorn")
    assert (battle.result, battle.units["Thorn"]["hp"]) == (None, 4)


def test_one_damage_roll_is_halved_for_those_who_save():
    battle = joust(faces=[15, 14, 3, 4])
    battle.give("damage 2d6 fire to Rose and Thorn save reflex dc 15")
    assert [unit["hp"] for unit in battle.units.values()] == [7, 3]


def test_an_effect_shows_in_odds_and_rolls_and_expires_on_its_count():
    battle = joust()
    battle.give("end")
    battle.give("effect Blessed on Rose +4 skill for 1 round")
    battle.give("end")
    assert battle.preview("check Rose balance dc 15").outcomes["Rose succeeds"] == Fraction(1, 2)
    assert "+ 4 Blessed" in battle.give("check Rose balance 15")[1].text
    assert battle.units["Rose"]["conditions"] == ["blessed"]
    assert told(battle.give("end"))[-1] == "Rose is no longer under Blessed."
    battle.undo()
    assert battle.units["Rose"]["conditions"] == ["blessed"]


def test_a_hidden_unit_is_in_no_byte_of_a_players_view_until_it_attacks():
    ghost = {"name": "Ghost", "side": "Blue", "at": [2, 0], "hidden": True}
    battle = joust(ghost, control={"Red": "player Ana"})

    def seen():
        view = battle.view("player:Ana")
        return msgspec.json.encode([view.scene(), view.log(), view.initiative(), view.trails(), view.acting])

    with pytest.raises(hardturn.Malformed) as refusal:
        battle.give("strike Ghos", "player:Ana")
    assert "Ghost" not in str(refusal.value)
    for order in ("end", "end", "ride -1", "set Ghost.hp 7"):
        battle.give(order)
        assert b"Ghost" not in seen()
    battle.give("strike Rose")
    assert b"Ghost is revealed" in seen()


def test_a_player_sees_no_enemy_figures():
    battle = joust(control={"Red": "player Ana"}, faces=[15, 3, 3])
    battle.give("set Thorn.skill 7")
    battle.give("strike Thorn")
    view = battle.view("player:Ana")
    assert told(view.log())[-5:] == [
        "The GM sets Thorn.skill.",
        "Rose, strike at Thorn: 15 vs DC 11, succeeds.",
        "Thorn, parry: 10 vs DC 16, fails.",
        "Rose, lance: 1d8 (3) = 3.",
        "Thorn takes 3 damage.",
    ]
    assert [(token.hp, token.health) for token in view.scene().tokens] == [(10, 1), (None, 0.75)]
    with pytest.raises(hardturn.Forbidden):
        view.card("Thorn")


def test_a_vessel_cannot_be_hidden_from_a_boarder():
    battle = hardturn.load("duel", seed=1)
    battle.give("add Stowaway kind=crew aboard=Gull side=Pirates")
    with pytest.raises(hardturn.Refused, match="an enemy, Stowaway, is aboard"):
        battle.give("hide Gull")
