"""Checkpoints: one word that pins a campaign's history up to an entry."""

from __future__ import annotations

import re
from hashlib import sha256
from typing import NamedTuple

from ledger.errors import Refused, excerpt

_TOKEN = re.compile(r"(ml1-([0-9a-f]{8})-([1-9][0-9]{0,11})-([0-9a-f]{32}))-([0-9a-f]{4})")


class Checkpoint(NamedTuple):
    # The first 8 digits of the campaign's id, and the first 32 (128 bits) of the head.
    campaign: str
    entries: int
    head: str

    @classmethod
    def of(cls, campaign_id: str, entries: int, head: str) -> Checkpoint:
        return cls(campaign_id[:8], entries, head[:32])

    @classmethod
    def parse(cls, typed: str) -> Checkpoint:
        found = _TOKEN.fullmatch(typed.strip().strip("`\"'“”.,").lower())
        if not found or found[5] != _check_digits(found[1]):
            raise Refused("mistyped_checkpoint", text=excerpt(typed))
        return cls(found[2], int(found[3]), found[4])

    def __str__(self) -> str:
        body = f"ml1-{self.campaign}-{self.entries}-{self.head}"
        return f"{body}-{_check_digits(body)}"


def _check_digits(body: str) -> str:
    return sha256(body.encode()).hexdigest()[:4]
