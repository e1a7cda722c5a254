"""`log`: what happened, entry by entry."""

from cli.language.requests import ShowLog
from cli.terminal.context import Context
from cli.terminal.entries import lead_of, print_lines
from ledger import Entry
from projections.telling.entries import EntryTeller
from projections.view import View


def print_entry(ctx: Context, view: View, teller: EntryTeller, entry: Entry) -> None:
    entry_status = view.history.status_of(entry.number)
    print_lines(
        ctx, entry.number, teller.entry(entry), struck=bool(entry_status.struck_by or entry_status.amended_by)
    )
    for line in teller.corrections(entry_status):
        ctx.out.line(*line, lead=" " * len(lead_of(entry.number)))


def show_log(ctx: Context, request: ShowLog) -> None:
    view = ctx.view_for(request)
    entries = view.search(request.who, request.session, request.kind, request.grep, request.last, ctx.lang)
    if ctx.json:
        ctx.out.json_list(map(view.entry_json, entries))
        return
    teller = view.teller(ctx.lang)
    entry = None
    for entry in entries:
        print_entry(ctx, view, teller, entry)
    if entry is None:
        ctx.out.line(ctx.say("no_entries"))
