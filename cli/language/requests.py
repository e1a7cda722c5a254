"""The commands that are not recorded themselves, declared as the recording ones are."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import Annotated, ClassVar

from ledger.engine.fields import (
    Encoding,
    EntryNumber,
    FilePath,
    Holds,
    Key,
    NewName,
    Prose,
    RollName,
    SkillName,
    Url,
    When,
    Who,
)
from ledger.engine.value import Value

# By the words that name them on the command line. Declaring a class enters it here.
REQUESTS: dict[str, type[Request]] = {}
_CHATS = ("discord", "markdown", "bbcode")


class Request(Value):
    _: KW_ONLY
    # The function in `cli.commands` that answers it. Its module is imported only when it is used.
    handler: ClassVar[str]

    def __init_subclass__(cls, words: str | None = None, handler: str = "") -> None:
        super().__init_subclass__()
        if words:
            REQUESTS[words], cls.handler = cls, handler

    def reads_at_once(self) -> bool:
        """Whether one read transaction can hold all of it."""
        return isinstance(self, Lookup)


class Lookup(Request):
    """It only reads the campaign, and waits for nobody."""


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


class ShowSheet(Viewing, Writing, words="sheet", handler="sheets.show_sheet"):
    who: Who
    _: KW_ONLY
    format: Annotated[str, Holds("word", words=("text", "html"))] | None = None


class ShowCrew(Viewing, words="crew", handler="sheets.show_crew"):
    _: KW_ONLY
    all: bool = False
    ships: bool = False
    fight: bool = False
    format: Annotated[str, Holds("word", words=_CHATS)] = "text"


class ShowOwed(Viewing, words="owed", handler="sheets.show_owed"):
    who: Who | None = None
    _: KW_ONLY
    format: Annotated[str, Holds("word", words=_CHATS)] = "text"


class ShowAccounts(Viewing, words="accounts", handler="accounts.show_accounts"):
    who: Who | None = None


class ShowCounters(Viewing, words="counter list", handler="sheets.show_counters"): ...


class ShowRules(Viewing, words="rules show", handler="sheets.show_rules"): ...


class ShowLog(Viewing, words="log", handler="log.show_log"):
    who: Who | None = None
    _: KW_ONLY
    session: int | None = None
    kind: Annotated[str, Holds("term", terms=("topic",))] | None = None
    grep: Annotated[str, Holds("text", "WORDS")] | None = None
    last: int | None = None


class ShowEntry(Lookup, words="show", handler="history.show_entry"):
    entry: EntryNumber
    _: KW_ONLY
    players: bool = False


class Replay(Request, words="replay", handler="history.replay"):
    _: KW_ONLY
    session: int | None = None
    from_: EntryNumber | None = None
    to: EntryNumber | None = None
    step: bool = False
    players: bool = False

    def reads_at_once(self) -> bool:
        return not self.step


class ShowStats(Viewing, words="stats", handler="statistics.show_stats"):
    who: Who | None = None
    _: KW_ONLY
    session: int | None = None


class ShowOdds(Viewing, words="odds", handler="statistics.show_odds"):
    who: Who
    stat: RollName
    _: KW_ONLY
    skill: SkillName | None = None
    adv: bool = False
    dis: bool = False
    mod: int = 0
    straight: bool = False
    by: Who | None = None


class Preview(Lookup, words="preview", handler="preview.preview"):
    line: Annotated[str, Holds("text", "LINE")]
    _: KW_ONLY
    secrets: bool = False


class ShowAbout(Viewing, words="about", handler="memory.show_about"):
    subject: Annotated[str, Holds("text", "SUBJECT")]
    words: Annotated[Sequence[str], Holds("text", "WORDS")] = ()
    _: KW_ONLY
    all: bool = False


class ShowThreads(Viewing, words="threads", handler="memory.show_threads"):
    _: KW_ONLY
    all: bool = False


class RunAudit(Request, words="audit", handler="trust.run_audit"):
    _: KW_ONLY
    session: int | None = None
    against: Annotated[str, Holds("word", words=("book",))] | None = None
    discretion: bool = False


class Verify(Request, words="verify", handler="trust.run_verify"):
    _: KW_ONLY
    checkpoint: Sequence[Annotated[str, Holds("word", "TOKEN")]] = ()
    extends: FilePath | None = None


class ShowCheckpoint(Lookup, words="checkpoint", handler="trust.show_checkpoint"): ...


class WriteVerifier(Writing, words="verifier", handler="files.write_verifier"): ...


class Export(Writing, words="export", handler="files.write_export"):
    _: KW_ONLY
    format: Annotated[str, Holds("word", words=("jsonl", "csv"))] = "jsonl"
    output: FilePath | None = None
    warden: bool = False
    as_: Who | None = None
    salvage: bool = False
    separator: str | None = None


class WriteRecap(Lookup, Writing, words="recap", handler="recap.write_recap"):
    who: Who | None = None
    _: KW_ONLY
    session: int | None = None
    format: Annotated[str, Holds("word", words=(*_CHATS, "obsidian", "html"))] | None = None
    output: FilePath | None = None
    full: bool = False
    warden: bool = False
    brief: bool = False


class Post(Request, words="post", handler="post.post"):
    _: KW_ONLY
    from_: int | None = None
    follow: bool = False
    recap: bool = False
    session: int | None = None


class RunBot(Request, words="bot", handler="bot.run_bot"): ...


class Backup(Request, words="backup", handler="files.backup"):
    file: str
    _: KW_ONLY
    force: bool = False


class Restore(Request, words="restore", handler="files.restore"):
    file: str


class Merge(Request, words="merge", handler="merge.merge_copy"):
    file: str
    _: KW_ONLY
    accept: bool = False


class Rebuild(Request, words="rebuild", handler="files.rebuild"): ...


class Import(Batch, words="import", handler="importing.import_characters"):
    _: KW_ONLY
    update: bool = False
    hidden: bool = False


class Run(Batch, words="run", handler="script.run_file"):
    _: KW_ONLY
    again: bool = False


class Demo(Request, words="demo", handler="demo.demo"):
    folder: str | None = None


class Help(Request, words="help", handler="help.explain"):
    topic: Annotated[str, Holds("command")] | None = None
    word: str | None = None


class Completion(Request, words="completion", handler="completion.print_script"):
    shell: Annotated[str, Holds("word", words=("bash", "zsh", "fish"))] | None = None


class Listening(Request):
    _: KW_ONLY
    lan: bool = False
    port: int | None = None
    host: Annotated[str, Holds("word", "NAME")] | None = None


class Play(Listening, words="play", handler="play.play"):
    _: KW_ONLY
    encoding: Encoding | None = None
    serve: bool = False
    bot: bool = False


class Serve(Listening, words="serve", handler="serve.serve"): ...


class ListSeats(Request, words="seats list", handler="serve.list_seats"): ...


class FreeSeat(Request, words="seats free", handler="serve.free_seat"):
    who: Who


class Admit(Request, words="seats admit", handler="newcomers.admit"):
    name: NewName | None = None


class Decline(Request, words="seats decline", handler="newcomers.decline"):
    name: NewName | None = None


class ResetSeats(Request, words="seats reset", handler="serve.reset_seats"): ...
