"""The GM's calls for what players improvise: checks, damage, healing and lasting effects."""

import re

from hardturn.core import dice, names, schema
from hardturn.core.effects import Effect
from hardturn.core.errors import Illegal, Malformed
from hardturn.core.fields import Name
from hardturn.core.rolls import Roll
from hardturn.core.state import State
from hardturn.core.table import Table
from hardturn.core.words import Words
from hardturn.engine.overrides import Deed, Screen

_EDGES = {"advantage": 1, "disadvantage": -1}


def check(screen: Screen, words: Words) -> Deed:
    """`check Arthak, Silat balance dc 15 +2`"""
    targets = _targets(screen, words)
    skill, dc = _skill_and_dc(words)
    modifier = words.integer("a modifier", -1000, 1000) if words else 0

    def deed(table: Table, state: State) -> None:
        for name in targets:
            table.tell("gm", f"The GM asks {name} for a check: {skill}, DC {dc}.")
            passed = screen.system.rulings.check(table, state, name, skill, dc, modifier)
            table.outcome(f"{name} {'succeeds' if passed else 'fails'}")

    return deed


def damage(screen: Screen, words: Words) -> Deed:
    """`damage 6d6 fire to Gull, Hulk save reflex dc 15`"""
    roll, kind = _amount(words, "damage")
    targets = _targets(screen, words)
    save = _skill_and_dc(words) if words.accept("save") else None

    def deed(table: Table, state: State) -> None:
        for name in targets:
            table.tell("gm", f"The GM deals {roll.dice} {roll.name} to {name}.")
        rulings = screen.system.rulings
        halved = {name: save is not None and rulings.check(table, state, name, *save, 0) for name in targets}
        rulings.hurt(table, state, roll, halved, kind)

    return deed


def heal(screen: Screen, words: Words) -> Deed:
    """`heal 2d8+3 to Arthak`"""
    roll, kind = _amount(words, "healing")
    targets = _targets(screen, words)

    def deed(table: Table, state: State) -> None:
        for name in targets:
            table.tell("gm", f"The GM grants {roll.dice} {roll.name} to {name}.")
        screen.system.rulings.heal(table, state, roll, targets, kind)

    return deed


def effect(screen: Screen, words: Words) -> Deed:
    """`effect Blessed on Arthak, Silat +1 attack for 3 rounds`"""
    name = schema.read(words.until("on"), Name) if words.peek().casefold() not in ("", "on") else ""
    if not name or not words.accept("on"):
        raise Malformed("Write `effect NAME on TARGET +1 attack for 3 rounds`. The last two are optional.")
    targets = _targets(screen, words)
    bonuses, edges = _modifiers(screen, words)
    rounds = None
    if words.accept("for"):
        rounds = words.integer("how many rounds it lasts", 1, 10_000)
        words.accept(("round", "rounds"))

    def deed(table: Table, state: State) -> None:
        ends = None if rounds is None else state.initiative.round + rounds
        for target in targets:
            attached = Effect(name, target, bonuses, edges, ends, state.initiative.count() or 0)
            # The same effect again is renewed rather than stacked.
            state.effects = [e for e in state.effects if e.on != target or not names.find(name, [e.name])]
            state.effects.append(attached)
            table.tell("effect", f"The GM puts {target} under {attached}.")

    return deed


def dispel(screen: Screen, words: Words) -> Deed:
    """`dispel Blessed on Arthak`, or from everyone."""
    name = words.one_of(dict.fromkeys(effect.name for effect in screen.state.effects), "effect")
    targets = _targets(screen, words) if words.accept(("on", "from")) else screen.names()
    ending = [e for e in screen.state.effects if names.find(name, [e.name]) and e.on in targets]
    if not ending:
        raise Illegal(f"{name} is not on {names.listed(targets, 'or')}. `dispel {name}` ends it everywhere.")

    def deed(table: Table, state: State) -> None:
        for ended in ending:
            state.effects.remove(ended)
            table.tell("effect", f"The GM lifts {ended.name} from {ended.on}.")

    return deed


def _targets(screen: Screen, words: Words) -> list[str]:
    targets = [screen.figure(words)]
    while name := screen.figure(words) if words.accept("and") else words.accept(screen.names()):
        targets.append(name)
    return list(dict.fromkeys(targets))


def _skill_and_dc(words: Words) -> tuple[str, int]:
    skill = [words.word("the skill or save, and its DC")]
    while words and not words.at_number() and not words.accept(("dc", "vs dc", "vs")):
        skill.append(words.word(""))
    return " ".join(skill), words.integer("the DC", -1000, 1000)


def _amount(words: Words, what: str) -> tuple[Roll, str]:
    text = words.until("to", "on")
    if not text or not words.accept(("to", "on")):
        raise Malformed(f"Give the {what} as dice or a number, then `to` and the targets: `2d6 to Gull`.")
    thrown = dice.parse(text)
    label = re.search(r"\[(.+?)\]", text)
    kind = (label[1] if label else thrown.comment).strip().lower()
    return Roll("", f"{kind} {what}".strip(), "gm", dice=thrown), kind


def _modifiers(
    screen: Screen, words: Words
) -> tuple[tuple[tuple[str, int], ...], tuple[tuple[str, int], ...]]:
    rulings = screen.system.rulings
    bonuses: list[tuple[str, int]] = []
    edges: list[tuple[str, int]] = []
    while words and words.peek().casefold() != "for":
        edge = words.accept(_EDGES)
        if edge and not rulings.has_advantage:
            raise Illegal(f"These rules have no {edge}. Give a number instead, such as +2.")
        amount = _EDGES[edge] if edge else words.integer("a modifier such as +2", -1000, 1000)
        words.accept(("to", "on"))
        (edges if edge else bonuses).append((words.one_of(rulings.stats, "stat"), amount))
        words.accept("and")
    return tuple(bonuses), tuple(edges)
