"""The six driving actions: the check, the team's own caution, and the move square by square."""

from msgspec import structs

from hardturn.core import dice, hiding, victory
from hardturn.core.facts import Attempted
from hardturn.core.grid import degrees
from hardturn.core.rolls import Choice, Roll
from hardturn.core.table import Table
from hardturn.systems.pathfinder import attacks, damage, maneuvers, paths
from hardturn.systems.pathfinder.driving import RULES, TITLES, Handling, driving_roll, handling
from hardturn.systems.pathfinder.orders import DRIFT, HULL, PIVOTS, Drive, Leg, Way
from hardturn.systems.pathfinder.paths import Contact, Path, first_steps, plot
from hardturn.systems.pathfinder.propulsion import INTELLIGENT, braking_ft, is_pulled, performance
from hardturn.systems.pathfinder.space import COMPASS, LEFT, RIGHT, TURNED, overlap
from hardturn.systems.pathfinder.state import State, Unit, Vehicle
from hardturn.systems.pathfinder.tables import SQUARE_FT

FORCE_DC = 30
WIDEST_SWERVE = 4
_COAST = dice.parse("1d4")
_VEERS: dict[str, tuple[Leg, ...]] = {"straight": (), "left": (("fl", 9999),), "right": (("fr", 9999),)}
_DIAGONALS: tuple[Way, Way] = ("fl", "fr")
_OUTCOMES = {
    "accelerate": ("accelerates", "gains no speed"),
    "decelerate": ("slows", "fails to slow"),
    "keep": ("swerves", "goes straight on"),
    "reverse": ("backs", "stays put"),
    "turn": ("turns", "fails to turn"),
}


def drive(table: Table, state: State, vehicle: Vehicle, order: Drive) -> None:
    vehicle.moved_round = state.initiative.round
    if order.action == "drift":
        run_uncontrolled(table, state, vehicle)
        return
    passed = _check(table, state, vehicle, order)
    if order.action != "keep" or order.rise_ft or any(way != "f" for way, _ in order.legs):
        table.outcome(_OUTCOMES[order.action][not passed])
    if not passed:
        order = _salvaged(table, vehicle, order)
    before_ft, rating = vehicle.speed_ft, performance(state, vehicle)
    vehicle.speed_ft = paths.speed_after(vehicle, rating, order, passed)
    if passed and order.action == "accelerate" and rating.max_speed_ft:
        vehicle.speed_ft = min(vehicle.speed_ft, rating.top_ft)
    feet = paths.distance_ft(order, vehicle.speed_ft)
    if before_ft and not vehicle.speed_ft:
        feet = _coast_ft(table, state, vehicle)
    if table.listening:
        table.tell(RULES[order.action], _told(vehicle, order, passed, before_ft, feet))
    _move(table, state, vehicle, order, feet)


def _check(table: Table, state: State, vehicle: Vehicle, order: Drive) -> bool:
    driver = state.people[vehicle.driver]
    hand = handling(driver.sheet, performance(state, vehicle), order.method)
    if hand.unrolled:
        return True
    roll = driving_roll(state, vehicle, driver, hand, order.action, order.take10)
    vehicle.aided_by = ()
    passed = driving_check(table, state, vehicle, hand, roll)
    table.record(Attempted(TITLES[order.action], passed))
    return passed


def driving_check(table: Table, state: State, vehicle: Vehicle, hand: Handling, roll: Roll) -> bool:
    """An untrained natural 1 breaks an alchemical engine, even if the check passes."""
    if not (hand.technique and hand.risks_engine):
        return table.check(roll)

    def reading(natural: int, total: int) -> str:
        return ("succeeds" if roll.passes(natural, total) else "fails") + " on a natural 1" * (natural == 1)

    verdict = table.read(roll, reading)
    if verdict.endswith("natural 1"):
        damage.break_engine(table, state, vehicle, hand.technique.method.title)
    return verdict.startswith("succeeds")


def _salvaged(table: Table, vehicle: Vehicle, order: Drive) -> Drive:
    """What is left of an order when its check fails."""
    legs = paths.legs_on_failure(order)
    if order.action == "turn" and order.fallback is None and vehicle.speed_ft:
        prompt = "The turn fails. Go straight on, or veer?"
        legs += _VEERS[table.choose(Choice(vehicle.driver, prompt, "straight", tuple(_VEERS)))]
    return structs.replace(order, change_ft=0, legs=legs, rise_ft=0, dive=False)


def _coast_ft(table: Table, state: State, vehicle: Vehicle) -> int:
    expert = [(-2, "Expert Driver")] if maneuvers.has_feat(state, vehicle, "Expert Driver") else []
    roll = Roll(vehicle.driver, "Squares coasted", "decelerate", expert, dice=_COAST)
    return table.read(roll, lambda _, total: max(total, 0)) * SQUARE_FT


