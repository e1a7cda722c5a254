"""A command as the log holds it."""

from typing import NotRequired, TypedDict

from ledger.game.gear.rules.armory import StatLine

# What a typed word was taken to mean: a term, some characters, an option's value or a creature's figures.
Meaning = str | int | bool | list[str] | list[int] | StatLine
# Keyed by the word's kind and the word, as in `who:ana`.
WordMeanings = dict[str, Meaning]


class StoredCommand(TypedDict):
    """`do` names the command. Arguments at their default are not stored, so no default may ever change."""

    do: str
    note: NotRequired[str]
    keep: NotRequired[bool]
    key: NotRequired[str]
    played_at: NotRequired[str]
    link: NotRequired[str]
    reason: NotRequired[str]
