"""The d12 roll, advantage and contests."""

from collections.abc import Sequence

from hardturn.core import dice
from hardturn.core.rolls import Modifier, Roll
from hardturn.systems.flarefall.state import Character, State, Vehicle

EASY_DC = 8
CONTEST_BASE_DC = 6
AVOID = "avoid"
CALLED_SHOT = "called shot"
EVERY_ROLL = "rolls"
_D12_BY_EDGE = {
    edge: dice.parse(text)
    for edge, text in {-2: "3d12kl1", -1: "2d12kl1", 0: "1d12", 1: "2d12kh1", 2: "3d12kh1"}.items()
}


def d12(net_advantage: int) -> dice.Dice:
    """Best of two, or of three at two or more. Disadvantage mirrors it."""
    return _D12_BY_EDGE[max(-2, min(2, net_advantage))]


def advantage(state: State, character: Character, *stats: str) -> int:
    """Advantage less disadvantage, from effects on a character and on the vehicle that they pilot."""
    if not state.effects:
        return 0
    return sum(edge for stat in stats for edge, _ in state.edges(stat, *_bearers(state, character, stat)))


def modifiers(state: State, character: Character, attribute: str, purpose: str = "") -> list[Modifier]:
    found = [(getattr(character.sheet, attribute), attribute.capitalize())]
    if state.effects:
        for stat in (attribute, purpose, EVERY_ROLL):
            found += state.bonuses(stat, *_bearers(state, character, stat))
    return found


def _bearers(state: State, character: Character, stat: str) -> Sequence[str]:
    # A vehicle's "speed" is in metres, so only "avoid" carries over to its pilot.
    vehicle = state.piloted_by(character) if stat == AVOID else None
    return (character.name, vehicle.name) if vehicle else (character.name,)


def _speed_or_technique(state: State, character: Character) -> str:
    if not state.effects:
        return "speed" if character.sheet.speed >= character.sheet.technique else "technique"

    def promise(attribute: str) -> float:
        thrown = d12(advantage(state, character, attribute, AVOID, EVERY_ROLL))
        return float(thrown.mean) + sum(bonus for bonus, _ in modifiers(state, character, attribute))

    return max(("speed", "technique"), key=promise)


def avoidance(state: State, crasher: Vehicle, dodger: Character) -> Roll:
    """The one roll that settles a crash. It is the dodger's, unless a player is ramming an NPC."""
    pilot = state.characters.get(crasher.pilot)
    if pilot is None:
        return crash_roll(state, dodger, None, f"Avoid {crasher.name}")
    if pilot.sheet.player and not dodger.sheet.player:
        return crash_roll(state, pilot, dodger, f"Ram {state.body(dodger).name}")
    return crash_roll(state, dodger, pilot, f"Avoid {crasher.name}")


def crash_roll(state: State, roller: Character, rival: Character | None, name: str) -> Roll:
    attribute = _speed_or_technique(state, roller)
    bonuses = modifiers(state, roller, attribute, AVOID)
    edge = advantage(state, roller, attribute, AVOID, EVERY_ROLL)
    if rival is None:
        return Roll(roller.name, name, "avoid", bonuses, EASY_DC, d12(edge))
    # The rival throws no die, so their advantage is the roller's disadvantage.
    edge -= advantage(state, rival, "speed", AVOID, EVERY_ROLL)
    dc = CONTEST_BASE_DC + sum(bonus for bonus, _ in modifiers(state, rival, "speed", AVOID))
    alike = roller.sheet.player == rival.sheet.player
    return Roll(roller.name, name, "contest", bonuses, dc, d12(edge), stand_in=alike)


def called_shot(state: State, shooter: Character, target: str) -> Roll:
    return Roll(
        shooter.name,
        f"Called Shot at {target}",
        "called-shot",
        modifiers(state, shooter, "technique", CALLED_SHOT),
        state.rules.called_shot_dc,
        d12(advantage(state, shooter, "technique", CALLED_SHOT, EVERY_ROLL)),
        stand_in=True,
    )
