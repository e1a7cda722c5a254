"""Telling a command's arguments from its options."""

from collections.abc import Sequence

from cli.language.signatures import fields_of, flags_of, value_type
from cli.language.translation import english_options
from ledger import Refused
from ledger.errors import excerpt

# Every line is searched for these, so their Spanish names are here too, where no catalogue need be read.
LANG_FLAGS = ("--lang", "--idioma")
TAKE_VALUES = ("-c", "--campaign", "--campaña", "--campana", *LANG_FLAGS)
HELP_FLAGS = ("-h", "--help", "--ayuda")
VERSION_FLAGS = ("--version", "--versión")
# The texts typed for each field. A flag has none.
Typed = dict[str, list[str]]


def common_options(words: Sequence[str]) -> dict[str, str]:
    """The campaign and language that a line names, even if the rest of it is wrong."""
    found = {}
    for word, following in zip(words, [*words[1:], None], strict=False):
        flag, equals, value = word.partition("=")
        if flag in TAKE_VALUES and (equals or following is not None):
            found["lang" if flag in LANG_FLAGS else "campaign"] = value if equals else following or ""
    return found


def after_options(words: Sequence[str]) -> int:
    """The place of the first word that is neither an option nor the value of a common one."""
    place = 0
    while place < len(words) and words[place].startswith("-"):
        place += 2 if words[place] in TAKE_VALUES else 1
    return place


def read_options(name: str, words: list[str]) -> Typed:
    words = english_options(name, words)
    if (typed := read_plain(name, words)) is not None:
        return typed
    loose = (word for before, word in zip(["", *words], words, strict=False) if not before.startswith("-"))
    if copy := next(filter(is_campaign_file, loose), None):
        others = [word for word in words if word != copy]
        if read_plain(name, others) is not None:
            raise Refused("cli.campaign_needs_flag", text=excerpt(copy))
    # Importing Typer takes a quarter of a quick command's time, so a plain line does without it.
    from cli.language.typer_app import read_with_typer

    return read_with_typer(name, words)


def is_campaign_file(word: str) -> bool:
    return not word.startswith("-") and word.endswith((".jsonl", ".mledger"))


def read_plain(name: str, words: list[str]) -> Typed | None:
    """None unless every word is a whole flag, the value after one, or an argument that the command takes."""
    fields, wanted = fields_of(name), list(value_type(name).positional)
    options = {flag: field for field in fields if field not in wanted for flag in flags_of(field)}
    typed: Typed = {}
    remaining = iter(words)
    for word in remaining:
        if word in options and fields[options[word]].is_flag:
            typed[options[word]] = []
        elif word in options and (value := next(remaining, None)) is not None:
            typed.setdefault(options[word], []).append(value)
        elif wanted and (not word.startswith("-") or word[1:2].isdigit()) and not fields[wanted[0]].many:
            typed[wanted.pop(0)] = [word]
        else:
            return None
    return typed
