"""The driving check, and the defences that a driver lends a vehicle."""

from msgspec import Struct

from hardturn.core import dice
from hardturn.core.rolls import Modifier, Roll
from hardturn.systems.pathfinder.fittings import Character
from hardturn.systems.pathfinder.orders import Action
from hardturn.systems.pathfinder.propulsion import INTELLIGENT, Performance, Technique, performance
from hardturn.systems.pathfinder.state import Person, State, Vehicle
from hardturn.systems.pathfinder.tables import broken_at

TAKE_10 = dice.parse("10")
WISDOM = "Wisdom"
TITLES: dict[Action, str] = {
    "accelerate": "Accelerate", "decelerate": "Decelerate", "keep": "Keep it going",
    "reverse": "Reverse", "turn": "Turn", "drift": "Uncontrolled",
}  # fmt: skip
RULES: dict[Action, str] = {action: action for action in TITLES} | {
    "turn": "turn-action",
    "drift": "uncontrolled",
}
_BROKEN = ((-2, "broken"),)


class Handling(Struct, frozen=True, gc=False):
    """How one character drives one vehicle."""

    technique: Technique | None
    bonus: int
    skill: str

    @property
    def unrolled(self) -> bool:
        return self.technique is not None and not self.technique.skill

    @property
    def risks_engine(self) -> bool:
        return (
            self.skill == WISDOM and self.technique is not None and self.technique.method.kind == "alchemical"
        )


def handling(driver: Character, rating: Performance, method: str = "") -> Handling:
    """The driver's best chance: a trained skill, or else Wisdom."""
    chosen: tuple[Technique | None, int, str] = (None, driver.wis, WISDOM)
    best_margin = -10_000
    for technique in rating.techniques:
        if method and technique.method.title != method:
            continue
        if not technique.skill:
            return Handling(technique, driver.wis if driver.driving is None else driver.driving, "driving")
        bonus, skill = driver.skill(technique.skill), technique.skill
        bonus = driver.driving if bonus is None else bonus
        if bonus is None or (driver.wis > bonus and technique.method.kind != "alchemical"):
            bonus, skill = driver.wis, WISDOM
        # A driver who has a skill for the engine never risks it on Wisdom.
        margin = bonus - 5000 * (skill == WISDOM and technique.method.kind == "alchemical")
        for harder, _ in technique.dc:
            margin -= harder
        if margin > best_margin:
            chosen, best_margin = (technique, bonus, skill), margin
    return Handling(*chosen)


