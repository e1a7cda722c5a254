"""Commands written out as a person would type them."""

import re
from collections.abc import Mapping, Sequence

from ledger.engine.command import COMMANDS
from ledger.game.core.dues import Due
from ledger.game.core.model.owed import RULING_KINDS, stat_of
from ledger.words import catalogue, term


def flag_of(field: str) -> str:
    return "--" + field.strip("_").replace("_", "-")


def name_in(lang: str, command: str) -> str:
    """A command's name in a language."""
    if lang == "en":
        return command
    return catalogue(lang, "names").get(f"name.{command}", command).partition("|")[0]


def flags_in(lang: str, command: str, field: str) -> list[str]:
    """The long flags of a command's option in a language. The first is the one to print."""
    entries = {} if lang == "en" else catalogue(lang, "names")
    spellings = entries.get(f"flag.{command}.{field}") or entries.get(f"flag.{field}")
    return [f"--{word}" for word in spellings.split("|")] if spellings else [flag_of(field)]


def quoted(text: object) -> str:
    """One word that a shell and a script both read back as `text`."""
    word = str(text)
    if re.fullmatch(r"[\w+:,./@%=-]+", word):
        return word
    if not re.search(r'["$`\\!]', word):
        return f'"{word}"'
    if "'" not in word:
        return f"'{word}'"
    return '"' + re.sub(r'(["$`\\])', r"\\\1", word) + '"'


def command_line(command: Mapping[str, object], lang: str = "en") -> str:
    """A stored command, whose fields are those of its class."""
    kind = COMMANDS[str(command["do"])]
    words = [name_in(lang, kind.words)]
    for field in sorted(kind.fields, key=lambda field: field not in kind.positional):
        value = command.get(field)
        if value is None:
            continue
        if isinstance(value, dict):
            words.append(quoted(command_line(value, lang)) if field == "command" else f"({', '.join(value)})")
        elif field in kind.positional:
            words.append(quoted(value))
        elif value is True:
            words.append(flags_in(lang, kind.words, field)[0])
        elif field == "dice" and isinstance(value, list):
            words += ["-d", ",".join(map(str, value))]
        else:
            for item in value if isinstance(value, list) else [value]:
                words += [flags_in(lang, kind.words, field)[0], quoted(item)]
    return " ".join(words)


def _blank_faces(dice: Sequence[int]) -> str:
    return ",".join(f"<d{sides}>" for sides in dice[:12]) + ",…" * (len(dice) > 12)


def with_faces(command: Mapping[str, object], dice: Sequence[int], lang: str = "en") -> str:
    """A stored command with more faces to fill in. An amendment's go inside its new command."""

    def completed(command: Mapping[str, object]) -> Mapping[str, object]:
        if isinstance(inner := command.get("command"), dict):
            return {**command, "command": completed(inner)}
        typed = command.get("dice")
        return {**command, "dice": [*(typed if isinstance(typed, list) else ()), _blank_faces(dice)]}

    return command_line(completed(command), lang)


def settling(due: Due, lang: str = "en") -> str:
    """The command that settles an owed roll, with its faces to fill in."""

    def option(field: str, value: object = "") -> str:
        return f"{flags_in(lang, 'settle', field)[0]} {value}".strip()

    def blank(kind: str) -> str:
        return f"<{kind if lang == 'en' else catalogue(lang, 'names')[f'blank.{kind}']}>"

    who = quoted(due.handle)
    faces = f"-d {_blank_faces(due.dice)}" if due.dice else option("roll")
    if due.kind == "death_save":
        return f"{name_in(lang, 'vitals')} {who} {faces}"
    if due.first and due.kind in RULING_KINDS:
        stat = term(lang, "field", stat_of(due.step) or "").lower()
        return " ".join(filter(None, (name_in(lang, due.kind), who, stat, faces)))
    settle = f"{name_in(lang, 'settle')} {who}" + ("" if due.first else f" {option('which', due.which)}")
    if due.kind == "choice":
        return f"{settle} {option('choice', blank('skill' if due.step['do'] == 'choose_skill' else 'save'))}"
    return f"{settle} {option('type', blank('type'))} {faces}" if due.options else f"{settle} {faces}"
