from fractions import Fraction

import pytest

import hardturn
from tests.systems.pathfinder.staging import figures, needs, ours, play, stage, theirs, vehicle

ENGINE = {"footprint": [2, 2], "max_speed": 120, "acceleration": 40, "propulsion": [{"kind": "alchemical"}]}


def custom(*methods, ann=None, squares=4, **keys):
    return ours(None, ann, squares=squares, propulsion=list(methods), **keys)


def test_a_horse_pulls_a_four_square_cart_at_twice_its_speed():
    assert figures(stage(ours(None, squares=4, team="horse"))) == (100, 50)


def test_the_slowest_creature_sets_the_pace_and_spaces_add():
    assert figures(stage(ours(None, squares=8, team=["horse", "ox"]))) == (60, 30)


def test_an_overloaded_team_cannot_move_and_says_how_many_more_it_needs():
    with pytest.raises(hardturn.Illegal, match="needs 2 more horses"):
        stage(ours(None, squares=12, team="horse")).give("accelerate")


@pytest.mark.parametrize(
    ("like", "expected"),
    [("cart", (90, 45)), ("light-chariot", (100, 50)), ("heavy-wagon", (100, 25)), ("airship", (100, 30))],
)
def test_listed_speeds_and_teams_win(like, expected):
    assert figures(stage(ours(like))) == expected


@pytest.mark.parametrize(
    ("like", "expected"),
    [
        ("galley", 180),
        ("sailing-ship", 180),
        ("warship", 150),
        ("longship", 120),
        ("keelboat", 60),
        ("glider", 80),
        ("sail-sleigh", 100),
    ],
)
def test_with_the_wind_each_sailer_makes_its_listed_top_speed(like, expected):
    assert figures(stage(ours(like), wind_toward="N"))[0] == expected


def test_a_glider_gains_thirty_feet_at_launch_and_ten_after():
    assert [figures(stage(ours("glider", speed=speed)))[1] for speed in (0, 30)] == [30, 10]


@pytest.mark.parametrize(("squares", "plain", "with_wind"), [(6, 60, 120), (7, 90, 180)])
def test_an_air_current_goes_by_size_and_adds_ten_to_the_dc(squares, plain, with_wind):
    sail = custom({"kind": "air"}, squares=squares)
    assert [figures(stage(sail, wind_toward=to)) for to in ("S", "E", "NE", "N")] == [
        (plain, 30), (plain, 30), (with_wind, 30), (with_wind, 30),
    ]  # fmt: skip
    assert needs(stage(sail), "accelerate").endswith("DC 30")


def test_mixed_propulsion_adds_half_the_second_and_nothing_for_a_third():
    oars = {"kind": "pushed", "rowers": 8, "max_speed": 40, "acceleration": 20}
    ship = custom({"kind": "magic", "max_speed": 20, "acceleration": 10}, {"kind": "air"}, oars, squares=30)
    assert figures(stage(ship)) == (110, 40)
    assert figures(stage(ship, wind_toward="N")) == (200, 40)


def test_methods_are_ranked_again_when_one_is_lost():
    battle = stage(ours("longship", speed=20))
    play(battle, "damage 26 sails to Ours")
    assert figures(battle) == (52, 15)
    play(battle, "damage 24 sails to Ours")
    assert (figures(battle), vehicle(battle).speed_ft) == ((30, 15), 20)


def test_the_driver_picks_the_method_and_modifiers_do_not_add():
    battle = stage(ours("keelboat", {"skills": {"Diplomacy": 4, "Profession (sailor)": 9}}))
    assert needs(battle, "accelerate") == "1d20 + 4 Diplomacy vs DC 20"
    assert needs(battle, "accelerate by sails") == "1d20 + 9 Profession (sailor) vs DC 30"


@pytest.mark.parametrize(
    ("method", "keys", "expected"),
    [
        ({"kind": "pulled"}, {"team": "horse"}, "Handle Animal vs DC 20"),
        ({"kind": "pulled"}, {"team": "centaur"}, "Diplomacy vs DC 20"),
        ({"kind": "pulled"}, {"team": "centaur", "attitude": "friendly"}, "Diplomacy vs DC 20"),
        ({"kind": "pulled"}, {"team": "centaur", "attitude": "helpful"}, "Diplomacy vs DC 15"),
        (
            {"kind": "pulled"},
            {"team": {"like": "horse", "intelligence": 3}, "attitude": "hostile"},
            "Intimidate vs DC 40",
        ),
        ({"kind": "pushed"}, {}, "Diplomacy vs DC 20"),
        ({"kind": "pushed"}, {"attitude": "friendly"}, "Diplomacy vs DC 15"),
        ({"kind": "pushed"}, {"attitude": "helpful"}, "Diplomacy vs DC 15"),
        ({"kind": "pushed"}, {"attitude": "unfriendly"}, "Intimidate vs DC 20"),
        ({"kind": "pushed", "intelligent": False}, {}, "Handle Animal vs DC 20"),
        ({"kind": "water"}, {}, "Survival vs DC 20"),
        ({"kind": "water"}, {"complement": 2}, "Profession (sailor) vs DC 20"),
        ({"kind": "air"}, {}, "Acrobatics vs DC 30"),
        ({"kind": "air"}, {"complement": 2}, "Profession (sailor) vs DC 30"),
        ({"kind": "weird"}, {}, "Acrobatics vs DC 30"),
        ({"kind": "weird", "exotic": True, "flows_like": "water"}, {}, "Survival vs DC 35"),
        ({"kind": "alchemical"}, {}, "Knowledge (arcana) vs DC 30"),
        ({"kind": "magic", "complex": True}, {}, "Spellcraft vs DC 20"),
    ],
)
def test_each_propulsion_has_its_skill_and_dc(method, keys, expected):
    assert needs(stage(custom(method, **keys), current_toward="N"), "accelerate") == f"1d20 + 10 {expected}"


