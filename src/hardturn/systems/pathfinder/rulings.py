"""What the GM's overrides need."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from hardturn.core import hiding, names
from hardturn.core.errors import Illegal
from hardturn.core.rolls import Harm, Modifier, Roll, in_full
from hardturn.core.system import Rulings
from hardturn.core.table import Table
from hardturn.systems.pathfinder import attacks, crew, damage, setup, turns
from hardturn.systems.pathfinder.driving import driver_bonus, handling, save_modifiers
from hardturn.systems.pathfinder.fittings import Character
from hardturn.systems.pathfinder.injuries import disembark, let_go
from hardturn.systems.pathfinder.orders import HULL
from hardturn.systems.pathfinder.propulsion import performance
from hardturn.systems.pathfinder.sheets import VehicleSheet
from hardturn.systems.pathfinder.state import Person, State, Vehicle

_SAVES = {"fort": "fortitude", "fortitude": "fortitude", "ref": "reflex", "reflex": "reflex", "will": "will"}
_NO_EFFECT = ("bleed", "ability", "poison", "nonlethal")


def add(table: Table, state: State, sheet: VehicleSheet | Character) -> None:
    if isinstance(sheet, Character):
        people = setup.add_creature(state, sheet, ())
    else:
        people = setup.add_vehicle(state, sheet, ())
    for person in people:
        turns.roll_initiative(table, state, person)


def why_not_set(state: State, name: str, key: str) -> str:
    unit = state.unit(name)
    if key in ("on_foot", "listed_as_stowed"):
        return "The rules keep that themselves. Set `at`, `aboard` or `stowed`."
    if key == "initiative" and state.initiative.round:
        return f"{name} has rolled initiative already. Set `initiative_count`."
    if key == "side" and isinstance(unit, Vehicle):
        aboard = [person for person in state.occupants(unit) if person.able]
        if aboard and all(person.side != unit.side for person in aboard):
            who = names.listed([person.name for person in aboard])
            return f"A vehicle fights for its crew. First set the side of {who}."
    return ""


def settle(table: Table, state: State) -> None:
    for person in state.people.values():
        _settle_person(state, person)
        _settle_posts(table, state, person)
        if person.aboard and state.vehicles[person.aboard].side != person.side:
            hiding.reveal(table, state, person.aboard)
    for vehicle in state.vehicles.values():
        _settle_vehicle(table, state, vehicle)
    acting = state.people.get(state.initiative.acting)
    if acting is None or not acting.able:
        turns.next_turn(table, state)


def _settle_person(state: State, person: Person) -> None:
    if person.aboard and person.at is not None and not person.on_foot:
        disembark(state, person, person.at)
    person.on_foot = not person.aboard
    if person.aboard:
        person.aboard, person.at = names.match(person.aboard, state.vehicles, "vehicle"), None
    elif person.at is None:
        raise Illegal(f"{person.name} would be nowhere. Have them `jump` off, or remove and add them.")
    setup.take_up_wounds(person)
    person.holds = person.holds and names.match(person.holds, state.people, "character")
    person.at_helm &= bool(person.aboard)
    person.drove = names.find(person.drove, state.vehicles) or ""
    if not person.able:
        let_go(state, person)


def _settle_posts(table: Table, state: State, person: Person) -> None:
    """A new station at the helm, or a new place in the initiative order."""
    if names.find(person.sheet.station, setup.HELM_STATIONS) and person.aboard:
        state.vehicles[person.aboard].driver = person.name
        person.sheet = replace(person.sheet, station="")
    if person.sheet.initiative_count is not None and state.initiative.round:
        if person.name == state.initiative.acting:
            raise Illegal(f"It is {person.name}'s turn. Use `delay`, or set the count once it has ended.")
        state.initiative.leave(person.name)
        turns.roll_initiative(table, state, person)


def _settle_fittings(vehicle: Vehicle) -> None:
    sheet = vehicle.sheet
    if sheet.crew:
        raise Illegal(f"To crew {vehicle.name}, `add` a creature and then set its `aboard`.")
    setup.take_up_openings(vehicle)
    titles = [method.title for method in sheet.methods]
    vehicle.stowed = tuple(title for typed in vehicle.stowed if (title := names.find(typed, titles)))
    vehicle.to_load, vehicle.to_aim = (
        {name: actions for typed, actions in left.items() if (name := names.find(typed, sheet.engines))}
        for left in (vehicle.to_load, vehicle.to_aim)
    )


def _settle_vehicle(table: Table, state: State, vehicle: Vehicle) -> None:
    setup.check_sheet(vehicle.sheet, ())
    _settle_fittings(vehicle)
    if vehicle.altitude_ft and vehicle.sheet.type != "air":
        raise Illegal(f"{vehicle.name} cannot fly, so its altitude stays 0.")
    if vehicle.driver:
        driver = state.people[names.match(vehicle.driver, state.people, "character")]
        vehicle.driver = driver.name if driver.aboard == vehicle.name and driver.able else ""
    for person in state.people.values():
        if person.name == vehicle.driver:
            person.drove, person.at_helm = vehicle.name, True
        elif vehicle.driver and person.drove == vehicle.name:
            person.drove = ""
    vehicle.changing_hands &= bool(vehicle.driver)
    known = {names.find(part, vehicle.sheet.parts): lost for part, lost in vehicle.part_damage.items()}
    if None in known:
        raise Illegal(f"The parts of {vehicle.name} are {names.listed(vehicle.sheet.parts)}.")
    vehicle.part_damage = {part: lost for part, lost in known.items() if part}
    if vehicle.fate == "destroyed" and vehicle.hp > -vehicle.sheet.area:
        vehicle.fate = ""
    damage.follow_through(table, state, vehicle, "the GM")


def check(table: Table, state: State, name: str, what: str, dc: int, extra: int) -> bool:
    unit, save = state.unit(name), _SAVES.get(names.fold(what))
    if isinstance(unit, Person):
        modifiers = _personal_modifiers(state, unit, what, save)
    elif save == "will":
        table.tell("saves", f"{name} is a vehicle, and immune to anything that calls for a Will save.")
        return True
    else:
        modifiers = save_modifiers(state, unit) if save else [driver_bonus(state, unit)]
    who = unit.driver if isinstance(unit, Vehicle) else name
    title = f"{save.capitalize()} save" if save else what
    return table.check(Roll(who, title, "saves", [*modifiers, (extra, "GM")], dc, naturals=bool(save)))


def _personal_modifiers(state: State, person: Person, what: str, save: str | None) -> list[Modifier]:
    sheet, vehicle = person.sheet, state.vehicles.get(person.aboard)
    if save:
        cover = vehicle.sheet.cover // 2 if vehicle and save == "reflex" else 0
        return [
            (getattr(sheet, save), save.capitalize()),
            (cover, "cover"),
            *state.bonuses("save", person.name),
        ]
    if vehicle and names.fold(what) == "driving":
        hand = handling(sheet, performance(state, vehicle))
        return [(hand.bonus, hand.skill), *state.bonuses("driving", person.name, vehicle.name)]
    abilities = {
        "str": sheet.strength,
        "dex": sheet.dex,
        "wis": sheet.wis,
        "int": (sheet.intelligence - 10) // 2,
    }
    abilities |= {"strength": sheet.strength, "dexterity": sheet.dex, "wisdom": sheet.wis}
    abilities |= {"intelligence": abilities["int"], "acrobatics": sheet.dex, "fly": sheet.dex}
    bonus = sheet.skill(what)
    return [
        (abilities.get(names.fold(what), 0) if bonus is None else bonus, what),
        *state.bonuses("check", person.name),
    ]


def hurt(table: Table, state: State, roll: Roll, victims: Mapping[str, bool], kind: str) -> None:
    """A kind that names a part, such as "sails", puts the damage there."""
    struck = []
    for name, halved in victims.items():
        unit = state.unit(name)
        part = names.find(kind, attacks.parts_to_hit(unit)) or HULL
        if isinstance(unit, Vehicle) and names.find(kind, _NO_EFFECT):
            table.tell("saves", f"{name} is a vehicle, and immune to {kind} damage.")
        else:
            struck.append((unit, part, damage.harm(unit, part, _half if halved else in_full)))
    for (unit, part, _), amount in zip(struck, table.damage(roll, *(s[2] for s in struck)), strict=True):
        damage.suffer(table, state, unit, part, amount, kind or "the GM")


def _half(total: int) -> int:
    return in_full(total) // 2


def heal(table: Table, state: State, roll: Roll, patients: Sequence[str], kind: str) -> None:
    for name, amount in zip(patients, table.damage(roll, *map(Harm, patients)), strict=True):
        unit = state.unit(name)
        if isinstance(unit, Person):
            amount = max(min(amount, unit.sheet.hp - unit.hp), 0)
            unit.hp += amount
            table.tell("damage", f"{name} regains {amount} hp.", f"{unit.hp} of {unit.sheet.hp} hp")
        elif unit.fate:
            table.tell("destroyed", f"{name} is beyond repair.")
        else:
            crew.mend(table, state, unit, names.find(kind, unit.sheet.parts) or HULL, amount)


RULINGS = Rulings(
    stats=("driving", "attack", "damage", "ac", "speed", "save", "cmb", "cmd", "check", "initiative"),
    joiners={"vehicle": VehicleSheet, "creature": Character},
    add=add,
    settle=settle,
    why_not_set=why_not_set,
    check=check,
    hurt=hurt,
    heal=heal,
)
