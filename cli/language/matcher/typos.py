"""Words that were run together, mistyped, or written as a dice bot wants them."""

import re
from collections.abc import Sequence

from cli.language.matcher.quantities import shapes_of
from cli.language.matcher.tokens import Sentence
from cli.language.matcher.vocabulary import every_key, key_of
from ledger.words import comparable

_BOT_HABITS = {
    r"(?<!\S)(?:[!/@](?=\w)|[/–—🎲](?: |$))|(?<!\S)\+(?=[^\W\d]{3})": "",
    # `Ana.stress -= 1`.
    r"([+-])= ?|(?<=[^\W\d]{2})\.(?=[^\W\d]{2})": r" \1",
    r"&&": "&",
    r"(?<=[^\W\d])([+-])\1(?!\S)": r" \g<1>1",
    r"\[([^\W\d]{4}[^]]*)\]|\[\[([^]]+)\]\]|\*\*([^*]+)\*\*": r"\1\2\3",
    # The lower or the higher of two rolls is kept.
    r"2d100kl1?\b": "[+]",
    r"2d100kh1?\b": "[-]",
    # In `2d10 (3+5) = 8` and `[58] Total: 58`, the faces in brackets only explain the total.
    r"(?i)[(\[][0-9]+(?:[+,] ?[0-9]+)*[)\]] (?==|total|result)|= [0-9]+(?:\+[0-9]+)+ (?==)": "",
}
_PIECES = r"(?i)[0-9]*d[0-9]+|\[[+-]\]|[+-]?[0-9]+(?:[.,][0-9]{3})*|[^\W\d_]+(?:['’][^\W\d_]+)?|[+=]"
# When a typo is as near to several words, these are likelier than the rest.
_ON_EVERY_LINE = {"name", "counter", "stat", "stress", "damage"}
_LIKELY = {*_ON_EVERY_LINE, "everyone", "item", "skill", "condition", "undo", "fuel", "time_unit", "unit"}
_SHORTEST, _LONGEST, _STORY = 3, 30, 9


def parted(line: Sentence) -> list[str]:
    """The line without a dice bot's marks, and with digits parted from letters: `tres+1stress`."""
    text, words = " ".join(_verb_first(line)), list[str]()
    for habit, plainer in _BOT_HABITS.items():
        text = re.sub(habit, plainer, text)
    for typed in text.split():
        word = comparable(typed).strip("(),.;:")
        whole = line.meanings(key_of(word)) or shapes_of(word) or re.fullmatch(r"\+?[0-9]+[a-z]|.{31,}", word)
        # Slash commands name their values, as in `target:Crawler`.
        label, _, value = typed.partition(":")
        may_label = not line.meanings(key_of(label)) or (words and value[:1].isalpha())
        *pieces, last = re.findall(_PIECES, value if value and label[2:] and may_label else typed) or [typed]
        parts = not whole and re.search(r"[0-9+=]|\w[:,]\w", word)
        words += [*pieces, last + "," * typed.endswith((",", ";"))] if parts else [typed]
    # Parting would take the mark from a question, and the colons from a stat line.
    is_kept = line.asks or ("stat_line" in line.kinds and text.count(":") > 1)
    return _without_target(line, words) if words and not is_kept else list(line.typed)


def _verb_first(line: Sentence) -> Sequence[str]:
    """`a Ana le curan 3` as `le curan a Ana 3`. Spanish may put whom it is done to before the verb."""
    for token in (token for token in line.tokens[0] if token.kind == "name" and "to" in token.links):
        whom, rest = line.typed[: token.end], line.typed[token.end :]
        if rest[2:] and line.looks("fronted", rest[0]):
            return [*rest[:2], *whom, *rest[2:]]
    return line.typed


