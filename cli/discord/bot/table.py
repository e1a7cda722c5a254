"""One campaign's table on Discord: its channel, its Warden, and which user has which seat."""

import hmac
import secrets
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from cli.discord.bot.answers import Answer, Button
from cli.discord.bot.storage import Storage
from cli.language.parser import Call
from cli.seats.register import Register, Seat, campaign_id
from ledger import Ledger, Refused, StorageTrouble
from ledger.engine.streams import stream_named
from ledger.game.core.model.character import Sheet
from ledger.messages import Message
from ledger.words import say
from projections.view import View

# Without the letters and digits that look alike.
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_CODE_LENGTH = 10


class Binding(NamedTuple):
    channel: int
    warden: int


class Console(Protocol):
    """The terminal's own answers. They are made in `cli.commands`, which this package may not import."""

    def run(self, ledger: Ledger, lang: str, call: Call, write: Callable[[str], object]) -> None: ...

    def sheet(self, ledger: Ledger, view: View, lang: str, who: str) -> str: ...

    def board(self, view: View, lang: str) -> str: ...


class Table:
    def __init__(self, place: str, lang: str, console: Console, tell: Callable[[Message], None]) -> None:
        """`lang` is the channel's language. `tell` prints on the Warden's terminal, from any thread."""
        self.place, self.lang, self.console, self.tell = place, lang, console, tell
        with Ledger.open(place) as ledger:
            self.register = Register(ledger)
        self.storage = Storage(self.register.path.with_suffix(".discord.sqlite"))
        if self.storage.get("secret") is None:
            self.storage.put("secret", "", secrets.token_hex(16))
        self._secret: str = self.storage.get("secret")
        self.binding = Binding(*stored) if (stored := self.storage.get("binding")) else None
        self.code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        self._unused_codes = {self.code}
        # The current error of each job that is failing, by the job's name.
        self.troubles: dict[str, Message] = {}

    def check_campaign(self, ledger: Ledger) -> None:
        if campaign_id(View(ledger, players=True)) != self.register.campaign:
            raise StorageTrouble("bot.other_campaign", path=ledger.place)

    def bind(self, binding: Binding, code: str) -> None:
        """Set the table's channel and Warden.

        This needs the one-time code, except from the current Warden.
        """
        try:
            self._unused_codes.remove(code.strip().upper())
        except KeyError:
            if self.binding is None or self.binding.warden != binding.warden:
                raise Refused("bot.wrong_code") from None
        self.storage.put("binding", "", [*binding])
        self.binding = binding

    def signed(self, *parts: object) -> str:
        """An id that is always the same for these parts, and that nobody else can work out."""
        return hmac.new(self._secret.encode(), repr(parts).encode(), "sha256").hexdigest()[:24]

    def key_of(self, user: int) -> str:
        """A user's key in the seats' register. It must be unguessable, or a phone could use it."""
        return f"discord:{user}:{self.signed('user', user)}"

    def user_of(self, key: str | None) -> int | None:
        """The Discord user that a seat's or an application's key belongs to, or None for a phone's key."""
        user = (key or "").removeprefix("discord:").partition(":")[0]
        is_ours = key and user.isdecimal() and len(user) <= 20 and key.startswith(self.key_of(int(user)))
        return int(user) if is_ours else None

    def seated(self, view: View) -> list[tuple[int, Seat]]:
        """Each seat that a Discord user has, the newest character first."""
        seats = sorted(self.register.read().seats, key=lambda seat: -stream_named(seat.character).number)
        return [(user, seat) for seat in seats if (user := self.user_of(seat.key)) and seat.sheet(view)]


class Ask(NamedTuple):
    """One interaction: a slash command, a request for suggestions, a button, a menu or a form."""

    id: int
    user: int
    channel: int
    lang: str
    # The command's name, or the first part of a button's id.
    name: str
    # The rest of the button's id.
    about: str = ""
    # What was typed or chosen.
    text: str = ""


class Visit:
    """An interaction being answered, with its own open ledger."""

    def __init__(self, table: Table, ledger: Ledger, ask: Ask) -> None:
        self.table, self.ledger, self.ask, self.lang = table, ledger, ask, ask.lang

    @cached_property
    def seats(self) -> list[Seat]:
        with self.ledger.reading():
            seated = self.table.seated(View(self.ledger, players=True))
        return [seat for user, seat in seated if user == self.ask.user]

    def view(self, seat: Seat | None = None) -> View:
        """What this user may know as a player, even if they are the Warden."""
        seat = seat or next(iter(self.seats), None)
        return View(self.ledger, players=True, reader=seat.character if seat else None)

    def own(self, view: View) -> tuple[Seat, Sheet]:
        if not self.seats or (sheet := self.seats[0].sheet(view)) is None:
            raise Refused("bot.no_seat")
        return self.seats[0], sheet

    def say(self, key: str, /, **fields: object) -> str:
        return say(self.lang, f"bot.{key}", **fields)

    def offer(self, handler: str, pages: Sequence[str], choices: Sequence[tuple[str, object]]) -> Answer:
        """An answer with a button for each choice.

        The values stay in storage, and a button has only an id.
        """
        name = self.table.signed("offer", self.ask.id)
        self.table.storage.put("offer", name, [self.ask.user, handler, [value for _, value in choices]])
        buttons = [Button(label, f"{handler}:{name}:{n}", not n) for n, (label, _) in enumerate(choices)]
        return Answer(pages, buttons)

    def taken_offer(self) -> tuple[str, Any]:
        """The offer's key and the value of the clicked button.

        All the buttons of an offer share the key, so only one of them can record an entry.
        """
        name, _, number = self.ask.about.partition(":")
        user, handler, values = self.table.storage.get("offer", name) or (None, None, [])
        if (user, handler) != (self.ask.user, self.ask.name) or number not in map(str, range(len(values))):
            raise Refused("bot.old_button")
        return f"discord-{name}", values[int(number)]
