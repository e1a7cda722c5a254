"""A player's lines and rolls. They are recorded through `cli.seats.acting`, as a phone's are."""

import re
from collections.abc import Iterator, Sequence

from cli.discord.bot.answers import Answer, plain
from cli.discord.bot.table import Visit
from cli.language.choices import Choice, Unsure
from cli.language.lines import split
from cli.language.reader import read
from cli.language.translation import english_name
from cli.seats.acting import Stale, act, permitted, recorded_with
from cli.seats.register import Seat
from ledger import Refused
from ledger.engine.command import Rolling
from ledger.errors import NeedsDice
from ledger.game.core.dues import Due, dues
from ledger.game.core.model.character import Sheet, in_order
from ledger.words import LANGUAGES, comparable, say, term
from projections.posting.entries import passage_of
from projections.recap.discord import messages
from projections.telling.command_lines import command_line, quoted
from projections.view import View

_MOST_READINGS = 3


def told(view: View, lang: str, numbers: Sequence[int]) -> list[str]:
    teller = view.teller(lang, hints=False)
    return messages(passage_of(teller, view.history, view.history.entry(number)) for number in numbers)


def _record(visit: Visit, seat: Seat, lines: Sequence[str], key: str, owed: str | None = None) -> Answer:
    with visit.ledger.transaction():
        keys = [f"{key}-{index}" for index in range(len(lines))]
        numbers = [act(visit.ledger, seat, line, key, owed) for line, key in zip(lines, keys, strict=True)]
    with visit.ledger.reading():
        return Answer(told(visit.view(seat), visit.lang, numbers))


# ---- typed lines


def play_line(visit: Visit) -> Answer:
    key, typed = f"discord-{visit.ask.id}", split(visit.ask.text, numbered=True)
    with visit.ledger.reading():
        view = View(visit.ledger, players=True)
        seat, own = visit.own(view)
        # Answer a repeated interaction with its entry. Parsing it again could give a different meaning.
        if earlier := recorded_with(visit.ledger, seat, f"{key}-0"):
            return Answer(told(visit.view(), visit.lang, [earlier]))
        sure, found = _readings(view, own, typed)
    if sure:
        return _record(visit, seat, next(iter(found)), key)
    labels = ["; ".join(choice.lines(visit.lang)) for choice in found.values()]
    choices = [(label, [seat.character, lines, None]) for label, lines in zip(labels, found, strict=True)]
    return visit.offer("pick", plain(visit.say("which"), *labels), choices)


def _readings(view: View, own: Sheet, typed: list[str]) -> tuple[bool, dict[tuple[str, ...], Choice]]:
    """Whether the line is unambiguous, and the readings that the seat may record, keyed by full commands."""
    found: dict[tuple[str, ...], Choice] = {}
    forbidden: list[Refused] = []
    unread: list[Refused] = []
    for words in _with_and_without(own["name"], typed):
        reading = read(view, words)
        if reading.refusal and not reading.choices:
            unread.append(reading.refusal)
        lacks_dice = isinstance(reading.refusal, Unsure) and isinstance(reading.refusal.why, NeedsDice)
        sure = reading.sure or lacks_dice
        for choice in reading.choices:
            if words != typed and _quotes(choice, words):
                continue
            try:
                lines = _permitted_lines(view, own, choice)
            except Refused as refusal:
                forbidden += [refusal] * sure
                continue
            if sure:
                return True, {lines: choice}
            found.setdefault(lines, choice)
    if forbidden or not found:
        raise next(iter(forbidden + unread), Refused("bot.not_understood"))
    return False, dict([*found.items()][:_MOST_READINGS])


def _with_and_without(name: str, typed: list[str]) -> Iterator[list[str]]:
    """The line with and without the player's own name, which players usually leave out.

    The name goes first in a short line and second in a full command.
    """
    if typed:
        says_i = comparable(typed[0]) in (say(lang, "bot.first_person") for lang in LANGUAGES)
        yield [name, *typed[says_i:]]
        yield typed
        if english_name("", typed[0]):
            yield [typed[0], name, *typed[1:]]


def _quotes(choice: Choice, words: list[str]) -> bool:
    """Whether a reading keeps the whole line as text, which would publish the name that we inserted."""
    return any(" ".join(words) in command for command in choice.words if len(words) > 1)


def _permitted_lines(view: View, own: Sheet, choice: Choice) -> tuple[str, ...]:
    """A reading as full command lines, checked against what the seat may do.

    The ledger rolls unless the player gave their own dice, even at a table that usually types them.
    """
    lines = []
    for words, command in zip(choice.words, choice.commands, strict=True):
        if words[0] == "stimpak":
            # `stimpak` works with none in stock and is for the Warden. `use` spends the player's own.
            words = ("use", *words[1:2], "stimpak", *words[2:])
        rolls = isinstance(command, Rolling) and not (command.is_typed or command.roll)
        lines.append(line := " ".join(map(quoted, ["--roll"] * rolls + [*words])))
        permitted(view, own, line)
    return tuple(lines)


def pick(visit: Visit) -> Answer:
    key, (character, lines, owed) = visit.taken_offer()
    seat = next((seat for seat in visit.seats if seat.character == character), None)
    if seat is None:
        raise Refused("bot.old_button")
    with visit.ledger.transaction():
        if earlier := recorded_with(visit.ledger, seat, f"{key}-0"):
            raise Refused("bot.already", entry=earlier)
        return _record(visit, seat, lines, key, owed)


# ---- called rolls


def owed_by(view: View, sheet: Sheet) -> dict[str, Due]:
    """What a character owes, by its key on the sheet."""
    keys = [key for key, _ in in_order(sheet["owed"])]
    return {keys[due.which - 1]: due for due in dues(view.world, sheet)}


def answer_call(visit: Visit) -> Answer:
    """Handle the Roll button or the My dice form. Only the roll named in that message is settled."""
    called: dict[str, str] = visit.table.storage.get("call", visit.ask.about) or {}
    with visit.ledger.reading():
        view = View(visit.ledger, players=True)
        visit.own(view)
        seat = next((seat for seat in visit.seats if seat.character in called), None)
        if seat is None or (sheet := seat.sheet(view)) is None:
            raise Refused("bot.not_called" if called else "bot.old_button")
        owed = called[seat.character]
        if (due := owed_by(view, sheet).get(owed)) is None:
            raise Stale("serve.stale")
        question = view.teller(visit.lang).owes(due.step)
    settle = {"do": "settle", "who": due.name}
    if due.kind == "choice":
        kind = "skill" if due.step["do"] == "choose_skill" else "field"
        choices = [
            (term(visit.lang, kind, id), [seat.character, [command_line({**settle, "choice": id})], owed])
            for id in due.options
        ]
        return visit.offer("pick", plain(question), choices)
    dice = _typed_dice(visit.ask.text, due) if visit.ask.name == "dice" else "--roll"
    return _record(visit, seat, [f"{command_line(settle)} {dice}"], f"discord-{visit.ask.id}", owed)


def _typed_dice(text: str, due: Due) -> str:
    if not re.fullmatch(r"[0-9]+(?:[\s,;]+[0-9]+)*", text.strip()):
        raise Refused("bot.not_faces")
    numbers = re.findall("[0-9]+", text)
    is_total = len(numbers) == 1 < len(due.dice) and "expr" in due.roll
    return f"{'--total' if is_total else '--dice'} {','.join(numbers)}"
