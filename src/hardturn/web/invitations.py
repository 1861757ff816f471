"""The links that bring players and spectators to a table."""

from msgspec import Struct
from starlette.requests import Request

from hardturn.core.errors import Malformed
from hardturn.engine.seats import SPECTATOR
from hardturn.web.hall import hall_of
from hardturn.web.hosted import HostedTable


class Invitation(Struct, frozen=True):
    seat: str
    token: str
    urls: list[str]
    """One for each of this computer's addresses, the likeliest first."""
    online: bool


async def invitations(request: Request, table: HostedTable, renew: str = "") -> list[Invitation]:
    hall = hall_of(request)
    seats = await table.ask(lambda battle: list(battle.head.control.values()))
    guests = [*dict.fromkeys(seat for seat in seats if seat.startswith("player:")), SPECTATOR]
    if renew and renew not in guests:
        raise Malformed(f'There is no seat "{renew}". Name one of: {", ".join(guests)}.')
    port = request.scope["server"][1]
    hosts = [f"{address}:{port}" for address in hall.lan_addresses or ()] or [request.url.netloc]
    return [
        Invitation(
            seat,
            token,
            [f"http://{host}/table/{table.id}?token={token}" for host in hosts],
            table.online[seat] > 0,
        )
        for seat, token in hall.tokens(table, guests, renew).items()
    ]
