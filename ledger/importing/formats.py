"""Telling the formats apart by their content, since a file's name says little."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ledger import limits
from ledger.errors import Refused
from ledger.importing import grids, roster, trees
from ledger.importing.assistant import entries_in, read_assistant
from ledger.importing.drafts import REQUIRED, FileReading, apart, refusal, some
from ledger.importing.foundry import actors_in, read_foundry
from ledger.importing.labels import field_of
from ledger.importing.nested import read_nested
from ledger.importing.notes import read_note
from ledger.importing.sheets import fields_in, is_sheet, read_sheets
from ledger.importing.workbook import tabs_in
from ledger.importing.yamlfile import LETTERS, looks_like_yaml, parse_yaml
from ledger.textfile import decode_named

Format = Literal["roster", "forum", "foundry", "assistant", "yaml", "json", "workbook"]

# A forum post may begin with a bracket too: `[b]Name:[/b]`, or `[[Ana]]` in a note.
_JSON = re.compile(r'\s*+(?:\{\s*+(?:["}]|$)|\[\s*+(?:[\]{"]|\[(?![^\W\d])|$))')
# What JSON may come wrapped in, when it was passed through a chat or an editor.
_WRAPPING = re.compile(r"(?:\s*+(?:```|//|/\*)[^\n]*+){1,20}+")
# The first bytes of an archive, as .xlsx and .ods files are, and of an .xls file.
_ARCHIVE, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_YAML_FENCE = re.compile(r"(\s*+```(?:ya?ml)?[ \t]*\n)((?:(?!```).*\n)*+)```\s*")
# A short heading with a sentence or a list right below it, or emphasis, which YAML would take for an alias.
_MARKDOWN = re.compile(r"(?m)^(?:#+ [A-ZÁÉÍÓÚÑ]\S*(?: \S+){0,3}\n+[A-Z*-]|[ \t]*+(?:- )?\*)")
_LABEL_LINE = re.compile(r"(?m)^[ #>*_-]*+([^\W\d][^|:*\n]{0,30}+)(?:\**:|$)")
# A symbol inside a word, or the letters that Mac Roman's ú, Á, Í and Ó become in Windows-1252.
_STRAY = re.compile(r"[^\W\d_](?:[^\w\s\x00-\x7f]|œ)+[^\W\d_]|\b[çêî]")
# As in `O’Brien`, `Smith–Jones` and `Ripley’s cat`.
_NAME_PUNCTUATION = re.compile(r"\b[’´–—](?=[A-Z])|’s\b")


class Read(NamedTuple):
    format: Format
    encoding: str
    reading: FileReading


def read(raw: bytes, path: str, bonuses: Sequence[int], lang: str, encoding: str | None) -> Read:
    """Read a file into drafts, or refuse it if it has any fault."""
    reading = FileReading(path, bonuses, lang)
    if raw.startswith(_OLD_WORKBOOK):
        raise refusal("workbook", path=path)
    if raw.startswith(_ARCHIVE):
        format, encoding = _read_workbook(reading, raw), "UTF-8"
    else:
        guessed = encoding is None
        text, encoding = decode_named(raw, path, encoding)
        format = _read_text(reading, text)
        # Unicode is recognised for certain, but the older encodings are easily taken for each other.
        if guessed and not encoding.startswith("UTF"):
            _refuse_garbled_names(reading, encoding)
    if reading.unread:
        reading.leave_out("lines", lines=apart(list(dict.fromkeys(reading.unread))))
    reading.tell_apart()
    reading.stop_at_faults()
    if not reading.drafts and format not in ("foundry", "assistant"):
        raise refusal("nobody", path=path)
    return Read(format, encoding, reading)


def _refuse_garbled_names(reading: FileReading, encoding: str) -> None:
    for draft in reading.drafts:
        if _is_garbled(draft.name):
            reading.fault(draft.place, refusal("garbled_name", encoding=encoding), draft.name)


def _is_garbled(name: str) -> bool:
    """Whether a word has a symbol or an accented capital inside it, as `Mu–oz` and `JosÈ` do."""
    words = re.findall(r"\w+", name)
    return bool(_STRAY.search(_NAME_PUNCTUATION.sub(" ", name))) or any(
        letter.isupper() and not letter.isascii()
        for word in words
        if not word.isupper()
        for letter in word[1:]
    )


def _read_text(reading: FileReading, text: str) -> Format:
    if not text or text.isspace():
        raise refusal("empty", path=reading.path)
    if (wrapping := _WRAPPING.match(text)) and _JSON.match(text, wrapping.end()):
        text = "\n" * wrapping[0].count("\n") + text[wrapping.end() :].rstrip().removesuffix("```")
    if _JSON.match(text):
        return _read_json(reading, text)
    if _read_yaml(reading, text):
        return "yaml"
    header = roster.find_header(text)
    if (separator := _form_separator(text, header)) is not None:
        read_sheets(reading, grids.values_in(reading, list(roster.rows_of(reading, text, separator)), "row"))
        return "roster"
    is_roster = header and "name" in header.fields.values() and not _is_note_with_table(text, header)
    if not is_roster and read_note(reading, text):
        return "forum"
    if header is None:
        raise refusal("unknown_format", path=reading.path)
    roster.read_roster(reading, roster.rows_of(reading, text, header.separator), header)
    return "roster"


def _read_json(reading: FileReading, text: str) -> Format:
    values = trees.parse(reading, text)
    if actors := actors_in(reading, values):
        read_foundry(reading, actors)
        return "foundry"
    if entries := entries_in(reading, values):
        read_assistant(reading, entries)
        return "assistant"
    if read_nested(reading, values):
        return "json"
    raise refusal("unknown_json", path=reading.path)


def _read_yaml(reading: FileReading, text: str) -> bool:
    """Try the text as YAML. Much text parses as YAML, so errors count only in a `.yaml` or `.yml` file."""
    by_name = reading.path.lower().endswith((".yaml", ".yml"))
    if fenced := _YAML_FENCE.fullmatch(text[: LETTERS + 1]):
        text = "\n" * fenced[1].count("\n") + fenced[2]
    if not by_name and (not looks_like_yaml(text) or _MARKDOWN.search(text)):
        return False
    documents = parse_yaml(reading, text, strict=by_name)
    # A note with front matter also parses as YAML, with its prose as a document that is one string.
    is_data = by_name or not any(isinstance(document, str) and document for document in documents)
    return is_data and read_nested(reading, documents)


def _is_form(rows: Sequence[grids.Row], header: roster.Header | None) -> bool:
    """Whether the rows are a form, with labels over several rows, and not a roster, with them in one."""
    labelled = grids.figures_labelled(rows)
    in_header = set(header.fields.values()) if header else set()
    enough = len(labelled) > len(REQUIRED) // 2 or labelled >= {"combat", "instinct"}
    return enough and not labelled <= in_header and not in_header >= {"name", *REQUIRED}


def _form_separator(text: str, header: roster.Header | None) -> str | None:
    tops = {separator: roster.top_rows(text, separator) for separator in ",;\t"}
    best = max(tops, key=lambda separator: len(grids.figures_labelled(tops[separator])))
    # A label alone on its line belongs to a text sheet, not to a form.
    rows = [(number, row) for number, row in tops[best] if len(row) > 1]
    pasted = len({len(row) for _, row in tops[best]}) == 1 and any("" in row for _, row in rows)
    if best == "\t" and not pasted:
        # So does a label that ends in a colon before a tab, unless the lines were pasted from a spreadsheet.
        rows = [(number, [cell for cell in row if not cell.rstrip().endswith(":")]) for number, row in rows]
    return best if _is_form(rows, header) else None


def _is_note_with_table(text: str, header: roster.Header) -> bool:
    lines = _LABEL_LINE.findall(text[: limits.TEXT]) if header.separator == "|" else []
    return any(map(field_of, lines)) or (
        header.separator == "|" and _is_form(roster.top_rows(text, "|"), header)
    )


def _read_workbook(reading: FileReading, raw: bytes) -> Format:
    if len(raw) > limits.FILE_BYTES:
        raise Refused("file_too_big", path=reading.path, limit=limits.FILE_BYTES // 1_000_000)
    tabs = [tab for tab in tabs_in(reading, raw) if tab[1]]
    unread = []
    for name, rows in tabs:
        reading.tab = name if len(tabs) > 1 else ""
        header = roster.header_among(rows, "")
        fields = set(header.fields.values()) if header else set()
        if _is_form(rows[: roster.TOP_ROWS], header):
            values = grids.values_in(reading, rows, "row")
            if len(tabs) == 1 or is_sheet(fields_in(values)):
                read_sheets(
                    reading, values, "" if re.fullmatch(r"(?i)(?:sheet|hoja) ?[0-9]*", name) else name
                )
                continue
        elif header and (len(tabs) == 1 or ("name" in fields and is_sheet(fields))):
            roster.read_roster(reading, rows, header)
            continue
        unread.append(name)
    reading.tab = ""
    if len(unread) == len(tabs):
        raise refusal("unknown_format", path=reading.path)
    if unread:
        reading.leave_out("tabs", names=some(unread))
    return "workbook"
