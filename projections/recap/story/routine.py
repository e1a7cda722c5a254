"""The Checks and Saves that no beat tells, in one sentence."""

from collections import Counter

from ledger.game.core.rules.checks import SUCCESSES
from projections.recap.story.draft import BeatDraft
from projections.recap.wording import Wording


class Routine:
    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self._rolls: Counter[str] = Counter()
        self._passed: Counter[str] = Counter()
        self._secret = False

    def count(self, draft: BeatDraft, cast: frozenset[str] | None) -> None:
        for event in (event for entry in draft.thread for event in entry.events):
            if (check := event.check) and event.who and (cast is None or event.who in cast):
                self._rolls[event.who] += 1
                self._passed[event.who] += check["outcome"] in SUCCESSES
                self._secret |= draft.secret

    def told(self) -> str | None:
        say, name = self.wording.say, self.wording.name
        rolls, passed = self._rolls.total(), self._passed.total()
        if not rolls:
            return None
        share = "all" if passed == rolls else "some" if passed else "none"
        key = f"routine.{share}.one" if rolls == 1 else f"routine.{share}"
        names = [name(id) for id in self._rolls]
        if names[2:] and all(map(self.wording.is_crew, self._rolls)):
            names = [say("crew")]
        plural = len(names) > 1 or (len(self._rolls) == 1 and self.wording.is_group(*self._rolls))
        told = say("routine", names=names, does=say(key, plural, passed=passed, rolls=rolls))
        if len(self._rolls) > 1:
            own = (
                say("tally", name=name(id), passed=self._passed[id], rolls=n) for id, n in self._rolls.items()
            )
            told += f" ({'; '.join(own)})"
        return f"{say('secret')} {told}" if self._secret else told
