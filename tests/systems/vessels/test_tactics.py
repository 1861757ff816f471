"""What `tactical` does in small staged positions, and what it never does in whole battles."""

from random import Random

import pytest

import hardturn
from hardturn.bots import bot_named
from hardturn.core import grid
from hardturn.core.state import clone
from hardturn.core.table import QuickTable
from hardturn.core.words import Words
from hardturn.engine.plans import objection
from hardturn.engine.playout import generators, play_out
from hardturn.files import scenarios
from hardturn.systems.vessels import SYSTEM
from hardturn.systems.vessels.course import plot
from hardturn.systems.vessels.tactics import appraisal, armament, matchup, repertoire, rose
from tests.conformance import tournament
from tests.systems.vessels.staging import altitude, at, creature, foe, gun, person, ship, stage

ACE = {"piloting": 15}
BITE = {"name": "Bite", "damage": "2d6"}


def turn(battle):
    """Let the bot play one character's turn, and return its orders."""
    orders, acting = [], (battle.acting, battle.round)
    while (battle.acting, battle.round) == acting and battle.result is None:
        orders.append(battle.suggest()[0])
        battle.give(orders[-1])
    return orders


def first(battle):
    return battle.suggest()[0]


def raced(goal, *vessels, **rules):
    raw = {"system": "vessels", "rules": rules, "vessel": list(vessels), "goal": [goal]}
    return hardturn.loads(raw, seed=1, auto="tactical")


@pytest.mark.parametrize("diagonals", ["alternating", "flat"])
def test_the_rose_agrees_with_the_rules_on_every_arc_and_range(diagonals):
    chart = rose.rose_for(8, diagonals)
    squares = [(x, y) for x in range(-9, 10) for y in range(-9, 10)]
    for facing in grid.FACINGS:
        for square in squares:
            cell = chart.cell(facing, square)
            assert rose.CELL_RANGE[cell] == grid.distance((0, 0), square, diagonals)
            for arc in grid.ARC_TURNS:
                assert rose.covered(arc)[cell] == grid.in_arc((0, 0), facing, arc, square)


@pytest.mark.parametrize("facing", ["N", "SE", "W"])
@pytest.mark.parametrize("rating", ["clumsy", "poor", "average", "perfect"])
def test_every_move_in_the_repertoire_is_legal_fast_enough_and_ends_where_it_says(facing, rating):
    battle = stage(
        ship(facing=facing, maneuverability=rating, speed=130, min_speed=80, pilot=ACE), foe(at=[40, 40])
    )
    agility = appraisal.appraise(battle.state, battle.state.vessels["Gull"]).build.agility
    helm = (facing, False, 0, 0, "alternating")
    moves = repertoire.repertoire(helm, agility, 130, 80)
    for index, legs in enumerate(moves.legs):
        end = plot(helm, legs).end
        assert (end.dx, end.dy) == (moves.x[index], moves.y[index])
        assert end.facing == grid.FACINGS[moves.facing[index]]
        assert end.feet >= 80
        assert objection(SYSTEM, battle.state, SYSTEM.parse(battle.state, words(legs))) == ""


def words(legs):
    return Words(" ".join(["steer", *map(str, legs)]))


def test_mean_damage_matches_hand_arithmetic():
    # +4 against AC 12 hits 13/20, and two increments away 9/20. A 20 threatens, so each hit is worth 21/20.
    battle = stage(ship(weapon=[gun()], pilot={"bab": 4}), foe(armor=2))
    ours, theirs = (appraisal.appraise(battle.state, vessel) for vessel in battle.state.vessels.values())
    by_ring = armament.damage_to(ours.build.helm_guns[0], theirs.build.guard)
    assert by_ring[0] == pytest.approx(13.5 * 13 / 20 * 21 / 20)
    assert by_ring[8] == pytest.approx(13.5 * 9 / 20 * 21 / 20)
    assert by_ring[-1] == 0


def test_a_pilot_comes_round_to_bring_a_gun_to_bear():
    orders = turn(stage(ship(weapon=[gun()]), foe(at=[6, -3])))
    assert orders[0].startswith("steer")
    assert orders[1] == "fire Ballista at Hulk"


def test_a_pilot_with_a_good_shot_takes_it_and_still_flies_minimum_speed():
    battle = stage(ship(weapon=[gun()], min_speed=120), foe(at=[0, 2]))
    assert turn(battle)[0] == "fire Ballista at Hulk"
    assert battle.state.vessels["Gull"].flown_ft >= 120


def test_a_pilot_turns_a_broadside_to_the_enemy_for_the_gunner():
    port = gun(arc="port", station="port")
    battle = stage(ship(weapon=[port], crew=[person("Gunner", 10, "port")]), foe(at=[0, 6]))
    turn(battle)
    assert first(battle) == "fire Ballista at Hulk"


