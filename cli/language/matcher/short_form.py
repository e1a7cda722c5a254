"""The short form, `WHO verb ARGUMENTS`, in which no word is skipped and the languages may be mixed.

Its tokens come from the commands and the game's terms alone, so it needs no vocabulary to be built.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial

from cli.language.matcher.grammar import generated, written
from cli.language.matcher.known_names import words_for
from cli.language.matcher.matching import Fields, Pattern, Token, rolled
from cli.language.secrecy import may_be_secret
from cli.language.signatures import STANDALONE
from cli.language.verbs import (
    FACES,
    ROLLED,
    TERM_OPTIONS,
    action_in,
    command_in,
    is_called,
    is_small,
    spelt,
    verb_kind,
)
from ledger import limits
from ledger.engine.world import World
from ledger.game.core.rules import terms
from ledger.game.core.rules.terms import plain

_MARKS = {"+": "adv", "[+]": "adv", "-": "dis", "[-]": "dis", "–": "dis", "−": "dis"}
_SHAPES = {
    "number": r"[+-]?[0-9]{1,18}",
    "entry": r"#?[0-9]{1,18}",
    "dice": r"[0-9]*[dD][0-9%][^=]*",
    "metres": r"[0-9]+m",
}
_LONGEST_NAME, _LONGEST_TERM = 12, 4
# Only free text or faces can reach further into a line.
_LAST_PLACE = 40


class ShortLine:
    options_last = True

    def __init__(self, world: World, words: Sequence[str]) -> None:
        self.world, self.words = world, words
        self.commands: dict[str, None] = {}
        # Each spelling with its kind and id, by its first three letters.
        self._known: dict[str, list[tuple[str, str, str]]] = {}
        for known in (*_own_terms(world), *_option_terms()):
            self._known.setdefault(known[0][:3], []).append(known)
        self.tokens = [[*self._at(place)] if place < _LAST_PLACE else [] for place in range(len(words))] + [
            []
        ]
        self.kinds = {token.kind for tokens in self.tokens for token in tokens}
        self.ends = {len(words)}

    def _at(self, place: int) -> Iterator[Token]:
        word, after = self.words[place], place + 1
        # A word that may be anything costs more than one that is understood.
        if is_called(self.world, word):
            yield Token("name", word, after)
        yield Token("word", word.removesuffix(",") or word, after, cost=1)
        yield from (Token(kind, word, after) for kind, shape in _SHAPES.items() if re.fullmatch(shape, word))
        yield from self._verbs(place)
        yield from self._names(place)
        yield from self._free_text(place)
        if FACES.fullmatch(word):
            end = next(
                (at for at in range(after, len(self.words)) if not FACES.fullmatch(self.words[at])), None
            )
            faces = [face.strip(",;") for face in self.words[place:end]]
            yield from (Token(kind, ",".join(faces), place + len(faces)) for kind in ("faces", "more_faces"))
        if not place:
            return
        yield from self._terms(place)
        # Players write `Combat + Firearms` for a Stat with a skill, so that `+` need not be [+].
        before_skill = (
            word == "+" and after < len(self.words) and any(t.kind == "skill" for t in self._terms(after))
        )
        if not before_skill and (flag := _MARKS.get(word) or spelt("word").get(plain(word))):
            yield Token(f"flag_{flag}", "", after)

    def _verbs(self, place: int) -> Iterator[Token]:
        words = self.words[place : place + 2]
        found = action_in(words) if place else command_in(words)
        if not place and (stat := terms.known("field", words[0])) in ROLLED:
            found = str(stat), list(words[1:])
        if found:
            end = place + len(words) - len(found[1])
            if found[0] in ROLLED:
                yield Token("stat", found[0], end)
            elif found[0] not in STANDALONE:
                self.commands[found[0]] = None
                yield Token(verb_kind(found[0]), "", end)

    def _names(self, place: int) -> Iterator[Token]:
        """A name of several words, or a list with spaces after its commas."""
        who = self.words[place]
        for end in range(place + 1, min(place + _LONGEST_NAME, len(self.words))):
            word = self.words[end]
            listed = (who.endswith(",") or word.startswith(",")) and not is_small(word)
            part = f"{who.rpartition(',')[2]} {word.partition(',')[0]}"
            if not re.match(r"[\w,]", word) or not (listed or is_called(self.world, part)):
                return
            who = f"{who} {word}"
            yield Token("name", who, end + 1)

    def _free_text(self, place: int) -> Iterator[Token]:
        rest, last = self.words[place:], len(self.words)
        lead = spelt("lead").get(rest[0])
        # Free text follows a command's word, or a name after one.
        if self.commands and place < _LONGEST_NAME and not may_be_secret(rest):
            # In `session start from 12` there is no title, and in `move ana to the bridge` no place `to`.
            if not (lead == "from" and "".join(rest[1:]).isdigit()):
                yield Token("rest", " ".join(rest), last)
            if lead not in ("to", "and") and not (rest[1:] and rest[0].isdigit()):
                yield Token("rest_place", " ".join(rest), last, cost=1)
        for count in range(2, min(_LONGEST_TERM, len(rest)) + 1):
            if not lead and rest[count - 1][:1].isalpha():
                yield Token("words", " ".join(rest[:count]), place + count, cost=count)
        if count := _length_with_details(rest):
            yield Token("detailed_item", " ".join(rest[:count]), place + count)

    def _terms(self, place: int) -> Iterator[Token]:
        """A term in full, or three letters or more that begin one."""
        for end in range(place + 1, min(place + _LONGEST_TERM, len(self.words)) + 1):
            if not self.words[end - 1][:1].isalpha():
                return
            typed = " ".join(self.words[place:end])
            key = plain(typed)
            if (condition := terms.known("condition", key)) and condition not in terms.STATUSES:
                yield Token("condition", condition, end)
            if item := terms.known("belonging", key):
                yield Token("item", item, end)
            begun = [each for each in self._known.get(key[:3], ()) if each[0].startswith(key)]
            # `Lin` is not short for Linguistics while somebody has that name.
            taken = is_small(typed) or is_called(self.world, typed)
            found = [each for each in begun if each[0] == key] or ([] if taken else begun)
            for kind, id in dict.fromkeys(each[1:] for each in found):
                held = kind == "held_weapon"
                # Which weapon a whole word means depends on who carries it.
                yield Token(kind, typed if held and key in words_for("weapon", id) else id, end, cost=held)


@cache
def _option_terms() -> list[tuple[str, str, str]]:
    return [(key, kind, id) for kind in TERM_OPTIONS.values() for key, id in terms.spellings(kind).items()]


def _own_terms(world: World) -> Iterator[tuple[str, str, str]]:
    for sheet in world.sheets():
        yield from ((plain(id), "skill", id) for id in sheet["skills"])
        for id in sheet["weapons"]:
            yield from ((key, "held_weapon", id) for key in words_for("weapon", id))


def _length_with_details(words: Sequence[str]) -> int:
    """How many words `Vaccsuit (AP 3)` takes. 0 unless the brackets hold only an item's figures."""
    end = next((n for n, word in enumerate(words[:_LAST_PLACE], 1) if word.endswith(")")), 0)
    text = " ".join(words[:end])
    if " (" not in text or len(text) > limits.NAME:
        return 0
    # Imported late, because few lines need its patterns.
    from ledger.game.gear.rules.item_text import read_armor, read_item, read_weapon

    name, details = read_armor(read_item(text))
    is_name = terms.belonging(name) or not any(word in spelt("lead") for word in name.split())
    return end if is_name and not read_weapon(details)[1] else 0


_verbless = cache(lambda: list(written("short.txt", {"rolled": rolled})))


def short_readings(world: World, words: Sequence[str]) -> list[tuple[int, Fields]]:
    """Each way to read the words in the short form, with its cost."""
    line = ShortLine(world, words)
    patterns: list[Pattern] = [*_verbless(), *(each for name in line.commands for each in generated(name))]
    found = [fit for pattern in patterns for fit in pattern.fits(line)]
    # `ana stimpak` is the command, and `ana bleeding 2` no Condition.
    found = [(cost, fields) for cost, fields in found if not _is_more_than_a_condition(line, fields)]
    # After a name, the Stat decides between `check` and `save`. A full command is held to its word.
    by_stat = partial(rolled, world)
    return [
        (cost, by_stat(fields) if fields["do"] in ("check", "save") and words[0] != fields["do"] else fields)
        for cost, fields in found
    ]


def _is_more_than_a_condition(line: ShortLine, fields: Fields) -> bool:
    return "condition" in fields and "_named" not in fields and (bool(line.commands) or "dice" in fields)
