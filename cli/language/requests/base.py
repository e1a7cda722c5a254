"""What the requests share."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import ClassVar

from ledger.domain.registry import Registry
from ledger.domain.value import Value

# The words that name the requests on the command line, by the module that declares them.
HOMES = {
    "playing": ("play", "serve", "seats list", "seats free", "seats reset"),
    "reading": (
        "sheet", "crew", "owed", "accounts", "counter list", "rules show", "log", "show", "replay", "stats",
        "odds",
    ),
    "sharing": ("export", "recap", "post"),
    "trust": ("audit", "verify", "checkpoint", "verifier"),
    "upkeep": ("backup", "restore", "merge", "rebuild", "import", "run", "demo", "help", "completion"),
}  # fmt: skip
REQUESTS: Registry[type[Request]] = Registry("cli.language.requests", HOMES)


class Request(Value):
    # The function in `cli.commands` that answers it. Its module is imported only when it is used.
    handler: ClassVar[str]

    def __init_subclass__(cls, words: str | None = None, handler: str = "") -> None:
        super().__init_subclass__()
        if words:
            REQUESTS[words], cls.handler = cls, handler

    def reads_at_once(self) -> bool:
        """Whether it only reads the campaign and waits for nobody, so that one transaction can hold it."""
        return False


class Reading(Request):
    def reads_at_once(self) -> bool:
        return True


class Viewing(Reading):
    _: KW_ONLY
    at: int | None = None
    players: bool = False


class Writing(Request):
    _: KW_ONLY
    output: str | None = None
    force: bool = False

    @property
    def to_file(self) -> bool:
        return self.output not in (None, "-")


class Batch(Request):
    """Reads a file and records many entries, or none."""

    file: str
    _: KW_ONLY
    encoding: str | None = None
    dry_run: bool = False
    note: str | None = None
    key: str | None = None
    played_at: str | None = None
    link: str | None = None

    def common(self) -> dict[str, str | None]:
        """The options that go to its entries."""
        return {"note": self.note, "key": self.key, "played_at": self.played_at, "link": self.link}
