"""Whispers, sent to their readers as direct messages. The channel learns nothing of who got one."""

from collections.abc import Iterator
from typing import NamedTuple

from cli.discord.bot.playing import told
from cli.discord.bot.sending import Sending
from cli.discord.bot.table import Binding, Table, Visit
from cli.discord.webhook import Rejected
from ledger import Ledger
from ledger.messages import Message
from projections.view import View

# How many of each character's whispers are looked at, so that the work does not grow with the campaign.
_LATEST = 50


class _Whisper(NamedTuple):
    user: int
    entry: int
    # A view in which the whisper can be read.
    view: View
    # Its key in storage. It is made from the entry's head, because a restored backup may reuse a number.
    name: str


def _whispers(table: Table, ledger: Ledger, binding: Binding) -> Iterator[_Whisper]:
    """Recent whispers with their recipients: a seat for the Warden's whispers, the Warden for a player's."""
    wardens = View(ledger)
    users = {seat.character: user for user, seat in table.seated(View(ledger, players=True))}
    for sheet in wardens.world.crew():
        numbers = wardens.history.indexed("tells", sheet["id"])[-_LATEST:]
        own = View(ledger, players=True, reader=sheet["id"])
        # A whisper that was taken back has no readers in the character's own view.
        for entry in (entry for entry in map(own.history.entry, numbers) if sheet["id"] in entry.readers):
            user, view = (binding.warden, wardens) if entry.by else (users.get(sheet["id"]), own)
            if user:
                yield _Whisper(user, entry.number, view, f"{user} {entry.head}")


def _in_state(table: Table, ledger: Ledger, binding: Binding, state: str | None) -> dict[str, _Whisper]:
    states = table.storage.all("whisper")
    whispers = sorted(_whispers(table, ledger, binding), key=lambda whisper: whisper.entry)
    return {whisper.name: whisper for whisper in whispers if states.get(whisper.name) == state}


def send_whispers(table: Table, ledger: Ledger, discord: Sending, binding: Binding) -> None:
    with ledger.reading():
        unsent = _in_state(table, ledger, binding, None).values()
        pages = [told(whisper.view, table.lang, [whisper.entry]) for whisper in unsent]
    for whisper, texts in zip(unsent, pages, strict=True):
        try:
            channel = discord.private_channel(whisper.user)
            for index, text in enumerate(texts):
                discord.send(channel, text, table.signed(whisper.name, index))
        except Rejected:
            table.storage.put("whisper", whisper.name, "held")
            table.tell(Message("bot.whisper_held", entry=whisper.entry))
        else:
            table.storage.put("whisper", whisper.name, "sent")


def held_for(visit: Visit) -> list[str]:
    """The whispers that could not be sent as direct messages. They go before the user's next answer."""
    table, pages = visit.table, []
    if table.binding and "held" in table.storage.all("whisper").values():
        with visit.ledger.reading():
            for whisper in _in_state(table, visit.ledger, table.binding, "held").values():
                if whisper.user == visit.ask.user:
                    pages += told(whisper.view, visit.lang, [whisper.entry])
                    table.storage.put("whisper", whisper.name, "sent")
    return pages
