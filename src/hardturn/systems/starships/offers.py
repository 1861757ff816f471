"""The buttons for whoever is acting, and the legs from which a move is drafted."""

from collections.abc import Iterator, Sequence

from hardturn.core import grid
from hardturn.core.facts import Pose
from hardturn.core.names import counted
from hardturn.core.offers import Offer
from hardturn.systems.starships.beams import beam_from
from hardturn.systems.starships.flight import course_of, momentum
from hardturn.systems.starships.legality import speed_for
from hardturn.systems.starships.orders import (
    Declare,
    Dodge,
    End,
    Escape,
    Fire,
    Flee,
    Fly,
    Order,
    Release,
    Station,
    joined,
    squares_in,
)
from hardturn.systems.starships.reach import can_fly
from hardturn.systems.starships.sheets import HELM
from hardturn.systems.starships.speed import TITLES, change_dc, span, speeds_of
from hardturn.systems.starships.state import Battle, Ship

MOST_TARGETS = 8
_LEGS = (("f", "Forward", "ArrowUp"), ("l", "Turn left", "ArrowLeft"), ("r", "Turn right", "ArrowRight"))


def offers(state: Battle) -> Iterator[Offer[Order]]:
    ship = state.ship
    if state.turn.at_helm:
        yield from _piloting(state, ship)
    yield from _gunnery(state, ship)
    for station in ship.stations():
        if ship.manning(station) is None and not state.turn.moved:
            yield Offer(Station(station), "Take the helm" if station == HELM else f"Go to {station}", "Crew")
    if state.turn.at_helm:
        yield Offer(Flee(), "Flee the battle", "Turn")
    yield Offer(End(), "End turn", "Turn")


def _piloting(state: Battle, ship: Ship) -> Iterator[Offer[Order]]:
    for speed in () if state.turn.declared else speeds_of(ship):
        (fewest, most), dc = state.rules.band(speed).squares, change_dc(state, ship, speed)
        label = f"{TITLES[speed]}: {fewest}-{most} squares" + (f", DC {dc}" if dc else "")
        yield Offer(Declare(speed), label, "Speed")
    if state.beams_on(ship):
        yield Offer(Escape(), "Escape the tractor beam", "Move")
    if can_fly(state):
        for squares in sorted(set(span(state, ship, ship.speed)) - {0}):
            yield Offer(Fly((("f", squares),)), f"Straight on, {counted(squares, 'square')}", "Move")
    if ship.sheet.can_dodge:
        yield Offer(Dodge(), "Dodge", "Crew")


def _gunnery(state: Battle, ship: Ship) -> Iterator[Offer[Order]]:
    nearest = sorted(state.enemies_of(ship), key=lambda enemy: grid.distance(ship.at, enemy.at))
    for weapon in ship.sheet.weapons:
        if weapon.station == state.actor.station:
            for enemy in nearest[:MOST_TARGETS]:
                yield Offer(
                    Fire(weapon.name, enemy.name), f"{weapon.name} at {enemy.name}", "Attack", enemy.name
                )
            if beam := beam_from(state, ship, weapon.name):
                yield Offer(Release(weapon.name), f"Release {beam.target}", "Attack")


def legs(state: Battle, draft: Order | None) -> Iterator[Offer[Order]]:
    """While the speed is still to be declared, a draft takes whichever speed suits its length."""
    if not can_fly(state):
        return
    so_far = draft.legs if isinstance(draft, Fly) else ()
    for kind, label, key in _LEGS:
        longer = joined(so_far, kind)
        speed = speed_for(state, squares_in(longer))
        yield Offer(Fly(longer, None if speed == state.ship.speed else speed), label, "Move", key=key)


def course(state: Battle, order: Order) -> Sequence[Pose]:
    ship = state.ship
    if isinstance(order, Fly):
        flown = order.legs
    elif isinstance(order, End) and can_fly(state) and (coast := momentum(state, ship, adrift=False)):
        flown = coast
    else:
        return ()
    places = [(ship.at, ship.facing), *course_of(ship.at, ship.facing, flown)]
    return [(x, y, grid.degrees(facing)) for (x, y), facing in places]
