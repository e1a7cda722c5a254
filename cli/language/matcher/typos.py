"""Words that were run together or mistyped."""

import re
from collections.abc import Sequence

from cli.language.matcher.spelling import Spelling
from cli.language.matcher.tokens import Sentence, is_quantity
from cli.language.matcher.vocabulary import every_key, key_of
from ledger.words import comparable

_PIECES = re.compile(
    r"[0-9]*d[0-9]+|\[[+-]\]|[+-]?[0-9]+(?:[.,][0-9]{3})*|[^\W\d_]+(?:['’][^\W\d_]+)?|[+=]", re.I
)
_FACES = re.compile(r"[(\[][0-9]+(?:[+,][0-9]+)*[)\]]")
_LABEL = re.compile(r"^[^\W\d]{3,}:(?=\S)|^\+(?=[^\W\d]{3})")
_MARKS = re.compile(r"[0-9+=]|\w:\w")
# When a typo is as near to several words, these are likelier than the rest.
_ON_EVERY_LINE = ("name", "counter", "stat", "stress", "damage")
_LIKELY = (*_ON_EVERY_LINE, "everyone", "item", "skill", "condition", "undo", "fuel", "time_unit", "unit")
_SHORTEST, _LONGEST, _STORY = 3, 30, 9
# Spanish spellings that sound alike.
_SOUNDS = str.maketrans("vzkjy", "bscgi", "h")


def parted(line: Sentence) -> list[str]:
    """The line with digits parted from letters: `tres+1stress` as `tres +1 stress`."""
    words, unknown = [], line.unknown()
    for place, typed in enumerate(line.typed):
        # In `2d10 (3+5) = 8` and `[58] Total: 58`, the faces in brackets only explain the total.
        if _FACES.fullmatch(typed) and (
            line.is_link(place + 1, "result") or line.of(place + 1, "total_word")
        ):
            continue
        # A dice bot keeps the lower or the higher of two rolls.
        if kept := re.fullmatch(r"2d100k([lh])1?", line.lower[place]):
            words.append("[+]" if kept[1] == "l" else "[-]")
            continue
        whole = line.spelt[place] or is_quantity(line.lower[place]) or " " in typed or len(typed) > _LONGEST
        # Slash commands name their values, as in `target:Crawler`, and add a Condition with `+`.
        label, _, rest = typed.partition(":")
        counts = line.meanings(key_of(label)) and not (place and rest[:1].isalpha())
        value = typed if rest and counts else _LABEL.sub("", typed)
        pieces = _PIECES.findall(value) if _MARKS.search(typed) and not whole else []
        if not pieces and place in unknown and len(line.words) <= _STORY:
            pieces = _run_together(line, line.lower[place]) or typed.replace(",", ", ").split()
        words += [*pieces[:-1], pieces[-1].rstrip(",") + "," * typed.endswith(",")] if pieces else [typed]
    return [word for word in _without_target(line, words) if word not in ("/", "–", "—", "🎲")] or words


def _run_together(line: Spelling, word: str) -> list[str]:
    """`bodysave` as two words, if both are known and one of them matters."""
    for cut in range(3, min(len(word), _LONGEST) - 2):
        kinds = [{meaning.kind for meaning in line.meanings(half)} for half in (word[:cut], word[cut:])]
        if all(kinds) and (kinds[0] | kinds[1]) & {*_ON_EVERY_LINE, "round"}:
            return [word[:cut], word[cut:]]
    return []


def _without_target(line: Spelling, words: list[str]) -> list[str]:
    """Forums and bots write a roll beside the Stat that it is against: `Speed 37 vs. 12`."""
    stats = {token.value for tokens in line.spelt for token in tokens if token.kind == "stat"}
    named = [
        sheet for sheet in line.world.sheets() if set(comparable(sheet["name"]).split()) & set(line.lower)
    ]
    targets = {str(dict(sheet).get(stat)) for sheet in named for stat in stats}
    for at in range(1, len(words) - 1):
        pair = [words[at - 1], words[at + 1].strip(",.)")]
        faces = [number for number in pair if number not in targets]
        if key_of(words[at]) in ("vs", "versus", "contra") and "".join(pair).isdigit() and len(faces) == 1:
            return [*words[: at - 1], *faces, *words[at + 2 :]]
    return words


def nearest(line: Spelling, key: str) -> str:
    """The known spelling that `key` is a slip for, or nothing."""
    if not _SHORTEST <= len(key) <= _LONGEST:
        return ""
    # Imported late, because it takes longer to load than most lines take to read.
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    def distance(word: str) -> int:
        by_sound = OSA.distance(key.translate(_SOUNDS), word.translate(_SOUNDS))
        return min(OSA.distance(key, word), by_sound) if line.lang == "es" else OSA.distance(key, word)

    def is_likely(word: str, kinds: Sequence[str] = _LIKELY) -> bool:
        return any(meaning.kind in kinds for meaning in line.meanings(word))

    def is_slip(word: str) -> bool:
        allowed = 2 if len(key) > 7 or (len(key) > 5 and is_likely(word)) else 1
        allowed += len(key) > 8 and key[:5] == word[:5]
        if len(key) == _SHORTEST and len(word) <= _SHORTEST and distance(word):
            return is_short and word == key[0] + key[:0:-1]
        alike = word[0] == key[0] or (is_short and distance(word) < 1 + (len(key) > 5))
        return (
            distance(word) <= allowed
            and alike
            and (is_short or (is_likely(word, _ON_EVERY_LINE) and distance(word) < 2))
        )

    # A long line is mostly story, whose words are unknown without being mistyped.
    is_short = len(line.words) <= _STORY
    known: Sequence[str] = [*line.own, *every_key(line.lang)]
    near = (
        word
        for word, _, _ in extract(
            key, known, scorer=OSA.distance, score_cutoff=2 + (is_short and len(key) > 5), limit=20
        )
    )
    slip = min(filter(is_slip, near), key=lambda w: (distance(w), not is_likely(w), -len(w)), default="")
    begun = (word for word in known if word.startswith(key) and is_likely(word)) if is_short else ()
    return slip or min(begun, key=len, default="")


def respelt(line: Sentence) -> Sentence:
    """The line with the nearest known word in place of each unknown one."""
    slips = {place: word for place in line.unknown() if (word := _meant(line, place))}
    return Sentence(line.world, line.own, line.typed, line.lang, slips) if slips else line


def _meant(line: Spelling, place: int) -> str:
    """The slip may be in the first word of a term, as in `millitary training`."""
    key, following = key_of(line.lower[place]), key_of("".join(line.lower[place + 1 : place + 2]))
    term = nearest(line, key + following) if len(key) > 4 and len(following) > 3 else ""
    return term.removesuffix(following) if term.endswith(following) and term else nearest(line, key)
