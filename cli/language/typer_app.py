"""The Typer application that tells a command's arguments from its options, generated from its type."""

import difflib
from functools import cache
from inspect import Parameter, Signature
from threading import Lock
from typing import Any

import typer
from typer.core import TyperCommand

from cli.language.signatures import fields_of, flags_of, spoken_name, spoken_usage, takes_value, value_type
from cli.language.translation import other_flags
from ledger import Refused
from ledger.errors import excerpt
from ledger.words import Cited

# Put before a word that starts with a dash but is no option, such as -2 or -1d10.
_MASK = "\0"
# Typer keeps a command's values in one place between calls.
_ONE_AT_A_TIME = Lock()


class _Unvalidated(TyperCommand):
    """Hands values on as typed. To validate them, Typer 0.29 loads pydantic and doubles the start-up time."""

    # The type of `ctx` has no public name.
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        typed, extra, _ = self.make_parser(ctx).parse_args(args)
        ctx.params = {**{param.name: None for param in self.params}, **typed}
        if extra:
            name, text = ctx.info_name, excerpt(" ".join(extra).replace(_MASK, ""))
            raise Refused("cli.extra", command=spoken_name(name), text=text, usage=spoken_usage(name))
        return []


def application(name: str) -> typer.Typer:
    """Only the command that was named is registered, so that more of them cost nothing."""

    def collect(**values: str | list[str] | bool | None) -> dict[str, list[str]]:
        given = {field: [v] if isinstance(v, str) else v for field, v in values.items() if v or v == ""}
        return {
            field: [text.removeprefix(_MASK) for text in texts] if isinstance(texts, list | tuple) else []
            for field, texts in given.items()
        }

    vars(collect).update(__signature__=Signature([_parameter(name, field) for field in fields_of(name)]))
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, cls=_Unvalidated, add_help_option=False)(collect)
    return app


def _parameter(name: str, field: str) -> Parameter:
    if field in value_type(name).positional:
        takes = list[str] if fields_of(name)[field].many else str
        return Parameter(field, Parameter.KEYWORD_ONLY, default=typer.Argument(None), annotation=takes)
    kind = bool if fields_of(name)[field].is_flag else list[str]
    option = typer.Option(None, *flags_of(field))
    return Parameter(field, Parameter.KEYWORD_ONLY, default=option, annotation=kind)


_command = cache(lambda name: typer.main.get_command(application(name)))


def _only_looks_like_option(word: str) -> bool:
    """A negative amount, or text such as "- the lights fail"."""
    flag = word.partition("=")[0]
    return word.startswith("-") and (word[1:2].isdigit() or word == "-d%" or any(map(str.isspace, flag)))


def read_with_typer(name: str, words: list[str]) -> dict[str, list[str]]:
    """The texts typed for each field. `words` follow the command's name, and have their flags in English."""
    masked = [_MASK + word if _only_looks_like_option(word) else word for word in words]
    command = _command(name)
    try:
        with _ONE_AT_A_TIME:
            typed: dict[str, list[str]] = command.invoke(command.make_context(name, masked))
    except typer.TyperException as error:
        raise _bad_option(name, error) from None
    return typed


def _bad_option(name: str, error: Exception) -> Refused:
    option, flags = str(getattr(error, "option_name", "")), takes_value(name)
    if option in flags and not hasattr(error, "possibilities"):
        return Refused("cli.option_value" if flags[option] else "cli.option_flag", option=Cited(option))
    known = {**other_flags(name), **{flag: flag for flag in flags}}
    alike = [flag for flag in difflib.get_close_matches(option[:40], known, 4, 0.7) if flag != option]
    near = list({known[flag]: flag for flag in reversed(alike)}.values())[::-1][:2]
    key = "cli.nearest_option" if near else "cli.unknown_option"
    return Refused(key, command=spoken_name(name), option=excerpt(option), options=near)
