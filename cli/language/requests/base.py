"""What the requests share."""

from dataclasses import KW_ONLY
from typing import ClassVar

from ledger.engine.fields import Encoding, EntryNumber, FilePath, Key, Prose, Url, When
from ledger.engine.value import Value

# By the words that name them on the command line. Declaring a class enters it here.
REQUESTS: dict[str, type["Request"]] = {}


class Request(Value):
    _: KW_ONLY
    # The function in `cli.commands` that answers it. Its module is imported only when it is used.
    handler: ClassVar[str]

    def __init_subclass__(cls, words: str | None = None, handler: str = "") -> None:
        super().__init_subclass__()
        if words:
            REQUESTS[words], cls.handler = cls, handler

    def reads_at_once(self) -> bool:
        """Whether it only reads the campaign and waits for nobody, so that one transaction can hold it."""
        return False


class Lookup(Request):
    def reads_at_once(self) -> bool:
        return True


class Viewing(Lookup):
    _: KW_ONLY
    at: EntryNumber | None = None
    players: bool = False


class Writing(Request):
    _: KW_ONLY
    output: FilePath | None = None
    force: bool = False

    @property
    def to_file(self) -> bool:
        return self.output not in (None, "-")


class Batch(Request):
    """Reads a file and records many entries, or none."""

    file: str
    _: KW_ONLY
    encoding: Encoding | None = None
    dry_run: bool = False
    note: Prose | None = None
    key: Key | None = None
    played_at: When | None = None
    link: Url | None = None

    def common(self) -> dict[str, str | None]:
        """The options that go to its entries."""
        return {"note": self.note, "key": self.key, "played_at": self.played_at, "link": self.link}
