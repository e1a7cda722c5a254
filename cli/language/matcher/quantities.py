"""Tokens for numbers, dice, faces, sums and lengths of time."""

import re
from collections.abc import Iterator
from contextlib import suppress

from cli.language.matcher.matching import Token
from cli.language.matcher.spelling import Spelling
from ledger import Refused
from ledger.game.core.rules.dice import final_unit, parse_duration

_DICE = r"[0-9]*d(?:[0-9]+|%)(?:[+x*-][0-9]*d?[0-9]+)*"
_SUM = rf"(?:[0-9][0-9.,]{{0,20}}|{_DICE})"
# What a word with more than digits in it can be. A group is the part that is the token's value.
_SHAPES = {
    "entry": r"#[0-9]{1,9}",
    "dice": _DICE,
    "plus": rf"\+(?:[0-9]{{1,9}}|{_DICE})",
    "minus": rf"-(?:[0-9]{{1,9}}|{_DICE})",
    "less_health": r"(-[0-9]{1,4})(?:hp|pv)",
    "metres": r"[0-9]{1,6}m",
    "times": r"[x×]([0-9]{1,7})|([0-9]{1,7})[x×]",
    "grouped": r"[0-9]{1,3}(?:[.,][0-9]{3})+",
    "face": r"[0-9]{1,3}(?:[,;/][0-9]{1,3})+",
    "out_of_most": r"([0-9]{1,3})/[0-9]{1,3}",
    "money": rf"\+?{_SUM}(?:[kmb]?cr|k)",
    "more_money": rf"\+({_SUM}(?:[kmb]?cr|k))",
    "less_money": rf"-({_SUM}(?:[kmb]?cr|k))",
}


def shapes_of(word: str) -> dict[str, str]:
    """Each kind of quantity that a word is by itself, with its value."""
    if word.isascii() and word.isdigit():
        return {kind: word for kind, most in (("number", 9), ("entry", 9), ("face", 3)) if len(word) <= most}
    has_digits = "d%" in word or any(map(str.isdigit, word))
    found = {kind: re.fullmatch(shape, word) for kind, shape in _SHAPES.items() if has_digits}
    return {kind: match[match.lastindex or 0] for kind, match in found.items() if match}


def quantities(line: Spelling, place: int, later: list[list[Token]]) -> Iterator[Token]:
    """`later` has the tokens of the places after this one."""
    word, after = line.lower[place], place + 1
    shapes = shapes_of(word)
    yield from (Token(kind, value, after) for kind, value in shapes.items())
    if "face" in shapes:
        joined = [after, *(token.end for token in line.of(after, "and"))]
        more = [t for at in joined for t in later[at] if t.kind == "faces" and "-" in t.links][:1]
        faces = ",".join([word.replace("/", ","), *(token.value for token in more)])
        yield Token("faces", faces, more[0].end if more else after)
        yield from (Token("set_total", word, total.end) for total in line.of(after, "total_word"))
    # A small number in words is a count, and a larger one may be a face.
    for number in (token for token in line.of(place, "number") if 12 < int(token.value) < 100):
        yield from (number._replace(kind=kind) for kind in ("face", "faces"))
    for total in line.of(place, "total_word"):
        yield from (Token("set_total", t.value, t.end) for t in later[total.end] if t.kind == "face")
    for sign in line.of(place, "sign"):
        for number in (token for token in later[sign.end] if token.kind == "number"):
            yield Token("plus" if sign.value == "+" else "minus", sign.value + number.value, number.end)
    ones = [] if re.match(r"d?[0-9]", "".join(line.lower[after : after + 1])) else line.of(place, "one")
    yield from (Token("number", "1", token.end) for token in ones)
    # `wait a second` asks for no time to pass.
    counts = [("1", token.end) for token in ones if not line.of(token.end, "moment")]
    counts += [(token.value, token.end) for token in line.of(place, "number")]
    if shapes or word.lstrip("+-")[:1].isdigit():
        counts.append((word, after))
    for count, end in counts:
        for unit in (token for token in later[end] if token.kind == "unit" and token.links & {"-", "of"}):
            text = count.lstrip("+-") + (unit.value if unit.value != "cr" or count[-1].isdigit() else "")
            yield Token({"+": "more_money", "-": "less_money"}.get(count[0], "money"), text, unit.end)
        for text in filter(final_unit, (count, " ".join([count, *line.lower[end : end + 1]]))):
            with suppress(Refused):
                kind = "rounds" if parse_duration(text.lstrip("+"))[1] == "r" else "duration"
                yield Token("more_time" if text[0] == "+" else kind, text.lstrip("+"), end + (text != count))
