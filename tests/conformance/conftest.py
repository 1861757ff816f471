"""Every installed rule system joins the suite, with its built-in scenarios and generated ones."""

import tomllib
from importlib.util import find_spec

import pytest

from hardturn.files import catalog
from tests.conformance.tournament import generated

SYSTEMS = list(dict.fromkeys([*catalog.system_names(), "jousting"]))


@pytest.fixture(params=SYSTEMS)
def system(request, jousting):
    return catalog.system_named(request.param)


@pytest.fixture
def scenarios(system):
    raw = [tomllib.loads(file.read_text(encoding="utf-8")) for file in catalog.example_files(system.name)]
    if find_spec(f"tests.generated.{system.name}"):
        raw += [generated(system.name, seed, per_side=seed) for seed in (1, 2)]
    return raw
