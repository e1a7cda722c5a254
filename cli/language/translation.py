"""How commands and their options are written in each language, to and from the English names."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product

from cli.language.signatures import COMMON, all_commands, fields_of, takes_value, value_type
from ledger.engine.command import Command
from ledger.game.core.rules.terms import plain
from ledger.messages import Spoken
from ledger.words import LANGUAGES, catalogue, term
from projections.telling.command_lines import flag_of, flags_in, name_in, quoted

# The kind of term that a field holds.
_TERMS = {"stat": "field", "value": "status", "type": "wound", "choice": "field", "ruled": "outcome"}
_TERMS |= {kind: kind for kind in ("skill", "weapon", "condition")}


@cache
def _names(group: str) -> dict[str, str]:
    """Maps each word that may follow `group`, in any language, to the English command or group it names."""
    names = subcommands(group) if group else all_commands()
    found, place = {}, len(group.split())
    for lang, area, name in product(LANGUAGES, ("name", "verb"), names):
        if spellings := catalogue(lang, "names").get(f"{area}.{name}"):
            for spelling in spellings.split("|"):
                found[spelling.split()[place]] = name if group else name.partition(" ")[0]
    return {plain(word): english for word, english in found.items()}


def subcommands(group: str) -> list[str]:
    return [name for name in all_commands() if " " in name and name.partition(" ")[0] == group]


@lru_cache(maxsize=256)
def english_name(group: str, word: str) -> str | None:
    """The command or group that a word names, within `group` if that is not empty."""
    if (english := f"{group} {word.lower()}".strip()) in all_commands() or subcommands(english):
        return english
    return _names(group).get(plain(word)) if word[:1].isalpha() else None


@cache
def other_flags(name: str) -> dict[str, str]:
    """Each flag that a command has in another language, with the English one."""
    options = [field for field in fields_of(name) if field not in value_type(name).positional]
    return {flag: flag_of(f) for lang in LANGUAGES[1:] for f in options for flag in flags_in(lang, name, f)}


def english_options(name: str, words: Sequence[str]) -> list[str]:
    """The words after a command's name, with its flags in English. Their values are left alone."""
    flags, found, is_value = takes_value(name), list(words), False
    for place, word in enumerate(words):
        if word == "--" and not is_value:
            break
        flag, equals, value = word.partition("=")
        if not is_value and flag.startswith("--") and flag not in flags and " " not in flag:
            alike = (english for other, english in other_flags(name).items() if plain(other) == plain(flag))
            found[place] = next(alike, flag) + equals + value
        is_value = not is_value and flags.get(found[place], False)
    return found


def flags_put_in(lang: str, name: str, text: str) -> str:
    """Our own text, with the long flags of the command `name` in a language."""

    def flag(found: re.Match[str]) -> str:
        field = found[1].replace("-", "_")
        spelt = (flags_in(lang, name, field + tail)[0] for tail in ("", "_"))
        return next((word for word in spelt if word != found[0]), found[0])

    return text if lang == "en" else re.sub(r"(?<![\w-])--([a-z][a-z-]*)(?!\w)", flag, text)


def line_in(lang: str, line: str) -> str:
    """One of our own command lines, with its command and flags in a language."""
    if lang == "en" or not (found := re.match(rf"(mledger )?({'|'.join(all_commands())})(?= |$)", line)):
        return flags_put_in(lang, "", line)
    name, rest = found[2], line[found.end() :]
    if name in ("help", "amend"):
        rest = re.sub(r'(?<=")[^"]+|(?<=^ )[a-z -]+$', lambda inner: line_in(lang, inner[0]), rest, count=1)
    return (found[1] or "") + name_in(lang, name) + flags_put_in(lang, name, rest)


def prose_in(lang: str, text: str, name: str = "") -> str:
    """Our own prose about the command `name`, with the commands and flags that it cites in a language."""
    parts = text.split("`")
    parts[1::2] = [line_in(lang, part) for part in parts[1::2]]
    parts[::2] = [flags_put_in(lang, name, part) for part in parts[::2]]
    return re.sub(r"\b[A-Z]{3,}\b", lambda word: placeholder(word[0], lang), "`".join(parts))


def typed_in(lang: str, name: str, words: Sequence[str]) -> str:
    """A command and the English words after its name, as a speaker of `lang` would type them."""
    if name not in all_commands():
        return " ".join(map(quoted, [*name.split(), *words]))
    fields = {flag_of(field): field for field in fields_of(name)}
    arguments = iter(value_type(name).positional)
    typed, field = [name_in(lang, name)], ""
    for word in words:
        if not field and (word in fields or word == "-d"):
            option = fields.get(word, "dice")
            typed.append("-d" if option == "dice" else flags_in(lang, name, option)[0])
            field = option if takes_value(name).get(word) else ""
            continue
        kind = _TERMS.get(field := field or next(arguments, ""), field)
        known = kind in _TERMS.values() and f"{kind}.{word}" in catalogue(lang, "term")
        typed.append(quoted(term(lang, kind, word).lower() if known else word))
        field = ""
    return " ".join(typed)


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


def spoken_usage(name: str) -> Spoken:
    return Spoken(lambda lang: usage(name, lang))


def spoken_field(name: str, field: str) -> Spoken:
    """An argument as the usage names it, or an option's flag."""
    if field in value_type(name).positional:
        return Spoken(lambda lang: metavar(name, field, lang))
    return Spoken(lambda lang: flags_in(lang, name, field)[0])
