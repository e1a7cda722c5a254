"""The classes of a rules file. A class from the book keeps any value that the file leaves out."""

from __future__ import annotations

from typing import cast

from ledger import limits
from ledger.errors import Refused, excerpt
from ledger.game.campaign.rules import file_values
from ledger.game.campaign.rules.file_values import Checks, at, number
from ledger.game.characters.rules.skill_choices import SkillChoices
from ledger.game.core.rules import terms
from ledger.game.core.rules.skills import CLASSES, MAX_WOUNDS, SKILLS, TIERS, CharacterClass

# The lowest Save is 12, so two modifiers can never take a Stat or Save below zero.
_MODIFIER = number(-12, 100)
_MOST_CHOSEN = 6
_PLAIN: CharacterClass = {"modifiers": {}, "max_wounds": MAX_WOUNDS, "skills": [], "picks": [[0, 0, 0]]}


def _modifiers(value: object) -> dict[str, int]:
    found = {}
    for name, amount in file_values.keys(value, (), None).items():
        with at(excerpt(name)):
            found[terms.pick("field", name, terms.STATS_AND_SAVES)] = _MODIFIER(amount)
    return found


def _skills(value: object) -> list[str]:
    listed = [] if value == [] else file_values.as_list(value)
    return list(dict.fromkeys(terms.pick("skill", str(name), SKILLS) for name in listed))


def _picks(value: object) -> list[list[int]]:
    picks = []
    for choice in file_values.as_list(value):
        given = file_values.keys(choice, (), None).items()
        counts = {terms.pick("tier", name): number(0, _MOST_CHOSEN)(count) for name, count in given}
        number(0, _MOST_CHOSEN)(sum(counts.values()))
        if (pick := [counts.get(tier, 0) for tier in TIERS]) not in picks:
            picks.append(pick)
    return picks


def character_class(name: str, value: object) -> tuple[str, CharacterClass]:
    id = terms.known("class", name) or name
    allowed: Checks = {
        "modifiers": _modifiers,
        "one_stat": _MODIFIER,
        "max_wounds": number(1, limits.WOUNDS),
        "skills": _skills,
        "picks": _picks,
    }
    row = cast(CharacterClass, {**CLASSES.get(id, _PLAIN), **file_values.checked(value, {}, allowed)})
    if not all(SkillChoices({**row, "picks": [pick]}).can_finish(()) for pick in row["picks"]):
        raise Refused("rules_picks")
    return id, row
