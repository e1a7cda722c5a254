"""The benchmark behind docs/speed.md. Each part is a module that is given the folder of campaigns."""

import sys

FLOOR = [sys.executable, "-c", "import typer, orjson, eventsourcing.sqlite, eventsourcing.application"]
SMALL, MEDIUM, LARGE = 100, 10_000, 100_000
