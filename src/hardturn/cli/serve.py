"""`serve`."""

import threading
import webbrowser
from contextlib import suppress
from typing import Annotated

import typer


def serve(
    battle: Annotated[
        str | None,
        typer.Argument(metavar="[BATTLE]", help="Skip the lobby, and open this scenario or save."),
    ] = None,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="By default 8745, or the next free one.")
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let players join from this network.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
) -> None:
    """Open the browser table."""
    from hardturn.api.battle import open_battle
    from hardturn.web.hall import Hall
    from hardturn.web.server import lan_addresses, listen, server_for

    with listen(port, lan) as listener:
        hall = Hall(lan_addresses() if lan else None)
        path = f"/table/{hall.admit(open_battle(battle))}" if battle else "/"
        link = f"http://127.0.0.1:{listener.getsockname()[1]}{path}?token={hall.keyring.gm_token}"
        print(f"Hard Turn is open. This link is the GM's, so keep it to yourself:\n\n  {link}\n")
        if not lan:
            print("Only this computer can join. Start with --lan to bring in players' phones and laptops.")
        elif hall.lan_addresses:
            print(f"Players join at {hall.lan_addresses[0]}. Their links are under Seats at each table.")
        else:
            print("This computer is not on a network. Join one and start again, for players' links to work.")
        print("Every step is saved. Ctrl+C stops the table.", flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server_for(hall).run(sockets=[listener])
