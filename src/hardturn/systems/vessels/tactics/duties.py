"""What a character can do besides fly and shoot: mend, heal, board, and wait for the right moment."""

from collections.abc import Iterator

from hardturn.systems.vessels import aiming, orders, ratings, spells
from hardturn.systems.vessels.crew import FALLS_ON_A_MISS_BY, boarding_modifiers
from hardturn.systems.vessels.damage import is_immune
from hardturn.systems.vessels.hulls import share_space
from hardturn.systems.vessels.sheets import DECK, HELM, SADDLE, Spell
from hardturn.systems.vessels.state import Character, Sky, Unit, Vessel
from hardturn.systems.vessels.tables import BAND
from hardturn.systems.vessels.tactics.appraisal import Fighter
from hardturn.systems.vessels.tactics.armament import Gun, Guns, damage_to
from hardturn.systems.vessels.tactics.chances import concentration_chance, mean, skill_chance
from hardturn.systems.vessels.tactics.gunnery import Advice, Enemy, Option, price
from hardturn.systems.vessels.tactics.piloting import dive
from hardturn.systems.vessels.tactics.sortie import Sortie

MENDING = 0.6
"""A hit point regained counts for less than one dealt, since only damage ends a battle."""
WORTH_WAITING = 1.5
"""How much better than a shot now one readied for a dive must be, since the dive may not come."""
BOARDING = 0.25
"""The share of a vessel's menace that a boarder on its deck is reckoned to end each turn."""


def repairing(state: Sky, person: Unit, vessel: Vessel, fighter: Fighter) -> Iterator[Option]:
    amount = min(fighter.repairs.get(person.name, 0), ratings.full_hp(vessel) - vessel.hp)
    if amount > 0 and state.turn.actions > 1:
        reason = f"A repair restores about {max(round(amount), 1)} hp, and no shot is worth as much."
        yield amount * MENDING * price(vessel, fighter.menace), (orders.Repair(), reason)


def healing(state: Sky, caster: Unit, vessel: Vessel, fighter: Fighter) -> Iterator[Option]:
    for spell in caster.sheet.spells:
        if spell.heals and not spells.is_spent(caster, spell):
            amount = mean(spell.heals)
            for patient in _patients(state, caster, vessel, spell, amount):
                menace = fighter.menace / (1 if patient is vessel else len(fighter.guards))
                worth = amount * MENDING * price(patient, menace) if patient.hp >= 0 else menace
                reason = f"{patient.name} is hurt enough that none of {spell.name} is wasted."
                cast = orders.Cast(spell.name, patient.name)
                yield worth * concentration_chance(state, vessel, caster, spell), (cast, reason)


def _patients(state: Sky, caster: Unit, vessel: Vessel, spell: Spell, amount: float) -> list[Unit]:
    aboard: list[Unit] = [vessel, *state.aboard(vessel)]
    return [
        unit
        for unit in aboard
        if (unit.hp <= 0 or ratings.full_hp(unit) - unit.hp >= amount)
        and unit.side == caster.side
        and unit.health != "lost"
        and not is_immune(unit, spell.energy)
    ]


def boarding(
    state: Sky, person: Character, vessel: Vessel, guns: Guns, enemies: list[Enemy]
) -> Iterator[Option]:
    """For someone armed for melee, who cannot fall in the attempt."""
    has_blade = any(not (gun.arms.range_ft or gun.arc) for gun in guns)
    if person.prone or not (has_blade and ratings.is_outside(state, person)):
        return
    modifiers, dc = boarding_modifiers(state, person), state.rules.boarding_dc
    if skill_chance(modifiers, dc - FALLS_ON_A_MISS_BY + 1) == 1:
        for enemy in enemies:
            other = enemy.vessel
            if other.hp > 0 and not other.sheet.creature and share_space(vessel, other):
                reason = f"{other.name} is alongside. Once aboard, its crew can be fought and its helm taken."
                worth = BOARDING * enemy.fighter.menace * skill_chance(modifiers, dc)
                yield worth, (orders.Board(other.name), reason)


def diving(
    state: Sky, vessel: Vessel, fighter: Fighter, guns: Guns, enemies: list[Enemy], rival: float
) -> Iterator[Option]:
    """Hold fire for a dive that would beat the `rival` worth, if the pilot would make it."""
    for enemy in enemies:
        other = enemy.vessel
        if BAND[vessel.altitude] != BAND[other.altitude] + 1 or other.altitude == "ground":
            continue
        for gun in guns:
            damage = _dive_damage(gun, enemy)
            if damage * enemy.price > WORTH_WAITING * rival and _would_dive(
                state, vessel, fighter, enemy, damage
            ):
                reason = f"{fighter.pilot} can dive on {other.name}: point-blank, and +2 if readied."
                yield damage * enemy.price, (orders.Ready(gun.arms.name, other.name, for_dive=True), reason)


def _dive_damage(gun: Gun, enemy: Enemy) -> float:
    """Of one readied attack, made nose first into the enemy's square."""
    if not gun.attacks or gun.tracking or gun.arc not in (None, "front"):
        return 0
    once = Gun(gun.arms, gun.damage, gun.attacks[:1], gun.defence)
    return damage_to(once, enemy.fighter.build.guard, -aiming.DIVE_BONUS)[0]


def _would_dive(state: Sky, vessel: Vessel, fighter: Fighter, enemy: Enemy, damage: float) -> bool:
    if aiming.range_ft(state, vessel, enemy.vessel) > fighter.build.speed_ft:
        return False
    sortie = Sortie(state, state.find(fighter.pilot), vessel, fighter, [enemy])
    plan = None if sortie.goal else dive(sortie, True, damage / sortie.rivals[0][1].peak)
    return plan is not None and plan.score > sortie.top_score(armed=True)


def locks(guns: Guns, target: Vessel) -> Iterator[Advice]:
    for gun in guns:
        if gun.tracking:
            yield orders.Lock(target.name), f"{gun.arms.name} needs a lock before it can fire."


def waiting(
    state: Sky, person: Character, vessel: Vessel, fighter: Fighter, guns: Guns, enemies: list[Enemy]
) -> Iterator[Advice]:
    """What is left for someone with no shot."""
    if not enemies:
        return
    outside = ratings.is_outside(state, person)
    target = min(enemies, key=lambda enemy: aiming.range_ft(state, vessel, enemy.vessel)).vessel
    yield from locks(guns, target)
    for gun in guns:
        if gun.attacks and (gun.arc or outside):
            reason = f"{target.name} may come within reach of {gun.arms.name} when either vessel moves."
            yield orders.Ready(gun.arms.name, target.name), reason
    if person.station in (HELM, SADDLE):
        yield orders.Aid(), f"With no shot to take, help with {vessel.name}'s next Piloting check."
    if not any(gun.arc for gun in fighter.guns[person.name]):
        manned = {other.station for other in state.aboard(vessel) if other.hp >= 0}
        for weapon in vessel.sheet.weapons:
            works = vessel.hp >= 0 and (ratings.has_power(vessel) or not weapon.powered)
            if works and weapon.station not in manned and weapon.station != HELM:
                yield orders.Move(weapon.station), f"Nobody is working {weapon.name}."
        if guns and not outside:
            yield orders.Move(DECK), "Hand weapons and spells need the open air."
