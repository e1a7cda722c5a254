"""Writing a campaign as CSV: one row for each event, as it was recorded."""

import csv
import io
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import BinaryIO, TypedDict

import orjson

from ledger import Ledger
from ledger.engine.entry import Entry
from ledger.engine.event import Event
from ledger.errors import Refused, excerpt
from ledger.game.core.model.rolls import ChanceRolled, PanicRolled
from ledger.game.gear.model import ItemMoved, OverdoseRolled
from ledger.game.money.model import CreditsMoved
from ledger.history.batches import Progress
from ledger.history.schema import suspecting
from projections.exports.json_lines import Exported
from projections.plaintext import harmless
from projections.sheets.as_json import event_json
from projections.telling.entries import EntryTeller
from projections.telling.reasons import with_reasons
from projections.telling.sentences import sentences
from projections.view import View

Cell = str | int | None


class Row(TypedDict):
    """The columns, in order. docs/commands.md explains them."""

    entry: int
    event: int | None
    session: int | None
    recorded_at: str
    played_at: str | None
    type: str | None
    character: str | None
    text: str | None
    stat: Cell
    dice: Cell
    source: Cell
    mode: Cell
    kept: Cell
    target: Cell
    outcome: Cell
    field: str | None
    before: Cell
    after: Cell
    amount: Cell
    struck: str | None
    corrected_by: int | None
    secret: str | None
    note: str | None
    link: str | None
    data: str | None
    what: Cell
    purpose: Cell
    other: str | None


COLUMNS = tuple(Row.__annotations__)
_AMOUNTS = ("total", "amount", "count", "credits")
# The fields whose items each hold one number, with the key of that number.
_COUNTED = {"items": "count", "debts": "amount"}
_DATE = re.compile(r"[0-9][0-9 :+-]*")
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t"}
# Excel holds 32,767 UTF-16 units in a cell, and spills the rest over the rows below.
_CELL_UNITS = 32_000
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_LEFT_AS_TEXT = re.compile(
    r"[\s\ufeff\u200b]*(?:[=+\-@＝＋－＠]|[(.$€]*\d[\d\s.,:/%e$€)+-]*\Z|(?:true|false|verdadero|falso)\s*\Z)",
    re.IGNORECASE,
)
# A spreadsheet that assumes the wrong separator splits a cell at the separators and line breaks in its text.
# This matches a formula that would then start a cell, but not a negative number in a JSON list.
_INNER_FORMULA = re.compile(r'(?<=[,;\n])("*)(?!-[0-9]+[,\]])([=+\-@])')


def _text(text: str) -> str:
    """Escape and shorten text so that a spreadsheet shows it as typed."""
    text = _INNER_FORMULA.sub(r"\1'\2", harmless(text))
    if len(text) > _CELL_UNITS // 2 and len(units := text.encode("utf-16-le")) > 2 * _CELL_UNITS:
        text = units[: 2 * _CELL_UNITS].decode("utf-16-le", "ignore") + " […]"
    return f"'{text}" if _NOT_LEFT_AS_TEXT.match(text) else text


# Most cells repeat a few short words.
_word = lru_cache(maxsize=1024)(_text)


def _cells(row: Row) -> list[object]:
    """A row's cells. Numbers and dates are left as they are, and everything else is escaped as text."""
    cells = [
        (_word if len(cell) < 60 else _text)(cell) if type(cell) is str else cell for cell in row.values()
    ]
    if row["data"] and _INNER_FORMULA.search(row["data"]):
        # An escape hides the sign from a spreadsheet and leaves the JSON's value as it is.
        data = _INNER_FORMULA.sub(lambda found: f"{found[1]}\\u{ord(found[2]):04x}", row["data"])
        cells[COLUMNS.index("data")] = _text(data)
    for name in ("recorded_at", "played_at"):
        # Dates are checked too, because an export from someone else may hold any text there.
        if _DATE.fullmatch(date := row[name] or ""):
            cells[COLUMNS.index(name)] = date
    return cells


def _cell(value: object) -> Cell:
    return value if isinstance(value, str | int) else None


def _what(event: Event) -> Cell:
    """The item, creditor, skill, Condition or table row that an event is about."""
    change = event.assignment
    if change is None or change.key is None:
        return _cell(event.data.get("what", event.data.get("id")))
    if change.field == "conditions" and isinstance(condition := change.after or change.before, dict):
        return _cell(condition["id"])
    # The keys of these two fields are internal ids, which mean nothing to a reader.
    return None if change.field in ("owed", "labels") else change.key