def test_a_gunship_climbs_for_the_height_bonus():
    battle = stage(ship(weapon=[gun()]), foe(at=[0, 12]))
    turn(battle)
    assert altitude(battle) != "low"


@pytest.mark.parametrize(("piloting", "stunt"), [(15, True), (-4, False)])
def test_a_complex_stunt_is_flown_only_when_the_odds_pay(piloting, stunt):
    battle = stage(ship(weapon=[gun()], altitude="high", pilot={"piloting": piloting}), foe(at=[0, 14]))
    assert ("complex" in first(battle)) == stunt


def test_a_hard_climb_is_flown_by_one_who_cannot_fail_it():
    prey = foe(at=[0, 4], altitude="high")
    assert "hard-climb" in first(stage(creature(weapon=[BITE], piloting=2), prey))
    assert "hard-climb" not in first(stage(creature(weapon=[BITE]), prey))


def test_a_creature_flies_into_the_stern_of_a_long_hull_and_bites():
    battle = stage(creature(weapon=[BITE], bab=8), foe(at=[0, 3], facing="N", footprint=[3, 1]))
    assert turn(battle)[1] == "fire Bite at Hulk"
    assert at(battle, "Wyvern") == (0, 2)


def test_a_slowed_creature_gives_up_its_attack_to_stay_in_the_air():
    breath = {"name": "Breath", "damage": "6d10", "range": 120, "concentration": False}
    battle = stage(creature(min_speed=90, spell=[breath]), foe())
    turn(battle)
    assert battle.state.vessels["Wyvern"].flown_ft >= 90


def test_a_creature_runs_at_distant_prey():
    assert first(stage(creature(weapon=[BITE]), foe(at=[0, 30]))) == "steer run 240ft"


def test_an_archer_readies_for_a_dive_and_the_pilot_makes_it():
    archer = person("Archer", 20, weapon=[{"name": "Javelin", "damage": "4d6", "range": 30, "thrown": True}])
    battle = stage(ship(altitude="medium", pilot=ACE, crew=[archer]), foe(at=[0, 7]))
    assert turn(battle)[0] == "ready Javelin at Hulk for dive"
    battle.give(order := first(battle))
    assert order.endswith("dive Hulk")
    assert "Archer" in battle.state.diving


def test_a_heavy_ship_rams_a_light_one_that_cannot_dodge_but_not_the_other_way_round():
    clumsy = {"pilot": {"piloting": -10}, "hp": 40}
    assert "ram Hulk" in first(stage(ship(size="huge", hp=200), foe(size="tiny", **clumsy)))
    assert "ram" not in first(stage(ship(size="tiny", hp=20), foe(size="huge", **clumsy)))


def test_a_gunner_finishes_the_dangerous_enemy_that_is_nearly_down():
    crew = [person("Gunner", 20, "bow")]
    sound, hurt = foe(at=[-1, 2], weapon=[gun()], hp=100), foe("Wreck", at=[1, 3], weapon=[gun()], hp=8)
    assert first(stage(ship(weapon=[gun(station="bow")], crew=crew), sound, hurt)) == "fire Ballista at Wreck"


def test_a_gunner_locks_on_and_then_fires_a_tracking_weapon():
    battle = stage(
        ship(weapon=[gun(station="bow", tracking=True)], crew=[person("Gunner", 20, "bow")]), foe()
    )
    assert turn(battle) == ["lock Hulk", "fire Ballista at Hulk", "end"]


def test_an_archer_makes_a_full_attack():
    archer = person("Archer", 20, bab=6, weapon=[{"like": "longbow"}])
    assert turn(stage(ship(crew=[archer]), foe())).count("fire Longbow at Hulk") == 2


def test_an_engineer_repairs_a_damaged_ship():
    battle = stage(ship(hp=10, max_hp=60, crew=[person("Odo", 20, engineering=10)]), foe())
    assert first(battle) == "repair"


def test_a_mage_goes_on_deck_to_cast():
    mage = person("Mage", 20, "inside", concentration=20, spell=[{"like": "fireball"}])
    assert turn(stage(ship(crew=[mage]), foe()))[:2] == ["move deck", "cast Fireball at Hulk"]


def test_a_healer_revives_the_pilot():
    healer = person("Healer", 20, "helm", concentration=20, spell=[{"like": "cure-wounds"}])
    battle = stage(ship(crew=[healer]), foe())
    battle.give('set "Gull pilot".hp -2')
    assert 'cast "Cure wounds" at "Gull pilot"' in turn(battle)


def test_a_co_pilot_with_no_weapon_aids():
    assert first(stage(ship(crew=[person("Mate", 20, "helm")]), foe())) == "aid"


def test_a_passenger_takes_the_helm_from_a_dead_pilot_and_flies_on():
    battle = stage(ship(min_speed=60, crew=[person("Mate", 20)]), foe(at=[0, 20]))
    battle.give('set "Gull pilot".hp -20')
    assert turn(battle)[0] == "move helm"
    assert battle.state.vessels["Gull"].flown_ft >= 60


