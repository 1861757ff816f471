"""The orders that are shown as buttons, and the legs that build a move."""

from collections.abc import Iterator

from msgspec.structs import replace

from hardturn.core.grid import FACINGS, ahead
from hardturn.core.offers import Offer
from hardturn.systems.pathfinder import attacks, crew
from hardturn.systems.pathfinder.language import stowable
from hardturn.systems.pathfinder.legality import LONGEST_JUMP_FT, most_change_ft
from hardturn.systems.pathfinder.orders import (
    CONVEYANCE,
    DRIFT,
    END,
    HULL,
    PIVOTS,
    Act,
    Drive,
    Fire,
    Order,
    Ready,
    Repair,
    Walk,
    Way,
)
from hardturn.systems.pathfinder.propulsion import is_pulled, performance
from hardturn.systems.pathfinder.space import COMPASS
from hardturn.systems.pathfinder.state import Person, State, Vehicle
from hardturn.systems.pathfinder.tables import SQUARE_FT

MOST_TARGETS = 4
_WAYS: tuple[tuple[Way, str, str], ...] = (
    ("f", "Ahead", "ArrowUp"), ("fl", "Swerve left", "q"), ("fr", "Swerve right", "e"),
    ("l", "Turn left", "ArrowLeft"), ("r", "Turn right", "ArrowRight"),
)  # fmt: skip


def offers(state: State) -> Iterator[Offer[Order]]:
    person, vehicle = state.actor, state.driven()
    if vehicle and state.has_to_move(vehicle):
        yield from _driving(state, vehicle)
    yield from _attacks(state, person)
    if person.aboard:
        yield from _aboard(state, person, state.vehicles[person.aboard])
    for other in state.vehicles.values():
        feet = attacks.apart_ft(state, person, other)
        if other.name != person.aboard and not other.fate and feet <= LONGEST_JUMP_FT + SQUARE_FT:
            yield Offer(Act("board", other.name), f"Board {other.name}", "Crew")
        if other.prone and feet <= SQUARE_FT:
            yield Offer(Act("right", other.name), f"Right {other.name}", "Crew")
    if person.prone:
        yield Offer(Act("stand"), "Stand up", "Crew")
    if crew.holder_of(state, person):
        yield Offer(Act("break-free"), "Break free", "Crew")
    if vehicle or not person.aboard:
        yield Offer(Act("flee"), "Flee", "Turn")
    yield Offer(END, "End turn", "Turn")


def _driving(state: State, vehicle: Vehicle) -> Iterator[Offer[Order]]:
    rating, speed_ft = performance(state, vehicle), vehicle.speed_ft
    gain_ft, loss_ft, back_ft = (
        most_change_ft(vehicle, rating, a) for a in ("accelerate", "decelerate", "reverse")
    )
    if gain_ft:
        yield Offer(Drive("accelerate", gain_ft), f"Accelerate to {speed_ft + gain_ft} ft", "Move", key="a")
    if speed_ft:
        yield Offer(Drive("keep"), f"Keep going at {speed_ft} ft", "Move", key="k")
        yield Offer(Drive("decelerate", loss_ft), f"Slow to {max(speed_ft - loss_ft, 0)} ft", "Move", key="d")
    elif back_ft:
        yield Offer(Drive("reverse", back_ft), f"Reverse {back_ft} ft", "Move", key="ArrowDown")
    for way, label, key in _WAYS[3:]:
        yield Offer(Drive("turn", legs=((way, 1),)), label, "Move", key=key)
    if speed_ft:
        yield Offer(DRIFT, "Let it run uncontrolled", "Move")


def _attacks(state: State, person: Person) -> Iterator[Offer[Order]]:
    enemies = [body for body in state.bodies() if body.side != person.side and attacks.is_there(body, HULL)]
    enemies.sort(key=lambda body: attacks.apart_ft(state, person, body))
    strangers = [p for p in state.people.values() if p.able and p.aboard and p.side != person.side]
    for weapon in attacks.arms(state, person).values():
        for body in enemies[:MOST_TARGETS]:
            in_sight = not any(attacks.aim_objections(state, person, weapon, body))
            for part in attacks.parts_to_hit(body) if in_sight else [HULL]:
                where = (
                    "" if part == HULL else f": {attacks.conveyance_of(body) if part == CONVEYANCE else part}"
                )
                shot = Fire(weapon.name, body.name, part)
                yield Offer(shot, f"{weapon.name} at {body.name}{where}", "Attack", body.name)
            if not in_sight and body is enemies[0]:
                yield Offer(Ready(shot), f"Ready {weapon.name} for {body.name}", "Attack", body.name)
        for other in strangers:
            near = other.aboard == person.aboard or any(
                other.aboard == e.name for e in enemies[:MOST_TARGETS]
            )
            if near and not any(attacks.aim_objections(state, person, weapon, other)):
                yield Offer(
                    Fire(weapon.name, other.name), f"{weapon.name} at {other.name}", "Attack", other.aboard
                )


