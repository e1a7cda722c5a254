"""Sums of credits as people write them."""

from __future__ import annotations

import re
from typing import NamedTuple

from ledger import limits
from ledger.errors import Refused, excerpt
from ledger.game.core.rules.dice import parse_amount
from ledger.words import comparable

UNITS = {"cr": 1, "kcr": 10**3, "mcr": 10**6, "bcr": 10**9}
# For a new character with a starting kit, and with none.
STARTING_CREDITS = {True: "2d10x10", False: "2d10x100"}


class Sum(NamedTuple):
    """A number of credits or, with `dice`, an amount to roll in `unit`."""

    credits: int
    dice: str | None = None
    unit: str = "cr"


def format_sum(credits: int) -> str:
    """A sum in the largest unit that needs at most two decimals. `parse_sum` reads it in any language."""
    for unit, size in reversed(UNITS.items()):
        if abs(credits) >= size and not credits * 100 % size:
            return f"{credits / size:.2f}".rstrip("0").rstrip(".") + unit
    return "0cr"


def parse_sum(typed: str | int, lang: str = "en") -> Sum:
    """`1400`, `1,400cr`, `1.4kcr`, `2,5 kcr` or `2d10x100`. The language settles what `1,250kcr` means."""
    text = comparable(str(typed)[:200])
    found = re.fullmatch(r"\+?(.*?[0-9%]) ?(?:([kmb])cr|(k)|cr|credits?|creditos?)?", text)
    if not found:
        raise Refused("bad_sum", text=excerpt(typed))
    number, unit = found[1], f"{found[2] or found[3] or ''}cr"
    if number.startswith(("-", "−")):
        raise Refused("negative_amount", text=excerpt(typed))
    if "d" in number:
        amount = parse_amount(number)
        if amount.least < 0:
            raise Refused("negative_amount", text=excerpt(typed))
        _check_limit(amount.most * UNITS[unit])
        return Sum(0, number, unit)
    whole, decimals = _digits(number, typed, unit, lang)
    credits, fraction = divmod(int(whole + decimals) * UNITS[unit], 10 ** len(decimals))
    if fraction:
        raise Refused("fraction_of_a_credit", text=excerpt(typed))
    return Sum(_check_limit(credits))


def _digits(number: str, typed: str | int, unit: str, lang: str) -> tuple[str, str]:
    """The digits before the decimal mark, and those after it."""
    grouped = re.fullmatch(r"([1-9][0-9]{0,2}([., ])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?", number)
    # In plain credits, which have no fractions, one mark before three digits separates thousands.
    if grouped and (unit == "cr" or grouped[3] or grouped[2] == " " or number.count(grouped[2]) > 1):
        return grouped[1].replace(grouped[2], ""), grouped[3] or ""
    if grouped and lang == "es":
        raise Refused("ambiguous_sum", text=excerpt(typed))
    if grouped and grouped[2] == ",":
        return number.replace(",", ""), ""
    if plain := re.fullmatch(r"([0-9]*)(?:[.,]([0-9]+))?", number):
        return plain[1], plain[2] or ""
    raise Refused("bad_sum", text=excerpt(typed))


def _check_limit(credits: int) -> int:
    if credits > limits.CREDITS:
        raise Refused("sum_too_big")
    return credits
