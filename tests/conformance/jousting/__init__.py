"""A tiny rule system, worked through in docs/adding-a-system.md."""

from hardturn.core.offers import Area, Offer, Route
from hardturn.core.rolls import Harm
from hardturn.core.scene import Card, Gauge, Scene, Section, Shape, Token
from hardturn.core.system import Moves, RuleSystem, Rulings, Tactics

from . import rules
from .rules import End, Ride, Strike


def offers(state):
    yield from (Offer(Strike(name), f"Strike {name}", "Attack", name) for name in state.knights)
    yield Offer(End(), "End turn", "Turn")


def rides(state):
    speed = state.acting().sheet.speed
    return [] if state.rode else [Ride(squares) for squares in range(-speed, speed + 1)]


def reach(state, stunts):
    squares = tuple(rules.course(state, ride)[-1][:2] for ride in rides(state))
    return [Area("free", Shape(squares))] if squares else []


def routes(state, to):
    square = (round(to[0]), round(to[1]))
    return [Route(r, 90, "free", "Ride") for r in rides(state) if rules.course(state, r)[-1][:2] == square]


def legs(state, draft):
    squares = draft.squares if isinstance(draft, Ride) else 0
    yield Offer(Ride(squares + 1), "East", "Move", key="ArrowRight")
    yield Offer(Ride(squares - 1), "West", "Move", key="ArrowLeft")


def add(table, state, sheet):
    state.knights[sheet.name] = rules.mounted(sheet)
    rules.join(table, state, state.knights[sheet.name])


def settle(table, state):
    if not state.initiative.acting or state.acting().hp <= 0:
        rules.pass_turn(table, state)


def check(table, state, name, skill, dc, modifier):
    return rules.skill_check(table, state, state.knights[name], skill, dc, modifier)


def heal(table, state, roll, names, kind):
    for name, gained in zip(names, table.damage(roll, *map(Harm, names)), strict=True):
        knight = state.knights[name]
        knight.hp = min(knight.sheet.hp, knight.hp + gained)


def charge(state, rng):
    knight = state.acting()
    foes = [other for other in state.contenders() if other.side != knight.side]
    foe = min(foes, key=lambda other: abs(other.at[0] - knight.at[0]), default=None)
    if foe is not None:
        apart, speed = foe.at[0] - knight.at[0], knight.sheet.speed
        if abs(apart) > 1 and not state.rode:
            return Ride(max(-speed, min(speed, apart))), f"Closing on {foe.name}."
        if abs(apart) <= 1 and not state.struck:
            return Strike(foe.name), f"{foe.name} is in reach."
    return End(), "Nothing more to do."


def worth(state, side):
    ours = sum(knight.hp for knight in state.contenders() if knight.side == side)
    return ours / max(1, sum(knight.hp for knight in state.contenders()))


def scene(state):
    tokens = tuple(
        Token(
            name=k.name,
            side=k.side,
            silhouette="horse",
            at=k.at,
            heading=90,
            hp=k.hp,
            max_hp=k.sheet.hp,
            out=k.hp <= 0,
        )
        for k in state.knights.values()
    )
    gauges = (Gauge("Ride", "used" if state.rode else "ready"),)
    return Scene(grid=True, unit="ft", scale=10, backdrop="land", tokens=tokens, gauges=gauges)


def units(state):
    return {
        k.name: {"side": k.side, "at": k.at, "hp": k.hp, "conditions": state.affected(k.name)}
        for k in state.knights.values()
    }


def card(state, name):
    return Card(name, "Knight", (Section("Figures", (("Skill", f"{state.knights[name].sheet.skill:+}"),)),))


SYSTEM = RuleSystem(
    name="jousting",
    title="Jousting",
    scenario_type=rules.Tourney,
    state_type=rules.Lists,
    set_up=rules.set_up,
    traps=lambda tourney: (),
    begin=rules.begin,
    parse=rules.parse,
    objections=rules.objections,
    warnings=lambda state, order: (),
    resolve=rules.resolve,
    offers=offers,
    moves=Moves(reach=reach, routes=routes, legs=legs, course=rules.course),
    rulings=Rulings(
        stats=("skill",),
        joiners={"knight": rules.Sheet},
        add=add,
        settle=settle,
        check=check,
        hurt=rules.hurt,
        heal=heal,
    ),
    tactics=lambda: Tactics(
        simple=charge,
        tactical=charge,
        wander=lambda state, rng: Ride(rng.randint(-3, 3)),
        shortlist=lambda state, rng: list(dict([charge(state, rng), (End(), "Waiting.")]).items()),
        worth=worth,
    ),
    scene=scene,
    units=units,
    card=card,
)
