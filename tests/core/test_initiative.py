from hardturn.core.initiative import Initiative


def reached(name):
    initiative = Initiative(round=1)
    for other, count in (("A", 20), ("B", 15), ("C", 10)):
        initiative.join(other, count)
    while initiative.advance().name != name:
        pass
    initiative.acting = name
    return initiative


def still_to_come(initiative):
    return [place.name for place in iter(initiative.advance, None)]


def test_removing_an_earlier_character_skips_nobody():
    initiative = reached("B")
    initiative.leave("A")
    assert (initiative.acting, still_to_come(initiative)) == ("B", ["C"])


def test_removing_the_acting_character_repeats_nobody():
    initiative = reached("B")
    initiative.leave("B")
    assert (initiative.acting, still_to_come(initiative)) == ("", ["C"])


def test_a_newcomer_acts_this_round_only_if_the_count_is_still_to_come():
    initiative = reached("B")
    initiative.join("Early", 18)
    initiative.join("Late", 12)
    assert (initiative.acting, still_to_come(initiative)) == ("B", ["Late", "C"])


def test_a_readied_action_moves_the_count_and_uses_up_the_turn():
    initiative = reached("B")
    initiative.move_before("C", "B")
    assert [(place.name, place.count) for place in initiative.order] == [("A", 20), ("C", 15), ("B", 15)]
    assert still_to_come(initiative) == []


def test_a_delayed_turn_comes_up_again():
    initiative = reached("A")
    initiative.move_after("A", "B")
    assert still_to_come(initiative) == ["B", "A", "C"]
