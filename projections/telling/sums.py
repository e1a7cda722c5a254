"""Credits and counted items as a reader's language writes them."""

from collections.abc import Sequence

from ledger.game.money.rules import format_sum
from projections.telling.vocabulary import Vocabulary


def _needs_every_digit(credits: int) -> bool:
    text = format_sum(credits)
    return len(text.lstrip("-").rstrip("kmbcr").partition(".")[0]) > 3 and not text.endswith("bcr")


def money(words: Vocabulary, credits: int) -> str:
    """`570cr`, `1.4kcr` or `12,345cr`: always exact, and a sum that can be typed back."""
    return alike(words, [credits])[0]


def alike(words: Vocabulary, sums: Sequence[int]) -> list[str]:
    """Sums in matching units for a column, where `38.75kcr` beside `38,416cr` would mislead."""
    if any(map(_needs_every_digit, sums)):
        return _in_full(words, sums)
    return [words.number(format_sum(credits)) for credits in sums]


def in_one_unit(words: Vocabulary, sums: Sequence[int]) -> list[str]:
    """Values of one figure in a single unit, since in `2.15kcr → 650cr` a loss would look like a gain."""
    units = {format_sum(credits).lstrip("-.0123456789") for credits in sums if credits}
    return _in_full(words, sums) if len(units) > 1 else alike(words, sums)


def _in_full(words: Vocabulary, sums: Sequence[int]) -> list[str]:
    return [words.number(f"{credits:,}cr") for credits in sums]


def before_and_after(words: Vocabulary, before: int | None, after: int | None) -> dict[str, str]:
    return dict(zip(("before", "after"), in_one_unit(words, [before or 0, after or 0]), strict=True))


def counted(words: Vocabulary, id: str, count: int = 1) -> str:
    return words.item(id) if count == 1 else f"{count} × {words.item(id)}"


def spent_on(words: Vocabulary, purpose: str, what: str | None, named: bool = False) -> str:
    """Why credits moved, or "" for plain pay and charges. `named` means the other party is already named."""
    if purpose == "debt" and named:
        what = None
    elif purpose in ("buy", "sell", "repair") and what:
        what = words.item(what)
    elif purpose in ("treatment", "training") and what:
        what = words.term("skill" if purpose == "training" else purpose, what)
    elif purpose == "heir" and what:
        what = words.name(what)
    key = f"spent.{purpose}.on" if what and words.optional(f"spent.{purpose}.on") else f"spent.{purpose}"
    return words.say(key, what=what) if words.optional(key) else ""
