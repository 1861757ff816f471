"""A sheet for each vessel and a card for each character."""

from collections.abc import Iterable, Iterator, Sequence

from hardturn.core.names import listed
from hardturn.core.odds import chance
from hardturn.core.rolls import Modifier, Roll
from hardturn.core.scene import Card, Section
from hardturn.systems.vessels import aiming, checks, ratings
from hardturn.systems.vessels.damage import lost_at
from hardturn.systems.vessels.rulings import SAVES
from hardturn.systems.vessels.scene import character_conditions, vessel_conditions
from hardturn.systems.vessels.sheets import HELM, SADDLE, Arms, Spell, Weapon
from hardturn.systems.vessels.state import Character, Sky, Unit, Vessel
from hardturn.systems.vessels.tables import Scale

Row = tuple[str, ...]
_STUNTS = (
    ("Hard Turn, 45 degrees", checks.hard_turn_dc(1), True),
    ("Hard Turn, 90 degrees", checks.hard_turn_dc(2), True),
    ("Hard Turn, 180 degrees", checks.hard_turn_dc(4), True),
    ("Complex Stunt, +1 AC", checks.complex_stunt_dc(1), True),
    ("Complex Stunt, +3 AC", checks.complex_stunt_dc(3), True),
    ("Dive on a Medium vessel", checks.collision_dc("medium"), True),
    ("Dive at the ground", checks.collision_dc("colossal"), True),
    ("Hard Climb", checks.HARD_CLIMB_DC, False),
    ("Land or take off", checks.LANDING_DC, False),
    ("End a plummet", checks.RECOVERY_DC, False),
    ("Stop short on the runway", checks.EARLY_STOP_DC, False),
)


def card(state: Sky, name: str) -> Card:
    unit = state.find(name)
    if isinstance(unit, Character):
        place = f"{unit.station} of {unit.aboard}" if unit.aboard else "overboard"
        subtitle, sections = f"{unit.side}, {place}", _character(state, unit)
    else:
        kind = "creature" if unit.sheet.creature else "vehicle"
        size = ratings.size_of(state, unit, "standard" if unit.sheet.creature else "vessel")
        subtitle, sections = f"{unit.side}, {size} {kind}", _vessel(state, unit)
    return Card(name, subtitle, tuple(section for section in sections if section.rows))


def _total(modifiers: Iterable[Modifier]) -> int:
    return sum(value for value, _ in modifiers)


def _filled(heading: str, rows: Iterable[Row]) -> Section:
    return Section(heading, tuple(row for row in rows if row[1]))


def _armor_class(state: Sky, unit: Unit, scale: Scale) -> str:
    working = Roll("", "", "", aiming.armor_modifiers(state, unit, scale)).arithmetic("10")
    return working if working == "10" else f"{aiming.armor_class(state, unit, scale)} ({working})"


def _defence(state: Sky, unit: Unit, conditions: list[str]) -> Section:
    rolls = {save: checks.save_roll(state, unit, save, 0) for save in SAVES}
    rows = [
        ("Hit points", f"{unit.hp} of {ratings.full_hp(unit)}"),
        ("Destroyed at" if ratings.is_vehicle(unit) else "Dead at", str(lost_at(unit))),
        ("AC against vessel weapons", _armor_class(state, unit, "vessel")),
        ("AC against hand and claw", _armor_class(state, unit, "standard")),
        (
            "Saves",
            ", ".join(
                f"{save.title()} {f'{roll.bonus():+}' if roll else 'fails'}" for save, roll in rolls.items()
            ),
        ),
        ("Conditions", ", ".join(conditions)),
    ]
    return _filled("Defence", rows)


def _vessel(state: Sky, vessel: Vessel) -> Iterator[Section]:
    sheet, (max_turn, total_turn) = vessel.sheet, ratings.turn_limits(state, vessel)
    glide = [f"{sheet.glide_speed_ft} ft" * (sheet.glide_speed_ft is not None), sheet.glide_maneuverability]
    yield _filled(
        "Flight",
        [
            ("Speed", f"{ratings.speed_ft(state, vessel)} ft" + " an action" * sheet.creature),
            (
                "Minimum Speed",
                f"{minimum} ft" if (minimum := ratings.min_speed_ft(state, vessel)) else "none",
            ),
            ("Maneuverability", ratings.maneuverability(vessel)),
            ("Max Turn", f"{max_turn * 45} degrees"),
            ("Total Turn", f"{total_turn * 45} degrees"),
            ("Turn Modifier (stand-in)", f"{ratings.turn_modifier(state, vessel):+}"),
            ("Handling", f"{sheet.handling:+}"),
            ("Without power", ", ".join(filter(None, glide))),
            ("Size on the vessel scale", ratings.size_of(state, vessel)),
            ("Lands on", sheet.lands_on.replace("both", "ground or water")),
        ],
    )
    yield _defence(state, vessel, vessel_conditions(state, vessel))
    if sheet.creature:
        yield from _abilities(state, vessel)
    mounted = (weapon for weapon in sheet.weapons if not aiming.is_natural(vessel, weapon))
    rows = tuple((w.name, w.arc, w.station, w.damage, _range(w), _critical(w)) for w in mounted)
    yield Section("Weapons", rows, ("Weapon", "Arc", "Station", "Damage", "Range", "Critical"))
    crew = [(person.name, person.station) for person in state.aboard(vessel)]
    yield _filled("Crew", [*crew, ("Unnamed hands", str(sheet.hands or ""))])


