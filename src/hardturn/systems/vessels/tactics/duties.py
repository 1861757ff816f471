"""A passenger's turn: the best of shooting, mending, healing, boarding and waiting for the right moment."""

from collections.abc import Iterator

from hardturn.systems.vessels import aiming, orders, ratings, spells
from hardturn.systems.vessels.crew import FALLS_ON_A_MISS_BY, boarding_modifiers
from hardturn.systems.vessels.damage import is_immune
from hardturn.systems.vessels.hulls import share_space
from hardturn.systems.vessels.sheets import DECK, HELM, SADDLE, Spell
from hardturn.systems.vessels.state import Character, Sky, Unit, Vessel
from hardturn.systems.vessels.tables import BAND
from hardturn.systems.vessels.tactics.appraisal import (
    Fighter,
    Gun,
    concentration_chance,
    damage_by_ring,
    mean,
    skill_chance,
)
from hardturn.systems.vessels.tactics.gunnery import Advice, Enemy, price
from hardturn.systems.vessels.tactics.matchup import matchup
from hardturn.systems.vessels.tactics.piloting import Sortie

Option = tuple[float, Advice]
"""An order, and its worth on the same scale as a shot's."""

MENDING = 0.6
"""A hit point regained counts for less than one dealt, since only damage ends a battle."""
BOARDING = 0.25
"""The share of a vessel's menace that a boarder on its deck is reckoned to end each turn."""


def mending(state: Sky, unit: Unit, vessel: Vessel, fighter: Fighter) -> Iterator[Option]:
    missing = ratings.full_hp(vessel) - vessel.hp
    each = MENDING * price(vessel, fighter.menace)
    if missing > 0 and state.turn.actions > 1 and unit.name != fighter.pilot and fighter.repairs[unit.name]:
        amount = min(fighter.repairs[unit.name], missing)
        reason = (
            f"A repair restores about {max(round(amount), 1)} hp, and no shot from here is worth as much."
        )
        yield amount * each, (orders.Repair(), reason)
    for spell in unit.sheet.spells:
        if spell.heals and not spells.is_spent(unit, spell):
            yield from _healing(state, unit, vessel, fighter, spell)


def _healing(state: Sky, caster: Unit, vessel: Vessel, fighter: Fighter, spell: Spell) -> Iterator[Option]:
    amount = mean(spell.heals)
    patients: list[Unit] = [vessel, *state.aboard(vessel)]
    for patient in patients:
        needed = ratings.full_hp(patient) - patient.hp >= amount or patient.hp <= 0
        if (
            needed
            and patient.side == caster.side
            and patient.health != "lost"
            and not is_immune(patient, spell.energy)
        ):
            menace = fighter.menace if patient is vessel else fighter.menace / len(patients)
            worth = (
                amount * concentration_chance(state, vessel, caster, spell) * MENDING * price(patient, menace)
            )
            reason = f"{patient.name} is hurt enough that none of {spell.name} is wasted."
            yield menace if patient.hp < 0 else worth, (orders.Cast(spell.name, patient.name), reason)


def boarding(
    state: Sky, person: Character, vessel: Vessel, guns: list[Gun], enemies: list[Enemy]
) -> Iterator[Option]:
    """For someone armed for melee, who cannot fall in the attempt."""
    if (
        person.prone
        or not ratings.is_outside(state, person)
        or all(gun.arms.range_ft or gun.arc for gun in guns)
    ):
        return
    modifiers, dc = boarding_modifiers(state, person), state.rules.boarding_dc
    if skill_chance(modifiers, dc - FALLS_ON_A_MISS_BY + 1) == 1:
        for other, theirs, _ in enemies:
            if other.hp > 0 and not other.sheet.creature and share_space(vessel, other):
                reason = f"{other.name} is alongside. Once aboard, its crew can be fought and its helm taken."
                yield (
                    BOARDING * theirs.menace * skill_chance(modifiers, dc),
                    (orders.Board(other.name), reason),
                )


def diving(
    state: Sky, vessel: Vessel, fighter: Fighter, guns: list[Gun], enemies: list[Enemy], rival: float
) -> Iterator[Option]:
    """Hold fire for a dive that would beat the `rival` worth, if the pilot would make it."""
    for enemy in enemies:
        other = enemy.vessel
        if BAND[vessel.altitude] != BAND[other.altitude] + 1 or other.altitude == "ground":
            continue
        for gun in guns:
            damage = dive_damage(gun, enemy)
            if damage * enemy.price > 1.5 * rival and _would_dive(state, vessel, fighter, enemy, damage):
                reason = f"{fighter.pilot} can dive on {other.name}: point-blank, and +2 if readied."
                yield damage * enemy.price, (orders.Ready(gun.arms.name, other.name, for_dive=True), reason)


def dive_damage(gun: Gun, enemy: Enemy) -> float:
    """Of one readied attack, made nose first into the enemy's square."""
    if not gun.attacks or gun.arc not in (None, "front") or getattr(gun.arms, "tracking", False):
        return 0
    once = Gun(gun.arms, gun.damage, (gun.attacks[0] + aiming.DIVE_BONUS,), gun.defence, gun.arc)
    return damage_by_ring(once, enemy.fighter.build.guard.defences[gun.defence])[0]


def _would_dive(state: Sky, vessel: Vessel, fighter: Fighter, enemy: Enemy, damage: float) -> bool:
    if aiming.range_ft(state, vessel, enemy.vessel) > fighter.build.speed_ft:
        return False
    sortie = Sortie(state, state.find(fighter.pilot), vessel, fighter, [enemy])
    peak = matchup(fighter.build, enemy.fighter.build, state.rules.diagonals).peak
    dive = sortie.charge(True, damage / peak)
    return bool(dive and dive.order.finish == "dive" and dive.score > sortie.scores(True).max())


def waiting(
    state: Sky, person: Character, vessel: Vessel, fighter: Fighter, guns: list[Gun], enemies: list[Enemy]
) -> Iterator[Advice]:
    """What is left for someone with no shot."""
    if not enemies:
        return
    outside = ratings.is_outside(state, person)
    target = min(enemies, key=lambda enemy: aiming.range_ft(state, vessel, enemy.vessel)).vessel
    for gun in guns:
        if gun.attacks and (gun.arc or outside):
            if getattr(gun.arms, "tracking", False) and person.lock != target.name:
                yield orders.Lock(target.name), f"{gun.arms.name} needs a lock before it can fire."
            yield (
                orders.Ready(gun.arms.name, target.name),
                f"{target.name} may come into reach when either vessel moves.",
            )
    if person.station in (HELM, SADDLE):
        yield orders.Aid(), f"With no shot to take, help with {vessel.name}'s next Piloting check."
    if person.side == vessel.side and not any(gun.arc for gun in fighter.guns[person.name]):
        manned = {other.station for other in state.aboard(vessel) if other.hp >= 0}
        for weapon in vessel.sheet.weapons:
            if weapon.station not in manned and weapon.station != HELM:
                yield orders.Move(weapon.station), f"Nobody is working {weapon.name}."
        if guns and not outside:
            yield orders.Move(DECK), "Hand weapons and spells need the open air."
