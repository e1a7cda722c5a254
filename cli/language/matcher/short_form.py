"""The tokens of the short form, `WHO verb ARGUMENTS`. It skips no word, but takes any as an argument."""

from collections.abc import Iterator, Sequence

from cli.language.matcher.matching import Token
from cli.language.matcher.tokens import Sentence
from cli.language.matcher.vocabulary import key_of, meanings_begun
from cli.language.verbs import PERSONAL, TERM_OPTIONS, verb_kind
from ledger import limits
from ledger.game.core.rules import terms

_ABBREVIATED = {"stat", "held_weapon", *TERM_OPTIONS.values(), *map(verb_kind, PERSONAL)}
_LONGEST_TERM = 4


def short_tokens(lines: Sequence[Sentence], place: int) -> Iterator[Token]:
    """The languages may be mixed."""
    line, after, last = lines[0], place + 1, len(lines[0].words)
    word, rest = line.lower[place], line.typed[place:]
    spelt = {token.kind: token for each in lines for token in each.spelt[place]}
    links = {token.value for each in lines for token in each.of(place, "link")}
    # Players write `Combat + Firearms` for a Stat with a skill, and `not a` is no `nota`.
    if not (word == "+" and line.of(after, "skill")) and "negation" not in spelt and rest[0][-1:] != ":":
        own = (token for each in lines for token in each.content[place])
        yield from (token for token in own if not token.cost or token.kind == "flag_roll")
    yield from (Token("name", line.words[place], after) for t in line.of(place, "name") if t.end == after)
    yield from (token._replace(kind="more_faces") for token in line.content[place] if token.kind == "faces")
    yield from (Token("faces", word, after) for _ in line.of(place, "digits"))
    # A word that may be anything costs more than one that is understood.
    yield Token("word", rest[0].removesuffix(",") or rest[0], after, cost=3)
    if not place:
        return
    for each in lines if len(word) > 2 and word.isalpha() and not spelt else ():
        begun = meanings_begun(each.lang, each.own, key_of(word))
        yield from (Token(*m, after, cost=1) for m in begun if m.kind in _ABBREVIATED and m.value != "rest")
    # In `session start from 12` there is no title, and in `move ana to the bridge` no place `to`.
    if "from" not in links or not "".join(rest[1:]).isdigit():
        yield Token("rest", " ".join(rest), last)
        if not links & {"to", "and"} and not (rest[1:] and word.isdigit()):
            yield Token("rest_place", " ".join(rest), last, cost=3)
    for count in () if links or "article" in spelt else range(2, min(_LONGEST_TERM, len(rest)) + 1):
        if rest[count - 1][:1].isalpha():
            yield Token("words", " ".join(rest[:count]), place + count, cost=3 * count)
    count = next((n for n, each in enumerate(rest, 1) if each.endswith(")")), 0)
    if " (" in (text := " ".join(rest[:count])) and len(text) <= limits.NAME:
        # Imported late, because few lines need its patterns.
        from ledger.game.gear.rules.item_text import read_armor, read_item, read_weapon

        # The brackets of `Vaccsuit (AP 3)` hold only an item's figures.
        name, details = read_armor(read_item(text))
        small = [each.of(place + at, "link", "article") for each in lines for at in range(len(name.split()))]
        if (terms.belonging(name) or not any(small)) and not read_weapon(details)[1]:
            yield Token("detailed_item", text, place + count)