def test_simple_magic_needs_no_roll_once_identified():
    assert stage(custom({"kind": "magic"})).preview("accelerate").outcomes == {"accelerates": 1}
    with pytest.raises(hardturn.Illegal, match="identified"):
        stage(custom({"kind": "magic", "identified": False})).give("accelerate")


def test_a_weird_current_may_triple_the_speed():
    assert figures(stage(custom({"kind": "weird", "multiplier": 3}))) == (180, 30)


@pytest.mark.parametrize(("leverage", "most"), [(5, 20), (20, 80)])
def test_a_large_pusher_moves_twenty_to_eighty_squares(leverage, most):
    method = {"kind": "pushed", "rower_size": "large", "leverage": leverage}
    assert [figures(stage(custom(method, squares=n)))[0] for n in (most, most + 1)] == [30, 0]


def test_a_water_current_alone_carries_a_boat_only_its_own_way():
    battle = stage(custom({"kind": "water"}, type="water", speed=30), current_toward="N", current_speed=120)
    assert figures(battle) == (120, 30)
    for order in ("turn left", "decelerate"):
        with pytest.raises(hardturn.Illegal, match="Only the current"):
            battle.give(order)


def test_an_untrained_natural_one_breaks_an_engine_once():
    battle = stage(ours(None, {"wis": 40}, speed=100, **ENGINE), faces=[1, 1])
    assert "succeeds on a natural 1" in play(battle, "keep")
    assert (figures(battle), vehicle(battle).speed_ft) == ((60, 20), 60)
    play(battle, "end", "keep")
    assert figures(battle) == (60, 20)


def test_a_trained_driver_never_breaks_it():
    battle = stage(ours(None, {"skills": {"Craft (alchemy)": 1}, "wis": 3}, speed=100, **ENGINE), faces=[1])
    play(battle, "keep")
    assert (figures(battle), vehicle(battle).speed_ft) == ((120, 40), 100)


def test_ten_untrained_checks_break_it_four_times_in_ten():
    outcomes = stage(ours(None, {}, speed=100, **ENGINE)).preview("keep").outcomes
    assert outcomes["engine breaks"] == Fraction(1, 20)
    assert float(1 - (1 - outcomes["engine breaks"]) ** 10) == pytest.approx(0.401263, abs=1e-6)


def test_the_wind_is_lost_in_a_turn():
    battle = stage(ours("sailing-ship", {"driving": 40}, speed=180), wind_toward="N", faces=[10])
    assert "Heading east, its top speed is only 90 ft." in battle.preview("turn right").warnings
    play(battle, "turn right")
    assert vehicle(battle).speed_ft == 90


def test_a_calm_leaves_a_galley_its_oars_and_they_silence_its_engines():
    battle = stage(ours("galley", {"driving": 30}, weapon="cannon"), theirs("rowboat"), wind_speed=0)
    with pytest.raises(hardturn.Illegal, match="becalmed"):
        battle.give("accelerate")
    play(battle, "use oars")
    assert figures(battle) == (60, 15)
    with pytest.raises(hardturn.Illegal, match="stow oars"):
        battle.give("fire cannon at Theirs")


@pytest.mark.parametrize(("hands", "dc"), [(20, 30), (19, 40), (10, 40)])
def test_a_short_crew_adds_ten(hands, dc):
    assert needs(stage(ours("sailing-ship", hands=hands)), "accelerate").endswith(f"DC {dc}")


@pytest.mark.parametrize("edits", [["set Ours.hands 9"], ["set Ours.hands 11", "damage 5 hands to Ours"]])
def test_under_half_the_crew_or_half_through_casualties_cannot_drive(edits):
    battle = stage(ours("sailing-ship"))
    play(battle, *edits)
    with pytest.raises(hardturn.Illegal, match="too few of its crew"):
        battle.give("accelerate")
