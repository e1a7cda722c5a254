"""Autocomplete. It reads only the players' view, even for the Warden, whose screen may be shared."""

from collections.abc import Iterable, Iterator

from cli.discord.bot.answers import Option
from cli.discord.bot.table import Visit
from cli.language.lines import split
from cli.language.suggest import suggest
from cli.language.verbs import spoken
from ledger.engine import names
from ledger.game.core.model.character import OUT_OF_PLAY, Sheet
from ledger.game.core.model.owed import stat_of
from ledger.game.core.rules.terms import SAVES, STATS, item_term
from ledger.words import comparable, term
from projections.memory import Memory
from projections.telling.command_lines import name_in, quoted
from projections.view import View


def _typed_first(visit: Visit, lines: Iterable[str]) -> list[Option]:
    """Put the typed text first, because Enter picks the first suggestion."""
    return [Option(line, line) for line in dict.fromkeys([visit.ask.text.strip(), *lines]) if line]


def _matching(visit: Visit, lines: Iterable[str]) -> list[str]:
    wanted = comparable(visit.ask.text).split()
    return [line for line in lines if all(word in comparable(line) for word in wanted)]


def _completed(visit: Visit, view: View, subject: list[str]) -> list[str]:
    """The line with its last word completed, as Tab would in the prompt."""
    before, space, begun = visit.ask.text.rpartition(" ")
    words = suggest(view, visit.lang, [*subject, *split(before)], begun)
    return [f"{before}{space}{quoted(word)}" for word in words]


def for_warden(visit: Visit) -> list[Option]:
    with visit.ledger.reading():
        return _typed_first(visit, _completed(visit, View(visit.ledger, players=True), []))


def for_player(visit: Visit) -> list[Option]:
    with visit.ledger.reading():
        view = View(visit.ledger, players=True)
        _, own = visit.own(view)
        lines = _matching(visit, _sheet_lines(view, own, visit.lang))
        # Complete only later words: for the first, the prompt would also offer the Warden's commands.
        if " " in visit.ask.text.lstrip():
            lines += _completed(visit, view, [own["name"]])
        return _typed_first(visit, lines)


def _sheet_lines(view: View, own: Sheet, lang: str) -> Iterator[str]:
    """Lines that the character could play, starting with the rolls that they owe."""
    owed = [stat for due in view.dues_of([own]) if (stat := stat_of(due.step))]
    yield from (spoken(lang, action) for action in (*owed, *SAVES, *STATS, "panic"))
    weapons = {id: quoted(term(lang, "weapon", id).lower()) for id in sorted(own["weapons"])}
    for other in view.sheets():
        if other["kind"] == "creature" and other["status"] not in OUT_OF_PLAY:
            attack = (
                f"{name_in(lang, 'attack')} {quoted(names.handle(view.world, other['id'], other['name']))}"
            )
            yield from [f"{attack} {weapon}" for weapon in weapons.values()] or [attack]
    for id, weapon in weapons.items():
        if own["weapons"][id]["max_shots"]:
            yield f"{name_in(lang, 'reload')} {weapon}"
    for id in sorted({id for id, stock in own.get("items", {}).items() if stock["count"]} - weapons.keys()):
        yield f"{name_in(lang, 'use')} {quoted(term(lang, *item_term(id)).lower())}"


def of_sheets(visit: Visit) -> list[Option]:
    with visit.ledger.reading():
        known = [party["name"] for party in View(visit.ledger, players=True).world.parties()]
    return [Option(name, name) for name in _matching(visit, known)]


def of_subjects(visit: Visit) -> list[Option]:
    with visit.ledger.reading():
        memory = Memory(visit.view(), visit.lang)
        known = [subject.name for subject in (*memory.people(), *memory.ships())]
    return _typed_first(visit, _matching(visit, known))
