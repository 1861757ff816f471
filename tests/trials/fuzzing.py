"""Spoiled scenarios, saves, orders and requests. Each must give a result or a clear refusal."""

import copy
import datetime
import tomllib
from collections import Counter

import hardturn
from hardturn.core import schema
from hardturn.files import catalog, scenarios

ODD_VALUES = [
    *(0, 1, -1, 2, 7, 60, 999, 30_000, -1_000_000, 10**30, 0.5, float("inf"), float("nan"), True, False),
    *("", " ", "x", "none", "1d6", "0", "1d1!", "-3", "N", "high", "<b>", "龍", "a" * 70, "{owner}", "helm"),
    *(
        [],
        {},
        [[]],
        [{}],
        [1],
        [0, 0],
        [[0, 0]],
        [[0, 0], [0, 0]],
        [[0, 0], [9, 9], [0, 9]],
        ["x"],
        {"like": 3},
    ),
    datetime.date(2000, 1, 1),
]
GETS = ("", "/reach", "/routes", "/legs", "/preview", "/suggestion", "/card", "/rules")
POSTS = ("/order", "/answer", "/undo", "/redo", "/bot-turn", "/dice", "/control", "/pace", "/links")
KEYS = (
    *("id", "revision", "order", "answer", "real", "control", "pace", "seat", "scenario"),
    *("text", "file", "name", "seed", "step", "since", "x", "y", "stunts"),
)


def _outcome(attempt, what):
    try:
        attempt()
    except hardturn.RuleFault as fault:
        raise AssertionError(f"{what}: {fault}") from fault
    except hardturn.Refused as refusal:
        assert len(str(refusal)) > 10, what
        return "refused"
    except Exception as error:
        raise AssertionError(f"{what}: {error!r}") from error
    return "accepted"


def _tables(raw, shape):
    """Each table in a scenario, with every key that it may have."""
    shape = schema.bare(shape)
    if isinstance(raw, dict) and hasattr(shape, "fields"):
        yield raw, [field.encode_name for field in shape.fields]
        for field in shape.fields:
            yield from _tables(raw.get(field.encode_name), field.type)
    elif isinstance(raw, list) and hasattr(shape, "item_type"):
        for item in raw:
            yield from _tables(item, shape.item_type)


def _played_a_little(source):
    encounter = source.encounter()
    [source.describe(trap) for trap in encounter.traps()]
    battle = hardturn.loads(source.raw, seed=1)
    battle.svg(), battle.offers(), battle.view().reach(), battle.summary()
    for _ in range(6):
        if battle.acting:
            battle.let_bot_play()


def scenario_values(rng, count):
    examples = [tomllib.loads(example.text) for example in catalog.examples()]
    outcomes = Counter()
    for _ in range(count):
        raw = copy.deepcopy(rng.choice(examples))
        table, keys = rng.choice(
            list(_tables(raw, schema.shape_of(catalog.system_named(raw["system"]).scenario_type)))
        )
        key, value = rng.choice(keys), rng.choice(ODD_VALUES)
        what = f"{raw['title']}: {table.get('name')}.{key} = {value!r}"
        if rng.random() < 0.1 and table:
            what = f"{raw['title']}: {table.get('name')} without {(key := rng.choice(list(table)))}"
            del table[key]
        else:
            table[key] = copy.deepcopy(value)
        outcomes[_outcome(lambda raw=raw: _played_a_little(scenarios.Source(raw)), what)] += 1
    return outcomes


def _spoiled(data, rng):
    data, at = bytearray(data), rng.randrange(len(data))
    match rng.randrange(4):
        case 0:
            del data[at:]
        case 1:
            del data[at : at + rng.randint(1, 40)]
        case 2:
            data[at:at] = data[(start := rng.randrange(len(data))) : start + rng.randint(1, 60)]
        case _:
            for _ in range(rng.randint(1, 8)):
                data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data)


def scenario_text(rng, count, folder):
    texts, path = [example.text.encode() for example in catalog.examples()], folder / "spoiled.toml"
    outcomes = Counter()
    for number in range(count):
        path.write_bytes(_spoiled(rng.choice(texts), rng))
        outcomes[_outcome(lambda: _played_a_little(scenarios.find(path)), f"text {number}")] += 1
    return outcomes


def saves(rng, count, folder):
    sound, path = [], folder / "spoiled.hardturn"
    for system in catalog.system_names():
        with hardturn.load(
            catalog.example_files(system)[0], seed=1, save=folder / f"{system}.hardturn"
        ) as battle:
            battle.let_bot_play()
        sound.append(battle.path.read_bytes())

    def use():
        with hardturn.load(path) as battle:
            battle.summary(), battle.svg(), battle.undo(), battle.give("end")

    outcomes = Counter()
    for number in range(count):
        path.write_bytes(_spoiled(rng.choice(sound), rng))
        outcomes[_outcome(use, f"save {number}")] += 1
    return outcomes


def orders(rng, count):
    outcomes, noise = (
        Counter(),
        [str(value) for value in ODD_VALUES] + ['"', ",", "=", ".", "#", "f0", "30ft"],
    )
    names = catalog.example_names()
    for name in names:
        battle = hardturn.load(name, seed=rng.randrange(1000))
        usages = [help.usage for help in (*catalog.order_help(battle.system), *catalog.order_help(None))]
        for number in range(count // len(names)):
            if number % 20 == 0:
                battle.let_bot_play("random") if battle.acting else battle.undo()
                seeds = [option.order for option in battle.offers() + battle.view().legs()] + usages
                vocabulary = [word for text in seeds for word in text.split()] + noise
            words = rng.choice(seeds).split()
            at = rng.randrange(len(words) + 1)
            words[at : at + rng.randrange(2)] = rng.sample(vocabulary, rng.randrange(3))
            text = rng.choice(("", "", "allow ")) + " ".join(words)
            outcomes[_outcome(lambda battle=battle, text=text: battle.give(text), f"{name}: {text}")] += 1
    return outcomes


def requests(rng, count, served):
    """Against a server of our own, as the GM, who may reach the most."""
    seat = served.open(scenario="sky-raid", seed=1)
    plain = [value for value in ODD_VALUES if not isinstance(value, float | datetime.date)] + [None, 1.5]
    posts, gets = ([seat.api + path for path in paths] for paths in (POSTS, GETS))
    outcomes = Counter()
    for number in range(count):
        sent = {key: rng.choice(plain) for key in rng.sample(KEYS, rng.randrange(4))}
        if rng.random() < 0.5:
            path = rng.choice(gets)
            response = seat.http.get(path, params={key: str(value) for key, value in sent.items()})
        else:
            path = rng.choice([*posts, "/api/tables"])
            ticket = {"id": str(number), "revision": seat.http.get(seat.api).json().get("revision", 0)}
            response = seat.http.post(path, json=ticket | sent if rng.random() < 0.7 else sent)
        assert response.status_code < 500, (path, sent, response.text)
        assert response.is_success or response.json()["error"]
        outcomes["accepted" if response.is_success else "refused"] += 1
    return outcomes
