"""What the tests share."""

from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
# Only how long a failing test waits, in seconds.
PATIENCE = 60
