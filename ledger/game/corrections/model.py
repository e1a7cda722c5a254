"""What `undo`, `void` and `amend` append: a marker, doubts about later entries, and restated fields."""

from typing import Literal, NotRequired, TypedDict

from ledger.engine.stored_command import StoredCommand, WordMeanings
from ledger.engine.topics import NAMED, FieldChange, event

CORRECTIONS = ("undo", "void", "amend")

# An event without its place in a stream: the stream, the topic and the data.
Fact = tuple[str, str, dict[str, object]]
Doubt = Literal[
    "refused",
    "newly_owed",
    "no_longer_owed",
    "not_called_for",
    "other_group",
    "other_mode",
    "other_outcome",
    "other_owed",
]


class Marker(TypedDict):
    """The base of the events that say which entry is corrected."""

    entry: int


@event("entry.undone")
class EntryUndone(Marker):
    reason: NotRequired[str]


@event("entry.voided")
class EntryVoided(Marker):
    reason: NotRequired[str]


@event("entry.retold")
class EntryRetold(Marker):
    """The new events of a later entry that comes out differently after a correction."""

    events: list[Fact]


class Replacement(TypedDict, total=False):
    command: StoredCommand
    read: WordMeanings
    reason: str


@event("entry.amended")
class EntryAmended(EntryRetold, Replacement):
    pass


class Question(TypedDict):
    why: Doubt
    # Who rolled, the roll's topic, its outcome as played, and the outcome that it would now have.
    of: NotRequired[str]
    roll: NotRequired[str]
    played: NotRequired[str]
    would: NotRequired[str]


@event("ruling.questioned")
class RulingQuestioned(Question):
    """A later ruling stands as it was played, but is in doubt."""

    entry: int


class FieldCorrected(FieldChange):
    key: NotRequired[str]


@event("sheet.corrected", NAMED)
class SheetCorrected(FieldCorrected):
    pass


@event("campaign.corrected", NAMED)
class CampaignCorrected(FieldCorrected):
    pass
