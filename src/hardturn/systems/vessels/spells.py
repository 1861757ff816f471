"""Spells and breath weapons."""

from hardturn.core import dice, hiding
from hardturn.core.rolls import Roll
from hardturn.core.table import Table
from hardturn.systems.vessels import aiming
from hardturn.systems.vessels.checks import saves, skill_modifiers
from hardturn.systems.vessels.damage import heal, hurt, is_immune
from hardturn.systems.vessels.orders import Cast
from hardturn.systems.vessels.ratings import is_outside, is_vehicle, pilot_of, recent_ft
from hardturn.systems.vessels.sheets import Spell
from hardturn.systems.vessels.state import Sky, Unit, Vessel


def spell_named(caster: Unit, name: str) -> Spell | None:
    return next((spell for spell in caster.sheet.spells if spell.name == name), None)


def is_spent(caster: Unit, spell: Spell) -> bool:
    return spell.uses is not None and caster.spells_cast.get(spell.name, 0) >= spell.uses


def concentration_dc(vessel: Vessel, spell: Spell) -> int | None:
    """None on a vessel that is lying still."""
    if not spell.concentration:
        return None
    if vessel.plummeting:
        return 20 + spell.level
    if vessel.out_of_control or vessel.stunts:
        return 15 + spell.level
    return 10 + spell.level if recent_ft(vessel) else None


def why_no_spell(state: Sky, caster: Unit, spell: Spell, target: Unit) -> str:
    """Why a spell cannot reach a target that is in the battle, or ""."""
    if is_spent(caster, spell):
        return f"{caster.name} has no uses of {spell.name} left."
    vessel, other = state.vessels[caster.aboard], state.vessels[target.aboard]
    if vessel is other:
        return ""
    if not (is_outside(state, caster) or vessel.sheet.spell_ports):
        return f'{caster.name} has no clear path from inside {vessel.name}. Go outside first: "move deck".'
    if not spell.range_ft and not aiming.in_melee_reach(vessel, other):
        return f"{spell.name} needs a touch: be in {other.name}'s square, at its altitude."
    if spell.range_ft and (distance := aiming.range_ft(state, vessel, other)) > spell.range_ft:
        return f"{target.name} is {distance} ft away, and {spell.name} reaches {spell.range_ft} ft."
    return aiming.why_sheltered(state, caster, target)


def victims_of(state: Sky, spell: Spell, target: Unit) -> list[Unit]:
    """A vehicle has no Will, so what attacks the mind falls on its pilot."""
    if isinstance(target, Vessel) and spell.whole_crew:
        crew: list[Unit] = [target] if target.sheet.creature else []
        return crew + [person for person in state.aboard(target) if person.health != "lost"]
    if isinstance(target, Vessel) and spell.save == "will" and is_vehicle(target):
        pilot = pilot_of(state, target)
        return [pilot] if pilot else []
    return [target]


def cast(table: Table, state: Sky, caster: Unit, order: Cast) -> None:
    spell, vessel = spell_named(caster, order.spell), state.vessels[caster.aboard]
    assert spell is not None
    target = state.find(order.target)
    if target.side != caster.side:
        hiding.reveal(table, state, vessel.name)
        hiding.reveal(table, state, caster.name)
    caster.spells_cast[spell.name] = caster.spells_cast.get(spell.name, 0) + 1
    table.tell(
        "spells", f"{caster.name} {'casts' if spell.concentration else 'uses'} {spell.name} on {target.name}."
    )
    if (dc := concentration_dc(vessel, spell)) is not None:
        modifiers = skill_modifiers(state, caster, "concentration")
        if not table.check(Roll(caster.name, "Concentration", "concentration", modifiers, dc)):
            table.outcome("spell lost")
            table.tell("concentration", f"{caster.name} loses the spell.")
            return
    victims = victims_of(state, spell, target)
    if spell.heals:
        table.outcome("heals")
        roll = Roll(caster.name, spell.name, "spells", dice=dice.parse(spell.heals))
        heal(table, state, roll, [victim.name for victim in victims], spell.energy)
    else:
        _strike(table, state, caster, spell, victims)


def _strike(table: Table, state: Sky, caster: Unit, spell: Spell, victims: list[Unit]) -> None:
    halved = {}
    for victim in victims:
        immune = is_immune(victim, spell.energy)
        saved = not immune and spell.save is not None and saves(table, state, victim, spell.save, spell.dc)
        table.outcome(
            "no effect" if immune else f"{victim.name} saves" if saved else f"strikes {victim.name}"
        )
        if not (saved and spell.negates):
            halved[victim.name] = saved
    if spell.damage:
        modifiers = state.bonuses("damage", caster.name)
        roll = Roll(caster.name, f"{spell.name} damage", "spells", modifiers, dice=dice.parse(spell.damage))
        hurt(table, state, roll, halved, spell.energy, spell.name)
