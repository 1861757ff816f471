"""Listening for browsers."""

import errno
import ipaddress
import socket
import sys

import uvicorn

from hardturn.core.errors import Refused
from hardturn.web.app import create_app
from hardturn.web.hall import Hall

USUAL_PORT = 8745
PORTS_TRIED = 20
_SWITCH_INTERVAL_S = 0.0005


def listen(port: int | None, lan: bool) -> socket.socket:
    """On the port asked for, or else the first free one from the usual port up, so that links last."""
    for candidate in range(USUAL_PORT, USUAL_PORT + PORTS_TRIED) if port is None else [port]:
        try:
            listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", candidate))
        except OSError as error:
            trouble = "is in use" if error.errno == errno.EADDRINUSE else "may not be used"
        else:
            # Connections inherit this. Without it, a small reply waits 40 ms for its header's receipt.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise Refused(f"Port {candidate} {trouble}. Choose another with --port.")


def lan_addresses() -> list[str]:
    """This computer's addresses, a home network's first. Reading its interfaces sends nothing."""
    import psutil

    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        ipaddress.IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    usual_first = {192: 0, 10: 1}
    usable.sort(key=lambda address: (not address.is_private, usual_first.get(address.packed[0], 2)))
    return [str(address) for address in usable]


def server_for(hall: Hall) -> uvicorn.Server:
    """Start it with `run(sockets=[listener])`."""
    # A thread that is working out odds gives way this soon to one with an order to carry out.
    sys.setswitchinterval(_SWITCH_INTERVAL_S)
    config = uvicorn.Config(
        create_app(hall),
        log_level="warning",
        access_log=False,  # It would print seats' tokens.
        proxy_headers=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=1024,
        ws_ping_interval=5,
        ws_ping_timeout=10,
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)
