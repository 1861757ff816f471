"""Changing one value of a hand-written file, and nothing else."""

import tomllib

import pytest

from hardturn.files import catalog
from hardturn.files.documents import edited, replaced
from hardturn.files.statements import statements
from hardturn.files.text import parsed_toml

BY_HAND = '''# Friday's game
System = "vessels"
about = """Not a header:
[[vessel]] # nor a comment"""

[[Vessel]]
Name = "Gull #1"
HP   = 40    # patched up
weapon = [
    { like = "ram" },  # the beak
    { like = "ballista" },
]

# In the way
[[terrain]]
squares = [[0, 0]]

# The villain
[[vessel]]
name = "Crow"
# She never misses
[[vessel.crew]]
name = "Ana"
'''


@pytest.mark.parametrize(
    ("path", "value", "old", "new"),
    [
        (("vessel", 0, "hp"), 55, "HP   = 40 ", "HP   = 55 "),
        (("title",), "Ambush", 'comment"""\n', 'comment"""\ntitle = "Ambush"\n'),
        (("vessel", 1, "hp"), 9, 'name = "Crow"\n', 'name = "Crow"\nhp = 9\n'),
        (("vessel", 0, "weapon", 0, "arc"), "rear", '"ram" }', '"ram", arc = "rear" }'),
        (("vessel", 0, "weapon", 1), None, '    { like = "ballista" },\n', ""),
        (("terrain", 0), None, "# In the way\n[[terrain]]\nsquares = [[0, 0]]\n\n", ""),
        (("terrain", 1), {"kind": "rock"}, "0]]\n", '0]]\n\n[[terrain]]\nkind = "rock"\n'),
        (("vessel", 1, "crew", 1), {"name": "Bo"}, '"Ana"\n', '"Ana"\n\n[[vessel.crew]]\nname = "Bo"\n'),
        (("control", "Red Sabeth"), "bot", '"Ana"\n', '"Ana"\n\n[control]\n"Red Sabeth" = "bot"\n'),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_the_changed_value_is_rewritten(path, value, old, new, line_end):
    wanted = BY_HAND.replace(old, new).replace("\n", line_end)
    assert edited(BY_HAND.replace("\n", line_end), path, value) == wanted


def test_dotted_keys_and_inline_tables_are_extended_in_their_own_style():
    assert edited("rules.a = 1\n", ("rules", "b"), 2) == "rules.a = 1\nrules.b = 2\n"
    assert edited("rules = { a = 1 }\n", ("rules", "b"), 2) == "rules = { a = 1, b = 2 }\n"


def paths(raw, path=()):
    for key, value in raw.items() if isinstance(raw, dict) else enumerate(raw):
        yield (*path, key)
        if isinstance(value, dict) or (value and isinstance(value, list) and isinstance(value[0], dict)):
            yield from paths(value, (*path, key))


@pytest.mark.parametrize("example", catalog.examples(), ids=lambda example: example.name)
def test_any_value_of_a_built_in_changes_as_it_would_in_the_data_and_comments_stay(example):
    raw = tomllib.loads(example.text)
    assert "".join(line.text for line in statements(example.text)) == example.text
    for path in paths(raw):
        if isinstance(path[-1], str) and len(path) > 1 and path[-1] not in ("crew", "weapon"):
            text = edited(example.text, path, 'a "new" one')
            assert parsed_toml(text, "") == replaced(raw, path, 'a "new" one')
            assert text.count("#") == example.text.count("#")
