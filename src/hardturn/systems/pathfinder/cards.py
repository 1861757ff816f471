"""A vehicle's stat block with its working, and a character's card."""

from collections.abc import Iterator

from msgspec.structs import replace

from hardturn.core.odds import chance
from hardturn.core.scene import Card, Section
from hardturn.systems.pathfinder import attacks, driving
from hardturn.systems.pathfinder.fittings import Weapon
from hardturn.systems.pathfinder.orders import Action, Drive, cost_of
from hardturn.systems.pathfinder.propulsion import Performance, performance
from hardturn.systems.pathfinder.scene import conditions, post
from hardturn.systems.pathfinder.sheets import VehicleSheet
from hardturn.systems.pathfinder.state import Person, State, Vehicle
from hardturn.systems.pathfinder.tables import DEVICES, MATERIALS, SQUARE_FT

Row = tuple[str, ...]
_ACTIONS: tuple[Action, ...] = ("accelerate", "decelerate", "keep", "reverse", "turn")


def card(state: State, name: str) -> Card:
    unit = state.unit(name)
    return _vehicle_card(state, unit) if isinstance(unit, Vehicle) else _person_card(state, unit)


def subtitle(sheet: VehicleSheet) -> str:
    return f"{sheet.row.size.capitalize()} {sheet.type} vehicle"


def stat_block(sheet: VehicleSheet) -> Section:
    def figure(value: object, built: object, working: str) -> str:
        return f"{value} ({working})" if value == built else f"{value} (listed; {working} gives {built})"

    size, (length, width) = sheet.row.size.capitalize(), sheet.hull
    material = f"{'magically treated ' * sheet.treated}{sheet.material}"
    each = MATERIALS[sheet.material].hp_per_square * (1 + sheet.treated)
    rows = [
        ("Squares", f"{sheet.area} ({width * SQUARE_FT} by {length * SQUARE_FT} ft), so {size}"),
        ("Base AC", figure(sheet.base_ac, sheet.row.ac, size)),
        ("Hit points", figure(sheet.max_hp, sheet.built_hp, f"{each} a square")),
        ("Broken at", str(sheet.broken_hp)),
        ("Hardness", figure(sheet.hull_hardness, sheet.built_hardness, material)),
        ("Base save", f"{sheet.save:+}"),
        ("CMB", figure(f"{sheet.base_cmb:+}", f"{sheet.row.cmb:+}", size)),
        ("CMD", str(10 + sheet.base_cmb)),
        ("Ramming damage", figure(sheet.ram_dice.text, sheet.row.ram_damage, size)),
    ]
    if sheet.ram:
        rows.append(("Ram", f"fitted, for {sheet.row.ram_price_gp} gp: +2d8 on an overrun"))
    if sheet.complement:
        rowed = f", or {sheet.rowed_complement} while rowed" if sheet.rowed_complement else ""
        rows.append(("Crew needed", f"{sheet.complement}{rowed}"))
    if sheet.price_gp:
        rows.append(("Price and decks", f"{sheet.price_gp:,} gp; {sheet.decks}"))
    return Section("Stat block", tuple(rows))


def propulsion_section(rating: Performance) -> Section:
    rows = [("Top speed", f"{rating.max_speed_ft} ft"), ("Acceleration", f"{rating.acceleration_ft} ft")]
    rows += [("Working", line) for line in rating.working]
    for way in rating.techniques:
        harder = "".join(f", DC {change:+} {why}" for change, why in way.dc)
        rows.append((f"Driving by {way.method.title}", (way.skill or "no check") + harder))
    return Section("Propulsion", tuple(rows))


def parts_section(sheet: VehicleSheet, vehicle: Vehicle | None = None) -> Section:
    rows = []
    for name, part in sheet.parts.items():
        hp = f"{vehicle.part_hp(name)} of {part.hp}" if vehicle else str(part.hp)
        ours = part.role == "device" and DEVICES[sheet.driving_device].stand_in
        ours |= any(method.title == name and not method.squares for method in sheet.methods)
        ac = "as the vehicle" if part.ac is None else str(part.ac)
        rows.append((name + " (stand-in)" * ours, ac, hp, str(part.hardness), ", ".join(part.doubled)))
    return Section("Parts", tuple(rows), ("Part", "AC", "Hit points", "Hardness", "Double damage"))


def _weapon_row(weapon: Weapon) -> Row:
    critical = f"{f'{weapon.threat}-20/' if weapon.threat < 20 else ''}x{weapon.multiplier}"
    name = weapon.name + (f" x{weapon.count}" if weapon.count > 1 else "")
    reach = f"{weapon.range_ft} ft" if weapon.range_ft else "melee"
    return name, f"{weapon.damage} {weapon.energy or ''}".strip(), critical, reach, weapon.arc or "any"


