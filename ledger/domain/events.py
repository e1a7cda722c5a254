"""Events: the closed table of topics, and the one shape that they share.

An event either tells something or assigns one value, from `before` to `after`. That is all a fold
needs, so loading a sheet runs no rule, and any event can be reversed.
"""

from __future__ import annotations

from typing import Any, NamedTuple

HIDDEN = "hidden/"
CAMPAIGN = "campaign"
# In place of a field's name: the event names its field, or it carries the whole state.
NAMED = "*"
WHOLE = "**"

Data = dict[str, Any]


class Event(NamedTuple):
    """One fact about one aggregate. `data` must be treated as read-only."""

    originator_id: str
    originator_version: int
    topic: str
    data: Data

    @property
    def hidden(self) -> bool:
        return self.originator_id.startswith(HIDDEN)

    @property
    def who(self) -> str | None:
        """The id of the character that it is about, if any."""
        id = self.originator_id.removeprefix(HIDDEN)
        return id if is_character(id) else self.data.get("of")

    def fact(self) -> list[Any]:
        """The event without its place in a stream, as a correction retells it."""
        return [self.originator_id, self.topic, self.data]

    @property
    def retold(self) -> list[Event]:
        """For a correction's marker, the events that now stand for the entry that it names."""
        return [Event(id, 0, topic, data) for id, topic, data in self.data.get("events", ())]


def is_character(id: str) -> bool:
    return id[:1] == "c" and id != CAMPAIGN


class Schema(NamedTuple):
    field: str | None
    required: frozenset[str]
    allowed: frozenset[str]


def _tells(required: str, optional: str = "", field: str | None = None) -> Schema:
    return Schema(field, frozenset(required.split()), frozenset(f"{required} {optional}".split()))


def _assigns(field: str, required: str = "", optional: str = "") -> Schema:
    named = "field" if field == NAMED else ""
    return _tells(f"before after {named} {required}", f"cause by {optional}", field)


_ROLL = "dice source"
_MODES = "mode adv dis set_aside spent of"
_CHECK = _tells(
    f"{_ROLL} stat base target kept outcome",
    f"{_MODES} skill bonus no_bonus mod doomed rolled reason purpose cost",
)

TOPICS: dict[str, Schema] = {
    "campaign.created": _tells("state", field=WHOLE),
    "session.started": _assigns("session"),
    "session.ended": _assigns("session"),
    "rule.changed": _assigns("rules", "key"),
    "time.passed": _assigns("waited"),
    "round.passed": _assigns("round"),
    "note.written": _tells("text", "of"),
    "character.added": _tells("state", field=WHOLE),
    "character.revealed": _tells("state", field=WHOLE),
    "character.moved": _assigns("place"),
    "dice.rolled": _tells(f"{_ROLL} expr total for", "mode totals adv dis set_aside cause bonus"),
    "check.rolled": _CHECK,
    "save.rolled": _CHECK,
    "panic.rolled": _tells(f"{_ROLL} kept stress panicked", f"{_MODES} row"),
    "panic.suffered": _tells("row id", f"{_ROLL} name text"),
    "wound.rolled": _tells(f"{_ROLL} wound_type row id severity", "mode name text"),
    "death_save.rolled": _tells(f"{_ROLL} row id", "name text"),
    "stress.changed": _assigns("stress", "amount", "overflow"),
    "attack.made": _tells("foe weapon", "range metres gap reason"),
    "damage.taken": _tells(
        "amount dr ap through",
        "cover cover_dr cover_destroyed anti_armor direct wound_type range metres gap cause by critical",
    ),
    "armor.destroyed": _assigns("ap"),
    "health.changed": _assigns("health"),
    "wound.taken": _assigns("wounds"),
    "wound.healed": _assigns("wounds"),
    "status.changed": _assigns("status"),
    "sheet.changed": _assigns(NAMED),
    "sheet.set": _assigns(NAMED),
    "skill.changed": _assigns("skills", "key"),
    "weapon.changed": _assigns("weapons", "key"),
    "condition.added": _assigns("conditions", "key"),
    "condition.timed": _assigns("conditions", "key"),
    "condition.removed": _assigns("conditions", "key"),
    "owed.called": _assigns("owed", "key"),
    "owed.settled": _assigns("owed", "key"),
    "owed.waived": _assigns("owed", "key"),
    "owed.dropped": _assigns("owed", "key"),
    "warden.reminded": _tells("about", "id"),
    "secret.revealed": _tells("secret entries"),
    "entry.undone": _tells("entry", "reason"),
    "entry.voided": _tells("entry", "reason"),
    "entry.amended": _tells("entry events", "command read reason"),
    "entry.retold": _tells("entry events"),
    "ruling.questioned": _tells("entry why", "of roll played would"),
    "sheet.corrected": _assigns(NAMED, optional="key"),
    "campaign.corrected": _assigns(NAMED, optional="key"),
}

CHECKS = ("check.rolled", "save.rolled")
RULINGS = (*CHECKS, "panic.rolled")
# The kinds of owed roll that those answer, each of which is also the command that settles it.
RULING_KINDS = ("check", "save", "panic")
MARKERS = ("entry.undone", "entry.voided", "entry.amended", "entry.retold")
