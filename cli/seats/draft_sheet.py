"""An unfinished character's sheet, as the player and the Warden read it."""

from contextlib import suppress

from cli.seats.interview import Interview
from ledger import Refused
from ledger.game.core.model.character import Sheet
from ledger.game.core.rules.skills import NEW_CHARACTER
from ledger.game.core.rules.terms import item_term
from ledger.words import term

# A label and its text.
Fact = tuple[str, str]


def figures(interview: Interview) -> list[Fact]:
    """The Stats, Saves and Health, once they have been rolled."""
    return [
        (term(interview.lang, "field", field.removeprefix("max_")), str(interview.figure(field)))
        for field in NEW_CHARACTER
        if field in interview.totals
    ]


def facts(interview: Interview) -> list[Fact]:
    """The rest of the sheet so far. Gear is shown as the ledger parsed it, not as it was typed."""
    lang, answers, class_ = interview.lang, interview.answers, interview.class_
    granted = interview.view.world.rules["classes"][class_]["skills"] if class_ else []
    known = {
        "name": answers.get("name"),
        "pronouns": answers.get("pronouns"),
        "player": answers.get("player"),
        "class": class_ and term(lang, "class", class_),
        "skills": ", ".join(term(lang, "skill", skill) for skill in (*granted, *interview.skills)),
    }
    if interview.kit("loadout") is not None:
        # Any refusal is reported later, when the character is sent or admitted.
        with suppress(Refused):
            known |= _belongings(interview.sheet(), lang)
    known |= {"trinket": interview.kit("trinket"), "patch": interview.kit("patch")}
    return [(term(lang, "field", field), text) for field, text in known.items() if text]


def _belongings(sheet: Sheet, lang: str) -> dict[str, str]:
    items = [
        term(lang, *item_term(id)) + (f" ×{stock['count']}" if stock["count"] > 1 else "")
        for id, stock in sheet.get("items", {}).items()
        if stock["count"] > 1 or id not in (sheet["armor"], *sheet["weapons"])
    ]
    return {
        "armor": term(lang, "armor", sheet["armor"]) if sheet["armor"] else "",
        "weapons": ", ".join(
            f"{term(lang, 'weapon', id)} {w['damage']}" for id, w in sheet["weapons"].items()
        ),
        "items": ", ".join(items),
        "credits": f"{sheet['credits']}cr" if "credits" in sheet else "",
    }
