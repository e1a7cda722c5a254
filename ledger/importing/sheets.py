"""Turning labelled values into drafts. Text, tables and nested data all pass through here."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from ledger import limits
from ledger.game.core.rules import terms
from ledger.game.core.rules.skills import CLASSES
from ledger.game.core.rules.terms import SAVES, STATS
from ledger.importing import cells, creatures, hidden
from ledger.importing.drafts import CHARACTERS, REQUIRED, FileReading, SheetDraft, apart, refusal, some
from ledger.importing.fields import LISTS, NUMBERS, Field, Text
from ledger.importing.labels import is_bare_tier, tier_in
from ledger.importing.values import tidy
from ledger.messages import Message
from ledger.words import Term, comparable

_EPITHET = re.compile(r" [-–—|·] |, | \(|: ")
# Read the name first, because faults quote it, and items last, as they may repeat weapons and armor.
_ORDER = {"name": -1, "items": 1}
_PRONOUNS = re.compile(r"(?i)(?:s?he|they|it|[ée]l|ell[ae])(?: ?/ ?\w{2,6}){1,2}|él|ell[ae]")
# The most values to look through for one sheet.
_LONGEST_SHEET = 100
_TAKEN = re.compile(r"\b(?:cur|actual|taken|sufrid|recibid)")


@dataclass(eq=False)
class Heading:
    """A section of a file. Its title may be a character's name."""

    title: str
    level: int = 0


@dataclass
class Value:
    place: Message
    # Empty for words that have no label.
    label: str
    # None if the label names no sheet field.
    field: Field | None
    text: str = ""
    # The sections that contain the value, outermost first.
    under: tuple[Heading, ...] = ()
    # Set under a caption or key that hides its creatures.
    hidden: bool = False

    def __str__(self) -> str:
        text = ", ".join(filter(None, (line.strip(" \t,;") for line in self.text[:200].split("\n"))))
        return f"{self.label}: {text}" if self.label else text


def fields_in(values: Iterable[Value]) -> set[Field]:
    return {value.field for value in values if value.field and not cells.is_blank(value.text)}


def is_creature(fields: set[Field]) -> bool:
    return "line" in fields or ("instinct" in fields and not fields >= set(SAVES))


def is_whole(fields: set[Field]) -> bool:
    """Whether the fields make a character. One required figure may be missing, and is reported later."""
    return is_creature(fields) or len(fields & set(REQUIRED)) >= len(REQUIRED) - 1


def is_sheet(fields: set[Field]) -> bool:
    return is_whole(fields) or ("name" in fields and len(fields & set(NUMBERS)) > 1)


def read_sheets(reading: FileReading, values: Sequence[Value], title: str = "") -> None:
    """Split values into characters and read each. `title` is the title of the whole file."""
    if "name" not in fields_in(values):
        values = _with_classes_as_labels(values)
    if not title and "name" not in fields_in(values) and not any(value.under for value in values):
        _take_titles(values)
    crewed = {value.under for value in values if value.field in SAVES}
    for value in values:
        # A stat line on a player character's sheet is of a pet or a hireling, and starts no sheet.
        value.field = None if value.field == "line" and value.under in crewed else value.field
    sheets = _split(reading, [value for value in values if value.text.strip(" \t\n,;")])
    whole = [is_whole(fields_in(sheet)) for sheet in sheets]
    for sheet in sheets:
        fields = fields_in(sheet)
        if fields and (not any(whole) or is_sheet(fields) or not _heading_of(sheet)):
            read_sheet(reading, sheet, (title if sum(whole) < 2 else "") or _heading_of(sheet))
        else:
            # A section that is not a character, such as the ship.
            reading.unread += map(str, sheet)


def _with_classes_as_labels(values: Sequence[Value]) -> list[Value]:
    """Read `Android: Tally Nine` as a name and a class, unless a heading names that character."""
    named = [v for v in values if not v.field and terms.known("class", v.label) and _is_name(v.text)]
    under = Counter(value.under for value in named)
    pairs = {
        id(value): [replace(value, field="name"), replace(value, field="class", text=value.label)]
        for value in named
        if not value.under or under[value.under] > 1
    }
    return [each for value in values for each in pairs.get(id(value), [value])]