def _told(vehicle: Vehicle, order: Drive, passed: bool, before_ft: int, feet: int) -> str:
    name, speed_ft = vehicle.name, vehicle.speed_ft
    if not passed and not (speed_ft and order.action != "reverse"):
        return f"{name} stays where it is."
    if not passed:
        runs_on = "" if order.action == "keep" else " and runs on"
        return f"{name} {_OUTCOMES[order.action][1]}{runs_on} at {speed_ft} ft."
    if before_ft and not speed_ft:
        return f"{name} coasts {feet} ft to a halt."
    side = LEFT if ("l", 1) in order.legs else RIGHT
    heading = COMPASS[TURNED[vehicle.facing, side]]
    deed = {
        "accelerate": f"accelerates to {speed_ft} ft",
        "decelerate": f"slows to {speed_ft} ft",
        "keep": f"keeps going at {speed_ft} ft",
        "reverse": f"backs {feet} ft",
        "turn": f"turns {'left' if side == LEFT else 'right'} at {speed_ft} ft, to head {heading}",
    }[order.action]
    height_ft = max(vehicle.altitude_ft + order.rise_ft, 0)
    level = (
        f", {'climbing' if order.rise_ft > 0 else 'descending'} to {height_ft} ft" if order.rise_ft else ""
    )
    return f"{name} {deed}{level}."


def run_uncontrolled(table: Table, state: State, vehicle: Vehicle) -> None:
    """A vehicle's whole round when nobody drives it."""
    vehicle.moved_round = state.initiative.round
    if vehicle.speed_ft and vehicle.on_map:
        vehicle.speed_ft = paths.speed_after(vehicle, performance(state, vehicle), DRIFT)
        runs = f"runs on uncontrolled at {vehicle.speed_ft} ft" if vehicle.speed_ft else "drifts to a halt"
        table.tell("uncontrolled", f"{vehicle.name} {runs}.")
        _move(table, state, vehicle, DRIFT, vehicle.speed_ft)
    if vehicle.fallen_ft is not None:
        damage.fall(table, state, vehicle)
    elif vehicle.sinks_in is not None:
        damage.settle_lower(table, state, vehicle)


