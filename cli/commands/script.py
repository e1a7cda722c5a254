"""`run`: a script from a file, with its output held back until it has been recorded."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from cli.language.lines import split
from cli.language.options import HELP_FLAGS
from cli.language.parser import find_command
from cli.language.reader import read
from cli.language.requests import REQUESTS, Run
from cli.language.translation import english_name
from cli.language.verbs import action_in, command_in, is_faces
from cli.terminal.context import Context
from cli.terminal.screen import Screen, one_line
from ledger import Refused, limits
from ledger.errors import excerpt
from ledger.history.fingerprint import Fingerprint
from ledger.messages import Message
from ledger.scripts import BadLines, Line, run_script
from ledger.textfile import PIPE_ENCODING, decode, read_text
from projections.view import View


def run_file(ctx: Context, request: Run) -> int:
    ctx.ledger  # noqa: B018 - a missing campaign should be reported before waiting on standard input
    if request.file != "-":
        return run_text(ctx, read_text(request.file, request.encoding), request)
    raw = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
    return run_text(ctx, decode(raw, ctx.say("import.stdin"), request.encoding or PIPE_ENCODING), request)


def run_text(ctx: Context, text: str, run: Run) -> int:
    """Run every line, and return the worst exit status. If any are bad, report them and record nothing."""
    with ctx.ledger.reading():
        lines = list(_lines(View(ctx.ledger), text))
    held: list[str] = []
    statuses: list[int] = []

    @contextmanager
    def front_end(script: Fingerprint) -> Iterator[Callable[[Line], None]]:
        def carry_out(line: Line) -> None:
            statuses.append(ctx.carry_out(ctx, line.words or split(line.text)))
            if progress:
                progress(len(statuses))

        held.clear()
        statuses.clear()
        out, nested = ctx.out, ctx.nested
        with ExitStack() as files, ctx.progress(len(lines)) as progress:
            ctx.out = Screen(held.append, out.colour, out.width)
            ctx.script, ctx.pending_files, ctx.nested = script, files, True
            try:
                yield carry_out
            finally:
                ctx.out, ctx.nested, ctx.script, ctx.pending_files = out, nested, None, None

    try:
        count = run_script(ctx.ledger, lines, front_end, run.common(), run.again, run.dry_run)
    except BadLines as bad:
        for line, why in bad.faults:
            shown = one_line(excerpt(line.text.strip()))
            told = why.text(ctx.lang).replace("\n", "\n  ")
            ctx.complain(Message("cli.script_line", path=run.file, line=line.number, excerpt=shown, why=told))
        raise
    if count is None:
        (ctx.err if ctx.json else ctx.out).line(ctx.say("repeated"), "detail")
        return 0
    for piece in held:
        ctx.out.write(piece)
    if not ctx.json:
        ctx.out.line(ctx.say("dry_run" if run.dry_run else "script_done", count=count), "detail")
    return max(statuses, default=0)


def _lines(view: View, text: str) -> Iterator[Line]:
    """The script's lines, each marked with whether it records.

    An unreadable phrase is assumed to record. After many of them, later phrases are not tried.
    """
    unread = 0
    for number, typed in enumerate(text.split("\n"), 1):
        try:
            words = split(typed)
        except Refused:
            # The line is split again when it runs, which reports the error with the other bad lines.
            yield Line(number, typed)
            continue
        if not words:
            continue
        if {"--dry-run", "--ensayo", "--simular", *HELP_FLAGS} & set(words):
            yield Line(number, typed, words)
            continue
        name = _apparent_command(words)
        if name in REQUESTS or not (name or is_faces(words[-1]) or unread >= limits.BAD_LINES):
            # It may be a phrase: `crew takes 1 stress`, `oops`, `thing hp`.
            try:
                name = find_command(read(view, words, can_ask=False).only())[0]
            except Refused:
                unread += 1
        yield Line(number, typed, words, records=name not in REQUESTS or name == "import")


def _apparent_command(words: list[str]) -> str:
    first = words[0].lower()
    # The parser is slow to refuse any other first word, because it looks for a similar one.
    if first.startswith("-") or english_name("", first):
        with suppress(Refused):
            return find_command(words)[0]
    # Otherwise it is the short form, in which a name alone shows a sheet.
    found = command_in(words) or action_in(words[1:])
    return found[0] if found else "sheet" if len(words) == 1 and words[0].isalpha() else ""
