"""What befalls a vessel that is not steered, or not flown fast enough: drift, and the plummet."""

from hardturn.core.table import Table
from hardturn.systems.vessels.attacks import readied_attacks
from hardturn.systems.vessels.damage import begin_plummet, lose_control, plunge
from hardturn.systems.vessels.flight import UNSTEERED, change_altitude, fly
from hardturn.systems.vessels.hulls import cut_loose
from hardturn.systems.vessels.landing import neglect_rollout
from hardturn.systems.vessels.orders import Leg
from hardturn.systems.vessels.ratings import STEERS_A_ROUND, feet_short, is_held, min_speed_ft, speed_ft
from hardturn.systems.vessels.state import Sky, Vessel
from hardturn.systems.vessels.tables import ALTITUDES, BAND


def drift_ft(state: Sky, vessel: Vessel) -> int:
    """How far it goes if nobody steers: as far as last round. A creature in control of itself stays put."""
    if vessel.altitude == "ground" or vessel.health == "lost" or is_held(vessel):
        return 0
    if vessel.sheet.creature:
        return vessel.last_round_ft if vessel.out_of_control else 0
    return min(vessel.last_round_ft, speed_ft(state, vessel))


def is_unattended(vessel: Vessel) -> bool:
    return not (vessel.steers or vessel.drifted or vessel.fled)


def drift(table: Table, state: Sky, vessel: Vessel) -> None:
    feet = drift_ft(state, vessel)
    vessel.drifted = True
    if feet:
        if not vessel.out_of_control:
            table.tell("drift", f"Nobody steers {vessel.name}, and it holds its course.")
        fly(table, state, vessel, (Leg("feet", feet),), UNSTEERED, vessel.flown_ft + feet)
        if state.readied:
            readied_attacks(table, state, vessel)


def end_round(table: Table, state: Sky) -> None:
    """Unsteered vessels lose control, then old plummets drop, and only then do new ones begin."""
    vessels = [vessel for vessel in state.vessels.values() if vessel.health != "lost" and not vessel.fled]
    for vessel in vessels:
        if not vessel.steers:
            _go_unsteered(table, state, vessel)
    for vessel in vessels:
        if vessel.fall is not None:
            _keep_falling(table, state, vessel)
    for vessel in vessels:
        if (
            vessel.flown_ft < vessel.sheet.min_speed_ft
            and not vessel.plummeting
            and feet_short(state, vessel)
        ):
            table.outcome(f"{vessel.name} plummets")
            begin_plummet(
                table, state, vessel, f"is {feet_short(state, vessel)} ft short of its Minimum Speed"
            )
            state.initiative.anyone_acted = True
        _start_afresh(state, vessel)
    state.opportunities_taken.clear()
    state.diving = ()


def _go_unsteered(table: Table, state: Sky, vessel: Vessel) -> None:
    if vessel.rollout_ft:
        neglect_rollout(table, state, vessel)
    if not vessel.drifted:
        drift(table, state, vessel)
    if vessel.altitude != "ground" and not vessel.moored:
        lose_control(table, vessel)


def _keep_falling(table: Table, state: Sky, vessel: Vessel) -> None:
    assert vessel.fall is not None
    if not vessel.plummeting:
        if not feet_short(state, vessel):
            vessel.fall = None
            return
        begin_plummet(table, state, vessel, "is still too slow to stay up")
    # Rounds go on passing while something is falling, even with nobody left to take a turn.
    state.initiative.anyone_acted = True
    if vessel.fall.round == state.initiative.round:
        return
    if vessel.altitude == "low":
        table.outcome(f"{vessel.name} hits the ground")
        plunge(table, state, vessel, "plummet")
    else:
        lower = ALTITUDES[BAND[vessel.altitude] - 1]
        table.tell("plummet", f"As the round ends, {vessel.name} plummets to {lower} altitude.")
        cut_loose(state, vessel)
        change_altitude(table, state, vessel, lower, UNSTEERED)


def _start_afresh(state: Sky, vessel: Vessel) -> None:
    lined_up = vessel.approach_actions >= STEERS_A_ROUND and not vessel.out_of_control
    vessel.approach_rounds = vessel.approach_rounds + 1 if lined_up else 0
    vessel.last_round_ft = vessel.flown_ft if vessel.altitude != "ground" or vessel.rollout_ft else 0
    vessel.flown_ft = vessel.steers = vessel.approach_actions = 0
    vessel.drifted = vessel.odd_diagonal = False
    # Otherwise a hovering ship could turn only once, for ever.
    if vessel.bends and not min_speed_ft(state, vessel):
        vessel.bends = 0
    vessel.shots.clear()
