"""The bare words of a short line, such as `firearms + 23 44`, each put under the option it stands for."""

import re
from collections.abc import Sequence

from cli.language.names import is_called, take_name
from cli.language.signatures import HELP_FLAGS, holds_names, spoken_name, takes_value
from cli.language.verbs import FACES, is_negation, is_no_item, is_option, spelt
from ledger import Refused, limits
from ledger.engine import names
from ledger.engine.command import COMMANDS, Rolling
from ledger.engine.world import World
from ledger.errors import excerpt
from ledger.game.core.rules import terms
from ledger.game.core.rules.terms import plain
from ledger.words import LANGUAGES, Term, catalogue, comparable, term
from projections.telling.command_lines import flag_of
from projections.view import View

# The options whose value may be typed alone, with the kind of term that each takes.
TERM_OPTIONS = {"skill": "skill", "weapon": "weapon", "type": "wound", "range": "range", "cover": "cover"}
_MARKS = {"+": "adv", "[+]": "adv", "-": "dis", "[-]": "dis", "–": "dis", "−": "dis"}
# A last argument of these kinds needs no quotes.
_PHRASES = ("text", "title", "place", "item", "condition", "skill", "weapon", "duration")
_LONGEST_TERM = 4


def place_words(name: str, words: list[str], first: Sequence[str], view: View) -> list[str]:
    """A command's arguments, then its options in the order typed. `first` are arguments already known."""
    # Runs of bare words, each with the options that follow it.
    runs: list[tuple[list[str], list[str]]] = [([], [])]
    flags = takes_value(name)
    typed = iter(words)
    for word in typed:
        if not is_option(word):
            if runs[-1][1]:
                runs.append(([], []))
            runs[-1][0].append(word)
        elif word in HELP_FLAGS or not (word.partition("=")[0] in flags or word[:2] in flags):
            # The parser has the better answer.
            return [*first, *words]
        else:
            runs[-1][1].append(word)
            if flags.get(word) and (value := next(typed, None)) is not None:
                runs[-1][1].append(value)
    wanted = list(COMMANDS[name].positional[len(first) :])
    if COMMANDS[name].since > 1:
        _check_no_phrase(name, [word for bare, _ in runs for word in bare][: len(wanted)], view)
        # The commas between an item's details belong to it.
        if "item" not in wanted or not _length_with_details(runs[0][0]):
            runs = [([_without_comma(word, view) for word in bare], options) for bare, options in runs]
    if sum(len(bare) for bare, _ in runs) <= len(wanted):
        return [*first, *(word for bare, options in runs for word in (*bare, *options))]
    arguments, options = list(first), []
    for bare, following in runs:
        while bare and wanted:
            field = wanted.pop(0)
            is_name = holds_names(name, field)
            argument, bare = take_name(view.world, bare) if is_name else _take(name, field, bare)
            # The `a` of `ataca a Art` is not the start of Ana, nor is Art the skill.
            if (
                is_name
                and bare
                and not wanted
                and is_called(view.world, bare[0])
                and not FACES.fullmatch(bare[0])
                and not is_called(view.world, argument)
                and spelt("lead").get(argument)
            ):
                raise _stray(name, argument, [])
            arguments.append(argument)
        while bare:
            found, count = _option(name, bare, arguments, view)
            options += found
            bare = bare[count:]
        options += following
    return [*arguments, *options]


def _check_no_phrase(name: str, arguments: list[str], view: View) -> None:
    """The `a` of `buy a revolver` is not the start of Ana, and in `give ana 500cr` the sum is no item."""
    for field, word in zip(COMMANDS[name].positional, arguments, strict=False):
        is_sum = field == "item" and re.fullmatch(r"(?i)[+0-9][0-9.,dx]*(?:[kmb]?cr|k)?", word)
        if (
            is_sum
            or (word.endswith("?") and not is_called(view.world, word))
            or ((name, field) == ("give", "item") and is_no_item(word))
            or (word in spelt("lead") and not is_called(view.world, word))
        ):
            raise _stray(name, word, [])


def _without_comma(word: str, view: View) -> str:
    """`hire Boone, pilot`. After a known name, a comma may begin a list."""
    return word if "," in word[:-1] or is_called(view.world, word) else word.removesuffix(",") or word


def may_be_secret(words: Sequence[str]) -> bool:
    ends = (plain(word).strip(":.,()[]") for word in (*words[:1], *words[-1:]))
    return len(words) > 1 and (is_hushed(words) or "secret" in map(spelt("word").get, ends))


def is_hushed(words: Sequence[str]) -> bool:
    """Whether the words ask that the players are not told, as `for my eyes only` does."""
    text = comparable(" ".join(words)).replace("’", "'")
    return any(re.search(catalogue(lang, "vocabulary")["hushed"], text) for lang in LANGUAGES)


