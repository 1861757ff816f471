"""JSON and YAML as plain data, within limits. Nothing in them is run or fetched."""

import json
import re
from collections.abc import Iterator
from typing import Any

from hardturn.core.errors import BadFile
from hardturn.files.text import MEGABYTE

LARGEST_IMPORT = 100 * MEGABYTE
LARGEST_YAML = 2 * MEGABYTE
MOST_JSON_VALUES = 2_000_000
MOST_YAML_VALUES = 200_000
DEEPEST = 64
_BLANK = re.compile(r"\s*")


def json_documents(text: str, source: str) -> list[Any]:
    """One value, or one a line as in a Foundry `.db` pack."""
    if sum(map(text.count, ",[{\n")) > MOST_JSON_VALUES:
        raise BadFile(f"{source} holds more than the limit of {MOST_JSON_VALUES:,} values. Split it up.")
    try:
        documents = list(_json_values(text))
    except json.JSONDecodeError as error:
        raise BadFile(f"{source}, line {error.lineno}: this is not valid JSON ({error.msg}).") from None
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError:
        raise BadFile(f"{source} holds a number with thousands of digits.") from None
    level = documents
    for _ in range(DEEPEST + 1):
        level = [inner for outer in level for inner in _inside(outer)]
    if level:
        raise _too_deep(source)
    return documents


def _json_values(text: str) -> Iterator[Any]:
    decoder, position = json.JSONDecoder(), 0
    while (blank := _BLANK.match(text, position)) and blank.end() < len(text):
        value, position = decoder.raw_decode(text, blank.end())
        yield value


def _inside(value: Any) -> Any:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def yaml_documents(text: str, source: str) -> list[Any]:
    """The base loader builds only text, lists and tables, whatever tags the file has."""
    import yaml

    if len(text) > LARGEST_YAML:
        raise BadFile(f"{source} is larger than the limit of {LARGEST_YAML // MEGABYTE} MB for YAML.")
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        _weigh(yaml.parse(text, loader), source)
        return list(yaml.load_all(text, loader))
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise BadFile(f"{source}{line}: this is not valid YAML ({error.problem}).") from None
    except (yaml.YAMLError, ValueError):
        raise BadFile(f"{source} is not valid YAML: it holds a character that YAML forbids.") from None


def _weigh(events: Iterator[Any], source: str) -> None:
    """Count the values as they would be with every alias written out, before any is built."""
    import yaml

    total, weights = 0, dict[str | None, int]()
    opened: list[tuple[str | None, int]] = []
    for event in events:
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            weights[anchor] = total - before
            continue
        total += weights.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(opened) > DEEPEST:
            raise _too_deep(source)
        if total > MOST_YAML_VALUES:
            raise BadFile(
                f"{source} holds more than the limit of {MOST_YAML_VALUES:,} values, counting its aliases."
            )


def _too_deep(source: str) -> BadFile:
    return BadFile(f"{source} is nested more than the limit of {DEEPEST} deep.")
