"""Lists as people write them: skills and Conditions, and the items of any list."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from ledger.errors import Refused, excerpt
from ledger.game.core.rules import terms
from ledger.game.core.rules.skills import SKILLS
from ledger.game.core.rules.terms import Tier
from ledger.importing.drafts import FileReading, SheetDraft, refusal
from ledger.importing.labels import tier_in
from ledger.importing.values import BLANK, NONE, tidy, tier_of, whole
from ledger.words import Term

_LONGEST_ITEM = 1_000
# A separator inside brackets belongs to its item, and so does the comma of 1,000.
_ITEM = re.compile(r"(?:\([^()\n]{0,200}\)|(?<=[0-9]),(?=[0-9]{3}(?![0-9d]))|[^,;\n])+")
_AND = re.compile(r"(?:^| )(?:and|y|e|&) (?![^()]*\))")
_TIER_AFTER = re.compile(r"[(\[:]| [-–—] |\+")
_FOR_ALL = re.compile(
    r"(?i)(?:^| ?[(\[:–—-] ?)(?:(?:all|both|each|tod[oa]s|amb[oa]s) (?:at |a )?([+\w]+)"
    r"|((?:entrenad|expert|maestr)[oa])s)[)\]]?$|^[(\[]([+\w]+)[)\]]$"
)


def items_in(reading: FileReading, cell: str, kind: str) -> Iterator[str]:
    """The items of `A, B and C`. An `and` may be part of a name, so it splits only beside a known term."""
    for line in cell.split("\n"):
        items = _ITEM.findall(line)
        reading.count(len(items))
        for item in items:
            text = tidy(item, _LONGEST_ITEM).strip(" .•-")
            parts = [part for part in _AND.split(text) if part]
            closing = len(items) > 1 and item is items[-1] and kind == "item"
            listed = any(terms.known(kind, re.split(r"[(\[:+]", part)[0]) for part in parts)
            # In `Command and Control: expert`, the `and` is part of a custom skill's name.
            is_own = bool(parts) and ":" in parts[-1] and not terms.known(kind, parts[-1].partition(":")[0])
            if closing or (listed and not is_own):
                yield from parts
            elif text := re.sub(r"^(?:and|y|e|&) ", "", text):
                yield text


def take_skills(reading: FileReading, draft: SheetDraft, cell: str) -> None:
    # `Trained: Art, Botany; Expert: Hacking` names each tier once, and so does `Art, Botany (all trained)`.
    heading = None
    found: list[tuple[str, Tier | None]] = []
    for item in items_in(reading, cell, "skill"):
        while (start := item.partition(":"))[1] and (tier := _heading(reading, start[0])):
            heading, item = tier, start[2].strip()
        closing = _FOR_ALL.search(item)
        shared = tier_of(reading, closing[1] or closing[2] or closing[3]) if closing else None
        if closing and shared:
            item = item[: closing.start()].strip()
        if item.lower() in NONE:
            draft.skills = draft.skills or {}
        elif item.lower() not in BLANK:
            name, tier = _skill_and_tier(reading, item)
            if tier and (item[-1] in ")]" or _AND.search(cell)):
                # In `Cooking, Poker (trained)` the tier also serves the earlier skills that have none.
                found = [(other, own or (tier if _is_own(other) else None)) for other, own in found]
            found.append((name, tier or heading))
        if shared:
            found = [(name, tier or shared) for name, tier in found]
    for name, tier in found:
        skill = terms.known("skill", name)
        tier = tier or SKILLS.get(skill or "")
        if tier is None:
            near = _similar_skills(name)
            raise refusal("nearest_skill" if near else "unknown_skill", text=excerpt(name), options=near)
        draft.add_skill(skill or name, tier)


@lru_cache(maxsize=1_024)
def _is_own(name: str) -> bool:
    """Whether a skill is neither listed nor a likely misspelling of one that is."""
    return not get_close_matches(terms.plain(name), terms.spellings("skill"), 1, 0.8)


def _heading(reading: FileReading, text: str) -> Tier | None:
    return tier_of(reading, text.partition("(")[0].strip()) or tier_in(text)


def _skill_and_tier(reading: FileReading, item: str) -> tuple[str, Tier | None]:
    mark = _TIER_AFTER.search(item, 1)
    if mark is None:
        name, _, last = item.rpartition(" ")
        tier = tier_of(reading, last) if name else None
        return (name, tier) if tier else (item, None)
    name = item[: mark.start()].strip()
    listed = SKILLS.get(terms.known("skill", name) or "")
    initial = re.fullmatch(r"[(\[]([a-z])[)\]]", item[mark.start() :].lower())
    # `(E)` may be Expert or Entrenada, so an initial only confirms the tier of the list.
    if initial and any(word[0] == initial[1] for word, id in terms.spellings("tier").items() if id == listed):
        return name, listed
    words = re.findall(r"[0-9.]+|[^\W\d]+", item[mark.start() :])
    tiers = {tier_of(reading, word) for word in words if terms.known("field", word) != "skills"}
    if len(tiers) != 1 or None in tiers or "-" in item[mark.end() :]:
        bonuses = [f"+{bonus}" for bonus in sorted(reading.tiers)]
        raise refusal("bad_tier", text=excerpt(item), name=excerpt(name), bonuses=bonuses)
    return name, tiers.pop()


def _similar_skills(name: str) -> object:
    try:
        return [Term("skill", terms.pick("skill", name))]
    except Refused as why:
        return why.fields["options"] if why.key == "error.nearest_term" else []


def take_conditions(reading: FileReading, draft: SheetDraft, cell: str) -> None:
    for item in items_in(reading, cell, "condition"):
        name, _, last = item.rpartition(" ")
        if terms.known("condition", name) == "bleeding":
            draft.give("bleeding", whole(last.strip("()")))
        elif terms.known("condition", item) in (None, "bleeding"):
            draft.leave_out("unknown_condition", text=excerpt(item))
        else:
            draft.add_condition(item)
