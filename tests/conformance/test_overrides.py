import contextlib

import msgspec

import hardturn
from hardturn.core.names import quoted
from hardturn.core.scenario import Combatant
from hardturn.engine.edits import editable
from hardturn.files import catalog
from tests.conformance.play import any_order, frozen, positions

VALUES = ["0", "1", "-5", "7", "400", "true", "false", "none", '""', "nobody", "[2, 3]", "[]", "E", "high"]


def look_at_everything(battle):
    view = battle.view()
    assert {token.name for token in view.scene().tokens} <= set(view.seating)
    view.offers(), view.legs(), view.reach(), view.warnings(), view.initiative(), battle.summary()
    for figure in battle.state.figures():
        assert view.card(figure.name).name == figure.name


def test_play_goes_on_after_any_override_that_is_accepted(system, scenarios):
    accepted = 0
    for battle, rng in positions(scenarios, orders=40):
        figures = [figure.name for figure in battle.state.figures()]
        name = rng.choice(figures)
        key, who = rng.choice(list(editable(battle.state.find(name)))), quoted(name)
        overrides = [
            f"set {who}.{key} {value}" for value in rng.sample([*VALUES, quoted(rng.choice(figures))], 5)
        ]
        overrides += rng.sample(
            [
                f"set rules.{rng.choice(list(editable(battle.state.rules)))} {rng.choice(VALUES)}",
                f"set {who}.hp {rng.choice([0, -1, -5000, 1])}",
                f"remove {who}",
                f"hide {who}",
                f"check {who} balance dc 12",
                f"damage 20d10 fire to {who}, {quoted(rng.choice(figures))} save reflex dc 12",
                f"heal 2d6 to {who}",
                f"effect Hex on {who} -2 {rng.choice(system.rulings.stats)} for 1 round",
            ],
            2,
        )
        for override in overrides:
            before, cursor = frozen(battle.state), battle.head.cursor
            try:
                assert any(entry.rule in ("gm", "effect") for entry in battle.give(override)), override
            except (hardturn.Malformed, hardturn.Illegal):
                assert frozen(battle.state) == before
                continue
            accepted += 1
            look_at_everything(battle)
            for _ in range(3):
                battle.give(any_order(battle, rng))
            while battle.head.cursor > cursor:
                battle.undo()
    assert accepted


def test_every_library_entry_can_be_added_without_disturbing_the_turn(system, scenarios):
    battle = hardturn.loads(scenarios[0], seed=1)
    acting, side = battle.acting, battle.state.sides[0]
    kinds = [kind for kind, joiner in system.rulings.joiners.items() if issubclass(joiner, Combatant)]
    entries = [(kind, entry) for kind in kinds for entry in catalog.library(system).get(kind, ())]
    assert entries
    for kind, entry in entries:
        battle.give(f'add Newcomer kind={kind} like={entry} side="{side}" at=500,500')
        assert battle.units["Newcomer"]["side"] == side
        assert battle.acting == acting
        look_at_everything(battle)
        battle.undo()


def test_removing_whoever_is_acting_passes_the_turn_on(scenarios):
    for battle, _ in positions(scenarios, orders=12, every=3):
        gone = battle.acting
        battle.give(f"remove {quoted(gone)}")
        assert battle.acting != gone
        assert gone not in [place.name for place in battle.state.initiative.order]
        battle.undo()


def test_a_hidden_unit_is_in_nothing_that_another_side_sees(system, scenarios):
    kind = next(iter(system.rulings.joiners))
    entry = next(iter(catalog.library(system)[kind]))
    for battle, _ in positions(scenarios, orders=9, every=4):
        side = next(figure.side for figure in battle.state.figures() if figure.name == battle.acting)
        battle.control(side, "player Ana")

        def seen(battle=battle):
            view = battle.view("player:Ana")
            moves = [leg.order for leg in view.legs() if not leg.why_not][:2]
            shown = [
                view.scene(),
                view.offers(),
                view.reach(True),
                view.log(),
                view.initiative(),
                view.trails(),
            ]
            return msgspec.json.encode(shown), [view.preview(move) for move in moves], view.suggest()

        before, cursor = seen(), battle.head.cursor
        x, y = next(token.at for token in battle.view().scene().tokens if token.side == side)
        with contextlib.suppress(hardturn.Illegal):
            battle.give(f"add Ghost like={entry} side=Ghosts at={round(x) + 1},{round(y) + 2} hidden=true")
        if "Ghost" in battle.state.hidden and battle.result is None:
            assert seen() == before
        while battle.head.cursor > cursor:
            battle.undo()


def test_built_in_scenarios_have_no_traps(system):
    for file in catalog.example_files(system.name):
        assert hardturn.check(str(file)) == []