def _without_target(line: Sentence, words: list[str]) -> list[str]:
    """Forums and bots write a roll beside the Stat that it is against: `Speed 37 vs. 12`."""
    named = [s for s in line.world.sheets() if set(comparable(s["name"]).split()) & set(line.lower)]
    targets = {str(dict(sheet).get(stat)) for sheet in named for stat in line.values("stat")}
    for at in range(1, len(words) - 1):
        pair = [words[at - 1], words[at + 1].strip(",.)")]
        faces = [number for number in pair if number not in targets]
        if key_of(words[at]) in ("vs", "versus", "contra") and "".join(pair).isdigit() and len(faces) == 1:
            return [*words[: at - 1], *faces, *words[at + 2 :]]
    return words


def _sound(word: str) -> str:
    """Spanish spellings that sound alike come out the same."""
    return word.replace("qu", "k").translate(str.maketrans("vzkjy", "bscgi", "h"))


def nearest(line: Sentence, key: str) -> str:
    """The known spelling that `key` is a slip for, or nothing."""
    if not _SHORTEST <= len(key) <= _LONGEST:
        return ""
    # Imported late, because it takes longer to load than most lines take to read.
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    # A long line is mostly story, whose words are unknown without being mistyped.
    is_short, known = len(line.words) <= _STORY, [*line.own, *every_key(line.lang)]
    near = extract(key, known, scorer=OSA.distance, score_cutoff=3 if len(key) > 5 else 2, limit=20)
    slips = []
    for word, distance, _ in near:
        distance = min(distance, OSA.distance(_sound(key), _sound(word))) if line.lang == "es" else distance
        kinds = {meaning.kind for meaning in line.meanings(word)}
        if not is_short:
            allowed = int(bool(kinds & _ON_EVERY_LINE) and word[0] == key[0])
        elif len(key) == _SHORTEST >= len(word):
            allowed = word == key[0] + key[:0:-1]
        elif word[0] != key[0]:
            allowed = len(key) > 5
        else:
            allowed = 1 + (len(key) > 7 or (len(key) > 5 and bool(kinds & _LIKELY)))
            allowed += len(key) > 8 and key[:5] == word[:5]
        slips += [(distance, not kinds & _LIKELY, -len(word), word)] if distance <= allowed else []
    begun = (word for word in known if is_short and word.startswith(key))
    likely = (word for word in begun if any(meaning.kind in _LIKELY for meaning in line.meanings(word)))
    return min(slips, key=lambda slip: slip[:3])[-1] if slips else min(likely, key=len, default="")


def likeliest(lines: Sequence[Sentence]) -> Sentence:
    """The line with its typos mended, in the language that knows most of its words."""

    def strangeness(line: Sentence) -> float:
        # A field's name is known in every language, so it is less of a sign than another word.
        borrowed = sum({token.kind for token in tokens} == {"field"} for tokens in line.spelt)
        return len(line.unknown()) * 2 + len(line.respelt) + borrowed / 2

    most = min(len(line.unknown()) for line in lines) + (len(lines[0].words) < 6)
    return min((respelt(line) for line in lines if len(line.unknown()) <= most), key=strangeness)


def respelt(line: Sentence) -> Sentence:
    """The line with the nearest known word, or the two that were run together, for each unknown one."""
    words, slips, unknown = list[str](), dict[int, str](), line.unknown()
    for place, typed in enumerate(line.typed):
        meant = _meant(line, place) if place in unknown else []
        slips |= dict(enumerate(meant, len(words)))
        words += meant if meant[1:] else [typed]
    return line.reworded(words, slips) if slips else line


def _meant(line: Sentence, place: int) -> list[str]:
    key, following = key_of(line.lower[place]), key_of("".join(line.lower[place + 1 : place + 2]))
    # The slip may be in the first word of a term, as in `millitary training`.
    term = nearest(line, key + following) if len(key) > 4 and len(following) > 3 else ""
    slip = term.removesuffix(following) if term.endswith(following) and term else nearest(line, key)
    is_two = len(line.words) <= _STORY and abs(len(slip) - len(key)) > 1
    cuts = range(2 - key.startswith("a"), min(len(key), _LONGEST) - 1) if is_two else ()
    halves = ([key[:cut], key[cut:]] for cut in cuts if line.meanings(key[:cut]) and line.meanings(key[cut:]))
    return next(halves, slip.split())
