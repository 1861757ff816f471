"""`hardturn serve`, as a GM starts it."""

import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import psutil
import pytest

from hardturn.core.errors import Refused
from hardturn.web import server

SERVE = [sys.executable, "-m", "hardturn", "serve", "--no-browser", "--port", "0"]


@contextmanager
def started(*arguments):
    with subprocess.Popen([*SERVE, *arguments], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))
        finally:
            process.kill()


def test_a_step_that_was_acknowledged_survives_a_kill(home):
    def api(link):
        return link.replace("/table/", "/api/tables/")

    with started("duel") as link, httpx.Client(trust_env=False, timeout=30) as client:
        seen = client.get(api(link)).json()
        name = seen["scene"]["tokens"][0]["name"]
        order = {"id": "1", "revision": seen["revision"], "order": f'set "{name}".hp 7'}
        assert client.post(api(link).replace("?", "/order?"), json=order).status_code == 200
    (save,) = (home / "battles").iterdir()
    with started(str(save)) as again, httpx.Client(trust_env=False, timeout=30) as client:
        assert httpx.URL(again).raw_path == httpx.URL(link).raw_path
        assert client.get(api(again)).json()["scene"]["tokens"][0]["hp"] == 7


def test_an_unknown_battle_is_refused_before_anything_is_served(home):
    run = subprocess.run([*SERVE, "dual"], capture_output=True, text=True, timeout=60)
    assert (run.returncode, run.stdout) == (2, "")
    assert 'Did you mean "duel"?' in run.stderr


@pytest.mark.parametrize(("lan", "address"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_it_listens_on_loopback_unless_asked_for_the_lan(lan, address):
    with server.listen(0, lan) as listener:
        assert listener.getsockname()[0] == address


def test_a_busy_port_is_passed_over_unless_it_was_asked_for(monkeypatch):
    with server.listen(0, lan=False) as busy:
        port = busy.getsockname()[1]
        monkeypatch.setattr(server, "USUAL_PORT", port)
        with server.listen(None, lan=False) as listener:
            assert listener.getsockname()[1] > port
        with pytest.raises(Refused, match=f"Port {port} is in use"):
            server.listen(port, lan=False)


def test_lan_addresses_are_those_of_live_interfaces_with_a_home_network_first(monkeypatch):
    addresses = {"lo": "127.0.0.1", "bridge": "172.17.0.1", "cable": "192.168.0.5", "wifi": "192.168.1.20"}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in addresses.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "cable") for n in entries}
    )
    assert server.lan_addresses() == ["192.168.1.20", "172.17.0.1"]
