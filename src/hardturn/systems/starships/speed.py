"""Declaring a speed, and what each speed allows."""

from hardturn.core.facts import Attempted
from hardturn.core.rolls import Roll
from hardturn.core.table import Table
from hardturn.systems.starships.checks import pilot_check
from hardturn.systems.starships.sheets import LONGEST_MOVE, SPEEDS, Rules, Speed
from hardturn.systems.starships.state import Battle, Crew, Ship

DC_PER_STEP = 5
TITLES: dict[Speed, str] = {speed: f"{speed.capitalize()} speed" for speed in SPEEDS}


def speeds_of(ship: Ship) -> list[Speed]:
    return list(SPEEDS)[: SPEEDS[ship.sheet.top_speed] + 1]


def open_speeds(state: Battle) -> list[Speed]:
    """The speeds at which the acting pilot might still fly this turn."""
    return [state.ship.speed] if state.turn.declared else speeds_of(state.ship)


def span(state: Battle, ship: Ship, speed: Speed) -> tuple[int, int]:
    """The fewest and most squares in a move. A ship in a tractor beam can only turn where it is."""
    if state.beams and state.beams_on(ship):
        return 0, 0
    if not state.effects:
        return state.rules.band(speed).squares
    fewest, most = state.rules.band(speed).squares
    for bonus, _ in state.bonuses("speed", ship.name):
        most += bonus
    most = min(max(most, 0), LONGEST_MOVE)
    return min(fewest, most), most


def steps_dc(rules: Rules, steps: int) -> int:
    """0 where no check is needed. The published formula is 5 higher than both of its own examples."""
    return 0 if steps <= 1 else DC_PER_STEP * (steps + (rules.speed_change_dc == "formula"))


def change_dc(state: Battle, ship: Ship, speed: Speed) -> int | None:
    """None where no check is needed. A pilot who has lost control needs one even to keep the same speed."""
    dc = steps_dc(state.rules, abs(SPEEDS[speed] - SPEEDS[ship.speed]))
    return dc or (DC_PER_STEP if ship.out_of_control else None)


def change_check(state: Battle, ship: Ship, pilot: Crew, speed: Speed) -> Roll | None:
    dc = change_dc(state, ship, speed)
    if dc is None:
        return None
    if ship.out_of_control:
        name = f"Regain control at {TITLES[speed]}"
        return pilot_check(state, ship, pilot, name, "lost-control", dc, stand_in=True)
    return pilot_check(
        state, ship, pilot, f"{ship.speed.capitalize()} to {TITLES[speed]}", "speed-change", dc
    )


def declare(table: Table, state: Battle, ship: Ship, speed: Speed) -> None:
    """On a failed check the ship keeps its speed, and is out of control until a later one succeeds."""
    state.turn.declared = True
    pilot = state.actor
    if check := change_check(state, ship, pilot, speed):
        was_out, passed = ship.out_of_control, table.check(check)
        ship.out_of_control = not passed
        table.record(Attempted("regain control" if was_out else "speed change", passed))
        if not passed:
            table.outcome("stays out of control" if was_out else "loses control")
            fails = "cannot regain" if was_out else "loses"
            table.tell(
                "lost-control", f"{pilot.name} {fails} control. {ship.name} keeps {TITLES[ship.speed]}."
            )
            return
        table.outcome("regains control" if was_out else "changes speed")
        if was_out:
            table.tell("lost-control", f"{pilot.name} regains control of {ship.name}.")
    if speed != ship.speed:
        change = "speeds up" if SPEEDS[speed] > SPEEDS[ship.speed] else "slows"
        table.tell("speed", f"{ship.name} {change} to {TITLES[speed]}.")
        ship.speed = speed
