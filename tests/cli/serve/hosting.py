"""A real server on loopback, in this process, and a client for it."""

import ssl
from contextlib import ExitStack
from itertools import count

import httpx

from cli.serve.server import serving
from tests.support.browser import NAME

STALKER = 'npc add Stalker "C:65 Claws 2d10 DMG I:55 W:3(20)" --hidden'
_KEYS = count()
# The server speaks plain HTTP, but each client would load every root certificate unless it is given this.
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Host:
    def __init__(self, table, port=0):
        self.table, self.port = table, port

    def __enter__(self):
        self._running = ExitStack()
        self.server = self._running.enter_context(
            serving(str(self.table.where), "en", False, self.port, NAME)
        )
        self.url, self.link = self.server.seating.urls[0], self.server.seating.link
        self.port = httpx.URL(self.url).port
        self.client = httpx.Client(
            base_url=f"http://127.0.0.1:{self.port}", trust_env=False, timeout=60, verify=_TLS
        )
        return self

    def stop(self):
        self._running.close()

    def __exit__(self, *details):
        self.stop()
        self.client.close()

    def request(self, method, path, token=None, **options):
        headers = {"Authorization": f"Bearer {token or self.link}", **options.pop("headers", {})}
        return self.client.request(method, path, headers=headers, **options)

    def get(self, path, token=None, **query):
        response = self.request("GET", path, token, params=query)
        assert response.status_code == 200, response.text
        return response.json()

    def sit(self, character):
        response = self.request("POST", "/api/seats", json={"character": character})
        assert response.status_code == 200, response.text
        return response.json()["seat"]

    def send(self, seat, line, **fields):
        body = {"line": line, "key": f"key-{next(_KEYS)}", **fields}
        return self.request("POST", "/api/lines", seat, json=body)

    def do(self, seat, line, **fields):
        response = self.send(seat, line, **fields)
        assert response.status_code == 200, f"{line}: {response.text}"
        return response.json()

    def refuse(self, seat, line, status, **fields):
        """Send a line that must fail and record nothing, and return its error."""
        before = self.get("/api/table")["head"]
        response = self.send(seat, line, **fields)
        assert response.status_code == status, f"{line}: {response.text}"
        assert self.get("/api/table")["head"] == before
        return response.json()["error"]
