"""Knights ride along one lane. On a turn a knight may ride once and strike once."""

from msgspec import Struct

from hardturn.core import dice, hiding, rounds, victory
from hardturn.core.facts import Damaged, Lost
from hardturn.core.fields import Bonus, Count, HitPoints, OnGrid
from hardturn.core.names import quoted
from hardturn.core.offers import Firm
from hardturn.core.rolls import Harm, Roll
from hardturn.core.scenario import Combatant, Scenario
from hardturn.core.state import Figure, State

LANCE = dice.parse("1d8")


class Sheet(Combatant, frozen=True, kw_only=True):
    at: OnGrid
    hp: HitPoints = 10
    skill: Bonus = 0
    speed: Count = 3


class Tourney(Scenario, frozen=True, kw_only=True):
    knight: tuple[Sheet, ...] = ()


class Knight(Struct):
    sheet: Sheet
    name: str
    side: str
    at: tuple[int, int]
    hp: int


class Lists(State, kw_only=True):
    knights: dict[str, Knight]
    rode: bool = False
    struck: bool = False

    def figures(self):
        return [Figure(k.name, k.side, takes_turns=True, active=k.hp > 0) for k in self.knights.values()]

    def contenders(self):
        return [knight for knight in self.knights.values() if knight.hp > 0]

    def find(self, name):
        return self.knights[name]

    def remove(self, name):
        del self.knights[name]
        self.initiative.leave(name)

    def acting(self):
        return self.knights[self.initiative.acting]


class Ride(Struct, frozen=True):
    squares: int

    def __str__(self):
        return f"ride {self.squares}"


class Strike(Struct, frozen=True):
    target: str

    def __str__(self):
        return f"strike {quoted(self.target)}"


class End(Struct, frozen=True):
    def __str__(self):
        return "end"


def mounted(sheet):
    return Knight(sheet, sheet.name, sheet.side, sheet.at, sheet.hp)


def set_up(tourney):
    return Lists(rules=tourney.rules, knights={sheet.name: mounted(sheet) for sheet in tourney.knight})


def join(table, state, knight):
    count = table.read(Roll(knight.name, "initiative", "initiative"), lambda _, total: total)
    state.initiative.join(knight.name, count)


def begin(table, state):
    for knight in state.knights.values():
        join(table, state, knight)
    pass_turn(table, state)


def pass_turn(table, state):
    while state.result is None:
        place = state.initiative.advance()
        if place is None and not rounds.begin_round(table, state):
            return
        if place is not None and state.knights[place.name].hp > 0:
            state.rode = state.struck = False
            rounds.begin_turn(table, state, place.name)
            return


def parse(state, words):
    match words.one_of(("ride", "strike", "end"), "order"):
        case "ride":
            return Ride(words.integer("squares east, or west if negative", -1000, 1000))
        case "strike":
            return Strike(words.one_of(state.knights, "knight"))
    return End()


def objections(state, order):
    knight = state.acting()
    match order:
        case Ride(squares):
            if state.rode:
                yield f"{knight.name} has ridden this turn. Strike, or end the turn."
            if abs(squares) > knight.sheet.speed:
                yield f"{knight.name} can ride at most {knight.sheet.speed} squares."
        case Strike(target):
            if target == knight.name or state.knights[target].hp <= 0:
                yield Firm("Strike another knight who is still mounted.")
                return
            if state.struck:
                yield f"{knight.name} has struck this turn. Ride, or end the turn."
            if abs(state.knights[target].at[0] - knight.at[0]) > 1:
                yield f"{target} is out of reach. Ride to within 1 square."


def resolve(table, state, order):
    match order:
        case Ride(squares):
            ride(table, state, state.acting(), squares)
        case Strike(target):
            strike(table, state, state.acting(), state.knights[target])
        case End():
            pass_turn(table, state)


def course(state, order):
    x, y = state.acting().at
    return [(x, y, 90), (x + order.squares, y, 90)] if isinstance(order, Ride) else []


def ride(table, state, knight, squares):
    path = course(state, Ride(squares))
    state.rode, knight.at = True, path[-1][:2]
    table.tell("ride", f"{knight.name} rides to square {knight.at[0]}.")
    victory.travel(table, state, knight, path)


def skill_check(table, state, knight, name, dc, modifier=0):
    modifiers = [(knight.sheet.skill, "skill"), (modifier, "GM"), *state.bonuses("skill", knight.name)]
    return table.check(Roll(knight.name, name, "strike", modifiers, dc))


def strike(table, state, knight, target):
    """A strike hits on 11. Its target may then try a parry, on 16."""
    state.struck = True
    hiding.reveal(table, state, knight.name)
    if not skill_check(table, state, knight, f"strike at {target.name}", 11):
        table.outcome("misses")
    elif table.agrees(target.name, "Parry?") and skill_check(table, state, target, "parry", 16):
        table.outcome("parried")
    else:
        table.outcome("hits")
        hurt(table, state, Roll(knight.name, "lance", "strike", dice=LANCE), {target.name: False}, "lance")


def hurt(table, state, roll, halved, kind):
    knights = [state.knights[name] for name in halved]
    harms = [Harm(k.name, (k.hp,), lambda total, k=k: max(total, 0) // (1 + halved[k.name])) for k in knights]
    for knight, lost in zip(knights, table.damage(roll, *harms), strict=True):
        knight.hp -= lost
        table.tell("strike", f"{knight.name} takes {lost} damage.", f"{knight.hp} hp left")
        table.record(Damaged(knight.name, kind, lost))
        if knight.hp <= 0 < knight.hp + lost:
            table.outcome(f"{knight.name} unhorsed")
            table.record(Lost(knight.name, kind))
