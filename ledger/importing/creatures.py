"""The fields that are read differently for a creature, mostly by the stat line reader."""

from __future__ import annotations

import re
from typing import Literal

from ledger import limits
from ledger.errors import Refused, excerpt
from ledger.game.characters.rules.stat_line import HIGHEST_AP, LONGEST, read_stat_line
from ledger.game.characters.rules.stat_line_attacks import Attacks
from ledger.game.core.rules.terms import SAVES
from ledger.game.gear.rules.armory import StatLine
from ledger.importing import cells, hidden, loadout
from ledger.importing.drafts import SheetDraft, refusal
from ledger.importing.fields import Field
from ledger.importing.values import facts_of, tidy

# The fields that `take` reads.
FIELDS: tuple[Field, ...] = ("line", "wounds", "armor", "weapons", "abilities", "skills")
# Fields that a creature lacks. Its background is among them, because players could read it on the sheet.
LACKED: tuple[Field, ...] = ("strength", "speed", "intellect", *SAVES, "stress", "min_stress", "class", "bio")
# Fields that only a creature has.
ONLY: tuple[Field, ...] = ("instinct", "loyalty", "abilities")

_FROM_A_LINE: tuple[Literal["combat", "instinct", "loyalty", "ap", "dr", "max_wounds", "max_health"], ...] = (
    "combat", "instinct", "loyalty", "ap", "dr", "max_wounds", "max_health"
)  # fmt: skip
_SHORT_FIGURE = re.compile(r"(?<!\w)([CIWH]|COM|INST) ?: ?[0-9—–X?-]")
_TITLE = re.compile(
    r"(?:[0-9]+ ?[x×]? )?([^\[:;(0-9]{1,60}?)(?: ?[x×(]+[0-9]+\)?)?"
    r"[ :.—–-]*\[?(?=(?:[CIWH]|COM|INST) ?:)"
)


def is_stat_line(text: str) -> bool:
    labels = set(_SHORT_FIGURE.findall(text))
    is_short = len(labels) > 1 and labels != {"COM", "INST"}
    return is_short and bool(labels & {"C", "I", "INST"}) and _SHORT_FIGURE.split(text)[0].count(":") < 2


def name_in(line: str) -> str:
    """The name in `6 Guards [C:35 I:30]`."""
    return found[1] if (found := _TITLE.match(hidden.untagged(line))) else ""


def is_ability(text: str) -> bool:
    """Whether text without a known label is an ability: it mentions dice or a Save."""
    return bool(re.search(r"(?i)\b(?:[0-9]*d[0-9]+|save|salvaci[oó]n)\b", text))


def take(draft: SheetDraft, field: Field, text: str) -> None:
    if field == "line":
        text = hidden.untagged(text)
        title = _TITLE.match(text)
        _take_line(draft, read_stat_line(text[title.end() :] if title else text))
        draft.count = read_stat_line(text).get("count", 1)
        if not 1 <= draft.count <= limits.ALIKE:
            count, draft.count = draft.count, 1
            raise refusal("alike", count=count, limit=limits.ALIKE)
    elif field == "wounds" and "/" not in text and text.strip():
        # On a creature, a single Wounds figure is the maximum.
        _take_line(draft, read_stat_line(f"I:— W:{tidy(text)}"))
    elif cells.is_blank(text):
        return
    elif field == "wounds":
        cells.figure(draft, field, tidy(text))
    elif field == "armor":
        loadout.take_armor(draft, tidy(text))
        if "%" in text or (text.strip().isdigit() and draft.numbers["ap"] > HIGHEST_AP):
            raise Refused("stat_line_armor_save", text=excerpt(text.strip()))
    elif field == "weapons":
        attacks = Attacks()
        for piece in re.split(r"[;\n]", text):
            attacks.read(tidy(piece, LONGEST))
        _take_line(draft, {"weapons": attacks.weapons, "abilities": attacks.abilities})
    else:
        draft.abilities += filter(None, (tidy(line, cells.LONGEST) for line in text.split("\n")))


def _take_line(draft: SheetDraft, line: StatLine) -> None:
    no_wounds = "assumed_wounds" in line or "invulnerable" in line
    for field in _FROM_A_LINE:
        if (value := line.get(field)) is not None and not (field == "max_wounds" and no_wounds):
            draft.give(field, value)
    for id, weapon in line.get("weapons", {}).items():
        draft.add_weapon(id, facts_of(weapon, id))
    draft.abilities += line.get("abilities", ())
    draft.hidden |= any(hidden.in_value("", ability) for ability in line.get("abilities", ()))
    draft.invulnerable |= "invulnerable" in line
