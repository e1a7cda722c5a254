"""The text of one labelled value."""

from __future__ import annotations

import re

from ledger.errors import Refused, excerpt
from ledger.game.campaign.rules.options import OPTIONS
from ledger.game.core.rules import terms
from ledger.game.gear.rules.armory import ARMOR
from ledger.importing import lists, loadout
from ledger.importing.drafts import FileReading, SheetDraft, refusal
from ledger.importing.fields import LISTS, NUMBERS, TALLIES, TEXTS, Field, Number
from ledger.importing.values import BLANK, NONE, take_class, take_tally, tidy, whole
from ledger.messages import Message
from ledger.words import Term

# The most characters in a list or a background.
LONGEST = 10_000
# The placeholder for a workbook cell whose formula was saved without its result.
NO_RESULT = "#FORMULA"
_PAIR = re.compile(r"(?i)(.+?) ?(?:/| out of | of | de | sobre ) ?(.+)|(.+?) ?\((?:m[aá]x\w*\.?:? ?)(.+)\)")
_MINIMUM = re.compile(r"(.+?) ?\(m[ií]n[a-z]*\.?:? ?(.+)\)", re.IGNORECASE)
# `41 (31 + 10)` and `31 + 10 = 41`. A lone number in brackets could be a maximum, or the figure itself.
_WORKED = re.compile(
    r"(?i)(?P<figure>[0-9][0-9/ %]*?) ?\((?!m[aáií][xn]|[0-9]+\))(?P<working>[^()]+)\)"
    r"|[0-9][^=]*= ?(?P<sum>[0-9]+)"
)
_LIST_READERS = {
    "skills": lists.take_skills,
    "conditions": lists.take_conditions,
    "weapons": loadout.take_weapons,
    "items": loadout.take_items,
}


def is_blank(cell: str) -> bool:
    return cell.strip().lower() in BLANK


def take(
    reading: FileReading, draft: SheetDraft, field: Field, cell: str, place: Message | None = None
) -> None:
    """Put a value on the draft, or note why it cannot be read."""
    with reading.field(draft, field, place):
        text = tidy(cell, LONGEST) if field in (*LISTS, "bio", "trinket", "patch") else tidy(cell)
        if is_blank(text):
            return
        if field == "name":
            draft.call(text)
        elif number := terms.one_of(NUMBERS, field):
            figure(draft, number, text)
        elif text.lower() in NONE:
            _nothing(draft, field)
        elif field == "class":
            take_class(draft, text)
        elif field == "armor":
            loadout.take_armor(draft, text)
        elif tally := terms.one_of(TALLIES, field):
            take_tally(reading, draft, tally, text)
        elif described := terms.one_of(TEXTS, field):
            draft.describe(described, text)
        else:
            _LIST_READERS[field](reading, draft, cell)


def _nothing(draft: SheetDraft, field: Field) -> None:
    if field == "armor":
        draft.texts.setdefault("armor", None)
        draft.numbers = {"ap": 0, "dr": 0, **draft.numbers}
    elif field == "conditions":
        draft.conditions = draft.conditions or []
    elif field == "skills":
        draft.skills = draft.skills or {}
    elif field == "weapons":
        draft.weapons = draft.weapons or {}
    elif field == "items":
        draft.all_items = True
    elif tally := terms.one_of(TALLIES, field):
        draft.tally(tally, 0)


def figure(draft: SheetDraft, field: Number, text: str) -> None:
    text = _without_working(draft, field, text)
    if field in ("wounds", "bleeding", "ap", "dr") and text.lower() in NONE:
        text = "0"
    if field == "stress" and (minimum := _MINIMUM.fullmatch(text)):
        draft.give("min_stress", whole(minimum[2]))
        text = minimum[1]
    pair = _PAIR.fullmatch(text)
    if not pair and re.fullmatch(r"[0-9]+-\w+(?:-[0-9]+)?\.?|[^\W\d]+-[0-9]+", text):
        # A spreadsheet has turned a pair such as 9/14 into a date.
        raise refusal("bad_pair", text=text)
    if not pair:
        draft.give(field, whole(text))
        return
    try:
        current, second = whole(pair[1] or pair[3]), whole(pair[2] or pair[4])
    except Refused:
        raise refusal("bad_pair", text=excerpt(text)) from None
    if field.startswith(("max_", "min_")):
        raise refusal("one_figure", text=text)
    draft.give(field, current)
    if field in ("health", "wounds"):
        draft.give("max_health" if field == "health" else "max_wounds", second)
    elif field != "stress":
        draft.leave_out("no_maximum", field=Term("field", field), text=text)
    elif second <= current and second != OPTIONS["max_stress"]:
        # The second number is too low for a maximum, so it is the minimum, as on the printed sheet.
        draft.give("min_stress", second)
        draft.warn("stress_minimum", text=text, minimum=second)
    else:
        draft.give("max_stress", second)


def _without_working(draft: SheetDraft, field: Number, text: str) -> str:
    found = _WORKED.fullmatch(text)
    if not found or found["sum"]:
        return found["sum"] if found else text
    parts = re.findall(r"[+-]?[0-9]{1,9}", found["working"].replace(" ", ""))
    if len(parts) < 2 or str(sum(map(int, parts))) != found["figure"]:
        draft.leave_out(
            "after_figure", field=Term("field", field), text=found["working"], figure=found["figure"]
        )
    return found["figure"]


def settle_armor(draft: SheetDraft) -> None:
    """Give listed armor its usual AP and DR unless the file has them. Leave out other armor with neither."""
    name = draft.texts.get("armor") or ""
    if name in ARMOR:
        draft.numbers = {"ap": ARMOR[name]["ap"], "dr": ARMOR[name]["dr"], **draft.numbers}
    elif name and not draft.numbers.keys() & {"ap", "dr"}:
        draft.leave_out("unknown_armor", text=draft.texts.pop("armor"))
