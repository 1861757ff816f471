"""A JSON Schema for text editors, made from the records that load a scenario.

It describes the tidy spelling. Hard Turn itself also reads any letter case, and "240 ft." for a number.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import inspect

from hardturn.core.schema import bare, shape_of
from hardturn.core.system import AnySystem
from hardturn.files.scenarios import FORMAT

Schema = dict[str, Any]
_TYPES = {inspect.IntType: "integer", inspect.FloatType: "number", inspect.BoolType: "boolean"}


def scenario_schema(systems: Sequence[AnySystem]) -> Schema:
    """A scenario is checked against the part for the system that it names."""
    definitions: dict[str, Schema] = {}
    cases = []
    for system in sorted(systems, key=lambda system: system.name):
        scenario = _Walk(system.name, definitions).of(shape_of(system.scenario_type))
        keys = definitions[scenario["$ref"].rpartition("/")[2]]["properties"]
        keys["format"] = {"const": FORMAT, "description": "The version of the file format."}
        cases.append({"if": {"properties": {"system": {"const": system.name}}, "required": ["system"]}})
        cases[-1]["then"] = scenario
    rules = {"enum": sorted(system.name for system in systems), "description": "The rules to play by."}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Hard Turn scenario",
        "type": "object",
        "required": ["system"],
        "properties": {"system": rules},
        "allOf": cases,
        "definitions": definitions,
    }


def description(shape: inspect.Type) -> str:
    return str((getattr(shape, "extra_json_schema", None) or {}).get("description", ""))


class _Walk:
    def __init__(self, system: str, definitions: dict[str, Schema]) -> None:
        self._system = system
        self._definitions = definitions

    def of(self, annotated: inspect.Type) -> Schema:
        match shape := bare(annotated):
            case inspect.StructType():
                return self._record(shape)
            case inspect.StrType():
                return _given(type="string", minLength=shape.min_length, maxLength=shape.max_length)
            case inspect.LiteralType():
                return {"enum": list(shape.values)}
            case inspect.TupleType():
                items = [self.of(item) for item in shape.item_types]
                return {"type": "array", "items": items, "minItems": len(items), "maxItems": len(items)}
            case inspect.VarTupleType() | inspect.ListType():
                item = self.of(shape.item_type)
                several = _given(
                    type="array", items=item, minItems=shape.min_length, maxItems=shape.max_length
                )
                return {"anyOf": [several, item]}
            case inspect.DictType():
                return {"type": "object", "additionalProperties": self.of(shape.value_type)}
            case inspect.UnionType():
                return {"anyOf": [self.of(option) for option in shape.types]}
            case inspect.NoneType():
                return {"const": "none"}
        low, high = getattr(shape, "ge", None), getattr(shape, "le", None)
        return _given(type=_TYPES[type(shape)], minimum=low, maximum=high)

    def _record(self, shape: inspect.StructType) -> Schema:
        name = f"{self._system}.{shape.cls.__name__}"
        keys = {field.encode_name: self._key(field) for field in shape.fields}
        record: Schema = {"type": "object", "properties": keys, "additionalProperties": False}
        required = [field.encode_name for field in shape.fields if field.required]
        if "like" in keys:
            # A library entry may supply the rest, and its bare name stands for the whole block.
            record |= {"type": ["object", "string"], "if": {"required": ["like"]}}
            record["else"] = {"required": required}
        elif required:
            record["required"] = required
        self._definitions[name] = record
        return {"$ref": f"#/definitions/{name}"}

    def _key(self, field: inspect.Field) -> Schema:
        usual = field.default if isinstance(field.default, str | int | float) else None
        notes = _given(description=description(field.type) or None, default=msgspec.to_builtins(usual))
        return notes | self.of(field.type)


def _given(**keys: object) -> Schema:
    return {key: value for key, value in keys.items() if value is not None}
