"""Whatever is done to a file, the outcome is blocks that pass `check`, or a refusal that is not our fault."""

import json
from random import Random

import pytest

import hardturn
from tests.files.importers import examples as ex

ODD = [None, True, 0, -3, 1e308, float("nan"), 10**30, "", "-", "0", "9" * 5000, '"\n\x1b\x7f', "\ud800",
       [], {}, [[]], [None], {"value": []}, "1d0", "5 furlongs", "²"]  # fmt: skip
DOCUMENTS = [ex.BARGE, ex.DRAY, ex.DRAKE, ex.PUNT, ex.NEW_ACTOR, ex.OLD_ACTOR, ex.vtt_map()]


def bent(value, random):
    if random.random() < 0.05:
        return random.choice(ODD)
    if isinstance(value, dict):
        return {key: bent(item, random) for key, item in value.items() if random.random() > 0.04}
    return [bent(item, random) for item in value] if isinstance(value, list) else value


def scratched(text, random):
    data = bytearray(text.encode())
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(data))
        data[at : at + random.randint(0, 3)] = random.choice(b',;"\n\r\0-.0e&*[{: \xff').to_bytes()
    return bytes(data)


@pytest.mark.parametrize("system", ex.SYSTEMS)
def test_a_mangled_file_is_imported_or_refused(system):
    random, accepted = Random(system), 0
    for _ in range(150):
        document = json.dumps(bent(random.choice(DOCUMENTS), random)).encode()
        for data in (document, scratched(random.choice([ex.FLEET, ex.BLIMP]), random)):
            try:
                found = hardturn.import_file(data, "mangled", system)
            except hardturn.Refused as refusal:
                assert not isinstance(refusal, hardturn.RuleFault), data
                continue
            if found.entries:
                ex.checked(found.toml)
                accepted += 1
    assert accepted > 50
