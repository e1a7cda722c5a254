"""What the table's channel is sent. Everything here is read from the players' view."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from cli.discord.bot.answers import Button, clipped, escaped, fenced, paged
from cli.discord.bot.playing import owed_by
from cli.discord.bot.sending import MessageGone, Sending
from cli.discord.bot.table import Binding, Table
from cli.discord.cursor import held_cursor
from cli.discord.delivery import add_new_entries, deliver
from cli.discord.webhook import Blocked, Rejected
from cli.seats.applications import Applications
from ledger import Ledger
from ledger.game.core.dues import Due
from ledger.game.core.model.character import OUT_OF_PLAY
from ledger.game.core.model.owed import lacks_wound_type
from ledger.messages import Message
from ledger.words import say
from projections.posting import messages
from projections.view import View

# Escaping can double a text's length, and a line has to fit in one message.
_LONGEST_TEXT = 400


class _Notice(NamedTuple):
    """A message from the bot itself. It is sent once, and again only if its `subjects` lapse and return."""

    subjects: list[str]
    lines: list[str]
    mentions: Sequence[int] = ()
    buttons: Sequence[Button] = ()


class _Log:
    """The table's channel, as a `Destination` for the log."""

    former_digests: Sequence[str] = ()

    def __init__(self, table: Table, discord: Sending, channel: int) -> None:
        self.digest = f"channel-{channel}"
        self._table, self._discord, self._channel = table, discord, channel
        self._repeats: Counter[str] = Counter()

    def send(self, text: str) -> None:
        self._repeats[text] += 1
        self._discord.send(self._channel, text, self._table.signed(self._channel, text, self._repeats[text]))

    def notice_for(self, passage: messages.Message) -> str:
        entry = passage.entry()
        self._table.tell(Message("bot.blocked"))
        key = "post.blocked_entry_notice" if entry else "post.blocked_passage_notice"
        return say(self._table.lang, key, entry=entry)


def send_news(table: Table, ledger: Ledger, discord: Sending, binding: Binding) -> None:
    """Post new entries, then notices of seats taken, characters awaiting review and rolls owed."""
    log = _Log(table, discord, binding.channel)
    stored: list[str] = table.storage.get("announced", log.digest) or []
    with held_cursor(log, lambda: None) as cursor:
        with ledger.reading():
            draft = messages.PostDraft(ledger, table.lang, always_checkpoint=False)
            start = add_new_entries(draft, cursor, table.lang, None, recaps=True)
            seats = table.seated(draft.view)
            users = {seat.character: user for user, seat in seats}
            owed = _owed(draft.view)
            others = [*_seat_notices(table, draft.view), *_review_notices(table, ledger, binding)]
            # Forget notices that no longer apply, so a roll that an undo brings back is called again.
            standing = {*owed, *(subject for notice in others for subject in notice.subjects)}
            announced = [subject for subject in stored if subject in standing]
            uncalled = {subject: due for subject, due in owed.items() if subject not in announced}
            notices = [notice for notice in others if notice.subjects[0] not in announced]
            notices += _calls(table, draft.view, uncalled, users)
        if draft.entries or start.replaced:
            for _ in deliver(draft, log, cursor, log.notice_for):
                pass
    if announced != stored:
        table.storage.put("announced", log.digest, announced)
    for notice in notices:
        pages = paged(notice.lines)
        try:
            for number, page in enumerate(pages, 1):
                nonce = table.signed(binding.channel, draft.checkpoint, notice.subjects, number)
                buttons = notice.buttons if number == len(pages) else ()
                discord.send(binding.channel, page, nonce, buttons, notice.mentions)
        except Blocked:
            table.tell(Message("bot.blocked"))
        announced += notice.subjects
        table.storage.put("announced", log.digest, announced)


def _text(words: str) -> str:
    return escaped(clipped(words, _LONGEST_TEXT))


def _seat_notices(table: Table, view: View) -> Iterator[_Notice]:
    """Announce who took each seat, because a seat can read its character's whispers."""
    for user, seat in table.seated(view):
        line = say(table.lang, "bot.plays", user=f"<@{user}>", name=_text(view.name(seat.character) or ""))
        yield _Notice([table.signed("seat", seat.token)], [line], [user])


def _review_notices(table: Table, ledger: Ledger, binding: Binding) -> Iterator[_Notice]:
    for application in Applications(ledger).waiting():
        if user := table.user_of(application.key):
            id = table.signed("review", application.key)
            line = say(table.lang, "bot.sent_character", warden=f"<@{binding.warden}>", user=f"<@{user}>")
            yield _Notice(
                [id], [line], [binding.warden], [Button(say(table.lang, "bot.review"), f"review:{id}")]
            )


def _owed(view: View) -> dict[str, Due]:
    """Each player's next roll from each entry, by the character's id and the roll's key.

    A Death Save waits until someone checks vitals, and a Wound with no type waits for the Warden.
    """
    found: dict[tuple[str, int], tuple[str, Due]] = {}
    for sheet in view.sheets():
        if sheet["kind"] == "player" and sheet["status"] not in OUT_OF_PLAY and "away" not in sheet:
            for key, due in owed_by(view, sheet).items():
                if due.kind != "death_save" and not lacks_wound_type(due.step):
                    found.setdefault((due.who, due.entry), (f"{due.who} {key}", due))
    return dict(found.values())


def _calls(table: Table, view: View, owed: dict[str, Due], users: dict[str, int]) -> Iterator[_Notice]:
    """One message for each entry that called for rolls."""
    teller = view.teller(table.lang, hints=False)
    by_entry: dict[int, dict[str, Due]] = defaultdict(dict)
    for subject, due in owed.items():
        by_entry[due.entry][subject] = due
    for entry, called in sorted(by_entry.items()):
        id = table.signed("call", view.history.entry(entry).head, [*called])
        table.storage.put("call", id, dict(subject.split(" ", 1) for subject in called))
        lines = [
            (f"<@{users[due.who]}> " if due.who in users else "")
            + f"**{_text(due.name)}** · {_text(teller.due(due))}"
            for due in called.values()
        ]
        rolls = any(due.kind != "choice" for due in called.values())
        buttons = [Button(say(table.lang, "bot.roll" if rolls else "bot.choose"), f"roll:{id}", True)]
        buttons += [Button(say(table.lang, "bot.my_dice"), f"form:dice:{id}")] * rolls
        yield _Notice(
            [*called], lines, [users[due.who] for due in called.values() if due.who in users], buttons
        )


def keep_board(table: Table, ledger: Ledger, discord: Sending, binding: Binding) -> None:
    """Edit the pinned board, or post and pin a new one if there is none."""
    with ledger.reading():
        board = fenced(table.console.board(View(ledger, players=True), table.lang))[0]
    name = str(binding.channel)
    message, shown = table.storage.get("board", name) or (None, "")
    if board == shown:
        return
    if message:
        with suppress(MessageGone):
            discord.edit(binding.channel, message, board)
            table.storage.put("board", name, [message, board])
            return
        table.tell(Message("bot.board_gone"))
    message = discord.send(binding.channel, board, table.signed("board", name, message, board))
    table.storage.put("board", name, [message, board])
    try:
        discord.pin(binding.channel, message)
    except Rejected:
        table.tell(Message("bot.cannot_pin"))