def _length_with_details(bare: list[str]) -> int:
    """How many words `Vaccsuit (AP 3)` takes. 0 unless the brackets hold only an item's figures."""
    end = next((n for n, word in enumerate(bare, 1) if word.endswith(")")), 0)
    text = " ".join(bare[:end])
    if " (" not in text or len(text) > limits.NAME:
        return 0
    # Imported late, because few lines need its patterns.
    from ledger.game.gear.rules.item_text import read_armor, read_item, read_weapon

    name, details = read_armor(read_item(text))
    is_name = terms.belonging(name) or not any(word in spelt("lead") for word in name.split())
    return end if is_name and not read_weapon(details)[1] else 0


def _take(name: str, field: str, bare: list[str]) -> tuple[str, list[str]]:
    count = len(bare) if field in _PHRASES and COMMANDS[name].since == 1 else 1
    # The phrases read these: `to the bridge` is no place, and `from 12` no title.
    if count > 1 and (
        (field == "place" and spelt("lead").get(bare[0]) in ("to", "and"))
        or (field == "title" and count == 2 and spelt("lead").get(bare[0]) == "from" and bare[1].isdigit())
    ):
        raise _stray(name, bare[0], [])
    if field == "item":
        count = _length_with_details(bare) or count
    if field == "condition":
        count = next((n for n in range(1, count) if not bare[n][:1].isalpha()), count)
    if field == "text" and count > 1 and may_be_secret(bare):
        raise Refused("play.secret_or_text")
    return " ".join(bare[:count]), bare[count:]


def _option(name: str, bare: list[str], arguments: list[str], view: View) -> tuple[list[str], int]:
    """The option that the next words stand for, and how many words it took."""
    kind = COMMANDS[name]
    fields, word = kind.fields, bare[0]
    flag = _MARKS.get(word) or spelt("word").get(plain(word))
    if flag in fields:
        return [flag_of(flag)], 1
    if FACES.fullmatch(word) and issubclass(kind, Rolling):
        return ["-d", word], 1
    if re.fullmatch(r"[+-][0-9]+", word) and "mod" in fields:
        raise Refused("play.signed", text=excerpt(word), sign=word[0], number=excerpt(word[1:]))
    if re.fullmatch(r"[0-9]+m", word) and "range" in fields:
        return ["--range", word], 1
    open_to = [field for field in TERM_OPTIONS if field in fields and field not in kind.positional]
    spellings = _terms(
        open_to, view.world if open_to and kind.positional[:1] == ("who",) else None, arguments
    )
    for count in range(min(_LONGEST_TERM, len(bare)), 0, -1):
        if not all(part[:1].isalpha() for part in bare[:count]):
            continue
        text = plain("".join(bare[:count]))
        found = {meaning for spelling, meaning in spellings if spelling == text} or {
            meaning
            for spelling, meaning in spellings
            if len(text) > 2 and spelling.startswith(text) and not (count == 1 and _is_small(word))
        }
        if len(found) > 1:
            options = [Term(TERM_OPTIONS[field], id) for field, id in sorted(found)]
            raise Refused("play.ambiguous_word", text=excerpt(" ".join(bare[:count])), options=options)
        for field, id in found:
            return [flag_of(field), id], count
    raise _stray(name, word, spellings)


def _is_small(word: str) -> bool:
    """`sin` and `con` are never short for the terms that they begin."""
    return is_negation(word) or spelt("lead").get(plain(word)) == "with"


def _terms(fields: list[str], world: World | None, arguments: list[str]) -> list[tuple[str, tuple[str, str]]]:
    """Each spelling with its option and id: the game's terms, and what these characters have."""
    found = [
        (spelling, (field, id))
        for field in fields
        for spelling, id in terms.spellings(TERM_OPTIONS[field]).items()
    ]
    if world is None or not {"skill", "weapon"} & set(fields):
        return found
    for sheet in filter(None, map(world.find, names.resolve_group(world, arguments[0]))):
        found += [(plain(id), ("skill", id)) for id in sheet["skills"] if "skill" in fields]
        for id in sheet["weapons"] if "weapon" in fields else ():
            # `rifle` is enough for the one that they carry.
            called = [comparable(term(lang, "weapon", id)) for lang in LANGUAGES]
            words = [word for name in called for word in name.split() if len(word) > 3]
            found += [(plain(word), ("weapon", id)) for word in (id, *words)]
    return found


def _stray(name: str, word: str, spellings: list[tuple[str, tuple[str, str]]]) -> Refused:
    import difflib

    meanings = dict(spellings)
    near = dict.fromkeys(
        meanings[close] for close in difflib.get_close_matches(plain(word)[:40], meanings, 3, 0.7)
    )
    options = [Term(TERM_OPTIONS[field], id) for field, id in near]
    return Refused(
        "play.nearest_term" if near else "play.stray",
        text=excerpt(word),
        command=spoken_name(name),
        options=options,
    )