def _aboard(state: State, person: Person, vehicle: Vehicle) -> Iterator[Offer[Order]]:
    for name in vehicle.sheet.engines:
        if vehicle.to_load.get(name):
            yield Offer(Act("load", name), f"Load {name}", "Attack")
        elif vehicle.to_aim.get(name):
            yield Offer(Act("aim", name), f"Aim {name}", "Attack")
    if vehicle.driver == person.name:
        for method in stowable(vehicle) if len(vehicle.sheet.methods) > 1 or vehicle.stowed else ():
            order = Act("use" if method in vehicle.stowed else "stow", method)
            yield Offer(order, f"{order.verb.capitalize()} {method}", "Crew")
        for other in state.occupants(vehicle):
            if other.at_helm and other.able and other is not person:
                yield Offer(Act("hand-over", other.name), f"Hand over to {other.name}", "Crew")
    elif vehicle.driver and vehicle.side != person.side:
        yield Offer(Act("grapple", vehicle.driver), f"Grapple {vehicle.driver}", "Attack", vehicle.name)
    elif vehicle.driver:
        yield Offer(Act("aid"), f"Aid {vehicle.driver}", "Crew")
    elif person.at_helm:
        yield Offer(Act("take-over"), "Take the controls", "Crew")
    if not person.at_helm:
        yield Offer(Act("helm"), "Go to the controls", "Crew")
    if not state.rules.combat:
        yield Offer(Repair(), "Repair the hull", "Crew")
    yield Offer(Act("jump"), "Jump off", "Crew")


def legs(state: State, draft: Order | None) -> Iterator[Offer[Order]]:
    person, vehicle = state.actor, state.driven()
    if person.at is not None:
        start = draft.to if isinstance(draft, Walk) else person.at
        for facing, key in zip(
            FACINGS[::2], ("ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"), strict=True
        ):
            yield Offer(Walk(ahead(start, facing)), f"Step {COMPASS[facing]}", "Move", key=key)
    elif vehicle is None or not state.has_to_move(vehicle):
        return
    elif not isinstance(draft, Drive):
        yield from _driving(state, vehicle)
        if vehicle.speed_ft:
            yield from _added_legs(Drive("keep"), _WAYS[:3])
    elif draft.action != "drift":
        yield from _added_legs(draft, _WAYS if draft.action == "keep" else _WAYS[:3])
        yield from _variations(vehicle, draft)


def _added_legs(draft: Drive, ways: tuple[tuple[Way, str, str], ...]) -> Iterator[Offer[Order]]:
    """A turn added to `keep` makes it a `turn`, which moves at the same speed."""
    for way, label, key in ways:
        before, count = draft.legs, 1
        if before and before[-1][0] == way:
            before, count = before[:-1], before[-1][1] + 1
        action = "turn" if way in PIVOTS else draft.action
        yield Offer(replace(draft, action=action, legs=(*before, (way, count))), label, "Move", key=key)


def _variations(vehicle: Vehicle, draft: Drive) -> Iterator[Offer[Order]]:
    if draft.change_ft > SQUARE_FT:
        yield Offer(replace(draft, change_ft=draft.change_ft - SQUARE_FT), "5 ft less", "Move", key="z")
    if vehicle.sheet.type == "air" and not draft.dive:
        yield Offer(replace(draft, rise_ft=draft.rise_ft + SQUARE_FT), "Climb 5 ft", "Move", key="u")
        yield Offer(replace(draft, rise_ft=draft.rise_ft - SQUARE_FT), "Descend 5 ft", "Move", key="j")
    if not draft.rush:
        yield Offer(replace(draft, rush=True), "Bull rush, not overrun", "Move", key="b")
    if is_pulled(vehicle) and not draft.force:
        yield Offer(replace(draft, force=True), "Force the team to ram", "Move", key="f")
