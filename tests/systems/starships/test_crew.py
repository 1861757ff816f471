import pytest

import hardturn
from hardturn.core import schema
from hardturn.systems.starships import SYSTEM
from tests.generated.starships import LIBRARY
from tests.systems.starships.staging import GUN, hero, place, play, refusal, rock, scenario, ship, stage

TURRET = GUN | {"arc": "turret", "station": "Top", "range": 30}
GUNNER = {"name": "Gus", "station": "top"}


def crewed(*others, **keys):
    return stage(hero(weapon=[TURRET], crew=[GUNNER, *others]), ship("Foe", (9, 0), speed="docking"), **keys)


def test_each_crew_member_rolls_d20_plus_dex_for_initiative():
    crew = [{"name": "Ann", "dex": 1}, {"name": "Bo", "dex": 4, "station": "gun"}]
    raw = {"system": "starships", "ship": [hero() | {"crew": crew}]}
    battle = hardturn.loads(raw, faces=[12, 10])
    assert [(p.name, p.count) for p in battle.state.initiative.order] == [("Bo", 14), ("Ann", 13)]
    assert (battle.round, battle.acting) == (1, "Bo")


def test_only_the_pilot_flies_and_only_its_gunner_fires_a_weapon():
    battle = crewed()
    assert "station Top" in refusal(battle, "fire Gun at Foe")
    play(battle, "end")
    assert "Only Hero pilot" in refusal(battle, "fly f2")
    assert "has the helm" in refusal(battle, "station helm")
    assert "Gus, Gun at Foe" in play(battle, "fire Gun at Foe")


def test_a_weapon_fires_once_a_round_whoever_mans_it():
    battle = crewed({"name": "Hal", "station": "Top"})
    play(battle, "end", "fire Gun at Foe", "end")
    assert "fired this round" in refusal(battle, "fire Gun at Foe")


def test_a_ship_with_no_pilot_drifts_until_someone_takes_the_helm():
    battle = crewed()
    play(battle, "fly f3", "end", "set Hero pilot.hp 0", "end", "end", "station helm")
    assert "next turn" in refusal(battle, "fly f2")
    play(battle, "end", "end")
    assert place(battle) == (0, 6, "N")
    play(battle, "fly r2 f2")
    assert place(battle) == (2, 6, "E")


def test_a_pilot_who_comes_round_leaves_the_helm_to_the_relief():
    battle = crewed()
    play(battle, "damage 10 to Hero pilot", "station helm", "heal 3 to Hero pilot")
    assert [(c.station, c.hp) for c in battle.state.ships["Hero"].crew] == [("Top", 3), ("helm", 10)]


def test_a_ship_flees_only_from_beyond_every_enemys_move_and_shot():
    battle = stage(hero(), ship("Foe", (17, 0), weapon=[GUN]))
    assert "within 17 squares" in refusal(battle, "flee")
    play(battle, "set Foe.at [18, 0]", "flee")
    assert (battle.units["Hero"]["conditions"], battle.result) == (["fled"], "Blue")


def test_removing_the_acting_ship_passes_the_turn_and_adding_one_does_not():
    battle = stage(hero(), ship("Wing", (5, 0), "Red"), ship("Foe", (9, 9)))
    play(battle, "remove Hero", "add Late like=bomber side=Blue at=20,20")
    assert (battle.acting, place(battle, "Wing")) == ("Wing pilot", (5, 0, "N"))


def test_an_edit_outlasts_a_move_and_undo_refunds_the_move():
    battle = stage(hero())
    play(battle, "set Hero.ac 19", "fly attack f6")
    assert battle.state.ships["Hero"].sheet.ac == 19
    battle.undo()
    play(battle, "fly docking f1")
    assert place(battle) == (0, 1, "N")


def test_an_edit_that_makes_no_sense_is_refused():
    battle = crewed()
    assert "already has the helm" in refusal(battle, "set Gus.station helm")
    assert "top_speed" in refusal(battle, "set Hero.top_speed docking")


