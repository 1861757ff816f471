from fractions import Fraction

import pytest

import hardturn
from hardturn.files import catalog, scenarios
from hardturn.systems.vessels import SYSTEM, aiming
from tests.systems.vessels.staging import foe, gun, odds, person, play, ship, stage

EXAMPLE = """
title = "Skimmer and hulk"
system = "vessels"

[[vessel]]
name = "Gull"
side = "Traders"
size = "medium"
speed = 240
min_speed = 60
maneuverability = "good"
hp = 60
armor = 4
at = [0, 0]
facing = "N"
altitude = "low"
weapon = [{ name = "Ballista", damage = "3d8", range = 120, arc = "front", station = "Helm" }]
crew = [{ name = "Arthak", station = "helm", piloting = 4, bab = 3, dex = 2, initiative_count = 15 }]

[[vessel]]
name = "Hulk"
side = "Pirates"
like = "cargo-hulk"
at = [0, 12]
facing = "S"
"""
MINIMAL = {"size": "medium", "speed": 120, "maneuverability": "average", "hp": 30}


def traps(*vessels, **more):
    raw = {"system": "vessels", "vessel": list(vessels)} | more
    return " ".join(trap.cause for trap in SYSTEM.traps(scenarios.checked(raw).scenario))


def test_a_short_scenario_plays_and_asks_only_for_the_dice_that_it_needs():
    battle = hardturn.loads(EXAMPLE, faces=[3])
    assert (battle.acting, battle.faces_left) == ("Arthak", 0)
    assert odds(battle, "steer f2 hard-climb") == {"climbs": Fraction(1, 4), "stalls": Fraction(3, 4)}
    play(battle, "steer f5", "fire ballista at hulk", dice=[10, 1, 2, 3])
    assert battle.units["Hulk"]["hp"] == 84


def test_minimal_blocks_get_a_pilot_and_keep_their_side_in_the_battle():
    battle = stage(
        MINIMAL | {"name": "A", "side": "Red", "at": [0, 0]},
        MINIMAL | {"name": "B", "side": "Blue", "at": [9, 0]},
    )
    play(battle, "steer f4", "end", "steer f4", "end")
    assert battle.result is None
    assert [(unit["at"][1], unit["altitude"]) for unit in battle.units.values()] == [(4, "low")] * 2


def test_initiative_is_individual_and_a_tie_goes_to_the_higher_modifier_without_a_die():
    crew = [{"name": "Al", "dex": 1}, {"name": "Bo", "dex": 1, "initiative": 2}, {"name": "Cy"}]
    raw = {"system": "vessels", "vessel": [ship() | {"crew": crew}]}
    battle = hardturn.loads(raw, faces=[12, 10, 20, 7])
    assert [(place.name, place.count) for place in battle.state.initiative.order] == [
        ("Cy", 20),
        ("Bo", 13),
        ("Al", 13),
    ]
    assert [member["station"] for member in battle.units["Gull"]["crew"].values()] == ["helm", "deck", "deck"]
    assert battle.faces_left == 1


@pytest.mark.parametrize(
    ("like", "hp", "ac", "touch", "attack"),
    [
        ("griffon", 59, 17, 11, 11),
        ("hippogriff", 25, 15, 11, 6),
        ("pegasus", 34, 14, 11, 7),
        ("wyvern", 59, 18, 10, 10),
        ("roc", 207, 17, 8, 21),
        ("young-red-dragon", 123, 21, 9, 19),
        ("adult-red-dragon", 253, 29, 8, 31),
        ("old-red-dragon", 378, 33, 6, 36),
    ],
)
def test_creatures_come_to_their_published_figures(like, hp, ac, touch, attack):
    state = stage({"name": "It", "side": "Red", "like": like, "at": [0, 0]}).state
    it = state.find("It")
    bonus = sum(value for value, _ in aiming.weapon_modifiers(state, it, it.sheet.weapons[0]))
    armor_classes = [aiming.armor_class(state, it, "standard", bare) for bare in (False, True)]
    assert [it.hp, *armor_classes, bonus] == [hp, ac, touch, attack]


def test_no_library_vessel_holds_a_trap():
    entries = catalog.library(SYSTEM)["vessel"]
    assert len(entries) >= 12
    assert (
        traps(
            *({"name": like, "like": like, "side": "Red", "at": [9 * i, 0]} for i, like in enumerate(entries))
        )
        == ""
    )


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"min_speed": 90, "glide_speed": 60, "glide_maneuverability": "poor"}, "doomed"),
        ({"glide_speed": 60}, 'no "glide_maneuverability"'),
        ({"glide_maneuverability": "poor"}, 'no "glide_speed"'),
        ({"min_speed": 300}, "never fly its Minimum Speed"),
        ({"weapon": [gun(arc="port")]}, "unmanned"),
        ({"weapon": [gun(arc="rear", station="helm")]}, "only to the front"),
        ({"at": [0, 4], "footprint": [3, 1]}, "overlapping"),
        ({"pilot": {"station": "deck"}}, "Nobody is at Gull's helm"),
        ({"altitude": "ground", "lands_on": "water"}, "stranded"),
    ],
)
def test_traps(keys, warning):
    assert warning in traps(ship(**keys), foe())


@pytest.mark.parametrize(
    ("block", "terrain", "cause"),
    [
        ({key: value for key, value in ship().items() if key != "size"}, [], '"size" is missing'),
        (ship(weapon=[gun(), gun("ballista")]), [], "Two are named"),
        (ship(crew=[person("Gull", 1)]), [], "Gull"),
        (ship(speed=30_001), [], "30,000"),
        (ship(), [{"kind": "rock"}], "needs a place"),
        (ship(), [{"corners": [[-999_999, -999_999], [999_999, 999_999]]}], "at most 200,000 squares"),
    ],
)
def test_mistakes_are_refused_with_their_cause(block, terrain, cause):
    with pytest.raises(hardturn.Refused, match=cause):
        stage(block, terrain=terrain)


def test_a_pilots_card_gives_the_odds_of_each_stunt():
    card = stage(ship(pilot={"piloting": 4})).view().card("Gull pilot")
    stunts = {
        row[0]: row[1:] for section in card.sections if section.heading == "Stunts" for row in section.rows
    }
    assert stunts["Hard Climb"] == ("20", "+4", "25%")
    assert stunts["Hard Turn, 45 degrees"] == ("5", "+6", "95%")
