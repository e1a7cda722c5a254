"""Options among bare words, and quotes that are missing: around a value, a replacement or a stat line."""

import re
from itertools import takewhile

from cli.language.signatures import TAKE_VALUES, all_commands, takes_value
from cli.language.translation import english_options
from cli.language.verbs import FACES, action_in, command_in, is_option
from ledger.game.core.rules import terms
from ledger.words import LANGUAGES
from projections.telling.command_lines import flags_in, quoted

_TEXTS = "reason note played_at place player as_ to grep trinket patch bio for_"
_TERMS = "skill weapon armor item ruled choice"
_WITHOUT_FACES = ("void", "amend", "set", "undo", "waive", "character add", "log")
_LONGEST_TERM = 12
_OF_AMEND = ("--reason", "--accept", "--dry-run", "--json", "--key", *TAKE_VALUES)


def _flags(fields: str) -> set[str]:
    return {terms.plain(flag) for lang in LANGUAGES for f in fields.split() for flag in flags_in(lang, "", f)}


def split_options(words: list[str]) -> tuple[list[str], list[str]]:
    """The bare words, and the options with their values, wherever they stand."""
    if not any(map(is_option, words)):
        return words, []
    named = (
        command_in(words[at : at + 2]) or action_in(words[at : at + 2]) for at in range(min(6, len(words)))
    )
    name = next((found[0] for found in named if found and found[0] in all_commands()), "check")
    flags = takes_value("check") | takes_value(name)
    bare: list[str] = []
    options: list[str] = []
    english = english_options(name, words)
    for place, (before, word) in enumerate(zip(["", *english], words, strict=False)):
        if is_option(word) or (
            is_option(before) and flags.get(before, before[:2] == "--" and "=" not in before)
        ):
            options.append(word)
        elif FACES.fullmatch(word) and {"-d", "--dice"} & set(english[:place]):
            # Faces keep the order in which they were typed.
            options += ["-d", word]
        else:
            bare.append(word)
    return bare, options


def values_joined(words: list[str]) -> list[str]:
    """`--reason typed twice` as two words. A text that ends in what could be faces is left as it is."""
    takes_faces = (command_in(words) or ("",))[0] not in _WITHOUT_FACES
    joined, place = [], 0
    while place < len(words):
        flag, following = terms.plain(words[place]), words[place + 1 :] if words[place][:2] == "--" else []
        value = list(takewhile(lambda word: not is_option(word), following))
        if value and flag in _flags(_TERMS):
            value = value[:_LONGEST_TERM]
            while value and not any(
                terms.known(k, " ".join(value)) for k in ("skill", "belonging", "outcome")
            ):
                value.pop()
        elif value and (flag not in _flags(_TEXTS) or (takes_faces and FACES.fullmatch(value[-1]))):
            value = []
        joined += [words[place], " ".join(value)] if value else [words[place]]
        place += 1 + len(value)
    return joined


def amend_quoted(words: list[str], reason: str) -> list[str] | None:
    """`amend 16 rook fear 35` with its replacement as one word, and `reason` if it gives none."""
    found = command_in(words)
    if not found or found[0] != "amend" or len(found[1]) < 3 or is_option(found[1][1]) or " " in found[1][1]:
        return None
    entry, *rest = english_options("amend", found[1])
    end = next((place for place, word in enumerate(rest) if word.partition("=")[0] in _OF_AMEND), len(rest))
    given = any(word.partition("=")[0] == "--reason" for word in rest[end:])
    replacement = " ".join(map(quoted, rest[:end]))
    return ["amend", entry, replacement, *rest[end:], *([] if given else ["--reason", reason])]


def name_apart(words: list[str]) -> list[str]:
    """`npc add "Crawler: C:55 I:40 W:2"`, pasted whole, as if it had no quotes."""
    found = command_in(words)
    if not found or found[0] != "npc add" or not found[1] or not all(map(is_option, found[1][1:2])):
        return words
    # A stat line with no name before it stays whole, and is refused for that.
    if not re.search(r"\b[CI] ?: ?[0-9]", found[1][0]) or re.match(r"\W*[^\W\d]+ ?: ?[0-9]", found[1][0]):
        return words
    return [*words[: -len(found[1])], *found[1][0].split(), *found[1][1:]]
