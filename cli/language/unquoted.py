"""Options among bare words, and quotes that are missing: around a value, a replacement or a stat line."""

import re
from itertools import takewhile

from cli.language.signatures import TAKE_VALUES, all_commands, takes_value
from cli.language.translation import english_options
from cli.language.verbs import FACES, action_in, command_in, is_option
from ledger.game.core.rules import terms
from ledger.words import LANGUAGES
from projections.telling.command_lines import flags_in, quoted

_TEXTS = (
    "reason",
    "note",
    "played_at",
    "place",
    "player",
    "as_",
    "to",
    "grep",
    "trinket",
    "patch",
    "bio",
    "for_",
)
_TERMS = ("skill", "weapon", "armor", "item", "ruled", "choice")
_LONGEST_TERM = 12
_OF_AMEND = ("--reason", "--accept", "--dry-run", "--json", "--key", *TAKE_VALUES)


def _flags(fields: tuple[str, ...]) -> set[str]:
    return {terms.plain(flag) for lang in LANGUAGES for field in fields for flag in flags_in(lang, "", field)}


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
    for place, word in enumerate(words):
        flag = (
            english[place - 1]
            if place and is_option(words[place - 1]) and options[-1:] == [words[place - 1]]
            else ""
        )
        if is_option(word) or (flag and flags.get(flag, flag.startswith("--") and "=" not in flag)):
            options.append(word)
        elif FACES.fullmatch(word) and {"-d", "--dice"} & set(english[:place]):
            # Faces keep the order in which they were typed.
            options += ["-d", word]
        else:
            bare.append(word)
    return bare, options


def values_joined(words: list[str]) -> list[str]:
    """`--reason typed twice` as two words. A text that ends in what could be faces is left as it is."""
    texts, named = _flags(_TEXTS), _flags(_TERMS)
    found = command_in(words)
    takes_faces = not found or found[0] not in (
        "void",
        "amend",
        "set",
        "undo",
        "waive",
        "character add",
        "log",
    )
    joined, place = [], 0
    while place < len(words):
        flag, start = terms.plain(words[place]) if words[place].startswith("--") else "", place + 1
        value = takewhile(lambda word: not is_option(word), words[start:]) if flag else ()
        end = start + len(list(value))
        if flag in named:
            kinds = ("skill", "item", "gear", "outcome")
            spelt = (
                n
                for n in range(min(end, start + _LONGEST_TERM), start, -1)
                if any(terms.known(k, " ".join(words[start:n])) for k in kinds)
            )
            end = next(spelt, start)
        elif flag not in texts or (takes_faces and FACES.fullmatch(words[end - 1])):
            end = start
        joined += [words[place], " ".join(words[start:end])] if end > start else [words[place]]
        place = end
    return joined


def amend_quoted(words: list[str], reason: str) -> list[str] | None:
    """`amend 16 rook fear 35` with its replacement as one word, and `reason` if it gives none."""
    found = command_in(words)
    if not found or found[0] != "amend" or len(found[1]) < 3 or is_option(found[1][1]) or " " in found[1][1]:
        return None
    entry, *rest = english_options("amend", found[1])
    end = next((place for place, word in enumerate(rest) if word.partition("=")[0] in _OF_AMEND), len(rest))
    given = any(word.partition("=")[0] == "--reason" for word in rest[end:])
    return [
        "amend",
        entry,
        " ".join(map(quoted, rest[:end])),
        *rest[end:],
        *([] if given else ["--reason", reason]),
    ]


def name_apart(words: list[str]) -> list[str]:
    """`npc add "Crawler: C:55 I:40 W:2"`, pasted whole, as if it had no quotes."""
    found = command_in(words)
    if not found or found[0] != "npc add" or not found[1] or not all(map(is_option, found[1][1:2])):
        return words
    # A stat line with no name before it stays whole, and is refused for that.
    if not re.search(r"\b[CI] ?: ?[0-9]", found[1][0]) or re.match(r"\W*[^\W\d]+ ?: ?[0-9]", found[1][0]):
        return words
    return [*words[: -len(found[1])], *found[1][0].split(), *found[1][1:]]
