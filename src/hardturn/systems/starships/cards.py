"""A ship's sheet and a crew member's card."""

from collections.abc import Iterable, Iterator

from hardturn.core.odds import chance
from hardturn.core.scene import Card, Section
from hardturn.systems.starships.beams import ESCAPE_DC, RESIST_DC
from hardturn.systems.starships.checks import EDGES, pilot_check
from hardturn.systems.starships.hazards import collision_dice, hazard_dc
from hardturn.systems.starships.scene import conditions
from hardturn.systems.starships.sheets import HELM, SIZES, SPEEDS, Weapon
from hardturn.systems.starships.speed import speeds_of, steps_dc
from hardturn.systems.starships.state import Battle, Crew, Ship


def card(state: Battle, name: str) -> Card:
    if name in state.ships:
        return _sheet(state, state.ships[name])
    return _crew_card(state, state.ship_of(name), state.member(name))


def _sheet(state: Battle, ship: Ship) -> Card:
    sheet = ship.sheet
    figures = (
        ("Hit points", f"{ship.hp} of {sheet.hp}"),
        ("Armor Class", str(sheet.ac)),
        ("Damage threshold", str(sheet.threshold or "none")),
        ("Handling", f"{sheet.handling:+}"),
        ("Squares", "{} by {}".format(*sheet.outline)),
        ("Speed", ship.speed.capitalize()),
        ("Conditions", ", ".join(conditions(state, ship)) or "none"),
    )
    crew = tuple((c.name, c.station, f"{c.sheet.piloting:+}", f"{c.sheet.gunnery:+}") for c in ship.crew)
    sections = (
        Section("Ship", figures),
        _speeds(state, ship),
        _weapons(ship, sheet.weapons),
        Section("Crew", crew, ("Name", "Station", "Piloting", "Gunnery")),
    )
    return Card(ship.name, f"{ship.size.capitalize()}, {ship.side}", tuple(s for s in sections if s.rows))


def _speeds(state: Battle, ship: Ship) -> Section:
    bands = {speed.capitalize(): state.rules.band(speed) for speed in speeds_of(ship)}
    rows = tuple(
        (speed, "{}-{}".format(*band.squares), str(band.turns), band.attacks, band.hazards)
        for speed, band in bands.items()
    )
    return Section("Speeds (stand-in)", rows, ("Speed", "Squares", "Turns", "Attacks on it", "Hazard checks"))


def _weapons(ship: Ship, weapons: Iterable[Weapon]) -> Section:
    rows = []
    for weapon in weapons:
        gunner = ship.manning(weapon.station)
        attack = f"{gunner.sheet.gunnery + weapon.bonus:+}" if gunner else "unmanned"
        reach = f"{weapon.range}/{weapon.reach}" if weapon.reach > weapon.range else str(weapon.range)
        rows.append((weapon.name, attack, weapon.damage or "holds", reach, weapon.arc, weapon.station))
    return Section("Weapons", tuple(rows), ("Weapon", "Attack", "Damage", "Range", "Arc", "Station"))


def _crew_card(state: Battle, ship: Ship, member: Crew) -> Card:
    sheet = member.sheet
    bonuses = (
        ("Piloting", f"{sheet.piloting:+}"),
        ("Gunnery", f"{sheet.gunnery:+}"),
        ("Initiative", f"{sheet.dex:+}"),
        ("Hit points", f"{member.hp} of {sheet.hp}"),
    )
    sections = [
        Section("Bonuses", bonuses),
        Section("My turn", tuple(_turn(ship, member))),
        _weapons(ship, (weapon for weapon in ship.sheet.weapons if weapon.station == member.station)),
    ]
    if member.station == HELM:
        columns = ("Check", "DC", "Advantage", "Plain", "Disadvantage")
        sections += [
            _speeds(state, ship),
            Section("Pilot Checks", tuple(_odds(state, ship, member)), columns),
        ]
    return Card(member.name, f"{ship.name}, {member.station}", tuple(s for s in sections if s.rows))


def _turn(ship: Ship, member: Crew) -> Iterator[tuple[str, str]]:
    if member.station == HELM:
        yield "First", "Declare a speed. One step up or down needs no check."
        yield "If held", "Roll once against each tractor beam."
        yield "Move", "Fly the squares that the speed calls for."
        yield "Action", f"Fire a weapon{', dodge' if ship.sheet.can_dodge else ''} or improvise."
    else:
        yield "Move", "Go to another station."
        yield "Action", "Fire a weapon or improvise."


def _odds(state: Battle, ship: Ship, pilot: Crew) -> Iterator[tuple[str, ...]]:
    rules = state.rules
    dcs = {
        f"Change speed by {n} steps": steps_dc(rules, n) for n in range(2, SPEEDS[ship.sheet.top_speed] + 1)
    }
    dcs |= {"Resist a beam": RESIST_DC, "Escape a beam": ESCAPE_DC}
    dcs |= {
        f"Avoid a {size} ({collision_dice(rules, size)}, stand-in)": hazard_dc(rules, size) for size in SIZES
    }
    for name, dc in dcs.items():
        checks = (pilot_check(state, ship, pilot, name, "", dc, [(edge, "")]) for edge in EDGES.values())
        yield name, str(dc), *(f"{float(chance(check)):.0%}" for check in checks)
