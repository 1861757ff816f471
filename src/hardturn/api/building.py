"""Deriving a vehicle's stat block from its design."""

from collections.abc import Mapping
from typing import Any

from hardturn.core import names, schema
from hardturn.core.errors import Malformed
from hardturn.core.library import filled
from hardturn.core.system import Built
from hardturn.files import catalog


def build(design: Mapping[str, Any], system: str | None = None) -> Built:
    """The stat block for a design, in the named system or the first that has a builder."""
    able = [name for name in catalog.system_names() if catalog.system_named(name).builder]
    rules = catalog.system_named(system or next(iter(able), ""))
    if rules.builder is None:
        raise Malformed(f"The {rules.name} rules have no vehicle builder. {names.choices(able)}")
    raw = filled(dict(design), next(iter(rules.rulings.joiners)), catalog.library(rules))
    return rules.builder.build(schema.read(raw, rules.builder.design_type))
