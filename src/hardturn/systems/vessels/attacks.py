"""Attack rolls: on a character's own turn, readied, and of opportunity."""

from collections.abc import Sequence

from hardturn.core import dice, hiding
from hardturn.core.rolls import Roll, in_full
from hardturn.core.table import Table
from hardturn.systems.vessels import aiming
from hardturn.systems.vessels.checks import saves
from hardturn.systems.vessels.damage import is_immune, wound
from hardturn.systems.vessels.orders import Attack, Lock, Ready
from hardturn.systems.vessels.ratings import is_vehicle
from hardturn.systems.vessels.sheets import Arms, Weapon
from hardturn.systems.vessels.state import Readied, Sky, Unit, Vessel

_OUTCOMES = {"miss": "misses", "hit": "hits", "critical": "critical hit"}
_ENDINGS = {"miss": ", and misses.", "hit": ", and hits!", "critical": ": a critical hit!"}


def attack(table: Table, state: Sky, attacker: Unit, order: Attack) -> None:
    weapon = aiming.weapon_named(state, attacker, order.weapon)
    assert weapon is not None
    earlier = state.turn.attacks
    state.turn.attacks += 1
    _count_shot(state, attacker, weapon)
    table.outcome(_roll_attack(table, state, attacker, weapon, state.find(order.target), earlier))


def _count_shot(state: Sky, attacker: Unit, weapon: Arms) -> None:
    if isinstance(weapon, Weapon):
        shots = state.vessels[attacker.aboard].shots
        shots[weapon.name] = shots.get(weapon.name, 0) + 1


def _roll_attack(
    table: Table, state: Sky, attacker: Unit, weapon: Arms, target: Unit, earlier: int = 0
) -> str:
    """Returns what came of it, for previews."""
    vessel = state.vessels[attacker.aboard]
    if state.hidden:
        hiding.reveal(table, state, vessel.name)
        hiding.reveal(table, state, attacker.name)
    if isinstance(weapon, Weapon) and weapon.tracking:
        attacker.lock = ""
    modifiers = aiming.attack_modifiers(state, attacker, weapon, target, earlier)
    ac = aiming.armor_class_against(state, vessel, weapon, target)
    roll = Roll(
        attacker.name, f"{weapon.name} at {target.name}", "attack", modifiers, ac, dice.D20, "AC", True
    )

    def reading(natural: int, total: int) -> str:
        if not roll.passes(natural, total):
            return "miss"
        return "threat" if natural >= weapon.threat and weapon.multiplier > 1 else "hit"

    result = table.read(roll, reading)
    if result == "threat":
        confirm = Roll(
            attacker.name, "Confirming the critical", "critical", modifiers, ac, dice.D20, "AC", True
        )
        result = "critical" if table.check(confirm) else "hit"
    if table.listening:
        table.tell("critical" if result == "critical" else "attack", _told(attacker, weapon, target, result))
    if result != "miss":
        _roll_damage(table, state, attacker, weapon, target, weapon.multiplier if result == "critical" else 1)
    return _OUTCOMES[result]


def _told(attacker: Unit, weapon: Arms, target: Unit, result: str) -> str:
    if weapon.range_ft:
        deed = f"{'hurls' if weapon.thrown else 'fires'} the {weapon.name} at {target.name}"
    else:
        deed = f"goes for {target.name} with {'its' if isinstance(attacker, Vessel) else 'the'} {weapon.name}"
    return f"{attacker.name} {deed}{_ENDINGS[result]}"


def _roll_damage(table: Table, state: Sky, attacker: Unit, weapon: Arms, target: Unit, times: int) -> None:
    if weapon.energy and is_immune(target, weapon.energy):
        table.tell("energy", f"{target.name} is untouched by {weapon.energy} energy.")
        return
    thrown, modifiers = dice.parse(weapon.damage), aiming.damage_modifiers(state, attacker, weapon)
    if times > 1:
        thrown, modifiers = thrown.times(times), [(value * times, label) for value, label in modifiers]
    roll = Roll(attacker.name, f"{weapon.name} damage", "attack-damage", modifiers, None, thrown)
    wound(table, state, target, roll, _at_least_one, weapon.name)
    if weapon.poison and target.health != "lost" and not is_vehicle(target):
        _poison(table, state, attacker, weapon, target)


