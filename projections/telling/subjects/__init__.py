"""Importing a module registers the sentences of its events."""

from projections.telling.subjects import (
    campaign,
    characters,
    corrections,
    counters,
    downtime,
    harm,
    holdings,
    rolls,
    ships,
)

__all__ = [
    "campaign",
    "characters",
    "corrections",
    "counters",
    "downtime",
    "harm",
    "holdings",
    "rolls",
    "ships",
]
