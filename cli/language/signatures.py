"""Every command's arguments and options, from its declaration."""

from functools import cache

from cli.language.requests import REQUESTS
from ledger.engine.command import COMMANDS
from ledger.engine.fields import Encoding, Field, Holds, field_for
from ledger.engine.value import Value
from ledger.game.campaign.decide import LoadRules
from ledger.words import LANGUAGES
from projections.telling.command_lines import flags_in

# The options that work everywhere, before or after the command's name.
COMMON = {
    "campaign": Field((str,), Holds("word", "WHERE")),
    "json": field_for(bool),
    "lang": Field((str,), Holds("word", words=LANGUAGES)),
    "help": field_for(bool),
}
# These choose or create their own campaign, or read their own lines.
STANDALONE = ("init", "restore", "demo", "run", "play", "serve", "post", "bot")
_SHORT = {"campaign": "-c", "dice": "-d", "output": "-o", "last": "-n", "help": "-h"}


def all_commands() -> list[str]:
    return [*COMMANDS, *REQUESTS]


def value_type(name: str) -> type[Value]:
    return COMMANDS[name] if name in COMMANDS else REQUESTS[name]


@cache
def fields_of(name: str) -> dict[str, Field]:
    """Every argument and option of a command, with its type."""
    encoding = {"encoding": field_for(Encoding)} if name == LoadRules.words else {}
    dry_run = {"dry_run": field_for(bool)} if name in COMMANDS else {}
    return {**value_type(name).fields, **encoding, **dry_run, **COMMON}


def flags_of(field: str, lang: str = "en", name: str = "") -> list[str]:
    return [*([_SHORT[field]] if field in _SHORT else []), flags_in(lang, name, field)[0]]


@cache
def takes_value(name: str) -> dict[str, bool]:
    """Each flag of a command, and whether a value follows it."""
    return {flag: not kind.is_flag for field, kind in fields_of(name).items() for flag in flags_of(field)}
