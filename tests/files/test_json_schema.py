"""The schema for text editors."""

import json
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from hardturn.files import catalog
from hardturn.files.json_schema import scenario_schema

PUBLISHED = Path(__file__).parents[2] / "docs" / "scenario.schema.json"
SYSTEMS = ("flarefall", "pathfinder", "starships", "vessels")
SKIFF = {"name": "Gull", "like": "pirate-skiff", "side": "Ours", "at": [0, 0]}


@pytest.fixture(scope="module")
def validator():
    schema = scenario_schema([catalog.system_named(name) for name in SYSTEMS])
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


def test_the_published_schema_is_current(validator):
    is_current = json.loads(PUBLISHED.read_text("utf-8")) == validator.schema
    assert is_current, "Run: hardturn schema > docs/scenario.schema.json"


@pytest.mark.parametrize("example", catalog.examples(), ids=lambda example: example.name)
def test_every_built_in_scenario_is_valid(validator, example):
    validator.validate(tomllib.loads(example.text))


@pytest.mark.parametrize("change", [{"sped": 30}, {"hp": 0}, {"facing": "up"}, {"at": [1]}, {"like": None}])
def test_a_wrong_key_or_value_is_marked_and_so_are_missing_figures_without_like(validator, change):
    assert validator.is_valid({"system": "vessels", "vessel": [SKIFF]})
    wrong = {key: value for key, value in (SKIFF | change).items() if value is not None}
    assert not validator.is_valid({"system": "vessels", "vessel": [wrong]})
