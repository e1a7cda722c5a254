"""`post`: the players' view of the log, sent to a Discord channel."""

import os
import sys
import time
from contextlib import AbstractContextManager
from typing import NotRequired, TypedDict

from cli.discord.cursor import Cursor, held_cursor
from cli.discord.delivery import add_new_entries, deliver
from cli.discord.webhook import Rejected, Webhook
from cli.language.requests import Post
from cli.terminal.context import Context
from ledger import LedgerError, Refused
from ledger.errors import excerpt
from ledger.words import Cited
from projections.posting.messages import Message, PostDraft
from projections.posting.start import LONG_CAMPAIGN, latest_session
from projections.view import View

_POLL_SECONDS = 2
_LONGEST_RETRY_SECONDS = 120
_NOTICED_SECONDS = 5


class PostJson(TypedDict):
    # The first and last entries told. A recap has neither.
    first: int | None
    last: int | None
    sent: int
    checkpoint: str
    # What Discord's filters blocked: an entry's number, or None for any other passage.
    blocked: NotRequired[list[int | None]]


class _Interrupted(LedgerError):
    exit_status = 130


def post(ctx: Context, request: Post) -> None:
    if request.session is not None and (request.follow or request.from_ is not None):
        raise Refused(
            "post.clash", one=Cited("--session"), other=Cited("--follow" if request.follow else "--from")
        )
    if request.recap and request.from_ is not None and not request.follow:
        raise Refused("post.clash", one=Cited("--recap"), other=Cited("--from"))
    if not (url := os.environ.get("MLEDGER_DISCORD_WEBHOOK", "").strip()):
        raise Refused("post.no_webhook")
    poster = _Poster(ctx, url)
    try:
        if request.follow:
            poster.follow(request.from_, request.recap)
        elif request.recap or request.session is not None:
            poster.one_off(request.session, request.recap)
        else:
            poster.new_entries(request.from_)
    except KeyboardInterrupt:
        raise _Interrupted("post.interrupted") from None


class _Poster:
    def __init__(self, ctx: Context, url: str) -> None:
        self.ctx = ctx
        self.webhook = Webhook(url, self._pausing)
        self.ledger = ctx.ledger
        self.has_moved = False

    def _pausing(self, seconds: float) -> None:
        if seconds >= _NOTICED_SECONDS:
            self._remark("post.pausing", seconds=round(seconds))

    def _remark(self, key: str, **fields: object) -> None:
        self.ctx.err.line(self.ctx.say(key, **fields))

    def _cursor(self) -> AbstractContextManager[Cursor]:
        return held_cursor(self.webhook, lambda: self._remark("post.waiting"))

    def one_off(self, session: int | None, recap: bool) -> None:
        with self._cursor() as cursor:
            with self.ledger.reading():
                draft = PostDraft(self.ledger, self.ctx.lang)
                if (
                    session is None
                    and draft.view.at > LONG_CAMPAIGN
                    and (session := latest_session(draft.view))
                ):
                    self._remark("post.latest_session", session=session)
                if recap or session is None:
                    draft.add_story(session)
                else:
                    draft.add_session(session)
            self._send(draft, cursor, f"{'recap' if recap else 'session'} {session}")

    def new_entries(self, asked: int | None, recaps: bool = False, quiet: bool = False) -> None:
        with self._cursor() as cursor:
            with self.ledger.reading():
                draft = PostDraft(self.ledger, self.ctx.lang)
                posted, last = cursor.heads(draft.campaign), draft.view.at
                start = add_new_entries(draft, cursor, self.ctx.lang, asked, recaps)
                # An old export does not mean that the campaign itself has lost entries.
                if self.ledger.is_export and start.replaced and max(posted) > last:
                    raise Refused("post.old_export", last=last, posted=max(posted))
                for remark in start.remarks:
                    self.ctx.err.line(remark)
                if not posted and asked is None and start.first > 1:
                    self._remark("post.long_campaign")
            if draft.entries or start.replaced:
                self._send(draft, cursor)
            elif not quiet:
                self._answer(draft, 0, [])

    def follow(self, asked: int | None, recaps: bool) -> None:
        if self.ledger.is_export:
            raise Refused("post.follow_export")
        if asked is not None:
            # Refuse a missing entry here, because the loop below would retry for ever.
            View(self.ledger, at=asked)
        self._remark("post.following")
        done, trouble, pause = None, None, _POLL_SECONDS
        while True:
            try:
                if (head := self.ledger.head()) != done:
                    # Once something has been posted, continue from the cursor and ignore `--from`.
                    self.new_entries(None if self.has_moved else asked, recaps, quiet=True)
                    done = head
                trouble, pause = None, _POLL_SECONDS
            except Rejected:
                raise
            except LedgerError as error:
                # Retry: the network or the database may come back, or the file may be in the middle of a
                # copy.
                if error.key != trouble:
                    self.ctx.complain(error)
                    self._remark("post.retrying")
                trouble, pause = error.key, min(2 * pause, _LONGEST_RETRY_SECONDS)
            time.sleep(pause)

    def _send(self, draft: PostDraft, cursor: Cursor, one_off: str = "") -> None:
        def notice_for(passage: Message) -> str:
            blocked.append(entry := passage.entry())
            key = "post.blocked_entry" if entry else "post.blocked_passage"
            self._remark(key, entry=entry, text=excerpt(passage.text))
            return self.ctx.say(f"{key}_notice", entry=entry)

        blocked: list[int | None] = []
        sent = told = 0
        with self.ctx.progress(len(draft.entries) or None) as progress:
            for message in deliver(draft, self.webhook, cursor, notice_for, one_off):
                sent += 1
                if message.heads:
                    self.has_moved = True
                    told = min(told + len(message.heads), len(draft.entries))
                if progress:
                    progress(told)
        self._answer(draft, sent, blocked)

    def _answer(self, draft: PostDraft, sent: int, blocked: list[int | None]) -> None:
        first, last = min(draft.entries, default=None), max(draft.entries, default=None)
        key = (
            "nothing_new"
            if not sent
            else "sent"
            if first is None
            else "entry"
            if first == last
            else "entries"
        )
        text = self.ctx.say(f"post.{key}", first=first, last=last, sent=sent)
        answer = PostJson(first=first, last=last, sent=sent, checkpoint=draft.checkpoint)
        self.ctx.answer({**answer, "blocked": blocked} if blocked else answer, text)
        # Flush, because a program that reads `--follow` through a pipe is waiting for this line.
        sys.stdout.flush()
