"""The entry point: one line in, an exit status out, and never a traceback for bad input."""

import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from importlib import import_module

from cli.language.options import VERSION_FLAGS, common_options
from cli.language.parser import Call, find_command, is_full_command, needs_reader, parse
from cli.language.requests import Request, Viewing, WriteRecap
from cli.language.signatures import STANDALONE
from cli.terminal import streams
from cli.terminal.context import Context
from cli.terminal.screen import Screen
from ledger import LedgerError, NeedsAccept, Refused, read_rules
from ledger.engine.command import Command
from ledger.game.core.rules import terms
from ledger.messages import Message
from ledger.words import Cited
from projections.view import View

_INTERRUPTED = 130
# At a terminal, this command asks for whatever it was not told.
_ASKING = "character roll"


def run(words: Sequence[str]) -> int:
    """Carry out a command line on the standard streams."""
    ctx = Context(Screen.on(sys.stdout), Screen.on(sys.stderr), carry_out)
    status = 0
    try:
        try:
            status = _answer(ctx, words)
        finally:
            sys.stdout.flush()
    except LedgerError as error:
        status = _complain(ctx, error, error.exit_status)
    except KeyboardInterrupt:
        status = _complain(ctx, Message("cli.interrupted"), _INTERRUPTED)
    except OSError as error:
        streams.silence(sys.stdout)
        if isinstance(error.__context__, LedgerError):
            status = _complain(ctx, error.__context__, error.__context__.exit_status)
        elif not isinstance(error, BrokenPipeError):
            status = _complain(ctx, Message("cli.output_failed", why=error.strerror or error), 3)
    finally:
        ctx.close()
    return status


def _answer(ctx: Context, words: Sequence[str]) -> int:
    if instruction := os.environ.get("_MLEDGER_COMPLETE"):
        from cli.commands.completion import answer_shell

        return answer_shell(ctx, instruction)
    try:
        return carry_out(ctx, words)
    except Refused as refusal:
        from cli.language.choices import Unsure

        if not (isinstance(refusal, Unsure) and ctx.interactive):
            raise
        from cli.commands.choices import carry_out_choice
        from cli.terminal.menu import ask

        if (choice := ask(ctx, refusal)) is None:
            raise
    return carry_out_choice(ctx, choice)


def _complain(ctx: Context, error: Message, status: int) -> int:
    try:
        ctx.complain(error)
    except OSError:
        streams.silence(sys.stderr)
    return status


def run_process() -> int:
    """`run` with this process's arguments. This is the only place that catches unexpected errors."""
    streams.prepare()
    try:
        return run(sys.argv[1:])
    except Exception as error:
        if os.environ.get("MLEDGER_DEBUG"):
            raise
        ctx = Context(Screen.on(sys.stdout), Screen.on(sys.stderr), carry_out)
        return _complain(ctx, Message("cli.unexpected", why=type(error).__name__), 3)


def carry_out(ctx: Context, words: Sequence[str]) -> int:
    """Read and run a line, and return its exit status. Bad input raises a `LedgerError`."""
    common = common_options(words)
    if not ctx.nested:
        ctx.campaign = common.get("campaign")
    lang, json, dry_run = ctx.chosen_lang, ctx.json, ctx.dry_run
    ctx.chosen_lang = terms.known("language", common.get("lang", "")) or lang
    try:
        if set(VERSION_FLAGS) & set(words) and not find_command(words)[0]:
            ctx.json = json or "--json" in words
            return _version(ctx)
        return _carry_out(ctx, words)
    finally:
        if ctx.nested:
            ctx.chosen_lang, ctx.json, ctx.dry_run = lang, json, dry_run