def _take_titles(values: Sequence[Value]) -> None:
    """Treat a line of a few capitalised words as a heading, if a whole sheet follows it."""
    starts = [index for index, value in enumerate(values) if not value.label and _is_name(value.text)]
    end = len(values)
    for start in reversed(starts[-CHARACTERS:]):
        if is_whole(fields_in(values[start : min(end, start + _LONGEST_SHEET)])):
            heading = Heading(values[start].text.strip())
            for value in values[start:end]:
                value.under = (heading,)
            end = start


def _is_name(text: str) -> bool:
    text = hidden.untagged(text)
    words = re.split(r" [-–—] |, | \(", text)[0].split()
    capitalised = all(word.lstrip("\"“«'")[:1].isupper() for word in words[:1] + words[-1:])
    is_keyword = terms.known("class", text) or hidden.is_switch(text)
    return 0 < len(words) < 6 and capitalised and text[-1] not in ".!?" and not is_keyword


def _shared(one: tuple[Heading, ...], other: tuple[Heading, ...]) -> tuple[Heading, ...]:
    return tuple(
        pair[0] for pair in takewhile(lambda pair: pair[0] is pair[1], zip(one, other, strict=False))
    )


def _heading_of(sheet: Sequence[Value]) -> str:
    """The innermost heading that all of a sheet's values are under, or else the first value's heading."""
    paths = [value.under for value in sheet if value.field and value.under] or [()]
    return next((part.title for part in reversed(_shared(paths[0], paths[-1]) or paths[0]) if part.title), "")


def _split(reading: FileReading, values: Sequence[Value]) -> list[list[Value]]:
    """Split values into sheets. A new one begins at another name, or a field repeated under a new heading."""
    sheets: list[list[Value]] = [[]]
    # Fields that precede the first name. When one of them repeats, the next sheet has begun.
    above: set[Field] | None = None
    seen: dict[Field, Value] = {}
    for value in values:
        if value.field == "name" and above is None:
            above = {field for field, other in seen.items() if other.under == value.under}
        rivals = (*NUMBERS, "line") if value.field == "line" else ("line",) * (value.field in NUMBERS)
        earlier = next((seen[field] for field in seen if field == value.field or field in rivals), None)
        if earlier and value.field not in LISTS and _is_another(value, earlier, seen, above or set()):
            if len(sheets) == CHARACTERS:
                raise reading.too_much("characters", CHARACTERS)
            moved = _lead_in(sheets[-1], value, earlier)
            del sheets[-1][len(sheets[-1]) - len(moved) :]
            sheets.append(moved)
            seen = {other.field: other for other in moved if other.field}
        sheets[-1].append(value)
        if value.field:
            seen[value.field] = value
    return sheets


def _lead_in(sheet: list[Value], first: Value, earlier: Value) -> list[Value]:
    """The values at the end of `sheet` that belong to the next sheet, in which `first` is."""
    own = first.under[len(_shared(first.under, earlier.under)) :][:1]

    def belongs_to_next(value: Value) -> bool:
        return bool(own and own[0] in value.under) or (value.hidden and first.hidden and not earlier.hidden)

    return list(takewhile(belongs_to_next, reversed(sheet)))[::-1]


def _is_another(value: Value, earlier: Value, seen: dict[Field, Value], above: set[Field]) -> bool:
    shared = _shared(value.under, earlier.under)
    if "line" in (value.field, earlier.field) or shared not in (value.under, earlier.under):
        return True
    if value.under != earlier.under and comparable(value.text) == comparable(earlier.text):
        # The body of the note repeats its front matter.
        return False
    return "name" in seen and value.field in ("name", *above)


