"""The players' server under twelve clients. It needs Linux."""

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
from statistics import median
from urllib.parse import urlsplit

from ledger import Ledger
from ledger.game.core.panic import Stress
from tests.bench import MEDIUM, SMALL
from tests.bench.timing import VERDICT, against, duration, floor, p95, table
from tests.support import REPOSITORY

CLIENTS, ENTRIES, VISITS, MISSED, IDLE_SECONDS = 12, 60, 11, 5, 10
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
                state = json.loads(self.fetch(f"api/live?lang={lang}&wait=5&{query}"))
                # A wait that ran out brings nothing new.
                if query != (query := f"stamp={state['stamp']}&after={state['entry']}"):
                    arrivals.put((state["entry"], time.perf_counter()))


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
    """The link and the process id of a server on a copy of the campaign, and that copy."""
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copy(campaign, folder)
        command = [sys.executable, "-m", "cli", "-c", copy, "serve", "--port", "0", "--json"]
        settings = {**os.environ, "MLEDGER_SEATS": folder}
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=settings, cwd=REPOSITORY
        ) as process:
            try:
                with Ledger.open(copy) as ledger:
                    yield json.loads(process.stdout.readline())["url"], process.pid, ledger
            finally:
                process.terminate()


def report(folder):
    """The two campaigns take turns, so that they meet the same load."""
    with ExitStack() as stack:
        tables = [Table(*stack.enter_context(served(folder / f"{size}.mledger"))) for size in (SMALL, MEDIUM)]
        deliveries, floors = [], []
        for turn in range(ENTRIES):
            deliveries.append([one.delivery() for one in tables])
            floors += [floor()] if turn % 10 == 0 else []
        visits = [[one.visits() for one in tables] for _ in range(VISITS)]
        before = [one.cpu_seconds() for one in tables]
        time.sleep(IDLE_SECONDS)
        idle = [(one.cpu_seconds() - then) / IDLE_SECONDS for one, then in zip(tables, before, strict=True)]
        peaks = [one.peak_mib() for one in tables]

    slow = [p95(times) for times in zip(*deliveries, strict=True)]
    name = "an entry reaches the last client, 95th percentile, ÷ floor"
    rows = [[name, *map(duration, slow), *against(slow[1] / median(floors), 1)]]
    for kind, name in enumerate(("a first load", f"a return visit {MISSED} entries later")):
        costs = [[median(turn[size][kind][part] for turn in visits) for part in (0, 1)] for size in (0, 1)]
        cells = [f"{duration(seconds)}, {size / 1000:.0f} kB" for seconds, size in costs]
        rows.append([f"{name}, ÷ its time at 100", *cells, *against(costs[1][0] / costs[0][0], 1.5)])
    rows.append(["peak memory", *(f"{peak:.0f} MiB" for peak in peaks), *against(max(peaks), 120, "MiB", 0)])
    rows.append(
        ["share of a core while nothing is recorded", *(f"{share:.1%}" for share in idle), "", "", ""]
    )
    print(table([f"The players' server, {CLIENTS} clients", "100", "10,000", *VERDICT], rows))


if __name__ == "__main__":
    report(Path(sys.argv[1]))
