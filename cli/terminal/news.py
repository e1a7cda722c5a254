"""Telling the Warden what happens away from their keyboard: entries, joins and the server's troubles."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from cli.seats.applications import Application, Applications
from cli.seats.authors import is_players
from cli.seats.draft_sheet import Fact
from cli.seats.register import Claim, Register
from cli.seats.watcher import Watcher
from cli.terminal.context import Context
from cli.terminal.entries import lead_of, print_lines
from ledger import Ledger, LedgerError
from ledger.game.core.model.character import OwedCalled, WardenReminded
from projections.telling.command_lines import name_in, quoted
from projections.view import View

if TYPE_CHECKING:
    from cli.serve.server import Serving

# The most entries told at once.
_LATEST = 12
_LONELY_SECONDS = 90

Printing = Callable[[], None]


def print_application(
    ctx: Context, application: Application, sheet: list[Fact], has_key: bool = False
) -> None:
    name = application.name
    admit, decline = (
        f"{ctx.program}{name_in(ctx.lang, command)} {quoted(name)}"
        for command in ("seats admit", "seats decline")
    )
    ctx.out.line(ctx.say("cli.new.waits", name=name), "title")
    *choices, numbers, dice = (f"{label}: {text}" for label, text in sheet)
    for line in (" · ".join(choices), numbers, dice):
        ctx.out.line(line, lead="  ")
    key = "cli.new.admit_key" if has_key else "cli.new.admit_line"
    ctx.out.line(ctx.say(key, name=name, admit=admit, decline=decline), "owed")


class News:
    def __init__(
        self, ctx: Context, ledger: Ledger, serving: Serving | None = None, lan: bool = False
    ) -> None:
        self._ctx, self._ledger, self._serving = ctx, ledger, serving
        self._register = Register(ledger)
        self._watcher = Watcher(ledger, self._register)
        self._advice_at = time.monotonic() + _LONELY_SECONDS if lan else None
        self._trouble = ""
        # The claim that was announced last, and whether a prompt has a key that grants it.
        self.claim: Claim | None = None
        self.has_key = False
        # The new characters that have been announced, and the one that the prompt's key admits.
        self._announced: list[Application] = []
        self.application: Application | None = None
        self._started = False
        self._watcher.changed()
        with ledger.reading():
            view = View(ledger, players=True)
            self._entry, self._head = view.at, ledger.head()
            self._seated = self._seats(view)

    def gather(self, others: bool = True) -> list[Printing] | None:
        """What there is to print, or None if nothing has changed.

        Entries from other terminals are included, because `undo` and a bare face act on the latest entries.
        Without `others`, only the players' entries are.
        """
        news = self._from_server()
        # Always look the first time, because a claim may have been waiting before this terminal opened.
        started, self._started = self._started, True
        if not self._watcher.changed() and started:
            return news or None
        # A campaign that is out of reach is reported by the next line or request that needs it.
        with suppress(LedgerError), self._ledger.reading():
            view = View(self._ledger, players=True)
            news += (
                self._joins(view) + self._entries(view, others) + self._claims(view) + self._applications()
            )
        return news

    def admit(self) -> None:
        application, self.application = self.application, None
        try:
            if application:
                entry = Applications(self._ledger).admit(application).entry
                with self._ledger.reading():
                    teller = View(self._ledger).teller(self._ctx.lang)
                    # The Warden has just read the sheet, so only what needs attention is told.
                    notable = [event for event in entry.events if event.kind in (OwedCalled, WardenReminded)]
                    print_lines(self._ctx, entry.number, [teller.entry(entry)[0], *teller.events(notable)])
                if self._entry == entry.number - 1:
                    self._entry, self._head = entry.number, entry.head
        except LedgerError as error:
            self._ctx.complain(error)

    def _applications(self) -> list[Printing]:
        """Announce waiting characters.

        If a key admits them, announce one at a time so that it is unambiguous.
        """
        applications = Applications(self._ledger)
        waiting = applications.waiting()[: 1 if self.has_key else None]
        new = [application for application in waiting if application not in self._announced]
        self._announced, self.application = waiting, next(iter(waiting), None)
        lang = self._ctx.lang
        return [
            partial(print_application, self._ctx, one, applications.summary(one, lang), self.has_key)
            for one in new
        ]

    def grant_claim(self) -> None:
        claim, self.claim = self.claim, None
        try:
            if claim:
                self._register.grant(claim)
        except LedgerError as error:
            self._ctx.complain(error)

    def _claims(self, view: View) -> list[Printing]:
        """Announce only the latest claim, so that the key that grants it is unambiguous.

        The others follow later.
        """
        seating, before = self._register.read(), self.claim
        taken = seating.taken(view)
        self.claim = next((claim for claim in reversed(seating.claims) if claim.character in taken), None)
        if self.claim is None or self.claim == before:
            return []
        name = view.name(self.claim.character)
        line = f"{self._ctx.program}{name_in(self._ctx.lang, 'seats free')} {quoted(name or '')}"
        key = "serve.claimed_key" if self.has_key else "serve.claimed"
        return [self._line(key, "owed", name=name, code=self.claim.code, line=line)]

    def _line(self, key: str, tone: str, **fields: object) -> Printing:
        return partial(self._ctx.out.line, self._ctx.say(key, **fields), tone)

    def _from_server(self) -> list[Printing]:
        news: list[Printing] = []
        while self._serving and not self._serving.troubles.empty():
            if self._trouble != (text := self._serving.troubles.get().text(self._ctx.lang)):
                self._trouble = text
                news.append(self._line("serve.trouble", "alarm", why=text))
        if self._serving and self._advice_at and time.monotonic() > self._advice_at:
            self._advice_at = None
            news += [] if self._serving.routes.visited else [self._line("serve.nobody_came", "owed")]
        return news

    def _seats(self, view: View) -> dict[str, str]:
        """By token, the name of the seat's character."""
        with suppress(LedgerError):
            return {
                seat.token: sheet["name"]
                for seat in self._register.read().seats
                if (sheet := seat.sheet(view))
            }
        return {}

    def _joins(self, view: View) -> list[Printing]:
        before, now = self._seated, self._seats(view)
        self._seated = now
        left = [name for name in before.values() if name not in now.values()]
        return [
            *(self._line("serve.left", "detail", name=name) for name in left),
            *(self._line("serve.joined", "good", name=now[token]) for token in now if token not in before),
        ]

    def _entries(self, view: View, others: bool) -> list[Printing]:
        ctx, teller = self._ctx, view.teller(self._ctx.lang)
        known, head = self._entry, self._head
        self._entry, self._head = view.at, self._ledger.head()
        if view.at < known or view.history.entry(known).head != head:
            return [self._line("serve.replaced", "alarm", entry=known)]
        news: list[Printing] = []
        for entry in view.history.entries(max(known, view.at - _LATEST) + 1):
            if entry.by:
                news.append(partial(print_lines, ctx, entry.number, teller.entry(entry)))
            elif entry.withheld and View(self._ledger).history.entry(entry.number).by:
                # Only a whisper hides its author. Players may see this screen, so say only that one arrived.
                line = f"{ctx.program}{name_in(ctx.lang, 'show')} {entry.number}"
                news.append(self._line("serve.whispered", "owed", line=line))
            elif is_players(entry):
                text = teller.headline(entry)
                news.append(partial(ctx.out.line, text, lead=lead_of(entry.number), lead_tone="title"))
            elif others:
                text = ctx.say("play.elsewhere", text=teller.headline(entry))
                news.append(
                    partial(ctx.out.line, text, "detail", lead=lead_of(entry.number), lead_tone="title")
                )
        return news
