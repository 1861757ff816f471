import pytest

import hardturn
from hardturn.files import home

pytestmark = pytest.mark.usefixtures("jousting")
CLEAN = """system = "jousting"

[[knight]]
name = "Rose"
side = "Red"
at = [0, 0]

[[knight]]
name = "Thorn"
like = "champion"
side = "Blue"
at = [4, 0]
skill = 1
"""


def loaded(tmp_path, text):
    path = tmp_path / "tilt.toml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return hardturn.load(path, seed=1)


def test_a_file_as_typed_gives_the_same_battle_as_a_clean_one(tmp_path):
    typed = CLEAN.replace("skill = 1", 'SKILL = "+1"').replace("like", "Like").replace("champion", "Champion")
    typed = "\N{ZERO WIDTH NO-BREAK SPACE}" + typed.replace("[[knight]]", "[[Knight]]").replace("\n", "\r\n")
    assert loaded(tmp_path, typed).state.knights["Thorn"].sheet.skill == 1
    assert loaded(tmp_path, typed).summary() == loaded(tmp_path, CLEAN).summary()


def test_blocks_spelled_in_different_cases_are_all_kept(tmp_path):
    assert list(loaded(tmp_path, CLEAN.replace("[[knight]]", "[[Knight]]", 1)).units) == ["Rose", "Thorn"]


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        (
            "skill = 1",
            "skil = 1",
            r'line 13 \(knight "Thorn", skil\): Unknown key "skil". Did you mean "skill"',
        ),
        ("at = [4, 0]", "", r'line 8 \(knight "Thorn"\): "at" is missing'),
        ("champion", "champ", r'line 10 .*Did you mean "champion"'),
        ('"Thorn"', '"rose"', "line 9 .*used twice"),
        ('"Blue"', "Blue", "not valid TOML.*line 11"),
        ('"jousting"', '"joust"', 'line 1 .*Did you mean "jousting"'),
        ('system = "jousting"', "", "Name the rules"),
        ('system = "jousting"', 'system = "jousting"\nformat = 2', "Upgrade"),
        ("skill = 1", "count = 5000", "line 13 .*1,000"),
        ("skill = 1", "x = " + "[" * 5000, "nested too deeply"),
        ("skill = 1", '[[goal]]\nkind = "gap"\nside = "Red"', 'line 13 .*needs "distance"'),
        ("skill = 1", '[control]\nGreen = "bot"', "line 14 .*Unknown side"),
        ("skill = 1", '[map]\npicture = "../secret.png"', "outside the scenario's folder"),
    ],
)
def test_a_mistake_is_reported_with_its_place_cause_and_fix(tmp_path, old, new, says):
    with pytest.raises(hardturn.BadFile, match=says):
        loaded(tmp_path, CLEAN.replace(old, new))


def test_a_file_that_is_not_utf8_names_the_line(tmp_path):
    with pytest.raises(hardturn.BadFile, match=r"line 9.*UTF-8"):
        loaded(tmp_path, CLEAN.replace("Thorn", "Épine").encode("cp1252"))


def test_a_count_makes_a_numbered_row(tmp_path):
    units = loaded(tmp_path, CLEAN + "count = 3\nspacing = [2, 0]").units
    assert [(name, unit["at"][0]) for name, unit in units.items()][1:] == [
        ("Thorn 1", 4),
        ("Thorn 2", 6),
        ("Thorn 3", 8),
    ]


def test_like_can_name_the_personal_library(tmp_path, monkeypatch):
    monkeypatch.setenv("HARDTURN_HOME", str(tmp_path))
    home.library_file("jousting").parent.mkdir()
    home.library_file("jousting").write_text('[knight.mine]\nlike = "champion"\nspeed = 7\n')
    sheet = loaded(tmp_path, CLEAN.replace("champion", "mine")).state.knights["Thorn"].sheet
    assert (sheet.hp, sheet.speed) == (16, 7)
