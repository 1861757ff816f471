"""Entering a square that something else is in."""

from collections.abc import Collection, Iterator, Sequence

from hardturn.core import dice, hiding
from hardturn.core.grid import Facing, Square, turned, turns_between
from hardturn.core.rolls import Harm, Roll
from hardturn.core.table import Table
from hardturn.systems.vessels import hulls
from hardturn.systems.vessels.attacks import attacks_of_opportunity
from hardturn.systems.vessels.checks import COLLISION_SAVE_DC, Ten, collision_dc, piloting_roll, saves
from hardturn.systems.vessels.damage import collision_dice, harm, multiplied, wound, wound_all
from hardturn.systems.vessels.orders import Steer
from hardturn.systems.vessels.ratings import in_control, recent_ft, size_of
from hardturn.systems.vessels.state import Sky, Vessel
from hardturn.systems.vessels.tables import SIZE_MODIFIER, SQUARE_FT, Size

Thing = Vessel | int
"""A vessel, or an obstacle by its place in the landscape."""


def things_entered(
    state: Sky, mover: Vessel, before: Collection[Square], track: Collection[Square], others: Sequence[Vessel]
) -> list[Thing]:
    """What the mover must now check against, having just left the squares `before` along a short `track`."""
    hull = mover.hull()
    entered = dict.fromkeys([square for square in hull if square not in before]).keys()
    things: list[Thing] = []
    for other in others:
        if other.name not in mover.met and other.altitude == mover.altitude:
            theirs = other.hull()
            if not entered.isdisjoint(theirs) or hulls.cross(hull, theirs) or hulls.cross(track, theirs):
                things.append(other)
    if state.landscape.terrain:
        things += [i for i in hulls.standing_obstacles(state, mover, entered) if i not in mover.among]
    return things


def meet(
    table: Table,
    state: Sky,
    mover: Vessel,
    things: list[Thing],
    travel: Facing,
    order: Steer,
    diving: bool = False,
) -> bool:
    """Run the gauntlet of one square. Returns whether the mover's pilot failed no check."""
    altitude, able = mover.altitude, mover.hp >= 0
    vessels = [thing for thing in things if isinstance(thing, Vessel)]
    for other in vessels:
        hiding.reveal(table, state, mover.name)
        hiding.reveal(table, state, other.name)
        mover.met[other.name], other.met[mover.name] = travel, turned(travel, 4)
    for other in vessels:
        attacks_of_opportunity(table, state, other, mover)
    if mover.altitude != altitude or (able and mover.health == "lost"):
        return False
    unchecked = [other.name for other in vessels]
    clean = True
    for thing in _largest_first(table, state, things):
        if isinstance(thing, Vessel):
            unchecked.remove(thing.name)
        else:
            mover.among += (thing,)
        ramming = isinstance(thing, Vessel) and thing.name == order.ram and not mover.out_of_control
        if ramming:
            table.tell("ramming", f"{mover.name} drives straight at {order.ram}!")
        elif _avoids(table, state, mover, thing, _ten(state, mover, order, diving), diving):
            continue
        clean = clean and ramming
        if not isinstance(thing, Vessel):
            _hit_obstacle(table, state, mover, thing)
            break
        if not _dodges(table, state, thing, mover):
            _collide(table, state, mover, thing)
            break
    for name in unchecked:
        mover.met.pop(name, None)
        state.vessels[name].met.pop(mover.name, None)
    return clean


def _ten(state: Sky, mover: Vessel, order: Steer, diving: bool) -> Ten:
    if diving:
        return "never"
    return "ordered" if order.take10 and (mover.sheet.creature or not state.rules.combat) else "creatures"


def _size(state: Sky, thing: Thing) -> Size:
    return size_of(state, thing) if isinstance(thing, Vessel) else state.landscape.terrain[thing].size


def name_of(state: Sky, thing: Thing) -> str:
    return thing.name if isinstance(thing, Vessel) else state.landscape.terrain[thing].title()


