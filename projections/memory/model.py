"""What `Memory` answers with."""

from typing import Literal, NamedTuple, TypedDict

from ledger.engine.entry import Entry

SubjectKind = Literal["person", "ship", "stash", "place", "item", "condition", "word"]


class Subject(NamedTuple):
    kind: SubjectKind
    # The id of a character, a ship, a stash or a game term. For anything else, its text.
    id: str
    name: str

    @property
    def has_sheet(self) -> bool:
        return self.kind in ("person", "ship", "stash")


class Mention(NamedTuple):
    """One entry of the corrected history, as sentences."""

    entry: int
    session: int | None
    lines: list[str]


class Holder(NamedTuple):
    name: str
    number: int


class HolderJson(TypedDict):
    name: str
    count: int


class ThreadJson(TypedDict):
    entry: int
    text: str
    open: bool
    secret: bool
    about: list[str]
    closed_by: int | None
    note: str | None


class AboutJson(TypedDict):
    name: str
    kind: SubjectKind
    entries: list[int]
    holders: list[HolderJson]
    facts: list[str]
    threads: list[ThreadJson]


class Thread(NamedTuple):
    entry: int
    text: str
    open: bool
    secret: bool
    # The ids of those whom it concerns.
    about: list[str]
    # The entry that closed it, and that entry's `--note`.
    closed_by: int | None
    note: str | None

    def to_json(self) -> ThreadJson:
        return {
            "entry": self.entry,
            "text": self.text,
            "open": self.open,
            "secret": self.secret,
            "about": list(self.about),
            "closed_by": self.closed_by,
            "note": self.note,
        }


class About(NamedTuple):
    subject: Subject
    # Sentences about the subject's current state and first appearance.
    facts: list[str]
    # From the corrected history, oldest first.
    entries: list[Entry]
    # Who has the item or the Condition now.
    holders: list[Holder]
    threads: list[Thread]
    # Whether only the earliest and the latest entries were read, and those between were skipped.
    is_cut: bool = False

    def to_json(self) -> AboutJson:
        return {
            "name": self.subject.name,
            "kind": self.subject.kind,
            "entries": [entry.number for entry in self.entries],
            "holders": [{"name": name, "count": count} for name, count in self.holders],
            "facts": list(self.facts),
            "threads": [thread.to_json() for thread in self.threads],
        }
