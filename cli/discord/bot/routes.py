"""Which function answers each interaction, and who may use it. Every interaction passes through here."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Literal, NamedTuple

from cli.discord.bot import lookups, newcomers, playing, seating, suggestions, warden, whispers
from cli.discord.bot.answers import MOST_OPTIONS, Answer, Option, clipped, length, paged, plain
from cli.discord.bot.table import Ask, Table, Visit
from ledger import Ledger, LedgerError, Refused, StorageTrouble
from ledger.messages import Message
from ledger.words import say

_MOST_PAGES = 8
_LONGEST_SUGGESTION = 100


class Route(NamedTuple):
    answer: Callable[[Visit], Answer]
    # `table` means anyone in the table's channel.
    open_to: Literal["anyone", "table", "warden"] = "table"
    # A slash command's one option, and whether it must be given.
    option: str = ""
    required: bool = False
    suggest: Callable[[Visit], list[Option]] | None = None
    # Whether the answer replaces the private message that the button is on.
    in_place: bool = False


COMMANDS = {
    "table": Route(seating.bind, "anyone", "code"),
    "seat": Route(seating.take_seat, "table", "character", suggest=seating.suggest_seats),
    "r": Route(playing.play_line, "table", "line", True, suggestions.for_player),
    "w": Route(warden.run_line, "warden", "line", True, suggestions.for_warden),
    "sheet": Route(lookups.sheet, "table", "character", suggest=suggestions.of_sheets),
    "about": Route(lookups.about, "table", "subject", True, suggestions.of_subjects),
    "recap": Route(lookups.recap),
}
ROUTES = {
    **COMMANDS,
    "roll": Route(playing.answer_call),
    "dice": Route(playing.answer_call),
    "pick": Route(playing.pick),
    "choose": Route(warden.choose, "warden"),
    "begin": Route(newcomers.begin, in_place=True),
    "step": Route(newcomers.answer, in_place=True),
    "back": Route(newcomers.back, in_place=True),
    "review": Route(newcomers.review, "warden"),
    "decide": Route(newcomers.decide, "warden"),
}


def _route_for(table: Table, ask: Ask) -> Route:
    if (route := ROUTES.get(ask.name)) is None:
        raise Refused("bot.old_button")
    if route.open_to != "anyone":
        if table.binding is None:
            raise Refused("bot.no_table")
        if route.open_to == "warden" and ask.user != table.binding.warden:
            raise Refused("bot.warden_only")
        if ask.channel != table.binding.channel:
            raise Refused("bot.elsewhere")
    return route


@contextmanager
def _visit(table: Table, ask: Ask) -> Iterator[Visit]:
    """Open the campaign afresh each time, so that writes go to a restored backup if there is one."""
    with ExitStack() as stack:
        try:
            ledger = stack.enter_context(Ledger.open(table.place))
        except Refused as refusal:
            raise StorageTrouble(refusal.key, **refusal.fields) from None
        table.check_campaign(ledger)
        yield Visit(table, ledger, ask)


def answer(table: Table, ask: Ask) -> Answer:
    """Answer an interaction. The answer must be shown only to the user who asked."""
    try:
        route = _route_for(table, ask)
        with _visit(table, ask) as visit:
            answered = _fitted(route.answer(visit), ask.lang)
            held = whispers.held_for(visit) if route.open_to != "anyone" else []
            return answered._replace(pages=paged([*held, *answered.pages]))
    except Refused as refusal:
        return Answer(plain(refusal.text(ask.lang)))
    except LedgerError as trouble:
        # The error's text names the Warden's files, so players get a generic message.
        table.tell(Message("serve.trouble", why=trouble))
        is_warden = table.binding is not None and ask.user == table.binding.warden
        return Answer(plain(trouble.text(ask.lang) if is_warden else say(ask.lang, "bot.unavailable")))
    except Exception as error:
        # Report only the error's type, because its text could contain a secret.
        table.tell(Message("bot.unexpected", why=type(error).__name__))
        return Answer(plain(say(ask.lang, "bot.failed")))


def _fitted(answered: Answer, lang: str) -> Answer:
    """Give an answer at least one page, or Discord would wait for ever, and cut off a very long one."""
    if not answered.pages:
        return answered._replace(pages=plain(say(lang, "bot.done")))
    if (more := len(answered.pages) - _MOST_PAGES) <= 0:
        return answered
    return answered._replace(pages=[*answered.pages[:_MOST_PAGES], *plain(say(lang, "bot.cut", count=more))])


def suggest(table: Table, ask: Ask) -> list[Option]:
    """Someone who may not use a command gets no suggestions for it."""
    try:
        route = _route_for(table, ask)
        with _visit(table, ask) as visit:
            options = route.suggest(visit) if route.suggest else []
    except LedgerError:
        return []
    # Drop a value that is too long. A shortened one would record something else.
    fitting = [option for option in options if length(option.value) <= _LONGEST_SUGGESTION]
    return [Option(clipped(one.label, _LONGEST_SUGGESTION), one.value) for one in fitting[:MOST_OPTIONS]]