def _largest_first(table: Table, state: Sky, things: list[Thing]) -> Iterator[Thing]:
    """A die orders those of one size, and is thrown only when their turn comes."""
    waiting = sorted(things, key=lambda thing: SIZE_MODIFIER[_size(state, thing)])
    while waiting:
        equals = [thing for thing in waiting if _size(state, thing) == _size(state, waiting[0])]
        pick = 0
        if len(equals) > 1:
            faces = ", ".join(f"{i + 1} {name_of(state, thing)}" for i, thing in enumerate(equals))
            lot = Roll("", f"Which comes first ({faces})", "collision", dice=dice.parse(f"1d{len(equals)}"))
            pick = table.read(lot, lambda natural, _: natural - 1)
        yield waiting.pop(pick)


def _avoids(table: Table, state: Sky, vessel: Vessel, thing: Thing, ten: Ten, diving: bool = False) -> bool:
    pilot, name = in_control(state, vessel), name_of(state, thing)
    if pilot is None:
        table.tell("collision", f"{vessel.name} can do nothing to avoid {name}.")
        return False
    dc = collision_dc(_size(state, thing))
    clear = table.check(piloting_roll(state, vessel, pilot, f"Avoiding {name}", "collision", dc, ten, diving))
    if clear:
        table.tell("collision", f"{vessel.name} skims clear of {name}.")
    return clear


def _dodges(table: Table, state: Sky, struck: Vessel, mover: Vessel) -> bool:
    """The other pilot's free check, which they may decline."""
    pilot = in_control(state, struck)
    if pilot and not table.agrees(pilot.name, f"{mover.name} is about to hit {struck.name}. Dodge?"):
        return False
    return _avoids(table, state, struck, mover, "creatures")


def is_head_on(facing: Facing, struck: Vessel) -> bool:
    """For a mover with this facing: the other is under way too, and they are nose to nose or nearly."""
    return recent_ft(struck) >= SQUARE_FT and abs(turns_between(facing, struck.facing)) >= 3


def _collision_roll(state: Sky, victim: str, size: Size, times: int) -> Roll:
    name = f"Collision damage to {victim}" + (f", x{times}" if times > 1 else "")
    return Roll("", name, "collision-damage", dice=collision_dice(state, size), stand_in=True)


def _collide(table: Table, state: Sky, mover: Vessel, struck: Vessel) -> None:
    times = 2 if mover.flown_ft and is_head_on(mover.facing, struck) else 1
    table.outcome(f"collides with {struck.name}")
    table.tell("collision", f"{mover.name} collides {'head-on ' * (times - 1)}with {struck.name}!")
    victims: list[Vessel] = []
    amounts: list[int] = []
    if struck.health != "lost":
        halved = saves(table, state, struck, "reflex", COLLISION_SAVE_DC)
        roll = _collision_roll(state, struck.name, size_of(state, mover), times)
        victims.append(struck)
        amounts += table.damage(roll, harm(struck, multiplied(times, halved)))
    roll = _collision_roll(state, mover.name, size_of(state, struck), times)
    amounts += table.damage(roll, harm(mover, multiplied(times)))
    wound_all(table, state, [*victims, mover], amounts, "collision")


def _hit_obstacle(table: Table, state: Sky, mover: Vessel, index: int) -> None:
    """Whatever stands on the ground hits as hard as the ground does."""
    obstacle = state.landscape.terrain[index]
    name = obstacle.title()
    table.outcome(f"collides with {name}")
    table.tell("obstacles", f"{mover.name} collides with {name}!")
    if obstacle.hp is not None:
        taken = state.obstacle_damage.get(str(index), 0)
        roll = _collision_roll(state, name, size_of(state, mover), 1)
        (amount,) = table.damage(roll, Harm(name, (obstacle.hp - taken,)))
        state.obstacle_damage[str(index)] = taken + amount
        if hulls.is_broken(state, index):
            table.tell("obstacles", f"{mover.name} smashes {name} to pieces.")
    times = 1 if obstacle.floats() else 2
    roll = _collision_roll(state, mover.name, obstacle.size if obstacle.floats() else "colossal", times)
    wound(table, state, mover, roll, multiplied(times), "collision")
