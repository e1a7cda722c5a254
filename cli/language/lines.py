"""Splitting a line of a script or the prompt into words, as forgivingly as is safe."""

import re

from ledger import Refused, limits

_DOUBLE = r'"((?:\\.|[^"\\])*)"'
_CURLY = r'[“”„«]((?:\\.|[^"“”»\\])*)["“”»]'
# A straight quote that a word processor closed with a curly one.
_MIXED = r'"([^"“”]*)[“”]'
# An apostrophe opens a quotation only at the start of a word, and closes it only at the end of one.
_SINGLE = r"(?s)(?:'([^']*)'|['‘’](.*?)['‘’])(?=\s|$)"
_PIECE = rf'(?s){_DOUBLE}|{_CURLY}|{_MIXED}|([^\s"“”„«]+)'
# Windows paths, whose backslashes escape nothing: a share, and a folder that ends in a backslash.
_SHARE = r'["“]\\\\[\w.-]+\\\w[^"“”]*["”](?=\s|$)'
_FOLDER = r'["“][^"“”]*\\["”](?=\s|$)'
_DASH = r"^(?:[–—−](?=[a-záéíóúñ]{2})|[–—]-)"


def split(line: str, numbered: bool = False) -> list[str]:
    """The words of a line, without a leading `mledger` or a `#` comment. If `numbered`, `#4` is a word."""
    try:
        return _split(line, numbered, folders=False)
    except Refused:
        return _split(line, numbered, folders=True)


def _split(line: str, numbered: bool, folders: bool) -> list[str]:
    words: list[str] = []
    place, closable = 0, True
    while (space := _at(r"\s*", line, place)) and (place := space.end()) < len(line):
        # After a dice bot's `/roll`, `#` begins the roll's label. Anywhere else it begins a comment.
        if line.startswith("# ", place) and words and re.fullmatch("[/!](?:r|roll|tirar?)", words[0]):
            place += 1
            continue
        if line[place] == "#" and not (numbered and words and line[place + 1 : place + 2].strip()):
            break
        if len(line) > limits.LINE or len(words) == limits.LINE_WORDS:
            raise Refused("cli.line_too_long", letters=limits.LINE, words=limits.LINE_WORDS)
        if closable and line[place] in "'‘’":
            if single := _at(_SINGLE, line, place):
                words.append(single[single.lastindex or 0])
                place = single.end()
                continue
            closable = False
        word, start = "", place
        while place < len(line):
            if path := _at(_SHARE, line, place) or (folders and _at(_FOLDER, line, place)):
                word, place = word + path[0][1:-1], path.end()
                break
            if not (piece := _at(_PIECE, line, place)):
                break
            quoted = piece[1] or piece[2] or piece[3] or ""
            word += piece[4] or re.sub(r'\\(["\\$`])', r"\1", quoted)
            place = piece.end()
        if place < len(line) and not line[place].isspace():
            raise Refused("cli.open_quote")
        # Word processors turn -- and - into dashes.
        dashed = line[start] in "–—−"
        words.append(re.sub(r"^[–—−](?=\w)", "-", re.sub(_DASH, "--", word)) if dashed else word)
    return words[1:] if words[:1] == ["mledger"] else words


def _at(pattern: str, line: str, place: int) -> re.Match[str] | None:
    """Match a pattern at `place`. It is compiled only now, because most shell commands never split a line."""
    return re.compile(pattern).match(line, place)
