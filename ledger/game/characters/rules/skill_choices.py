"""Which skills a new character may still choose."""

from __future__ import annotations

from collections.abc import Collection
from functools import cache

from ledger.game.core.rules.skills import PREREQUISITES, SKILLS, TIERS, CharacterClass, lacks_prerequisite


class SkillChoices:
    """A skill may be chosen before its prerequisite, if the class has a pick left for the prerequisite."""

    def __init__(self, class_: CharacterClass) -> None:
        self._class = class_
        self._can_finish = cache(self._search)

    def can_finish(self, chosen: Collection[str]) -> bool:
        """Whether these skills are all or part of a legal choice."""
        return self._can_finish(frozenset(chosen))

    def offered(self, chosen: Collection[str]) -> list[str]:
        """The skills to choose from next. It is empty once the choice is complete."""
        return [skill for skill in self._next(frozenset(chosen)) if self.can_finish({*chosen, skill})]

    def _room(self, chosen: frozenset[str]) -> list[list[int]]:
        """For each of the class's `picks` that `chosen` fits in, how many skills of each tier are left."""
        tiers = [SKILLS[skill] for skill in chosen]
        left = [
            [count - tiers.count(tier) for tier, count in zip(TIERS, picks, strict=True)]
            for picks in self._class["picks"]
        ]
        return [counts for counts in left if min(counts) >= 0]

    def _lacking(self, chosen: frozenset[str]) -> list[str]:
        known = {*self._class["skills"], *chosen}
        return sorted(skill for skill in chosen if lacks_prerequisite(skill, known))

    def _next(self, chosen: frozenset[str]) -> list[str]:
        """The skills to try next: a missing prerequisite, or else any of the highest tier still open."""
        if lacking := self._lacking(chosen):
            return PREREQUISITES[lacking[0]]
        left = [[tier for tier, n in zip(TIERS, counts, strict=True) if n] for counts in self._room(chosen)]
        highest = {tiers[-1] for tiers in left if tiers} if all(left) else set()
        known = {*self._class["skills"], *chosen}
        return [skill for skill, tier in SKILLS.items() if tier in highest and skill not in known]

    def _search(self, chosen: frozenset[str]) -> bool:
        room = self._room(chosen)
        if not room:
            return False
        if not self._lacking(chosen) and not all(map(any, room)):
            return True
        return any(self._can_finish(chosen | {skill}) for skill in self._next(chosen))
