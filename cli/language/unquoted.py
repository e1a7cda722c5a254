"""Options among bare words, and quotes that are missing: around a value, a replacement or a stat line."""

import re
from itertools import takewhile

from cli.language.options import TAKE_VALUES
from cli.language.signatures import takes_value
from cli.language.translation import english_options
from cli.language.verbs import command_in, is_faces, is_option
from ledger.game.core.rules import terms
from ledger.words import LANGUAGES
from projections.telling.command_lines import flags_in, quoted

_TEXTS = "reason note played_at place player as_ to grep trinket patch bio for_"
_TERMS = "skill weapon armor item ruled choice"
_KINDS, _LONGEST_TERM = ("skill", "belonging", "outcome"), 12
_WITHOUT_FACES = ("void", "amend", "set", "undo", "waive", "character add", "log")
_OF_AMEND = ("--reason", "--accept", "--dry-run", "--json", "--key", *TAKE_VALUES)


def _flags(fields: str) -> set[str]:
    return {terms.plain(flag) for lang in LANGUAGES for f in fields.split() for flag in flags_in(lang, "", f)}


def split_options(words: list[str]) -> tuple[list[str], list[str]]:
    """The bare words, and the options with their values, wherever they stand."""
    if not any(map(is_option, words)):
        return words, []
    pairs = (words[at : at + 2] for at in range(min(6, len(words))))
    name = next((found[0] for pair in pairs if (found := command_in(pair))), "check")
    bare, options, english = list[str](), list[str](), english_options(name, words)
    for place, (before, word) in enumerate(zip(["", *english], words, strict=False)):
        known = (flags[before] for flags in map(takes_value, (name, "check")) if before in flags)
        if is_option(word) or (is_option(before) and next(known, before[:2] == "--" and "=" not in before)):
            options.append(word)
        elif {"-d", "--dice"} & set(english[:place]) and is_faces(word):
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
            terms_begun = (value[:end] for end in range(min(len(value), _LONGEST_TERM), 0, -1))
            value = next((w for w in terms_begun if any(terms.known(k, " ".join(w)) for k in _KINDS)), [])
        elif value and (flag not in _flags(_TEXTS) or (takes_faces and is_faces(value[-1]))):
            value = []
        joined += [words[place], " ".join(value)] if value else [words[place]]
        place += 1 + len(value)
    return joined


def amend_quoted(words: list[str], reason: str) -> list[str]:
    """`amend 16 rook fear 35` with its replacement as one word, and `reason` if it gives none."""
    if len(words) < 4 or is_option(words[2]) or " " in words[2]:
        return words
    entry, *rest = english_options("amend", words[1:])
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
