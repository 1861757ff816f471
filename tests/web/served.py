"""A real server on loopback, and a client for each seat at it."""

import itertools
import threading
import time
from contextlib import contextmanager

import httpx

from hardturn.web.hall import Hall
from hardturn.web.server import listen, server_for

_ids = itertools.count()


class Served:
    def __init__(self, hall, port):
        self.hall = hall
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.gm_token = hall.keyring.gm_token
        self._clients = []
        self.gm = self.client(self.gm_token)

    def client(self, token=None):
        headers = {"authorization": f"Bearer {token}"} if token else {}
        # There is no TLS here, and loading certificates would take longer than most tests.
        client = httpx.Client(base_url=self.url, headers=headers, trust_env=False, verify=False, timeout=30)
        self._clients.append(client)
        return client

    def open(self, **opening):
        """A new table, as the GM's seat at it. The arguments are those of `POST /api/tables`."""
        response = self.gm.post("/api/tables", json=opening)
        assert response.status_code == 201, response.text
        return Seat(self, response.json()["id"], self.gm_token)

    def close(self):
        for client in self._clients:
            client.close()


class Seat:
    def __init__(self, served, table, token):
        self.served, self.table, self.token = served, table, token
        self.http = served.client(token)
        self.api = f"/api/tables/{table}"
        self.link = f"{served.url}/table/{table}?token={token}"
        self.socket_url = f"ws://127.0.0.1:{served.port}{self.api}/socket?token={token}"

    def guest(self, seat):
        """The seat "spectator" or "player:NAME", by the link that the GM hands out."""
        token = next(link["token"] for link in self.get("/links") if link["seat"] == seat)
        return Seat(self.served, self.table, token)

    def get(self, path="", **query):
        response = self.http.get(self.api + path, params=query)
        assert response.status_code == 200, response.text
        return response.json()

    def piece(self, name, /, **query):
        return self.http.get(f"/table/{self.table}/{name}", params=query)

    def post(self, path, **body):
        return self.http.post(self.api + path, json=body)

    def attempt(self, path, **body):
        """A change with a new id against the present revision, whether or not it is refused."""
        return self.post(path, **{"id": f"test-{next(_ids)}", "revision": self.get()["revision"]} | body)

    def change(self, path, **body):
        response = self.attempt(path, **body)
        assert response.status_code == 200, response.text
        return response.json()

    def give(self, order):
        return self.change("/order", order=order)

    def token_named(self, name):
        return next(token for token in self.get()["scene"]["tokens"] if token["name"] == name)


@contextmanager
def serving(port=0, lan_addresses=None):
    """The server keeps its files under HARDTURN_HOME. It listens on loopback, even with `lan_addresses`."""
    hall = Hall(lan_addresses)
    server = server_for(hall)
    with listen(port, lan=False) as listener:
        served = Served(hall, listener.getsockname()[1])
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        wait_until(lambda: server.started)
        try:
            yield served
        finally:
            served.close()
            server.should_exit = True
            thread.join(10)


def wait_until(holds, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := holds()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.02)
    return found