def _engine_state(vehicle: Vehicle, weapon: Weapon) -> str:
    load, aim = vehicle.to_load.get(weapon.name, 0), vehicle.to_aim.get(weapon.name, 0)
    return f"{load} to load, {aim} to aim" if load or aim else "ready"


def _vehicle_card(state: State, vehicle: Vehicle) -> Card:
    sheet = vehicle.sheet
    now = (
        ("Hit points", f"{vehicle.hp} of {sheet.max_hp}"),
        (
            "Speed",
            f"{vehicle.speed_ft} ft" + (f", {vehicle.altitude_ft} ft up" if vehicle.altitude_ft else ""),
        ),
        (
            "AC",
            f"{driving.armor_class(state, vehicle)}, touch {driving.armor_class(state, vehicle, touch=True)}",
        ),
        ("Fortitude and Reflex", f"{sum(n for n, _ in driving.save_modifiers(state, vehicle)):+}"),
        ("CMB", f"{sum(n for n, _ in driving.maneuver_modifiers(state, vehicle)):+}"),
        ("CMD", str(driving.maneuver_defense(state, vehicle))),
        ("Unnamed crew", str(vehicle.hands)),
        ("Stowed", ", ".join(vehicle.stowed) or "nothing"),
        ("Conditions", ", ".join(conditions(state, vehicle)) or "none"),
    )
    engines = tuple(
        (*_weapon_row(w), f"{w.load}/{w.aim}/{w.crew_size}", _engine_state(vehicle, w)) for w in sheet.weapons
    )
    aboard = tuple((p.name, post(vehicle, p), f"{p.hp} of {p.sheet.hp}") for p in state.occupants(vehicle))
    sections = (
        Section("Now", now),
        propulsion_section(performance(state, vehicle)),
        stat_block(sheet),
        parts_section(sheet, vehicle),
        Section(
            "Siege engines", engines, ("Engine", "Damage", "Critical", "Range", "Arc", "Load/aim/crew", "Now")
        ),
        Section("Aboard", aboard, ("Name", "Post", "Hit points")),
    )
    return Card(vehicle.name, f"{subtitle(sheet)}, {vehicle.side}", tuple(s for s in sections if s.rows))


def _driving_rows(state: State, person: Person, vehicle: Vehicle) -> Iterator[Row]:
    rating = performance(state, vehicle)
    hand, step_ft = driving.handling(person.sheet, rating), max(rating.acceleration_ft, SQUARE_FT)
    cases = [(driving.TITLES[action], action, 0) for action in _ACTIONS]
    cases += [(f"Turn from {n * step_ft} ft", "turn", n * step_ft) for n in (2, 3, 4)]
    for title, action, speed_ft in cases:
        roll = driving.driving_roll(state, replace(vehicle, speed_ft=speed_ft), person, hand, action)
        odds = ("no roll", "100%") if hand.unrolled else (roll.needs(), f"{float(chance(roll)):.0%}")
        yield title, cost_of(Drive(action)), *odds


def _person_card(state: State, person: Person) -> Card:
    sheet, vehicle = person.sheet, state.vehicles.get(person.aboard)
    figures = (
        ("Hit points", f"{person.hp} of {sheet.hp}"),
        ("AC", f"{sheet.ac}" + (f", {sheet.ac + vehicle.sheet.cover} with cover" if vehicle else "")),
        ("Attack", f"{sheet.attack:+}"),
        ("CMB and CMD", f"{sheet.cmb:+}, {sheet.cmd}"),
        ("Saves", f"Fortitude {sheet.fortitude:+}, Reflex {sheet.reflex:+}, Will {sheet.will:+}"),
        *((skill, f"{bonus:+}") for skill, bonus in sheet.skills.items()),
        ("Feats", ", ".join(sheet.feats) or "none"),
        ("Conditions", ", ".join(conditions(state, person)) or "none"),
    )
    weapons = tuple(
        (*_weapon_row(w), f"{sheet.attack + w.bonus:+}") for w in attacks.arms(state, person).values()
    )
    actions = (
        ("Standard", "fire, ready" + ", aid, grapple" * bool(vehicle)),
        ("Move", "board, stand, " + ("helm, jump" if vehicle else "walk")),
        ("Full round", "right" + ", load, aim" * bool(vehicle and vehicle.sheet.weapons)),
    )
    checks = tuple(_driving_rows(state, person, vehicle)) if vehicle and person.at_helm else ()
    sections = (
        Section("Figures", figures),
        Section("Driving", checks, ("Action", "Cost", "Check", "Odds")),
        Section("Attacks", weapons, ("Weapon", "Damage", "Critical", "Range", "Arc", "To hit")),
        Section("Other actions", actions),
    )
    place = f"{post(vehicle, person).capitalize()}, {vehicle.name}" if vehicle else "On foot"
    return Card(person.name, f"{place}, {person.side}", tuple(s for s in sections if s.rows))