def _character(state: Sky, person: Character) -> Iterator[Section]:
    if person.aboard:
        yield Section("Your turn", tuple(_actions(state, person)))
        yield from _abilities(state, person)
    yield _defence(state, person, character_conditions(state, person))
    skills = ((skill, _total(checks.skill_modifiers(state, person, skill))) for skill in checks.SKILLS)
    yield Section("Skills", tuple((skill.capitalize(), f"{bonus:+}") for skill, bonus in skills if bonus))


def _actions(state: Sky, person: Character) -> Iterator[Row]:
    vessel = state.vessels[person.aboard]
    flies = ratings.pilot_of(state, vessel) is person
    moves = ["steer (every round)"] * flies + ["move to another station", "board", "strap in"]
    standards = ["fire", "ready", *["cast"] * bool(person.sheet.spells)]
    standards += ["aid"] * (person.station in (HELM, SADDLE) and not flies)
    attacks = aiming.attacks_in_full(person.sheet.bab)
    wholes = [f"{attacks} attacks"] * (attacks > 1) + ["two move actions"]
    if not vessel.sheet.creature:
        repair = Roll("", "", "", checks.repair_modifiers(state, vessel, person), state.rules.repair_dc)
        wholes.append(f"repair ({float(chance(repair)):.0%})")
    yield "One move action", listed(moves, "or")
    yield "And one standard action", listed(standards, "or")
    yield "Or the whole turn", listed(wholes, "or")


def _abilities(state: Sky, unit: Unit) -> Iterator[Section]:
    attacks = tuple(_attack(state, unit, weapon) for weapon in aiming.weapons_at_hand(state, unit))
    yield Section("Attacks", attacks, ("Weapon", "Attack", "Damage", "Arc", "Range", "Critical"))
    spells = tuple(_spell(unit, spell) for spell in unit.sheet.spells)
    yield Section("Spells", spells, ("Spell", "Effect", "Range", "Save", "Uses left"))
    if unit.station == HELM:
        vessel = state.vessels[unit.aboard]
        stunts = tuple(
            _stunt(vessel, name, dc, checks.piloting_modifiers(state, vessel, unit, turning))
            for name, dc, turning in _STUNTS
        )
        yield Section("Stunts", stunts, ("Stunt", "DC", "Bonus", "Chance"))


def _stunt(vessel: Vessel, name: str, dc: int, modifiers: Sequence[Modifier]) -> Row:
    roll = Roll("", name, "", modifiers, dc)
    takes_ten = vessel.sheet.creature and not name.startswith("Dive") and 10 + roll.bonus() >= dc
    if name.startswith("Hard Turn"):
        roll = checks.risking_a_one(vessel, roll)
    return name, str(dc), f"{roll.bonus():+}", "takes 10" if takes_ten else f"{float(chance(roll)):.0%}"


def _attack(state: Sky, unit: Unit, weapon: Arms) -> Row:
    extra = _total(aiming.damage_modifiers(state, unit, weapon))
    bonus = _total(aiming.weapon_modifiers(state, unit, weapon))
    arc = weapon.arc if isinstance(weapon, Weapon) else "any"
    return (
        weapon.name,
        f"{bonus:+}",
        weapon.damage
        + f"{extra:+}" * bool(extra)
        + f" and poison, DC {weapon.poison_dc}" * bool(weapon.poison),
        arc,
        _range(weapon),
        _critical(weapon),
    )


def _range(weapon: Arms) -> str:
    return f"{weapon.range_ft} ft" if weapon.range_ft else "melee"


def _critical(weapon: Arms) -> str:
    return f"{weapon.threat}{'-20' * (weapon.threat < 20)}/x{weapon.multiplier}"


def _spell(caster: Unit, spell: Spell) -> Row:
    effect = f"heals {spell.heals}" if spell.heals else f"{spell.damage} {spell.energy}".strip()
    save = f"{spell.save.capitalize()} {spell.dc}" if spell.save else "none"
    left = "any" if spell.uses is None else str(max(spell.uses - caster.spells_cast.get(spell.name, 0), 0))
    return spell.name, effect, f"{spell.range_ft} ft" if spell.range_ft else "touch", save, left
