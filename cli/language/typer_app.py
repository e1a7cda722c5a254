"""The Typer command that tells a command's arguments from its options, generated from its type."""

import difflib
import re
from functools import cache
from inspect import Parameter, Signature

import typer

from cli.language.signatures import fields_of, flags_of, takes_value, value_type
from cli.language.translation import other_flags, spoken_usage
from ledger import Refused
from ledger.errors import excerpt
from ledger.words import Cited

# Put before a word that starts with a dash but is no option, such as -2 or `- the lights fail`.
_MASK = "\0"


def read_with_typer(name: str, words: list[str]) -> dict[str, list[str]]:
    """The texts typed for each field. `words` follow the command's name, and have their flags in English."""
    masked = [_MASK + word if re.match(r"-(?:\d|d%$|[^=]*\s)", word) else word for word in words]
    context = _context(name)
    try:
        # Only Typer's parser is run. To validate values, Typer 0.29 loads pydantic and doubles start-up.
        typed, extra, _ = context.command.make_parser(context).parse_args(masked)
    except typer.TyperException as error:
        raise _bad_option(name, error) from None
    if extra:
        text = excerpt(" ".join(extra).replace(_MASK, ""))
        raise Refused("cli.extra", command=Cited(name), text=text, usage=spoken_usage(name))
    given = {field: [v] if isinstance(v, str) else v for field, v in typed.items() if v or v == ""}
    return {field: [] if v is True else [t.removeprefix(_MASK) for t in v] for field, v in given.items()}


@cache
def _context(name: str) -> typer.Context:
    """Only the command that was named is registered, so that more of them cost nothing."""

    def declared() -> None: ...

    vars(declared).update(__signature__=Signature([_parameter(name, field) for field in fields_of(name)]))
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, add_help_option=False)(declared)
    return typer.Context(typer.main.get_command(app))


def _parameter(name: str, field: str) -> Parameter:
    kind, is_argument = fields_of(name)[field], field in value_type(name).positional
    takes = bool if kind.is_flag else str if is_argument and not kind.many else list[str]
    default = typer.Argument(None) if is_argument else typer.Option(None, *flags_of(field))
    return Parameter(field, Parameter.KEYWORD_ONLY, default=default, annotation=takes)


def _bad_option(name: str, error: Exception) -> Refused:
    option, flags = str(getattr(error, "option_name", "")), takes_value(name)
    if option in flags and not hasattr(error, "possibilities"):
        return Refused("cli.option_value" if flags[option] else "cli.option_flag", option=Cited(option))
    known = {**other_flags(name), **{flag: flag for flag in flags}}
    alike = [flag for flag in difflib.get_close_matches(option[:40], known, 4, 0.7) if flag != option]
    near = list({known[flag]: flag for flag in reversed(alike)}.values())[::-1][:2]
    key = "cli.nearest_option" if near else "cli.unknown_option"
    return Refused(key, command=Cited(name), option=excerpt(option), options=near)
