"""The commands, in the order that help lists them."""

from typing import Annotated

import typer

from hardturn.cli import balance, battles, dice, importing, keepsakes, scenarios, schema, serve, simulate

app = typer.Typer(
    help="Vehicle combat for tabletop role-playing games. With no command, opens the browser table.",
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

app.command()(serve.serve)
app.command()(battles.play)
app.command()(battles.show)
app.command()(simulate.simulate)
app.command()(balance.balance)
app.command()(scenarios.examples)
app.command()(scenarios.check)
app.command()(scenarios.library)
app.command()(scenarios.build)
app.command()(schema.schema)
app.command("import")(importing.import_file)
app.command()(keepsakes.cards)
app.command()(keepsakes.recap)
app.command()(keepsakes.replay)
app.command()(importing.sequel)
# A dice expression may start with a minus sign.
app.command(context_settings={"ignore_unknown_options": True})(dice.roll)
app.command(context_settings={"ignore_unknown_options": True})(dice.odds)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        from importlib import metadata

        print(f"hardturn {metadata.version('hardturn')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.serve()
