"""`about` and `threads`: looking up people, places, items and open threads."""

from cli.language.requests import ShowAbout, ShowThreads
from cli.terminal.context import Context
from cli.terminal.entries import lead_of, print_lines
from projections.memory import Memory
from projections.memory.recall import MOST_SHOWN


def show_about(ctx: Context, request: ShowAbout) -> None:
    view = ctx.view_for(request)
    memory = Memory(view, ctx.lang)
    about = memory.ask(request.subject, " ".join(request.words), ends=not (request.all or ctx.json))
    if ctx.json:
        ctx.out.json(about.to_json())
        return
    before, entries, after = memory.summary(about, None if request.all else MOST_SHOWN)
    ctx.out.line(memory.heading(about), "title")
    for line in before:
        ctx.out.line(line, lead="  ")
    teller = view.teller(ctx.lang, hints=False)
    session = None
    for entry in entries:
        if entry.session != session:
            session = entry.session
            ctx.out.line(memory.session_heading(session), "detail")
        print_lines(ctx, entry.number, teller.entry(entry))
    for line in after:
        ctx.out.line(line, "detail")


def show_threads(ctx: Context, request: ShowThreads) -> None:
    memory = Memory(ctx.view_for(request), ctx.lang)
    threads = memory.threads(closed=request.all)
    if ctx.json:
        ctx.out.json([thread.to_json() for thread in threads])
        return
    for thread in threads:
        tone = "" if thread.open else "detail"
        ctx.out.line(memory.thread_text(thread), tone, lead=lead_of(thread.entry), lead_tone="title")
    if not threads:
        ctx.out.line(ctx.say("memory.no_threads"))