def _move(table: Table, state: State, vehicle: Vehicle, order: Drive, feet: int) -> None:
    path = plot(state, vehicle, order.legs, feet, order.rise_ft, order.action == "reverse")
    start, facing = vehicle.at, vehicle.facing
    others = paths.neighbours(state, vehicle, path.altitude_ft, feet // SQUARE_FT)
    if is_pulled(vehicle) and (contact := paths.first_ram(state, vehicle, path, others)):
        path = _shy(table, state, vehicle, order, feet, path, contact, others)
    vehicle.altitude_ft = path.altitude_ft
    if not path.strides:
        return
    strides = _Passage(table, state, vehicle, order).follow(path, others).strides
    if table.listening or state.goals:
        victory.travel(table, state, vehicle, paths.poses(start, facing, strides))
    else:
        victory.travel(
            table, state, vehicle, ((*start, degrees(facing)), (*vehicle.at, degrees(vehicle.facing)))
        )
    if vehicle.facing != facing:
        damage.hold_to_top_speed(table, state, vehicle)
    if state.readied:
        attacks.take_readied_shots(table, state, vehicle)


def _shy(
    table: Table,
    state: State,
    vehicle: Vehicle,
    order: Drive,
    feet: int,
    path: Path,
    contact: Contact,
    others: list[Unit],
) -> Path:
    """Creatures in harness swerve or brake rather than ram, unless the driver forces them on."""
    for unit in contact.units:
        hiding.reveal(table, state, unit.name)
    ahead = paths.obstacle(state, contact)
    if order.force and vehicle.driver and table.check(_force_roll(state, vehicle)):
        table.tell("team", f"{vehicle.driver} forces the team on, at {ahead}.")
        return path
    swerve = _swerve(state, vehicle, order, feet, contact, others)
    legs = first_steps(order.legs, contact.steps_before)
    short = plot(state, vehicle, legs, feet, order.rise_ft, order.action == "reverse", run_on=False)
    needed_ft = short.spare * SQUARE_FT
    most_ft = braking_ft(performance(state, vehicle))
    if swerve and needed_ft <= most_ft and vehicle.driver:
        choice = Choice(
            vehicle.driver, f"The team shies at {ahead}. Swerve or brake?", "swerve", ("swerve", "brake")
        )
        swerve = swerve if table.choose(choice) == "swerve" else None
    if swerve:
        table.tell("team", f"The team of {vehicle.name} swerves clear of {ahead}.")
        table.outcome("the team swerves")
        return swerve
    vehicle.speed_ft = max(vehicle.speed_ft - min(needed_ft, most_ft), 0)
    if needed_ft > most_ft:
        table.tell("team", f"The team of {vehicle.name} brakes to {vehicle.speed_ft} ft, too late.")
        return plot(state, vehicle, order.legs, feet - most_ft, order.rise_ft, order.action == "reverse")
    table.tell(
        "team", f"The team of {vehicle.name} pulls up short of {ahead}, slowing to {vehicle.speed_ft} ft."
    )
    table.outcome("the team pulls up")
    if short.facing != path.facing:
        table.tell("team", "It never makes the turn.")
    return short


def _swerve(
    state: State, vehicle: Vehicle, order: Drive, feet: int, contact: Contact, others: list[Unit]
) -> Path | None:
    for squares in range(1, min(WIDEST_SWERVE, contact.steps_before + 1) + 1):
        before = first_steps(order.legs, contact.steps_before + 1 - squares)
        turn = [leg for leg in order.legs if leg[0] in PIVOTS and leg not in before]
        for way in _DIAGONALS:
            path = plot(
                state,
                vehicle,
                (*before, (way, squares), *turn),
                feet,
                order.rise_ft,
                order.action == "reverse",
            )
            if paths.first_ram(state, vehicle, path, others) is None:
                return path
    return None


def _force_roll(state: State, vehicle: Vehicle) -> Roll:
    driver = state.people[vehicle.driver]
    clever = any(animal.intelligence >= INTELLIGENT for animal in vehicle.sheet.team)
    skills = ("Diplomacy", "Intimidate") if clever else ("Handle Animal",)
    known = [(bonus, skill) for skill in skills if (bonus := driver.sheet.skill(skill)) is not None]
    usual = (
        (driver.sheet.wis, "Wisdom") if driver.sheet.driving is None else (driver.sheet.driving, skills[0])
    )
    modifiers = [max(known, default=usual), *state.bonuses("driving", driver.name, vehicle.name)]
    return Roll(driver.name, "Force the team", "team", modifiers, FORCE_DC)


class _Passage:
    """One move through whatever is in the way."""

    def __init__(self, table: Table, state: State, vehicle: Vehicle, order: Drive) -> None:
        self.table, self.state, self.vehicle, self.rush = table, state, vehicle, order.rush
        self.bow_first = order.action != "reverse"
        self.start = vehicle.box
        self.passed: list[str] = []
        """Those rammed already, and those that stepped aside."""
        self.struck: dict[str, bool] = {}
        """Whether any of the maneuvers on each target has succeeded."""
        self.hit_solid = False

    def follow(self, path: Path, others: list[Unit]) -> Path:
        """As much of the path as it completes. A long hull rolls many times on a target, for one outcome."""
        completed = self._advance(path, others)
        success, failure = ("bull rushes", "fails to shift") if self.rush else ("overruns", "misses")
        for name, struck in self.struck.items():
            self.table.outcome(f"{success if struck else failure} {name}")
        return completed

    def _advance(self, path: Path, others: list[Unit]) -> Path:
        vehicle, moving = self.vehicle, self.vehicle.speed_ft > 0
        for contact in paths.contacts(self.state, vehicle, path, others):
            stride = contact.stride
            vehicle.at, vehicle.facing = stride.after(contact.step - 1), stride.was_facing
            entered = not contact.walls or self._breaks_through(contact)
            if entered:
                vehicle.at, vehicle.facing = stride.after(contact.step), stride.facing
            for target in contact.units if entered or stride.sweep else ():
                # A push among several bodies can change which of them the rest of the stride looks for.
                if target.name in self.struck and not (self.rush and len(others) > 1):
                    progress = path, contact.steps_before, entered, self.struck, self.passed, self.hit_solid
                    damage.between_blows(self.table, self.state, target, HULL, progress)
                self._meet(target, wide=stride.sweep is not None)
            if not entered or (moving and not vehicle.speed_ft) or vehicle.fate:
                return paths.stopped(path, contact, entered)
        vehicle.at, vehicle.facing = path.at, path.facing
        return path

    def _breaks_through(self, contact: Contact) -> bool:
        first, self.hit_solid = not self.hit_solid, True
        return maneuvers.ram_solid(self.table, self.state, self.vehicle, contact.walls, first, self.bow_first)

    def _meet(self, target: Unit, wide: bool) -> None:
        table, state, vehicle = self.table, self.state, self.vehicle
        if target.name in self.passed or not attacks.is_there(target, HULL):
            return
        hiding.reveal(table, state, vehicle.name)
        hiding.reveal(table, state, target.name)
        if target.rank >= vehicle.rank:
            self.passed.append(target.name)
            if not overlap(self.start, target.box):
                maneuvers.ram(table, state, vehicle, target, self.bow_first)
            return
        if target.name not in self.struck:
            if not self.rush and maneuvers.steps_aside(table, state, vehicle, target):
                self.passed.append(target.name)
                return
            maneuvers.provoke(
                table, state, vehicle, target, "Improved Bull Rush" if self.rush else "Improved Overrun"
            )
        maneuver = maneuvers.bull_rush if self.rush else maneuvers.overrun
        succeeded = maneuver(table, state, vehicle, target, [(-10, "wide turn")] if wide else [])
        self.struck[target.name] = succeeded or self.struck.get(target.name, False)
