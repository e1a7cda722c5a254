"""From words to a command. The command line, scripts and the prompt all come through here."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cli.language.options import HELP_FLAGS, Typed, after_options, read_options
from cli.language.signatures import STANDALONE, all_commands, fields_of, value_type
from cli.language.translation import english_name, spoken_field, spoken_usage, subcommands
from ledger import Refused
from ledger.engine.command import Command
from ledger.engine.value import Value
from ledger.errors import excerpt
from ledger.game.campaign.decide import LoadRules
from ledger.game.core.rules import terms
from ledger.game.core.rules.dice import parse_faces, parse_totals
from ledger.messages import Spoken
from ledger.words import LANGUAGES, Cited
from projections.telling.command_lines import flag_of, name_in

# Reads a file of house rules, given its name and encoding. Only a front end that has files has one.
RulesReader = Callable[[str, str | None], LoadRules]
# What a group's name means alone.
_BY_DEFAULT = {"rules": "rules show", "seats": "seats list"}


class MissingOption(Refused):
    """The command has its arguments, but lacks an option that it requires."""


class Call(NamedTuple):
    """A parsed line. `value` is None when it only asks for help."""

    name: str
    value: Value | None = None
    campaign: str | None = None
    json: bool = False
    lang: str | None = None
    dry_run: bool = False


def find_command(words: Sequence[str]) -> tuple[str, list[str]]:
    """The command's English name (empty if none is given, or a group's if help is asked), and the rest."""
    rest, name, as_typed = list(words), "", ""
    while name not in all_commands() and (place := after_options(rest)) < len(rest):
        if not (longer := english_name(name, rest[place])):
            if name in _BY_DEFAULT and place:
                break
            raise _unknown(f"{as_typed} {rest[place]}".strip().lower())
        name, as_typed = longer, rest.pop(place)
    if not (group := subcommands(name)) or set(HELP_FLAGS) & set(rest):
        return name, rest
    if name in _BY_DEFAULT:
        return _BY_DEFAULT[name], rest
    command = Spoken(lambda lang: name_in(lang, group[0]).split()[0])
    options = Spoken(lambda lang: ", ".join(name_in(lang, sub).split()[1] for sub in group))
    raise Refused("cli.needs_subcommand", command=command, options=options)


def is_full_command(words: Sequence[str]) -> bool:
    """Whether the line begins as a full command in English does, or has only options."""
    first = next(iter(words[after_options(words) :]), "help")
    return first in all_commands() or bool(subcommands(first))


def _unknown(typed: str) -> Refused:
    from difflib import get_close_matches

    known = {name_in(lang, name): name for lang in LANGUAGES for name in all_commands()}
    near = dict.fromkeys(known[word] for word in get_close_matches(typed[:40], known, 3, 0.6))
    key = "cli.nearest_command" if near else "cli.unknown_command"
    return Refused(key, text=excerpt(typed), options=list(map(Cited, near)))


def parse(words: Sequence[str], read_rules: RulesReader | None = None) -> Call:
    name, rest = find_command(words)
    if name not in all_commands() or "help" in (typed := read_options(name, rest)):
        return Call(name)
    kind = value_type(name)
    values = {field: _convert(name, field, typed, read_rules) for field in typed if field in kind.fields}
    if (lang := _once(typed, "lang")) is not None:
        lang = terms.pick("language", lang)
        values.update({"lang": lang} if "lang" in values else {})
    if missing := [field for field in kind.fields if field not in values and not hasattr(kind, field)]:
        what = [spoken_field(name, field) for field in missing]
        error = Refused if set(missing) & set(kind.positional) else MissingOption
        raise error("cli.missing", command=Cited(name), what=what, usage=spoken_usage(name))
    return Call(name, kind(**values), _once(typed, "campaign"), "json" in typed, lang, "dry_run" in typed)


def needs_reader(call: Call, words: Sequence[str]) -> bool:
    """Whether a line that parses, and that the rules take, may still mean something else.

    A Spanish word for a command may be somebody's name, a replacement may be a short line, a number after
    `round` may be its name, and a name, an item or a place may be an article or a sum.
    """
    if not isinstance(call.value, Command) or call.name in STANDALONE:
        return False
    kinds = {call.value.fields[field].holds.kind for field in call.value.positional}
    asks = any(word.endswith(("?", ",")) for word in words)
    loose = bool(kinds & {"item", "place", "name"}) or call.name in ("amend", "round")
    return loose or asks or call.name.partition(" ")[0] not in words


def _once(typed: Typed, field: str) -> str | None:
    if len(set(typed.get(field, ()))) > 1:
        raise Refused("cli.option_twice", option=Cited(flag_of(field)))
    return next(iter(typed.get(field, ())), None)


def _convert(name: str, field: str, typed: Typed, read_rules: RulesReader | None) -> object:
    kind = fields_of(name)[field]
    if numbers := {"faces": parse_faces, "totals": parse_totals}.get(kind.holds.kind):
        return numbers(",".join(typed[field]))
    if kind.many:
        return typed[field]
    if (text := _once(typed, field)) is None:
        return True
    if Command in kind.types:
        from cli.language.lines import split

        inner = parse(split(text), read_rules)
        if not isinstance(inner.value, Command):
            raise Refused("cli.not_recording", text=excerpt(text))
        # A command cannot carry these, and to drop them would record what was not meant.
        if inner.dry_run or inner.campaign is not None:
            option = spoken_field(name, "dry_run" if inner.dry_run else "campaign")
            raise Refused("cli.outside_quotes", option=option)
        return inner.value
    if kind.holds.kind == "rules":
        if read_rules is None:
            raise Refused("cli.terminal_only", command=Cited(name))
        return read_rules(text, _once(typed, "encoding")).rules
    if kind.is_number:
        if not re.fullmatch(r"[+#-]?[0-9]{1,18}", text.strip()):
            raise Refused("cli.not_a_number", option=spoken_field(name, field), text=excerpt(text))
        return int(text.strip().removeprefix("#"))
    return text
