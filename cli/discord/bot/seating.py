"""`/table` and `/seat`: who is the Warden, and who plays whom."""

from cli.discord.bot import newcomers
from cli.discord.bot.answers import Answer, Button, Option, plain
from cli.discord.bot.table import Binding, Visit
from ledger.game.core.model.character import OUT_OF_PLAY
from ledger.messages import Message
from ledger.words import comparable
from projections.view import View

# The value of the suggestion that makes a new character.
_NEW = "+"
# Four rows, which leaves one for the button that makes a new character.
_MOST_BUTTONS = 20


def bind(visit: Visit) -> Answer:
    visit.table.bind(Binding(visit.ask.channel, visit.ask.user), visit.ask.text)
    visit.table.tell(Message("bot.bound_notice"))
    return Answer(plain(visit.say("bound")))


def _free(visit: Visit) -> dict[str, str]:
    """The names of the characters that nobody plays, by id."""
    with visit.ledger.reading():
        view = View(visit.ledger, players=True)
        taken = visit.table.register.read().taken(view)
        return {
            sheet["id"]: sheet["name"]
            for sheet in view.sheets()
            if sheet["kind"] == "player" and sheet["status"] not in OUT_OF_PLAY and sheet["id"] not in taken
        }


def suggest_seats(visit: Visit) -> list[Option]:
    names = [name for name in _free(visit).values() if comparable(visit.ask.text) in comparable(name)]
    return [*(Option(name, name) for name in names), Option(visit.say("new_character"), _NEW)]


def take_seat(visit: Visit) -> Answer:
    """Seat the user, by a button's character id or a typed name. With neither, offer the free seats."""
    table, who = visit.table, visit.ask.text.strip()
    if who == _NEW:
        return newcomers.begin(visit)
    if not (who or visit.ask.about):
        buttons = [Button(name, f"seat:{id}") for id, name in _free(visit).items()][:_MOST_BUTTONS]
        return Answer(plain(visit.say("pick_seat")), [*buttons, Button(visit.say("new_character"), "begin")])
    with visit.ledger.reading():
        view = View(visit.ledger, players=True)
        who = who or view.name(visit.ask.about) or ""
        wanted = view.named(who)[0]["id"]
        own = next((seat for seat in visit.seats if seat.character == wanted), None)
        seat = table.register.take(view, who, table.key_of(visit.ask.user), own)
        for other in visit.seats:
            if other != seat:
                table.register.free(other)
        return Answer(plain(visit.say("seated", name=view.name(seat.character))))
