"""The lines of a forum post or a note: `Label: value`, perhaps in bold, perhaps several to a line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal

from ledger.game.core.rules import terms
from ledger.importing import labels
from ledger.importing.creatures import is_stat_line
from ledger.importing.drafts import FileReading, phrase
from ledger.importing.fields import LISTS, TALLIES, Field
from ledger.importing.labels import FIGURES, field_of, is_bare_tier, is_group
from ledger.importing.sheets import Value
from ledger.importing.values import tier_of
from ledger.messages import Message

# Longer lines are treated as prose and not searched for labels.
_LONGEST_LINE = 2_000
_WORDS_IN_LABEL = 4
# Fields that may have another label in brackets after them: `Name: Ana (Player: Sam)`.
_ABOUT = ("name", "player", "class")
# Free-text fields, in which a colon or a bar does not start a new value.
_FREE = ("bio", "abilities")
# These labels may appear as bullets in a list of gear without ending the list.
_AMONG_ITEMS = ("trinket", "patch", "credits")
_NUMERIC_FIELDS: tuple[Field, ...] = (*FIGURES, *TALLIES, "armor")

_TAG = re.compile(
    r"\[/?(?:[biu*]|size|color|font|center|list|quote|spoiler|code)(?:=[^\[\]]{0,60})?\]"
    r"|</?(?:[biup]|strong|em|br) ?/?>",
    re.IGNORECASE,
)
_EMPHASIS = re.compile(r"[*`]+|(?<![^\W_])_+|(?<!_)_++(?![^\W_])")
_BULLET = re.compile(r"[\s>]*(?:[-+•*·–—▪◦‣] |\[\*\]|[0-9]{1,3}[.)] )")
_NUMBERING = re.compile(r"^[0-9]{1,3}[.)] (?=\w)")
_BETWEEN = re.compile(r"[|•·]")
_NEXT_LABEL = re.compile(r"(?:[|•·,;\t]|\s\s)([^|•·,;\t:]{1,30}):")
# Matches up to the last separator before a colon. The label is in the text after it.
_BREAK = re.compile(r".*(?:[,;(\t]|\s\s|\s[-–—/]\s|[0-9%)](?=\s+[^\W\d]))", re.DOTALL)
_BARE_FIGURE = re.compile(
    r"(?P<label>[^\W\d][^0-9,;]{0,30}?) ?"
    r"(?P<number>[0-9]{1,3}(?: ?/ ?[0-9]{1,3})?%?(?: ?\([^()]{1,40}\))?)(?:[\s,;/–—-]+|$)"
)
_NUMBER_FIRST = re.compile(r"(?P<number>[0-9]{1,3}(?: ?\([0-9]+\))?) (?P<label>[^\W\d]+)(?:\s*[,;]\s*|$)")
# An emoji before a label, and the mark of an Obsidian callout.
_ORNAMENT = re.compile(
    r"(?:^|(?<=[|•·>-])) ?(?:[\u2190-\u21ff\u2300-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]+|:[a-z_]+:) ?"
    r"|\[![a-zA-Z]+\][+-]?"
)
# `Label = 30`, `Label - 30` and `Label .... 30`.
_OTHER_SIGN = re.compile(r"(^|[,;|•·] ?|\s\s)([^\W\d][\w ]{0,30}?)(?: ?= ?| ?\.{2,} ?| [-–—] )(?=[^\s.])")
_LINK = re.compile(
    r"!\[\[([^\[\]|]{1,200})[^\[\]]{0,20}\]\]"
    r"|\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]]{1,200})\]\]|!?\[([^\[\]]{2,200})\]\([^() ]*[/.#][^() ]*\)"
)
# A label marked by bold text instead of a colon: `**Class** Marine`, or `Clase **Marine**`.
_SET_APART = re.compile(
    r"((?:^|[|•·])[\s>+-]*)(?:\*\*([^*:]{1,30})\*\* +(?=[^\s:|•·])|([^\W\d][\w ]{0,30}) (?=\*\*))"
)
# How a value began: on its label's line, or below a label with a colon, a bare label or a heading.
Opening = Literal["inline", "colon", "alone", "heading"]


def without_links(text: str) -> str:
    """Replace each link with its text, and each embedded picture with its file name."""
    return _LINK.sub(lambda link: link[1] or link[2] or link[3], text)


def plain_text(raw: str) -> str:
    """Remove Markdown and BBCode markup."""
    text = without_links(_TAG.sub("", raw))
    return _EMPHASIS.sub("", text).replace("::", ":").replace("\\", "").strip()


def _as_colon(found: re.Match[str]) -> str:
    return f"{found[1]}{found[2]}: " if field_of(found[2]) else found[0]


def _with_colon(found: re.Match[str]) -> str:
    label = found[2] or found[3]
    return f"{found[1]}{label}: " if field_of(label) not in (None, *FIGURES) else found[0]


class LineReader:
    """Reads a note line by line. Later lines may append text to a value that was already returned."""

    def __init__(self, reading: FileReading) -> None:
        self._reading = reading
        self.place = phrase("line", number=1)
        # The value that the next line may continue.
        self.last: Value | None = None
        self._opening: Opening = "inline"
        # The indent of the last label if it had a bullet, and whether an empty line has followed its text.
        self._indent = -1
        self._gap = False
        # A figure's label with no value of its own, which `Current` and `Max` lines may follow.
        self._above = ""

    def awaits(self) -> bool:
        return bool(self.last and self.last.field and not self._gap and self._opening != "inline")

    def open(self, place: Message, label: str, opening: Opening) -> list[Value]:
        """Start a value whose text is on the following lines. An empty label only ends the previous value."""
        field = field_of(label)
        self.last = Value(place, label, field) if field else None
        self._opening, self._indent, self._gap = opening, -1, False
        self._above = label if field in FIGURES else ""
        return [self.last] if self.last else []

    def read(self, place: Message, raw: str) -> list[Value]:
        """The values that begin on this line."""
        self.place, last = place, self.last
        if len(raw) > _LONGEST_LINE and not (last and last.field == "bio"):
            return [Value(place, "", None, raw)]
        line = plain_text(_SET_APART.sub(_with_colon, _ORNAMENT.sub("", raw))).lstrip(" \t>#-+•·–—▪◦‣")
        line = _OTHER_SIGN.sub(_as_colon, re.sub(r"^\[[xX]\] ", "", _NUMBERING.sub("", line)))
        if not any(map(str.isalnum, line)) or raw.lstrip().startswith("```"):
            self._gap = bool(last and last.text.strip())
            self.last = None if self._gap and self._opening == "inline" else last
            return []
        if line.startswith("[ ]"):
            # A box that is not ticked.
            return [Value(place, "", None, line)]
        bullet = _BULLET.match(raw)
        indent = len(raw) - len(raw.lstrip()) if bullet else -1
        if is_stat_line(line):
            return [*self.open(place, "", "inline"), Value(place, "", "line", line)]
        label, _, rest = line.partition(":")
        if last and last.field == "items" and indent >= 0 and rest and field_of(label) in _AMONG_ITEMS:
            return [Value(place, label, field_of(label), rest)]
        if last and self._belongs_whole(last, line, indent):
            last.text, self._gap = f"{last.text}\n{line}", False
            return []
        if is_bare_tier(label) and not rest.strip() and not (last and _is_listed(last, line)):
            return self.open(place, f"{label} skills", "alone")
        # The line below `Name:` is a name, even if it is also a label, such as Patch.
        named = (
            last and last.field in ("name", "player") and self._opening == "colon" and not last.text.strip()
        )
        if (
            ":" not in line
            and (field_of(line) or is_group(line))
            and not (named or (last and _is_listed(last, line)))
        ):
            return self.open(place, line, "alone")
        if ":" in line and self._above and field_of(f"{self._above} {line.partition(':')[0]}"):
            line = f"{self._above} {line}"
        else:
            self._above = ""
        return self._labelled(place, line, indent)

    def _belongs_whole(self, last: Value, line: str, indent: int) -> bool:
        """Whether a line is part of the list or text above it, whatever colons it has."""
        if self._opening == "inline" or last.field not in (*LISTS, "bio") or len(last.text) > 20_000:
            return False
        if 0 <= self._indent < indent:
            return True
        label = line.partition(":")[0]
        if (
            field_of(label)
            or is_group(label)
            or bare_figures(self.place, line)
            or 0 <= indent <= self._indent
        ):
            return False
        if last.field not in _FREE and any(
            map(field_of, _NEXT_LABEL.findall(re.sub(r"\([^()]*\)", "", line)))
        ):
            return False
        if self._gap:
            return indent >= 0 or (self._opening == "heading" and last.field in _FREE)
        if last.field in ("skills", "conditions"):
            return self._opening != "colon" and ":" not in line and not _BETWEEN.search(line)
        return last.field in _FREE or indent >= 0 or ":" not in line or bool(re.search(r"[0-9]d[0-9]", line))

    def _labelled(self, place: Message, line: str, indent: int) -> list[Value]:
        last = self.last if self.last and self._goes_on(self.last, line, indent) else None
        values: list[Value] = []
        label, colon, rest = line.partition(":")
        if colon and field_of(label) in _FREE and not any(map(field_of, _NEXT_LABEL.findall(rest))):
            values = [last := Value(place, label, field_of(label), rest)]
        for part in () if values else filter(str.strip, _BETWEEN.split(line)):
            self._reading.count(part.count(":"))
            found = list(_in_part(self._reading, place, part.strip(), last))
            values += (
                [value for value in found if value is not last] if found else [Value(place, "", None, part)]
            )
            last = found[-1] if found else last
            if last and last.field not in LISTS and last.text.strip():
                last = None
        for value in values:
            if value.field not in _FREE:
                value.text = _trimmed(value.text if value is last else value.text.rstrip(" \t,;("))
        if last is not self.last:
            self._opening, self._indent = "inline" if last and last.text.strip() else "colon", indent
            self._above = last.label if last and last.field in FIGURES else self._above
        self.last, self._gap = last, False
        return values

    def _goes_on(self, last: Value, line: str, indent: int) -> bool:
        """Whether a line may continue the value above it: as an item of its list, or as its missing text."""
        ending = last.text[-200:].strip()
        if last.field in LISTS:
            runs_on = not self._gap and (not ending or ending[-1] in ",;")
            return len(last.text) < 20_000 and (runs_on or indent > self._indent or _is_listed(last, line))
        return not ending and last.field is not None and (last.field not in FIGURES or line[0].isdigit())


def _is_listed(last: Value, line: str) -> bool:
    name = re.split(r"[(:+,;]", line[: labels.LONGEST])[0]
    if last.field == "skills" and is_bare_tier(name):
        return True
    return last.field in LISTS and bool(terms.known((last.field or "").removesuffix("s"), name))


def _trimmed(text: str) -> str:
    """Remove the separator before the next label. A final comma stays: it shows that a list continues."""
    text = re.sub(r" [-—/]$", "", text.rstrip(" \t(").lstrip(" \t,;"))
    return text if "(" in text else text.removesuffix(")")


def _in_part(reading: FileReading, place: Message, part: str, last: Value | None) -> Iterator[Value]:
    """The values in one part of a line. If the part continues `last`, that value is yielded first."""
    pieces = part.replace("：", ":").split(":")
    if len(pieces) == 1 and (figures := bare_figures(place, part)):
        yield from figures
        return
    current = None
    if last and (len(pieces) == 1 or _is_tier_colon(reading, last, pieces[0], pieces[1])):
        current = last
        current.text += "\n"
    for index, piece in enumerate(pieces[:-1]):
        if current and _is_inner_colon(reading, current, piece, pieces[index + 1]):
            current.text += f"{piece}:"
            continue
        if current is None:
            label, field = piece.strip(), field_of(piece)
        else:
            label, field = _label_ending(piece, current)
            current.text += piece.rstrip().removesuffix(label)
            yield from _finished(current)
        current = Value(place, label, field)
    if current:
        current.text += pieces[-1]
        yield from _finished(current)


def _finished(value: Value) -> list[Value]:
    """Split a value such as `Saves: Sanity 30, Fear 25` into its figures."""
    figures = [] if value.field else bare_figures(value.place, value.text.strip())
    # Under a label such as `Notes`, figures among other words are prose.
    return figures if figures and (is_group(value.label) or all(f.field for f in figures)) else [value]


def bare_figures(where: Message, text: str) -> list[Value]:
    """The values in `STR 35 SPD 40 Luck 3`. Empty unless at least half of them are figures of a sheet."""
    values: list[Value] = []
    group, _, rest = text.partition(" ")
    place = len(text) - len(rest.lstrip()) if is_group(group) and not field_of(group) else 0
    while len(values) < 2 * len(FIGURES):
        found = _BARE_FIGURE.match(text, place) or (_NUMBER_FIRST.match(text, place) if values else None)
        if not found:
            break
        field = terms.one_of(_NUMERIC_FIELDS, field_of(found["label"]))
        values.append(Value(where, found["label"], field, found["number"]))
        place = found.end()
    if place == len(text) and all(value.field in (*FIGURES, "armor") for value in values):
        return values
    known = sum(value.field in FIGURES for value in values)
    if place < len(text):
        # One figure and then other words is more likely a sentence.
        return [*values, Value(where, "", None, text[place:])] if known > 1 and ":" not in text else []
    return values if 2 * known >= len(values) else []


def _is_inner_colon(reading: FileReading, value: Value, before: str, after: str) -> bool:
    """Whether a colon belongs to the value, as in `Health: 9 (max: 14)` or `Notes: one fear: fire`."""
    if value.field is None:
        label, field = _label_ending(before, value)
        if field in FIGURES:
            return not after.lstrip()[:1].isdigit()
        return not (field and (label[0].isupper() or value.label.islower()))
    so_far = value.text[-labels.LONGEST :] + before
    if so_far.rfind("(") > so_far.rfind(")") and value.field not in _ABOUT:
        return True
    return _is_tier_colon(reading, value, before, after)


def _is_tier_colon(reading: FileReading, value: Value, before: str, after: str) -> bool:
    """Whether a colon joins a skill and its tier, as in `Hacking: expert` or `Expert: Hacking`."""
    if value.field != "skills":
        return False
    item = re.split(r"[,;]", before[-labels.LONGEST :])[-1].strip()
    following = re.match(r"\s*(\+ ?[0-9]+|\w*)", after[: labels.LONGEST])
    word = following[1] if following else ""
    if tier_of(reading, item.partition("(")[0].strip()) or terms.known("skill", item):
        return True
    return bool(tier_of(reading, word)) and not (word.isdigit() and _label_ending(before, value)[1])


def _label_ending(piece: str, before: Value) -> tuple[str, Field | None]:
    """The label at the end of the text between two colons. The rest is the value `before` it."""
    whole = piece.strip()
    end = whole[-labels.LONGEST :]
    broken = _BREAK.match(end)
    tail = end[broken.end() :].strip() if broken else end
    starts = [word.start() for word in re.finditer(r"\S+", tail)][-_WORDS_IN_LABEL:]
    options = [tail[start:] for start in starts]
    if before.field in ("name", "player") and options[:1] == [whole]:
        # In `Player: Max Health: 12`, Max is the player's name.
        options = [*options[1:], whole]
    for label in options:
        if field := field_of(label, before.field):
            return label, field
    return (tail if broken or not starts else tail[starts[-1] :]), None
