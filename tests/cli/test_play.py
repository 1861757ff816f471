import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

import hardturn
from hardturn.cli.prompt import OrderCompleter
from hardturn.cli.session import Session
from tests.cli.running import run

pytestmark = pytest.mark.usefixtures("jousting")


def scripted(orders, *arguments, battle="tilt", faces="15,5"):
    return run("play", battle, "--orders", "-", "--faces", faces, *arguments, stdin=orders)


def test_orders_previews_and_faces_reach_the_json():
    orders = "# Rose charges\n\nride 3\nodds strike Thorn  # first, the odds\nstrike thorn\nend\n"
    shown = scripted(orders, "--json", faces="15,5,11,2,6,20").json
    assert (shown["round"], shown["acting"], shown["result"], shown["faces_left"]) == (1, "Thorn", None, 1)
    assert shown["units"]["Thorn"]["hp"] == 10
    # She hits half the time, and he parries 9 times in 20.
    assert shown["previews"][0]["outcomes"] == {"misses": "1/2", "hits": "11/40", "parried": "9/40"}


def test_an_illegal_order_stops_the_run_and_names_its_line(tmp_path):
    save = tmp_path / "tilt.hardturn"
    ran = scripted("ride 1\n\nride 1\n", "--json", "--save", save)
    assert (ran.status, ran.out) == (2, "")
    assert "line 3 (ride 1): Rose has ridden this turn. Strike, or end the turn." in ran.err
    assert run("show", save, "--json").json["units"]["Rose"]["at"] == [1, 0]


def test_a_battle_that_a_person_plays_is_saved_by_default(tmp_path, monkeypatch):
    monkeypatch.setenv("HARDTURN_HOME", str(tmp_path))
    run("play", "tilt", "--auto")
    assert not list(tmp_path.rglob("*.hardturn"))
    ran = run("play", "tilt", "--faces", "15,5", stdin="ride 9\nride 2\nquit\n")
    (save,) = tmp_path.rglob("*.hardturn")
    assert str(save) in ran.err
    assert "at most 3 squares" in ran.out
    assert scripted("undo", "--json", battle=save).json["units"]["Rose"]["at"] == [0, 0]


def test_a_save_resumes_in_the_middle_of_a_step(tmp_path):
    save = tmp_path / "tilt.hardturn"
    run("play", "tilt", "--real-dice", "--save", save, stdin="15\n5\nride 3\nstrike Thorn\n21\n14\n")
    assert run("show", save, "--json").json["question"]["prompt"] == "Parry?"
    assert run("play", save, "--json", stdin="no\n8\n").json["units"]["Thorn"]["hp"] == 8


def test_auto_on_a_save_can_be_undone_back_to_the_person(tmp_path):
    save = tmp_path / "tilt.hardturn"
    scripted("ride 1", "--save", save)
    assert run("play", save, "--auto", "--json").json["result"] in ("Red", "Blue")
    shown = scripted("undo", "--json", battle=save).json
    assert (shown["acting"], shown["result"]) == ("Rose", None)


@pytest.mark.parametrize(
    "arguments",
    [
        ("play", "nowhere"),
        ("play", "nowhere.toml"),
        ("play", "nowhere.hardturn"),
        ("play", "tilt", "--auto", "--faces", "21"),
        ("play", "tilt", "--auto", "--faces", "x"),
        ("play", "tilt", "--auto", "--bot", "Green=simple"),
        ("play", "tilt", "--auto", "--bot", "Red=clever"),
        ("play", "tilt", "--orders", "nowhere.txt"),
        ("play", "."),
        ("show", "tilt"),
        ("check", "nowhere.toml"),
        ("examples", "nowhere"),
        ("library", "jousting", "nobody"),
        ("roll", "4d6q"),
        ("odds", "1d1!"),
    ],
)
def test_refused_input_gives_status_2_and_a_message(arguments):
    ran = run(*arguments)
    assert (ran.status, ran.out) == (2, "")
    assert ran.err


def test_names_stay_text_in_the_terminal(tmp_path):
    path = tmp_path / "odd.toml"
    path.write_text(run("examples", "tilt").out.replace("Rose", "[red]Gull :smile:"))
    out = run(
        "play", path, "--faces", "15,5", stdin="look\ninitiative\noptions\nhelp\nrule\nreach\nlog\nsuggest\n"
    ).out
    assert "[red]Gull :smile: to act" in out
    assert "Try `ride 3`" in out


def test_roll_and_odds():
    assert run("roll", "2d20kh1-2", "--faces", "11,4", "--json").json["total"] == 9
    assert run("roll", "1d20+6 dex save", "--faces", "4").out == "1d20+6 dex save: 4 + 6 = 10\n"
    assert run("odds", "2d6", "--at-least", "10", "--json").json == {
        "mean": 7,
        "at_least": pytest.approx(1 / 6),
    }
    assert " 7  16.67% " in run("odds", "2d6").out


def test_tab_completes_order_words_legal_orders_and_values():
    battle = hardturn.load("tilt", faces=[15, 5])
    battle.give("ride 3")

    def completed(typed):
        completer = OrderCompleter(Session(battle))
        return [found.text for found in completer.get_completions(Document(typed), CompleteEvent())]

    assert completed("str") == ["strike"]
    assert completed("odds strike ") == ["strike Thorn"]
    assert completed("set Thorn.sk") == ["Thorn.skill"]
