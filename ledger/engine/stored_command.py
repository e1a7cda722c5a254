"""A command as the log holds it."""

from typing import NotRequired, TypedDict

from ledger.game.gear.rules.armory import StatLine

# What a typed word was taken to mean: a term, some characters, an option's value or a creature's figures.
Meaning = str | int | bool | list[str] | list[int] | StatLine
# By the word's kind and the word, as in `who:ana`.
WordMeanings = dict[str, Meaning]


class StoredCommand(TypedDict):
    """`do` names the command. Each argument that is not at its default follows, so no default may change."""

    do: str
    note: NotRequired[str]
    keep: NotRequired[bool]
    key: NotRequired[str]
    played_at: NotRequired[str]
    link: NotRequired[str]
    reason: NotRequired[str]
