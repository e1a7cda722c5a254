"""Carrying out one line."""

from __future__ import annotations

from collections.abc import Sequence

from cli.desk import Desk
from cli.parser import Call, common_options, find_command, parse
from cli.recording import record
from cli.requests import STANDALONE, Request
from ledger import Refused
from ledger.domain.commands import Command
from ledger.rules import terms


def carry_out(desk: Desk, words: Sequence[str]) -> int:
    """Parse and run a line, and return its exit status. Bad input raises a `LedgerError`."""
    common = common_options(words)
    if not desk.nested:
        desk.campaign = common.get("campaign")
    lang, json, dry_run = desk.chosen_lang, desk.json, desk.dry_run
    desk.chosen_lang = terms.known("language", common.get("lang", "")) or lang
    try:
        if "--version" in words and not find_command(words)[0]:
            return _version(desk, json or "--json" in words)
        if desk.nested:
            from cli.shorthand import expand

            words = expand(desk, words)
        call = _parse(desk, words)
        if desk.nested:
            _check_fits_inside(desk, call)
        elif call.value:
            desk.campaign = call.campaign
        desk.chosen_lang, desk.json, desk.dry_run = (
            call.lang or desk.chosen_lang,
            json or call.json,
            call.dry_run,
        )
        return _run(desk, call)
    finally:
        if desk.nested:
            desk.chosen_lang, desk.json, desk.dry_run = lang, json, dry_run


def _version(desk: Desk, json: bool) -> int:
    from importlib.metadata import PackageNotFoundError, version

    try:
        number = version("mothership-ledger")
    except PackageNotFoundError:
        # A checkout that was never installed.
        number = "unknown"
    if json:
        desk.out.json({"version": number})
    else:
        desk.out.line(f"mledger {number}")
    return 0


def _check_fits_inside(desk: Desk, call: Call) -> None:
    if call.campaign is not None:
        raise Refused("cli.not_here", command="--campaign")
    # The prompt can run a script from a file, but standard input is its own.
    from_prompt = call.name == "run" and desk.script is None and getattr(call.value, "file", "") != "-"
    if call.value and call.name in STANDALONE and not from_prompt:
        raise Refused("cli.not_here", command=call.name)


def _parse(desk: Desk, words: Sequence[str]) -> Call:
    if desk.interactive and find_command(words)[0] == "character roll":
        from cli.questions import parse_asking

        return parse_asking(desk, words)
    return parse(words)


def _run(desk: Desk, call: Call) -> int:
    if isinstance(call.value, Command):
        record(desk, call.value)
    elif isinstance(call.value, Request):
        return call.value.run(desk) or 0
    else:
        from cli.help import show_help

        show_help(desk, call.name)
    return 0
