import base64
import html
import json
import re
import zlib

import pytest

from hardturn import Illegal, Malformed
from hardturn.api.battle import open_battle
from hardturn.api.keepsakes import cards, recap, replay
from hardturn.drawing.cards import house_rules
from hardturn.files import catalog
from tests.drawing.skirmish import fought, skirmish


def film(page):
    return zlib.decompress(base64.b64decode(re.search(r'id="film".*?>(.*?)<', page)[1])).decode()


def names_on(page):
    return sorted(html.unescape(name) for name in re.findall(r"<h3>(.*?)</h3>", page))


@pytest.mark.parametrize("name", catalog.example_names())
def test_every_vessel_and_character_gets_a_card_and_every_rule_a_note(name):
    with open_battle(name) as battle:
        page = cards(name)
        assert names_on(page) == sorted(figure.name for figure in battle.state.figures())
        notes = catalog.rule_notes(battle.system, with_engine=False).values()
    for note in notes:
        assert (f'<b>{note.title}.</b> <span class="tag">stand-in' in html.unescape(page)) == note.stand_in
        assert f"<b>{note.title}.</b>" in html.unescape(page)


def test_house_rules_are_the_settings_that_differ():
    assert house_rules(skirmish().state.rules) == []
    rules = skirmish(rules={"hazard_dc": 12, "max_rounds": 30, "attack": {"turns": 3}}).state.rules
    assert {rule[:3] for rule in house_rules(rules)} == {
        ("hazard_dc", "12", "10"),
        ("attack.turns", "3", "2"),
    }


def test_one_side_s_cards_say_nothing_of_another():
    page = cards(skirmish(ghost=True), side="pirates")
    assert names_on(page) == ["Bo", "Hulk"]
    assert "Ghost" not in page


def test_a_hidden_vessel_and_its_crew_are_marked_to_be_kept_back():
    assert cards(skirmish(ghost=True)).count("hidden: keep back") == 2


def test_a_recap_tells_the_rounds_the_result_and_the_casualties():
    story = recap(fought(skirmish()))
    assert "**Victory to Traders: no other side can fight on.** The battle lasted 3 rounds." in story
    assert "### Round 1\n\n- **Hulk is down to half strength.**" in story
    assert "*Round 2: nothing decisive.*" in story
    assert "### Round 3\n\n- **Hulk is out of the fight.**" in story
    assert "| Hulk | Pirates | 3 | destroyed |" in story


def test_a_recap_leaves_out_what_was_undone():
    battle = fought(skirmish())
    battle.undo()
    assert "The battle is not over." in recap(battle)
    assert recap(battle).endswith("## Casualties\n\nNone.\n")


def test_only_a_unit_s_own_side_and_the_gm_get_its_figures():
    battle = fought(skirmish())
    battle.control("Traders", "player Kim")
    assert "of 17" not in recap(battle) + film(replay(battle))
    assert "8 of 17" in recap(battle, "GM")
    assert "17 of 17" in recap(battle, "player kim")
    assert "8 of 17" not in recap(battle, "player kim")


def test_a_hidden_unit_leaves_no_trace_in_what_is_shared():
    plain, haunted = fought(skirmish()), fought(skirmish(ghost=True, about="Ghost lies in wait."))
    assert recap(haunted) == recap(plain)
    assert film(replay(haunted)) == film(replay(plain))
    assert "Ghost" not in replay(haunted)
    assert "Ghost" in recap(haunted, "gm") and "Ghost" in film(replay(haunted, "gm"))


def test_a_replay_has_a_frame_for_the_start_and_each_turn_in_which_something_happened():
    frames = json.loads(film(replay(fought(skirmish()))))["frames"]
    assert [frame["round"] for frame in frames] == [0, 1, 2, 3]
    assert list(frames[1]["moves"].values()) == [[[0, 0, 0], [0, -48, 0]]]


def test_names_stay_text():
    battle = fought(skirmish("<b>Gull|*</b>", title="</title><b>"))
    assert "<b>Gull" not in cards(battle) + replay(battle) + film(replay(battle)).split('"frames"')[0]
    assert "</title><b>" not in cards(battle) + replay(battle)
    assert r"| \<b\>Gull\|\*\</b\> | Ana |" in recap(battle)


def test_a_scenario_that_was_never_played_has_no_story():
    with pytest.raises(Illegal, match="has not begun"):
        recap("dogfight")


def test_an_unknown_seat_is_refused():
    with pytest.raises(Malformed, match="spectator"):
        replay(skirmish(), "player Nobody")
