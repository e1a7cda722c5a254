"""`merge`: previewing and recording the entries that only another copy of the campaign has."""

from functools import partial

from cli.language.requests import Merge as MergeRequest
from cli.terminal.context import Context
from cli.terminal.entries import lead_of, print_lines
from cli.terminal.screen import one_line
from ledger import Refused
from ledger.errors import excerpt
from ledger.merging.differences import Difference
from ledger.merging.merge import Conflicts, Merge, merge
from ledger.merging.other_copy import read_other_copy
from ledger.messages import Message
from ledger.store import locations
from ledger.words import Term
from projections.telling.command_lines import command_line
from projections.telling.entries import EntryTeller
from projections.telling.lines import details
from projections.view import View


def merge_copy(ctx: Context, request: MergeRequest) -> None:
    if ctx.script:
        raise Refused("merge_in_script")
    ledger = ctx.ledger
    other = read_other_copy(ledger, request.file)
    report = partial(_print_json if ctx.json else _print, ctx, locations.shown(request.file), other.shared)
    try:
        with ledger.transaction():
            with ctx.progress(len(other.entries)) as progress:
                result = merge(ledger, other, partial(command_line, lang=ledger.lang()), progress)
            if result.entries and not request.accept:
                # The preview is the merge itself, which the refusal rolls back.
                report(result, recorded=False)
                raise Refused("merge_needs_accept")
    except Conflicts as conflicts:
        for entry, why in conflicts.refused:
            line = one_line(excerpt(command_line(entry.command or {"do": ""}, ctx.lang)))
            ctx.complain(Message("cli.merge.conflict", entry=entry.number, command=line, why=why))
        raise
    with ledger.reading():
        report(result, recorded=bool(result.entries))


def _print(ctx: Context, path: str, shared: int, result: Merge, recorded: bool) -> None:
    teller = View(ctx.ledger).teller(ctx.lang)
    if result.entries and not recorded:
        ctx.out.line(ctx.say("preview"), "title")
    for was, entry, _ in result.entries:
        origin = details(ctx.say("cli.merge.was", entry=was) if was != entry.number else None)
        print_lines(ctx, entry.number, teller.entry(entry) + origin)
    for there, here in result.repeated.items():
        ctx.out.line(ctx.say("cli.merge.repeated", there=there, entry=here), "detail")
    if not result.entries:
        ctx.out.line(ctx.say("cli.merge.nothing", path=path))
        return
    ctx.out.line()
    if any(merged.differences for merged in result.entries):
        ctx.out.line(ctx.say("cli.merge.differences"), "title")
    for _, entry, differences in result.entries:
        for difference in differences:
            ctx.out.line(
                _told(ctx, teller, difference), "owed", lead=lead_of(entry.number), lead_tone="title"
            )
    if recorded:
        ctx.out.line(ctx.say("cli.merge.done", path=path, count=len(result.entries)), "good")
    ctx.out.line(
        ctx.say(f"cli.merge.{'continues' if result.checkpoints_hold else 'checkpoints'}", shared=shared)
    )


def _print_json(ctx: Context, path: str, shared: int, result: Merge, recorded: bool) -> None:
    view = View(ctx.ledger)
    teller = view.teller(ctx.lang)
    differences = [
        {
            "entry": entry.number,
            "why": difference.why,
            "character": difference.who and view.name(difference.who),
            "played": difference.played or None,
            "would": difference.would or None,
            "text": _told(ctx, teller, difference),
        }
        for _, entry, found in result.entries
        for difference in found
    ]
    ctx.out.json(
        {
            "path": path,
            "recorded": recorded,
            "shared": shared,
            "entries": [{**view.entry_json(entry), "was": was} for was, entry, _ in result.entries],
            "repeated": [{"entry": here, "was": there} for there, here in result.repeated.items()],
            "differences": differences,
            "checkpoints_hold": result.checkpoints_hold,
        }
    )


def _told(ctx: Context, teller: EntryTeller, difference: Difference) -> str:
    played, would = (
        Term("verdict" if id in ("held", "panicked") else "outcome", id)
        for id in (difference.played, difference.would)
    )
    text = ctx.say(
        f"cli.merge.why.{difference.why}",
        roll=teller.optional(f"roll.{difference.roll}") or teller.optional(f"roll.{difference.roll}.rolled"),
        faces=list(difference.faces),
        played=played,
        would=would,
        why=difference.refusal and difference.refusal.text(ctx.lang),
    )
    return f"{teller.name(difference.who)} · {text}" if difference.who else text