def _of_event(view: View, teller: EntryTeller, event: Event, row: Row) -> Row:
    for name in ("stat", "source", "mode", "kept", "target", "outcome"):
        row[name] = _cell(event.data.get(name))
    if (thrown := event.thrown) and (dice := thrown["dice"]):
        # A comma or a space would make two faces one number in some countries.
        row["dice"] = dice[0] if len(dice) == 1 else " | ".join(map(str, dice))
    if panic := event.of(PanicRolled):
        row["target"], row["outcome"] = panic["stress"], "panic" if panic["panicked"] else "held"
    elif overdose := event.of(OverdoseRolled):
        row["target"], row["outcome"] = overdose["doses"], "overdose" if overdose["overdosed"] else "no_harm"
    elif chance := event.of(ChanceRolled):
        row["outcome"] = "happened" if chance["happened"] else "passed"
    if change := event.assignment:
        row["field"], row["before"], row["after"] = change.field, _cell(change.before), _cell(change.after)
    row["type"], row["character"] = event.topic, teller.name(event.who) if event.who else None
    row["text"] = "; ".join(line.text for line in sentences(teller, event) + teller.events(event.retold))
    row["amount"] = _cell(next((event.data[name] for name in _AMOUNTS if name in event.data), None))
    if (moved := event.of(CreditsMoved)) and moved["from"] == event.who:
        row["amount"] = -moved["amount"]
    if change and change.field in _COUNTED:
        sides = (change.before, change.after)
        before, after = (side[_COUNTED[change.field]] if isinstance(side, dict) else 0 for side in sides)
        row["before"], row["after"], row["amount"] = before, after, after - before
    row["what"], row["purpose"] = _what(event), _cell(event.data.get("for", event.data.get("purpose")))
    if ends := moved or event.of(ItemMoved):
        other = ends["to"] if ends["from"] == event.who else ends["from"]
        row["other"] = other and teller.name(other)
    row["data"] = orjson.dumps(event_json(event, view.name)).decode()
    return row


def _of_entry(view: View, teller: EntryTeller, entry: Entry) -> list[Row]:
    entry_status = view.history.status_of(entry.number)
    command = entry.command or {"do": ""}
    fixes = {
        "undone": entry_status.undone_by,
        "voided": entry_status.voided_by,
        "amended": entry_status.amended_by,
    }
    struck = next((how for how, by in fixes.items() if by), None)
    shared = Row(
        entry=entry.number, event=None, session=entry.session,
        recorded_at=entry.at.replace("T", " ").removesuffix("Z"),
        played_at=command.get("played_at", "").replace("T", " ") or None,
        type=None, character=None, text=None, stat=None, dice=None, source=None, mode=None, kept=None,
        target=None, outcome=None, field=None, before=None, after=None, amount=None,
        struck=struck,
        corrected_by=entry_status.struck_by or entry_status.amended_by or entry_status.retold_by,
        secret="withheld" if entry.withheld else None, note=None, link=None, data=None,
        what=None, purpose=None, other=None,
    )  # fmt: skip
    hidden = "revealed" if entry.secret and view.history.is_open(entry.number) else "secret"
    rows = []
    for place, event in enumerate(with_reasons(entry), 1):
        secret = hidden if event.hidden else shared["secret"]
        rows.append(_of_event(view, teller, event, {**shared, "event": place, "secret": secret}))
    # An entry with no event to show keeps a row, so that none seems to be missing.
    rows = rows or [{**shared, "text": teller.headline(entry)}]
    rows[0]["note"], rows[0]["link"] = command.get("note"), command.get("link")
    return rows


def rows_by_entry(view: View, lang: str | None = None) -> Iterator[tuple[Entry, list[Row]]]:
    """Each entry with its rows, whose keys are `COLUMNS`, in that order."""
    teller = view.teller(lang)
    for entry in view.history.entries():
        with suspecting(entry):
            rows = _of_entry(view, teller, entry)
        yield entry, rows


def export_csv(
    ledger: Ledger,
    file: BinaryIO,
    warden: bool = False,
    *,
    lang: str | None = None,
    separator: str = "comma",
    progress: Progress | None = None,
) -> Exported:
    """Write every event to a binary file as CSV. Secrets are withheld unless it is for the `warden`.

    `separator` is `comma`, `semicolon` or `tab`, and `lang` is the language of the `text` column.
    """
    delimiter = SEPARATORS.get(separator.lower(), separator)
    if delimiter not in SEPARATORS.values():
        raise Refused("csv.bad_separator", text=excerpt(separator), options=list(SEPARATORS))
    # The byte order mark is what makes Excel read accents as UTF-8.
    held = io.StringIO(newline="")
    held.write("\ufeff")
    writer = csv.writer(held, delimiter=delimiter)
    writer.writerow(COLUMNS)
    done = Exported(0, 0, "")
    with ledger.log.store.reading():
        for entry, rows in rows_by_entry(View(ledger, players=not warden), lang):
            writer.writerows(map(_cells, rows))
            file.write(held.getvalue().encode())
            held.seek(0)
            held.truncate()
            done = Exported(entry.number, done.withheld + entry.withheld, entry.head)
            if progress and entry.number % 500 == 0:
                progress(entry.number)
    return done
