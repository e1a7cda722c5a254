"""Figures that the ledger accepts, but that a Warden should look at twice."""

from __future__ import annotations

from ledger.game.campaign.rules.options import Rules
from ledger.game.core.model.character import Sheet
from ledger.game.core.rules import terms
from ledger.game.core.rules.skills import SKILLS, lacks_prerequisite
from ledger.game.core.rules.tables import PANIC
from ledger.game.core.rules.terms import ROLLABLE
from ledger.importing.drafts import SheetDraft, apart, some
from ledger.importing.fields import Number
from ledger.importing.steps import abilities_of
from ledger.words import Term

# A new character has no Stat under 17 and no Save under 12.
_LOWEST = 11
_HIGHEST: dict[Number, int] = {"max_health": 50, "max_wounds": 6, "ap": 20, "dr": 10}
_PASSING = {e["id"] for row in PANIC for e in row["effects"] if e["do"] == "condition" and "for" in e}


def doubt_figures(draft: SheetDraft, rules: Rules) -> None:
    fields = draft.numbers
    if low := [Term("field", field) for field in ROLLABLE if fields.get(field, _LOWEST) < _LOWEST]:
        draft.warn("low", fields=low)
    for field, highest in (dict.fromkeys(ROLLABLE, 99) | _HIGHEST).items():
        if fields.get(field, 0) > highest and not draft.creature:
            draft.warn("high", field=Term("field", field), value=fields[field])
    if fields.get("health") == 0:
        draft.warn("no_health")
    if fields.get("max_stress", rules["max_stress"]) != rules["max_stress"]:
        draft.leave_out("max_stress", value=fields["max_stress"], rule=rules["max_stress"])


def doubt_sheet(draft: SheetDraft, before: Sheet | None, sheet: Sheet) -> None:
    """Warn about doubtful things that the import adds to a sheet, compared with `before`."""
    if draft.numbers.get("wounds") == sheet["max_wounds"]:
        draft.warn("last_wound")
    new = sorted(sheet["skills"].keys() - (before["skills"] if before else ()))
    if own := [skill for skill in new if skill not in SKILLS]:
        draft.warn("own_skills", skills=some(own))
    if unkept := [text for text in abilities_of(draft) if text not in sheet.get("abilities", ())]:
        draft.leave_out("abilities", abilities=apart(unkept))
    # Drop the "unknown weapon" remark for a weapon that the campaign's own list turned out to have.
    armed = {terms.plain(id) for id in sheet["weapons"]}
    draft.remarks[:] = [
        remark
        for remark in draft.remarks
        if remark.id != "unknown_weapon" or terms.plain(str(remark.fields["weapon"])) not in armed
    ]
    if unfounded := [Term("skill", skill) for skill in new if lacks_prerequisite(skill, sheet["skills"])]:
        draft.warn("prerequisites", skills=unfounded)
    added = sheet["conditions"].keys() - (before["conditions"] if before else ())
    for id in sorted({sheet["conditions"][key]["id"] for key in added} & _PASSING):
        draft.warn("no_duration", condition=Term("condition", id))