def _poison(table: Table, state: Sky, attacker: Unit, weapon: Arms, target: Unit) -> None:
    if saves(table, state, target, "fortitude", weapon.poison_dc):
        table.tell("poison", f"{target.name} shakes off the poison.")
        return
    table.tell("poison", f"{target.name} is poisoned!")
    roll = Roll(attacker.name, "Poison", "poison", dice=dice.parse(weapon.poison), stand_in=True)
    wound(table, state, target, roll, in_full, "poison")


def _at_least_one(total: int) -> int:
    return total if total > 1 else 1


def _attack_out_of_turn(table: Table, state: Sky, attacker: Unit, weapon: Arms, target: Unit) -> None:
    if _roll_attack(table, state, attacker, weapon, target) != "misses":
        table.outcome(f"{attacker.name} hits")


def lock(table: Table, state: Sky, gunner: Unit, order: Lock) -> None:
    gunner.lock = order.target
    table.tell("tracking", f"{gunner.name} locks on to {order.target}.")


def opportunity_weapon(state: Sky, gunner: Unit, intruder: Vessel, fired: Sequence[Arms] = ()) -> Arms | None:
    """The vessel weapon that a gunner could bring to bear on an enemy who has just entered their space.

    Two gunners cannot double one gun, so those already `fired` at this entry are left out.
    """
    spent = state.opportunities_taken.get(gunner.name, 0) >= gunner.sheet.opportunities
    if spent or gunner.side == intruder.side or not state.can_act(gunner):
        return None
    vessel = state.vessels[gunner.aboard]
    for weapon in vessel.sheet.weapons:
        if weapon.station == gunner.station and aiming.scale_of(vessel, weapon) == "vessel":  # noqa: SIM102
            if weapon not in fired and not aiming.why_no_attack(state, gunner, weapon, intruder):
                return weapon
    return None


def attacks_of_opportunity(table: Table, state: Sky, vessel: Vessel, intruder: Vessel) -> None:
    gunners: list[Unit] = [vessel] if vessel.sheet.creature else []
    fired: list[Arms] = []
    for gunner in gunners + state.aboard(vessel):
        weapon = opportunity_weapon(state, gunner, intruder, fired)
        if weapon and table.agrees(
            gunner.name, f"Attack of opportunity on {intruder.name} with {weapon.name}?"
        ):
            fired.append(weapon)
            state.opportunities_taken[gunner.name] = state.opportunities_taken.get(gunner.name, 0) + 1
            table.tell("opportunity", f"{gunner.name} takes an attack of opportunity on {intruder.name}.")
            _attack_out_of_turn(table, state, gunner, weapon, intruder)


def ready(table: Table, state: Sky, gunner: Unit, order: Ready) -> None:
    state.readied[gunner.name] = Readied(order.weapon, order.target, order.for_dive, state.initiative.round)
    moment = "the dive" if order.for_dive else "a clear shot"
    table.tell(
        "ready", f"{gunner.name} readies the {order.weapon} at {order.target}, and waits for {moment}."
    )


def readied_attacks(
    table: Table, state: Sky, mover: Vessel, dived: bool = False, bonus: bool = False
) -> None:
    """Loose the attacks that were waiting for the move that has just ended."""
    for name, shot in tuple(state.readied.items()):
        gunner, target = state.find(name), state.find(shot.target)
        own = gunner.aboard == mover.name
        cued = (dived and own) if shot.for_dive else (own or target.aboard == mover.name)
        if not cued or name == state.initiative.acting or not state.can_act(gunner):
            continue
        weapon = aiming.weapon_named(state, gunner, shot.weapon)
        unseen = target.aboard in state.hidden and target.side != gunner.side
        if weapon is None or unseen or aiming.why_no_attack(state, gunner, weapon, target):
            continue
        if aiming.shots_left(state.vessels[gunner.aboard], weapon) <= 0:
            continue
        if table.agrees(name, f"Take the readied attack on {target.name} with {weapon.name}?"):
            del state.readied[name]
            # Whoever readied in an earlier round comes after the pilot in this one, too late for the bonus.
            if bonus and shot.for_dive and shot.round == state.initiative.round:
                state.diving += (name,)
            hiding.reveal(table, state, gunner.aboard)
            table.tell("ready", f"{name}'s moment has come.")
            _count_shot(state, gunner, weapon)
            _attack_out_of_turn(table, state, gunner, weapon, target)
            state.initiative.move_before(name, state.initiative.acting)