def turn_penalty(speed_ft: int, acceleration_ft: int) -> int:
    """By the highest multiple of the acceleration that the speed has reached."""
    return (0, 0, 5, 10, 20)[min(speed_ft // max(acceleration_ft, 1), 4)]


def complement(vehicle: Vehicle) -> int:
    sheet = vehicle.sheet
    if sheet.rowed_complement and any(
        m.kind == "pushed" and m.title not in vehicle.stowed for m in sheet.methods
    ):
        return sheet.rowed_complement
    return sheet.complement


def difficulty(state: State, vehicle: Vehicle, hand: Handling) -> list[Modifier]:
    """The parts of the DC of any driving action."""
    parts = [(20, "in combat") if state.rules.combat else (5, "out of combat")]
    if hand.technique:
        parts += hand.technique.dc
    if vehicle.hands < complement(vehicle):
        parts.append((10, "short crew"))
    device = vehicle.sheet.driving_device
    if vehicle.device_disabled:
        parts.append((10, f"disabled {device}"))
    elif vehicle.part_damage and vehicle.part_hp(device) <= broken_at(vehicle.sheet.parts[device].hp):
        parts.append((10, f"broken {device}"))
    if vehicle.broken:
        parts.append((2, "broken"))
    return parts


def action_difficulty(state: State, vehicle: Vehicle, hand: Handling, action: Action) -> list[Modifier]:
    parts = difficulty(state, vehicle, hand)
    if action == "turn":
        penalty = turn_penalty(vehicle.speed_ft, performance(state, vehicle).acceleration_ft)
        parts += [(penalty, f"at {vehicle.speed_ft} ft")] if penalty else []
    return parts


def driving_roll(
    state: State, vehicle: Vehicle, driver: Person, hand: Handling, action: Action, take10: bool = False
) -> Roll:
    """Out of combat a driver takes 10 whenever that is enough."""
    dc = 0
    for part, _ in action_difficulty(state, vehicle, hand, action):
        dc += part
    modifiers = [(hand.bonus, hand.skill)]
    if vehicle.aided_by or state.effects:
        modifiers += [(2, f"aid from {helper}") for helper in vehicle.aided_by]
        modifiers += state.bonuses("driving", driver.name, vehicle.name)
    easy = not state.rules.combat and 10 + sum(bonus for bonus, _ in modifiers) >= dc
    return Roll(
        driver.name, TITLES[action], RULES[action], modifiers, dc, TAKE_10 if take10 or easy else dice.D20
    )


def unfit_to_drive(person: Person, vehicle: Vehicle) -> str:
    if person.sheet.intelligence < INTELLIGENT:
        return f"{person.name} needs Intelligence 3 to drive."
    if person.rank > vehicle.rank:
        return f"{person.name} is bigger than {vehicle.name}, and cannot drive it."
    return ""


def undrivable(vehicle: Vehicle) -> str:
    """Why nobody can drive it now, as the end of a sentence."""
    if not vehicle.sound:
        return f"it is {vehicle.fate or 'wrecked'}"
    if vehicle.fallen_ft is not None:
        return "it is falling"
    if vehicle.prone:
        return "it lies on its side until it is righted"
    if vehicle.team_stunned:
        return "its team is stunned"
    if vehicle.part_damage and vehicle.part_hp(vehicle.sheet.driving_device) <= 0:
        return f"it has lost its {vehicle.sheet.driving_device}"
    needed = complement(vehicle)
    # At exactly half it can be driven, unless casualties made it so.
    if needed and 2 * vehicle.hands < needed + (vehicle.hands_lost > 0):
        return "it has too few of its crew"
    return ""


def driver_bonus(state: State, vehicle: Vehicle) -> Modifier:
    if not vehicle.driver:
        return 0, "driver"
    hand = handling(state.people[vehicle.driver].sheet, performance(state, vehicle))
    return hand.bonus, hand.skill


def armor_class(state: State, vehicle: Vehicle, touch: bool = False) -> int:
    ac = vehicle.sheet.base_ac + (0 if touch else driver_bonus(state, vehicle)[0])
    ac -= 2 * vehicle.broken + (0 if vehicle.speed_ft else 5 + 2)
    return ac + effect_total(state, "ac", vehicle.name)


def save_modifiers(state: State, vehicle: Vehicle) -> list[Modifier]:
    """For Fortitude and Reflex alike."""
    bonus, skill = driver_bonus(state, vehicle)
    modifiers = [(vehicle.sheet.save, "base save"), (bonus // 2, f"half {skill}")]
    return [*modifiers, *(_BROKEN if vehicle.broken else ()), *state.bonuses("save", vehicle.name)]


def maneuver_modifiers(state: State, vehicle: Vehicle) -> list[Modifier]:
    modifiers = [(vehicle.sheet.base_cmb, "CMB"), driver_bonus(state, vehicle)]
    effects = state.bonuses("cmb", vehicle.name, vehicle.driver)
    return [*modifiers, *(_BROKEN if vehicle.broken else ()), *effects]


def maneuver_defense(state: State, vehicle: Vehicle) -> int:
    cmd = 10 + vehicle.sheet.base_cmb + driver_bonus(state, vehicle)[0]
    return cmd + effect_total(state, "cmd", vehicle.name)


def effect_total(state: State, stat: str, name: str) -> int:
    return sum(bonus for bonus, _ in state.bonuses(stat, name)) if state.effects else 0


def skill_roll(
    state: State, person: Person, skill: str, untrained: Modifier, name: str, rule: str, dc: int
) -> Roll:
    bonus = person.sheet.skill(skill)
    modifiers = [untrained if bonus is None else (bonus, skill), *state.bonuses("check", person.name)]
    return Roll(person.name, name, rule, modifiers, dc)
