"""`undo`, which asks before it strikes a player's entry: one may arrive just as the Warden types."""

from cli.seats.authors import is_players
from cli.terminal.context import Context
from cli.terminal.entries import print_lines
from ledger import Entry, Receipt, Refused
from ledger.engine.event import each
from ledger.game.core.rules.terms import plain
from ledger.game.corrections.decide import Undo
from ledger.game.corrections.model import EntryUndone
from projections.telling.command_lines import command_line, flags_in
from projections.view import View

# How far back to look for the Warden's own latest entry.
_RECENT = 50


class _NotAgreed(Exception):
    """Rolls back the undoing of a player's entry."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry


def undo(ctx: Context, command: Undo) -> Receipt:
    """Undo, asking first if the entry is a player's.

    The question is asked without the write lock, and again if a newer entry arrives meanwhile.
    """
    agreed = None
    while True:
        try:
            return _undo(ctx, command, agreed)
        except _NotAgreed as stopped:
            entry = stopped.entry
        if ctx.json or not ctx.interactive or not _agrees(ctx, entry):
            raise _refusal(ctx, entry)
        agreed = entry.head


def _undo(ctx: Context, command: Undo, agreed: str | None) -> Receipt:
    """`agreed` is the head of the entry that the Warden has agreed to strike."""
    with ctx.ledger.transaction():
        receipt = ctx.ledger.record_line(command, False, ctx.script, check_names=True)
        for marker in each(receipt.entry.events if receipt.recorded else (), EntryUndone):
            struck = View(ctx.ledger).history.entry(marker["entry"])
            if (is_players(struck) or agreed) and struck.head != agreed:
                raise _NotAgreed(struck)
        return receipt


def _agrees(ctx: Context, entry: Entry) -> bool:
    with ctx.ledger.reading():
        print_lines(ctx, entry.number, View(ctx.ledger).teller(ctx.lang).entry(entry))
    try:
        answer = input(f"{ctx.say('serve.undo.ask', entry=entry.number)} ")
    except EOFError:
        return False
    return plain(answer) in ("y", "yes", "s", "si")


def _refusal(ctx: Context, entry: Entry) -> Refused:
    def voiding(number: int) -> str:
        line = command_line({"do": "void", "entry": number}, ctx.lang)
        return f"{ctx.program}{line} {flags_in(ctx.lang, 'void', 'reason')[0]} …"

    with ctx.ledger.reading():
        history = View(ctx.ledger).history
        own = [
            earlier.number
            for earlier in history.entries(max(2, entry.number - _RECENT), entry.number - 1)
            if not (
                is_players(earlier) or earlier.is_correction or history.status_of(earlier.number).struck_by
            )
        ]
    refusal = Refused("serve.undo.refused", entry=entry.number, line=voiding(entry.number))
    return Refused("serve.undo.own", why=refusal, entry=own[-1], line=voiding(own[-1])) if own else refusal
