"""Telling the formats apart by their content, since a file's name says little."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ledger.importing import trees
from ledger.importing.assistant import characters_in, read_assistant
from ledger.importing.drafts import Reading, refusal
from ledger.importing.forum import read_forum
from ledger.importing.foundry import is_actor, read_foundry
from ledger.importing.roster import find_header, read_roster

# A forum post may begin with a bracket too: `[b]Name:[/b]`.
_JSON = re.compile(r'\s*+(?:\{\s*+(?:["}]|$)|\[\s*+(?:[\[\]{"]|$))')
# What JSON may come wrapped in, when it was passed through a chat or an editor.
_WRAPPING = re.compile(r"(?:\s*+(?:```|//|/\*)[^\n]*+){1,20}+")


def read(text: str, path: str, bonuses: Sequence[int]) -> tuple[str, Reading]:
    """The format and the drafts of a file without faults."""
    reading = Reading(path, bonuses)
    if not text or text.isspace():
        raise refusal("empty", path=path)
    if (wrapping := _WRAPPING.match(text)) and _JSON.match(text, wrapping.end()):
        text = "\n" * wrapping[0].count("\n") + text[wrapping.end() :].rstrip().removesuffix("```")
    format = _read_json(reading, text) if _JSON.match(text) else _read_text(reading, text)
    reading.tell_apart()
    reading.stop_at_faults()
    if not reading.drafts and format != "foundry":
        raise refusal("nobody", path=path)
    return format, reading


def _read_json(reading: Reading, text: str) -> str:
    values = trees.parse(reading, text)
    if any(map(is_actor, values)):
        read_foundry(reading, values)
        return "foundry"
    if characters := characters_in(reading, values):
        read_assistant(reading, characters)
        return "assistant"
    raise refusal("unknown_json", path=reading.path)


def _read_text(reading: Reading, text: str) -> str:
    header = find_header(text)
    if not (header and "name" in header.fields.values()) and read_forum(reading, text):
        return "forum"
    if header is None:
        raise refusal("unknown_format", path=reading.path)
    read_roster(reading, text, header)
    return "roster"