@pytest.mark.parametrize("like", LIBRARY["ship"])
def test_every_library_ship_is_ready_to_fly(like):
    raw = {"system": "starships", "ship": [{"name": "A", "side": "Red", "at": [0, 0], "like": like}]}
    battle = hardturn.loads(raw, seed=1)
    hull = battle.state.ships["A"]
    assert all(hull.manning(station) for station in hull.stations())
    assert "Stand-in" in hull.sheet.about


def test_a_bare_ship_gets_a_pilot():
    raw = {"system": "starships", "ship": [{"name": "A", "side": "Red", "at": [0, 0], "hp": 5}]}
    assert hardturn.loads(raw).acting == "A pilot"


@pytest.mark.parametrize(
    ("block", "keys", "cause"),
    [
        (hero(crew=[{"name": "Two"}]), {}, "already has the helm"),
        (hero(weapon=[GUN, GUN]), {}, "two weapons"),
        (hero(weapon=[{"name": "Dud"}]), {}, 'either "damage"'),
        (hero(footprint=[2, 2]), {}, "fills one square"),
        (hero(damage=100), {}, "would destroy"),
        (hero(), {"rules": {"attack": {"squares": [8, 5]}}}, "fewest squares first"),
        (hero(), {"terrain": [{"name": "Fog"}]}, "needs a place"),
        (hero(), {"terrain": [{"line": [[0, 9], [900_000, 9]]}]}, "200,000 squares"),
    ],
)
def test_a_mistake_in_a_scenario_is_named(block, keys, cause):
    with pytest.raises(hardturn.Refused, match=cause):
        stage(block, **keys)


def test_traps_are_pointed_out():
    raw = scenario(hero(weapon=[TURRET]), ship("Foe", (9, 9), threshold=14), terrain=[rock((0, 0))])
    causes = [trap.cause for trap in SYSTEM.traps(schema.read(raw, SYSTEM.scenario_type))]
    for cause, expected in zip(causes, ["unmanned", "damage threshold", "on top of Rock"], strict=True):
        assert expected in cause


def test_a_pilots_card_gives_their_odds():
    checks = stage(hero(piloting=5)).view().card("Hero pilot").sections[-1]
    assert ("Escape a beam", "20", "51%", "30%", "9%") in checks.rows


def test_a_side_that_has_surrendered_takes_no_more_turns():
    battle = stage(hero(), ship("Meek", (5, 0), "Green"), ship("Foe", (9, 9)))
    play(battle, "surrender Green", "end")
    assert battle.acting == "Foe pilot"


@pytest.mark.parametrize(("unit", "most"), [("Hero", 100), ("Hero pilot", 10)])
def test_the_gm_sets_damage_and_the_maximum_in_mid_battle(unit, most):
    battle = stage(hero(damage=30), ship("Foe", at=(20, 0)))
    for order, hp in (("damage 4", most - 4), ("damage 0", most), ("max_hp 6", 6), ("damage 1", 5)):
        battle.give(f"set {unit}.{order}")
        assert battle.state.find(unit).hp == hp


def test_an_initiative_count_that_the_gm_sets_applies_from_the_next_round():
    battle = stage(hero(), ship("Foe", at=(20, 0)))
    play(battle, "set Hero pilot.initiative_count 1", "end")
    assert (battle.round, battle.acting) == (1, "Foe pilot")
    play(battle, "end")
    assert (battle.round, battle.acting) == (2, "Foe pilot")


def test_terrain_may_be_a_rectangle():
    battle = stage(hero(), terrain=[{"name": "Dock", "corners": [[-1, 2], [1, 3]]}])
    assert battle.preview("fly f4").outcomes["avoids Dock"] * 20 == 9


def test_a_weapon_moved_to_a_station_in_any_spelling_is_fired_from_it():
    battle = stage(hero(weapon=[GUN | {"station": "turret"}]), ship("Foe", at=(0, 3)), faces=[1])
    assert "misses" in play(battle, "set Hero.weapon.Gun.station Pilot", "fire Gun at Foe")
