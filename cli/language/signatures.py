"""Every command's arguments and options: from its declaration, and from the `help` catalogue."""

from functools import cache

from cli.language.requests import REQUESTS
from ledger.engine.command import COMMANDS, Command
from ledger.engine.fields import Encoding, Field, Holds, field_for
from ledger.engine.value import Value
from ledger.game.campaign.decide import LoadRules
from ledger.messages import Spoken
from ledger.words import LANGUAGES, catalogue
from projections.telling.command_lines import flags_in, name_in

# The options that work everywhere, before or after the command's name.
COMMON = {
    "campaign": Field((str,), Holds("word", "WHERE")),
    "json": field_for(bool),
    "lang": Field((str,), Holds("word", words=LANGUAGES)),
    "help": field_for(bool),
}
# Every line is searched for these, so their Spanish names are here too, where no catalogue need be read.
LANG_FLAGS = ("--lang", "--idioma")
TAKE_VALUES = ("-c", "--campaign", "--campaña", "--campana", *LANG_FLAGS)
HELP_FLAGS = ("-h", "--help", "--ayuda")
VERSION_FLAGS = ("--version", "--versión")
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


def described(name: str, field: str, lang: str = "en") -> str:
    """What the help says of this command's field, or else of every field of that name."""
    entries = catalogue(lang, "help")
    return entries.get(f"option.{name}.{field}") or entries.get(f"option.{field}", "")


def metavar(name: str, field: str, lang: str = "en") -> str:
    """The word that stands for a field's value in the help. With no `name`, the field is a common one."""
    kind = (fields_of(name) if name else COMMON | Command.fields)[field]
    is_argument = name and field in value_type(name).positional
    label = "N" if kind.is_number and not is_argument else kind.holds.label or field.strip("_").upper()
    return placeholder(label, lang)


def placeholder(word: str, lang: str) -> str:
    """A word that stands for a value, such as WHO, in a language."""
    return word if lang == "en" else catalogue(lang, "names").get(f"value.{word}", word)


def usage(name: str, lang: str = "en") -> str:
    """The command with its arguments and required options."""
    kind = value_type(name)
    words = [("[{}]" if hasattr(kind, f) else "{}").format(metavar(name, f, lang)) for f in kind.positional]
    required = [field for field in kind.fields if field not in kind.positional and not hasattr(kind, field)]
    options = (f"{flags_in(lang, name, f)[0]} {metavar(name, f, lang)}" for f in required)
    return " ".join([name_in(lang, name), *words, *options])


def spoken_name(name: str) -> Spoken:
    return Spoken(lambda lang: name_in(lang, name))


def spoken_usage(name: str) -> Spoken:
    return Spoken(lambda lang: usage(name, lang))


def spoken_field(name: str, field: str) -> Spoken:
    """An argument as the usage names it, or an option's flag."""
    if field in value_type(name).positional:
        return Spoken(lambda lang: metavar(name, field, lang))
    return Spoken(lambda lang: flags_in(lang, name, field)[0])
