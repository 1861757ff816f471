"""A vehicle's sheet and a character's card."""

from hardturn.core import odds
from hardturn.core.rolls import Roll
from hardturn.core.scene import Card, Section
from hardturn.systems.flarefall import actions, checks, scene
from hardturn.systems.flarefall.compass import metres
from hardturn.systems.flarefall.sheets import ATTRIBUTES, Weapon
from hardturn.systems.flarefall.state import Character, State, Unit, Vehicle


def card(state: State, name: str) -> Card:
    unit = state.find(name)
    if isinstance(unit, Vehicle):
        subtitle, sections = f"{unit.side} vehicle", _of_a_vehicle(state, unit)
    else:
        post = (
            f"{'pilot of' if state.piloted_by(unit) else 'aboard'} {unit.aboard}"
            if unit.aboard
            else "on foot"
        )
        kind = "player character" if unit.sheet.player else "NPC"
        subtitle, sections = f"{unit.side} {kind}, {post}", _of_a_character(state, unit)
    return Card(name, subtitle, tuple(section for section in sections if section.rows))


def _health(state: State, unit: Unit) -> tuple[tuple[str, str], ...]:
    rows = ("Hit points", f"{unit.hp} of {scene.max_hp(unit)}"), ("Threshold", str(state.threshold(unit)))
    conditions = ", ".join(scene.conditions(state, unit))
    return (*rows, ("Conditions", conditions)) if conditions else rows


def _of_a_vehicle(state: State, vehicle: Vehicle) -> list[Section]:
    sheet, rules = vehicle.sheet, state.rules
    figures = (
        *_health(state, vehicle),
        ("Speed", metres(state.top_speed_m(vehicle))),
        ("Last move", scene.momentum(vehicle)),
        ("Size", metres(sheet.size)),
        ("Seats", str(sheet.seats)),
    )
    crashes = (
        ("Deals", f"{rules.crash_dice} to the obstacle and everyone on it"),
        ("Takes", f"{rules.crash_dice}, with its riders, from size {sheet.size / 2:g} or more"),
        ("Push", f"{metres(rules.push_m)} for whoever loses a hit point"),
    )
    riders = tuple((r.name, "pilot" if r.name == vehicle.pilot else "rider") for r in state.riders(vehicle))
    mounted = _weapons("Mounted weapons", sheet.weapons, player=True)
    return [Section("Vehicle", figures), Section("Aboard", riders), mounted, Section("In a crash", crashes)]


def _of_a_character(state: State, character: Character) -> list[Section]:
    sheet = character.sheet
    attributes = tuple((name.capitalize(), f"{getattr(sheet, name):+}") for name in ATTRIBUTES)
    return [
        Section("Character", (*_health(state, character), *attributes)),
        Section("Actions", _actions(state, character)),
        _weapons("Weapons", state.weapons(character), sheet.player),
        Section("Rolls", _rolls(state, character), ("Roll", "Needs", "Chance")),
    ]


def _actions(state: State, character: Character) -> tuple[tuple[str, str], ...]:
    def priced(points: int) -> str:
        return actions.spoken(character, actions.price(character, points))

    turn = actions.spoken(character, actions.allowance(state, character) - character.carried)
    carry = f", and up to {actions.MOST_CARRIED} carried over" if character.sheet.player else ""
    return (
        ("Each turn", turn + carry),
        ("Take the controls, or drive", priced(state.rules.use_object_cost)),
        (f"Walk {metres(actions.metres_per_cost(character))}", priced(1)),
        ("Board or leave", priced(actions.STEP_COST)),
    )


def _weapons(heading: str, weapons: tuple[Weapon, ...], player: bool) -> Section:
    rows = tuple(
        (w.name, w.damage, metres(w.range_m), f"{w.cost} AP" if player else "1 action", str(1 + w.two_handed))
        for w in weapons
    )
    return Section(heading, rows, ("Weapon", "Damage", "Range", "Cost", "Hands"))


def _rolls(state: State, character: Character) -> tuple[tuple[str, str, str], ...]:
    rolls: dict[str, Roll] = {"Avoid a runaway": checks.crash_roll(state, character, None, "")}
    if state.weapons(character):
        rolls["Called Shot"] = checks.called_shot(state, character, "")
    return tuple((name, roll.needs(), f"{float(odds.chance(roll)):.0%}") for name, roll in rolls.items())
