import json

import pytest
import yaml

import hardturn
from hardturn import BadFile
from tests.files.importers import examples as ex
from tests.files.importers.examples import SYSTEMS, block, checked, imported


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    "content",
    [[ex.BARGE, ex.DRAY], [ex.DRAKE, ex.EEL, ex.PUNT], [ex.NEW_ACTOR, ex.OLD_ACTOR], ex.BLIMP, ex.FLEET],
)
def test_every_format_can_be_pasted_as_it_is_into_every_system(content, system):
    found = imported(content, system)
    assert not found.skipped
    assert len(list(checked(found.toml).scenario.combatants())) == len(found.entries)


def test_a_file_goes_to_the_system_that_suits_it():
    assert [imported(c).system for c in (ex.BARGE, ex.DRAKE, ex.FLEET)] == [
        "pathfinder",
        "vessels",
        "vessels",
    ]


def test_psrd_figures_are_read_from_prose():
    barge = block(ex.BARGE)
    assert (barge["hp"], barge["broken_at"], barge["footprint"], barge["max_speed"]) == (
        1080,
        539,
        [18, 4],
        120,
    )
    assert barge["propulsion"] == [
        {"kind": "air", "squares": 12},
        {"kind": "pushed", "rowers": 30, "max_speed": 45, "acceleration": 15},
    ]


def test_one_current_may_be_of_air_and_water():
    barge = block(ex.BARGE | {"propulsion": "current (air and water; 9-square sail)"})
    assert barge["propulsion"] == [{"kind": "air", "squares": 9}, {"kind": "water"}]


def test_a_pulled_vehicle_is_given_a_team_and_says_so():
    (dray,) = imported(ex.DRAY).entries
    assert dray.block["propulsion"] == [
        {"kind": "pulled", "squares": 6, "drag": 5, "half_acceleration": True}
    ]
    assert dray.block["team"][0]["count"] == 2
    assert "team" in dray.guessed


def test_a_monster_keeps_its_ac_bonuses_multiattack_and_breath():
    (drake,) = imported(ex.DRAKE).entries
    # Huge is -2 to AC and to hit, and Dexterity 14 is +2 to AC and to ranged attacks.
    assert (drake.hp, drake.block["speed"], drake.block["armor"]) == (95, 70, 6)
    assert drake.block["weapon"] == [
        {"name": "Talon", "damage": "2d6+5", "bonus": 10, "rate": 2},
        {"name": "Spine", "damage": "1d8+2", "range": 60, "bonus": 5},
    ]
    assert (drake.block["spell"][0]["save"], drake.block["spell"][0]["dc"]) == ("fortitude", 14)
    assert "Howl" in drake.guessed["left out"]


def test_tack_is_skipped_and_absent_hit_points_are_a_guess():
    found = imported([ex.PUNT, ex.BLANKET])
    (punt,) = found.entries
    assert (punt.hp, punt.block["speed"]) == (None, 15)
    assert {"hp", "speed", "maneuverability"} <= punt.guessed.keys()
    assert [one.name for one in found.skipped] == ["Blanket"]


@pytest.mark.parametrize("actor", [ex.NEW_ACTOR, ex.OLD_ACTOR, yaml.safe_dump(ex.NEW_ACTOR)])
def test_each_foundry_data_model_gives_the_same_creature(actor):
    moth = block(actor)
    assert (moth["hp"], moth["speed"], moth["maneuverability"]) == (44, 50, "perfect")
    # Strength 3 and proficiency 3, with 1 to make up for being Large.
    assert moth["weapon"] == [{"name": "Wing", "damage": "2d4+3", "bonus": 7, "rate": 2}]


def test_an_absent_ability_score_is_owned_up_to():
    actor = ex.NEW_ACTOR | {"system": ex.NEW_ACTOR["system"] | {"abilities": {"dex": {"value": 12}}}}
    assert "no score for str" in imported(actor).entries[0].guessed["weapon"]


def test_a_ships_speed_may_be_only_in_its_biography():
    assert (block(ex.BLIMP)["speed"], block(ex.BLIMP)["hands"]) == (60, 4)


@pytest.mark.parametrize(
    "saved",
    [
        ex.FLEET.replace("240", "2.40E+02").replace("Gull", "\x1b[32mGull\x1b[0m"),
        "\ufeff" + ex.FLEET.replace("\n", "\r\n"),
        "Our fleet;;\n;;\n" + ex.FLEET.replace(",", ";").replace("\n", "\n;;;\n"),
        ex.FLEET.replace(",", "\t").replace("name", "NAME").replace("hp", "Hit Points"),
        ex.FLEET.replace("240", "240 ft.").replace("1200", '"1,200"').replace(",4,", ",+4,"),
    ],
)
def test_a_spreadsheet_as_people_save_it_reads_like_a_clean_one(saved):
    assert imported(saved).entries == imported(ex.FLEET).entries
    assert [(e.block["hp"], e.block["min_speed"]) for e in imported(saved).entries] == [(60, 60), (1200, 0)]


@pytest.mark.parametrize(("good", "bad"), [("1200", "lots"), ("1200", "1.200"), ("poor", "wobbly")])
def test_a_bad_cell_is_refused_by_its_line(good, bad):
    with pytest.raises(BadFile, match=f"line 3.*{bad}"):
        imported(ex.FLEET.replace(good, bad))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_cropped_map_is_not_offset(system):
    made = imported(ex.vtt_map(), system).map
    (left, top), scale = made.backdrop["top_left"], made.backdrop["pixels_per_square"]
    wall, _door = made.terrain
    x, y = wall["line"][0]
    # Where walls fill whole squares, the nearest centre is half a square away.
    slack = 128 if system == "starships" else 0.01
    assert ((x - left) * scale, (top - y) * scale) == pytest.approx((1280, 256), abs=slack)


_ALIASES = "name: &a0 [x, x]\n" + "".join(f"k{n}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    "content",
    [_ALIASES, "name: " + "[" * 50_000, "[" * 50_000, "[" * 99 + "]" * 99, "name: " + "x" * 2_000_001],
    ids=["aliases", "deep yaml", "very deep json", "deep json", "long yaml"],
)
def test_a_file_past_a_limit_is_refused(content):
    with pytest.raises(BadFile, match=r"limit|nesting depth"):
        imported(content)


def test_a_yaml_tag_is_never_acted_on():
    assert block(ex.BLIMP.replace("Blimp", "!!python/name:os.getcwd Blimp"))["name"] == "Blimp"


def test_a_name_stays_text():
    name = "<b>[red]=1+1 \\ # '"
    assert name in hardturn.loads(imported(ex.EEL | {"name": name}).toml).units


def test_a_poison_that_follows_a_hit_is_owned_up_to():
    sting = "Melee Weapon Attack: +5 to hit. Hit: 7 (2d6) piercing damage. It forces a DC 12 saving throw."
    wasp = {
        "name": "Sky wasp",
        "hit_points": 9,
        "speed": "fly 50 ft.",
        "actions": [{"name": "Sting", "desc": sting}],
    }
    (entry,) = hardturn.import_file(json.dumps(wasp).encode(), "wasp.json").entries
    assert "what Sting does besides its damage" in entry.toml