def read_sheet(reading: FileReading, values: Sequence[Value], title: str = "") -> None:
    """Read one character. `title` is its name if no value is labelled as a name."""
    _settle_tier_labels(values)
    fields = fields_in(values)
    known = sorted(((v.field, v) for v in values if v.field), key=lambda pair: _ORDER.get(pair[0], 0))
    draft = reading.begin(known[0][1].place, is_creature(fields))
    unread = [value for value in values if not value.field and not cells.is_blank(value.text)]
    if draft.creature:
        draft.hidden = reading.all_hidden or hidden.in_heading(reading.tab) or _says_hidden(values, title)
        unread = [value for value in unread if not hidden.is_switch(value.label or value.text)]
    if "name" not in fields:
        with reading.field(draft, "name"):
            own = (creatures.name_in(value.text) for field, value in known if field == "line")
            _take_title(draft, next(own, "") or title, fields)
    for field, value in known:
        if cells.NO_RESULT in value.text:
            with reading.field(draft, field, value.place):
                raise refusal("no_result")
        elif draft.creature and field in creatures.FIELDS:
            with reading.field(draft, field, value.place):
                creatures.take(draft, field, value.text)
        elif _has_place(draft, value):
            tier = tier_in(value.label) if field == "skills" else None
            cells.take(reading, draft, field, f"{tier}: {value.text}" if tier else value.text, value.place)
        elif not cells.is_blank(value.text):
            unread.append(value)
    # A class or pronouns without a label count only above the Stats. Lower down they may be part of a story.
    top = list(takewhile(lambda value: value.field not in STATS, values))
    bare = [v for v in top if not (v.label or v.field) and _take_bare(draft, v.text.strip(), fields)]
    unread = [value for value in unread if value not in bare]
    _leave_out(reading, draft, unread, title if "name" not in fields else draft.name)
    cells.settle_armor(draft)
    if not any(_TAKEN.search(comparable(value.label)) for field, value in known if field == "wounds"):
        _settle_wounds(draft)
    reading.finish(draft)
    reading.add_alike(draft)


def _settle_tier_labels(values: Sequence[Value]) -> None:
    """`Trained` and `Master` label skills only if a listed skill is among them: `Master: Bob` is a person."""
    tiers = [value for value in values if is_bare_tier(value.label)]
    names = (name for value in tiers for name in re.split(r"[\n,;(+]| and | y ", value.text[: cells.LONGEST]))
    are_skills = any(terms.known("skill", name) for name in names)
    for value in tiers:
        value.field = "skills" if are_skills else None


def _says_hidden(values: Sequence[Value], title: str) -> bool:
    headings = {title, *(part.title for value in values for part in value.under)}
    return any(map(hidden.in_heading, headings)) or any(
        value.hidden or hidden.in_value(value.label, value.text) for value in values
    )


def _has_place(draft: SheetDraft, value: Value) -> bool:
    if draft.creature:
        return value.field not in creatures.LACKED
    # The previous edition's Hits mean Wounds only on a creature's sheet.
    return value.field not in creatures.ONLY and comparable(value.label) != "hits"


def _leave_out(reading: FileReading, draft: SheetDraft, values: Sequence[Value], title: str) -> None:
    labelled = []
    for value in values:
        if not value.label and comparable(value.text) in (comparable(title), comparable(draft.name)):
            continue
        if draft.creature and creatures.is_ability(value.text):
            draft.abilities.append(tidy(f"{value.label}: {value.text}".removeprefix(": "), cells.LONGEST))
        elif value.label:
            labelled.append(str(value))
        else:
            reading.unread.append(str(value))
    if labelled:
        draft.leave_out("labels", labels=apart(labelled))


def _take_title(draft: SheetDraft, title: str, fields: set[Field]) -> None:
    """Take the name from a title such as `Ana Prieto — la guardia` or `Ana (Marine)`."""
    name, *rest = _EPITHET.split(hidden.untagged(title) if draft.creature else title, 4)
    draft.call(tidy(name))
    epithets = [epithet.strip(" )") for epithet in rest]
    if others := [epithet for epithet in epithets if not _take_bare(draft, epithet, fields)]:
        draft.leave_out("epithet", text=some(others))


def _take_bare(draft: SheetDraft, text: str, fields: set[Field]) -> bool:
    """Take unlabelled text as the class or pronouns, and return whether it was either."""
    class_ = terms.known("class", text[: limits.NAME])
    if draft.creature or not (class_ or _PRONOUNS.fullmatch(text)):
        return False
    field: Text = "class" if class_ else "pronouns"
    return field not in fields and draft.texts.setdefault(field, class_ or text) == (class_ or text)


def _settle_wounds(draft: SheetDraft) -> None:
    """Read a lone Wounds figure that equals the class's maximum as that maximum, as new sheets print it."""
    class_ = terms.one_of(CLASSES, draft.texts.get("class"))
    numbers = draft.numbers
    if class_ and "max_wounds" not in numbers and numbers.get("wounds") == CLASSES[class_]["max_wounds"]:
        numbers["max_wounds"] = numbers.pop("wounds")
        draft.warn("wounds_maximum", wounds=numbers["max_wounds"], class_=Term("class", class_))
