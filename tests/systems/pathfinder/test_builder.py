import pytest

import hardturn
from hardturn.core import schema
from hardturn.core.library import filled
from hardturn.systems.pathfinder import SYSTEM
from hardturn.systems.pathfinder.sheets import Scenario
from tests.generated.pathfinder import LIBRARY
from tests.systems.pathfinder.staging import figures, ours, person, raw, stage, theirs, wall

# Squares, material, size, AC, hit points, broken at, CMB, ramming damage and hardness, as published.
STAT_BLOCKS = {
    "carriage": (6, "wood", "Large", 9, 90, 44, 1, "1d8", 5),
    "cart": (2, "wood", "Large", 9, 30, 14, 1, "1d8", 5),
    "heavy-chariot": (6, "wood", "Large", 8, 80, 44, 2, "1d8", 5),
    "light-chariot": (2, "wood", "Large", 9, 30, 14, 1, "1d8", 5),
    "medium-chariot": (4, "wood", "Large", 9, 60, 29, 1, "1d8", 5),
    "sleigh": (4, "wood", "Large", 9, 60, 29, 1, "1d8", 5),
    "steam-giant": (16, "metal", "Gargantuan", 6, 320, 159, 4, "4d8", 10),
    "heavy-wagon": (8, "wood", "Huge", 9, 120, 59, 2, "2d8", 5),
    "light-wagon": (4, "wood", "Large", 9, 60, 29, 1, "1d8", 5),
    "medium-wagon": (6, "wood", "Large", 9, 90, 44, 1, "1d8", 5),
    "galley": (104, "wood", "Colossal", 2, 1560, 779, 8, "8d8", 5),
    "keelboat": (40, "wood", "Colossal", 2, 600, 299, 8, "8d8", 5),
    "longship": (45, "wood", "Colossal", 2, 675, 337, 8, "8d8", 5),
    "rowboat": (3, "wood", "Large", 9, 60, 29, 1, "1d8", 5),
    "sailing-ship": (60, "wood", "Colossal", 2, 900, 449, 8, "8d8", 5),
    "warship": (80, "wood", "Colossal", 2, 1200, 599, 8, "8d8", 10),
    "airship": (48, "wood", "Colossal", 2, 720, 359, 8, "8d8", 5),
    "alchemical-dragon": (60, "wood", "Colossal", 2, 900, 449, 8, "8d8", 5),
    "glider": (4, "wood", "Large", 9, 20, 9, 1, "1d8", 0),
}
BY_FORMULA = {
    "heavy-chariot": {"Base AC": "9", "CMB": "+1", "CMD": "11", "Hit points": "90"},
    "heavy-wagon": {"Base AC": "8"},
    "rowboat": {"Hit points": "45", "Broken at": "22"},
    "warship": {"Hardness": "5"},
    "glider": {"Hit points": "60", "Broken at": "29", "Hardness": "5"},
}


def stats(**design):
    card = hardturn.build(design, "pathfinder").card
    rows = {row[0]: row[1].split()[0] for section in card.sections[:2] for row in section.rows}
    return rows | {"Size": card.subtitle.split()[0]}


def problems(**design):
    return " ".join(hardturn.build(design, "pathfinder").problems)


@pytest.mark.parametrize("name", STAT_BLOCKS)
def test_the_library_lists_each_stat_block_and_the_formulas_give_it_but_for_the_exceptions(name):
    squares, material, size, ac, hp, broken, cmb, ram, hardness = STAT_BLOCKS[name]
    listed = {"Squares": squares, "Size": size, "Base AC": ac, "Hit points": hp, "Broken at": broken}
    listed |= {"CMB": f"+{cmb}", "CMD": 10 + cmb, "Ramming damage": ram, "Hardness": hardness}
    listed = {key: str(value) for key, value in listed.items()}
    assert listed.items() <= stats(like=name).items()
    assert (listed | BY_FORMULA.get(name, {})).items() <= stats(squares=squares, material=material).items()
    assert ("its size and material give" in problems(like=name)) == (name in BY_FORMULA)


@pytest.mark.parametrize(("footprint", "squares"), [([2, 2], "4"), ([3, 2], "6")])
def test_a_wagons_squares_are_counted_from_its_footprint(footprint, squares):
    assert stats(footprint=footprint)["Squares"] == squares


def test_the_size_table_at_its_edges():
    sizes = [stats(squares=n)["Size"] for n in (6, 7, 12, 13, 20, 21)]
    assert sizes == ["Large", "Huge", "Huge", "Gargantuan", "Gargantuan", "Colossal"]


@pytest.mark.parametrize(
    ("material", "hp", "hardness"), [("leather", 80, 0), ("stone", 160, 16), ("metal", 160, 20)]
)
def test_magical_treatment_doubles_a_material(material, hp, hardness):
    built = stats(squares=4, material=material, treated=True)
    assert (built["Hit points"], built["Hardness"]) == (str(hp), str(hardness))


@pytest.mark.parametrize(
    ("design", "problem"),
    [
        ({"squares": 6, "team": "horse"}, "It needs one more horse."),
        ({"squares": 6, "team": "horse", "animals": 2}, ""),
        ({"squares": 4, "team": "horse", "material": "metal"}, "It needs one more horse."),
        ({"squares": 4, "team": "ox", "material": "stone"}, "It needs 3 more oxen."),
        ({"squares": 40, "rowers": 6}, "It needs 2 more rowers."),
        (
            {"like": "airship", "weapon": {"like": "heavy-ballista", "count": 5}},
            "It has mounts for only 6 Large or 4 Huge siege engines.",
        ),
    ],
)
def test_the_builder_says_what_is_wrong(design, problem):
    assert problems(**design) == problem


def test_a_built_block_can_be_pasted_into_a_scenario():
    design = {"squares": 30, "type": "water", "propulsion": ["air", "pushed"], "rowers": 6, "name": "Ours"}
    assert figures(stage(hardturn.build(design, "pathfinder").block)) == (105, 37)


@pytest.mark.parametrize(
    ("scenario", "trap"),
    [
        (raw(ours("carriage", team="horse")), "needs one more horse"),
        (raw(ours(), theirs(at=(0, 3))), "starts on top of"),
        (raw(ours(), terrain=[wall(3)]), "inside something solid"),
        (raw(ours("sailing-ship", weapon="cannon")), "Add a gunner"),
        (raw(ours("sailing-ship", {"driving": 9})), "can never drive"),
        (raw(ours("sailing-ship", hands=12)), "short of its crew"),
        (raw(ours("sailing-ship"), wind_speed=0), "becalmed"),
        (raw(ours("steam-giant", {"wis": 10})), "untrained"),
        (raw(ours(crew=[person("Ann", 1, station="lookout")])), "Nobody drives"),
        (raw(ours("heavy-wagon")), "listed team of 4 squares"),
    ],
)
def test_check_finds_the_trap(scenario, trap):
    found = SYSTEM.traps(schema.read(filled(scenario, "", LIBRARY), Scenario))
    assert trap in " ".join(mistake.cause for mistake in found)
