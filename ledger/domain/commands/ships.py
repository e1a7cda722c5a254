"""Commands for ships. `check`, `attack`, `damage`, `set`, `rename` and the like take a ship too."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import ClassVar

from ledger.domain.commands.base import Command, Rolling, Skilled


class AddShip(Command, words="ship add", since=2):
    name: str
    _: KW_ONLY
    thrusters: int
    battle: int
    systems: int
    # From 0 to 5, I to V, or with its jump rating as `J1C-II`.
    class_: str | int = 1
    hull: int = 0
    fuel: int = 0
    cores: int = 0
    # The dice that its attacks deal.
    megadamage: str | int | None = None
    bankruptcy: int | None = None
    hidden: bool = False
    as_: str | None = None


class BurnFuel(Command, words="ship burn", since=2):
    who: str
    count: int = 1
    _: KW_ONLY
    reason: str | None = None


class Travel(Rolling, words="ship travel", since=2):
    """Burns the Fuel, and passes the time."""

    who: str
    duration: str
    _: KW_ONLY
    reason: str | None = None


class Jump(Rolling, words="ship jump", since=2):
    who: str
    _: KW_ONLY
    reason: str | None = None


class Servicing(Command):
    """The ship's purse pays, or `from_` does, or with `free` nobody."""

    sums: ClassVar = ("price",)
    _: KW_ONLY
    # For one, in place of the book's.
    price: str | int | None = None
    from_: str | None = None
    free: bool = False
    reason: str | None = None


class Refuel(Servicing, words="ship refuel", since=2):
    who: str
    count: int
    _: KW_ONLY
    # Warp cores in place of Fuel.
    cores: bool = False


class RepairShip(Servicing, Rolling, words="ship repair", since=2):
    """With none of the three, all its Megadamage and Hull."""

    who: str
    _: KW_ONLY
    megadamage: int = 0
    hull: int = 0
    # One Condition. Mending it has no price of its own.
    fault: str | None = None


class Maintain(Skilled, words="ship maintain", since=2):
    who: str
    _: KW_ONLY
    by: str | None = None
    # What goes wrong if it fails.
    fault: Sequence[str] = ()


class Bankruptcy(Skilled, words="ship bankruptcy", since=2):
    who: str
    _: KW_ONLY
    by: str | None = None
    # What a success brings: `upgrade`, `repair`, `pay` or `save`. It can be left for `ship reward`.
    choice: str | None = None
    # The creditor, if it fails.
    to: str | None = None


class RewardShip(Rolling, words="ship reward", since=2):
    who: str
    choice: str
