"""Asking the Warden who reads an entry's words, and whether to share what is secret."""

from collections.abc import Callable

from cli.terminal.context import Context
from cli.terminal.entries import print_lines, program_of
from ledger import Entry, Receipt, Refused
from ledger.engine.command import Command
from ledger.engine.event import each
from ledger.game.campaign.decide import EndSession
from ledger.game.core.rules.terms import plain
from ledger.game.secrets.giveaways import WouldTell, only_for_the_warden
from ledger.game.secrets.model import SecretRevealed
from ledger.game.secrets.revealing import Reveal
from ledger.game.story.notes import Note, Say
from projections.telling.command_lines import command_line
from projections.view import View

# The answers, in both languages. An empty answer never publishes anything.
_TABLE = ("t", "table", "m", "mesa")
_CANCEL = ("c", "cancel", "cancelar")
_YES = ("y", "yes", "s", "si")
_ALL = ("a", "all", "t", "todo", "todos", "todas")


def record_asking(ctx: Context, command: Command, record: Callable[[Command], Receipt]) -> Receipt:
    """Record a command, asking on a terminal wherever its audience is in doubt. No lock is held meanwhile."""
    if ctx.json or ctx.dry_run or not ctx.interactive:
        return record(command)
    if (
        isinstance(command, Note)
        and not (command.keep or command.public)
        and _is_new_and_public(ctx, command)
    ):
        aloud = Say(command.text).replace(**vars(command))
        command = _choose(ctx, only_for_the_warden(command), aloud)
    if isinstance(command, EndSession) and _is_new_and_public(ctx, command):
        _offer_kept_words(ctx)
    if isinstance(command, Reveal):
        _confirm_reveal(ctx, command)
    while True:
        try:
            return record(command)
        except WouldTell as doubt:
            ctx.out.line(doubt.why.text(ctx.lang), "owed")
            command = _choose(ctx, doubt.quiet, command.replace(public=True))


def _is_new_and_public(ctx: Context, command: Command) -> bool:
    """Whether the command would record a new public entry. The dry run raises any refusal first."""
    trial = ctx.ledger.record(command.replace(public=True), dry_run=True)
    return not (trial.repeated or trial.entry.secret)


def _ask(ctx: Context, key: str) -> str:
    try:
        return plain(input(f"{ctx.say(key)} "))
    except EOFError:
        raise Refused("nothing_recorded") from None


def _choose(ctx: Context, quiet: Command | None, aloud: Command) -> Command:
    while True:
        answer = _ask(ctx, "who_reads" if quiet else "publish_anyway")
        if answer in _TABLE:
            return aloud
        if quiet and not answer:
            return quiet
        if not answer or answer in _CANCEL:
            raise Refused("nothing_recorded")


def _confirm_reveal(ctx: Context, command: Reveal) -> None:
    """List the entries that it opens, and the sheet as it stands, before anything is recorded."""
    from cli.terminal.sheets import print_party

    with ctx.ledger.reading():
        trial = ctx.ledger.record(command.replace(public=True), dry_run=True)
        if trial.repeated:
            return
        view = View(ctx.ledger)
        teller = view.teller(ctx.lang, hints=False)
        ctx.out.line(ctx.say("will_open"), "title")
        opened = {number for data in each(trial.entry.events, SecretRevealed) for number in data["entries"]}
        for number in sorted(opened - {trial.entry.number}):
            print_lines(ctx, number, teller.entry(view.history.entry(number)))
        for event in trial.entry.events:
            if event.whole_state and (party := view.world.party(event.who or "")):
                print_party(ctx, teller, party, view.world)
    if _ask(ctx, "reveal_now") not in _YES:
        raise Refused("nothing_recorded")


def kept_words(view: View) -> list[Entry]:
    """The entries with words withheld by `--keep`, since the previous game session ended."""
    previous = view.world.campaign.state["session"]["number"] - 1
    entries = view.history.entries(view.history.session_start(previous) if previous > 0 else 1)
    return [entry for entry in entries if entry.session != previous and view.history.keeps_words(entry)]


def list_kept_words(ctx: Context, view: View, entries: list[Entry]) -> None:
    ctx.out.line(ctx.say("kept_words"), "title")
    teller = view.teller(ctx.lang, hints=False)
    for entry in entries:
        print_lines(ctx, entry.number, teller.entry(entry))


def remind_of_kept_words(ctx: Context, view: View) -> None:
    """List the kept words at the end of a game session, when there is no terminal to ask on."""
    if entries := kept_words(view):
        list_kept_words(ctx, view, entries)
        line = program_of(ctx) + command_line({"do": "reveal", "what": entries[0].number}, ctx.lang)
        ctx.out.line(ctx.say("share_with", line=line), "detail")


def _offer_kept_words(ctx: Context) -> None:
    """Offer to share kept words. It runs before the game session ends, so its recap includes them."""
    with ctx.ledger.reading():
        view = View(ctx.ledger)
        if not (entries := kept_words(view)):
            return
        list_kept_words(ctx, view, entries)
    offered = {str(entry.number) for entry in entries}
    while True:
        answer = _ask(ctx, "share_which")
        chosen = offered if answer in _ALL else set(answer.replace(",", " ").replace("#", " ").split())
        if chosen <= offered:
            break
    with ctx.ledger.transaction():
        receipts = [ctx.ledger.record(Reveal(number)) for number in sorted(map(int, chosen))]
    with ctx.ledger.reading():
        teller = View(ctx.ledger).teller(ctx.lang)
        for receipt in receipts:
            print_lines(ctx, receipt.entry.number, teller.entry(receipt.entry))
