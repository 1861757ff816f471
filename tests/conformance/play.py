"""Ways of walking through a battle that the conformance tests share."""

from random import Random

import msgspec

import hardturn


def frozen(state):
    """A state as plain data, where 3 and 3.0 are the same."""
    return msgspec.json.decode(msgspec.json.encode(state))


def any_order(battle, rng, bots=("random", "simple", "tactical")):
    if battle.acting is None:
        return "end"
    return battle.suggest(rng.choice(bots))[0]


def positions(scenarios, orders=40, every=1, seed=0):
    """Each scenario's battle, again and again as a mix of bots plays it on."""
    for number, raw in enumerate(scenarios):
        battle, rng = hardturn.loads(raw, seed=seed + number), Random(seed + number)
        for step in range(orders):
            if battle.acting is None:
                break
            if step % every == 0:
                yield battle, rng
            battle.give(any_order(battle, rng))
