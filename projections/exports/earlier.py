"""Telling from its content whether a file is an earlier version of a new output.

Each `check_` function raises `Refused`, with the reason, if the old file is anything else.
"""

import csv
import html
import re
from contextlib import suppress
from itertools import chain
from pathlib import Path

from ledger import Ledger, LedgerError, Refused
from ledger.history.checkpoints import Checkpoint
from ledger.store import export
from ledger.store.sqlite import is_database
from ledger.words import LANGUAGES, catalogue, say
from projections.view import View

_CHECKPOINT = re.compile(r"ml1-[0-9a-f]{8}-[0-9]+-[0-9a-f]{32}-[0-9a-f]{4}")
_WORD = re.compile(r"[^\W\d_]+")
# An earlier version is seldom larger than the new output, so a far larger file is not read.
_SPARE_BYTES = 10_000_000


def check_audience(old: Path, was_warden: bool | None, warden: bool) -> None:
    """Refuse to overwrite a file for the other audience. `was_warden` is None if it suits both."""
    if was_warden not in (None, warden):
        raise Refused("output.wardens" if was_warden else "output.players", path=old)


def holds(ledger: Ledger, entries: int, head: str) -> bool:
    """Whether the campaign's history includes this head, which may be given as a prefix."""
    return entries <= ledger.last() and ledger.log.store.seal_of(entries)[1].startswith(head)


def check_backup(old: Path, ledger: Ledger) -> None:
    if not is_database(old):
        raise Refused("output.foreign", path=old)
    with suppress(LedgerError), Ledger.open(old) as copy, copy.reading():
        if holds(ledger, copy.last(), copy.head()):
            return
    raise Refused("output.other_campaign", path=old)


def check_export(old: Path, new: Path, ledger: Ledger, warden: bool, reader: str | None = None) -> None:
    try:
        entries = [(entry.number, entry.head, entry.hidden, entry.withheld) for entry in export.read(old)]
    except LedgerError:
        raise Refused("output.foreign", path=old) from None
    if not any(entry.head == entries[-1][1] for entry in export.read(new)):
        raise Refused("output.other_history", path=old)
    if any(withheld for *_, withheld in entries):
        check_audience(old, False, warden)
    if warden:
        return
    history = View(ledger, reader=reader).history
    # A players' copy may hold words that have been withdrawn since it was written.
    then = View(ledger, len(entries)).history
    for number, _, hidden, withheld in entries:
        if not hidden or history.is_open(number):
            continue
        if then.shows_words(entry := ledger.log.entry(number)):
            continue
        if not withheld and not entry.readers:
            check_audience(old, not any(withheld for *_, withheld in entries), warden)
        elif history.is_whispered(entry) if withheld else reader not in entry.readers:
            raise Refused("output.other_reader", path=old)


def check_csv(old: Path, new: Path, ledger: Ledger, warden: bool) -> None:
    before, after = _texts(old, new)
    if before.partition("\n")[0] != after.partition("\n")[0]:
        raise Refused("output.foreign", path=old)
    separator = after[len("entry")]
    try:
        were, are = (list(csv.DictReader(t.splitlines(True), delimiter=separator)) for t in (before, after))
    except csv.Error:
        raise Refused("output.foreign", path=old) from None
    times = {(row["entry"], row["recorded_at"]) for row in are}
    if not all((row["entry"], row["recorded_at"]) in times for row in were):
        raise Refused("output.other_history", path=old)
    marks = {row["secret"] for row in were}
    check_audience(old, False if "withheld" in marks else True if "secret" in marks else None, warden)
    _check_words(old, before, after, ledger)


def check_document(old: Path, new: Path, ledger: Ledger | None) -> None:
    """Check a recap, a sheet or the verifier. A Warden's recap is recognised by its warning."""
    before, after = _texts(old, new)
    if _heading(before) != _heading(after):
        raise Refused("output.foreign", path=old)
    checkpoints = _CHECKPOINT.findall(before)
    if bool(checkpoints) != bool(_CHECKPOINT.search(after)):
        raise Refused("output.foreign", path=old)
    if ledger and not all(holds(ledger, *Checkpoint.parse(token)[1:]) for token in checkpoints):
        raise Refused("output.other_history", path=old)
    check_audience(old, _warns(before), _warns(after))
    if ledger and not before.startswith("<!doctype html>"):
        if checkpoints and not before.rstrip("`\n").endswith(checkpoints[-1]):
            raise Refused("output.edited", path=old)
        _check_words(old, before, after, ledger)


def _texts(old: Path, new: Path) -> tuple[str, str]:
    if old.stat().st_size <= new.stat().st_size + _SPARE_BYTES:
        with suppress(UnicodeError):
            return old.read_text("utf-8-sig"), new.read_text("utf-8-sig")
    raise Refused("output.foreign", path=old)


def _heading(text: str) -> list[str]:
    """A page's title and plain footer, or the first line of a text, without their numbers."""
    if text.startswith("<!doctype html>"):
        lines = re.findall(r"^<(?:title|footer)>([^<]*)</", text, re.MULTILINE)
    else:
        # Skip the separator line that heads each Discord message.
        lines = re.findall(r"^[^─\n].*", text, re.MULTILINE)[:1]
    return [re.sub("[0-9]+", "", line) for line in lines]


def _warns(text: str) -> bool:
    return any(say(lang, "recap.warden") in html.unescape(text) for lang in LANGUAGES)


def _check_words(old: Path, before: str, after: str, ledger: Ledger) -> None:
    """Refuse a file that looks edited: it has a word that is in neither the log nor the catalogues."""
    areas = [catalogue(lang, area) for lang in LANGUAGES for area in ("recap", "tell", "term")]
    sentences = (sentence for area in areas for sentence in area.values())
    stored = (state.decode().replace("\\n", " ") for *_, state in ledger.log.store.rows())
    unknown = set(_WORD.findall(_CHECKPOINT.sub("", before).lower()))
    for text in chain([after], sentences, stored):
        unknown.difference_update(_WORD.findall(text.lower()))
        if not unknown:
            return
    raise Refused("output.edited", path=old)