def _carry_out(ctx: Context, words: Sequence[str]) -> int:
    """A plain full command is run at once. Any other line goes to the reader, as does one that is refused."""
    call, refusal = None, None
    try:
        if _is_read_at_once(words) or not _has_campaign(ctx):
            call = _parse(ctx, words)
            if _needs_terminal(call.name) or not needs_reader(call, words) or not _has_campaign(ctx):
                return _run(ctx, call)
    except Refused as error:
        if error.key in ("cli.unknown_command", "cli.nearest_command") and not _has_campaign(ctx):
            raise Refused("cli.no_names_yet", why=error) from None
        if isinstance(error, NeedsAccept) or not _may_be_reread(ctx, words, call):
            raise
        refusal = error
    from cli.language.choices import Unsure
    from cli.language.reader import read

    with ctx.ledger.reading():
        reading = read(view := View(ctx.ledger), words, ctx.interactive)
        ctx.speak(view.lang)
    if refusal and call and isinstance(reading.refusal, Unsure):
        raise Unsure(reading.choices, refusal)
    second = _parse(ctx, reading.only())
    if refusal and second == call:
        raise refusal
    return _run(ctx, second)


def _is_read_at_once(words: Sequence[str]) -> bool:
    if is_full_command(words):
        return True
    from cli.language.verbs import command_in

    named = (command_in(words[place : place + 2]) for place in range(min(5, len(words))))
    return any(found and _needs_terminal(found[0]) for found in named)


def _needs_terminal(name: str) -> bool:
    """These read a file or ask questions, which the reader cannot."""
    return name in ("rules load", _ASKING)


def _may_be_reread(ctx: Context, words: Sequence[str], call: Call | None) -> bool:
    """Only a line about the game may be a phrase. One that names a file, say, means what it says."""
    if call and call.value and not isinstance(call.value, Command | Viewing | WriteRecap):
        return False
    with suppress(Refused):
        if _needs_terminal(name := find_command(words)[0]) or (call and name in STANDALONE):
            return False
    return _has_campaign(ctx)


def _has_campaign(ctx: Context) -> bool:
    try:
        return bool(ctx.ledger)
    except Refused:
        return False


def _version(ctx: Context) -> int:
    from importlib.metadata import PackageNotFoundError, version

    try:
        number = version("mothership-ledger")
    except PackageNotFoundError:
        # A checkout that was never installed.
        number = "unknown"
    ctx.answer({"version": number}, f"mledger {number}")
    return 0


def _check_fits_inside(ctx: Context, call: Call) -> None:
    from cli.language.requests import Run

    if call.campaign is not None:
        raise Refused("cli.not_here", command=Cited("--campaign"))
    # The prompt can run a script from a file, but standard input is its own.
    from_prompt = isinstance(call.value, Run) and ctx.script is None and call.value.file != "-"
    if call.value and call.name in STANDALONE and not from_prompt:
        raise Refused("cli.not_here", command=Cited(call.name))


def _parse(ctx: Context, words: Sequence[str]) -> Call:
    if ctx.interactive and find_command(words)[0] == _ASKING:
        from cli.commands.questions import parse_unfinished

        return parse_unfinished(words)
    return parse(words, read_rules)


def _run(ctx: Context, call: Call) -> int:
    if ctx.nested:
        _check_fits_inside(ctx, call)
    elif call.value:
        ctx.campaign = call.campaign
    ctx.chosen_lang, ctx.json, ctx.dry_run = call.lang or ctx.chosen_lang, ctx.json or call.json, call.dry_run
    if isinstance(call.value, Command):
        _record(ctx, call.value)
    elif isinstance(call.value, Request):
        module, function = call.value.handler.split(".")
        handler = getattr(import_module(f"cli.commands.{module}"), function)
        with ctx.ledger.reading() if call.value.reads_at_once() else nullcontext():
            return handler(ctx, call.value) or 0
    else:
        from cli.commands.help import show_help

        show_help(ctx, call.name)
    return 0


def _record(ctx: Context, command: Command) -> None:
    from cli.commands.recording import record

    if command.words == _ASKING and ctx.interactive:
        from cli.commands.questions import ask_choices

        command = ask_choices(ctx, command)
    record(ctx, command)
