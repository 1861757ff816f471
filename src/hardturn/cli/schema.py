"""`schema`: what a text editor needs to complete and check a scenario."""

from typing import Annotated

import typer


def schema(
    system: Annotated[str | None, typer.Argument(help="One rule system, rather than all of them.")] = None,
) -> None:
    """Print the JSON Schema of a scenario, for a text editor."""
    import json

    from hardturn.files import catalog
    from hardturn.files.json_schema import scenario_schema

    systems = [catalog.system_named(name) for name in ([system] if system else catalog.system_names())]
    print(json.dumps(scenario_schema(systems), indent=1))
