"""`examples`, `check`, `library` and `build`: the commands for preparing a battle."""

from typing import Annotated

import typer

from hardturn.cli.options import AsJson, ScenarioArgument, pairs
from hardturn.cli.output import print_json, say


def examples(name: Annotated[str | None, typer.Argument(help="Print this one's file.")] = None) -> None:
    """List the built-in scenarios, or print one to start your own from."""
    from hardturn.files import catalog

    if name is not None:
        print(catalog.example_named(name).text, end="")
        return
    for example in catalog.examples():
        say(f"{example.name:<14}{example.system:<12}{example.title}")


def check(scenario: ScenarioArgument) -> None:
    """Validate a scenario and warn about traps in it."""
    from hardturn.api import loading
    from hardturn.core.names import counted

    traps = loading.check(scenario)
    for trap in traps:
        say(f"Warning: {trap}")
    say(f"{scenario} is ready to play" + (f", with {counted(len(traps), 'warning')}." if traps else "."))


def library(
    system: Annotated[str, typer.Argument(help="A rule system, such as vessels.")],
    entry: Annotated[str | None, typer.Argument(help="Print this entry.")] = None,
) -> None:
    """List what `like` can name, or print one entry."""
    import tomlkit

    from hardturn.core import names
    from hardturn.files import catalog

    shelves = catalog.library(catalog.system_named(system))
    if entry is not None:
        name = names.match(entry, [name for entries in shelves.values() for name in entries], "library entry")
        say(
            tomlkit.dumps(
                {kind: {name: entries[name]} for kind, entries in shelves.items() if name in entries}
            )
        )
        return
    for kind, entries in shelves.items():
        say(f"{kind}:")
        for name, block in entries.items():
            say(f"  {name:<24} {block.get('about', '')}")


def build(
    design: Annotated[
        list[str], typer.Argument(metavar="KEY=VALUE...", help="Such as squares=6 material=wood.")
    ],
    system: Annotated[str | None, typer.Option(metavar="NAME", help="Whose rules to build by.")] = None,
    as_json: AsJson = False,
) -> None:
    """Derive a vehicle's stat block from its design, and say what is wrong with it."""
    import msgspec
    import tomlkit

    from hardturn.api import building
    from hardturn.core.schema import typed_value
    from hardturn.drawing import terminal

    built = building.build(
        {key: typed_value(text) for key, text in pairs(design, "KEY=VALUE").items()}, system
    )
    toml = tomlkit.dumps({built.kind: [built.block]})
    if as_json:
        print_json({"card": msgspec.to_builtins(built.card), "toml": toml, "problems": list(built.problems)})
        return
    terminal.console().print(terminal.card(built.card))
    for problem in built.problems:
        say(f"Problem: {problem}")
    say(f"\n{toml}")
