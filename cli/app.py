"""The entry point: one line in, an exit status out, and never a traceback for bad input."""

import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module

from cli.language.parser import Call, common_options, find_command, needs_campaign, parse
from cli.language.requests.base import Request
from cli.language.signatures import STANDALONE, VERSION_FLAGS
from cli.terminal import streams
from cli.terminal.context import Context
from cli.terminal.screen import Screen
from ledger import LedgerError, Refused, read_rules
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
    return carry_out(ctx, words)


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
    """Parse and run a line, and return its exit status. Bad input raises a `LedgerError`."""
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


def _carry_out(ctx: Context, typed: Sequence[str]) -> int:
    """A line is taken as a full command or a short line, and only if that is refused as a phrase."""
    call, words = None, typed
    try:
        call = None if ctx.nested else _full_command(ctx, typed)
        if call is None:
            from cli.language.understanding import as_short_line

            with ctx.ledger.reading():
                words = as_short_line(View(ctx.ledger), typed)
            call = _parse(ctx, words)
        return _run(ctx, call)
    except Refused as refusal:
        from cli.language.understanding import as_phrase, may_be_phrase

        if not may_be_phrase(typed, call, refusal) or not _has_campaign(ctx):
            raise
        with ctx.ledger.reading():
            words = as_phrase(View(ctx.ledger), typed, refusal)
        if (second := _parse(ctx, words)) == call:
            raise
    return _run(ctx, second)


def _full_command(ctx: Context, words: Sequence[str]) -> Call | None:
    """Parse a full command without opening the campaign. None if the line's meaning depends on it."""
    try:
        call = _parse(ctx, words)
    except Refused:
        if _has_campaign(ctx):
            return None
        raise
    return None if needs_campaign(call, words) and _has_campaign(ctx) else call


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
    from cli.language.requests.upkeep import Run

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
