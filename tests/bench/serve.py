"""The players' server under twelve clients. Alone: `python -m tests.bench.serve FOLDER`. It needs Linux.

The folder holds 100.mledger and 10000.mledger, which are left as they are.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from queue import SimpleQueue
from statistics import median, quantiles
from urllib.parse import urlsplit

from ledger import Ledger
from ledger.game.core.panic import Stress
from tests.bench import FLOOR
from tests.support import REPOSITORY

CLIENTS, ENTRIES, VISITS, MISSED, IDLE_SECONDS = 12, 100, 21, 5, 30
PAGE = ["", "words.js", "sha256.js", "verify.js"]
PAGE += [file.name for file in (REPOSITORY / "cli/serve/pages").iterdir() if file.suffix != ".html"]


class Client:
    def __init__(self, url, token=None):
        self.connection = HTTPConnection(urlsplit(url).netloc, timeout=60)
        self.token = token or urlsplit(url).fragment
        self.tags = {}

    def fetch(self, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}", "If-None-Match": self.tags.get(path, "")}
        self.connection.request("POST" if body else "GET", f"/{path}", body and json.dumps(body), headers)
        response = self.connection.getresponse()
        data = response.read()
        assert response.status in (200, 304), (path, data)
        self.tags[path] = response.headers.get("ETag", "")
        return data

    def visit(self, query=""):
        """The seconds and the bytes of what a browser asks for when it opens the link."""
        self.connection.close()
        start = time.perf_counter()
        size = sum(len(self.fetch(path)) for path in (*PAGE, f"api/live?{query}"))
        return time.perf_counter() - start, size

    def follow(self, lang, arrivals):
        query = ""
        with suppress(OSError, HTTPException):
            while True:
                state = json.loads(self.fetch(f"api/live?lang={lang}&{query}"))
                arrivals.put((state["entry"], time.perf_counter()))
                query = f"stamp={state['stamp']}&after={state['entry']}"


class Table:
    """A server in a process of its own, with its clients waiting. Half of them have a seat."""

    def __init__(self, url, pid, ledger):
        self.url, self.pid, self.ledger = url, pid, ledger
        self.arrivals = SimpleQueue()
        door = Client(url)
        crew = json.loads(door.fetch("api/table"))["crew"]
        self.names = [s["name"] for s in crew if s["kind"] == "player" and s["status"] == "active"]
        seats = [json.loads(door.fetch("api/seats", {"character": name}))["seat"] for name in self.names]
        for number, token in enumerate((seats[: CLIENTS // 2] + [None] * CLIENTS)[:CLIENTS]):
            following = Client(url, token).follow
            threading.Thread(
                target=following, args=(("en", "es")[number % 2], self.arrivals), daemon=True
            ).start()
        self.all_have(ledger.last())

    def all_have(self, entry):
        times = []
        while len(times) < CLIENTS:
            number, when = self.arrivals.get(timeout=60)
            times += [when] * (number == entry)
        return max(times)

    def delivery(self):
        """The seconds from an entry's being recorded, by another process, to the last client's having it."""
        number = self.ledger.last()
        # The pause falls at a different point of the server's watch each time.
        time.sleep(0.05 + number % 7 / 100)
        entry = self.ledger.record(Stress(self.names[0], -1 if number % 2 else 1)).entry.number
        recorded = time.perf_counter()
        return self.all_have(entry) - recorded

    def visits(self):
        client = Client(self.url)
        first = client.visit()
        return first, client.visit(f"after={self.ledger.last() - MISSED}")

    def cpu_seconds(self):
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def peak_mib(self):
        """After the export and the latest recap have been downloaded too."""
        client = Client(self.url)
        files = json.loads(client.fetch("api/files"))
        client.fetch(files["export"])
        client.fetch(files["recaps"][0]["url"])
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[1]) / 1024


@contextmanager
def served(campaign):
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copy(campaign, folder)
        command = [sys.executable, "-m", "cli", "-c", copy, "serve", "--port", "0", "--json"]
        settings = {**os.environ, "MLEDGER_SEATS": folder}
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=settings, cwd=REPOSITORY
        ) as process:
            try:
                with Ledger.open(copy) as ledger:
                    yield Table(json.loads(process.stdout.readline())["url"], process.pid, ledger)
            finally:
                process.terminate()


def floor():
    start = time.perf_counter()
    subprocess.run(FLOOR, check=True)
    return time.perf_counter() - start


def report(folder):
    """Print a table for docs/speed.md. The two campaigns take turns, so that they meet the same machine."""
    with ExitStack() as stack:
        tables = [stack.enter_context(served(Path(folder) / f"{size}.mledger")) for size in (100, 10_000)]
        deliveries, floors = [], []
        for turn in range(ENTRIES):
            deliveries.append([table.delivery() for table in tables])
            floors += [floor()] if turn % 10 == 0 else []
        visits = [[table.visits() for table in tables] for _ in range(VISITS)]
        before = [table.cpu_seconds() for table in tables]
        time.sleep(IDLE_SECONDS)
        idle = [
            (table.cpu_seconds() - then) / IDLE_SECONDS for table, then in zip(tables, before, strict=True)
        ]
        peaks = [table.peak_mib() for table in tables]

    slow = [quantiles(times, n=20)[-1] for times in zip(*deliveries, strict=True)]
    rows = [
        ["The players' server, 12 clients", "100 entries", "10,000 entries", "Ratio", "Target"],
        ["---"] * 5,
        [
            "An entry reaches the last client, 95th percentile",
            *(f"{seconds * 1000:.0f} ms" for seconds in slow),
            f"{slow[1] / median(floors):.2f} × the floor of {median(floors) * 1000:.0f} ms",
            "1 ×",
        ],
    ]
    for kind, name in enumerate(("A first load", f"A return visit, {MISSED} entries later")):
        costs = [[median(turn[size][kind][part] for turn in visits) for part in (0, 1)] for size in (0, 1)]
        cells = [f"{seconds * 1000:.0f} ms, {size / 1000:.0f} kB" for seconds, size in costs]
        rows.append([name, *cells, f"{costs[1][0] / costs[0][0]:.2f} ×", "1.5 ×"])
    rows.append(["Peak memory", *(f"{peak:.0f} MiB" for peak in peaks), "", "120 MiB"])
    rows.append(["CPU while nothing is recorded", *(f"{share:.1%} of a core" for share in idle), "", "idle"])
    print("", *("| " + " | ".join(row) + " |" for row in rows), sep="\n", flush=True)


if __name__ == "__main__":
    report(sys.argv[1])
