"""The conditions that the pattern files put on a reading, and the doubts that `doubts.txt` lists with them.

    take|give       the line has a word of one of these kinds
    subject>deal    a word of the first kind is directly followed by one of the second
    note~           the reading has this field. `note|_source~` is either field
    amount~[0-9]+   the field's whole text fits this regular expression
    who:creature    the field has a word of this kind, or names only those of whom it is true
    item?held_item  the field's text is no such word, but may be a mistyped one

A leading `!` negates a condition.
"""

import re
from contextlib import suppress
from functools import cache, lru_cache

from cli.language.matcher.matching import Fields
from cli.language.matcher.tokens import Sentence
from cli.language.matcher.vocabulary import key_of, meanings_anywhere
from ledger import Refused
from ledger.engine import names
from ledger.words.pattern_files import lines_of


def holds(condition: str, line: Sentence, fields: Fields) -> bool:
    if condition[0] == "!":
        return not holds(condition[1:], line, fields)
    left, operator, right, kinds = _parts(condition)
    if not operator:
        return not line.kinds.isdisjoint(left)
    if operator == ">":
        return any(line.of(at, *kinds) or line.is_link(at, *kinds) for at in line.places_after(*left))
    if not (texts := [fields[field] for field in left if field in fields]) or operator == "~":
        return bool(texts) and (not right or any(re.fullmatch(right, text) for text in texts))
    return any(kinds & (_kinds_of if operator == ":" else _kinds_mistyped)(line, text) for text in texts)


@cache
def _parts(condition: str) -> tuple[list[str], str, str, set[str]]:
    left, operator, right = (*re.split("([>~:?])", condition, maxsplit=1), "", "")[:3]
    return left.split("|"), operator, right, set(right.split("|"))


@lru_cache(maxsize=32)
def _kinds_of(line: Sentence, text: str) -> set[str]:
    words = re.split("[ ,]", text)
    kinds = {meaning.kind for word in words for meaning in line.own.get(key_of(word), ())}
    if text not in line.values("name"):
        return kinds | {meaning.kind for word in words for meaning in meanings_anywhere(word)}
    kinds |= {"subject" for subject in line.of(0, "subject") if subject.value == text}
    with suppress(Refused):
        parties = filter(None, map(line.world.party, names.resolve_group(line.world, text)))
        facts = [{party["kind"], *(field for field, value in party.items() if value)} for party in parties]
        kinds |= set.intersection(*facts) if facts else set()
    return kinds


@lru_cache(maxsize=32)
def _kinds_mistyped(line: Sentence, text: str) -> set[str]:
    # Imported late, because few lines have a word to mend.
    from cli.language.matcher.typos import nearest

    near = [] if line.meanings(key_of(text)) else line.meanings(nearest(line, key_of(text)))
    return {meaning.kind for meaning in near}


@cache
def _doubts(command: str, verdict: str) -> list[list[str]]:
    rows = (line[2:].split(": ") for line in lines_of("doubts.txt") if line[0] == verdict)
    return [row.split() for commands, row in rows if {"*", command} & {*commands.split(", ")}]


def is_doubted(line: Sentence, fields: Fields, verdict: str = "?") -> bool:
    """Whether a reading rests on a guess or, with the verdict `!`, must not even be offered."""
    return any(all(holds(each, line, fields) for each in row) for row in _doubts(fields["do"], verdict))