def test_a_boarder_crosses_and_fights_the_pilot():
    boarder = person("Boarder", 10, jump=14, weapon=[{"like": "longsword", "damage": "1d2"}])
    battle = stage(ship(pilot=ACE, crew=[boarder]), foe(weapon=[gun(arc="rear")], armor=30))
    battle.give("steer f3")
    battle.give("end")
    assert turn(battle)[:2] == ["board Hulk", 'fire Longsword at "Hulk pilot"']


def test_a_pilot_tries_to_shake_off_a_boarder():
    battle = stage(ship(crew=[person("Pirate", 1, side="Blue")]), foe(at=[0, 20]))
    assert "shake-loose" in first(battle)


def test_a_stalled_pilot_tries_to_recover_with_both_actions():
    battle = stage(ship(min_speed=60, pilot={"piloting": -20}, weapon=[gun()]), foe())
    for order in ("steer f2 hard-climb", "end", "steer", "end"):
        battle.give(order)
    assert [order.startswith("steer recover") for order in turn(battle)] == [True, True, False]


def test_a_moored_ship_on_the_ground_casts_off_and_takes_off():
    battle = stage(ship(altitude="ground", min_speed=60, mooring=5, pilot=ACE), foe(at=[0, 20]))
    assert turn(battle)[:2] == ["release", "steer 60ft take-off take10"]


def test_a_pilot_steers_round_a_rock_that_lies_on_the_way():
    rock = {"kind": "rock", "corners": [[-1, 3], [1, 4]], "reaches": "high"}
    battle = stage(ship(weapon=[gun()], min_speed=120), foe(at=[0, 12]), terrain=[rock])
    assert not any("collision" in warning for warning in battle.preview(first(battle)).warnings)


def test_a_side_that_must_escape_leaves_to_the_north():
    goal = {"kind": "escape", "side": "Red", "toward": "north", "line": 30}
    battle = raced(goal, ship(facing="S", weapon=[gun()]), foe(at=[0, -8], speed=30))
    assert battle.result == "Red"
    assert battle.round <= 5


def test_a_racer_passes_every_mark():
    goal = {"kind": "course", "marks": [[0, 12], [12, 12], [12, 0]], "radius": 1}
    battle = raced(goal, ship(maneuverability="average", min_speed=90))
    assert battle.result == "Red"
    assert battle.round <= 7


class _Listener(QuickTable):
    def __init__(self, random):
        super().__init__(random)
        self.said = []

    def tell(self, rule, text, figures=""):
        self.said.append(text)


@pytest.mark.parametrize("speed", [1, 10])
def test_in_whole_battles_every_order_is_legal_and_nobody_plummets_by_oversight(speed):
    tactical = bot_named(SYSTEM, "tactical")

    def checked(state, rng):
        order, reason = tactical(state, rng)
        assert objection(SYSTEM, state, order) == "", order
        vessel = state.vessels[state.actor().aboard]
        if str(order) == "end" and vessel.hp > 0 and not vessel.out_of_control and vessel.steers:
            assert not any("plummet" in warning for warning in SYSTEM.warnings(state, order))
        return order, reason

    for seed in range(24 // speed + 2):
        state = clone(scenarios.checked(tournament.generated("vessels", seed, speed=speed)).state)
        dice, thinking = generators(seed)
        table = _Listener(dice.random)
        play_out(SYSTEM, state, dict.fromkeys(state.sides, checked), table, thinking)
        assert not any("stalls" in text or "crashes" in text for text in table.said)


def test_a_battle_is_the_same_whatever_was_played_before_it():
    encounter = scenarios.find("sky-raid").encounter()
    for cache in (appraisal._appraised, matchup.matchup, matchup._fire):
        cache.cache_clear()
    cold = tournament.battle(encounter, "tactical", 3)[0]
    appraisal._appraised.cache_clear()
    for seed in range(5):
        tournament.battle(encounter, "tactical", 10 + seed)
    assert tournament.battle(encounter, "tactical", 3)[0] == cold


def test_tactical_beats_simple():
    assert tournament.win_rate("vessels", "tactical", "simple", battles=60, seed=7000) >= 0.65


def test_ace_has_different_moves_to_try_and_counts_damage_as_a_loss():
    battle = stage(ship(weapon=[gun()]), foe(at=[3, 9], weapon=[gun()]))
    tactics = SYSTEM.tactics()
    orders = [order for order, _ in tactics.shortlist(battle.state, Random(0))]
    assert str(orders[0]) == first(battle)
    assert len(set(orders)) == len(orders) > 8
    assert tactics.worth(battle.state, "Red") == pytest.approx(0.5)
    battle.give("set Gull.hp 400")
    assert tactics.worth(battle.state, "Red") < 0.5 < tactics.worth(battle.state, "Blue")
