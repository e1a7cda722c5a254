"""What one command works with: the campaign, the language and the screen."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from cli.language.requests import Viewing
from cli.terminal.screen import Screen
from ledger import Ledger, LedgerError, Refused
from ledger.application import store_at
from ledger.errors import StorageTrouble
from ledger.game.core.rules import terms
from ledger.history.batches import Progress
from ledger.messages import Message
from ledger.store.sqlite import is_database
from ledger.words import say
from projections.view import View

if TYPE_CHECKING:
    from pathlib import Path

    from cli.language.requests import Replay
    from ledger.history.fingerprint import Fingerprint

FILE_NAME = "campaign.mledger"
# The worker processes for a long campaign. Each takes about 40 MB and, on PostgreSQL, a connection.
PROCESSES = min(os.cpu_count() or 1, 8)


class Context:
    def __init__(self, out: Screen, err: Screen, carry_out: Callable[[Context, Sequence[str]], int]) -> None:
        self.out = out
        self.err = err
        # Runs one line, for commands that contain lines of their own, such as a script.
        self.carry_out = carry_out
        self.campaign: str | None = None
        self.chosen_lang: str | None = None
        self.json = False
        self.dry_run = False
        # The prefix of a suggested command. It is empty in the prompt.
        self.program = "mledger "
        # Inside a script or the prompt, whose campaign is already chosen.
        self.nested = False
        # Whether players may see the screen. True in the prompt, until `board secrets`.
        self.shared_screen = False
        self.script: Fingerprint | None = None
        # In a script, the output files that are put in place when it commits.
        self.pending_files: ExitStack | None = None
        # The drafts made for each output file. Only those that wait for a script to commit still exist.
        self.drafts: dict[Path, list[Path]] = {}
        self._watched = False
        self._ledger: Ledger | None = None
        self._campaign_lang: str | None = None

    # ---- the campaign

    def named_place(self) -> str | None:
        place = self.campaign if self.campaign is not None else os.environ.get("MLEDGER_CAMPAIGN") or None
        return place and os.path.expanduser(place)

    def place(self) -> str:
        """Where the campaign is."""
        if (named := self.named_place()) is not None:
            return os.path.join(named, FILE_NAME) if os.path.isdir(named) else named
        here = folder = os.getcwd()
        while not os.path.exists(os.path.join(folder, FILE_NAME)):
            if os.path.dirname(folder) == folder:
                raise Refused("no_campaign")
            folder = os.path.dirname(folder)
        return FILE_NAME if folder == here else os.path.join(folder, FILE_NAME)

    def new_place(self) -> str:
        """Where a new campaign goes."""
        return FILE_NAME if self.named_place() is None else self.place()

    @property
    def ledger(self) -> Ledger:
        if self._ledger is None:
            self._ledger = Ledger(store_at(self.place(), PROCESSES, check=False))
        return self._ledger

    def for_players(self, request: Viewing | Replay) -> bool:
        """Whether to answer from the players' view.

        On a shared screen that is the default, unless the request names its subject or asks for secrets.
        """
        given = vars(request)
        named = not given.keys().isdisjoint(("who", "subject", "grep"))
        asked = named or terms.known("topic", given.get("kind", "")) == "secret"
        # Piped JSON is read by a program, so the shared screen does not matter.
        if request.players or asked or not self.shared_screen or (self.json and not self.interactive):
            return request.players
        if self.interactive and not self.json:
            self.out.line(self.say("players_listing"), "detail")
        return True

    def view_for(self, request: Viewing) -> View:
        view = View(self.ledger, request.at, self.for_players(request))
        if request.at is not None and not self.json:
            self.out.line(self.say("as_of", entry=request.at), "detail")
        return view

    def view_if_any(self) -> View | None:
        """The Warden's view, or None if no campaign can be read. Tab completion must work either way."""
        try:
            view = View(self.ledger)
            return view if view.world else None
        except LedgerError:
            return None

    def close(self) -> None:
        if self._ledger is not None:
            self._ledger.close()
            self._ledger = None

    # ---- words

    @property
    def asked_lang(self) -> str | None:
        return self.chosen_lang or terms.known("language", os.environ.get("MLEDGER_LANG", "")[:2])

    @property
    def lang(self) -> str:
        if asked := self.asked_lang:
            return asked
        if self._campaign_lang is None:
            try:
                self._campaign_lang = self.ledger.lang()
            except (LedgerError, OSError):
                self._campaign_lang = "en"
        return self._campaign_lang

    def speak(self, lang: str) -> None:
        """Set the campaign's language without opening the campaign."""
        self._campaign_lang = lang

    def say(self, key: str, /, **fields: object) -> str:
        return say(self.lang, key if "." in key else f"cli.{key}", **fields)

    def answer(self, value: object, text: str, tone: str = "") -> None:
        if self.json:
            self.out.json(value)
        else:
            self.out.line(text, tone)

    def complain(self, error: Message) -> None:
        if isinstance(error, StorageTrouble) and self._ledger is None and self._campaign_lang is None:
            self.speak("en")
        for line in error.text(self.lang).split("\n"):
            self.err.line(line)

    @property
    def interactive(self) -> bool:
        return (
            self.script is None
            and sys.stdin is not None
            and sys.stdin.isatty()
            and self.out.width is not None
        )

    @property
    def moves_cursor(self) -> bool:
        return self.interactive and os.environ.get("TERM") not in ("dumb", "unknown")

    # ---- files

    @contextmanager
    def output(self, name: str | Path, backup: bool = False) -> Iterator[Path]:
        """Yield a draft file, which atomically replaces `name` at the end, or when a script commits.

        It never replaces the open campaign, and only a `backup` may replace another campaign.
        """
        from ledger.store.files import drafted, expanded

        path = expanded(name)
        campaign = expanded(str(path).removesuffix("-wal").removesuffix("-shm"))
        may_be_copy = backup and campaign == path
        if os.path.isfile(campaign) and (
            self._is_open(campaign) or (is_database(campaign) and not may_be_copy)
        ):
            raise Refused("cli.would_overwrite", path=path)
        with ExitStack() as stack:
            yield stack.enter_context(drafted(path, replace=True))
            if self.pending_files is not None:
                self.pending_files.push(stack.pop_all())

    def _is_open(self, path: Path) -> bool:
        try:
            place = self.place()
        except Refused:
            return False
        return os.path.isfile(place) and os.path.samefile(place, path)

    @contextmanager
    def progress(self, total: int | None = None) -> Iterator[Progress | None]:
        """Yield a function to call with the count of work done, or None if no progress bar can be shown."""
        if self.err.width is None or self._watched or os.environ.get("TERM") == "dumb":
            yield None
            return
        from cli.terminal.progress import progress_bar

        # Avoid `self.lang`, which would open the campaign: the work may be about to report it as damaged.
        label = say(self.asked_lang or self._campaign_lang or "en", "cli.working")
        self._watched = True
        try:
            with progress_bar(label, total) as bar:
                yield bar
        finally:
            self._watched = False
